//! `nimscope discover`.

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use rayon::prelude::*;

use super::options::{FormatName, GameOptions, LimitOptions, OutputOptions, ThreadOptions, count};
use super::progress::Progress;
use super::{Status, tell};
use crate::error::{Error, Result};
use crate::games::subtraction::Values;
use crate::io::{Output, regular_target};
use crate::lang::Expression;
use crate::limits::STACK_BYTES;
use crate::prove::{Effort, Formula, Plan, Support, discover};
use crate::render::counted;
use crate::render::formula::{self, Proof, survey};
use crate::render::markup::Markup;
use crate::render::rows::RowWriter;
use crate::sweep::Request;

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

/// Linux passes no longer argument to a program.
const LONGEST_ARGUMENT: usize = 128 * 1024;
/// A survey's families are shared out this many at a time for each thread.
const BATCH: usize = 16;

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
    let request = arguments.game.request(arguments.limits.limits())?;
    let request = Request { filter: arguments.filter.clone(), threads: arguments.run.threads, ..request };
    let plan = Plan::new(request, if arguments.grundy { Values::Grundy } else { Values::Outcome })?;
    let effort = Effort::DEFAULT.times(arguments.effort);
    match plan.only_point()? {
        Some(point) => one(arguments, &plan, &point, effort),
        None => many(arguments, &plan, effort),
    }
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

/// Whether both paths lead to one file, so that one result would replace the other.
fn same_file(a: &Path, b: &Path) -> bool {
    let place = |path: &Path| -> Option<PathBuf> {
        let target = std::path::absolute(regular_target(path).ok()??).ok()?;
        Some(target.parent()?.canonicalize().ok()?.join(target.file_name()?))
    };
    place(a).is_some() && place(a) == place(b)
}

fn one(arguments: &Arguments, plan: &Plan, point: &[i128], effort: Effort) -> Result<Status> {
    let product = product(arguments)?;
    let (path, smt_path) = (arguments.output.output.as_deref(), arguments.smt.as_deref());
    if path.zip(smt_path).is_some_and(|(a, b)| same_file(a, b)) {
        return Err(Error::input("--smt and -o name the same file").help("give each its own"));
    }
    let output = Output::open(path)?;
    let smt = smt_path.map(|path| Output::open(Some(path))).transpose()?;
    let progress = Progress::of(&plan.job, arguments.run.quiet);
    let found = discover(plan, point, effort)?;
    let text = match product {
        Product::Report(markup) => {
            let always = arguments.proof || markup != Markup::Text;
            formula::report(&found, markup, if always { Proof::Always } else { Proof::IfShort })?
        }
        Product::Json => format!("{:#}\n", formula::json(&found)),
        Product::Code(emit) => code(&found, emit, arguments.run.quiet)?,
    };
    drop(progress);
    // With `--smt -`, standard output is the solver's input, and a report would spoil it.
    if path.is_some() || smt_path != Some(Path::new("-")) {
        output.finish_with(text.as_bytes())?;
    }
    if let Some(smt) = smt {
        smt.finish_with(formula::smt(&found)?.as_bytes())?;
    }
    if found.support() == Support::None {
        return Err(incomplete(&found));
    }
    Ok(Status::Done)
}

fn incomplete(found: &Formula) -> Error {
    let name = found.parameter();
    Error::undecided(format!("no formula was proved or fitted for every {name}")).help(format!(
        "--effort 10 tries harder, and `nimscope periods` with {name}=1..100 lists the periods"
    ))
}

fn code(found: &Formula, emit: Emit, quiet: bool) -> Result<String> {
    if found.support() == Support::None {
        return Err(incomplete(found));
    }
    if found.support() == Support::Fitted && !quiet {
        tell("note: the formula is fitted, with no proof, and gives only the period and the preperiod");
    }
    match emit {
        Emit::C => formula::c(found),
        Emit::Python => Ok(formula::python(found)),
        Emit::Claim => {
            let claim = formula::claim(found);
            if claim.len() >= LONGEST_ARGUMENT || Expression::names_in(&claim).is_err() {
                let length = counted(claim.len(), "character");
                return Err(Error::input(format!(
                    "this claim would have {length}, too many for `check` to be given"
                ))
                .help("use --emit python, or leave out the exceptions by starting later, as in k=500.."));
            }
            Ok(claim + "\n")
        }
    }
}

/// A survey. A family with no formula is a result here, not an error.
fn many(arguments: &Arguments, plan: &Plan, effort: Effort) -> Result<Status> {
    if arguments.emit.is_some() || arguments.smt.is_some() || arguments.proof {
        return Err(Error::input(
            "--emit, --smt and --proof are for one family, but this is a survey of several",
        )
        .help("give each fixed parameter a single value"));
    }
    let mut writer: Box<dyn RowWriter> = arguments.output.format()?.writer(survey::heading(plan)?);
    let mut output = Output::open(arguments.output.output.as_deref())?;
    let pool = rayon::ThreadPoolBuilder::new().num_threads(plan.job.threads).stack_size(STACK_BYTES).build();
    let pool = pool.map_err(|error| {
        Error::input(format!("cannot start the threads: {error}")).help("ask for fewer with --threads")
    })?;
    let progress = Progress::new(plan.job.slice.clone(), 0, "families", arguments.run.quiet);
    let mut tally: [u64; 3] = [0; 3];
    let mut solve = |points: Vec<Vec<i128>>| -> Result<()> {
        let row = |point: &Vec<i128>| {
            discover(plan, point, effort).map(|found| (found.support(), survey::row(plan, point, &found)))
        };
        for result in pool.install(|| points.par_iter().map(row).collect::<Vec<Result<(Support, Vec<u8>)>>>())
        {
            let (support, line) = result?;
            tally[support as usize] += 1;
            progress.aside(|| output.with(|out| writer.write(&line, out)))?;
        }
        progress.reach(Some(tally.iter().sum()));
        Ok(())
    };
    let mut waiting: Vec<Vec<i128>> = Vec::new();
    plan.job.walk(|point, _| {
        waiting.push(point.to_vec());
        if waiting.len() < BATCH * plan.job.threads { Ok(()) } else { solve(std::mem::take(&mut waiting)) }
    })?;
    solve(waiting)?;
    drop(progress);
    let [none, fitted, proved] = tally;
    if tally == [0; 3] {
        return Err(Error::input("the grid has no point").help("check for a --where that is never true"));
    }
    output.with(|out| writer.finish(out))?;
    output.finish()?;
    if !arguments.run.quiet {
        tell(&format!("{proved} proved, {fitted} fitted, {none} with no formula"));
    }
    Ok(Status::Done)
}
