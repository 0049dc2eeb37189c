//! Builds source code in C or Python.
//!
//! A `program` collects functions in one `language`. It translates each `expression` exactly, with `helpers` where
//! the language lacks a function, and knows its `bounds`. A `solution` adds the winning move and a `main`.
//! The move may also come from a `strategy`, or be a `split`.

mod bounds;
mod expression;
mod helpers;
mod language;
mod program;
mod solution;
mod split;
mod strategy;

pub(super) use language::{Language, Type};
pub(super) use program::{Program, too_large_for_c};
pub(super) use solution::{define_main, define_winning_move, program_answer};
pub(super) use split::define_split_with_value;
pub(super) use strategy::define_next_position;
