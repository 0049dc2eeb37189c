//! Batches as CSV, as in RFC 4180 but with LF line ends. Exports and checkpoints both use it.

use std::path::Path;

use num_bigint::BigInt;

use crate::error::{Error, Result};
use crate::sequence::{Arrangement, Batch, Bits, Cell, Column, Evidence, FieldKind, Heading, UNKNOWN};

pub(crate) fn csv_header(heading: &Heading) -> Vec<u8> {
    let mut line = Vec::new();
    heading.names().into_iter().for_each(|name| push_text(&mut line, name));
    end_line(&mut line);
    line
}

pub(crate) fn write_csv(heading: &Heading, batch: &Batch, out: &mut Vec<u8>) {
    if let (
        Arrangement::Sideways(_),
        [variables @ .., Column::Ramp { first, step: 1, .. }, Column::Truths(wins)],
    ) = (&heading.arrangement, &batch.columns[..])
        && variables.iter().all(|column| matches!(column, Column::Ramp { step: 0, .. }))
    {
        let mut prefix = Vec::new();
        variables.iter().for_each(|column| push_number(&mut prefix, column.number(0)));
        return push_outcomes(prefix, *first, wins, out);
    }
    for line in heading.lines(batch) {
        line.for_each(|(field, row)| push_cell(out, &batch.columns[field], row));
        end_line(out);
    }
}

/// The rows after the header, a batch at a time.
pub(crate) fn read_csv(
    heading: &Heading,
    path: &Path,
    mut take: impl FnMut(Batch) -> Result<()>,
) -> Result<()> {
    const ROWS: usize = 4096;
    let failed = |error: csv::Error| Error::io(format!("read {}", path.display()), &error.into());
    let cell = |text: &str, kind: FieldKind| match kind {
        _ if text.is_empty() => Some(Cell::Unknown),
        FieldKind::Integer | FieldKind::Outcome => text.parse::<BigInt>().ok().map(Cell::from),
        FieldKind::Evidence => {
            Evidence::ALL.into_iter().find(|known| known.name() == text).map(Cell::Evidence)
        }
        FieldKind::Text => Some(Cell::Text(text.to_string())),
    };
    let mut batch = Batch::new(heading.fields.len());
    for record in csv::Reader::from_path(path).map_err(failed)?.into_records() {
        for ((column, field), text) in
            batch.columns.iter_mut().zip(&heading.fields).zip(&record.map_err(failed)?)
        {
            column.push(
                cell(text, field.1)
                    .ok_or_else(|| Error::bug(format!("{text:?} was saved as `{}`", field.0)))?,
            );
        }
        if batch.len() == ROWS {
            take(std::mem::replace(&mut batch, Batch::new(heading.fields.len())))?;
        }
    }
    take(batch)
}

/// The commonest rows, which differ from the one before only in their last two digits nine times in ten.
fn push_outcomes(mut row: Vec<u8>, first: i128, wins: &Bits, lines: &mut Vec<u8>) {
    let (prefix, mut index) = (row.len(), 0);
    while index < wins.len() {
        row.truncate(prefix);
        push_number(&mut row, first + index as i128);
        row.extend_from_slice(b"1\n");
        for digit in (row[row.len() - 4]..=b'9').take(wins.len() - index) {
            lines.extend_from_slice(&row);
            if let [.., last, _, win, _] = &mut lines[..] {
                (*last, *win) = (digit, b'0' + u8::from(wins.get(index)));
            }
            index += 1;
        }
    }
}

#[inline(always)]
fn push_cell(line: &mut Vec<u8>, column: &Column, row: usize) {
    match column {
        Column::Cells(cells) => match &cells[row] {
            // Nearly every row has it, and a word of known length is copied without a call.
            Cell::Evidence(Evidence::Proved) => push_word(line, Evidence::Proved.name()),
            cell => push_text(line, &cell.to_string()),
        },
        Column::Truths(bits) => line.extend_from_slice(&[b'0' + u8::from(bits.get(row)), b',']),
        _ => match column.number(row) {
            UNKNOWN => line.push(b','),
            number => push_number(line, number),
        },
    }
}

fn push_text(line: &mut Vec<u8>, text: &str) {
    match text.contains([',', '"', '\r', '\n']) {
        true => push_word(line, &format!("\"{}\"", text.replace('"', "\"\""))),
        false => push_word(line, text),
    }
}

/// Appends a number and a comma.
#[inline(always)]
fn push_number(line: &mut Vec<u8>, number: i128) {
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
fn push_word(line: &mut Vec<u8>, word: &str) {
    line.extend_from_slice(word.as_bytes());
    line.push(b',');
}

/// Turns the last comma into the end of the line.
#[inline]
fn end_line(line: &mut [u8]) {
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
