//! The two sequences of a game.

/// Which of a game's sequences is meant. Each has its own period.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Values {
    /// Win or loss: 0 where the player to move loses, 1 elsewhere.
    Outcome,
    Grundy,
}
