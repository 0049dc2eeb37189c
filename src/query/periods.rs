//! `periods`: each game's least preperiod and period.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::layout::{Layout, RowTask, SeriesTable};
use super::many::ManyGames;
use super::request::Request;
use super::rows::{Consume, RowChunk, Rows};
use crate::discover::proves_saltus;
use crate::error::Result;
use crate::games::{Needs, Quantity};
use crate::io::{Checkpoint, Digest, Resume, RowLog, csv_header, read_csv, write_csv};
use crate::request::{HeapUse, ParsedRequest};
use crate::sequence::{Cell, Cycle, Evidence, FieldKind, Heading, Periodicity, UNKNOWN, WIN_LOSE};
use crate::sweep::{Context, GAMES, Job, Outlet, POINTS, Point, Progress, Seal, Stage, Sweep, go_on};

/// The columns that [`periods`] adds.
#[derive(Clone, Copy, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct PeriodsOptions {
    /// Whether to give the periods of the Grundy sequence.
    pub grundy: bool,
    /// The repeated word, such as `(LWW)^2 W`.
    pub pattern: bool,
    /// Whether to look for g(n+p) = g(n) + s, and give s in a last column. It needs `grundy`.
    pub saltus: bool,
}

/// Gives one row for each point, with the variables, `preperiod`, `period`, `evidence`, any others asked for, and
/// `searched`.
///
/// ```
/// use nimscope::query::{self, Cell, Context, Request};
///
/// let request = Request::new("1,2,k")?.with("k", "5,6");
/// let rows = query::periods(&request, Default::default(), &Context::new())?.collect()?;
/// assert!(rows.column(2).eq([3, 7].map(Cell::Integer)));
/// # Ok::<(), nimscope::Error>(())
/// ```
pub fn periods(request: &Request, options: PeriodsOptions, context: &Context) -> Result<Rows> {
    match request.many()? {
        Some(many) => Ok(of_many(&many, options, context)?.rows()),
        None => rows(job(request, context)?, options),
    }
}

fn of_many(many: &ManyGames, options: PeriodsOptions, context: &Context) -> Result<SeriesTable> {
    let of_game = move |request: ParsedRequest, context: &Context| {
        stage(request.job(&[], HeapUse::Never, context)?, options)
    };
    many.table(of_game, context)
}

fn job(request: &Request, context: &Context) -> Result<Job> {
    request.job(&[], HeapUse::Never, context)
}

pub(super) fn sequences(job: &Job, grundy: bool) -> Vec<Quantity> {
    [job.schema.main_sequence()].into_iter().chain(grundy.then_some(Quantity::Grundy)).collect()
}

pub(super) fn rows(job: Job, options: PeriodsOptions) -> Result<Rows> {
    Ok(stage(job, options)?.rows(POINTS))
}

fn stage(job: Job, PeriodsOptions { grundy, pattern, saltus }: PeriodsOptions) -> Result<Stage<RowTask>> {
    let quantities = sequences(&job, grundy || saltus);
    let each = [
        ("preperiod", FieldKind::Integer),
        ("period", FieldKind::Integer),
        ("evidence", FieldKind::Evidence),
    ];
    let named: Vec<_> = quantities
        .iter()
        .flat_map(|&sequence| each.map(|(name, kind)| (job.schema.prefix(sequence) + name, kind)))
        .collect();
    let last = pattern
        .then_some(("pattern", FieldKind::Text))
        .into_iter()
        .chain([("searched", FieldKind::Integer)])
        .chain(saltus.then_some(("grundy_saltus", FieldKind::Integer)));
    let fields: Vec<_> = named.iter().map(|(name, kind)| (name.as_str(), *kind)).chain(last).collect();
    let heading = Heading::new(job.caption(), job.variables(), &fields)?;
    let needs = Needs {
        saltus,
        values: Vec::from_iter(saltus.then_some(Quantity::Grundy)),
        ..Needs::periods(&quantities)
    };
    let fill = move |point: &Point, layout: &Layout, outlet: &mut Outlet<RowChunk>| {
        let is_upgraded =
            saltus && point.solved().saltus().0.evidence() == Evidence::Observed && proves_saltus(point)?;
        let (mut row, mut searched) = (layout.row(outlet.part, point), None);
        for &quantity in &quantities {
            let periodicity = if saltus && quantity == Quantity::Grundy {
                point.solved().saltus().0
            } else {
                point.solved().periodicity(quantity)
            };
            // The table holds four periods of the Grundy values, so what it shows of the wins is then true as well.
            let periodicity = periodicity
                .found()
                .filter(|_| is_upgraded && periodicity.searched() >= point.solved().saltus().0.searched())
                .map_or(periodicity, Periodicity::Proved);
            match periodicity.found() {
                Some(Cycle { preperiod, period }) => {
                    for length in [preperiod, period] {
                        match i128::try_from(length) {
                            Ok(length) => row.number(length),
                            Err(_) => row.push(Cell::Big(length.into())),
                        }
                    }
                }
                None => (0..2).for_each(|_| row.number(UNKNOWN)),
            }
            row.evidence(periodicity.evidence());
            // Where the searches differ, all went at least this far.
            searched = searched.into_iter().chain(periodicity.searched()).min();
        }
        if pattern {
            row.push(
                point.solved().pattern().map_or(Cell::Unknown, |word| Cell::Text(word.spelled(WIN_LOSE))),
            );
        }
        row.number(searched.map_or(UNKNOWN, |heaps: u64| heaps.into()));
        if saltus {
            let (periodicity, saltus) = point.solved().saltus();
            row.number(periodicity.found().map_or(UNKNOWN, |_| saltus));
        }
        Ok(())
    };
    let task = RowTask { heading, variables: job.heap_slot(), fill: Box::new(fill) };
    Ok(Stage { job, needs: Some(needs), task })
}

/// A whole table in a CSV file beside its checkpoint, which stays locked while this lives.
#[non_exhaustive]
pub struct SavedRows {
    /// The file, to be moved or removed once it has been used.
    pub path: PathBuf,
    /// The rows, which are read from that file.
    pub rows: Rows,
    _job: FinishedJob,
}

/// Holds the checkpoint of a finished job, and records at the end that its file of rows has been taken away.
struct FinishedJob {
    checkpoint: Checkpoint,
    state: State,
}

impl Drop for FinishedJob {
    fn drop(&mut self) {
        if !self.checkpoint.rows_path().exists() {
            // Without this record, the next run still finds that the file is gone.
            let _ = self.checkpoint.save(State { delivered: true, ..self.state });
        }
    }
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct State {
    done: u64,
    rows: Digest,
    /// Whether the file of rows has been moved or removed, so that any file of that name is now the user's.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    delivered: bool,
}

/// Runs [`periods`] so that it can be interrupted. `None` if the job was done before and the file `copy` still holds
/// its CSV.
pub fn saved_periods(
    request: &Request,
    options: PeriodsOptions,
    resume: &Resume,
    copy: Option<&Path>,
    context: &Context,
) -> Result<Option<SavedRows>> {
    let open = || request.checkpoint("periods", options, resume, context);
    if let Some(many) = request.many()? {
        let table = of_many(&many, options, context)?;
        let items = (table.series.slice.end - table.series.slice.start, GAMES);
        return save_rows(table.rows(), items, open()?, copy, &|| table.series.check_has_point(), context);
    }
    let mut job = job(request, context)?;
    let checkpoint = open()?;
    job.context.journal = Some(checkpoint.journal());
    let check_has_point = || {
        Sweep { needs: None, ..Sweep::<Vec<()>>::new(&job, &Needs::default()) }
            .run(|_, _| Ok(()), |_, _| Ok(go_on(true)))
    };
    let items = (job.slice.end - job.slice.start, POINTS);
    save_rows(rows(job.clone(), options)?, items, checkpoint, copy, &check_has_point, context)
}

/// Computes the `rows` of a `total` of items into the checkpoint's file of rows.
fn save_rows(
    rows: Rows,
    (total, unit): (u64, [&'static str; 2]),
    mut checkpoint: Checkpoint,
    copy: Option<&Path>,
    check_has_point: &dyn Fn() -> Result<()>,
    context: &Context,
) -> Result<Option<SavedRows>> {
    let mut state =
        checkpoint.state(|state: State| (state.done <= total).then_some(state))?.unwrap_or_default();
    // The rows of a finished job have become its output, which may since have been changed.
    let has_rows = || !state.delivered && state.rows.describes(&checkpoint.rows_path());
    if state.done == total && !has_rows() {
        if copy.is_some_and(|path| state.rows.describes(path)) {
            context.report(Progress::Started { unit, done: total, total: Some(total) });
            return Ok(None);
        }
        checkpoint.check_rows_path_is_free()?;
        checkpoint.save(())?;
        state = State::default();
    }
    let header = csv_header(&rows.heading);
    let mut log = RowLog::open(&checkpoint, state.rows, &header)?;
    rows.encoded(
        state.done,
        |batch, out| write_csv(&rows.heading, batch, out),
        |chunk, done| {
            log.append(&chunk.encoded)?;
            match done.filter(|_| checkpoint.due()) {
                Some(done) => checkpoint.save(State { done, rows: log.settle()?, delivered: false }),
                None => Ok(()),
            }
        },
    )?;
    // Only an unbroken sweep sees for itself that the filter keeps no point.
    if state.done > 0 && log.len() == header.len() as u64 {
        check_has_point()?;
    }
    let state = State { done: total, rows: log.settle()?, delivered: false };
    checkpoint.save(state)?;
    checkpoint.drop_journal();
    let (heading, path) = (rows.heading.clone(), log.path.clone());
    let source = move |_, seal: Seal<RowChunk>, consume: Consume| {
        read_csv(&heading, &path, |batch| {
            let mut chunk = RowChunk::of(batch);
            seal(&mut chunk);
            consume(chunk, None)
        })
    };
    Ok(Some(SavedRows {
        path: log.path,
        rows: Rows { source: Box::new(source), ..rows },
        _job: FinishedJob { checkpoint, state },
    }))
}
