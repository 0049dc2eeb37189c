//! One point of the grid, solved: what a command's visit sees.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::block::{Block, Cells};
use super::computed::{Computed, Needs};
use super::cursor::Cursor;
use super::job::Job;
use crate::error::{Error, Result};
use crate::games::subtraction::Values;
use crate::games::subtraction::period::Periodicity;
use crate::games::subtraction::solution::{Solution, Solver, Want};
use crate::lang::{Env, Expression, Fault, HeapRange, UNKNOWN, Value};

/// Heaps in a block: enough to hide compiling an expression, few enough for the second-level cache.
const BLOCK: usize = 1 << 15;

/// A solved point, apart from the storage for its cells.
#[derive(Debug)]
pub(crate) struct Site<'j> {
    pub(crate) job: &'j Job,
    pub(super) needs: Needs,
    slots: Vec<i128>,
    heaps: Vec<HeapRange>,
    solver: Solver,
    stopped: &'j AtomicBool,
}

/// One worker's current point. Its storage is reused for the next.
#[derive(Debug)]
pub(crate) struct Point<'j> {
    site: Site<'j>,
    cells: Cells,
}

impl<'j> std::ops::Deref for Point<'j> {
    type Target = Site<'j>;

    fn deref(&self) -> &Site<'j> {
        &self.site
    }
}

/// What became of a point.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Arrival {
    Outside,
    /// It belongs to the grid, but `--where` rejects its period.
    Rejected,
    Solved,
}

impl<'j> Point<'j> {
    pub(super) fn new(job: &'j Job, needs: Needs, stopped: &'j AtomicBool) -> Point<'j> {
        let needs = job
            .filter
            .periods
            .iter()
            .chain(&job.filter.cells)
            .fold(needs, |needs, part| needs | job.needs(part));
        let mut solver = Solver::new(job.limits);
        solver.trust_observed = job.trust_observed;
        let site =
            Site { job, needs, slots: vec![UNKNOWN; job.scope.len()], heaps: Vec::new(), solver, stopped };
        Point { site, cells: Cells::default() }
    }

    #[inline]
    pub(super) fn arrive(&mut self, cursor: &Cursor) -> Result<Arrival> {
        let site = &mut self.site;
        let job = site.job;
        site.slots.iter_mut().zip(&cursor.slots).for_each(|(slot, value)| *slot = *value);
        if !job.admits(&site.slots)? {
            return Ok(Arrival::Outside);
        }
        if job.has_heaps() {
            site.heaps = job.heaps_at(&site.slots, cursor.row)?;
            if site.heaps.is_empty() && site.needs.has(Needs::HEAP) && job.common_heaps()?.is_some() {
                return Ok(Arrival::Outside);
            }
        }
        site.solve()?;
        for part in &job.filter.periods {
            if site.value(part)? == Value::Number(0) {
                return Ok(Arrival::Rejected);
            }
        }
        Ok(Arrival::Solved)
    }

    /// Gives `visit` the point's heaps in order, a block at a time, without those that `--where` rejects.
    pub(crate) fn blocks(
        &mut self,
        mut visit: impl FnMut(&mut Block) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        let Point { site, cells } = self;
        site.afford_cells()?;
        for range in &site.heaps {
            let count = range.count.to_u128().unwrap_or(u128::MAX);
            let (mut done, mut size): (u128, usize) = (0, BLOCK);
            while done < count && !site.stopped.load(Ordering::Relaxed) {
                let len = (count - done).min(size as u128) as usize;
                let mut block = match Block::load(site, cells, range.heap(done), &range.step, len) {
                    // Heaps before the first one out of reach are still visited.
                    Err(_) if len > 1 => {
                        size = len / 2;
                        continue;
                    }
                    block => block?,
                };
                site.job.filter.cells.iter().try_for_each(|part| block.keep(part))?;
                if block.len() > 0 && visit(&mut block)?.is_break() {
                    return Ok(());
                }
                done += len as u128;
            }
        }
        Ok(())
    }
}

impl Site<'_> {
    #[inline]
    fn solve(&mut self) -> Result<()> {
        let needs = self.needs;
        let want = |values: Values, has_cells: bool, period: Needs| {
            let ranges = self.heaps.iter().filter(|_| has_cells);
            ranges.fold(Want { period: needs.has(period), ..Want::default() }, |want, range| {
                want.reading(range, values)
            })
        };
        let if_cheap = needs.has(Needs::CHEAP_GRUNDY) && !needs.has(Needs::GRUNDY);
        let grundy = Want {
            if_cheap,
            ..want(Values::Grundy, if_cheap || needs.has(Needs::GRUNDY), Needs::GRUNDY_PERIOD)
        };
        let outcome = want(Values::Outcome, needs.has(Needs::WIN), Needs::PERIOD);
        match self.solver.solve(&self.job.game, &self.slots, [outcome, grundy]).map(drop) {
            Err(_) if if_cheap && !grundy.period => {
                _ = self.solver.solve(&self.job.game, &self.slots, [outcome, Want::default()])?
            }
            solved => solved?,
        }
        let solution = self.solver.solution();
        for (values, period) in
            [(Values::Outcome, Computed::Period), (Values::Grundy, Computed::GrundyPeriod)]
        {
            let periodicity = solution.periodicity(values);
            let repeat = if self.job.trust_observed { periodicity.found() } else { periodicity.proved() };
            let slot = self.job.slot(period);
            self.slots[slot] = repeat.and_then(|repeat| repeat.period.try_into().ok()).unwrap_or(UNKNOWN);
            self.slots[slot + 1] =
                repeat.and_then(|repeat| repeat.preperiod.try_into().ok()).unwrap_or(UNKNOWN);
        }
        Ok(())
    }

    /// Fails as undecided if any of the heaps is out of reach, before a long table is begun.
    pub(crate) fn reaches_all(&self) -> Result<()> {
        let needed = [(Values::Outcome, Needs::WIN), (Values::Grundy, Needs::GRUNDY)]
            .into_iter()
            .filter(|sequence| self.needs.has(sequence.1));
        needed.into_iter().try_for_each(|(values, _)| {
            self.heaps.iter().try_for_each(|range| self.solution().reaches(values, &range.largest()))
        })
    }

    /// Refuses a point whose heaps, if every point had as many, would pass the limit on cells.
    fn afford_cells(&self) -> Result<()> {
        let heaps: BigUint = self.heaps.iter().map(|range| &range.count).sum();
        if heaps * self.job.points().unwrap_or(1) > self.job.limits.cells.into() {
            Err(self.job.too_many_cells())
        } else {
            Ok(())
        }
    }

    #[inline]
    pub(crate) fn parameters(&self) -> &[i128] {
        &self.slots[..self.job.heap_slot()]
    }

    /// "a=1, b=5".
    pub(crate) fn describe(&self) -> String {
        self.job.describe_point(self.parameters())
    }

    /// "a=1, b=5, n=7", for the `position` "n=7".
    pub(crate) fn describe_with(&self, position: &str) -> String {
        if self.parameters().is_empty() {
            position.to_string()
        } else {
            format!("{}, {position}", self.describe())
        }
    }

    pub(crate) fn heaps(&self) -> &[HeapRange] {
        &self.heaps
    }

    #[inline]
    pub(crate) fn solution(&self) -> &Solution {
        self.solver.solution()
    }

    /// The point's own values; those of a heap are unknown.
    #[inline]
    pub(crate) fn env(&self) -> Env<'_> {
        Env { slots: &self.slots, steps: self.job.limits.steps }
    }

    /// The value of an expression that reads no heap. Reading a period that is not proved is undecided.
    #[inline]
    pub(crate) fn value<'e>(&self, expression: &'e Expression) -> Result<Value<'e>> {
        expression.value(self.env()).map_err(|fault| self.explain(expression, &fault))
    }

    #[cold]
    pub(crate) fn explain(&self, expression: &Expression, fault: &Fault) -> Error {
        let Some(slot) = fault.unknown_slot().filter(|&slot| slot >= self.job.slot(Computed::Period)) else {
            return expression.show(fault);
        };
        let values =
            if slot >= self.job.slot(Computed::GrundyPeriod) { Values::Grundy } else { Values::Outcome };
        let further = "--max-heaps N searches further";
        let (why, fix) = match self.solution().periodicity(values) {
            Periodicity::Proved(_) => return expression.show(fault),
            Periodicity::Aperiodic => {
                ("the sequence is proved to have no period".to_string(), "leave such games out with --where")
            }
            Periodicity::Observed { repeat, searched } => (
                format!("period {} is only observed in {searched} heaps, not proved", repeat.period),
                further,
            ),
            Periodicity::None { searched } => (format!("no period was found in {searched} heaps"), further),
        };
        Error::undecided(format!("undecided: `{}` is needed, but {why}", self.job.scope[slot])).help(fix)
    }
}
