//! Any arrow rule, solved by searching only what the positions asked for can reach.

mod explorer;
mod memo;
#[cfg(test)]
mod tests;

use std::cell::RefCell;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::convention::Convention;
use super::rule::{Description, Rule};
use super::schema::{Needs, Quantity, Schema};
use super::solved::{Analysis, Line, Listing, Solved, WinningMoves};
use crate::error::{Error, Result};
use crate::lang::{Arrow, HeapRange};
use crate::limits::Limits;

use crate::sequence::Column;
use explorer::Explorer;
use memo::{Entry, Key};

impl Rule for Arrow {
    fn text(&self) -> &str {
        self.text()
    }

    fn schema(&self) -> Schema {
        let quantities = vec![Quantity::Win, Quantity::Lose, Quantity::Grundy];
        Schema { coordinates: self.coordinates.clone(), quantities, periodic: Vec::new() }
    }

    fn parameters(&self) -> Vec<String> {
        self.parameters()
    }

    fn describe(&self, convention: Convention) -> Description {
        Description { rule: self.to_string(), convention, kind: ["game", "rule"], built_in: None }
    }

    fn solver(
        &self,
        variables: &[String],
        convention: Convention,
        _: &Needs,
        limits: Limits,
    ) -> Result<Box<dyn Solved>> {
        convention.check_for_arrow()?;
        if convention.misere && self.splits() {
            return Err(Convention::misere_sum());
        }
        let explorer = RefCell::new(Explorer::new(self, variables, convention.misere, limits)?);
        Ok(Box::new(Searched {
            explorer,
            along: variables.len() - 1,
            misere: convention.misere,
            slots: Vec::new(),
            failed: RefCell::new(None),
        }))
    }
}

/// A position is solved when it is read, so that nothing is searched for a line that is never reached.
struct Searched {
    explorer: RefCell<Explorer>,
    /// The slot of the coordinate that lines run along.
    along: usize,
    misere: bool,
    /// The present point.
    slots: Vec<i128>,
    /// A block that fails is read again in halves, which must not repeat a long search.
    failed: RefCell<Option<(Key, Error)>>,
}

impl Searched {
    fn solved(&self, slots: &[i128], heap: &BigUint) -> Result<(Key, Entry)> {
        let mut explorer = self.explorer.borrow_mut();
        let heap = heap.to_i128().ok_or_else(|| {
            Error::input("a coordinate of an arrow rule is past the limit of 2^127")
                .help("only a list of moves takes larger heaps")
        })?;
        let value = |&slot: &usize| if slot == self.along { heap } else { slots[slot] };
        let key = explorer.key(&Vec::from_iter(explorer.coordinates.iter().map(value)))?;
        let mut failed = self.failed.borrow_mut();
        if let Some((_, error)) = failed.as_ref().filter(|failed| failed.0 == key) {
            return Err(error.clone());
        }
        explorer
            .grundy(key)
            .map(|value| (key, value))
            .inspect_err(|error| *failed = Some((key, error.clone())))
    }
}

impl Solved for Searched {
    fn start(&mut self, slots: &[i128]) -> Result<()> {
        self.explorer.get_mut().start(slots);
        *self.failed.get_mut() = None;
        Ok(())
    }

    fn extend(&mut self, slots: &[i128], _: &[HeapRange]) -> Result<()> {
        slots.clone_into(&mut self.slots);
        Ok(())
    }

    fn read(&self, quantity: Quantity, line: Line, out: &mut Column) -> Result<()> {
        let values = line.heaps.iter().map(|heap| Ok(i128::from(self.solved(line.slots, &heap)?.1)));
        quantity.of_grundy(values.collect::<Result<_>>()?, out);
        Ok(())
    }

    fn analyse(&self, heaps: &[BigUint], listing: Listing) -> Result<Analysis> {
        let solved = heaps.iter().map(|heap| self.solved(&self.slots, heap)).collect::<Result<Vec<_>>>()?;
        Analysis::of_sum(
            solved.iter().map(|own| own.1.into()).collect(),
            self.misere,
            listing,
            |index, wanted| {
                let mut next =
                    self.explorer.borrow_mut().options_of_value(solved[index].0, wanted as Entry)?;
                let count = next.len() as u128;
                next.truncate(listing.listed);
                Ok(WinningMoves { next, count, is_complete: true, ..WinningMoves::default() })
            },
        )
    }
}
