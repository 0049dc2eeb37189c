//! What `discover` finds: cases by residue of the parameter, and the values that follow none.

use super::family::Family;
use super::residues::Residues;
use super::shape::Shape;
use crate::algebra::Polynomial;
use crate::error::{Error, Result};
use crate::games::subtraction::Values;
use crate::phrase::{Setting, phrase};
use crate::sequence::{Cycle, Evidence, Letter};

/// The least preperiod and the least period.
pub(crate) type Periods = Cycle<Polynomial>;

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
    pub(crate) fn evidence(&self) -> Evidence {
        match self.grounds {
            Grounds::Proved { .. } => Evidence::Proved,
            Grounds::Fitted { .. } => Evidence::Fitted,
            Grounds::Unknown { .. } => Evidence::None,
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

/// Both steps, for the heaps of one value.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Steps {
    pub(crate) value: Letter,
    /// For each move: 1 at the heaps that it leaves when played from a heap of this value.
    pub(crate) landings: Vec<Shape>,
    /// At each heap of a greater value: 1 + the index of a move that reaches this value, or one
    /// more than the last of those where there is no move at all. Elsewhere 0.
    pub(crate) strategy: Shape,
}

#[derive(Clone, Debug)]
pub(crate) struct Argument {
    pub(crate) residues: Residues,
    /// It reads true for every k from here, exceptions aside.
    pub(crate) from: i128,
    pub(crate) steps: Vec<Steps>,
}

/// The two steps for an endless set of moves, in a game whose values repeat from heap 0.
#[derive(Clone, Debug)]
pub(crate) struct ResidueArgument {
    /// Every move has one of these residues, and none of them joins two heaps of one value.
    pub(crate) residues: Vec<i128>,
    /// For the heaps of a residue, a smaller value and a move that reaches it.
    pub(crate) moves: Vec<(usize, Letter, usize)>,
}

/// When to work out the proof for people, which a formula's evidence does not depend on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Proof {
    /// Never.
    Omitted,
    /// If it fits on about one screen, or on a few pages of a write-up.
    IfShort,
    /// However long it is.
    Always,
}

/// What `nimscope discover` finds. It displays as that command's report.
///
/// Each method takes `k`, the value of the free parameter, and gives `None` where the formula says
/// nothing: below [`start`](Formula::start), in a case with no formula, or past 128 bits.
///
/// ```
/// use nimscope::{Evidence, Game};
///
/// let formula = Game::parse("1,2,k")?.formula()?;
/// assert_eq!(formula.evidence(), Evidence::Proved);
/// assert_eq!(formula.period(999_999_999), Some(1_000_000_000));
/// assert_eq!(formula.wins(3, 3), Some(true));
/// # Ok::<(), nimscope::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Formula {
    pub(crate) family: Family,
    /// Each k from the family's start on is in exactly one.
    pub(crate) cases: Vec<Case>,
    /// In order of k.
    pub(crate) exceptions: Vec<Exception>,
    pub(crate) proof: Proof,
    pub(crate) by_residues: Option<ResidueArgument>,
    /// For each proved case, its arguments unless they are too long; `None` if they were not worked out.
    pub(crate) arguments: Option<Vec<Option<Vec<Argument>>>>,
}

impl Formula {
    pub(super) fn new(family: Family, cases: Vec<Case>) -> Formula {
        Formula {
            family,
            cases,
            exceptions: Vec::new(),
            proof: Proof::Omitted,
            by_residues: None,
            arguments: None,
        }
    }

    /// The least `k` that it covers.
    pub fn start(&self) -> i128 {
        self.family.start
    }

    /// The least preperiod, proved or fitted.
    pub fn preperiod(&self, k: i128) -> Option<u128> {
        self.periods(k)?.0.try_into().ok()
    }

    /// The least period, proved or fitted.
    pub fn period(&self, k: i128) -> Option<u128> {
        self.periods(k)?.1.try_into().ok()
    }

    /// Whether the player to move wins from `heap`, where that is proved.
    pub fn wins(&self, heap: u128, k: i128) -> Option<bool> {
        self.value(k, heap).map(|value| value != 0)
    }

    /// The Grundy value of `heap`, where that is proved and this is a Grundy formula.
    pub fn grundy(&self, heap: u128, k: i128) -> Option<u64> {
        self.value(k, heap).filter(|_| self.family.values == Values::Grundy).map(u64::from)
    }

    /// That of its weakest case: `Proved`, `Fitted` or `None`.
    pub fn evidence(&self) -> Evidence {
        self.cases.iter().map(Case::evidence).max().unwrap_or(Evidence::None)
    }

    /// Fails as undecided unless every case is proved or fitted.
    pub fn complete(&self) -> Result<()> {
        let name = self.parameter();
        let error =
            Error::undecided(format!("no formula was proved or fitted for every {name}")).help(phrase![
                Setting::Effort,
                format!(" 10 tries harder, and `nimscope periods` with {name}=1..100 lists the periods")
            ]);
        if self.evidence() == Evidence::None { Err(error) } else { Ok(()) }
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
    fn periods(&self, k: i128) -> Option<(i128, i128)> {
        match self.exception(k) {
            Some(exception) => Some((exception.preperiod, exception.period)),
            None => self.case(k)?.periods()?.at(k),
        }
    }

    /// A heap's value, where that is proved.
    fn value(&self, k: i128, heap: u128) -> Option<Letter> {
        match self.exception(k) {
            Some(exception) => exception.shape.as_ref()?.value(k, heap),
            None => self.case(k)?.shape()?.value(k, heap),
        }
    }
}
