//! Periods of infinite sets, proved through the residues of the moves. A repeat read off the table is
//! true if (a) no move joins two heaps that it gives the same value, and (b) each heap keeps, for ever,
//! a move to each smaller value. For win and loss, only the value 0 counts in (a).

use std::collections::{BTreeSet, HashSet};

use super::{Cycle, Repeat};
use crate::engine::Table;
use crate::error::Result;
use crate::game::{Finite, Infinite};

/// How many moves beyond the table must leave a repeat standing before it is called observed.
const MOVES_TRIED: usize = 100_000;

/// Gaps of every length give infinitely many losing heaps, and under any period p a move that is a
/// multiple of p would join two of them.
pub(crate) fn is_aperiodic(moves: &Infinite) -> bool {
    moves.members.is_sparse() && moves.members.has_all_multiples()
}

/// Whether the cycle of the first terms of a geometric set is that of the whole set. Without a
/// preperiod, a move congruent to a smaller one adds no option; and if the ratio keeps the head's
/// residues among themselves, every later move is such a move.
pub(crate) fn extends_head(head: &Finite, ratio: u128, cycle: Cycle) -> bool {
    let Repeat { preperiod, period } = cycle.0;
    let times_ratio = |size: u128| num_bigint::BigUint::from(size) * ratio % period;
    preperiod == 0
        && head.iter().all(|size| head.iter().any(|other| times_ratio(size) == (other % period).into()))
}

/// A repeat in a table, with the test of (a) for each residue of a move.
struct Joins<'a> {
    table: &'a Table,
    preperiod: usize,
    period: usize,
    /// The residue and value of each heap up to the end of the first period, the preperiod included.
    heaps: BTreeSet<(usize, u32)>,
    known: Vec<Option<bool>>,
}

impl Joins<'_> {
    fn new(table: &Table, repeat: Repeat) -> Joins<'_> {
        let (preperiod, period): (usize, usize) = (repeat.preperiod as usize, repeat.period as usize);
        let all = (0..preperiod + period).map(|heap| (heap % period, table.value(heap)));
        let heaps = all.filter(|&(_, value)| value == 0 || matches!(table, Table::Grundy(_))).collect();
        Joins { table, preperiod, period, heaps, known: vec![None; period] }
    }

    /// The value of the heaps with this residue, past the preperiod.
    fn value(&self, residue: usize) -> u32 {
        self.table
            .value(self.preperiod + (residue + self.period - self.preperiod % self.period) % self.period)
    }

    /// Whether a move with this residue, no smaller than the preperiod, breaks (a).
    fn breaks(&mut self, residue: usize) -> bool {
        let breaks: bool = self.known[residue]
            .unwrap_or_else(|| self.heaps.iter().any(|&(heap, value)| self.value(heap + residue) == value));
        self.known[residue] = Some(breaks);
        breaks
    }
}

/// The cycle, if `repeat`, which is the least one of the table's last half, holds for ever.
pub(crate) fn prove(moves: &Infinite, table: &Table, repeat: Repeat) -> Result<Option<Cycle>> {
    let mut joins: Joins = Joins::new(table, repeat);
    let (preperiod, period, heaps): (usize, usize, usize) = (joins.preperiod, joins.period, table.len());
    // The table itself has tried every move up to here against a whole period.
    let tried: usize = heaps - preperiod - period;
    if tried < preperiod {
        return Ok(None);
    }
    let residues: Vec<bool> = moves.members.residues_above(tried as i128, period);
    if (0..period).any(|residue| residues[residue] && joins.breaks(residue)) {
        return Ok(None);
    }
    let mut small: BTreeSet<usize> = BTreeSet::new();
    for run in moves.runs(tried as i128)? {
        small.extend(run.iter().take(period).map(|size| size as usize % period));
    }
    let stride: i128 = moves.members.stride(period as i128);
    let keeps_its_options = |heap: usize| {
        let value: u32 = table.value(heap);
        let mut reached: HashSet<u32> = HashSet::new();
        for option in small.iter().map(|residue| joins.value(heap - residue)).filter(|&option| option < value)
        {
            if reached.insert(option) && reached.len() == value as usize {
                return true;
            }
        }
        // With 2, 4, 6, … the period is 1, but odd and even heaps go back to different heaps.
        (0..value).filter(|option| !reached.contains(option)).all(|option| {
            let early: Vec<usize> = (0..preperiod).filter(|&early| table.value(early) == option).collect();
            let mut laps = (heap..heap + stride as usize).step_by(period);
            laps.all(|heap| early.iter().any(|early| moves.members.covers((heap - early) as i128, stride)))
        })
    };
    Ok((heaps - period..heaps).all(keeps_its_options).then_some(Cycle(repeat)))
}

/// Whether one of the next moves beyond the table breaks (a), which refutes the repeat.
pub(crate) fn is_contradicted(moves: &Infinite, table: &Table, repeat: Repeat) -> Result<bool> {
    let mut joins: Joins = Joins::new(table, repeat);
    let heaps: i128 = table.len() as i128;
    // A set that may be finite must show a further move, and its filter is run only so far.
    let first: Option<i128> = moves.between(heaps, i128::MAX).next().transpose()?;
    let horizon: i128 =
        if moves.members.is_surely_infinite() { i128::MAX } else { first.unwrap_or(0).saturating_mul(16) };
    let mut next = moves.between(heaps, horizon).map_while(Result::ok).take(MOVES_TRIED);
    Ok(next.any(|size| joins.breaks((size % joins.period as i128) as usize)))
}
