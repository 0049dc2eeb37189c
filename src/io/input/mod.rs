//! Points and heaps from the rows of a file, as people save them. What is ambiguous is refused.

mod layout;
mod number;
mod text;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use crate::error::{Error, Result};
use crate::games::subtraction::HEAP;
use crate::sweep::{Computed, PointList};
use layout::Layout;
use text::Record;

/// A column named like a computed value, such as `win`, is the variable with this before its name.
const GIVEN: &str = "input_";

/// Labels of the rows that spreadsheets add under a table.
const SUMMARIES: [&str; 6] = ["total", "totals", "grand total", "subtotal", "sum", "average"];

#[derive(Clone, Debug)]
pub(crate) struct Input {
    /// For messages.
    name: String,
    text: String,
    /// The columns' names from `--fields`, in lower case.
    pub(crate) fields: Option<Vec<String>>,
    /// The columns' names if there is neither a header nor `--fields`.
    pub(crate) default_fields: Option<Vec<String>>,
}

/// The variable that a column's heading stands for.
fn variable(heading: &str) -> String {
    let name = heading.trim_start_matches(['#', ' ']).to_lowercase();
    if Computed::named(&name).is_some() { format!("{GIVEN}{name}") } else { name }
}

impl Input {
    pub(crate) fn new(name: &str, bytes: &[u8]) -> Result<Input> {
        let text = text::decode(bytes).map_err(|error| error.at(name))?;
        Ok(Input { name: name.to_string(), text, fields: None, default_fields: None })
    }

    /// The file's text, decoded: all that the rows depend on.
    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    fn error(&self, line: u64, cause: impl std::fmt::Display, fix: impl std::fmt::Display) -> Error {
        Error::input(cause).at(format!("{}, line {line}", self.name)).help(fix)
    }

    /// The columns that `wanted` names. The others may hold anything, but none may be `assigned` already.
    pub(crate) fn read(&self, wanted: &[String], assigned: &[&str]) -> Result<PointList> {
        let layout = Layout::find(self, wanted)?;
        let mut columns: Vec<(usize, &String)> = Vec::new();
        for (index, name) in layout.names.iter().enumerate() {
            if assigned.contains(&name.as_str()) {
                return Err(self.error(
                    layout.line,
                    format!("`{name}` is both a column and given as {name}=…"),
                    "keep one of the two",
                ));
            }
            if columns.iter().any(|column| column.1 == name) {
                return Err(self.error(
                    layout.line,
                    format!("two columns are named `{name}`"),
                    "rename or remove one",
                ));
            }
            columns.extend(wanted.contains(name).then_some((index, name)));
        }
        let names: Vec<String> =
            columns.iter().map(|column| column.1.clone()).filter(|name| name != HEAP).collect();
        let mut rows =
            PointList { heaps: (names.len() < columns.len()).then(Vec::new), names, ..PointList::default() };
        for record in layout.rows(&self.text) {
            self.add(&record, &layout, &columns, &mut rows)?;
        }
        layout.check_count(self, rows.count)?;
        if rows.count == 0 {
            return Err(self.error(layout.line, "there is no row of values", "put one point on each line"));
        }
        Ok(rows)
    }

    fn add(
        &self,
        record: &Record,
        layout: &Layout,
        columns: &[(usize, &String)],
        rows: &mut PointList,
    ) -> Result<()> {
        let (found, expected) = (record.cells.len(), layout.names.len());
        // Between spaces, a missing cell would move the others into the wrong columns.
        if found > expected || (found < expected && layout.delimiter == text::SPACES) {
            let fix = "give each row one cell for each column; quote a cell that holds the separator";
            return Err(self.error(
                record.line,
                format!("this row has {found} cells, but there are {expected} columns"),
                fix,
            ));
        }
        if let Some(label) = record
            .cells
            .iter()
            .find(|cell| SUMMARIES.contains(&cell.trim_end_matches(':').to_lowercase().as_str()))
        {
            return Err(self.error(
                record.line,
                format!("this row is labelled {label:?}, and so may be no point"),
                "remove the row, or the label",
            ));
        }
        for &(index, name) in columns {
            let cell = record.cells.get(index).map_or("", String::as_str);
            let wrong = |cause: &str, fix: &str| {
                let shown: String = cell.chars().take(40).collect();
                self.error(record.line, format!("column `{name}` holds {shown:?}: {cause}"), fix)
            };
            let value =
                number::parse(cell, layout.has_decimal_point()).map_err(|(cause, fix)| wrong(&cause, fix))?;
            match rows.heaps.as_mut().filter(|_| name == HEAP) {
                Some(heaps) => heaps.push(
                    BigUint::try_from(value)
                        .map_err(|_| wrong("a heap cannot be negative", "heaps count from 0"))?,
                ),
                None => {
                    rows.values.push(value.magnitude().to_i128().and(value.to_i128()).ok_or_else(|| {
                        wrong("this does not fit in 128 bits", "only the heap n can be larger")
                    })?)
                }
            }
        }
        rows.count += 1;
        Ok(())
    }
}
