//! Exact algebra that the language, the prover and the reports share.

mod polynomial;

pub(crate) use polynomial::{MAX_DEGREE, Polynomial};
