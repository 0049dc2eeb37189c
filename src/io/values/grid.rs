//! Reads a grid, in which one coordinate runs down and another across. Either edge may hold labels.

use super::Labels;
use super::evidence::{are_distinct, could_be_labels, could_be_positions, rises, rises_by, states_size};
use super::page::{Fields, Page};
use super::reading::{Choice, Entry, Reading, Support, Visitor, next_variable, usual_variables};
use super::sheet::{Cell, Row, Rows};
use super::vocabulary::{Roles, Subject, could_be_variable};
use crate::error::Result;
use crate::lang::is_name;

/// One way to divide some rows into labels and values.
#[derive(Clone)]
struct Grid<'a> {
    labels: Labels,
    /// The row that labels the columns.
    header: Option<Row<'a>>,
    /// The number of cells in the header before its labels.
    corner_width: usize,
    /// The rows of values.
    rows: Rows<'a>,
    /// The number of labels at the start of each row.
    label_count: usize,
    /// The names that the file gives to the coordinates, with the one that runs across last.
    names: Vec<Option<&'a str>>,
    /// Whether a corner, colons or the like show that the labels are labels.
    is_marked: bool,
    /// Whether a word in the corner is a variable, even if it could name values, as `score` does.
    has_variable_in_corner: bool,
}

pub(super) fn readings<'a>(page: &Page<'a>) -> Vec<Reading<'a>> {
    let has_size = has_size_line(page.body);
    let rows = page.body.skip(usize::from(has_size));
    let grids = match Grid::marked(rows) {
        Some(grid) => grid.with_each_meaning_of_corner(page),
        None => Labels::ALL
            .into_iter()
            .filter_map(|labels| Grid::unmarked(rows, labels, page.labels.is_some()))
            .collect(),
    };
    let is_wide_table = grids.iter().any(|grid| grid.is_wide_table(page));
    let could_be_records = !has_size && could_be_positions(rows);
    let mut readings = Vec::new();
    for grid in grids.into_iter().filter(|grid| page.labels.is_none_or(|labels| labels == grid.labels)) {
        let is_shown = grid.is_marked || grid.is_wide_table(page);
        let support = match &page.fields {
            Fields::Positions(_) => continue,
            Fields::Table(names) if Roles::of(names).variables.len() != grid.dimensions() => continue,
            _ if page.labels.is_some() => Support::Evident,
            Fields::Table(_) if is_shown => Support::Evident,
            Fields::Table(_) if grid.looks_labelled(rows) => Support::Likely,
            _ if is_shown && !grid.may_be_something_else(page) => Support::Evident,
            _ if is_shown => Support::Possible,
            Fields::Values(_) if grid.is_nested() && rows.is_rectangle() && !could_be_records => {
                Support::Evident
            }
            Fields::Absent
                if !is_wide_table
                    && !could_be_records
                    && grid.looks_labelled(rows)
                    && grid.looks_whole(page) =>
            {
                Support::Likely
            }
            _ => Support::Possible,
        };
        // Labels such as 0, 10 and 20 before rows of ten values may be those of one long run.
        let could_be_run = grid.could_be_wrapped_run();
        let wants_run = matches!(page.fields, Fields::Values(_));
        if could_be_run && (wants_run || (matches!(page.fields, Fields::Absent) && page.labels.is_none())) {
            readings.push(grid.wrapped_run(page, support));
        }
        if !(could_be_run && wants_run) {
            readings.push(grid.reading(page, support, has_size));
        }
    }
    readings
}

/// Whether the first row states the numbers of rows and columns below it.
fn has_size_line(body: Rows) -> bool {
    let rows = body.skip(1);
    let (Some(first), Some(next)) = (body.first(), rows.first()) else { return false };
    let Some(sizes) = first.cells().take(3).map(Cell::number).collect::<Option<Vec<_>>>() else {
        return false;
    };
    let (height, width) = (rows.len(), rows.iter().map(Row::width).fold(0, usize::max));
    let states_both = |down: i128, across: i128| states_size(down, height) && states_size(across, width);
    let stands_apart = first.width() < next.width() || !next.has_number();
    stands_apart
        && first.key_count() == 0
        && first.punctuation().depth == 0
        && match sizes[..] {
            [size] => states_size(size, height),
            // Two labels over a grid of two columns rise, and are indented.
            [_, _] if width == 3 && sizes[0] < sizes[1] && first.padded_length() > 0 => false,
            [one, other] => states_both(one, other) || states_both(other, one),
            _ => false,
        }
}

/// The number of words before the numbers of a header, as in `k,0,1,2` or `x\y 0 1 2`.
fn corner_width(row: Row) -> usize {
    let is_corner = |cell: &Cell| cell.word().is_some_and(|word| !word.starts_with('#'));
    let width = row.cells().take_while(is_corner).count();
    if width < row.width() && row.cells_from(width).all(Cell::is_number) { width } else { 0 }
}

impl<'a> Grid<'a> {
    /// The grid whose labels the file marks, by a corner that is no number or by a colon after each row's label.
    fn marked(all: Rows<'a>) -> Option<Grid<'a>> {
        let (first, second) = (all.first()?, all.get(1));
        let corner_width = corner_width(first);
        let mut grid = Grid {
            labels: Labels::Both,
            header: Some(first),
            corner_width,
            rows: all.skip(1),
            label_count: corner_width,
            names: first.cells().take(corner_width).map(Cell::word).chain([None]).collect(),
            is_marked: true,
            has_variable_in_corner: false,
        };
        if corner_width > 0 {
            let corner = first.cell(0).word()?;
            if let Some((down, across)) = corner.split_once(['\\', '/']).filter(|_| corner_width == 1) {
                grid.names = vec![Some(down), Some(across.trim_start_matches('\\'))];
            } else if let Some(down) =
                second.filter(|row| row.width() == 1).and_then(|row| row.cell(0).word())
            {
                // pandas names the columns in the corner, and the rows on a line of their own.
                grid.names = vec![Some(down), Some(corner)];
                grid.rows = all.skip(2);
            } else if second?.name(0).is_some() {
                // The rows name their own parameters, so this is a sideways table and the corner names the heap.
                return None;
            }
            return grid.rows.first()?.cell(0).is_number().then_some(grid);
        }
        if first.key_count() > 0 {
            (grid.labels, grid.header, grid.rows) = (Labels::Rows, None, all);
        } else if !first.cells().all(Cell::is_number) {
            return None;
        }
        // The first row may also have the name of the whole table.
        let keyed = grid.rows.get(1).or(grid.rows.first()).filter(|row| row.key_count() > 0)?;
        grid.label_count = keyed.key_count();
        grid.names = (0..grid.label_count)
            .map(|column| keyed.name(column))
            .chain([grid.header.and_then(|row| row.name(0))])
            .collect();
        // A key with one value is a position, and so is one with several named results.
        let has_named_results =
            keyed.punctuation().names.iter().any(|&(column, _)| column > keyed.key_count());
        let has_few_values = |row: Row| row.width() <= row.key_count() + 1;
        let is_record = has_named_results
            || 2 * grid.rows.iter().filter(|&row| has_few_values(row)).count() > grid.rows.len();
        (!is_record).then_some(grid)
    }

    /// The grid as each meaning of its corner makes it. A script may write `sg` there for its values, and
    /// `table --wide` writes it for a parameter of that name.
    fn with_each_meaning_of_corner(self, page: &Page) -> Vec<Grid<'a>> {
        let with_variable = Grid { has_variable_in_corner: true, ..self.clone() };
        if page.sheet.caption.is_some() {
            return vec![with_variable];
        }
        let is_csv = self.header.is_some_and(|header| header.punctuation().separator == Some(','));
        let is_doubtful =
            |name: &str| is_name(name) && could_be_variable(name) && Subject::of(name) < Subject::Unnamed;
        if is_csv && matches!(page.fields, Fields::Absent) && self.values_name().is_some_and(is_doubtful) {
            vec![with_variable, self]
        } else {
            vec![self]
        }
    }

    /// The word over or before the labels of the rows, if it names the values.
    fn values_name(&self) -> Option<&'a str> {
        let is_known = |name: &&str| name.len() > 1 && Subject::of(name) != Subject::Unknown;
        self.names[0].filter(is_known).filter(|_| self.label_count == 1 && !self.has_variable_in_corner)
    }

    /// The grid with these `labels`, where nothing marks them. Unless it `is_asked` for, they must look like labels.
    fn unmarked(all: Rows<'a>, labels: Labels, is_asked: bool) -> Option<Grid<'a>> {
        let first = all.first()?;
        let has_header = matches!(labels, Labels::Both | Labels::Columns);
        let label_count = usize::from(matches!(labels, Labels::Both | Labels::Rows));
        let rows = all.skip(usize::from(has_header));
        let width = rows.iter().map(Row::width).max()?;
        let has_blank_corner = labels == Labels::Both && first.width() + 1 == width;
        let corner_width = label_count - usize::from(has_blank_corner);
        let names_only_first = |row: Row| row.punctuation().names.iter().all(|&(column, _)| column == 0);
        if !all.iter().all(|row| row.key_count() == 0 && names_only_first(row)) || width <= label_count {
            return None;
        }
        let has_labels = (!has_header || could_be_labels(first.cells_from(corner_width)))
            && (label_count == 0 || could_be_labels(rows.column(0)));
        // Over rows of several lengths, a number in the corner cannot be told from the first label.
        let fits_header = !has_header
            || has_blank_corner
            || (first.width() == width && (label_count == 0 || rows.is_rectangle()));
        if !fits_header || !(is_asked || (has_labels && all.len() > 1 && width > label_count + 1)) {
            return None;
        }
        let row_name = rows.first()?.name(0).filter(|_| label_count > 0);
        Some(Grid {
            labels,
            header: has_header.then_some(first),
            corner_width,
            rows,
            label_count,
            names: if labels == Labels::Columns && rows.len() == 1 {
                vec![None]
            } else {
                vec![row_name, None]
            },
            is_marked: has_blank_corner && has_labels && rows.len() > 1 && rows.is_rectangle(),
            has_variable_in_corner: false,
        })
    }

    fn dimensions(&self) -> usize {
        self.names.len()
    }

    fn is_nested(&self) -> bool {
        self.rows.iter().all(|row| row.punctuation().depth > 0)
    }

    /// Whether this is what `table --wide` writes for one game: a row of heaps, and a row of values.
    fn is_wide_table(&self, page: &Page) -> bool {
        let (1, Some(heaps), Some(values)) = (self.dimensions(), self.header, self.rows.first()) else {
            return false;
        };
        // A grid of two rows of Nim also begins with 0, 1, 2, and goes on with other values that never repeat.
        let could_be_nim = heaps.cell(0) == Cell::Number(0)
            && values.cell(0) != Cell::Number(0)
            && are_distinct(values.cells());
        let is_csv = heaps.punctuation().separator == Some(',') && heaps.punctuation().depth == 0;
        let has_heaps = heaps.width() > 2 && rises(heaps.cells()) && !heaps.punctuation().ends_with_comma;
        page.sheet.caption.is_some() || (is_csv && has_heaps && !could_be_nim)
    }

    /// Whether the punctuation of `all` the rows agrees with this choice of labels.
    fn looks_labelled(&self, all: Rows) -> bool {
        // People put no labels inside nested lists, though two lists may be heaps and their values.
        if self.is_nested() {
            return self.labels == Labels::None || self.dimensions() == 1;
        }
        let is_ruled = |offset: usize| all.get(offset).is_some_and(|row| row.punctuation().follows_rule);
        let has_ruled_header = is_ruled(1)
            && all.len() > 2
            && !is_ruled(2)
            && all.first().is_some_and(|row| rises(row.cells_from(1)));
        self.header.is_some() || !has_ruled_header
    }

    /// Whether the rows make a rectangle or a triangle, and show no sign of being one run or several grids.
    fn looks_whole(&self, page: &Page) -> bool {
        let rows = self.rows;
        let (Some(first), Some(last)) = (rows.first(), rows.last()) else { return false };
        let growth = |(row, next): (Row, Row)| next.width() as isize - row.width() as isize;
        let step = rows.pairs().next().map_or(0, growth);
        let is_regular = (step == 0 || step == 1 || (step > 1 && rows.len() > 2))
            && rows.pairs().all(|pair| growth(pair) == step);
        let is_one_list = first.punctuation().ends_with_comma && !last.punctuation().ends_with_comma;
        // Unspaced values are often wrapped at a round number.
        let may_be_wrapped = first.punctuation().is_unspaced
            && self.labels == Labels::None
            && step == 0
            && rows.len() != first.width()
            && (first.width() % 10 == 0 || rows.len() == 2);
        // Only the first row may have a name that the others lack, which is then that of the whole table.
        let has_other_names =
            rows.pairs().any(|(row, next)| next.name(0).is_some() && row.name(0) != next.name(0));
        let may_end_with_heaps = rows.len() == 2 && last.width() > 3 && rises_by(last.cells(), 1);
        let has_losing_rows = page.speaks_of_losses() && rows.iter().all(|row| rises(row.cells()));
        is_regular
            && !(is_one_list
                || may_be_wrapped
                || has_other_names
                || has_losing_rows
                || may_end_with_heaps
                || rows.has_blocks())
    }

    /// Whether rows with marked labels may still be no grid. Each may list the losing heaps of one game, be a
    /// numbered position, or begin on the diagonal.
    fn may_be_something_else(&self, page: &Page) -> bool {
        let rows = self.rows;
        let are_lists = rows.iter().all(|row| rises(row.cells_from(self.label_count)))
            && page.subject(None) >= Subject::Lose;
        let are_tuples = rows
            .iter()
            .all(|row| row.punctuation().bracket == Some('(') && row.width() <= self.label_count + 3);
        let shrinks = rows.len() > 2 && rows.pairs().all(|(row, next)| row.width() == next.width() + 1);
        self.header.is_none() && (are_lists || are_tuples || shrinks)
    }

    /// Whether each row's label is the heap of its first value in one long run.
    fn could_be_wrapped_run(&self) -> bool {
        let Some(first) = self.rows.first() else { return false };
        let has_offsets = |header: Row| {
            header.cell(self.corner_width) == Cell::Number(0)
                && rises_by(header.cells_from(self.corner_width), 1)
        };
        let is_parameter = |name: &str| {
            is_name(name) && self.corner_width + usize::from(self.header.is_none()) > 0 && name != "n"
        };
        self.label_count == 1
            && (self.rows.len() > 1 || self.header.is_none())
            && first.width() > 2
            && rises_by(self.rows.column(0), first.width() as i128 - 1)
            && self.header.is_none_or(has_offsets)
            && !self.names[0].is_some_and(is_parameter)
    }

    fn variables(&self, page: &Page) -> Vec<String> {
        if let Fields::Table(names) = &page.fields {
            return Roles::of(names).variables.into_iter().map(|column| names[column].clone()).collect();
        }
        let is_variable = |name: &&str| {
            is_name(name)
                && (name.len() == 1
                    || self.label_count > 1
                    || self.has_variable_in_corner
                    || Subject::of(name) == Subject::Unknown)
        };
        let names: Vec<_> =
            self.names.iter().map(|name| name.filter(is_variable).map(str::to_lowercase)).collect();
        let Some((across, down)) = names.split_last() else { return Vec::new() };
        match down.iter().cloned().collect::<Option<Vec<_>>>() {
            Some(mut variables) => {
                variables.push(across.clone().unwrap_or_else(|| next_variable(&variables)));
                variables
            }
            None => usual_variables(names.len()),
        }
    }

    fn subject(&self, page: &Page) -> Subject {
        let table_name = |row: Row<'a>| row.name(0).filter(|_| self.names[0].is_none());
        let before_values = self.rows.first().and_then(|row| row.name(self.label_count).or(table_name(row)));
        page.subject(before_values.or(self.values_name()))
    }

    fn reading(self, page: &Page<'a>, support: Support, has_size: bool) -> Reading<'a> {
        let description = match self.labels {
            Labels::Columns if self.dimensions() == 1 => "a row of heaps above a row of values",
            Labels::Both => "a grid with labels",
            Labels::Rows => "a grid with a label before each row",
            Labels::Columns => "a grid with a label above each column",
            Labels::None => "a grid with no labels",
        };
        let variables = self.variables(page);
        let first = page.first;
        Reading {
            description: if has_size {
                format!("{description}, below its size")
            } else {
                description.to_string()
            },
            support,
            choice: Choice::of(&variables, Some(self.labels)),
            variables,
            subject: self.subject(page),
            uses_first: self.labels != Labels::Both && self.dimensions() > 1,
            first_line: page.body.first().map_or(1, Row::line),
            walk: Box::new(move |visit| self.walk(first, visit)),
        }
    }

    fn wrapped_run(&self, page: &Page<'a>, support: Support) -> Reading<'a> {
        let grid = self.clone();
        let walk = move |visit: Visitor<'_, 'a>| {
            grid.walk(0, &mut |entry| {
                visit(Entry::new(entry.line, &[entry.position.iter().sum()], entry.value))
            })
        };
        Reading {
            description: "a run of values with a heap before each line".to_string(),
            choice: Choice::of(&[], Some(self.labels)),
            variables: usual_variables(1),
            uses_first: false,
            walk: Box::new(walk),
            ..self.clone().reading(page, support, false)
        }
    }

    /// Visits every value. A coordinate with no labels counts from `first`.
    fn walk(&self, first: i128, visit: Visitor<'_, 'a>) -> Result<()> {
        let Some(widest) = self.rows.iter().max_by_key(|row| row.width()) else { return Ok(()) };
        let mut header = self.header;
        let mut position = vec![0; self.dimensions()];
        for (index, row) in (first..).zip(self.rows.iter()) {
            // A long or wide table comes in blocks, each under its own header.
            if header.is_some_and(|header| header.cell(0).word().is_some() && header.cell(0) == row.cell(0)) {
                header = Some(row);
                continue;
            }
            self.check_row(row, header, widest, index == first)?;
            position[0] = index;
            for (column, coordinate) in position.iter_mut().enumerate().take(self.label_count) {
                *coordinate = row.number(column)?;
            }
            let line = row.line();
            for (offset, cell) in row.cells_from(self.label_count).enumerate() {
                position[self.dimensions() - 1] = match header {
                    Some(header) => header.number(self.corner_width + offset)?,
                    None => first + offset as i128,
                };
                visit(Entry::new(line, &position, cell))?;
            }
        }
        Ok(())
    }

    /// Fails if the columns of a row's values are not certain.
    fn check_row(&self, row: Row, header: Option<Row>, widest: Row, is_first: bool) -> Result<()> {
        let punctuation = row.punctuation();
        let value_count = row.width().saturating_sub(self.label_count);
        if header.is_some_and(|header| value_count > header.width() - self.corner_width) {
            return Err(row.error(
                "this row does not fit the header",
                "give it its labels, and a value for each column",
            ));
        }
        let first = self.rows.first().unwrap_or(row).punctuation();
        let has_other_form = punctuation.key_count != first.key_count
            || punctuation.depth != first.depth
            || (self.label_count > 0 && punctuation.depth == 0 && punctuation.names != first.names);
        if has_other_form {
            return Err(
                row.error("this row is not written like the first", "put # before a line that is no row")
            );
        }
        if !is_first && punctuation.opened > 1 {
            let fix = "print one position and its value on each line, under a header such as x,y,z,grundy";
            return Err(row.error("these lists are nested too deeply for a grid", fix));
        }
        let is_shifted =
            row.padded_length() >= widest.padded_length().max(1) && punctuation.separator != Some('|');
        if row.width() < widest.width()
            && is_shifted
            && header.is_none_or(|header| value_count < header.width() - self.corner_width)
        {
            let cause = "spaces stand for some cells of this row, so its columns are not certain";
            return Err(row.error(cause, "write - in each empty cell"));
        }
        // Two tabs between all the values only space them out.
        if header.is_none()
            && value_count > 2
            && row.cells_from(self.label_count).skip(1).step_by(2).all(|cell| cell == Cell::BLANK)
        {
            return Err(
                row.error("every second cell of this row is empty", "put one separator between the values")
            );
        }
        Ok(())
    }
}
