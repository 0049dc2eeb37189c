//! One point of the grid, solved: what a query's visit sees.

use std::cell::RefCell;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::context::LastGame;
use super::cursor::Cursor;
use super::job::Job;
use crate::error::{Error, Result};
use crate::games::{Line, Needs, Quantity, Reading, Solved};
use crate::lang::{BlockEvaluator, Env, Expression, Fault, HeapRange, Value};
use crate::limits::Cancel;
use crate::phrase::{Setting, phrase};
use crate::place::Place;
use crate::sequence::{Column, Evidence, Periodicity, UNKNOWN};

/// One worker's current point. Its storage is reused for the next, and so is its solution if the game is the same.
pub(crate) struct Point<'j> {
    pub(crate) job: &'j Job,
    pub(super) needs: Needs,
    /// The quantities read a block at a time, each with its slot.
    pub(super) values: Vec<(usize, Quantity)>,
    /// Each periodic quantity that is read, with the slot of its period; that of its preperiod follows.
    periods: Vec<(usize, Quantity)>,
    slots: Vec<i128>,
    pub(crate) heaps: Vec<HeapRange>,
    pub(super) game: LastGame,
    pub(super) storage: RefCell<(Vec<Column>, BlockEvaluator)>,
    /// Set once nobody will read further results.
    pub(super) stopped: Cancel,
}

impl<'j> Point<'j> {
    pub(super) fn new(
        job: &'j Job,
        needs: &Needs,
        stopped: Cancel,
        last: Option<LastGame>,
    ) -> Result<Point<'j>> {
        let filters = job.filter.periods.iter().chain(&job.filter.cells);
        let needs = filters
            .fold(Needs { trusts_observed: job.trusts_observed, ..needs.clone() }, |needs, part| {
                job.needing(needs, part)
            });
        let (variables, limits) = (&job.scope[..=job.heap_slot()], job.context.limits);
        let key =
            (job.rule.text().to_string(), job.game.convention, variables.to_vec(), needs.clone(), limits);
        let game = match last.filter(|last| last.key == key) {
            Some(last) => last,
            None => {
                let names = job.rule.parameters();
                let parameters = (0..variables.len()).filter(|&slot| names.contains(&variables[slot]));
                let solved = job.rule.solver(variables, job.game.convention, &needs, limits)?;
                LastGame {
                    key,
                    solved,
                    parameters: parameters.map(|slot| (slot, 0)).collect(),
                    is_started: false,
                }
            }
        };
        let slotted = |quantities: &[Quantity], reading: fn(Quantity) -> Reading| {
            quantities.iter().map(|&own| Ok((job.slot(reading(own))?, own))).collect::<Result<_>>()
        };
        let (values, periods) =
            (slotted(&needs.values, Reading::Value)?, slotted(&needs.periods, Reading::Period)?);
        let (slots, storage) = (vec![UNKNOWN; job.scope.len()], RefCell::default());
        Ok(Point { job, needs, values, periods, slots, heaps: Vec::new(), game, storage, stopped })
    }

    /// Moves to the point with these values; false if it is no part of the grid.
    #[inline]
    pub(super) fn arrive(&mut self, cursor: &Cursor) -> Result<bool> {
        let job = self.job;
        self.slots.iter_mut().zip(&cursor.slots).for_each(|(slot, value)| *slot = *value);
        if !job.filter.points.iter().try_fold(true, |kept, part| Ok::<_, Error>(kept && self.holds(part)?))? {
            return Ok(false);
        }
        if job.has_heaps() {
            self.heaps = job.heaps_at(&self.slots, cursor.row)?;
        }
        Ok(!(self.heaps.is_empty() && self.needs.positions && job.common_heaps()?.is_some()))
    }

    /// Turns to this point's game, which fails if the rule makes no sense here.
    #[inline]
    pub(crate) fn start(&mut self) -> Result<()> {
        let LastGame { solved, parameters, is_started, .. } = &mut self.game;
        for (slot, value) in parameters {
            *is_started &= std::mem::replace(value, self.slots[*slot]) == *value;
        }
        if !*is_started {
            solved.start(&self.slots)?;
            *is_started = true;
        }
        Ok(())
    }

    /// False if the filter rejects the game's period.
    #[inline]
    pub(super) fn solve(&mut self) -> Result<bool> {
        self.start()?;
        self.game.solved.extend(&self.slots, &self.heaps)?;
        for &(slot, quantity) in &self.periods {
            let periodicity = self.game.solved.periodicity(quantity);
            let cycle = if self.needs.trusts_observed { periodicity.found() } else { periodicity.proved() };
            let number =
                |length: Option<u128>| length.and_then(|length| length.try_into().ok()).unwrap_or(UNKNOWN);
            self.slots[slot] = number(cycle.map(|cycle| cycle.period));
            self.slots[slot + 1] = number(cycle.map(|cycle| cycle.preperiod));
        }
        self.job.filter.periods.iter().try_fold(true, |kept, part| Ok(kept && self.holds(part)?))
    }

    /// Fails as undecided if any of the heaps is out of reach, before a long table is begun.
    pub(crate) fn reaches_all(&self) -> Result<()> {
        let reaches = |quantity| {
            self.heaps.iter().try_for_each(|heaps| self.solved().reaches(quantity, self.line(heaps)))
        };
        self.values.iter().try_for_each(|&(_, quantity)| reaches(quantity))
    }

    /// The values of the grid's variables.
    #[inline]
    pub(crate) fn variables(&self) -> &[i128] {
        &self.slots[..self.job.heap_slot()]
    }

    pub(crate) fn place(&self) -> Place {
        Place::of(self.job.variables(), self.variables())
    }

    pub(crate) fn line<'a>(&'a self, heaps: &'a HeapRange) -> Line<'a> {
        Line { slots: &self.slots, heaps }
    }

    #[inline]
    pub(crate) fn solved(&self) -> &dyn Solved {
        &*self.game.solved
    }

    /// Whether a period that is only observed may answer here.
    pub(crate) fn trusts_observed(&self) -> bool {
        let is_observed = |&own: &Quantity| self.solved().periodicity(own).evidence() == Evidence::Observed;
        self.needs.trusts_observed && self.job.schema.periodic.iter().any(is_observed)
    }

    /// The point's own values; those of a position are unknown.
    #[inline]
    pub(crate) fn env(&self) -> Env<'_> {
        Env { slots: &self.slots, steps: self.job.context.limits.steps }
    }

    /// Every slot's value at one position, as far as `value` knows them.
    pub(crate) fn slots_at(
        &self,
        heap: Option<&BigUint>,
        value: impl Fn(Quantity) -> Option<i128>,
    ) -> Vec<i128> {
        let mut slots = self.slots.clone();
        slots[self.job.heap_slot()] = heap.and_then(ToPrimitive::to_i128).unwrap_or(UNKNOWN);
        for (slot, reading) in self.job.readings() {
            if let Reading::Value(quantity) = reading {
                slots[slot] = value(quantity).unwrap_or(UNKNOWN);
            }
        }
        slots
    }

    /// Whether an expression that reads no position is true. Reading a period that is not proved is undecided.
    #[inline]
    pub(crate) fn holds(&self, expression: &Expression) -> Result<bool> {
        Ok(expression.number.eval(self.env()).map_err(|fault| self.explain(expression, &fault))? != 0)
    }

    pub(crate) fn value<'e>(&self, expression: &'e Expression, slots: &[i128]) -> Result<Value<'e>> {
        expression.value(Env { slots, ..self.env() }).map_err(|fault| self.explain(expression, &fault))
    }

    #[cold]
    pub(super) fn explain(&self, expression: &Expression, fault: &Fault) -> Error {
        let unknown = self.job.readings().find(|&(slot, _)| fault.unknown_slot() == Some(slot));
        let Some((slot, Reading::Period(quantity) | Reading::Preperiod(quantity))) = unknown else {
            return expression.show(fault);
        };
        let further = phrase![Setting::MaxHeaps, " N searches further"];
        let (why, fix) = match self.solved().periodicity(quantity) {
            Periodicity::Proved(_) => return expression.show(fault),
            Periodicity::Aperiodic => (
                "the sequence is proved to have no period".to_string(),
                phrase!["leave such games out with ", Setting::Where],
            ),
            Periodicity::Observed { repeat, searched } => (
                format!("period {} is only observed in {searched} heaps, not proved", repeat.period),
                further,
            ),
            Periodicity::None { searched } => (format!("no period was found in {searched} heaps"), further),
        };
        Error::undecided(format!("undecided: `{}` is needed, but {why}", self.job.scope[slot])).help(fix)
    }
}
