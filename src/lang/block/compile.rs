//! From an expression to a straight-line program, with the range of every value along one block.

use super::Columns;
use crate::lang::eval::{Env, chosen};
use crate::lang::members::Members;
use crate::lang::tree::{Binary, Expr, Kind, Node, Set, Unary};
use crate::sequence::Column;

/// More steps than this would push the registers out of the cache, and make sharing them quadratic.
const MAX_STEPS: usize = 1024;

/// One operation of a program. Its operands are the indices of earlier steps, which are also their registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    Constant(i64),
    /// The input with this number, which is filled from outside.
    Load(usize),
    Unary(Unary, usize),
    Binary(Binary, usize, usize),
    DivideBy(usize, i64),
    ModuloBy(usize, i64),
    Choice(usize, usize, usize),
}

impl Step {
    pub(crate) fn operands(self) -> Vec<usize> {
        match self {
            Step::Constant(_) | Step::Load(_) => Vec::new(),
            Step::Unary(_, a) | Step::DivideBy(a, _) | Step::ModuloBy(a, _) => vec![a],
            Step::Binary(_, a, b) => vec![a, b],
            Step::Choice(condition, yes, no) => vec![condition, yes, no],
        }
    }
}

pub(super) struct Program {
    pub(super) steps: Vec<Step>,
    pub(super) result: usize,
    /// No value of any step is further from 0.
    pub(super) magnitude: i128,
}

/// A value in every lane: its bounds, and the step that computes it unless they are equal.
#[derive(Clone, Copy)]
pub(crate) struct Operand {
    pub(crate) low: i128,
    pub(crate) high: i128,
    step: usize,
}

impl Operand {
    pub(crate) fn fixed(value: i128) -> Operand {
        Operand { low: value, high: value, step: 0 }
    }

    pub(crate) fn constant(self) -> Option<i128> {
        (self.low == self.high).then_some(self.low)
    }

    /// The step that computes the value, unless it is a constant.
    pub(crate) fn step(self) -> Option<usize> {
        (self.low != self.high).then_some(self.step)
    }

    fn magnitude(self) -> i128 {
        self.low.saturating_abs().max(self.high.saturating_abs())
    }

    /// Whether the value is true, if its bounds decide that.
    fn truth(self) -> Option<bool> {
        if self.low > 0 || self.high < 0 { Some(true) } else { self.constant().map(|_| false) }
    }

    fn is_zero_or_one(self) -> bool {
        self.low >= 0 && self.high <= 1
    }
}

/// Builds a straight-line program. A method gives `None` if some lane might fail or overflow.
pub(crate) struct Compiler<'a> {
    /// The values of the slots that are not `bound`.
    env: Env<'a>,
    /// The slots that differ between lanes or between runs, each with its value.
    pub(crate) bound: Vec<(usize, Operand)>,
    pub(crate) steps: Vec<Step>,
    magnitude: i128,
    most_steps: usize,
    most_magnitude: i128,
}

/// The least and the greatest value of a column, or wider bounds.
fn range_of(column: &Column, len: usize) -> Option<(i128, i128)> {
    match column {
        &Column::Ramp { first, .. } => {
            let last = column.number(len - 1);
            Some((first.min(last), first.max(last)))
        }
        Column::Truths(_) => Some((0, 1)),
        Column::Cells(_) | Column::Repeated { .. } => None,
        // An OR bounds the size of the values, and is far quicker than a maximum of 128-bit ones.
        Column::Integers(values) => match values.iter().fold(0, |all, value| all | value) {
            all @ 0.. => Some((0, all)),
            _ => {
                let size = values.iter().fold(0, |all, value| all | (value ^ (value >> 127)));
                Some((!size, size))
            }
        },
    }
}

impl Program {
    /// Compiles an expression. It gives `None` if some cell might fail, or if the expression has no form in lanes.
    pub(super) fn compile(expr: &Expr, columns: &Columns) -> Option<Program> {
        let mut compiler = Compiler::new(columns.env, MAX_STEPS, i64::MAX.into());
        for (input, &(slot, column)) in columns.varying.iter().enumerate() {
            if expr.reads(slot) {
                let value = compiler.input(input, range_of(column, columns.len)?)?;
                compiler.bound.push((slot, value));
            }
        }
        let value = compiler.operand(expr)?;
        let result = compiler.register(value)?;
        Some(Program { steps: compiler.steps, result, magnitude: compiler.magnitude })
    }
}

/// The result of an operation that needs no step, because the bounds of its operands decide it or pick one of them.
fn without_step(op: Binary, a: Operand, b: Operand) -> Option<Operand> {
    let decided =
        |is_true: bool, is_false: bool| (is_true || is_false).then(|| Operand::fixed(is_true.into()));
    let are_apart = a.high < b.low || b.high < a.low;
    match (op, a.constant(), b.constant()) {
        (Binary::Add | Binary::Subtract, _, Some(0)) | (Binary::Multiply | Binary::Divide, _, Some(1)) => {
            Some(a)
        }
        (Binary::Add, Some(0), _) | (Binary::Multiply, Some(1), _) => Some(b),
        (Binary::Modulo, _, Some(1)) => Some(Operand::fixed(0)),
        (Binary::Modulo, ..) if a.low >= 0 && a.high < b.low => Some(a),
        (Binary::Min, ..) if a.high <= b.low => Some(a),
        (Binary::Min, ..) if b.high <= a.low => Some(b),
        (Binary::Max, ..) if a.low >= b.high => Some(a),
        (Binary::Max, ..) if b.low >= a.high => Some(b),
        (Binary::Less, ..) => decided(a.high < b.low, a.low >= b.high),
        (Binary::LessEqual, ..) => decided(a.high <= b.low, a.low > b.high),
        (Binary::Greater, ..) => without_step(Binary::Less, b, a),
        (Binary::GreaterEqual, ..) => without_step(Binary::LessEqual, b, a),
        (Binary::Equal, ..) => decided(false, are_apart),
        (Binary::NotEqual, ..) => decided(are_apart, false),
        (Binary::And | Binary::Or, ..) => {
            let deciding = op == Binary::Or;
            let (truth, other) = match (a.truth(), b.truth()) {
                (_, Some(truth)) if truth == deciding => (truth, a),
                (Some(truth), _) => (truth, b),
                (None, truth) => (truth?, a),
            };
            if truth == deciding {
                Some(Operand::fixed(truth.into()))
            } else {
                other.is_zero_or_one().then_some(other)
            }
        }
        _ => None,
    }
}

impl<'a> Compiler<'a> {
    pub(crate) fn new(env: Env<'a>, most_steps: usize, most_magnitude: i128) -> Compiler<'a> {
        Compiler { env, bound: Vec::new(), steps: Vec::new(), magnitude: 0, most_steps, most_magnitude }
    }

    /// Adds a step, unless the same one exists.
    fn emit(&mut self, step: Step, (low, high): (i128, i128)) -> Option<Operand> {
        let index = self.steps.iter().position(|&known| known == step).unwrap_or(self.steps.len());
        let operand = Operand { low, high, step: index };
        if index >= self.most_steps || operand.magnitude() > self.most_magnitude {
            return None;
        }
        if index == self.steps.len() {
            self.steps.push(step);
        }
        self.magnitude = self.magnitude.max(operand.magnitude());
        Some(operand)
    }

    /// A value that is filled from outside, and stays within `range`.
    pub(crate) fn input(&mut self, number: usize, range: (i128, i128)) -> Option<Operand> {
        self.emit(Step::Load(number), range)
    }

    /// The register that holds `operand`, even if it is a constant.
    pub(crate) fn register(&mut self, operand: Operand) -> Option<usize> {
        match operand.constant() {
            Some(value) => Some(self.emit(Step::Constant(value.try_into().ok()?), (value, value))?.step),
            None => Some(operand.step),
        }
    }

    pub(crate) fn operand(&mut self, expr: &Expr) -> Option<Operand> {
        match &expr.kind {
            Kind::Variable { slot, .. } => match self.bound.iter().find(|(bound, _)| bound == slot) {
                Some(&(_, value)) => Some(value),
                None => expr.eval(self.env).ok().map(Operand::fixed),
            },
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
                    Unary::Abs if inner.low >= 0 => return Some(inner),
                    Unary::Abs => (0, inner.magnitude()),
                    Unary::Isqrt | Unary::BitLength | Unary::TimesPhi => {
                        (op.apply(inner.low, expr.span).ok()?, op.apply(inner.high, expr.span).ok()?)
                    }
                    _ if inner.low < 0 => return None,
                    Unary::Popcount | Unary::TrailingZeros => (0, i128::from(inner.high.ilog2()) + 1),
                    Unary::Lowbit | Unary::FibonacciLow => (0, inner.high),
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
            Kind::Fold(..) => expr.eval(self.env).ok().map(Operand::fixed),
            Kind::In(value, set) => {
                let value: Operand = self.operand(value)?;
                self.membership(value, set)
            }
        }
    }

    fn varies(&self, set: &Set) -> bool {
        self.bound.iter().any(|&(slot, _)| Node::Set(set).reads(slot))
    }

    pub(crate) fn choice(&mut self, condition: Operand, yes: Operand, no: Operand) -> Option<Operand> {
        if let Some(is_true) = condition.truth() {
            return Some(if is_true { yes } else { no });
        }
        let step = Step::Choice(condition.step, self.register(yes)?, self.register(no)?);
        self.emit(step, (yes.low.min(no.low), yes.high.max(no.high)))
    }

    pub(crate) fn binary(&mut self, op: Binary, a: Operand, b: Operand) -> Option<Operand> {
        let apply = |a: i128, b: i128| op.apply(a, b, Default::default()).ok();
        if let (Some(a), Some(b)) = (a.constant(), b.constant()) {
            return apply(a, b).map(Operand::fixed);
        }
        if let Some(result) = without_step(op, a, b) {
            return Some(result);
        }
        let corners = || -> Option<(i128, i128)> {
            let values: [i128; 4] =
                [apply(a.low, b.low)?, apply(a.low, b.high)?, apply(a.high, b.low)?, apply(a.high, b.high)?];
            Some((values.into_iter().min()?, values.into_iter().max()?))
        };
        let largest: i128 = a.magnitude().max(b.magnitude());
        let range: (i128, i128) = match (op, b.constant()) {
            (Binary::And | Binary::Or, _) if a.is_zero_or_one() && b.is_zero_or_one() => {
                return self.binary(if op == Binary::And { Binary::BitAnd } else { Binary::BitOr }, a, b);
            }
            (Binary::Power, Some(exponent @ 1..=64)) => {
                return (1..exponent).try_fold(a, |power, _| self.binary(Binary::Multiply, power, a));
            }
            (Binary::Divide | Binary::Modulo, Some(divisor @ 1..)) => {
                (divisor <= self.most_magnitude).then_some(())?;
                self.magnitude = self.magnitude.max(divisor);
                return match op {
                    Binary::Divide => self.emit(Step::DivideBy(a.step, divisor as i64), corners()?),
                    _ => {
                        let wraps = a.low.div_euclid(divisor) != a.high.div_euclid(divisor);
                        let range = if wraps { (0, divisor - 1) } else { corners()? };
                        self.emit(Step::ModuloBy(a.step, divisor as i64), range)
                    }
                };
            }
            (Binary::Add | Binary::Subtract | Binary::Multiply | Binary::Min | Binary::Max, _) => corners()?,
            (Binary::Divide, _) if b.low > 0 => corners()?,
            (Binary::Modulo, _) if b.low > 0 => (0, b.high - 1),
            (Binary::ShiftLeft | Binary::ShiftRight, _) if b.low >= 0 && b.high < 31 => corners()?,
            (Binary::BitAnd | Binary::BitOr | Binary::Xor, _) => {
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
                | Binary::Lcm
                | Binary::Valuation,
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
            return set.contains(value, self.env).ok().map(|found| Operand::fixed(found.into()));
        }
        let mut members: Members = Members::default();
        let runs = set
            .finite(self.env, &mut members)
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
