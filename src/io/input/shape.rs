//! A file of values that has no names: a run of them, a grid of rows, or bare columns.

use super::Input;
use super::layout::{DELIMITERS, is_remark, lines};
use super::number::is_number;
use super::reading::{Reading, VALUES, word};
use super::text::{Record, SPACES, cells};
use crate::error::Result;
use crate::lang::HEAP;
use crate::phrase::{Setting, phrase};

/// Lines that may come before the values, as titles.
const TITLES: usize = 5;
/// A number has fewer digits, so a longer word of them is a run of values.
const LONGEST_NUMBER: usize = 11;

fn is_value(cell: &str) -> bool {
    is_number(cell) || word(cell).is_some()
}

/// A line's cells, without the brackets that a program prints round a list. `LWWLW` is a cell for each letter.
fn split(text: &str, has_digit_runs: bool) -> Vec<String> {
    let text = text.replace(['[', ']', '(', ')', '{', '}'], " ").replace('\'', "\"");
    let delimiter = DELIMITERS.into_iter().find(|&own| text.contains(char::from(own))).unwrap_or(SPACES);
    let letters = |cell: String| {
        let each = Vec::from_iter(cell.chars().map(String::from));
        let is_run = each.iter().all(|own| word(own).is_some())
            || (has_digit_runs && cell.bytes().all(|own| own.is_ascii_digit()));
        if is_run && !cell.is_empty() { each } else { vec![cell] }
    };
    cells(&text, delimiter).into_iter().flat_map(letters).collect()
}

pub(super) struct Lines {
    /// The line just above the values, if it names the columns of a grid: some labels, and then numbers.
    pub(super) header: Option<Vec<String>>,
    pub(super) records: Vec<Record>,
    pub(super) titles: Vec<u64>,
    /// Whether each line but the last ends with a comma, as those of one long list do.
    pub(super) is_list: bool,
}

impl Input {
    pub(super) fn bare_lines(&self) -> Result<Lines> {
        let all = Vec::from_iter(
            lines(&self.text).filter(|line| !is_remark(line.1) || line.1.trim_start().starts_with("#N/A")),
        );
        let is_digits = |text: &str| text.trim().bytes().all(|own| own.is_ascii_digit());
        let words = Vec::from_iter(all.iter().map(|line| line.1.trim()).filter(|text| is_digits(text)));
        let is_padded = words.iter().any(|text| text.len() > 1 && text.starts_with('0'));
        let has_digit_runs = is_padded || words.first().is_some_and(|text| text.len() > LONGEST_NUMBER);
        let mut found = Lines { header: None, records: Vec::new(), titles: Vec::new(), is_list: false };
        let mut commas = 0;
        for &(line, text) in &all {
            let cells = split(text, has_digit_runs && is_digits(text));
            let labels = DELIMITERS.into_iter().map(|own| super::text::cells(text, own)).find(|own| {
                let named = own.iter().take_while(|cell| !is_number(cell)).count();
                named > 0
                    && own.len() > named + 1
                    && own[..named].iter().all(|cell| cell.is_empty() || crate::lang::is_name(cell))
                    && own[named..].iter().all(|cell| is_number(cell))
            });
            match cells.iter().find(|cell| !is_value(cell)) {
                _ if found.records.is_empty() && found.header.is_none() && labels.is_some() => {
                    found.header = labels
                }
                None if cells.is_empty() => {}
                None => {
                    commas += usize::from(text.trim_end().ends_with(',') && !text.contains([']', ')', '}']));
                    found.records.push(Record { line, cells });
                }
                Some(_)
                    if found.records.is_empty()
                        && found.titles.len() < TITLES
                        && 2 * cells.iter().filter(|cell| is_value(cell)).count() <= cells.len() =>
                {
                    found.titles.push(line)
                }
                Some(cell) => {
                    let cause = if cell.is_empty() {
                        "a cell is empty".into()
                    } else {
                        format!("{:?} is no value", crate::text::shortened(cell.chars(), 40))
                    };
                    return Err(self.error(line, cause, "write whole numbers, W and L, N and P, or true and false; name columns win, lose, grundy or value"));
                }
            }
        }
        found.is_list = commas > 0 && commas + 1 >= found.records.len();
        Ok(found)
    }
}

impl Reading<'_> {
    /// Says what the lines are.
    pub(super) fn bare(
        &mut self,
        Lines { header, records, is_list, .. }: Lines,
        field: Option<&String>,
    ) -> Result<&'static str> {
        let Some(first) = records.first() else {
            return Err(self.file.error(
                1,
                "the file has no values",
                "put a value for each heap in it, as in LWWLWW or 0 1 2 0 1 2",
            ));
        };
        let (width, all) = (first.cells.len(), || {
            records.iter().flat_map(|record| record.cells.iter().map(|cell| (record.line, cell)))
        });
        let ambiguous = |cause: &str, one: &str, other: &str| {
            Err(self.file.error(
                first.line,
                cause,
                phrase!["add ", Setting::Fields, one, ", or ", Setting::Fields, other],
            ))
        };
        let counts = |column: usize| {
            let values =
                Vec::from_iter(records.iter().map(|record| record.cells[column].parse::<i64>().ok()));
            values.windows(2).all(|pair| pair[0].is_some_and(|own| Some(own + 1) == pair[1]))
        };
        let is_even = records.iter().all(|record| record.cells.len() == width);
        self.kind = field.cloned().filter(|own| VALUES.contains(&own.as_str()));
        self.variables = vec![HEAP.to_string()];
        if let Some(header) = header {
            let labels = header.iter().take_while(|cell| !is_number(cell)).count();
            self.variables = header[..labels]
                .iter()
                .map(|name| if name.is_empty() { "x".into() } else { name.to_lowercase() })
                .collect();
            let heap = if self.variables.iter().any(|own| own == "x" || own == HEAP) { "y" } else { HEAP };
            self.variables.push(heap.into());
            self.check_names(first.line - 1)?;
            for Record { line, cells } in &records {
                if cells.len() > header.len() || cells.len() <= labels {
                    return Err(self.file.error(
                        *line,
                        "this row does not fit the header",
                        "give it its labels, and a value for each column",
                    ));
                }
                let mut position = (0..labels)
                    .map(|column| self.number(*line, &header[column], &cells[column]))
                    .chain([Ok(0)])
                    .collect::<Result<Vec<_>>>()?;
                for (heap, cell) in header.iter().zip(cells).skip(labels) {
                    position[labels] = self.number(first.line - 1, "header", heap)?;
                    self.add(*line, &position, cell)?;
                }
            }
            return Ok("a grid with labels");
        }
        let is_run = records.len() == 1 || is_list || (is_even && width == 1);
        if field.is_some() && self.kind.is_none() {
            self.variables = field.into_iter().cloned().collect();
            self.check_names(first.line)?;
            all().try_for_each(|(line, cell)| {
                self.add(line, &[self.number(line, &self.variables[0], cell)?], "L")
            })?;
            return self.fill().map(|()| "a list of losing heaps");
        }
        if !is_run && is_even && width == 2 && counts(0) {
            records.iter().try_for_each(|Record { line, cells }| {
                self.add(*line, &[self.number(*line, HEAP, &cells[0])?], &cells[1])
            })?;
            return Ok("a heap and its value on each line");
        }
        let is_wrapped = records[..records.len() - 1].iter().all(|record| record.cells.len() == width)
            && !is_even
            && records.len() > 2;
        if is_run || (field.is_some() && is_wrapped) {
            (0..).zip(all()).try_for_each(|(heap, (line, cell))| self.add(line, &[heap], cell))?;
            if field.is_none() && self.values.len() > 2 && self.values.is_sorted_by(|a, b| a < b) {
                return ambiguous(
                    "these numbers only rise, so they may be the losing heaps, or values",
                    " n if they are the heaps that lose",
                    " grundy",
                );
            }
            return Ok("a run of values");
        }
        let has_numbers = all().any(|own| is_number(own.1));
        if field.is_none() && is_wrapped {
            return ambiguous(
                "only the last line is short, so this may be one run of values or a grid",
                " win (or grundy) for a run",
                " x,y,win for a grid",
            );
        }
        if field.is_none()
            && is_even
            && has_numbers
            && (width == 2 || (width <= 5 && records.len() > 3 * width))
        {
            let names = ["n", "k,n", "a,b,n", "a,b,c,n"][width - 2];
            return ambiguous(
                "these columns have no names",
                &format!(" {names},grundy (or win) if the last holds the values"),
                &format!(
                    " {} if each line is a losing position",
                    ["x,y", "x,y,z", "a,b,c,d", "a,b,c,d,e"][width - 2]
                ),
            );
        }
        self.grid(&records, ["x", "y"].map(String::from).to_vec())
    }

    pub(super) fn grid(&mut self, records: &[Record], variables: Vec<String>) -> Result<&'static str> {
        self.variables = variables;
        self.check_names(1)?;
        for (row, Record { line, cells }) in (0..).zip(records) {
            (0..).zip(cells).try_for_each(|(column, cell)| self.add(*line, &[row, column], cell))?;
        }
        Ok("a grid of rows")
    }
}
