//! A formula for people: its cases, its exceptions, and what stands behind each.

use super::notation::{Notation, Style, short_list};
use crate::prove::segments::{
    Exception, FITTED_DEGREE, Grounds, MoveForm, PeriodGroup, Periods, ResidueCase, Residues, SegmentFormula,
};
use crate::render::formula::page::Page;
use crate::sequence::Evidence;
use crate::text::counted;

/// With more cases than this, a table of the periods comes first.
const FEW_CASES: usize = 3;
/// More exceptions than this are named but not described, and longer words are cut.
const DESCRIBED_EXCEPTIONS: usize = 20;
const EXCEPTION_WORD: usize = 64;
/// A summary names at most this many groups of cases, and as many exceptions.
const SUMMARY_LINES: usize = 6;
/// A summary leaves out a losing condition of more characters than this.
const SUMMARY_CONDITION: usize = 80;

pub(super) fn summary(formula: &SegmentFormula, notation: Notation) -> Vec<String> {
    let mut lines = Vec::new();
    if formula.cases.len() <= FEW_CASES {
        for case in &formula.cases {
            let losing = case.shape().map(|shape| notation.heaps_with(0, shape, &case.residues));
            let losing = losing.filter(|condition| condition.replace('`', "").len() <= SUMMARY_CONDITION);
            let losing = losing.map_or(String::new(), |condition| format!(", loses iff {condition}"));
            lines.push(headline(formula, &alone(case), notation) + &losing);
        }
    } else {
        let groups = formula.period_groups();
        lines.extend(groups.iter().take(SUMMARY_LINES).map(|group| headline(formula, group, notation)));
        if groups.len() > SUMMARY_LINES {
            lines.push(format!("and {} more", counted(groups.len() - SUMMARY_LINES, "case")));
        }
    }
    let (name, exceptions) =
        (notation.parameter, Vec::from_iter(formula.exceptions.iter().map(|exception| exception.k)));
    lines.extend(exceptions.last().map(|last| match exceptions.len() {
        ..=SUMMARY_LINES => format!("except at {name} = {}", short_list(&exceptions)),
        count => format!("except at {count} values of {name}, up to {last}"),
    }));
    lines
}

pub(super) fn write_cases(page: &mut Page, formula: &SegmentFormula, notation: Notation) {
    if formula.cases.len() > FEW_CASES {
        let row = |PeriodGroup { residues, evidence, periods }| {
            let [preperiod, period] =
                periods.map_or_else(Default::default, |Periods { preperiod, period }| {
                    [preperiod, period].map(|polynomial| format!("`{}`", notation.polynomial(&polynomial)))
                });
            vec![notation.class_name(&residues), preperiod, period, evidence.name().to_owned()]
        };
        let rows = Vec::from_iter(formula.period_groups().into_iter().map(row));
        page.table(&["case", "preperiod", "period", "evidence"], &rows);
    }
    for case in &formula.cases {
        page.item(&headline(formula, &alone(case), notation), &details(notation, case));
    }
    if formula
        .cases
        .iter()
        .any(|case| case.shape().is_some_and(|shape| shape.has_fractional_power(&case.residues)))
    {
        page.paragraph("A power that is not whole stops part of the way through its word.");
    }
    write_exceptions(page, formula, notation);
}

/// Makes the group of one case.
fn alone(case: &ResidueCase) -> PeriodGroup {
    PeriodGroup { residues: case.residues.clone(), evidence: case.evidence(), periods: case.periods() }
}

fn headline(formula: &SegmentFormula, group: &PeriodGroup, notation: Notation) -> String {
    let mut line = match formula.family.parameter {
        Some(_) => format!("{}: ", notation.class_name(&group.residues)),
        None => String::new(),
    };
    let Some(Periods { preperiod, period }) = &group.periods else { return line + "nothing found" };
    line +=
        &format!("preperiod `{}`, period `{}`", notation.polynomial(preperiod), notation.polynomial(period));
    if formula.evidence() == Evidence::Proved { line } else { format!("{line} ({})", group.evidence.name()) }
}

fn details(notation: Notation, case: &ResidueCase) -> Vec<String> {
    let values = |numbers: &[i128]| format!("`{} = {}`", notation.parameter, short_list(numbers));
    match &case.grounds {
        Grounds::Proved { shape, .. } => vec![
            format!("word `{}`", notation.word(shape, &case.residues)),
            format!(
                "loses iff {}",
                notation.named_heaps_with(0, shape, &case.residues, notation.place_names()[0])
            ),
        ],
        Grounds::Fitted { fitted_on, confirmed_on, .. } => {
            vec![format!("fitted on {}", values(fitted_on)), format!("confirmed on {}", values(confirmed_on))]
        }
        Grounds::Unknown { sampled } => vec![match sampled.last() {
            Some(last) => {
                let sampled = counted(sampled.len(), "value");
                format!(
                    "no fit to the periods at {sampled}, up to {last}; a fit must reach well past any number in the rule"
                )
            }
            None => "no period to fit: the search found none at the first value".to_owned(),
        }],
    }
}

pub(super) fn write_exceptions(page: &mut Page, formula: &SegmentFormula, notation: Notation) {
    let Some(last) = formula.exceptions.last() else { return };
    let name = notation.parameter;
    page.paragraph(&format!(
        "{}, none above `{name} = {}`:",
        counted(formula.exceptions.len(), "exception"),
        last.k
    ));
    let (described, named) = formula.exceptions.split_at(formula.exceptions.len().min(DESCRIBED_EXCEPTIONS));
    let with_words = described.iter().any(|exception| exception.shape.is_some());
    let row = |exception: &Exception| -> Vec<String> {
        let word = exception.shape.as_ref().map(|shape| {
            let letters = Notation { style: Style::Plain, ..notation }.word(shape, &Residues::all()).len();
            match letters {
                ..=EXCEPTION_WORD => notation.marked(&notation.word(shape, &Residues::all())),
                _ => "too long to show".to_owned(),
            }
        });
        let numbers = [
            format!("`{name} = {}`", exception.k),
            exception.preperiod.to_string(),
            exception.period.to_string(),
        ];
        numbers.into_iter().chain(with_words.then(|| word.unwrap_or_default())).collect()
    };
    let header = &["exception", "preperiod", "period", "word"][..3 + usize::from(with_words)];
    page.table(header, &described.iter().map(row).collect::<Vec<Vec<String>>>());
    if !named.is_empty() {
        let others: Vec<i128> = named.iter().map(|exception| exception.k).collect();
        page.paragraph(&format!(
            "and at {}. The JSON format and the emitted code describe them all.",
            short_list(&others)
        ));
    }
}

/// Returns the evidence in one line.
pub(super) fn verdict(formula: &SegmentFormula, notation: Notation) -> String {
    let (name, heap, start) = (notation.parameter, notation.heap, formula.family.start);
    let count = |evidence: Evidence| formula.cases.iter().filter(|case| case.evidence() == evidence).count();
    let cases = formula.cases.len();
    match formula.evidence() {
        Evidence::Proved if formula.family.parameter.is_none() => format!("proved for every `{heap} ≥ 0`"),
        Evidence::Proved => match formula.exceptions.last() {
            None => format!("proved for every `{name} ≥ {start}` and every `{heap} ≥ 0`"),
            Some(last) => format!(
                "proved for every `{name} ≥ {}` and every `{heap} ≥ 0`, and from `{name} = {start}` with the exceptions",
                last.k + 1
            ),
        },
        Evidence::Fitted if count(Evidence::Fitted) == cases => {
            format!("fitted, with no proof: a larger `{name}` may differ")
        }
        Evidence::None if count(Evidence::None) == cases => "no formula found".to_owned(),
        weakest => {
            let parts = [
                (Evidence::Proved, "proved"),
                (Evidence::Fitted, "fitted"),
                (Evidence::None, "with no formula"),
            ];
            let parts = parts.iter().filter(|(evidence, _)| count(*evidence) > 0);
            let parts: Vec<String> = parts
                .map(|(evidence, words)| format!("{} {words}", counted(count(*evidence), "case")))
                .collect();
            format!(
                "{}: {}",
                if weakest == Evidence::None { "incomplete" } else { "fitted in part" },
                parts.join(", ")
            )
        }
    }
}

/// Says how the evidence was come by, and what was tried where there is no proof.
pub(super) fn grounds(formula: &SegmentFormula, notation: Notation) -> Vec<String> {
    let name = notation.parameter;
    let (mut threshold, mut held_out): (Option<i128>, Vec<i128>) = (None, Vec::new());
    for case in formula.cases.iter().filter(|_| formula.family.parameter.is_some()) {
        if let Grounds::Proved { symbolic_from, confirmed_on, .. } = &case.grounds {
            threshold = threshold.max(Some(*symbolic_from));
            held_out.extend(confirmed_on);
        }
    }
    let mut lines: Vec<String> = Vec::new();
    if let Some((threshold, largest)) = threshold.zip(held_out.iter().max()) {
        let smaller = if threshold > formula.family.start {
            format!(", and by a table with a proved period for each smaller `{name}`")
        } else {
            String::new()
        };
        lines.push(format!("by a symbolic argument for `{name} ≥ {threshold}`{smaller}"));
        lines.push(format!(
            "also compared with the table at {} further values of `{name}`, up to {largest}",
            held_out.len()
        ));
    }
    if formula.evidence() != Evidence::Proved {
        lines.push(match formula.family.moves {
            _ if formula.family.has_method() => {
                "where there is no proof, the symbolic argument did not end within its budget".to_owned()
            }
            MoveForm::Other => {
                format!("a proof needs moves that are linear in `{name}`, or one range, or powers")
            }
            MoveForm::Interval(..) => "a range of moves has a proof for win and loss only".to_owned(),
            MoveForm::List(_) | MoveForm::Powers(_) => {
                "powers have no proof when a move may overshoot".to_owned()
            }
        });
    }
    if formula.evidence() == Evidence::None {
        lines.push(format!(
            "polynomials up to degree {FITTED_DEGREE} were tried, on each residue class of `{name}`"
        ));
    }
    lines
}
