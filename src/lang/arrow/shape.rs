//! The moves of a rule as shapes on the lattice of its positions, once its parameters have values.

use num_integer::Integer;

use super::Target;
use crate::lang::eval::Env;
use crate::lang::tree::{Binary, Expr, Kind, Node, Set, SetKind, Unary};

/// Moves listed one by one, where no box cuts them short.
const MOST_LISTED: u64 = 100_000;

#[derive(Clone, Debug)]
pub(crate) enum Shape {
    /// The vectors `first`, `first + step`, … are subtracted. No part of them is negative, and none is all 0.
    Run {
        first: Vec<i128>,
        step: Vec<i128>,
        count: Option<i128>,
    },
    Interval(Box<Interval>),
}

/// One coordinate goes to any value between two that depend on the position.
#[derive(Clone, Debug)]
pub(crate) struct Interval {
    pub(crate) axis: usize,
    /// What is subtracted from the other coordinates.
    pub(crate) offset: Vec<i128>,
    guards: Vec<Expr>,
    range: [Expr; 2],
    /// The coordinate, as an affine form in the position and then the value from the range.
    form: Affine,
}

impl Interval {
    /// The least and the largest value at the position in `env`, which may be an empty range.
    pub(crate) fn at(&self, env: Env, coordinates: &[usize]) -> Option<[i128; 2]> {
        for guard in &self.guards {
            if guard.eval(env).ok()? == 0 {
                return Some([0, -1]);
            }
        }
        let end = |value: &Expr| {
            let position = coordinates.iter().map(|&slot| env.slots[slot]);
            dot(&self.form, position.chain([value.eval(env).ok()?, 1]))
        };
        let [first, last] = [end(&self.range[0])?, end(&self.range[1])?];
        Some(if self.form[coordinates.len()] > 0 { [first, last] } else { [last, first] })
    }
}

/// A factor for each coordinate, one for the variable of a `for`, and a constant.
type Affine = Vec<i128>;

fn dot(form: &[i128], values: impl Iterator<Item = i128>) -> Option<i128> {
    form.iter()
        .zip(values)
        .try_fold(0, |sum: i128, (factor, value)| sum.checked_add(factor.checked_mul(value)?))
}

fn combined(one: &Affine, factor: i128, other: &Affine) -> Option<Affine> {
    one.iter().zip(other).map(|(own, more)| own.checked_add(more.checked_mul(factor)?)).collect()
}

struct Shaper<'a> {
    env: Env<'a>,
    coordinates: &'a [usize],
    corner: Option<&'a [i128]>,
    /// Those around the present target that read the position.
    guards: Vec<Expr>,
    found: Vec<Shape>,
}

impl Target {
    /// `None` unless all its moves have shapes. With a `corner`, moves that fit no position up to it may be left out.
    pub(crate) fn shapes(
        &self,
        env: Env,
        coordinates: &[usize],
        corner: Option<&[i128]>,
    ) -> Option<Vec<Shape>> {
        let mut shaper = Shaper { env, coordinates, corner, guards: Vec::new(), found: Vec::new() };
        shaper.visit(self).map(|()| shaper.found)
    }
}

impl Shaper<'_> {
    fn reads_position(&self, node: Node) -> bool {
        self.coordinates.iter().any(|&slot| node.reads(slot))
    }

    fn unit(&self, index: usize, factor: i128) -> Affine {
        (0..self.coordinates.len() + 2).map(|own| if own == index { factor } else { 0 }).collect()
    }

    fn affine(&self, expr: &Expr) -> Option<Affine> {
        let (variable, parts) = (self.env.slots.len(), self.coordinates.len());
        let is_known = |expr: &Expr| !self.reads_position(Node::Expr(expr)) && !expr.reads(variable);
        let times = |factor: i128, expr: &Expr| combined(&self.unit(0, 0), factor, &self.affine(expr)?);
        match &expr.kind {
            _ if is_known(expr) => Some(self.unit(parts + 1, expr.eval(self.env).ok()?)),
            Kind::Variable { slot, .. } => {
                Some(self.unit(self.coordinates.iter().position(|own| own == slot).unwrap_or(parts), 1))
            }
            Kind::Unary(Unary::Negate, operand) => times(-1, operand),
            Kind::Binary(Binary::Add, a, b) => combined(&self.affine(a)?, 1, &self.affine(b)?),
            Kind::Binary(Binary::Subtract, a, b) => combined(&self.affine(a)?, -1, &self.affine(b)?),
            Kind::Binary(Binary::Multiply, a, b) if is_known(a) => times(a.eval(self.env).ok()?, b),
            Kind::Binary(Binary::Multiply, a, b) if is_known(b) => times(b.eval(self.env).ok()?, a),
            _ => None,
        }
    }

    /// What a coordinate loses by becoming `form`, if that is the same everywhere.
    fn loss(&self, axis: usize, form: &Affine) -> Option<i128> {
        let mut lost = combined(&self.unit(axis, 1), -1, form)?;
        lost.pop().filter(|_| lost.iter().all(|&factor| factor == 0))
    }

    /// Whether `guard` holds wherever the move `vector` exists.
    fn is_idle(&self, guard: &Expr, vector: &[i128]) -> bool {
        let (high, low, gap) = match &guard.kind {
            Kind::Binary(Binary::And, a, b) => return self.is_idle(a, vector) && self.is_idle(b, vector),
            Kind::Binary(Binary::Greater, high, low) | Kind::Binary(Binary::Less, low, high) => {
                (high, low, 1)
            }
            Kind::Binary(Binary::GreaterEqual, high, low) | Kind::Binary(Binary::LessEqual, low, high) => {
                (high, low, 0)
            }
            _ => return false,
        };
        let form = self.affine(high).zip(self.affine(low)).and_then(|(high, low)| combined(&high, -1, &low));
        form.is_some_and(|form| {
            form[..vector.len()].iter().all(|&factor| factor >= 0)
                && dot(&form, vector.iter().copied().chain([0, 1])) >= Some(gap)
        })
    }

    fn run(&self, first: Vec<i128>, step: Vec<i128>, count: Option<i128>) -> Option<Shape> {
        let lowers =
            |vector: &[i128]| vector.iter().all(|&part| part >= 0) && vector.iter().any(|&part| part > 0);
        let is_sound =
            lowers(&first) && lowers(&step) && self.guards.iter().all(|own| self.is_idle(own, &first));
        is_sound.then_some(Shape::Run { first, step, count })
    }

    /// The positions `forms` for each value from `first` to `last`.
    fn line(&self, forms: &[Affine], first: &Expr, last: Option<&Expr>, stride: i128) -> Option<Shape> {
        let variable = forms.len();
        let at = |form: &Affine, value: &Affine| {
            combined(form, form[variable], &combined(value, -1, &self.unit(variable, 1))?)
        };
        let from = |near: &Expr, far: Option<&Expr>, stride: i128| {
            let near = self.affine(near)?;
            let first = forms.iter().enumerate().map(|(axis, form)| self.loss(axis, &at(form, &near)?));
            let step = forms.iter().map(|form| form[variable].checked_mul(-stride));
            let mut count = None;
            if let Some(far) = far {
                let far = self.affine(far)?;
                let (mut length, beyond) = (
                    combined(&far, -1, &near)?,
                    combined(&far, stride.signum(), &self.unit(variable + 1, 1))?,
                );
                let leaves = |form: Affine| form.iter().all(|&factor| factor <= 0) && form[variable + 1] < 0;
                match length.pop().filter(|_| length.iter().all(|&factor| factor == 0)) {
                    Some(length) => count = Some(Integer::div_floor(&length, &stride).checked_add(1)?.max(0)),
                    None => forms.iter().any(|form| at(form, &beyond).is_some_and(leaves)).then_some(())?,
                }
            }
            self.run(first.collect::<Option<_>>()?, step.collect::<Option<_>>()?, count)
        };
        let interval = || {
            let axis = forms.iter().position(|form| form[variable].abs() == 1)?;
            let lost = |(own, form)| {
                if own == axis { Some(0) } else { self.loss(own, form).filter(|&lost| lost >= 0) }
            };
            let (offset, range) =
                (forms.iter().enumerate().map(lost).collect::<Option<_>>()?, [first.clone(), last?.clone()]);
            Some(Shape::Interval(Box::new(Interval {
                axis,
                offset,
                guards: self.guards.clone(),
                range,
                form: forms[axis].clone(),
            })))
        };
        from(first, last, stride)
            .or_else(|| (stride == 1).then(|| from(last?, Some(first), -1).or_else(interval))?)
    }

    /// `body` for each member of `source`, as lines. With no body, the members are the heaps that are left.
    fn lines(&mut self, source: &Set, body: Option<&Target>) -> Option<Vec<Shape>> {
        let SetKind::Range { first, last, step } = &source.kind else { return None };
        let stride = match step {
            Some(step) => (!self.reads_position(Node::Expr(step)))
                .then(|| step.eval(self.env).ok())?
                .filter(|&by| by > 0)?,
            None => 1,
        };
        match body {
            None => Some(vec![self.line(&[self.unit(1, 1)], first, last.as_ref(), stride)?]),
            Some(Target::Position(parts)) => {
                let forms = parts.iter().map(|part| self.affine(part)).collect::<Option<Vec<_>>>()?;
                Some(vec![self.line(&forms, first, last.as_ref(), stride)?])
            }
            Some(Target::Group(items)) => Some(
                items.iter().map(|item| self.lines(source, Some(item))).collect::<Option<Vec<_>>>()?.concat(),
            ),
            Some(Target::If(guard, body)) if !guard.reads(self.env.slots.len()) => {
                self.guards.push(guard.clone());
                let lines = self.lines(source, Some(body));
                self.guards.pop();
                lines
            }
            Some(Target::Scores(points, body)) if !self.reads_position(Node::Expr(points)) => {
                self.lines(source, Some(body))
            }
            _ => None,
        }
    }

    /// Whether `part` is the coordinate in `slot`, and amounts that do not depend on the position.
    fn is_shift(&self, part: &Expr, slot: usize) -> bool {
        match &part.kind {
            Kind::Binary(Binary::Add | Binary::Subtract, from, by) => {
                self.is_shift(from, slot) && !self.reads_position(Node::Expr(by))
            }
            kind => matches!(kind, Kind::Variable { slot: own, .. } if *own == slot),
        }
    }

    /// The moves of a target that has the same ones everywhere are those of the farthest position.
    fn listed(&self, target: &Target) -> Option<Vec<Shape>> {
        let varies = |own: &Target| match own {
            Target::Position(parts) => {
                !parts.iter().zip(self.coordinates).all(|(part, &slot)| self.is_shift(part, slot))
            }
            Target::Heaps(_) | Target::Split(_) | Target::Except(..) | Target::Call(_) => true,
            Target::Take { .. }
            | Target::Group(_)
            | Target::For { .. }
            | Target::If(..)
            | Target::Scores(..) => own.children().0.into_iter().any(|node| self.reads_position(node)),
        };
        (!target.any(&varies)
            && (self.corner.is_some() || !target.nodes().into_iter().any(Node::may_be_endless)))
        .then_some(())?;
        let (far, mut slots, mut vectors) =
            (vec![i128::MAX - 1; self.coordinates.len()], self.env.slots.to_vec(), Vec::new());
        let (corner, limit) = self.corner.map_or((&far[..], MOST_LISTED), |corner| (corner, self.env.steps));
        self.coordinates.iter().zip(corner).for_each(|(&slot, &value)| slots[slot] = value);
        let mut each = |left: &[i128], _| {
            vectors.push(Vec::from_iter(corner.iter().zip(left).map(|(own, left)| own - left)))
        };
        target.options(&mut slots, limit, false, &mut each).ok()?;

        vectors.into_iter().map(|vector| self.run(vector.clone(), vector, Some(1))).collect()
    }

    fn visit(&mut self, target: &Target) -> Option<()> {
        let shapes = match target {
            Target::Group(items) => return items.iter().try_for_each(|item| self.visit(item)),
            Target::If(guard, body) if self.reads_position(Node::Expr(guard)) => {
                self.guards.push(guard.clone());
                return self.visit(body).map(|()| drop(self.guards.pop()));
            }
            Target::If(guard, body) => {
                return if guard.eval(self.env).ok()? == 0 { Some(()) } else { self.visit(body) };
            }
            Target::Heaps(heaps) => self.lines(heaps, None)?,
            Target::For { source, body, .. } => {
                self.lines(source, Some(body)).or_else(|| self.listed(target))?
            }
            _ => self.listed(target)?,
        };
        self.found.extend(shapes);
        Some(())
    }
}
