//! A guessed formula as a write-up: the result and its idea, and the proof or the want of one.

use super::guess::evidence;
use super::page::{Environment, Page};
use crate::query::{Guess, Quantity, Row};
use crate::render::maths::{glossary, in_symbols};
use crate::sequence::Evidence;
use crate::text::joined;

/// A row with more early values that break its cycle is given as a formula.
const MOST_EXCEPTIONS: usize = 60;

fn statement(guess: &Guess, quantity: Quantity, formula: &str) -> String {
    let position = match &guess.extent.coordinates[..] {
        [heap] => format!("a heap of `{heap}` tokens"),
        all => format!("the position `({})`", all.join(", ")),
    };
    match quantity {
        Quantity::Lose if guess.game.has_sides => {
            format!("Left, moving first, loses from {position} exactly when {formula}.")
        }
        Quantity::Outcome => format!("Right, moving first, loses exactly when {formula}."),
        Quantity::Lose => format!("The player to move loses from {position} exactly when {formula}."),
        Quantity::Grundy => format!("The Grundy value of {position} is {formula}."),
        _ => format!("The {} of {position} is {formula}.", quantity.name()),
    }
}

/// A cycle of numbers with the early heaps that break it, as tables of such games give them.
fn values(guess: &Guess, row: &Row) -> String {
    let (first, length, heap) =
        (row.cycle.preperiod as usize, row.cycle.period as usize, &guess.extent.along);
    let usual = |own: usize| row.values[first + (own + length - first % length) % length];
    let others = Vec::from_iter((0..first).filter(|&own| row.values[own] != usual(own)));
    if guess.quantity == Quantity::Lose || row.saltus != 0 || length == 1 || others.len() > MOST_EXCEPTIONS {
        return format!("`{}`", in_symbols(&row.formula));
    }
    let mut odd = Vec::from_iter(others.iter().map(|&own| row.values[own]));
    odd.sort_unstable();
    odd.dedup();
    let at = |value: &i128| {
        format!(
            "`{value}` at `{heap} = {}`",
            joined(others.iter().filter(|&&own| row.values[own] == *value), ", ")
        )
    };
    let except = if odd.is_empty() {
        String::new()
    } else {
        format!(", except that it is {}", joined(odd.iter().map(at), "; "))
    };
    format!(
        "entry `{heap} % {length}` of `({})`, counted from 0{except}",
        joined((0..length).map(usual), ", ")
    )
}

pub(super) fn result(page: &mut Page, guess: &Guess) {
    let formulas = guess
        .formula
        .iter()
        .map(|own| (guess.quantity, own))
        .chain(guess.lemma.iter().map(|own| (own.0, &own.1)));
    let formulas = Vec::from_iter(formulas.filter(|_| guess.rows.is_empty()));
    let write = |page: &mut Page| {
        for (quantity, formula) in &formulas {
            let defined = joined(
                formula.definitions.iter().map(|(name, value)| format!("`{name} = {}`", in_symbols(value))),
                ", ",
            );
            let defined = if defined.is_empty() { defined } else { format!(", where {defined}") };
            page.paragraph(&statement(
                guess,
                *quantity,
                &format!("`{}`{defined}", in_symbols(&formula.expr)),
            ));
        }
        for row in &guess.rows {
            let place = if row.place.0.is_empty() { String::new() } else { format!("Let `{}`. ", row.place) };
            page.paragraph(&(place + &statement(guess, guess.quantity, &values(guess, row))));
        }
    };
    if guess.evidence == Evidence::Proved {
        page.within(Environment::Theorem, |page| {
            write(page);
            page.paragraph(&format!("This holds{}.", guess.extent.marked(true, "`")));
        });
    } else {
        page.heading(1, "Conjecture");
        write(page);
    }
    let mut terms = Vec::from_iter(formulas.iter().flat_map(|own| glossary(&own.1.expr)));
    terms.extend(
        guess.rows.iter().filter(|row| row.saltus != 0).take(1).flat_map(|row| glossary(&row.formula)),
    );
    terms.dedup();
    if !terms.is_empty() {
        page.paragraph(&format!("Here {}.", terms.join("; ")));
    }
    let idea = match guess.quantity {
        _ if guess.splits => {
            "the parts that a move leaves are played apart, so the Grundy value of a position is the XOR of theirs, and it loses exactly when that is 0"
        }
        _ if guess.evidence != Evidence::Proved => return,
        _ if guess.checked.is_none() => {
            "each value follows from a few before it, so once those come again, all that follows does"
        }
        Quantity::Lose => {
            "a player who is handed such a position must leave one of another kind, and the other player can always hand one back"
        }
        _ => "no move keeps this value, and some move reaches each smaller one",
    };
    page.paragraph(&format!("The idea: {idea}."));
}

pub(super) fn periods(page: &mut Page, guess: &Guess) {
    let sentence = |row: &Row| {
        let place =
            if row.place.0.is_empty() { "The".to_string() } else { format!("At `{}`, the", row.place) };
        let saltus =
            if row.saltus == 0 { String::new() } else { format!(", and grow by `{}` each time", row.saltus) };
        format!(
            "{place} values repeat with period `{}` from `{} = {}` on{saltus}.",
            row.cycle.period, guess.extent.along, row.cycle.preperiod
        )
    };
    if !guess.rows.is_empty() {
        page.heading(1, "Periods");
        page.paragraph(&joined(guess.rows.iter().map(sentence), " "));
    }
}

pub(super) fn proved(page: &mut Page, guess: &Guess) {
    let (verdict, grounds) = evidence(guess);
    if guess.evidence != Evidence::Proved {
        page.heading(1, "Evidence");
        return page.item(&format!("The formula is {verdict}."), &grounds);
    }
    page.within(Environment::Proof, |page| match (&guess.checked, guess.splits) {
        (Some(_), _) => {
            page.paragraph(&grounds[..grounds.len().min(2)].join(" "));
            page.paragraph(&format!("Both steps are statements about integers that a decision procedure settles for all values at once. {}", grounds[grounds.len().min(2)..].join(" ")));
        }
        (None, true) => page.paragraph(
            "Let `t` be the most that a move takes. By a theorem of Guy and Smith, Grundy values that repeat with period `p` from \
             heap `e ≥ 1` up to heap `2e+2p+t` do so for ever; where a move can leave three heaps, they must reach `3e+4p+t`. The \
             table, computed from the rule, repeats that far.",
        ),
        (None, false) => page.paragraph(
            "The values over a stretch as long as the largest move decide all later ones. The table, computed from the rule, has \
             the same stretch twice, a period apart.",
        ),
    });
}
