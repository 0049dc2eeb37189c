//! What the page sends. Numbers of the game are text, since JavaScript's own are exact only to 2^53.

use serde::Deserialize;
use serde_json::{Value, json};

use super::Start;
use crate::query::{self, Context, Fold, Heatmap, Request};
use crate::{Convention, Result};

/// Each route reads what it needs.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Question {
    game: String,
    flags: Vec<Flag>,
    /// Each variable with its values, as on the command line.
    values: Vec<(String, String)>,
    colour: String,
    pub(super) claim: String,
    pub(super) fold: Option<u64>,
    /// The cells in a tile, across and down, as powers of 2.
    pub(super) pool: [u8; 2],
    /// A position of several parts, as `--heaps` takes it.
    pub(super) heaps: Option<String>,
    /// 1 if Right is to move.
    pub(super) side: usize,
    pub(super) grundy: bool,
    pub(super) kind: Kind,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Flag {
    Misere,
    Overshoot,
    Draws,
    Score,
}

/// Of a file to download.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Kind {
    #[default]
    Png,
    Svg,
    Csv,
    Md,
}

impl Question {
    pub(super) fn request(&self) -> Result<Request> {
        let mut request = self
            .values
            .iter()
            .fold(Request::new(&self.game)?, |request, (name, values)| request.with(name, values));
        let own = &mut request.convention;
        [own.misere, own.overshoot, own.draws, own.score] =
            [Flag::Misere, Flag::Overshoot, Flag::Draws, Flag::Score].map(|flag| self.flags.contains(&flag));
        Ok(request)
    }

    pub(super) fn colour(&self, request: &Request) -> &str {
        Some(self.colour.trim()).filter(|own| !own.is_empty()).unwrap_or(request.usual_colour())
    }

    pub(super) fn claim(&self) -> Option<&str> {
        Some(self.claim.trim()).filter(|own| !own.is_empty())
    }

    pub(super) fn heatmap(&self, context: &Context) -> Result<Heatmap> {
        let request = self.request()?;
        query::heatmap(&request, self.colour(&request), self.fold.map(Fold::Width), context)
    }
}

/// As the page's address holds it.
pub(super) fn opening(Start { game, convention, values }: &Start) -> Value {
    let Convention { misere, overshoot, draws, score, .. } = *convention;
    let flags = [("misere", misere), ("overshoot", overshoot), ("draws", draws), ("score", score)];
    let mut state =
        json!({ "flags": Vec::from_iter(flags.iter().filter(|own| own.1).map(|own| own.0)).join(",") });
    game.iter().for_each(|game| state["game"] = game.as_str().into());
    values.iter().for_each(|(name, value)| state[format!("v.{name}")] = value.to_string().into());
    state
}
