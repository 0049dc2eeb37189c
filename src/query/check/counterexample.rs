//! A place where a claim is false, with what explains it.

use num_bigint::BigUint;

use crate::games::{Needs, Quantity, Reading};
use crate::lang::{Binary, Env, Expr, Expression, HeapRange, Kind};
use crate::place::Place;
use crate::sequence::{Cell, Column, Evidence, UNKNOWN};
use crate::sweep::{Heaps, Point};

/// Heaps shown on each side of a counterexample.
const AROUND: u32 = 6;

/// A place where a claim is false.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counterexample {
    /// Empty for a claim about a game with no parameter.
    pub place: Place,
    /// The two sides of the part that fails, and the computed values that it reads, each with its value.
    /// That of a period which is proved not to exist is its evidence.
    pub sides: Vec<(String, Cell)>,
    /// Who wins there and how, if the claim is about a position.
    pub play: Option<Play>,
    /// That position and its neighbours along the last variable.
    pub nearby: Vec<Nearby>,
    /// False if only a proof shows it, since the position is beyond the engine.
    pub is_confirmed: bool,
}

/// How a position ends for the player to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Play {
    /// Every move loses, or there is none.
    Loses,
    /// Best play never ends.
    Draws,
    /// There is no move, which wins in misère play.
    WinsWithoutMoving,
    /// With the smallest winning move, if that is known.
    Wins(Option<i128>),
}

/// A position near a counterexample.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Nearby {
    /// Its value of the last variable.
    pub heap: BigUint,
    /// Who wins, then the other quantities that the claim reads, where they are known.
    pub values: Vec<(Quantity, Option<i128>)>,
    /// Whether the claim holds there, if it can be evaluated. The outer `None` is for a row of an input
    /// file, whose other columns may speak of its own heap only.
    pub holds: Option<Option<bool>>,
    /// False where the filter leaves it out, so that the claim says nothing of it.
    pub is_kept: bool,
}

fn value(point: &Point, quantity: Quantity, heap: &BigUint) -> Option<i128> {
    let (heaps, mut column) = (HeapRange::consecutive(heap.clone(), 1u8), Column::EMPTY);
    point.job.schema.quantities.contains(&quantity).then_some(())?;
    point.solved().read(quantity, point.line(&heaps), &mut column).ok().map(|()| column.number(0))
}

/// `known`, and the values of the claim's probes where they can be had.
fn slots(point: &Point, claim: &Expression, known: Vec<i128>) -> Vec<i128> {
    point.probed(claim, &known).unwrap_or_else(|_| [known, vec![UNKNOWN; claim.probes.len()]].concat())
}

impl Counterexample {
    pub(super) fn at(point: &Point, claim: &Expression, heap: Option<BigUint>) -> Box<Counterexample> {
        let (job, place) = (point.job, point.place());
        let Some(heap) = heap else {
            return Box::new(Counterexample {
                place,
                sides: sides(
                    point,
                    claim,
                    Env { slots: &slots(point, claim, point.env().slots.to_vec()), ..point.env() },
                ),
                play: None,
                nearby: Vec::new(),
                is_confirmed: true,
            });
        };
        let read = job.needing(Needs::default(), claim).values;
        let slots_at = |heap: &BigUint| {
            slots(
                point,
                claim,
                point.slots_at(Some(heap), |own| read.contains(&own).then(|| value(point, own, heap))?),
            )
        };
        let play =
            value(point, Quantity::Win, &heap).map(|win| match (win, value(point, Quantity::Move, &heap)) {
                (0, _) if value(point, Quantity::Draw, &heap) == Some(1) => Play::Draws,
                (0, _) => Play::Loses,
                (_, Some(0)) => Play::WinsWithoutMoving,
                (_, size) => Play::Wins(size),
            });
        let usual = job.schema.usual();
        let others = read.iter().copied().filter(|own| *own != Quantity::Lose && !usual.contains(own));
        let shown: Vec<_> = usual.iter().copied().chain(others).collect();
        let near = |heap: BigUint| {
            let values: Vec<_> = shown.iter().map(|&own| (own, value(point, own, &heap))).collect();
            let holds = point
                .settled(claim)
                .number
                .eval(Env { slots: &slots_at(&heap), ..point.env() })
                .ok()
                .map(|value| value != 0);
            let is_reached = values.iter().all(|(own, value)| value.is_some() || *own == Quantity::Move);
            is_reached.then_some(Nearby {
                is_kept: point.keeps(&heap, |own| value(point, own, &heap)),
                heap,
                values,
                holds: (!matches!(job.heaps, Heaps::Rows)).then_some(holds),
            })
        };
        let first = &heap - (&heap).min(&AROUND.into());
        let nearby = (0..=2 * AROUND).map_while(|offset| near(&first + offset)).collect();
        let sides = sides(point, claim, Env { slots: &slots_at(&heap), ..point.env() });
        Box::new(Counterexample {
            place: place.with(job.along(), heap),
            sides,
            play,
            nearby,
            is_confirmed: true,
        })
    }
}

fn sides(point: &Point, claim: &Expression, env: Env) -> Vec<(String, Cell)> {
    let (job, settled) = (point.job, point.settled(claim));
    let is_true = |expr: &Expr| expr.eval(env).is_ok_and(|value| value != 0);
    let mut failing = &settled.number;
    let parts: Vec<&Expr> = loop {
        failing = match &failing.kind {
            Kind::Binary(Binary::And, left, _) if !is_true(left) => left,
            Kind::Binary(Binary::And, _, right) => right,
            Kind::Choice(parts) => &parts[if is_true(&parts[0]) { 1 } else { 2 }],
            Kind::Binary(_, left, right) => break vec![left, right],
            Kind::In(value, _) => break vec![value],
            _ => break vec![failing],
        };
    };
    let parts = parts.into_iter().filter(|part| !matches!(part.kind, Kind::Number(_)));
    let mut sides: Vec<_> = parts
        .filter_map(|part| Some((claim.text_of(part).to_string(), job.texts.cell(part.eval(env).ok()?))))
        .collect();
    for (slot, reading) in job.readings().filter(|&(slot, _)| {
        claim.reads(slot) && (env.slots[slot] != UNKNOWN || point.absent.contains(&slot))
    }) {
        if !sides.iter().any(|side| side.0.eq_ignore_ascii_case(&job.scope[slot])) {
            let value = if env.slots[slot] == UNKNOWN {
                Cell::Evidence(Evidence::Aperiodic)
            } else if let Reading::Value(quantity) = reading {
                quantity.cell(env.slots[slot])
            } else {
                Cell::Integer(env.slots[slot])
            };
            sides.push((job.scope[slot].clone(), value));
        }
    }
    sides
}
