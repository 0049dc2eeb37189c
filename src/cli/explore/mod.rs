//! `nimscope explore`: the whole job for one game, or for each built-in game.

mod behaviour;
mod picture;
mod plan;
mod survey;

use std::path::{Path, PathBuf};

use clap::Args;

use super::check::{claim_texts, status, test};
use super::heatmap::Origin;
use super::options::SweepOptions;
use super::table::letters;
use super::{Status, rows};
use crate::error::{Error, ErrorKind, Result};
use crate::games::BUILT_IN;
use crate::games::subtraction::Values;
use crate::io::Output;
use crate::render::columns::{PeriodColumns, TableColumns};
use crate::render::report::{FILES, Report};
use crate::render::rows::Format;
use crate::render::verdict::Judged;
use crate::sweep::{Claims, Request};
use plan::Plan;
use survey::Survey;

const EXAMPLES: &str = "\
Examples:
  nimscope explore                          both built-in games
  nimscope explore 4,6,11,14 --grundy       one game: its heaps, folded by the period
  nimscope explore 1,4,k k=5..60            one parameter: a map of the heaps, and the formula
  nimscope explore a,b,a+b                  two parameters: a map of the periods
  nimscope explore 1,2,k --claim 'lose iff n%3==0' --name guess";

/// The whole job: a summary, and heatmap.png, table.csv, periods.csv and report.md in output/NAME/
#[derive(Debug, Args)]
#[command(before_help = EXAMPLES)]
pub(super) struct Arguments {
    /// A formula to test against the DP; give several to test each [default: a built-in game's own]
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true)]
    claim: Vec<String>,
    /// Add Grundy values and their periods, and colour the picture by them
    #[arg(long)]
    grundy: bool,
    /// The letters for a win and a loss in the summary, picture and report [default: WL]
    #[arg(long, value_name = "WL", value_parser = letters)]
    letters: Option<[char; 2]>,
    #[command(flatten)]
    sweep: SweepOptions,
    /// The folder that holds each game's folder
    #[arg(long, value_name = "DIR", default_value = "output", help_heading = "Output")]
    out_dir: PathBuf,
    /// The name of this game's folder [default: made from the rule]
    #[arg(long, value_parser = folder_name, help_heading = "Output")]
    name: Option<String>,
}

fn folder_name(text: &str) -> std::result::Result<String, String> {
    if matches!(text.trim(), "" | "." | "..") || text.contains(['/', '\\']) || text.contains(char::is_control)
    {
        return Err("write the name of one folder, without slashes; --out-dir says where it goes".to_string());
    }
    Ok(text.to_string())
}

impl Arguments {
    fn letters(&self) -> [char; 2] {
        self.letters.unwrap_or(TableColumns::default().letters)
    }

    fn requests(&self) -> Result<Vec<Request>> {
        if self.sweep.game.has_game()? {
            return Ok(vec![self.sweep.request()?]);
        }
        if self.name.is_some() || self.sweep.grid.input.is_some() {
            return Err(Error::input("--name and --input are for one game, but none is given")
                .help("list its moves, as in 1,2,k, or name a built-in game"));
        }
        let request = |name: &str| {
            let mut sweep = self.sweep.clone();
            sweep.game.words.insert(0, name.to_string());
            sweep.request()
        };
        BUILT_IN.iter().map(|game| request(game.name)).collect()
    }
}

pub(super) fn run(arguments: &Arguments) -> Result<Status> {
    let mut judged: Vec<Judged> = Vec::new();
    for (done, request) in arguments.requests()?.into_iter().enumerate() {
        let claims = claim_texts(&arguments.claim, &request);
        let plan = Plan::new(request, &claims, arguments.grundy)?;
        let folder = arguments.out_dir.join(arguments.name.clone().unwrap_or_else(|| plan.name()));
        let report = in_folder(&folder, || explore(arguments, &plan, &claims, &folder))?;
        let summary = format!("{}{}", if done > 0 { "\n" } else { "" }, report.summary(&folder));
        // The files and the status are the result, even if nobody reads the summary.
        match Output::open(None)?.finish_with(summary.as_bytes()) {
            Err(error) if error.kind() != ErrorKind::ClosedPipe => return Err(error),
            _ => judged.extend(report.claims),
        }
    }
    Ok(status(&judged))
}

/// Makes `folder` for `work`, and takes away the folders that it made if they are still empty after a failure.
fn in_folder<T>(folder: &Path, work: impl FnOnce() -> Result<T>) -> Result<T> {
    let made: Vec<&Path> = folder.ancestors().take_while(|path| !path.exists()).collect();
    let result = std::fs::create_dir_all(folder)
        .map_err(|error| Error::io(format!("make the folder {}", folder.display()), &error))
        .map_err(|error| error.help("--out-dir and --name choose another"))
        .and_then(|()| work());
    if result.is_err() {
        made.into_iter().for_each(|path| drop(std::fs::remove_dir(path)));
    }
    result
}

/// No file is replaced until everything that can fail on the game itself has succeeded.
fn explore(arguments: &Arguments, plan: &Plan, claims: &[&str], folder: &Path) -> Result<Report> {
    let (job, grundy, quiet) = (&plan.job, arguments.grundy, arguments.sweep.run.quiet);
    let [image, table, periods, write_up] = FILES.map(|name| Output::open(Some(&folder.join(name))));
    let [image, table, periods, write_up] = [image?, table?, periods?, write_up?];

    let survey = Survey::of(plan, grundy, quiet)?;
    let claims = if claims.is_empty() { Vec::new() } else { test(job, &Claims::new(job, claims)?, quiet)? };
    let (png, caption) = picture::draw(arguments, plan, &Origin::of(&plan.request), &survey)?;
    let report = Report {
        game: job.describe(),
        title: job.built_in.map(|game| game.title),
        rule: job.game.set().braced(),
        convention: job.game.convention,
        ranges: job.ranges(),
        chosen: plan.chosen.clone(),
        filter: plan.request.filter.clone(),
        letters: arguments.letters(),
        small_cases: survey::small_cases(job, grundy)?,
        caption,
        periods: survey.tables(),
        formula: plan.formula(if grundy { Values::Grundy } else { Values::Outcome })?,
        claims,
        command: plan.command(arguments),
    };

    let columns = TableColumns { grundy, ..TableColumns::default() };
    rows::write(job, &columns, Format::Csv, table, quiet)?;
    rows::write(job, &PeriodColumns { grundy, pattern: false }, Format::Csv, periods, quiet)?;
    image.finish_with(&png)?;
    write_up.finish_with(report.markdown().as_bytes())?;
    Ok(report)
}
