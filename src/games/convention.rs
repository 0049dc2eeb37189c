//! How a game ends.

use std::fmt::{self, Display, Formatter};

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
