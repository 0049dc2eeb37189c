//! Many irregular moves, such as the squares. The cost is reading the table once for each move, so it is
//! read a block at a time, at byte offsets: moves that agree modulo 8 then share a single bit shift.

use super::Table;
use super::bits::{Bits, ones};
use super::plan::Shift;
use crate::lang::Progression;
use crate::values::Values;
use crate::vector::{Backend, Vectorised};

/// Words read for each move: whole vectors on every back end.
const READ: usize = 64;
/// Words in a block. The first word read only supplies the bits that shift into it.
const BLOCK: usize = READ - 1;
const BLOCK_BITS: usize = 64 * BLOCK;
/// Zero bytes before position 0 of a row.
const PAD: usize = 8 * READ;

/// A set of positions in the two forms that `gather` takes.
struct Row {
    bytes: Vec<u8>,
    /// For each remainder modulo 8, the positions divided by 8, ascending.
    offsets: [Vec<u32>; 8],
}

impl Row {
    fn new(blocks: usize) -> Row {
        Row { bytes: vec![0; PAD + 8 * BLOCK * blocks], offsets: Default::default() }
    }

    #[inline(always)]
    fn insert(&mut self, position: usize) {
        self.bytes[PAD + position / 8] |= 1 << (position % 8);
        self.offsets[position % 8].push((position / 8) as u32);
    }

    fn positions(&self) -> impl Iterator<Item = usize> {
        (0..8).flat_map(|bit| self.offsets[bit].iter().map(move |&byte| 8 * byte as usize + bit))
    }

    fn clear(&mut self) {
        for offset in self.offsets.iter_mut().flat_map(|offsets| offsets.drain(..)) {
            self.bytes[PAD + offset as usize] = 0;
        }
    }
}

/// One Grundy value's heaps; those of value 0 are the losing heaps.
struct Layer<'a> {
    /// The moves shorter than a block, as bits, between two zero words.
    near: &'a [u64],
    far: &'a Row,
    found: &'a mut Row,
    /// The heaps of lower values, to which this layer's are added.
    taken: &'a mut [u64],
}

/// The table, and the steps that it took. The moves are below `heaps`.
pub(super) fn table(runs: &[Progression], values: Values, heaps: usize, backend: Backend) -> (Table, u64) {
    let blocks: usize = heaps.div_ceil(BLOCK_BITS);
    let mut moves: Vec<u64> = vec![0; BLOCK * blocks.max(1)];
    runs.iter().flat_map(|run| run.iter()).for_each(|size| moves[size as usize / 64] |= 1 << (size % 64));
    let near_words: usize = moves[..BLOCK].iter().rposition(|&word| word != 0).map_or(0, |last| last + 1);
    let near: Vec<u64> = [&[0], &moves[..near_words], &[0]].concat();
    let (mut far, mut found): (Row, Row) = (Row::new(blocks), Row::new(blocks));
    ones(moves).filter(|&size| size >= BLOCK_BITS).for_each(|size| far.insert(size));

    let mut taken: Vec<u64> = vec![0; BLOCK * blocks];
    (heaps..blocks * BLOCK_BITS).for_each(|beyond| taken[beyond / 64] |= 1 << (beyond % 64));
    let mut work: u64 = backend.run(Layer { near: &near, far: &far, found: &mut found, taken: &mut taken });
    if values == Values::Outcome {
        let mut losing: Bits = Bits::default();
        losing.append(heaps, |done| taken[done / 64]);
        return (Table::Losing(losing), work);
    }
    let mut grundy: Vec<u32> = vec![0; heaps];
    for value in 1.. {
        if taken.iter().rev().all(|&word| word == u64::MAX) {
            break;
        }
        found.clear();
        work += backend.run(Layer { near: &near, far: &far, found: &mut found, taken: &mut taken });
        found.positions().for_each(|heap| grundy[heap] = value);
    }
    (Table::Grundy(grundy), work)
}

impl Vectorised for Layer<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<const WORDS: usize>(self) -> u64 {
        let Layer { near, far, found, taken } = self;
        let mut work: usize = taken.len() / 4;
        // This block and the next, which the near moves reach into.
        let mut blocked: [u64; 2 * READ] = [0; 2 * READ];
        for (block, taken) in taken.chunks_exact_mut(BLOCK).enumerate() {
            blocked.copy_within(BLOCK.., 0);
            blocked[2 * READ - BLOCK..].fill(0);
            if taken.iter().all(|&word| word == u64::MAX) {
                continue;
            }
            // Heaps plus moves is symmetric, so shift the larger set by each member of the smaller.
            let start: usize = 8 * BLOCK * block;
            let below =
                |offsets: &[u32]| offsets.partition_point(|&byte| (byte as usize) < start + 8 * BLOCK);
            let moves: [&[u32]; 8] = far.offsets.each_ref().map(|offsets| &offsets[..below(offsets)]);
            let heaps: [&[u32]; 8] = found.offsets.each_ref().map(Vec::as_slice);
            let size = |offsets: &[&[u32]; 8]| offsets.iter().map(|group| group.len()).sum::<usize>();
            let (bytes, offsets): (&[u8], [&[u32]; 8]) =
                if size(&moves) <= size(&heaps) { (&found.bytes, moves) } else { (&far.bytes, heaps) };
            gather::<WORDS>(bytes, start, &offsets, &mut blocked);
            work += 4 * size(&offsets) + READ;

            for (index, taken) in taken.iter_mut().enumerate() {
                while blocked[index] | *taken != u64::MAX {
                    let shift: Shift = Shift::new((blocked[index] | *taken).trailing_ones() as usize);
                    *taken |= 1 << shift.bits;
                    found.insert(8 * start + 64 * index + shift.bits as usize);
                    for ((blocked, &lower), &upper) in blocked[index..].iter_mut().zip(near).zip(&near[1..]) {
                        *blocked |= shift.join(lower, upper);
                    }
                    work += 8;
                }
            }
        }
        work as u64
    }
}

/// Adds to `blocked` the block at byte `start` of `bytes` shifted up by each offset.
#[inline(always)]
fn gather<const WORDS: usize>(bytes: &[u8], start: usize, offsets: &[&[u32]; 8], blocked: &mut [u64]) {
    for (bits, group) in offsets.iter().enumerate().filter(|(_, group)| !group.is_empty()) {
        let mut joined: [u64; READ] = [0; READ];
        // Eight vectors at a time stay in registers while the offsets go by.
        for (part, joined) in joined.chunks_exact_mut(8 * WORDS).enumerate() {
            let mut sum: [[u64; WORDS]; 8] = [[0; WORDS]; 8];
            for &offset in *group {
                let from: usize = PAD + start - 8 + 64 * WORDS * part - offset as usize;
                let (source, _): (&[[u8; 8]], &[u8]) = bytes[from..][..64 * WORDS].as_chunks();
                for (sum, word) in sum.as_flattened_mut().iter_mut().zip(source) {
                    *sum |= u64::from_le_bytes(*word);
                }
            }
            joined.copy_from_slice(sum.as_flattened());
        }
        for (blocked, pair) in blocked.iter_mut().zip(joined.windows(2)) {
            *blocked |= Shift::new(bits).join(pair[0], pair[1]);
        }
    }
}
