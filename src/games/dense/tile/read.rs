//! Reading options that are filled already, for all the cells of a tile.

use super::{Failure, LONG_RUN, Lane, Worker};
use crate::games::dense::layout::{TILE, Tile};
use crate::games::dense::program::{Options, Ray, Register, Run};
use crate::games::dense::recurrence::{Entry, Recurrence, Wins};

/// The summary with a run of options added.
#[inline(always)]
pub(super) fn add_run<R: Recurrence>(
    recurrence: &mut R,
    table: &[R::Entry],
    cell: usize,
    mut summary: u64,
    run: [i32; 5],
) -> u64 {
    let [start, points, count, stride, points_step] = run;
    let (mut entry, mut points) = (start as usize, i64::from(points));
    for _ in 0..count {
        if R::is_settled(summary) {
            break;
        }
        summary = recurrence.add(cell, summary, table[entry].get(), points);
        entry = entry.wrapping_add_signed(stride as isize);
        points += i64::from(points_step);
    }
    summary
}

/// Replaces each summary with what `add` makes of its lane, the summary and the code of the lane's entry.
#[inline(never)]
fn gather(
    table: &[impl Entry],
    entries: &Lane,
    summaries: &mut [u64],
    mut add: impl FnMut(usize, u64, u64) -> u64,
) {
    /// The compiler does not unroll a loop that checks bounds, so the lanes go in groups of a fixed size.
    const GROUP: usize = 8;
    let mut add_group = |first: usize, summaries: &mut [u64], entries: &[i32]| {
        for (index, (summary, &entry)) in summaries.iter_mut().zip(entries).enumerate() {
            *summary = add((first + index) % TILE, *summary, table[entry as u32 as usize].get());
        }
    };
    let (groups, rest) = summaries.as_chunks_mut::<GROUP>();
    for (index, (group, entries)) in groups.iter_mut().zip(entries.as_chunks::<GROUP>().0).enumerate() {
        add_group(index * GROUP, group, entries);
    }
    add_group(groups.len() * GROUP, rest, &entries[groups.len() * GROUP..]);
}

impl<R: Recurrence> Worker<'_, R> {
    /// Adds options that are the same for every cell. Their summary is found once, and added like one option.
    pub(super) fn add_shared(&mut self, tile: &Tile, options: &Options, active: Register) {
        let registers = &self.machines[tile.kind].registers;
        let [count, stride] =
            options.run.map_or([1, 0], |run| [registers[run.count][0], registers[run.stride][0]]);
        let shared = add_run(
            &mut self.recurrence,
            self.table,
            0,
            0,
            [registers[options.start][0], 0, count, stride, 0],
        );
        if R::matters(shared, self.job.misere) {
            for (summary, &is_active) in
                self.summaries[options.side].iter_mut().zip(&registers[active][..tile.len])
            {
                *summary = self.recurrence.add(0, *summary, if is_active != 0 { shared } else { 0 }, 0);
            }
        }
    }

    /// Adds the options that each cell has for itself.
    pub(super) fn add_each(&mut self, tile: &Tile, options: &Options) -> Result<(), Failure> {
        match options.run {
            None => self.add_singles(tile, options),
            Some(run) if R::IS_WINS && run.is_nested => self.add_nested_runs(tile, options, run),
            Some(run) => self.add_runs(tile, options, run)?,
        }
        Ok(())
    }

    fn add_singles(&mut self, tile: &Tile, options: &Options) {
        let (registers, table, recurrence) =
            (&self.machines[tile.kind].registers, self.table, &mut self.recurrence);
        let (starts, points) = (&registers[options.start], &registers[options.points]);
        let (summaries, first_cell) = (&mut self.summaries[options.side][..tile.len], options.side * TILE);
        match options.ray.filter(|_| R::IS_WINS) {
            None => gather(table, starts, summaries, move |lane, summary, code| {
                recurrence.add(first_cell + lane, summary, code, points[lane].into())
            }),
            Some(Ray::Options(ray)) => gather(table, starts, summaries, move |_, summary, code| {
                summary | Wins::summary_of_ray(code, ray)
            }),
            Some(Ray::Continuation(ray)) => gather(table, starts, summaries, move |_, summary, code| {
                summary | Wins::continued_ray(code, ray)
            }),
        }
    }

    /// Adds runs that differ only in their counts. A cell wins by them if its run reaches the first loss.
    fn add_nested_runs(&mut self, tile: &Tile, options: &Options, run: Run) {
        let registers = &self.machines[tile.kind].registers;
        let (start, stride) = (registers[options.start][0], registers[run.stride][0]);
        let counts = &registers[run.count][..tile.len];
        let longest = counts.iter().fold(0, |longest, &count| count.max(longest));
        let wins = |index: &i32| !Wins::is_settled(self.table[(start + index * stride) as usize].get());
        let leading_wins = (0..longest).take_while(wins).count() as i32;
        for (summary, &count) in self.summaries[options.side].iter_mut().zip(counts) {
            *summary |= Wins::summary(count > 0, count > leading_wins);
        }
    }

    #[inline(never)]
    fn add_runs(&mut self, tile: &Tile, options: &Options, run: Run) -> Result<(), Failure> {
        let (registers, table, recurrence) =
            (&self.machines[tile.kind].registers, self.table, &mut self.recurrence);
        let [starts, points, counts, strides, points_steps] =
            [options.start, options.points, run.count, run.stride, run.points_step]
                .map(|register| &registers[register]);
        let first_cell = options.side * TILE;
        let summaries = &mut self.summaries[options.side];
        for lane in 0..tile.len.min(TILE) {
            let run = [starts[lane], points[lane], counts[lane], strides[lane], points_steps[lane]];
            summaries[lane] = add_run(recurrence, table, first_cell + lane, summaries[lane], run);
            if counts[lane] >= LONG_RUN {
                self.budget.spend(LONG_RUN as u64)?;
            }
        }
        Ok(())
    }
}
