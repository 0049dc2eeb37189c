//! What every call says: the game, the grid and the limits.

use nimscope::Result;
use nimscope::query::{Context, Request};
use pyo3::prelude::*;

use crate::work::{self, Caller};

/// Read from the attributes of the package's class of the same name.
#[derive(FromPyObject)]
pub(crate) struct Question {
    /// Or the name of the function.
    rule: String,
    /// From a list of coordinates to a list of options.
    function: Option<Py<PyAny>>,
    coordinates: Vec<String>,
    /// Misère, overshoot, draws and score.
    convention: [bool; 4],
    values: Vec<(String, String)>,
    settings: Settings,
    watcher: Py<PyAny>,
}

#[derive(FromPyObject)]
struct Settings {
    r#where: Option<String>,
    trust_observed: bool,
    threads: Option<usize>,
    max_cells: Option<u64>,
    max_heaps: Option<u64>,
    max_memory: Option<u64>,
    max_steps: Option<u64>,
}

impl Settings {
    fn apply(&self, context: &mut Context) {
        let limits = &mut context.limits;
        limits.cells = self.max_cells.map_or(limits.cells, u128::from);
        limits.heaps = self.max_heaps;
        limits.memory = self.max_memory.unwrap_or(limits.memory);
        limits.steps = self.max_steps.unwrap_or(limits.steps);
        context.threads = self.threads;
    }
}

impl Question {
    pub(crate) fn ask<T: Send + 'static>(
        self,
        py: Python,
        query: impl FnOnce(&Request, &Context) -> Result<T> + Send + 'static,
    ) -> PyResult<T> {
        let Question { rule, function, coordinates, convention, values, settings, watcher } = self;
        let is_function = function.is_some();
        work::run(py, Caller { function, watcher }, move |mut context, moves| {
            settings.apply(&mut context);
            let request = if is_function {
                // One thread runs the function, so more would only repeat its calls.
                context.threads = Some(1);
                Request::of_function(&rule, &coordinates, moves)?
            } else {
                Request::new(&rule)?
            };
            let mut request =
                values.iter().fold(request, |request, (name, values)| request.with(name, values));
            let own = &mut request.convention;
            [own.misere, own.overshoot, own.draws, own.score] = convention;
            (request.filters, request.trusts_observed) =
                (Vec::from_iter(settings.r#where), settings.trust_observed);
            query(&request, &context)
        })
    }
}
