//! The functions that take more than a line: of a number's digits in other bases, and of a set.

use num_bigint::BigInt;
use num_integer::{Integer, Roots};
use num_traits::{Signed, ToPrimitive};

use super::eval::{Env, in_range};
use super::fault::{Fault, Faulty, Span};
use super::members::Progression;
use super::tree::{Fold, Set};

/// ⌊dφ⌋, which is ⌊(d + ⌊d√5⌋) / 2⌋. `T` must hold 5d².
pub(super) fn times_phi<T: Integer + Roots + Signed + Clone + From<u8>>(d: T) -> T {
    let root = (T::from(5) * d.clone() * d.clone()).sqrt();
    let rounded = if d.is_negative() { -root - T::one() } else { root };
    (d + rounded).div_floor(&T::from(2))
}

/// The last part that is taken when the largest Fibonacci number that fits is taken again and again.
pub(super) fn fibonacci_low(mut rest: u128) -> u128 {
    let (mut part, mut above) = (1, 2);
    while above <= rest {
        (part, above) = (above, part + above);
    }
    while rest != 0 && rest != part {
        rest -= if part < rest { part } else { 0 };
        (part, above) = (above - part, part);
    }
    rest
}

fn total(run: &Progression) -> Option<i128> {
    if run.first == run.last {
        return Some(run.first);
    }
    ((BigInt::from(run.first) + run.last) * run.count() / 2u8).to_i128()
}

impl Fold {
    /// A member counts as often as it is listed, so that `sum(digits(n))` is the sum of the digits.
    pub(super) fn apply(self, set: &Set, env: Env, span: Span) -> Faulty<i128> {
        let members = set.members(env)?;
        let mut runs = members.finite.iter();
        let add = |sum: i128, more: Option<i128>| sum.checked_add(more?);
        let extreme = match self {
            Fold::Min => members.between(-i128::MAX, i128::MAX).next().transpose()?,
            _ if members.is_endless() => {
                let cause = format!("this set has no end, so it has no {}", self.name());
                return Err(Fault::new(
                    set.span,
                    cause,
                    "give it an end, as in `p for p in 1..n if p in primes`",
                ));
            }
            Fold::Max => runs.map(|run| run.ascending().last).max(),
            Fold::Sum => return in_range(runs.try_fold(0, |sum, run| add(sum, total(run))), span),
            Fold::Count => {
                return in_range(runs.try_fold(0, |sum, run| add(sum, run.count().to_i128())), span);
            }
        };
        extreme.ok_or_else(|| {
            let name = self.name();
            Fault::new(
                span,
                format!("this set is empty, so it has no {name}"),
                format!("add a value for that case, as in {name}(0, …)"),
            )
        })
    }
}
