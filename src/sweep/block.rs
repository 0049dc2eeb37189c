//! A block of one point's heaps, with the values that the command needs, and expressions over them.

use num_bigint::{BigInt, BigUint};
use num_traits::{One, ToPrimitive};

use super::computed::{Computed, Needs};
use super::point::Site;
use crate::error::{Error, Result};
use crate::lang::{BlockEvaluator, CellFault, Column, Columns, Expr, Expression, HeapRange};
use crate::sequence::Bits;

/// Storage that blocks reuse.
#[derive(Debug, Default)]
pub(super) struct Cells {
    values: CellValues,
    evaluator: BlockEvaluator,
}

#[derive(Debug, Default)]
struct CellValues {
    losing: Bits,
    grundy: Vec<i128>,
    moves: Vec<i128>,
    /// Once `--where` has dropped cells: the places in the range of those kept, and their heaps if those fit.
    kept: Option<(Vec<usize>, Vec<i128>)>,
}

pub(crate) struct Block<'a> {
    pub(crate) site: &'a Site<'a>,
    range: HeapRange,
    /// The first heap and the step, if every heap fits in 128 bits.
    ramp: Option<(i128, i128)>,
    len: usize,
    cells: &'a mut Cells,
}

impl<'a> Block<'a> {
    pub(super) fn load(
        site: &'a Site<'a>,
        cells: &'a mut Cells,
        first: BigUint,
        step: &BigInt,
        len: usize,
    ) -> Result<Block<'a>> {
        let range = HeapRange { first, step: step.clone(), count: len.into() };
        let CellValues { losing, grundy, moves, kept } = &mut cells.values;
        losing.clear();
        grundy.clear();
        moves.clear();
        *kept = None;
        let solution = site.solution();
        let mut read = |first: &BigUint, count: usize| -> Result<()> {
            if site.needs.has(Needs::WIN) {
                solution.losing(first, count, losing)?;
            }
            if site.needs.has(Needs::GRUNDY) {
                solution.grundy(first, count, grundy)?;
            }
            if site.needs.has(Needs::MOVE) {
                solution.smallest_moves(first, count, moves)?;
            }
            Ok(())
        };
        if step.is_one() {
            read(&range.first, len)?
        } else {
            (0..len).try_for_each(|index| read(&range.heap(index), 1))?
        }
        let ramp = range.largest().to_i128().and(range.first.to_i128().zip(step.to_i128()));
        Ok(Block { site, range, ramp, len, cells })
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    #[inline]
    fn place(&self, index: usize) -> usize {
        self.cells.values.kept.as_ref().map_or(index, |kept| kept.0[index])
    }

    pub(crate) fn heap(&self, index: usize) -> BigUint {
        self.range.heap(self.place(index))
    }

    /// The heap, if all of the block's fit in 128 bits.
    #[inline]
    pub(crate) fn small_heap(&self, index: usize) -> Option<i128> {
        self.ramp.map(|(first, step)| first + step * self.place(index) as i128)
    }

    /// The first heap, if the heaps follow one another and fit in 128 bits.
    pub(crate) fn consecutive(&self) -> Option<i128> {
        self.ramp.filter(|&(_, step)| step == 1 && self.cells.values.kept.is_none()).map(|ramp| ramp.0)
    }

    /// A set bit is a losing heap. Like the next two, it is empty unless it was needed.
    #[inline]
    pub(crate) fn losing(&self) -> &Bits {
        &self.cells.values.losing
    }

    #[inline]
    pub(crate) fn grundy(&self) -> &[i128] {
        &self.cells.values.grundy
    }

    /// The smallest winning moves, or 0.
    #[inline]
    pub(crate) fn moves(&self) -> &[i128] {
        &self.cells.values.moves
    }

    fn evaluate<T>(&mut self, action: impl FnOnce(&mut BlockEvaluator, &Columns) -> T) -> T {
        let Cells { values, evaluator } = &mut *self.cells;
        let (job, needs) = (self.site.job, self.site.needs);
        let heaps = self.ramp.map(|(first, step)| match &values.kept {
            Some((_, heaps)) => Column::Values(heaps),
            None => Column::Ramp { first, step },
        });
        let computed = [
            (Computed::Win, Column::Bits { words: values.losing.words(), set: false }),
            (Computed::Lose, Column::Bits { words: values.losing.words(), set: true }),
            (Computed::Grundy, Column::Values(&values.grundy)),
            (Computed::Move, Column::Values(&values.moves)),
        ];
        let computed = computed
            .into_iter()
            .filter(|column| needs.has(column.0.needs()))
            .map(|(value, column)| (job.slot(value), column));
        let varying: Vec<(usize, Column)> =
            heaps.map(|heaps| (job.heap_slot(), heaps)).into_iter().chain(computed).collect();
        action(evaluator, &Columns { env: self.site.env(), varying, len: self.len })
    }

    fn explain(&self, expression: &Expression, (index, fault): CellFault) -> Error {
        self.site.explain(expression, &fault).at(format!("n={}", abridged(&self.heap(index))))
    }

    /// The first cell at which `expression` is 0.
    pub(crate) fn first_false(&mut self, expression: &Expression) -> Result<Option<usize>> {
        self.evaluate(|evaluator, columns| evaluator.first_false(&expression.number, columns))
            .map_err(|fault| self.explain(expression, fault))
    }

    /// Replaces `values` with those of `part`, which is the `number` or the `label` of `expression`.
    /// After an error, it holds those of the cells before.
    pub(crate) fn values(
        &mut self,
        expression: &Expression,
        part: &Expr,
        values: &mut Vec<i128>,
    ) -> Result<()> {
        self.evaluate(|evaluator, columns| evaluator.values(part, columns, values))
            .map_err(|fault| self.explain(expression, fault))
    }

    /// Drops the cells at which `condition` is 0.
    pub(super) fn keep(&mut self, condition: &Expression) -> Result<()> {
        let mut truths: Vec<i128> = Vec::new();
        self.values(condition, &condition.number, &mut truths)?;
        let indices: Vec<usize> = (0..self.len).filter(|&index| truths[index] != 0).collect();
        let pick = |values: &[i128]| indices.iter().flat_map(|&index| values.get(index).copied()).collect();
        let mut losing = Bits::default();
        indices.iter().take(self.losing().len()).for_each(|&index| losing.push(self.losing().get(index)));
        let kept = (
            indices.iter().map(|&index| self.place(index)).collect(),
            indices.iter().flat_map(|&index| self.small_heap(index)).collect(),
        );
        self.cells.values =
            CellValues { losing, grundy: pick(self.grundy()), moves: pick(self.moves()), kept: Some(kept) };
        self.len = indices.len();
        Ok(())
    }
}

/// A heap for people to read: one of many digits shows its ends and its length.
pub(crate) fn abridged(heap: &BigUint) -> String {
    let digits = heap.to_string();
    if digits.len() <= 60 {
        digits
    } else {
        format!("{}…{} ({} digits)", &digits[..12], &digits[digits.len() - 12..], digits.len())
    }
}
