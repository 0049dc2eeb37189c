//! What `discover` finds.

use super::rows::Row;
use crate::error::{Error, Result};
use crate::games::{Description, Quantity};
use crate::lang::Take;
use crate::place::Place;
use crate::prove::Formula;
use crate::prove::guess::Candidate;
use crate::query::check::{Checked, Extent};
use crate::sequence::Evidence;
use crate::sweep::Domain;

/// What the two methods found. At least one is there.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Found {
    /// The game as understood.
    pub game: Description,
    /// The periods, and the words where segments prove them, of a list of moves with at most one free parameter.
    pub formula: Option<Formula>,
    /// A short formula for every position. Beside a `formula`, it is there only if its evidence is the better.
    pub guess: Option<Guess>,
}

impl Found {
    /// Fails as undecided unless there is a formula, proved or fitted, for every value.
    pub fn complete(&self) -> Result<()> {
        match &self.guess {
            Some(guess) if guess.evidence == Evidence::None => {
                Err(guess.no_period.clone().unwrap_or_else(|| {
                    Error::undecided("no formula found")
                        .help("`nimscope heatmap` may show a pattern, and `check --prove` proves a guess")
                }))
            }
            Some(_) => Ok(()),
            None => self.formula.iter().try_for_each(Formula::complete),
        }
    }

    /// `Proved`, `Fitted` or `None`.
    pub fn evidence(&self) -> Evidence {
        self.guess
            .as_ref()
            .map(|guess| guess.evidence)
            .or(self.formula.as_ref().map(Formula::evidence))
            .unwrap_or(Evidence::None)
    }
}

/// A formula for the whole of a game, or what was seen in the search for one.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Guess {
    /// The game as understood.
    pub game: Description,
    /// `Lose`, `Grundy`, `Score` or `Value`.
    pub quantity: Quantity,
    /// `Proved`, `Fitted` or `None`.
    pub evidence: Evidence,
    /// The free variables, with the coordinates first.
    pub variables: Vec<String>,
    /// The ranges of the table that it was tested on.
    pub tested: Vec<Domain>,
    /// The cells of that table.
    pub cells: usize,
    /// Its first positions that lose.
    pub losing: Vec<Place>,
    /// Its last position that loses, and how many do.
    pub last_losing: Option<(Place, usize)>,
    /// Its first values.
    pub values: Vec<i128>,
    /// What the prover made of the formula, and of any lemma. It is not needed where each row's period is proved.
    pub checked: Option<Checked>,
    pub(crate) formula: Option<Candidate>,
    /// What the winners are read from: the Grundy values, or with `Outcome`, where Right loses when moving first.
    pub(crate) lemma: Option<(Quantity, Candidate)>,
    /// If the formula is made of them.
    pub(crate) rows: Vec<Row>,
    pub(crate) extent: Extent,
    pub(crate) splits: bool,
    /// The moves, if the formula is for every size of one heap and they are simple.
    pub(crate) takes: Vec<Take>,
    /// A number in the rule that the table does not get well past.
    pub(crate) far_number: Option<u128>,
    /// Why a single list of moves has no period to give.
    pub(crate) no_period: Option<Error>,
}

pub(super) fn claim(quantity: Quantity, formula: &Candidate) -> String {
    match quantity {
        Quantity::Lose => format!("lose iff {formula}"),
        _ => format!("{} == {}", quantity.name(), formula.within(10)),
    }
}

impl Guess {
    /// The formula, as a claim that `check` takes.
    pub fn claim(&self) -> Option<String> {
        self.formula.as_ref().map(|formula| claim(self.quantity, formula))
    }
}
