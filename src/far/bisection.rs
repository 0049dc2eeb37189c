//! Finds the heaps at which a formula has some value, in ranges that are too long to go through.
//!
//! The formula is bounded over a whole range by interval arithmetic. If the bounds settle nothing, the range is halved.
//! That needs no automaton, and is quick where the heaps form a few runs.

use std::ops::RangeInclusive;

use crate::budget::{Budget, STEP};
use crate::error::Result;
use crate::lang::{Compiler, Env, Expr};

/// The search gives up after this many ranges.
const MOST_RANGES: usize = 20_000;
/// It also gives up on a formula that has more operations than this.
const MOST_OPERATIONS: usize = 200;
/// The work of bounding a formula over one range.
const RANGE_WORK: u64 = 100 * STEP;

/// A formula as a function of the heap alone.
pub(super) struct HeapFormula<'a> {
    pub(super) expr: &'a Expr,
    /// The values of its variables. That of the heap is ignored.
    pub(super) point: &'a [i128],
    pub(super) heap_slot: usize,
    pub(super) budget: &'a Budget,
}

impl HeapFormula<'_> {
    /// Returns the runs of `heaps` at which the formula has the `value`, from the largest heap down. The ranges of
    /// `heaps` must ascend and be disjoint. The result is `None` if the search gives up.
    pub(super) fn runs_with_value(
        &self,
        value: i128,
        mut heaps: Vec<RangeInclusive<i128>>,
    ) -> Result<Option<Vec<RangeInclusive<i128>>>> {
        let mut runs = Vec::new();
        for _ in 0..MOST_RANGES {
            let Some(range) = heaps.pop() else { return Ok(Some(runs)) };
            self.budget.spend(RANGE_WORK)?;
            let Some(bounds) = self.bounds(&range) else { return Ok(None) };
            if bounds == (value..=value) {
                runs.push(range);
            } else if bounds.contains(&value) {
                let (first, last) = range.into_inner();
                let middle = first + (last - first) / 2;
                heaps.extend([first..=middle, middle + 1..=last]);
            }
        }
        Ok(None)
    }

    /// Bounds the formula over some `heaps`. For a single heap the bounds are its exact value.
    fn bounds(&self, heaps: &RangeInclusive<i128>) -> Option<RangeInclusive<i128>> {
        let env = Env { slots: self.point, budget: self.budget };
        let mut compiler = Compiler::new(env, MOST_OPERATIONS, i64::MAX.into());
        let heap = compiler.input(0, (*heaps.start(), *heaps.end()))?;
        compiler.bound.push((self.heap_slot, heap));
        compiler.operand(self.expr).map(|value| value.low..=value.high)
    }
}
