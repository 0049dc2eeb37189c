//! Games, and the methods that solve them.
//!
//! A [`Definition`] is a rule or a table from a file. [`Plan`] chooses the method for it, and every method is a
//! [`Solver`], which is all that queries read.
//!
//! | folder | method |
//! |---|---|
//! | `subtraction` | one heap and a set of amounts to take |
//! | `splitting` | octal and hexadecimal codes |
//! | `general` | any rule, by whichever of the next three fits the positions that are asked for |
//! | `lattice` | a table for moves that are vectors or intervals |
//! | `dense` | a table for any rule whose moves leave one position |
//! | `search` | a memoised search of the positions that play can reach |

mod builtin;
mod combined;
mod convention;
mod definition;
mod dense;
mod description;
mod evidence;
mod far;
mod general;
mod given;
mod goal;
mod instance;
mod judge;
mod lattice;
mod observed;
#[cfg(test)]
mod plain;
mod plan;
mod schema;
mod search;
mod solver;
mod splitting;
pub(crate) mod subtraction;
mod table;
mod theorems;
mod watch;
mod written;

pub(crate) use builtin::{BUILT_IN, BuiltIn, Classic};
pub use convention::Convention;
pub(crate) use definition::{Definition, function_game, parse_game, unknown_game};
pub use description::Description;
pub(crate) use judge::JudgeAnswer;
pub(crate) use plan::Plan;
pub use schema::Quantity;
pub(crate) use schema::{Needs, OUTCOMES, Reading, Schema, outcome};
pub use solver::{Analysis, Leaves, WinningMoves};
pub(crate) use solver::{Line, Listing, Solver, Theorems};
pub(crate) use table::{DRAWN, ValueKind, ValueTable};
pub use theorems::Citation;
pub(crate) use theorems::{Lookup, WantedGame};
pub(crate) use watch::{Extent, Growth, Journal, Watch};
