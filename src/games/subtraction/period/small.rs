//! Both periods of a small set in one search. Sweeps run millions of such games, whose tables are a few dozen words, so
//! mispredicted branches are the main cost. Here a window fits in one block of words, which is compared without any.
//!
//! Only the sums of two moves are tried as distances. The general search goes on from this table if none of them holds.

use std::hint::select_unpredictable;
use std::sync::LazyLock;

use super::window::{GUESSED_WINDOWS, least_factor};
use crate::budget::Budget;
use crate::games::subtraction::engine::{FEW_MOVES, Planes};
use crate::games::subtraction::{Finite, Values};
use crate::limits::Limits;
use crate::sequence::Cycle;
use crate::vector::Vectorised;

/// The number of words that are compared at once.
const BLOCK: usize = 8;

/// The largest move of a small set.
const SMALL_MOVE: usize = 64 * BLOCK;

/// The search never holds this many heaps, or this many bytes.
const ROOM: u64 = 1 << 16;

/// Searches the newly started `planes` of a game that [suits](SmallSearch::suits) it.
pub(crate) struct SmallSearch<'a> {
    pub(crate) planes: &'a mut Planes,
    /// The Grundy period is sought as well if this is `Values::Grundy`.
    pub(crate) values: Values,
    pub(crate) budget: &'a Budget,
}

impl Vectorised for SmallSearch<'_> {
    /// The cycles that were found, indexed by `Values`.
    type Output = [Option<Cycle<usize>>; 2];

    #[inline(always)]
    fn run<const WORDS: usize>(mut self) -> Self::Output {
        let Some(outcomes) = self.outcome_cycle() else { return [None; 2] };
        [Some(outcomes), if self.values == Values::Grundy { self.grundy_cycle(outcomes) } else { None }]
    }
}

impl SmallSearch<'_> {
    /// Whether the set is small, and no limit could end the search.
    #[inline]
    pub(crate) fn suits(moves: &Finite, limits: &Limits) -> bool {
        (1..=SMALL_MOVE as u128).contains(&moves.largest())
            && moves.count() <= FEW_MOVES as u128
            && limits.memory.min(limits.heaps.unwrap_or(ROOM)) >= ROOM
    }

    #[inline(always)]
    fn outcome_cycle(&mut self) -> Option<Cycle<usize>> {
        let window = self.planes.window();
        // The shortest table leaves room for a whole block before the longest distance.
        let step = (3 * window + 1).max(5);
        for words in (1..).map(|steps| steps * step).take_while(|&words| words <= GUESSED_WINDOWS * window) {
            self.planes.extend_within(self.values, words, self.budget).ok()?;
            let (losing, mut distance) = (Row::of(self.planes, 0), 0);
            self.planes.for_each_sum(
                #[inline(always)]
                |sum| distance = select_unpredictable(losing.repeats(sum), sum, distance),
            );
            if distance > 0 {
                return Some(Cycle {
                    preperiod: losing.preperiod(distance),
                    period: losing.least_period(distance),
                });
            }
        }
        None
    }

    /// The cycle of the Grundy values, if they soon take up the period of the outcomes. They cannot have a shorter one.
    #[inline(always)]
    fn grundy_cycle(&mut self, Cycle { preperiod, period }: Cycle<usize>) -> Option<Cycle<usize>> {
        // The plane of 1 is that of 0 shifted by the smallest move, and so is its last exception, if it has any.
        let mut preperiod = select_unpredictable(preperiod == 0, 0, preperiod + self.planes.few_moves()[0]);
        let longest = self.planes.words(Values::Grundy).len() + 2 * BLOCK;
        let mut value = 2;
        // Once a plane repeats, it does so for ever, because those below it do.
        while value < self.planes.rows(Values::Grundy).len() {
            let row = Row::of(self.planes, value);
            if row.repeats(period) {
                preperiod = preperiod.max(row.preperiod(period));
                value += 1;
                continue;
            }
            let words = self.planes.words(Values::Grundy).len() + BLOCK;
            if words > longest {
                return None;
            }
            self.planes.extend_within(Values::Grundy, words, self.budget).ok()?;
        }
        Some(Cycle { preperiod, period })
    }
}

/// One plane, looked at from its end.
struct Row<'a> {
    /// The plane's history, and then its heaps.
    words: &'a [u64],
    history: usize,
    window: usize,
}

impl Row<'_> {
    #[inline(always)]
    fn of(planes: &Planes, value: usize) -> Row<'_> {
        let heaps = planes.words(Values::Outcome);
        let words = &planes.rows(Values::Grundy)[value][..heaps.end];
        Row { words, history: heaps.start, window: planes.window() }
    }

    /// The bits of the block before word `end` that differ from those `distance` before them.
    #[inline(always)]
    fn mismatches(&self, end: usize, distance: usize) -> [u64; BLOCK] {
        let block = |back: usize| &self.words[end - BLOCK - back..][..BLOCK];
        let (later, upper, lower) = (block(0), block(distance / 64), block(distance.div_ceil(64)));
        let mut differing = [0; BLOCK];
        for lane in 0..BLOCK {
            let earlier = upper[lane] << (distance % 64) | lower[lane] >> (distance.wrapping_neg() % 64);
            differing[lane] = later[lane] ^ earlier;
        }
        differing
    }

    /// Whether the last window also lies `distance` heaps earlier.
    #[inline(always)]
    fn repeats(&self, distance: usize) -> bool {
        static MASKS: [[u64; BLOCK]; 2] = [[0; BLOCK], [u64::MAX; BLOCK]];
        let in_window = &MASKS.as_flattened()[self.window..][..BLOCK];
        let differing = self.mismatches(self.words.len(), distance);
        (0..BLOCK).fold(0, |all, lane| all | differing[lane] & in_window[lane]) == 0
    }

    /// The first heap from which `distance` is a period, given that the last window repeats at that distance.
    #[inline(always)]
    fn preperiod(&self, distance: usize) -> usize {
        let origin = 64 * self.history + distance;
        let mut start = self.words.len() - self.window;
        loop {
            start = start.saturating_sub(BLOCK).max(distance.div_ceil(64));
            let differing = self.mismatches(start + BLOCK, distance);
            let lanes: u32 =
                (0..BLOCK).fold(0, |lanes, lane| lanes | u32::from(differing[lane] != 0) << lane);
            if (lanes != 0) | (64 * start <= origin) {
                let lane = (lanes | 1).ilog2() as usize;
                let holds_from = 64 * (start + lane + 1) - differing[lane].leading_zeros() as usize;
                return holds_from.saturating_sub(origin);
            }
        }
    }

    /// Divides a period by its prime factors for as long as the window still repeats.
    #[inline(always)]
    fn least_period(&self, mut period: usize) -> usize {
        loop {
            let mut shorter = 0;
            for &divisor in &LARGEST_DIVISORS[period] {
                shorter = select_unpredictable(self.repeats(divisor.into()), divisor.into(), shorter);
            }
            if shorter == 0 {
                return period;
            }
            period = shorter;
        }
    }
}

/// Each sum of two small moves, divided by each of its primes. None has more than four, and 1 fills the other places.
static LARGEST_DIVISORS: LazyLock<Vec<[u16; 4]>> = LazyLock::new(|| {
    let divisors_of = |number: usize| {
        let (mut divisors, mut rest) = ([1; 4], number);
        for divisor in &mut divisors {
            if rest > 1 {
                let prime = least_factor(rest);
                *divisor = (number / prime) as u16;
                while rest.is_multiple_of(prime) {
                    rest /= prime;
                }
            }
        }
        divisors
    };
    (0..=2 * SMALL_MOVE).map(divisors_of).collect()
});
