//! How the value of a position follows from those of its options.
//!
//! Each recurrence keeps a running summary of the options seen so far, which is 0 before the first. It stores values in
//! a code for which adding an option is one or two instructions, and in which 0 means "no option". A missing option can
//! then be read like any other, from entry 0, with no branch.

use std::sync::atomic::{AtomicU8, AtomicU32, AtomicU64, Ordering::Relaxed};

/// A place in a table that several threads fill. Relaxed loads and stores are plain ones.
pub(super) trait Entry: Default + Send + Sync {
    fn get(&self) -> u64;
    fn set(&self, code: u64);
    /// Reads an entry that no other thread can reach. Unlike a loop over `get`, a loop over this can be vectorised.
    fn get_exclusive(&mut self) -> u64;
}

macro_rules! entry {
    ($atomic:ty, $integer:ty) => {
        impl Entry for $atomic {
            #[inline(always)]
            fn get(&self) -> u64 {
                self.load(Relaxed) as u64
            }

            #[inline(always)]
            fn set(&self, code: u64) {
                self.store(code as $integer, Relaxed);
            }

            #[inline(always)]
            fn get_exclusive(&mut self) -> u64 {
                *self.get_mut() as u64
            }
        }
    };
}
entry!(AtomicU8, u8);
entry!(AtomicU32, u32);
entry!(AtomicU64, u64);

/// `cell` numbers the cells and sides of a tile, for a recurrence that needs more than one word for each.
pub(super) trait Recurrence: Default + 'static {
    type Entry: Entry;

    /// Whether this is [`Wins`], which alone can be settled early and has recent options.
    const IS_WINS: bool = false;

    /// The summary with one more option, which has this `code` and scores these `points`.
    fn add(&mut self, cell: usize, summary: u64, code: u64, points: i64) -> u64;

    /// Whether no further option can change the value.
    #[inline(always)]
    fn is_settled(_summary: u64) -> bool {
        false
    }

    /// Whether options with this summary can change any value.
    #[inline(always)]
    fn matters(summary: u64, _misere: bool) -> bool {
        summary != 0
    }

    /// The code of a position all of whose options have been added.
    fn finish(&mut self, cell: usize, summary: u64, misere: bool) -> u64;

    fn value(code: u64) -> i128;
}

/// One bit of a code says that there is a position, and another that it loses. Each of the others says whether one ray
/// from the position has a loss. The low byte of a summary is the OR of codes, and the next has the cell's own ray bits.
#[derive(Default)]
pub(super) struct Wins;

impl Wins {
    const WIN: u64 = 0b10;
    const LOSS: u64 = 0b11;
    /// A code has bits for this many rays, from `FIRST_RAY` up.
    pub(super) const RAYS: u32 = 6;
    const FIRST_RAY: u32 = 2;

    /// The code of a position, from a bit that is set if it loses.
    #[inline(always)]
    pub(super) fn code(loses: u32) -> u64 {
        Wins::WIN | u64::from(loses)
    }

    #[inline(always)]
    pub(super) fn summary(has_option: bool, has_loss: bool) -> u64 {
        u64::from(has_option) << 1 | u64::from(has_loss)
    }

    #[inline(always)]
    pub(super) fn has_option(summary: u64) -> bool {
        summary & Wins::WIN != 0
    }

    /// The summary of the options on a `ray` whose first position has this `code`.
    #[inline(always)]
    pub(super) fn summary_of_ray(code: u64, ray: u32) -> u64 {
        code & Wins::WIN | code >> (Wins::FIRST_RAY + ray) & 1
    }

    /// What a cell's summary keeps of the `code` of the next position on its `ray`.
    #[inline(always)]
    pub(super) fn continued_ray(code: u64, ray: u32) -> u64 {
        (code & 1 << (Wins::FIRST_RAY + ray)) << u8::BITS
    }

    /// A cell's `code` with its ray bits. A position that loses is a loss on all its rays.
    #[inline(always)]
    pub(super) fn with_rays(code: u64, summary: u64) -> u64 {
        code | summary >> u8::BITS | (code & 1).wrapping_neg()
    }
}

impl Recurrence for Wins {
    type Entry = AtomicU8;

    const IS_WINS: bool = true;

    #[inline(always)]
    fn add(&mut self, _: usize, summary: u64, code: u64, _: i64) -> u64 {
        summary | code
    }

    #[inline(always)]
    fn is_settled(summary: u64) -> bool {
        summary & 1 == 1
    }

    #[inline(always)]
    fn matters(summary: u64, misere: bool) -> bool {
        Wins::is_settled(summary) || misere
    }

    #[inline(always)]
    fn finish(&mut self, _: usize, summary: u64, misere: bool) -> u64 {
        // In misère play, only a position that has an option can lose.
        let (deciding_bits, when_lost) = if misere { (Wins::LOSS, Wins::WIN) } else { (1, 0) };
        Wins::code((summary & deciding_bits == when_lost).into())
    }

    #[inline(always)]
    fn value(code: u64) -> i128 {
        (code & Wins::LOSS == Wins::WIN).into()
    }
}

/// A code is the Grundy value plus 1. A summary has a bit for each code below 64, and larger ones are kept aside.
#[derive(Default)]
pub(super) struct GrundyValues {
    /// For each cell, a bit for each code from 64 on.
    large: Vec<Vec<u64>>,
    /// How many cells have any such bit.
    cells_with_large: usize,
}

impl GrundyValues {
    #[inline(always)]
    fn add_large(&mut self, cell: usize, code: u64) {
        let (word, bit) = (code as usize / 64 - 1, 1 << (code % 64));
        match self.large.get_mut(cell).and_then(|words| words.get_mut(word)) {
            Some(bits) => *bits |= bit,
            None => self.add_word(cell, word, bit),
        }
    }

    #[cold]
    fn add_word(&mut self, cell: usize, word: usize, bit: u64) {
        self.large.resize(self.large.len().max(cell + 1), Vec::new());
        self.cells_with_large += usize::from(self.large[cell].is_empty());
        self.large[cell].resize(word + 1, 0);
        self.large[cell][word] = bit;
    }

    /// The least code from 64 on that the cell has not seen, if it has seen any. The cell starts afresh.
    fn take_large(&mut self, cell: usize) -> Option<u64> {
        let words = self.large.get_mut(cell).filter(|words| !words.is_empty())?;
        let full = words.iter().take_while(|&&word| word == u64::MAX).count();
        let least = 64 * (full as u64 + 1) + words.get(full).map_or(0, |word| word.trailing_ones().into());
        words.clear();
        self.cells_with_large -= 1;
        Some(least)
    }
}

impl Recurrence for GrundyValues {
    type Entry = AtomicU32;

    #[inline(always)]
    fn add(&mut self, cell: usize, summary: u64, code: u64, _: i64) -> u64 {
        if code < 64 {
            return summary | 1 << code;
        }
        self.add_large(cell, code);
        summary
    }

    #[inline(always)]
    fn finish(&mut self, cell: usize, summary: u64, misere: bool) -> u64 {
        let large = if self.cells_with_large > 0 { self.take_large(cell) } else { None };
        match (summary | 1).trailing_ones() {
            _ if misere && summary <= 1 && large.is_none() => 2,
            64 => large.unwrap_or(64),
            least => least.into(),
        }
    }

    #[inline(always)]
    fn value(code: u64) -> i128 {
        i128::from(code) - 1
    }
}

/// Grundy values of a rule with few options, which take a byte each. A code is the value plus 1, and a summary has a bit
/// for each code.
#[derive(Default)]
pub(super) struct SmallGrundyValues;

impl SmallGrundyValues {
    /// No Grundy value is above the number of options, so with this many every code is below 64.
    pub(super) const MOST_OPTIONS: u64 = 62;
}

impl Recurrence for SmallGrundyValues {
    type Entry = AtomicU8;

    #[inline(always)]
    fn add(&mut self, _: usize, summary: u64, code: u64, _: i64) -> u64 {
        summary | 1 << code
    }

    #[inline(always)]
    fn finish(&mut self, _: usize, summary: u64, misere: bool) -> u64 {
        if misere && summary <= 1 { 2 } else { (summary | 1).trailing_ones().into() }
    }

    #[inline(always)]
    fn value(code: u64) -> i128 {
        i128::from(code) - 1
    }
}

/// A code is `MIDDLE` less the score, so a move is worth its points plus the code. A summary is the best worth.
#[derive(Default)]
pub(super) struct Scores;

impl Scores {
    /// Points fit in 32 bits and a table has under 2^30 positions, so no score is half as large as this.
    const MIDDLE: i64 = 1 << 62;
}

impl Recurrence for Scores {
    type Entry = AtomicU64;

    #[inline(always)]
    fn add(&mut self, _: usize, summary: u64, code: u64, points: i64) -> u64 {
        (summary as i64).max(code as i64 + points) as u64
    }

    #[inline(always)]
    fn finish(&mut self, _: usize, summary: u64, _: bool) -> u64 {
        let score = if (summary as i64) < Scores::MIDDLE / 2 { 0 } else { summary as i64 - Scores::MIDDLE };
        (Scores::MIDDLE - score) as u64
    }

    #[inline(always)]
    fn value(code: u64) -> i128 {
        (Scores::MIDDLE - code as i64).into()
    }
}

/// The mover prefers an option with a larger code: `TOP` less the remoteness for a lost position, and 1 more than the
/// remoteness for a won one. A summary is the largest code.
#[derive(Default)]
pub(super) struct Remotenesses;

impl Remotenesses {
    const TOP: u64 = u32::MAX as u64;
}

impl Recurrence for Remotenesses {
    type Entry = AtomicU32;

    #[inline(always)]
    fn add(&mut self, _: usize, summary: u64, code: u64, _: i64) -> u64 {
        summary.max(code)
    }

    #[inline(always)]
    fn finish(&mut self, _: usize, summary: u64, misere: bool) -> u64 {
        match summary {
            0 if misere => 1,
            _ if summary > Remotenesses::TOP / 2 => Remotenesses::TOP - summary + 2,
            _ => Remotenesses::TOP - summary,
        }
    }

    #[inline(always)]
    fn value(code: u64) -> i128 {
        if code > Remotenesses::TOP / 2 { Remotenesses::TOP - code } else { code.saturating_sub(1) }.into()
    }
}
