//! A guessed formula for people and as JSON, with its evidence.

use serde_json::{Value, json};

use super::page::Page;
use crate::error::Error;
use crate::games::Quantity;
use crate::place::Place;
use crate::query::{Guess, Row, Verdict};
use crate::render::maths::spaced;
use crate::sequence::Evidence;
use crate::text::{counted, joined, shortened};

fn statement(guess: &Guess, quantity: Quantity, formula: &str) -> String {
    let has_sides = guess.game.has_sides;
    match quantity {
        Quantity::Lose if has_sides => format!("Left, moving first, loses iff `{formula}`"),
        Quantity::Outcome => format!("Right, moving first, loses iff `{formula}`"),
        Quantity::Lose => format!("loses iff `{formula}`"),
        _ => format!("`{} == {formula}`", quantity.name()),
    }
}

/// The formula, and what it is read from.
fn statements(guess: &Guess) -> Vec<String> {
    let all = guess
        .formula
        .iter()
        .map(|own| (guess.quantity, own))
        .chain(guess.lemma.iter().map(|own| (own.0, &own.1)));
    let level =
        |quantity: Quantity| if matches!(quantity, Quantity::Lose | Quantity::Outcome) { 0 } else { 10 };
    all.map(|(quantity, own)| statement(guess, quantity, &spaced(&own.within(level(quantity))))).collect()
}

fn table(guess: &Guess) -> String {
    let ranges = guess
        .tested
        .iter()
        .filter(|own| !own.is_number)
        .map(|own| format!("`{} in {}`", own.name, shortened(own.text().chars(), 40)));
    format!("{}, with {}", counted(guess.cells, "cell"), joined(ranges, " and "))
}

/// The evidence in one line, and what stands behind it.
pub(super) fn evidence(guess: &Guess) -> (String, Vec<String>) {
    let verdicts = guess.checked.as_ref().map_or(&[][..], |checked| &checked.verdicts);
    match guess.evidence {
        Evidence::Proved => {
            let argument = verdicts
                .iter()
                .rfind(|own| own.is_proved() && (guess.lemma.is_some() || std::ptr::eq(*own, &verdicts[0])));
            let by_periods =
                || vec!["The period is proved: a long enough stretch of the table repeats.".into()];
            (format!("proved{}", guess.extent.text(true)), argument.map_or_else(by_periods, Verdict::details))
        }
        Evidence::Fitted => {
            let halves = guess
                .game
                .is_given
                .then(|| "guessed on the first half of them, and tested on the rest".to_string());
            let error = verdicts.iter().rev().find_map(|own| own.unproved.as_ref());
            let reason = error.map(|error| match error.span().filter(|own| !own.1.is_empty()) {
                Some((text, span)) => format!("not proved: `{}`: {}", &text[span], error.cause()),
                None => format!("not proved: {}", error.cause()),
            });
            (
                "fitted, with no proof: a larger position may differ".into(),
                [format!("true in {}", table(guess))].into_iter().chain(halves).chain(reason).collect(),
            )
        }
        _ => {
            let tried = "tried: periods, and short formulas of sums, remainders, quotients, min, max, xor, digits and the golden ratio";
            let found = match guess.far_number {
                Some(number) => format!(
                    "one fits {}, but the rule has the number {number}, near which it may change its course",
                    table(guess)
                ),
                None => format!("none holds in {}", table(guess)),
            };
            ("no formula found".into(), vec![tried.into(), found])
        }
    }
}

fn position(place: &Place) -> String {
    let values = joined(place.0.iter().map(|own| &own.1), ",");
    if place.0.len() == 1 { values } else { format!("({values})") }
}

fn row(guess: &Guess, Row { place, cycle, saltus, formula, .. }: &Row) -> (String, Vec<String>) {
    let place = if place.0.is_empty() { String::new() } else { format!("`{place}`: ") };
    let saltus = if *saltus == 0 { String::new() } else { format!(", saltus `{saltus}`") };
    (
        format!("{place}preperiod `{}`, period `{}`{saltus}", cycle.preperiod, cycle.period),
        vec![statement(
            guess,
            guess.quantity,
            &spaced(&formula.within(if guess.quantity == Quantity::Lose { 0 } else { 10 })),
        )],
    )
}

/// With no formula, it lists the first of the table in the form that the OEIS searches for.
pub(super) fn with_body(mut page: Page, guess: &Guess) -> String {
    guess.rows.iter().map(|own| row(guess, own)).for_each(|(head, lines)| page.item(&head, &lines));
    statements(guess).iter().filter(|_| guess.rows.is_empty()).for_each(|line| page.paragraph(line));
    let (verdict, grounds) = evidence(guess);
    page.item(&verdict, &grounds);
    if guess.evidence == Evidence::None && guess.quantity != Quantity::Lose {
        page.item("the first values", &[format!("`{}`", joined(&guess.values, ", "))]);
    }
    if let (Evidence::None, Some((last, count))) = (guess.evidence, &guess.last_losing) {
        let lines = [
            format!("`{}`", joined(guess.losing.iter().map(position), ", ")),
            format!("{count} in the table; none was seen after `{}`", position(last)),
        ];
        page.item(
            &format!("the first losing positions, as `{}`", joined(last.0.iter().map(|own| &own.0), ",")),
            &lines[..1 + usize::from(*count == guess.losing.len())],
        );
    }
    page.finish()
}

pub(super) fn summary(guess: &Guess) -> Vec<String> {
    const LONGEST: usize = 160;
    let lines = statements(guess).into_iter().map(|line| shortened(line.replace('`', "").chars(), LONGEST));
    lines.chain([evidence(guess).0]).collect()
}

/// Unless it `is_alone`, the keys that a formula by segments has too are left out, apart from `evidence`.
pub(super) fn fields(guess: &Guess, is_alone: bool) -> Value {
    let row = |row: &Row| json!({ "at": row.place.to_string(), "preperiod": row.cycle.preperiod as u64, "period": row.cycle.period as u64, "saltus": row.saltus as i64, "formula": row.formula.to_string() });
    let asked = json!({ "game": guess.game.to_string(), "values": if guess.quantity == Quantity::Lose { "win" } else { guess.quantity.name() },
"misere": guess.game.convention.misere, "overshoot": guess.game.convention.overshoot });
    let found = json!({ "evidence": guess.evidence.name(), "variables": guess.variables, "claim": guess.claim(),
"formula": guess.formula.as_ref().map(ToString::to_string), "rows": guess.rows.iter().map(row).collect::<Value>(),
"tested": guess.tested.iter().map(|own| (own.name.clone(), own.text())).collect::<Value>(), "cells": guess.cells,
"losing": guess.losing.iter().map(position).collect::<Value>(), });
    super::json::merged(is_alone.then_some(asked).into_iter().chain([found]))
}

pub(super) fn none() -> Error {
    Error::undecided("no formula found").help("the report in words says what was tried")
}
