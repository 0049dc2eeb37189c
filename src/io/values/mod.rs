//! Reads a table that another program printed, in such a way that a misread cannot be silent.
//!
//! 1. `split` turns the text into a sheet of rows, and keeps its brackets, colons and rules as evidence.
//! 2. `run`, `columns`, `grid`, `sideways` and `losing` each list the readings of their kind that the evidence and the
//!    user's options allow, and say how well each is supported.
//! 3. Of the readings with the best support, exactly one must explain all of the file. Otherwise the file is refused,
//!    and the message shows the options that choose each reading.

mod columns;
mod evidence;
mod grid;
mod losing;
mod meaning;
mod page;
mod reading;
mod records;
mod run;
mod sheet;
mod sideways;
mod split;
mod table;
mod tokens;
mod unspaced;
mod vocabulary;

use std::io::Read;
use std::ops::RangeInclusive;
use std::path::Path;

use super::checkpoint::Digest;
use super::input::{display_name, read_file, skipped_note, text};
use crate::error::{Error, Result};
use crate::games::{OUTCOMES, ValueKind, ValueTable};
use crate::phrase::{Setting, phrase};
use crate::sweep::Context;
use crate::text::{counted, joined, shortened};
use page::Page;
use reading::{Reading, Support};
use records::Records;
use sheet::Sheet;
use split::Splitter;
use table::{ReadTable, no_values};

/// Where no names show it, a position is taken to have at most this many coordinates.
const MOST_COORDINATES: usize = 5;
/// A note or a refusal shows this many cells of a reading.
const CELLS_SHOWN: usize = 5;

/// What the user knows about a table of values, where its file does not show it.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ValuesOptions {
    /// The names of the variables and of the values, in lower case. With no name for values, such as `win` or
    /// `grundy`, the file lists the positions that lose.
    pub fields: Option<Vec<String>>,
    /// The heap of the first value in a run, or the first coordinate of a grid with no labels. The default is 0.
    pub first: Option<u64>,
    /// Which of the file's two words means that the player to move wins.
    pub win_word: Option<String>,
    /// Which edges of a grid are labels.
    pub labels: Option<Labels>,
}

impl ValuesOptions {
    /// Lists the options that are set, each with its value as the command line takes it.
    pub(crate) fn settings(&self) -> Vec<(Setting, String)> {
        let all = [
            (Setting::Fields, self.fields.as_ref().map(|fields| fields.join(","))),
            (Setting::First, self.first.map(|first| first.to_string())),
            (Setting::WinWord, self.win_word.clone()),
            (Setting::Labels, self.labels.map(|labels| labels.name().to_string())),
        ];
        all.into_iter().filter_map(|(setting, value)| Some((setting, value?))).collect()
    }
}

/// Which edges of a grid hold labels and not values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Labels {
    /// The first column labels the rows, and the first row labels the columns.
    Both,
    /// The first column labels the rows.
    Rows,
    /// The first row labels the columns.
    Columns,
    /// Every cell is a value.
    None,
}

impl Labels {
    const ALL: [Labels; 4] = [Labels::Both, Labels::Rows, Labels::Columns, Labels::None];

    fn name(self) -> &'static str {
        match self {
            Labels::Both => "both",
            Labels::Rows => "rows",
            Labels::Columns => "columns",
            Labels::None => "none",
        }
    }
}

impl std::str::FromStr for Labels {
    type Err = String;

    /// Reads `both`, `rows`, `columns` or `none`.
    fn from_str(text: &str) -> std::result::Result<Labels, String> {
        let found = Labels::ALL.into_iter().find(|labels| labels.name().eq_ignore_ascii_case(text));
        found.ok_or_else(|| "write both, rows, columns or none".to_string())
    }
}

/// Reads the table in the file at `path`, or in standard input for `-`. A note says how it was read.
pub(crate) fn open_table(path: &Path, options: &ValuesOptions, context: &Context) -> Result<ValueTable> {
    let name = path.display().to_string();
    let (sheet, digest) =
        read_file(path, context.limits, |source| split(source, display_name(&name), options, context))?;
    choose_table(&sheet, digest, options, context)
}

/// Reads the table in `source`, which messages call `name`. A note says how it was read.
pub(crate) fn read_table(
    source: impl Read,
    name: &str,
    options: &ValuesOptions,
    context: &Context,
) -> Result<ValueTable> {
    let (sheet, digest) = split(source, name, options, context)?;
    choose_table(&sheet, digest, options, context)
}

fn split(
    source: impl Read,
    name: &str,
    options: &ValuesOptions,
    context: &Context,
) -> Result<(Sheet, Digest)> {
    let mut splitter = Splitter::new(name, options.win_word.as_deref());
    let mut digest = Digest::default();
    text::decode(source, name, |lines| {
        context.cancel.check()?;
        digest.add(lines.as_bytes());
        lines.lines().try_for_each(|line| splitter.add_line(line))
    })?;
    Ok((splitter.finish()?, digest))
}

/// Every reading that the page allows.
fn readings<'a>(page: &Page<'a>, options: &ValuesOptions) -> Vec<Reading<'a>> {
    let records = Records::find(page);
    let mut readings = Vec::from_iter(sideways::reading(page));
    readings.extend(records.iter().flat_map(|records| columns::readings(page, records)));
    if !records.as_ref().is_some_and(|records| records.has_header) {
        readings.extend(run::reading(page, options.win_word.is_some()));
    }
    if options.labels.is_some() || !records.as_ref().is_some_and(Records::has_csv_header) {
        readings.extend(grid::readings(page));
    }
    readings.extend(losing::readings(page, records.as_ref()));
    readings
}

fn choose_table(
    sheet: &Sheet,
    digest: Digest,
    options: &ValuesOptions,
    context: &Context,
) -> Result<ValueTable> {
    let page = Page::new(sheet, options);
    let readings = Vec::from_iter(
        readings(&page, options).into_iter().map(|reading| reading.stopped_by(&context.cancel)),
    );
    let Some(best_support) = readings.iter().map(|reading| reading.support).max() else {
        return Err(no_reading(&page, options));
    };
    let mut found = Vec::new();
    let mut errors = Vec::new();
    for reading in readings.iter().filter(|reading| reading.support == best_support) {
        match reading.table(sheet, options) {
            Ok(read) => found.push((reading, read)),
            Err(error) => errors.push(error),
        }
    }
    context.cancel.check()?;
    if found.is_empty() {
        // The reading that got furthest is most likely the one that was meant.
        let line = |error: &Error| error.file().and_then(|(_, line)| line).unwrap_or(u64::MAX);
        return Err(errors.into_iter().rev().max_by_key(line).unwrap_or_else(|| no_values(sheet, 1)));
    }
    let has_fitting = readings.iter().any(|reading| reading.uses_first || options.first.is_none());
    if has_fitting && (found.len() > 1 || best_support == Support::Possible) {
        return Err(ambiguity(sheet, &readings, options));
    }
    let (reading, ReadTable { mut table, meaning }) = found.remove(0);
    if options.first.is_some() && !reading.uses_first {
        let cause = phrase![
            format!("this is {}, whose positions leave no use for ", reading.description),
            Setting::First
        ];
        return Err(sheet.error(reading.first_line, cause, "leave it out"));
    }
    let mut titles: Vec<_> =
        page.titles.iter().map(|row| row.line()).filter(|&line| line < reading.first_line).collect();
    titles.dedup();
    if let Some(skipped) = skipped_note(&sheet.name, &titles, "title") {
        context.note(&skipped);
    }
    context.note(&format!(
        "{} is read as {}: {} of {meaning}, for {}; {}",
        sheet.name,
        reading.description,
        counted(table.len(), "cell"),
        ranges(&table),
        first_cells(&table)
    ));
    table.identity = identity(digest, options);
    Ok(table)
}

/// What a checkpoint knows the table by. Options that are not given add nothing, so older checkpoints still match.
fn identity(digest: Digest, ValuesOptions { fields, first, win_word, labels }: &ValuesOptions) -> String {
    let has_more = first.is_some() || win_word.is_some() || labels.is_some();
    let more = if has_more { format!(" {first:?} {win_word:?} {labels:?}") } else { String::new() };
    format!("{digest:?} {fields:?}{more}")
}

/// The refusal that shows every reading which explains the file, the best supported first.
fn ambiguity<'a>(sheet: &'a Sheet, readings: &[Reading<'a>], options: &ValuesOptions) -> Error {
    let mut ordered: Vec<_> =
        readings.iter().filter(|reading| reading.uses_first || options.first.is_none()).collect();
    ordered.sort_by_key(|reading| std::cmp::Reverse(reading.support));
    let mut fixes = Vec::new();
    for reading in ordered {
        if let Ok(ReadTable { table, .. }) = reading.table(sheet, options) {
            let shown = format!(
                " reads it as {}, for {}; {}",
                reading.description,
                ranges(&table),
                first_cells(&table)
            );
            fixes.push(phrase![reading.options(table.kind), shown]);
        }
    }
    let cause = match fixes.len() {
        1 => "the file does not show for certain what it holds".to_string(),
        count => format!("the file can be read in {count} ways"),
    };
    fixes.into_iter().fold(Error::input(cause).in_file(&sheet.name, None), Error::help)
}

/// The error for a file that has none of the layouts, or none that agrees with the options.
fn no_reading(page: &Page, options: &ValuesOptions) -> Error {
    let Some(first) = page.body.first() else { return no_values(page.sheet, 1) };
    if options.fields.is_some() || options.labels.is_some() {
        let unasked = ValuesOptions { fields: None, labels: None, ..options.clone() };
        let readings = readings(&Page::new(page.sheet, &unasked), &unasked);
        let setting = if options.labels.is_some() { Setting::Labels } else { Setting::Fields };
        let error = Error::input(phrase!["the file does not have the layout that ", setting, " describes"]);
        let fixes = ambiguity(page.sheet, &readings, &unasked).fixes().to_vec();
        if !fixes.is_empty() {
            return fixes.into_iter().fold(error.in_file(&page.sheet.name, None), Error::help);
        }
    }
    let form = |row: sheet::Row| (row.key_count(), row.punctuation().depth, row.punctuation().names.len());
    let stray = page.body.iter().find(|&row| form(row) != form(first)).unwrap_or(first);
    stray.error(
        "this is no part of a run, a grid or a list of positions",
        "put # before a line that is no part of the table, or print one position and its value on each line",
    )
}

/// The values that the variables take, as in "x in 0..5 and y in 0..9".
fn ranges(table: &ValueTable) -> String {
    let run_text = |run: &RangeInclusive<i128>| {
        if run.start() == run.end() {
            run.start().to_string()
        } else {
            format!("{}..{}", run.start(), run.end())
        }
    };
    let range_text = |(index, name): (usize, &String)| {
        format!(
            "{name} in {}",
            shortened(joined(table.runs(index).iter().take(20).map(run_text), ", ").chars(), 40)
        )
    };
    joined(table.variables.iter().enumerate().map(range_text), " and ")
}

/// The first cells of a table, as in "it begins 0: L, 1: W, 2: W".
fn first_cells(table: &ValueTable) -> String {
    let cell_text = |cell: usize| {
        let (position, value) = (joined(table.position(cell), ","), table.value(cell));
        let value = match table.kind {
            ValueKind::Wins | ValueKind::Draws => ["L", "W", "D"][value as usize].to_string(),
            ValueKind::Outcomes => OUTCOMES[value as usize..][..1].to_string(),
            _ => value.to_string(),
        };
        if table.variables.len() == 1 {
            format!("{position}: {value}")
        } else {
            format!("({position}): {value}")
        }
    };
    format!("it begins {}", joined((0..table.len().min(CELLS_SHOWN)).map(cell_text), ", "))
}
