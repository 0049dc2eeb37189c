//! A solved game, which is all that queries read, whatever its kind and whichever kernel made it.

use std::fmt::{self, Display, Formatter};

use num_bigint::BigUint;

use super::convention::Convention;
use super::schema::Quantity;
use crate::error::{Error, Result};
use crate::lang::HeapRange;
use crate::sequence::{Column, Pattern, Periodicity};
use crate::text::joined;

/// Positions that differ in one coordinate: the last of the variables.
#[derive(Clone, Copy)]
pub(crate) struct Line<'a> {
    /// The values of the other variables.
    pub(crate) slots: &'a [i128],
    pub(crate) heaps: &'a HeapRange,
}

/// One worker's solution, for one game after another. Nothing read from it may depend on what came before.
/// A kind of game needs only the methods that have no body.
pub(crate) trait Solved: Send {
    /// Turns to the game whose parameters are in `slots`. It fails if the rule makes no sense there.
    fn start(&mut self, slots: &[i128]) -> Result<()>;
    /// Solves it as far as these lines need, keeping what it already has.
    fn extend(&mut self, slots: &[i128], heaps: &[HeapRange]) -> Result<()>;
    /// Fails as undecided if any of the line is beyond what is computed or proved.
    fn reaches(&self, _quantity: Quantity, _line: Line) -> Result<()> {
        Ok(())
    }
    /// Replaces `out`. It is called for a block of cells, which fits in memory.
    fn read(&self, quantity: Quantity, line: Line, out: &mut Column) -> Result<()>;
    /// Meaningful only if this period was needed.
    fn periodicity(&self, _quantity: Quantity) -> Periodicity {
        Periodicity::None { searched: 0 }
    }
    /// The word of the outcomes, if their period was needed and found.
    fn pattern(&self) -> Option<Pattern> {
        None
    }
    /// `None` if the cells must be read to count them. The line may have any length.
    fn count_losing(&self, _line: Line) -> Option<Result<BigUint>> {
        None
    }
    /// Of the position in which a move is made in any one of `heaps`.
    fn analyse(&self, _heaps: &[BigUint], _listing: Listing) -> Result<Analysis> {
        Err(Error::input("the moves of this game cannot be listed").help("ask for a table"))
    }
}

/// Who wins a position of one heap or of several, and how.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Analysis {
    /// Whether the player to move wins.
    pub wins: bool,
    /// The Grundy value of each heap; empty if a single heap's is out of reach.
    pub grundy: Vec<i128>,
    /// The winning moves in each heap.
    pub moves: Vec<WinningMoves>,
}

impl Analysis {
    /// Of heaps with these Grundy values. `moves` gives those in the heap at an index that leave a value.
    pub(super) fn of_sum(
        grundy: Vec<i128>,
        misere: bool,
        listing: Listing,
        mut moves: impl FnMut(usize, i128) -> Result<WinningMoves>,
    ) -> Result<Analysis> {
        if misere && grundy.len() > 1 {
            return Err(Convention::misere_sum());
        }
        let sum = grundy.iter().fold(0, |sum, value| sum ^ value);
        let each = grundy.iter().enumerate().map(|(index, value)| {
            if sum != 0 && listing.listed > 0 {
                moves(index, value ^ sum)
            } else {
                Ok(WinningMoves::default())
            }
        });
        Ok(Analysis { wins: sum != 0, moves: each.collect::<Result<_>>()?, grundy })
    }

    /// The Grundy value of the whole position.
    pub fn grundy_sum(&self) -> Option<i128> {
        self.grundy.iter().copied().reduce(|sum, value| sum ^ value)
    }

    /// The smallest winning move in any heap.
    pub fn smallest_move(&self) -> Option<&BigUint> {
        self.moves.iter().filter_map(|moves| moves.smallest.first()).min()
    }
}

/// What is asked of a list of moves.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Listing {
    pub(crate) listed: usize,
    /// Whether to go on, to count them all.
    pub(crate) counts: bool,
}

/// The winning moves in one heap.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct WinningMoves {
    /// Ascending, with none left out before the last.
    pub smallest: Vec<BigUint>,
    /// For an arrow rule or a code, in place of those: what the moves leave, the largest first.
    pub next: Vec<Leaves>,
    /// How many were found.
    pub count: u128,
    /// False if there may be more than `count`.
    pub is_complete: bool,
}

/// What a move leaves: the coordinates of each part. It displays as in a rule: `4`, `(3,5)` or `split(3,2)`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Leaves(pub Vec<Vec<i128>>);

impl Display for Leaves {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let part = |part: &Vec<i128>| {
            if part.len() == 1 { part[0].to_string() } else { format!("({})", joined(part, ",")) }
        };
        match &self.0[..] {
            [only] => out.write_str(&part(only)),
            parts => write!(out, "split({})", joined(parts.iter().map(part), ",")),
        }
    }
}
