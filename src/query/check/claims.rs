//! Claims, and what some consecutive points say of each.

use serde::Serialize;

use super::counterexample::Counterexample;
use super::word;
use crate::error::{Error, ErrorKind, Result};
use crate::games::{Needs, Quantity, Reading};
use crate::lang::Expression;
use crate::prove::claims::Account;
use crate::sweep::{Block, Domain, Job, Outlet, Point, go_on};

/// A claim is called inverted only if it is wrong at so many losing cells, and at so many winning ones.
const INVERTED_CELLS: u8 = 2;

struct Claim {
    /// As it was given, if that is a word.
    word: Option<String>,
    holds: Expression,
    fails: Expression,
    is_per_cell: bool,
    /// `Win` or `Lose`, if it reads one.
    outcome: Option<Quantity>,
}

pub(crate) struct Claims {
    claims: Vec<Claim>,
    pub(super) needs: Needs,
}

/// What a verdict comes to. They sort from the best news to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Standing {
    /// True wherever it was compared, which proves nothing beyond unless the verdict [is proved](Verdict::is_proved).
    Holds,
    /// Not refuted, but somewhere it needs what is neither computed nor proved.
    Undecided,
    /// False somewhere.
    Refuted,
}

/// The values of the variables, and any filter on them.
#[derive(Clone, Debug)]
pub(crate) struct Extent {
    pub(crate) domains: Vec<Domain>,
    pub(crate) filter: Option<String>,
    pub(crate) coordinates: Vec<String>,
    pub(crate) along: String,
}

/// What the DP, and any proof, say of one claim.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Verdict {
    /// The claim, as it was given.
    pub claim: String,
    /// Whether it is tested at every heap, and not once for each point.
    pub is_per_cell: bool,
    /// Cells (or points) compared, up to and including any counterexample.
    pub compared: u128,
    /// The first place, in grid order, at which it is false.
    pub counterexample: Option<Box<Counterexample>>,
    /// How many points before that needed what was not proved.
    pub undecided: u64,
    /// Why the first of those did.
    pub first_undecided: Option<Error>,
    /// Why it is undecided, if a proof was asked for and not found.
    pub unproved: Option<Error>,
    /// With the values for which it is proved.
    pub(crate) proof: Option<Box<(Account, Extent)>>,
    /// Whether the counterexample comes from the prover, and not from the cells compared.
    pub(crate) is_beyond_table: bool,
    /// In place of a counterexample: it could not be evaluated, as for a division by zero.
    pub(super) failure: Option<Error>,
    /// Whether it was true, or could not be decided, anywhere.
    pub(super) is_ever_true: bool,
    /// While it has been false everywhere: at how many cells `win` (or `lose`) was 0 and 1, up to `INVERTED_CELLS`.
    pub(super) outcomes: [u8; 2],
    /// The indices of the points with the counterexample or failure, and with the first undecided.
    pub(super) found_at: Option<u64>,
    pub(super) undecided_at: Option<u64>,
}

impl Verdict {
    /// What it comes to.
    pub fn standing(&self) -> Standing {
        match (&self.counterexample, self.undecided) {
            (Some(_), _) => Standing::Refuted,
            _ if self.is_proved() => Standing::Holds,
            (None, 0) if self.unproved.is_none() => Standing::Holds,
            (None, _) => Standing::Undecided,
        }
    }

    /// Whether it is true for every value, by an exact argument.
    pub fn is_proved(&self) -> bool {
        self.proof.is_some()
    }

    /// Whether it speaks of who wins and is false at every cell, as when win and lose are swapped.
    pub fn is_inverted(&self) -> bool {
        self.counterexample.is_some() && !self.is_ever_true && self.outcomes == [INVERTED_CELLS; 2]
    }

    pub(crate) fn is_untested(&self) -> bool {
        self.compared == 0 && self.undecided == 0
    }

    /// Whether no later point can change it.
    pub(super) fn is_settled(&self) -> bool {
        self.found_at.is_some() && self.is_ever_true
    }

    /// Adds what the points that come next say.
    pub(super) fn absorb(&mut self, later: Verdict) {
        self.is_ever_true |= later.is_ever_true;
        self.outcomes =
            [0, 1].map(|own| INVERTED_CELLS.min(self.outcomes[own].saturating_add(later.outcomes[own])));
        if self.found_at.is_none() {
            self.compared += later.compared;
            self.undecided += later.undecided;
            self.undecided_at = self.undecided_at.or(later.undecided_at);
            self.first_undecided = self.first_undecided.take().or(later.first_undecided);
            (self.found_at, self.counterexample, self.failure) =
                (later.found_at, later.counterexample, later.failure);
        }
    }

    fn note(&mut self, error: Error, index: u64) {
        self.is_ever_true = true;
        match (self.found_at, error.kind()) {
            (Some(_), _) => {}
            (None, ErrorKind::Undecided) => {
                self.undecided += 1;
                self.undecided_at.get_or_insert(index);
                self.first_undecided.get_or_insert(error);
            }
            (None, _) => (self.found_at, self.failure) = (Some(index), Some(error)),
        }
    }
}

impl Claims {
    pub(crate) fn new(job: &Job, texts: &[&str]) -> Result<Claims> {
        let (mut claims, mut needs) = (Vec::new(), Needs::default());
        for text in texts {
            let wins = word::wins(text, |name| job.scope.iter().any(|own| own == name));
            let holds = wins
                .as_ref()
                .map_or_else(|| job.expression(text), |wins| job.expression(&word::expression(job, wins)?))?;
            needs = job.needing(needs, &holds);
            let own = job.needing(Needs::default(), &holds);
            let outcome = own.values.into_iter().find(|own| matches!(own, Quantity::Win | Quantity::Lose));
            claims.push(Claim {
                word: wins.map(|_| text.to_string()),
                fails: holds.negated()?,
                is_per_cell: own.positions,
                outcome,
                holds,
            });
        }
        // A counterexample is shown with the outcomes around it.
        if needs.positions && !needs.values.contains(&Quantity::Lose) {
            needs = needs.with(Reading::Value(job.schema.quantities[0]));
        }
        Ok(Claims { claims, needs })
    }

    pub(super) fn expression(&self, index: usize) -> &Expression {
        &self.claims[index].holds
    }

    pub(super) fn untested(&self) -> Vec<Verdict> {
        let untested = |own: &Claim| Verdict {
            claim: own.word.as_deref().unwrap_or(own.holds.text()).to_string(),
            is_per_cell: own.is_per_cell,
            ..Verdict::default()
        };
        self.claims.iter().map(untested).collect()
    }

    /// Tests every claim at one point.
    #[inline]
    pub(super) fn visit(&self, point: &Point, outlet: &mut Outlet<Vec<Verdict>>) -> Result<()> {
        outlet.part.resize_with(self.claims.len(), Verdict::default);
        for (claim, verdict) in
            self.claims.iter().zip(&mut outlet.part).filter(|(_, verdict)| !verdict.is_settled())
        {
            let mut tested = Ok(());
            if claim.is_per_cell {
                let read = point.blocks(|block| {
                    tested = claim.test_block(block, outlet.index, verdict);
                    Ok(go_on(tested.is_ok() && !verdict.is_settled()))
                });
                match read {
                    Err(error) if error.kind() == ErrorKind::Undecided => tested = Err(error),
                    read => read?,
                }
            } else {
                tested = claim.test_point(point, outlet.index, verdict);
            }
            tested.unwrap_or_else(|error| verdict.note(error.at(point.place()), outlet.index));
        }
        Ok(())
    }
}

impl Claim {
    #[inline]
    fn test_point(&self, point: &Point, index: u64, verdict: &mut Verdict) -> Result<()> {
        let holds = point.holds(&self.holds)?;
        verdict.is_ever_true |= holds;
        verdict.compared += u128::from(verdict.found_at.is_none());
        if !holds && verdict.found_at.is_none() {
            (verdict.found_at, verdict.counterexample) =
                (Some(index), Some(Counterexample::at(point, &self.holds, None)));
        }
        Ok(())
    }

    fn test_block(&self, block: &mut Block, index: u64, verdict: &mut Verdict) -> Result<()> {
        if verdict.found_at.is_none() {
            let failure = block.first_false(&self.holds)?;
            verdict.compared += failure.map_or(block.len(), |cell| cell + 1) as u128;
            verdict.is_ever_true |= failure != Some(0);
            verdict.counterexample =
                failure.map(|cell| Counterexample::at(block.point, &self.holds, Some(block.heap(cell))));
            verdict
                .counterexample
                .iter_mut()
                .filter(|_| self.word.is_some())
                .for_each(|found| found.sides.clear());
            verdict.found_at = failure.and(Some(index));
        }
        if !verdict.is_ever_true {
            verdict.is_ever_true = block.first_false(&self.fails)?.is_some();
            if let Some(column) = self
                .outcome
                .and_then(|own| block.column(own))
                .filter(|_| verdict.outcomes != [INVERTED_CELLS; 2])
            {
                for cell in 0..column.len() {
                    let seen = &mut verdict.outcomes[usize::from(column.number(cell) != 0)];
                    *seen = INVERTED_CELLS.min(*seen + 1);
                }
            }
        }
        Ok(())
    }
}
