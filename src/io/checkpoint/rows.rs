//! The rows of a resumable run. They grow in a CSV file beside the checkpoint, which records how much of
//! that file is valid; whatever a kill left after that is cut off.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{Checkpoint, resumable};
use crate::error::{Error, Result};

/// The length and checksum of the bytes written to it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Digest {
    bytes: u64,
    crc32: u32,
}

impl Digest {
    pub(crate) fn of(bytes: &[u8]) -> Digest {
        Digest { bytes: bytes.len() as u64, crc32: crc32fast::hash(bytes) }
    }

    fn add(&mut self, bytes: &[u8]) {
        let mut hasher = crc32fast::Hasher::new_with_initial(self.crc32);
        hasher.update(bytes);
        *self = Digest { bytes: self.bytes + bytes.len() as u64, crc32: hasher.finalize() };
    }

    /// Whether `file` goes on with these bytes.
    fn begins(self, file: &File) -> io::Result<bool> {
        let mut found = Digest::default();
        io::copy(&mut io::BufReader::with_capacity(1 << 20, file.take(self.bytes)), &mut found)?;
        Ok(found == self)
    }

    /// Whether `path` is an ordinary file of exactly these bytes.
    pub(crate) fn describes(self, path: &Path) -> bool {
        fs::metadata(path).is_ok_and(|found| found.is_file() && found.len() == self.bytes)
            && File::open(path).and_then(|file| self.begins(&file)).unwrap_or(false)
    }
}

impl Write for Digest {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.add(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub(crate) struct RowLog {
    pub(crate) path: PathBuf,
    file: File,
    digest: Digest,
}

impl RowLog {
    /// Continues after the bytes that were `saved`, once they are found unchanged.
    pub(crate) fn open(checkpoint: &Checkpoint, saved: Digest) -> Result<RowLog> {
        let path = checkpoint.rows_path();
        let failed = |error: io::Error| Error::io(format_args!("use {}", path.display()), &error);
        if saved.bytes > 0 && !path.is_file() {
            return Err(checkpoint.damaged(format_args!("its rows, {}, are missing", path.display())));
        }
        let file = File::options().read(true).append(true).create(true).open(&path).map_err(failed)?;
        if !saved.begins(&file).map_err(failed)? {
            return Err(checkpoint.damaged(format_args!("its rows, {}, have changed", path.display())));
        }
        // Windows lets no handle that appends shorten a file.
        File::options().write(true).open(&path).and_then(|file| file.set_len(saved.bytes)).map_err(failed)?;
        Ok(RowLog { path, file, digest: saved })
    }

    pub(crate) fn len(&self) -> u64 {
        self.digest.bytes
    }

    pub(crate) fn append(&mut self, lines: &[u8]) -> Result<()> {
        self.file.write_all(lines).map_err(|error| self.unwritten(&error))?;
        self.digest.add(lines);
        Ok(())
    }

    /// Waits for the disk, so that a checkpoint never speaks of rows that a power cut could lose.
    pub(crate) fn settle(&self) -> Result<Digest> {
        self.file.sync_data().map(|()| self.digest).map_err(|error| self.unwritten(&error))
    }

    fn unwritten(&self, error: &io::Error) -> Error {
        resumable(Error::io(format_args!("write {}", self.path.display()), error))
    }
}
