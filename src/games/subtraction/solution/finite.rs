//! Choosing the method for a finite set of moves under normal play.

use std::sync::Mutex;

use super::store::Store;
use super::track::Track;
use super::want::{Want, Wants, within_memory};
use crate::budget::{Budget, STEP};
use crate::error::Result;
use crate::games::Convention;
use crate::games::subtraction::engine::{self, FEW_MOVES, Planes, Sliding, Stream, Table};
use crate::games::subtraction::moves::{Finite, Interval};
use crate::games::subtraction::period::{self, PeriodSearch, SmallSearch};
use crate::games::subtraction::{Values, segments};
use crate::sequence::{Cycle, Periodicity, in_values};

/// Above this largest move, even the shortest table takes longer than segments do.
const LARGE_MOVE: u128 = 1 << 17;
/// From this one on, a search for the period does. Segments that do not close have then cost less than that search.
const LONG_SEARCH: u128 = 1 << 13;
/// Segments multiply with the moves; past this many they seldom close.
const SEGMENT_MOVES: u128 = 64;
/// Above this, a single interval is answered by its theorem, and below it by the DP.
const HUGE_INTERVAL: u128 = 1 << 22;
/// How far a search goes by default: a second or two for a few moves.
const SEARCH_HEAPS: u64 = 4_000_000_000;
/// The default search is shortened so that heaps times the cost of a word stay below this.
const SEARCH_WORK: u64 = 200_000_000_000;
/// How far a search goes by default with the sliding kernel, which takes nanoseconds for each heap and interval.
const SLIDING_HEAPS: u64 = 100_000_000;
/// A table this short is cheaper to compute than to search.
const SHORT_TABLE: u128 = 4096;

/// What the two sequences of one game share.
pub(super) struct Work<'a> {
    pub(super) planes: &'a mut Planes,
    pub(super) budget: &'a Budget,
    pub(super) wants: Wants,
    pub(super) tables_only: bool,
    /// Whether `planes` hold this game.
    pub(super) started: bool,
    pub(super) outcome_period: Option<usize>,
}

impl Work<'_> {
    /// The wanted cycles of a small set under normal play, as far as the quick search finds them. The planes hold their
    /// values, and `solve` goes on from there for the others.
    #[inline]
    pub(super) fn small_cycles(
        &mut self,
        moves: &Finite,
        convention: Convention,
    ) -> [Option<Cycle<usize>>; 2] {
        if !self.wants[0].period || !SmallSearch::suits(moves, &self.budget.limits) {
            return [None; 2];
        }
        self.planes.start(moves.intervals().iter().copied());
        self.started = true;
        let values =
            if self.wants[1].period && !convention.overshoot { Values::Grundy } else { Values::Outcome };
        let cycles =
            self.planes.backend().run(SmallSearch { planes: self.planes, values, budget: self.budget });
        self.outcome_period = cycles[0].map(|cycle| cycle.period);
        cycles
    }

    #[inline]
    pub(super) fn solve(&mut self, moves: &Finite, values: Values, want: Want) -> Result<Track> {
        if moves.largest() > LONG_SEARCH
            && !self.tables_only
            && let Some(track) = self.without_table(moves, values, want)
        {
            return Ok(track);
        }
        if values == Values::Grundy && engine::is_wide(moves) {
            return self.slide(moves, Convention::NORMAL, want);
        }
        self.words(moves, values, want)
    }

    fn without_table(&self, moves: &Finite, values: Values, want: Want) -> Option<Track> {
        let table = if want.period { moves.largest() } else { want.heaps.min(moves.largest()) };
        let fits: bool =
            Planes::bytes(moves.count(), table, values, 3 * table) <= self.budget.limits.memory.into();
        // Reading one heap from segments costs as much as computing a word of them.
        let is_read = table / 64 < want.cells && fits;
        // A table's search ends where it is told to, which segments would not.
        let is_search = want.period && !is_read && self.budget.limits.heaps.is_none();
        if (table <= LARGE_MOVE && !is_search) || (is_read && !want.period) {
            return None;
        }
        let (store, cycle) = match *moves.intervals() {
            [Interval { low, high }] if high > HUGE_INTERVAL => interval(low, high),
            _ if moves.count() <= SEGMENT_MOVES => {
                let steps = (moves.largest() / 8).min(4_000_000) as u64;
                let segments = segments::solve(
                    &moves.iter().collect::<Vec<u128>>(),
                    values,
                    &self.budget.share(steps * STEP),
                )?;
                let cycle = segments.cycle;
                (Store::Segments(Box::new(segments)), cycle)
            }
            _ => return None,
        };
        let stored = cycle.preperiod + cycle.period;
        Some(Track::new(values, store, stored, Periodicity::Proved(cycle)))
    }

    /// Says how far to search, and how many heaps to hold if that finds nothing.
    #[inline]
    fn extents(&self, want: Want, default: u64, reach: u64) -> (u64, u64) {
        let (default, reach) = if want.if_cheap { (default / 16, reach / 16) } else { (default, reach) };
        let limit = self.budget.limits.heaps.unwrap_or(default);
        let is_near: bool = want.heaps <= limit.max(reach).into();
        let held = if is_near { want.heaps as u64 } else { want.near_heaps };
        let search: u64 = if want.period || !is_near {
            limit
        } else if want.heaps <= SHORT_TABLE {
            0
        } else {
            limit.min(held)
        };
        (search, held)
    }

    /// Moves past every heap that is read or searched change nothing, and are left out.
    #[inline]
    fn start(&mut self, moves: &Finite, values: Values) -> Result<()> {
        self.started = true;
        if moves.largest() <= SHORT_TABLE {
            self.planes.start(moves.intervals().iter().copied());
            return Ok(());
        }
        let wants = self.wants[values as usize..].iter().filter(|want| !want.is_nothing());
        let extents = wants.map(|&want| self.extents(want, SEARCH_HEAPS, SEARCH_HEAPS));
        let needed =
            extents.map(|(search, held)| if moves.largest() < search.into() { search } else { held });
        let horizon: u128 = needed.max().unwrap_or(0).into();
        let largest = moves.between(1, horizon).last().map_or(0, |moves| moves.high);
        within_memory(
            Planes::bytes(moves.count(), largest, Values::Outcome, 4 * largest),
            &self.budget.limits,
        )?;
        self.planes.start(moves.between(1, horizon));
        Ok(())
    }

    #[inline]
    fn words(&mut self, moves: &Finite, values: Values, want: Want) -> Result<Track> {
        if !self.started {
            self.start(moves, values)?;
        }
        let largest = self.planes.largest_move() as u128;
        within_memory(self.planes.least_bytes(values), &self.budget.limits)?;
        let cost = self.planes.word_cost(values);
        let default = if cost <= SEARCH_WORK / SEARCH_HEAPS { SEARCH_HEAPS } else { SEARCH_WORK / cost };
        let (heaps, held) = self.extents(want, default, SEARCH_HEAPS);
        let searched: u64 = if moves.largest() < heaps.into() { heaps } else { 0 };
        let cycle = if searched > 0 { self.search(values, heaps) } else { None };

        let needed = cycle.map_or(held, |cycle| (cycle.preperiod + cycle.period) as u64);
        let periodicity = cycle.map_or(Periodicity::None { searched }, Periodicity::Proved);
        let in_planes = self.planes.heaps(values).end;
        if needed <= in_planes
            || needed.div_ceil(64) <= self.planes.words_within(values, self.budget.limits.memory) as u64
        {
            self.planes.extend_within(values, needed.div_ceil(64) as usize, self.budget)?;
            // Planes that lack the largest moves are right only for the heaps that were asked for.
            let stored = if largest == moves.largest() { needed.max(in_planes) } else { needed };
            return Ok(Track::new(values, Store::Planes, stored.into(), periodicity));
        }
        let stream = Stream::new(self.planes, values, self.budget.limits.memory);
        Ok(Track::new(values, Store::Streamed(Box::new(Mutex::new(stream))), needed.into(), periodicity))
    }

    #[inline]
    fn search(&mut self, values: Values, heaps: u64) -> Option<Cycle> {
        let mut guesses: [usize; 2 + FEW_MOVES * FEW_MOVES] = [0; _];
        let unit = self.outcome_period.unwrap_or(1);
        // Grundy values mostly have the outcomes' period, or twice it.
        guesses[..2].copy_from_slice(&[unit, 2 * unit]);
        let mut count: usize = if self.outcome_period.is_some() { 2 } else { 0 };
        self.planes.for_each_sum(|sum| {
            guesses[count] = sum;
            count += 1;
        });
        let search = PeriodSearch { values, guesses: &guesses[..count], unit, heaps, budget: self.budget };
        let cycle = period::search(self.planes, &search)?;
        self.outcome_period = Some(cycle.period as usize);
        Some(cycle)
    }

    /// Computes Grundy values by the sliding kernel, under any convention.
    pub(super) fn slide(&self, moves: &Finite, convention: Convention, want: Want) -> Result<Track> {
        let (limit, held) = self.extents(want, SLIDING_HEAPS / moves.intervals().len() as u64, SLIDING_HEAPS);
        let mut sliding = Sliding::new(convention);
        let mut extend = |heaps: u64| -> Result<Option<Cycle>> {
            within_memory(
                4 * u128::from(heaps) + 8 * moves.largest().min(heaps.into()),
                &self.budget.limits,
            )?;
            sliding.extend_fixed(moves, heaps as usize, self.budget)?;
            // Overshoot ends at the largest move, so from there on the window decides what follows.
            Ok(in_values(sliding.values.len(), moves.largest().min(heaps.into()) as usize, |heap| {
                sliding.values[heap]
            }))
        };
        let searched: u64 = if moves.largest() < limit.into() { limit } else { 0 };
        let (mut heaps, mut cycle): (u64, Option<Cycle>) = (0, None);
        while heaps < searched && cycle.is_none() {
            heaps = (2 * heaps).max(3 * moves.largest() as u64 + 2).min(searched);
            cycle = extend(heaps)?;
        }
        if cycle.is_none() && held > heaps {
            extend(held)?;
        }
        let stored = sliding.values.len() as u128;
        let periodicity = cycle.map_or(Periodicity::None { searched }, Periodicity::Proved);
        Ok(Track::new(Values::Grundy, Store::Table(Table::Grundy(sliding.values)), stored, periodicity))
    }
}

/// For the moves `low..=high`, g(n) = n % (low + high) / low, and 0 begins only one run in a period.
pub(super) fn interval(low: u128, high: u128) -> (Store, Cycle) {
    (Store::Interval { low, high }, Cycle { preperiod: 0, period: low + high })
}
