//! Exact algebra that the language, the prover and the reports share.

mod golden;
mod hadamard;
mod polynomial;

pub(crate) use golden::{fibonacci_low, times_phi};
pub(crate) use hadamard::hadamard;
pub(crate) use polynomial::{MAX_DEGREE, Polynomial};
