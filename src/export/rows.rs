//! Writing a table of results in any format. Workers make its rows as lines of CSV, which need no
//! quoting since cells hold only numbers and fixed words; the other formats are made from those lines.

use std::io::{self, Write};

use super::markup::Markup;
use super::{csv, json, pages};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Csv,
    Json,
    /// For people to read.
    Page(Markup),
}

/// All that is known of a table before its rows.
#[derive(Clone, Debug, Default)]
pub(crate) struct Heading {
    /// The game as understood, with which the formats for people begin.
    pub(crate) caption: String,
    pub(crate) columns: Vec<String>,
    /// The column of the heap, if people should see it run sideways under the columns before it.
    pub(crate) sideways: Option<usize>,
    /// The columns that hold 1 for a win and 0 for a loss, and the letters that people see there.
    pub(crate) outcomes: Option<(std::ops::Range<usize>, [char; 2])>,
}

/// Nothing is written before the first rows or `finish`, so an early error leaves no stray header.
pub(crate) trait RowWriter {
    /// Takes whole lines.
    fn write(&mut self, lines: &[u8], out: &mut dyn Write) -> io::Result<()>;
    fn finish(&mut self, out: &mut dyn Write) -> io::Result<()>;
}

impl Format {
    pub(crate) fn writer(self, heading: Heading) -> Box<dyn RowWriter> {
        match self {
            Format::Csv => Box::new(csv::Writer::new(heading)),
            Format::Json => Box::new(json::Writer::new(&heading)),
            Format::Page(markup) => Box::new(pages::Writer::new(markup, heading)),
        }
    }
}

/// The cells of each line.
pub(super) fn cells(lines: &[u8]) -> impl Iterator<Item = std::str::Split<'_, char>> {
    std::str::from_utf8(lines).unwrap_or("").lines().map(|line| line.split(','))
}

/// Appends a number and a comma.
#[inline]
pub(crate) fn push_number(line: &mut Vec<u8>, number: i128) {
    let mut digits: itoa::Buffer = itoa::Buffer::new();
    let text: &str = match u32::try_from(number) {
        Ok(small) => digits.format(small),
        Err(_) => digits.format(number),
    };
    // Byte by byte is quicker than a call to copy these few.
    line.reserve(text.len() + 1);
    text.bytes().for_each(|digit| line.push(digit));
    line.push(b',');
}

/// Appends a word and a comma.
#[inline]
pub(crate) fn push_word(line: &mut Vec<u8>, word: &str) {
    line.extend_from_slice(word.as_bytes());
    line.push(b',');
}

/// Turns the last comma into the end of the line.
#[inline]
pub(crate) fn end_line(line: &mut [u8]) {
    if let Some(comma) = line.last_mut() {
        *comma = b'\n';
    }
}
