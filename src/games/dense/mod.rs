//! A table over a box of positions, for any rule whose moves leave one position.
//!
//! The cells are filled in an order in which every option comes earlier, a tile of cells at a time. Nothing is
//! interpreted at a cell. A vector program first works out where the options of the whole tile lie in the table, as a
//! first entry, a stride and a count for each family of moves. The cost is then that of reading those entries.
//!
//! The box and the order are guessed from a few positions. Every option is then either proved from the rule, or checked
//! as the table is filled, to lie earlier in the box. So a finished table also shows that play in it ends.
//!
//! | file | job |
//! |---|---|
//! | `layout`, `choose` | the box and the order, and how they are guessed |
//! | `program`, `prepare`, `compile` | the vector program, and how a rule becomes one |
//! | `recurrence` | how a value follows from those of the options |
//! | `job`, `tile`, `fill` | what a fill reads, and running the program on one tile and on many |
//! | `wave` | sharing the tiles among threads |

mod choose;
mod compile;
mod fill;
mod job;
mod layout;
mod prepare;
mod program;
mod recurrence;
#[cfg(test)]
mod tests;
mod tile;
mod wave;

pub(super) use choose::closed_box;
use choose::{Move, Prober};
use fill::{Storage, storage};
use job::{Failure, Job};
use layout::Layout;
use program::Program;

use super::goal::Goal;
use super::instance::Instance;
use crate::budget::{Afforded, Budget, Stop};
use crate::sequence::Bits;

/// How often a layout is guessed again after an option has turned out not to fit it.
const MOST_GUESSES: usize = 8;
/// The table is filled this fraction further than was asked, so that rows read one by one are computed in batches.
const AHEAD_DIVISOR: u64 = 16;

/// What a table holds, and for which kind of play.
#[derive(Clone, Debug)]
pub(super) struct Settings {
    pub(super) goal: Goal,
    pub(super) misere: bool,
    /// Whether each move scores what it takes.
    pub(super) scores_amount: bool,
    /// The coordinates from the slowest to the fastest, as the table will be read.
    pub(super) reading_order: Vec<usize>,
}

pub(super) struct DenseTable {
    settings: Settings,
    pub(super) threads: usize,
    /// The farthest position that will probably be asked for, so that the box need not grow step by step.
    pub(super) expected: Option<Vec<i128>>,
    plan: Option<(Layout, Vec<Program>)>,
    storage: Box<dyn Storage>,
    /// The bytes of the goal's widest entry. Whether a table fits is judged by this, before the rule is compiled.
    entry_bytes: usize,
    /// Every position of a lower rank is filled.
    done: u64,
    /// Moves that an earlier layout got wrong.
    counterexamples: Vec<Move>,
    /// Whether the game has turned out to have no such table.
    is_refused: bool,
}

impl DenseTable {
    pub(super) fn new(settings: Settings) -> DenseTable {
        let storage = storage(settings.goal, u64::MAX);
        DenseTable {
            entry_bytes: storage.entry_bytes(),
            storage,
            settings,
            threads: 1,
            expected: None,
            plan: None,
            done: 0,
            counterexamples: Vec::new(),
            is_refused: false,
        }
    }

    pub(super) fn bytes(&self) -> usize {
        self.storage.len() * self.storage.entry_bytes()
    }

    fn layout(&self) -> Option<&Layout> {
        self.plan.as_ref().map(|(layout, _)| layout)
    }

    #[inline]
    pub(super) fn holds(&self, position: &[i128]) -> bool {
        self.layout().and_then(|layout| layout.rank(position)).is_some_and(|rank| rank < self.done)
    }

    /// Whether the table has only to go on for a little to hold `position`.
    pub(super) fn is_near(&self, position: &[i128]) -> bool {
        let rank = self.layout().and_then(|layout| layout.rank(position));
        rank.is_some_and(|rank| rank < 2 * self.done) && !self.is_refused
    }

    /// Whether `position` lies in the box that will probably be read.
    pub(super) fn expects(&self, position: &[i128]) -> bool {
        self.expected
            .as_ref()
            .is_some_and(|corner| corner.iter().zip(position).all(|(far, part)| part <= far))
    }

    /// Says about how many more cells it takes to hold `position`, unless that is plainly impossible.
    pub(super) fn cells_to(&self, position: &[i128], budget: &Budget) -> Option<u64> {
        let grow = |cells: u64, &coordinate: &i128| {
            cells.checked_mul(u64::try_from(coordinate).ok()?.checked_add(1)?)
        };
        let cells = position.iter().try_fold(1, grow).filter(|_| !self.is_refused)?;
        budget.hold(usize::try_from(cells).ok()?.checked_mul(self.entry_bytes)?).ok()?;
        Some(cells.saturating_sub(self.storage.len() as u64))
    }

    /// Whether every part of the rule runs in vector lanes, with nothing left to the plain evaluator.
    pub(super) fn is_vectorised(&self) -> bool {
        self.plan.iter().flat_map(|(_, programs)| programs).all(|program| program.is_vectorised)
    }

    /// Makes the table hold `position`, and says whether the rule, the memory and the budget's share allow that.
    pub(super) fn cover(&mut self, game: &Instance, position: &[i128], budget: &Budget) -> Afforded<bool> {
        while !self.is_refused && !self.holds(position) {
            let has_room = self.layout().is_some_and(|layout| layout.rank(position).is_some());
            if !has_room && !self.lay_out(game, position, budget) {
                return budget.check().map(|()| false);
            }
            match self.fill_to(game, position, budget) {
                Ok(()) => {}
                Err(Failure::Stopped(Stop::Share | Stop::Memory)) => return Ok(false),
                Err(Failure::Stopped(stop)) => return Err(stop),
                Err(Failure::Stray(from)) if self.counterexamples.len() < MOST_GUESSES => {
                    let prober = Prober { game, budget };
                    let stray = self.layout().and_then(|layout| prober.stray_move(layout, &from));
                    self.is_refused = stray.is_none();
                    self.counterexamples.extend(stray);
                    self.plan = None;
                }
                Err(Failure::Stray(_) | Failure::Unfit) => self.is_refused = true,
            }
        }
        if self.is_refused && self.plan.is_none() {
            self.storage.resize(0, 1);
        }
        Ok(self.holds(position))
    }

    /// Chooses a box that holds `position` and the present box, and compiles the rule for it.
    fn lay_out(&mut self, game: &Instance, position: &[i128], budget: &Budget) -> bool {
        let prober = Prober { game, budget };
        let most_entries = budget.limits.memory / self.entry_bytes as u64;
        let choose = |corner: &[i128], old: Option<&Layout>| {
            prober.layout(corner, old, &self.settings, &self.counterexamples, most_entries)
        };
        let for_all = self
            .expected
            .as_ref()
            .filter(|_| self.expects(position))
            .and_then(|corner| choose(corner, None).ok());
        let chosen = for_all.map_or_else(|| choose(position, self.layout()), Ok);
        let layout = match chosen {
            Ok(layout) => layout,
            Err(obstacle) => {
                self.is_refused = obstacle == choose::Obstacle::Rule;
                return false;
            }
        };
        let compile = |varying: Vec<usize>| compile::program(game, &self.settings, &layout, varying, budget);
        let Some(programs) = layout.line_kinds().into_iter().map(compile).collect::<Option<Vec<_>>>() else {
            self.is_refused = true;
            return false;
        };
        let most_options = programs.iter().map(|program| program.most_options).max().unwrap_or(0);
        let empty = storage(self.settings.goal, most_options);
        // A larger box can have moves that the old one lacks, and those can change what an entry holds.
        let keeps_entries = self.plan.as_ref().is_some_and(|(old_layout, old_programs)| {
            layout.continues(old_layout)
                && empty.entry_bytes() == self.storage.entry_bytes()
                && programs[0].rays == old_programs[0].rays
        });
        if !keeps_entries {
            (self.storage, self.done) = (empty, 0);
        }
        self.plan = Some((layout, programs));
        true
    }

    fn fill_to(&mut self, game: &Instance, position: &[i128], budget: &Budget) -> Result<(), Failure> {
        let Some((layout, programs)) = &self.plan else { return Err(Failure::Unfit) };
        let needed = layout.end_of_line(layout.rank(position).ok_or(Failure::Unfit)? + 1);
        let ahead = layout.end_of_line(self.done + self.done / AHEAD_DIVISOR).max(needed);
        let job = Job { game, layout, programs, misere: self.settings.misere, threads: self.threads };
        let mut fill = |end: u64| {
            let entries = layout.entries_below(end);
            budget.hold(entries * self.storage.entry_bytes())?;
            self.storage.resize(entries.max(self.storage.len()), self.threads);
            self.storage.fill(&job, self.done..end, budget).map(|()| end)
        };
        // What lies beyond the position must not decide whether it has an answer.
        self.done =
            fill(ahead).or_else(|failure| if ahead > needed { fill(needed) } else { Err(failure) })?;
        Ok(())
    }

    /// The value of a position that the table holds.
    #[inline]
    pub(super) fn value(&self, position: &[i128], side: usize) -> i128 {
        self.layout().map_or(0, |layout| self.storage.value(layout.entry(position) + side))
    }

    /// The entries of `count` positions, from `first` on along `axis`.
    fn entries(&self, first: &[i128], side: usize, axis: usize, count: usize) -> fill::Entries {
        let (start, step) =
            self.layout().map_or((0, 0), |layout| (layout.entry(first) + side, layout.strides[axis]));
        fill::Entries { start, step, count }
    }

    /// Appends the values of `count` positions that the table holds, from `first` on along `axis`.
    pub(super) fn read(
        &mut self,
        first: &[i128],
        side: usize,
        axis: usize,
        count: usize,
        out: &mut Vec<i128>,
    ) {
        let entries = self.entries(first, side, axis, count);
        self.storage.read(entries, out);
    }

    /// Appends a bit for each such position, which is set where its value is 0.
    pub(super) fn read_zeros(&mut self, first: &[i128], axis: usize, count: usize, out: &mut Bits) {
        let entries = self.entries(first, 0, axis, count);
        self.storage.read_zeros(entries, out);
    }
}
