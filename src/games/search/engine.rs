//! The value of any position or sum: from a lattice kernel's table, by a proved period, or by the search.

use num_bigint::BigUint;

use super::board::Board;
use super::draws::DRAWN;
use super::explorer::Explorer;
use super::keys::Key;
use crate::error::{Error, Result};
use crate::games::lattice::Lattice;
use crate::games::observed::Horizon;
use crate::games::solved::{Analysis, Leaves, Listing, WinningMoves};
use crate::lang::{Env, Shape};
use crate::limits::Limits;
use crate::sequence::{Cycle, in_values};

/// Nearer heaps are quicker to compute than a period is to prove.
pub(super) const FAR: i128 = 1 << 16;

pub(super) struct Engine {
    pub(super) explorer: Explorer,
    pub(super) lattice: Option<Lattice>,

    /// Without it, values that are not 0 may all be given as 1.
    pub(super) wants_grundy: bool,
    pub(super) limits: Limits,
    /// An axis and a line whose far heaps were asked for, and the cycle that it and all below it share, if one was proved.
    pub(super) folded: Option<(usize, Vec<i128>, Option<Cycle>)>,
}

pub(super) fn check_position(position: &[i128]) -> Result<()> {
    let error = || {
        Error::input(format!("the position {} has a negative coordinate", Leaves(vec![position.to_vec()])))
    };
    if position.iter().all(|&value| value >= 0) {
        Ok(())
    } else {
        Err(error().help("coordinates count from 0"))
    }
}

fn with_heap(axis: usize, position: &[i128], heap: i128) -> Vec<i128> {
    position.iter().enumerate().map(|(index, &own)| if index == axis { heap } else { own }).collect()
}

/// The lines along `axis` that play can reach from that of `position`, if no move raises a coordinate.
fn lines(axis: usize, position: &[i128]) -> u128 {
    with_heap(axis, position, 0).iter().fold(1, |lines, &own| lines.saturating_mul(own as u128 + 1))
}

impl Engine {
    fn env(&self) -> Env<'_> {
        Env { slots: &self.explorer.board.slots, steps: self.limits.steps }
    }

    /// The most that a move takes along the line, if every position has the same finitely many moves and none
    /// raises a coordinate.
    fn window(&self, axis: usize) -> Option<usize> {
        let board = &self.explorer.board;
        let sides = board.rule.sides.iter().map(|side| side.shapes(self.env(), &board.coordinates, None));
        let largest = |shape: Shape| {
            let Shape::Run { first, step, count } = shape else { return None };
            first[axis].checked_add(step[axis].checked_mul(count? - 1)?)?.max(1).try_into().ok()
        };
        sides
            .collect::<Option<Vec<_>>>()?
            .concat()
            .into_iter()
            .try_fold(1, |most: usize, shape| Some(most.max(largest(shape)?)))
    }

    /// About how many steps the first `heaps` of a line take, with the lines below it. It does not depend on what
    /// is known already.
    fn cost(&mut self, axis: usize, position: &[i128], heaps: usize) -> u128 {
        let (corner, board) = (with_heap(axis, position, heaps as i128), &self.explorer.board);
        let sides = board.rule.sides.len();
        let shapes = self
            .lattice
            .as_ref()
            .and_then(|_| board.rule.sides[0].shapes(self.env(), &board.coordinates, Some(&corner)));
        let key = self.explorer.board.keys.key(&corner);
        let mut spreads = false;
        let listed = |side: usize| {
            let raises = |left: &[i128]| {
                left.iter()
                    .enumerate()
                    .any(|(index, own)| index % corner.len() != axis && *own > corner[index % corner.len()])
            };
            self.explorer
                .board
                .moves(key | side as Key, |_, left, _| spreads |= raises(left))
                .map_or(1, u128::from)
                + 8
        };
        let each = shapes.map_or_else(|| (0..sides).map(listed).sum(), |shapes| shapes.len() as u128 + 1);
        // What leaves the heap may reach any other coordinate.
        let reach = Vec::from_iter(
            position.iter().map(|own| own.saturating_add(if spreads { heaps as i128 } else { 0 })),
        );
        lines(axis, &reach).saturating_mul(each).saturating_mul(heaps as u128)
    }

    fn budget(&self, patience: u64) -> u128 {
        u128::from(self.limits.steps) * u128::from(patience) / u128::from(self.limits.haste)
    }

    pub(super) fn horizon(&mut self, axis: usize, position: &[i128]) -> Horizon {
        const MOST_HEAPS: usize = 1 << 16;
        let stages =
            std::iter::successors(Some(32), |heaps| Some(2 * heaps)).take_while(|&heaps| heaps <= MOST_HEAPS);
        // The sums that a heap can split into grow too fast to be estimated.
        let Board { rule, is_additive, .. } = &self.explorer.board;
        let is_small = !is_additive && rule.splits() && rule.function().is_none();
        let heaps = stages
            .take_while(|&heaps| !is_small && self.cost(axis, position, heaps) <= self.budget(4))
            .last()
            .unwrap_or(16);
        let corner = with_heap(axis, position, heaps as i128);
        let board = &mut self.explorer.board;
        board.coordinates.iter().zip(position).for_each(|(&slot, &value)| board.slots[slot] = value);
        let board = &self.explorer.board;
        let is_uniform = board.rule.sides.iter().all(|side| {
            let shapes = side.shapes(self.env(), &board.coordinates, Some(&corner));
            shapes.is_some_and(|shapes| shapes.iter().all(|shape| matches!(shape, Shape::Run { .. })))
        });
        Horizon { heaps, scale: board.rule.scale(self.env(), board.coordinates[axis]), is_uniform }
    }

    /// The values at the last `window` heaps of this line and of all below it, for each side, decide all later ones.
    /// So when those come again, a cycle is proved. Without `grundy`, only who wins is compared.
    pub(super) fn prove(&mut self, axis: usize, position: &[i128], grundy: bool) -> Result<Option<Cycle>> {
        let Some(window) = self.window(axis) else { return Ok(None) };
        let (board, lines) = (&self.explorer.board, lines(axis, position));
        let (sides, is_exact) =
            (board.rule.sides.len(), grundy || board.has_scores || board.convention.draws);
        let (mut values, mut heaps) = (Vec::new(), window.saturating_mul(4).max(32));
        loop {
            let bytes = lines.saturating_mul(heaps as u128).saturating_mul(64 * sides as u128);
            let is_affordable = match self.limits.heaps {
                Some(most) => heaps as u64 / 2 < most,
                None => self.cost(axis, position, heaps) <= self.budget(40),
            };
            if !is_affordable || bytes > self.limits.memory.into() {
                return Ok(None);
            }
            let (width, end) =
                (lines as usize * sides, self.limits.heaps.map_or(heaps, |most| heaps.min(most as usize)));
            let mut below = with_heap(axis, position, 0);
            for (heap, mut line) in
                (values.len() / width..end).flat_map(|heap| (0..lines as i128).map(move |line| (heap, line)))
            {
                for (index, own) in below.iter_mut().enumerate() {
                    if index == axis {
                        *own = heap as i128
                    } else {
                        (*own, line) = (line % (position[index] + 1), line / (position[index] + 1))
                    }
                }
                for side in 0..sides {
                    let value = self.computed(&below, side)?;
                    values.push(if is_exact { value } else { value.min(1) });
                }
            }
            if let Some(cycle) =
                in_values(values.len() / width, window, |heap| &values[heap * width..][..width])
            {
                return Ok(Some(cycle));
            }
            heaps *= 2;
        }
    }

    /// A cycle of the line of `position`, for its far heaps.
    pub(super) fn cycle(&mut self, axis: usize, position: &[i128]) -> Result<Option<Cycle>> {
        let line = with_heap(axis, position, 0);
        let is_below = |top: &[i128]| line.iter().zip(top).all(|(own, top)| own <= top);
        match &self.folded {
            Some((own, top, cycle))
                if *own == axis && (*top == line || (cycle.is_some() && is_below(top))) =>
            {
                Ok(*cycle)
            }
            _ => self
                .prove(axis, &line, self.wants_grundy)
                .inspect(|&cycle| self.folded = Some((axis, line, cycle))),
        }
    }

    /// Whether the lattice's table holds `position`, having grown if need be.
    pub(super) fn is_tabled(&mut self, position: &[i128]) -> bool {
        let board = &self.explorer.board;
        let env = Env { slots: &board.slots, steps: self.limits.steps };
        self.lattice.as_mut().is_some_and(|lattice| lattice.cover(&board.rule.sides[0], env, position))
    }

    fn computed(&mut self, position: &[i128], side: usize) -> Result<i128> {
        if self.is_tabled(position)
            && let Some(lattice) = &self.lattice
        {
            return Ok(lattice.value(position).into());
        }
        let key = self.explorer.board.keys.key(position);
        self.explorer.value(key | side as Key)
    }

    /// As [`Explorer::value`] gives it. `parts` holds the coordinates of each part in turn.
    pub(super) fn value(&mut self, parts: &[i128], side: usize) -> Result<i128> {
        let coordinates = self.explorer.board.coordinates.len();
        if parts.len() == coordinates {
            let axis = (0..coordinates).max_by_key(|&axis| parts[axis]).unwrap_or(0);
            let is_far = parts[axis] >= FAR && (coordinates == 1 || !self.is_tabled(parts));
            return match if is_far { self.cycle(axis, parts)? } else { None } {
                Some(cycle) => self.computed(
                    &with_heap(axis, parts, cycle.near(&BigUint::from(parts[axis] as u128)) as i128),
                    side,
                ),
                None => self.computed(parts, side),
            };
        }
        if self.explorer.board.is_additive {
            return parts.chunks(coordinates).try_fold(0, |sum, part| Ok(sum ^ self.value(part, side)?));
        }
        let keys = parts.chunks(coordinates).map(|part| self.explorer.board.keys.key(part)).collect();
        let sum = self.explorer.board.sum(keys)?;
        self.explorer.value(sum | side as Key)
    }

    /// The best moves in the part at `index`, when the whole position has this `value`.
    fn best_moves(
        &mut self,
        parts: &[i128],
        index: usize,
        side: usize,
        value: i128,
        listing: Listing,
    ) -> Result<WinningMoves> {
        let board = &mut self.explorer.board;
        let (width, after, is_additive, has_scores) =
            (board.coordinates.len(), board.after(side), board.is_additive, board.has_scores);
        let is_drawn = board.convention.draws && value == DRAWN.into();
        let (own, mut options, mut next) = (&parts[index * width..][..width], Vec::new(), Vec::new());
        let key = board.keys.key(own) | side as Key;
        board.moves(key, |_, left, points| options.push((left.to_vec(), points)))?;
        let wanted = if is_additive {
            value ^ self.value(own, side)?
        } else if is_drawn {
            value
        } else {
            0
        };
        for (left, points) in options {
            let found = match is_additive {
                true => self.value(&left, after)?,
                false => self.value(
                    &[&parts[..index * width], &left, &parts[(index + 1) * width..]].concat(),
                    after,
                )?,
            };
            if if has_scores { points.checked_sub(found) == Some(value) } else { found == wanted } {
                next.push(Leaves::of(&left, width));
            }
        }
        next.sort_unstable_by(|a, b| b.cmp(a));
        next.dedup();
        let count = next.len() as u128;
        next.truncate(listing.listed);
        Ok(WinningMoves { next, count, is_complete: true, ..WinningMoves::default() })
    }

    pub(super) fn analyse(&mut self, parts: &[i128], side: usize, listing: Listing) -> Result<Analysis> {
        let (value, board) = (self.value(parts, side)?, &self.explorer.board);
        let (width, has_scores, draws) = (board.coordinates.len(), board.has_scores, board.convention.draws);
        let is_drawn = draws && value == DRAWN.into();
        let grundy = match () {
            _ if !self.wants_grundy => Vec::new(),
            _ if board.is_additive => {
                parts.chunks(width).map(|part| self.value(part, side)).collect::<Result<_>>()?
            }
            _ => vec![value],
        };
        let has_moves = listing.listed > 0 && (has_scores || value != 0);
        let moves = (0..parts.len() / width).map(|index| match has_moves {
            true => self.best_moves(parts, index, side, value, listing),
            false => Ok(WinningMoves::default()),
        });
        let (moves, score) = (moves.collect::<Result<_>>()?, has_scores.then_some(value));
        Ok(Analysis { wins: value > 0 && !is_drawn, grundy, moves, is_drawn, score, ..Analysis::default() })
    }
}
