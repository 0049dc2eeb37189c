//! A game, and the questions that it answers.

use std::fmt::{self, Display, Formatter};

use num_bigint::BigUint;

use super::{Answer, Period};
use crate::error::{Error, Result};
use crate::games::Convention;
use crate::games::subtraction::solution::{Solution, Solver, Want, Wants};
use crate::games::subtraction::{HEAP, Values};
use crate::lang::{SetExpression, UNKNOWN};
use crate::limits::Limits;
use crate::sweep::Request;

/// A rule in nimscope's language, with a convention and values for its parameters.
///
/// Each question solves the game afresh, within the command's default limits. One that needs a period
/// which cannot be proved fails with [`ErrorKind::Undecided`](crate::ErrorKind::Undecided).
#[derive(Clone, Debug)]
pub struct Game {
    pub(super) rule: SetExpression,
    pub(super) convention: Convention,
    pub(super) names: Vec<String>,
    pub(super) values: Vec<i128>,
}

impl Game {
    /// Reads a rule such as `1,2,k`, `powers(3)` or `1..n/2`, or the name of a built-in game.
    pub fn parse(rule: &str) -> std::result::Result<Game, Error> {
        Ok(Game {
            rule: Request::new(rule)?.rule,
            convention: Convention::NORMAL,
            names: Vec::new(),
            values: Vec::new(),
        })
    }

    /// Gives a parameter its value, in place of any earlier one. Names ignore case.
    pub fn with(mut self, name: &str, value: i128) -> std::result::Result<Game, Error> {
        let name = name.to_lowercase();
        if name == HEAP || !self.rule.names().contains(&name) {
            return Err(Error::input(format!("the rule has no parameter `{name}`"))
                .help("use a name from the rule, other than the heap n"));
        }
        match self.names.iter().position(|known| *known == name) {
            Some(index) => self.values[index] = value,
            None => {
                self.names.push(name);
                self.values.push(value);
            }
        }
        Ok(self)
    }

    /// Plays it under another convention than normal play.
    #[must_use]
    pub fn with_convention(self, convention: Convention) -> Game {
        Game { convention, ..self }
    }

    fn solution(&self, wants: Wants) -> Result<Solution> {
        let game =
            crate::games::subtraction::Subtraction::new(self.rule.clone(), &self.names, self.convention)?;
        let mut solver = Solver::new(Limits::DEFAULT);
        solver.solve(&game, &[&self.values[..], &[UNKNOWN]].concat(), wants)?;
        Ok(solver.into_solution())
    }

    /// The period of the win/loss sequence.
    pub fn period(&self) -> std::result::Result<Period, Error> {
        Ok(Period(self.solution([Want::PERIOD, Want::default()])?.periodicity(Values::Outcome)))
    }

    /// The period of the Grundy sequence.
    pub fn grundy_period(&self) -> std::result::Result<Period, Error> {
        Ok(Period(self.solution([Want::PERIOD, Want::PERIOD])?.periodicity(Values::Grundy)))
    }

    /// For each heap below `heaps`, whether the player to move wins.
    pub fn outcomes(&self, heaps: usize) -> std::result::Result<Vec<bool>, Error> {
        let mut losing: crate::sequence::Bits = Default::default();
        self.solution([Game::table(heaps, size_of::<bool>())?, Want::default()])?.losing(
            &BigUint::ZERO,
            heaps,
            &mut losing,
        )?;
        Ok((0..heaps).map(|heap| !losing.get(heap)).collect())
    }

    /// The Grundy value of each heap below `heaps`.
    pub fn grundy_values(&self, heaps: usize) -> std::result::Result<Vec<u64>, Error> {
        let mut values: Vec<i128> = Vec::new();
        self.solution([Want::default(), Game::table(heaps, size_of::<i128>())?])?.grundy(
            &BigUint::ZERO,
            heaps,
            &mut values,
        )?;
        Ok(values.into_iter().map(|value| value as u64).collect())
    }

    fn table(heaps: usize, bytes_each: usize) -> Result<Want> {
        super::table::afford(heaps as u128 * bytes_each as u128).map(|()| Want::table(heaps as u128))
    }

    /// Who wins from `heap`, and how.
    pub fn solve(&self, heap: u128) -> std::result::Result<Answer, Error> {
        let want = Want { heaps: heap.saturating_add(1), cells: 1, ..Want::default() };
        Answer::new(&self.solution([want, Want::default()])?, heap)
    }
}

/// The game as understood.
impl Display for Game {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        write!(out, "moves {}", self.rule.set.braced())?;
        self.names.iter().zip(&self.values).try_for_each(|(name, value)| write!(out, ", {name}={value}"))?;
        write!(out, "; {}", self.convention)
    }
}
