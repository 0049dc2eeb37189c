//! A term for a table of numbers: one term, two joined, or one for each case.

use rustc_hash::FxHashMap;

use super::closed_form::number;
use super::terms::{Price, Term};
use crate::lang::{Binary, Expr, Kind};

/// Terms that are joined with another, and that part the cells into cases.
const SIMPLE: usize = 120;
const MOST_CASES: i32 = 8;

/// A number, or a term and a number, that has the `values` at the `cells`.
pub(super) fn matched(terms: &[Term], values: &[i32], cells: &[usize]) -> Option<(Expr, Price)> {
    let first = *cells.first()?;
    if cells.iter().all(|&cell| values[cell] == values[first]) {
        return Some((number(values[first]), 1));
    }
    let fits = terms.iter().flat_map(|term| [(term, 1), (term, -1)]).filter_map(|(term, sign)| {
        let offset = values[first] - sign * term.values[first];
        cells.iter().all(|&cell| values[cell] == sign * term.values[cell] + offset).then(|| {
            match (sign, offset) {
                (1, 0) => (term.expr.clone(), term.price),
                (1, _) => (
                    Expr::of(
                        if offset > 0 { Binary::Add } else { Binary::Subtract },
                        &term.expr,
                        &number(offset.abs()),
                    ),
                    term.price + 2,
                ),
                _ => (Expr::of(Binary::Subtract, &number(offset), &term.expr), term.price + 3),
            }
        })
    });
    fits.min_by_key(|&(_, price)| price)
}

fn joined(terms: &[Term], values: &[i32]) -> Option<(Expr, Price)> {
    let known = FxHashMap::from_iter(terms.iter().map(|term| (&term.values[..], term)));
    let found =
        terms.iter().take(SIMPLE).flat_map(|term| [(term, Binary::Xor), (term, Binary::Add)]).filter_map(
            |(one, op)| {
                let rest = Vec::from_iter(
                    values
                        .iter()
                        .zip(&*one.values)
                        .map(|(all, part)| if op == Binary::Xor { all ^ part } else { all - part }),
                );
                known
                    .get(&rest[..])
                    .map(|other| (Expr::of(op, &one.expr, &other.expr), one.price + other.price + 2))
            },
        );
    found.min_by_key(|&(_, price)| price)
}

/// Finds one match for each value of `key`.
fn by_cases(terms: &[Term], values: &[i32], cells: &[usize], key: &Term) -> Option<(Expr, Price)> {
    let most =
        cells.iter().map(|&cell| key.values[cell]).max().filter(|&most| (1..MOST_CASES).contains(&most))?;
    let case = |wanted: i32| {
        matched(
            terms,
            values,
            &Vec::from_iter(cells.iter().copied().filter(|&cell| key.values[cell] == wanted)),
        )
    };
    let (items, prices): (Vec<_>, Vec<_>) =
        (0..=most).map(case).collect::<Option<Vec<_>>>()?.into_iter().unzip();
    let kind = match &items[..] {
        [zero, one] => Kind::Choice(Box::new([
            Expr::of(Binary::Equal, &key.expr, &number(0)),
            zero.clone(),
            one.clone(),
        ])),
        _ => Kind::Index([key.expr.clone()].into_iter().chain(items).collect()),
    };
    Some((Expr::made(kind), key.price + 3 + prices.iter().sum::<Price>()))
}

pub(super) fn find(terms: &[Term], values: &[i32]) -> Option<(Expr, Price)> {
    let at = |cells: &[usize]| {
        let remainders = terms
            .iter()
            .filter(|term| matches!(term.expr.kind, Kind::Binary(Binary::Modulo, ..)))
            .take(SIMPLE);
        let cases = remainders.filter_map(|key| by_cases(terms, values, cells, key));
        matched(terms, values, cells).into_iter().chain(cases).min_by_key(|&(_, price)| price)
    };
    let every = Vec::from_iter(0..values.len());
    // An empty heap often goes its own way.
    let apart = terms.iter().filter(|term| term.price == 1).filter_map(|variable| {
        let (zeros, others): (Vec<_>, Vec<_>) = every.iter().partition(|&&cell| variable.values[cell] == 0);
        let (zero, other) = (matched(terms, values, &zeros)?, at(&others)?);
        let parts = [Expr::of(Binary::Equal, &variable.expr, &number(0)), zero.0, other.0];
        Some((Expr::made(Kind::Choice(Box::new(parts))), zero.1 + other.1 + 5))
    });
    at(&every).into_iter().chain(joined(terms, values)).chain(apart).min_by_key(|&(_, price)| price)
}
