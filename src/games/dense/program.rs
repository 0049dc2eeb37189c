//! A rule as a vector program, which finds the options of all the cells of a tile at once.
//!
//! Each register has one lane for each cell. An *input* is a register that is filled from outside: a coordinate, or
//! the variable of a loop. Each other register is computed just after the last input on which it depends, so nothing is
//! computed again inside a loop that does not change it.

use crate::lang::{Expr, Family, Instruction};

/// Who loses at this many of the latest entries is kept in one word.
pub(super) const RECENT: usize = 32;

/// The index of a register.
pub(super) type Register = usize;

pub(super) struct Program {
    pub(super) registers: usize,
    /// These instructions run once, before any tile.
    pub(super) constants: Vec<Instruction>,
    pub(super) inputs: Vec<Input>,
    /// The coordinate that each of the first inputs holds. Those that vary along a line come first.
    pub(super) axes: Vec<usize>,
    pub(super) varying_axes: usize,
    pub(super) stages: Vec<Stage>,
    /// The rays that the entries keep bits for. Those of each side are numbered in this order.
    pub(super) rays: Vec<Direction>,
    /// No position has more options than this.
    pub(super) most_options: u64,
    /// Whether no stage needs the plain evaluator.
    pub(super) is_vectorised: bool,
    /// No value from the plain evaluator may be further from 0, because the other steps rely on that.
    pub(super) largest_evaluated: i32,
}

pub(super) struct Input {
    pub(super) register: Register,
    /// Whether only the input's first lane is ever read.
    pub(super) is_scalar: bool,
    /// The instructions that must run whenever the input changes.
    pub(super) dependents: Vec<Instruction>,
}

/// The lanes in which the plain evaluator is needed, and the registers that hold its slots.
pub(super) struct Lanes {
    pub(super) active: Register,
    pub(super) slots: Vec<Register>,
}

pub(super) enum Stage {
    /// Fills an input cell by cell, for an expression that has no vector form.
    Evaluate {
        expr: Expr,
        lanes: Lanes,
        input: usize,
    },
    /// Runs the `body` once for each value of an input.
    Loop {
        values: LoopValues,
        input: usize,
        body: Vec<Stage>,
    },
    Options(Options),
    /// In a table of wins, there is one option `distance` entries back where `guard` is not 0. The distance is at most
    /// [`RECENT`].
    Recent {
        side: usize,
        distance: Register,
        guard: Register,
        leaves_line: bool,
    },
}

impl Stage {
    /// Whether the stage only reads options, so that it can be left out once every cell's value is settled.
    pub(super) fn only_reads(&self) -> bool {
        match self {
            Stage::Evaluate { .. } | Stage::Loop { values: LoopValues::PerCell { .. }, .. } => false,
            Stage::Loop { body, .. } => body.iter().all(Stage::only_reads),
            Stage::Options(options) => options.stray.is_none(),
            Stage::Recent { .. } => true,
        }
    }
}

pub(super) enum LoopValues {
    /// The loop takes these values in every lane.
    Fixed(Vec<i32>),
    /// The loop takes 0, 1, … in every lane, up to the largest count in this register.
    Counter(Register),
    /// The values of the family's loop with this index, listed cell by cell. A lane that has run out holds a number
    /// below `-largest_evaluated`.
    PerCell { family: Family, index: usize, lanes: Lanes },
}

/// Options that lie evenly in the table.
pub(super) struct Options {
    /// The side that moves.
    pub(super) side: usize,
    /// The entry of the first. Without a `run`, it is 0 where there is no option.
    pub(super) start: Register,
    pub(super) run: Option<Run>,
    /// With this, the entry stands for a whole ray of positions, and there is no `run`.
    pub(super) ray: Option<Ray>,
    /// The points that the first option scores.
    pub(super) points: Register,
    /// This register is not 0 where an option lies outside the table or does not come earlier. It is absent if that is
    /// proved not to happen.
    pub(super) stray: Option<Register>,
    /// Whether any option can lie on another line than its cell.
    pub(super) leaves_line: bool,
    /// The lanes in which the options count, if every cell has the same options. The other registers are then scalars.
    pub(super) shared_by: Option<Register>,
}

#[derive(Clone, Copy)]
pub(super) struct Run {
    /// The number of options, which is 0 or less where there is none.
    pub(super) count: Register,
    pub(super) stride: Register,
    /// What each option scores more than the one before.
    pub(super) points_step: Register,
    /// Whether the cells of a tile differ only in their counts.
    pub(super) is_nested: bool,
}

/// The rays with one step, among the entries of one side.
#[derive(PartialEq)]
pub(super) struct Direction {
    pub(super) side: usize,
    pub(super) step: Vec<i128>,
}

/// The use that is made of the ray with this number, which begins at an entry.
#[derive(Clone, Copy)]
pub(super) enum Ray {
    /// The ray's positions are options.
    Options(u32),
    /// The ray is the rest of the cell's own.
    Continuation(u32),
}
