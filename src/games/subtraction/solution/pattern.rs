//! The win/loss sequence as a word, such as `(LWW)^2 W`.

use super::Solution;
use super::store::Store;
use super::track::Reader;
use crate::games::subtraction::Values;
use crate::games::subtraction::period::Repeat;
use crate::sequence::Bits;

/// The longest word that is looked for as a repeated part.
const MAX_WORD: usize = 32;
/// A pattern longer than this says nothing to a reader, and is cut.
const MAX_TEXT: usize = 400;
/// Heaps read at a time.
const STRETCH: u128 = 4096;
/// Repeats that cover fewer heaps are clearer written out.
const MIN_COVERED: u128 = 5;

impl Solution {
    /// The word of one period, after that of the preperiod and ` | ` if there is one.
    pub(crate) fn pattern(&self) -> Option<String> {
        let Repeat { preperiod, period } = self.periodicity(Values::Outcome).found()?;
        let reader = self.reader(Values::Outcome);
        let cycle = word(reader, preperiod, preperiod + period);
        Some(if preperiod == 0 { cycle } else { format!("{} | {cycle}", word(reader, 0, preperiod)) })
    }
}

fn letters(reader: Reader, first: u128, end: u128) -> Vec<u8> {
    let mut bits = Bits::default();
    reader.mask(0, first, (end - first).min(STRETCH) as usize, &mut bits);
    (0..bits.len()).map(|index| if bits.get(index) { b'L' } else { b'W' }).collect()
}

/// Greedily, each time the repeated word that covers the most heaps.
fn word(reader: Reader, mut heap: u128, end: u128) -> String {
    let mut text = String::new();
    let mut after_power = false;
    while heap < end && text.len() < MAX_TEXT {
        let ahead = letters(reader, heap, end);
        let run =
            |length: usize| length + ahead.iter().zip(&ahead[length..]).take_while(|(a, b)| a == b).count();
        let repeated = (1..=MAX_WORD.min(ahead.len() / 2)).rev().filter(|&length| run(length) >= 2 * length);
        let length = repeated
            .max_by_key(|&length| {
                if run(length) == ahead.len() { STRETCH as usize } else { run(length) / length * length }
            })
            .unwrap_or(1);
        let covered = if run(length) as u128 == STRETCH {
            long_run(reader, heap, end, length as u128)
        } else {
            run(length) as u128
        };
        let times = covered / length as u128;
        let is_power = times > 1 && times * length as u128 >= MIN_COVERED;
        if !text.is_empty() && (is_power || after_power) {
            text.push(' ');
        }
        let part: String =
            ahead[..if is_power { length } else { 1 }].iter().map(|&letter| char::from(letter)).collect();
        text += &match (is_power, length) {
            (false, _) => part,
            (true, 1) => format!("{part}^{times}"),
            (true, _) => format!("({part})^{times}"),
        };
        heap += if is_power { times * length as u128 } else { 1 };
        after_power = is_power;
    }
    if heap < end { text + " …" } else { text }
}

/// For how many heaps from `first` the sequence has period `length`, given that it does for a stretch.
fn long_run(reader: Reader, first: u128, end: u128, length: u128) -> u128 {
    let mut heap = first;
    loop {
        let ahead = letters(reader, heap, end);
        let agreed = ahead.iter().zip(&ahead[length as usize..]).take_while(|(a, b)| a == b).count() as u128;
        if agreed + length < STRETCH {
            return heap + agreed + length - first;
        }
        heap = regular_until(reader, heap).min(end).saturating_sub(length).max(heap + agreed);
    }
}

/// How far the stretch at `heap` is known to go on as it began, without reading it.
fn regular_until(reader: Reader, heap: u128) -> u128 {
    let lead = reader.track.lead.length;
    let Some(inner) = heap.checked_sub(lead) else {
        return lead;
    };
    match &reader.track.store {
        Store::Interval { low, high } => lead + if inner < *low { *low } else { low + high },
        Store::Segments(segments) => {
            let ends = segments.runs().scan(0, |end: &mut u128, (word, length)| {
                *end += length;
                Some((word.len() as u128, *end))
            });
            // By Fine and Wilf, a short word that shares a whole stretch with the repeat continues it.
            let run = ends.into_iter().find(|&(_, end)| end > inner);
            run.filter(|&(word, _)| word <= STRETCH / 2).map_or(heap, |(_, end)| lead + end)
        }
        _ => heap,
    }
}
