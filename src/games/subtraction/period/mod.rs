//! Finding a period and proving it.

mod brent;
mod needle;
mod repeat;
mod residue;
mod search;
mod window;

pub(crate) use repeat::{candidate, in_values};
pub(crate) use residue::{extends_head, is_aperiodic, is_plausible, prove};
pub(crate) use search::search;
pub(crate) use window::PeriodSearch;
