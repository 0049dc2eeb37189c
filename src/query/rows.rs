//! A table of results, computed as it is read.

use std::ops::ControlFlow;

use crate::error::Result;
use crate::games::Needs;
use crate::sequence::{Batch, Cell, Column, Evidence, FieldKind, Heading};
use crate::sweep::{Job, Outlet, Part, Point, Seal, Sweep};

/// Blocks this long keep their own columns, which are quicker to write than rows joined to others.
const LONG_BLOCK: usize = 8;

/// Cells that are encoded together: they stay in the first-level cache.
const SEALED_CELLS: usize = 1024;

/// How many results rested on each kind of evidence, where a query says that it counts them.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Tally {
    /// Whether JSON was written with a number past 2^53, which some readers round.
    pub has_long_json_numbers: bool,
    /// Whether LaTeX was written with characters that pdfLaTeX cannot set.
    pub needs_unicode: bool,
    counts: [u64; Evidence::ALL.len()],
}

/// The rows of some consecutive points.
#[derive(Default)]
pub(crate) struct RowChunk {
    pub(crate) batches: Vec<Batch>,
    /// What a seal has made of the batches.
    pub(crate) encoded: Vec<u8>,
    /// The number of cells in the batches.
    cells: usize,
    tally: Tally,
}

/// Takes each chunk, and how many points are then done if it ends between two.
pub(crate) type Consume<'a> = &'a mut dyn FnMut(RowChunk, Option<u64>) -> Result<()>;

/// Makes the rows, after those of so many points.
type Source = dyn Fn(u64, Seal<RowChunk>, Consume) -> Result<()> + Send + Sync;

/// A table whose request has been checked. Reading it does the work, in memory that does not grow with it.
pub struct Rows {
    /// The columns of the rows.
    pub heading: Heading,
    pub(crate) source: Box<Source>,
}

impl Tally {
    /// Counts the results that had this evidence.
    pub fn of(&self, evidence: Evidence) -> u64 {
        self.counts[evidence as usize]
    }
}

/// The columns of a row that still lack their cell.
pub(super) struct Row<'a>(std::slice::IterMut<'a, Column>);

impl Row<'_> {
    #[inline(always)]
    pub(super) fn push(&mut self, cell: Cell) {
        if let Some(column) = self.0.next() {
            column.push(cell)
        }
    }

    /// Does what `push` does. The cell is made in its place, since copying a cell that was just written stalls the processor.
    #[inline(always)]
    pub(super) fn evidence(&mut self, evidence: Evidence) {
        match self.0.next() {
            Some(Column::Cells(cells)) => cells.extend([evidence].into_iter().map(Cell::Evidence)),
            column => column.into_iter().for_each(|column| column.push(Cell::Evidence(evidence))),
        }
    }

    /// Adds a number to the row. The number may be `UNKNOWN`.
    #[inline(always)]
    pub(super) fn number(&mut self, number: i128) {
        match self.0.next() {
            Some(Column::Integers(values)) => values.push(number),
            column => column.into_iter().for_each(|column| column.append(&Column::Integers(vec![number]))),
        }
    }
}

impl Part for RowChunk {
    fn bytes(&self) -> usize {
        self.cells * size_of::<i128>() + self.encoded.len()
    }
}

impl RowChunk {
    pub(super) fn of(batch: Batch) -> RowChunk {
        RowChunk { batches: vec![batch], ..RowChunk::default() }
    }

    /// Lets `fill` add the rows of one point, and seals them once there are enough.
    #[inline(always)]
    pub(super) fn add_point(
        outlet: &mut Outlet<RowChunk>,
        point: &Point,
        seal: Seal<RowChunk>,
        fill: impl FnOnce(&mut Outlet<RowChunk>) -> Result<()>,
    ) -> Result<()> {
        if point.trusts_observed() {
            outlet.part.count(Evidence::Observed);
        }
        let filled = fill(outlet);
        if outlet.part.cells >= SEALED_CELLS {
            seal(outlet.part);
        }
        filled
    }

    pub(super) fn count(&mut self, evidence: Evidence) {
        self.tally.counts[evidence as usize] += 1;
    }

    /// Begins a row of `width` cells with the `variables`.
    #[inline(always)]
    pub(super) fn row(&mut self, width: usize, variables: &[i128]) -> Row<'_> {
        if self.batches.is_empty() {
            self.batches.push(Batch::new(width));
        }
        self.cells += width;
        let mut row = Row(self.batches[0].columns.iter_mut());
        for &value in variables {
            row.number(value);
        }
        row
    }

    /// Adds a row for each cell of the columns, after the `variables`. `joins` says whether they share a batch
    /// with the rows before; by default, short blocks do.
    pub(super) fn block(&mut self, variables: &[i128], varying: &[&Column], joins: Option<bool>) {
        let len = varying[0].len();
        let same: Vec<_> = variables.iter().map(|&first| Column::Ramp { first, step: 0, len }).collect();
        let columns = same.iter().chain(varying.iter().copied());
        self.cells += len * (same.len() + varying.len());
        match self.batches.last_mut().filter(|_| joins.unwrap_or(len < LONG_BLOCK)) {
            Some(batch) => {
                batch.columns.iter_mut().zip(columns).for_each(|(column, more)| column.append(more))
            }
            None => self.batches.push(Batch { columns: columns.cloned().collect() }),
        }
    }
}

impl Rows {
    /// `fill` adds the rows of one point. With no `needs`, its game is not solved.
    pub(super) fn of(
        mut heading: Heading,
        job: Job,
        (needs, unit): (Option<Needs>, [&'static str; 2]),
        fill: impl Fn(&Point, &mut Outlet<RowChunk>) -> Result<()> + Send + Sync + 'static,
    ) -> Rows {
        let is_text = |&field: &usize| job.texts.variables.contains(&heading.fields[field].0);
        let texts: Vec<_> = (0..job.heap_slot().min(heading.fields.len())).filter(is_text).collect();
        texts.iter().for_each(|&field| heading.fields[field].1 = FieldKind::Text);
        let source = move |done: u64, seal: Seal<RowChunk>, consume: Consume| {
            // A variable holds the code of its text.
            let seal = &|chunk: &mut RowChunk| {
                let spelt =
                    |cell: Cell| if let Cell::Integer(code) = cell { job.texts.cell(code) } else { cell };
                for &field in &texts {
                    chunk
                        .batches
                        .iter_mut()
                        .for_each(|batch| batch.columns[field] = batch.column(field).map(spelt).collect());
                }
                seal(chunk)
            };
            let visit = |point: &Point, outlet: &mut Outlet<RowChunk>| {
                RowChunk::add_point(outlet, point, seal, |outlet| fill(point, outlet))
            };
            let sweep = Sweep { job: &job, needs: needs.as_ref(), unit, done, seal };
            sweep.run(visit, |chunk, done| consume(chunk, done).map(ControlFlow::Continue))
        };
        Rows { heading, source: Box::new(source) }
    }

    /// `encode` turns each batch into bytes, on the thread that made it.
    pub(crate) fn encoded(
        &self,
        done: u64,
        encode: impl Fn(&Batch, &mut Vec<u8>) + Sync,
        consume: impl FnMut(RowChunk, Option<u64>) -> Result<()>,
    ) -> Result<Tally> {
        let seal = |chunk: &mut RowChunk| {
            chunk
                .batches
                .iter()
                .filter(|batch| !batch.is_empty())
                .for_each(|batch| encode(batch, &mut chunk.encoded));
            // The next rows reuse the first batch's storage.
            chunk.batches.truncate(1);
            chunk.batches.iter_mut().flat_map(|batch| &mut batch.columns).for_each(Column::clear);
            chunk.cells = 0;
        };
        self.chunks(done, &seal, consume)
    }

    fn chunks(
        &self,
        done: u64,
        seal: Seal<RowChunk>,
        mut consume: impl FnMut(RowChunk, Option<u64>) -> Result<()>,
    ) -> Result<Tally> {
        let mut tally = Tally::default();
        (self.source)(done, seal, &mut |chunk, done| {
            tally.counts.iter_mut().zip(chunk.tally.counts).for_each(|(sum, count)| *sum += count);
            consume(chunk, done)
        })?;
        Ok(tally)
    }

    /// Gives `take` the rows in order. An error comes after all the rows before its place. The tally counts
    /// each point at which an observed period was [trusted](super::Request::trusts_observed).
    pub fn for_each(&self, mut take: impl FnMut(Batch) -> Result<()>) -> Result<Tally> {
        self.chunks(0, &|_| {}, |chunk, _| chunk.batches.into_iter().try_for_each(&mut take))
    }

    /// Computes all the rows and returns them in one batch.
    pub fn collect(&self) -> Result<Batch> {
        let mut all = Batch::new(self.heading.fields.len());
        self.for_each(|batch| {
            all.columns.iter_mut().zip(&batch.columns).for_each(|(column, more)| column.append(more));
            Ok(())
        })?;
        Ok(all)
    }
}
