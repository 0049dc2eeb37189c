//! Explore subtraction games.

mod checkpoint;
mod cli;
mod discover;
mod engine;
mod error;
mod export;
mod game;
mod lang;
mod limits;
mod period;
mod plot;
mod records;
mod segments;
mod solution;
mod sweep;
mod values;
mod vector;

pub use cli::run_command;
pub use error::{Error, ErrorKind};
pub use game::Convention;
pub use period::Evidence;
