//! `min`, `max`, `sum` and `count` of a set.

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::Progression;
use crate::lang::eval::{Env, in_range};
use crate::lang::fault::{Fault, Faulty, Span};
use crate::lang::tree::{Fold, Set};

fn total(run: &Progression) -> Option<i128> {
    if run.first == run.last {
        return Some(run.first);
    }
    ((BigInt::from(run.first) + run.last) * run.count() / 2u8).to_i128()
}

impl Fold {
    /// A member counts as often as it is listed, so that `sum(digits(n))` is the sum of the digits.
    pub(in crate::lang) fn apply(self, set: &Set, env: Env, span: Span) -> Faulty<i128> {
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
