//! Finding a period and proving it.

mod brent;
mod needle;

mod residue;
mod search;
mod small;
mod window;

pub(crate) use residue::{extends_head, is_aperiodic, is_plausible, prove};
pub(crate) use search::search;
pub(crate) use small::SmallSearch;
pub(crate) use window::PeriodSearch;
