//! The values of one game, heap by heap: the plain definition, and a kernel for each kind of move set.
//! docs/algorithms.md says when each is chosen.

mod lowest;
pub(crate) mod plain;
mod planes;
mod ranks;
mod shifts;
mod short;
mod sieve;
mod sliding;
mod stream;
mod strides;
#[cfg(test)]
mod tests;
mod words;

pub(crate) use planes::Planes;
pub(crate) use ranks::Ranks;
pub(crate) use shifts::FEW_MOVES;
pub(crate) use sliding::Sliding;
pub(crate) use stream::Stream;

use super::moves::{Finite, Infinite};
use crate::budget::Budget;
use crate::error::Result;
use crate::games::Convention;
use crate::games::subtraction::Values;
use crate::lang::Progression;
use crate::sequence::Bits;
use crate::vector::Backend;

/// The values of the heaps from 0 up.
#[derive(Clone, Debug)]
pub(crate) enum Table {
    Losing(Bits),
    Grundy(Vec<u32>),
}

impl Table {
    pub(crate) fn len(&self) -> usize {
        match self {
            Table::Losing(bits) => bits.len(),
            Table::Grundy(values) => values.len(),
        }
    }

    #[inline]
    pub(crate) fn value(&self, heap: usize) -> u32 {
        match self {
            Table::Losing(bits) => (!bits.get(heap)).into(),
            Table::Grundy(values) => values[heap],
        }
    }
}

/// Wide intervals give about as many Grundy values as moves, and so too many planes.
pub(crate) fn is_wide(moves: &Finite) -> bool {
    moves.count() > 64.max(16 * moves.intervals().len() as u128)
}

/// The table of an infinite set under normal play, and the steps that it took.
pub(crate) fn infinite(
    moves: &Infinite,
    values: Values,
    heaps: usize,
    backend: Backend,
    budget: &Budget,
) -> Result<(Table, u64)> {
    /// Up to this many progressions, a step for each at every heap beats the sieve.
    const FEW: usize = 48;
    let runs = moves.runs(heaps as i128 - 1)?;
    let is_dense =
        runs.len() <= FEW && runs.iter().map(Progression::count).sum::<u128>() > 64 * runs.len() as u128;
    let linear_work = (heaps * runs.len()) as u64;
    Ok(match values {
        Values::Outcome if is_dense => (Table::Losing(strides::losing(&runs, heaps, budget)?), linear_work),
        Values::Grundy if is_dense && runs.iter().all(|run| run.step == 1) => {
            let mut intervals = Finite::default();
            runs.iter().try_for_each(|&run| intervals.add(run, 0))?;
            intervals.merge();
            let mut sliding = Sliding::new(Convention::NORMAL);
            sliding.extend_fixed(&intervals, heaps, budget)?;
            (Table::Grundy(sliding.values), linear_work)
        }
        _ => sieve::table(&runs, values, heaps, backend, budget)?,
    })
}
