//! `discover`: the formula of a family with one free parameter, or a survey of many families.

use super::request::{HeapUse, Request};
use super::rows::Rows;
use crate::error::{Error, Result};
use crate::games::Quantity;
use crate::games::subtraction::{Subtraction, Values};
use crate::lang::{Env, Expression, HEAP, Members, SetExpression, SetKind};
use crate::phrase::{Setting, phrase};
use crate::prove::{Effort, Formula, Proof, Question, discover};
use crate::sequence::{Cell, Evidence, FieldKind, Heading};
use crate::sweep::{Context, Job};

/// Keeps every value of the parameter that is sampled, times any slope, within 128 bits.
const MAX_LEAST: i128 = 1_000_000;

/// A request for formulas, checked.
///
/// ```
/// use nimscope::query::{Context, Discover, Proof, Quantity, Request};
///
/// let discover = Discover::new(&Request::new("1,2,k")?, Quantity::Win, 1, &Context::new())?;
/// assert_eq!(discover.formula(Proof::Omitted)?.period(999), Some(1000));
/// # Ok::<(), nimscope::Error>(())
/// ```
pub struct Discover {
    /// Its grid holds the free parameter too, with one value that means nothing.
    job: Job,
    question: Question,
    /// The point, if the grid has just one.
    only: Option<Vec<i128>>,
}

impl Discover {
    /// The free parameter is the one without values or, failing that, the one with several. `quantity` is
    /// `Grundy`, or else wins and losses are meant. `effort` multiplies the budget of steps.
    pub fn new(request: &Request, quantity: Quantity, effort: u64, context: &Context) -> Result<Discover> {
        Discover::with_effort(request, quantity, Effort::DEFAULT.times(effort), context)
    }

    pub(super) fn with_effort(
        request: &Request,
        quantity: Quantity,
        effort: Effort,
        context: &Context,
    ) -> Result<Discover> {
        let mut request = Request { defaults: Some(Vec::new()), ..request.clone() };
        let mut open: Vec<String> =
            request.rule().parameters().into_iter().filter(|name| !request.assigns(name)).collect();
        request.check_is_game()?;
        let moves = request.moves().filter(|_| request.along() == HEAP).cloned().ok_or_else(|| {
            Error::input("formulas are found only for a list of moves, such as 1,2,k")
                .help("`heatmap` shows the pattern of this rule, and `check` tests a guess")
        })?;
        let mut least: i128 = 1;
        if open.is_empty() {
            open = varying(&request)?;
            if let [name] = open.as_slice()
                && let Some(index) = request.assignments.iter().position(|(assigned, _)| assigned == name)
            {
                least = least_value(name, &request.assignments.remove(index).1, context.limits.steps)?;
            }
        }
        if let [first, .., last] = open.as_slice() {
            return Err(Error::input(format!(
                "a formula has one free parameter, but here these are free: {}",
                open.join(", ")
            ))
            .help(format!("give values to all but one, as in {first}=2, and none to {last}")));
        }
        let filtered = request.filter()?.as_deref().map_or(Ok(Vec::new()), Expression::names_in)?;
        if let Some(name) = filtered.iter().find(|name| !request.assigns(name)) {
            return Err(Error::input(phrase![
                Setting::Where,
                format!(" reads `{name}`, but here it can only choose among the fixed parameters' values")
            ])
            .help("to start the free parameter later, give it a range such as k=11.."));
        }
        request.assignments.extend(open.iter().map(|name| (name.clone(), "1".to_owned())));
        let job = request.job(&[], HeapUse::Never, context)?;
        let question = Question {
            game: Subtraction::new(moves, job.variables(), request.convention)?,
            title: job.game.to_string(),
            names: job.variables().to_vec(),
            free: job.variables().iter().position(|name| open.contains(name)),
            least,
            values: Values::of(quantity),
            effort,
            limits: context.limits,
            cancel: context.cancel.clone(),
        };
        let mut only = None;
        if job.points() == Some(1) {
            job.walk(|point| {
                only = Some(point.variables().to_vec());
                Ok(())
            })?;
        }
        Ok(Discover { job, question, only })
    }

    /// Whether the other parameters' values make several families.
    pub fn is_survey(&self) -> bool {
        self.only.is_none()
    }

    /// The formula of the one family. Where nothing was found, its [`evidence`](Formula::evidence) says so.
    pub fn formula(&self, proof: Proof) -> Result<Formula> {
        let several = || {
            Error::input("this is a survey of several families")
                .help("give each fixed parameter a single value")
        };
        discover(&self.question, self.only.as_ref().ok_or_else(several)?)?.argued(proof)
    }

    /// One row for each family: the fixed parameters, `evidence`, the numbers of `cases` and `exceptions`, and
    /// the highest `degree` of a preperiod or period. Its tally counts the families.
    pub fn survey(self) -> Result<Rows> {
        let Discover { job, question, .. } = self;
        let counts = ["cases", "exceptions", "degree"].map(|name| (name, FieldKind::Integer));
        let names: Vec<_> = question.fixed(job.variables()).cloned().collect();
        let heading =
            Heading::new(&job.game, &names, &[&[("evidence", FieldKind::Evidence)], &counts[..]].concat())?;
        Ok(Rows::of(heading, job, (None, ["family", "families"]), move |point, outlet| {
            let formula = discover(&question, point.variables())?;
            let periods = formula.cases.iter().filter_map(|case| case.periods());
            let degree = periods.map(|periods| periods.preperiod.degree().max(periods.period.degree())).max();
            let counts = [
                Some(formula.cases.len()),
                Some(formula.exceptions.len()),
                degree.filter(|_| formula.evidence() != Evidence::None),
            ];
            outlet.part.count(formula.evidence());
            let fixed: Vec<_> = question.fixed(point.variables()).copied().collect();
            let mut row = outlet.part.row(fixed.len() + 4, &fixed);
            row.push(Cell::Evidence(formula.evidence()));
            counts.into_iter().for_each(|count| {
                row.push(count.map_or(Cell::Unknown, |count| Cell::Integer(count as i128)))
            });
            Ok(())
        }))
    }
}

/// The rule's parameters that are given more than a single value.
fn varying(request: &Request) -> Result<Vec<String>> {
    let mut names: Vec<String> = Vec::new();
    for (name, values) in
        request.assignments.iter().filter(|(name, _)| request.rule().parameters().contains(name))
    {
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
