//! Explore subtraction games.

mod error;

pub use error::{Error, ErrorKind};
