//! `discover`: the formula of a game or a family, or a survey of many families.

mod fold;
mod found;
mod guess;
mod rows;
mod survey;
mod tables;

pub use found::{Found, Guess};
pub(crate) use rows::Row;
pub(super) use rows::proves_saltus;

use super::families::Families;
use super::request::Request;
use crate::error::{Error, ErrorKind, Result};
use crate::games::Quantity;
use crate::lang::Expression;
use crate::prove::{Effort, Formula, Proof, discover};
use crate::sequence::Evidence;
use crate::sweep::Context;
use guess::Search;

/// A request for formulas, checked.
///
/// ```
/// use nimscope::query::{Context, Discover, Proof, Quantity, Request};
///
/// let discover = Discover::new(&Request::new("1..k")?, Quantity::Grundy, 1, &Context::new())?;
/// assert_eq!(discover.find(Proof::Omitted)?.guess.unwrap().claim().unwrap(), "grundy == n%(k+1)");
/// # Ok::<(), nimscope::Error>(())
/// ```
pub struct Discover {
    request: Request,
    quantity: Quantity,
    effort: Effort,
    context: Context,
    /// `None` for a table from a file.
    families: Option<Families>,
    /// The point, if the families are just one.
    only: Option<Vec<i128>>,
}

impl Discover {
    /// A variable is free if it has no values, or endless ones. `quantity` is `Grundy`, or else wins and losses are
    /// meant, or the scores of a game that has them. `effort` multiplies the budget of steps.
    pub fn new(request: &Request, quantity: Quantity, effort: u64, context: &Context) -> Result<Discover> {
        Discover::with_effort(request, quantity, Effort::DEFAULT.times(effort), context)
    }

    pub(super) fn with_effort(
        request: &Request,
        quantity: Quantity,
        effort: Effort,
        context: &Context,
    ) -> Result<Discover> {
        let families = request
            .rule()
            .given()
            .is_none()
            .then(|| Families::new(request, quantity, effort, context))
            .transpose()?;
        let only = families.as_ref().map_or(Ok(Some(Vec::new())), Families::only)?;
        Ok(Discover { request: request.clone(), quantity, effort, context: context.clone(), families, only })
    }

    /// Whether the other parameters' values make several families.
    pub fn is_survey(&self) -> bool {
        self.only.is_none()
    }

    fn point(&self) -> Result<&[i128]> {
        self.only.as_deref().ok_or_else(|| {
            Error::input("this is a survey of several families")
                .help("give each fixed parameter a single value")
        })
    }

    /// What segments alone give for the one family. Where nothing was found, its [`evidence`](Formula::evidence) says so.
    pub fn formula(&self, proof: Proof) -> Result<Formula> {
        let question = self.families.as_ref().and_then(|own| own.question.as_ref()).ok_or_else(|| {
            Error::input("periods have a formula only for a list of moves with one free parameter")
                .help("give values to all parameters but one")
        })?;
        discover(question, self.point()?)?.argued(proof)
    }

    /// The formula of the one family: by segments, or else by a guess.
    pub fn find(&self, proof: Proof) -> Result<Found> {
        self.at(self.point()?, &self.request.filters, proof, &self.context)
    }

    fn at(&self, point: &[i128], filters: &[String], proof: Proof, context: &Context) -> Result<Found> {
        let request = self.families.as_ref().map_or_else(|| self.request.clone(), |own| own.at(point));
        let request = Request { filters: filters.to_vec(), ..request };
        let game = request.describe();
        let search = Search::new(&request, self.quantity, self.effort, context)?;
        let read = request.filter()?.as_deref().map_or(Ok(Vec::new()), Expression::names_in)?;
        let families =
            self.families.as_ref().filter(|own| read.iter().all(|name| own.fixed().contains(name)));
        let Some(question) = families.and_then(|own| own.question.as_ref()) else {
            return Ok(Found { game, formula: None, guess: Some(search.run(None)?) });
        };
        if !filters.is_empty() {
            search.check_has_point()?;
        }
        let formula = match discover(question, point).and_then(|own| own.argued(proof)) {
            Err(error) if error.kind() == ErrorKind::Undecided => {
                let guess =
                    search.run(None).map_err(|other| if other.is_fatal() { other } else { error.clone() })?;
                return Ok(Found {
                    game,
                    formula: None,
                    guess: Some(Guess { no_period: Some(error), ..guess }),
                });
            }
            formula => formula?,
        };
        let guess = match (formula.evidence() != Evidence::Proved).then(|| search.run(Some(&formula))) {
            Some(Err(error)) if error.is_fatal() => return Err(error),
            guess => guess.and_then(Result::ok),
        };
        let has_nothing = formula.cases.iter().all(|case| case.evidence() == Evidence::None);
        Ok(match guess {
            Some(guess)
                if guess.evidence == Evidence::Proved
                    || (has_nothing && guess.evidence == Evidence::Fitted) =>
            {
                Found { game, formula: Some(formula), guess: Some(guess) }
            }
            _ => Found { game, formula: Some(formula), guess: None },
        })
    }
}
