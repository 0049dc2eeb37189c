//! Where wrong solutions slip: at the ends of the ranges, and on both sides of each boundary in the formula.

use super::Aim;
use super::space::{Random, Space};
use crate::error::Result;
use crate::games::Quantity;
use crate::lang::{Binary, Expr, Kind};
use crate::prove::guess::Candidate;
use crate::prove::{Formula, listed_moves};
use crate::query::{Found, Guess};

/// How far to either side of a boundary positions lie.
const NEAR: i128 = 2;
/// Of a case with more residues or more segments, several share one aim.
const MOST_AIMS: usize = 6;

/// The kinds of aim.
const CORNER: i128 = 0;
const BOUNDARY: i128 = 1;
const ANYWHERE: i128 = 2;

fn anywhere([low, high]: [i128; 2], random: &mut Random) -> i128 {
    low.saturating_add_unsigned(random.up_to(high.abs_diff(low).min(i128::MAX as u128)))
}

/// At one end of the range, or anywhere in it.
fn often_at_ends(ends: [i128; 2], random: &mut Random) -> i128 {
    ends.get(random.below(4) as usize).copied().unwrap_or_else(|| anywhere(ends, random))
}

fn beside(random: &mut Random) -> i128 {
    random.below(2 * NEAR as u128 + 1) as i128 - NEAR
}

/// The position with this index among those that are drawn.
pub(super) fn draw(
    space: &Space,
    found: Option<&Found>,
    index: usize,
    random: &mut Random,
) -> Result<Option<(Aim, Vec<i128>)>> {
    let corners = 1 << space.names.len().min(4);
    if index < 2 * corners {
        // The corners themselves, and then a step inside each along the heap.
        let inside = |slot: usize| i128::from(index >= corners && slot == space.heap);
        let position = space.position(|slot, [low, high]| {
            if index >> (slot % 4) & 1 == 0 { low + inside(slot) } else { high - inside(slot) }
        })?;
        return Ok(position.map(|own| ([CORNER, index as i128, 0, 0], own)));
    }
    match found.filter(|_| !index.is_multiple_of(4)).map(|own| (&own.guess, &own.formula)) {
        Some((Some(guess), _)) => by_guess(space, guess, random),
        Some((_, Some(formula))) => by_segments(space, formula, random),
        _ => Ok(space
            .position(|_, ends| anywhere(ends, random))?
            .map(|own| ([ANYWHERE, (index % 8) as i128, 0, 0], own))),
    }
}

fn parameter(space: &Space, formula: &Formula, position: &[i128]) -> i128 {
    formula
        .family
        .parameter
        .as_ref()
        .and_then(|name| space.slot(name))
        .map_or(formula.start(), |slot| position[slot])
}

/// A value of the parameter from some case or at an exception, and a heap near a segment's end or a move's size.
fn by_segments(space: &Space, formula: &Formula, random: &mut Random) -> Result<Option<(Aim, Vec<i128>)>> {
    let exception = random
        .pick(&formula.exceptions)
        .filter(|_| random.below(4) == 0)
        .map(|own| own.k + random.below(3) as i128 - 1);
    let Some(residues) = random.pick(&formula.cases).map(|case| &case.residues) else { return Ok(None) };
    let residue = random.pick(&residues.residues).copied().unwrap_or(0);
    let first = space.position(|slot, ends| match often_at_ends(ends, random) {
        value if slot == space.heap => value,
        value => exception.unwrap_or(
            Some(value + (residue - value).rem_euclid(residues.modulus))
                .filter(|&own| own <= ends[1])
                .unwrap_or(value - (value - residue).rem_euclid(residues.modulus)),
        ),
    })?;
    let Some(first) = first else { return Ok(None) };
    let k = parameter(space, formula, &first);
    let Some(shape) =
        formula.exception(k).map_or(formula.case(k).and_then(|case| case.shape()), |own| own.shape.as_ref())
    else {
        return Ok(None);
    };
    let mut marks = Vec::from_iter(
        shape
            .pieces()
            .map(|piece| piece.start)
            .chain(listed_moves(formula).into_iter().flatten())
            .filter_map(|own| own.at(k)),
    );
    marks.sort_unstable();
    marks.dedup_by(|next, kept| *next - *kept <= NEAR);
    let (mark, offset, period) =
        (random.below(marks.len() as u128) as usize, beside(random), shape.period.at(k).unwrap_or(1));
    let mut laps = 0;
    let position = space.position(|slot, [_, high]| {
        if slot != space.heap {
            return first[slot];
        }
        // In the first period, the second, or any up to the last.
        laps = often_at_ends([0, (high - marks[mark] - offset).max(0) / period], random)
            .max(random.below(2) as i128);
        (marks[mark] + offset).saturating_add(laps.saturating_mul(period))
    })?;
    let case = formula.exception(k).map_or_else(
        || formula.cases.iter().take_while(|case| !case.residues.contains(k)).count() as i128,
        |_| -1 - k,
    );
    let class = formula
        .case(k)
        .and_then(|case| {
            case.residues.residues.iter().position(|&own| own == k.rem_euclid(case.residues.modulus))
        })
        .unwrap_or(0)
        % MOST_AIMS;
    Ok(position.map(|own| {
        (
            [
                BOUNDARY,
                offset.abs() * 4 + laps.min(1) * 2 + i128::from(offset < 0),
                (mark % MOST_AIMS * MOST_AIMS + class) as i128,
                case,
            ],
            own,
        )
    }))
}

/// The slots of a guess's formula at a position: its table's variables, and then its definitions.
fn slots(space: &Space, guess: &Guess, position: &[i128]) -> Option<Vec<i128>> {
    guess.tested.iter().map(|own| Some(position[space.slot(&own.name)?])).collect()
}

/// What is 0 on each boundary of `expr`: the differences of what it compares, and its remainders.
fn boundaries(expr: &Expr) -> Vec<Expr> {
    let found = std::cell::RefCell::new(Vec::new());
    expr.renamed(&|own| {
        found.borrow_mut().extend(match &own.kind {
            Kind::Binary(Binary::Modulo, ..) => Some(own.clone()),
            Kind::Binary(op, a, b) if op.notation().1 == Binary::Equal.notation().1 => {
                Some(Expr::of(Binary::Subtract, a, b))
            }
            _ => None,
        });
        None
    });
    found.into_inner()
}

/// Any position, with one variable then moved to one of the formula's boundaries.
fn by_guess(space: &Space, guess: &Guess, random: &mut Random) -> Result<Option<(Aim, Vec<i128>)>> {
    let (Some(formula), mut all) = (&guess.formula, Vec::new()) else { return Ok(None) };
    let Some(mut position) = space.position(|_, ends| {
        all.push(ends);
        often_at_ends(ends, random)
    })?
    else {
        return Ok(None);
    };
    let boundaries = Vec::from_iter(
        formula.definitions.iter().map(|own| &own.1).chain([&formula.expr]).flat_map(boundaries),
    );
    let (index, slot) =
        (random.below(boundaries.len() as u128) as usize, random.below(space.names.len() as u128) as usize);
    let Some(boundary) = boundaries
        .get(index)
        .map(|expr| Candidate { expr: expr.clone(), definitions: formula.definitions.clone() })
    else {
        return Ok(None);
    };
    let (start, power) = (position[slot], 1 << position[slot].max(1).ilog2());
    let mut at = |value: i128| {
        position[slot] = value;
        boundary.at(&slots(space, guess, &position)?)
    };
    let Some(distance) = at(start) else { return Ok(None) };
    // Halving finds where a difference changes its sign; the others suit remainders, XOR and digits.
    let [mut near, mut far] = [start, all[slot][random.below(2) as usize]];
    while near.abs_diff(far) > 1 {
        let middle = near.midpoint(far);
        if at(middle).is_some_and(|own| own.signum() == distance.signum()) {
            near = middle
        } else {
            far = middle
        }
    }
    let tries = [
        start.saturating_sub(distance),
        start.saturating_add(distance),
        start ^ distance,
        far,
        power - 1,
        power,
    ];
    let value = tries.into_iter().find(|&own| at(own) == Some(0)).unwrap_or(far);
    let offset = if random.below(2) == 0 { 0 } else { beside(random).signum() };
    position[slot] = value.saturating_add(offset);
    let size = position.iter().max().map_or(0, |most| most.max(&1).ilog2() / 10);
    Ok(space
        .position(|slot, _| position[slot])?
        .map(|own| ([BOUNDARY, offset, (index % (2 * MOST_AIMS)) as i128, size.into()], own)))
}

/// `None` where the formula says nothing.
pub(super) fn loses(space: &Space, found: &Found, position: &[i128]) -> Option<bool> {
    let Some(guess) = &found.guess else {
        let formula = found.formula.as_ref()?;
        return formula
            .wins(position[space.heap] as u128, parameter(space, formula, position))
            .map(|wins| !wins);
    };
    let value = guess.formula.as_ref()?.at(&slots(space, guess, position)?)?;
    Some(if guess.quantity == Quantity::Lose { value != 0 } else { value <= 0 })
}
