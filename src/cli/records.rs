//! `nimscope records`.

use std::ops::Range;

use clap::Args;
use serde_json::json;

use super::Status;
use super::checkpoint::{CheckpointOption, Destination, fraction, identity, tell_resumed};
use super::options::{self, OutputOptions, ShardOption, ThreadOptions};
use super::progress::Progress;
use super::words::Words;
use crate::error::{Error, Result};
use crate::games::subtraction::Values;
use crate::games::subtraction::records::{self, Record, RecordSearch, Set};
use crate::render::rows::{Heading, RowWriter};
use crate::sweep::{HeapUse, Job, Request, Shard, pool};

const EXAMPLES: &str = "\
Examples:
  nimscope records m=1..24
  nimscope records m=1..22 --grundy -o records.md
  nimscope records m=1..32 -o records.csv --checkpoint records.ckpt
  nimscope records m=36 --part 3/64 -o part-3.csv";

/// The longest period among all sets of moves with largest move m
#[derive(Debug, Args)]
#[command(before_help = EXAMPLES)]
pub(super) struct Arguments {
    /// The largest moves, from 1 to 63, such as m=1..24; each has 2^(m-1) sets
    #[arg(value_name = "m=VALUES")]
    words: Vec<String>,
    /// The periods of the Grundy sequence, not of win and loss
    #[arg(long)]
    grundy: bool,
    #[command(flatten)]
    shard: ShardOption,
    /// Search only the I-th of N consecutive slices of each m's sets; its record is the best of the N
    #[arg(long, value_name = "I/N", value_parser = options::shard, help_heading = "Grid")]
    part: Option<Shard>,
    #[command(flatten)]
    run: ThreadOptions,
    #[command(flatten)]
    output: OutputOptions,
    #[command(flatten)]
    checkpoint: CheckpointOption,
}

impl Arguments {
    /// The values of m are read and cut like any grid, as those of the game with the one move m.
    fn request(&self) -> Result<Request> {
        let Words { game, assignments } = Words::sort(&self.words)?;
        if game.is_some() || !matches!(&assignments[..], [(name, _)] if name == "m") {
            return Err(Error::input("`records` takes the values of m, the largest move, and no game")
                .help("write, for example, nimscope records m=1..24"));
        }
        Ok(Request { assignments, shard: self.shard.shard, threads: self.run.threads, ..Request::new("m")? })
    }

    /// The sets to search for each m.
    fn rows(&self, job: &Job) -> Result<Vec<Range<Set>>> {
        let mut rows: Vec<Range<Set>> = Vec::new();
        job.walk(|point, _| {
            let all = records::sets(records::largest_move(point[0])?);
            let part = self.part.unwrap_or(Shard { index: 1, count: 1 }).of(all.end - all.start);
            rows.push(all.start + part.start..all.start + part.end);
            Ok(())
        })?;
        Ok(rows)
    }

    fn heading(&self) -> Heading {
        let sequence = if self.grundy { "Grundy" } else { "win/loss" };
        let sets =
            fraction(self.part).map_or("all sets".to_string(), |part| format!("part {part} of the sets"));
        Heading {
            caption: format!(
                "The longest {sequence} period among {sets} with largest move m, in normal play"
            ),
            columns: ["m", "period", "moves"].map(String::from).to_vec(),
            ..Heading::default()
        }
    }
}

fn lines(found: &[Record]) -> String {
    let line = |record: &Record| {
        let moves: Vec<String> = records::moves(record.set).map(|size| size.to_string()).collect();
        format!("{},{},{}\n", record.set.ilog2() + 1, record.period, moves.join(" "))
    };
    found.iter().map(line).collect()
}

pub(super) fn run(arguments: &Arguments) -> Result<Status> {
    let (format, quiet) = (arguments.output.format()?, arguments.run.quiet);
    let request = arguments.request()?;
    let own = json!({ "grundy": arguments.grundy, "part": fraction(arguments.part) });
    let identity = identity("records", &arguments.words, &request, own);
    let job = request.job(&[], HeapUse::Never)?;
    let values = if arguments.grundy { Values::Grundy } else { Values::Outcome };
    let mut search = RecordSearch::new(arguments.rows(&job)?, values)?;
    let mut destination = Destination::new(arguments.output.output.as_deref())?;
    let mut checkpoint = arguments.checkpoint.open(identity, &destination)?;
    if let Some(checkpoint) = &checkpoint {
        checkpoint.state(|state| search.restore(state))?;
        tell_resumed(search.done, search.total, "set", quiet);
    }

    let pool = pool(job.threads)?;
    let mut writer: Box<dyn RowWriter> = format.writer(arguments.heading());
    let mut written: usize = 0;
    let progress = Progress::new(0..search.total, search.done, "sets", quiet);
    while pool.install(|| search.step(job.threads))? {
        progress.reach(Some(search.done));
        if let Some(checkpoint) = &mut checkpoint
            && (checkpoint.due() || search.done == search.total)
        {
            checkpoint.save(search.state())?;
        }
        // A pipe gets each row when it is known: the next takes longer than all before it.
        if let (Destination::Stream(output), new @ [_, ..]) =
            (&mut destination, &search.finished()[written..])
        {
            progress.aside(|| output.with(|out| writer.write(lines(new).as_bytes(), out)))?;
            written += new.len();
        }
    }
    drop(progress);
    let mut output = destination.open()?;
    output.with(|out| {
        writer.write(lines(&search.finished()[written..]).as_bytes(), out)?;
        writer.finish(out)
    })?;
    output.finish().map(|()| Status::Done)
}
