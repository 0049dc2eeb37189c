//! The registers of a vector program, laid out so that the processor handles whole vectors within cache lines.

use std::ops::Index;

use crate::games::dense::layout::TILE;
use crate::games::dense::program::{Input, Program, Register};
use crate::lang::{Execute, Instruction};
use crate::vector::Backend;

/// The lanes in a cache line, and in the widest vector.
const VECTOR: usize = 16;

pub(super) type Lane = [i32; TILE];

/// The lanes that are computed for a tile of `len` cells. Those past its end are copies of its last cell.
pub(super) fn padded(len: usize) -> usize {
    len.next_multiple_of(VECTOR)
}

pub(super) struct Registers {
    storage: Vec<i32>,
    /// The first register begins here in the storage, at the start of a cache line.
    start: usize,
    backend: Backend,
}

impl Registers {
    /// Makes the registers of a program, with its constants in them.
    pub(super) fn new(program: &Program, backend: Backend) -> Registers {
        let storage = vec![0; program.registers * TILE + VECTOR];
        let start = storage.as_ptr().align_offset(size_of::<[i32; VECTOR]>()).min(VECTOR);
        let mut registers = Registers { storage, start, backend };
        registers.execute(&program.constants, TILE);
        registers
    }

    fn execute(&mut self, instructions: &[Instruction], lanes: usize) {
        let registers = &mut self.storage[self.start..];
        self.backend.run(Execute { instructions, registers, width: TILE, lanes });
    }

    /// Lets `write` fill an input for a tile of `len` cells, and computes all that depends on it.
    pub(super) fn set(&mut self, input: &Input, len: usize, write: impl FnOnce(&mut [i32])) {
        let lanes = &mut self.storage[self.start + input.register * TILE..][..padded(len)];
        if input.is_scalar {
            write(&mut lanes[..1]);
        } else {
            let (cells, padding) = lanes.split_at_mut(len);
            write(cells);
            padding.fill(cells[len - 1]);
        }
        self.execute(&input.dependents, padded(len));
    }
}

impl Index<Register> for Registers {
    type Output = Lane;

    #[inline]
    fn index(&self, register: Register) -> &Lane {
        &self.storage[self.start..].as_chunks().0[register]
    }
}
