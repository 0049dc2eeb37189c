//! `nimscope periods`.

use clap::Args;
use serde_json::json;

use super::checkpoint::{self, CheckpointOption, Destination};
use super::options::{OutputOptions, ShardOption, SweepOptions};
use super::{Status, rows};
use crate::error::Result;
use crate::render::columns::PeriodColumns;
use crate::sweep::{HeapUse, Request};

const EXAMPLES: &str = "\
Examples:
  nimscope periods 4,6,11,14 --grundy
  nimscope periods 1,2,k k=3..12 --pattern
  nimscope periods 'powers(k)' k=1..100 -o periods.csv
  nimscope periods a,b,c c=3..256 b=2..c-1 a=1..b-1 --grundy -o triples.csv
  nimscope periods a,b,a+b b=2..40 a=1..b-1 --where 'period > 2000'";

const EVIDENCE: &str = "\
Evidence:
  proved      true for every heap, by an exact argument
  aperiodic   proved to have no period
  observed    repeats at least 4 times over the last half of the heaps searched; not proved
  none        nothing found in the heaps searched; --max-heaps searches further";

/// The least preperiod and period, with their evidence: one row for each point
#[derive(Debug, Args)]
#[command(before_help = EXAMPLES, after_help = EVIDENCE)]
pub(super) struct Arguments {
    /// Add those of the Grundy sequence
    #[arg(long)]
    grundy: bool,
    /// Add the repeated word, such as (LWW)^2 W; a preperiod comes before a |
    #[arg(long)]
    pattern: bool,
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
    let format = arguments.output.format()?;
    let request = Request { shard: arguments.shard.shard, ..arguments.sweep.request()? };
    let own = json!({ "grundy": arguments.grundy, "pattern": arguments.pattern });
    let identity = checkpoint::identity("periods", &arguments.sweep.game.words, &request, own);
    let job = request.job(&[], HeapUse::Never)?;
    let columns = PeriodColumns { grundy: arguments.grundy, pattern: arguments.pattern };
    let destination = Destination::new(arguments.output.output.as_deref())?;
    let quiet = arguments.sweep.run.quiet;
    match arguments.checkpoint.open(identity, &destination)? {
        Some(saved) => checkpoint::write_rows(&job, &columns, format, destination, saved, quiet)?,
        None => rows::write(&job, &columns, format, destination.open()?, quiet)?,
    }
    Ok(Status::Done)
}
