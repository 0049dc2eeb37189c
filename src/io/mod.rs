//! Files: points to read, results to write whole, and checkpoints.

pub(crate) mod checkpoint;
mod draft;
mod input;
mod output;

pub(crate) use input::Input;
pub(crate) use output::{Output, regular_target};
