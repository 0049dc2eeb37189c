//! `check`: testing claims against the DP.

mod claims;
mod counterexample;
mod prove;
mod state;
mod word;

use serde_json::json;

pub(crate) use claims::{Claims, Extent};
pub use claims::{Standing, Verdict};
pub use counterexample::{Counterexample, Nearby, Play};
pub use prove::prove;
pub(super) use prove::{prove_beyond, prove_within};

use super::request::{HeapUse, Request};
use crate::error::{Error, Result};
use crate::games::Description;
use crate::io::{Checkpoint, Resume};
use crate::phrase::{Setting, phrase};
use crate::sweep::{Context, Domain, Job, Sweep, go_on};
use state::{State, restore};

/// What [`check`] found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Checked {
    /// The game as understood.
    pub game: Description,
    /// The values compared.
    pub domains: Vec<Domain>,
    /// If a proof was asked for, the values that it was asked for.
    pub claimed: Option<Vec<Domain>>,
    /// One for each claim.
    pub verdicts: Vec<Verdict>,
}

/// Tests each claim at every point and, if it reads a position, at every heap. With no claim, those of a
/// built-in game are tested. A claim that cannot be evaluated somewhere is an error.
pub fn check(
    request: &Request,
    claims: &[impl AsRef<str>],
    resume: Option<&Resume>,
    context: &Context,
) -> Result<Checked> {
    let texts = some_claims(request, claims)?;
    let mut job = request.job(&request.expressions(&texts), HeapUse::IfRead, context)?;
    let claims = Claims::new(&job, &texts)?;
    let checkpoint =
        resume.map(|resume| request.checkpoint("check", json!({ "claim": texts }), resume, context));
    let checkpoint = checkpoint.transpose()?;
    job.context.journal = checkpoint.as_ref().map(Checkpoint::journal);
    let verdicts = test_claims(&job, &claims, checkpoint)?;
    Ok(Checked { domains: job.domains(), claimed: None, game: job.game, verdicts })
}

fn some_claims<'a>(request: &Request, claims: &'a [impl AsRef<str>]) -> Result<Vec<&'a str>> {
    let error = || {
        Error::input("there is no claim to check").help(phrase![
            "give one, as in ",
            Setting::Claim,
            " 'lose iff n%3==0'"
        ])
    };
    Some(request.claims(claims)).filter(|texts| !texts.is_empty()).ok_or_else(error)
}

pub(super) fn test_claims(
    job: &Job,
    claims: &Claims,
    mut checkpoint: Option<Checkpoint>,
) -> Result<Vec<Verdict>> {
    let saved = checkpoint.as_ref().map(|checkpoint| restore(checkpoint, job, claims)).transpose()?;
    let (done, mut found) = saved.flatten().unwrap_or_else(|| (0, claims.untested()));
    Sweep { done, ..Sweep::new(job, &claims.needs) }.run(
        |point, outlet| claims.visit(point, outlet),
        |part, done| {
            found.iter_mut().zip(part).for_each(|(verdict, later)| verdict.absorb(later));
            if let Some((done, checkpoint)) = done.zip(checkpoint.as_mut().filter(|saved| saved.due())) {
                checkpoint.save(State::of(done, &found))?;
            }
            Ok(go_on(!found.iter().all(Verdict::is_settled)))
        },
    )?;
    checkpoint
        .iter_mut()
        .try_for_each(|saved| saved.save(State::of(job.slice.end - job.slice.start, &found)))?;
    checkpoint.iter().for_each(Checkpoint::drop_journal);
    found.iter_mut().try_for_each(|verdict| verdict.failure.take().map_or(Ok(()), Err))?;
    if !job.is_shard && found.iter().any(Verdict::is_untested) {
        return Err(Error::input("there is no cell to compare").help(phrase![
            "check for an empty range of n, and for a ",
            Setting::Where,
            " that is never true"
        ]));
    }
    Ok(found)
}
