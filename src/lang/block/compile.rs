//! From an expression to a straight-line program, with the range of every value along one block.

use super::Columns;
use crate::lang::eval::chosen;
use crate::lang::members::Members;
use crate::lang::tree::{Binary, Expr, Kind, Node, Set, Unary};
use crate::sequence::Column;

/// More steps than this would push the registers out of the cache, and make sharing them quadratic.
const MAX_STEPS: usize = 1024;

/// Operands are the indices of earlier steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Step {
    Constant(i64),
    /// An index into the varying columns.
    Load(usize),
    Unary(Unary, usize),
    Binary(Binary, usize, usize),
    DivideBy(usize, i64),
    ModuloBy(usize, i64),
    Choice(usize, usize, usize),
}

pub(super) struct Program {
    pub(super) steps: Vec<Step>,
    pub(super) result: usize,
    /// No value of any step is further from 0.
    pub(super) magnitude: i128,
}

/// A value along the block: its bounds, and the step that computes it unless they are equal.
#[derive(Clone, Copy)]
struct Operand {
    low: i128,
    high: i128,
    step: usize,
}

impl Operand {
    fn fixed(value: i128) -> Operand {
        Operand { low: value, high: value, step: 0 }
    }

    fn constant(self) -> Option<i128> {
        (self.low == self.high).then_some(self.low)
    }

    fn magnitude(self) -> i128 {
        self.low.saturating_abs().max(self.high.saturating_abs())
    }
}

struct Compiler<'a> {
    columns: &'a Columns<'a>,
    program: Program,
}

impl Program {
    /// `None` if some cell might fail, or if the expression has no form in lanes.
    pub(super) fn compile(expr: &Expr, columns: &Columns) -> Option<Program> {
        let mut compiler: Compiler =
            Compiler { columns, program: Program { steps: Vec::new(), result: 0, magnitude: 0 } };
        let result: Operand = compiler.operand(expr)?;
        compiler.program.result = compiler.register(result)?;
        Some(compiler.program)
    }
}

impl Compiler<'_> {
    fn emit(&mut self, step: Step, (low, high): (i128, i128)) -> Option<Operand> {
        let steps: &mut Vec<Step> = &mut self.program.steps;
        let index: usize = steps.iter().position(|&known| known == step).unwrap_or_else(|| {
            steps.push(step);
            steps.len() - 1
        });
        let operand: Operand = Operand { low, high, step: index };
        self.program.magnitude = self.program.magnitude.max(operand.magnitude());
        (index < MAX_STEPS && self.program.magnitude <= i64::MAX.into()).then_some(operand)
    }

    fn register(&mut self, operand: Operand) -> Option<usize> {
        match operand.constant() {
            Some(value) => Some(self.emit(Step::Constant(value.try_into().ok()?), (value, value))?.step),
            None => Some(operand.step),
        }
    }

    fn operand(&mut self, expr: &Expr) -> Option<Operand> {
        match &expr.kind {
            Kind::Variable { slot, .. } => {
                match self.columns.varying.iter().position(|column| column.0 == *slot) {
                    Some(index) => self.load(index),
                    None => expr.eval(self.columns.env).ok().map(Operand::fixed),
                }
            }
            Kind::Number(value) => Some(Operand::fixed(*value)),
            Kind::Huge(_) | Kind::Text(_) => None,
            Kind::Unary(op, inner) => {
                let inner: Operand = self.operand(inner)?;
                if let Some(value) = inner.constant() {
                    return op.apply(value, expr.span).ok().map(Operand::fixed);
                }
                let range: (i128, i128) = match op {
                    Unary::Negate => (-inner.high, -inner.low),
                    Unary::Not => (0, 1),
                    Unary::Abs => (0, inner.magnitude()),
                    Unary::Isqrt | Unary::BitLength | Unary::TimesPhi => {
                        (op.apply(inner.low, expr.span).ok()?, op.apply(inner.high, expr.span).ok()?)
                    }
                    _ if inner.low < 0 => return None,
                    Unary::Popcount | Unary::Lowbit | Unary::TrailingZeros | Unary::FibonacciLow => {
                        (0, inner.high)
                    }
                };
                self.emit(Step::Unary(*op, inner.step), range)
            }
            Kind::Binary(op, left, right) => {
                let left: Operand = self.operand(left)?;
                if let Some(truth) = left.constant().and_then(|left| op.short_circuit(left != 0)) {
                    return Some(Operand::fixed(truth.into()));
                }
                let right: Operand = self.operand(right)?;
                self.binary(*op, left, right)
            }
            Kind::Choice(parts) => {
                let condition: Operand = self.operand(&parts[0])?;
                if let Some(value) = condition.constant() {
                    return self.operand(&parts[if value != 0 { 1 } else { 2 }]);
                }
                let (yes, no): (Operand, Operand) = (self.operand(&parts[1])?, self.operand(&parts[2])?);
                self.choice(condition, yes, no)
            }
            Kind::Index(parts) => {
                let index = self.operand(&parts[0])?;
                let first = self.operand(chosen(parts, index.low).ok()?)?;
                (index.low + 1..=index.high).try_fold(first, |below, at| {
                    let item = self.operand(chosen(parts, at).ok()?)?;
                    let is_at = self.binary(Binary::Equal, index, Operand::fixed(at))?;
                    self.choice(is_at, item, below)
                })
            }
            Kind::Fold(_, set) if self.varies(set) => None,
            Kind::Fold(..) => expr.eval(self.columns.env).ok().map(Operand::fixed),
            Kind::In(value, set) => {
                let value: Operand = self.operand(value)?;
                self.membership(value, set)
            }
        }
    }

    fn varies(&self, set: &Set) -> bool {
        self.columns.varying.iter().any(|column| Node::Set(set).reads(column.0))
    }

    fn choice(&mut self, condition: Operand, yes: Operand, no: Operand) -> Option<Operand> {
        let step = Step::Choice(condition.step, self.register(yes)?, self.register(no)?);
        self.emit(step, (yes.low.min(no.low), yes.high.max(no.high)))
    }

    fn load(&mut self, index: usize) -> Option<Operand> {
        let column = self.columns.varying[index].1;
        let range: (i128, i128) = match column {
            &Column::Ramp { first, .. } => {
                let last: i128 = column.number(self.columns.len - 1);
                (first.min(last), first.max(last))
            }
            Column::Truths(_) => (0, 1),
            Column::Cells(_) => return None,
            // An OR bounds values that are not negative, and is far quicker than a maximum of 128-bit ones.
            Column::Integers(values) => {
                (0, Some(values.iter().fold(0, |all, value| all | value)).filter(|&all| all >= 0)?)
            }
        };
        self.emit(Step::Load(index), range)
    }

    fn binary(&mut self, op: Binary, a: Operand, b: Operand) -> Option<Operand> {
        let apply = |a: i128, b: i128| op.apply(a, b, Default::default()).ok();
        if let (Some(a), Some(b)) = (a.constant(), b.constant()) {
            return apply(a, b).map(Operand::fixed);
        }
        let corners = || -> Option<(i128, i128)> {
            let values: [i128; 4] =
                [apply(a.low, b.low)?, apply(a.low, b.high)?, apply(a.high, b.low)?, apply(a.high, b.high)?];
            Some((values.into_iter().min()?, values.into_iter().max()?))
        };
        let largest: i128 = a.magnitude().max(b.magnitude());
        let range: (i128, i128) = match (op, b.constant()) {
            (Binary::Power, Some(exponent @ 1..=64)) => {
                return (1..exponent).try_fold(a, |power, _| self.binary(Binary::Multiply, power, a));
            }
            (Binary::Divide | Binary::Modulo, Some(divisor @ 1..)) => {
                self.register(b)?;
                return match op {
                    Binary::Divide => self.emit(Step::DivideBy(a.step, divisor as i64), corners()?),
                    _ => self.emit(Step::ModuloBy(a.step, divisor as i64), (0, divisor - 1)),
                };
            }
            (Binary::Add | Binary::Subtract | Binary::Multiply | Binary::Min | Binary::Max, _) => corners()?,
            (Binary::Divide, _) if b.low > 0 => corners()?,
            (Binary::Modulo, _) if b.low > 0 => (0, b.high - 1),
            (Binary::ShiftLeft | Binary::ShiftRight, _) if b.low >= 0 && b.high < 31 => corners()?,
            (Binary::BitAnd | Binary::Xor, _) => {
                let bound: i128 = (u64::try_from(largest).ok()? as u128 + 1).next_power_of_two() as i128;
                (if a.low < 0 || b.low < 0 { -bound } else { 0 }, bound - 1)
            }
            (Binary::Gcd, _) => (0, largest),
            (
                Binary::Divide
                | Binary::Modulo
                | Binary::Power
                | Binary::ShiftLeft
                | Binary::ShiftRight
                | Binary::Lcm,
                _,
            ) => return None,
            _ => (0, 1),
        };
        let step: Step = Step::Binary(op, self.register(a)?, self.register(b)?);
        self.emit(step, range)
    }

    /// A set that is finite and fixed along the block becomes comparisons.
    fn membership(&mut self, value: Operand, set: &Set) -> Option<Operand> {
        if self.varies(set) {
            return None;
        }
        if let Some(value) = value.constant() {
            return set.contains(value, self.columns.env).ok().map(|found| Operand::fixed(found.into()));
        }
        let mut members: Members = Members::default();
        let runs = set
            .finite(self.columns.env, &mut members)
            .ok()?
            .iter()
            .flat_map(|run| run.between(value.low, value.high));
        runs.into_iter().try_fold(Operand::fixed(0), |found, run| {
            let offset: Operand = self.binary(Binary::Subtract, value, Operand::fixed(run.first))?;
            let mut inside: Operand = self.binary(Binary::Equal, offset, Operand::fixed(0))?;
            if run.first != run.last {
                let spare: Operand = self.binary(Binary::Modulo, offset, Operand::fixed(run.step))?;
                inside = self.binary(Binary::Equal, spare, Operand::fixed(0))?;
                for (op, bound) in [(Binary::GreaterEqual, run.first), (Binary::LessEqual, run.last)] {
                    let within: Operand = self.binary(op, value, Operand::fixed(bound))?;
                    inside = self.binary(Binary::And, inside, within)?;
                }
            }
            self.binary(Binary::Or, found, inside)
        })
    }
}
