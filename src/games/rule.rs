//! A game's rule, before its parameters have values.

use std::fmt::{self, Display, Formatter};

use super::builtin::BuiltIn;
use super::convention::Convention;
use super::schema::{Needs, Schema};
use super::solved::Solved;
use super::table::Table;
use crate::error::Result;
use crate::lang::{Arrow, SetExpression};
use crate::limits::Limits;

/// A kind of game implements this and [`Solved`], and every query then takes it.
pub(crate) trait Rule: std::fmt::Debug + Send + Sync + std::panic::RefUnwindSafe {
    /// As it was typed.
    fn text(&self) -> &str;
    fn schema(&self, convention: Convention) -> Schema;
    /// Its free names other than the coordinates, in the order written.
    fn parameters(&self) -> Vec<String>;
    fn describe(&self, convention: Convention) -> Description;
    /// `variables` name the slots. The last is the coordinate that lines run along.
    fn solver(
        &self,
        variables: &[String],
        convention: Convention,
        needs: &Needs,
        limits: Limits,
    ) -> Result<Box<dyn Solved>>;
    /// The set of moves, if it is a subtraction game, for the proofs that know only those.
    fn moves(&self, _convention: Convention) -> Option<&SetExpression> {
        None
    }

    /// The tree of its moves, if it has one.
    fn arrow(&self) -> Option<&Arrow> {
        None
    }

    /// Its cells, if it is only a table.
    fn given(&self) -> Option<&Table> {
        None
    }
}

/// A game as it was understood. It displays as the line that output for people begins with.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Description {
    /// The rule in its usual spelling, such as `{1, 2, k}`.
    pub rule: String,
    /// How it ends.
    pub convention: Convention,
    /// What games of its kind are called, and the word that comes before the rule.
    pub(crate) kind: [&'static str; 2],
    pub(crate) built_in: Option<&'static BuiltIn>,
    /// That of a classic game.
    pub(crate) title: Option<&'static str>,
    /// Whether the rule says what its moves score.
    pub(crate) has_scores: bool,
    pub(crate) has_sides: bool,
    pub(crate) is_code: bool,
    /// Whether it is only a table, and `rule` the name of its file.
    pub(crate) is_given: bool,
}

impl Description {
    /// "moves {1, 2, k}; normal play …".
    pub(crate) fn rules(&self) -> String {
        format!("{} {}; {}", self.kind[1], self.rule, self.play())
    }

    /// What the players play for.
    pub(crate) fn play(&self) -> String {
        if self.is_given {
            "its rule is not known".into()
        } else if self.has_scores {
            "scoring play (the mover's points less the other's)".into()
        } else {
            self.convention.to_string()
        }
    }
}

impl Display for Description {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let name = self.built_in.map_or(String::new(), |game| format!("{} ({}): ", game.name, game.title));
        let title = self.title.map_or(String::new(), |title| format!("{title}: "));
        write!(out, "Game: {name}{title}{}", self.rules())
    }
}
