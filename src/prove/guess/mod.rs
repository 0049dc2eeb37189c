//! Guesses a short formula for the values of some cells. A guess is only that: it must be tested on many more
//! cells, and then proved.
//!
//! Small `terms` are evaluated at all the cells, and the cheapest is kept for each distinct result. Comparing them
//! gives `atoms`, as sets of cells, from which a `condition` is put together. `values` matches terms case by case.

mod atoms;
mod candidate;
mod condition;
mod terms;
mod values;

use std::cell::OnceCell;

pub(crate) use candidate::{Candidate, among, number, variable};
pub(crate) use terms::{Feature, LARGEST, Price, sums};

use crate::lang::Expr;
use atoms::Atoms;
use terms::Term;

/// A dearer formula explains a table no better than the table does.
pub(crate) const DEAREST: Price = 40;

pub(crate) struct Guesser {
    terms: Vec<Term>,
    atoms: OnceCell<Atoms>,
}

impl Guesser {
    pub(crate) fn new(features: &[Feature]) -> Guesser {
        Guesser { terms: terms::all(features), atoms: OnceCell::new() }
    }

    /// With sums and multiples alone.
    pub(crate) fn linear(features: &[Feature]) -> Guesser {
        Guesser { terms: terms::linear(features), atoms: OnceCell::new() }
    }

    /// A condition below the price `dearest` that is true at exactly the cells where `holds` is, and its price.
    pub(crate) fn condition(&self, holds: &[bool], dearest: Price) -> Option<(Expr, Price)> {
        condition::find(
            &self.terms,
            self.atoms.get_or_init(|| Atoms::new(&self.terms, holds.len())),
            holds,
            dearest,
        )
    }

    /// The same for a term that has these values.
    pub(crate) fn term(&self, values: &[i32], dearest: Price) -> Option<Expr> {
        values::find(&self.terms, values).filter(|own| own.1 < dearest).map(|own| own.0)
    }
}
