//! What a user asked for, still as text, and its checking: every name is resolved before the first row.

use super::computed::{Computed, Needs};
use super::grid::{Axis, Grid, PointList, Shard};
use super::job::{Heaps, Job};
use crate::error::{Error, Result};
use crate::games::subtraction::{HEAP, Subtraction};
use crate::games::{BUILT_IN, BuiltIn, Convention};
use crate::io::Input;
use crate::lang::{Expression, SetExpression, is_reserved, nearest};
use crate::limits::Limits;

/// What a command does with the heap `n`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum HeapUse {
    Always,
    /// Only if one of its expressions reads a heap's values.
    IfRead,
    Never,
}

#[derive(Clone, Debug)]
pub(crate) struct Request {
    pub(crate) rule: SetExpression,
    pub(crate) built_in: Option<&'static BuiltIn>,
    /// Names in lower case and their values, in the order given.
    pub(crate) assignments: Vec<(String, String)>,
    /// Values for names that turn out to be needed and have no others.
    pub(crate) defaults: Vec<(String, String)>,
    pub(crate) convention: Convention,
    pub(crate) filter: Option<String>,
    pub(crate) input: Option<Input>,
    pub(crate) limits: Limits,
    /// By default, one for each processor.
    pub(crate) threads: Option<usize>,
    pub(crate) shard: Option<Shard>,
}

fn reads_heap(names: &[String]) -> bool {
    names
        .iter()
        .any(|name| name == HEAP || Computed::named(name).is_some_and(|value| value.needs().has(Needs::HEAP)))
}

impl Request {
    /// `game` is a rule or the name of a built-in game.
    pub(crate) fn new(game: &str) -> Result<Request> {
        let built_in = BuiltIn::named(game);
        if let (None, Some(known)) =
            (built_in, nearest(&game.to_lowercase(), BUILT_IN.iter().map(|game| game.name)))
        {
            return Err(Error::input(format!("there is no built-in game `{game}`"))
                .help(format!("did you mean `{known}`?")));
        }
        let rule = SetExpression::parse(built_in.map_or(game, |game| game.rule))?;
        if let Some(name) = rule.names().into_iter().find(|name| Computed::named(name).is_some()) {
            return Err(Error::input(format!("a rule cannot use `{name}`, which is computed from the rule"))
                .help(
                    "give the parameter another name; moves may depend only on parameters and the heap n",
                ));
        }
        let defaults = built_in
            .iter()
            .flat_map(|game| game.ranges)
            .map(|(name, values)| (name.to_string(), values.to_string()));
        Ok(Request {
            rule,
            built_in,
            assignments: Vec::new(),
            defaults: defaults.collect(),
            convention: Convention::NORMAL,
            filter: None,
            input: None,
            limits: Limits::DEFAULT,
            threads: None,
            shard: None,
        })
    }

    /// The rule's parameters, in the order written.
    pub(crate) fn parameters(&self) -> Vec<String> {
        self.rule.names().into_iter().filter(|name| name != HEAP).collect()
    }

    pub(crate) fn assigns(&self, name: &str) -> bool {
        self.assignments.iter().any(|assignment| assignment.0 == name)
    }

    /// Checks it all. `expressions` are the command's own, which count as uses of their variables.
    pub(crate) fn job(self, expressions: &[&str], heap_use: HeapUse) -> Result<Job> {
        let mut used: Vec<String> = Vec::new();
        expressions.iter().try_for_each(|text| Expression::names_in(text).map(|names| used.extend(names)))?;
        let has_heaps = heap_use == HeapUse::Always || (heap_use == HeapUse::IfRead && reads_heap(&used));
        let filtered = self.filter.as_deref().map_or(Ok(Vec::new()), Expression::names_in)?;
        if !has_heaps && reads_heap(&filtered) {
            return Err(Error::input(
                "--where reads a heap's values, but here there is one result for each point",
            ))
            .map_err(|error| error.help("filter on parameters and periods only"));
        }
        used.extend(filtered.into_iter().chain(self.parameters()).chain(has_heaps.then(|| HEAP.to_string())));
        let mut variables = self.variables()?;
        used.extend(variables.iter().flat_map(|variable| variable.1.names()));
        used.retain(|name| Computed::named(name).is_none());

        let wanted: Vec<String> = used.iter().filter(|name| !self.assigns(name)).cloned().collect();
        let assigned: Vec<&str> = variables.iter().map(|variable| variable.0.as_str()).collect();
        let rows = self.input.as_ref().map(|input| input.read(&wanted, &assigned)).transpose()?;
        let in_rows = |name: &str| {
            rows.as_ref().is_some_and(|rows| {
                rows.names.iter().any(|own| own == name) || (name == HEAP && rows.heaps.is_some())
            })
        };
        for (name, values) in
            self.defaults.iter().rev().filter(|(name, _)| wanted.contains(name) && !in_rows(name))
        {
            // A given bound may use a default variable, which must then come first.
            let place =
                variables.iter().position(|other| other.1.names().contains(name) || !self.assigns(&other.0));
            variables.insert(place.unwrap_or(variables.len()), (name.clone(), SetExpression::parse(values)?));
        }
        let heap_values =
            variables.iter().position(|variable| variable.0 == HEAP).map(|index| variables.remove(index).1);
        let heaps_in_rows = in_rows(HEAP);
        let grid = grid(rows, variables, self.limits.steps)?;
        let game = Subtraction::new(self.rule, &grid.names, self.convention)?;
        let heaps = match heap_values {
            Some(values) => Heaps::Set(Box::new(values.resolve(&grid.names)?)),
            None if heaps_in_rows => Heaps::Rows,
            None if has_heaps => {
                return Err(Error::input("the heap `n` has no value").help("give it values, as in n=0..100"));
            }
            None => Heaps::None,
        };
        let job = Job::new(game, self.built_in, grid, heaps, self.filter.as_deref(), self.limits)?;
        // A misspelt name leaves a variable unused, and is the better thing to report.
        expressions.iter().try_for_each(|text| job.expression_with_text(text).map(drop))?;
        if let Some((name, _)) = self.assignments.iter().find(|(name, _)| !used.contains(name)) {
            let fix = if name == HEAP {
                "remove it: this result does not depend on the heap"
            } else {
                "remove it, or use it in the game"
            };
            return Err(Error::input(format!("nothing uses the variable `{name}`")).help(fix));
        }
        job.sized(self.shard, self.threads)
    }

    fn variables(&self) -> Result<Vec<(String, SetExpression)>> {
        let mut variables: Vec<(String, SetExpression)> = Vec::new();
        for (name, values) in &self.assignments {
            if is_reserved(name) || Computed::named(name).is_some() {
                return Err(Error::input(format!(
                    "`{name}` already has a meaning, so it cannot be a variable"
                ))
                .help("choose another name"));
            }
            if variables.iter().any(|variable| variable.0 == *name) {
                return Err(Error::input(format!("`{name}` is given values twice"))
                    .help(format!("list them together: {name}=1,2,5..9")));
            }
            let values = SetExpression::parse(values)?;
            if values.names().iter().any(|used| used == HEAP) {
                return Err(Error::input(format!(
                    "the values of `{name}` use the heap n, which varies fastest"
                ))
                .help("bound n by the parameters (k=1..10 n=k..10), or filter with --where 'k <= n'"));
            }
            variables.push((name.clone(), values));
        }
        Ok(variables)
    }
}

fn grid(rows: Option<PointList>, variables: Vec<(String, SetExpression)>, steps: u64) -> Result<Grid> {
    let names = rows.as_ref().map_or(Vec::new(), |rows| rows.names.clone());
    let mut grid = Grid { axes: rows.into_iter().map(Axis::Rows).collect(), names, steps };
    for (name, values) in variables {
        grid.axes
            .push(Axis::Variable { slot: grid.names.len(), values: Box::new(values.resolve(&grid.names)?) });
        grid.names.push(name);
    }
    Ok(grid)
}
