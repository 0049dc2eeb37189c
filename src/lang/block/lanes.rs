//! Running a compiled program. Each step is one tight loop over a tile of cells, which the compiler
//! vectorises; the cost is the loads and stores of registers that stay in the first-level cache.

use std::ops::ControlFlow;

use num_integer::{Integer, Roots};
use num_traits::{PrimInt, Signed, WrappingAdd, WrappingMul, WrappingSub};

use super::compile::{Program, Step};
use super::{Columns, Consumer};
use crate::lang::tree::{Binary, Unary};
use crate::sequence::Column;
use crate::vector::{Backend, Vectorised};

/// The number of cells in a register: enough to hide the dispatch of a step, and a multiple of 64 for bit columns.
const TILE: usize = 512;

pub(crate) trait Lane:
    PrimInt + Signed + Integer + Roots + WrappingAdd + WrappingSub + WrappingMul + Default + Into<i128>
{
    const BITS: u32;

    /// The low bits of `value`.
    fn cut(value: i128) -> Self;

    /// Computes `self · factor >> shift` for a `self` that is not negative, with a double-width product. The shift is
    /// at least `BITS`.
    fn scale(self, factor: u64, shift: u32) -> Self;

    /// The quotient by a positive `divisor`, rounded down.
    #[inline(always)]
    fn quotient(self, divisor: Self) -> Self {
        Integer::div_floor(&self, &divisor)
    }
}

impl Lane for i32 {
    const BITS: u32 = 32;

    #[inline(always)]
    fn cut(value: i128) -> i32 {
        value as i32
    }

    #[inline(always)]
    fn scale(self, factor: u64, shift: u32) -> i32 {
        // Processors have vector instructions for the high half of a product.
        let high = ((u64::from(self as u32) * u64::from(factor as u32)) >> 32) as u32;
        (high >> shift.saturating_sub(32)) as i32
    }

    /// Processors divide floating-point numbers in vector lanes, and integers only one at a time.
    #[inline(always)]
    fn quotient(self, divisor: i32) -> i32 {
        /// Adding this rounds a number to an integer, which is then in the low bits of the sum.
        const ROUNDER: f64 = (3_u64 << 51) as f64;
        let exact = f64::from(self) / f64::from(divisor);
        let shifted = exact + ROUNDER;
        (shifted.to_bits() as i32).wrapping_sub(i32::from(shifted - ROUNDER > exact))
    }
}

impl Lane for i64 {
    const BITS: u32 = 64;

    #[inline(always)]
    fn cut(value: i128) -> i64 {
        value as i64
    }

    #[inline(always)]
    fn scale(self, factor: u64, shift: u32) -> i64 {
        ((u128::from(self as u64) * u128::from(factor)) >> shift) as i64
    }
}

/// Division by a positive constant as a multiplication (Granlund and Montgomery, 1994).
#[derive(Clone, Copy, Default)]
struct Reciprocal {
    factor: u64,
    shift: u32,
}

impl Reciprocal {
    fn for_step<L: Lane>(step: Step) -> Reciprocal {
        let (Step::DivideBy(_, divisor) | Step::ModuloBy(_, divisor)) = step else {
            return Reciprocal::default();
        };
        let shift: u32 = L::BITS - 1 + (divisor as u64).next_power_of_two().ilog2();
        Reciprocal { factor: ((1u128 << shift) / divisor as u128 + 1) as u64, shift }
    }

    /// Rounds down: for a negative x, x / d is !(!x / d).
    #[inline(always)]
    fn divide<L: Lane>(self, value: L) -> L {
        let sign: L = value.signed_shr(L::BITS - 1);
        (value ^ sign).scale(self.factor, self.shift) ^ sign
    }
}

/// Runs a program on every cell of a block, and gives the results to the `consumer`.
pub(super) fn run<L: Lane>(
    backend: Backend,
    program: &Program,
    columns: &Columns,
    registers: &mut Vec<L>,
    consumer: &mut impl Consumer,
) {
    registers.resize(registers.len().max(program.steps.len() * TILE), L::zero());
    let instruction = |(register, &step): (usize, &Step)| Instruction {
        register,
        step,
        reciprocal: Reciprocal::for_step::<L>(step),
        is_scalar: false,
    };
    let (constants, others): (Vec<_>, Vec<_>) = program
        .steps
        .iter()
        .enumerate()
        .map(instruction)
        .partition(|instruction| matches!(instruction.step, Step::Constant(_)));
    backend.run(Execute { instructions: &constants, registers, width: TILE, lanes: TILE.min(columns.len) });
    for first in (0..columns.len).step_by(TILE) {
        let lanes = TILE.min(columns.len - first);
        for &Instruction { register, step, .. } in &others {
            if let Step::Load(column) = step {
                backend.run(Load {
                    column: columns.varying[column].1,
                    first,
                    out: &mut registers[register * TILE..][..lanes],
                });
            }
        }
        backend.run(Execute { instructions: &others, registers, width: TILE, lanes });
        if backend
            .run(Deliver { consumer, first, tile: &registers[program.result * TILE..][..lanes] })
            .is_break()
        {
            return;
        }
    }
}

/// Copies the cells of a column from `first` on into a register.
struct Load<'a, L> {
    column: &'a Column,
    first: usize,
    out: &'a mut [L],
}

impl<L: Lane> Vectorised for Load<'_, L> {
    type Output = ();

    #[inline(always)]
    fn run<const WORDS: usize>(self) {
        load(self.column, self.first, self.out);
    }
}

/// Gives the results of the cells from `first` on to their consumer.
struct Deliver<'a, L, C> {
    consumer: &'a mut C,
    first: usize,
    tile: &'a [L],
}

impl<L: Lane, C: Consumer> Vectorised for Deliver<'_, L, C> {
    type Output = ControlFlow<()>;

    #[inline(always)]
    fn run<const WORDS: usize>(self) -> ControlFlow<()> {
        self.consumer.take(self.first, self.tile)
    }
}

/// Computes one step from the `earlier` registers, each of which is `width` lanes long.
#[inline(always)]
fn compute<L: Lane>(step: Step, reciprocal: Reciprocal, earlier: &[L], width: usize, out: &mut [L]) {
    let lanes = out.len();
    let read = |register: usize| &earlier[register * width..][..lanes];
    match step {
        Step::Constant(value) => out.fill(L::cut(value.into())),
        Step::Load(_) => {}
        Step::Unary(op, a) => unary(op, read(a), out),
        Step::Binary(op, a, b) => binary(op, read(a), read(b), out),
        Step::DivideBy(a, divisor) if divisor.count_ones() == 1 => {
            map(read(a), out, |a| a.signed_shr(divisor.trailing_zeros()));
        }
        Step::ModuloBy(a, divisor) if divisor.count_ones() == 1 => {
            let low_bits: L = L::cut((divisor - 1).into());
            map(read(a), out, |a| a & low_bits);
        }
        Step::DivideBy(a, _) => map(read(a), out, |a| reciprocal.divide(a)),
        Step::ModuloBy(a, divisor) => {
            let divisor: L = L::cut(divisor.into());
            map(read(a), out, |a| a.wrapping_sub(&reciprocal.divide(a).wrapping_mul(&divisor)));
        }
        Step::Choice(condition, yes, no) => {
            let inputs = read(condition).iter().zip(read(yes)).zip(read(no));
            for (out, ((&condition, &yes), &no)) in out.iter_mut().zip(inputs) {
                *out = if condition.is_zero() { no } else { yes };
            }
        }
    }
}

/// A step that is ready to run.
#[derive(Clone, Copy)]
pub(crate) struct Instruction {
    register: usize,
    step: Step,
    reciprocal: Reciprocal,
    /// Whether only the first lane is computed.
    is_scalar: bool,
}

impl Instruction {
    /// An instruction for 32-bit lanes.
    pub(crate) fn new(register: usize, step: Step, is_scalar: bool) -> Instruction {
        Instruction { register, step, reciprocal: Reciprocal::for_step::<i32>(step), is_scalar }
    }
}

/// Runs some instructions on the first `lanes` of registers that are `width` lanes long.
pub(crate) struct Execute<'a, L> {
    pub(crate) instructions: &'a [Instruction],
    pub(crate) registers: &'a mut [L],
    pub(crate) width: usize,
    pub(crate) lanes: usize,
}

impl<L: Lane> Vectorised for Execute<'_, L> {
    type Output = ();

    #[inline(always)]
    fn run<const WORDS: usize>(self) {
        for instruction in self.instructions {
            let (earlier, later) = self.registers.split_at_mut(instruction.register * self.width);
            let lanes = if instruction.is_scalar { 1 } else { self.lanes };
            compute(instruction.step, instruction.reciprocal, earlier, self.width, &mut later[..lanes]);
        }
    }
}

#[inline(always)]
fn load<L: Lane>(column: &Column, first: usize, out: &mut [L]) {
    match column {
        &Column::Ramp { step, .. } => {
            let (mut value, step): (L, L) = (L::cut(column.number(first)), L::cut(step));
            for out in out {
                *out = value;
                value = value.wrapping_add(&step);
            }
        }
        Column::Truths(bits) => {
            let words = bits.words();
            for (index, out) in out.chunks_mut(32).enumerate() {
                let half: u32 = (words[first / 64 + index / 2] >> (index % 2 * 32)) as u32;

                let lanes: [L; 32] = std::array::from_fn(|bit| L::cut((half >> bit & 1).into()));
                match <&mut [L; 32]>::try_from(&mut *out) {
                    Ok(whole) => *whole = lanes,
                    Err(_) => out.copy_from_slice(&lanes[..out.len()]),
                }
            }
        }
        Column::Integers(values) => map(&values[first..], out, L::cut),
        Column::Cells(_) | Column::Repeated { .. } => {
            unreachable!("the compiler leaves these to the plain evaluator")
        }
    }
}

#[inline(always)]
fn map<A: Copy, L>(a: &[A], out: &mut [L], op: impl Fn(A) -> L) {
    for (out, &a) in out.iter_mut().zip(a) {
        *out = op(a);
    }
}

#[inline(always)]
fn zip<L: Copy>(a: &[L], b: &[L], out: &mut [L], op: impl Fn(L, L) -> L) {
    for ((out, &a), &b) in out.iter_mut().zip(a).zip(b) {
        *out = op(a, b);
    }
}

#[inline(always)]
fn truth<L: Lane>(holds: bool) -> L {
    L::cut(holds.into())
}

#[inline(always)]
fn unary<L: Lane>(op: Unary, a: &[L], out: &mut [L]) {
    match op {
        Unary::Negate => map(a, out, |a| -a),
        Unary::Not => map(a, out, |a| truth(a.is_zero())),
        Unary::Abs => map(a, out, |a| a.abs()),
        Unary::Lowbit => map(a, out, |a| a & -a),
        Unary::Isqrt => map(a, out, |a| a.sqrt()),
        _ => map(a, out, |a| L::cut(op.apply(a.into(), Default::default()).unwrap_or(0))),
    }
}

/// The compiler has bounded every result, so nothing here wraps or divides by 0.
#[inline(always)]
fn binary<L: Lane>(op: Binary, a: &[L], b: &[L], out: &mut [L]) {
    match op {
        Binary::Add => zip(a, b, out, |a, b| a + b),
        Binary::Subtract => zip(a, b, out, |a, b| a - b),
        Binary::Multiply => zip(a, b, out, |a, b| a * b),
        Binary::Divide => zip(a, b, out, L::quotient),
        Binary::Modulo => zip(a, b, out, |a, b| a.wrapping_sub(&a.quotient(b).wrapping_mul(&b))),
        Binary::ShiftLeft => zip(a, b, out, |a, b| a.signed_shl(b.into() as u32)),
        Binary::ShiftRight => zip(a, b, out, |a, b| a.signed_shr(b.into() as u32)),
        Binary::BitAnd => zip(a, b, out, |a, b| a & b),
        Binary::BitOr => zip(a, b, out, |a, b| a | b),
        Binary::Xor => zip(a, b, out, |a, b| a ^ b),
        Binary::Min => zip(a, b, out, Ord::min),
        Binary::Max => zip(a, b, out, Ord::max),
        Binary::Gcd => zip(a, b, out, |a, b| a.gcd(&b)),
        Binary::Equal => zip(a, b, out, |a, b| truth(a == b)),
        Binary::NotEqual => zip(a, b, out, |a, b| truth(a != b)),
        Binary::Less => zip(a, b, out, |a, b| truth(a < b)),
        Binary::LessEqual => zip(a, b, out, |a, b| truth(a <= b)),
        Binary::Greater => zip(a, b, out, |a, b| truth(a > b)),
        Binary::GreaterEqual => zip(a, b, out, |a, b| truth(a >= b)),
        Binary::And => zip(a, b, out, |a, b| truth(!a.is_zero() & !b.is_zero())),
        Binary::Or => zip(a, b, out, |a, b| truth(!a.is_zero() | !b.is_zero())),
        Binary::Implies => zip(a, b, out, |a, b| truth(a.is_zero() | !b.is_zero())),
        Binary::Iff => zip(a, b, out, |a, b| truth(a.is_zero() == b.is_zero())),
        Binary::Power | Binary::Lcm | Binary::Valuation => {
            unreachable!("the compiler leaves these to the plain evaluator")
        }
    }
}
