//! A rule whose moves are single positions, or positions evenly spaced on a line, with the `for` taken out of it. The
//! options of a position then cost a few expressions for each line, and none for each option.

use super::form::{Form, SMALL};
use super::{MAX_COORDINATES, Target};
use crate::lang::{Binary, Env, Expr, Kind, Set, SetKind, Unary};

/// Larger values are left to the plain walk, so that no product here overflows.
const LARGEST: i128 = 1 << 60;

/// The positions `base + slope·i`, for i from the first to the last by the step.
#[derive(Clone, Debug, Default)]
pub(crate) struct Run {
    /// Those around the `for`, and those inside it.
    guards: [Vec<Form>; 2],
    range: Option<(Form, Option<Form>, Option<Form>)>,
    parts: Vec<[Form; 2]>,
}

/// The options that a run gives one position. No coordinate of any is negative.
#[derive(Clone, Copy, Default)]
pub(crate) struct Segment {
    pub(crate) first: [i64; MAX_COORDINATES],
    pub(crate) step: [i64; MAX_COORDINATES],
    pub(crate) count: u64,
}

fn number(value: i128) -> Expr {
    Expr::made(Kind::Number(value))
}

/// `op` between two parts, without what a 0 or a 1 leaves unchanged.
fn joined(op: Binary, a: &Expr, b: &Expr) -> Option<Expr> {
    match (op, &a.kind, &b.kind) {
        (_, &Kind::Number(x), &Kind::Number(y)) => op.apply(x, y, a.span).ok().map(number),
        (Binary::Add | Binary::Subtract, _, Kind::Number(0)) | (Binary::Multiply, _, Kind::Number(1)) => {
            Some(a.clone())
        }
        (Binary::Add, Kind::Number(0), _) | (Binary::Multiply, Kind::Number(1), _) => Some(b.clone()),
        (Binary::Multiply, Kind::Number(0), _) | (Binary::Multiply, _, Kind::Number(0)) => Some(number(0)),
        _ => Expr::binary(op, a.clone(), b.clone()).ok(),
    }
}

/// `expr` as a base and a slope in the variable of this `slot`.
fn linear(expr: &Expr, slot: usize) -> Option<[Expr; 2]> {
    let each =
        |op: Binary, [a, b]: [Expr; 2], [c, d]: [Expr; 2]| Some([joined(op, &a, &c)?, joined(op, &b, &d)?]);
    match &expr.kind {
        _ if !expr.reads(slot) => Some([expr.clone(), number(0)]),
        Kind::Variable { .. } => Some([number(0), number(1)]),
        Kind::Unary(Unary::Negate, operand) => {
            each(Binary::Subtract, [number(0), number(0)], linear(operand, slot)?)
        }
        Kind::Binary(op @ (Binary::Add | Binary::Subtract), a, b) => {
            each(*op, linear(a, slot)?, linear(b, slot)?)
        }
        Kind::Binary(Binary::Multiply, a, b) => {
            let (factor, other) = if a.reads(slot) { (b, a) } else { (a, b) };
            each(
                Binary::Multiply,
                [(); 2].map(|()| (**factor).clone()),
                linear(other, slot).filter(|_| !factor.reads(slot))?,
            )
        }
        _ => None,
    }
}

impl Target {
    /// `None` unless all its moves are runs. `slot` is the first that no variable has.
    pub(crate) fn runs(&self, slot: usize) -> Option<Vec<Run>> {
        let mut runs = Vec::new();
        self.add_runs(slot, Run::default(), &mut runs).map(|()| runs)
    }

    fn add_runs(&self, slot: usize, mut run: Run, runs: &mut Vec<Run>) -> Option<()> {
        let range = |set: &Set, run: &Run| match &set.kind {
            SetKind::Range { first, last, step } if run.range.is_none() => {
                Some((Form::new(first), last.as_ref().map(Form::new), step.as_ref().map(Form::new)))
            }
            _ => None,
        };
        match self {
            Target::Position(parts) => runs.push(Run {
                parts: parts
                    .iter()
                    .map(|part| Some(linear(part, slot)?.each_ref().map(Form::new)))
                    .collect::<Option<_>>()?,
                ..run
            }),
            Target::Heaps(set) => runs.push(Run {
                range: Some(range(set, &run)?),
                parts: vec![[0, 1].map(|own| Form::new(&number(own)))],
                ..run
            }),
            Target::Group(items) => {
                items.iter().try_for_each(|item| item.add_runs(slot, run.clone(), runs))?
            }
            Target::For { source, body, .. } => {
                body.add_runs(slot, Run { range: Some(range(source, &run)?), ..run }, runs)?
            }
            Target::If(guard, body) if !guard.reads(slot) => {
                run.guards[usize::from(run.range.is_some())].push(Form::new(guard));
                body.add_runs(slot, run, runs)?;
            }
            _ => return None,
        }
        Some(())
    }
}

impl Run {
    /// `None` where the plain walk must decide: after a fault, a huge value, or a range that nothing ends.
    #[inline]
    pub(crate) fn at(&self, env: Env, segment: &mut Segment) -> Option<()> {
        let is_small = env.slots.iter().all(|own| own.unsigned_abs() < SMALL as u128);
        segment.count = 0;
        for guard in &self.guards[0] {
            if guard.at(env, is_small)? == 0 {
                return Some(());
            }
        }
        // The values of i are first + step·j, for j from `low` to `high`.
        let (mut first, mut step, mut low, mut high) = (0, 1, 0, 0);
        if let Some((from, to, by)) = &self.range {
            first = from.at(env, is_small)?;
            step = if let Some(by) = by { by.at(env, is_small).filter(|&step| step > 0)? } else { 1 };
            high = if let Some(to) = to { quotient(to.at(env, is_small)? - first, step) } else { i64::MAX };
        }
        if high < 0 {
            return Some(());
        }
        for guard in &self.guards[1] {
            if guard.at(env, is_small)? == 0 {
                return Some(());
            }
        }
        for (axis, [base, slope]) in self.parts.iter().enumerate() {
            let slope = slope.at(env, is_small)?;
            let (start, slope) =
                (slope.checked_mul(first)?.checked_add(base.at(env, is_small)?)?, slope.checked_mul(step)?);
            (i128::from(start.unsigned_abs() | slope.unsigned_abs()) < LARGEST).then_some(())?;
            match slope {
                ..0 => high = high.min(quotient(start, -slope)),
                0 if start < 0 && high < i64::MAX => high = -1,
                0 if start < 0 => return None,
                _ if start < 0 => low = low.max(quotient(-start - 1, slope) + 1),
                _ => {}
            }
            (segment.first[axis], segment.step[axis]) = (start, slope);
        }
        if low <= high {
            segment.count = Some(high.checked_add(1)?.abs_diff(low)).filter(|&count| count <= env.steps)?;
            for (first, &step) in segment.first.iter_mut().zip(&segment.step).take(self.parts.len()) {
                step.checked_mul(high)?.checked_add(*first)?;
                *first += step * low;
            }
        }
        Some(())
    }
}

/// Rounded down, but any negative one is −1. Most need no division, or a narrow one.
#[inline]
fn quotient(dividend: i64, divisor: i64) -> i64 {
    match (u32::try_from(dividend), u32::try_from(divisor)) {
        _ if dividend < divisor => dividend >> 63,
        _ if divisor == 1 => dividend,
        (Ok(dividend), Ok(divisor)) => (dividend / divisor).into(),
        _ => dividend / divisor,
    }
}
