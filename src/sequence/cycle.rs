//! How a sequence repeats, and on what evidence.

/// v(n + period) = v(n) for every n ≥ preperiod.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Cycle<P = u128> {
    pub(crate) preperiod: P,
    pub(crate) period: P,
}

/// What a period or a formula rests on. The strongest sorts first.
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
    pub(crate) const ALL: [Evidence; 5] =
        [Evidence::Proved, Evidence::Aperiodic, Evidence::Observed, Evidence::Fitted, Evidence::None];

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
    /// Both numbers are least.
    Proved(Cycle),
    Aperiodic,
    Observed {
        repeat: Cycle,
        searched: u64,
    },
    None {
        searched: u64,
    },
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

    pub(crate) fn proved(self) -> Option<Cycle> {
        if let Periodicity::Proved(cycle) = self { Some(cycle) } else { None }
    }

    /// The preperiod and period, whether proved or only observed.
    pub(crate) fn found(self) -> Option<Cycle> {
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
            Periodicity::Proved(cycle) => Periodicity::Proved(Cycle { preperiod, ..cycle }),
            Periodicity::Observed { repeat, searched } => {
                Periodicity::Observed { repeat: Cycle { preperiod, ..repeat }, searched }
            }
            _ => self,
        }
    }
}
