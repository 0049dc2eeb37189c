//! Which parameter is left free, and the values of the others.

use crate::error::{Error, Result};
use crate::games::subtraction::Values;
use crate::lang::{Env, Expression, Members, SetExpression, SetKind};
use crate::sweep::{HeapUse, Job, Request};

/// Keeps every value of the parameter that is sampled, times any slope, within 128 bits.
const MAX_LEAST: i128 = 1_000_000;

pub(crate) struct Plan {
    /// Its grid holds the free parameter too, with one value that means nothing.
    pub(crate) job: Job,
    /// The free parameter's slot.
    pub(crate) free: Option<usize>,
    /// Its least value of interest.
    pub(super) least: i128,
    pub(super) values: Values,
}

impl Plan {
    /// The free parameter is the one without values or, failing that, the one with several.
    pub(crate) fn new(mut request: Request, values: Values) -> Result<Plan> {
        request.defaults.clear();
        let mut open: Vec<String> =
            request.parameters().into_iter().filter(|name| !request.assigns(name)).collect();
        let mut least: i128 = 1;
        if open.is_empty() {
            open = varying(&request)?;
            if let [name] = open.as_slice()
                && let Some(index) = request.assignments.iter().position(|(assigned, _)| assigned == name)
            {
                least = least_value(name, &request.assignments.remove(index).1, request.limits.steps)?;
            }
        }
        if let [first, .., last] = open.as_slice() {
            return Err(Error::input(format!(
                "a formula has one free parameter, but here these are free: {}",
                open.join(", ")
            ))
            .help(format!("give values to all but one, as in {first}=2, and none to {last}")));
        }
        let filtered = request.filter.as_deref().map_or(Ok(Vec::new()), Expression::names_in)?;
        if let Some(name) = filtered.iter().find(|name| !request.assigns(name)) {
            return Err(Error::input(format!(
                "--where reads `{name}`, but here it can only choose among the fixed parameters' values"
            ))
            .help("to start the free parameter later, give it a range such as k=11.."));
        }
        request.assignments.extend(open.iter().map(|name| (name.clone(), "1".to_owned())));
        let job = request.job(&[], HeapUse::Never)?;
        let free = job.parameters().iter().position(|name| open.contains(name));
        Ok(Plan { job, free, least, values })
    }

    /// Those of `slots` that belong to the fixed parameters.
    pub(crate) fn fixed<'a, T>(&self, slots: &'a [T]) -> impl Iterator<Item = &'a T> {
        slots.iter().enumerate().filter(|&(slot, _)| Some(slot) != self.free).map(|(_, item)| item)
    }

    /// The point, if the grid has just one.
    pub(crate) fn only_point(&self) -> Result<Option<Vec<i128>>> {
        let mut found: Option<Vec<i128>> = None;
        if self.job.points() == Some(1) {
            self.job.walk(|point, _| {
                found = Some(point.to_vec());
                Ok(())
            })?;
        }
        Ok(found)
    }
}

/// The rule's parameters that are given more than a single value.
fn varying(request: &Request) -> Result<Vec<String>> {
    let mut names: Vec<String> = Vec::new();
    for (name, values) in request.assignments.iter().filter(|(name, _)| request.parameters().contains(name)) {
        let single = matches!(SetExpression::parse(values)?.set.items(), [only] if matches!(only.kind, SetKind::One(_)));
        names.extend((!single).then(|| name.clone()));
    }
    Ok(names)
}

fn least_value(name: &str, text: &str, steps: u64) -> Result<i128> {
    let values = SetExpression::parse(text)?;
    let fix = |error: Error| {
        error.help(format!(
            "leave {name} without values, or start it from 0 to {MAX_LEAST}, as in {name}=11.."
        ))
    };
    if !values.names().is_empty() {
        return Err(fix(Error::input(format!(
            "the values of the free parameter `{name}` use another variable"
        ))));
    }
    let values = values.resolve(&[])?;
    let mut members = Members::default();
    values.members(Env { slots: &[], steps }, &mut members)?;
    match members.between(-i128::MAX, i128::MAX).next().transpose().map_err(|fault| values.show(&fault))? {
        Some(least) if (0..=MAX_LEAST).contains(&least) => Ok(least),
        Some(least) => Err(fix(Error::input(format!("the free parameter `{name}` starts at {least}")))),
        None => Err(fix(Error::input(format!("the free parameter `{name}` has no value")))),
    }
}
