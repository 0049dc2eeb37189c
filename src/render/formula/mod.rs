//! A formula from `discover`, for people, for programs and for solvers.

mod claim;
mod code;
mod condition;
mod json;
mod notation;
mod page;
mod proof;
mod report;
mod smt;
pub(crate) mod survey;

pub(crate) use claim::claim;
pub(crate) use code::{c, python};
pub(crate) use json::json;
pub(crate) use proof::Proof;
pub(crate) use report::report;
pub(crate) use smt::smt;

use crate::error::{ErrorKind, Result};
use crate::games::subtraction::{HEAP, Values};
use crate::prove::{Effort, Formula, Plan, discover};
use crate::sweep::Request;

/// What a short search found, for a longer report.
pub(crate) struct Digest {
    /// A few lines of plain text.
    pub(crate) lines: Vec<String>,
    /// The body of a section; its own headings start at `###`.
    pub(crate) markdown: String,
}

/// Runs `discover` under a short budget, for the parameter that varies in `request`, or for its one
/// game. `None` if there are several such parameters, or if a single game has no formula.
pub(crate) fn digest(request: &Request, values: Values) -> Result<Option<Digest>> {
    let mut request = Request { filter: None, shard: None, ..request.clone() };
    request.assignments.retain(|(name, _)| name != HEAP);
    let search = || -> Result<Option<Formula>> {
        let plan = Plan::new(request, values)?;
        plan.only_point()?.map(|point| discover(&plan, &point, Effort::SHORT)).transpose()
    };
    match search() {
        Ok(Some(formula)) => {
            Ok(Some(Digest { lines: report::summary(&formula), markdown: report::section(&formula)? }))
        }
        Err(error) if error.kind() == ErrorKind::Bug => Err(error),
        Ok(None) | Err(_) => Ok(None),
    }
}
