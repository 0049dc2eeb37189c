//! Moves below 64, which make a word depend on itself. The cost here is latency: each word waits for
//! the one before. Three ways to settle a word suit one such move, a few large ones, and the rest.

use crate::sequence::ones;

pub(super) trait Settle {
    /// The losing heaps of the next word, given those that something else already rules out.
    fn next(&mut self, blocked: u64) -> u64;
}

/// The heaps of the next word that a short move takes into `word`.
#[inline(always)]
fn carry(short: u64, word: u64) -> u64 {
    ones([short]).fold(0, |carry, size| carry | word >> (64 - size))
}

pub(super) struct NoShort;

impl Settle for NoShort {
    #[inline(always)]
    fn next(&mut self, blocked: u64) -> u64 {
        !blocked
    }
}

/// The method for one move a. The recurrence x(n) = free(n) xor (free(n) and x(n − a)) is affine, so its steps compose
/// by doubling.
pub(super) struct Doubling {
    pub(super) size: u32,
    pub(super) previous: u64,
}

impl Settle for Doubling {
    #[inline(always)]
    fn next(&mut self, blocked: u64) -> u64 {
        let mut word = !(blocked | self.previous >> (64 - self.size));
        let (mut chained, mut stride) = (word & word << self.size, 2 * self.size);
        word ^= chained;
        while stride < 64 {
            word ^= chained & word << stride;
            chained &= chained << stride;
            stride *= 2;
        }
        self.previous = word;
        word
    }
}

/// The method for up to three moves. Each round of the recurrence fixes as many more bits as the smallest move.
pub(super) struct Rounds {
    sizes: [u32; 3],
    rounds: u32,
    previous: u64,
}

impl Rounds {
    /// Below this smallest move, the rounds outnumber the steps of a walk.
    const SMALLEST: u32 = 4;

    #[inline(always)]
    pub(super) fn new(short: u64, previous: u64) -> Option<Rounds> {
        let smallest = short.trailing_zeros();
        (short.count_ones() <= 3 && smallest >= Rounds::SMALLEST).then(|| {
            let sizes = [smallest, (short & (short - 1)).trailing_zeros(), short.ilog2()];
            Rounds { sizes, rounds: 63 / smallest, previous }
        })
    }
}

impl Settle for Rounds {
    #[inline(always)]
    fn next(&mut self, blocked: u64) -> u64 {
        let [a, b, c] = self.sizes;
        let free =
            !(blocked | self.previous >> (64 - a) | self.previous >> (64 - b) | self.previous >> (64 - c));
        self.previous = (0..self.rounds).fold(free, |word, _| free & !(word << a) & !(word << b | word << c));
        self.previous
    }
}

/// The memo takes 32 KB in all, which stays in the first-level cache and holds every word of a family like {1,2,k}.
const MEMO_BITS: u32 = 10;

#[derive(Clone, Copy, Debug, Default)]
struct Entry {
    short: u64,
    blocked: u64,
    word: u64,
    carry: u64,
}

/// Settled words, kept from game to game.
#[derive(Clone, Debug)]
pub(super) struct Memo(Box<[Entry; 1 << MEMO_BITS]>);

impl Default for Memo {
    fn default() -> Memo {
        Memo(Box::new([Entry::default(); 1 << MEMO_BITS]))
    }
}

/// The method for any short moves. It walks over the losing bits, unless the memo has the word.
pub(super) struct Walk<'a> {
    short: u64,
    carry: u64,
    memo: &'a mut [Entry; 1 << MEMO_BITS],
}

impl Walk<'_> {
    #[inline(always)]
    pub(super) fn new(short: u64, previous: u64, memo: &mut Memo) -> Walk<'_> {
        Walk { short, carry: carry(short, previous), memo: &mut memo.0 }
    }
}

impl Settle for Walk<'_> {
    #[inline(always)]
    fn next(&mut self, blocked: u64) -> u64 {
        let place = |key: u64| (key.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - MEMO_BITS)) as usize;
        // The first place to look does not depend on the carry, so the processor need not wait for the word before.
        let (likely, blocked) = (place(blocked), blocked | self.carry);
        let is_right = |entry: &Entry| entry.blocked == blocked && entry.short == self.short;
        if !is_right(&self.memo[likely]) {
            let entry = &mut self.memo[place(blocked) ^ 1];
            if !is_right(entry) {
                let (mut free, mut word, mut carry): (u64, u64, u64) = (!blocked, 0, 0);
                while free != 0 {
                    let heap = free.trailing_zeros();
                    word |= 1 << heap;
                    carry |= (self.short >> 1) >> (63 - heap);
                    free &= !1 << heap & !(self.short << heap);
                }
                *entry = Entry { short: self.short, blocked, word, carry };
            }
            self.memo[likely] = *entry;
        }
        self.carry = self.memo[likely].carry;
        self.memo[likely].word
    }
}
