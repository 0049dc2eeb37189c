//! Games: a rule, its convention, and one folder for each method of solving it.

mod builtin;
mod convention;
pub(crate) mod subtraction;

pub(crate) use builtin::{BUILT_IN, BuiltIn};
pub use convention::Convention;
