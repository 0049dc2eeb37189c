//! The table of one long game, in a file beside the checkpoint. It is a row of records, each after its length and a
//! checksum, as 32-bit numbers with the lowest byte first. Whatever follows the last whole one is cut off and computed again.

use std::fs::File;
use std::io::{self, BufReader, Read, Write};
use std::path::PathBuf;

use super::resumable;
use crate::error::{Error, Result};
use crate::games::Journal;

pub(super) struct JournalFile(pub(super) PathBuf);

/// The checksum covers the name, and so tells the records of another game.
fn heading(name: &str, record: &[u8]) -> [[u8; 4]; 2] {
    let mut hasher = crc32fast::Hasher::new_with_initial(crc32fast::hash(name.as_bytes()));
    hasher.update(record);
    [record.len() as u32, hasher.finalize()].map(u32::to_le_bytes)
}

impl JournalFile {
    fn failed(&self, error: &io::Error) -> Error {
        resumable(Error::io(format_args!("use {}", self.0.display()), error))
    }

    fn read(&self, name: &str, each: &mut dyn FnMut(&[u8])) -> io::Result<()> {
        let file = File::options().read(true).write(true).open(&self.0)?;
        let (mut reader, mut whole, mut found, mut record) =
            (BufReader::new(&file), 0, [[0; 4]; 2], Vec::new());
        while whole + 8 <= file.metadata()?.len() {
            reader.read_exact(found.as_flattened_mut())?;
            record.clear();
            (&mut reader).take(u32::from_le_bytes(found[0]).into()).read_to_end(&mut record)?;
            if heading(name, &record) != found {
                break;
            }
            each(&record);
            whole += 8 + record.len() as u64;
        }
        file.set_len(whole)
    }
}

impl Journal for JournalFile {
    fn replay(&self, name: &str, each: &mut dyn FnMut(&[u8])) -> Result<()> {
        if self.0.exists() { self.read(name, each).map_err(|error| self.failed(&error)) } else { Ok(()) }
    }

    fn append(&self, name: &str, record: &[u8]) -> Result<()> {
        let file = File::options().append(true).create(true).open(&self.0);
        let bytes = [heading(name, record).as_flattened(), record].concat();
        file.and_then(|mut file| file.write_all(&bytes)).map_err(|error| self.failed(&error))
    }
}
