//! The values of one game for one goal, from whichever of a lattice table, a dense table and a search is cheapest.
//!
//! A table computes every position in a box, and a search only those that play can reach, at some fifty times the cost
//! for each. Which is cheaper cannot be told beforehand. So the search runs until it has cost as much as the table
//! would, and then the two take turns with growing shares, until one has the answer.

use crate::budget::{Budget, STEP};
use crate::error::{Error, ErrorKind, Result};
use crate::games::convention::Convention;
use crate::games::dense::{DenseTable, Settings};
use crate::games::goal::Goal;
use crate::games::instance::Instance;
use crate::games::lattice::Lattice;
use crate::games::search::{Allowance, Search, out_of_reach};
use crate::games::watch::Extent;
use crate::phrase::{Command, Setting, phrase};
use crate::sequence::Bits;

/// One position's search may take this many times the limit on steps, which is some seconds.
pub(super) const SEARCH_STEP_FACTOR: u64 = 40;
/// The work of compiling a rule for a dense table, and the least work for each of its cells.
const TABLE_SETUP: u64 = 200_000;
const TABLE_CELL: u64 = 2;
/// The least work of a search for each position.
const SEARCH_CELL: u64 = 12 * STEP;
/// Reasoning about a rule costs about this much, so a game that takes less is simply searched.
const SHORT_SEARCH: u64 = 30_000;
/// After this much work, it is worth asking whether the search can end at all.
const LONG_SEARCH: u64 = 1_000_000;

/// What a query says about itself, which only makes tables quicker.
#[derive(Clone, Default)]
pub(super) struct Hints {
    pub(super) threads: usize,
    /// The far corner of the box that the query will read, if it reads enough of that to pay for a table.
    corner: Option<Vec<i128>>,
}

impl Hints {
    /// `extents` has the values of each coordinate, if all are known.
    pub(super) fn new(threads: usize, extents: Option<Vec<Extent>>) -> Hints {
        let corner = extents.and_then(|extents| {
            let read = extents.iter().try_fold(1, |cells: u128, extent| cells.checked_mul(extent.count))?;
            let size = |extent: &Extent| u128::try_from(extent.largest).ok().map(|largest| largest + 1);
            let cells = extents.iter().try_fold(1, |cells: u128, extent| cells.checked_mul(size(extent)?))?;
            is_worth_a_table(read.try_into().ok()?, cells.try_into().ok()?, 0)
                .then(|| extents.iter().map(|extent| extent.largest).collect())
        });
        Hints { threads, corner }
    }
}

/// Whether reading so many of a table's `cells` pays for it, after searches have cost this `rent`.
fn is_worth_a_table(read: u64, cells: u64, rent: u64) -> bool {
    read >= cells / 16 && read.saturating_mul(SEARCH_CELL).saturating_add(rent) >= TABLE_SETUP
}

/// What an evaluator is given for one question.
#[derive(Clone, Copy)]
pub(super) struct Means<'a> {
    pub(super) game: &'a Instance,
    pub(super) budget: &'a Budget,
    /// The bytes that the evaluators of other goals hold.
    pub(super) held_elsewhere: usize,
}

pub(super) struct Evaluator {
    pub(super) goal: Goal,
    lattice: Option<Lattice>,
    dense: Option<DenseTable>,
    pub(super) search: Search,
    /// Whether each search starts afresh and gives up soon, so that which heaps it reaches is the same in any order.
    is_brief: bool,
    /// Whether the search may stop at a losing option, once that has been asked.
    has_considered_stopping: bool,
    /// The work of the search since a dense table last took over.
    rent: u64,
    /// The last question that had no answer. A block that fails is read again in halves, which must not repeat it.
    failed: Option<(Vec<i128>, usize, Error)>,
}

impl Evaluator {
    /// `reading_order` lists the coordinates from the slowest to the fastest.
    pub(super) fn new(
        game: &Instance,
        convention: Convention,
        goal: Goal,
        reading_order: &[usize],
        is_brief: bool,
    ) -> Evaluator {
        let has_tables = !is_brief && !convention.overshoot && !game.rule.splits();
        let has_lattice =
            has_tables && game.rule.sides.len() == 1 && matches!(goal, Goal::Win | Goal::Grundy);
        let Convention { misere, score, .. } = convention;
        let settings = Settings { goal, misere, scores_amount: score, reading_order: reading_order.to_vec() };
        Evaluator {
            goal,
            lattice: has_lattice.then(|| Lattice::new(reading_order, goal == Goal::Grundy, misere)),
            dense: has_tables.then(|| DenseTable::new(settings)),
            search: Search::new(game, convention, goal),
            is_brief,
            has_considered_stopping: goal != Goal::Win,
            rent: 0,
            failed: None,
        }
    }

    pub(super) fn take_hints(&mut self, hints: &Hints) {
        if let Some(dense) = &mut self.dense {
            (dense.threads, dense.expected) = (hints.threads.max(1), hints.corner.clone());
        }
    }

    fn table_bytes(&self) -> usize {
        self.lattice.as_ref().map_or(0, Lattice::bytes) + self.dense.as_ref().map_or(0, DenseTable::bytes)
    }

    pub(super) fn bytes(&self) -> usize {
        self.table_bytes() + self.search.bytes()
    }

    /// The budget with only the memory that is left beside the `held` bytes.
    fn with_room(means: Means, held: usize) -> Budget {
        means
            .budget
            .with_memory(means.budget.limits.memory.saturating_sub((held + means.held_elsewhere) as u64))
    }

    /// Whether the lattice's table holds `position`, having grown if need be.
    #[inline]
    pub(super) fn is_in_lattice(&mut self, means: Means, position: &[i128]) -> bool {
        let Some(lattice) = self.lattice.as_mut().filter(|lattice| !lattice.is_refused) else { return false };
        let is_small = |cells: i128| self.rent + cells as u64 * SEARCH_CELL < SHORT_SEARCH;
        let cells = position
            .iter()
            .try_fold(1, |cells: i128, &coordinate| (coordinate < 1 << 12).then(|| cells * (coordinate + 1)));
        if lattice.bytes() == 0 && cells.is_some_and(|cells| cells < 1 << 12 && is_small(cells)) {
            return false;
        }
        lattice.holds(position) || lattice.grow(means.game, position, &Evaluator::with_room(means, 0))
    }

    /// Tries for a dense table that holds `position`, with at most so much `work`.
    fn buy_table(&mut self, means: Means, position: &[i128], work: u64) -> Result<bool> {
        let beside = self.lattice.as_ref().map_or(0, Lattice::bytes);
        let Some(dense) = &mut self.dense else { return Ok(false) };
        let mut budget = Evaluator::with_room(means, beside + self.search.bytes());
        // What the search has found is no loss where a table replaces it.
        if dense.cells_to(position, &budget).is_none()
            || self.search.bytes() as u64 > budget.limits.memory / 4
        {
            self.search.clear();
            budget = Evaluator::with_room(means, beside);
        }
        let is_held = dense.cover(means.game, position, &budget.share(work))?;
        if is_held {
            self.search.clear();
            self.rent = 0;
        }
        Ok(is_held)
    }

    /// The cells that a dense table lacks for `position`, if one is possible.
    fn missing_cells(&self, means: Means, position: &[i128]) -> Option<u64> {
        self.dense.as_ref()?.cells_to(position, &Evaluator::with_room(means, 0))
    }

    /// Whether a table holds the `count` positions that end at `last` along a row. A dense one is made if those are
    /// a good part of it.
    pub(super) fn has_row(&mut self, means: Means, last: &[i128], count: usize) -> Result<bool> {
        if self.is_in_lattice(means, last) || self.dense.as_ref().is_some_and(|dense| dense.holds(last)) {
            return Ok(true);
        }
        let Some(cells) = self.missing_cells(means, last) else { return Ok(false) };
        let is_wide = is_worth_a_table(count as u64, cells, self.rent);
        let is_near = self.dense.as_ref().is_some_and(|dense| dense.is_near(last) || dense.expects(last));
        Ok((is_wide || is_near) && self.buy_table(means, last, u64::MAX)?)
    }

    /// Appends the values of `count` positions from `first` on along `axis`, for which [`has_row`](Self::has_row) holds.
    pub(super) fn read(
        &mut self,
        first: &[i128],
        last: &[i128],
        side: usize,
        axis: usize,
        count: usize,
        out: &mut Vec<i128>,
    ) {
        match (&self.lattice, &mut self.dense) {
            (Some(lattice), _) if lattice.holds(last) => lattice.read(first, count, out),
            (_, dense) => dense.iter_mut().for_each(|dense| dense.read(first, side, axis, count, out)),
        }
    }

    /// Appends a bit for each such position, which is set where its value is 0.
    pub(super) fn read_zeros(
        &mut self,
        first: &[i128],
        last: &[i128],
        axis: usize,
        count: usize,
        out: &mut Bits,
    ) {
        match (&self.lattice, &mut self.dense) {
            (Some(lattice), _) if lattice.holds(last) => lattice.read_zeros(first, count, out),
            (_, dense) => dense.iter_mut().for_each(|dense| dense.read_zeros(first, axis, count, out)),
        }
    }

    /// The value of a position that a table holds already.
    #[inline]
    pub(super) fn stored(&self, position: &[i128], side: usize) -> Option<i128> {
        match (&self.lattice, &self.dense) {
            (Some(lattice), _) if lattice.holds(position) => Some(lattice.value(position).into()),
            (_, Some(dense)) if dense.holds(position) => Some(dense.value(position, side)),
            _ => None,
        }
    }

    /// The value of a position, or of a sum whose goal is not additive. `parts` holds the coordinates of each in turn.
    pub(super) fn value(&mut self, means: Means, parts: &[i128], side: usize) -> Result<i128> {
        if let Some((_, _, error)) =
            self.failed.as_ref().filter(|failed| failed.0 == parts && failed.1 == side)
        {
            return Err(error.clone());
        }
        let found = if parts.len() == means.game.rule.coordinates.len() {
            self.position_value(means, parts, side)
        } else {
            self.searched(means, parts, side, u64::MAX)
                .transpose()
                .unwrap_or_else(|| Err(crate::budget::Stop::Share.into()))
        };
        found.inspect_err(|error| {
            self.failed = (!error.is_fatal()).then(|| (parts.to_vec(), side, error.clone()))
        })
    }

    fn position_value(&mut self, means: Means, position: &[i128], side: usize) -> Result<i128> {
        self.has_row(means, position, 1)?;
        if let Some(value) = self.stored(position, side) {
            return Ok(value);
        }
        let price = |cells: u64| TABLE_SETUP.saturating_add(cells.saturating_mul(TABLE_CELL));
        let most_table_work = means.budget.limits.steps.saturating_mul(4 * SEARCH_STEP_FACTOR * STEP);
        if self.rent < SHORT_SEARCH && !self.is_brief {
            if let Ok(Some(value)) = self.searched(means, position, side, SHORT_SEARCH) {
                return Ok(value);
            }
            self.rent = self.rent.max(SHORT_SEARCH);
            return self.position_value(means, position, side);
        }
        let (mut share, mut is_long) = (TABLE_SETUP, self.is_brief);
        loop {
            let price =
                self.missing_cells(means, position).map(price).filter(|&price| price <= most_table_work);
            let until_purchase =
                price.map_or(u64::MAX, |price| price.saturating_sub(self.rent).max(share / 4));
            let work = if is_long { until_purchase } else { until_purchase.min(LONG_SEARCH) };
            let search_error = match self.searched(means, position, side, work) {
                Ok(Some(value)) => return Ok(value),
                Ok(None) => None,
                Err(error) if price.is_some() && error.kind() == ErrorKind::Undecided => Some(error),
                Err(error) => return Err(error),
            };
            if !std::mem::replace(&mut is_long, true) && price.is_none() {
                self.refuse_if_hopeless(means, position)?;
            }
            if price.is_some_and(|price| self.rent >= price) || search_error.is_some() {
                share = if search_error.is_some() {
                    most_table_work
                } else {
                    self.rent.saturating_mul(16).min(most_table_work)
                };
                if self.buy_table(means, position, share)?
                    && let Some(value) = self.stored(position, side)
                {
                    return Ok(value);
                }
                // After a table has failed with all that it may have, the search goes on to its own limit.
                share = if share == most_table_work { u64::MAX } else { share };
            }
            search_error.map_or(Ok(()), Err)?;
        }
    }

    fn search_steps(&self, budget: &Budget) -> u64 {
        if self.is_brief {
            budget.limits.steps / SEARCH_STEP_FACTOR
        } else {
            budget.limits.steps.saturating_mul(SEARCH_STEP_FACTOR)
        }
    }

    /// The value from the search, or `None` if that needs more `work`. What it has found by then is kept.
    fn searched(&mut self, means: Means, parts: &[i128], side: usize, work: u64) -> Result<Option<i128>> {
        if !self.has_considered_stopping && work > SHORT_SEARCH {
            self.has_considered_stopping = true;
            self.search.stops_early = means.game.rule.play_must_end(means.game.sides());
        }
        if self.is_brief {
            self.search.clear();
        }
        let (budget, before) = (means.budget.share(work), means.budget.spent());
        let limit = usize::try_from(budget.limits.memory).unwrap_or(usize::MAX);
        let bytes = limit.saturating_sub(means.held_elsewhere + self.table_bytes());
        let was_empty = self.search.known() == 0;
        let allowance = Allowance { budget: &budget, steps: self.search_steps(&budget), bytes };
        let mut found = self.search.value(parts, side, allowance);
        // What earlier questions have left in memory must not be the reason for a refusal.
        if found.is_err() && !was_empty && self.search.bytes() > bytes / 2 && budget.left() > 0 {
            self.search.clear();
            found = self.search.value(parts, side, allowance);
        }
        self.rent = self.rent.saturating_add(means.budget.spent() - before);
        means.budget.check()?;
        match found {
            Err(error)
                if error.kind() == ErrorKind::Undecided && budget.left() == 0 && means.budget.left() > 0 =>
            {
                Ok(None)
            }
            found => found.map(Some),
        }
    }

    /// Fails at once if the search must visit more positions than the limits allow.
    fn refuse_if_hopeless(&self, means: Means, position: &[i128]) -> Result<()> {
        let moves =
            means.game.rule.least_length_of_play(means.game.sides(), position, self.search.stops_early);
        let (steps, memory) = (self.search_steps(means.budget), means.budget.limits.memory);
        let error = if moves > u128::from(memory / 4) {
            out_of_reach(format!("{} MB", memory.div_ceil(1 << 20)), Setting::MaxMemory)
        } else if moves > u128::from(steps) + self.search.known() as u128 {
            out_of_reach(format!("{steps} steps"), Setting::MaxSteps)
        } else {
            return Ok(());
        };
        Err(error.help(phrase![
            format!("play from here can last at least {moves} moves; "),
            Command::Discover,
            " looks for a formula instead"
        ]))
    }
}
