//! Repeats in a table of values, found with the prefix function of Knuth, Morris and Pratt.

use std::hash::Hash;

use indexmap::IndexSet;
use num_bigint::BigUint;
use num_traits::ToPrimitive;
use rustc_hash::FxBuildHasher;

use super::cycle::Cycle;

/// For each prefix of the `length` letters, its longest proper prefix that is also a suffix.
fn borders(letter: &impl Fn(usize) -> u32, length: usize) -> Vec<u32> {
    let mut borders: Vec<u32> = vec![0; length];
    for index in 1..length {
        borders[index] = advance(letter, &borders, borders[index - 1] as usize, letter(index)) as u32;
    }
    borders
}

/// How much of the pattern is matched after one more letter.
fn advance(letter: &impl Fn(usize) -> u32, borders: &[u32], mut matched: usize, next: u32) -> usize {
    while matched > 0 && letter(matched) != next {
        matched = borders[matched - 1] as usize;
    }
    matched + usize::from(letter(matched) == next)
}

fn walk_back(value: impl Fn(usize) -> u32, heaps: usize, period: usize) -> Cycle {
    let mismatch: Option<usize> = (0..heaps - period).rfind(|&heap| value(heap) != value(heap + period));
    Cycle { preperiod: mismatch.map_or(0, |heap| heap as u128 + 1), period: period as u128 }
}

/// The least period of the last half of the table, if it repeats there at least 4 times.
pub(crate) fn in_last_half(value: impl Fn(usize) -> u32, heaps: usize) -> Option<Cycle> {
    let half = heaps.div_ceil(2);
    let border = *borders(&|back| value(heaps - 1 - back), half).last()?;
    let period = half - border as usize;
    (4 * period <= half).then(|| walk_back(value, heaps, period))
}

/// The cycle of a sequence in which any `window` values decide the next, if its last window came before.
pub(crate) fn in_values(values: &[u32], window: usize) -> Option<Cycle> {
    if values.len() <= window {
        return None;
    }
    let letter = |back: usize| values[values.len() - 1 - back];
    let borders = borders(&letter, window);
    let mut matched: usize = 0;
    let end: usize = (1..values.len()).find(|&back| {
        matched = advance(&letter, &borders, matched, letter(back));
        matched == window
    })?;
    Some(walk_back(|heap| values[heap], values.len(), end + 1 - window))
}

/// The same sequence in small numbers.
pub(crate) fn numbered<T: Hash + Eq>(values: impl IntoIterator<Item = T>) -> Vec<u32> {
    let mut known = IndexSet::with_hasher(FxBuildHasher);
    values.into_iter().map(|value| known.insert_full(value).0 as u32).collect()
}

impl Cycle {
    /// The least cycle of a sequence that is known to have this one.
    pub(crate) fn least<T: Hash + Eq>(self, value: impl Fn(usize) -> T) -> Cycle {
        let (preperiod, period) = (self.preperiod as usize, self.period as usize);
        let letters = numbered(
            (0..preperiod + 2 * period)
                .map(|heap| value(heap.min(preperiod + heap.saturating_sub(preperiod) % period))),
        );
        in_values(&letters, period).unwrap_or(self)
    }

    /// The first heap that has the same value, by this cycle.
    pub(crate) fn near(self, heap: &BigUint) -> u128 {
        let folded = || self.preperiod + ((heap - self.preperiod) % self.period).to_u128().unwrap_or(0);
        heap.to_u128().filter(|&heap| heap < self.preperiod).unwrap_or_else(folded)
    }
}
