//! Polynomials in the parameter, in exact arithmetic.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, ToPrimitive, Zero};

use super::linear::Linear;

/// (c₀ + c₁k + c₂k² + …) / denominator, in lowest terms and with no leading zero.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Polynomial {
    pub(crate) coefficients: Vec<i128>,
    pub(crate) denominator: i128,
}

impl Polynomial {
    /// A whole linear value, divided by `denominator`.
    pub(crate) fn ratio(value: Linear, denominator: i128) -> Polynomial {
        Polynomial::reduced(vec![value.offset, value.slope], denominator)
    }

    fn reduced(mut coefficients: Vec<i128>, denominator: i128) -> Polynomial {
        while coefficients.last() == Some(&0) {
            coefficients.pop();
        }
        let common = coefficients.iter().fold(denominator, |common, c| common.gcd(c));
        coefficients.iter_mut().for_each(|c| *c /= common);
        Polynomial { coefficients, denominator: denominator / common }
    }

    /// The polynomial of least degree with these values at `first`, `first + step`, …
    pub(super) fn through(first: i128, step: i128, values: &[i128]) -> Option<Polynomial> {
        // Newton's form, from the innermost term out: p = Δⁱ + p·(k − kᵢ) / ((i + 1)·step).
        let mut differences: Vec<BigInt> = values.iter().map(|&value| value.into()).collect();
        for order in 1..differences.len() {
            for index in (order..differences.len()).rev() {
                differences[index] = &differences[index] - &differences[index - 1];
            }
        }
        let (mut numerator, mut denominator) = (Vec::new(), BigInt::one());
        for (index, difference) in differences.iter().enumerate().rev() {
            let node = first + index as i128 * step;
            denominator *= (index as i128 + 1) * step;
            numerator.insert(0, difference * &denominator);
            for power in 1..numerator.len() {
                numerator[power - 1] = &numerator[power - 1] - &numerator[power] * node;
            }
        }
        let common = numerator.iter().filter(|c| !c.is_zero()).fold(denominator.clone(), |g, c| g.gcd(c));
        let coefficients: Option<Vec<i128>> = numerator.iter().map(|c| (c / &common).to_i128()).collect();
        Some(Polynomial::reduced(coefficients?, (denominator / common).to_i128()?))
    }

    pub(crate) fn degree(&self) -> usize {
        self.coefficients.len().saturating_sub(1)
    }

    /// `None` past 128 bits, or where the value is not whole.
    pub(crate) fn at(&self, k: i128) -> Option<i128> {
        let sum: i128 =
            self.coefficients.iter().rev().try_fold(0_i128, |sum, &c| sum.checked_mul(k)?.checked_add(c))?;
        (sum % self.denominator == 0).then(|| sum / self.denominator)
    }
}

impl From<Linear> for Polynomial {
    fn from(value: Linear) -> Polynomial {
        Polynomial::ratio(value, 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn recovers_a_polynomial_from_its_values() {
        for (coefficients, denominator) in
            [(vec![], 1), (vec![1, 9, 52, 56], 1), (vec![-1, 0, 1], 7), (vec![6, 0, 0, 0, 1], 7)]
        {
            let wanted = Polynomial { coefficients, denominator };
            let values: Vec<i128> = (0..5).map(|index| wanted.at(15 + 14 * index).unwrap()).collect();
            assert_eq!(Polynomial::through(15, 14, &values), Some(wanted));
        }
    }
}
