//! The solver for any rule.
//!
//! | file | job |
//! |---|---|
//! | `evaluator` | chooses between a table and a search |
//! | `engine` | sums, far positions and best moves |
//! | `periods` | proves periods, and says how long a table can be |

mod engine;
mod evaluator;
mod periods;
#[cfg(test)]
mod tests;

use std::cell::{Ref, RefCell};
use std::collections::BTreeSet;
use std::sync::Arc;

use num_bigint::BigUint;
use num_traits::{One, ToPrimitive};

use super::convention::Convention;
use super::evidence::Observation;
use super::goal::{Goal, NEVER};
use super::instance::Instance;
use super::observed::{Horizon, word};
use super::schema::{Needs, Quantity, outcome};
use super::solver::{Analysis, Leaves, Line, Listing, Solver};
use super::watch::Watch;
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::lang::{HeapRange, Rule};
use crate::sequence::{Column, Cycle, Pattern, Periodicity, UNKNOWN};
use engine::{Engine, FAR, with_heap};
use evaluator::Hints;

/// In a sequence of wins, this stands for a draw.
const DRAW: i128 = 2;

/// A proved period of one line.
struct Proved {
    quantity: Quantity,
    cycle: Cycle,
    /// The values up to the end of the first cycle, or further.
    values: Vec<i128>,
}

/// A position is solved when it is read, so that nothing is computed for a line that is never reached.
pub(super) struct GeneralSolver {
    engine: RefCell<Engine>,
    /// The query's slot of each parameter.
    parameters: Vec<usize>,
    /// The query's slot of each coordinate.
    coordinates: Vec<usize>,
    /// The coordinates from the slowest to the fastest. Lines run along the last.
    reading_order: Vec<usize>,
    needs: Needs,
    is_brief: bool,
    hints: Hints,
    /// The position of heap 0 on the line whose periods are `proved`.
    line: Option<Vec<i128>>,
    proved: Vec<Proved>,
}

fn too_large() -> Error {
    Error::input("a coordinate is past the limit of 2^127")
        .help("larger heaps need a proved period, and only a list of moves can list their moves")
}

/// The goal whose values give a quantity.
fn goal_of(engine: &Engine, quantity: Quantity) -> Goal {
    match quantity {
        Quantity::Grundy => Goal::Grundy,
        Quantity::Remoteness => Goal::Remoteness,
        _ => engine.main_goal,
    }
}

/// A quantity, from its goal's value for the first side. `Win`, `Lose` and `Draw` all give 1, 0 or [`DRAW`].
fn of_value(engine: &Engine, quantity: Quantity, value: i128) -> i128 {
    match quantity {
        Quantity::Remoteness if value == NEVER => UNKNOWN,
        Quantity::Grundy | Quantity::Score | Quantity::Remoteness => value,
        _ if engine.is_drawn(value) => DRAW,
        _ => engine.wins(value).into(),
    }
}

/// A quantity at one position, as [`of_value`] gives it.
fn at_position(engine: &mut Engine, quantity: Quantity, position: &[i128]) -> Result<i128> {
    let value = match quantity {
        Quantity::Grundy | Quantity::Remoteness => engine.value(goal_of(engine, quantity), position, 0)?,
        _ => engine.main_value(position, 0)?,
    };
    Ok(match quantity {
        Quantity::Outcome => outcome(value != 0, engine.main_value(position, 1)? != 0),
        _ => of_value(engine, quantity, value),
    })
}

/// Replaces `out` with values in the form of [`of_value`].
fn store(quantity: Quantity, values: Vec<i128>, out: &mut Column) {
    let wanted = match quantity {
        Quantity::Win => 1,
        Quantity::Lose => 0,
        Quantity::Draw => DRAW,
        _ => return *out = Column::Integers(values),
    };
    let word = |cells: &[i128]| {
        cells.iter().take(64).rfold(0, |word, &value| word << 1 | u64::from(value == wanted))
    };
    out.truths().append(values.len(), |done| word(&values[done..]));
}

impl GeneralSolver {
    /// A solver that `is_brief` only tries a short search, behind a kernel whose table ends too soon.
    pub(super) fn new(
        rule: &Arc<Rule>,
        variables: &[String],
        convention: Convention,
        needs: &Needs,
        budget: &Budget,
        is_brief: bool,
    ) -> Result<GeneralSolver> {
        let mut parameters = rule.slots_among(variables)?;
        let coordinates = parameters.split_off(rule.parameters.len());
        let mut reading_order = Vec::from_iter(0..coordinates.len());
        reading_order.sort_by_key(|&axis| coordinates[axis]);
        let unstarted = Instance::new(rule, &vec![0; parameters.len()], budget);
        Ok(GeneralSolver {
            engine: RefCell::new(Engine::new(unstarted, convention, needs, &reading_order, budget, is_brief)),
            parameters,
            coordinates,
            reading_order,
            needs: needs.clone(),
            is_brief,
            hints: Hints::default(),
            line: None,
            proved: Vec::new(),
        })
    }

    pub(super) fn game(&self) -> Ref<'_, Instance> {
        Ref::map(self.engine.borrow(), |engine| &engine.game)
    }

    /// The coordinate that lines run along.
    fn axis(&self) -> usize {
        self.reading_order[self.reading_order.len() - 1]
    }

    /// The coordinates of a line's heap 0.
    fn origin(&self, slots: &[i128]) -> Result<Vec<i128>> {
        let coordinate = |(axis, &slot): (usize, &usize)| if axis == self.axis() { 0 } else { slots[slot] };
        let origin = Vec::from_iter(self.coordinates.iter().enumerate().map(coordinate));
        if origin.iter().any(|&coordinate| coordinate < 0) {
            let cause = format!("the position {} has a negative coordinate", Leaves(vec![origin]));
            return Err(Error::input(cause).help("coordinates count from 0"));
        }
        Ok(origin)
    }

    /// A position as `analyse` takes it.
    pub(super) fn position(&self, slots: &[i128], heap: &BigUint) -> Result<Vec<BigUint>> {
        let mut position = Vec::from_iter(
            self.origin(slots)?.into_iter().map(|coordinate| BigUint::from(coordinate as u128)),
        );
        position[self.axis()].clone_from(heap);
        Ok(position)
    }

    pub(super) fn horizon(&self, slots: &[i128]) -> Result<Horizon> {
        Ok(self.engine.borrow_mut().horizon(self.axis(), &self.origin(slots)?))
    }

    /// An observed period, unless the table is no evidence for it. `table` holds the values that repeat.
    pub(super) fn if_supported(
        &self,
        slots: &[i128],
        seen: Periodicity,
        table: Option<(Quantity, &[i128])>,
    ) -> Result<Periodicity> {
        let Periodicity::Observed { repeat, searched } = seen else { return Ok(seen) };
        let (Engine { game, convention, budget, .. }, origin) = (&*self.engine.borrow(), self.origin(slots)?);
        let observation = Observation {
            game,
            convention: *convention,
            axis: self.axis(),
            origin: &origin,
            heaps: searched,
            budget,
        };
        let is_refuted = |(quantity, values): (Quantity, &[i128])| {
            observation.is_refuted(quantity, repeat, &|heap| values[heap])
        };
        let is_supported = observation.exercises_rule() && !table.is_some_and(is_refuted);
        budget.check()?;
        Ok(if is_supported { seen } else { Periodicity::None { searched } })
    }

    fn prove(&self, quantity: Quantity, origin: &[i128]) -> Result<Option<Proved>> {
        let (engine, axis) = (&mut *self.engine.borrow_mut(), self.axis());
        let goal = if matches!(quantity, Quantity::Grundy | Quantity::Score) {
            goal_of(engine, quantity)
        } else {
            Goal::Win
        };
        let Some(cycle) = engine.prove(goal, axis, origin)? else { return Ok(None) };
        let heaps = 0..(cycle.preperiod + cycle.period) as i128;
        let values = heaps
            .map(|heap| at_position(engine, quantity, &with_heap(axis, origin, heap)))
            .collect::<Result<Vec<_>>>()?;
        Ok(Some(Proved { quantity, cycle: cycle.least(|heap| values[heap]), values }))
    }

    /// Reads consecutive heaps that end at `last` from a table, and says whether there is one.
    fn read_table(
        &self,
        engine: &mut Engine,
        quantity: Quantity,
        last: &[i128],
        count: usize,
        out: &mut Column,
    ) -> Result<bool> {
        let (goal, axis) = (goal_of(engine, quantity), self.axis());
        let period_goal = if quantity == Quantity::Remoteness { goal } else { engine.goal_for_wins(last) };
        if last.len() == 1 && last[0] >= FAR && engine.cycle(period_goal, axis, last)?.is_some() {
            return Ok(false);
        }
        let (evaluator, means) = engine.evaluator(goal);
        if !evaluator.has_row(means, last, count)? {
            return Ok(false);
        }
        let first = with_heap(axis, last, last[axis] + 1 - count as i128);
        if matches!(quantity, Quantity::Win | Quantity::Lose) && goal != Goal::Remoteness {
            let bits = out.truths();
            evaluator.read_zeros(&first, last, axis, count, bits);
            if quantity == Quantity::Win {
                bits.invert();
            }
            return Ok(true);
        }
        let mut values = std::mem::take(out.integers());
        evaluator.read(&first, last, 0, axis, count, &mut values);
        match quantity {
            Quantity::Grundy | Quantity::Score | Quantity::Remoteness => {}
            Quantity::Outcome => {
                let mut right_first = Vec::with_capacity(count);
                evaluator.read(&first, last, 1, axis, count, &mut right_first);
                values
                    .iter_mut()
                    .zip(right_first)
                    .for_each(|(left, right)| *left = outcome(*left != 0, right != 0));
            }
            _ => values.iter_mut().for_each(|value| *value = of_value(engine, quantity, *value)),
        }
        store(quantity, values, out);
        Ok(true)
    }

    fn read_with(
        &self,
        engine: &mut Engine,
        quantity: Quantity,
        Line { slots, heaps }: Line,
        out: &mut Column,
    ) -> Result<()> {
        let (axis, mut position) = (self.axis(), self.origin(slots)?);
        let (largest, count) = (heaps.largest().to_i128(), heaps.count.to_usize().unwrap_or(usize::MAX));
        position[axis] = largest.unwrap_or(i128::MAX);
        if largest.is_some()
            && heaps.step.is_one()
            && self.read_table(engine, quantity, &position, count, out)?
        {
            return Ok(());
        }
        let mut values = Vec::with_capacity(count);
        let near = largest.and(heaps.first.to_i128()).zip(heaps.step.to_i128());
        for index in 0..count {
            position[axis] = match near {
                Some((first, step)) => first + step * index as i128,
                None => {
                    position[axis] = i128::MAX;
                    let goal = if quantity == Quantity::Remoteness {
                        Goal::Remoteness
                    } else {
                        engine.goal_for_wins(&position)
                    };
                    engine.cycle(goal, axis, &position)?.ok_or_else(too_large)?.near(&heaps.heap(index))
                        as i128
                }
            };
            values.push(at_position(engine, quantity, &position)?);
        }
        store(quantity, values, out);
        Ok(())
    }
}

impl Solver for GeneralSolver {
    fn start(&mut self, slots: &[i128]) -> Result<()> {
        let old = self.engine.get_mut();
        let parameters = Vec::from_iter(self.parameters.iter().map(|&slot| slots[slot]));
        let game = Instance::new(&old.game.rule, &parameters, &old.budget);
        let mut new =
            Engine::new(game, old.convention, &self.needs, &self.reading_order, &old.budget, self.is_brief);
        new.take_hints(&self.hints);
        (*old, self.line) = (new, None);
        Ok(())
    }

    fn watch(&mut self, watch: &Watch) {
        let extents = self.coordinates.iter().map(|&slot| watch.extents.get(slot).copied().flatten());
        self.hints = Hints::new(watch.threads, extents.collect());
        self.engine.get_mut().take_hints(&self.hints);
    }

    fn bytes(&self) -> usize {
        self.engine.borrow().bytes()
    }

    fn extend(&mut self, slots: &[i128], _: &[HeapRange]) -> Result<()> {
        if self.needs.periods.is_empty() {
            return Ok(());
        }
        let origin = self.origin(slots)?;
        if self.line.as_ref() != Some(&origin) {
            self.line = None;
            let proofs =
                self.needs.periods.iter().filter_map(|&quantity| self.prove(quantity, &origin).transpose());
            self.proved = proofs.collect::<Result<_>>()?;
            self.line = Some(origin);
        }
        Ok(())
    }

    fn read(&self, quantity: Quantity, line: Line, out: &mut Column) -> Result<()> {
        self.engine.borrow_mut().with_fallback(|engine| self.read_with(engine, quantity, line, out))
    }

    fn periodicity(&self, quantity: Quantity) -> Periodicity {
        let proved = self.proved.iter().find(|proved| proved.quantity == quantity);
        proved.map_or(Periodicity::None { searched: 0 }, |proved| Periodicity::Proved(proved.cycle))
    }

    fn pattern(&self) -> Option<Pattern> {
        let Proved { quantity, cycle, values } = self.proved.first()?;
        word(*quantity, self.engine.borrow().convention.draws, *cycle, values)
    }

    fn count_losing(&self, line: Line) -> Option<Result<BigUint>> {
        (line.heaps.count >= BigUint::from(FAR as u128)).then_some(())?;
        let proved =
            self.origin(line.slots).and_then(|origin| self.prove(Quantity::Win, &origin)).transpose()?;
        Some(proved.map(|proved| line.count(proved.cycle, |heap| proved.values[heap] == 0)))
    }

    fn scale(&self, slots: &[i128]) -> Option<u128> {
        self.horizon(slots).ok().filter(|horizon| horizon.is_uniform).map(|horizon| horizon.scale)
    }

    fn options(
        &self,
        position: &[BigUint],
        side: usize,
        most: usize,
    ) -> Option<(Vec<(Leaves, i128)>, usize)> {
        let position = position.iter().map(ToPrimitive::to_i128).collect::<Option<Vec<_>>>()?;
        let engine = &mut *self.engine.borrow_mut();
        let (evaluator, means) = engine.evaluator(engine.main_goal);
        let options = evaluator.search.options(&position, side, means.budget).ok()?;
        let distinct = BTreeSet::from_iter(
            options.into_iter().map(|(left, points)| (Leaves::of(&left, position.len()), points)),
        );
        let count = distinct.len();
        Some((distinct.into_iter().rev().take(most).collect(), count))
    }

    fn analyse(&self, heaps: &[BigUint], listing: Listing) -> Result<Analysis> {
        let parts =
            heaps.iter().map(|heap| heap.to_i128().ok_or_else(too_large)).collect::<Result<Vec<_>>>()?;
        self.engine.borrow_mut().with_fallback(|engine| {
            let left = engine.analyse(&parts, 0, listing)?;
            let has_sides = engine.game.rule.sides.len() > 1;
            let right_first =
                has_sides.then(|| engine.analyse(&parts, 1, listing).map(Box::new)).transpose()?;
            Ok(Analysis { right_first, ..left })
        })
    }
}
