//! What `check` says of each claim.

use num_bigint::BigInt;
use num_traits::ToPrimitive;
use serde_json::json;

use super::markup::Markup;
use crate::error::Error;
use crate::games::Quantity;
use crate::query::{Checked, Counterexample, Nearby, Play, Verdict};
use crate::sequence::{Cell, Evidence, Letter, WIN_LOSE, outcomes};
use crate::sweep::Domain;
use crate::text::{counted, joined, printable};

/// The report of [`check`](crate::query::check).
pub fn verdicts(Checked { game, domains, claimed, verdicts }: &Checked) -> String {
    let over = |domains: &[Domain]| {
        joined(
            domains.iter().map(|domain| format!("{} {} {}", domain.name, domain.relation(), domain.text())),
            "; ",
        )
    };
    let tested = |verdict: &Verdict| {
        verdict
            .unproved
            .as_ref()
            .filter(|_| !domains.is_empty())
            .map_or(String::new(), |_| format!("    tested for {}\n", printable(&over(domains))))
    };
    let heading = Some(over(claimed.as_ref().unwrap_or(domains)))
        .filter(|own| !own.is_empty())
        .map_or(String::new(), |own| format!("Over: {own}\n"));
    format!(
        "{game}\n{heading}{}",
        joined(verdicts.iter().map(|verdict| format!("\n{}{}", verdict.text(), tested(verdict))), "")
    )
}

/// The same in JSON.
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
            "counterexample": verdict.counterexample.as_deref().map(counterexample), });
        if checked.claimed.is_some() {
            all["evidence"] = verdict.is_proved().then_some(Evidence::Proved.name()).into();
            all["argument"] = verdict.proof.as_ref().map(|proof| proof.0.lines(&proof.1)).into();
            all["reason"] = verdict.unproved.as_ref().map(Error::to_string).into();
            all["tested"] = checked.domains.iter().map(|own| (own.name.clone(), own.text())).collect();
        }
        all
    };
    format!(
        "{:#}\n",
        json!({ "game": checked.game.rules(), "claims": Vec::from_iter(checked.verdicts.iter().map(claim)) })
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
        (label.to_string(), nearby.iter().map(|own| cell(own).unwrap_or_else(|| "?".to_string())).collect())
    };
    let mut rows = vec![row(name, &|own| {
        let label = own
            .heap
            .to_u32()
            .map_or_else(|| format!("…{:03}", &own.heap % 1000u32), |small| small.to_string());
        Some(if Cell::from(BigInt::from(own.heap.clone())) == *heap { format!("[{label}]") } else { label })
    })];
    rows.extend(first.values.iter().enumerate().map(|(index, &(quantity, _))| match quantity {
        Quantity::Win
            if !first.values.iter().any(|own| matches!(own.0, Quantity::Outcome | Quantity::Draw)) =>
        {
            row("outcome", &|own| Some(outcomes(&[own.values[index].1? as Letter], WIN_LOSE)))
        }
        _ => row(quantity.name(), &|own| Some(quantity.cell(own.values[index].1?).to_string())),
    }));
    rows.extend(first.holds.map(|_| {
        row("claim", &|own| {
            Some(
                if !own.is_kept {
                    "-"
                } else if own.holds?? {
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

impl Domain {
    pub(super) fn relation(&self) -> &'static str {
        if self.is_single { "=" } else { "in" }
    }

    pub(super) fn text(&self) -> &str {
        self.values.as_deref().unwrap_or("the input")
    }
}

impl Verdict {
    pub(super) fn one_line(&self) -> String {
        joined(self.claim.lines().map(str::trim), " ").trim().to_string()
    }

    fn unit(&self) -> &'static str {
        if self.is_per_cell { "cell" } else { "point" }
    }

    /// One line, such as "holds: 1,000 cells compared".
    pub fn summary(&self) -> String {
        let compared = format!("{} compared", counted(self.compared, self.unit()));
        if let Some(proof) = &self.proof {
            return format!("proved{}", proof.1.text(self.is_per_cell));
        }
        match (&self.counterexample, self.undecided) {
            (Some(found), _) if self.is_beyond_table && !found.place.0.is_empty() => {
                format!("refuted at {}", found.place)
            }
            (None, _) if self.unproved.is_some() => {
                format!("undecided: not proved, but no counterexample was found ({compared})")
            }
            (Some(found), _) if found.place.0.is_empty() => format!("refuted ({compared})"),
            (Some(found), _) => format!("refuted at {} ({compared})", found.place),
            (None, 0) if self.is_untested() => format!("not tested: {compared}"),
            (None, 0) => format!("holds: {compared}"),
            (None, points) => {
                format!("undecided at {}; no counterexample elsewhere ({compared})", counted(points, "point"))
            }
        }
    }

    /// The lines that explain the summary; none if the claim only holds.
    pub(super) fn details(&self) -> Vec<String> {
        if let Some(proof) = &self.proof {
            let is_vacuous = self.compared == 0 && proof.1.filter.is_some();
            let doubt = is_vacuous.then(|| {
                "The filter keeps none of the first positions, so the claim may be about nothing.".to_string()
            });
            return proof.0.lines(&proof.1).into_iter().chain(doubt).collect();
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
        lines.extend((!found.is_confirmed).then(|| "The automata show that the claim is wrong at this very position, which is too far for the DP to confirm.".to_string()));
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
