//! A proved formula as a write-up: the result and its idea, the periods, and the proof.

use super::notation::{Notation, Style, class_name, has_fractional_power};
use super::page::{Environment, Page};
use super::{proof, report};
use crate::Formula;
use crate::games::subtraction::Values;
use crate::prove::{Case, Linear, MoveForm, Residues, Shape, listed_moves};
use crate::text::{joined, listed};

/// The theorem states up to so many exceptions itself.
const FEW_EXCEPTIONS: usize = 3;

pub(super) const PARTS: [fn(&mut Page, &Formula); 3] = [result, periods, proved];

fn cases(formula: &Formula) -> impl Iterator<Item = (&Shape, &Residues)> {
    formula.cases.iter().filter_map(|case| Some((case.shape()?, &case.residues)))
}

/// What the letters of a word mean, said where the first one stands.
fn how_to_read(formula: &Formula) -> String {
    let letters = match formula.family.values {
        Values::Outcome => "`L` where the player to move loses and `W` where they win",
        Values::Grundy => "a digit for each value, and brackets round those past 9",
    };
    let part = if cases(formula).any(|own| has_fractional_power(own.0, own.1)) {
        " A power that is not whole stops part of the way through."
    } else {
        ""
    };
    format!(
        "A word lists the heaps from 0, with {letters}. A power repeats its part, and what comes before the dots repeats for ever.{part}"
    )
}

fn result(page: &mut Page, formula: &Formula) {
    let (notation, name, start) =
        (Notation::new(formula, Style::Paper), formula.parameter(), formula.family.start);
    let is_grundy = notation.values == Values::Grundy;
    let values = |shape: &Shape, residues: &Residues| {
        if is_grundy {
            format!("`{}`", notation.word(shape, residues))
        } else {
            notation.defined_heaps_with(0, shape, residues)
        }
    };
    let is_whole = formula.exceptions.len() <= FEW_EXCEPTIONS;
    let mut lines = Vec::from_iter(
        cases(formula).map(|(shape, residues)| (class_name(formula, residues), values(shape, residues))),
    );
    for own in formula.exceptions.iter().filter(|_| is_whole) {
        lines.extend(own.shape.as_ref().map(|shape| {
            (format!("`{name} = {}`, as an exception", own.k), values(shape, &Residues::all()))
        }));
    }
    let least = formula.exceptions.last().filter(|_| !is_whole).map_or(start, |last| last.k + 1);
    let opening =
        formula.family.parameter.as_ref().map_or(String::new(), |name| format!("Let `{name} ≥ {least}`. "));
    let claim = if is_grundy {
        "The Grundy values are given by the word"
    } else {
        "The player to move loses from a heap of `n` tokens exactly when"
    };
    page.within(Environment::Theorem, |page| match &lines[..] {
        [(_, only)] => page.paragraph(&format!("{opening}{claim} {only}.")),
        _ => page.item(
            &format!("{opening}{claim}:"),
            &Vec::from_iter(lines.iter().map(|(class, values)| format!("for {class}: {values}."))),
        ),
    });
    if is_grundy {
        page.paragraph(&format!("A heap loses exactly when its value is 0. {}", how_to_read(formula)));
    }
    page.paragraph(&format!("The idea: {}.", idea(formula, notation)));
}

/// How a move that grows with the parameter looks modulo the period of a case.
fn reduced(notation: Notation, moves: &[Linear], case: &Case) -> Option<String> {
    let (period, show) = (case.shape()?.period, |own: Linear| format!("`{}`", notation.linear(own)));
    let each = moves.iter().filter(|own| !own.is_constant()).filter_map(|&size| {
        match period.at(0).filter(|_| period.is_constant()).map(|own| own as usize) {
            Some(period) => {
                let mut sizes = case
                    .residues
                    .classes(0)
                    .flat_map(|class| class.members(0).take(period).collect::<Vec<_>>())
                    .map(|k| Some(size.at(k)?.rem_euclid(period as i128)))
                    .collect::<Option<Vec<_>>>()?;
                sizes.sort_unstable();
                sizes.dedup();
                (sizes.len() <= 4).then(|| {
                    format!(
                        "taking {} is taking {}",
                        show(size),
                        listed(sizes.iter().map(|own| format!("`{own}`")), "or")
                    )
                })
            }
            None => Some(period.after(size))
                .filter(|&rest| {
                    rest != size
                        && moves.contains(&rest)
                        && (rest.slope, rest.offset) < (size.slope, size.offset)
                })
                .map(|rest| format!("taking {} undoes taking {}", show(size), show(rest))),
        }
    });
    Some(joined(each, " and "))
        .filter(|all| !all.is_empty())
        .map(|all| format!("modulo {}, {all}", show(period)))
}

fn idea(formula: &Formula, notation: Notation) -> String {
    /// More would be a list, and no idea.
    const MOST: usize = 3;
    let moves = listed_moves(formula).unwrap_or_default();
    let mut reductions = Vec::<(String, &Case)>::new();
    for (text, case) in formula.cases.iter().filter_map(|case| Some((reduced(notation, &moves, case)?, case)))
    {
        reductions.extend(reductions.iter().all(|own| own.0 != text).then_some((text, case)));
    }
    let is_general = reductions.len() == 1
        && formula
            .cases
            .iter()
            .all(|case| reduced(notation, &moves, case).as_ref() == Some(&reductions[0].0));
    let with_class = |(text, case): &(String, &Case)| {
        if is_general { text.clone() } else { format!("{text} when {}", class_name(formula, &case.residues)) }
    };
    match (&formula.family.moves, formula.period(formula.family.start)) {
        (&MoveForm::Interval(low, high), _) => format!("whatever one player takes, the other can bring the two moves to `{}` together", notation.linear(high.after(Linear::ZERO.after(low)))),
        _ if !reductions.is_empty() => joined(reductions.iter().take(MOST).map(with_class), "; "),
        (_, Some(period)) if formula.family.parameter.is_none() => format!("once the pattern has settled, only a move's remainder modulo `{period}` matters"),
        _ => "between the heaps at which a long move starts to reach a new stretch of the table, the short moves make a short word repeat".into(),
    }
}

fn periods(page: &mut Page, formula: &Formula) {
    let (notation, has_words) =
        (Notation::new(formula, Style::Paper), formula.family.values == Values::Outcome);
    let shown = usize::from(formula.family.parameter.is_none())..3 + usize::from(has_words);
    let row = |(shape, residues): (&Shape, &Residues)| {
        let [preperiod, period, word] =
            [notation.linear(shape.preperiod), notation.linear(shape.period), notation.word(shape, residues)]
                .map(|own| format!("`{own}`"));
        [class_name(formula, residues), preperiod, period, word][shown.clone()].to_vec()
    };
    page.heading(1, "Periods");
    page.paragraph(&format!(
        "From the preperiod on, the values repeat with the period; both are the least that do. {}",
        if has_words { how_to_read(formula) } else { String::new() }
    ));
    page.table(
        &["case", "preperiod", "period", "word"][shown.clone()],
        &Vec::from_iter(cases(formula).map(row)),
    );
    report::write_exceptions(page, formula, notation);
}

fn proved(page: &mut Page, formula: &Formula) {
    proof::write(page, formula);
    let grounds = report::grounds(formula);
    if !grounds.is_empty() {
        page.paragraph(&format!("nimscope found and proved this {}.", grounds.join(". It was ")));
    }
}
