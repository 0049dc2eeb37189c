//! A period that is quadratic in k, folded at a width that is linear in k, often shows a few polygons.

use super::tables::Table;
use crate::lang::{Binary, Expr};
use crate::prove::Formula;
use crate::prove::guess::{Candidate, Feature, Guesser, Price, number, variable};
use crate::sequence::Evidence;

/// The largest slope and offset of a width, and how many of the best are tried.
const LARGEST: i32 = 12;
const TRIED: usize = 3;
/// The cells that the polygons are guessed from.
const CELLS: usize = 5000;
const DEAREST: Price = 70;

/// `slope`·k + `offset`.
fn linear(k: &Expr, slope: i32, offset: i32) -> Expr {
    let times = if slope == 1 { k.clone() } else { Expr::of(Binary::Multiply, &number(slope), k) };
    match offset {
        0 => times,
        _ => Expr::of(if offset > 0 { Binary::Add } else { Binary::Subtract }, &times, &number(offset.abs())),
    }
}

/// Conditions on the row and the column of a heap within its period, which fit all of the `table` of losses.
pub(super) fn folded<'a>(periods: &Formula, table: &'a Table) -> impl Iterator<Item = Candidate> + use<'a> {
    let fitted = match &periods.cases[..] {
        [only] if only.evidence() == Evidence::Fitted && periods.exceptions.is_empty() => only.periods(),
        _ => None,
    };
    let period = fitted
        .filter(|own| own.preperiod.coefficients.is_empty() && own.period.denominator == 1)
        .map(|own| own.period.coefficients);
    let period = period.and_then(|own| {
        own.into_iter().map(i32::try_from).collect::<Result<Vec<_>, _>>().ok()?.try_into().ok()
    });
    let slot = table.names().iter().position(|own| own == periods.parameter());
    period.zip(slot).into_iter().flat_map(move |(period, slot)| {
        let cells = first_periods(table, slot, period);
        widths(&cells).into_iter().filter_map(move |width| polygons(table, slot, period, width, &cells))
    })
}

/// k, the heap and whether it loses, for the first period of each of the first games.
fn first_periods(table: &Table, slot: usize, [c, b, a]: [i32; 3]) -> Vec<[i32; 3]> {
    let last = table.names().len();
    let cells = table.cells.iter().flat_map(|cell| {
        Some([
            cell[slot].try_into().ok().filter(|&k| k < 1000)?,
            cell[last - 1].try_into().ok()?,
            cell[last] as i32,
        ])
    });
    let [a, b, c] = [a, b, c].map(i64::from);
    cells
        .filter(|&[k, heap, _]: &[i32; 3]| i64::from(heap) < (a * i64::from(k) + b) * i64::from(k) + c)
        .take(CELLS)
        .collect()
}

/// Those at which the fewest cells differ from the one below them.
fn widths(cells: &[[i32; 3]]) -> Vec<[i32; 2]> {
    let differences = |&[slope, offset]: &[i32; 2]| {
        let games = cells.chunk_by(|a, b| a[0] == b[0]);
        let pairs = games.flat_map(|game| {
            game.iter().zip(game.iter().skip((slope * game[0][0] + offset).max(1) as usize))
        });
        let (all, different) =
            pairs.fold((1, 1), |(all, different), (a, b)| (all + 1, different + usize::from(a[2] != b[2])));
        (different << 16) / all
    };
    let mut all = Vec::from_iter(
        (1..=LARGEST).flat_map(|slope| (1 - slope..=LARGEST).map(move |offset| [slope, offset])),
    );
    all.sort_by_cached_key(differences);
    all.truncate(TRIED);
    all
}

fn polygons(
    table: &Table,
    slot: usize,
    [c, b, a]: [i32; 3],
    [slope, offset]: [i32; 2],
    cells: &[[i32; 3]],
) -> Option<Candidate> {
    let mut names = table.names().to_vec();
    let (k, heap) = (variable(&names[slot], &names), variable(names.last()?, &names));
    let unused = ["m", "j", "s", "u", "v", "w"]
        .into_iter()
        .map(String::from)
        .filter(|own| !table.names().contains(own));
    names.extend(unused.take(3));
    let [place, row, column] = [3, 2, 1].map(|back| names.len() - back);
    let feature = |slot: usize, is_coordinate: bool, value: &dyn Fn(&[i32; 3]) -> i32| Feature {
        name: names[slot].clone(),
        slot,
        is_coordinate,
        values: cells.iter().map(value).collect(),
    };
    let features = [
        feature(slot, false, &|own| own[0]),
        feature(row, true, &|own| own[1] / (slope * own[0] + offset)),
        feature(column, true, &|own| own[1] % (slope * own[0] + offset)),
    ];
    let (expr, _) = Guesser::linear(&features)
        .condition(&Vec::from_iter(cells.iter().map(|own| own[2] == 1)), DEAREST)?;
    let (width, quadratic) = (linear(&k, slope, offset), Expr::of(Binary::Multiply, &k, &linear(&k, a, b)));
    let period = if c == 0 {
        quadratic
    } else {
        Expr::of(if c > 0 { Binary::Add } else { Binary::Subtract }, &quadratic, &number(c.abs()))
    };
    let within = variable(&names[place], &names);
    let values = [
        Expr::of(Binary::Modulo, &heap, &period),
        Expr::of(Binary::Divide, &within, &width),
        Expr::of(Binary::Modulo, &within, &width),
    ];
    let formula = Candidate { expr, definitions: names.split_off(place).into_iter().zip(values).collect() };
    let fits = table.failures(&formula).next().is_none();
    fits.then_some(formula)
}
