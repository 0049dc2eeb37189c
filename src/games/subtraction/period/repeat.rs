//! Repeats in a table of values, found with the prefix function of Knuth, Morris and Pratt.

use crate::games::subtraction::engine::Table;
use crate::sequence::Cycle;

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
pub(crate) fn candidate(table: &Table) -> Option<Cycle> {
    let half = table.len().div_ceil(2);
    let border = *borders(&|back| table.value(table.len() - 1 - back), half).last()?;
    let period = half - border as usize;
    (4 * period <= half).then(|| walk_back(|heap| table.value(heap), table.len(), period))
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
