//! The table's storage, and the filling of many tiles.

use std::ops::Range;

use super::job::{Failure, Job};
use super::recurrence::{Entry, GrundyValues, Recurrence, Remotenesses, Scores, SmallGrundyValues, Wins};
use super::tile::Worker;
use super::wave::{Progress, Work, in_parallel, touch_pages};
use crate::budget::Budget;
use crate::games::goal::Goal;
use crate::sequence::Bits;

/// Tiles are listed this many at a time.
const BATCH_TILES: usize = 1 << 13;
/// Fewer cells than this are not worth starting threads for.
const PARALLEL_CELLS: usize = 1 << 14;

/// Evenly spaced entries.
pub(super) struct Entries {
    pub(super) start: usize,
    pub(super) step: usize,
    pub(super) count: usize,
}

/// The entries of a table, for whichever recurrence fills them.
pub(super) trait Storage: Send {
    fn entry_bytes(&self) -> usize;
    fn len(&self) -> usize;
    fn resize(&mut self, entries: usize, threads: usize);
    /// Fills the positions of these ranks, given all lower ones.
    fn fill(&self, job: &Job, ranks: Range<u64>, budget: &Budget) -> Result<(), Failure>;
    fn value(&self, entry: usize) -> i128;
    fn read(&mut self, entries: Entries, out: &mut Vec<i128>);
    /// Appends a bit for each entry, which is set where the value is 0.
    fn read_zeros(&mut self, entries: Entries, out: &mut Bits);
}

/// An empty table for positions that have at most so many options.
pub(super) fn storage(goal: Goal, most_options: u64) -> Box<dyn Storage> {
    match goal {
        Goal::Win => Box::new(Values::<Wins>(Vec::new())),
        Goal::Grundy if most_options <= SmallGrundyValues::MOST_OPTIONS => {
            Box::new(Values::<SmallGrundyValues>(Vec::new()))
        }
        Goal::Grundy => Box::new(Values::<GrundyValues>(Vec::new())),
        Goal::Score => Box::new(Values::<Scores>(Vec::new())),
        Goal::Remoteness => Box::new(Values::<Remotenesses>(Vec::new())),
    }
}

struct Values<R: Recurrence>(Vec<R::Entry>);

fn fill_ranks(job: &Job, mut ranks: Range<u64>, budget: &Budget, work: &Work) -> Result<(), Failure> {
    let mut tiles = Vec::new();
    while !ranks.is_empty() {
        tiles.clear();
        ranks.start = job.layout.tiles(ranks.clone(), BATCH_TILES, &mut tiles);
        let turns = tiles.last().map_or(0, |last| last.turn - tiles[0].turn + 1);
        let threads = job.threads.min(turns / 2);
        let is_large = threads > 1 && tiles.iter().map(|tile| tile.len).sum::<usize>() >= PARALLEL_CELLS;
        // Which thread fails first is chance, so after a failure one thread finds the first in order.
        match is_large.then(|| in_parallel(&tiles, threads, budget, work)).flatten() {
            Some(spent) => budget.spend(spent)?,
            None => work(&mut tiles.iter(), &Progress::default(), budget)?,
        }
    }
    Ok(())
}

impl<R: Recurrence> Storage for Values<R> {
    fn entry_bytes(&self) -> usize {
        size_of::<R::Entry>()
    }

    fn len(&self) -> usize {
        self.0.len()
    }

    fn resize(&mut self, entries: usize, threads: usize) {
        let added = entries.saturating_sub(self.0.len());
        self.0.reserve(added);
        touch_pages(&mut self.0.spare_capacity_mut()[..added], threads);
        self.0.resize_with(entries, Default::default);
        if entries == 0 {
            self.0.shrink_to_fit();
        }
    }

    fn fill(&self, job: &Job, ranks: Range<u64>, budget: &Budget) -> Result<(), Failure> {
        let table = &self.0[..];
        fill_ranks(job, ranks, budget, &|tiles, progress, budget| {
            let mut worker = Worker::<R>::new(job, table, progress, budget);
            for tile in tiles {
                worker.fill(tile)?;
            }
            Ok(())
        })
    }

    fn value(&self, entry: usize) -> i128 {
        R::value(self.0[entry].get())
    }

    fn read(&mut self, Entries { start, step, count }: Entries, out: &mut Vec<i128>) {
        let value = |entry: &mut R::Entry| R::value(entry.get_exclusive());
        match step {
            1 => out.extend(self.0[start..start + count].iter_mut().map(value)),
            _ => out.extend(self.0[start..].iter_mut().step_by(step).take(count).map(value)),
        }
    }

    fn read_zeros(&mut self, Entries { start, step, count }: Entries, out: &mut Bits) {
        out.append(count, |done| {
            let entries = &mut self.0[start + done * step..];
            // Only a loop over consecutive entries is vectorised.
            match step {
                1 if entries.len() >= 64 => zeros::<R>(entries, 1, 64),
                2 if entries.len() >= 128 => {
                    even_bits(zeros::<R>(entries, 1, 64))
                        | even_bits(zeros::<R>(&mut entries[64..], 1, 64)) << 32
                }
                _ => zeros::<R>(entries, step, 64.min(count - done)),
            }
        });
    }
}

/// The bits of a word at even places, moved together.
#[inline(always)]
fn even_bits(word: u64) -> u64 {
    /// Each mask keeps groups of bits that are twice as wide as those of the one before.
    const MASKS: [u64; 5] = [
        0x3333_3333_3333_3333,
        0x0f0f_0f0f_0f0f_0f0f,
        0x00ff_00ff_00ff_00ff,
        0x0000_ffff_0000_ffff,
        0xffff_ffff,
    ];
    (0..MASKS.len())
        .fold(word & 0x5555_5555_5555_5555, |bits, round| (bits | bits >> (1 << round)) & MASKS[round])
}

/// A bit for each of up to 64 entries that are `step` apart, which is set where the value is 0.
#[inline(always)]
fn zeros<R: Recurrence>(entries: &mut [R::Entry], step: usize, count: usize) -> u64 {
    /// A product with this has the low bit of each byte of the other factor in its top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let (entries, mut flags) = (&mut entries[..=(count - 1) * step], [0; 64]);
    for (index, flag) in flags[..count].iter_mut().enumerate() {
        *flag = u8::from(R::value(entries[index * step].get_exclusive()) == 0);
    }
    let (eights, _) = flags.as_chunks();
    eights.iter().rfold(0, |word, &eight| word << 8 | u64::from_le_bytes(eight).wrapping_mul(GATHER) >> 56)
}
