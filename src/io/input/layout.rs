//! A file's shape, and what each of its lines is. The rule:
//!
//! - The header is the line that names most of the columns in use and has a number under one of them.
//!   With no header, the rows begin at the first line that has as many cells as there are fields.
//! - Above the rows there may be titles and one count. Anywhere there may be remarks, rules and the header again.
//! - Every other line is a row, which must be read or refused.

use std::cmp::Reverse;

use num_bigint::BigInt;

use super::number::{self, is_number};
use super::text::{Record, SPACES, cells};
use super::{Input, Wanted, text};
use crate::error::{Error, Result};
use crate::phrase::{Setting, phrase};

pub(super) const DELIMITERS: [u8; 5] = [b',', b'\t', b';', b'|', SPACES];
/// Lines, other than remarks, that may come before the first row.
const PREAMBLE: usize = 40;

/// Its number from 1, and its text.
type Line<'a> = (u64, &'a str);

pub(super) struct Layout {
    pub(super) delimiter: u8,
    pub(super) names: Vec<String>,
    /// The columns in use.
    pub(super) used: Vec<usize>,
    /// The line of the header, or else of the first row.
    pub(super) line: u64,
    header: Option<Vec<String>>,
}

/// The lines that are neither rows nor empty.
#[derive(Default)]
pub(super) struct Others {
    pub(super) titles: Vec<u64>,
    pub(super) remarks: Vec<u64>,
    /// The line and value of a number of rows stated before them.
    pub(super) count: Option<(u64, BigInt)>,
}

pub(super) fn is_remark(text: &str) -> bool {
    text.trim_start().starts_with('#') || text.trim_start().starts_with("```")
}

/// Empty but for separators, or the rule under the header of a Markdown table.
fn is_blank(text: &str) -> bool {
    let is_rule = text.contains('|') || text.contains("---");
    text.chars().all(|letter| {
        letter.is_whitespace() || ",;|\"".contains(letter) || (is_rule && "-:".contains(letter))
    })
}

fn lone_number(cells: &[String]) -> Option<BigInt> {
    if let [cell] = cells { number::parse(cell, false).ok() } else { None }
}

/// Whether these cells were meant as a row, readable or not.
fn is_row(cells: &[String], width: usize) -> bool {
    let begins_as_number = |cell: &String| {
        cell.trim_start_matches(['-', '−', '+', '(']).starts_with(|c: char| c.is_ascii_digit())
    };
    cells.len() == width && (cells.iter().any(|cell| is_number(cell)) || cells.iter().all(begins_as_number))
}

pub(super) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    (1..).zip(text.lines()).filter(|line| !is_blank(line.1))
}

impl Layout {
    pub(super) fn find(input: &Input, wanted: &Wanted) -> Result<Layout> {
        let mut left = PREAMBLE;
        let is_early =
            |line: &Line| left.checked_sub(usize::from(!is_remark(line.1))).map(|rest| left = rest).is_some();
        let start: Vec<_> = lines(&input.text).take_while(is_early).collect();
        let Some(&(first, _)) = start.first() else {
            let fix = "put a header such as `n,k` on the first line, and a point on each line after it";
            return Err(input.error(1, "the file is empty", fix));
        };
        let headed = DELIMITERS.into_iter().flat_map(|delimiter| Layout::headers(&start, delimiter, wanted));
        let headed = headed.min_by_key(|(score, layout)| (Reverse(*score), layout.line));
        let given = input.fields.as_ref().map(|fields| wanted.variables(fields));
        let layout = match (given, headed, &wanted.usual_fields) {
            (Some(given), Some((_, headed)), _)
                if given.iter().zip(&headed.names).any(|(own, name)| own != name && given.contains(name)) =>
            {
                let cause =
                    phrase!["the header and ", Setting::Fields, " put the columns in different orders"];
                return Err(input.error(headed.line, cause, phrase!["leave out ", Setting::Fields]));
            }
            (Some(given), ..) => Layout::unheaded(input, &start, given, wanted)?,
            (None, Some(((true, ..), headed)), _) | (None, Some((_, headed)), None) => headed,
            (None, _, Some(usual)) => Layout::unheaded(input, &start, usual.clone(), wanted)?,
            (None, None, None) => return Err(unnamed(input, first, wanted.names)),
        };
        if layout.used.is_empty() { Err(unnamed(input, layout.line, wanted.names)) } else { Ok(layout) }
    }

    fn new(
        delimiter: u8,
        names: Vec<String>,
        line: u64,
        header: Option<Vec<String>>,
        wanted: &Wanted,
    ) -> Layout {
        let used = (0..names.len()).filter(|&column| wanted.names.contains(&names[column])).collect();
        Layout { delimiter, names, used, line, header }
    }

    /// Each line that may be the header: whether a number lies under it, how much it names, and whether it
    /// is as wide as the next line.
    fn headers(start: &[Line], delimiter: u8, wanted: &Wanted) -> Vec<((bool, usize, bool), Layout)> {
        let split: Vec<_> =
            start.iter().map(|&(line, text)| (line, is_remark(text), cells(text, delimiter))).collect();
        let is_numbers = |cells: &[String]| cells.len() > 1 && cells.iter().all(|cell| is_number(cell));
        let header = |(index, (line, is_remark, cells)): (usize, &(u64, bool, Vec<String>))| {
            let mut names = wanted.variables(cells);
            names.retain(|name| delimiter != SPACES || !name.is_empty());
            let layout = Layout::new(delimiter, names, *line, Some(cells.clone()), wanted);
            let (width, named) = (layout.names.len(), layout.used.len());
            let next = split[index + 1..]
                .iter()
                .find(|next| !next.1 && (width == 1 || lone_number(&next.2).is_none()));
            let next = next.map_or(&[][..], |next| &next.2);
            let has_number =
                layout.used.iter().any(|&column| next.get(column).is_some_and(|cell| is_number(cell)));
            // A remark is more often prose, so it must fit the rows and name everything.
            let fits = next.len() == width
                && wanted
                    .names
                    .iter()
                    .chain(wanted.usual_fields.iter().flatten())
                    .all(|name| layout.names.contains(name));
            (named > 0 && (fits || !is_remark)).then_some(((has_number, named, next.len() == width), layout))
        };
        split.iter().take_while(|line| !is_numbers(&line.2)).enumerate().filter_map(header).collect()
    }

    fn unheaded(input: &Input, start: &[Line], names: Vec<String>, wanted: &Wanted) -> Result<Layout> {
        let lines = || start.iter().filter(|line| !is_remark(line.1));
        let row = |&(line, text): &Line| {
            Some((line, DELIMITERS.into_iter().find(|&own| is_row(&cells(text, own), names.len()))?))
        };
        let Some((line, delimiter)) = lines().find_map(row) else {
            let suspect = lines().find(|line| cells(line.1, SPACES).len() > 1).or(lines().next_back());
            return Err(suspect.map_or_else(
                || Error::input("the file has no values"),
                |line| mismatch(input, line.0, &names),
            ));
        };
        Ok(Layout::new(delimiter, names, line, None, wanted))
    }

    /// A comma between cells rules out a comma for decimals.
    pub(super) fn has_decimal_point(&self) -> bool {
        self.delimiter == b',' && self.names.len() > 1
    }

    /// Whether a line that begins with `#` is a row after all: one labelled like `#2`, or one in which a
    /// spreadsheet has left `#N/A` or `####` for a value.
    fn is_row_with_hash(&self, text: &str, cells: &[String]) -> bool {
        let first = &cells[0];
        let is_labelled = !text.contains("# ")
            && self.used.iter().all(|&column| cells.get(column).is_some_and(|cell| is_number(cell)));
        let is_code = first.len() > 1
            && !first.contains(|letter: char| letter.is_lowercase() || letter == ' ')
            && !is_number(&first[1..]);
        let stands_for_value = first.contains(['/', '!', '?'])
            || (cells.len() == self.names.len() && cells[1..].iter().all(|cell| is_number(cell)));
        first.starts_with('#')
            && (is_labelled
                || (is_code
                    && stands_for_value
                    && (cells.len() > 1 || !first.ends_with(char::is_alphabetic) || first.contains('/'))))
    }

    /// Gives `take` each row, and says what the other lines were.
    pub(super) fn rows(&self, input: &Input, mut take: impl FnMut(Record) -> Result<()>) -> Result<Others> {
        let (mut others, mut has_row, width) = (Others::default(), false, self.names.len());
        let mut lines = (1..).zip(input.text.lines());
        while let Some((line, text)) = lines.next() {
            let mut record = Record { line, cells: cells(text, self.delimiter) };
            // Below the header, `3,` is a row with an empty cell.
            let may_be_count =
                line < self.line || (width > 1 && !text.trim().contains(char::from(self.delimiter)));
            let count =
                lone_number(&record.cells).filter(|_| may_be_count && !has_row && others.count.is_none());
            if is_blank(text) || record.cells.is_empty() || self.header.as_ref() == Some(&record.cells) {
                continue;
            } else if is_remark(text) && (line < self.line || !self.is_row_with_hash(text, &record.cells)) {
                others.remarks.push(line);
            } else if let Some(count) = count {
                others.count = Some((line, count));
            } else if line >= self.line {
                record.cells = self.whole(input, (line, text), &mut lines)?.unwrap_or(record.cells);
                has_row = true;
                take(record)?;
            } else if DELIMITERS.into_iter().any(|own| cells(text, own).iter().all(|cell| is_number(cell))) {
                return Err(mismatch(input, line, &self.names));
            } else {
                others.titles.push(line);
            }
        }
        Ok(others)
    }

    /// The cells of a row whose quoted cell goes on over further lines, if it does.
    fn whole<'a>(
        &self,
        input: &Input,
        (line, text): Line,
        rest: &mut impl Iterator<Item = Line<'a>>,
    ) -> Result<Option<Vec<String>>> {
        if !text::is_open(text, self.delimiter) {
            return Ok(None);
        }
        let mut whole = text.to_string();
        for (_, more) in rest.take(PREAMBLE) {
            // A line with a number in each column in use may be a row, which the quote must not swallow.
            let own = cells(&more.replace('"', "x"), self.delimiter);
            if self.used.iter().filter(|&&column| own.get(column).is_some_and(|cell| is_number(cell))).count()
                >= self.used.len().min(2)
            {
                break;
            }
            whole = whole + "\n" + more;
            if !text::is_open(&whole, self.delimiter) {
                return Ok(Some(cells(&whole, self.delimiter)));
            }
        }
        Err(input.error(
            line,
            "a quote opens a cell here, and is not closed before the next row",
            "close the quote, or remove it",
        ))
    }

    pub(super) fn check_count(&self, input: &Input, others: &Others, rows: usize) -> Result<()> {
        let first = lines(&input.text)
            .find(|line| line.0 == self.line)
            .filter(|_| self.header.is_none() && self.names.len() == 1);
        if let Some(count) = first
            .and_then(|line| lone_number(&cells(line.1, self.delimiter)))
            .filter(|count| rows > 1 && *count == (rows - 1).into())
        {
            let name = &self.names[0];
            let fix =
                format!("add a header line `{name}`: above it if it is a value, below it if it is a count");
            return Err(input.error(
                self.line,
                format!("{count} may be the number of rows after it, or the first value of {name}"),
                fix,
            ));
        }
        match &others.count {
            Some((line, count)) if *count != rows.into() => {
                let fix = "correct the count or remove it, and check that the file is whole";
                Err(input.error(*line, format!("the count says {count} rows, but {rows} follow"), fix))
            }
            _ => Ok(()),
        }
    }
}

fn mismatch(input: &Input, line: u64, names: &[String]) -> Error {
    let cause = format!("this line does not hold the {} values {}", names.len(), names.join(", "));
    input.error(
        line,
        cause,
        phrase!["give each row one value for each column, or name the columns with ", Setting::Fields],
    )
}

pub(super) fn unnamed(input: &Input, line: u64, names: &[String]) -> Error {
    if names.is_empty() {
        let fix = phrase!["leave out ", Setting::Input, ", or a NAME=VALUES"];
        return input.error(line, "every variable already has values, so nothing uses the file", fix);
    }
    let fields = format!(" {}, or give values, as in {}=1..10", names.join(","), names[0]);
    let fix = phrase!["add a header line, or name the columns in order with ", Setting::Fields, fields];
    input.error(line, format!("no column is named {}", names.join(" or ")), fix)
}
