//! What `check` has found so far, as a checkpoint keeps it. The names here belong to the file format.

use serde_json::{Value, json};

use crate::error::Error;
use crate::sweep::{Counterexample, Finding, Verdict, Verdicts};

pub(crate) fn to_json(Verdicts(verdicts): &Verdicts) -> Value {
    let one = |verdict: &Verdict| -> Value {
        let Verdict { compared, finding, is_ever_true, undecided, first_undecided } = verdict;
        let finding = match finding {
            None => Value::Null,
            Some(Finding::Failed(error)) => json!({ "error": error.to_string() }),
            Some(Finding::Refuted(found)) => {
                let Counterexample { place, sides, play, nearby } = &**found;
                json!({ "place": place, "sides": sides, "play": play, "nearby": nearby })
            }
        };
        json!({
            // As text, since it may pass 64 bits.
            "compared": compared.to_string(),
            "ever_true": is_ever_true,
            "undecided": undecided,
            "first_undecided": first_undecided,
            "finding": finding,
        })
    };
    verdicts.iter().map(one).collect()
}

/// `done` points were visited, each for `claims` claims.
pub(crate) fn from_json(value: &Value, claims: usize, done: u64) -> Option<Verdicts> {
    macro_rules! field {
        ($object:expr, $name:literal) => {
            serde_json::from_value($object.get($name)?.clone()).ok()?
        };
    }
    let one = |verdict: &Value| -> Option<Verdict> {
        let finding = match verdict.get("finding")? {
            Value::Null => None,
            found if found.get("error").is_some() => {
                Some(Finding::Failed(Error::input(found["error"].as_str()?)))
            }
            found => Some(Finding::Refuted(Box::new(Counterexample {
                place: field!(found, "place"),
                sides: field!(found, "sides"),
                play: field!(found, "play"),
                nearby: field!(found, "nearby"),
            }))),
        };
        // The bounds keep later sums from overflowing.
        Some(Verdict {
            compared: verdict["compared"].as_str()?.parse().ok().filter(|&cells| cells < u128::MAX / 2)?,
            finding,
            is_ever_true: field!(verdict, "ever_true"),
            undecided: verdict["undecided"].as_u64().filter(|&points| points <= done)?,
            first_undecided: field!(verdict, "first_undecided"),
        })
    };
    let verdicts: Vec<Verdict> = value.as_array()?.iter().map(one).collect::<Option<_>>()?;
    (verdicts.is_empty() || verdicts.len() == claims).then_some(Verdicts(verdicts))
}
