//! Periods of finite sets. The last max(S) values decide all later ones, so one exact repeat of that
//! window proves a period. Before heap 0 the planes hold 0, which the recurrence reads like any history.

use std::sync::LazyLock;

use super::needle::Needle;
use crate::budget::Budget;
use crate::games::subtraction::Values;
use crate::sequence::Cycle;

/// Rounding the window to words, and looking at 64 offsets, delays a find by fewer words than this.
pub(super) const DELAY_WORDS: u64 = 4;

/// Guesses alone are tried until the table is this many windows long. Hashing costs a step for each heap of the window,
/// so it waits until the table has cost as much.
pub(super) const GUESSED_WINDOWS: usize = 64;

/// What to search for, and how far.
pub(crate) struct PeriodSearch<'a> {
    pub(crate) values: Values,
    /// Distances to try first. They only save time: a comparison still proves each.
    pub(crate) guesses: &'a [usize],
    /// The period is known to be a multiple of this.
    pub(crate) unit: usize,
    /// A cycle is reported exactly when preperiod + period + largest move is at most this.
    pub(crate) heaps: u64,
    /// Past its limit on memory, the search goes on without a table. If it ends the search, no cycle is reported.
    pub(crate) budget: &'a Budget,
}

/// A table, looked at from its end.
pub(super) struct Tail<'a> {
    pub(super) rows: &'a [Vec<u64>],
    pub(super) words: std::ops::Range<usize>,
    pub(super) window: usize,
}

/// The last bit in words `from..end` that differs from the one `distance` before it.
#[inline(always)]
fn last_mismatch(row: &[u64], from: usize, end: usize, distance: usize) -> Option<usize> {
    const STRETCH: usize = 16;
    let (words, bits) = (distance / 64, distance % 64);
    let (lower, upper) = (&row[from - words - 1..end - words - 1], &row[from - words..end - words]);
    let later = &row[from..end];
    let differing =
        |later: u64, lower: u64, upper: u64| later ^ (upper << bits | (lower >> 1) >> (63 - bits));
    // A wrong distance mostly fails at once. A right one holds for long, so it is followed in stretches without a branch.
    let at = |index: usize| differing(later[index], lower[index], upper[index]);
    let mut left = later.len();
    if left > STRETCH && at(left - 1) == 0 {
        while left >= STRETCH && (left - STRETCH..left).fold(0, |all, index| all | at(index)) == 0 {
            left -= STRETCH;
        }
    }
    while left > 0 {
        left -= 1;
        if at(left) != 0 {
            return Some(64 * (from + left) + at(left).ilog2() as usize);
        }
    }
    None
}

impl Tail<'_> {
    #[inline]
    fn repeats(&self, distance: usize) -> bool {
        let end = self.words.end;
        let mut rows = self.rows;
        while let [lower @ .., row] = rows {
            if last_mismatch(row, end - self.window, end, distance).is_some() {
                return false;
            }
            rows = lower;
        }
        true
    }

    /// The cycle, if the last window also lies `distance` heaps earlier.
    #[inline]
    pub(super) fn cycle(&self, distance: usize, unit: usize) -> Option<Cycle> {
        if distance > 64 * self.words.len() || !self.repeats(distance) {
            return None;
        }
        // Every multiple of the period holds from the same heap on, so walk back with this one.
        let (origin, end): (usize, usize) = (64 * self.words.start + distance, self.words.end - self.window);
        let mut holds_from = origin;
        for row in self.rows {
            let mismatch =
                (holds_from / 64 < end).then(|| last_mismatch(row, holds_from / 64, end, distance)).flatten();
            holds_from = mismatch.map_or(holds_from, |bit| holds_from.max(bit + 1));
        }
        Some(Cycle {
            preperiod: (holds_from - origin) as u128,
            period: self.least_period(distance, unit) as u128,
        })
    }

    /// Reduces a period by each prime factor for as long as the window still repeats.
    #[inline]
    pub(super) fn least_period(&self, mut period: usize, unit: usize) -> usize {
        let mut rest: usize = if period == unit { 1 } else { period / unit };
        let mut refuted: usize = 0;
        while rest > 1 {
            let prime = least_factor(rest);
            rest /= prime;
            if prime != refuted && self.repeats(period / prime) { period /= prime } else { refuted = prime }
        }
        period
    }

    pub(super) fn earlier_window(&self) -> Option<usize> {
        let needle = Needle::new(self.rows, self.words.end, self.window);
        needle.find(self.rows, self.words.clone()).map(|(end, early)| 64 * (self.words.end - end) - early)
    }
}

#[inline]
pub(super) fn least_factor(number: usize) -> usize {
    /// This size covers the sums of two moves in the sweeps that people run.
    const TABLED: usize = 1 << 14;
    static FACTORS: LazyLock<Vec<u16>> = LazyLock::new(|| {
        let mut factors: Vec<u16> = (0..TABLED as u16).collect();
        for factor in (2..=TABLED.isqrt()).rev() {
            (factor * factor..TABLED).step_by(factor).for_each(|multiple| factors[multiple] = factor as u16);
        }
        factors
    });
    match FACTORS.get(number) {
        Some(&factor) => factor.into(),
        None => (2..=number.isqrt()).find(|&factor| number.is_multiple_of(factor)).unwrap_or(number),
    }
}
