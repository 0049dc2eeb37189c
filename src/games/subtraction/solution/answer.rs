//! Who wins a position of one heap or of several, and how.

use num_bigint::BigUint;

use super::Solution;
use super::options::{Tally, WinningMoves};
use crate::error::{Error, Result};
use crate::games::subtraction::Values;

#[derive(Clone, Debug)]
pub(crate) struct Answer {
    pub(crate) wins: bool,
    /// Of each heap; empty if a single heap's is out of reach.
    pub(crate) grundy: Vec<i128>,
    /// In each heap.
    pub(crate) moves: Vec<WinningMoves>,
}

impl Answer {
    pub(crate) fn grundy_sum(&self) -> Option<i128> {
        self.grundy.iter().copied().reduce(|sum, value| sum ^ value)
    }

    pub(crate) fn smallest_move(&self) -> Option<&BigUint> {
        self.moves.iter().filter_map(|moves| moves.smallest.first()).min()
    }
}

impl Solution {
    /// A move is made in any one of `heaps`. One heap needs its outcome solved, and several their Grundy values.
    pub(crate) fn answer(&self, heaps: &[BigUint], tally: Tally) -> Result<Answer> {
        let moves = |values: Values, heap: &BigUint, target: i128| match tally.listed {
            0 => Ok(WinningMoves::default()),
            _ => self.moves_to(values, heap, target, tally),
        };
        if let [heap] = heaps {
            let wins = self.value(Values::Outcome, heap)? != 0;
            let moves = if wins { moves(Values::Outcome, heap, 0)? } else { WinningMoves::default() };
            let grundy = self.value(Values::Grundy, heap).ok();
            return Ok(Answer { wins, grundy: grundy.into_iter().collect(), moves: vec![moves] });
        }
        if self.convention.misere {
            return Err(Error::input(
                "several heaps under --misere are not supported: the XOR of Grundy values is wrong there",
            )
            .help("solve one heap, or leave out --misere"));
        }
        let grundy: Vec<i128> =
            heaps.iter().map(|heap| self.value(Values::Grundy, heap)).collect::<Result<_>>()?;
        let sum: i128 = grundy.iter().fold(0, |sum, value| sum ^ value);
        let each = heaps
            .iter()
            .zip(&grundy)
            .filter(|_| sum != 0)
            .map(|(heap, value)| moves(Values::Grundy, heap, value ^ sum));
        Ok(Answer { wins: sum != 0, moves: each.collect::<Result<_>>()?, grundy })
    }
}
