//! `nimscope table`.

use clap::Args;

use super::options::{OutputOptions, ShardOption, SweepOptions};
use super::{Status, rows, tell};
use crate::error::{Error, Result};
use crate::io::Output;
use crate::render::columns::TableColumns;
use crate::render::rows::Format;
use crate::sweep::{HeapUse, Request};

const EXAMPLES: &str = "\
Examples:
  nimscope table 1,3,4 n=0..20 --grundy --move
  nimscope table 1,2,k k=3..9 n=0..20 --wide
  nimscope table 1,2,k k=3..1000 n=0..1e4 -o table.csv
  nimscope table squares n=0..100 --where lose
  nimscope table 2,4,7 n=10^250..10^250+9 --format md --letters NP";

/// Who wins from each heap: one row for each point and heap
#[derive(Debug, Args)]
#[command(before_help = EXAMPLES)]
pub(super) struct Arguments {
    /// Add the Grundy value
    #[arg(long)]
    grundy: bool,
    /// Add the smallest winning move, or 0
    #[arg(long = "move")]
    moves: bool,
    /// One row for each point, one column for each heap; with --grundy or --move, it holds that value
    #[arg(long)]
    wide: bool,
    /// The letters for a win and a loss in text, Markdown and LaTeX, such as NP, AB or 10 [default: WL]
    #[arg(long, value_name = "WL", value_parser = letters)]
    letters: Option<[char; 2]>,
    #[command(flatten)]
    sweep: SweepOptions,
    #[command(flatten)]
    shard: ShardOption,
    #[command(flatten)]
    output: OutputOptions,
}

pub(super) fn letters(text: &str) -> std::result::Result<[char; 2], String> {
    match text.chars().collect::<Vec<char>>()[..] {
        [win, lose] if win != lose && !text.contains(char::is_whitespace) => Ok([win, lose]),
        _ => Err("write two different characters, for a win and then a loss, such as WL or NP".to_string()),
    }
}

pub(super) fn run(arguments: &Arguments) -> Result<Status> {
    let &Arguments { grundy, moves, wide, letters, .. } = arguments;
    if wide && grundy && moves {
        return Err(
            Error::input("a --wide table holds one value for each heap").help("choose --grundy or --move")
        );
    }
    let format = arguments.output.format()?;
    let job =
        Request { shard: arguments.shard.shard, ..arguments.sweep.request()? }.job(&[], HeapUse::Always)?;
    let quiet = arguments.sweep.run.quiet;
    if letters.is_some() && !quiet && !matches!(format, Format::Page(_)) {
        tell("note: CSV and JSON always hold 1 and 0; --letters applies to --format text, md and tex");
    }
    let columns =
        TableColumns { grundy, moves, wide, letters: letters.unwrap_or(TableColumns::default().letters) };
    rows::write(&job, &columns, format, Output::open(arguments.output.output.as_deref())?, quiet)
        .map(|()| Status::Done)
}
