//! The table of a finite set under normal play, as one plane of bits for each Grundy value. Plane 0
//! holds the losing heaps. With m moves, the heaps in no plane have the value m.

use std::ops::Range;

use super::lowest::LowestPlanes;
use super::shifts::{Shift, Shifts};
use super::short::Memo;
use super::words::Extend;
use crate::budget::{Afforded, Budget};
use crate::games::subtraction::Values;
use crate::games::subtraction::moves::Interval;
use crate::sequence::{Bits, ones, word_at};
use crate::vector::{Backend, Vectorised};

/// The number of words of history beyond the window, for shifts and for comparing windows at any bit offset.
const SLACK: usize = 4;

/// The values of a game as planes of bits. The storage is reused from game to game, so a small game allocates nothing.
#[derive(Clone, Debug)]
pub(crate) struct Planes {
    shifts: Shifts,
    backend: Backend,
    memo: Memo,
    /// Each plane begins with `pad` words of history, which are 0 before heap 0, and has a spare word at the end.
    planes: Vec<Vec<u64>>,
    used: usize,
    pad: usize,
    /// The number of words of heaps that `discard` has dropped.
    dropped: u64,
    /// Where plane 0 ends, and where the others do.
    ends: [usize; 2],
    taken: Vec<u64>,
}

impl Planes {
    pub(crate) fn new(backend: Backend) -> Planes {
        let planes = vec![Vec::new()];
        Planes {
            shifts: Shifts::default(),
            backend,
            memo: Memo::default(),
            planes,
            used: 1,
            pad: 0,
            dropped: 0,
            ends: [0; 2],
            taken: Vec::new(),
        }
    }

    /// Begins a game whose moves ascend.
    #[inline]
    pub(crate) fn start(&mut self, moves: impl Iterator<Item = Interval>) {
        self.shifts.set(moves);
        self.pad = self.window() + SLACK;
        self.restart();
    }

    /// Returns an empty table of the same game.
    pub(crate) fn twin(&self) -> Planes {
        let mut twin = Planes { shifts: self.shifts.clone(), pad: self.pad, ..Planes::new(self.backend) };
        twin.restart();
        twin
    }

    #[inline]
    pub(super) fn restart(&mut self) {
        (self.used, self.dropped, self.ends) = (0, 0, [self.pad; 2]);
        self.open_plane(self.pad);
    }

    /// Adds a plane in which no heap before word `end` lies.
    #[inline]
    fn open_plane(&mut self, end: usize) {
        if self.used == self.planes.len() {
            self.planes.push(Vec::new());
        }
        let plane = &mut self.planes[self.used];
        make_room(plane, end);
        plane[..end].fill(0);
        self.used += 1;
    }

    pub(crate) fn largest_move(&self) -> usize {
        self.shifts.largest
    }

    /// All the moves, if there are few; otherwise none.
    pub(crate) fn few_moves(&self) -> &[usize] {
        self.shifts.first.get(..self.shifts.count).unwrap_or(&[])
    }

    /// Gives `take` each sum of two of a few moves, and twice an only move. The period mostly divides one of them.
    #[inline(always)]
    pub(crate) fn for_each_sum(&self, mut take: impl FnMut(usize)) {
        let moves = self.few_moves();
        for high in (0..moves.len()).rev() {
            for low in &moves[..high.max(usize::from(moves.len() == 1))] {
                take(low + moves[high]);
            }
        }
    }

    pub(crate) fn backend(&self) -> Backend {
        self.backend
    }

    /// The last this many words decide all later ones.
    pub(crate) fn window(&self) -> usize {
        self.shifts.largest.div_ceil(64).max(1)
    }

    /// Says about how many shifts a word costs.
    pub(crate) fn word_cost(&self, values: Values) -> u64 {
        let shifts = self.shifts.long.len() + 4 * self.shifts.bands.len() + 8;
        (shifts * Planes::expected(self.shifts.count as u128, values).min(16)) as u64
    }

    /// Says how many planes to allow for: many moves seldom give as many values.
    fn expected(moves: u128, values: Values) -> usize {
        if values == Values::Outcome { 1 } else { moves.min(255) as usize + 1 }
    }

    /// Returns the bytes that a table of `heaps` heaps takes.
    pub(crate) fn bytes(moves: u128, largest: u128, values: Values, heaps: u128) -> u128 {
        (heaps / 8 + largest / 8 + 8 * (SLACK as u128 + 3))
            .saturating_mul(Planes::expected(moves, values) as u128)
    }

    /// The bytes of this game's shortest useful table.
    #[inline]
    pub(crate) fn least_bytes(&self, values: Values) -> u128 {
        (8 * (5 * self.window() + SLACK + 3) * Planes::expected(self.shifts.count as u128, values)) as u128
    }

    pub(crate) fn held_bytes(&self) -> usize {
        self.planes.iter().chain([&self.taken]).map(|plane| 8 * plane.capacity()).sum()
    }

    /// The most words of heaps that fit in `memory` bytes.
    pub(crate) fn words_within(&self, values: Values, memory: u64) -> usize {
        // A shift, not a division: sweeps ask this for every game.
        let words =
            (memory / 8) >> Planes::expected(self.shifts.count as u128, values).next_power_of_two().ilog2();
        usize::try_from(words).unwrap_or(usize::MAX / 64).saturating_sub(self.pad + 1)
    }

    /// The planes that `values` are made of, with their history.
    #[inline]
    pub(crate) fn rows(&self, values: Values) -> &[Vec<u64>] {
        &self.planes[..if values == Values::Outcome { 1 } else { self.used }]
    }

    /// The words of a row that hold heaps.
    #[inline]
    pub(crate) fn words(&self, values: Values) -> Range<usize> {
        self.pad..self.ends[values as usize]
    }

    /// The range of heaps that the planes hold.
    #[inline]
    pub(crate) fn heaps(&self, values: Values) -> Range<u64> {
        64 * self.dropped..64 * (self.dropped + self.words(values).len() as u64)
    }

    /// Computes further, until `words` words of heaps are held.
    #[inline]
    pub(crate) fn extend(&mut self, values: Values, words: usize) {
        let end = self.pad + words;
        if values == Values::Grundy && self.ends[0] == self.ends[1] && LowestPlanes::suits(&self.shifts) {
            return self.extend_together(self.ends[0]..end);
        }
        if self.ends[0] < end {
            make_room(&mut self.planes[0], end);
            self.run_kernel(0, self.ends[0]..end);
            self.ends[0] = end;
        }
        if values == Values::Grundy && self.ends[1] < end {
            self.extend_higher(1, self.ends[1]..end);
            self.ends[1] = end;
        }
    }

    /// Does what [`extend`](Planes::extend) does, in stretches between which the budget can end it.
    #[inline]
    pub(crate) fn extend_within(&mut self, values: Values, words: usize, budget: &Budget) -> Afforded<()> {
        /// Sweeps make millions of tables no longer than this, which must not pay for the reckoning.
        const SHORT_WORDS: usize = 256;
        if words <= SHORT_WORDS {
            self.extend(values, words);
            return budget.spend(4 * words as u64);
        }
        self.extend_in_stretches(values, words, budget)
    }

    fn extend_in_stretches(&mut self, values: Values, words: usize, budget: &Budget) -> Afforded<()> {
        /// The work of one stretch, unless the window is longer.
        const STRETCH_WORK: u64 = 1 << 22;
        let word_work = self.word_cost(values);
        loop {
            let done = self.words(values).len();
            let mut added = words.saturating_sub(done);
            if added as u64 * word_work > STRETCH_WORK {
                added = added.min(((STRETCH_WORK / word_work) as usize).max(self.window()));
            }
            self.extend(values, done + added);
            budget.spend(added as u64 * word_work / 2)?;
            if done + added >= words {
                return Ok(());
            }
        }
    }

    #[inline]
    fn run_kernel(&mut self, value: usize, words: Range<usize>) {
        let Planes { shifts, memo, planes, .. } = self;
        self.backend.run(Extend { shifts, memo, table: &mut planes[value], words, masked: value > 0 });
    }

    /// Computes `words` of every plane, with one pass for the lowest three.
    #[inline]
    fn extend_together(&mut self, words: Range<usize>) {
        if words.is_empty() {
            return;
        }
        while self.used < 3 {
            self.open_plane(words.start);
        }
        self.planes[..3].iter_mut().for_each(|plane| make_room(plane, words.end));
        self.backend.run(LowestPlanes {
            shifts: &self.shifts,
            planes: &mut self.planes,
            words: words.clone(),
        });
        self.ends = [words.end; 2];
        if self.shifts.count > 3 {
            make_room(&mut self.taken, words.len());
            for (taken, index) in self.taken.iter_mut().zip(words.clone()) {
                *taken = self.planes[0][index] | self.planes[1][index] | self.planes[2][index];
            }
            self.extend_higher(3, words);
        }
    }

    /// Computes `words` of the planes from `lowest` up. From 2 on, `taken` must hold the heaps of the lower values.
    fn extend_higher(&mut self, lowest: usize, words: Range<usize>) {
        for value in lowest..self.shifts.count {
            if value == self.used {
                if value > 2 && self.taken[..words.len()].iter().all(|&word| word == u64::MAX) {
                    return;
                }
                self.open_plane(words.start);
            }
            let (lower, higher) = self.planes.split_at_mut(value);
            make_room(&mut higher[0], words.end);
            make_room(&mut self.taken, words.len());
            let (plane, taken) = (&mut higher[0][words.clone()], &mut self.taken[..words.len()]);
            if value == 1 {
                let shift = Shift::new(self.shifts.smallest());
                self.backend.run(ValueOne { losing: &lower[0], start: words.start, shift, plane, taken });
                continue;
            }
            plane.copy_from_slice(taken);
            self.run_kernel(value, words.clone());
            if value + 1 < self.shifts.count {
                self.taken
                    .iter_mut()
                    .zip(&self.planes[value][words.clone()])
                    .for_each(|(taken, word)| *taken |= word);
            }
        }
    }

    /// Drops the first `words` words of heaps, keeping the history that later ones need.
    pub(super) fn discard(&mut self, values: Values, words: usize) {
        let (end, rows) = (self.words(values).end, self.rows(values).len());
        self.planes[..rows].iter_mut().for_each(|plane| plane.copy_within(words..end, 0));
        self.ends = [end - words; 2];
        self.dropped += words as u64;
    }

    #[inline]
    fn position(&self, heap: u64) -> usize {
        64 * self.pad + (heap - 64 * self.dropped) as usize
    }

    /// The 64 heaps from `heap` on, in the plane of `value`.
    #[inline]
    pub(crate) fn word(&self, value: usize, heap: u64) -> u64 {
        if value < self.used { word_at(&self.planes[value], self.position(heap)) } else { 0 }
    }

    /// Returns the value of one heap. As an outcome, 0 is a loss and 1 a win.
    pub(crate) fn value(&self, values: Values, heap: u64) -> usize {
        let rest: usize = if values == Values::Outcome { 1 } else { self.shifts.count };
        (0..self.rows(values).len()).find(|&value| self.word(value, heap) & 1 == 1).unwrap_or(rest)
    }

    pub(crate) fn read_losing(&self, first: u64, count: usize, out: &mut Bits) {
        out.append_slice(&self.planes[0], self.position(first), count);
    }

    pub(crate) fn read_grundy(&self, first: u64, count: usize, out: &mut Vec<i128>) {
        let start = out.len();
        out.resize(start + count, self.shifts.count as i128);
        for value in 0..self.used {
            let words = (0..count).step_by(64).map(|done| self.word(value, first + done as u64));
            ones(words)
                .take_while(|&index| index < count)
                .for_each(|index| out[start + index] = value as i128);
        }
    }
}

/// Makes `words` words and a spare one exist. What they hold is left over from earlier games.
#[inline]
fn make_room(plane: &mut Vec<u64>, words: usize) {
    if plane.len() <= words {
        plane.reserve_exact(words + 1 - plane.len());
        plane.resize(words + 1, 0);
    }
}

/// Value 1 needs no kernel: g(n) = 1 exactly when g(n − smallest move) = 0 (Ferguson's pairing).
struct ValueOne<'a> {
    losing: &'a [u64],
    start: usize,
    shift: Shift,
    plane: &'a mut [u64],
    taken: &'a mut [u64],
}

impl Vectorised for ValueOne<'_> {
    type Output = ();

    #[inline(always)]
    fn run<const WORDS: usize>(self) {
        let ValueOne { losing, start, shift, plane, taken } = self;
        let sources = losing[start - shift.words - 1..]
            .iter()
            .zip(&losing[start - shift.words..])
            .zip(&losing[start..]);
        for ((one, taken), ((&lower, &upper), &zero)) in plane.iter_mut().zip(taken).zip(sources) {
            *one = shift.join(lower, upper);
            *taken = zero | *one;
        }
    }
}
