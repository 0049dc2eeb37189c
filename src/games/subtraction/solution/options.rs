//! The moves from one heap to a given value: to 0, they are the winning moves.

use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};

use super::Solution;
use super::lead::Lead;
use super::store::Store;
use super::track::{FAR, Reader, Track};
use crate::error::{Error, Result};
use crate::games::solver::{Listing, WinningMoves};
use crate::games::subtraction::Values;
use crate::games::subtraction::engine::Table;
use crate::games::subtraction::moves::{Finite, Infinite, Interval, Moves, Scratch};
use crate::phrase::{Setting, phrase};
use crate::sequence::Cycle;

/// Moves of an infinite set that are tried only to count the winning ones.
const COUNTED: u64 = 200_000;
/// The longest period whose residues are examined.
const MAX_RESIDUES: u128 = 1 << 22;

/// One search, from `heap`, which `near` stands for.
struct MoveSearch<'a> {
    reader: Reader<'a>,
    heap: &'a BigUint,
    near: u128,
    target: i128,
    listing: Listing,
    found: WinningMoves,
}

impl Solution {
    /// The moves from `heap` to a heap whose value is `target`, which for outcomes must be 0.
    pub(crate) fn moves_to(
        &self,
        values: Values,
        heap: &BigUint,
        target: i128,
        listing: Listing,
    ) -> Result<WinningMoves> {
        let reader = self.reader(values);
        let found = WinningMoves { is_complete: true, ..WinningMoves::default() };
        let mut search = MoveSearch { reader, heap, near: reader.near(heap, 1)?, target, listing, found };
        let overshoots = self.convention.overshoot && !heap.is_zero() && reader.value(0) == target;
        match &self.moves {
            Moves::Finite(moves) => {
                search.among(moves);
                moves
                    .between(search.near + 1, u128::MAX)
                    .filter(|_| overshoots)
                    .for_each(|beyond| search.all_of(beyond));
            }
            Moves::ByHeap(rule) => {
                if *heap != search.near.into() {
                    let cause = "undecided: the rule reads n, and this heap does not fit in 128 bits";
                    return Err(Error::undecided(cause).help(phrase![
                        "`",
                        Setting::Print,
                        " win` needs no move"
                    ]));
                }
                let mut scratch = Scratch::default();
                let (legal, beyond) = rule.at(search.near, overshoots, &mut scratch)?;
                search.among(legal);
                search.found.is_complete &= beyond.is_none();
                beyond.into_iter().for_each(|size| search.add(size.into()));
            }
            Moves::Infinite(moves) => {
                match self.short_moves(moves, values, search.near) {
                    Some((sizes, table)) => search.among_listed(sizes, table),
                    None => search.among_infinite(moves, self.steps)?,
                }
                if overshoots && search.found.is_complete && search.near < FAR / 2 {
                    let wanted = listing.listed - search.found.smallest.len();
                    for size in moves.between(search.near as i128 + 1, i128::MAX).take(wanted) {
                        search.add((size? as u128).into());
                    }
                }
                search.found.is_complete &= !overshoots;
            }
        }
        if search.found.smallest.is_empty()
            && listing.largest == u128::MAX
            && reader.value(search.near) > target
        {
            if !search.found.is_complete {
                let cause = "undecided: a winning move exists, but it was not among the moves tried";
                return Err(Error::undecided(cause).help(phrase![
                    Setting::MaxSteps,
                    " tries more moves; `",
                    Setting::Print,
                    " win` needs none"
                ]));
            }
            // In the table, this is a heap with no move in misère play. Beyond it, the values must be wrong.
            if reader.track.periodicity.proved().is_none()
                && search.near >= reader.track.lead.length + reader.track.stored
            {
                let cause = "undecided: the observed period is false, since it gives this heap a value that no move supports";
                return Err(Error::undecided(cause).help(phrase![Setting::MaxHeaps, " N searches further"]));
            }
        }
        Ok(search.found)
    }

    /// The moves that fit in a plain table, and that table, if it holds `heap`.
    fn short_moves(&self, moves: &Infinite, values: Values, heap: u128) -> Option<(&[u32], &Table)> {
        /// A longer list of moves is not kept.
        const MOST_KEPT: usize = 1 << 20;
        let Track { store: Store::Table(table), lead: Lead::NONE, stored, .. } =
            &self.tracks[values as usize]
        else {
            return None;
        };
        (heap < *stored).then_some(())?;
        let list = || {
            let sizes = moves
                .between(1, *stored as i128)
                .take(MOST_KEPT + 1)
                .map(|size| u32::try_from(size.ok()?).ok());
            sizes.collect::<Option<Vec<_>>>().filter(|sizes| sizes.len() <= MOST_KEPT)
        };
        Some((self.short_moves[values as usize].get_or_init(list).as_deref()?, table))
    }
}

/// The first `most` of the `sizes` that pass a test, and the number of all that do. Which ones pass is hard to predict,
/// so the loop has no branch on that.
fn first_and_count(sizes: &[u32], most: usize, passes: impl Fn(usize) -> bool) -> (Vec<u32>, usize) {
    let (mut first, mut count) = (vec![0; most + 1], 0);
    for &size in sizes {
        first[count.min(most)] = size;
        count += usize::from(passes(size as usize));
    }
    first.truncate(count.min(most));
    (first, count)
}

impl MoveSearch<'_> {
    fn has_room(&self) -> bool {
        self.found.smallest.len() < self.listing.listed
    }

    fn is_done(&self) -> bool {
        !self.has_room() && !self.listing.counts
    }

    fn add(&mut self, size: BigUint) {
        if self.has_room() {
            self.found.smallest.push(size);
        }
        self.found.count += 1;
    }

    fn all_of(&mut self, moves: Interval) {
        let room = self.listing.listed - self.found.smallest.len();
        self.found.smallest.extend((moves.low..=moves.high).take(room).map(BigUint::from));
        self.found.count += moves.width();
    }

    fn among(&mut self, moves: &Finite) {
        for Interval { low, high } in moves.between(1, self.near) {
            let (first, mut end) = (self.near - high, self.near - low + 1);
            while let Some(option) =
                self.has_room().then(|| self.reader.last(self.target, first, end)).flatten()
            {
                self.add((self.near - option).into());
                end = option;
            }
            if self.is_done() {
                self.found.is_complete = false;
                return;
            }
            if !self.has_room() {
                self.found.count += self.reader.count(self.target, first, end);
            }
        }
    }

    /// Tries the `sizes` that fit in a heap which lies in the `table`.
    fn among_listed(&mut self, sizes: &[u32], table: &Table) {
        let (heap, largest) = (self.near as usize, self.near.min(self.listing.largest));
        let (fitting, target) =
            (&sizes[..sizes.partition_point(|&size| u128::from(size) <= largest)], self.target);
        if !self.listing.counts {
            for &size in fitting {
                if self.is_done() {
                    self.found.is_complete = false;
                    return;
                }
                if i128::from(table.value(heap - size as usize)) == target {
                    self.add(size.into());
                }
            }
            return;
        }
        let room = (self.listing.listed - self.found.smallest.len()).min(fitting.len());
        let (smallest, count) = match table {
            Table::Losing(bits) if target == 0 => {
                first_and_count(fitting, room, |size| bits.get(heap - size))
            }
            _ => first_and_count(fitting, room, |size| i128::from(table.value(heap - size)) == target),
        };
        self.found.smallest.extend(smallest.into_iter().map(BigUint::from));
        self.found.count += count as u128;
    }

    /// Tries the moves in `low..=high`, and says whether it got through them all.
    fn try_moves(
        &mut self,
        moves: &Infinite,
        low: u128,
        high: u128,
        most_tries: impl Fn(&Self) -> u64,
    ) -> Result<bool> {
        for (size, tried) in moves.between(low as i128, high.min(self.listing.largest) as i128).zip(0..) {
            if self.is_done() || tried >= most_tries(self) {
                return Ok(false);
            }
            let size = size? as u128;
            if self.reader.value(self.near - size) == self.target {
                self.add(size.into());
            }
        }
        Ok(true)
    }

    fn among_infinite(&mut self, moves: &Infinite, steps: u64) -> Result<()> {
        let track = self.reader.track;
        let in_table = track.stored.min(self.near);
        self.found.is_complete = self.try_moves(moves, 1, in_table, |_| u64::MAX)?;
        let Some(Cycle { preperiod, period }) = track.repeat.filter(|_| self.found.is_complete) else {
            return self
                .try_moves(moves, in_table + 1, self.near, |_| u64::MAX)
                .map(|all| self.found.is_complete &= all);
        };
        let preperiod = track.lead.length + preperiod;
        let reaches_cycle = period > MAX_RESIDUES || {
            let residues = moves.members.residues_above(in_table as i128, period as usize);
            let mut cycle: Vec<i128> = Vec::new();
            self.reader.values(preperiod, period as usize, &mut cycle);
            let residue = |option: u128| ((self.near % period + period - option % period) % period) as usize;
            (preperiod..).zip(cycle).any(|(option, value)| value == self.target && residues[residue(option)])
        };
        if reaches_cycle {
            let is_far: bool = *self.heap != self.near.into();
            let most_tries = |search: &Self| if search.found.smallest.is_empty() { steps } else { COUNTED };
            self.found.is_complete =
                self.try_moves(moves, in_table + 1, if is_far { FAR / 2 } else { self.near }, most_tries)?
                    && !is_far;
            return Ok(());
        }
        // Any further move must reach all the way back into the preperiod.
        let mut end = preperiod.min(self.near - in_table);
        while let Some(option) = self.reader.last(self.target, 0, end) {
            let size = self.heap - option;
            match size
                .to_i128()
                .map(|size| moves.contains(size))
                .transpose()?
                .or_else(|| moves.members.contains_far(&size.clone().into()))
            {
                Some(true) => self.add(size),
                Some(false) => {}
                None => {
                    self.found.is_complete = false;
                    break;
                }
            }
            end = option;
        }
        Ok(())
    }
}
