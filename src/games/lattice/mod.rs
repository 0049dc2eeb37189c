//! Tables over a box of positions, for rules whose moves have shapes and raise no coordinate.

mod cells;
mod rows;
#[cfg(test)]
mod tests;

use super::schema::Quantity;
use crate::lang::{Env, Shape, Target};
use crate::sequence::Column;
use crate::vector::Backend;
use cells::Cells;
use rows::{Add, Rows};

/// Most tables that are read by rows turn out square, so up to this size a box begins so.
const SQUARE: usize = 1 << 14;

/// A box and its axes, in the order of their slots. A row runs along the last.
#[derive(Clone)]
struct Frame {
    /// The slot of each coordinate, and the coordinate of each axis.
    coordinates: Vec<usize>,
    order: Vec<usize>,
    sizes: Vec<usize>,
}

/// A vector that fits in the box.
#[derive(Clone)]
struct Offset {
    /// Its parts but the last, how many rows back those lead, and the last.
    outer: Vec<usize>,
    rows: usize,
    along: usize,
}

impl Frame {
    fn width(&self) -> usize {
        self.sizes[self.sizes.len() - 1]
    }

    /// The row of a position or vector, and its place in that row, if it fits.
    #[inline]
    fn place(&self, position: &[i128]) -> Option<(usize, usize)> {
        self.order.iter().zip(&self.sizes).try_fold((0, 0), |(row, last), (&axis, &size)| {
            let own = usize::try_from(position[axis]).ok().filter(|&own| own < size)?;
            Some(if axis == self.order[self.order.len() - 1] { (row, own) } else { (row * size + own, last) })
        })
    }

    fn offset(&self, vector: &[i128]) -> Option<Offset> {
        let (rows, along) = self.place(vector)?;
        let outer = self.order[..self.order.len() - 1].iter().map(|&axis| vector[axis] as usize).collect();
        Some(Offset { outer, rows, along })
    }

    /// The coordinates of a row, all but the last.
    fn outer(&self, mut row: usize) -> Vec<usize> {
        let mut outer = self.sizes[..self.sizes.len() - 1].to_vec();
        outer.iter_mut().rev().for_each(|own| (*own, row) = (row % *own, row / *own));
        outer
    }

    /// The vectors of a run that fit.
    fn run(&self, first: &[i128], step: &[i128], count: Option<i128>) -> impl Iterator<Item = Offset> {
        (0..count.unwrap_or(i128::MAX)).map_while(move |index| self.offset(&nth(first, step, index)))
    }
}

fn nth(first: &[i128], step: &[i128], index: i128) -> Vec<i128> {
    first.iter().zip(step).map(|(first, step)| first.saturating_add(step.saturating_mul(index))).collect()
}

impl Offset {
    /// The first place in the row with these coordinates from which it can be subtracted.
    fn fits_from(&self, outer: &[usize]) -> Option<usize> {
        self.outer.iter().zip(outer).all(|(own, room)| own <= room).then_some(self.along)
    }
}

enum Table {
    Rows(Rows),
    Cells(Cells),
}

pub(super) struct Lattice {
    frame: Frame,
    table: Option<Table>,
    /// The rows computed so far.
    done: usize,
    /// Whether a row was asked for after it had been dropped.
    keeps_all: bool,
    pub(super) bytes: usize,
    wants_grundy: bool,
    misere: bool,
    memory: u64,
    /// Whether the present game has turned out to have no such table.
    is_refused: bool,
}

impl Lattice {
    pub(super) fn new(coordinates: &[usize], wants_grundy: bool, misere: bool, memory: u64) -> Lattice {
        let mut order = Vec::from_iter(0..coordinates.len());
        order.sort_by_key(|&axis| coordinates[axis]);
        let frame = Frame { coordinates: coordinates.to_vec(), sizes: vec![0; order.len()], order };
        Lattice {
            frame,
            table: None,
            done: 0,
            keeps_all: false,
            bytes: 0,
            wants_grundy,
            misere,
            memory,
            is_refused: false,
        }
    }

    pub(super) fn clear(&mut self) {
        self.frame.sizes.fill(0);
        (self.table, self.done, self.is_refused, self.keeps_all) = (None, 0, false, false);
    }

    /// An empty table for a box of these sizes, if it fits in memory. Half is left for the search.
    fn table(&mut self, rule: &Target, env: Env, sizes: Vec<usize>) -> Option<(Frame, Table)> {
        let cells = sizes.iter().try_fold(1, |cells: u64, &size| cells.checked_mul(size as u64))?;
        // A far position alone is not worth more cells than would fit, but a table that is read row by row may go on.
        let computed = self.done as u64 * self.frame.width() as u64;
        (cells / 4 <= self.memory.max(4 * computed)).then_some(())?;
        let frame = Frame { sizes, ..self.frame.clone() };
        let mut corner = vec![0; frame.order.len()];
        frame.order.iter().zip(&frame.sizes).for_each(|(&axis, &size)| corner[axis] = size as i128 - 1);
        let shapes = rule.shapes(env, &frame.coordinates, Some(&corner));
        self.is_refused = shapes.is_none();
        let (shapes, is_short) =
            (shapes?, |shape: &Shape| matches!(shape, Shape::Run { count: Some(..=64), .. }));
        let (bytes, table) = if !self.wants_grundy && shapes.iter().all(is_short) {
            let table = Rows::new(&frame, &shapes, self.misere, self.keeps_all);
            (table.bytes(), Table::Rows(table))
        } else {
            let table = Cells::new(&frame, shapes, self.wants_grundy, self.misere);
            (table.bytes(&frame), Table::Cells(table))
        };
        (bytes <= u128::from(self.memory / 2)).then(|| self.bytes = bytes as usize).map(|()| (frame, table))
    }

    /// Makes the table hold `position`, unless the rule or the memory does not allow that.
    #[inline]
    pub(super) fn cover(&mut self, rule: &Target, env: Env, position: &[i128]) -> bool {
        !self.is_refused
            && (self.frame.place(position).is_some_and(|(row, _)| row < self.done && !self.is_dropped(row))
                || self.grow(rule, env, position).is_some())
    }

    #[inline]
    fn is_dropped(&self, row: usize) -> bool {
        matches!(&self.table, Some(Table::Rows(rows)) if row + rows.kept < self.done)
    }

    fn grow(&mut self, rule: &Target, env: Env, position: &[i128]) -> Option<()> {
        if self.frame.place(position).is_some_and(|(row, _)| self.is_dropped(row)) {
            (self.keeps_all, self.table, self.done) = (true, None, 0);
            self.frame.sizes.fill(0);
        }
        if self.frame.place(position).is_none() {
            let needed = self
                .frame
                .order
                .iter()
                .map(|&axis| u32::try_from(position[axis]).ok().map(|own| own as usize + 1));
            let (needed, old) = (needed.collect::<Option<Vec<_>>>()?, self.frame.sizes.clone());
            // A box that grows is computed afresh, so it grows by a factor. Rows are computed only as they are
            // needed, so the first axis can take more.
            let grown = |eighths: usize| {
                let size = |(axis, (&needed, &old)): (usize, (&usize, &usize))| match () {
                    _ if needed <= old => old,
                    _ if axis == 0 && self.frame.order.len() > 1 => (needed + 4) * (8 + 3 * eighths) / 8,
                    _ => needed.max(old * (8 + eighths) / 8),
                };
                Vec::from_iter(needed.iter().zip(&old).enumerate().map(size))
            };
            let mut square = grown(8);
            square[0] = square[0].max(square.iter().skip(1).copied().max().unwrap_or(0).min(SQUARE));
            let sizes = [square, grown(8), grown(1), needed.clone()];
            let (frame, table) = sizes.into_iter().find_map(|sizes| self.table(rule, env, sizes))?;
            (self.frame, self.table, self.done, self.is_refused) = (frame, Some(table), 0, false);
        }
        for row in self.done..=self.frame.place(position)?.0 {
            match self.table.as_mut()? {
                Table::Rows(rows) => Backend::best().run(Add(rows, &self.frame, row)),
                Table::Cells(cells) => self.is_refused = cells.add(&self.frame, row, env).is_none(),
            }
            (!self.is_refused).then_some(())?;
            self.done += 1;
        }
        Some(())
    }

    /// Of a position that is covered. Unless Grundy values were wanted, a win is 1.
    #[inline]
    pub(super) fn value(&self, position: &[i128]) -> u32 {
        match (&self.table, self.frame.place(position)) {
            (Some(Table::Rows(rows)), Some((row, along))) => !rows.losing(row, along) as u32 & 1,
            (Some(Table::Cells(cells)), Some((row, along))) => cells.values[row * self.frame.width() + along],
            _ => unreachable!("the position is not covered"),
        }
    }

    /// Replaces `out` with the values of `count` covered positions along a row.
    pub(super) fn read(&self, quantity: Quantity, first: &[i128], count: usize, out: &mut Column) {
        match (&self.table, self.frame.place(first)) {
            (Some(Table::Rows(rows)), Some((row, along))) => {
                rows.read(row, along, count, quantity == Quantity::Win, out.truths());
            }
            (Some(Table::Cells(cells)), Some((row, along))) => {
                let values = &cells.values[row * self.frame.width() + along..][..count];
                quantity.of_grundy(values.iter().map(|&value| value.into()).collect(), out);
            }
            _ => unreachable!("the positions are not covered"),
        }
    }
}
