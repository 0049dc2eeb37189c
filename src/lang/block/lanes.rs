//! Running a compiled program. Each step is one tight loop over a tile of cells, which the compiler
//! vectorises; the cost is the loads and stores of registers that stay in the first-level cache.

use num_integer::{Integer, Roots};
use num_traits::{PrimInt, Signed, WrappingAdd, WrappingMul, WrappingSub};

use super::compile::{Program, Step};
use super::{Columns, Consumer};
use crate::lang::tree::{Binary, Unary};
use crate::sequence::Column;
use crate::vector::Vectorised;

/// Cells in a register: enough to hide the dispatch of a step, and a multiple of 64 for bit columns.
const TILE: usize = 512;

pub(super) trait Lane:
    PrimInt + Signed + Integer + Roots + WrappingAdd + WrappingSub + WrappingMul + Default + Into<i128>
{
    const BITS: u32;

    /// The low bits of `value`.
    fn cut(value: i128) -> Self;

    /// `self · factor >> shift` for a `self` that is not negative, with a double-width product.
    fn scale(self, factor: u64, shift: u32) -> Self;
}

impl Lane for i32 {
    const BITS: u32 = 32;

    #[inline(always)]
    fn cut(value: i128) -> i32 {
        value as i32
    }

    #[inline(always)]
    fn scale(self, factor: u64, shift: u32) -> i32 {
        ((u64::from(self as u32) * u64::from(factor as u32)) >> shift) as i32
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
    fn of<L: Lane>(divisor: i64) -> Reciprocal {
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

pub(super) struct Run<'a, L, C> {
    pub(super) program: &'a Program,
    pub(super) columns: &'a Columns<'a>,
    pub(super) registers: &'a mut Vec<L>,
    pub(super) consumer: &'a mut C,
}

impl<L: Lane, C: Consumer> Vectorised for Run<'_, L, C> {
    type Output = ();

    #[inline(always)]
    fn run<const WORDS: usize>(self) {
        let Run { program, columns, registers, consumer } = self;
        registers.resize(registers.len().max(program.steps.len() * TILE), L::zero());
        let reciprocal = |step: &Step| match *step {
            Step::DivideBy(_, divisor) | Step::ModuloBy(_, divisor) => Reciprocal::of::<L>(divisor),
            _ => Reciprocal::default(),
        };
        let reciprocals: Vec<Reciprocal> = program.steps.iter().map(reciprocal).collect();
        for first in (0..columns.len).step_by(TILE) {
            let cells: usize = TILE.min(columns.len - first);
            for (index, (&step, &reciprocal)) in program.steps.iter().zip(&reciprocals).enumerate() {
                let (earlier, later): (&mut [L], &mut [L]) = registers.split_at_mut(index * TILE);
                let read = |step: usize| &earlier[step * TILE..][..cells];
                let out: &mut [L] = &mut later[..cells];
                match step {
                    Step::Constant(value) if first == 0 => out.fill(L::cut(value.into())),
                    Step::Constant(_) => {}
                    Step::Load(column) => load(columns.varying[column].1, first, out),
                    Step::Unary(op, a) => unary(op, read(a), out),
                    Step::Binary(op, a, b) => binary(op, read(a), read(b), out),
                    Step::DivideBy(a, _) => map(read(a), out, |a| reciprocal.divide(a)),
                    Step::ModuloBy(a, divisor) => {
                        let divisor: L = L::cut(divisor.into());
                        map(read(a), out, |a| a.wrapping_sub(&reciprocal.divide(a).wrapping_mul(&divisor)));
                    }
                    Step::Choice(condition, yes, no) => {
                        for (((out, &condition), &yes), &no) in
                            out.iter_mut().zip(read(condition)).zip(read(yes)).zip(read(no))
                        {
                            *out = if condition.is_zero() { no } else { yes };
                        }
                    }
                }
            }
            if consumer.take(first, &registers[program.result * TILE..][..cells]).is_break() {
                return;
            }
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
        Column::Cells(_) => unreachable!("the compiler leaves these to the plain evaluator"),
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
        Binary::Divide => zip(a, b, out, |a, b| a.div_floor(&b)),
        Binary::Modulo => zip(a, b, out, |a, b| a.mod_floor(&b)),
        Binary::ShiftLeft => zip(a, b, out, |a, b| a.signed_shl(b.into() as u32)),
        Binary::ShiftRight => zip(a, b, out, |a, b| a.signed_shr(b.into() as u32)),
        Binary::BitAnd => zip(a, b, out, |a, b| a & b),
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
        Binary::Power | Binary::Lcm => unreachable!("the compiler leaves these to the plain evaluator"),
    }
}
