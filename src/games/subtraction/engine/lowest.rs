//! The planes of the values 0, 1 and 2 in one pass, for sets that are computed word by word. A word of one plane waits
//! for the words before it, and the processor spends that time on the other planes.

use std::cell::Cell;
use std::ops::Range;

use super::shifts::{Shift, Shifts};
use super::short::{Doubling, NoShort, Rounds, Settle};
use crate::vector::Vectorised;

/// From this smallest move on, a pass of whole vectors for each plane is quicker.
const VECTOR_MOVE: usize = 256;

/// Computes `words` of the three lowest planes, for moves that [suit](LowestPlanes::suits) it.
pub(super) struct LowestPlanes<'a> {
    pub(super) shifts: &'a Shifts,
    pub(super) planes: &'a mut [Vec<u64>],
    pub(super) words: Range<usize>,
}

impl Vectorised for LowestPlanes<'_> {
    type Output = ();

    #[inline(always)]
    fn run<const WORDS: usize>(self) {
        let short = self.shifts.short;
        let (zero, two) = (self.planes[0][self.words.start - 1], self.planes[2][self.words.start - 1]);
        if short == 0 {
            self.pass::<3, _>(NoShort, NoShort);
        } else if short.is_power_of_two() {
            let size = short.ilog2();
            self.settled_by(Doubling { size, previous: zero }, Doubling { size, previous: two });
        } else if let (Some(zero), Some(two)) = (Rounds::new(short, zero), Rounds::new(short, two)) {
            self.settled_by(zero, two);
        }
    }
}

impl LowestPlanes<'_> {
    #[inline]
    pub(super) fn suits(shifts: &Shifts) -> bool {
        shifts.count >= 3
            && shifts.smallest() < VECTOR_MOVE
            && shifts.bands.is_empty()
            && (1..=3).contains(&shifts.long.len())
            && (shifts.short & shifts.short.wrapping_sub(1) == 0 || Rounds::new(shifts.short, 0).is_some())
    }

    #[inline(always)]
    fn settled_by<S: Settle>(self, zero: S, two: S) {
        match self.shifts.long.len() {
            1 => self.pass::<1, S>(zero, two),
            2 => self.pass::<2, S>(zero, two),
            _ => self.pass::<3, S>(zero, two),
        }
    }

    #[inline(always)]
    fn pass<const LONG: usize, S: Settle>(self, mut settle_zero: S, mut settle_two: S) {
        let LowestPlanes { shifts, planes: [zeros, ones, twos, ..], words } = self else { return };
        let zeros = Cell::from_mut(&mut zeros[..words.end]).as_slice_of_cells();
        let twos = Cell::from_mut(&mut twos[..words.end]).as_slice_of_cells();
        let mut to_zero = Shifted::<LONG>::new(zeros, &words, &shifts.long);
        let mut to_two = Shifted::<LONG>::new(twos, &words, &shifts.long);
        // Ferguson's pairing: g(n) = 1 exactly when g(n − smallest move) = 0.
        let mut paired = Shifted::<1>::new(zeros, &words, &[Shift::new(shifts.smallest())]);
        let len = words.len();
        let (zeros, ones, twos) =
            (&zeros[words.start..][..len], &mut ones[words.start..][..len], &twos[words.start..][..len]);
        for index in 0..len {
            zeros[index].set(settle_zero.next(to_zero.next(index)));
            ones[index] = paired.next(index);
            twos[index].set(settle_two.next(to_two.next(index) | zeros[index].get() | ones[index]));
        }
    }
}

/// A plane shifted by each of `N` moves. It is read in order, while the plane itself is being written.
struct Shifted<'a, const N: usize> {
    /// For each move, the words that it reads and the bits by which it shifts them.
    sources: [(&'a [Cell<u64>], Shift); N],
    /// The bits that the shifts have pushed out of the word before. They are kept one place too high, because a shift
    /// by 64 is not defined.
    carry: u64,
}

impl<'a, const N: usize> Shifted<'a, N> {
    #[inline(always)]
    fn new(plane: &'a [Cell<u64>], words: &Range<usize>, moves: &[Shift]) -> Shifted<'a, N> {
        let mut shifted = Shifted { sources: [(plane, moves[0]); N], carry: 0 };
        for (source, &shift) in shifted.sources.iter_mut().zip(&moves[..N]) {
            let first = words.start - shift.words;
            *source = (&plane[first..][..words.len()], shift);
            shifted.carry |= plane[first - 1].get() >> (!shift.bits & 63);
        }
        shifted
    }

    /// The heaps of the word at `index` that a move takes to a set bit.
    #[inline(always)]
    fn next(&mut self, index: usize) -> u64 {
        let mut reached = std::mem::take(&mut self.carry) >> 1;
        for (words, shift) in &self.sources {
            let word = words[index].get();
            reached |= shift.join(0, word);
            self.carry |= word >> (!shift.bits & 63);
        }
        reached
    }
}
