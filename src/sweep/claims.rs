//! Testing claims against the DP, at every point and heap.

use std::ops::ControlFlow;

use super::block::Block;
use super::computed::Needs;
use super::counterexample::Counterexample;
use super::job::Job;
use super::point::Point;
use super::run::Part;
use crate::error::{Error, ErrorKind, Result};
use crate::lang::{Expression, Value};

#[derive(Debug)]
struct Claim {
    holds: Expression,
    fails: Expression,
    /// Whether it is tested at every heap, and not once for each point.
    per_heap: bool,
}

#[derive(Debug)]
pub(crate) struct Claims {
    claims: Vec<Claim>,
    pub(crate) needs: Needs,
}

/// The first place, in grid order, at which a claim is not true.
#[derive(Clone, Debug)]
pub(crate) enum Finding {
    Refuted(Box<Counterexample>),
    /// It could not be evaluated, as for a division by zero.
    Failed(Error),
}

/// What some consecutive points say of one claim.
#[derive(Clone, Debug, Default)]
pub(crate) struct Verdict {
    /// Cells (or points) compared, up to and including any counterexample.
    pub(crate) compared: u128,
    pub(crate) finding: Option<Finding>,
    /// Whether it was true, or could not be decided, anywhere. A refuted claim for which this stays
    /// false is exactly inverted.
    pub(crate) is_ever_true: bool,
    /// Points that needed what was not proved, and why the first did.
    pub(crate) undecided: u64,
    pub(crate) first_undecided: Option<String>,
}

/// One verdict for each claim; empty until a point is visited.
#[derive(Clone, Debug, Default)]
pub(crate) struct Verdicts(pub(crate) Vec<Verdict>);

impl Part for Verdicts {
    fn bytes(&self) -> usize {
        size_of_val(&self.0[..])
    }
}

impl Verdict {
    /// Whether no later point can change it.
    fn is_settled(&self) -> bool {
        self.finding.is_some() && self.is_ever_true
    }

    pub(crate) fn is_inverted(&self) -> bool {
        matches!(self.finding, Some(Finding::Refuted(_))) && !self.is_ever_true
    }

    fn note(&mut self, error: Error) {
        self.is_ever_true = true;
        match (&self.finding, error.kind()) {
            (Some(_), _) => {}
            (None, ErrorKind::Undecided) => {
                self.undecided += 1;
                self.first_undecided.get_or_insert_with(|| error.to_string());
            }
            (None, _) => self.finding = Some(Finding::Failed(error)),
        }
    }
}

impl Verdicts {
    /// Adds the verdicts of the points that come next, and says whether to go on.
    pub(crate) fn absorb(&mut self, later: Verdicts) -> ControlFlow<()> {
        self.0.resize(self.0.len().max(later.0.len()), Verdict::default());
        for (verdict, later) in self.0.iter_mut().zip(later.0) {
            verdict.is_ever_true |= later.is_ever_true;
            if verdict.finding.is_none() {
                verdict.compared += later.compared;
                verdict.undecided += later.undecided;
                verdict.first_undecided = verdict.first_undecided.take().or(later.first_undecided);
                verdict.finding = later.finding;
            }
        }
        if !self.0.is_empty() && self.0.iter().all(Verdict::is_settled) {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }
}

impl Claims {
    pub(crate) fn new(job: &Job, texts: &[&str]) -> Result<Claims> {
        let mut claims = Claims { claims: Vec::new(), needs: Needs::NOTHING };
        for text in texts {
            let holds = job.expression(text)?;
            let needs = job.needs(&holds);
            // A counterexample is shown with the outcomes around it.
            claims.needs = claims.needs | needs | Needs::WIN.only_if(needs.has(Needs::HEAP));
            claims.claims.push(Claim { fails: holds.negated()?, holds, per_heap: needs.has(Needs::HEAP) });
        }
        Ok(claims)
    }

    /// Each claim's text, and whether it is tested at every heap.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (&str, bool)> {
        self.claims.iter().map(|claim| (claim.holds.text(), claim.per_heap))
    }

    /// Tests every claim at one point.
    #[inline]
    pub(crate) fn visit(&self, point: &mut Point, Verdicts(verdicts): &mut Verdicts) -> Result<()> {
        verdicts.resize_with(self.claims.len(), Verdict::default);
        for (claim, verdict) in
            self.claims.iter().zip(verdicts.iter_mut()).filter(|(_, verdict)| !verdict.is_settled())
        {
            let mut tested = Ok(());
            if claim.per_heap {
                let read = point.blocks(|block| {
                    tested = claim.test_block(block, verdict);
                    Ok(if tested.is_err() || verdict.is_settled() {
                        ControlFlow::Break(())
                    } else {
                        ControlFlow::Continue(())
                    })
                });
                match read {
                    Err(error) if error.kind() == ErrorKind::Undecided => tested = Err(error),
                    read => read?,
                }
            } else {
                tested = claim.test_point(point, verdict);
            }
            if let Err(error) = tested {
                verdict.note(error.at(point.describe()));
            }
        }
        Ok(())
    }
}

impl Claim {
    #[inline]
    fn test_point(&self, point: &Point, verdict: &mut Verdict) -> Result<()> {
        let holds = point.value(&self.holds)? != Value::Number(0);
        verdict.is_ever_true |= holds;
        if verdict.finding.is_none() {
            verdict.compared += 1;
            verdict.finding =
                (!holds).then(|| Finding::Refuted(Box::new(Counterexample::at_point(point, &self.holds))));
        }
        Ok(())
    }

    fn test_block(&self, block: &mut Block, verdict: &mut Verdict) -> Result<()> {
        if verdict.finding.is_none() {
            let failure = block.first_false(&self.holds)?;
            verdict.compared += failure.map_or(block.len(), |index| index + 1) as u128;
            verdict.is_ever_true |= failure != Some(0);
            let found = |index: usize| Counterexample::at_heap(block.site, &self.holds, &block.heap(index));
            verdict.finding = failure.map(|index| Finding::Refuted(Box::new(found(index))));
        }
        if !verdict.is_ever_true {
            verdict.is_ever_true = block.first_false(&self.fails)?.is_some();
        }
        Ok(())
    }
}
