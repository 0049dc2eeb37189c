//! Runs that go on to the edge of the board, in a table of wins.
//!
//! A *ray* is a position with all that follow it by equal steps, until a coordinate would be negative. Each entry has a
//! bit for each direction in use, which says whether its ray has a losing position. That follows from the bit of the next
//! position on the ray, so a run of any length costs two reads.

use super::Builder;
use crate::games::dense::program::{Direction, Options, Ray, Stage};
use crate::games::dense::recurrence::Wins;
use crate::lang::{Binary, Operand};

impl Builder<'_> {
    /// Returns the number of the bit for rays with this `step` among the entries of `side`, if one can be had.
    pub(super) fn ray(&mut self, side: usize, step: Vec<i128>) -> Option<u32> {
        let direction = Direction { side, step };
        let known = self.rays.iter().map(|(known, _)| known).filter(|known| known.side == side);
        let ray = known.clone().take_while(|&known| *known != direction).count() as u32;
        if ray as usize == known.count() {
            (ray < Wins::RAYS).then_some(())?;
            let stage = self.continuation(&direction, ray)?;
            self.rays.push((direction, stage));
        }
        Some(ray)
    }

    /// The stage that gives each cell the bit of the next position on its ray.
    fn continuation(&mut self, direction: &Direction, ray: u32) -> Option<Stage> {
        let (mut next, mut is_inside) = (Vec::new(), Operand::fixed(1));
        for (axis, (&step, &size)) in direction.step.iter().zip(&self.layout.sizes).enumerate() {
            let part = self.binary(Binary::Add, self.compiler.bound[axis].1, Operand::fixed(step))?;
            for (op, bound) in [(Binary::GreaterEqual, 0), (Binary::Less, size as i128)] {
                let is_within = self.binary(op, part, Operand::fixed(bound))?;
                is_inside = self.binary(Binary::And, is_inside, is_within)?;
            }
            next.push(part);
        }
        let entry = self.distance(&next, 1 + direction.side as i128)?;
        let start = self.compiler.choice(is_inside, entry, Operand::fixed(0))?;
        Some(Stage::Options(Options {
            side: direction.side,
            start: self.whole(start)?,
            run: None,
            ray: Some(Ray::Continuation(ray)),
            points: self.whole(Operand::fixed(0))?,
            stray: None,
            leaves_line: true,
            shared_by: None,
        }))
    }
}
