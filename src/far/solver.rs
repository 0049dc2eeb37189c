//! Reads the values, the winning moves and the counts of one game from a proved theorem.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::sync::Arc;

use num_bigint::{BigInt, BigUint};
use num_traits::ToPrimitive;

use super::bisection::HeapFormula;
use super::proved::{Positions, Proved};
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::games::{Analysis, Leaves, Line, Listing, Quantity, Solver, WantedGame, WinningMoves, outcome};
use crate::lang::{Binary, Env, Expr, HeapRange, OptionStyle};
use crate::phrase::{Setting, phrase};
use crate::sequence::Column;

/// Options that take at most this many steps to list are tried one by one, which needs no automaton.
const FEW_OPTIONS: u64 = 300;
/// A line with at most this many heaps is counted by reading them, which needs no automaton.
const FEW_HEAPS: u32 = 1 << 12;
/// With no automaton, at most this many heaps are read for one count.
const MOST_HEAPS: u32 = 100_000_000;
/// The work of computing one value.
const VALUE_WORK: u64 = 200;

/// The options that have some value.
struct Options {
    count: u128,
    /// The first of them, with the largest first.
    largest: Vec<Leaves>,
}

/// A game whose values all come from a theorem. What the theorem does not give is refused as undecided.
pub(super) struct TheoremSolver {
    proved: Arc<Proved>,
    parameters: Vec<i128>,
    /// The query's slot of each coordinate.
    coordinates: Vec<usize>,
    /// The coordinate that lines run along.
    axis: usize,
    budget: Budget,
    few_options: u64,
}

fn too_large() -> Error {
    Error::undecided("a proved theorem covers this game, but its numbers here are past 128 bits")
}

fn not_given(what: &str) -> Error {
    Error::undecided(format!("a proved theorem says who wins here, but does not give {what}")).help(phrase![
        "ask only for that, as with `solve ",
        Setting::Print,
        " win`"
    ])
}

impl TheoremSolver {
    pub(super) fn new(proved: Arc<Proved>, game: WantedGame) -> TheoremSolver {
        let WantedGame { parameters, coordinates, budget, .. } = game;
        TheoremSolver {
            proved,
            parameters,
            coordinates: coordinates.to_vec(),
            axis: (0..coordinates.len()).max_by_key(|&axis| coordinates[axis]).unwrap_or(0),
            budget: budget.clone(),
            few_options: FEW_OPTIONS,
        }
    }

    /// Makes the solver use the automata, or else bisection, for the moves of even the smallest positions.
    #[cfg(test)]
    pub(super) fn by_automata(self) -> TheoremSolver {
        TheoremSolver { few_options: 0, ..self }
    }

    fn sides(&self) -> usize {
        self.proved.rule.sides.len()
    }

    /// Returns the position of a line that has this `heap`.
    fn position(&self, slots: &[i128], heap: i128) -> Result<Vec<i128>> {
        let mut position = Vec::from_iter(self.coordinates.iter().map(|&slot| slots[slot]));
        position[self.axis] = heap;
        if position.iter().any(|&coordinate| coordinate < 0) {
            return Err(Error::undecided("no theorem covers a negative coordinate"));
        }
        Ok(position)
    }

    /// Returns the value of a position or a sum, which is 0 exactly if the side loses when it moves first.
    fn value(&self, parts: &[i128], side: usize) -> Result<i128> {
        let mut sum = 0;
        for part in parts.chunks(self.coordinates.len()) {
            self.budget.spend(VALUE_WORK)?;
            sum ^=
                self.proved.value(&self.proved.point(&self.parameters, part), side).ok_or_else(too_large)?;
        }
        Ok(sum)
    }

    /// Finds the options with the `target` value by listing all options, unless that takes more than so many `steps`.
    fn options_by_trial(
        &self,
        position: &[i128],
        side: usize,
        target: i128,
        steps: u64,
    ) -> Result<Option<Options>> {
        let (mut slots, mut found) = ([&self.parameters, position].concat(), Ok(BTreeSet::new()));
        let mut try_option = |left: &[i128], _: i128| {
            if let Ok(options) = &mut found {
                match self.value(left, self.sides() - 1 - side) {
                    Ok(value) if value == target => _ = options.insert(Leaves::of(left, position.len())),
                    Ok(_) => {}
                    Err(error) => found = Err(error),
                }
            }
        };
        let budget = self.budget.with_steps(steps);
        let listed =
            self.proved.rule.options(side, &mut slots, OptionStyle::default(), &budget, &mut try_option);
        self.budget.check()?;
        let found = found?;
        Ok(listed
            .ok()
            .map(|()| Options { count: found.len() as u128, largest: found.into_iter().rev().collect() }))
    }

    /// Finds the options with the `target` value, and lists the `most` largest, if the theorem has automata for that.
    fn options_by_automata(
        &self,
        position: &[i128],
        side: usize,
        target: i128,
        most: usize,
    ) -> Result<Option<Options>> {
        let Some(sets) = self.proved.automata(Positions::Options { side })? else { return Ok(None) };
        let point = self.proved.point(&self.parameters, position);
        let given = Vec::from_iter(point.into_iter().chain([target]).map(BigInt::from));
        let (mut count, mut largest) = (BigUint::ZERO, Vec::new());
        for set in sets.iter() {
            let Some(solutions) = set.at(&given, most, &self.budget)? else { return Ok(None) };
            count += solutions.count;
            for left in solutions.largest {
                let left: Vec<_> =
                    left.iter().map(BigInt::to_i128).collect::<Option<_>>().ok_or_else(too_large)?;
                largest.push(Leaves::of(&left, position.len()));
            }
        }
        largest.sort_by_cached_key(|leaves| Reverse(leaves.clone()));
        Ok(Some(Options { count: count.to_u128().ok_or_else(too_large)?, largest }))
    }

    /// Lists the heaps that a move of a subtraction game can leave, if they form ranges. Those ascend and are disjoint.
    fn ranges_of_options(&self, heap: i128) -> Option<Vec<RangeInclusive<i128>>> {
        let rule = &self.proved.rule;
        let moves = rule.subtraction_set.clone()?.resolve(&rule.parameters).ok()?;
        let members = moves.set.members(Env { slots: &self.parameters, budget: &self.budget }).ok()?;
        let mut runs = Vec::from_iter(members.finite.iter().filter_map(|run| run.between(1, heap)));
        if members.is_endless() || runs.iter().any(|run| run.first != run.last && run.step != 1) {
            return None;
        }
        runs.sort_by_key(|run| Reverse(run.last));
        let mut ranges = Vec::<RangeInclusive<i128>>::new();
        for run in runs {
            let first_new = ranges.last().map_or(0, |range| range.end() + 1);
            let range = (heap - run.last).max(first_new)..=heap - run.first;
            ranges.extend((!range.is_empty()).then_some(range));
        }
        Some(ranges)
    }

    /// Finds the options with the `target` value, and lists the `most` largest, by halving ranges of heaps.
    fn options_by_bisection(&self, position: &[i128], target: i128, most: usize) -> Result<Option<Options>> {
        let Some(((formula, heap_slot), heaps)) =
            self.proved.heap_formula().zip(self.ranges_of_options(position[0]))
        else {
            return Ok(None);
        };
        // Without Grundy values the target is always a loss, where the formula is true.
        let (expr, value) = match self.proved.gives_grundy() {
            true => (formula, target),
            false => (Expr::of(Binary::NotEqual, &formula, &Expr::literal(0)), 1),
        };
        let point = self.proved.point(&self.parameters, position);
        let formula = HeapFormula { expr: &expr, point: &point, heap_slot, budget: &self.budget };
        Ok(formula.runs_with_value(value, heaps)?.map(|runs| Options {
            count: runs.iter().map(|run| run.end().abs_diff(*run.start()) + 1).sum(),
            largest: runs
                .into_iter()
                .flat_map(Iterator::rev)
                .take(most)
                .map(|heap| Leaves::of(&[heap], 1))
                .collect(),
        }))
    }

    /// Returns the same moves as the engine would: all that leave the `target` value, with the largest option first.
    fn moves_to(
        &self,
        position: &[i128],
        side: usize,
        target: i128,
        listing: Listing,
    ) -> Result<WinningMoves> {
        if listing.listed == 0 {
            return Ok(WinningMoves::default());
        }
        // Under overshoot, what a move leaves does not tell its size.
        if self.proved.convention().overshoot {
            return Err(not_given("the winning moves"));
        }
        let mut options = self.proved.recurrence().map(|recurrence| {
            let option = recurrence.option_with_value(position[0], target);
            let largest = Vec::from_iter(option.map(|heap| Leaves::of(&[heap], 1)));
            Options { count: largest.len() as u128, largest }
        });
        if options.is_none() && self.few_options > 0 {
            options = self.options_by_trial(position, side, target, self.few_options)?;
        }
        if options.is_none() {
            options = self.options_by_automata(position, side, target, listing.listed)?;
        }
        if options.is_none() {
            options = self.options_by_bisection(position, target, listing.listed)?;
        }
        if options.is_none() && self.few_options > 0 {
            options = self.options_by_trial(position, side, target, self.budget.limits.steps)?;
        }
        let Options { count, mut largest } = options.ok_or_else(|| not_given("the winning moves"))?;
        largest.truncate(listing.listed);
        let moves = WinningMoves { count, is_complete: true, ..WinningMoves::default() };
        if !self.proved.is_subtraction() {
            return Ok(WinningMoves { next: largest, ..moves });
        }
        let size = |leaves: &Leaves| BigUint::from(position[0].abs_diff(leaves.0[0][0]));
        Ok(WinningMoves { smallest: largest.iter().map(size).collect(), ..moves })
    }

    /// Analyses a position that has one part.
    fn analyse_side(&self, position: &[i128], side: usize, listing: Listing) -> Result<Analysis> {
        let value = self.value(position, side)?;
        let moves = match value {
            0 => WinningMoves::default(),
            _ => self.moves_to(position, side, 0, listing)?,
        };
        let has_grundy = self.proved.gives_grundy() || (value == 0 && self.sides() == 1);
        Ok(Analysis {
            wins: value != 0,
            grundy: Vec::from_iter(has_grundy.then_some(value)),
            moves: vec![moves],
            ..Analysis::default()
        })
    }

    fn count(&self, Line { slots, heaps }: Line) -> Result<Option<BigUint>> {
        let step = heaps.step.magnitude();
        let positions = Positions::Losing { axis: self.axis, step: step.clone().into() };
        let Some(sets) = self.proved.automata(positions)? else { return Ok(None) };
        let point = self.proved.point(&self.parameters, &self.position(slots, 0)?);
        let ends = [heaps.largest() - step * (&heaps.count - 1u8), heaps.largest()];
        let given = Vec::from_iter(point.into_iter().map(BigInt::from).chain(ends.map(BigInt::from)));
        Ok(sets[0].at(&given, 0, &self.budget)?.map(|solutions| solutions.count))
    }
}

impl Solver for TheoremSolver {
    fn start(&mut self, _: &[i128]) -> Result<()> {
        Ok(())
    }

    fn extend(&mut self, _: &[i128], _: &[HeapRange]) -> Result<()> {
        Ok(())
    }

    fn reaches(&self, quantity: Quantity, line: Line) -> Result<()> {
        let largest = HeapRange::consecutive(line.heaps.largest(), 1u8);
        let mut column = Column::EMPTY;
        self.read(quantity, Line { heaps: &largest, ..line }, &mut column)
    }

    fn read(&self, quantity: Quantity, Line { slots, heaps }: Line, out: &mut Column) -> Result<()> {
        let position = |heap: &BigUint| self.position(slots, heap.to_i128().ok_or_else(too_large)?);
        let values = |side: usize| -> Result<Vec<i128>> {
            heaps.iter().map(|heap| self.value(&position(&heap)?, side)).collect()
        };
        match quantity {
            Quantity::Win | Quantity::Lose => quantity.of_grundy(values(0)?, out),
            Quantity::Grundy if self.proved.gives_grundy() => quantity.of_grundy(values(0)?, out),
            Quantity::Outcome => {
                let both = values(0)?.into_iter().zip(values(1)?);
                *out = Column::Integers(both.map(|(left, right)| outcome(left != 0, right != 0)).collect());
            }
            Quantity::Move | Quantity::Next => {
                let best_move = |heap: BigUint| {
                    self.analyse_side(&position(&heap)?, 0, Listing::FIRST)?.best_move(quantity, &heap)
                };
                *out = heaps.iter().map(best_move).collect::<Result<_>>()?;
            }
            _ => return Err(not_given(&format!("`{}`", quantity.name()))),
        }
        Ok(())
    }

    fn count_losing(&self, line: Line) -> Option<Result<BigUint>> {
        if line.heaps.count <= FEW_HEAPS.into() && self.few_options > 0 {
            return None;
        }
        self.count(line).transpose().or_else(|| {
            let cause =
                "a proved theorem says who wins here, but it cannot be made into an automaton that counts";
            let error = Error::undecided(cause).help("count at most 10^8 heaps at a time");
            (line.heaps.count > MOST_HEAPS.into()).then_some(Err(error))
        })
    }

    fn analyse(&self, heaps: &[BigUint], listing: Listing) -> Result<Analysis> {
        let parts: Vec<_> =
            heaps.iter().map(BigUint::to_i128).collect::<Option<_>>().ok_or_else(too_large)?;
        let width = self.coordinates.len();
        if parts.len() == width {
            let right_first = (self.sides() > 1).then(|| self.analyse_side(&parts, 1, listing).map(Box::new));
            return Ok(Analysis {
                right_first: right_first.transpose()?,
                ..self.analyse_side(&parts, 0, listing)?
            });
        }
        if !self.proved.gives_grundy() || self.proved.convention().misere {
            return Err(Error::undecided(
                "a proved theorem covers single positions of this game, but no sums",
            ));
        }
        let grundy = parts.chunks(width).map(|part| self.value(part, 0)).collect::<Result<_>>()?;
        Analysis::of_sum(grundy, listing, |index, target, listing| {
            self.moves_to(&parts[index * width..][..width], 0, target, listing)
        })
    }
}
