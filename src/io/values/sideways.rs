//! Reads a table whose heaps run across, as `table` writes it in text and Markdown:
//!
//! ```text
//! k = 3
//!
//! n        0 1 2 3
//! outcome  L W W W
//! grundy   0 1 2 3
//! ```
//!
//! The heaps may be wrapped into blocks. The parameters are in a heading above the blocks, or before each row.

use super::Labels;
use super::columns::Parts;
use super::page::{Fields, Page};
use super::reading::{Choice, Entry, Reading, Support, Visitor, next_variable};
use super::sheet::{Cell, Row, Rows, Sheet};
use super::vocabulary::{Roles, Subject};
use crate::error::{Error, Result};

/// A row with a word before its cells.
#[derive(Clone, Copy)]
struct Labelled<'a> {
    label: &'a str,
    row: Row<'a>,
    /// The column of the first cell after the label.
    start: usize,
}

impl<'a> Labelled<'a> {
    fn of(row: Row<'a>) -> Option<Labelled<'a>> {
        match (row.name(0), row.cell(0).word()) {
            // The cells of `next` are not read. They have brackets, and may begin with the word `split`.
            (Some(label), _) | (_, Some(label)) if label.split(' ').next() == Some("next") => {
                Some(Labelled { label: "next", row, start: 0 })
            }
            _ if row.key_count() > 0 => None,
            (Some(label), _) => Some(Labelled { label, row, start: 0 }),
            (None, label) => Some(Labelled { label: label?, row, start: 1 }),
        }
    }

    fn len(self) -> usize {
        self.row.width() - self.start
    }

    fn cell(self, offset: usize) -> Cell<'a> {
        self.row.cell(self.start + offset)
    }

    fn number(self, offset: usize) -> Result<i128> {
        self.row.number(self.start + offset)
    }
}

/// The names of the parameters that the first `count` cells of a row give, if all of them are named numbers.
fn parameter_names(row: Row, count: usize) -> Option<Vec<String>> {
    let name =
        |column: usize| row.name(column).filter(|_| row.cell(column).is_number()).map(str::to_lowercase);
    (0..count).map(name).collect()
}

/// The names in a heading such as `a = 1, b = 2`.
fn heading_names(row: Row) -> Option<Vec<String>> {
    parameter_names(row, row.width())
}

fn stray_row(row: Row) -> Error {
    row.error(
        "this row is not like the others",
        "give every block the same rows, and put # before any other line",
    )
}

/// Fails unless a row has one value for each heap.
fn check_length(row: Row, found: usize, expected: usize) -> Result<()> {
    if found == expected {
        return Ok(());
    }
    Err(row.error(format!("this row has {found} values for {expected} heaps"), "give each heap one value"))
}

/// The rows of the table. Its first heading, and a first row with only one heap, look like titles.
fn table_rows<'a>(page: &Page<'a>) -> Rows<'a> {
    let all = page.sheet.rows();
    if page.sheet.caption.is_some() {
        return all;
    }
    let heading = page.titles.last().and_then(heading_names);
    let is_repeated = heading.is_some() && page.body.iter().any(|row| heading_names(row) == heading);
    all.skip(page.titles.len() - usize::from(is_repeated))
}

pub(super) fn reading<'a>(page: &Page<'a>) -> Option<Reading<'a>> {
    if matches!(page.fields, Fields::Positions(_)) || page.labels.is_some_and(|labels| labels != Labels::Both)
    {
        return None;
    }
    let rows = table_rows(page);
    let parameters = heading_names(rows.first()?);
    let block = rows.skip(usize::from(parameters.is_some()));
    let heaps = Labelled::of(block.first()?).filter(|heaps| {
        heaps.len() > 0
            && heaps.row.cells_from(heaps.start).all(Cell::is_number)
            && heaps.row.punctuation().names.len() <= 1
    });
    let is_heap_row = |heaps: &Labelled| {
        heaps.label.len() == 1 || Subject::of(heaps.label) == Subject::Unknown || page.sheet.caption.is_some()
    };
    let mut reading = match heaps.filter(is_heap_row) {
        Some(heaps) => {
            let below = block.get(1)?;
            match parameter_names(below, below.key_count()) {
                Some(names)
                    if parameters.is_none() && (below.key_count() > 0 || below.cell(0) == Cell::BLANK) =>
                {
                    with_parameters_in_rows(page, rows, heaps, names)
                }
                _ => in_blocks(page, rows, block, parameters.unwrap_or_default())?,
            }
        }
        None => with_runs_under_headings(page, rows, parameters?)?,
    };
    if let Fields::Table(names) = &page.fields {
        let variables: Vec<_> =
            Roles::of(names).variables.into_iter().map(|column| names[column].clone()).collect();
        (variables.len() == reading.variables.len()).then(|| reading.variables = variables)?;
        reading.subject = page.subject(None);
    }
    Some(reading)
}

fn new_reading<'a>(
    rows: Rows,
    variables: Vec<String>,
    subject: Subject,
    walk: impl Fn(Visitor<'_, 'a>) -> Result<()> + 'a,
) -> Reading<'a> {
    Reading {
        description: "rows of values below their heaps".to_string(),
        support: Support::Evident,
        choice: Choice::of(&[], None),
        variables,
        subject,
        uses_first: false,
        first_line: rows.first().map_or(1, Row::line),
        walk: Box::new(walk),
    }
}

/// The first row of each line. The cells of `next` have brackets, which make further rows.
fn lines(rows: Rows<'_>) -> impl Iterator<Item = Row<'_>> {
    rows.first()
        .into_iter()
        .chain(rows.pairs().filter(|(row, next)| row.line() != next.line()).map(|(_, next)| next))
}

/// Reads blocks in which each row is one column of the table.
fn in_blocks<'a>(
    page: &Page<'a>,
    rows: Rows<'a>,
    first_block: Rows<'a>,
    parameters: Vec<String>,
) -> Option<Reading<'a>> {
    let mut block: Vec<Labelled> = Vec::new();
    for row in lines(first_block) {
        let is_heading = !parameters.is_empty() && heading_names(row).as_ref() == Some(&parameters);
        match Labelled::of(row).filter(|_| !is_heading) {
            Some(labelled) if block.iter().all(|above| above.label != labelled.label) => block.push(labelled),
            _ => break,
        }
    }
    if block.len() < 2 {
        return None;
    }
    let labels: Vec<_> = block.iter().map(|labelled| labelled.label.to_string()).collect();
    let mut roles =
        if page.sheet.caption.is_some() { Roles::as_table_writes(&labels) } else { Roles::of(&labels) };
    if roles.value.is_none() {
        roles = roles.with_last_as_value(|place| page.subject(Some(&labels[place])));
    }
    let parts = Parts::choose(page, &labels, &roles, |place| block[place].cell(0));
    let across = parts.variables.iter().map(|&place| labels[place].to_lowercase());
    let variables: Vec<_> = parameters.iter().cloned().chain(across).collect();
    if parts.variables.is_empty() {
        return None;
    }
    let (sheet, subject, dimensions) = (page.sheet, parts.subject, variables.len());
    let walk = move |visit: Visitor<'_, 'a>| {
        let mut position = vec![0; dimensions];
        let mut block = Vec::new();
        for row in lines(rows) {
            if block.is_empty() && !parameters.is_empty() && heading_names(row).as_ref() == Some(&parameters)
            {
                read_parameters(row, &mut position[..parameters.len()])?;
                continue;
            }
            let labelled = Labelled::of(row).filter(|labelled| labelled.label == labels[block.len()]);
            block.push(labelled.ok_or_else(|| stray_row(row))?);
            if block.len() == labels.len() {
                visit_block(&std::mem::take(&mut block), &parts, &mut position, sheet, visit)?;
            }
        }
        block.first().map_or(Ok(()), |heaps| {
            Err(heaps.row.error("this block lacks a row", "check that the file is whole"))
        })
    };
    Some(new_reading(rows, variables, subject, walk))
}

fn read_parameters(row: Row, parameters: &mut [i128]) -> Result<()> {
    for (column, parameter) in parameters.iter_mut().enumerate() {
        *parameter = row.number(column)?;
    }
    Ok(())
}

/// Visits each column of a block. The `position` begins with the parameters.
fn visit_block<'a>(
    block: &[Labelled<'a>],
    parts: &Parts,
    position: &mut [i128],
    sheet: &Sheet,
    visit: Visitor<'_, 'a>,
) -> Result<()> {
    let values = block[parts.value];
    let parameter_count = position.len() - parts.variables.len();
    for &place in &parts.variables {
        check_length(values.row, values.len(), block[place].len())?;
    }
    let line = values.row.line();
    for offset in 0..values.len() {
        for (coordinate, &place) in position[parameter_count..].iter_mut().zip(&parts.variables) {
            *coordinate = block[place].number(offset)?;
        }
        let is_drawn = parts.is_drawn(sheet, line, |place| block[place].cell(offset))?;
        visit(Entry { line, position, value: values.cell(offset), is_drawn })?;
    }
    Ok(())
}

/// Reads rows such as `k = 3 | L | W` below a row of heaps. With no parameters, such a row has an empty label.
fn with_parameters_in_rows<'a>(
    page: &Page<'a>,
    rows: Rows<'a>,
    first_heaps: Labelled<'a>,
    parameters: Vec<String>,
) -> Reading<'a> {
    let variables = [parameters.clone(), vec![first_heaps.label.to_lowercase()]].concat();
    let walk = move |visit: Visitor<'_, 'a>| {
        let mut position = vec![0; parameters.len() + 1];
        let mut heaps = first_heaps;
        for row in rows.iter() {
            if let Some(labelled) = Labelled::of(row).filter(|labelled| labelled.label == heaps.label) {
                heaps = labelled;
                continue;
            }
            let has_label = !parameters.is_empty() || row.cell(0) == Cell::BLANK;
            if !has_label || parameter_names(row, row.key_count()).as_ref() != Some(&parameters) {
                return Err(stray_row(row));
            }
            read_parameters(row, &mut position[..parameters.len()])?;
            let start = parameters.len().max(1);
            check_length(row, row.width() - start, heaps.len())?;
            for (offset, cell) in row.cells_from(start).enumerate() {
                position[parameters.len()] = heaps.number(offset)?;
                visit(Entry::new(row.line(), &position, cell))?;
            }
        }
        Ok(())
    };
    new_reading(rows, variables, page.subject(None), walk)
}

/// Reads headings such as `k = 3`, each with one run of values on the line below it.
fn with_runs_under_headings<'a>(
    page: &Page<'a>,
    rows: Rows<'a>,
    parameters: Vec<String>,
) -> Option<Reading<'a>> {
    let first_run = rows.get(1).filter(|row| row.width() > 2 && heading_names(*row).is_none())?;
    heading_names(rows.get(2)?).filter(|names| *names == parameters)?;
    let variables = [parameters.clone(), vec![next_variable(&parameters)]].concat();
    let subject = page.subject(first_run.name(0));
    let could_be_heaps = subject >= Subject::Lose
        && rows.skip(1).iter().step_by(2).all(|row| super::evidence::rises(row.cells()));
    let first = page.first;
    let walk = move |visit: Visitor<'_, 'a>| {
        let mut position = vec![0; parameters.len() + 1];
        for (index, heading) in rows.iter().enumerate().step_by(2) {
            let is_run =
                |row: &Row| row.key_count() == 0 && row.punctuation().names == first_run.punctuation().names;
            let run = rows
                .get(index + 1)
                .filter(is_run)
                .filter(|_| heading_names(heading).as_ref() == Some(&parameters));
            let run = run.ok_or_else(|| stray_row(heading))?;
            read_parameters(heading, &mut position[..parameters.len()])?;
            for (heap, cell) in (first..).zip(run.cells()) {
                position[parameters.len()] = heap;
                visit(Entry::new(run.line(), &position, cell))?;
            }
        }
        Ok(())
    };
    Some(Reading {
        description: "a run of values below each heading".to_string(),
        support: if could_be_heaps { Support::Possible } else { Support::Evident },
        uses_first: true,
        ..new_reading(rows, variables, subject, walk)
    })
}
