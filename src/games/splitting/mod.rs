//! Games that take tokens from a heap and may split what is left, given by an octal or hexadecimal code.

mod code;
mod kernel;
mod recognise;
mod solution;
#[cfg(test)]
mod tests;

pub(super) use code::Code;
pub(super) use recognise::recognise;
pub(super) use solution::Solution;
