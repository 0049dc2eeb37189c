//! What `check` says of each claim.

use num_bigint::BigInt;
use num_traits::ToPrimitive;
use serde_json::json;

use super::derivation;
use super::domain::{domain_json, for_every, ranges_json};
use super::formula::claims_script;
use super::markup::Markup;
use super::objects::merged;
use super::wording::Wording;
use crate::error::{Error, Result};
use crate::games::Quantity;
use crate::lang::Domain;
use crate::prove::{Argument, Theorem};
use crate::query::{Checked, Counterexample, Nearby, Play, Verdict};
use crate::sequence::{Cell, Evidence, Letter, WIN_LOSE, outcomes};
use crate::text::{counted, joined, one_line, printable};

impl Checked {
    /// Returns the values that the claims were made for.
    fn domain(&self) -> &Domain {
        self.claimed.as_ref().unwrap_or(&self.tested)
    }
}

/// Writes the report of [`check`](crate::query::check).
pub fn verdicts(checked: &Checked) -> String {
    let (domain, tested) = (printable(&checked.domain().to_string()), printable(&checked.tested.to_string()));
    let mut text = format!("{}\n", checked.game);
    if !domain.is_empty() {
        text += &format!("Over: {domain}\n");
    }
    for verdict in &checked.verdicts {
        text += &format!("\n{}", verdict.text());
        if verdict.unproved.is_some() && !tested.is_empty() {
            text += &format!("    tested for {tested}\n");
        }
    }
    text
}

/// Writes one SMT-LIB script for all the proved claims of [`prove`](crate::query::prove). A solver must answer `unsat`
/// to each of its questions. It fails as undecided if a proof speaks of digits, or if there is none.
pub fn verdicts_smt(checked: &Checked) -> Result<String> {
    let theorems = checked.verdicts.iter().filter_map(|verdict| verdict.theorem.as_deref());
    claims_script(&checked.game, &Vec::from_iter(theorems))
}

/// Returns the sentences that say how a claim was proved.
fn argument(theorem: &Theorem) -> Vec<String> {
    match &theorem.argument {
        Argument::Derivation(derivation) => derivation::lines(derivation, &theorem.premises.coordinates),
        _ => Vec::new(),
    }
}

/// Writes the report of [`check`](crate::query::check) as JSON.
pub fn verdicts_json(checked: &Checked) -> String {
    let counterexample = |found: &Counterexample| {
        let values: serde_json::Map<_, _> =
            found.sides.iter().map(|(side, value)| (side.clone(), value.to_string().into())).collect();
        let mut all =
            json!({ "at": found.place.to_string(), "values": values, "play": found.play.map(play) });
        if checked.claimed.is_some() {
            all["confirmed"] = found.is_confirmed.into();
        }
        all
    };
    let claim = |verdict: &Verdict| {
        let mut all = json!({
            "claim": verdict.one_line(),
            "verdict": verdict.standing(),
            "unit": verdict.unit(),
            "compared": u64::try_from(verdict.compared).unwrap_or(u64::MAX),
            "undecided_points": verdict.undecided,
            "inverted": verdict.is_inverted(),
            "counterexample": verdict.counterexample.as_deref().map(counterexample),
        });
        if checked.claimed.is_some() {
            all["evidence"] = verdict.is_proved().then_some(Evidence::Proved.name()).into();
            all["argument"] = verdict.theorem.as_deref().map(argument).into();
            all["reason"] = verdict.unproved.as_ref().map(Error::to_string).into();
            all["tested"] = ranges_json(&checked.tested);
        }
        if let Some(theorem) = &verdict.compared_with {
            all["compared_with"] = json!({ "evidence": Evidence::Proved.name(), "claim": theorem.claim() });
        }
        all
    };
    let claims = Vec::from_iter(checked.verdicts.iter().map(claim));
    format!(
        "{:#}\n",
        merged([json!({ "game": checked.game.rules(), "claims": claims }), domain_json(checked.domain())])
    )
}

fn play(play: Play) -> String {
    match play {
        Play::Loses => "the player to move loses".to_string(),
        Play::Draws => "best play never ends".to_string(),
        Play::WinsWithoutMoving => "the player to move has no move, and so wins".to_string(),
        Play::Wins(None) => "the player to move wins".to_string(),
        Play::Wins(Some(size)) => format!("the player to move wins by taking {size}"),
    }
}

fn nearby(Counterexample { place, nearby, .. }: &Counterexample) -> Option<String> {
    let ((name, heap), first) = place.0.last().zip(nearby.first())?;
    let row = |label: &str, cell: &dyn Fn(&Nearby) -> Option<String>| {
        (
            label.to_string(),
            nearby.iter().map(|position| cell(position).unwrap_or_else(|| "?".to_string())).collect(),
        )
    };
    let mut rows = vec![row(name, &|position| {
        let label = position
            .heap
            .to_u32()
            .map_or_else(|| format!("…{:03}", &position.heap % 1000u32), |small| small.to_string());
        Some(if Cell::from(BigInt::from(position.heap.clone())) == *heap {
            format!("[{label}]")
        } else {
            label
        })
    })];
    rows.extend(first.values.iter().enumerate().map(|(index, &(quantity, _))| match quantity {
        Quantity::Win
            if !first.values.iter().any(|(shown, _)| matches!(shown, Quantity::Outcome | Quantity::Draw)) =>
        {
            row("outcome", &|position| Some(outcomes(&[position.values[index].1? as Letter], WIN_LOSE)))
        }
        _ => row(quantity.name(), &|position| Some(quantity.cell(position.values[index].1?).to_string())),
    }));
    rows.extend(first.holds.map(|_| {
        row("claim", &|position| {
            Some(
                if !position.is_kept {
                    "-"
                } else if position.holds?? {
                    "ok"
                } else {
                    "NO"
                }
                .to_string(),
            )
        })
    }));
    Some(Markup::Text.sideways(&rows))
}

impl Verdict {
    pub(super) fn one_line(&self) -> String {
        one_line(&self.claim)
    }

    fn unit(&self) -> &'static str {
        if self.is_per_cell { "cell" } else { "point" }
    }

    /// Returns one line, such as "holds: 1,000 cells compared".
    pub fn summary(&self) -> String {
        let (word, rest) = self.summary_parts();
        format!("{word}{rest}")
    }

    /// Returns the word for the verdict, and the rest of its summary.
    pub(crate) fn summary_parts(&self) -> (&'static str, String) {
        let compared = format!("{} compared", counted(self.compared, self.unit()));
        if let Some(theorem) = &self.theorem {
            return ("proved", for_every(theorem, Wording::PLAIN));
        }
        if self.is_proved() {
            return ("proved", format!(" for every game ({})", counted(self.proved_games, "game")));
        }
        match (&self.counterexample, self.undecided) {
            (Some(found), _) if self.is_beyond_table && !found.place.0.is_empty() => {
                ("refuted", format!(" at {}", found.place))
            }
            (None, _) if self.unproved.is_some() => {
                ("undecided", format!(": not proved, but no counterexample was found ({compared})"))
            }
            (Some(found), _) if found.place.0.is_empty() => ("refuted", format!(" ({compared})")),
            (Some(found), _) => ("refuted", format!(" at {} ({compared})", found.place)),
            (None, 0) if self.is_untested() => ("not tested", format!(": {compared}")),
            (None, 0) => ("holds", format!(": {compared}")),
            (None, points) => {
                let points = counted(points, "point");
                ("undecided", format!(" at {points}; no counterexample elsewhere ({compared})"))
            }
        }
    }

    /// Returns the lines that explain the summary. There are none if the claim only holds in the table.
    pub(super) fn details(&self) -> Vec<String> {
        let cited = self
            .compared_with
            .iter()
            .map(|theorem| format!("Beyond the table, the claim was compared with {theorem}."));
        cited.chain(self.findings()).collect()
    }

    fn findings(&self) -> Vec<String> {
        if let Some(theorem) = &self.theorem {
            let is_vacuous = self.compared == 0 && !theorem.premises.domain.filters.is_empty();
            let doubt = is_vacuous.then(|| {
                "The filter keeps none of the first positions, so the claim may be about nothing.".to_string()
            });
            return argument(theorem).into_iter().chain(doubt).collect();
        }
        let Some(found) = &self.counterexample else {
            return joined(self.unproved.as_ref().or(self.first_undecided.as_ref()), "")
                .lines()
                .map(String::from)
                .collect();
        };
        let mut lines: Vec<_> =
            found.sides.iter().map(|(side, value)| format!("{side}  is  {value}")).collect();
        lines.extend(found.play.map(play));
        lines.extend((!found.is_confirmed && self.compared_with.is_none()).then(|| "The automata show that the claim is wrong at this very position, which is too far for the DP to confirm.".to_string()));
        lines.extend(
            nearby(found).iter().flat_map(|table| [""].into_iter().chain(table.lines())).map(String::from),
        );
        if self.is_inverted() {
            let inverted =
                "The claim is exactly inverted: it is false at every cell. Are win and lose swapped?";
            lines.extend(["", inverted, "Both speak of the player to move."].map(String::from));
        }
        lines
    }

    pub(super) fn text(&self) -> String {
        let indented = |line: String| format!("    {}", printable(&line)).trim_end().to_string() + "\n";
        let details: String = self.details().into_iter().map(indented).collect();
        format!("Claim: {}\n  {}\n{details}", printable(&self.one_line()), self.summary())
    }
}
