//! Finding a period and proving it.

mod brent;
mod needle;
mod repeat;
mod residue;
mod window;

pub(crate) use repeat::{Repeat, candidate, in_values};
pub(crate) use residue::{extends_head, is_aperiodic, is_plausible, prove};
pub(crate) use window::{PeriodSearch, search};

use crate::games::subtraction::segments::Segments;

/// A least preperiod and least period that hold for every heap. Only a proof makes one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cycle(Repeat);

impl Cycle {
    /// A sequence that never changes.
    pub(crate) const CONSTANT: Cycle = Cycle::new(0, 1);

    const fn new(preperiod: u128, period: u128) -> Cycle {
        Cycle(Repeat { preperiod, period })
    }

    pub(crate) fn of_segments(segments: &Segments) -> Cycle {
        Cycle::new(segments.preperiod(), segments.period())
    }

    /// For the moves `low..=high`, g(n) = n % (low + high) / low, and 0 begins only one run in a period.
    pub(crate) fn of_interval(low: u128, high: u128) -> Cycle {
        Cycle::new(0, low + high)
    }

    pub(crate) fn repeat(self) -> Repeat {
        self.0
    }
}

/// What a period rests on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Evidence {
    /// True for every heap, by an exact argument.
    Proved,
    /// Proved to have no period.
    Aperiodic,
    /// Not proved, but it repeats at least 4 times over the last half of the heaps searched, and no
    /// known move contradicts it.
    Observed,
    /// Of a formula: fitted on some values of the parameter and confirmed on others, but not proved.
    Fitted,
    /// Nothing was found within the search.
    None,
}

impl Evidence {
    /// The word for it in every output: `proved`, `aperiodic`, `observed`, `fitted` or `none`.
    pub fn name(self) -> &'static str {
        match self {
            Evidence::Proved => "proved",
            Evidence::Aperiodic => "aperiodic",
            Evidence::Observed => "observed",
            Evidence::Fitted => "fitted",
            Evidence::None => "none",
        }
    }
}

/// What is known of one sequence's period.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Periodicity {
    Proved(Cycle),
    Aperiodic,
    Observed { repeat: Repeat, searched: u64 },
    None { searched: u64 },
}

impl Periodicity {
    pub(crate) fn evidence(self) -> Evidence {
        match self {
            Periodicity::Proved(_) => Evidence::Proved,
            Periodicity::Aperiodic => Evidence::Aperiodic,
            Periodicity::Observed { .. } => Evidence::Observed,
            Periodicity::None { .. } => Evidence::None,
        }
    }

    pub(crate) fn proved(self) -> Option<Repeat> {
        if let Periodicity::Proved(cycle) = self { Some(cycle.0) } else { None }
    }

    /// The preperiod and period, whether proved or only observed.
    pub(crate) fn found(self) -> Option<Repeat> {
        if let Periodicity::Observed { repeat, .. } = self { Some(repeat) } else { self.proved() }
    }

    /// The heaps searched, unless the matter is proved.
    pub(crate) fn searched(self) -> Option<u64> {
        match self {
            Periodicity::Observed { searched, .. } | Periodicity::None { searched } => Some(searched),
            _ => None,
        }
    }

    /// The same for the sequence with other values put before it, given the new least preperiod.
    pub(crate) fn after_lead(self, preperiod: u128) -> Periodicity {
        match self {
            Periodicity::Proved(cycle) => Periodicity::Proved(Cycle::new(preperiod, cycle.0.period)),
            Periodicity::Observed { repeat, searched } => {
                Periodicity::Observed { repeat: Repeat { preperiod, ..repeat }, searched }
            }
            _ => self,
        }
    }
}
