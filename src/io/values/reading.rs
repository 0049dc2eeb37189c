//! One way to read a file: the position that it gives each value, and the options that choose it.

use super::Labels;
use super::sheet::Cell;
use super::vocabulary::Subject;
use crate::budget::Cancel;
use crate::error::{Error, Result};
use crate::phrase::{Phrase, Setting, phrase};

/// The most cells that a table may have.
pub(super) const MOST_CELLS: usize = 10_000_000;

pub(super) fn too_many_cells() -> Error {
    Error::input(format!("the table is past the limit of {MOST_CELLS} cells")).help("use a part of it")
}

/// How well the file and the options support a reading. Only the readings with the best support compete.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Support {
    /// The reading is offered in a refusal, but never taken unasked.
    Possible,
    /// The file looks as such a table usually does.
    Likely,
    /// Names, punctuation or options leave no room for a reading that is only likely.
    Evident,
}

/// One value of the file, and the position that a reading gives it.
pub(super) struct Entry<'position, 'a> {
    pub(super) line: u64,
    pub(super) position: &'position [i128],
    pub(super) value: Cell<'a>,
    /// Whether another column marks the position as drawn.
    pub(super) is_drawn: bool,
}

impl<'position, 'a> Entry<'position, 'a> {
    pub(super) fn new(line: u64, position: &'position [i128], value: Cell<'a>) -> Entry<'position, 'a> {
        Entry { line, position, value, is_drawn: false }
    }
}

/// Takes the entries of a table one by one.
pub(super) type Visitor<'visitor, 'a> = &'visitor mut dyn FnMut(Entry<'_, 'a>) -> Result<()>;
/// Gives a visitor every entry, or fails at a line that the reading does not explain.
pub(super) type Walk<'a> = Box<dyn Fn(Visitor<'_, 'a>) -> Result<()> + 'a>;

/// The options that choose a reading.
#[derive(Clone, Default)]
pub(super) struct Choice {
    /// The fields, in which `None` stands for the name of the values.
    pub(super) fields: Vec<Option<String>>,
    pub(super) labels: Option<Labels>,
}

impl Choice {
    /// The choice of these variables, followed by the values.
    pub(super) fn of(variables: &[String], labels: Option<Labels>) -> Choice {
        Choice { fields: variables.iter().cloned().map(Some).chain([None]).collect(), labels }
    }

    /// The options as a user writes them, with this name for the values.
    pub(super) fn phrase(&self, value_name: &str) -> Phrase {
        let names: Vec<_> = self.fields.iter().map(|name| name.as_deref().unwrap_or(value_name)).collect();
        let fields = phrase![Setting::Fields, " ", names.join(",")];
        match self.labels {
            Some(labels) => phrase![fields, " ", Setting::Labels, " ", labels.name()],
            None => fields,
        }
    }
}

/// One way to read a file.
pub(super) struct Reading<'a> {
    /// What the file is taken for, such as "a run of values".
    pub(super) description: String,
    pub(super) support: Support,
    pub(super) choice: Choice,
    pub(super) variables: Vec<String>,
    pub(super) subject: Subject,
    /// Whether the file leaves out some coordinate, which then counts from the option `first`.
    pub(super) uses_first: bool,
    /// The first line that the reading explains. Those above it are titles.
    pub(super) first_line: u64,
    pub(super) walk: Walk<'a>,
}

impl<'a> Reading<'a> {
    /// Makes every walk through the entries fail once the work is cancelled.
    pub(super) fn stopped_by(self, cancel: &'a Cancel) -> Reading<'a> {
        let walk = self.walk;
        let checked =
            move |visit: Visitor<'_, 'a>| walk(&mut |entry| cancel.check().and_then(|()| visit(entry)));
        Reading { walk: Box::new(checked), ..self }
    }
}

/// The usual names of this many coordinates.
pub(super) fn usual_variables(count: usize) -> Vec<String> {
    match count {
        1 => vec![crate::lang::HEAP.to_string()],
        2 | 3 => ["x", "y", "z"][..count].iter().map(|name| name.to_string()).collect(),
        _ => ('a'..='z').take(count).map(String::from).collect(),
    }
}

/// The name of a coordinate that the file does not name, beside those that it does.
pub(super) fn next_variable(named: &[String]) -> String {
    let is_free = |name: &&str| !named.iter().any(|taken| taken == name);
    let is_board = !["x", "y", "n"].iter().all(is_free);
    let usual = if !is_board {
        "n"
    } else if is_free(&"y") {
        "y"
    } else if is_free(&"x") {
        "x"
    } else {
        "z"
    };
    [usual, "heap"].into_iter().find(is_free).unwrap_or("last").to_string()
}
