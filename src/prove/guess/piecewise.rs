//! A term by cases for a table of numbers, such as "0 if abs(x-y) <= 1, and otherwise min(x,y)+1".

use std::cmp::Reverse;

use super::atoms::Atoms;
use super::cells::{Cells, cells, count, without};
use super::decision_list::ListSearch;
use super::terms::{Price, Term, constant};
use super::values::matched;
use crate::budget::{Afforded, Budget};
use crate::lang::Expr;
use crate::sequence::ones;

/// A formula has at most this many cases.
const MOST_CASES: usize = 4;
/// A case costs this much besides its condition and its value.
const CASE_PRICE: Price = 3;
/// The value of a case is a term plus a number of at most this size.
const LARGEST_OFFSET: i32 = 4;
/// The values of the cases are chosen from this many, and their conditions from this many atoms.
const ANSWERS: usize = 12;
const ATOMS: usize = 500;
/// The value of a case must be right at one cell in this many.
const RAREST: u32 = 50;

/// A value that a case may have, with the cells at which it is right.
struct Answer {
    expr: Expr,
    price: Price,
    cells: Cells,
}

/// Returns the terms with small offsets that are right most often for their price.
fn answers(terms: &[Term], values: &[i32]) -> Vec<Answer> {
    let zero = constant(0, values.len());
    let mut ranked = Vec::new();
    for term in [&zero].into_iter().chain(terms) {
        let mut counts = [0_u32; 2 * LARGEST_OFFSET as usize + 1];
        for (value, part) in values.iter().zip(&*term.values) {
            if let Some(count) = counts.get_mut((value - part + LARGEST_OFFSET) as usize) {
                *count += 1;
            }
        }
        for (offset, count) in (-LARGEST_OFFSET..).zip(counts) {
            let price = term.price + if offset == 0 || term.expr == zero.expr { 0 } else { 2 };
            if count * RAREST >= values.len() as u32 {
                ranked.push((count * 1024 / (price + 8), term, offset, price));
            }
        }
    }
    ranked.sort_by_key(|&(merit, ..)| Reverse(merit));
    let answer = |&(_, term, offset, price): &(u32, &Term, i32, Price)| Answer {
        expr: term.expr.plus(offset.into()).folded(&|_| None),
        price,
        cells: cells(values.iter().zip(&*term.values).map(|(&value, &part)| value == part + offset)),
    };
    // An answer that adds little to better ones would crowd out the rare cases.
    let mut covered = cells(values.iter().map(|_| false));
    let mut chosen = Vec::<Answer>::new();
    for candidate in ranked.iter().map(answer) {
        let union: Cells = covered.iter().zip(&candidate.cells).map(|(old, new)| old | new).collect();
        if chosen.len() < ANSWERS / 2 || (count(&union) - count(&covered)) * RAREST >= values.len() as u32 {
            covered = union;
            chosen.push(candidate);
        }
        if chosen.len() == ANSWERS {
            break;
        }
    }
    if count(&covered) as usize == values.len() { chosen } else { Vec::new() }
}

/// Finds a formula by cases that has the `values`, and gives its price. `atoms` is called only if there may be one.
pub(super) fn find<'a>(
    terms: &[Term],
    atoms: impl FnOnce() -> &'a Atoms,
    values: &[i32],
    budget: &Budget,
) -> Afforded<Option<(Expr, Price)>> {
    budget.spend((terms.len() * values.len()) as u64)?;
    let answers = answers(terms, values);
    if answers.is_empty() {
        return Ok(None);
    }
    let (conditions, tests) = atoms().tests(terms, ATOMS);
    let right = Vec::from_iter(answers.iter().map(|answer| answer.cells.clone()));
    let every = cells(values.iter().map(|_| true));
    let search = ListSearch { tests: &tests, answers: &right, cells: &every, budget };
    let list = search.find(MOST_CASES)?;
    if !list.last().is_some_and(|last| last.tests.is_empty()) {
        return Ok(None);
    }

    // An answer was chosen for how often it is right in the whole table. Its own case may need only a plainer one.
    let mut cases = Vec::new();
    let mut left = every.clone();
    for decision in &list {
        let matching = search.matching(&decision.tests, &left);
        let indices = Vec::from_iter(ones(matching.iter().copied()));
        let Answer { expr, price, .. } = &answers[decision.answer];
        let plainer = matched(terms, values, &indices).filter(|(_, other_price)| other_price < price);
        cases.push((&decision.tests, plainer.unwrap_or_else(|| (expr.clone(), *price))));
        left = without(&left, &matching);
    }

    let Some((_, (mut formula, mut price))) = cases.pop() else { return Ok(None) };
    for (case_tests, (value, value_price)) in cases.into_iter().rev() {
        let condition = Expr::all(case_tests.iter().map(|&test| conditions[test].clone()).collect());
        formula = Expr::conditional(condition, value, formula);
        price += CASE_PRICE + value_price + case_tests.iter().map(|&test| tests[test].price).sum::<Price>();
    }
    Ok(Some((formula, price)))
}
