//! How a game ends.

use std::fmt::{self, Display, Formatter};

use crate::error::Error;
use crate::phrase::{Setting, phrase};

/// How a game ends. The default is normal play: a player with no move loses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Convention {
    /// A player with no move wins.
    pub misere: bool,
    /// A move larger than the heap is legal and empties it; heap 0 still has no move.
    pub overshoot: bool,
}

impl Convention {
    /// Normal play, without overshoot.
    pub const NORMAL: Convention = Convention { misere: false, overshoot: false };

    /// The same, with misère play switched on or off.
    #[must_use]
    pub const fn with_misere(self, misere: bool) -> Convention {
        Convention { misere, ..self }
    }

    pub(crate) fn check_for_arrow(self) -> Result<(), Error> {
        let error = || {
            Error::input(phrase![Setting::Overshoot, " is for lists of moves"])
                .help("in an arrow rule, write it out: n -> max(n-3, 0) if n>0")
        };
        if self.overshoot { Err(error()) } else { Ok(()) }
    }

    pub(crate) fn misere_sum() -> Error {
        Error::input(phrase![
            "several heaps under ",
            Setting::Misere,
            " are not supported: the XOR of Grundy values is wrong there"
        ])
        .help(phrase!["solve one heap, or leave out ", Setting::Misere])
    }

    /// The same, with overshoot switched on or off.
    #[must_use]
    pub const fn with_overshoot(self, overshoot: bool) -> Convention {
        Convention { overshoot, ..self }
    }
}

impl Display for Convention {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        out.write_str(if self.misere {
            "misère play (who cannot move wins)"
        } else {
            "normal play (who cannot move loses)"
        })?;
        if self.overshoot {
            out.write_str(", with overshoot (a move too large empties the heap)")
        } else {
            Ok(())
        }
    }
}
