//! Fills tiles on several threads.
//!
//! Threads take lines in turn. Before one reads options on earlier lines, it waits until those are written, so the
//! threads follow each other across the table in a wave.

use std::mem::MaybeUninit;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use super::job::Failure;
use super::layout::Tile;
use crate::budget::Budget;
use crate::limits::STACK_BYTES;

/// Fills some tiles, in the order given.
pub(super) type Work<'a> =
    dyn Fn(&mut dyn Iterator<Item = &Tile>, &Progress, &Budget) -> Result<(), Failure> + Sync + 'a;

/// The rank of the next tile of one thread. It has a cache line to itself, because its thread writes it often.
#[repr(align(128))]
struct Frontier(AtomicU64);

/// How far each thread has come. A thread that works alone needs no frontier.
#[derive(Default)]
pub(super) struct Progress {
    frontiers: Vec<Frontier>,
    has_failed: AtomicBool,
}

impl Progress {
    /// Waits until every position whose rank is below `end` is written.
    #[inline]
    pub(super) fn wait_for(&self, end: u64) -> Result<(), Failure> {
        /// A wait that is longer than this many spins suggests that the other thread has no processor.
        const SPINS: u32 = 2000;
        for Frontier(frontier) in &self.frontiers {
            let mut spins = 0;
            while frontier.load(Ordering::Acquire) < end {
                if self.has_failed.load(Ordering::Relaxed) {
                    return Err(Failure::Unfit);
                }
                spins += 1;
                if spins < SPINS { std::hint::spin_loop() } else { std::thread::yield_now() }
            }
        }
        Ok(())
    }
}

/// Tells the other threads of a failure or a panic, unless it is forgotten.
struct Alarm<'a>(&'a AtomicBool);

impl Drop for Alarm<'_> {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

/// Writes to each page of fresh `memory`. The system takes longer to map a page than we take to clear it, and this shares
/// that time among the threads.
pub(super) fn touch_pages<T: Default + Send>(memory: &mut [MaybeUninit<T>], threads: usize) {
    const PAGE_BYTES: usize = 1 << 12;
    /// A thread is not started for less.
    const SHARE_BYTES: usize = 1 << 18;
    let threads = threads.min(size_of_val(memory) / SHARE_BYTES);
    if threads < 2 {
        return;
    }
    let touch = |share: &mut [MaybeUninit<T>]| {
        share.iter_mut().step_by(PAGE_BYTES / size_of::<T>()).for_each(|place| _ = place.write(T::default()));
    };
    let mut shares = memory.chunks_mut(memory.len().div_ceil(threads));
    let own = shares.next();
    std::thread::scope(|scope| {
        // If a thread cannot start, its pages are mapped when they are cleared.
        shares.for_each(|share| _ = std::thread::Builder::new().spawn_scoped(scope, move || touch(share)));
        own.into_iter().for_each(touch);
    });
}

/// Fills the `tiles` on several threads, and gives the work that it took. The result is `None` if anything went
/// wrong, or if the budget's share ran out.
pub(super) fn in_parallel(tiles: &[Tile], threads: usize, budget: &Budget, work: &Work) -> Option<u64> {
    let turns = |thread: usize| tiles.iter().filter(move |tile| tile.turn % threads == thread);
    let frontier =
        |thread: usize| Frontier(AtomicU64::new(turns(thread).next().map_or(u64::MAX, |tile| tile.rank)));
    let progress = Progress { frontiers: (0..threads).map(frontier).collect(), ..Progress::default() };
    let run = |thread: usize, budget: Budget| {
        let (alarm, frontier) = (Alarm(&progress.has_failed), &progress.frontiers[thread].0);
        let mut announced = turns(thread).inspect(|tile| frontier.store(tile.rank, Ordering::Release));
        work(&mut announced, &progress, &budget).ok()?;
        frontier.store(u64::MAX, Ordering::Release);
        std::mem::forget(alarm);
        Some(budget.spent())
    };
    std::thread::scope(|scope| {
        let fork = || budget.fork().share(budget.left());
        let start = |thread: usize| {
            let (budget, run) = (fork(), &run);
            let spawned = std::thread::Builder::new()
                .stack_size(STACK_BYTES)
                .spawn_scoped(scope, move || run(thread, budget));
            spawned.inspect_err(|_| progress.has_failed.store(true, Ordering::Relaxed)).ok()
        };
        let others = Vec::from_iter((1..threads).map(start));
        let spent = run(0, fork());
        others.into_iter().fold(spent, |spent, thread| Some(thread?.join().ok()?? + spent?))
    })
}
