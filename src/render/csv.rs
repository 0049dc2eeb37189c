//! CSV as in RFC 4180, but with LF line ends.

use std::io::{self, Write};

use super::rows::{Heading, RowWriter};

pub(super) struct Writer {
    /// Until it is written.
    header: Option<Vec<String>>,
}

impl Writer {
    pub(super) fn new(heading: Heading) -> Writer {
        Writer { header: Some(heading.columns) }
    }
}

impl RowWriter for Writer {
    fn write(&mut self, lines: &[u8], out: &mut dyn Write) -> io::Result<()> {
        if !lines.is_empty() {
            self.finish(out)?;
        }
        out.write_all(lines)
    }

    fn finish(&mut self, out: &mut dyn Write) -> io::Result<()> {
        let Some(header) = self.header.take() else {
            return Ok(());
        };
        let mut line: ::csv::Writer<Vec<u8>> = ::csv::Writer::from_writer(Vec::new());
        line.write_record(header)?;
        out.write_all(&line.into_inner().map_err(|error| error.into_error())?)
    }
}
