//! `check --prove`: a quick table, then a proof for every value or a counterexample anywhere.

use num_bigint::BigInt;

use super::claims::{Claims, Extent, Standing, Verdict};
use super::{Checked, Counterexample, check, some_claims, test_claims};
use crate::error::{Error, Result};
use crate::games::{Needs, Quantity, Reading};
use crate::lang::{Expression, HeapRange, SetExpression};
use crate::phrase::{Setting, phrase};
use crate::place::Place;
use crate::prove::claims::{Account, Basis, Finding, Known, STEPS, Subject};
use crate::prove::{Effort, Shape, discover};
use crate::query::families::Families;
use crate::query::request::{HeapUse, Request};
use crate::sequence::{Column, Letter};
use crate::sweep::{Context, Domain, Job};

/// A finite grid with no more cells is simply gone through.
const MOST_CELLS: u128 = 2_000_000;
/// A longer preperiod and period make too long a statement.
const LONGEST_SEQUENCE: u128 = 5000;

/// Proves each claim for every value of the variables, or refutes it. A parameter with no values takes every one
/// from 1, and a coordinate every one from 0. `effort` multiplies the budget of steps.
///
/// ```
/// use nimscope::query::{self, Context, Request};
///
/// let checked = query::prove(&Request::new("1..k")?, &["grundy == n%(k+1)"], 1, &Context::new())?;
/// assert!(checked.verdicts[0].is_proved());
/// # Ok::<(), nimscope::Error>(())
/// ```
pub fn prove(
    request: &Request,
    claims: &[impl AsRef<str>],
    effort: u64,
    context: &Context,
) -> Result<Checked> {
    prove_within(request, claims, effort, effort.saturating_mul(STEPS), context)
}

/// `effort` multiplies the cells of a finite grid that are simply compared, and the automata get so many `steps`.
pub(in crate::query) fn prove_within(
    request: &Request,
    claims: &[impl AsRef<str>],
    effort: u64,
    steps: u64,
    context: &Context,
) -> Result<Checked> {
    let texts = some_claims(request, claims)?;
    if request.rule().given().is_some() {
        let mut checked = check(request, &texts, None, context)?;
        let error = Error::undecided("a table says nothing beyond its cells")
            .help("give the rule in place of the file");
        checked
            .verdicts
            .iter_mut()
            .filter(|own| own.counterexample.is_none())
            .for_each(|own| own.unproved = Some(error.clone()));
        return Ok(Checked { claimed: Some(checked.domains.clone()), ..checked });
    }
    if request.input.is_some() || request.shard.is_some() {
        let error = Error::input(phrase![
            "a proof covers whole ranges, so it takes no ",
            Setting::Input,
            " and no shard"
        ]);
        return Err(error.help(phrase!["leave that out, or give finite ranges and no ", Setting::Prove]));
    }
    let whole = request.endless();
    if let Some(checked) = exhausted(&whole, &texts, effort, context)? {
        return Ok(checked);
    }
    let is_endless = |own: &(String, String)| {
        own.0 == whole.along() && SetExpression::parse(&own.1).is_ok_and(|values| values.is_endless())
    };
    if whole.expressions(&texts) != texts && whole.ranges().iter().any(is_endless) {
        let heap = whole.along();
        return Err(Error::input(format!("a word lists finitely many heaps, but {heap} has no end"))
            .help(format!("give {heap} a range; for a word that repeats, write win == [0,1,1][{heap}%3]")));
    }
    let job = quick_job(&whole, &texts, context)?;
    let claims = Claims::new(&job, &texts)?;
    let mut verdicts = test_claims(&job, &claims, None)?;
    let open = Vec::from_iter((0..texts.len()).filter(|&index| verdicts[index].counterexample.is_none()));
    let (findings, extent) = findings(&whole, &job, &claims, &open, steps, context)?;
    for (index, finding) in open.into_iter().zip(findings) {
        match finding {
            Finding::Proved(account) => verdicts[index].proof = Some(Box::new((account, extent.clone()))),
            Finding::Undecided(error) => verdicts[index].unproved = Some(error),
            Finding::Refuted(values) => {
                let mut found = confirmed(&whole, &job, texts[index], values)?;
                found.place.0.retain(|own| verdicts[index].is_per_cell || own.0 != job.along());
                verdicts[index].counterexample = Some(found);
                (verdicts[index].is_beyond_table, verdicts[index].is_ever_true) = (true, true);
            }
        }
    }
    Ok(Checked { domains: job.domains(), claimed: Some(extent.domains), game: job.game, verdicts })
}

/// Marks as proved those of the `verdicts` that a brief attempt proves, with each range going on without end.
pub(in crate::query) fn prove_beyond(
    request: &Request,
    job: &Job,
    claims: &Claims,
    verdicts: &mut [Verdict],
) -> Result<()> {
    const HASTE: u64 = 8;
    let whole = request.with_ranges(|_, values| {
        Ok(SetExpression::parse(values)?.opened().unwrap_or_else(|| values.to_string()))
    })?;
    let open = Vec::from_iter(
        (0..verdicts.len())
            .filter(|&index| request.input.is_none() && verdicts[index].standing() == Standing::Holds),
    );
    if open.is_empty() {
        return Ok(());
    }
    let (findings, extent) = findings(&whole, job, claims, &open, STEPS / HASTE, &job.context)?;
    for (index, finding) in open.into_iter().zip(findings) {
        if let Finding::Proved(account) = finding {
            verdicts[index].proof = Some(Box::new((account, extent.clone())));
        }
    }
    Ok(())
}

/// The verdicts, if the grid is finite and small, and every cell is within reach.
fn exhausted(whole: &Request, texts: &[&str], effort: u64, context: &Context) -> Result<Option<Checked>> {
    let mut context = context.clone();
    context.limits.cells = context.limits.cells.min(MOST_CELLS * u128::from(effort));
    // Any other error comes again in the quick table.
    let mut checked = match check(whole, texts, None, &context) {
        Err(error) if error.is_fatal() => return Err(error),
        Ok(checked) if checked.verdicts.iter().all(|own| own.standing() != Standing::Undecided) => checked,
        _ => return Ok(None),
    };
    let extent = whole.extent(&Vec::from_iter(checked.domains.iter().map(|own| own.name.clone())))?;
    for verdict in checked.verdicts.iter_mut().filter(|own| own.counterexample.is_none()) {
        let reads_period = Expression::names_in(&verdict.claim).is_ok_and(|names| {
            names.iter().any(|name| {
                matches!(whole.schema().reading(name), Some(Reading::Period(_) | Reading::Preperiod(_)))
            })
        });
        let basis = if reads_period { Basis::Periods } else { Basis::Table };
        verdict.proof = Some(Box::new((Account::of(basis), extent.clone())));
    }
    Ok(Some(Checked { claimed: Some(extent.domains), ..checked }))
}

/// Limits under which the engine answers or gives up within about a second.
fn brief(context: &Context) -> Context {
    let mut brief = context.clone();
    let limits = &mut brief.limits;
    (limits.heaps, limits.steps, limits.memory) =
        (limits.heaps.or(Some(20_000)), limits.steps.min(500_000), limits.memory.min(1 << 27));
    brief
}

/// The first values of each range: some ten thousand cells in all.
fn quick_job(whole: &Request, texts: &[&str], context: &Context) -> Result<Job> {
    let schema = whole.schema();
    let parameters = whole.free().iter().filter(|name| !schema.coordinates.contains(name)).count();
    let is_sum = whole.rule().arrow().is_some_and(|rule| rule.splits())
        && (whole.convention.misere || !schema.has(Quantity::Grundy));
    let width =
        |name: &str| match (schema.coordinates.iter().any(|own| own == name), schema.coordinates.len()) {
            (true, 1) if is_sum => 20,
            (true, _) if is_sum => 4,
            (true, count) => [256, 32, 10, 5, 3].get(count - 1).copied().unwrap_or(2),
            (false, 1) => [40, 40, 12, 6, 4].get(parameters).copied().unwrap_or(2),
            (false, _) => [6, 6, 3].get(parameters).copied().unwrap_or(2),
        };
    let quick = whole.shortened(|name| Some(width(name)))?;
    let job = quick.job(&quick.expressions(texts), HeapUse::IfRead, &brief(context))?;
    // Like a shard, it may hold none of the points that the filter keeps.
    Ok(Job { is_shard: true, ..job })
}

/// What the prover finds of the claims with these indices, over the ranges of `whole`. `job` has the same variables.
fn findings(
    whole: &Request,
    job: &Job,
    claims: &Claims,
    indices: &[usize],
    steps: u64,
    context: &Context,
) -> Result<(Vec<Finding>, Extent)> {
    let (variables, ranges) = (&job.scope[..=job.heap_slot()], whole.ranges());
    let range = |(slot, name): (usize, &String)| {
        SetExpression::parse(ranges.iter().find(|own| own.0 == *name).map_or("0..", |own| &own.1))?
            .resolve(&variables[..slot])
    };
    let extent = whole.extent(&variables[..job.domains().len()])?;
    let Some(rule) = job.rule.arrow() else {
        let cause = "only a rule in the language can be proved";
        if job.rule.given().is_some() {
            return Err(Error::input(cause).help("give finite ranges"));
        }
        return Ok((indices.iter().map(|_| Finding::Undecided(Error::undecided(cause))).collect(), extent));
    };
    let subject = Subject {
        rule: rule.clone().resolve(variables)?,
        convention: whole.convention,
        schema: &job.schema,
        names: &job.scope,
        ranges: variables.iter().enumerate().map(range).collect::<Result<_>>()?,
        filters: job
            .filter
            .text
            .as_ref()
            .map_or(Ok(Vec::new()), |text| job.expression(text).map(|all| all.conjuncts()))?,
        steps,
        limits: context.limits,
        cancel: job.context.cancel.clone(),
    };
    let claims = Vec::from_iter(indices.iter().map(|&index| claims.expression(index)));
    let known = |level: Quantity| {
        known(whole, &extent, level, steps / STEPS, context)
            .or_else(|error| if error.is_fatal() { Err(error) } else { Ok(None) })
    };
    Ok((crate::prove::claims::prove(&subject, &claims, known)?, extent))
}

/// What the period of a single game, or the formula of a family with one parameter, says of every heap.
fn known(
    whole: &Request,
    extent: &Extent,
    level: Quantity,
    effort: u64,
    context: &Context,
) -> Result<Option<Known>> {
    let (parameters, schema) = (whole.rule().parameters(), whole.schema());
    let (fixed, free): (Vec<_>, Vec<_>) =
        extent.domains.iter().filter(|own| parameters.contains(&own.name)).partition(|own| own.is_number);
    let assignments = fixed.iter().flat_map(|own| Some((own.name.clone(), own.values.clone()?))).collect();
    let mut request =
        Request { assignments, filters: Vec::new(), defaults: Some(Vec::new()), ..whole.clone() };
    if schema.coordinates.len() > 1 || schema.has(Quantity::Score) || whole.convention.draws || free.len() > 1
    {
        return Ok(None);
    }
    if let [parameter] = free[..] {
        let effort =
            if effort == 0 { Effort::SHORT } else { Effort::DEFAULT.times(effort) }.without_fitting();
        // The formula may fail to start at 1, where the rule can have a move of 0.
        let start =
            parameter.start.as_ref().and_then(|start| start.parse::<u32>().ok()).unwrap_or(1).min(1000);
        request.assignments.push((parameter.name.clone(), format!("{start}..")));
        let families = Families::new(&request, level, effort, context)?;
        let found = families
            .question
            .as_ref()
            .zip(families.only()?)
            .map(|(question, point)| discover(question, &point));
        return Ok(found.transpose()?.map(Known::Formula));
    }
    let needs = Needs { values: vec![level], ..Needs::periods(&[level]) };
    let found = request.job(&[], HeapUse::Never, context)?.gather(&needs, 1, |point| {
        let cycle = point
            .solved()
            .periodicity(level)
            .proved()
            .filter(|own| own.preperiod + own.period <= LONGEST_SEQUENCE);
        let Some((heaps, preperiod)) =
            cycle.map(|own| (HeapRange::consecutive(0u8, own.preperiod + own.period), own.preperiod))
        else {
            return Ok(None);
        };
        let mut column = Column::EMPTY;
        point.solved().read(level, point.line(&heaps), &mut column)?;
        let letters = Vec::from_iter((0..column.len()).map(|heap| column.number(heap) as Letter));
        Ok(Some(Known::Sequence(Shape::written_out(&letters, preperiod as usize))))
    })?;
    Ok(found.into_iter().next())
}

/// The counterexample at these values, with what the engine says of it if it can reach it.
fn confirmed(whole: &Request, job: &Job, claim: &str, values: Vec<BigInt>) -> Result<Box<Counterexample>> {
    let place = Place(
        job.domains().into_iter().map(|own| own.name).zip(values.into_iter().map(Into::into)).collect(),
    );
    let there = whole
        .with_ranges(|name, values| Ok(place.get(name).map_or(values.to_string(), ToString::to_string)))?;
    // A further claim keeps every variable in use.
    let uses = crate::text::joined(place.0.iter().map(|own| format!("1 or {}", own.0)), " or ");
    let claims = Vec::from_iter([claim, &uses].into_iter().filter(|text| !text.is_empty()));
    match check(&Request { filters: Vec::new(), ..there }, &claims, None, &job.context)
        .map(|mut checked| checked.verdicts.swap_remove(0))
    {
        Ok(Verdict { counterexample: Some(found), .. }) => Ok(found),
        Ok(verdict) if verdict.standing() == Standing::Holds => {
            Err(Error::bug(format!("the prover refutes a claim at {place}, where it holds")))
        }
        Err(error) if error.is_fatal() => Err(error),
        _ => Ok(Box::new(Counterexample {
            place,
            sides: Vec::new(),
            play: None,
            nearby: Vec::new(),
            is_confirmed: false,
        })),
    }
}

impl Request {
    /// The values of the variables that have these `names`.
    pub(in crate::query) fn extent(&self, names: &[String]) -> Result<Extent> {
        let ranges = self.ranges();
        let domain = |name: &String| {
            Ok(Domain::new(
                name,
                Some(&SetExpression::parse(
                    ranges.iter().find(|own| own.0 == *name).map_or("0..", |own| &own.1),
                )?),
            ))
        };
        Ok(Extent {
            domains: names.iter().map(domain).collect::<Result<_>>()?,
            filter: self.filter()?,
            coordinates: self.schema().coordinates,
            along: self.along(),
        })
    }
}
