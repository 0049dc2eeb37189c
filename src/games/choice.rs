//! From a game's text to its kind.

use std::sync::Arc;

use super::builtin::{BUILT_IN, BuiltIn, NAMED};
use super::rule::Rule;
use super::splitting::Code;
use super::subtraction::{HEAP, MoveList};
use crate::error::{Error, Result};
use crate::lang::{Arrow, SetExpression, nearest, set_names};
use crate::text::joined;

/// The rule that `game` stands for, if it names a classic game.
pub(crate) fn named_rule(game: &str) -> Option<&'static str> {
    NAMED.iter().find(|named| named.0.eq_ignore_ascii_case(game.trim())).map(|named| named.1)
}

/// `game` is a rule, or the name of a built-in game.
pub(crate) fn parse_game(game: &str) -> Result<(Arc<dyn Rule>, Option<&'static BuiltIn>)> {
    let built_in = BuiltIn::named(game);
    if let (None, Some(known)) =
        (built_in, nearest(&game.to_lowercase(), BUILT_IN.iter().map(|game| game.name)))
    {
        return Err(Error::input(format!("there is no built-in game `{game}`"))
            .help(format!("did you mean `{known}`?")));
    }
    let rule = rule(built_in.map_or(game, |game| game.rule))?;
    let schema = rule.schema();
    if let Some(name) =
        rule.parameters().iter().chain(&schema.coordinates).find(|name| schema.reading(name).is_some())
    {
        return Err(Error::input(format!("a rule cannot use `{name}`, which is computed from the rule"))
            .help("give the parameter another name; moves may depend only on parameters and the heap n"));
    }
    Ok((rule, built_in))
}

/// The method follows from the tree, so that every spelling of a subtraction game gets its kernels and proofs.
fn rule(text: &str) -> Result<Arc<dyn Rule>> {
    // `2.0k` is a list, though it begins like a code.
    if let Some(code) =
        Code::parse(text).or_else(|error| SetExpression::parse_moves(text).map(|_| None).or(Err(error)))?
    {
        return Ok(Arc::new(code));
    }
    Ok(match Arrow::parse(text)? {
        Some(arrow) => match arrow.moves(HEAP) {
            Some(moves) => Arc::new(MoveList { moves, is_arrow: true }),
            None => Arc::new(arrow),
        },
        None => match SetExpression::parse_moves(text) {
            Ok(moves) => Arc::new(MoveList { moves, is_arrow: false }),
            Err(error) => Arc::new(Arrow::parse_vectors(text)?.ok_or(error)?),
        },
    })
}

/// Why a game that is one name, and has no values, is none.
pub(crate) fn unknown_game(name: &str) -> Error {
    let known = || BUILT_IN.iter().map(|game| game.name).chain(NAMED.map(|named| named.0)).chain(set_names());
    let fix = match nearest(name, known()) {
        Some(known) => format!("did you mean `{known}`?"),
        None => format!("list the moves, as in 1,3,4, or name one of {}.", joined(known(), ", ")),
    };
    Error::input(format!("there is no game `{name}`"))
        .help(format!("{fix} If it is a parameter, add {name}=1..10"))
}
