//! Answers for positions beyond the table, from theorems that are proved.
//!
//! | file | job |
//! |---|---|
//! | `search` | looks briefly for the theorem of a game, and keeps it for the whole query |
//! | `proved` | one such theorem, with the automata for its winning moves and its counts |
//! | `solver` | reads values, moves and counts from it |
//! | `bisection` | finds the winning moves in a long range where there is no automaton |
//!
//! A query puts these behind its engine. The tables of `discover` and of the provers never get them, so no theorem
//! rests on itself.

mod bisection;
mod proved;
mod search;
mod solver;
#[cfg(test)]
mod tests;

pub(crate) use search::{theorems, theorems_beside, whole_family};
