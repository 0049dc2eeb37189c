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

#[derive(Clone, Debug)]
pub(super) struct Record {
    pub(super) line: u64,
    pub(super) cells: Vec<String>,
}

/// The records of `text`, as the cells of each.
fn records(text: &str, delimiter: u8) -> Vec<csv::StringRecord> {
    let spaced = if delimiter == SPACES { text.replace(['\t', '\u{a0}'], " ") } else { text.to_string() };
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(delimiter).buffer_capacity(1 + text.len());
    builder.from_reader(spaced.as_bytes()).into_records().flatten().collect()
}

/// Whether `text` ends inside a quoted cell.
pub(super) fn is_open(text: &str, delimiter: u8) -> bool {
    text.contains('"') && records(&format!("{text}\nnext"), delimiter).len() == 1
}

/// The cells of one record: trimmed, and without empty ones at the end or the bars round a Markdown row.
pub(super) fn cells(text: &str, delimiter: u8) -> Vec<String> {
    let bordered = text.trim().strip_prefix('|').filter(|rest| delimiter == b'|' && rest.ends_with('|'));
    let (text, trimmed) =
        (bordered.unwrap_or(text), |cell: &str| cell.trim().trim_matches('"').trim().to_string());
    // A reader costs microseconds to set up, and only quotes need one.
    let mut cells: Vec<_> = match text.contains('"') {
        true => records(text, delimiter).iter().flatten().map(trimmed).collect(),
        false => text
            .split(|c: char| c == char::from(delimiter) || (delimiter == SPACES && c.is_whitespace()))
            .map(trimmed)
            .collect(),
    };
    cells.retain(|cell| delimiter != SPACES || !cell.is_empty());
    cells.truncate(cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1));
    cells
}
