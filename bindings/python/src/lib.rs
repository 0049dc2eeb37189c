//! `nimscope._native`: each function asks one query and gives back plain values. The package around it has the types.

mod picture;
mod question;
mod values;
mod work;

use std::ffi::OsString;

use nimscope::query::{self, Discover, PeriodsOptions, Proof, Quantity, Standing};
use nimscope::render::formula::{self, Product};
use nimscope::render::{self, Markup};
use nimscope::{Error, Result};
use pyo3::prelude::*;

use question::Question;
use values::{Frame, Solution, Value, place};

/// Only reads the rule.
#[pyfunction]
fn describe(py: Python, question: Question) -> PyResult<(String, Vec<String>)> {
    question.ask(py, |request, _| Ok((request.outline()?.game.to_string(), request.notes())))
}

#[pyfunction]
fn table(py: Python, question: Question, grundy: bool, r#move: bool, next: bool) -> PyResult<Frame> {
    question.ask(py, move |request, context| {
        let asked = [(grundy, Quantity::Grundy), (r#move, Quantity::Move), (next, Quantity::Next)];
        let more = asked.into_iter().filter_map(|(is_asked, quantity)| is_asked.then_some(quantity));
        Frame::of(&query::table(
            request,
            &Vec::from_iter(request.usual_values().into_iter().chain(more)),
            context,
        )?)
    })
}

#[pyfunction]
fn periods(py: Python, question: Question, grundy: bool, pattern: bool, saltus: bool) -> PyResult<Frame> {
    let mut options = PeriodsOptions::default();
    (options.grundy, options.pattern, options.saltus) = (grundy, pattern, saltus);
    question.ask(py, move |request, context| Frame::of(&query::periods(request, options, context)?))
}

#[derive(IntoPyObject)]
struct Verdict {
    verdict: &'static str,
    proved: bool,
    counterexample: Option<Vec<(String, Value)>>,
    compared: u128,
    text: String,
}

#[pyfunction]
fn check(py: Python, question: Question, claim: String, prove: bool, effort: u64) -> PyResult<Verdict> {
    question.ask(py, move |request, context| {
        let checked = match prove || request.is_endless() {
            true => query::prove(request, &[claim], effort, context)?,
            false => query::check(request, &[claim], None, context)?,
        };
        let own = &checked.verdicts[0];
        Ok(Verdict {
            verdict: match own.standing() {
                Standing::Holds => "holds",
                Standing::Undecided => "undecided",
                Standing::Refuted => "refuted",
            },
            proved: own.is_proved(),
            counterexample: own.counterexample.as_ref().map(|found| place(&found.place)),
            compared: own.compared,
            text: render::verdicts(&checked),
        })
    })
}

#[pyfunction]
fn solve(
    py: Python,
    question: Question,
    heaps: Option<String>,
    grundy: bool,
    why: bool,
) -> PyResult<Solution> {
    question.ask(py, move |request, context| {
        let (answers, mut only) = (query::solve(request, heaps.as_deref(), grundy, context)?, None);
        let answers = if why { answers.explained() } else { answers };
        answers.for_each(|positions| {
            if only.is_some() || positions.len() > 1 {
                return Err(Error::input("solve is for one position")
                    .help("give each variable one value, or use table"));
            }
            only = positions.first().map(|own| Solution::of(own, render::position(&answers, own)));
            Ok(())
        })?;
        only.ok_or_else(|| Error::input("there is no position").help("check for an empty range"))
    })
}

fn quantity(grundy: bool) -> Quantity {
    if grundy { Quantity::Grundy } else { Quantity::Win }
}

fn one_family(discover: Discover) -> Result<Discover> {
    if discover.is_survey() {
        return Err(Error::input("these are several families")
            .help("give each parameter one value or none, or use survey for a row each"));
    }
    Ok(discover)
}

#[derive(IntoPyObject)]
struct Found {
    evidence: &'static str,
    claim: Option<String>,
    text: String,
    markdown: String,
}

#[pyfunction]
fn discover(py: Python, question: Question, grundy: bool, effort: u64) -> PyResult<Found> {
    question.ask(py, move |request, context| {
        let found =
            one_family(Discover::new(request, quantity(grundy), effort, context)?)?.find(Proof::IfShort)?;
        Ok(Found {
            evidence: found.evidence().name(),
            claim: formula::found(&found, Product::Claim).ok().map(|line| line.trim_end().into()),
            text: formula::found(&found, Product::Report(Markup::Text))?,
            markdown: formula::found(&found, Product::Report(Markup::Markdown))?,
        })
    })
}

#[pyfunction]
fn emit(
    py: Python,
    question: Question,
    grundy: bool,
    effort: u64,
    language: String,
    main: bool,
) -> PyResult<String> {
    question.ask(py, move |request, context| {
        let product = match (&*language, main) {
            ("c", false) => Product::C,
            ("c", true) => Product::CProgram,
            ("python", false) => Product::Python,
            ("python", true) => Product::PythonProgram,
            ("md", false) => Product::Report(Markup::Markdown),
            ("tex", false) => Product::Report(Markup::Latex),
            ("json", false) => Product::Json,
            _ => {
                return Err(Error::input(format!("a formula cannot be written as {language:?}"))
                    .help("use 'c', 'python', 'md', 'tex' or 'json'; main=True is for the first two"));
            }
        };
        let proof = if matches!(product, Product::Report(_)) { Proof::Always } else { Proof::Omitted };
        formula::found(
            &one_family(Discover::new(request, quantity(grundy), effort, context)?)?.find(proof)?,
            product,
        )
    })
}

#[pyfunction]
fn survey(py: Python, question: Question, grundy: bool, effort: u64) -> PyResult<Frame> {
    question.ask(py, move |request, context| {
        Frame::of(&Discover::new(request, quantity(grundy), effort, context)?.survey(formula::brief)?)
    })
}

#[pyfunction]
fn run_command(py: Python, arguments: Vec<OsString>) -> u8 {
    py.detach(|| nimscope::run_command(arguments))
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::picture::heatmap;
    #[pymodule_export]
    use super::{check, describe, discover, emit, periods, run_command, solve, survey, table};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
