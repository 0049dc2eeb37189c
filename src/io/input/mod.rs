//! Points and heaps from the rows of a file, as people save them. What is ambiguous is refused.

mod layout;
mod number;
mod passage;
mod reading;
mod shape;
mod text;
mod values;

use std::fs::File;
use std::io::Read;
use std::path::Path;

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use crate::error::{Error, Result};
use crate::games::Schema;
use crate::lang::Texts;
use crate::limits::Limits;
use crate::phrase::{Phrase, Setting, phrase};
use crate::sweep::PointList;
use crate::text::{counted, joined, shortened};
use layout::Layout;
use text::Record;

/// A column named like a computed value, such as `win`, is the variable with this before its name.
const GIVEN: &str = "input_";

/// Labels of the rows that spreadsheets add under a table.
const TOTALS: [&str; 5] = ["total", "totals", "grand total", "subtotal", "sum"];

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
    /// The judge's own name for the heap, if it has one.
    pub(crate) alias: Option<&'a str>,
    pub(crate) heap: &'a str,
    /// These have values of their own if the file has none.
    pub(crate) optional: &'a [&'a str],
    pub(crate) schema: &'a Schema,
}

impl<'a> Wanted<'a> {
    fn plain(names: &'a [String], schema: &'a Schema) -> Wanted<'a> {
        Wanted { names, assigned: &[], usual_fields: None, alias: None, heap: "", optional: &[], schema }
    }

    /// The variables that columns with these headings stand for.
    fn variables(&self, headings: &[String]) -> Vec<String> {
        let names: Vec<_> =
            headings.iter().map(|heading| heading.trim_start_matches(['#', ' ']).to_lowercase()).collect();
        let alias = self.alias.filter(|alias| {
            !self.names.iter().any(|own| own == alias) && !names.iter().any(|own| own == self.heap)
        });
        let variable = |name: &String| match name {
            _ if self.schema.reading(name).is_some() => format!("{GIVEN}{name}"),
            _ if Some(name.as_str()) == alias => self.heap.to_string(),
            _ => name.clone(),
        };
        names.iter().map(variable).collect()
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

    /// The variables that its columns stand for, as far as these `names` show which line is the header.
    pub(crate) fn columns(&self, names: &[String], schema: &Schema) -> Vec<String> {
        Layout::find(self, &Wanted::plain(names, schema)).map_or(Vec::new(), |layout| layout.names)
    }

    /// The columns that are `wanted`; the others may hold anything. `note` hears of what was skipped or is doubtful.
    pub(crate) fn read(
        &self,
        wanted: &Wanted,
        texts: &mut Texts,
        note: impl Fn(String),
    ) -> Result<PointList> {
        let layout = Layout::find(self, wanted)?;
        self.check_names(&layout, wanted)?;
        let names: Vec<_> = layout
            .used
            .iter()
            .map(|&column| layout.names[column].clone())
            .filter(|name| name != wanted.heap)
            .collect();
        let mut rows = PointList {
            heaps: (names.len() < layout.used.len()).then(Vec::new),
            names,
            ..PointList::default()
        };
        let (mut sums, mut rounded) = (vec![BigInt::ZERO; layout.used.len()], None);
        let others = layout.rows(self, |record| {
            let values = self.values(&record, &layout, texts)?;
            let is_label = |cell: &&String| TOTALS.contains(&cell.trim_end_matches(':').to_lowercase().as_str());
            if let Some(label) = (rows.count > 0 && values == sums).then(|| record.cells.iter().find(is_label)).flatten() {
                let cause = format!("this row is labelled {label:?} and holds the sums of those above it, so it may be no point");
                return Err(self.error(record.line, cause, "remove the row, or the label"));
            }
            for ((value, &column), sum) in values.into_iter().zip(&layout.used).zip(&mut sums) {
                let (name, cell) = (&layout.names[column], &record.cells[column]);
                let wrong = |cause, fix| self.bad_cell(record.line, name, cell, (String::from(cause), fix));
                rounded = rounded.take().or_else(|| number::may_be_rounded(cell).then(|| (record.line, cell.clone())));
                *sum += &value;
                match rows.heaps.as_mut().filter(|_| name == wanted.heap) {
                    Some(heaps) => heaps.push(value.try_into().map_err(|_| wrong("a heap cannot be negative", "heaps count from 0"))?),
                    None => rows.values.push(value.magnitude().to_i128().and(value.to_i128())
                        .ok_or_else(|| wrong("this does not fit in 128 bits", "only the heap n can be larger"))?),
                }
            }
            rows.count += 1;
            Ok(())
        })?;
        layout.check_count(self, &others, rows.count)?;
        if rows.count == 0 {
            return Err(self.error(layout.line, "there is no row of values", "put one point on each line"));
        }
        self.note_skipped(others.titles, "title", &note);
        self.note_skipped(others.remarks, "remark", &note);
        if let Some((line, cell)) = rounded {
            let doubt = "is read as exactly that, but a spreadsheet also writes a longer number so, dropping its last digits";
            note(format!("{}, line {line}: {cell} {doubt}", name(&self.path)));
        }
        Ok(rows)
    }

    fn note_skipped(&self, lines: Vec<u64>, what: &str, note: &impl Fn(String)) {
        if !lines.is_empty() {
            let shown = shortened(joined(lines.iter().take(20), ", ").chars(), 40);
            note(format!("{}: skipped {} (line {shown})", name(&self.path), counted(lines.len(), what)));
        }
    }

    fn check_names(&self, layout: &Layout, wanted: &Wanted) -> Result<()> {
        for (column, name) in layout.names.iter().enumerate() {
            if wanted.assigned.contains(&name.as_str()) {
                return Err(self.error(
                    layout.line,
                    format!("`{name}` is both a column and given as {name}=…"),
                    "keep one of the two",
                ));
            }
            if layout.used.contains(&column) && layout.names[..column].contains(name) {
                return Err(self.error(
                    layout.line,
                    format!("two columns are named `{name}`"),
                    "rename or remove one",
                ));
            }
        }
        let is_missing =
            |name: &&String| !layout.names.contains(name) && wanted.optional.iter().all(|own| own != name);
        // Any other missing name may be misspelt, which the expression that holds it shows best.
        let missing = wanted
            .names
            .iter()
            .filter(is_missing)
            .filter(|name| wanted.usual_fields.iter().flatten().any(|own| own == *name));
        let missing: Vec<_> = missing.cloned().collect();
        if missing.is_empty() { Ok(()) } else { Err(layout::unnamed(self, layout.line, &missing)) }
    }

    /// Those of the columns in use.
    fn values(&self, record: &Record, layout: &Layout, texts: &mut Texts) -> Result<Vec<BigInt>> {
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
        let value = |&column: &usize| match (
            &layout.names[column],
            record.cells.get(column).map_or("", String::as_str),
        ) {
            (name, cell) if texts.variables.contains(name) && !cell.is_empty() => Ok(texts.code(cell).into()),
            (name, cell) => number::parse(cell, layout.has_decimal_point())
                .map_err(|why| self.bad_cell(record.line, name, cell, why)),
        };
        layout.used.iter().map(value).collect()
    }

    fn bad_cell(&self, line: u64, name: &str, cell: &str, (cause, fix): (String, &str)) -> Error {
        self.error(line, format!("column `{name}` holds {:?}: {cause}", shortened(cell.chars(), 40)), fix)
    }
}
