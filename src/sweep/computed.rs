//! The values that the DP supplies to expressions.

use std::ops::BitOr;

/// In slot order; these slots follow the heap's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Computed {
    Win,
    Lose,
    Grundy,
    Move,
    Period,
    Preperiod,
    GrundyPeriod,
    GrundyPreperiod,
}

impl Computed {
    pub(crate) const ALL: [(Computed, &str); 8] = [
        (Computed::Win, "win"),
        (Computed::Lose, "lose"),
        (Computed::Grundy, "grundy"),
        (Computed::Move, "move"),
        (Computed::Period, "period"),
        (Computed::Preperiod, "preperiod"),
        (Computed::GrundyPeriod, "grundy_period"),
        (Computed::GrundyPreperiod, "grundy_preperiod"),
    ];

    pub(crate) fn named(name: &str) -> Option<Computed> {
        Computed::ALL.into_iter().find(|known| known.1 == name).map(|known| known.0)
    }

    pub(crate) fn needs(self) -> Needs {
        match self {
            Computed::Win | Computed::Lose => Needs::WIN,
            Computed::Grundy => Needs::GRUNDY,
            Computed::Move => Needs::MOVE,
            Computed::Period | Computed::Preperiod => Needs::PERIOD,
            Computed::GrundyPeriod | Computed::GrundyPreperiod => Needs::GRUNDY_PERIOD,
        }
    }
}

/// Which values a command reads, so that nothing else is computed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Needs(u8);

impl Needs {
    pub(crate) const NOTHING: Needs = Needs(0);
    /// The heap itself.
    pub(crate) const HEAP: Needs = Needs(1);
    pub(crate) const WIN: Needs = Needs(1 | 2);
    pub(crate) const MOVE: Needs = Needs(1 | 2 | 4);
    pub(crate) const GRUNDY: Needs = Needs(1 | 8);
    /// Grundy values where they come quickly; read them from the solution, which may refuse.
    pub(crate) const CHEAP_GRUNDY: Needs = Needs(1 | 16);
    pub(crate) const PERIOD: Needs = Needs(32);
    pub(crate) const GRUNDY_PERIOD: Needs = Needs(64);

    #[inline]
    pub(crate) fn has(self, part: Needs) -> bool {
        self.0 & part.0 == part.0
    }

    pub(crate) fn only_if(self, condition: bool) -> Needs {
        if condition { self } else { Needs::NOTHING }
    }
}

impl BitOr for Needs {
    type Output = Needs;

    fn bitor(self, other: Needs) -> Needs {
        Needs(self.0 | other.0)
    }
}
