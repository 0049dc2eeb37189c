//! A file that stands for one word of a command: a rule, a set, an expression or a list of heaps.

use super::{Input, name};
use crate::error::{Error, Result};
use crate::lang::whole_number;
use crate::text::{counted, joined};

/// The line up to a `#` that is not in quotes.
fn without_remark(line: &str) -> &str {
    let mut quote = None;
    let begins_remark = |letter: char| {
        quote = if quote == Some(letter) {
            None
        } else {
            quote.or(Some(letter).filter(|own| "\"'".contains(*own)))
        };
        letter == '#' && quote.is_none()
    };
    line.split(begins_remark).next().unwrap_or(line).trim()
}

impl Input {
    fn lines(&self) -> impl Iterator<Item = &str> {
        self.text.lines().map(without_remark).filter(|line| !line.is_empty())
    }

    /// Its text on one line, without the remarks that `#` begins.
    pub fn passage(&self) -> Result<String> {
        let text = Some(joined(self.lines(), " ")).filter(|text| !text.is_empty());
        text.ok_or_else(|| {
            Error::input("the file is empty")
                .in_file(name(&self.path), None)
                .help("write in it what would stand in its place")
        })
    }

    /// The same for a list of heaps, which must not look as if it began with a count.
    pub fn heaps(&self) -> Result<String> {
        let text = self.passage()?;
        let words = |line: &str| line.split([',', ' ', '\t']).filter(|word| !word.is_empty()).count();
        let (first, rest) = text.split_once([' ', '\t']).unwrap_or_default();
        let stands_apart = self.lines().next() == Some(first) && self.lines().any(|line| words(line) > 1);
        if whole_number(first).is_ok_and(|count| stands_apart || count == words(rest).into()) {
            let cause = format!(
                "{first} may be a heap, or a count: {} it",
                counted(words(rest), "number") + if words(rest) == 1 { " follows" } else { " follow" }
            );
            let fix = "remove it if it is a count; if it is a heap, put commas between the heaps";
            return Err(Error::input(cause).in_file(name(&self.path), None).help(fix));
        }
        Ok(text)
    }
}
