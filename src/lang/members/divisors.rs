//! The divisors of a number, from its prime factors.

use std::sync::LazyLock;

use super::Progression;
use super::endless::Search;
use crate::lang::fault::{Fault, Faulty};

/// Enough to factor any heap that a table holds; larger numbers go on with every odd trial.
static SMALL_PRIMES: LazyLock<Vec<u64>> = LazyLock::new(|| {
    primal::Primes::all().take_while(|&prime| prime < 1 << 16).map(|prime| prime as u64).collect()
});

/// Appends the divisors of `value` in ascending order; 0 is given none.
pub(super) fn add(value: u128, search: Search, runs: &mut Vec<Progression>) -> Faulty<()> {
    let Ok(mut rest) = u64::try_from(value) else {
        return Err(Fault::new(
            search.span,
            "divisors are found only below the limit of 2^64",
            "use smaller values",
        ));
    };
    if rest == 0 {
        return Ok(());
    }
    let start: usize = runs.len();
    runs.push(Progression::one(1));
    let mut trials = SMALL_PRIMES.iter().copied().chain((65_537..).step_by(2)).zip(1..);
    while let Some((trial, steps)) = trials.next().filter(|_| rest > 1) {
        search.afford(steps)?;
        let prime: u64 = if trial.saturating_mul(trial) > rest { rest } else { trial };
        let known: usize = runs.len() - start;
        while rest.is_multiple_of(prime) {
            rest /= prime;
            for index in runs.len() - known..runs.len() {
                runs.push(Progression::one(runs[index].first * i128::from(prime)));
            }
        }
    }
    runs[start..].sort_unstable_by_key(|run| run.first);
    Ok(())
}
