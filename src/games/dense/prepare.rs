//! What is done to a family of moves before it is compiled: the rewriting that lets every lane compute it, and the
//! proofs that spare checks at run time.

use super::layout::{Layout, Order};
use super::{Instance, Settings};
use crate::lang::{
    Binary, Bounds, Clause, Destination, Expr, Facts, Family, Fold, Kind, Linear, SetKind, Span, Sum, Unary,
    balanced,
};

/// The digits of a number that fits in a lane.
pub(super) const DIGITS: u32 = 10;

pub(super) struct Prepared {
    /// The moves, rewritten so that they have no `Take` and no `Scores`.
    pub(super) family: Family,
    /// What a move scores, in the scope of all the loops.
    pub(super) points: Expr,
    /// What holds of a position in the box once all the clauses are passed.
    pub(super) facts: Facts,
    /// Whether every option is proved to lie in the box, and to come earlier.
    pub(super) is_safe: bool,
    /// Whether every option is proved to lie on the line of its cell.
    pub(super) stays_on_line: bool,
    /// Whether every option is proved to lie on an earlier line.
    pub(super) leaves_for_earlier_line: bool,
}

impl Prepared {
    /// Whether a falling coordinate is proved to be negative once the innermost loop's variable is past `last`.
    pub(super) fn is_negative_after(&self, last: &Expr) -> bool {
        let depth_below_zero = |Linear { base, slope }: &Linear<Expr>| {
            let slope = Sum::of(slope).number().filter(|&slope| slope < 0)?;
            Sum::of(last).shifted(1)?.scaled(slope)?.plus(&Sum::of(base))?.scaled(-1)?.shifted(-1)
        };
        self.family
            .line
            .iter()
            .flatten()
            .any(|coordinate| self.facts.show_natural(depth_below_zero(coordinate)))
    }
}

fn number(value: i128) -> Expr {
    Expr::number(value, Span::default())
}

/// Prepares a family, or gives `None` if it has no place in a dense table.
pub(super) fn prepare(
    game: &Instance,
    family: &Family,
    settings: &Settings,
    layout: &Layout,
    varying: &[usize],
) -> Option<Prepared> {
    let rule = &game.rule;
    let here = Vec::from_iter((0..layout.sizes.len()).map(|axis| rule.coordinate(axis)));
    let mut facts = rule.facts();
    for (coordinate, &size) in here.iter().zip(&layout.sizes) {
        facts.assume_at_most(coordinate, &number(size as i128 - 1));
    }
    let family = without_takes(family)?;
    let (mut clauses, mut points) = (Vec::new(), Sum::default());
    for (index, clause) in family.clauses.iter().enumerate() {
        match clause.clone() {
            Clause::Scores(more) => points = points.plus(&Sum::of(&total(more, &facts)))?,
            Clause::If(guard) => clauses.push(Clause::If(total(guard, &facts))),
            Clause::For { variable, mut values } => {
                if let SetKind::Range { first, last, .. } = &mut values.kind {
                    [first].into_iter().chain(last).for_each(|end| *end = total(end.clone(), &facts));
                }
                clauses.push(Clause::For { variable, values });
            }
            Clause::Take { .. } => return None,
        }
        facts.assume_clause(&family, index);
    }
    let after = family.position()?;
    let displacement = rule.displacement(&family)?;
    if settings.scores_amount {
        points = displacement.iter().try_fold(points, |points, taken| points.plus(taken))?;
    }

    let mut of_move = facts.clone();
    after.iter().for_each(|coordinate| of_move.assume_natural(Some(Sum::of(coordinate))));
    let is_inside = after
        .iter()
        .zip(&layout.sizes)
        .all(|(part, &size)| of_move.show_natural(Sum::difference(&number(size as i128 - 1), part)));
    let falls = |axes: &[usize]| goes_down(&of_move, axes, &displacement);
    let (is_earlier, leaves_for_earlier_line) = match &layout.order {
        Order::Lexicographic(axes) => (falls(axes), falls(&axes[..axes.len() - varying.len()])),
        order => {
            (of_move.show_natural(fall_in_level(order, &here, after).and_then(|fall| fall.shifted(-1))), true)
        }
    };
    let is_unchanged = |axis: usize| varying.contains(&axis) || displacement[axis].number() == Some(0);
    let destination = Destination::Position(after.iter().map(|part| total(part.clone(), &facts)).collect());
    Some(Prepared {
        family: Family::new(clauses, destination, family.first_slot),
        points: total(points.to_expr(Span::default())?, &facts),
        facts,
        is_safe: is_inside && is_earlier,
        stays_on_line: matches!(layout.order, Order::Lexicographic(_)) && (0..here.len()).all(is_unchanged),
        leaves_for_earlier_line,
    })
}

/// Whether the coordinates `axes` are proved to go down in lexicographic order.
fn goes_down(facts: &Facts, axes: &[usize], displacement: &[Sum]) -> bool {
    let Some((&first, rest)) = axes.split_first() else { return false };
    let taken = &displacement[first];
    if facts.show_natural(taken.shifted(-1)) {
        return true;
    }
    let mut when_unchanged = facts.clone();
    when_unchanged.assume_natural(taken.scaled(-1));
    facts.show_natural(Some(taken.clone())) && goes_down(&when_unchanged, rest, displacement)
}

fn fall_in_level(order: &Order, before: &[Expr], after: &[Expr]) -> Option<Sum> {
    let level = |position: &[Expr]| match order {
        Order::Weighted(weights) => position
            .iter()
            .zip(weights)
            .try_fold(Sum::default(), |sum, (part, &weight)| sum.plus(&Sum::of(part).scaled(weight)?)),
        _ => balanced(Binary::Max, position.to_vec()).ok().as_ref().map(Sum::of),
    };
    level(before)?.minus(&level(after)?)
}

/// Rewrites a family with an ordinary loop for its list. A member of a fixed list that is below 1 then gives a move
/// that does not go down, so the table is refused and the search reports it.
fn without_takes(family: &Family) -> Option<Family> {
    let mut clauses = Vec::new();
    for (index, clause) in family.clauses.iter().enumerate() {
        let Clause::Take { sizes, is_fixed } = clause else {
            clauses.push(clause.clone());
            continue;
        };
        let from_one =
            Bounds::of(sizes).filter(|bounds| !is_fixed && bounds.step.is_none()).and_then(|mut bounds| {
                bounds.lows.push(number(1));
                bounds.to_set()
            });
        let needs_guard = !is_fixed && from_one.is_none() && !matches!(sizes.kind, SetKind::Digits(..));
        clauses.push(Clause::For {
            variable: Some(String::new()),
            values: from_one.unwrap_or_else(|| sizes.clone()),
        });
        if needs_guard {
            clauses.push(Clause::If(Expr::binary(Binary::Greater, family.variable(index), number(0)).ok()?));
        }
    }
    Some(Family::new(clauses, family.destination.clone(), family.first_slot))
}

/// Builds an expression that has the same value wherever the `facts` hold, and that lanes can also compute elsewhere.
///
/// Every lane computes every step, even if a guard has ruled it out. So `x/y` under `if y>0` becomes `x/max(y,1)`.
fn total(mut expr: Expr, facts: &Facts) -> Expr {
    for operand in expr.operands() {
        *operand = total(operand.clone(), facts);
    }
    let keep_at_least = |operand: &mut Expr, least: i128| {
        if !matches!(operand.kind, Kind::Number(_)) && facts.show_natural(Sum::of(operand).shifted(-least)) {
            *operand =
                Expr::binary(Binary::Max, operand.clone(), number(least)).unwrap_or_else(|_| operand.clone());
        }
    };
    match &mut expr.kind {
        Kind::Binary(Binary::Divide | Binary::Modulo, _, divisor) => keep_at_least(divisor, 1),
        Kind::Binary(Binary::ShiftLeft | Binary::ShiftRight, _, places) => keep_at_least(places, 0),
        Kind::Unary(Unary::Negate | Unary::Not | Unary::Abs | Unary::TimesPhi, _) => {}
        Kind::Unary(_, operand) => keep_at_least(operand, 0),
        Kind::Fold(fold, set) => {
            if let SetKind::Digits(whole, None) = &set.kind
                && let Some(written_out) = fold_of_digits(*fold, whole, facts)
            {
                return written_out;
            }
        }
        _ => {}
    }
    expr
}

/// The digit of `whole` that counts 10^`place`. It may be 0.
pub(super) fn digit(whole: &Expr, place: u32) -> Option<Expr> {
    let size = Expr::unary(Unary::Abs, whole.clone(), whole.span).ok()?;
    let shifted = Expr::binary(Binary::Divide, size, number(10_i128.pow(place))).ok()?;
    Expr::binary(Binary::Modulo, shifted, number(10)).ok()
}

fn fold_of_digits(fold: Fold, whole: &Expr, facts: &Facts) -> Option<Expr> {
    let has_a_digit = facts.show_natural(Sum::of(whole).shifted(-1));
    let term = |place: u32| {
        let digit = digit(whole, place)?;
        match fold {
            Fold::Min => Expr::choice(digit.clone(), digit, number(9)).ok(),
            Fold::Count => Expr::binary(Binary::NotEqual, digit, number(0)).ok(),
            Fold::Max | Fold::Sum => Some(digit),
        }
    };
    let op = match fold {
        Fold::Min => has_a_digit.then_some(Binary::Min)?,
        Fold::Max => has_a_digit.then_some(Binary::Max)?,
        Fold::Sum | Fold::Count => Binary::Add,
    };
    balanced(op, (0..DIGITS).map(term).collect::<Option<_>>()?).ok()
}

/// Returns `expr` as a linear function of the variable in `slot`.
pub(super) fn linear(expr: &Expr, slot: usize) -> Option<Linear<Expr>> {
    let Linear { base, slope } = Sum::of(expr).linear_in(slot)?;
    Some(Linear { base: base.to_expr(expr.span)?, slope: slope.to_expr(expr.span)? })
}
