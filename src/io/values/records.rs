//! Finds the columns of a file that has one position in each row, and their names.

use std::collections::HashSet;

use super::MOST_COORDINATES;
use super::evidence::{lone_number, states_size};
use super::page::Page;
use super::sheet::{Cell, Row, Rows};
use super::vocabulary::{Roles, Subject, is_value_word};
use crate::error::Result;
use crate::io::input::summary;
use crate::text::counted;

/// Longer names by which a header with no separators can be told from a title.
const HEAP_NAMES: [&str; 8] = ["heap", "pile", "size", "stones", "tokens", "position", "pos", "index"];
/// A sentence such as `heap 3 is a losing position` has at most this many cells.
const LONGEST_SENTENCE: usize = 12;

/// Rows that all have the same columns.
#[derive(Clone)]
pub(super) struct Records<'a> {
    pub(super) rows: Rows<'a>,
    /// The columns that hold something. The others repeat one word, or are empty.
    pub(super) columns: Vec<usize>,
    /// For each of those columns, the name that the header or the rows give it.
    pub(super) names: Vec<Option<String>>,
    /// The name of the whole table, as in `sg = {0: 0, 1: 1}`.
    pub(super) label: Option<&'a str>,
    pub(super) has_header: bool,
    pub(super) first_line: u64,
    /// The number of cells in a whole row.
    width: usize,
    header_row: Option<Row<'a>>,
    /// The row that states how many rows follow.
    count_row: Option<Row<'a>>,
}

/// Whether these words name columns, and are no title that happens to have as many words.
fn is_header(names: &[String], is_separated: bool) -> bool {
    let is_short = |name: &String| {
        name.trim_end_matches(char::is_numeric).chars().count() == 1
            || HEAP_NAMES.contains(&name.to_lowercase().as_str())
    };
    let roles = Roles::of(names);
    let are_variables_short = roles.variables.iter().all(|&column| is_short(&names[column]));
    let has_usual_order = roles.variables.first() == Some(&0);
    let has_exact_name =
        names.iter().any(|name| ["win", "lose", "grundy", "score", "value"].contains(&name.as_str()));
    is_separated
        || (!roles.variables.is_empty() && are_variables_short)
        || (has_usual_order && (has_exact_name || is_short(&names[0])))
}

/// The names in a row that could be the header of rows with this many cells.
fn header_names(row: Row, below: Rows) -> Option<Vec<String>> {
    let width = below.first()?.width();
    if row.has_number() || !row.punctuation().names.is_empty() || row.punctuation().is_unspaced {
        return None;
    }
    let mut names: Vec<_> = row.cells().map(Cell::text).collect();
    let is_separated = row.punctuation().separator.is_some();
    if names.len() < 2 || !is_header(&names, is_separated) {
        return None;
    }
    // pandas prints an index column that has no name.
    if names.len() + 1 == width && row.padded_length() > 0 {
        names.insert(0, String::new());
    }
    // Between separators, a row may end early if its last cells are empty.
    let is_meant = is_separated && below.first()?.punctuation().separator.is_some();
    (names.len() == width || is_meant).then_some(names)
}

/// The names in a remark such as `# n grundy`.
fn remark_names(remark: &str, width: usize) -> Option<Vec<String>> {
    let names: Vec<_> =
        remark.split([',', ';', ' ', '\t']).filter(|name| !name.is_empty()).map(String::from).collect();
    let roles = Roles::of(&names);
    let fits = names.len() == width && roles.value.is_some() && roles.variables.first() == Some(&0);
    (fits && is_header(&names, false)).then_some(names)
}

impl<'a> Records<'a> {
    pub(super) fn find(page: &Page<'a>) -> Option<Records<'a>> {
        let mut rows = page.body;
        let take_count = |rows: &mut Rows<'a>| {
            let row = rows.first().filter(|&row| {
                lone_number(row).is_some() && rows.get(1).is_some_and(|next| next.width() > 1)
            })?;
            *rows = rows.skip(1);
            Some(row)
        };
        let mut count_row = take_count(&mut rows);
        let mut header_row = page.titles.last();
        if !rows.first()?.has_number() && rows.get(1).is_some_and(Row::has_number) {
            header_row = rows.first();
            rows = rows.skip(1);
            count_row = count_row.or_else(|| take_count(&mut rows));
        }
        let first = rows.first()?;
        let names = header_row.and_then(|row| header_names(row, rows));
        if names.is_none()
            && header_row.is_some_and(|row| row.line() >= page.body.first().map_or(0, Row::line))
        {
            return None;
        }
        let header_row = header_row.filter(|_| names.is_some());
        let in_remark = || {
            remark_names(page.sheet.opening_remarks.last()?, first.width()).filter(|_| page.titles.len() == 0)
        };
        let header = names.or_else(in_remark);
        let width = header.as_ref().map_or(first.width(), Vec::len);
        // A name that only the first row has stands before the whole table.
        let later = rows.get(1).filter(|second| second.punctuation().names.is_empty());
        let label = match &first.punctuation().names[..] {
            [(_, name)] if later.is_some() => Some(name.as_str()),
            [(0, _)] if rows.len() == 1 && first.key_count() == 0 => return None,
            _ => None,
        };
        let mut records = Records {
            label,
            rows,
            columns: Vec::new(),
            names: Vec::new(),
            has_header: header.is_some(),
            first_line: [header_row, count_row]
                .into_iter()
                .flatten()
                .map(Row::line)
                .fold(first.line(), u64::min),
            width,
            header_row,
            count_row,
        };
        match header {
            Some(names) => {
                records.columns = (0..width).collect();
                records.names = names.into_iter().map(Some).collect();
            }
            None if width <= LONGEST_SENTENCE => {
                records.find_names_in_rows(later.filter(|_| label.is_some()).unwrap_or(first))
            }
            None => return None,
        }
        let has_names = records.names.iter().any(Option::is_some);
        let is_narrow = records.columns.len() <= MOST_COORDINATES + 1;
        (records.columns.len() > 1 && (has_names || is_narrow || page.has_fields(records.columns.len())))
            .then_some(records)
    }

    /// Takes the names that each row repeats, as in `n=3 g=1` or `heap 3 grundy 1`.
    fn find_names_in_rows(&mut self, first: Row) {
        let mut word_before = None;
        for column in 0..self.width {
            let cell = first.cell(column);
            let is_fixed_word = cell.word().is_some_and(|word| {
                let introduces_value = !is_value_word(word) || first.cell(column + 1).is_number();
                column + 1 < self.width
                    && introduces_value
                    && first.name(column).is_none()
                    && self.rows.len() > 1
                    && self.rows.column(column).all(|below| below == cell)
            });
            if is_fixed_word {
                // Only a known word names the values, since others are often part of a sentence.
                let is_name =
                    |word: &&str| Subject::of(word) < Subject::Unnamed || (word.len() == 1 && *word != "a");
                word_before = cell.word().filter(is_name).or(word_before);
            } else {
                self.columns.push(column);
                self.names.push(first.name(column).or(word_before.take()).map(String::from));
            }
        }
    }

    /// Whether the header gives each column a name of its own between separators, which no title above a grid does.
    pub(super) fn has_csv_header(&self) -> bool {
        let is_whole = |header: Row| {
            let names: HashSet<_> =
                header.cells().filter_map(Cell::word).filter(|name| !name.is_empty()).collect();
            header.punctuation().separator.is_some()
                && names.len() == header.width()
                && self.rows.iter().take(2).any(|row| row.width() == header.width())
        };
        self.header_row.is_some_and(is_whole)
    }

    /// The cells of the column that has this index among [`columns`](Records::columns).
    pub(super) fn column(&self, index: usize) -> impl Iterator<Item = Cell<'a>> + Clone + use<'a> {
        self.rows.column(self.columns[index])
    }

    /// Whether two neighbouring rows agree in all of the columns with these indices.
    pub(super) fn repeats_position(&self, indices: &[usize]) -> bool {
        self.rows.pairs().any(|(row, next)| {
            indices
                .iter()
                .map(|&index| self.columns[index])
                .all(|column| row.cell(column) == next.cell(column))
        })
    }

    /// Gives `take` each row, and fails at one that differs in form from the first.
    pub(super) fn for_each(&self, mut take: impl FnMut(Row<'a>) -> Result<()>) -> Result<()> {
        let Some(first) = self.rows.first().map(Row::punctuation) else { return Ok(()) };
        let mut count = 0;
        for row in self.rows.iter() {
            if self.header_row.is_some_and(|header| row.cells().eq(header.cells())) {
                continue;
            }
            if row.cells().filter_map(Cell::word).any(|word| !is_value_word(word) && summary::is_label(word))
            {
                return Err(
                    row.error("this row holds totals or averages, and is no position", "remove any total")
                );
            }
            let punctuation = row.punctuation();
            let may_end_early = self.has_header && punctuation.separator.is_some();
            let has_same_width = row.width() == self.width || (row.width() < self.width && may_end_early);
            let has_same_names =
                punctuation.names == first.names || (self.label.is_some() && punctuation.names.is_empty());
            if !has_same_width || !has_same_names || punctuation.key_count != first.key_count {
                let cause = format!("this is no row of the table's {}", counted(self.width, "column"));
                return Err(row.error(
                    cause,
                    "give each row one cell for each column, and put # before any other line",
                ));
            }
            take(row)?;
            count += 1;
        }
        match self.count_row.and_then(|row| Some((row, lone_number(row)?))) {
            Some((row, stated)) if stated != count as i128 && !states_size(stated, count) => {
                let cause = format!("the count says {stated} rows, but {count} follow");
                Err(row.error(cause, "correct the count or remove it, and check that the file is whole"))
            }
            _ => Ok(()),
        }
    }
}
