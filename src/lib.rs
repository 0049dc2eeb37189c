//! Explore subtraction games.

mod engine;
mod error;
mod export;
mod game;
mod lang;
mod limits;
mod period;
mod plot;
mod segments;
mod solution;
mod sweep;
mod values;
mod vector;

pub use error::{Error, ErrorKind};
