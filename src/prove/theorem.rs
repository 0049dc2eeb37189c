//! The one type for every result that speaks of more positions than were computed.

use super::claims::Derivation;
use super::conclusion::Conclusion;
use super::explanation::Explanation;
use super::period_laws::CaseProof;
use super::segments::{SegmentArgument, SegmentFormula};
use crate::error::{Error, Result};
use crate::games::subtraction::Values;
use crate::games::{Definition, Description, Quantity};
use crate::lang::{Domain, Take};
use crate::phrase::{Command, Setting, phrase};
use crate::place::Place;
use crate::sequence::Evidence;

/// A statement about a game, with the domain on which it holds and the argument for it. Unless its
/// [`evidence`](Theorem::evidence) is `Proved`, it is only a conjecture. [`render::formula`](crate::render::formula)
/// writes it in every format.
#[derive(Clone, Debug)]
pub struct Theorem {
    pub(crate) premises: Premises,
    pub(crate) conclusion: Conclusion,
    pub(crate) argument: Argument,
    /// The table that the conclusion was tested on, if it was guessed.
    pub(crate) trial: Option<Trial>,
    /// Moves among which is the smallest winning one. There are some only if the conclusion covers every
    /// heap that they can leave.
    pub(crate) candidate_moves: Vec<Take>,
    /// The strategy and the proof for people, if they were asked for and found.
    pub(crate) explanation: Option<Explanation>,
}

/// The game and the values that a theorem, or a search for one, is about.
#[derive(Clone, Debug)]
pub(crate) struct Premises {
    pub(crate) rule: Definition,
    pub(crate) game: Description,
    pub(crate) domain: Domain,
    pub(crate) coordinates: Vec<String>,
    /// The coordinate that rows and periods run along.
    pub(crate) along: String,
    /// The variables that are not fixed to a number: the coordinates, and then the parameters as the rule names them.
    pub(crate) free_variables: Vec<String>,
    /// Whether a move can leave several parts.
    pub(crate) splits: bool,
    /// Groups of parameters that the rule treats alike. The domain has each in ascending order, and the other orders
    /// are the same games.
    pub(crate) interchangeable: Vec<Vec<String>>,
    /// Whether only the winner was asked for, although the theorem gives the Grundy values.
    pub(crate) asks_only_winner: bool,
}

/// The reason why a conclusion is believed. The evidence follows from this, so nothing is called proved without a
/// proof.
#[derive(Clone, Debug)]
pub(crate) enum Argument {
    /// The segment prover worked on each case, and each case has its own grounds.
    Segments(SegmentArgument),
    /// The prover of claims proved the conclusion in this way.
    Derivation(Derivation),
    /// The theorem says the same as these proved claims. The last is the one that the others follow from.
    Claims(Vec<Theorem>),
    /// The period of each row is proved.
    RowPeriods,
    /// Each case of some laws has its own proofs, or none. The values are proved only if the cases `cover_all` games.
    Cases { proofs: Vec<CaseProof<Theorem>>, cover_all: bool },
    /// The theorem is true in the table of its trial, and no more is known. The `obstacle` is what stopped the prover.
    Tested { obstacle: Option<Error> },
}

/// A summary of the table that guesses were tested on.
#[derive(Clone, Debug)]
pub(crate) struct Trial {
    pub(crate) domain: Domain,
    pub(crate) cells: usize,
    pub(crate) first_values: Vec<i128>,
    /// The first losing positions, in order of the sum of their variables.
    pub(crate) first_losing: Vec<Place>,
    pub(crate) last_losing: Option<Place>,
    pub(crate) losing_count: usize,
}

impl Premises {
    /// Lists the parameters that are fixed to one number.
    pub(crate) fn fixed_parameters(&self) -> impl Iterator<Item = (&str, i128)> {
        let parameters = self.domain.ranges.iter().filter(|range| !self.coordinates.contains(&range.name));
        parameters.filter_map(|range| Some((range.name.as_str(), range.values.as_ref()?.as_number()?)))
    }
}

impl Argument {
    pub(crate) fn evidence(&self) -> Evidence {
        match self {
            Argument::Segments(argument) => argument.evidence,
            Argument::Derivation(_) | Argument::Claims(_) | Argument::RowPeriods => Evidence::Proved,
            Argument::Cases { proofs, cover_all: true }
                if proofs.iter().all(|proof| proof.formula.is_some()) =>
            {
                Evidence::Proved
            }
            Argument::Cases { .. } | Argument::Tested { .. } => Evidence::Fitted,
        }
    }
}

impl Theorem {
    /// Returns `Proved`, `Fitted` or `None`. A theorem by cases has the evidence of its weakest case. For laws, that
    /// is the evidence of the values, and the JSON gives that of each period.
    pub fn evidence(&self) -> Evidence {
        self.argument.evidence()
    }

    /// Returns the quantity whose values the theorem gives: `Lose`, `Grundy`, `Score` or `Value`. A proved claim gives
    /// none.
    pub fn quantity(&self) -> Option<Quantity> {
        self.conclusion.quantity()
    }

    /// Returns the value of its [`quantity`](Theorem::quantity) at a position, however far. The `position` names
    /// each free variable. The result is `None` outside the theorem's domain, and wherever the value is not proved.
    pub fn value(&self, position: &[(&str, i128)]) -> Option<i128> {
        // Segments give a value only in a case that is proved.
        if self.evidence() != Evidence::Proved && !matches!(self.argument, Argument::Segments(_)) {
            return None;
        }
        let domain = &self.premises.domain;
        let given = |name: &str| position.iter().find(|(known, _)| *known == name).map(|&(_, value)| value);
        let values = domain.ranges.iter().map(|range| given(&range.name).or(domain.fixed_value(&range.name)));
        let point: Vec<i128> = values.collect::<Option<_>>()?;
        domain.contains(&point).then(|| self.conclusion.value_at(domain, &point))?
    }

    /// Fails as undecided unless every case is proved or fitted.
    pub(crate) fn complete(&self) -> Result<()> {
        let Conclusion::Segments(formula) = &self.conclusion else { return Ok(()) };
        if self.evidence() != Evidence::None {
            return Ok(());
        }
        let name = formula.parameter();
        Err(Error::undecided(format!("no formula was proved or fitted for every {name}")).help(phrase![
            Setting::Effort,
            " 10 tries harder, and ",
            Command::Periods,
            format!(" with {name}=1..100 lists the periods")
        ]))
    }
}

/// The [`Theorem`] of a list of moves with at most one free parameter. It displays as the report of `nimscope discover`.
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
pub struct Formula(Theorem);

impl Formula {
    pub(crate) fn new(premises: Premises, formula: SegmentFormula, argument: SegmentArgument) -> Formula {
        let is_proved = argument.evidence == Evidence::Proved;
        Formula(Theorem {
            candidate_moves: if is_proved {
                formula.family.candidate_moves(&premises.along)
            } else {
                Vec::new()
            },
            premises,
            conclusion: Conclusion::Segments(formula),
            argument: Argument::Segments(argument),
            trial: None,
            explanation: None,
        })
    }

    pub(crate) fn segments(&self) -> &SegmentFormula {
        match &self.0.conclusion {
            Conclusion::Segments(formula) => formula,
            _ => unreachable!("a `Formula` is made only from segments"),
        }
    }

    /// Returns the theorem that this is a view of.
    pub fn theorem(&self) -> &Theorem {
        &self.0
    }

    /// Returns the least `k` that the formula covers.
    pub fn start(&self) -> i128 {
        self.segments().family.start
    }

    /// Returns the least preperiod, proved or fitted.
    pub fn preperiod(&self, k: i128) -> Option<u128> {
        self.segments().cycle(k)?.preperiod.try_into().ok()
    }

    /// Returns the least period, proved or fitted.
    pub fn period(&self, k: i128) -> Option<u128> {
        self.segments().cycle(k)?.period.try_into().ok()
    }

    /// Whether the player to move wins from `heap`, where that is proved.
    pub fn wins(&self, heap: u128, k: i128) -> Option<bool> {
        self.segments().value(k, heap).map(|value| value != 0)
    }

    /// Returns the Grundy value of `heap`, where that is proved and this is a Grundy formula.
    pub fn grundy(&self, heap: u128, k: i128) -> Option<u64> {
        let formula = self.segments();
        formula.value(k, heap).filter(|_| formula.family.values == Values::Grundy).map(u64::from)
    }

    /// Returns the evidence of its weakest case: `Proved`, `Fitted` or `None`.
    pub fn evidence(&self) -> Evidence {
        self.0.evidence()
    }

    /// Fails as undecided unless every case is proved or fitted.
    pub fn complete(&self) -> Result<()> {
        self.0.complete()
    }
}
