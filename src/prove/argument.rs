//! The proof for people, in the usual two steps: no move joins two losing heaps; from each other
//! heap, this move wins. For Grundy values, the same for each value in turn.

use num_integer::Integer;

use super::family::MoveForm;
use super::formula::{Argument, Case, Formula, Proof, Steps};
use super::linear::{Class, Linear};
use super::merge::grouped;
use super::residues::Residues;
use super::shape::Shape;
use super::symbolic::{by_class, has_method};
use crate::error::{Error, Result};
use crate::games::subtraction::Values;
use crate::games::subtraction::segments::{
    Attempt, Budget, Halt, Position, Tape, least_preperiod, root_length,
};
use crate::sequence::{Cycle, Evidence, Letter};

/// For all the cases of a formula. A proof that takes more is too long to read.
const ARGUMENT_STEPS: u64 = 60_000_000;

/// The moves that the two steps go through, if they can be listed.
pub(crate) fn listed_moves(formula: &Formula) -> Option<Vec<Linear>> {
    match formula.family.moves {
        _ if !has_method(&formula.family) => None,
        MoveForm::List(ref moves) => Some(moves.clone()),
        MoveForm::Powers(base) => Some(vec![Linear::constant(1), base]),
        MoveForm::Interval(..) | MoveForm::Other => None,
    }
}

impl Formula {
    /// Works out the proof for people, as far as `proof` asks.
    pub(crate) fn argued(self, proof: Proof) -> Result<Formula> {
        /// With more cases, no proof is short.
        const SHORT_CASES: usize = 12;
        let proved = || self.cases.iter().filter(|case| case.evidence() == Evidence::Proved);
        let is_wanted =
            proof == Proof::Always || (proof == Proof::IfShort && proved().count() <= SHORT_CASES);
        let mut budget = Budget(ARGUMENT_STEPS);
        let found = is_wanted
            .then(|| proved().map(|case| arguments(&self, case, &mut budget)).collect())
            .transpose()?;
        Ok(Formula { proof, arguments: found, ..self })
    }
}

/// Arguments that together cover a proved case; `None` if they would be too long.
fn arguments(formula: &Formula, case: &Case, budget: &mut Budget) -> Result<Option<Vec<Argument>>> {
    let (Some(shape), Some(moves)) = (case.shape(), listed_moves(formula)) else { return Ok(None) };
    let prover = Prover { formula, shape, moves: &moves };
    let mut found: Vec<(Vec<Steps>, Class)> = Vec::new();
    for whole in case.residues.classes(formula.family.start) {
        for (branch, steps) in
            by_class(whole, ARGUMENT_STEPS, budget, |class, budget| prover.steps(class, budget))
        {
            let Some(steps) = steps else { return Ok(None) };
            let from = prover.lowest(&steps, branch.class, budget)?;
            found.push((steps, Class { from, ..branch.class }));
        }
    }
    let joined = grouped(found).into_iter().flat_map(|(steps, classes)| {
        let from = classes.iter().map(|class| class.from).max().unwrap_or(0);
        Residues::join(&classes).into_iter().map(move |residues| Argument {
            residues,
            from,
            steps: steps.clone(),
        })
    });
    Ok(Some(joined.collect()))
}

struct Prover<'a> {
    formula: &'a Formula,
    shape: &'a Shape,
    moves: &'a [Linear],
}

impl Prover<'_> {
    fn steps(&self, class: &mut Class, budget: &mut Budget) -> Attempt<Vec<Steps>> {
        let family = &self.formula.family;
        let Shape { preperiod, period, .. } = *self.shape;
        let largest = self.moves.iter().fold(Linear::ZERO, |a, &b| a.greatest(b, class));
        let tape = self.shape.unroll(preperiod.plus(period)?.plus(largest)?, class, budget)?;
        // With no preperiod, a move that wins in the first cycle wins in every later one. Otherwise
        // the options repeat only once every move lands past the preperiod.
        let pure = preperiod == Linear::ZERO && !family.misere && !family.overshoot;
        let settled = if pure { Linear::ZERO } else { preperiod.plus(largest)? };
        // Cycles that start where the formula's does can be written in the same variable.
        let floor = if period.is_constant() { Linear::ZERO } else { preperiod };
        let mut offsets = vec![Linear::ZERO];
        for &step in self.moves {
            offsets.push(Linear::ZERO.minus(step)?);
        }
        let outside = family.overshoot.then_some(Letter::from(family.misere));
        let last: Letter = if family.values == Values::Grundy { self.shape.largest_letter() } else { 0 };
        let mut all: Vec<Steps> = Vec::new();
        for value in 0..=last {
            let mut landings: Vec<Shape> = Vec::new();
            for &step in self.moves {
                let lands = |read: &[Option<Letter>]| Letter::from(read[0] == Some(value));
                landings.push(overlay(
                    &tape,
                    &[step],
                    Cycle { preperiod, period },
                    floor,
                    lands,
                    class,
                    budget,
                )?);
            }
            let choose = |read: &[Option<Letter>]| -> Letter {
                let reaches = |option: &Option<Letter>| option.or(outside) == Some(value);
                let index = read[1..].iter().position(reaches).unwrap_or(self.moves.len());
                if read[0] > Some(value) { index as Letter + 1 } else { 0 }
            };
            let strategy =
                overlay(&tape, &offsets, Cycle { preperiod: settled, period }, floor, choose, class, budget)?;
            all.push(Steps { value, landings, strategy });
        }
        Ok(all)
    }

    /// Tries the steps heap by heap at one k that they claim, then at smaller k until they fail.
    fn lowest(&self, steps: &[Steps], class: Class, budget: &mut Budget) -> Result<i128> {
        let start = self.formula.family.start;
        let usual = |k: &i128| self.formula.exception(*k).is_none();
        let first = class.members(class.from).find(usual).unwrap_or(class.from);
        if self.holds(steps, first, budget) == Some(false) {
            return Err(Error::bug(format!(
                "the two-step proof for {} fails at {first}",
                self.formula.family.title
            )));
        }
        let mut downwards =
            (1..).map(|index: i128| first - index * class.modulus).take_while(|&k| k >= start);
        let failing = downwards.find(|k| usual(k) && self.holds(steps, *k, budget) != Some(true));
        Ok(failing.map_or(start, |k| k + 1))
    }

    /// `None` if there are too many heaps to try.
    fn holds(&self, steps: &[Steps], k: i128, budget: &mut Budget) -> Option<bool> {
        let shapes = || steps.iter().flat_map(|steps| steps.landings.iter().chain([&steps.strategy]));
        if !shapes().all(|shape| shape.makes_sense_at(k)) {
            return Some(false);
        }
        let moves: Vec<usize> =
            self.moves.iter().map(|step| step.at(k)?.try_into().ok()).collect::<Option<_>>()?;
        let largest = moves.iter().copied().max().unwrap_or(0);
        let settled = shapes().chain([self.shape]).map(|shape| shape.preperiod.at(k)).max()?;
        let heaps = usize::try_from(settled? + self.shape.period.at(k)? + largest as i128).ok()?;
        if heaps as u64 > budget.0 / (shapes().count() as u64 + 1) {
            return None;
        }
        budget.spend(heaps * shapes().count() / 4).ok()?;
        let table = self.shape.table(k, heaps + largest);
        let overshoot = self.formula.family.overshoot;
        let option = |heap: usize, step: usize| {
            (step <= heap || (overshoot && heap > 0)).then(|| table[heap.saturating_sub(step)])
        };
        Some(steps.iter().all(|Steps { value, landings, strategy }| {
            let lands = |(landing, step): (&Shape, &usize)| {
                let marks = landing.table(k, heaps);
                (0..heaps).all(|heap| {
                    (marks[heap] == 1) == (table[heap + step] == *value)
                        && (marks[heap] == 0 || table[heap] != *value)
                })
            };
            let chosen = |(heap, choice): (usize, Letter)| match usize::from(choice).checked_sub(1) {
                None => table[heap] <= *value,
                Some(_) if table[heap] <= *value => false,
                Some(index) if index < moves.len() => option(heap, moves[index]) == Some(*value),
                Some(_) => {
                    self.formula.family.misere && moves.iter().all(|&step| option(heap, step).is_none())
                }
            };
            landings.iter().zip(&moves).all(lands)
                && strategy.table(k, heaps).into_iter().enumerate().all(chosen)
        }))
    }
}

/// The sequence whose letter at n is `combine` of the tape's letters at n + each offset (`None`
/// below heap 0), given a cycle that it is known to have. Its preperiod is lowered, but not below `floor`.
fn overlay(
    tape: &Tape<Linear>,
    offsets: &[Linear],
    cycle: Cycle<Linear>,
    floor: Linear,
    combine: impl Fn(&[Option<Letter>]) -> Letter,
    class: &mut Class,
    budget: &mut Budget,
) -> Attempt<Shape> {
    let end = cycle.preperiod.plus(cycle.period)?;
    let mut result: Tape<Linear> = Tape::new();
    while result.end().less(end, class) {
        let mut length = end.minus(result.end())?;
        let mut sources: Vec<Option<(&[Letter], usize)>> = Vec::new();
        for &offset in offsets {
            let heap = result.end().plus(offset)?;
            let piece = (!heap.less(Linear::ZERO, class)).then(|| tape.holding(heap, class));
            length = length.least(piece.map_or(Linear::ZERO, |piece| piece.end).minus(heap)?, class);
            sources
                .push(piece.map(|piece| Ok((piece.word.as_slice(), piece.phase(heap, class)?))).transpose()?);
        }
        let written_out = length.fixed().filter(|&length| length <= Linear::WRITTEN_OUT);
        let common =
            |all: usize, (word, _): &(&[Letter], usize)| (all / all.gcd(&word.len())).checked_mul(word.len());
        let count: usize =
            written_out.or_else(|| sources.iter().flatten().try_fold(1, common)).ok_or(Halt::Limit)?;
        budget.spend(count.saturating_add(16).saturating_mul(offsets.len()))?;
        let letter = |index: usize| -> Letter {
            let read =
                sources.iter().map(|source| source.map(|(word, phase)| word[(phase + index) % word.len()]));
            combine(&read.collect::<Vec<Option<Letter>>>())
        };
        let word: Vec<Letter> = (0..count).map(letter).collect();
        match written_out {
            Some(_) => result.push_letters(&word, class)?,
            None => result.push_run(&word[..root_length(&word)], length, class)?,
        }
    }
    let preperiod = least_preperiod(&result, cycle, class, budget)?.preperiod.greatest(floor, class);
    Shape::cut(&result, Cycle { preperiod, ..cycle }, class)
}
