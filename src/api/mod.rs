//! Shortcuts for one game at a time, with no grid and no threads.

mod answer;

mod game;
mod period;
mod table;

pub use answer::Answer;

pub use game::Game;
pub use period::Period;
pub use table::Table;
