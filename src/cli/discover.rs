//! `nimscope discover`.

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};

use super::Status;
use super::options::{FormatName, GameOptions, LimitOptions, OutputOptions, is_for_solver, open_smt};
use super::session::{Session, ThreadOptions};
use super::words::count;
use crate::io::Output;
use crate::query::{Discover, Proof, Quantity};
use crate::render::{Markup, WIN_LOSE, formula};
use crate::{Error, Evidence, Result};

const EXAMPLES: &str = "\
Examples:
  nimscope discover 1,2,k
  nimscope discover 'powers(k)' --emit c
  nimscope discover 2,3,5,7,k --grundy
  nimscope discover a,b,k a=2 b=5 --format md
  nimscope discover 1,4,k --smt proof.smt2
  nimscope discover k,2k+1,3k+1
  nimscope discover a,b,k b=2..32 a=1..b-1          a survey: one row for each family";

const EVIDENCE: &str = "\
The free parameter is the one given no values, or a range such as k=11.. whose start alone counts.

Evidence:
  proved   true for every heap and every value of the parameter
  fitted   periods fitted on some values and confirmed on others; no proof
  none     nothing found within the budget; --effort raises it";

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum Emit {
    /// Constant-time functions for C and C++
    #[value(alias = "cpp", alias = "c++")]
    C,
    /// The same for Python
    #[value(alias = "py")]
    Python,
    /// An expression for `check --claim`
    Claim,
}

/// Find the formula of a family with one free parameter, and prove it
#[derive(Debug, Args)]
#[command(before_help = EXAMPLES, after_help = EVIDENCE)]
pub(super) struct Arguments {
    /// The formula of the Grundy values
    #[arg(long)]
    grundy: bool,
    /// Write the formula as code, in place of the report
    #[arg(long, value_name = "LANGUAGE", ignore_case = true, conflicts_with_all = ["format", "proof"])]
    emit: Option<Emit>,
    /// Also write SMT-LIB questions to FILE, with which a solver proves the result again
    #[arg(long, value_name = "FILE")]
    smt: Option<PathBuf>,
    /// Write out the two-step proof in text however long it is, as Markdown and LaTeX do
    #[arg(long)]
    proof: bool,
    #[command(flatten)]
    game: GameOptions,
    /// In a survey, keep only the families where EXPR is true
    #[arg(long = "where", value_name = "EXPR", allow_hyphen_values = true, help_heading = "Game")]
    filter: Option<String>,
    /// Multiply the budget of steps, and so the time and memory, by N
    #[arg(long, value_name = "N", value_parser = count, default_value = "1", help_heading = "Limits")]
    effort: u64,
    #[command(flatten)]
    limits: LimitOptions,
    #[command(flatten)]
    run: ThreadOptions,
    #[command(flatten)]
    output: OutputOptions,
}

/// What goes to the output.
#[derive(Clone, Copy)]
enum Product {
    Report(Markup),
    Json,
    Code(Emit),
}

pub(super) fn run(arguments: &Arguments) -> Result<Status> {
    let (mut request, session) =
        (arguments.game.request()?, Session::new(arguments.run, arguments.limits.limits()));
    request.notes().iter().for_each(|note| session.note(note));
    request.filters.extend(arguments.filter.clone());
    let quantity = if arguments.grundy { Quantity::Grundy } else { Quantity::Win };
    let discover = Discover::new(&request, quantity, arguments.effort, &session.context)?;
    if discover.is_survey() {
        survey(arguments, discover, &session)
    } else {
        one(arguments, &discover, &session)
    }
    .map(|()| Status::Done)
}

fn product(arguments: &Arguments) -> Result<Product> {
    let extension =
        arguments.output.output.as_deref().and_then(Path::extension).map(|text| text.to_string_lossy());
    let implied = extension.and_then(|extension| Emit::from_str(&extension, true).ok());
    Ok(match (arguments.emit, arguments.output.named()?) {
        (Some(emit), _) => Product::Code(emit),
        (None, None) => implied.map_or(Product::Report(Markup::Text), Product::Code),
        (None, Some(FormatName::Text)) => Product::Report(Markup::Text),
        (None, Some(FormatName::Md)) => Product::Report(Markup::Markdown),
        (None, Some(FormatName::Tex)) => Product::Report(Markup::Latex),
        (None, Some(FormatName::Json)) => Product::Json,
        (None, Some(FormatName::Csv)) => {
            return Err(Error::input("a formula is no table, so it cannot be written as CSV")
                .help("use text, md, tex or json; `nimscope periods` writes a row for each value"));
        }
    })
}

fn one(arguments: &Arguments, discover: &Discover, session: &Session) -> Result<()> {
    let (product, path, smt_path) =
        (product(arguments)?, arguments.output.output.as_deref(), arguments.smt.as_deref());
    let (smt, output) = (open_smt(smt_path, path)?, Output::open(path)?);
    let found = discover.formula(match product {
        Product::Report(Markup::Text) if !arguments.proof => Proof::IfShort,
        Product::Report(_) => Proof::Always,
        _ => Proof::Omitted,
    })?;
    if arguments.proof && found.evidence() == Evidence::Fitted {
        session.note("what is only fitted has no proof to write out");
    }
    if found.evidence() == Evidence::Fitted && matches!(product, Product::Code(_)) {
        session.note("the formula is fitted, with no proof, and gives only the period and the preperiod");
    }
    let text = match product {
        Product::Report(markup) => formula::report(&found, markup),
        Product::Json => formula::json(&found),
        Product::Code(Emit::C) => formula::c(&found)?,
        Product::Code(Emit::Python) => formula::python(&found)?,
        Product::Code(Emit::Claim) => formula::claim(&found)? + "\n",
    };
    if !is_for_solver(smt_path, path) {
        session.offer(output, &text)?;
    }
    smt.into_iter().try_for_each(|smt| session.offer(smt, &formula::smt(&found)?))?;
    found.complete()
}

/// A family with no formula is a result here, not an error.
fn survey(arguments: &Arguments, discover: Discover, session: &Session) -> Result<()> {
    if arguments.emit.is_some() || arguments.smt.is_some() || arguments.proof {
        return Err(Error::input(
            "--emit, --smt and --proof are for one family, but this is a survey of several",
        )
        .help("give each fixed parameter a single value"));
    }
    let format = arguments.output.format()?;
    let tally = session.write_rows(&discover.survey()?, format, WIN_LOSE, arguments.output.open()?)?;
    let [proved, fitted, none] =
        [Evidence::Proved, Evidence::Fitted, Evidence::None].map(|evidence| tally.of(evidence));
    session.say(&format!("{proved} proved, {fitted} fitted, {none} with no formula"));
    Ok(())
}
