//! What `check` says of each claim.

use serde_json::{Map, Value, json};

use super::counted;
use super::markup::Markup;
use crate::error::Result;
use crate::sweep::{Claims, Counterexample, Finding, Verdict, Verdicts};

/// Ordered from the best news to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Standing {
    Holds,
    Undecided,
    Refuted,
}

/// One claim and its verdict over a whole run.
#[derive(Clone, Debug)]
pub(crate) struct Judged {
    pub(crate) claim: String,
    /// "cell" or "point".
    unit: &'static str,
    verdict: Verdict,
}

/// Fails if a claim could not be evaluated.
pub(crate) fn judge(claims: &Claims, verdicts: Verdicts) -> Result<Vec<Judged>> {
    let verdicts = verdicts.0.into_iter().chain(std::iter::repeat_with(Verdict::default));
    let judged = claims.iter().zip(verdicts).map(|((claim, per_heap), verdict)| match verdict.finding {
        Some(Finding::Failed(error)) => Err(error),
        _ => Ok(Judged {
            claim: claim.lines().map(str::trim).collect::<Vec<&str>>().join(" ").trim().to_string(),
            unit: if per_heap { "cell" } else { "point" },
            verdict,
        }),
    });
    judged.collect()
}

impl Judged {
    pub(crate) fn counterexample(&self) -> Option<&Counterexample> {
        if let Some(Finding::Refuted(counterexample)) = &self.verdict.finding {
            Some(counterexample)
        } else {
            None
        }
    }

    pub(crate) fn standing(&self) -> Standing {
        match (self.counterexample(), self.verdict.undecided) {
            (Some(_), _) => Standing::Refuted,
            (None, 0) => Standing::Holds,
            (None, _) => Standing::Undecided,
        }
    }

    pub(crate) fn is_untested(&self) -> bool {
        self.verdict.compared == 0 && self.verdict.undecided == 0
    }

    /// One line, such as "holds: 1,000 cells compared".
    pub(crate) fn summary(&self) -> String {
        let compared = format!("{} compared", counted(self.verdict.compared, self.unit));
        match (self.counterexample(), self.verdict.undecided) {
            (Some(found), _) if found.place.is_empty() => format!("refuted ({compared})"),
            (Some(found), _) => format!("refuted at {} ({compared})", found.place),
            (None, 0) if self.is_untested() => format!("not tested: {compared}"),
            (None, 0) => format!("holds: {compared}"),
            (None, points) => {
                format!("undecided at {}; no counterexample elsewhere ({compared})", counted(points, "point"))
            }
        }
    }

    /// The lines that explain the summary; none if the claim holds.
    pub(crate) fn details(&self) -> Vec<String> {
        let Some(found) = self.counterexample() else {
            return self
                .verdict
                .first_undecided
                .iter()
                .flat_map(|why| why.lines())
                .map(String::from)
                .collect();
        };
        let mut lines: Vec<String> =
            found.sides.iter().map(|(side, value)| format!("{side}  is  {value}")).collect();
        lines.extend(found.play.clone());
        if !found.nearby.is_empty() {
            lines.push(String::new());
            lines.extend(Markup::Text.sideways(&found.nearby).lines().map(String::from));
        }
        if self.is_inverted() {
            lines.push(String::new());
            lines.push(format!(
                "The claim is exactly inverted: it is false at every {}. Are win and lose swapped?",
                self.unit
            ));
            lines.push("Both speak of the player to move.".to_string());
        }
        lines
    }

    /// One false value is no pattern, and a wrong period is not the opposite of the right one.
    fn is_inverted(&self) -> bool {
        self.verdict.is_inverted() && self.unit == "cell"
    }

    pub(crate) fn text(&self) -> String {
        let indented =
            |line: String| format!("    {}", Markup::Text.escape(&line)).trim_end().to_string() + "\n";
        let details: String = self.details().into_iter().map(indented).collect();
        format!("Claim: {}\n  {}\n{details}", Markup::Text.escape(&self.claim), self.summary())
    }

    pub(crate) fn json(&self) -> Value {
        let counterexample = self.counterexample().map(|found| {
            let values: Map<String, Value> =
                found.sides.iter().map(|(side, value)| (side.clone(), json!(value))).collect();
            json!({ "at": found.place, "values": values, "play": found.play })
        });
        json!({
            "claim": self.claim,
            "verdict": format!("{:?}", self.standing()).to_lowercase(),
            "unit": self.unit,
            "compared": u64::try_from(self.verdict.compared).unwrap_or(u64::MAX),
            "undecided_points": self.verdict.undecided,
            "inverted": self.is_inverted(),
            "counterexample": counterexample,
        })
    }
}
