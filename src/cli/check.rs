//! `nimscope check`.

use clap::Args;

use super::Status;
use super::checkpoint::CheckpointOption;
use super::options::{FormatName, OutputOptions, ShardOption, SweepOptions};
use crate::query::{Standing, Verdict};
use crate::{Error, Result, query, render};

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
    /// A formula over the variables, win, lose, grundy, move, outcome, score, draw, period, preperiod,
    /// grundy_period and grundy_preperiod, or a word of W and L; give several to test each [default: a built-in game's own]
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true, value_parser = super::words::passage)]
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

pub(super) fn run(arguments: &Arguments) -> Result<Status> {
    let as_json = match arguments.output.named()? {
        None | Some(FormatName::Text) => false,
        Some(FormatName::Json) => true,
        Some(_) => {
            return Err(Error::input("`check` writes only text and JSON")
                .help("use --format text or json; `explore --claim` writes a Markdown report"));
        }
    };
    let (request, session) = arguments.sweep.open(arguments.shard.shard)?;
    let (output, resume) = (
        arguments.output.open()?,
        arguments.checkpoint.resume(&arguments.sweep.game.words, &arguments.output)?,
    );
    let checked = query::check(&request, &arguments.claim, resume.as_ref(), &session.context)?;
    session
        .offer(output, &if as_json { render::verdicts_json(&checked) } else { render::verdicts(&checked) })?;
    Ok(status(&checked.verdicts))
}

pub(super) fn status(verdicts: &[Verdict]) -> Status {
    match verdicts.iter().map(Verdict::standing).max() {
        Some(Standing::Refuted) => Status::Refuted,
        Some(Standing::Undecided) => Status::Undecided,
        _ => Status::Done,
    }
}
