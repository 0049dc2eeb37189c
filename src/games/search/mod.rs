//! Any rule, solved by searching only what the positions asked for can reach.

mod board;
mod draws;
mod engine;
mod explorer;
mod keys;
mod memo;
#[cfg(test)]
mod tests;

use std::cell::RefCell;
use std::collections::BTreeSet;

use num_bigint::BigUint;
use num_traits::{One, ToPrimitive};

use super::convention::Convention;
use super::lattice::Lattice;
use super::observed::{Horizon, word};
use super::schema::{Needs, Quantity, outcome};
use super::solved::{Analysis, Leaves, Line, Listing, Solved};
use crate::error::{Error, Result};
use crate::games::Watch;
use crate::lang::{Arrow, HeapRange};
use crate::limits::Limits;
use crate::sequence::{Column, Cycle, Pattern, Periodicity};
use board::Board;
use draws::DRAWN;
use engine::{Engine, FAR, check_position};
use explorer::Explorer;

/// A position is solved when it is read, so that nothing is searched for a line that is never reached.
pub(super) struct Searched {
    engine: RefCell<Engine>,
    coordinates: Vec<usize>,
    axis: usize,
    draws: bool,
    periods: Vec<Quantity>,
    /// Those periods that are proved for the `line`, each with its values up to the end of its cycle.
    proved: Vec<(Quantity, Cycle, Vec<i128>)>,
    line: Option<Vec<i128>>,
}

fn too_large() -> Error {
    Error::input("a coordinate is past the limit of 2^127")
        .help("larger heaps need a proved period, and only a list of moves can list their moves")
}

impl Searched {
    /// A search that `is_brief` is only tried, behind a table that ends too soon.
    pub(super) fn new(
        rule: &Arrow,
        variables: &[String],
        convention: Convention,
        needs: &Needs,
        limits: Limits,
        is_brief: bool,
    ) -> Result<Searched> {
        let board = Board::new(rule, variables, convention, limits.steps)?;
        let coordinates = board.coordinates.clone();
        let axis = coordinates.iter().position(|&slot| slot == variables.len() - 1).unwrap_or(0);
        let is_impartial = rule.sides.len() == 1 && !board.has_scores && !convention.draws;
        let wants_grundy = is_impartial && (needs.has(Quantity::Grundy) || rule.splits());
        let lattice = (is_impartial && !rule.is_list())
            .then(|| Lattice::new(&coordinates, wants_grundy, convention.misere, limits.memory));
        let explorer = Explorer::new(board, limits, is_brief);
        let engine = RefCell::new(Engine { explorer, lattice, wants_grundy, limits, folded: None });
        Ok(Searched {
            engine,
            coordinates,
            axis,
            draws: convention.draws,
            periods: needs.periods.clone(),
            proved: Vec::new(),
            line: None,
        })
    }

    /// The coordinates of a line's heap 0.
    fn origin(&self, slots: &[i128]) -> Result<Vec<i128>> {
        let own = |(axis, &slot): (usize, &usize)| if axis == self.axis { 0 } else { slots[slot] };
        let origin = Vec::from_iter(self.coordinates.iter().enumerate().map(own));
        check_position(&origin).map(|()| origin)
    }

    /// A position as `analyse` takes it.
    pub(super) fn position(&self, slots: &[i128], heap: &BigUint) -> Result<Vec<BigUint>> {
        let mut position =
            Vec::from_iter(self.origin(slots)?.into_iter().map(|own| BigUint::from(own as u128)));
        position[self.axis].clone_from(heap);
        Ok(position)
    }

    pub(super) fn horizon(&self, slots: &[i128]) -> Result<Horizon> {
        Ok(self.engine.borrow_mut().horizon(self.axis, &self.origin(slots)?))
    }

    /// With draws, `Win` gives `DRAWN` for a draw.
    fn value(&self, engine: &mut Engine, quantity: Quantity, position: &[i128]) -> Result<i128> {
        let value = engine.value(position, 0)?;
        Ok(match quantity {
            Quantity::Outcome => outcome(value != 0, engine.value(position, 1)? != 0),
            Quantity::Grundy | Quantity::Score => value,
            _ if self.draws => value,
            _ => value.min(1),
        })
    }

    fn prove(&self, quantity: Quantity, mut position: Vec<i128>) -> Result<Option<(Cycle, Vec<i128>)>> {
        let engine = &mut *self.engine.borrow_mut();
        let Some(cycle) = engine.prove(self.axis, &position, quantity == Quantity::Grundy)? else {
            return Ok(None);
        };
        let values = (0..cycle.preperiod + cycle.period).map(|heap| {
            position[self.axis] = heap as i128;
            self.value(engine, quantity, &position)
        });
        let values = values.collect::<Result<Vec<_>>>()?;
        Ok(Some((cycle.least(|heap| values[heap]), values)))
    }
}

impl Solved for Searched {
    fn start(&mut self, slots: &[i128]) -> Result<()> {
        let engine = self.engine.get_mut();
        engine.explorer.start(slots);
        engine.lattice.iter_mut().for_each(Lattice::clear);
        (engine.folded, self.line) = (None, None);
        Ok(())
    }

    fn watch(&mut self, watch: &Watch) {
        self.engine.get_mut().explorer.cancel = watch.cancel.clone();
    }

    fn bytes(&self) -> usize {
        let Engine { explorer, lattice, .. } = &*self.engine.borrow();
        explorer.memo.bytes() + explorer.board.keys.bytes + lattice.as_ref().map_or(0, |own| own.bytes)
    }

    fn extend(&mut self, slots: &[i128], _: &[HeapRange]) -> Result<()> {
        if self.periods.is_empty() || self.line == Some(self.origin(slots)?) {
            return Ok(());
        }
        (self.proved, self.line) = (Vec::new(), None);
        for quantity in self.periods.clone() {
            let proved = self.prove(quantity, self.origin(slots)?)?;
            self.proved.extend(proved.map(|(cycle, values)| (quantity, cycle, values)));
        }
        self.origin(slots).map(|origin| self.line = Some(origin))
    }

    fn read(&self, quantity: Quantity, Line { slots, heaps }: Line, out: &mut Column) -> Result<()> {
        let (engine, mut position) = (&mut *self.engine.borrow_mut(), self.origin(slots)?);
        let (largest, count) = (heaps.largest().to_i128(), heaps.count.to_usize().unwrap_or(usize::MAX));
        position[self.axis] = largest.unwrap_or(i128::MAX);
        let may_be_tabled = heaps.step.is_one()
            && (position.len() > 1 || position[0] < FAR || engine.cycle(self.axis, &position)?.is_none());
        if may_be_tabled
            && engine.is_tabled(&position)
            && let Some(lattice) = &engine.lattice
        {
            position[self.axis] -= count as i128 - 1;
            lattice.read(quantity, &position, count, out);
            return Ok(());
        }
        let mut values = Vec::with_capacity(count);
        let near = largest.and(heaps.first.to_i128()).zip(heaps.step.to_i128());
        for index in 0..count {
            position[self.axis] = match near {
                Some((first, step)) => first + step * index as i128,
                None => engine.cycle(self.axis, &position)?.ok_or_else(too_large)?.near(&heaps.heap(index))
                    as i128,
            };
            values.push(self.value(engine, quantity, &position)?);
        }
        let wanted = match quantity {
            Quantity::Win => 1,
            Quantity::Lose => 0,
            Quantity::Draw => DRAWN.into(),
            _ => {
                *out = Column::Integers(values);
                return Ok(());
            }
        };
        let bits = out.truths();
        values.into_iter().for_each(|value| bits.push(value == wanted));
        Ok(())
    }

    fn periodicity(&self, quantity: Quantity) -> Periodicity {
        let proved = self.proved.iter().find(|own| own.0 == quantity);
        proved.map_or(Periodicity::None { searched: 0 }, |own| Periodicity::Proved(own.1))
    }

    fn pattern(&self) -> Option<Pattern> {
        self.proved.first().and_then(|(quantity, cycle, values)| word(*quantity, self.draws, *cycle, values))
    }

    fn count_losing(&self, line: Line) -> Option<Result<BigUint>> {
        (line.heaps.count >= BigUint::from(FAR as u128)).then_some(())?;
        let proved =
            self.origin(line.slots).and_then(|origin| self.prove(Quantity::Win, origin)).transpose()?;
        Some(proved.map(|(cycle, values)| line.count(cycle, |heap| values[heap] == 0)))
    }

    fn work(&self) -> u64 {
        self.engine.borrow().explorer.board.work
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
        let (board, mut found) = (&mut self.engine.borrow_mut().explorer.board, BTreeSet::new());
        let key = board.keys.key(&position) | side as keys::Key;
        board
            .moves(key, |keys, left, points| _ = found.insert((Leaves::of(left, keys.coordinates), points)))
            .ok()?;
        let count = found.len();
        Some((found.into_iter().rev().take(most).collect(), count))
    }

    fn analyse(&self, heaps: &[BigUint], listing: Listing) -> Result<Analysis> {
        let parts =
            heaps.iter().map(|heap| heap.to_i128().ok_or_else(too_large)).collect::<Result<Vec<_>>>()?;
        let engine = &mut *self.engine.borrow_mut();
        let has_sides = engine.explorer.board.rule.sides.len() > 1;
        let left = engine.analyse(&parts, 0, listing)?;
        Ok(Analysis {
            right_first: has_sides.then(|| engine.analyse(&parts, 1, listing).map(Box::new)).transpose()?,
            ..left
        })
    }
}
