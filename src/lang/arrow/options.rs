//! The options of one position, which is what an arrow rule means.

use super::Target;
use crate::lang::eval::Env;
use crate::lang::fault::{Fault, Faulty, Span};
use crate::lang::members::{Binding, Members, Progression};
use crate::lang::tree::{Binary, Expr, Kind, Node, Set};
use crate::phrase::{Setting, phrase};

/// A range shorter than this is quicker to go through than to cut where its moves cease to exist.
const SHORT: u128 = 64;

/// Building a set takes about as long as so many moves.
const SET_STEPS: u64 = 12;

struct Walk<'a> {
    slots: &'a mut Vec<i128>,
    limit: u64,
    steps: u64,
    /// In steps, but outside the limit.
    work: u64,
    /// The coordinates of each part of the option being built.
    parts: Vec<i128>,
    is_splitting: bool,
    /// Whether single heaps are being gathered for an `except`.
    is_gathering: bool,
    overshoots: bool,
    points: i128,
    each: Each<'a>,
}

/// Takes an option, as the coordinates of one part after another, and the points that it scores.
pub(crate) type Each<'a> = &'a mut dyn FnMut(&[i128], i128);

impl Target {
    /// Gives `each` every option of the position in `slots`, and says how many steps that took.
    pub(crate) fn options(
        &self,
        slots: &mut Vec<i128>,
        limit: u64,
        overshoots: bool,
        each: Each,
    ) -> Faulty<u64> {
        let known = slots.len();
        let mut walk = Walk {
            slots,
            limit,
            steps: 1,
            work: 0,
            parts: Vec::new(),
            is_splitting: false,
            is_gathering: false,
            overshoots,
            points: 0,
            each,
        };
        let steps = walk.visit(self).map(|()| walk.steps + walk.work);
        slots.truncate(known);
        steps
    }

    /// A value of the newest variable, at least `start`, from which on there is no option here.
    fn ends(&self, binding: &Binding, start: i128) -> Option<i128> {
        let reads_from = |expr: &Expr, first: usize| {
            Node::Expr(expr).any(&|own| matches!(own.kind, Kind::Variable { slot, .. } if slot >= first))
        };
        let slot = binding.slots.len();
        match self {
            Target::Position(parts) => {
                let own = parts.iter().filter(|part| !reads_from(part, slot + 1));
                own.filter_map(|part| binding.negative_from(part, start)).min()
            }
            Target::Take { .. } | Target::Heaps(_) | Target::Call(_) => None,
            Target::Group(items) => {
                items.iter().try_fold(start, |all, item| Some(all.max(item.ends(binding, start)?)))
            }
            // One negative part is enough, if it is always there.
            Target::Split(parts) => {
                let parts =
                    if let Target::Group(items) = &**parts { items } else { std::slice::from_ref(&**parts) };
                let plain = parts.iter().filter(|part| matches!(part, Target::Position(_)));
                plain.filter_map(|part| part.ends(binding, start)).min()
            }
            Target::If(guard, _) if !reads_from(guard, slot) && binding.constant(guard) == Some(0) => {
                Some(start)
            }
            Target::For { body, .. }
            | Target::If(_, body)
            | Target::Scores(_, body)
            | Target::Except(body, _) => body.ends(binding, start),
        }
    }
}

impl Walk<'_> {
    fn env(&self) -> Env<'_> {
        Env { slots: self.slots, steps: self.limit }
    }

    /// Ends an option, unless it is a part of one.
    fn close(&mut self) {
        if !self.is_splitting && !self.is_gathering {
            if self.parts.iter().all(|&value| value >= 0) {
                (self.each)(&self.parts, self.points);
            }
            self.parts.clear();
        }
    }

    fn afford(&mut self, run: Progression, span: Span) -> Faulty<impl Iterator<Item = i128> + use<>> {
        self.steps = self.steps.saturating_add(run.count().try_into().unwrap_or(u64::MAX));
        if self.steps > self.limit {
            Err(Fault::steps(span, "listing the moves of one position", self.limit))
        } else {
            Ok(run.iter())
        }
    }

    /// The values of a `for`, without most of those at which `body` has no option.
    fn values(&self, source: &Set, body: &Target) -> Faulty<Vec<Progression>> {
        let members = source.members(self.env())?;
        let is_short = members.finite.iter().all(|run| run.count() < SHORT) || self.is_splitting;
        if is_short && !members.is_endless() {
            return Ok(members.finite);
        }
        let Some(least) = members.between(-i128::MAX, i128::MAX).next().transpose()? else {
            return Ok(Vec::new());
        };
        let binding = Binding { slots: self.slots.clone(), steps: self.limit };
        match body.ends(&binding, least).filter(|_| !self.is_splitting) {
            Some(end) => self.between(&members, least, end - 1, source.span),
            None if members.is_endless() => Err(Fault::new(
                source.span,
                "this range has no end, and no coordinate visibly falls as it runs",
                "give it an end; without one, each move needs a coordinate such as x-i or n-i^2",
            )),
            None => Ok(members.finite),
        }
    }

    fn between(&self, members: &Members, low: i128, high: i128, span: Span) -> Faulty<Vec<Progression>> {
        let (mut runs, mut result) = (Vec::new(), Ok(()));
        // In doubling stretches, so that a dense set with a far end meets the limit before it fills the memory.
        let (mut from, mut width) = (low, i128::from(self.limit));
        while from <= high && result.is_ok() {
            let to = from.saturating_add(width).min(high);
            result = members.runs(from, to, |run| runs.push(run));
            if runs.len() as u64 > self.limit {
                return Err(Fault::steps(span, "listing this set", self.limit));
            }
            (from, width) = (to + 1, width.saturating_mul(2));
        }
        result.map(|()| runs)
    }

    fn take(&mut self, heap: i128, moves: &Set, is_fixed: bool) -> Faulty<()> {
        let members = moves.members(self.env())?;
        if let Some(size) = is_fixed.then(|| members.between(-i128::MAX, 0).next()).flatten().transpose()? {
            let fix = phrase!["change the rule or the range, or skip such points with ", Setting::Where];
            return Err(Fault::new(
                moves.span,
                format!("the game has the move {size}, but a move must take at least 1 token"),
                fix,
            ));
        }
        self.work += if members.is_endless() { 8 * SET_STEPS } else { 0 };
        let is_emptied =
            self.overshoots && heap > 0 && members.between(heap + 1, i128::MAX).next().transpose()?.is_some();
        for run in self
            .between(&members, 1, heap, moves.span)?
            .into_iter()
            .chain(is_emptied.then(|| Progression::one(heap)))
        {
            self.afford(run, moves.span)?.for_each(|size| (self.each)(&[heap - size], self.points));
        }
        Ok(())
    }

    fn visit(&mut self, target: &Target) -> Faulty<()> {
        if let Target::Take { moves: set, .. } | Target::Heaps(set) | Target::For { source: set, .. } = target
        {
            self.work += SET_STEPS * set.items().len() as u64;
        }
        match target {
            Target::Take { heap, moves, is_fixed } => self.take(heap.eval(self.env())?, moves, *is_fixed)?,
            Target::Scores(points, body) => {
                let outer = self.points;
                self.points = Binary::Add.apply(outer, points.eval(self.env())?, points.span)?;
                self.visit(body)?;
                self.points = outer;
            }
            Target::Position(parts) => {
                for part in parts {
                    self.parts.push(part.eval(self.env())?);
                }
                self.close();
            }
            Target::Heaps(set) => {
                let members = set.members(self.env())?;
                if members.is_endless() {
                    let fix =
                        "after the arrow come the heaps that are left; to take these, write n-s for s in …";
                    return Err(Fault::new(set.span, "this set of heaps has no end", fix));
                }
                for run in members.finite {
                    for heap in self.afford(run, set.span)? {
                        self.parts.push(heap);
                        self.close();
                    }
                }
            }
            Target::Group(items) => items.iter().try_for_each(|item| self.visit(item))?,
            Target::Split(parts) => {
                let outer = std::mem::replace(&mut self.is_splitting, true);
                self.visit(parts)?;
                self.is_splitting = outer;
                self.close();
            }
            Target::For { source, body, .. } => {
                for run in self.values(source, body)? {
                    for value in self.afford(run, source.span)? {
                        self.slots.push(value);
                        self.visit(body)?;
                        self.slots.pop();
                    }
                }
            }
            Target::If(guard, body) if guard.eval(self.env())? != 0 => self.visit(body)?,
            Target::If(..) => {}
            Target::Call(function) => self.work += function.options(self.slots, self.each)?,
            Target::Except(kept, removed) => {
                let (outer, start) = (std::mem::replace(&mut self.is_gathering, true), self.parts.len());
                self.visit(kept)?;
                self.is_gathering = outer;
                let removed = removed.members(self.env())?;
                for heap in self.parts.split_off(start) {
                    if !removed.contains(heap)? {
                        self.parts.push(heap);
                        self.close();
                    }
                }
            }
        }
        Ok(())
    }
}
