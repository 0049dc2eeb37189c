//! Where one coordinate is endless and the others have few values: the period of each row, as a formula.

use num_traits::ToPrimitive;

use super::tables::short;
use crate::error::Result;
use crate::games::{Line, Needs, Quantity, outcome};
use crate::lang::{Binary, Expr, HeapRange, Kind};
use crate::place::Place;
use crate::prove::Effort;
use crate::prove::guess::{among, variable};
use crate::query::check::prove_within;
use crate::query::request::{HeapUse, Request};
use crate::sequence::{Column, Cycle, Periodicity};
use crate::sweep::{Context, Point, Sweep, go_on};

const MOST_STRAYS: i128 = 8;
const MOST_ROWS: usize = 256;
/// A longer preperiod and period make a table, not a formula.
const LONGEST: u128 = 2000;
/// Of all the rows together; a larger tree could not be read back.
const MOST_HEAPS: u128 = 40_000;

#[derive(Clone, Debug)]
pub(crate) struct Row {
    /// The values of the variables that differ from row to row.
    pub(crate) place: Place,
    pub(crate) cycle: Cycle,
    pub(crate) saltus: i128,
    /// Whether its period is, by itself.
    pub(super) is_proved: bool,
    pub(crate) formula: Expr,
    /// From heap 0, at least to the end of the first period.
    pub(crate) values: Vec<i128>,
}

fn number(value: impl TryInto<i128>) -> Expr {
    Expr::made(Kind::Number(value.try_into().unwrap_or(0)))
}

fn choice(test: Expr, yes: Expr, no: Expr) -> Expr {
    Expr::made(Kind::Choice(Box::new([test, yes, no])))
}

/// `values[index]`.
fn lookup(values: &[i128], index: &Expr) -> Expr {
    match values.iter().all(|own| *own == values[0]) {
        true => number(values[0]),
        false => Expr::made(Kind::Index(
            [index.clone()].into_iter().chain(values.iter().map(|&own| number(own))).collect(),
        )),
    }
}

/// The values of a cycle and its preperiod, continued for ever.
fn term(heap: &Expr, values: &[i128], Cycle { preperiod, period }: Cycle, saltus: i128) -> Expr {
    let (first, length) = (preperiod as usize, period as usize);
    let (residue, is_level) = (Expr::of(Binary::Modulo, heap, &number(period)), saltus % length as i128 == 0);
    let growth = |heap: usize| {
        if is_level { saltus / length as i128 * heap as i128 } else { saltus * (heap / length) as i128 }
    };
    let mut offsets = Vec::from_iter((first..first + length).map(|heap| values[heap] - growth(heap)));
    offsets.rotate_right(first % length);
    let (factor, base) = if is_level {
        (saltus / length as i128, heap.clone())
    } else {
        (saltus, Expr::of(Binary::Divide, heap, &number(period)))
    };
    let grown = if factor == 1 { base } else { Expr::of(Binary::Multiply, &number(factor), &base) };
    let later = match lookup(&offsets, &residue) {
        offset if saltus == 0 => offset,
        Expr { kind: Kind::Number(0), .. } => grown,
        Expr { kind: Kind::Number(offset @ ..0), .. } => Expr::of(Binary::Subtract, &grown, &number(-offset)),
        offset => Expr::of(Binary::Add, &grown, &offset),
    };
    if first == 0 {
        later
    } else {
        choice(Expr::of(Binary::Less, heap, &number(preperiod)), lookup(&values[..first], heap), later)
    }
}

/// The same for where the values are 1.
fn condition(heap: &Expr, values: &[i128], Cycle { preperiod, period }: Cycle) -> Expr {
    let (first, length) = (preperiod as usize, period as usize);
    let mut residues = Vec::from_iter(
        (first..first + length).filter(|&heap| values[heap] == 1).map(|heap| (heap % length) as i128),
    );
    residues.sort_unstable();
    let mut all = match residues.len() {
        0 => None,
        count if count == length => Some(Expr::of(Binary::GreaterEqual, heap, &number(0))),
        _ => Some(among(&Expr::of(Binary::Modulo, heap, &number(period)), &residues)),
    };
    let strays = |value: i128| {
        Vec::from_iter((0..first as i128).filter(|&heap| {
            values[heap as usize] == value && residues.contains(&(heap % length as i128)) != (value == 1)
        }))
    };
    let (missing, extra) = (strays(0), strays(1));
    let is_among = |heaps: &[i128]| {
        if heaps.len() > 1 && heaps.last() == Some(&(heaps.len() as i128 - 1)) {
            Expr::of(Binary::Less, heap, &number(heaps.len()))
        } else {
            among(heap, heaps)
        }
    };
    if !missing.is_empty() {
        let others = is_among(&missing).negated();
        all = all
            .map(|own| if residues.len() == length { others } else { Expr::of(Binary::And, &own, &others) });
    }
    let extra = (!extra.is_empty()).then(|| is_among(&extra));
    extra.into_iter().chain(all).reduce(|a, b| Expr::of(Binary::Or, &a, &b)).unwrap_or(Expr::of(
        Binary::Less,
        heap,
        &number(0),
    ))
}

/// The row of a point whose periods are known, with `heap` as its variable. `sequence` is periodic, and gives `quantity`.
fn row(point: &Point, sequence: Quantity, quantity: Quantity, heap: &Expr) -> Result<Option<Row>> {
    let (periodicity, saltus) = if sequence == Quantity::Grundy {
        point.solved().saltus()
    } else {
        (point.solved().periodicity(sequence), 0)
    };
    let Some(mut cycle) = periodicity.found().filter(|own| own.preperiod + own.period <= LONGEST) else {
        return Ok(None);
    };
    let first = point
        .job
        .rule
        .given()
        .and_then(|table| table.heaps(point.job.variables(), point.variables()).first()?.first.to_u128())
        .unwrap_or(0);
    let (heaps, mut column) =
        (HeapRange::consecutive(first, cycle.preperiod + cycle.period - first), Column::EMPTY);
    let read = if sequence == Quantity::Outcome { sequence } else { quantity };
    point.elsewhere(&Needs::values(&[read]), |solved| {
        solved.extend(point.env().slots, std::slice::from_ref(&heaps))?;
        solved.read(read, Line { slots: point.env().slots, heaps: &heaps }, &mut column)
    })?;
    // What a file leaves out at its start is taken to follow the cycle, or else the first value.
    let index = |heap: u128| {
        if heap >= first {
            heap - first
        } else if cycle.preperiod == first {
            (heap + first * (cycle.period - 1)) % cycle.period
        } else {
            0
        }
    };
    let mut values =
        Vec::from_iter((0..cycle.preperiod + cycle.period).map(|heap| column.number(index(heap) as usize)));
    if read == Quantity::Outcome {
        values
            .iter_mut()
            .for_each(|own| *own = [outcome(false, false), outcome(false, true)].contains(own).into());
    }
    if saltus == 0 {
        cycle = cycle.least(|heap| values[heap]);
    }
    let is_proved = matches!(periodicity, Periodicity::Proved(_));
    // That no more losses were seen after a long list of them is no formula.
    if !is_proved
        && quantity == Quantity::Lose
        && cycle.period == 1
        && values.iter().sum::<i128>() > MOST_STRAYS
        && values[values.len() - 1] == 0
    {
        return Ok(None);
    }
    let formula = if quantity == Quantity::Lose {
        condition(heap, &values, cycle)
    } else {
        term(heap, &values, cycle, saltus)
    };
    Ok(Some(Row { place: point.place(), cycle, saltus, is_proved, formula, values }))
}

/// `None` unless just one variable has many values, that is a coordinate, and each row has a short period along it.
/// `names` give the formulas their slots.
pub(super) fn rows(
    whole: &Request,
    quantity: Quantity,
    names: &[String],
    effort: Effort,
    context: &Context,
) -> Result<Option<Vec<Row>>> {
    let (schema, is_given) = (whole.schema(), whole.rule().given().is_some());
    let (mut long, few): (Vec<_>, Vec<_>) = whole
        .ranges()
        .into_iter()
        .partition(|own| if is_given { own.0 == whole.along() } else { short(&own.1).is_none() });
    let Some((along, _)) = long.pop().filter(|own| long.is_empty() && schema.coordinates.contains(&own.0))
    else {
        return Ok(None);
    };
    let mut context = context.alone();
    context.limits.haste = (Effort::DEFAULT.search * 4 / effort.search).max(1)
        * few
            .iter()
            .flat_map(|own| short(&own.1))
            .fold(1, u128::saturating_mul)
            .min(MOST_ROWS as u128)
            .isqrt() as u64;
    let job = Request { assignments: few, defaults: Some(Vec::new()), filters: Vec::new(), ..whole.clone() }
        .job(&[], HeapUse::Never, &context)?;
    if job.points().is_none_or(|points| points > MOST_ROWS as u64) {
        return Ok(None);
    }
    let sequence = match quantity {
        Quantity::Lose => schema.main_sequence(),
        _ => quantity,
    };
    let (heap, saltus) = (variable(&along, names), sequence == Quantity::Grundy);
    let needs =
        Needs { saltus, values: Vec::from_iter(saltus.then_some(sequence)), ..Needs::periods(&[sequence]) };
    let mut found = Vec::new();
    Sweep::<Vec<Option<Row>>>::new(&job, &needs).run(
        |point, outlet| row(point, sequence, quantity, &heap).map(|row| outlet.part.push(row)),
        |part, _| {
            found.extend(part);
            Ok(go_on(found.iter().all(Option::is_some)))
        },
    )?;
    let Some(mut found) = found.into_iter().collect::<Option<Vec<_>>>() else { return Ok(None) };
    if found.iter().map(|row| row.cycle.preperiod + row.cycle.period).sum::<u128>() > MOST_HEAPS {
        return Ok(None);
    }
    let free = whole.free();
    found.iter_mut().for_each(|row| row.place.0.retain(|own| free.contains(&own.0)));
    Ok(Some(found).filter(|rows| !rows.is_empty()))
}

/// One formula that chooses the row's. Halving keeps its tree shallow.
pub(super) fn whole_formula(rows: &[Row], names: &[String]) -> Expr {
    const CHAIN: usize = 16;
    let is_row = |row: &Row| {
        let tests = row.place.0.iter().map(|(name, value)| {
            Expr::of(Binary::Equal, &variable(name, names), &number(value.integer().unwrap_or(0)))
        });
        tests.reduce(|a, b| Expr::of(Binary::And, &a, &b)).unwrap_or(number(1))
    };
    let (first, rest) = rows.split_at(if rows.len() > CHAIN { rows.len() / 2 } else { 1 });
    if rest.is_empty() {
        return rows[0].formula.clone();
    }
    let test = first.iter().map(is_row).reduce(|a, b| Expr::of(Binary::Or, &a, &b)).unwrap_or(number(1));
    choice(test, whole_formula(first, names), whole_formula(rest, names))
}

/// Whether a brief induction proves the period and the saltus that are observed in a point's Grundy values,
/// together with those of all rows below it.
pub(in crate::query) fn proves_saltus(point: &Point) -> Result<bool> {
    let (job, effort) = (point.job, Effort::SHORT);
    let mut request = Request::of(job.rule.clone(), None);
    request.convention = job.game.convention;
    for (name, value) in job.variables().iter().zip(point.variables()) {
        if job.schema.coordinates.contains(name) {
            request = request.with(name, format!("0..{value}"));
        } else if job.rule.parameters().contains(name) {
            request = request.with(name, value);
        }
    }
    let (whole, names) = (request.endless(), &job.scope[..=job.heap_slot()]);
    let proves = || {
        let Some(rows) = rows(&whole, Quantity::Grundy, names, effort, &job.context)? else {
            return Ok(false);
        };
        let (seen, saltus) = point.solved().saltus();
        if rows.last().is_none_or(|own| Some(own.cycle) != seen.found() || own.saltus != saltus) {
            return Ok(false);
        }
        let claim = format!("grundy == ({})", whole_formula(&rows, names));
        Ok(prove_within(&whole, &[claim], 1, effort.automata, &job.context.alone())?.verdicts[0].is_proved())
    };
    proves().or_else(|error: crate::Error| if error.is_fatal() { Err(error) } else { Ok(false) })
}
