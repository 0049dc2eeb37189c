//! An expression that is evaluated at every position, in the quickest form that fits it.

use crate::lang::{Binary, Env, Expr, Kind, Unary};

/// Variables, factors and constants up to this size leave every sum here within 64 bits.
pub(super) const SMALL: i128 = 1 << 30;

#[derive(Clone, Debug)]
pub(super) struct Form {
    expr: Expr,
    /// If it is a constant and multiples of up to two slots.
    sum: Option<Sum>,
    /// Whether `expr` says that the sum is positive, and is not the sum itself.
    is_test: bool,
}

#[derive(Clone, Copy, Debug, Default)]
struct Sum {
    constant: i64,
    /// Each slot with its factor; an unused one has 0.
    terms: [(usize, i64); 2],
}

impl Sum {
    fn add(mut self, factor: i64, expr: &Expr) -> Option<Sum> {
        let small = |own: i128| Some(own).filter(|own| own.abs() < SMALL).map(|own| own as i64);
        let times = |by: i128| small(by.checked_mul(factor.into())?);
        match &expr.kind {
            &Kind::Number(value) => self.constant = small(i128::from(self.constant + times(value)?))?,
            &Kind::Variable { slot, .. } => *self.terms.iter_mut().find(|own| own.1 == 0)? = (slot, factor),
            Kind::Unary(Unary::Negate, operand) => return self.add(-factor, operand),
            Kind::Binary(Binary::Add, a, b) => return self.add(factor, a)?.add(factor, b),
            Kind::Binary(Binary::Subtract, a, b) => return self.add(factor, a)?.add(-factor, b),
            Kind::Binary(Binary::Multiply, a, b) => {
                let Kind::Number(by @ 1..) = a.kind else { return None };
                return self.add(times(by)?, b);
            }
            _ => return None,
        }
        Some(self)
    }
}

impl Form {
    pub(super) fn new(expr: &Expr) -> Form {
        let above = |high: &Expr, low: &Expr, constant: i64| {
            Sum { constant, ..Sum::default() }.add(1, high)?.add(-1, low)
        };
        let (sum, is_test) = match &expr.kind {
            Kind::Binary(Binary::Greater, high, low) | Kind::Binary(Binary::Less, low, high) => {
                (above(high, low, 0), true)
            }
            Kind::Binary(Binary::GreaterEqual, high, low) | Kind::Binary(Binary::LessEqual, low, high) => {
                (above(high, low, 1), true)
            }
            _ => (Sum::default().add(1, expr), false),
        };
        Form { expr: expr.clone(), sum, is_test }
    }

    /// `None` after a fault, or past 2^61. `is_small` says that of every slot.
    #[inline(always)]
    pub(super) fn at(&self, env: Env, is_small: bool) -> Option<i64> {
        let Some(Sum { constant, terms: [a, b] }) = self.sum.as_ref().filter(|_| is_small) else {
            return self.plainly(env);
        };
        let sum = constant + env.slots[a.0] as i64 * a.1 + env.slots[b.0] as i64 * b.1;
        Some(if self.is_test { (sum > 0).into() } else { sum })
    }

    #[inline(never)]
    fn plainly(&self, env: Env) -> Option<i64> {
        self.expr.eval(env).ok().filter(|own| own.abs() < 1 << 61).map(|own| own as i64)
    }
}
