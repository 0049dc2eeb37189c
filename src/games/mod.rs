//! Games: what every kind offers, and below that one folder for each kind.

mod builtin;
mod choice;
mod convention;
mod given;
mod lattice;
mod methods;
mod observed;
mod rule;
mod schema;
mod search;
mod solved;
mod splitting;
pub(crate) mod subtraction;
mod table;
mod watch;
mod written;

pub(crate) use builtin::{BUILT_IN, BuiltIn, Classic};
pub(crate) use choice::{function_game, parse_game, unknown_game};
pub use convention::Convention;
pub use rule::Description;
pub(crate) use rule::Rule;
pub use schema::Quantity;
pub(crate) use schema::{Needs, OUTCOMES, Reading, Schema, outcome};
pub use solved::{Analysis, Leaves, WinningMoves};
pub(crate) use solved::{Line, Listing, Solved};
pub(crate) use table::Table;
pub(crate) use watch::{Growth, Journal, Watch};
