//! Games that a worker has left, kept because the rows of an input file may come back to them.

use std::time::Duration;

use rustc_hash::FxHashMap;

use crate::games::Solved;

/// A game that is solved sooner is not worth a solver of its own. Time decides what is kept, and never a result.
const WORTH_KEEPING: Duration = Duration::from_micros(50);
/// What a solver holds beside its tables.
const SOLVER_BYTES: usize = 48 << 10;

/// The slot and the value of each.
pub(super) type Parameters = Vec<(usize, i128)>;

#[derive(Default)]
pub(super) struct Shelf {
    /// Each with the time that it took.
    games: FxHashMap<Parameters, (Box<dyn Solved>, Duration)>,
    bytes: usize,
    /// The time that the worker's present game has taken.
    pub(super) spent: Duration,
}

impl Shelf {
    /// Goes from the game in `solved`, which has the `old` parameters, to the one with the `new`. It says whether that is
    /// started already. A `fresh` solver takes over if only the old game is kept.
    pub(super) fn exchange(
        &mut self,
        solved: &mut Box<dyn Solved>,
        old: Option<&Parameters>,
        new: &Parameters,
        memory: u64,
        fresh: impl FnOnce() -> crate::Result<Box<dyn Solved>>,
    ) -> crate::Result<bool> {
        let (found, size) = (self.games.remove(new), |own: &dyn Solved| own.bytes() + SOLVER_BYTES);
        self.bytes -= found.as_ref().map_or(0, |found| size(&*found.0));
        let spent =
            std::mem::replace(&mut self.spent, found.as_ref().map_or(Duration::ZERO, |found| found.1));
        let old = old.filter(|_| spent > WORTH_KEEPING && (self.bytes + size(&**solved)) as u64 <= memory);
        let is_found = found.is_some();
        if is_found || old.is_some() {
            let left = std::mem::replace(solved, found.map_or_else(fresh, |found| Ok(found.0))?);
            self.bytes += old.map_or(0, |_| size(&*left));
            self.games.extend(old.map(|old| (old.clone(), (left, spent))));
        }
        Ok(is_found)
    }
}
