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
    let is_wide = matches!(heading.arrangement, Arrangement::Wide(_));
    let is_constant = |column: &&Column| matches!(column, Column::Ramp { step: 0, .. });
    let variables = batch.columns.len().saturating_sub(2);
    let constant =
        if is_wide { variables } else { batch.columns[..variables].iter().take_while(is_constant).count() };
    let (mut prefix, len) = (Vec::new(), batch.len());
    batch.columns[..constant].iter().for_each(|column| push_cell(&mut prefix, column, 0));
    match &batch.columns[constant..] {
        [_, values] if is_wide => {
            out.extend(prefix);
            match values {
                Column::Truths(bits) => {
                    let start = out.len();
                    out.resize(start + 2 * len, b',');
                    out[start..]
                        .chunks_exact_mut(2)
                        .enumerate()
                        .for_each(|(row, cell)| cell[0] = b'0' + u8::from(bits.get(row)));
                }
                _ => (0..len).for_each(|row| push_cell(out, values, row)),
            }
            end_line(out);
        }
        [Column::Ramp { first: first @ 0.., step: 1, .. }, Column::Truths(wins)] => {
            push_outcomes(prefix, *first, wins, out)
        }
        columns => {
            for row in 0..len {
                if constant > 0 {
                    out.extend_from_slice(&prefix);
                }
                for column in columns {
                    push_cell(out, column, row);
                }
                end_line(out);
            }
        }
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
            cell => push_other(line, cell),
        },
        Column::Truths(bits) => line.extend_from_slice(&[b'0' + u8::from(bits.get(row)), b',']),
        Column::Ramp { .. } => push_number(line, column.number(row)),
        Column::Integers(values) => push_number(line, values[row]),
    }
}

#[inline(never)]
fn push_other(line: &mut Vec<u8>, cell: &Cell) {
    push_text(line, &cell.to_string())
}

fn push_text(line: &mut Vec<u8>, text: &str) {
    match text.contains([',', '"', '\r', '\n']) {
        true => push_word(line, &format!("\"{}\"", text.replace('"', "\"\""))),
        false => push_word(line, text),
    }
}

/// Most numbers in a table are below 1000. Here are their digits and a comma, from the lowest byte on.
static SMALL: [u32; 1000] = {
    let (mut texts, mut number) = ([0; 1000], 0);
    while number < 1000 {
        let digits =
            u32::from_le_bytes([(number / 100) as u8, (number / 10 % 10) as u8, (number % 10) as u8, 0]);
        texts[number] =
            (digits | u32::from_le_bytes(*b"000,")) >> (8 * ((number < 10) as u32 + (number < 100) as u32));
        number += 1;
    }
    texts
};

/// Appends a number, unless it is unknown, and a comma.
#[inline(always)]
fn push_number(line: &mut Vec<u8>, number: i128) {
    if let Some(&text) = usize::try_from(number).ok().and_then(|small| SMALL.get(small)) {
        let end = line.len() + 4 - text.leading_zeros() as usize / 8;
        line.extend_from_slice(&text.to_le_bytes());
        return line.truncate(end);
    }
    if !(0..10_000_000).contains(&number) {
        return if number == UNKNOWN { line.push(b',') } else { push_long_number(line, number) };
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
