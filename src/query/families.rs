//! Which variables of a request are free in its formula, and the families of games that the others make.

use super::request::{HeapUse, Request};
use crate::error::{Error, Result};
use crate::games::Quantity;
use crate::games::subtraction::{Subtraction, Values};
use crate::lang::{Env, HEAP, Members, SetExpression, SetKind};
use crate::prove::{Effort, Question};
use crate::sweep::{Context, Job};

/// Keeps every value of the parameter that is sampled, times any slope, within 128 bits.
const MAX_LEAST: i128 = 1_000_000;

pub(super) struct Families {
    /// It has no filter.
    request: Request,
    /// The parameters that are free.
    free: Vec<String>,
    /// A point is a family. Each free variable has one value in it, which means nothing.
    pub(super) job: Job,
    /// For the proof by segments, which takes a list of moves with at most one free parameter.
    pub(super) question: Option<Question>,
}

impl Families {
    /// A parameter is free if it has no values, endless ones, or ones that use a free parameter.
    pub(super) fn new(
        request: &Request,
        quantity: Quantity,
        effort: Effort,
        context: &Context,
    ) -> Result<Families> {
        request.check_is_game()?;
        let mut request = Request { filters: Vec::new(), ..request.clone() };
        let (parameters, coordinates) = (request.rule().parameters(), request.schema().coordinates);
        let mut free = Vec::from_iter(parameters.iter().filter(|name| !request.assigns(name)).cloned());
        let mut varying = Vec::new();
        for (name, values) in request.assignments.iter().filter(|own| parameters.contains(&own.0)) {
            let values = SetExpression::parse(values)?;
            if values.is_endless() || values.names().iter().any(|used| free.contains(used)) {
                free.push(name.clone());
            } else if !matches!(values.set.items(), [only] if matches!(only.kind, SetKind::One(_))) {
                varying.push(name.clone());
            }
        }
        let moves = request.moves().filter(|_| request.along() == HEAP && !request.assigns(HEAP)).cloned();
        // Of the one range of a list, only the start counts.
        if moves.is_some() && free.is_empty() && varying.len() == 1 {
            free = varying;
        }
        let mut least = (moves.is_some() && free.len() < 2).then_some(1);
        if let Some((name, values)) =
            request.assignments.iter_mut().find(|own| least.is_some() && free.contains(&own.0))
        {
            let is_plain = SetExpression::parse(values)?.names().is_empty();
            least = is_plain.then(|| least_value(name, values, context.limits.steps)).transpose()?;
            least.into_iter().for_each(|least| *values = format!("{least}.."));
        }
        let mut fixed = Request { defaults: Some(Vec::new()), ..request.clone() };
        fixed.assignments.retain(|own| !free.contains(&own.0) && !coordinates.contains(&own.0));
        let others = free.iter().chain(&coordinates[..coordinates.len() - 1]);
        fixed.assignments.extend(others.map(|name| (name.clone(), "1".to_owned())));
        let job = fixed.job(&[], HeapUse::Never, context)?;
        let question = |(moves, least): (SetExpression, i128)| {
            Ok::<_, Error>(Question {
                game: Subtraction::new(moves, job.variables(), request.convention)?,
                title: job.game.to_string(),
                names: job.variables().to_vec(),
                free: job.variables().iter().position(|name| free.contains(name)),
                least,
                values: Values::of(quantity),
                effort,
                limits: context.limits,
                cancel: context.cancel.clone(),
            })
        };
        Ok(Families { question: moves.zip(least).map(question).transpose()?, request, free, job })
    }

    /// The names of the parameters that are not free. They have the first slots.
    pub(super) fn fixed(&self) -> &[String] {
        let all = self.job.variables();
        &all[..all
            .iter()
            .take_while(|name| !self.free.contains(name) && !self.job.schema.coordinates.contains(name))
            .count()]
    }

    /// The point, if there is just one.
    pub(super) fn only(&self) -> Result<Option<Vec<i128>>> {
        let mut only = None;
        if self.job.points() == Some(1) {
            self.job.walk(|point| {
                only = Some(point.variables().to_vec());
                Ok(())
            })?;
        }
        Ok(only)
    }

    /// The request for the family at one point.
    pub(super) fn at(&self, point: &[i128]) -> Request {
        let mut request = Request { defaults: None, ..self.request.clone() };
        request.assignments.retain(|own| !self.fixed().contains(&own.0));
        request.assignments.splice(..0, self.fixed().iter().cloned().zip(point.iter().map(i128::to_string)));
        request
    }
}

fn least_value(name: &str, text: &str, steps: u64) -> Result<i128> {
    let values = SetExpression::parse(text)?;
    let fix = |error: Error| {
        error.help(format!(
            "leave {name} without values, or start it from 0 to {MAX_LEAST}, as in {name}=11.."
        ))
    };
    let values = values.resolve(&[])?;
    let mut members = Members::default();
    values.members(Env { slots: &[], steps }, &mut members)?;
    match members.between(-i128::MAX, i128::MAX).next().transpose().map_err(|fault| values.show(&fault))? {
        Some(least) if (0..=MAX_LEAST).contains(&least) => Ok(least),
        Some(least) => Err(fix(Error::input(format!("the free parameter `{name}` starts at {least}")))),
        None => Err(fix(Error::input(format!("the free parameter `{name}` has no value")))),
    }
}
