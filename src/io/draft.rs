//! A file that is being written, and gets its name only when it is whole.

use std::fs::{File, OpenOptions};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::{NamedTempFile, TempPath};

/// Dropping it removes what was written.
pub(super) struct Draft {
    pub(super) file: File,
    pub(super) target: PathBuf,
    /// Where the system allows, it has no name at all, so that even a killed run leaves nothing.
    name: Option<TempPath>,
}

pub(super) fn folder(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn beside<T>(target: &Path, make: impl FnMut(&Path) -> io::Result<T>) -> io::Result<(T, TempPath)> {
    tempfile::Builder::new()
        .prefix("nimscope-")
        .suffix(".partial")
        .make_in(folder(target), make)
        .map(NamedTempFile::into_parts)
}

impl Draft {
    pub(super) fn of(target: PathBuf) -> io::Result<Draft> {
        // A file that may not be written may not be replaced either.
        let old = target.exists().then(|| OpenOptions::new().append(true).open(&target)).transpose()?;
        // Made like any new file, since tempfile's own are private to their owner.
        let create = |path: &Path| OpenOptions::new().write(true).create_new(true).open(path);
        let (file, name) = match unnamed::create(folder(&target)) {
            Some(file) => (file, None),
            None => beside(&target, create).map(|(file, name)| (file, Some(name)))?,
        };
        if let Some(old) = old {
            file.set_permissions(old.metadata()?.permissions())?;
        }
        Ok(Draft { file, target, name })
    }

    pub(super) fn publish(self) -> io::Result<()> {
        // Only an old file could be lost to a power cut, so only then is the disk waited for.
        if self.target.exists() {
            self.file.sync_data()?;
        }
        let name = match self.name {
            Some(name) => name,
            None => beside(&self.target, |path| unnamed::link(&self.file, path))?.1,
        };
        drop(self.file);
        name.persist(&self.target).map_err(|failure| failure.error)
    }
}

#[cfg(target_os = "linux")]
mod unnamed {
    use std::fs::File;
    use std::io;
    use std::os::fd::AsRawFd;
    use std::path::{Path, PathBuf};

    use rustix::fs::{AtFlags, CWD, Mode, OFlags};

    fn handle(file: &File) -> PathBuf {
        format!("/proc/self/fd/{}", file.as_raw_fd()).into()
    }

    pub(super) fn create(folder: &Path) -> Option<File> {
        let opened =
            rustix::fs::open(folder, OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC, Mode::from(0o666));
        opened.ok().map(File::from).filter(|file| handle(file).is_symlink())
    }

    pub(super) fn link(file: &File, path: &Path) -> io::Result<()> {
        Ok(rustix::fs::linkat(CWD, handle(file), CWD, path, AtFlags::SYMLINK_FOLLOW)?)
    }
}

#[cfg(not(target_os = "linux"))]
mod unnamed {
    use std::fs::File;
    use std::io;
    use std::path::Path;

    pub(super) fn create(_: &Path) -> Option<File> {
        None
    }

    pub(super) fn link(_: &File, _: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
