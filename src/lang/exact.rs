//! Arithmetic past 128 bits, for heaps.

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::{One, Pow, Signed, ToPrimitive, Zero};

use super::eval::{Env, chosen, division_by_zero, negative};
use super::fault::{Fault, Faulty, Span};
use super::members::Members;
use super::scope::misplaced_text;
use super::tree::{Binary, Expr, Kind, Set, SetKind, Unary};
use crate::algebra::times_phi;
use crate::limits::MAX_DIGITS;

const MAX_BITS: f64 = MAX_DIGITS as f64 * std::f64::consts::LOG2_10;

/// A range of `count` heaps that lie `step` apart. It is never empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct HeapRange {
    pub(crate) first: BigUint,
    pub(crate) step: BigInt,
    pub(crate) count: BigUint,
}

impl HeapRange {
    pub(crate) fn consecutive(first: impl Into<BigUint>, count: impl Into<BigUint>) -> HeapRange {
        HeapRange { first: first.into(), step: BigInt::one(), count: count.into() }
    }

    pub(crate) fn heap(&self, index: impl Into<BigInt>) -> BigUint {
        let index = index.into();
        // A query asks this several times for each line, and small numbers are far quicker.
        match (self.first.to_i64(), self.step.to_i64(), index.to_i64()) {
            (Some(first), Some(step), Some(index)) => {
                (i128::from(first) + i128::from(step) * i128::from(index)).unsigned_abs().into()
            }
            _ => (BigInt::from(self.first.clone()) + &self.step * index).into_parts().1,
        }
    }

    /// The heaps in order, as many as can be counted in a `usize`.
    pub(crate) fn iter(&self) -> impl Iterator<Item = BigUint> {
        (0..self.count.to_usize().unwrap_or(usize::MAX)).map(|index| self.heap(index))
    }

    pub(crate) fn largest(&self) -> BigUint {
        if self.step.is_negative() { self.first.clone() } else { self.heap(&self.count - 1u8) }
    }

    fn new(first: BigInt, last: BigInt, step: BigInt, span: Span) -> Faulty<Option<HeapRange>> {
        let count: BigInt = (last - &first).div_floor(&step) + 1;
        if !count.is_positive() {
            return Ok(None);
        }
        if first.is_negative() || (&first + &step * (&count - 1u8)).is_negative() {
            return Err(Fault::new(
                span,
                "a heap cannot be negative",
                "heaps count from 0; max(0, …) keeps a bound there",
            ));
        }
        Ok(Some(HeapRange { first: first.into_parts().1, step, count: count.into_parts().1 }))
    }
}

fn within_limit(bits: f64, span: Span) -> Faulty<()> {
    if bits <= MAX_BITS {
        return Ok(());
    }
    Err(Fault::new(
        span,
        format!("this number has more than the limit of {MAX_DIGITS} digits"),
        "use a smaller one",
    ))
}

fn log2(value: &BigInt) -> f64 {
    value.abs().to_f64().filter(|value| value.is_finite()).map_or(value.bits() as f64, f64::log2)
}

fn apply(op: Binary, a: BigInt, b: BigInt, span: Span) -> Faulty<BigInt> {
    if let (Some(a), Some(b)) = (a.to_i64(), b.to_i64()) {
        match op.apply(a.into(), b.into(), span) {
            Err(fault) if fault.is_overflow() => {}
            result => return result.map(BigInt::from),
        }
    }
    let amount: u32 = b.to_u32().unwrap_or(u32::MAX - u32::from(b.is_even()));
    Ok(match op {
        Binary::Add => a + b,
        Binary::Subtract => a - b,
        Binary::Multiply => within_limit(log2(&a) + log2(&b), span).map(|()| a * b)?,
        Binary::Divide | Binary::Modulo if b.is_zero() => return Err(division_by_zero(span)),
        Binary::Divide => a.div_floor(&b),
        Binary::Modulo => a.mod_floor(&b),
        Binary::Power if b.is_negative() => return Err(negative("the exponent", span)),
        Binary::Power => within_limit(log2(&a).max(0.0) * f64::from(amount), span).map(|()| a.pow(amount))?,
        Binary::ShiftLeft | Binary::ShiftRight if b.is_negative() => return Err(negative("the shift", span)),
        Binary::ShiftLeft => within_limit(log2(&a) + f64::from(amount), span).map(|()| a << amount)?,
        Binary::ShiftRight => a >> amount,
        Binary::Min => a.min(b),
        Binary::Max => a.max(b),
        _ => op.apply(small(&a, span)?, small(&b, span)?, span)?.into(),
    })
}

fn small(value: &BigInt, span: Span) -> Faulty<i128> {
    value.abs().to_i128().and(value.to_i128()).ok_or_else(|| Fault::overflow(span))
}

impl Expr {
    /// The value at any size. `variable` looks up a name or its slot.
    pub(super) fn exact(&self, variable: &impl Fn(&str, usize) -> Option<i128>) -> Faulty<BigInt> {
        match &self.kind {
            Kind::Number(value) => Ok((*value).into()),
            Kind::Huge(value) => Ok(value.clone()),
            Kind::Text(_) => Err(misplaced_text(self.span)),
            Kind::Variable { name, slot } => {
                variable(name, *slot).map(BigInt::from).ok_or_else(|| Fault::unknown(self.span, *slot))
            }
            Kind::Unary(op, operand) => {
                let value: BigInt = operand.exact(variable)?;
                match op {
                    Unary::Negate => Ok(-value),
                    Unary::Not => Ok(value.is_zero().into()),
                    Unary::Abs => Ok(value.abs()),
                    Unary::Isqrt if value.is_negative() => Err(negative("the value under isqrt", self.span)),
                    Unary::Isqrt => Ok(value.sqrt()),
                    Unary::TimesPhi => Ok(times_phi(value, |square| square.sqrt())),
                    _ => op.apply(small(&value, self.span)?, self.span).map(BigInt::from),
                }
            }
            Kind::Binary(op, left, right) => {
                let left: BigInt = left.exact(variable)?;
                match op.short_circuit(!left.is_zero()) {
                    Some(truth) => Ok(truth.into()),
                    None => apply(*op, left, right.exact(variable)?, self.span),
                }
            }
            Kind::Choice(parts) => {
                parts[if parts[0].exact(variable)?.is_zero() { 2 } else { 1 }].exact(variable)
            }
            Kind::Index(parts) => {
                chosen(parts, small(&parts[0].exact(variable)?, self.span)?)?.exact(variable)
            }
            Kind::Fold(..) => Err(Fault::overflow(self.span)),
            Kind::In(..) => Err(Fault::new(self.span, "`in` cannot be used here", "write the value out")),
        }
    }

    /// The value at any size, through 128 bits where those suffice.
    pub(super) fn eval_exact(&self, env: Env) -> Faulty<BigInt> {
        match self.eval(env) {
            Err(fault) if fault.is_overflow() => self.exact(&|_, slot| Some(env.slots[slot])),
            result => result.map(BigInt::from),
        }
    }
}

impl Set {
    /// Adds the members as heaps, in the order written.
    pub(super) fn heaps(&self, env: Env, heaps: &mut Vec<HeapRange>) -> Faulty<()> {
        match &self.kind {
            SetKind::List(items) => return items.iter().try_for_each(|item| item.heaps(env, heaps)),
            SetKind::One(heap) => {
                let heap: BigInt = heap.eval_exact(env)?;
                heaps.extend(HeapRange::new(heap.clone(), heap, BigInt::one(), self.span)?);
            }
            SetKind::Range { first, last: Some(last), step } => {
                let step: BigInt = step.as_ref().map_or(Ok(BigInt::one()), |step| step.eval_exact(env))?;
                if step.is_zero() {
                    return Err(self.zero_step());
                }
                heaps.extend(HeapRange::new(first.eval_exact(env)?, last.eval_exact(env)?, step, self.span)?);
            }
            _ => {
                let mut members: Members = Members::default();
                for run in self.finite(env, &mut members)? {
                    heaps.extend(HeapRange::new(
                        run.first.into(),
                        run.last.into(),
                        run.step.into(),
                        self.span,
                    )?);
                }
            }
        }
        Ok(())
    }
}
