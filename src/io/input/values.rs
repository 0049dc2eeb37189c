//! A table that some other program made. What is ambiguous is refused, and `fields` settle it.

use super::layout::Layout;
use super::reading::{Reading, VALUES, word};
use super::text::Record;
use super::{Input, TOTALS, Wanted, name, number};
use crate::error::Result;
use crate::games::{Quantity, Schema, Table};
use crate::lang::HEAP;
use crate::text::{counted, joined};

/// Further columns of `table`, and the name of one to skip.
const SKIPPED: [&str; 6] = ["move", "next", "outcome", "draw", "_", ""];

impl Reading<'_> {
    /// One cell to a row, in the columns that `names` give. With no column of values, the positions lose.
    fn columns(&mut self, names: &[String], note: &impl Fn(String)) -> Result<()> {
        let is_value = |name: &String| VALUES.contains(&name.as_str());
        let value = VALUES.iter().find_map(|wanted| names.iter().position(|own| own == wanted));
        let mut used = Vec::from_iter(
            (0..names.len())
                .filter(|&column| !is_value(&names[column]) && !SKIPPED.contains(&names[column].as_str())),
        );
        used.sort_by_key(|&column| names[column] == HEAP);
        let listed = Vec::from_iter(used.iter().chain(&value).map(|&column| names[column].clone()));
        let layout = Layout::find(self.file, &Wanted::plain(&listed, &NO_GAME))?;
        if let Some(name) =
            listed.iter().find(|name| layout.names.iter().filter(|own| own == name).count() > 1)
        {
            return Err(self.file.error(
                layout.line,
                format!("two columns are named `{name}`"),
                "rename or remove one",
            ));
        }
        self.variables = used.iter().map(|&column| names[column].clone()).collect();
        self.variables.extend(used.is_empty().then(|| HEAP.to_string()));
        self.check_names(layout.line)?;
        (self.kind, self.has_decimal_point) =
            (value.map(|column| names[column].clone()), layout.has_decimal_point());
        let others = layout.rows(self.file, |Record { line, cells }| {
            if cells.len() > names.len()
                || (cells.len() < names.len() && layout.delimiter == super::text::SPACES)
                || cells.iter().any(|cell| TOTALS.contains(&cell.to_lowercase().as_str()))
            {
                return Err(self.file.error(
                    line,
                    format!("this is no row of the {}", counted(names.len(), "column")),
                    "give each row one cell for each column, and remove any total",
                ));
            }
            let cell = |column: usize| cells.get(column).map_or("", String::as_str);
            let mut position = used
                .iter()
                .map(|&column| self.number(line, &names[column], cell(column)))
                .collect::<Result<Vec<_>>>()
                .map_err(|error| error.help("a column that is no variable is skipped if its name is `_`"))?;
            position.extend(used.is_empty().then_some(self.values.len() as i128));
            self.add(line, &position, value.map_or("L", cell))
        })?;
        layout.check_count(self.file, &others, self.values.len())?;
        self.file.note_skipped(others.titles, "title", note);
        Ok(())
    }
}

/// In a table, no name is that of a computed value.
static NO_GAME: Schema =
    Schema { coordinates: Vec::new(), quantities: Vec::new(), periodic: Vec::new(), taken: Vec::new() };

impl Input {
    /// `note` hears how it was read.
    pub(crate) fn table(&self, note: impl Fn(String)) -> Result<Table> {
        let (variables, positions, values, lines) = Default::default();
        let mut read = Reading {
            file: self,
            variables,
            kind: None,
            positions,
            values,
            lines,
            has_words: false,
            has_decimal_point: true,
        };
        let named = Input { fields: None, ..self.clone() }.columns(&VALUES.map(String::from), &NO_GAME);
        // A line of words such as `win lose` is no header, and neither is a title.
        let has_more_words = || {
            self.text.split_whitespace().filter(|own| ["win", "lose"].contains(&&*own.to_lowercase())).count()
                > 1
        };
        let is_header = named
            .iter()
            .any(|own| word(own).is_none() || own == HEAP || (named.len() == 1 && !has_more_words()))
            && named.iter().all(|own| !number::is_number(own))
            && named.len() <= 16;
        let as_columns =
            |read: &mut Reading, names: &[String]| read.columns(names, &note).map(|()| "columns");
        let form = match self.fields.as_deref() {
            None if is_header => as_columns(&mut read, &named)?,
            Some(names @ [_, _, ..]) => {
                let (bare, has_values) =
                    (self.bare_lines().ok(), names.iter().any(|own| VALUES.contains(&own.as_str())));
                match bare.filter(|own| {
                    names.len() == 3
                        && VALUES.contains(&names[2].as_str())
                        && !is_header
                        && own.records.iter().filter(|record| record.cells.len() > 3).count() * 2
                            > own.records.len()
                }) {
                    Some(bare) => {
                        read.kind = Some(names[2].clone());
                        read.grid(&bare.records, names[..2].to_vec())?
                    }
                    None if has_values => as_columns(&mut read, names)?,
                    None => as_columns(&mut read, names)
                        .and_then(|_| read.fill())
                        .map(|()| "a list of losing positions")?,
                }
            }
            field => {
                let mut bare = self.bare_lines()?;
                self.note_skipped(std::mem::take(&mut bare.titles), "title", &note);
                read.bare(bare, field.and_then(<[_]>::first))?
            }
        };
        let is_guessed = read.kind.is_none() && !read.has_words;
        let table = read.finish()?;
        let meaning = match table.quantity {
            Quantity::Win if is_guessed => "wins (1) and losses (0) of the player to move",
            Quantity::Win => "wins and losses of the player to move",
            Quantity::Grundy => "Grundy values",
            _ => "plain values",
        };
        let ranges = joined(
            table
                .ranges()
                .iter()
                .map(|own| format!("{} in {}", own.0, crate::text::shortened(own.1.chars(), 40))),
            " and ",
        );
        note(format!(
            "{} is read as {form}: {} of {meaning}, for {ranges}",
            name(&self.path),
            counted(table.values.len(), "cell")
        ));
        Ok(table)
    }
}
