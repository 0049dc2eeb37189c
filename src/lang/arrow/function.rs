//! A rule whose moves come from a caller's function.

use std::fmt::{self, Debug, Formatter};
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use super::options::Each;
use super::{Arrow, MAX_COORDINATES, Target};
use crate::error::{Error, Result};
use crate::lang::fault::{Fault, Faulty, Span};
use crate::lang::lexer::is_name;
use crate::lang::names::is_reserved;

/// A call, and each option that it gives, take about as long as so many moves of a rule.
const CALL_STEPS: u64 = 200;
const OPTION_STEPS: u64 = 10;

/// From the coordinates of a position to its options, or to why it failed. An option holds the coordinates of each
/// part that it leaves, one part after another.
pub type Moves =
    Arc<dyn Fn(&[i128]) -> std::result::Result<Vec<Vec<i128>>, String> + Send + Sync + RefUnwindSafe>;

#[derive(Clone)]
pub(crate) struct Function {
    pub(super) name: String,
    moves: Moves,
    /// Each with its slot.
    pub(super) coordinates: Vec<(String, usize)>,
}

impl Debug for Function {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        write!(out, "{} at {:p}", self.name, Arc::as_ptr(&self.moves))
    }
}

impl Function {
    /// It says how many steps that took.
    pub(super) fn options(&self, slots: &[i128], each: Each) -> Faulty<u64> {
        let fault =
            |cause: String| Fault::new(Span { start: 0, end: self.name.len() }, cause, "change the function");
        let position = Vec::from_iter(self.coordinates.iter().map(|own| slots[own.1]));
        let options = (self.moves)(&position).map_err(fault)?;
        if options.iter().any(|parts| parts.len() % position.len() != 0) {
            return Err(fault("an option has the wrong number of coordinates".into()));
        }
        options.iter().filter(|parts| parts.iter().all(|&own| own >= 0)).for_each(|parts| each(parts, 0));
        Ok(CALL_STEPS + OPTION_STEPS * options.len() as u64)
    }
}

impl Arrow {
    pub(crate) fn of_function(name: &str, coordinates: &[String], moves: Moves) -> Result<Arrow> {
        let names = Vec::from_iter(coordinates.iter().map(|own| own.to_lowercase()));
        let is_fit = |(index, own): (usize, &String)| {
            is_name(own) && !is_reserved(own) && !names[..index].contains(own)
        };
        if !(1..=MAX_COORDINATES).contains(&names.len()) || !names.iter().enumerate().all(is_fit) {
            return Err(Error::input(format!(
                "({}) cannot be the coordinates of a position",
                names.join(", ")
            ))
            .help(format!("give from 1 to {MAX_COORDINATES} different names, such as x and y")));
        }
        let function = Function {
            name: name.to_string(),
            moves,
            coordinates: names.iter().map(|own| (own.clone(), 0)).collect(),
        };
        Ok(Arrow::new(name, names, vec![Target::Call(function)]))
    }

    pub(crate) fn function(&self) -> Option<&Function> {
        if let [Target::Call(function)] = &self.sides[..] { Some(function) } else { None }
    }
}
