//! The last part of a family's program: from the coordinates of its options to their entries in the table.

use super::{Builder, Context};
use crate::games::dense::layout::Order;
use crate::games::dense::prepare::{Prepared, linear};
use crate::games::dense::program::{Options, RECENT, Ray, Register, Run, Stage};
use crate::games::goal::Goal;
use crate::lang::{Binary, Clause, Linear, Operand, Span, Sum};

/// The values of a loop in each lane.
#[derive(Clone, Copy)]
pub(super) struct Range {
    pub(super) first: Operand,
    pub(super) last: Option<Operand>,
    /// The distance between members, which is positive.
    pub(super) step: i128,
    /// Whether the loop goes on until an option would have a negative coordinate.
    pub(super) ends_at_edge: bool,
}

/// Evenly spaced options in each lane. A single option has no `spacing`.
struct Found {
    first: Vec<Operand>,
    points: Operand,
    spacing: Option<Spacing>,
}

struct Spacing {
    count: Operand,
    /// The difference between neighbours in each coordinate.
    steps: Vec<Operand>,
    points_step: Operand,
    ends_at_edge: bool,
}

impl Builder<'_> {
    /// Computes `base + factor·times`.
    fn advanced(&mut self, base: Operand, factor: Operand, times: Operand) -> Option<Operand> {
        let distance = self.binary(Binary::Multiply, factor, times)?;
        self.binary(Binary::Add, base, distance)
    }

    /// The index of the last member of a range that has an end. It is negative if there is no member.
    pub(super) fn last_index(&mut self, range: Range) -> Option<Operand> {
        let width = self.binary(Binary::Subtract, range.last?, range.first)?;
        self.binary(Binary::Divide, width, Operand::fixed(range.step))
    }

    /// The option of a family all of whose clauses have been compiled.
    pub(super) fn single_option(
        &mut self,
        moves: &Prepared,
        mut context: Context,
        stages: &mut Vec<Stage>,
    ) -> Option<()> {
        let mut first = Vec::new();
        let before = context;
        let points = self.value(&moves.points, before, stages)?;
        for coordinate in moves.family.position()? {
            first.push(self.value(coordinate, before, stages)?);
            if !moves.facts.show_natural(Some(Sum::of(coordinate))) {
                let exists = self.binary(Binary::GreaterEqual, *first.last()?, Operand::fixed(0))?;
                context = self.require(context, exists)?;
            }
        }
        match self.recent_option(moves, context) {
            Some(stage) => stages.push(stage),
            None => stages.extend(self.options(moves, Found { first, points, spacing: None }, context)?),
        }
        Some(())
    }

    /// The stage for a single option that always lies among the latest entries, if wins are all that is wanted.
    fn recent_option(&mut self, moves: &Prepared, context: Context) -> Option<Stage> {
        let is_fit =
            self.goal == Goal::Win && moves.is_safe && matches!(self.layout.order, Order::Lexicographic(_));
        is_fit.then_some(())?;
        let other_side = self.layout.sides - 1 - self.side;
        let mut distance = Operand::fixed(self.side as i128 - other_side as i128);
        for (taken, &stride) in self.game.rule.displacement(&moves.family)?.iter().zip(&self.layout.strides) {
            let taken = self.compiler.operand(&taken.to_expr(Span::default())?)?;
            distance = self.advanced(distance, taken, Operand::fixed(stride as i128))?;
        }
        (distance.high <= RECENT as i128).then_some(())?;
        let active = self.active(context)?;
        let (distance, guard) = (self.whole(distance)?, self.whole(active)?);
        Some(Stage::Recent { side: self.side, distance, guard, leaves_line: !moves.stays_on_line })
    }

    /// The options of an innermost loop, if they lie evenly on a line and no guard picks among them.
    pub(super) fn run_of_options(
        &mut self,
        moves: &Prepared,
        index: usize,
        range: Range,
        mut context: Context,
        stages: &mut Vec<Stage>,
    ) -> Option<()> {
        let (family, slot) = (&moves.family, moves.family.slot_at(index));
        let line = family.line.as_ref().filter(|_| family.innermost_loop() == Some(index))?;
        for clause in &family.clauses[index + 1..] {
            let Clause::If(guard) = clause else { return None };
            let condition = self.compiler.operand(Some(guard).filter(|guard| !guard.reads(slot))?)?;
            context = self.require(context, condition)?;
        }
        let along = |builder: &mut Self, Linear { base, slope }: &Linear<_>| {
            let (base, slope) = (builder.compiler.operand(base)?, builder.compiler.operand(slope)?);
            let step = builder.binary(Binary::Multiply, slope, Operand::fixed(range.step))?;
            Some((builder.advanced(base, slope, range.first)?, step))
        };
        let (mut first, mut steps) = (Vec::new(), Vec::new());
        let (mut low, mut high) = (Operand::fixed(0), range.last.and_then(|_| self.last_index(range)));
        (high.is_some() || range.last.is_none()).then_some(())?;
        for coordinate in line {
            let (start, step) = along(self, coordinate)?;
            let slope = Sum::of(&coordinate.slope);
            if step.high < 0 || moves.facts.show_natural(slope.scaled(-1).and_then(|fall| fall.shifted(-1))) {
                let fall = self.binary(Binary::Subtract, Operand::fixed(0), step)?;
                let fall = self.binary(Binary::Max, fall, Operand::fixed(1))?;
                let last_natural = self.binary(Binary::Divide, start, fall)?;
                high = Some(
                    high.map_or(Some(last_natural), |high| self.binary(Binary::Min, high, last_natural))?,
                );
            } else if step.constant() == Some(0) {
                let exists = self.binary(Binary::GreaterEqual, start, Operand::fixed(0))?;
                context = self.require(context, exists)?;
            } else if step.low > 0 || moves.facts.show_natural(slope.shifted(-1)) {
                let rise = self.binary(Binary::Max, step, Operand::fixed(1))?;
                let to_spare = self.binary(Binary::Divide, start, rise)?;
                let first_natural = self.binary(Binary::Subtract, Operand::fixed(0), to_spare)?;
                low = self.binary(Binary::Max, low, first_natural)?;
            } else {
                return None;
            }
            first.push(start);
            steps.push(step);
        }
        let width = self.binary(Binary::Subtract, high?, low)?;
        let count = self.binary(Binary::Add, width, Operand::fixed(1))?;
        for (start, &step) in first.iter_mut().zip(&steps) {
            *start = self.advanced(*start, step, low)?;
        }
        let (points, points_step) = along(self, &linear(&moves.points, slot)?)?;
        let points = self.advanced(points, points_step, low)?;
        let found = Found {
            first,
            points,
            spacing: Some(Spacing { count, steps, points_step, ends_at_edge: range.ends_at_edge }),
        };
        stages.extend(self.options(moves, found, context)?);
        Some(())
    }

    /// The distance in entries of a vector. A part too large for any move within the box is cut, so that lanes in which
    /// the result is not used cannot overflow.
    pub(super) fn distance(&mut self, vector: &[Operand], start: i128) -> Option<Operand> {
        let mut sum = Operand::fixed(start);
        // Parts that are the same in all lanes are added first, which is cheaper.
        let mut axes = Vec::from_iter(0..vector.len());
        axes.sort_by_key(|&axis| (vector[axis].constant().is_none(), self.varies(vector[axis])));
        for axis in axes {
            let (mut part, size) = (vector[axis], self.layout.sizes[axis] as i128);
            let stride = self.layout.strides[axis] as i128;
            if part.low.abs().max(part.high.abs()) * stride > 1 << 28 {
                part = self.binary(Binary::Min, part, Operand::fixed(size))?;
                part = self.binary(Binary::Max, part, Operand::fixed(-size))?;
            }
            sum = self.advanced(sum, part, Operand::fixed(stride))?;
        }
        Some(sum)
    }

    /// A number that is smaller for a position in the box exactly when that comes earlier.
    fn rank(&mut self, position: &[Operand]) -> Option<Operand> {
        match &self.layout.order {
            Order::Lexicographic(_) => self.distance(position, 0),
            Order::Weighted(weights) => {
                position.iter().zip(weights).try_fold(Operand::fixed(0), |sum, (&part, &weight)| {
                    self.advanced(sum, part, Operand::fixed(weight))
                })
            }
            Order::Largest => position
                .iter()
                .try_fold(Operand::fixed(0), |largest, &part| self.binary(Binary::Max, largest, part)),
        }
    }

    /// Whether `option` lies outside the box or does not come earlier.
    fn is_stray(&mut self, option: &[Operand]) -> Option<Operand> {
        let here =
            Vec::from_iter(self.compiler.bound[..option.len()].iter().map(|&(_, coordinate)| coordinate));
        let (rank, cell_rank) = (self.rank(option)?, self.rank(&here)?);
        let mut is_stray = self.binary(Binary::GreaterEqual, rank, cell_rank)?;
        for (&part, &size) in option.iter().zip(&self.layout.sizes) {
            let is_outside = self.binary(Binary::GreaterEqual, part, Operand::fixed(size as i128))?;
            is_stray = self.binary(Binary::Or, is_stray, is_outside)?;
        }
        Some(is_stray)
    }

    fn last_option(&mut self, first: &[Operand], spacing: &Spacing) -> Option<Vec<Operand>> {
        let last_index = self.binary(Binary::Subtract, spacing.count, Operand::fixed(1))?;
        first
            .iter()
            .zip(&spacing.steps)
            .map(|(&start, &step)| self.advanced(start, step, last_index))
            .collect()
    }

    /// Finds the lanes in which any option is stray. The earlier positions of the box are convex, so the ends of a run
    /// speak for all of it.
    fn has_stray(&mut self, found: &Found, context: Context) -> Option<Operand> {
        let (mut is_stray, mut exists) = (self.is_stray(&found.first)?, self.active(context)?);
        if let Some(spacing) = &found.spacing {
            let last = self.last_option(&found.first, spacing)?;
            let is_last_stray = self.is_stray(&last)?;
            is_stray = self.binary(Binary::Or, is_stray, is_last_stray)?;
            let is_not_empty = self.binary(Binary::Greater, spacing.count, Operand::fixed(0))?;
            exists = self.binary(Binary::And, exists, is_not_empty)?;
        }
        self.binary(Binary::And, exists, is_stray)
    }

    /// If the options are a whole ray, forwards or backwards, this gives its number, and the entry at which it begins in
    /// the lanes that are `active`.
    fn as_ray(&mut self, found: &Found, active: Operand) -> Option<(u32, Operand)> {
        let spacing = found.spacing.as_ref()?;
        let forwards = spacing.steps.iter().map(|step| step.constant()).collect::<Option<Vec<_>>>()?;
        let backwards = Vec::from_iter(forwards.iter().map(|step| -step));
        let starts_at_edge = found.first.iter().zip(&forwards).any(|(start, &step)| start.high < step);
        let (origin, step) = if spacing.ends_at_edge && self.layout.leads_to_earlier_line(&forwards) {
            (found.first.clone(), forwards)
        } else if starts_at_edge && self.layout.leads_to_earlier_line(&backwards) {
            (self.last_option(&found.first, spacing)?, backwards)
        } else {
            return None;
        };
        let other_side = self.layout.sides - 1 - self.side;
        let entry = self.distance(&origin, 1 + other_side as i128)?;
        let is_not_empty = self.binary(Binary::Greater, spacing.count, Operand::fixed(0))?;
        let exists = self.binary(Binary::And, active, is_not_empty)?;
        let start = self.compiler.choice(exists, entry, Operand::fixed(0))?;
        Some((self.ray(other_side, step)?, start))
    }

    /// The stage that reads the options, or no stage if there plainly is none.
    fn options(&mut self, moves: &Prepared, found: Found, context: Context) -> Option<Option<Stage>> {
        if self.active(context)?.constant() == Some(0) {
            return Some(None);
        }
        let stray = match moves.is_safe {
            true => None,
            false => Some(self.has_stray(&found, context).and_then(|stray| self.whole(stray))?),
        };
        let spacing = found.spacing.iter().flat_map(|spacing| spacing.steps.iter().chain([&spacing.count]));
        // For these goals, options that all cells share can be combined once, and the result given to each cell.
        let is_shared = matches!(self.goal, Goal::Win | Goal::Remoteness)
            && moves.leaves_for_earlier_line
            && !found.first.iter().chain(spacing).any(|&operand| self.varies(operand));
        let guard = if is_shared { context.line_guard } else { self.active(context)? };
        let register = |builder: &mut Self, operand: Operand| -> Option<Register> {
            if !is_shared {
                return builder.whole(operand);
            }
            builder.compiler.register(operand).inspect(|&register| builder.read_first.push(register))
        };

        let most = found.spacing.as_ref().map_or(1, |spacing| spacing.count.high.max(0) as u64);
        self.most_options[self.side] =
            most.saturating_mul(context.rounds).saturating_add(self.most_options[self.side]);

        let other_side = self.layout.sides - 1 - self.side;
        let mut start = self.distance(&found.first, 1 + other_side as i128)?;
        let may_be_ray = self.goal == Goal::Win && moves.leaves_for_earlier_line && !is_shared;
        let ray = if may_be_ray { self.as_ray(&found, guard) } else { None };
        let run = match (&found.spacing, ray) {
            (_, Some((_, origin))) => {
                start = origin;
                None
            }
            (Some(Spacing { count, steps, points_step, .. }), None) => {
                let (count, stride) =
                    (self.compiler.choice(guard, *count, Operand::fixed(0))?, self.distance(steps, 0)?);
                Some(Run {
                    count: register(self, count)?,
                    stride: register(self, stride)?,
                    points_step: register(self, *points_step)?,
                    is_nested: !self.varies(start) && !self.varies(stride),
                })
            }
            (None, None) => {
                start = self.compiler.choice(guard, start, Operand::fixed(0))?;
                None
            }
        };
        Some(Some(Stage::Options(Options {
            side: self.side,
            start: register(self, start)?,
            run,
            ray: ray.map(|(ray, _)| Ray::Options(ray)),
            points: register(self, found.points)?,
            stray,
            leaves_line: !moves.stays_on_line,
            shared_by: if is_shared { Some(self.whole(context.lane_guard)?) } else { None },
        })))
    }
}
