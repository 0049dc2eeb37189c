//! One point of the grid, solved: what a query's visit sees.

use std::borrow::Cow;
use std::cell::RefCell;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::context::{HeldGame, SolverKey};
use super::cursor::Cursor;
use super::job::{GAME, Job};
use super::shelf::Shelf;
use crate::budget::{Budget, Cancel};
use crate::error::{Error, Result};
use crate::games::{Citation, Line, Needs, Quantity, Reading, Solver, Watch};
use crate::lang::{BlockEvaluator, Env, Expression, Fault, HeapRange, Value};
use crate::phrase::{Setting, phrase};
use crate::place::Place;
use crate::sequence::{Cell, Column, Evidence, Periodicity, UNKNOWN};

/// A solver for [other positions](super::elsewhere).
pub(super) struct Spare {
    pub(super) needs: Needs,
    pub(super) solver: Box<dyn Solver>,
    /// The parameters of the game that the solver holds.
    pub(super) parameters: Option<Vec<(usize, i128)>>,
}

/// One worker's current point. Its storage is reused for the next, and so is its solution if the game is the same.
pub(crate) struct Point<'j> {
    pub(crate) job: &'j Job,
    pub(super) needs: Needs,
    /// The quantities read a block at a time, each with its slot.
    pub(super) values: Vec<(usize, Quantity)>,
    /// Each periodic quantity that is read, with the slot of its period; that of its preperiod follows.
    periods: Vec<(usize, Quantity)>,
    /// The slots of periods that are proved not to exist.
    pub(crate) absent: Vec<usize>,
    slots: Vec<i128>,
    pub(crate) heaps: Vec<HeapRange>,
    pub(super) game: HeldGame,
    shelf: Option<Shelf>,
    watch: Watch,
    pub(super) storage: RefCell<(Vec<Column>, BlockEvaluator)>,
    pub(super) spares: RefCell<Vec<Spare>>,
    /// How many points in a row belong to one game, if that game depends on their order.
    points_per_game: Option<u64>,
    /// The theorem that the last note was about.
    noted: Option<Citation>,
}

impl<'j> Point<'j> {
    pub(super) fn new(
        job: &'j Job,
        needs: &Needs,
        stopped: Cancel,
        last: Option<HeldGame>,
    ) -> Result<Point<'j>> {
        let needs = job.with_filter(needs);
        let (variables, context) = (&job.scope[..=job.heap_slot()], &job.context);
        let key = SolverKey {
            definition: job.rule.text().to_string(),
            convention: job.game.convention,
            variables: variables.to_vec(),
            needs: needs.clone(),
            limits: context.limits,
            effort: context.effort,
            has_theorems: job.theorems.is_some(),
        };
        let mut game = match last.filter(|last| last.key == key) {
            Some(last) => last,
            None => {
                let (names, budget) = (job.rule.parameters(), context.budget());
                let slots = (0..variables.len()).filter(|&slot| names.contains(&variables[slot]));
                let solver = job.solver(&needs, &budget)?;
                HeldGame {
                    key,
                    solver,
                    budget,
                    parameters: slots.map(|slot| (slot, 0)).collect(),
                    is_started: false,
                }
            }
        };
        game.budget.obey(vec![context.cancel.clone(), stopped], context.most_work);
        let points_per_game = job.points_per_game(&needs);
        let watch = match job.points() {
            Some(1) => context.watch_of_only_point(),
            _ if points_per_game == Some(u64::MAX) => {
                Watch { threads: context.thread_count(), ..Watch::default() }
            }
            _ => Watch::default(),
        };
        let watch =
            Watch { extents: if points_per_game.is_some() { job.extents() } else { Vec::new() }, ..watch };
        game.solver.watch(&watch);
        job.theorems.iter().for_each(|theorems| game.solver.consult(theorems));
        let shelf = (job.returns_to_games(&game.parameters)).then(Shelf::default);
        let slotted = |quantities: &[Quantity], reading: fn(Quantity) -> Reading| {
            quantities
                .iter()
                .map(|&quantity| Ok((job.slot(reading(quantity))?, quantity)))
                .collect::<Result<_>>()
        };
        let (values, periods) =
            (slotted(&needs.values, Reading::Value)?, slotted(&needs.periods, Reading::Period)?);
        let (slots, storage) = (vec![UNKNOWN; job.scope.len()], RefCell::default());
        Ok(Point {
            job,
            needs,
            values,
            periods,
            absent: Vec::new(),
            slots,
            heaps: Vec::new(),
            game,
            shelf,
            watch,
            storage,
            spares: RefCell::default(),
            points_per_game,
            noted: None,
        })
    }

    /// Moves to the point with these values, and says whether the filter keeps it on those alone.
    #[inline]
    fn is_kept(&mut self, cursor: &Cursor) -> Result<bool> {
        self.slots.iter_mut().zip(&cursor.slots).for_each(|(slot, value)| *slot = *value);
        self.job.filter.points.iter().try_fold(true, |kept, part| Ok(kept && self.holds(part)?))
    }

    /// Refuses a grid too large to walk, if the filter drops as many points in a row as the limit on steps.
    /// It looks ahead from fixed places, so that the outcome does not depend on the threads.
    #[cold]
    fn look_ahead(&mut self, mut cursor: Cursor, index: u64) -> Result<()> {
        /// A grid with no more points than this for each step is walked in seconds.
        const POINTS_PER_STEP: u64 = 200;
        let steps = self.job.context.limits.steps;
        if (self.job.slice.end - index) / POINTS_PER_STEP <= steps {
            return Ok(());
        }
        let here = self.slots.clone();
        let is_barren = (0..steps)
            .all(|_| matches!(cursor.advance(), Ok(true)) && matches!(self.is_kept(&cursor), Ok(false)));
        self.slots = here;
        let error = Error::input(phrase![
            Setting::Where,
            format!(" drops more points in a row than the limit of {steps} steps")
        ]);
        if is_barren {
            Err(error.help(phrase!["narrow the ranges instead; ", Setting::MaxSteps, " raises the limit"]))
        } else {
            Ok(())
        }
    }

    /// Moves to the point with these values and this index; false if it is no part of the grid.
    #[inline]
    pub(super) fn arrive(&mut self, cursor: &Cursor, index: u64) -> Result<bool> {
        let job = self.job;
        // Whichever thread gets the next game, it must not begin with what was known of an equal one.
        if self.points_per_game.is_some_and(|points| points != u64::MAX && index.is_multiple_of(points)) {
            self.game.is_started = false;
            self.spares.get_mut().clear();
        }
        if !self.is_kept(cursor)? {
            let is_due = (index - job.slice.start).is_multiple_of(job.context.limits.steps);
            return if is_due { self.look_ahead(cursor.clone(), index).map(|()| false) } else { Ok(false) };
        }
        if job.rule.table().is_some_and(|table| table.heaps(job.variables(), &self.slots).is_empty()) {
            return Ok(false);
        }
        if job.has_heaps() {
            self.heaps = job.heaps_at(self.env(), cursor.row)?;
        }
        Ok(!(self.heaps.is_empty() && self.needs.positions && job.common_heaps()?.is_some()))
    }

    /// Turns to this point's game, which fails if the rule makes no sense here.
    #[inline]
    pub(crate) fn start(&mut self) -> Result<()> {
        let HeldGame { solver, budget, parameters, is_started, key } = &mut self.game;
        if let Some(shelf) = &mut self.shelf
            && parameters.iter().any(|&(slot, value)| value != self.slots[slot])
        {
            let new = Vec::from_iter(parameters.iter().map(|&(slot, _)| (slot, self.slots[slot])));
            let fresh = || self.job.solver(&key.needs, budget);
            *is_started = shelf.exchange(solver, is_started.then_some(parameters), &new, budget, fresh)?;
            solver.watch(&self.watch);
            *parameters = new;
        }
        for (slot, value) in parameters {
            *is_started &= std::mem::replace(value, self.slots[*slot]) == *value;
        }
        if !*is_started {
            solver.start(&self.slots)?;
            *is_started = true;
        }
        Ok(())
    }

    /// The game, for a later query. There is none if the budget has broken off work on it.
    pub(super) fn into_game(mut self) -> Option<HeldGame> {
        self.game.solver.watch(&Watch::default());
        self.game.budget.check().ok().map(|()| self.game)
    }

    /// Solves the point's game, and returns false if the filter rejects its period.
    #[inline]
    pub(super) fn solve(&mut self) -> Result<bool> {
        self.start()?;
        // More memory would not help a run that has too many cells.
        self.game
            .solver
            .extend(&self.slots, &self.heaps)
            .or_else(|error| self.afford_cells().and(Err(error)))?;
        self.absent.clear();
        for &(slot, quantity) in &self.periods {
            let periodicity = self.game.solver.periodicity(quantity);
            if matches!(periodicity, Periodicity::Aperiodic) {
                self.absent.extend([slot, slot + 1]);
            }
            let cycle = if self.needs.trusts_observed { periodicity.found() } else { periodicity.proved() };
            let number =
                |length: Option<u128>| length.and_then(|length| length.try_into().ok()).unwrap_or(UNKNOWN);
            self.slots[slot] = number(cycle.map(|cycle| cycle.period));
            self.slots[slot + 1] = number(cycle.map(|cycle| cycle.preperiod));
        }
        self.job.filter.periods.iter().try_fold(true, |kept, part| Ok(kept && self.holds(part)?))
    }

    /// Every point is taken to have as many heaps as this one, so that the refusal comes at once.
    pub(super) fn afford_cells(&self) -> Result<()> {
        let points = self.job.series_points.or(self.job.points()).unwrap_or(1);
        let cells = self.heaps.iter().map(|range| &range.count).sum::<BigUint>() * points;
        if self.job.reads_cells && cells > self.job.context.limits.cells.into() {
            Err(self.job.too_many_cells())
        } else {
            Ok(())
        }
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

    /// Returns the point's game as it can be typed, if the run has many games.
    pub(crate) fn game(&self) -> Option<String> {
        let moves = &self.slots[..self.job.grid.move_slots()];
        if moves.is_empty() {
            return self.job.listed.as_ref().map(|listed| listed.text.clone());
        }
        let mut rule = String::with_capacity(4 * moves.len());
        for &size in moves {
            match u64::try_from(size) {
                Ok(small) => rule.push_str(itoa::Buffer::new().format(small)),
                Err(_) => rule.push_str(itoa::Buffer::new().format(size)),
            }
            rule.push(',');
        }
        rule.pop();
        Some(rule)
    }

    pub(crate) fn place(&self) -> Place {
        let cells = self.variables().iter().map(|&value| self.job.texts.cell(value));
        let variables = self.job.variables().iter().cloned().zip(cells).skip(self.job.grid.move_slots());
        let game = self.game().map(|rule| (GAME.to_string(), Cell::Text(rule)));
        Place(game.into_iter().chain(variables).collect())
    }

    pub(crate) fn line<'a>(&'a self, heaps: &'a HeapRange) -> Line<'a> {
        Line { slots: &self.slots, heaps }
    }

    #[inline]
    pub(crate) fn solved(&self) -> &dyn Solver {
        &*self.game.solver
    }

    /// Returns the theorem that has answered since this was last called, if one has. The caller must then say so.
    #[inline]
    pub(crate) fn take_citation(&self) -> Option<Citation> {
        self.job.theorems.as_ref()?;
        let spares = self.spares.borrow();
        spares
            .iter()
            .fold(self.solved().take_citation(), |first, spare| first.or(spare.solver.take_citation()))
    }

    /// Makes a note of a theorem that has answered, unless the visit has cited it.
    #[inline]
    pub(super) fn note_theorem(&mut self) {
        if let Some(citation) = self.take_citation().filter(|citation| self.noted.as_ref() != Some(citation))
        {
            self.job.context.note(&citation.note());
            self.noted = Some(citation);
        }
    }

    /// Whether a period that is only observed may answer here.
    pub(crate) fn trusts_observed(&self) -> bool {
        let is_observed =
            |&quantity: &Quantity| self.solved().periodicity(quantity).evidence() == Evidence::Observed;
        self.needs.trusts_observed && self.job.schema.periodic.iter().any(is_observed)
    }

    /// The budget that the point's solver and expressions charge.
    #[inline]
    pub(crate) fn budget(&self) -> &Budget {
        &self.game.budget
    }

    /// Returns the point's own values; those of a position are unknown.
    #[inline]
    pub(crate) fn env(&self) -> Env<'_> {
        Env { slots: &self.slots, budget: self.budget() }
    }

    /// Returns every slot's value at one position, as far as `value` knows them.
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

    /// Whether the filter keeps a heap that has these values.
    pub(crate) fn keeps(&self, heap: &BigUint, value: impl Fn(Quantity) -> Option<i128>) -> bool {
        let slots = self.slots_at(Some(heap), |quantity| {
            self.needs.values.contains(&quantity).then(|| value(quantity))?
        });
        self.job.filter.cells.iter().all(|part| !matches!(self.value(part, &slots), Ok(Value::Number(0))))
    }

    /// Settles what `expression` says of periods that do not exist.
    #[inline]
    pub(crate) fn settled<'e>(&self, expression: &'e Expression) -> Cow<'e, Expression> {
        if self.absent.is_empty() {
            Cow::Borrowed(expression)
        } else {
            Cow::Owned(expression.without(&self.absent))
        }
    }

    /// Whether an expression that reads no position is true. Reading a period that is not proved is undecided.
    #[inline]
    pub(crate) fn holds(&self, expression: &Expression) -> Result<bool> {
        let probed =
            (!expression.probes.is_empty()).then(|| self.probed(expression, &self.slots)).transpose()?;
        Ok(self
            .settled(expression)
            .number
            .eval(Env { slots: probed.as_ref().unwrap_or(&self.slots), ..self.env() })
            .map_err(|fault| self.explain(expression, &fault))?
            != 0)
    }

    pub(crate) fn value<'e>(&self, expression: &'e Expression, slots: &[i128]) -> Result<Value<'e>> {
        let probed = (!expression.probes.is_empty()).then(|| self.probed(expression, slots)).transpose()?;
        expression
            .value(Env { slots: probed.as_deref().unwrap_or(slots), ..self.env() })
            .map_err(|fault| self.explain(expression, &fault))
    }

    #[cold]
    pub(super) fn explain(&self, expression: &Expression, fault: &Fault) -> Error {
        if let Some(probe) =
            fault.unknown_slot().and_then(|slot| expression.probes.get(slot.checked_sub(self.slots.len())?))
        {
            let cause = format!(
                "`{}` is read, but its position has a coordinate that is negative or has no value",
                probe.name
            );
            return Error::input(cause)
                .help("guard it, as in `n == 0 or win(n-1)`, or start the range later");
        }
        let unknown = self.job.readings().find(|&(slot, _)| fault.unknown_slot() == Some(slot));
        if let Some((_, Reading::Value(Quantity::Remoteness))) = unknown {
            return Error::input("`remoteness` has no value at a drawn position, or for a sum")
                .help("compare it, as in `remoteness == 3`, or guard it, as in `draw ? -1 : remoteness`");
        }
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
