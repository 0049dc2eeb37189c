//! A formula as one expression that `check` accepts.

use super::condition::joined_by_or;
use super::notation::{Notation, Style};
use crate::algebra::Polynomial;
use crate::error::{Error, Result};
use crate::games::subtraction::Values;
use crate::lang::Expression;
use crate::phrase::{Setting, phrase};
use crate::prove::{Case, Exception, Formula, Periods, Residues, Shape};
use crate::sequence::Evidence;
use crate::text::counted;

/// Linux passes no longer argument to a program.
const LONGEST_ARGUMENT: usize = 128 * 1024;
/// `?:` nests one level for each branch, and the language limits the depth.
const CHAIN: usize = 100;

/// A test, and the value where it is the first to hold. The last test is left out.
pub(super) type Branch = (String, String);

/// Claims about the values if those are proved, about the period, and about the preperiod.
pub(super) fn parts(formula: &Formula) -> Vec<String> {
    let notation = Notation::new(formula, Style::Claim);
    let prefix = if notation.values == Values::Grundy { "grundy_" } else { "" };
    let mut parts: Vec<String> = Vec::new();
    if formula.evidence() == Evidence::Proved {
        let branches = shape_branches(formula, notation, |shape, residues| values(notation, shape, residues));
        parts.push(match notation.values {
            Values::Outcome => format!("lose iff {}", choice(&branches)),
            Values::Grundy => format!("grundy == {}", choice(&branches)),
        });
    }
    for (name, branches) in period_branches(formula, notation) {
        parts.push(format!("{prefix}{name} == {}", choice(&branches)));
    }
    parts
}

/// One expression that `check` accepts. It fails unless every case is proved or fitted.
pub fn claim(formula: &Formula) -> Result<String> {
    formula.complete()?;
    let start = formula.family.start;
    let guard =
        if start > 1 { format!("{} >= {start} implies ", formula.parameter()) } else { String::new() };
    let mut parts = parts(formula);
    if formula.evidence() == Evidence::Proved && formula.family.values == Values::Outcome {
        parts[0] = format!("({})", parts[0]);
    }
    let claim = guard + &parts.join(" and ");
    if claim.len() >= LONGEST_ARGUMENT || Expression::names_in(&claim).is_err() {
        return Err(Error::input(format!(
            "this claim would have {}, too many for `check` to be given",
            counted(claim.len(), "character")
        ))
        .help(phrase![
            "use ",
            Setting::Emit,
            " python, or leave out the exceptions by starting later, as in k=500.."
        ]));
    }
    Ok(claim)
}

/// One branch for each exception, then one for each case, of a proved formula.
pub(super) fn shape_branches<T>(
    formula: &Formula,
    notation: Notation,
    body: impl Fn(&Shape, &Residues) -> T,
) -> Vec<(String, T)> {
    let exceptions = formula.exceptions.iter().filter_map(|exception| {
        Some((
            format!("{} == {}", notation.parameter, exception.k),
            body(exception.shape.as_ref()?, &Residues::all()),
        ))
    });
    let cases = formula
        .cases
        .iter()
        .filter_map(|case| Some((notation.class_test(&case.residues), body(case.shape()?, &case.residues))));
    exceptions.chain(cases).collect()
}

/// The branches of the period and of the preperiod, leaving out those that change nothing.
pub(super) fn period_branches(formula: &Formula, notation: Notation) -> [(&'static str, Vec<Branch>); 2] {
    let branches = |of_case: fn(Periods) -> Polynomial,
                    of_exception: fn(&Exception) -> i128|
     -> Vec<Branch> {
        let usual = |case: &Case| case.periods().map(of_case);
        let differs = |exception: &&Exception| {
            formula.case(exception.k).and_then(usual).and_then(|usual| usual.at(exception.k))
                != Some(of_exception(exception))
        };
        let exceptions = formula.exceptions.iter().filter(differs);
        let exceptions = exceptions.map(|exception| {
            (format!("{} == {}", notation.parameter, exception.k), of_exception(exception).to_string())
        });
        let cases =
            Residues::by_key(formula.cases.iter().filter_map(|case| Some((usual(case)?, &case.residues))));
        exceptions
            .chain(
                cases
                    .iter()
                    .map(|(value, residues)| (notation.class_test(residues), notation.polynomial(value))),
            )
            .collect()
    };
    [
        ("period", branches(|periods| periods.period, |exception| exception.period)),
        ("preperiod", branches(|periods| periods.preperiod, |exception| exception.preperiod)),
    ]
}

fn values(notation: Notation, shape: &Shape, residues: &Residues) -> String {
    if notation.values == Values::Outcome {
        return notation.heaps_with(0, shape, residues);
    }
    let branch = |value| (notation.heaps_with(value, shape, residues), value.to_string());
    choice(&(0..=shape.largest_letter()).map(branch).collect::<Vec<Branch>>())
}

fn choice(branches: &[Branch]) -> String {
    if branches.len() > CHAIN {
        let group = |chunk: &[Branch]| -> Branch {
            (
                joined_by_or(&chunk.iter().map(|(test, _)| test.clone()).collect::<Vec<String>>()),
                choice(chunk),
            )
        };
        return choice(&branches.chunks(CHAIN).map(group).collect::<Vec<Branch>>());
    }
    let Some(((_, last), others)) = branches.split_last() else { return "0".to_owned() };
    let others: String = others.iter().map(|(test, value)| format!("{test} ? {value} : ")).collect();
    if others.is_empty() && !last.contains(' ') { last.clone() } else { format!("({others}{last})") }
}
