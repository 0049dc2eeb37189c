//! What `discover` finds: cases by residue of the parameter, and the values that follow none.

use super::family::Family;
use super::polynomial::Polynomial;
use super::residues::Residues;
use super::shape::Shape;
use crate::games::subtraction::segments::Letter;

/// Weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Support {
    None,
    Fitted,
    Proved,
}

impl Support {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Support::None => "none",
            Support::Fitted => "fitted",
            Support::Proved => "proved",
        }
    }
}

/// The least preperiod and the least period.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Periods {
    pub(crate) preperiod: Polynomial,
    pub(crate) period: Polynomial,
}

impl Periods {
    pub(crate) fn of(shape: &Shape) -> Periods {
        Periods { preperiod: shape.preperiod.into(), period: shape.period.into() }
    }

    pub(crate) fn at(&self, k: i128) -> Option<(i128, i128)> {
        self.preperiod.at(k).zip(self.period.at(k))
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Grounds {
    Proved {
        shape: Shape,
        /// The symbolic argument covers every k from here; the engine checked each smaller one.
        symbolic_from: i128,
        /// The values past that on which the engine agreed as well.
        confirmed_on: Vec<i128>,
    },
    Fitted {
        periods: Periods,
        fitted_on: Vec<i128>,
        confirmed_on: Vec<i128>,
    },
    Unknown {
        /// The values that the engine solved in the search for a fit.
        sampled: Vec<i128>,
    },
}

#[derive(Clone, Debug)]
pub(crate) struct Case {
    pub(crate) residues: Residues,
    pub(crate) grounds: Grounds,
}

impl Case {
    pub(crate) fn support(&self) -> Support {
        match self.grounds {
            Grounds::Proved { .. } => Support::Proved,
            Grounds::Fitted { .. } => Support::Fitted,
            Grounds::Unknown { .. } => Support::None,
        }
    }

    pub(crate) fn shape(&self) -> Option<&Shape> {
        match &self.grounds {
            Grounds::Proved { shape, .. } => Some(shape),
            _ => None,
        }
    }

    pub(crate) fn periods(&self) -> Option<Periods> {
        match &self.grounds {
            Grounds::Proved { shape, .. } => Some(Periods::of(shape)),
            Grounds::Fitted { periods, .. } => Some(periods.clone()),
            Grounds::Unknown { .. } => None,
        }
    }
}

/// A value of the parameter that its case does not describe, as solved by the engine.
#[derive(Clone, Debug)]
pub(crate) struct Exception {
    pub(crate) k: i128,
    pub(crate) preperiod: i128,
    pub(crate) period: i128,
    /// Present where the case is proved.
    pub(crate) shape: Option<Shape>,
}

#[derive(Clone, Debug)]
pub(crate) struct Formula {
    pub(crate) family: Family,
    /// Each k from the family's start on is in exactly one.
    pub(crate) cases: Vec<Case>,
    /// In order of k.
    pub(crate) exceptions: Vec<Exception>,
}

impl Formula {
    /// That of the weakest case.
    pub(crate) fn support(&self) -> Support {
        self.cases.iter().map(Case::support).min().unwrap_or(Support::None)
    }

    /// The parameter's name, or the usual one for a single game.
    pub(crate) fn parameter(&self) -> &str {
        self.family.parameter.as_deref().unwrap_or("k")
    }

    pub(crate) fn exception(&self, k: i128) -> Option<&Exception> {
        self.exceptions
            .binary_search_by_key(&k, |exception| exception.k)
            .ok()
            .map(|index| &self.exceptions[index])
    }

    pub(crate) fn case(&self, k: i128) -> Option<&Case> {
        self.cases.iter().find(|case| k >= self.family.start && case.residues.contains(k))
    }

    /// Those of the proved cases and of their exceptions.
    pub(crate) fn shapes(&self) -> impl Iterator<Item = &Shape> {
        let exceptions = self.exceptions.iter().filter_map(|exception| exception.shape.as_ref());
        self.cases.iter().filter_map(Case::shape).chain(exceptions)
    }

    /// The preperiod and the period, proved or fitted.
    pub(crate) fn periods(&self, k: i128) -> Option<(i128, i128)> {
        match self.exception(k) {
            Some(exception) => Some((exception.preperiod, exception.period)),
            None => self.case(k)?.periods()?.at(k),
        }
    }

    /// A heap's value, where that is proved.
    pub(crate) fn value(&self, k: i128, heap: u128) -> Option<Letter> {
        match self.exception(k) {
            Some(exception) => exception.shape.as_ref()?.value(k, heap),
            None => self.case(k)?.shape()?.value(k, heap),
        }
    }
}
