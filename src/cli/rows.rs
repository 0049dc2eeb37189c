//! Streaming a table of results to an output.

use std::ops::ControlFlow;

use super::progress::Progress;
use crate::error::Result;
use crate::io::Output;
use crate::render::columns::Columns;
use crate::render::rows::{Format, RowWriter};
use crate::sweep::{Job, Sweep};

pub(super) fn write(
    job: &Job,
    columns: &impl Columns,
    format: Format,
    mut output: Output,
    quiet: bool,
) -> Result<()> {
    let mut writer: Box<dyn RowWriter> = format.writer(columns.heading(job)?);
    let progress = Progress::of(job, quiet);
    Sweep::new(job, columns.needs()).run(
        |point, outlet| columns.rows(point, outlet),
        |lines: Vec<u8>, next| {
            progress.reach(next);
            progress.aside(|| output.with(|out| writer.write(&lines, out))).map(ControlFlow::Continue)
        },
    )?;
    drop(progress);
    output.with(|out| writer.finish(out))?;
    output.finish()
}
