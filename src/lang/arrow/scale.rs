//! How far out a rule may still change its course, which says how long a table must be to show a period.

use std::cell::Cell;

use super::Target;
use crate::lang::eval::Env;
use crate::lang::tree::{Binary, Expr, Kind, Node, Unary};

impl Target {
    pub(super) fn scale(&self, env: Env, along: usize) -> u128 {
        let is_bound =
            |own: &Expr| matches!(own.kind, Kind::Variable { slot, .. } if slot >= env.slots.len());
        let value = |expr: &Expr| {
            (!expr.reads(along) && !Node::Expr(expr).any(&is_bound)).then(|| expr.eval(env).ok())?
        };
        let mut numbers = Vec::new();
        self.nodes().into_iter().for_each(|node| node.thresholds(along, true, &value, &mut numbers));
        numbers.sort_unstable();
        let scale = Cell::new(numbers.last().copied().unwrap_or(0));
        for node in self.nodes() {
            node.any(&|expr| {
                if value(expr).is_none() {
                    scale.set(scale.get().max(magnified(expr, &numbers, &value)));
                }
                false
            });
        }
        scale.get()
    }
}

/// What the rule's sorted `numbers` can stand for beside `expr`: in `2^i for i in 17..`, 17 stands for 131,072.
fn magnified(expr: &Expr, numbers: &[u128], value: &impl Fn(&Expr) -> Option<i128>) -> u128 {
    let size = |expr: &Expr| value(expr).map(i128::unsigned_abs);
    let power = |base: u128, exponent: u128| base.saturating_pow(exponent.min(128) as u32);
    let largest = numbers.last().copied().unwrap_or(0);
    match &expr.kind {
        Kind::Binary(Binary::Power, base, exponent) if size(exponent).is_none() => match size(base) {
            // The base is itself among the numbers, and is no exponent.
            Some(base) if base == largest => power(base, numbers.iter().rev().nth(1).copied().unwrap_or(0)),
            base => power(base.unwrap_or(2), largest),
        },
        Kind::Binary(Binary::ShiftLeft | Binary::ShiftRight, _, places) => {
            power(2, size(places).unwrap_or(largest))
        }
        Kind::Binary(Binary::Divide, dividend, divisor) => {
            magnified(dividend, numbers, value).max(1).saturating_mul(size(divisor).unwrap_or(1))
        }
        Kind::Unary(Unary::BitLength | Unary::Popcount | Unary::TrailingZeros, _) => power(2, largest),
        Kind::Unary(Unary::Isqrt, _) => power(largest, 2),
        _ => 0,
    }
}
