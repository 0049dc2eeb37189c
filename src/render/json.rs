//! JSON: an array with an object for each row. An unknown value is `null`.

use std::io::{self, Write};

use super::rows::{Heading, RowWriter, cells};

/// The columns that hold text, even when it looks like a number.
const TEXT_COLUMNS: [&str; 1] = ["moves"];

pub(super) struct Writer {
    /// Each quoted, and whether its column is text.
    keys: Vec<(String, bool)>,
    has_rows: bool,
}

fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

impl Writer {
    pub(super) fn new(heading: &Heading) -> Writer {
        let last = heading.columns.len() - 1;
        let keys = heading
            .columns
            .iter()
            .enumerate()
            .map(|(index, name)| (quoted(name), index == last && TEXT_COLUMNS.contains(&name.as_str())));
        Writer { keys: keys.collect(), has_rows: false }
    }
}

impl RowWriter for Writer {
    fn write(&mut self, lines: &[u8], out: &mut dyn Write) -> io::Result<()> {
        let mut text = String::new();
        for row in cells(lines) {
            text += if std::mem::replace(&mut self.has_rows, true) { ",\n  {" } else { "[\n  {" };
            for (index, ((key, is_text), cell)) in self.keys.iter().zip(row).enumerate() {
                text.extend([if index == 0 { "" } else { ", " }, key, ": "]);
                match cell {
                    "" => text += "null",
                    _ if !is_text && cell.bytes().all(|byte| byte.is_ascii_digit() || byte == b'-') => {
                        text += cell
                    }
                    _ => text += &quoted(cell),
                }
            }
            text.push('}');
        }
        out.write_all(text.as_bytes())
    }

    fn finish(&mut self, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(if self.has_rows { b"\n]\n" } else { b"[]\n" })
    }
}
