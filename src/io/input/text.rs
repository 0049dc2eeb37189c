//! From a file's bytes to text, and from text to records.

use std::io::Read;

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::error::{Error, Result};

/// As a delimiter, any run of spaces and tabs.
pub(super) const SPACES: u8 = b' ';

/// UTF-8 or UTF-16, with or without a byte-order mark, with any line ends. Bytes of other encodings
/// can only be in text that nothing reads, so they are replaced.
pub(super) fn decode(bytes: &[u8]) -> Result<String> {
    let mark: &[u8] = match bytes {
        [b'P', b'K', 3, 4, ..] | [0xD0, 0xCF, 0x11, 0xE0, ..] | [0x1F, 0x8B, ..] => {
            return Err(
                Error::input("this is a workbook or an archive, not text").help("save or unpack it as CSV")
            );
        }
        [1..=127, 0, ..] => &[0xFF, 0xFE],
        [0, 1..=127, ..] => &[0xFE, 0xFF],
        _ => &[],
    };
    let mut decoded: Vec<u8> = Vec::new();
    let mut reader =
        DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(mark.chain(bytes));
    reader.read_to_end(&mut decoded).map_err(|error| Error::io("decode the file", &error))?;
    let text = String::from_utf8_lossy(&decoded);
    let text = text.trim_end_matches(['\0', '\u{1a}']);
    if text.contains('\0') {
        return Err(Error::input("this is not text in UTF-8 or UTF-16").help("save it as CSV in UTF-8"));
    }
    Ok(text.replace("\r\n", "\n").replace('\r', "\n").replace('\u{feff}', ""))
}

/// A row that is not empty: its cells trimmed, and without empty ones at the end.
#[derive(Clone, Debug)]
pub(super) struct Record {
    pub(super) line: u64,
    pub(super) cells: Vec<String>,
}

pub(super) fn records(text: &str, delimiter: u8) -> impl Iterator<Item = Record> + use<> {
    let bytes =
        if delimiter == SPACES { text.replace(['\t', '\u{a0}'], " ").into_bytes() } else { text.into() };
    let line_ends: Vec<u64> =
        (0..).zip(&bytes).filter(|(_, byte)| **byte == b'\n').map(|(offset, _)| offset).collect();
    let reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(delimiter)
        .from_reader(std::io::Cursor::new(bytes));
    reader.into_records().flatten().filter_map(move |record| {
        // The reader's own position is before any blank lines that it skipped.
        let offset = record.position()?.byte();
        let before = line_ends.partition_point(|&end| end < offset);
        let blank = line_ends[before..].iter().zip(offset..).take_while(|(end, at)| **end == *at).count();
        let cells = record
            .iter()
            .map(|cell| cell.trim().trim_matches('"').trim())
            .filter(|cell| delimiter != SPACES || !cell.is_empty());
        let mut cells: Vec<String> = cells.map(String::from).collect();
        cells.truncate(cells.iter().rposition(|cell| !cell.is_empty())? + 1);
        Some(Record { line: (before + blank + 1) as u64, cells })
    })
}
