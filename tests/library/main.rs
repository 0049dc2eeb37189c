//! The library, as another crate sees it.

mod query;
mod released;
