//! The search for a finite set's period: in a table while that fits in memory, and then in a stream.

use super::brent;
use super::window::{DELAY_WORDS, GUESSED_WINDOWS, PeriodSearch, Tail};
use crate::games::subtraction::engine::Planes;
use crate::games::subtraction::values::Values;
use crate::sequence::Cycle;

/// Extends `planes` until they repeat.
#[inline]
pub(crate) fn search(planes: &mut Planes, search: &PeriodSearch) -> Option<Cycle> {
    let values = search.values;
    let window = planes.window();
    let wanted = search.heaps / 64 + DELAY_WORDS;
    let most =
        planes.words_within(values, search.budget.limits.memory).min(wanted.try_into().unwrap_or(usize::MAX));
    let mut hash_at: usize = window * if search.guesses.is_empty() { 4 } else { GUESSED_WINDOWS };
    let mut words = planes.words(Values::Outcome).len().max(3 * window + 1).min(most);
    let cycle = loop {
        planes.extend_within(values, words, search.budget).ok()?;
        let table = Tail { rows: planes.rows(values), words: planes.words(values), window };
        if let Some(cycle) = search.guesses.iter().find_map(|&distance| table.cycle(distance, search.unit)) {
            break cycle;
        }
        if words >= hash_at.min(most) {
            if let Some(cycle) =
                table.earlier_window().and_then(|distance| table.cycle(distance, search.unit))
            {
                break cycle;
            }
            hash_at = 2 * words;
        }
        if words as u64 >= wanted {
            return None;
        }
        if words >= most {
            break brent::search(planes, search)?;
        }
        words = (words + (words / 2).max(4)).min(most);
    };
    // The methods find a cycle at different lengths; this rule keeps the result the same for all.
    (cycle.preperiod + cycle.period + planes.largest_move() as u128 <= search.heaps.into()).then_some(cycle)
}
