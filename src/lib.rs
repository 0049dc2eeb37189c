//! Explore subtraction games.

mod error;
mod values;
mod vector;

pub use error::{Error, ErrorKind};
