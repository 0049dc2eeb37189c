//! A [`Formula`](crate::Formula) for people, for programs and for solvers.

mod claim;
mod code;
mod condition;
mod json;
mod notation;
mod page;
mod proof;
mod report;
mod smt;

pub use claim::claim;
pub use code::{c, python};
pub use json::json;
pub use report::report;
pub(super) use report::{section, summary};
pub use smt::smt;
