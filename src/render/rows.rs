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
#[inline(always)]
pub(crate) fn push_number(line: &mut Vec<u8>, number: i128) {
    if !(0..10_000_000).contains(&number) {
        return push_long_number(line, number);
    }
    // Seven digits and a comma fit in a word, so they need neither a loop nor a call to copy them. Each
    // step splits every lane in two: by 10,000, by 100, by 10.
    let fours = (number as u64 / 10_000) | (number as u64 % 10_000) << 32;
    let hundreds = ((fours * 10_486) >> 20) & 0x7F_0000_007F;
    let twos = hundreds | (fours - 100 * hundreds) << 16;
    let tens = ((twos * 103) >> 10) & 0x000F_000F_000F_000F;
    let digits = tens | (twos - 10 * tens) << 8;
    let zeros = (digits | 1 << 56).trailing_zeros() / 8;
    let text = ((digits | 0x3030_3030_3030_3030) >> 8 | u64::from(b',') << 56) >> (8 * (zeros - 1));
    let end = line.len() + 9 - zeros as usize;
    line.extend_from_slice(&text.to_le_bytes());
    line.truncate(end);
}

#[inline(never)]
fn push_long_number(line: &mut Vec<u8>, number: i128) {
    push_word(line, itoa::Buffer::new().format(number));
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

#[cfg(test)]
mod tests {
    #[test]
    fn numbers_are_written_as_the_standard_library_writes_them() {
        let edges = (0..9).flat_map(|power| (-2..2).map(move |offset| 10i128.pow(power) + offset));
        for number in (0..20_000).chain((0..10_000_000).step_by(997)).chain(edges).chain([i128::MAX]) {
            let mut line = b"x".to_vec();
            super::push_number(&mut line, number);
            assert_eq!(String::from_utf8(line).unwrap(), format!("x{number},"));
        }
    }
}
