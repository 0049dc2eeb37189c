//! Explore subtraction games.

mod error;
mod export;
mod plot;
mod segments;
mod values;
mod vector;

pub use error::{Error, ErrorKind};
