//! What is shown of a place where a claim is false. It is all text, so that a checkpoint can keep it.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::block::abridged;
use super::computed::{Computed, Needs};
use super::job::Heaps;
use super::point::Site;
use crate::error::Result;
use crate::games::subtraction::{HEAP, Values};
use crate::lang::{Binary, Env, Expr, Expression, Kind, UNKNOWN};

/// Heaps shown on each side of a counterexample.
const AROUND: u32 = 6;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Counterexample {
    /// "k=3, n=3"; empty for a claim about a game with no parameter.
    pub(crate) place: String,
    /// The two sides of the part that fails, and the computed values that it reads, each with its value.
    pub(crate) sides: Vec<(String, String)>,
    /// Who wins there and how, if the claim is about a heap.
    pub(crate) play: Option<String>,
    /// Labelled rows of the table around it, the heaps first.
    pub(crate) nearby: Vec<(String, Vec<String>)>,
}

impl Counterexample {
    pub(super) fn at_point(site: &Site, claim: &Expression) -> Counterexample {
        Counterexample {
            place: site.describe(),
            sides: sides(site, claim, site.env()),
            ..Counterexample::default()
        }
    }

    pub(super) fn at_heap(site: &Site, claim: &Expression, heap: &BigUint) -> Counterexample {
        let job = site.job;
        let place = site.describe_with(&format!("{HEAP}={}", abridged(heap)));
        let slots = slots_at(site, heap).unwrap_or_else(|_| site.env().slots.to_vec());
        let play = match (slots[job.slot(Computed::Win)], slots[job.slot(Computed::Move)]) {
            (0, _) => "the player to move loses".to_string(),
            (_, 0) => "the player to move has no move, and so wins".to_string(),
            (_, UNKNOWN) => "the player to move wins".to_string(),
            (_, size) => format!("the player to move wins by taking {size}"),
        };
        let sides = sides(site, claim, Env { slots: &slots, ..site.env() });
        Counterexample { place, sides, play: Some(play), nearby: nearby(site, claim, heap) }
    }
}

/// Every slot's value at one heap.
fn slots_at(site: &Site, heap: &BigUint) -> Result<Vec<i128>> {
    let (job, solution) = (site.job, site.solution());
    let mut slots = site.env().slots.to_vec();
    let win = solution.value(Values::Outcome, heap)?;
    let mut moves: Vec<i128> = Vec::new();
    slots[job.heap_slot()] = heap.to_i128().unwrap_or(UNKNOWN);
    slots[job.slot(Computed::Win)] = win;
    slots[job.slot(Computed::Lose)] = 1 - win;
    slots[job.slot(Computed::Move)] =
        solution.smallest_moves(heap, 1, &mut moves).map_or(UNKNOWN, |()| moves[0]);
    if site.needs.has(Needs::GRUNDY) {
        slots[job.slot(Computed::Grundy)] = solution.value(Values::Grundy, heap)?;
    }
    Ok(slots)
}

fn sides(site: &Site, claim: &Expression, env: Env) -> Vec<(String, String)> {
    let is_true = |expr: &Expr| expr.eval(env).is_ok_and(|value| value != 0);
    let mut failing: &Expr = &claim.number;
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
    let mut sides: Vec<(String, String)> = Vec::new();
    for part in parts.into_iter().filter(|part| !matches!(part.kind, Kind::Number(_))) {
        sides.extend(part.eval(env).ok().map(|value| (claim.text_of(part).to_string(), value.to_string())));
    }
    for (value, name) in Computed::ALL {
        let slot = site.job.slot(value);
        if claim.reads(slot)
            && env.slots[slot] != UNKNOWN
            && !sides.iter().any(|side| side.0.eq_ignore_ascii_case(name))
        {
            sides.push((name.to_string(), env.slots[slot].to_string()));
        }
    }
    sides
}

fn nearby(site: &Site, claim: &Expression, heap: &BigUint) -> Vec<(String, Vec<String>)> {
    let job = site.job;
    let first: BigUint = heap - heap.min(&AROUND.into());
    let heaps = (0..=2 * AROUND).map(|offset| &first + offset);
    let cells: Vec<(BigUint, Vec<i128>)> =
        heaps.map_while(|heap| slots_at(site, &heap).ok().map(|slots| (heap, slots))).collect();
    let row = |label: &str, cell: &dyn Fn(&BigUint, &[i128]) -> String| {
        (label.to_string(), cells.iter().map(|(heap, slots)| cell(heap, slots)).collect())
    };
    let label = |own: &BigUint| match own.to_u32() {
        Some(small) => small.to_string(),
        None => format!("…{:03}", own % 1000u32),
    };
    let mut rows = vec![
        row(HEAP, &|own, _| if own == heap { format!("[{}]", label(own)) } else { label(own) }),
        row("outcome", &|_, slots| if slots[job.slot(Computed::Win)] == 1 { "W" } else { "L" }.to_string()),
    ];
    for (value, name) in [(Computed::Grundy, "grundy"), (Computed::Move, "move")] {
        if claim.reads(job.slot(value)) {
            rows.push(row(name, &|_, slots| {
                Some(slots[job.slot(value)])
                    .filter(|&own| own != UNKNOWN)
                    .map_or("?".to_string(), |own| own.to_string())
            }));
        }
    }
    let truth = |slots: &[i128]| {
        claim
            .number
            .eval(Env { slots, ..site.env() })
            .map_or("?", |value| if value != 0 { "ok" } else { "NO" })
    };
    // A row of an input file may hold values that speak of its own heap only.
    if !matches!(job.heaps, Heaps::Rows) {
        rows.push(row("claim", &|_, slots| truth(slots).to_string()));
    }
    rows
}
