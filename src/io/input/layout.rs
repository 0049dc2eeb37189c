//! Finds the delimiter and the header of a file of points, and decides what each line is.
//!
//! - The header is the line that names most of the columns in use and has a number under one of them.
//!   With no header, the rows begin at the first line that has as many cells as there are fields.
//! - Above the rows there may be titles and one count. Anywhere there may be remarks, rules and the header again.
//! - Every other line is a row, which must be read or refused.

use std::cmp::Reverse;

use num_bigint::BigInt;

use super::number::{self, is_number, starts_like_number};
use super::text::{LongRow, Record, SPACES, cells, open_cell};
use super::{Input, Wanted};
use crate::error::{Error, Result};
use crate::phrase::{Setting, phrase};

const DELIMITERS: [u8; 5] = [b',', b'\t', b';', b'|', SPACES];
/// The first row must be among this many lines at the top of the file, not counting remarks.
const OPENING_LINES: usize = 40;

#[derive(Clone, Copy)]
struct Line<'a> {
    /// The line's place in the file, counted from 1.
    number: u64,
    text: &'a str,
}

/// How a file of points is divided into columns.
pub(super) struct Layout {
    pub(super) delimiter: u8,
    /// The variable that each column stands for.
    pub(super) names: Vec<String>,
    /// The indices of the columns that the query uses.
    pub(super) used: Vec<usize>,
    /// The line of the header, or else of the first row.
    pub(super) line: u64,
    /// The header's cells as they are written, if there is a header.
    header: Option<Vec<String>>,
    /// Whether nothing names the columns, and they are taken to be those that `cases` writes.
    pub(super) is_order_of_cases: bool,
}

/// How well a line does as the header. The fields are compared in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct HeaderScore {
    has_number_below: bool,
    used_columns: usize,
    is_as_wide_as_next: bool,
}

/// The lines that are neither rows nor empty.
#[derive(Default)]
pub(super) struct SkippedLines {
    pub(super) titles: Vec<u64>,
    pub(super) remarks: Vec<u64>,
    count: Option<StatedCount>,
}

/// The number of rows, where the file states it above them.
struct StatedCount {
    line: u64,
    rows: BigInt,
}

fn is_remark(text: &str) -> bool {
    let text = text.trim_start();
    text.starts_with('#') || text.starts_with("```")
}

/// Whether a line is empty but for separators, or is the rule under the header of a Markdown table.
fn is_blank(text: &str) -> bool {
    let is_rule = || text.contains('|') || text.contains("---");
    text.chars().all(|letter| letter.is_whitespace() || ",;|\"-:".contains(letter))
        && (is_rule() || !text.contains(['-', ':']))
}

fn lone_number(cells: &[String]) -> Option<BigInt> {
    if let [cell] = cells { number::parse(cell, false).ok() } else { None }
}

fn are_numbers(cells: &[String]) -> bool {
    cells.iter().all(|cell| is_number(cell))
}

/// Whether these cells were meant as a row of `width` columns, readable or not.
fn is_row(cells: &[String], width: usize) -> bool {
    let has_number = cells.iter().any(|cell| is_number(cell));
    cells.len() == width && (has_number || cells.iter().all(|cell| starts_like_number(cell)))
}

fn numbered_lines(input: &Input) -> impl Iterator<Item = Line<'_>> {
    (1..).zip(input.text.lines()).map(|(number, text)| Line { number, text })
}

/// The lines at the top of the file that are not blank.
fn opening_lines(input: &Input) -> Vec<Line<'_>> {
    let mut counted = 0;
    let is_early = |line: &Line| {
        counted += usize::from(!is_remark(line.text));
        counted <= OPENING_LINES
    };
    numbered_lines(input).filter(|line| !is_blank(line.text)).take_while(is_early).collect()
}

/// Splits the opening lines into cells. Lines that a quoted cell spans become one record.
fn opening_records(opening: &[Line], delimiter: u8) -> Vec<Record> {
    let mut records = Vec::new();
    let mut lines = opening.iter();
    while let Some(line) = lines.next() {
        let mut following = lines.clone();
        let long_row = LongRow::read(line.text, following.by_ref().map(|line| line.text), delimiter);
        if long_row.is_some() {
            lines = following;
        }
        let text = long_row.as_ref().map_or(line.text, |row| &row.text);
        records.push(Record { line: line.number, cells: cells(text, delimiter) });
    }
    records
}

impl Layout {
    /// Chooses between the file's header, the user's fields and a built-in game's usual fields.
    pub(super) fn find(input: &Input, wanted: &Wanted) -> Result<Layout> {
        let opening = opening_lines(input);
        let Some(first) = opening.first() else {
            let fix = "put a header such as `n,k` on the first line, and a point on each line after it";
            return Err(input.error(1, "the file is empty", fix));
        };
        let best_header = DELIMITERS
            .into_iter()
            .flat_map(|delimiter| Layout::possible_headers(&opening, delimiter, wanted))
            .min_by_key(|(score, layout)| (Reverse(*score), layout.line));
        let layout = match (&input.fields, best_header, &wanted.usual_fields) {
            (Some(fields), header, _) => {
                let names = wanted.variables(fields);
                if let Some((_, header)) = header {
                    header.check_same_order(input, &names)?;
                }
                Layout::without_header(input, &opening, names, wanted)?
            }
            (None, Some((score, header)), usual) if score.has_number_below || usual.is_none() => header,
            (None, _, Some(usual)) => Layout::without_header(input, &opening, usual.clone(), wanted)?,
            (None, _, None) => Layout::of_cases(input, wanted)
                .ok_or_else(|| missing_columns(input, first.number, wanted.names))?,
        };
        if layout.used.is_empty() {
            return Err(missing_columns(input, layout.line, wanted.names));
        }
        Ok(layout)
    }

    fn new(delimiter: u8, names: Vec<String>, line: u64, wanted: &Wanted) -> Layout {
        let used = (0..names.len()).filter(|&column| wanted.names.contains(&names[column])).collect();
        Layout { delimiter, names, used, line, header: None, is_order_of_cases: false }
    }

    /// Returns the layout of a file that begins as `cases` writes one: a count, and then a query's numbers with spaces.
    fn of_cases(input: &Input, wanted: &Wanted) -> Option<Layout> {
        let names = wanted.order_of_cases.clone()?;
        let mut lines = numbered_lines(input).filter(|line| !is_blank(line.text) && !is_remark(line.text));
        let count = lone_number(&cells(lines.next()?.text, SPACES))?;
        let first = lines.next()?;
        let query = cells(first.text, SPACES);
        // In a single column, only its value tells a count from a heap.
        let is_count = names.len() > 1 || count == (1 + lines.count()).into();
        let layout = Layout { is_order_of_cases: true, ..Layout::new(SPACES, names, first.number, wanted) };
        (is_count && query.len() == layout.names.len() && are_numbers(&query)).then_some(layout)
    }

    /// Whether the file is a judge's, which is a count and then only queries.
    pub(super) fn is_judges(&self, skipped: &SkippedLines) -> bool {
        self.header.is_none() && skipped.count.is_some()
    }

    /// Fails if the user's `fields` put one of this header's names in another column.
    fn check_same_order(&self, input: &Input, fields: &[String]) -> Result<()> {
        if fields.iter().zip(&self.names).any(|(field, name)| field != name && fields.contains(name)) {
            let cause = phrase!["the header and ", Setting::Fields, " put the columns in different orders"];
            return Err(input.error(self.line, cause, phrase!["leave out ", Setting::Fields]));
        }
        Ok(())
    }

    /// Each opening line that may be the header under this delimiter, with its score.
    fn possible_headers(opening: &[Line], delimiter: u8, wanted: &Wanted) -> Vec<(HeaderScore, Layout)> {
        let records = opening_records(opening, delimiter);
        let is_remark_record =
            |record: &Record| opening.iter().any(|line| line.number == record.line && is_remark(line.text));
        let mut headers = Vec::new();
        for (index, record) in records.iter().enumerate() {
            if record.cells.len() > 1 && are_numbers(&record.cells) {
                break;
            }
            let mut names = wanted.variables(&record.cells);
            if delimiter == SPACES {
                names.retain(|name| !name.is_empty());
            }
            let layout = Layout {
                header: Some(record.cells.clone()),
                ..Layout::new(delimiter, names, record.line, wanted)
            };
            if layout.used.is_empty() {
                continue;
            }
            let width = layout.names.len();
            let is_count = |record: &Record| width > 1 && lone_number(&record.cells).is_some();
            let next_row =
                records[index + 1..].iter().find(|next| !is_count(next) && !is_remark_record(next));
            let next_cells = next_row.map_or(&[][..], |next| &next.cells);
            let score = HeaderScore {
                has_number_below: layout.count_numbers(next_cells) > 0,
                used_columns: layout.used.len(),
                is_as_wide_as_next: next_cells.len() == width,
            };
            // A remark is more often prose, so it must fit the rows and name everything.
            let mut expected = wanted.names.iter().chain(wanted.usual_fields.iter().flatten());
            let is_convincing = score.is_as_wide_as_next && expected.all(|name| layout.names.contains(name));
            if is_convincing || !is_remark_record(record) {
                headers.push((score, layout));
            }
        }
        headers
    }

    /// The layout of a file whose columns have these `names`, found from its first row.
    fn without_header(
        input: &Input,
        opening: &[Line],
        names: Vec<String>,
        wanted: &Wanted,
    ) -> Result<Layout> {
        let lines: Vec<_> = opening.iter().copied().filter(|line| !is_remark(line.text)).collect();
        let first_row = |delimiter: u8| {
            let mut records = opening_records(&lines, delimiter).into_iter();
            records.find(|record| is_row(&record.cells, names.len())).map(|record| (record.line, delimiter))
        };
        if let Some((line, delimiter)) =
            DELIMITERS.into_iter().filter_map(first_row).min_by_key(|&(line, _)| line)
        {
            return Ok(Layout::new(delimiter, names, line, wanted));
        }
        match lines.iter().find(|line| cells(line.text, SPACES).len() > 1).or(lines.last()) {
            Some(suspect) => Err(wrong_width(input, suspect.number, &names)),
            None => Err(Error::input("the file has no values")),
        }
    }

    /// Whether a point must be a decimal point. Commas between the cells rule out a comma for decimals.
    pub(super) fn has_decimal_point(&self) -> bool {
        self.delimiter == b',' && self.names.len() > 1
    }

    /// How many of the columns in use hold a number in this row.
    fn count_numbers(&self, cells: &[String]) -> usize {
        self.used.iter().filter(|&&column| cells.get(column).is_some_and(|cell| is_number(cell))).count()
    }

    /// Whether a line that begins with `#` is a row after all. It is if it has a label like `#2`, or if a
    /// spreadsheet has left `#N/A` or `####` in place of a value.
    fn is_row_with_hash(&self, text: &str, cells: &[String]) -> bool {
        let first = &cells[0];
        let Some(after_hash) = first.strip_prefix('#') else { return false };
        if !text.contains("# ") && self.count_numbers(cells) == self.used.len() {
            return true;
        }
        let is_error_code = !after_hash.is_empty()
            && !after_hash.contains(|letter: char| letter.is_lowercase() || letter == ' ')
            && !is_number(after_hash);
        let stands_for_value =
            first.contains(['/', '!', '?']) || (cells.len() == self.names.len() && are_numbers(&cells[1..]));
        // A word alone on its line, such as `#TODO`, is a remark.
        let is_lone_word = cells.len() == 1 && first.ends_with(char::is_alphabetic) && !first.contains('/');
        is_error_code && stands_for_value && !is_lone_word
    }

    /// Gives `take` each row, and returns what the other lines were.
    pub(super) fn for_each_row(
        &self,
        input: &Input,
        mut take: impl FnMut(Record) -> Result<()>,
    ) -> Result<SkippedLines> {
        let mut skipped = SkippedLines::default();
        let mut has_row = false;
        let mut lines = numbered_lines(input);
        while let Some(line) = lines.next() {
            let line_cells = cells(line.text, self.delimiter);
            if is_blank(line.text) || line_cells.is_empty() {
                continue;
            }
            let is_above_rows = line.number < self.line;
            // Below the header, `3,` is a row with an empty cell and not a count.
            let is_undivided = self.names.len() > 1 && !line.text.trim().contains(char::from(self.delimiter));
            let may_be_count = (is_above_rows || is_undivided) && !has_row && skipped.count.is_none();
            if self.header.as_ref() == Some(&line_cells) {
                continue;
            } else if is_remark(line.text)
                && (is_above_rows || !self.is_row_with_hash(line.text, &line_cells))
            {
                skipped.remarks.push(line.number);
            } else if may_be_count && let Some(rows) = lone_number(&line_cells) {
                skipped.count = Some(StatedCount { line: line.number, rows });
            } else if !is_above_rows {
                let cells = match open_cell(line.text, self.delimiter) {
                    Some(_) => self.cells_of_long_row(input, line, &mut lines)?,
                    None => line_cells,
                };
                if self.header.as_ref() != Some(&cells) {
                    has_row = true;
                    take(Record { line: line.number, cells })?;
                }
            } else if DELIMITERS.into_iter().any(|delimiter| are_numbers(&cells(line.text, delimiter))) {
                return Err(wrong_width(input, line.number, &self.names));
            } else {
                skipped.titles.push(line.number);
            }
        }
        Ok(skipped)
    }

    /// The cells of a row in which a quoted cell goes on over `following` lines. A stray quote looks the same, so
    /// this fails if a line inside the quotes would itself read as a row.
    fn cells_of_long_row<'a>(
        &self,
        input: &Input,
        first: Line,
        following: &mut impl Iterator<Item = Line<'a>>,
    ) -> Result<Vec<String>> {
        let reads_as_row = |text: &String| {
            self.count_numbers(&cells(&text.replace('"', ""), self.delimiter)) >= self.used.len().min(2)
        };
        match LongRow::read(first.text, following.map(|line| line.text), self.delimiter) {
            Some(row) if !row.quoted_lines.iter().any(reads_as_row) => Ok(cells(&row.text, self.delimiter)),
            _ => {
                let cause = "a quote opens a cell here, and is not closed before the next row";
                Err(input.error(first.number, cause, "close the quote, or remove it"))
            }
        }
    }

    /// Fails if a stated count disagrees with the number of rows, or if the first value may be such a count.
    pub(super) fn check_count(&self, input: &Input, skipped: &SkippedLines, row_count: usize) -> Result<()> {
        if let ([name], None, None, 2..) = (&self.names[..], &self.header, &skipped.count, row_count) {
            let first_row = numbered_lines(input).find(|line| line.number == self.line);
            let first_value = first_row.and_then(|line| lone_number(&cells(line.text, self.delimiter)));
            let rows_after = row_count - 1;
            if first_value == Some(rows_after.into()) {
                let cause =
                    format!("{rows_after} may be the number of rows after it, or the first value of {name}");
                let fix = format!(
                    "add a header line `{name}`: above it if it is a value, below it if it is a count"
                );
                return Err(input.error(self.line, cause, fix));
            }
        }
        match &skipped.count {
            Some(count) if count.rows != row_count.into() => {
                let cause = format!("the count says {} rows, but {row_count} follow", count.rows);
                let fix = "correct the count or remove it, and check that the file is whole";
                Err(input.error(count.line, cause, fix))
            }
            _ => Ok(()),
        }
    }
}

/// The error for a line that does not have one cell for each of the `names`.
fn wrong_width(input: &Input, line: u64, names: &[String]) -> Error {
    let cause = format!("this line does not hold the {} values {}", names.len(), names.join(", "));
    let fix = phrase!["give each row one value for each column, or name the columns with ", Setting::Fields];
    input.error(line, cause, fix)
}

/// The error for a file that has no column with any of the `names`.
pub(super) fn missing_columns(input: &Input, line: u64, names: &[String]) -> Error {
    let Some(example) = names.first() else {
        let fix = phrase!["leave out ", Setting::Input, ", or a NAME=VALUES"];
        return input.error(line, "every variable already has values, so nothing uses the file", fix);
    };
    let fields = format!(" {}, or give values, as in {example}=1..10", names.join(","));
    let fix = phrase!["add a header line, or name the columns in order with ", Setting::Fields, fields];
    input.error(line, format!("no column is named {}", names.join(" or ")), fix)
}
