//! A box of positions, its place in memory, and the order in which it is filled.

use std::ops::Range;

use crate::lang::MAX_COORDINATES;

/// The cells of a tile. Some thirty registers of this width stay in the first-level cache.
pub(super) const TILE: usize = 256;

/// A line with fewer cells than this is joined with the next ones, because each tile has a fixed cost.
const SHORTEST_LINE: usize = 32;

/// An order of positions in which every move must go down.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Order {
    /// Positions are ordered by these coordinates, of which the first is the slowest. A position's rank is its number
    /// in the box.
    Lexicographic(Vec<usize>),
    /// Positions are ordered by the sum of the coordinates with these weights, one of which is 1. That sum is the rank.
    Weighted(Vec<i128>),
    /// Positions are ordered by the largest coordinate, which is the rank.
    Largest,
}

impl Order {
    pub(super) fn is_earlier(&self, option: &[i128], position: &[i128]) -> bool {
        match self {
            Order::Lexicographic(axes) => {
                axes.iter().map(|&axis| option[axis]).lt(axes.iter().map(|&axis| position[axis]))
            }
            _ => self.level(option) < self.level(position),
        }
    }

    /// The rank of a position in an order that is not lexicographic.
    pub(super) fn level(&self, position: &[i128]) -> i128 {
        match self {
            Order::Weighted(weights) => weights
                .iter()
                .zip(position)
                .fold(0, |sum, (weight, part)| sum.saturating_add(weight.saturating_mul(*part))),
            _ => position.iter().copied().max().unwrap_or(0),
        }
    }
}

/// Entry 0 of a table stands for "no move". After it, each position has one entry for each side.
#[derive(Clone, Debug)]
pub(super) struct Layout {
    pub(super) order: Order,
    pub(super) sizes: Vec<usize>,
    /// The distance between the entries of neighbours along each coordinate.
    pub(super) strides: Vec<usize>,
    pub(super) sides: usize,
    /// Only positions of a lower rank belong to the table.
    pub(super) ranks: u64,
}

/// A run of up to [`TILE`] cells that follow each other on a line.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tile {
    pub(super) first: [i32; MAX_COORDINATES],
    /// The step from one cell to the next, unless several coordinates are joined in the line.
    pub(super) direction: [i8; MAX_COORDINATES],
    pub(super) len: usize,
    /// The index of the [kind of line](Layout::line_kinds) that the tile lies on.
    pub(super) kind: usize,
    pub(super) first_entry: usize,
    pub(super) entry_step: isize,
    /// The rank of the tile's first cell.
    pub(super) rank: u64,
    /// The tile's cells may read only cells of the same line, and cells of a lower rank than this.
    pub(super) line_rank: u64,
    /// Tiles with the same turn must be filled by one thread, in order.
    pub(super) turn: usize,
}

impl Layout {
    /// Lays out a box. With `top`, the table is only the part of the box up to that level.
    pub(super) fn new(order: Order, sizes: Vec<usize>, sides: usize, top: Option<i128>) -> Option<Layout> {
        let axes = match &order {
            Order::Lexicographic(axes) => axes.clone(),
            _ => (0..sizes.len()).collect(),
        };
        let (mut strides, mut entries) = (vec![0; sizes.len()], sides);
        for &axis in axes.iter().rev() {
            strides[axis] = entries;
            // Entries are computed in 32-bit lanes, with room for a stray one to be noticed.
            entries = entries.checked_mul(sizes[axis]).filter(|&entries| entries < 1 << 30)?;
        }
        let corner = Vec::from_iter(sizes.iter().map(|&size| size as i128 - 1));
        let ranks = match order {
            Order::Lexicographic(_) => (entries / sides) as u64,
            _ => top.unwrap_or(order.level(&corner)) as u64 + 1,
        };
        Some(Layout { order, sizes, strides, sides, ranks })
    }

    pub(super) fn is_inside(&self, position: &[i128]) -> bool {
        position.iter().zip(&self.sizes).all(|(&part, &size)| (0..size as i128).contains(&part))
    }

    /// The entry of a position in the box, with the first side to move.
    #[inline]
    pub(super) fn entry(&self, position: &[i128]) -> usize {
        1 + position.iter().zip(&self.strides).map(|(&part, stride)| part as usize * stride).sum::<usize>()
    }

    /// Returns the rank of a position, or `None` if it does not belong to the table.
    #[inline]
    pub(super) fn rank(&self, position: &[i128]) -> Option<u64> {
        self.is_inside(position).then_some(())?;
        let rank = match self.order {
            Order::Lexicographic(_) => ((self.entry(position) - 1) / self.sides) as u64,
            _ => self.order.level(position) as u64,
        };
        (rank < self.ranks).then_some(rank)
    }

    /// The length of a table that holds every position whose rank is below `end`.
    pub(super) fn entries_below(&self, end: u64) -> usize {
        let cells =
            if let Order::Lexicographic(_) = self.order { end as usize } else { self.sizes.iter().product() };
        1 + cells * self.sides
    }

    /// Whether a table with the `old` layout is the beginning of one with this.
    pub(super) fn continues(&self, old: &Layout) -> bool {
        matches!(self.order, Order::Lexicographic(_))
            && self.order == old.order
            && self.strides == old.strides
    }

    /// Returns the coordinates that vary along a line of a lexicographic order, the slowest first, and the cells of a
    /// line.
    fn joined_axes<'a>(&self, axes: &'a [usize]) -> (&'a [usize], u64) {
        let (mut start, mut cells) = (axes.len(), 1);
        while start > 0 && cells < SHORTEST_LINE {
            start -= 1;
            cells *= self.sizes[axes[start]];
        }
        (&axes[start..], cells as u64)
    }

    /// Whether adding `step` to any position leads to an earlier line.
    pub(super) fn leads_to_earlier_line(&self, step: &[i128]) -> bool {
        match &self.order {
            Order::Lexicographic(axes) => {
                let fixed = &axes[..axes.len() - self.joined_axes(axes).0.len()];
                fixed.iter().map(|&axis| step[axis]).find(|&part| part != 0).is_some_and(|part| part < 0)
            }
            Order::Weighted(_) => self.order.level(step) < 0,
            Order::Largest => false,
        }
    }

    /// The rank at which to stop in order to reach `end`, so that no line is left half done unless it is the only one.
    pub(super) fn end_of_line(&self, end: u64) -> u64 {
        let unit = match &self.order {
            Order::Lexicographic(axes) if self.joined_axes(axes).1 < self.ranks => self.joined_axes(axes).1,
            _ => 1,
        };
        end.next_multiple_of(unit).min(self.ranks)
    }

    /// Returns the coordinate that rises along a line of a weighted order, and the one of weight 1 that falls. They are
    /// chosen for long lines, and then for cells that are close in memory.
    fn diagonal_axes(&self, weights: &[i128]) -> [usize; 2] {
        let axes = 0..weights.len();
        let falling =
            axes.clone().filter(|&axis| weights[axis] == 1).max_by_key(|&axis| self.sizes[axis]).unwrap_or(0);
        let longest_line = |&axis: &usize| self.sizes[axis].min(self.sizes[falling] / weights[axis] as usize);
        [axes.filter(|&axis| axis != falling).max_by_key(longest_line).unwrap_or(0), falling]
    }

    /// For each kind of line, the coordinates that vary along it.
    pub(super) fn line_kinds(&self) -> Vec<Vec<usize>> {
        let last = self.sizes.len() - 1;
        match &self.order {
            Order::Lexicographic(axes) => vec![self.joined_axes(axes).0.to_vec()],
            Order::Weighted(weights) => vec![self.diagonal_axes(weights).to_vec()],
            Order::Largest => vec![vec![last], vec![last - 1]],
        }
    }

    /// Writes the coordinate `axis`, which varies along the tile, for each of its cells.
    pub(super) fn coordinates(&self, tile: &Tile, axis: usize, out: &mut [i32]) {
        let first = tile.first[axis];
        let step = match &self.order {
            Order::Lexicographic(axes) if self.joined_axes(axes).0.len() > 1 => {
                let (run, size) = (self.strides[axis] / self.sides, self.sizes[axis] as i32);
                let (mut value, mut left) = (first, run - tile.rank as usize % run);
                for cell in out {
                    *cell = value;
                    left -= 1;
                    if left == 0 {
                        (value, left) = (if value + 1 == size { 0 } else { value + 1 }, run);
                    }
                }
                return;
            }
            _ => tile.direction[axis],
        };
        let mut value = first;
        for cell in out {
            *cell = value;
            value = value.wrapping_add(step.into());
        }
    }

    /// Appends the tiles of the lowest `ranks`, until there are about `most`. It gives the first rank that is left.
    pub(super) fn tiles(&self, ranks: Range<u64>, most: usize, tiles: &mut Vec<Tile>) -> u64 {
        let mut rank = ranks.start;
        while rank < ranks.end && tiles.len() < most {
            rank = match &self.order {
                Order::Lexicographic(axes) => self.add_lexicographic(axes, rank..ranks.end, tiles),
                Order::Weighted(weights) => self.add_diagonals(weights, rank, tiles),
                Order::Largest => self.add_shell(rank, tiles),
            };
        }
        rank
    }

    fn add_lexicographic(&self, axes: &[usize], ranks: Range<u64>, tiles: &mut Vec<Tile>) -> u64 {
        let (line, rank) = (self.joined_axes(axes).1, ranks.start);
        let line_rank = rank - rank % line;
        let len = (ranks.end.min(line_rank + line) - rank).min(TILE as u64);
        let (mut first, first_entry) = ([0; MAX_COORDINATES], 1 + rank as usize * self.sides);
        for &axis in axes {
            first[axis] = ((first_entry - 1) / self.strides[axis] % self.sizes[axis]) as i32;
        }
        let (entry_step, turn) = (self.sides as isize, (rank / line) as usize);
        tiles.push(Tile {
            first,
            direction: std::array::from_fn(|axis| (Some(&axis) == axes.last()).into()),
            len: len as usize,
            kind: 0,
            first_entry,
            entry_step,
            rank,
            line_rank,
            turn,
        });
        rank + len
    }

    /// Appends the tiles of a line whose cells do not depend on each other.
    fn add_line(&self, start: &[i128], direction: &[i128], cells: i128, kind: usize, tiles: &mut Vec<Tile>) {
        let rank = self.order.level(start) as u64;
        let entry_step: isize =
            direction.iter().zip(&self.strides).map(|(&step, &stride)| step as isize * stride as isize).sum();
        for done in (0..cells).step_by(TILE) {
            let mut first = [0; MAX_COORDINATES];
            for (part, (start, step)) in first.iter_mut().zip(start.iter().zip(direction)) {
                *part = (start + step * done) as i32;
            }
            let len = TILE.min((cells - done) as usize);
            let first_entry = self.entry(start).wrapping_add_signed(entry_step * done as isize);
            tiles.push(Tile {
                first,
                direction: std::array::from_fn(|axis| direction.get(axis).map_or(0, |&step| step as i8)),
                len,
                kind,
                first_entry,
                entry_step,
                rank,
                line_rank: rank,
                turn: tiles.len(),
            });
        }
    }

    fn add_diagonals(&self, weights: &[i128], level: u64, tiles: &mut Vec<Tile>) -> u64 {
        let [rising, falling] = self.diagonal_axes(weights);
        let mut direction = vec![0; weights.len()];
        (direction[rising], direction[falling]) = (1, -weights[rising]);
        let range = |axis: usize| match direction[axis] {
            0 => 0..(self.sizes[axis] as i128).min(level as i128 / weights[axis] + 1),
            _ => 0..1,
        };
        let mut start = vec![0; weights.len()];
        for_each_position(&Vec::from_iter((0..weights.len()).map(range)), &mut |others| {
            let (rest, weight) = (level as i128 - self.order.level(others), weights[rising]);
            let lowest = (rest - self.sizes[falling] as i128 + weight).div_euclid(weight).max(0);
            let highest = rest.div_euclid(weight).min(self.sizes[rising] as i128 - 1);
            start.copy_from_slice(others);
            (start[rising], start[falling]) = (lowest, rest - weight * lowest);
            self.add_line(&start, &direction, highest - lowest + 1, 0, tiles);
        });
        level + 1
    }

    /// Appends the positions whose largest coordinate is `level`, grouped by the first coordinate that has that value.
    fn add_shell(&self, level: u64, tiles: &mut Vec<Tile>) -> u64 {
        let (largest, last) = (level as i128, self.sizes.len() - 1);
        for face in (0..=last).filter(|&face| largest < self.sizes[face] as i128) {
            let (kind, along) = if face == last { (1, last - 1) } else { (0, last) };
            let range = |axis: usize| match axis == face {
                true => largest..largest + 1,
                false => 0..(largest + i128::from(axis > face)).min(self.sizes[axis] as i128),
            };
            let mut ranges = Vec::from_iter((0..=last).map(range));
            let cells = std::mem::replace(&mut ranges[along], 0..1).end;
            let direction = Vec::from_iter((0..=last).map(|axis| i128::from(axis == along)));
            for_each_position(&ranges, &mut |start| self.add_line(start, &direction, cells, kind, tiles));
        }
        level + 1
    }
}

/// Gives `each` every position whose coordinates lie in the `ranges`.
pub(super) fn for_each_position(ranges: &[Range<i128>], each: &mut dyn FnMut(&[i128])) {
    if ranges.iter().any(Range::is_empty) {
        return;
    }
    let mut position = Vec::from_iter(ranges.iter().map(|range| range.start));
    loop {
        each(&position);
        let Some(axis) = (0..ranges.len()).rfind(|&axis| position[axis] + 1 < ranges[axis].end) else {
            return;
        };
        position[axis] += 1;
        (axis + 1..ranges.len()).for_each(|later| position[later] = ranges[later].start);
    }
}
