//! From a game's text to its kind.

use std::sync::Arc;

use super::builtin::{BUILT_IN, BuiltIn, CLASSICS};
use super::convention::Convention;
use super::rule::Rule;
use super::written::Written;
use crate::error::{Error, Result};
use crate::lang::Arrow;
use crate::lang::{nearest, set_names};
use crate::text::joined;

/// `game` is a rule, or the name of a built-in game.
pub(crate) fn parse_game(game: &str) -> Result<(Arc<dyn Rule>, Option<&'static BuiltIn>)> {
    let built_in = BuiltIn::named(game);
    if let (None, Some(known)) =
        (built_in, nearest(&game.to_lowercase(), BUILT_IN.iter().map(|game| game.name)))
    {
        return Err(Error::input(format!("there is no built-in game `{game}`"))
            .help(format!("did you mean `{known}`?")));
    }
    Ok((checked(Written::parse(built_in.map_or(game, |game| game.rule))?)?, built_in))
}

pub(crate) fn function_game(arrow: Arrow) -> Result<Arc<dyn Rule>> {
    checked(Written::of_function(arrow))
}

fn checked(rule: Written) -> Result<Arc<dyn Rule>> {
    let mut schema = rule.schema(Convention::NORMAL);
    schema.taken = [rule.parameters(), schema.coordinates.clone()].concat();
    if let Some(name) = schema.taken.iter().find(|name| schema.reading(name).is_some()) {
        return Err(Error::input(format!("a rule cannot use `{name}`, which is computed from the rule"))
            .help("give the parameter another name; moves may depend only on parameters and the heap n"));
    }
    Ok(Arc::new(rule))
}

/// Why a game that is one name, and has no values, is none.
pub(crate) fn unknown_game(name: &str) -> Error {
    let known = || {
        BUILT_IN.iter().map(|game| game.name).chain(CLASSICS.iter().map(|game| game.name)).chain(set_names())
    };
    let fix = match nearest(name, known()) {
        Some(known) => format!("did you mean `{known}`?"),
        None => format!("list the moves, as in 1,3,4, or name one of {}.", joined(known(), ", ")),
    };
    Error::input(format!("there is no game `{name}`"))
        .help(format!("{fix} If it is a parameter, add {name}=1..10"))
}
