//! `solve`: who wins and how, the value of an expression, or the number of losing heaps.

use std::ops::ControlFlow;

use num_bigint::{BigInt, BigUint};
use num_traits::ToPrimitive;

use super::request::{HeapUse, Request};
use super::rows::Rows;
use crate::error::{Error, Result};
use crate::games::{Analysis, Listing, Needs, Quantity};
use crate::lang::{HeapRange, Value};
use crate::phrase::{Setting, phrase};
use crate::place::Place;
use crate::sequence::{Cell, Column, FieldKind, Heading};
use crate::sweep::{Context, Job, Outlet, POINTS, Point, Sweep};

/// Winning moves listed before the rest are only counted.
const LISTED: Listing = Listing { listed: 10, counts: true };
/// Heaps in one position.
const MAX_HEAPS: usize = 1_000_000;

/// One position, solved.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SolvedPosition {
    /// The values of the variables; that of the heap too, unless the position was given as a list of heaps.
    pub place: Place,
    /// A move is made in any one of these.
    pub heaps: Vec<BigUint>,
    /// Who wins, and how.
    pub analysis: Analysis,
    /// Whether an observed period was [trusted](Request::trusts_observed) for it.
    pub is_unproved: bool,
    pub(crate) is_sum: bool,
}

/// Positions whose request has been checked. Reading them does the work.
pub struct Answers {
    pub(crate) job: Job,
    needs: Needs,
    is_sum: bool,
}

/// Solves each heap of the grid, or at each point the one position of several `heaps`, such as `5,7,2`.
/// A single heap's Grundy value is given where it comes quickly, or always if `grundy` asks.
///
/// ```
/// use nimscope::query::{self, Context, Request};
///
/// query::solve(&Request::new("1,3,4")?, Some("5,7,2"), false, &Context::new())?.for_each(|positions| {
///     assert_eq!(positions[0].analysis.grundy, [3, 0, 0]);
///     Ok(())
/// })?;
/// # Ok::<(), nimscope::Error>(())
/// ```
pub fn solve(request: &Request, heaps: Option<&str>, grundy: bool, context: &Context) -> Result<Answers> {
    let needs = match heaps.is_some() || grundy {
        true => Needs::values(&[Quantity::Win, Quantity::Grundy]),
        false => Needs { if_cheap: vec![Quantity::Grundy], ..Needs::values(&[Quantity::Win]) },
    };
    Ok(Answers { job: job(request, heaps, &[], context)?, needs, is_sum: heaps.is_some() })
}

fn job(request: &Request, heaps: Option<&str>, expressions: &[&str], context: &Context) -> Result<Job> {
    let heap = request.along();
    let Some(heaps) = heaps else {
        let is_optional = !expressions.is_empty() && !request.assigns(&heap);
        return request.job(
            expressions,
            if is_optional { HeapUse::IfRead } else { HeapUse::Always },
            context,
        );
    };
    if request.rule.schema().coordinates.len() > 1 {
        return Err(Error::input(phrase![Setting::Heaps, " takes only games with one coordinate"])
            .help("in normal play, print `grundy` for each position, and take the XOR"));
    }
    if request.assigns(&heap) {
        return Err(Error::input(phrase![format!("both {heap}=… and "), Setting::Heaps, " give the heaps"])
            .help(phrase!["keep n for single heaps, or ", Setting::Heaps, " for one position"]));
    }
    let job = request.clone().with(&heap, heaps).job(expressions, HeapUse::Always, context)?;
    if job.filters_heaps() {
        return Err(Error::input(phrase![Setting::Where, " cannot drop heaps from a position"])
            .help("filter on the parameters only"));
    }
    Ok(job)
}

fn sum(point: &Point) -> Result<Vec<BigUint>> {
    let heaps: Vec<_> = point.heaps.iter().flat_map(HeapRange::iter).take(MAX_HEAPS + 1).collect();
    if heaps.is_empty() || heaps.len() > MAX_HEAPS {
        return Err(Error::input(format!("a position has from 1 heap to the limit of {MAX_HEAPS}"))
            .help(phrase!["change ", Setting::Heaps]));
    }
    Ok(heaps)
}

impl Answers {
    /// Gives `take` the positions in order, at least one at a time.
    pub fn for_each(&self, mut take: impl FnMut(Vec<SolvedPosition>) -> Result<()>) -> Result<()> {
        let visit = |point: &Point, outlet: &mut Outlet<Vec<SolvedPosition>>| {
            let is_unproved = point.trusts_observed();
            let mut add = |place: Place, heaps: Vec<BigUint>| {
                let analysis = point.solved().analyse(&heaps, LISTED)?;
                outlet.part.push(SolvedPosition { place, heaps, analysis, is_unproved, is_sum: self.is_sum });
                outlet.spill();
                Ok(())
            };
            if self.is_sum {
                return add(point.place(), sum(point)?);
            }
            point.blocks(|block| {
                let mut heaps = (0..block.len()).map(|index| block.heap(index));
                heaps
                    .try_for_each(|heap| add(point.place().with(self.job.along(), heap.clone()), vec![heap]))
                    .map(ControlFlow::Continue)
            })
        };
        let consume =
            |part: Vec<_>, _| if part.is_empty() { Ok(()) } else { take(part) }.map(ControlFlow::Continue);
        Sweep::new(&self.job, &self.needs).run(visit, consume)
    }
}

/// The columns `before` it, and then one whose name no variable can clash with.
fn heading(job: &Job, before: usize, name: &str, kind: FieldKind) -> Result<Heading> {
    let mut heading = Heading::new(&job.game, &job.scope[..before], &[])?;
    heading.fields.push((name.to_string(), kind));
    Ok(heading)
}

fn cell(value: Value) -> Cell {
    match value {
        Value::Number(number) => Cell::Integer(number),
        Value::Text(text) => Cell::Text(text.to_string()),
    }
}

/// The variables, then the value of `expression`, which may be text: at each heap if it reads one, and
/// otherwise at each point. With `heaps`, it speaks of that one position.
pub fn evaluate(request: &Request, expression: &str, heaps: Option<&str>, context: &Context) -> Result<Rows> {
    let job = job(request, heaps, &[expression], context)?;
    let (print, is_sum) = (job.expression_with_text(expression)?, heaps.is_some());
    if is_sum && print.reads(job.heap_slot()) {
        return Err(
            Error::input("a position of several heaps has no one n").help("print win, lose, grundy or move")
        );
    }
    let read = job.needing(Needs::default(), &print);
    let needs = if is_sum {
        job.needing(Needs::values(&[Quantity::Win, Quantity::Grundy]), &print)
    } else {
        read.clone()
    };
    let each_heap = job.has_heaps() && !is_sum;
    let kind = if print.label.is_some() { FieldKind::Text } else { FieldKind::Integer };
    let heading = heading(&job, job.heap_slot() + usize::from(each_heap), expression, kind)?;
    Ok(Rows::of(heading, job, (Some(needs), POINTS), move |point, outlet| {
        if !each_heap {
            let slots = if is_sum { sum_slots(point, &read)? } else { point.env().slots.to_vec() };
            let value = cell(point.value(&print, &slots)?);
            outlet.part.row(point.variables().len() + 1, point.variables()).push(value);
            return Ok(());
        }
        // A list is answered as far as it can be, but one long range is not begun in vain.
        if point.heaps.len() == 1 {
            point.reaches_all()?;
        }
        point.blocks(|block| {
            let (mut numbers, mut labels) = (Vec::new(), Vec::new());
            block.values(&print, &print.number, &mut numbers)?;
            print.label.iter().try_for_each(|label| block.values(&print, label, &mut labels))?;
            let values = match print.label {
                None => Column::Integers(numbers),
                Some(_) => numbers
                    .into_iter()
                    .zip(labels)
                    .map(|(number, label)| cell(print.value_of(number, label)))
                    .collect(),
            };
            outlet.part.block(point.variables(), &[&block.columns[0], &values], None);
            outlet.spill();
            Ok(ControlFlow::Continue(()))
        })
    }))
}

fn sum_slots(point: &Point, read: &Needs) -> Result<Vec<i128>> {
    let listing = Listing { listed: read.values.contains(&Quantity::Move).into(), counts: false };
    let found = point.solved().analyse(&sum(point)?, listing)?;
    if read.values.contains(&Quantity::Grundy) {
        point.reaches_all()?;
    }
    Ok(point.slots_at(None, |quantity| match quantity {
        Quantity::Win => Some(found.wins.into()),
        Quantity::Lose => Some((!found.wins).into()),
        Quantity::Grundy => found.grundy_sum(),
        Quantity::Move => found.smallest_move().map_or(Some(0), ToPrimitive::to_i128),
    }))
}

/// One row for each point: the variables, then how many of its heaps lose. The range may have any size.
pub fn count(request: &Request, context: &Context) -> Result<Rows> {
    let mut job = job(request, None, &[], context)?;
    job.reads_cells = job.filters_heaps();
    let heading = heading(&job, job.heap_slot(), "losing heaps", FieldKind::Integer)?;
    Ok(Rows::of(heading, job, (Some(Needs::values(&[Quantity::Lose])), POINTS), |point, outlet| {
        let whole = point.heaps.iter().map(|heaps| point.solved().count_losing(point.line(heaps)));
        let whole: Option<Result<BigUint>> = (!point.job.filters_heaps()).then(|| whole.sum()).flatten();
        let mut losing = whole.clone().unwrap_or(Ok(BigUint::ZERO))?;
        if whole.is_none() {
            point.blocks(|block| {
                losing += (0..block.len()).filter(|&index| block.columns[1].number(index) == 1).count();
                Ok(ControlFlow::Continue(()))
            })?;
        }
        outlet.part.row(point.variables().len() + 1, point.variables()).push(BigInt::from(losing).into());
        Ok(())
    }))
}
