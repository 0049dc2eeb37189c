//! The Grundy values of a code, heap by heap. The cost is the splits of each heap, of which most are skipped
//! where few heaps have *rare* values: those with an even number of bits under a mask. Any other value is the
//! XOR of a rare one and a common one, so it shows among the splits with a rare part or not at all.

use super::code::Code;

/// Choosing a mask costs the square of the number of values.
const MOST_MASKED: usize = 4096;

#[derive(Default)]
pub(super) struct Kernel {
    pub(super) values: Vec<u32>,
    /// Splits looked at so far.
    pub(super) steps: u64,
    /// With 0, every value is rare and none is listed.
    pub(super) mask: u32,
    /// The heaps from 1 on that have a rare value.
    rare: Vec<usize>,
    /// Where splits are needed many times: the values of each heap's splits in two.
    pairs: Vec<Vec<u32>>,
    pub(super) stored_pairs: usize,
    /// Its length is a power of two above every value, so it holds every XOR.
    seen: Vec<bool>,
}

fn is_rare(value: u32, mask: u32) -> bool {
    (value & mask).count_ones().is_multiple_of(2)
}

impl Kernel {
    pub(super) fn grow(&mut self, code: &Code, misere: bool, heaps: usize) {
        let keeps_pairs = code.most_parts() == 3 || (code.most_parts() == 2 && code.largest_take().is_none());
        if !keeps_pairs && code.most_parts() == 2 {
            self.choose_mask();
        }
        self.seen.resize(self.seen.len().max(2), false);
        for heap in self.values.len()..heaps {
            if keeps_pairs {
                self.keep_pairs(heap);
            }
            self.seen.fill(false);
            self.steps += self.seen.len() as u64 / 16;
            let value = self.mex(code, heap, keeps_pairs);
            let value = if misere && !self.seen.contains(&true) { 1 } else { value };
            self.values.push(value);
            self.rare.extend((self.mask != 0 && heap > 0 && is_rare(value, self.mask)).then_some(heap));
            self.seen.resize(self.seen.len().max((value as usize + 1).next_power_of_two()), false);
        }
    }

    fn choose_mask(&mut self) {
        let mut counts = vec![0; self.seen.len()];
        self.values.iter().for_each(|&value| counts[value as usize] += 1);
        let rare = |&mask: &u32| {
            (0..).zip(&counts).filter(|own| is_rare(own.0, mask)).map(|own| own.1).sum::<usize>()
        };
        let best = (1..counts.len() as u32).filter(|_| counts.len() <= MOST_MASKED).min_by_key(rare);
        self.mask = best.filter(|mask| 4 * rare(mask) < self.values.len()).unwrap_or(0);
        let is_listed = |&heap: &usize| self.mask != 0 && is_rare(self.values[heap], self.mask);
        self.rare = (1..self.values.len()).filter(is_listed).collect();
    }

    fn keep_pairs(&mut self, heap: usize) {
        self.seen.fill(false);
        (1..=heap / 2)
            .for_each(|part| self.seen[(self.values[part] ^ self.values[heap - part]) as usize] = true);
        self.pairs.push((0..).zip(&self.seen).filter(|own| *own.1).map(|own| own.0).collect());
        self.stored_pairs += self.pairs[heap].len();
        self.steps += heap as u64;
    }

    fn mex(&mut self, code: &Code, heap: usize, keeps_pairs: bool) -> u32 {
        let Kernel { values, steps, mask, rare, pairs, seen, .. } = self;
        let (values, seen) = (&values[..], &mut seen[..]);
        for (taken, digit) in code.takes(heap) {
            let rest = heap - taken;
            *steps += 8;
            if digit & (if rest == 0 { 1 } else { 2 }) != 0 {
                seen[values[rest] as usize] = true;
            }
            let mut beside = |value: u32, others: &[u32]| {
                others.iter().for_each(|other| seen[(value ^ other) as usize] = true);
                *steps += others.len() as u64;
            };
            if digit & 8 != 0 {
                (1..=rest / 3).for_each(|part| beside(values[part], &pairs[rest - part]));
            }
            if digit & 4 != 0 && keeps_pairs {
                beside(0, &pairs[rest]);
            } else if digit & 4 != 0 {
                let parts = &rare[..rare.partition_point(|&part| part < rest)];
                let halves = parts
                    .binary_search(&(rest / 2))
                    .ok()
                    .filter(|_| code.is_unequal && rest.is_multiple_of(2));
                for parts in halves.map_or([parts, &[]], |index| [&parts[..index], &parts[index + 1..]]) {
                    parts.iter().for_each(|&part| seen[(values[part] ^ values[rest - part]) as usize] = true);
                }
                *steps += parts.len() as u64;
            }
        }
        let mut least = seen.iter().take_while(|&&seen| seen).count();
        // The other splits are gone through only while the least value missing is a rare one.
        for (taken, _) in code.takes(heap).filter(|take| take.1 & 4 != 0 && !keeps_pairs) {
            let rest = heap - taken;
            let half = rest.saturating_sub(code.is_unequal.into()) / 2;
            for first in (1..=half).step_by(64) {
                if least == seen.len() || !is_rare(least as u32, *mask) {
                    return least as u32;
                }
                let end = (first + 64).min(half + 1);
                let splits =
                    values[first..end].iter().zip(values[rest + 1 - end..=rest - first].iter().rev());
                splits.for_each(|(one, other)| seen[(one ^ other) as usize] = true);
                *steps += 64;
                least += seen[least..].iter().take_while(|&&seen| seen).count();
            }
        }
        least as u32
    }
}
