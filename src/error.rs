//! The one error type: a kind, which decides the exit status, and a message with the cause and the fix.

use std::fmt::Display;
use std::io;

pub(crate) type Result<T> = std::result::Result<T, Error>;

/// Why something could not be done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input is wrong, or past a stated limit.
    Input,
    /// A file could not be read or written.
    Io,
    /// The reader of the output has gone away.
    ClosedPipe,
    /// The answer needs a period or a formula that was not proved.
    Undecided,
    /// Two methods that must agree did not: a bug in nimscope.
    Bug,
}

/// An error whose message gives the cause and, where there is one, the fix.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    kind: ErrorKind,
    message: Box<str>,
}

impl Error {
    /// What kind of failure this is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    fn new(kind: ErrorKind, message: impl Display) -> Error {
        Error { kind, message: message.to_string().into() }
    }

    pub(crate) fn input(cause: impl Display) -> Error {
        Error::new(ErrorKind::Input, cause)
    }

    pub(crate) fn undecided(cause: impl Display) -> Error {
        Error::new(ErrorKind::Undecided, cause)
    }

    pub(crate) fn bug(cause: impl Display) -> Error {
        Error::new(ErrorKind::Bug, format!("this is a bug in nimscope, please report it: {cause}"))
    }

    /// `action` completes "cannot …", as in "write map.png".
    pub(crate) fn io(action: impl Display, error: &io::Error) -> Error {
        let kind: ErrorKind =
            if error.kind() == io::ErrorKind::BrokenPipe { ErrorKind::ClosedPipe } else { ErrorKind::Io };
        let failure: Error = Error::new(kind, format!("cannot {action}: {error}"));
        match error.kind() {
            io::ErrorKind::NotFound => failure.help("check the path; its folder must exist"),
            io::ErrorKind::PermissionDenied | io::ErrorKind::ReadOnlyFilesystem => {
                failure.help("choose another path, or change its permissions")
            }
            io::ErrorKind::StorageFull => failure.help("free some space, or write to another disk"),
            io::ErrorKind::IsADirectory => failure.help("name a file, not a folder"),
            _ => failure,
        }
    }

    /// Adds the fix.
    pub(crate) fn help(self, fix: impl Display) -> Error {
        Error::new(self.kind, format!("{}\nhelp: {fix}", self.message))
    }

    /// Names the place, such as a point of the grid or a line of a file.
    pub(crate) fn at(self, place: impl Display) -> Error {
        let place: String = place.to_string();
        match self.message.strip_prefix("at ") {
            _ if place.is_empty() => self,
            // A point comes before the heap that was already named.
            Some(heap) if heap.starts_with("n=") => Error::new(self.kind, format!("at {place}, {heap}")),
            _ => Error::new(self.kind, format!("at {place}: {}", self.message)),
        }
    }
}
