//! `--checkpoint`: what makes two runs the same job, and sweeps that go on where they were stopped.

use std::ffi::OsString;
use std::fs;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::{Value, json};

use super::progress::Progress;
use crate::error::{Error, Result};
use crate::io::checkpoint::{self, Checkpoint, Digest, RowLog, verdicts};
use crate::io::{Output, regular_target};
use crate::limits::Limits;
use crate::render::columns::Columns;
use crate::render::counted;
use crate::render::rows::{Format, RowWriter};
use crate::sweep::{Claims, Job, Outlet, Part, Point, Request, Shard, Sweep, Verdicts, no_point};

const FINISHED: &str = "note: the checkpoint says that this job is done; delete it to compute afresh";

#[derive(Clone, Debug, Args)]
pub(super) struct CheckpointOption {
    /// Save progress in FILE; after an interruption, the same command resumes
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    checkpoint: Option<PathBuf>,
}

impl CheckpointOption {
    pub(super) fn open(&self, job: Value, destination: &Destination) -> Result<Option<Checkpoint>> {
        let Some(path) = self.checkpoint.as_deref() else {
            return Ok(None);
        };
        if regular_target(path).is_ok_and(|target| target.is_none()) || path == Path::new("-") {
            return Err(Error::input(format!("the checkpoint {} is not an ordinary file", path.display()))
                .help("name a file, as in --checkpoint run.ckpt"));
        }
        let taken = |ending: &str| -> Option<PathBuf> {
            let mut own: OsString = resolved(path)?.into();
            own.push(ending);
            Some(own.into())
        };
        if destination.file().and_then(resolved).is_some_and(|output| {
            ["", checkpoint::ROWS, checkpoint::NEXT].into_iter().filter_map(taken).any(|own| own == output)
        }) {
            return Err(Error::input("the output would overwrite the checkpoint")
                .help("give them different names, as in -o run.csv --checkpoint run.ckpt"));
        }
        Checkpoint::open(path, job).map(Some)
    }
}

/// One name for a file that may not exist yet.
fn resolved(path: &Path) -> Option<PathBuf> {
    let target = std::path::absolute(regular_target(path).ok()??).ok()?;
    Some(fs::canonicalize(target.parent()?).ok()?.join(target.file_name()?))
}

/// An output that is tried at once but made only at the end, so that a kill leaves no temporary file.
pub(super) enum Destination {
    File(PathBuf),
    /// Kept open, since closing a pipe would end it.
    Stream(Output),
}

impl Destination {
    pub(super) fn new(path: Option<&Path>) -> Result<Destination> {
        let output = Output::open(path)?;
        Ok(match path {
            Some(path) if output.is_file() => Destination::File(path.to_path_buf()),
            _ => Destination::Stream(output),
        })
    }

    fn file(&self) -> Option<&Path> {
        if let Destination::File(path) = self { Some(path) } else { None }
    }

    pub(super) fn open(self) -> Result<Output> {
        match self {
            Destination::File(path) => Output::open(Some(&path)),
            Destination::Stream(output) => Ok(output),
        }
    }
}

pub(super) fn fraction(shard: Option<Shard>) -> Option<String> {
    shard.map(|Shard { index, count }| format!("{index}/{count}"))
}

/// All that decides a result, with a command's `own` options. It is kept as typed, which no later version
/// can print differently; what was not given is left out.
pub(super) fn identity(command: &str, words: &[String], request: &Request, own: Value) -> Value {
    let mut job = json!({
        "command": command,
        "words": words,
        "misere": request.convention.misere,
        "overshoot": request.convention.overshoot,
        "where": request.filter,
        "input": request.input.as_ref().map(|input| Digest::of(input.text().as_bytes()).to_json()),
        "fields": request.input.as_ref().map(|input| &input.fields),
        "max-heaps": request.limits.heaps,
        "max-steps": Some(request.limits.steps).filter(|&steps| steps != Limits::DEFAULT.steps),
        "shard": fraction(request.shard),
    });
    if let (Value::Object(all), Value::Object(own)) = (&mut job, own) {
        all.extend(own);
        all.retain(|_, value| !matches!(value, Value::Null | Value::Bool(false)));
    }
    job
}

/// Says where a run starts, unless that is the beginning.
pub(super) fn tell_resumed(done: u64, total: u64, unit: &str, quiet: bool) {
    match done {
        _ if quiet => {}
        0 => {}
        _ if done == total => super::tell(FINISHED),
        _ => super::tell(&format!("note: resuming after {}", counted(done, unit))),
    }
}

/// For a grid too intricate to count, more than it has.
fn total(job: &Job) -> u64 {
    job.slice.end - job.slice.start
}

fn saved_done(state: &Value, job: &Job) -> Option<u64> {
    state["done"].as_u64().filter(|&done| done <= total(job))
}

/// Sweeps the points after the first `done`. `consume` is told how many are done, if it is between two.
fn resume<P: Part>(
    sweep: Sweep,
    done: u64,
    quiet: bool,
    visit: impl Fn(&mut Point, &mut Outlet<P>) -> Result<()> + Sync,
    mut consume: impl FnMut(P, Option<u64>) -> Result<ControlFlow<()>>,
) -> Result<()> {
    let job = sweep.job;
    tell_resumed(done, total(job), "point", quiet);
    if done == total(job) {
        return Ok(());
    }
    let first = job.slice.start + done;
    let progress = Progress::new(job.slice.clone(), first, "points", quiet);
    Sweep { slice: first..job.slice.end, ..sweep }.run(visit, |part, next| {
        progress.reach(next);
        consume(part, next.map(|next| next - job.slice.start))
    })
}

/// Tests the claims at the points that the checkpoint, if there is one, has not seen.
pub(super) fn verdicts(
    job: &Job,
    claims: &Claims,
    mut checkpoint: Option<Checkpoint>,
    quiet: bool,
) -> Result<Verdicts> {
    let read = |state: &Value| {
        let done = saved_done(state, job)?;
        Some((done, verdicts::from_json(&state["verdicts"], claims.iter().count(), done)?))
    };
    let (done, mut found) =
        checkpoint.as_ref().map_or(Ok(None), |checkpoint| checkpoint.state(read))?.unwrap_or_default();
    let state = |done: u64, found: &Verdicts| json!({ "done": done, "verdicts": verdicts::to_json(found) });
    resume(
        Sweep::new(job, claims.needs),
        done,
        quiet,
        |point, outlet| claims.visit(point, &mut outlet.part),
        |part: Verdicts, done| {
            let flow = found.absorb(part);
            if let (Some(done), Some(checkpoint)) = (done, &mut checkpoint)
                && checkpoint.due()
            {
                checkpoint.save(state(done, &found))?;
            }
            Ok(flow)
        },
    )?;
    if let Some(checkpoint) = &mut checkpoint {
        checkpoint.save(state(total(job), &found))?;
    }
    Ok(found)
}

/// Collects a table beside the checkpoint, and writes it out once it is whole.
pub(super) fn write_rows(
    job: &Job,
    columns: &impl Columns,
    format: Format,
    destination: Destination,
    mut checkpoint: Checkpoint,
    quiet: bool,
) -> Result<()> {
    let heading = columns.heading(job)?;
    let read = |state: &Value| Some((saved_done(state, job)?, Digest::from_json(&state["rows"])?));
    let (mut done, mut saved) = checkpoint.state(read)?.unwrap_or_default();
    // The rows of a finished job have become its output, which may since have been changed.
    if done == total(job) && !checkpoint.rows_path().exists() {
        if format == Format::Csv && destination.file().is_some_and(|path| saved.describes(path)) {
            tell_resumed(done, done, "point", quiet);
            return Ok(());
        }
        checkpoint.save(Value::Null)?;
        (done, saved) = Default::default();
    }
    let mut rows = RowLog::open(&checkpoint, saved)?;
    let mut header: Vec<u8> = Vec::new();
    Format::Csv.writer(heading.clone()).finish(&mut header).map_err(Error::bug)?;
    if rows.len() == 0 {
        rows.append(&header)?;
    }
    let state =
        |done: u64, rows: &RowLog| rows.settle().map(|rows| json!({ "done": done, "rows": rows.to_json() }));
    resume(
        Sweep::new(job, columns.needs()),
        done,
        quiet,
        |point, outlet| columns.rows(point, outlet),
        |lines: Vec<u8>, done| {
            rows.append(&lines)?;
            if let Some(done) = done.filter(|_| checkpoint.due()) {
                checkpoint.save(state(done, &rows)?)?;
            }
            Ok(ControlFlow::Continue(()))
        },
    )?;
    // Only an unbroken sweep sees for itself that `--where` keeps no point.
    if done > 0 && !job.is_shard && rows.len() == header.len() as u64 && !has_point(job)? {
        return Err(no_point());
    }
    checkpoint.save(state(total(job), &rows)?)?;

    let mut output = destination.open()?;
    if format == Format::Csv && output.adopt(&rows.path) {
        return Ok(());
    }
    let mut writer: Box<dyn RowWriter> = format.writer(heading);
    rows.replay(header.len() as u64, |lines| output.with(|out| writer.write(lines, out)))?;
    output.with(|out| writer.finish(out))?;
    output.finish()?;
    fs::remove_file(&rows.path).map_err(|error| Error::io(format!("remove {}", rows.path.display()), &error))
}

fn has_point(job: &Job) -> Result<bool> {
    let mut found = false;
    job.walk(|_, _| {
        found = true;
        Ok(())
    })?;
    Ok(found)
}
