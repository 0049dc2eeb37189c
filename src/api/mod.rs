//! The public library: small and deliberate, because whatever is public must keep working.

mod answer;
mod formula;
mod game;
mod period;
mod table;

pub use answer::Answer;
pub use formula::Formula;
pub use game::Game;
pub use period::Period;
pub use table::Table;
