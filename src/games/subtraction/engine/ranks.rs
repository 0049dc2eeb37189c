//! Losing heaps for a rule that reads the heap. The cost is evaluating the rule: an interval of moves
//! then takes two look-ups in a running count of losing heaps, whatever its width.

use crate::error::Result;
use crate::games::Convention;
use crate::games::subtraction::moves::{HeapRule, Scratch};
use crate::sequence::Bits;

#[derive(Debug)]
pub(crate) struct Ranks {
    pub(crate) losing: Bits,
    pub(crate) work: u64,
    /// The losing heaps before each word.
    before: Vec<usize>,
    convention: Convention,
}

impl Ranks {
    pub(crate) fn new(convention: Convention) -> Ranks {
        Ranks { losing: Bits::default(), work: 0, before: vec![0], convention }
    }

    /// The losing heaps below `heap`.
    fn below(&self, heap: usize) -> usize {
        self.before[heap / 64]
            + (self.losing.word(heap / 64 * 64) & ((1 << (heap % 64)) - 1)).count_ones() as usize
    }

    pub(crate) fn extend(&mut self, rule: &HeapRule, heaps: usize) -> Result<()> {
        let mut scratch = Scratch::default();
        for heap in self.losing.len()..heaps {
            let (legal, beyond) = rule.at(heap as u128, self.convention.overshoot, &mut scratch)?;
            let mut moves = legal.intervals().iter();
            let wins = if legal.intervals().is_empty() && beyond.is_none() {
                self.convention.misere
            } else {
                moves.any(|moves| {
                    self.below(heap - moves.low as usize + 1) > self.below(heap - moves.high as usize)
                }) || (beyond.is_some() && self.losing.get(0))
            };
            self.losing.push(!wins);
            if heap % 64 == 63 {
                self.before.push(self.below(heap) + usize::from(!wins));
            }
            self.work += scratch.work();
        }
        Ok(())
    }
}
