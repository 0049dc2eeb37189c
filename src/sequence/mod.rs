//! Sequences of values, whatever game they come from.

mod bits;

pub(crate) use bits::{Bits, ones, word_at};
