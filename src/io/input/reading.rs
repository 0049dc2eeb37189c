//! The cells of a table, as they are read from a file.

use num_traits::ToPrimitive;

use super::{Input, name, number};
use crate::error::{Error, Result};
use crate::games::{Quantity, Table};
use crate::io::checkpoint::Digest;
use crate::lang::{is_name, is_reserved};
use crate::phrase::{Setting, phrase};
use crate::place::Place;

/// The names of a column of values, the most telling first.
pub(super) const VALUES: [&str; 5] = ["grundy", "value", "score", "win", "lose"];
const MOST_CELLS: usize = 10_000_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Word {
    /// Whether the player to move wins.
    Outcome(bool),
    Truth(bool),
}

pub(super) fn word(cell: &str) -> Option<Word> {
    match cell.to_lowercase().as_str() {
        "w" | "n" | "win" | "wins" | "first" => Some(Word::Outcome(true)),
        "l" | "p" | "lose" | "loses" | "loss" | "second" => Some(Word::Outcome(false)),
        "true" | "t" | "yes" => Some(Word::Truth(true)),
        "false" | "f" | "no" => Some(Word::Truth(false)),
        _ => None,
    }
}

/// The cells as they are read.
pub(super) struct Reading<'a> {
    pub(super) file: &'a Input,
    pub(super) variables: Vec<String>,
    /// One of [`VALUES`], if the file or the user says which.
    pub(super) kind: Option<String>,
    pub(super) positions: Vec<i128>,
    pub(super) values: Vec<i128>,
    /// The line of each.
    pub(super) lines: Vec<u64>,
    pub(super) has_words: bool,
    pub(super) has_decimal_point: bool,
}

fn too_many() -> Error {
    Error::input(format!("the table is past the limit of {MOST_CELLS} cells")).help("use a part of it")
}

impl Reading<'_> {
    pub(super) fn number(&self, line: u64, name: &str, cell: &str) -> Result<i128> {
        let value = number::parse(cell, self.has_decimal_point)
            .map_err(|why| self.file.bad_cell(line, name, cell, why))?;
        value.to_i128().filter(|own| own.unsigned_abs() < 1 << 120).ok_or_else(|| {
            self.file.bad_cell(
                line,
                name,
                cell,
                ("this is past the limit of 2^120".into(), "use smaller values"),
            )
        })
    }

    pub(super) fn add(&mut self, line: u64, position: &[i128], cell: &str) -> Result<()> {
        let kind = self.kind.as_deref().unwrap_or("value");
        let (is_truth, word) = (
            ["win", "lose"].contains(&kind),
            word(cell).filter(|_| self.kind.is_none() || ["win", "lose", "value"].contains(&kind)),
        );
        let wrong = |cause: &str, fix| self.file.bad_cell(line, kind, cell, (cause.into(), fix));
        let value = match word {
            Some(Word::Outcome(wins)) => wins.into(),
            Some(Word::Truth(truth)) => (truth != (kind == "lose")).into(),
            None => match self.number(line, kind, cell)? {
                value @ (0 | 1) => value ^ i128::from(kind == "lose"),
                _ if is_truth => {
                    return Err(wrong("this is neither 0 nor 1", "name the column grundy or value"));
                }
                ..0 if kind == "grundy" => {
                    return Err(wrong("a Grundy value is never negative", "name the column value"));
                }
                value => value,
            },
        };
        if !self.values.is_empty() && self.has_words != word.is_some() && !is_truth {
            return Err(wrong(
                "the values mix words and numbers",
                "write all of them one way, and remove any count or label",
            ));
        }
        if position[position.len() - 1] < 0 {
            return Err(self.file.error(line, "a heap cannot be negative", "heaps count from 0"));
        }
        if self.values.len() == MOST_CELLS {
            return Err(too_many());
        }
        self.has_words = word.is_some();
        self.positions.extend(position);
        self.values.push(value);
        self.lines.push(line);
        Ok(())
    }

    pub(super) fn check_names(&self, line: u64) -> Result<()> {
        let is_wrong = |name: &&String| !is_name(name) || is_reserved(name) || name.ends_with("period");
        self.variables.iter().find(is_wrong).map_or(Ok(()), |name| {
            Err(self.file.error(
                line,
                format!("{name:?} cannot be the name of a variable"),
                phrase!["rename it, or name the columns with ", Setting::Fields, "; one named _ is skipped"],
            ))
        })
    }

    /// The positions that were read lose, and all others up to the largest win.
    pub(super) fn fill(&mut self) -> Result<()> {
        let width = self.variables.len();
        if self.positions.iter().any(|&own| own < 0) {
            return Err(self.file.error(
                1,
                "a losing position has a negative coordinate",
                "they count from 0",
            ));
        }
        let sizes =
            Vec::from_iter((0..width).map(|axis| {
                self.positions.iter().skip(axis).step_by(width).max().map_or(0, |most| most + 1)
            }));
        let cells = sizes
            .iter()
            .try_fold(1, |all: i128, &size| all.checked_mul(size))
            .filter(|&cells| cells <= MOST_CELLS as i128)
            .ok_or_else(too_many)?;
        let losing = std::mem::take(&mut self.positions);
        (self.values, self.lines, self.has_words) = (vec![1; cells as usize], vec![0; cells as usize], true);
        losing.chunks(width).for_each(|own| {
            self.values[own.iter().zip(&sizes).fold(0, |cell, (own, size)| cell * size + own) as usize] = 0
        });
        for mut cell in 0..cells {
            let start = self.positions.len();
            for size in sizes.iter().rev() {
                self.positions.insert(start, cell % size);
                cell /= size;
            }
        }
        Ok(())
    }

    /// Sorted by position. A cell may come twice, but with one value.
    pub(super) fn finish(self) -> Result<Table> {
        let width = self.variables.len();
        let position = |cell: usize| &self.positions[cell * width..][..width];
        let mut order = Vec::from_iter(0..self.values.len());
        order.sort_by_key(|&cell| position(cell));
        if let Some(pair) = order.windows(2).find(|pair| {
            position(pair[0]) == position(pair[1]) && self.values[pair[0]] != self.values[pair[1]]
        }) {
            let cause = format!(
                "{} has another value on line {}",
                Place::of(&self.variables, position(pair[0])),
                self.lines[pair[0]]
            );
            return Err(self.file.error(
                self.lines[pair[1]],
                cause,
                "remove one, or add the column in which they differ",
            ));
        }
        order.dedup_by_key(|cell| position(*cell));
        let quantity = match (self.kind.as_deref(), self.values.iter().min(), self.values.iter().max()) {
            (_, None, _) => {
                return Err(self.file.error(
                    1,
                    "there is no row of values",
                    "put one position and its value on each line",
                ));
            }
            (Some("grundy"), ..) => Quantity::Grundy,
            _ if self.has_words => Quantity::Win,
            (Some("win" | "lose"), ..) | (None, Some(0..), Some(..=1)) => Quantity::Win,
            (None, Some(0..), _) => Quantity::Grundy,
            _ => Quantity::Value,
        };
        let identity = format!("{:?} {:?}", Digest::of(self.file.text.as_bytes()), self.file.fields);
        Ok(Table {
            name: name(&self.file.path).to_string(),
            identity,
            quantity,
            positions: order.iter().flat_map(|&cell| position(cell)).copied().collect(),
            values: order.iter().map(|&cell| self.values[cell]).collect(),
            variables: self.variables,
        })
    }
}
