//! Wins and losses under a few fixed vectors, 64 positions at a time. A row is the OR of earlier rows, shifted; the
//! cost is those words, and a step for each losing position and each move within its row.

use super::{Frame, Offset};
use crate::lang::Shape;
use crate::sequence::word_at;

pub(super) struct Rows {
    moves: Vec<Offset>,
    misere: bool,
    /// The losing positions. Each row has a word of zeros on either side.
    words: Vec<u64>,
    stride: usize,
}

impl Rows {
    pub(super) fn bytes(frame: &Frame) -> u128 {
        frame
            .sizes
            .iter()
            .rev()
            .skip(1)
            .fold(frame.width() as u128 / 8 + 24, |bytes, &size| bytes * size as u128)
    }

    pub(super) fn new(frame: &Frame, shapes: &[Shape], misere: bool) -> Rows {
        let mut moves = Vec::new();
        for shape in shapes {
            if let Shape::Run { first, step, count } = shape {
                moves.extend(frame.run(first, step, *count));
            }
        }
        Rows { moves, misere, words: Vec::new(), stride: frame.width().div_ceil(64) + 2 }
    }

    /// Which of the 64 positions from this one on lose.
    #[inline]
    pub(super) fn losing(&self, row: usize, along: usize) -> u64 {
        word_at(&self.words, 64 * (row * self.stride + 1) + along)
    }

    pub(super) fn add(&mut self, frame: &Frame, row: usize) {
        let (outer, length) = (frame.outer(row), self.stride - 2);
        self.words.resize((row + 1) * self.stride, 0);
        let (earlier, wins) = self.words.split_at_mut(row * self.stride + 1);
        let legal = Vec::from_iter(self.moves.iter().filter(|own| own.fits_from(&outer).is_some()));
        let wins = &mut wins[..length];
        for own in legal.iter().filter(|own| own.rows > 0) {
            let (source, bits) = (&earlier[(row - own.rows) * self.stride..][..=length], own.along % 64);
            for (word, pair) in wins[own.along / 64..].iter_mut().zip(source.windows(2)) {
                *word |= pair[1] << bits | (pair[0] >> 1) >> (63 - bits);
            }
        }
        let without_moves = legal.iter().map(|own| own.along).min().unwrap_or(frame.width());
        (0..if self.misere { without_moves } else { 0 })
            .for_each(|along| wins[along / 64] |= 1 << (along % 64));
        let within = Vec::from_iter(legal.iter().filter(|own| own.rows == 0).map(|own| own.along));
        for index in 0..if within.is_empty() { 0 } else { length } {
            let mut passed = 0;
            while wins[index] | passed != u64::MAX {
                let bit = (wins[index] | passed).trailing_ones() as usize;
                passed |= 1 << bit;
                for winning in
                    within.iter().map(|size| 64 * index + bit + size).filter(|&own| own < 64 * length)
                {
                    wins[winning / 64] |= 1 << (winning % 64);
                }
            }
        }
        wins.iter_mut().for_each(|word| *word = !*word);
    }
}
