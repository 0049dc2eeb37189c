//! Packed bits, lowest first.

use crate::vector::{Backend, Vectorised};

/// The 64 bits from `position` on. The word after the one that holds `position` must exist.
#[inline(always)]
pub(crate) fn word_at(words: &[u64], position: usize) -> u64 {
    let (index, offset) = (position / 64, position % 64);
    words[index] >> offset | (words[index + 1] << 1) << (63 - offset)
}

/// The positions of the set bits.
#[inline]
pub(crate) fn ones(words: impl IntoIterator<Item = u64>) -> impl Iterator<Item = usize> {
    words.into_iter().enumerate().flat_map(|(index, mut word)| {
        std::iter::from_fn(move || {
            let bit = (word != 0).then(|| word.trailing_zeros() as usize)?;
            word &= word - 1;
            Some(64 * index + bit)
        })
    })
}

/// A growing row of bits. All bits past its length are 0, and a spare word follows, for `word_at`.
#[derive(Clone, Debug)]
pub(crate) struct Bits {
    words: Vec<u64>,
    len: usize,
}

/// Counts the set bits. It is a kernel because the baseline of x86-64 has no instruction that counts bits.
struct Count<'a>(&'a [u64]);

impl Vectorised for Count<'_> {
    type Output = usize;

    #[inline(always)]
    fn run<const WORDS: usize>(self) -> usize {
        let mut ones = 0;
        for word in self.0 {
            ones += word.count_ones() as usize;
        }
        ones
    }
}

impl Default for Bits {
    fn default() -> Bits {
        Bits { words: vec![0; 2], len: 0 }
    }
}

impl Bits {
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    pub(crate) fn clear(&mut self) {
        self.words.clear();
        self.words.resize(2, 0);
        self.len = 0;
    }

    /// The words that hold the bits.
    pub(crate) fn words(&self) -> &[u64] {
        &self.words[..self.len.div_ceil(64)]
    }

    #[inline]
    pub(crate) fn get(&self, index: usize) -> bool {
        self.words[index / 64] >> (index % 64) & 1 == 1
    }

    #[inline]
    pub(crate) fn word(&self, position: usize) -> u64 {
        word_at(&self.words, position)
    }

    pub(crate) fn invert(&mut self) {
        self.words[..=self.len / 64].iter_mut().for_each(|word| *word = !*word);
        self.words[self.len / 64] &= (1 << (self.len % 64)) - 1;
    }

    pub(crate) fn count(&self) -> usize {
        Backend::best().run(Count(&self.words))
    }

    pub(crate) fn last_set(&self) -> Option<usize> {
        let index = self.words.iter().rposition(|&word| word != 0)?;
        Some(64 * index + self.words[index].ilog2() as usize)
    }

    #[inline]
    pub(crate) fn push(&mut self, bit: bool) {
        self.words[self.len / 64] |= u64::from(bit) << (self.len % 64);
        self.len += 1;
        if self.len.is_multiple_of(64) {
            self.words.push(0);
        }
    }

    /// Appends `count` bits; `source(i)` gives the 64 that start at the i-th of them.
    #[inline]
    pub(crate) fn append(&mut self, count: usize, mut source: impl FnMut(usize) -> u64) {
        self.append_from(count, |_, done| source(done));
    }

    /// Appends the `count` bits of `words` from `first` on. A spare word must follow them.
    pub(crate) fn append_slice(&mut self, words: &[u64], first: usize, count: usize) {
        if !(self.len | first).is_multiple_of(64) {
            return self.append(count, |done| word_at(words, first + done));
        }
        self.words.truncate(self.len / 64);
        self.words.extend(&words[first / 64..][..=count / 64]);
        self.len += count;
        self.words[self.len / 64] &= (1 << (self.len % 64)) - 1;
        self.words.push(0);
    }

    #[inline]
    fn append_from(&mut self, count: usize, mut source: impl FnMut(&[u64], usize) -> u64) {
        if count == 0 {
            return;
        }
        let (start, end) = (self.len, self.len + count);
        self.words.resize(end / 64 + 2, 0);
        self.words[start / 64] |= source(&self.words, 0) << (start % 64);
        for index in start / 64 + 1..end.div_ceil(64) {
            self.words[index] = source(&self.words, 64 * index - start);
        }
        self.words[end / 64] &= (1 << (end % 64)) - 1;
        self.len = end;
    }

    /// Appends `count` bits that continue the last `period` bits.
    pub(crate) fn repeat(&mut self, period: usize, count: usize) {
        let (origin, end) = (self.len - period, self.len + count);
        // Each copy doubles the whole periods that the next can read.
        while self.len < end {
            let distance = self.len - origin;
            let copied = distance.min(end - self.len);
            // At a distance of whole words no bit is shifted.
            if distance.is_multiple_of(64) && copied > 64 {
                self.repeat_whole_words(origin, end);
            } else {
                self.append_from(copied, |words, done| word_at(words, origin + done));
            }
        }
    }

    /// Repeats the bits from `origin` on until there are `end` in all. The repeated bits fill a number of whole words.
    fn repeat_whole_words(&mut self, origin: usize, end: usize) {
        let period_words = (self.len - origin) / 64;
        let first_copied = self.len / 64 + 1;
        let word_count = end / 64 + 2;
        self.append_from(64, |words, done| word_at(words, origin + done));
        self.words.truncate(first_copied);
        while self.words.len() < word_count {
            let filled = self.words.len();
            let distance = ((filled - first_copied) / period_words + 1) * period_words;
            self.words.extend_from_within(filled - distance..filled.min(word_count - distance));
        }
        self.words[end / 64] &= (1 << (end % 64)) - 1;
        self.words[end / 64 + 1] = 0;
        self.len = end;
    }
}
