//! A second opinion on a record, from the definition alone.

use super::{Record, Set, moves};
use crate::error::{Error, Result};
use crate::games::Convention;
use crate::games::subtraction::Values;
use crate::games::subtraction::engine::plain;

impl Record {
    /// Checks that the set has exactly this least period.
    pub(crate) fn confirm(self, values: Values) -> Result<()> {
        let plain = plain_period(self.set, values);
        if plain == self.period {
            return Ok(());
        }
        Err(Error::bug(format_args!(
            "the search gave the moves {:?} period {}, but the definition gives {plain}",
            moves(self.set).collect::<Vec<u64>>(),
            self.period
        )))
    }
}

/// The last max(S) values decide all later ones, so the distance to their nearest earlier copy is the
/// least period.
pub(super) fn plain_period(set: Set, values: Values) -> u64 {
    let moves: Vec<usize> = moves(set).map(|size| size as usize).collect();
    let window = set.ilog2() as usize + 1;
    let mut heaps: usize = 4 * window;
    loop {
        let mut table = plain::grundy(|_| moves.clone(), Convention::NORMAL, heaps);
        if values == Values::Outcome {
            table.iter_mut().for_each(|value| *value = u32::from(*value != 0));
        }
        let last = &table[heaps - window..];
        if let Some(skipped) = table.windows(window).rev().skip(1).position(|earlier| earlier == last) {
            return skipped as u64 + 1;
        }
        heaps *= 2;
    }
}
