//! Points and heaps from the rows of a file, as people save them. What is ambiguous is refused.

mod layout;
mod number;
mod text;

use std::fs::File;
use std::io::Read;
use std::path::Path;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use crate::error::{Error, Result};
use crate::games::Schema;
use crate::limits::Limits;
use crate::phrase::{Phrase, Setting, phrase};
use crate::sweep::PointList;
use layout::Layout;
use text::Record;

/// A column named like a computed value, such as `win`, is the variable with this before its name.
const GIVEN: &str = "input_";

/// Labels of the rows that spreadsheets add under a table.
const SUMMARIES: [&str; 6] = ["total", "totals", "grand total", "subtotal", "sum", "average"];

/// An input file and its rows take about this many times its size in memory.
const GROWTH: u64 = 4;

/// The text of a file whose rows are points. A query reads the columns that it uses.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Input {
    /// The columns' names in lower case, if the file has no header.
    pub fields: Option<Vec<String>>,
    /// As it was given; `-` is standard input.
    pub(crate) path: String,
    text: String,
}

/// What a query asks of a file.
pub(crate) struct Wanted<'a> {
    pub(crate) names: &'a [String],
    /// These have values already, so they cannot be columns.
    pub(crate) assigned: &'a [&'a str],
    /// The columns' names if there is neither a header nor `fields`.
    pub(crate) usual_fields: Option<Vec<String>>,
    pub(crate) schema: &'a Schema,
}

impl Wanted<'_> {
    /// The variable that a column's heading stands for.
    fn variable(&self, heading: &str) -> String {
        let name = heading.trim_start_matches(['#', ' ']).to_lowercase();
        if self.schema.reading(&name).is_some() { format!("{GIVEN}{name}") } else { name }
    }
}

fn name(path: &str) -> &str {
    if path == "-" { "standard input" } else { path }
}

impl Input {
    /// `name` is for messages.
    pub fn new(name: &str, bytes: &[u8]) -> Result<Input> {
        let text = text::decode(bytes).map_err(|error| error.in_file(self::name(name), None))?;
        Ok(Input { path: name.to_string(), text, fields: None })
    }

    /// Reads a file, or standard input for `-`.
    pub fn open(path: &Path, limits: Limits) -> Result<Input> {
        let (given, most) = (path.display().to_string(), limits.memory.max(Limits::DEFAULT.memory) / GROWTH);
        let mut bytes = Vec::new();
        let mut read = |source: &mut dyn Read| source.take(most + 1).read_to_end(&mut bytes);
        let read = if given == "-" {
            read(&mut std::io::stdin())
        } else {
            File::open(path).and_then(|mut file| read(&mut file))
        };
        read.map_err(|error| Error::io(format!("read {}", name(&given)), &error))?;
        if bytes.len() as u64 > most {
            return Err(Error::input(format!(
                "{} is larger than the limit of {} MB",
                name(&given),
                most >> 20
            ))
            .help(phrase![
                "split it; ",
                Setting::MaxMemory,
                " raises the limit to a quarter of its size"
            ]));
        }
        Input::new(&given, &bytes)
    }

    /// The file's text, decoded: all that the rows depend on.
    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    fn error(&self, line: u64, cause: impl Into<Phrase>, fix: impl Into<Phrase>) -> Error {
        Error::input(cause).in_file(name(&self.path), Some(line)).help(fix)
    }

    /// The columns that `wanted` names. The others may hold anything, but none may be `assigned` already.
    pub(crate) fn read(&self, wanted: &Wanted, heap: &str) -> Result<PointList> {
        let layout = Layout::find(self, wanted)?;
        let mut columns: Vec<(usize, &String)> = Vec::new();
        for (index, name) in layout.names.iter().enumerate() {
            if wanted.assigned.contains(&name.as_str()) {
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
            columns.extend(wanted.names.contains(name).then_some((index, name)));
        }
        let names: Vec<String> =
            columns.iter().map(|column| column.1.clone()).filter(|name| name != heap).collect();
        let mut rows =
            PointList { heaps: (names.len() < columns.len()).then(Vec::new), names, ..PointList::default() };
        for record in layout.rows(&self.text) {
            self.add(&record, &layout, &columns, heap, &mut rows)?;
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
        heap: &str,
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
            match rows.heaps.as_mut().filter(|_| name == heap) {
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
