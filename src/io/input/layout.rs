//! Working out a file's shape: its delimiter, its columns' names, any count, and where its rows begin.

use std::cmp::Reverse;

use num_bigint::BigInt;

use super::text::{Record, SPACES, records};
use super::{Input, Wanted, number};
use crate::error::{Error, Result};
use crate::phrase::{Setting, phrase};

const DELIMITERS: [u8; 5] = [b',', b'\t', b';', b'|', SPACES];
/// PointList that may come before the first row of values.
const PREAMBLE: usize = 40;

pub(super) struct Layout {
    pub(super) delimiter: u8,
    pub(super) names: Vec<String>,
    /// The line of the header, or else of the first row.
    pub(super) line: u64,
    /// The records before the first row.
    skipped: usize,
    header: Option<Record>,
    /// The line and value of a number of rows stated before them.
    count: Option<(u64, BigInt)>,
    /// Whether that number may be the first row.
    may_be_row: bool,
}

/// Whether it was meant as a number, readable or not: such a cell is never passed over as a title.
fn is_numeric(cell: &str) -> bool {
    cell.trim_start_matches(['-', '−', '+', '(']).starts_with(|letter: char| letter.is_ascii_digit())
}

/// A remark, or a Markdown fence; but `#N/A` and `####` are what a spreadsheet left of a value.
fn is_comment(record: &Record) -> bool {
    let first = &record.cells[0];
    let is_lost_value =
        first.len() > 1 && !first.contains(|letter: char| letter.is_lowercase() || letter == ' ');
    (first.starts_with('#') && !is_lost_value) || first.starts_with("```")
}

fn lone_number(record: &Record) -> Option<(u64, BigInt)> {
    if let [cell] = &record.cells[..] { Some((record.line, number::parse(cell, false).ok()?)) } else { None }
}

impl Layout {
    pub(super) fn find(input: &Input, wanted: &Wanted) -> Result<Layout> {
        let starts: [Vec<Record>; 5] =
            DELIMITERS.map(|delimiter| records(&input.text, delimiter).take(PREAMBLE).collect());
        let Some(first) = starts[0].first().or(starts[4].first()) else {
            return Err(input.error(
                1,
                "the file is empty",
                "put a header such as `n,k` on the first line, and a point on each line after it",
            ));
        };
        let headed = Layout::from_header(&starts, wanted);
        let layout = match (&input.fields, headed, &wanted.usual_fields) {
            (Some(fields), Some(headed), _)
                if fields
                    .iter()
                    .zip(&headed.names)
                    .any(|(field, name)| field != name && fields.contains(name)) =>
            {
                return Err(input.error(
                    headed.line,
                    phrase!["the header and ", Setting::Fields, " put the columns in different orders"],
                    phrase!["leave out ", Setting::Fields],
                ));
            }
            (None, Some(headed), _) => headed,
            (Some(fields), ..) | (None, None, Some(fields)) => {
                Layout::from_fields(input, wanted, &starts, fields)?
            }
            (None, None, None) => return Err(unnamed(input, first.line, wanted)),
        };
        if !layout.names.iter().any(|name| wanted.names.contains(name)) {
            return Err(unnamed(input, layout.line, wanted));
        }
        Ok(layout)
    }

    /// The row that names most of what is wanted. A title may name as much, but no numbers lie under it.
    fn from_header(starts: &[Vec<Record>], wanted: &Wanted) -> Option<Layout> {
        let candidates = DELIMITERS
            .into_iter()
            .zip(starts)
            .flat_map(|(delimiter, start)| (0..start.len()).map(move |index| (delimiter, start, index)));
        let scored = candidates.filter_map(|(delimiter, start, index)| {
            let names: Vec<String> = start[index]
                .cells
                .iter()
                .map(|cell| wanted.variable(cell))
                .filter(|name| delimiter != SPACES || !name.is_empty())
                .collect();
            let columns: Vec<usize> =
                (0..names.len()).filter(|&column| wanted.names.contains(&names[column])).collect();
            let is_row = |record: &Record| {
                columns.iter().all(|&column| record.cells.get(column).is_some_and(|cell| is_numeric(cell)))
            };
            // PointList above it would be lost, so it is no header.
            if columns.is_empty()
                || start[..index].iter().any(|record| {
                    record.cells.len() > 1 && record.cells.len() == names.len() && is_row(record)
                })
            {
                return None;
            }
            let next = start[index + 1..].iter().find(|record| !is_comment(record));
            let score = (
                next.is_some_and(is_row),
                columns.len(),
                next.is_some_and(|next| next.cells.len() == names.len()),
                Reverse(start[index].line),
            );
            let mut counts = start[..index].iter().filter_map(lone_number);
            let layout = Layout {
                delimiter,
                names,
                line: start[index].line,
                skipped: index + 1,
                header: Some(start[index].clone()),
                count: counts.next(),
                may_be_row: false,
            };
            counts.next().is_none().then_some((score, layout))
        });
        scored.min_by_key(|(score, _)| Reverse(*score)).map(|(_, layout)| layout)
    }

    fn from_fields(
        input: &Input,
        wanted: &Wanted,
        starts: &[Vec<Record>],
        fields: &[String],
    ) -> Result<Layout> {
        let is_row = |record: &Record| {
            record.cells.len() == fields.len()
                && !is_comment(record)
                && record.cells.iter().any(|cell| is_numeric(cell))
        };
        let numbers = |record: &Record| record.cells.iter().filter(|cell| is_numeric(cell)).count();
        let found = DELIMITERS
            .into_iter()
            .zip(starts)
            .filter_map(|(delimiter, start)| Some((delimiter, start, start.iter().position(is_row)?)));
        let mismatch = |record: &Record| {
            let cause = format!("this line does not hold the {} values {}", fields.len(), fields.join(", "));
            input.error(
                record.line,
                cause,
                phrase![
                    "give each row one value for each column, or name the columns with ",
                    Setting::Fields
                ],
            )
        };
        let Some((delimiter, start, index)) = found.min_by_key(|&(_, start, index)| start[index].line) else {
            let lines = &starts[4];
            let suspect = lines
                .iter()
                .find(|record| lone_number(record).is_none() && numbers(record) > 0)
                .or(lines.last());
            return Err(suspect.map_or_else(|| Error::input("the file has no values"), mismatch));
        };
        // Above the rows there may be titles and one count, but no other numbers.
        let mut numeric = start[..index].iter().filter(|record| is_numeric(&record.cells[0]));
        let count =
            numeric.next().map(|record| lone_number(record).ok_or_else(|| mismatch(record))).transpose()?;
        if let Some(record) = numeric.next() {
            return Err(mismatch(record));
        }
        let may_be_row = fields.len() == 1 && index == 0;
        let count = if may_be_row { lone_number(&start[0]) } else { count };
        let names: Vec<String> = fields.iter().map(|field| wanted.variable(field)).collect();
        Ok(Layout {
            delimiter,
            names,
            line: start[index].line,
            skipped: index,
            header: None,
            count,
            may_be_row,
        })
    }

    /// A comma between cells rules out a comma for decimals.
    pub(super) fn has_decimal_point(&self) -> bool {
        self.delimiter == b',' && self.names.len() > 1
    }

    /// The rows of values. Files that were joined repeat their header.
    pub(super) fn rows(&self, text: &str) -> impl Iterator<Item = Record> {
        let is_header =
            |record: &Record| self.header.as_ref().is_some_and(|header| header.cells == record.cells);
        let is_remark = |record: &Record| {
            is_comment(record)
                && !record.cells.iter().skip(1).any(|cell| is_numeric(cell) && self.delimiter != SPACES)
        };
        records(text, self.delimiter)
            .skip(self.skipped)
            .filter(move |record| !is_header(record) && !is_remark(record))
    }

    pub(super) fn check_count(&self, input: &Input, rows: usize) -> Result<()> {
        match &self.count {
            Some((line, count)) if self.may_be_row && rows > 1 && *count == (rows - 1).into() => {
                let name = &self.names[0];
                let fix = format!(
                    "add a header line `{name}`: above it if it is a value, below it if it is a count"
                );
                Err(input.error(
                    *line,
                    format!("{count} may be the number of rows after it, or the first value of {name}"),
                    fix,
                ))
            }
            Some((line, count)) if !self.may_be_row && *count != rows.into() => Err(input.error(
                *line,
                format!("the count says {count} rows, but {rows} follow"),
                "correct the count or remove it, and check that the file is whole",
            )),
            _ => Ok(()),
        }
    }
}

fn unnamed(input: &Input, line: u64, wanted: &Wanted) -> Error {
    let mut names: Vec<&str> = Vec::new();
    wanted
        .names
        .iter()
        .for_each(|name| names.extend((!names.contains(&name.as_str())).then_some(name.as_str())));
    if names.is_empty() {
        return input.error(
            line,
            "every variable already has values, so nothing uses the file",
            phrase!["leave out ", Setting::Input, ", or a NAME=VALUES"],
        );
    }
    let cause = format!("no column is named {}", names.join(" or "));
    input.error(
        line,
        cause,
        phrase![
            "add a header line, or name the columns in order with ",
            Setting::Fields,
            format!(" {}", names.join(","))
        ],
    )
}
