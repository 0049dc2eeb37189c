//! What is left of a statement once its moduli are removed.

use super::statement::{Numeration, Statement};
use super::term::{Term, Variable};

/// A statement in which nothing is multiplied or divided by a variable.
#[derive(Clone, Debug)]
pub(crate) struct Problem {
    pub(crate) statement: Statement,
    /// The free variables that it has lost, in that order.
    pub(crate) splits: Vec<Split>,
    /// The divisors that were removed.
    pub(crate) moduli: Vec<Term>,
    /// Its new variables for the products that were divisors.
    pub(crate) products: Vec<(Variable, Term)>,
    /// `None` if it speaks of no digits.
    pub(crate) numeration: Option<Numeration>,
}

/// `variable` is `quotient`·`modulus` + `remainder`.
#[derive(Clone, Debug)]
pub(crate) struct Split {
    pub(crate) variable: Variable,
    pub(crate) modulus: Term,
    pub(crate) quotient: Variable,
    pub(crate) remainder: Variable,
}
