//! The last pass over a tile, which goes through its cells in order. Each value may be an option of the next cell, so the
//! cost is the length of that chain of dependencies.

use std::hint::select_unpredictable;

use super::read::add_run;
use super::{Aside, Failure, LONG_RUN, Lane, Worker};
use crate::games::dense::layout::{TILE, Tile};
use crate::games::dense::program::RECENT;
use crate::games::dense::recurrence::{Entry, Recurrence, Wins};
use crate::vector::Vectorised;

/// Finds the cells that lose unless a recent option does. It writes 1 for those, and 0 for the others.
struct MayLose<'a> {
    summaries: &'a [u64],
    recent: &'a [u32],
    misere: bool,
    out: &'a mut [u32],
}

impl Vectorised for MayLose<'_> {
    type Output = ();

    #[inline(always)]
    fn run<const WORDS: usize>(self) {
        for (out, (&summary, &recent)) in self.out.iter_mut().zip(self.summaries.iter().zip(self.recent)) {
            let wins_by_default = self.misere & !Wins::has_option(summary) & (recent == 0);
            *out = u32::from(!Wins::is_settled(summary) & !wins_by_default);
        }
    }
}

impl<R: Recurrence> Worker<'_, R> {
    /// Adds the options that were put aside, and writes the values.
    pub(super) fn write_values(&mut self, tile: &Tile) -> Result<(), Failure> {
        let has_aside = self.aside.iter().any(|aside| !aside.singles.is_empty() || !aside.runs.is_empty());
        let has_near = if R::IS_WINS { !self.recent.is_empty() } else { self.aside[0].previous.is_some() };
        // The usual cases get code of their own, from which the compiler removes what they do not have.
        match (self.summaries.len(), has_near, has_aside) {
            (1, false, false) => self.write_cells::<1, false, false>(tile)?,
            (1, false, true) => self.write_cells::<1, false, true>(tile)?,
            (1, true, false) if R::IS_WINS => self.write_from_recent::<1>(tile),
            (1, true, false) => self.write_cells::<1, true, false>(tile)?,
            (1, true, true) => self.write_cells::<1, true, true>(tile)?,
            (_, true, false) if R::IS_WINS => self.write_from_recent::<2>(tile),
            (_, true, true) if R::IS_WINS => self.write_cells::<2, true, true>(tile)?,
            _ => self.write_cells::<2, false, true>(tile)?,
        }
        Ok(())
    }

    /// Adds the bits for rays to the wins that have been written.
    pub(super) fn write_rays(&self, tile: &Tile) {
        let (table, entry_step) = (self.table, tile.entry_step);
        for (side, summaries) in self.summaries.iter().enumerate() {
            let mut entry = tile.first_entry + side;
            for &summary in &summaries[..tile.len] {
                table[entry].set(Wins::with_rays(table[entry].get(), summary));
                entry = entry.wrapping_add_signed(entry_step);
            }
        }
    }

    /// Bit d is set if the entry d + 1 before the tile loses.
    fn recent_losses(&self, tile: &Tile) -> u32 {
        let earlier = &self.table[tile.first_entry.saturating_sub(RECENT)..tile.first_entry];
        earlier.iter().fold(0, |losses, entry| losses << 1 | (entry.get() & 1) as u32)
    }

    /// Writes wins whose only options within the tile are recent ones. The chain from cell to cell is then three
    /// instructions on one word.
    #[inline(never)]
    fn write_from_recent<const SIDES: usize>(&self, tile: &Tile) {
        let (mut may_lose, misere) = ([[0; TILE]; SIDES], self.job.misere);
        let (summaries, recent) = (&self.summaries[..SIDES], &self.recent[..SIDES]);
        for (side, out) in may_lose.iter_mut().enumerate() {
            self.backend.run(MayLose { summaries: &summaries[side], recent: &recent[side], misere, out });
        }
        let mut losses = self.recent_losses(tile);
        let (cells, _) = self.table[tile.first_entry..][..SIDES * tile.len].as_chunks::<SIDES>();
        for (lane, entries) in cells.iter().enumerate().take(TILE) {
            // No side's option lies in its own cell, so the sides need not wait for each other.
            let before_cell = losses;
            for (side, entry) in entries.iter().enumerate() {
                let has_no_loss = (recent[side][lane] >> side) & before_cell == 0;
                let loses = select_unpredictable(has_no_loss, may_lose[side][lane], 0);
                losses = (losses << 1).wrapping_add(loses);
                entry.set(Wins::code(loses));
            }
        }
    }

    /// With `HAS_NEAR`, the nearest options are not read back from the table. They are the recent ones for wins, and
    /// otherwise the previous cell.
    #[inline(never)]
    fn write_cells<const SIDES: usize, const HAS_NEAR: bool, const HAS_ASIDE: bool>(
        &mut self,
        tile: &Tile,
    ) -> Result<(), Failure> {
        let mut losses = if HAS_NEAR && R::IS_WINS { self.recent_losses(tile) } else { 0 };
        let (table, recurrence, misere) = (self.table, &mut self.recurrence, self.job.misere);
        let (summaries, aside) = (&self.summaries[..SIDES], &self.aside[..SIDES]);
        let previous_points = aside[0].previous.as_ref().unwrap_or(&[0; TILE]);
        let (mut entry, entry_step) = (tile.first_entry, tile.entry_step);
        let mut code = if HAS_NEAR { table[entry - 1].get() } else { 0 };
        for lane in 0..tile.len.min(TILE) {
            for side in 0..SIDES {
                let (cell, mut summary) = (side * TILE + lane, summaries[side][lane]);
                if HAS_NEAR && R::IS_WINS {
                    let recent = self.recent[side][lane];
                    summary |= Wins::summary(recent != 0, recent & losses != 0);
                } else if HAS_NEAR {
                    summary = recurrence.add(cell, summary, code, previous_points[lane].into());
                }
                if HAS_ASIDE {
                    let Aside { singles, runs, .. } = &aside[side];
                    for [starts, points] in singles {
                        summary = recurrence.add(
                            cell,
                            summary,
                            table[starts[lane] as usize].get(),
                            points[lane].into(),
                        );
                    }
                    for run in runs {
                        let run = run.each_ref().map(|register: &Lane| register[lane]);
                        summary = add_run(recurrence, table, cell, summary, run);
                        if run[2] >= LONG_RUN {
                            self.budget.spend(LONG_RUN as u64)?;
                        }
                    }
                }
                code = recurrence.finish(cell, summary, misere);
                table[entry + side].set(code);
                losses = losses << 1 | (code & 1) as u32;
            }
            entry = entry.wrapping_add_signed(entry_step);
        }
        Ok(())
    }
}
