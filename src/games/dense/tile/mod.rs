//! Filling one tile. Options that lie before the tile are read family by family, in tight loops. Those that may lie
//! within it are put aside, and read cell by cell as the values are written.

mod read;
mod registers;
mod write;

use crate::budget::{Budget, STEP};
use crate::games::dense::job::{Failure, Job};
use crate::games::dense::layout::{Order, TILE, Tile};
use crate::games::dense::program::{Lanes, LoopValues, Options, Program, RECENT, Register, Stage};
use crate::games::dense::recurrence::Recurrence;
use crate::games::dense::wave::Progress;
use crate::lang::{Env, Progression};
use crate::vector::{Backend, Vectorised};
use registers::{Lane, Registers, padded};

/// More families than this are not put aside for one tile.
const MOST_ASIDE: usize = 4096;
/// A run at least this long is charged a little more as it is read, so that cancellation is noticed soon.
const LONG_RUN: i32 = 1 << 14;

/// The registers of one program.
struct Machine<'a> {
    program: &'a Program,
    registers: Registers,
    /// The tile that was filled last.
    last_tile: Option<Tile>,
}

/// Options that were put aside: copies of their registers.
#[derive(Default)]
struct Aside {
    /// The points of an option that is, for every cell, the entry just before its own.
    previous: Option<Lane>,
    /// The entries and the points of the other single options.
    singles: Vec<[Lane; 2]>,
    /// The starts, points, counts, strides and steps of the points.
    runs: Vec<[Lane; 5]>,
}

/// One thread's means of filling tiles.
pub(super) struct Worker<'a, R: Recurrence> {
    job: &'a Job<'a>,
    table: &'a [R::Entry],
    progress: &'a Progress,
    budget: &'a Budget,
    backend: Backend,
    machines: Vec<Machine<'a>>,
    recurrence: R,
    /// For each side, the summary of each cell's options so far.
    summaries: Vec<[u64; TILE]>,
    aside: Vec<Aside>,
    /// For each side and cell, bit d is set if the entry d + 1 before it is an option. It is empty if no cell has one.
    recent: Vec<[u32; TILE]>,
}

/// Marks one recent option of each cell.
struct MarkRecent<'a> {
    masks: &'a mut [u32],
    distances: &'a [i32],
    guards: &'a [i32],
}

impl Vectorised for MarkRecent<'_> {
    type Output = ();

    #[inline(always)]
    fn run<const WORDS: usize>(self) {
        for (mask, (&distance, &guard)) in self.masks.iter_mut().zip(self.distances.iter().zip(self.guards)) {
            *mask |= u32::from(guard != 0).wrapping_shl(distance.wrapping_sub(1) as u32);
        }
    }
}

/// The highest entry among some options, and their number.
struct Extent<'a> {
    starts: &'a [i32],
    /// The counts and the strides.
    run: Option<[&'a [i32]; 2]>,
}

impl Vectorised for Extent<'_> {
    type Output = (usize, u64);

    #[inline(always)]
    fn run<const WORDS: usize>(self) -> (usize, u64) {
        let Some([counts, strides]) = self.run else {
            return (
                self.starts.iter().fold(0, |highest, &start| highest.max(start)) as usize,
                self.starts.len() as u64,
            );
        };
        let (mut highest, mut total) = (0, 0);
        for ((&start, &count), &stride) in self.starts.iter().zip(counts).zip(strides) {
            let end = start.wrapping_add(count.wrapping_sub(1).wrapping_mul(stride.max(0)));
            highest = highest.max(if count > 0 { end } else { 0 });
            total += count.max(0) as u64;
        }
        (highest as usize, total)
    }
}

/// Whether each cell of the tile has the entry just before its own in `entries`.
fn are_previous(tile: &Tile, entries: &Lane) -> bool {
    let first = tile.first_entry as i32 - 1;
    let differences =
        entries[..tile.len].iter().zip(0..TILE as i32).map(|(entry, lane)| entry ^ (first + lane));
    tile.entry_step == 1
        && entries[0] == first
        && differences.fold(0, |any, difference| any | difference) == 0
}

impl<'a, R: Recurrence> Worker<'a, R> {
    pub(super) fn new(
        job: &'a Job,
        table: &'a [R::Entry],
        progress: &'a Progress,
        budget: &'a Budget,
    ) -> Worker<'a, R> {
        let backend = Backend::best();
        let machine = |program: &'a Program| Machine {
            program,
            registers: Registers::new(program, backend),
            last_tile: None,
        };
        Worker {
            job,
            table,
            progress,
            budget,
            backend,
            machines: job.programs.iter().map(machine).collect(),
            recurrence: R::default(),
            summaries: vec![[0; TILE]; job.layout.sides],
            aside: (0..job.layout.sides).map(|_| Aside::default()).collect(),
            recent: Vec::new(),
        }
    }

    fn register(&self, tile: &Tile, register: Register) -> &[i32] {
        &self.machines[tile.kind].registers[register][..tile.len]
    }

    /// Lets `write` fill an input, and computes all that depends on it.
    fn set_input(
        &mut self,
        tile: &Tile,
        input: usize,
        write: impl FnOnce(&mut [i32]),
    ) -> Result<(), Failure> {
        let Machine { program, registers, .. } = &mut self.machines[tile.kind];
        let input = &program.inputs[input];
        registers.set(input, tile.len, write);
        Ok(self.budget.spend(((1 + input.dependents.len()) * (4 + tile.len / 16)) as u64)?)
    }

    pub(super) fn fill(&mut self, tile: &Tile) -> Result<(), Failure> {
        let (layout, program) = (self.job.layout, self.machines[tile.kind].program);
        // Short lines all have the same varying coordinates, so what depends on those alone is computed once.
        let varying = &program.axes[..program.varying_axes];
        let is_same = self.machines[tile.kind].last_tile.replace(*tile).is_some_and(|last| {
            last.len == tile.len && varying.iter().all(|&axis| last.first[axis] == tile.first[axis])
        });
        for (input, &axis) in program.axes.iter().enumerate() {
            if input >= program.varying_axes {
                self.set_input(tile, input, |lanes| lanes.fill(tile.first[axis]))?;
            } else if !is_same {
                self.set_input(tile, input, |lanes| layout.coordinates(tile, axis, lanes))?;
            }
        }
        for (summaries, aside) in self.summaries.iter_mut().zip(&mut self.aside) {
            summaries[..tile.len].fill(0);
            aside.previous = None;
            aside.singles.clear();
            aside.runs.clear();
        }
        self.recent.clear();
        self.stages(tile, &program.stages)?;
        self.write_values(tile)?;
        if R::IS_WINS && !program.rays.is_empty() {
            self.write_rays(tile);
        }
        Ok(())
    }

    fn stages(&mut self, tile: &Tile, stages: &[Stage]) -> Result<(), Failure> {
        stages.iter().try_for_each(|stage| match stage {
            Stage::Options(options) => self.options(tile, options),
            &Stage::Recent { side, distance, guard, leaves_line } => {
                if leaves_line && tile.rank < tile.line_rank + RECENT as u64 {
                    self.progress.wait_for(tile.line_rank)?;
                }
                self.recent.resize(self.summaries.len(), [0; TILE]);
                let registers = &self.machines[tile.kind].registers;
                let masks = &mut self.recent[side][..padded(tile.len)];
                self.backend.run(MarkRecent {
                    masks,
                    distances: &registers[distance],
                    guards: &registers[guard],
                });
                Ok(())
            }
            Stage::Evaluate { expr, lanes, input } => {
                let mut values = [0; TILE];
                self.for_each_active(tile, lanes, &mut |lane, env| {
                    values[lane] = self.in_lane(tile, expr.eval(env)?)?;
                    Ok(())
                })?;
                self.set_input(tile, *input, |lanes| lanes.copy_from_slice(&values[..tile.len]))
            }
            Stage::Loop { values, input, body } => self.run_loop(tile, values, *input, body),
        })
    }

    fn run_loop(
        &mut self,
        tile: &Tile,
        values: &LoopValues,
        input: usize,
        body: &[Stage],
    ) -> Result<(), Failure> {
        let most_rounds = match values {
            LoopValues::Counter(counts) => self.register(tile, *counts).iter().copied().max().unwrap_or(0),
            _ => 0,
        };
        let can_end_early = R::IS_WINS && body.iter().all(Stage::only_reads);
        let mut with_each = |values: &mut dyn Iterator<Item = i32>| {
            for (round, value) in values.enumerate() {
                if can_end_early && round % 8 == 0 && self.is_settled(tile) {
                    break;
                }
                self.set_input(tile, input, |lanes| lanes.fill(value))?;
                self.stages(tile, body)?;
            }
            Ok(())
        };
        match values {
            LoopValues::Fixed(members) => with_each(&mut members.iter().copied()),
            LoopValues::Counter(_) => with_each(&mut (0..most_rounds)),
            LoopValues::PerCell { family, index, lanes } => {
                let mut lists = vec![Vec::new(); tile.len];
                self.for_each_active(tile, lanes, &mut |lane, env| {
                    let runs = family.loop_values(*index, env)?;
                    let count = runs.iter().map(Progression::count).fold(0, u128::saturating_add);
                    self.budget
                        .hold(usize::try_from(count).unwrap_or(usize::MAX).saturating_mul(32 * TILE))?;
                    let members = runs.into_iter().flat_map(Progression::iter);
                    lists[lane] =
                        members.map(|member| self.in_lane(tile, member)).collect::<Result<_, _>>()?;
                    Ok(())
                })?;
                let absent = -self.machines[tile.kind].program.largest_evaluated - 1;
                for place in 0..lists.iter().map(Vec::len).max().unwrap_or(0) {
                    let member = |(lane, list): (&mut i32, &Vec<i32>)| {
                        *lane = list.get(place).copied().unwrap_or(absent)
                    };
                    self.set_input(tile, input, |lanes| lanes.iter_mut().zip(&lists).for_each(member))?;
                    self.stages(tile, body)?;
                }
                Ok(())
            }
        }
    }

    /// Whether no further option can change the value of any cell.
    fn is_settled(&self, tile: &Tile) -> bool {
        self.summaries.iter().all(|summaries| {
            R::is_settled(summaries[..tile.len].iter().fold(u64::MAX, |all, summary| all & summary))
        })
    }

    /// A value from the plain evaluator, if it is within the range for which the program was compiled.
    fn in_lane(&self, tile: &Tile, value: i128) -> Result<i32, Failure> {
        let largest = self.machines[tile.kind].program.largest_evaluated;
        if value.abs() <= largest.into() { Ok(value as i32) } else { Err(Failure::Unfit) }
    }

    /// Gives `each` every active lane, with the values of the rule's slots in it.
    fn for_each_active(
        &self,
        tile: &Tile,
        lanes: &Lanes,
        each: &mut dyn FnMut(usize, Env) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let parameters = &self.job.game.parameters;
        let mut slots = parameters.clone();
        for lane in (0..tile.len).filter(|&lane| self.register(tile, lanes.active)[lane] != 0) {
            slots.truncate(parameters.len());
            slots.extend(lanes.slots.iter().map(|&register| i128::from(self.register(tile, register)[lane])));
            self.budget.spend(3 * STEP)?;
            each(lane, Env { slots: &slots, budget: self.budget })?;
        }
        Ok(())
    }

    /// The position of one cell of the tile.
    fn position(&self, tile: &Tile, lane: usize) -> Vec<i128> {
        let program = self.machines[tile.kind].program;
        let mut position =
            Vec::from_iter(tile.first[..program.axes.len()].iter().map(|&part| i128::from(part)));
        for (input, &axis) in program.inputs.iter().zip(&program.axes[..program.varying_axes]) {
            position[axis] = self.register(tile, input.register)[lane].into();
        }
        position
    }

    fn options(&mut self, tile: &Tile, options: &Options) -> Result<(), Failure> {
        if let Some(strays) = options.stray.map(|stray| self.register(tile, stray))
            && strays.iter().fold(0, |any, stray| any | stray) != 0
        {
            return Err(Failure::Stray(
                self.position(tile, strays.iter().take_while(|&&stray| stray == 0).count()),
            ));
        }
        let registers = &self.machines[tile.kind].registers;
        let lanes = if options.shared_by.is_some() { 1 } else { tile.len };
        let run =
            options.run.map(|run| [run.count, run.stride].map(|register| &registers[register][..lanes]));
        let starts = &registers[options.start][..if lanes > 1 { padded(lanes) } else { 1 }];
        let (highest, count) = self.backend.run(Extent { starts, run });
        if highest == 0 {
            return Ok(());
        }
        self.budget.spend(count)?;
        let layout = self.job.layout;
        let is_lexicographic = matches!(layout.order, Order::Lexicographic(_));
        if options.leaves_line && self.job.threads > 1 {
            let end = if is_lexicographic { ((highest - 1) / layout.sides + 1) as u64 } else { u64::MAX };
            self.progress.wait_for(end.min(tile.line_rank))?;
        }
        match options.shared_by {
            Some(active) => self.add_shared(tile, options, active),
            None if is_lexicographic && highest >= tile.first_entry => return self.put_aside(tile, options),
            None => return self.add_each(tile, options),
        }
        Ok(())
    }

    fn put_aside(&mut self, tile: &Tile, options: &Options) -> Result<(), Failure> {
        let (registers, aside) = (&self.machines[tile.kind].registers, &mut self.aside[options.side]);
        let (starts, points) = (&registers[options.start], &registers[options.points]);
        match options.run {
            None if !R::IS_WINS && aside.previous.is_none() && are_previous(tile, starts) => {
                aside.previous = Some(*points)
            }
            None => aside.singles.push([*starts, *points]),
            Some(run) => aside.runs.push(
                [options.start, options.points, run.count, run.stride, run.points_step]
                    .map(|register| registers[register]),
            ),
        }
        if aside.singles.len() + aside.runs.len() > MOST_ASIDE { Err(Failure::Unfit) } else { Ok(()) }
    }
}
