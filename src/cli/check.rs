//! `nimscope check`.

use clap::Args;
use serde_json::json;

use super::Status;
use super::checkpoint::{self, CheckpointOption, Destination};
use super::options::{FormatName, OutputOptions, ShardOption, SweepOptions};
use crate::error::{Error, ErrorKind, Result};
use crate::games::Convention;
use crate::io::checkpoint::Checkpoint;
use crate::render::verdict::{Judged, Standing, judge};
use crate::sweep::{Claims, HeapUse, Job, Request};

const EXAMPLES: &str = "\
Examples:
  nimscope check cf1194d k=3..1000 n=0..1e6
  nimscope check 1,2,k k=3..1000 n=0..1e5 --claim 'lose iff n%3==0'
  nimscope check 1,2,k k=3..1000 --claim 'period == (k%3 ? 3 : k+1)'
  nimscope check l..r l=1..30 r=l..30 n=0..1000 --claim 'grundy == n%(l+r)/l'
  nimscope check 1,2,k --input answers.csv --claim 'win == expected'";

/// Test formulas against the DP, at every point and heap
#[derive(Debug, Args)]
#[command(before_help = EXAMPLES)]
pub(super) struct Arguments {
    /// A formula over the parameters, n, win, lose, grundy, move, period, preperiod, grundy_period and
    /// grundy_preperiod; give several to test each [default: a built-in game's own]
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true)]
    claim: Vec<String>,
    #[command(flatten)]
    sweep: SweepOptions,
    #[command(flatten)]
    shard: ShardOption,
    #[command(flatten)]
    output: OutputOptions,
    #[command(flatten)]
    checkpoint: CheckpointOption,
}

/// The claims given, or else those of a built-in game, which speak of normal play.
pub(super) fn claim_texts<'a>(given: &'a [String], request: &Request) -> Vec<&'a str> {
    match request.built_in {
        Some(game) if given.is_empty() && request.convention == Convention::NORMAL => game.claims.to_vec(),
        _ => given.iter().map(String::as_str).collect(),
    }
}

pub(super) fn run(arguments: &Arguments) -> Result<Status> {
    let as_json = match arguments.output.named()? {
        None | Some(FormatName::Text) => false,
        Some(FormatName::Json) => true,
        Some(_) => {
            return Err(Error::input("`check` writes only text and JSON")
                .help("use --format text or json; `explore --claim` writes a Markdown report"));
        }
    };
    let request = Request { shard: arguments.shard.shard, ..arguments.sweep.request()? };
    let texts = claim_texts(&arguments.claim, &request);
    if texts.is_empty() {
        return Err(
            Error::input("there is no claim to check").help("give one, as in --claim 'lose iff n%3==0'")
        );
    }
    let identity =
        checkpoint::identity("check", &arguments.sweep.game.words, &request, json!({ "claim": texts }));
    let job = request.job(&texts, HeapUse::IfRead)?;
    let claims = Claims::new(&job, &texts)?;
    let destination = Destination::new(arguments.output.output.as_deref())?;
    let saved = arguments.checkpoint.open(identity, &destination)?;
    let judged = test_from(saved, &job, &claims, arguments.sweep.run.quiet)?;
    // The status is the verdict, even if nobody reads the report to its end.
    match destination.open()?.finish_with(report(&job, &judged, as_json).as_bytes()) {
        Err(error) if error.kind() != ErrorKind::ClosedPipe => Err(error),
        _ => Ok(status(&judged)),
    }
}

pub(super) fn test(job: &Job, claims: &Claims, quiet: bool) -> Result<Vec<Judged>> {
    test_from(None, job, claims, quiet)
}

fn test_from(saved: Option<Checkpoint>, job: &Job, claims: &Claims, quiet: bool) -> Result<Vec<Judged>> {
    let verdicts = checkpoint::verdicts(job, claims, saved, quiet)?;
    let judged = judge(claims, verdicts)?;
    if !job.is_shard && judged.iter().any(Judged::is_untested) {
        return Err(Error::input("there is no cell to compare")
            .help("check for an empty range of n, and for a --where that is never true"));
    }
    Ok(judged)
}

pub(super) fn status(judged: &[Judged]) -> Status {
    match judged.iter().map(Judged::standing).max() {
        Some(Standing::Refuted) => Status::Refuted,
        Some(Standing::Undecided) => Status::Undecided,
        _ => Status::Done,
    }
}

fn report(job: &Job, judged: &[Judged], as_json: bool) -> String {
    if as_json {
        let claims: Vec<serde_json::Value> = judged.iter().map(Judged::json).collect();
        return format!("{:#}\n", json!({ "game": job.game.describe(), "claims": claims }));
    }
    let ranges: Vec<String> =
        job.ranges().into_iter().map(|(name, values)| format!("{name} in {values}")).collect();
    let over = if ranges.is_empty() { String::new() } else { format!("Over: {}\n", ranges.join("; ")) };
    let claims: String = judged.iter().map(|claim| format!("\n{}", claim.text())).collect();
    format!("{}\n{over}{claims}", job.describe())
}
