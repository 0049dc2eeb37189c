//! A theorem that may answer for any position, with the automata for its winning moves and its counts.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use num_bigint::BigInt;

use crate::automata::SolutionSet;
use crate::discover::{claim_task, request_of};
use crate::error::Result;
use crate::games::{Convention, Quantity};
use crate::lang::{Expr, Rule};
use crate::prove::claims::{ClaimTask, Valuation, losing_heaps, options_with_value};
use crate::prove::recurrence::Recurrence;
use crate::prove::{Conclusion, Effort, Theorem, ValueFormula};
use crate::request::HeapUse;
use crate::sequence::Evidence;
use crate::sweep::Context;

/// A longer claim is not quoted.
const LONGEST_CLAIM: usize = 120;

/// The positions that some automata accept.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Positions {
    /// The options of this side that have a given value.
    Options { side: usize },
    /// The losing heaps of a range along one coordinate.
    Losing { axis: usize, step: BigInt },
}

/// A proved theorem that gives who loses, or the Grundy value, at every position of its games.
pub(super) struct Proved {
    theorem: Theorem,
    pub(super) rule: Arc<Rule>,
    /// The theorem as a claim, if that is short.
    pub(super) claim: Option<Arc<str>>,
    /// The theorem's slot of each parameter of the rule, and then of each coordinate.
    slots: Vec<usize>,
    /// The formula of each side, if the theorem has formulas.
    formulas: Vec<ValueFormula>,
    context: Context,
    /// The automata that have been built, or that could not be.
    automata: Mutex<BTreeMap<Positions, Option<Arc<[SolutionSet]>>>>,
}

impl Proved {
    /// Returns `None` unless the theorem is proved for every position, and speaks of nothing but the rule's variables.
    pub(super) fn new(theorem: Theorem, context: &Context) -> Option<Proved> {
        let (domain, rule) = (&theorem.premises.domain, theorem.premises.rule.rule()?.clone());
        let is_whole = |name: &String| domain.values(name).is_some_and(|all| all.constant_start() == Some(0));
        let slots = rule.slots_among(&domain.names()).ok()?;
        let is_fit = theorem.evidence() == Evidence::Proved
            && matches!(theorem.quantity(), Some(Quantity::Lose | Quantity::Grundy))
            && rule.coordinates.iter().all(is_whole)
            && domain.filters.is_empty()
            && slots.len() == domain.ranges.len();
        if !is_fit {
            return None;
        }
        let formulas = theorem.conclusion.formulas_by_side();
        let claim = match &formulas[..] {
            [only] if only.form.definitions.is_empty() => Some(only.claim().within(0)),
            _ => None,
        };
        Some(Proved {
            claim: claim.filter(|claim| claim.len() <= LONGEST_CLAIM).map(Arc::from),
            theorem,
            rule,
            slots,
            formulas,
            context: context.clone(),
            automata: Mutex::default(),
        })
    }

    pub(super) fn convention(&self) -> Convention {
        self.theorem.premises.game.convention
    }

    pub(super) fn gives_grundy(&self) -> bool {
        self.theorem.quantity() == Some(Quantity::Grundy)
    }

    /// Whether the game's moves are amounts to take, and not positions to leave.
    pub(super) fn is_subtraction(&self) -> bool {
        self.theorem.premises.rule.plan(self.convention()).subtraction_set().is_some()
    }

    /// Returns the values of the theorem's slots. A coordinate that `position` lacks is 0.
    pub(super) fn point(&self, parameters: &[i128], position: &[i128]) -> Vec<i128> {
        let mut point = vec![0; self.slots.len()];
        for (&slot, &value) in self.slots.iter().zip(parameters.iter().chain(position)) {
            point[slot] = value;
        }
        point
    }

    /// Whether the theorem is about the game with these parameters.
    pub(super) fn covers(&self, parameters: &[i128]) -> bool {
        self.theorem.premises.domain.contains(&self.point(parameters, &[]))
    }

    /// Returns the Grundy value if the theorem gives those, and otherwise 1 if the side wins when it moves first and 0
    /// if it loses. It is `None` where that cannot be computed in 128 bits.
    pub(super) fn value(&self, point: &[i128], side: usize) -> Option<i128> {
        let stated = match side {
            0 => self.theorem.conclusion.value_at(&self.theorem.premises.domain, point)?,
            _ => self.formulas.get(side)?.form.at(point)?,
        };
        Some(if self.gives_grundy() { stated } else { (stated == 0).into() })
    }

    /// Returns the one formula of a game on one heap, with the slot of that heap.
    pub(super) fn heap_formula(&self) -> Option<(Expr, usize)> {
        let ([formula], [_]) = (&self.formulas[..], &self.rule.coordinates[..]) else { return None };
        Some((formula.form.expanded(), *self.slots.last()?))
    }

    /// Returns the theorem's recurrence, if it is one. Only a recurrence that follows from windows is ever proved.
    pub(super) fn recurrence(&self) -> Option<&Recurrence> {
        match &self.theorem.conclusion {
            Conclusion::Recurrence { recurrence, .. } => Some(recurrence),
            _ => None,
        }
    }

    /// Returns the automata for some positions, if the theorem can be made into such.
    pub(super) fn automata(&self, positions: Positions) -> Result<Option<Arc<[SolutionSet]>>> {
        let mut automata = self.automata.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = automata.get(&positions) {
            return Ok(known.clone());
        }
        let built = match self.build(&positions) {
            Err(error) if error.is_fatal() => return Err(error),
            built => built.ok().flatten().map(Arc::from),
        };
        Ok(automata.entry(positions).or_insert(built).clone())
    }

    fn build(&self, positions: &Positions) -> Result<Option<Vec<SolutionSet>>> {
        let whole = request_of(&self.theorem.premises);
        let job = whole.shortened(&|_| 1)?.job(&[], HeapUse::Always, &self.context)?;
        let task = claim_task(&whole, &job, Effort::DEFAULT.automata, &self.context)?;
        let has_same_slots = |task: &ClaimTask| task.rule_slots == self.slots;
        let Some(task) = task.filter(has_same_slots) else { return Ok(None) };
        let valued_side = match positions {
            Positions::Options { side } => self.rule.sides.len() - 1 - side,
            Positions::Losing { .. } => 0,
        };
        let valuation = match (&self.theorem.conclusion, self.formulas.get(valued_side)) {
            (_, Some(formula)) if formula.is_condition() => Valuation::Loses(formula.form.expanded()),
            (_, Some(formula)) => Valuation::Grundy(formula.form.expanded()),
            (Conclusion::Automaton { automaton, quantity, .. }, None) if valued_side == 0 => {
                Valuation::Automaton(automaton, *quantity)
            }
            _ => return Ok(None),
        };
        match positions {
            Positions::Options { side } => options_with_value(&task, &valuation, *side),
            Positions::Losing { axis, step } => {
                Ok(losing_heaps(&task, &valuation, *axis, step)?.map(|losing| vec![losing]))
            }
        }
    }
}
