//! The formula of a family of games.

use std::fmt::{self, Display, Formatter};

use super::Game;
use crate::error::{Error, Result};
use crate::games::subtraction::Values;
use crate::games::subtraction::period::Evidence;
use crate::prove::{self, Effort, Plan, Support};
use crate::render::formula::{Proof, report};
use crate::render::markup::Markup;
use crate::sweep::Request;

/// What `nimscope discover` finds. It displays as that command's report.
///
/// Each method takes `k`, the value of the free parameter, and gives `None` where the formula says
/// nothing: below [`start`](Formula::start), in a case with no formula, or past 128 bits.
///
/// ```
/// use nimscope::{Evidence, Game};
///
/// let formula = Game::parse("1,2,k")?.formula()?;
/// assert_eq!(formula.evidence(), Evidence::Proved);
/// assert_eq!(formula.period(999_999_999), Some(1_000_000_000));
/// assert_eq!(formula.wins(3, 3), Some(true));
/// # Ok::<(), nimscope::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Formula {
    found: prove::Formula,
    report: String,
}

impl Game {
    /// The win/loss formula in the one parameter that has no value. If every parameter has one, this
    /// is the formula of that game, and the same for each `k` from 1.
    pub fn formula(&self) -> std::result::Result<Formula, Error> {
        self.discover(Values::Outcome)
    }

    /// The same for the Grundy values.
    pub fn grundy_formula(&self) -> std::result::Result<Formula, Error> {
        self.discover(Values::Grundy)
    }

    fn discover(&self, values: Values) -> Result<Formula> {
        let assignments = self.names.iter().cloned().zip(self.values.iter().map(i128::to_string)).collect();
        let request = Request { assignments, convention: self.convention, ..Request::new(self.rule.text())? };
        let plan = Plan::new(request, values)?;
        let point = plan.only_point()?.ok_or_else(|| Error::bug("single values made several points"))?;
        let found = prove::discover(&plan, &point, Effort::DEFAULT)?;
        Ok(Formula { report: report(&found, Markup::Text, Proof::IfShort)?, found })
    }
}

impl Formula {
    /// That of its weakest case: `Proved`, `Fitted` or `None`.
    pub fn evidence(&self) -> Evidence {
        match self.found.support() {
            Support::Proved => Evidence::Proved,
            Support::Fitted => Evidence::Fitted,
            Support::None => Evidence::None,
        }
    }

    /// The least `k` that it covers.
    pub fn start(&self) -> i128 {
        self.found.family.start
    }

    /// The least preperiod, proved or fitted.
    pub fn preperiod(&self, k: i128) -> Option<u128> {
        self.found.periods(k)?.0.try_into().ok()
    }

    /// The least period, proved or fitted.
    pub fn period(&self, k: i128) -> Option<u128> {
        self.found.periods(k)?.1.try_into().ok()
    }

    /// Whether the player to move wins from `heap`, where that is proved.
    pub fn wins(&self, heap: u128, k: i128) -> Option<bool> {
        self.found.value(k, heap).map(|value| value != 0)
    }

    /// The Grundy value of `heap`, where that is proved and this is a Grundy formula.
    pub fn grundy(&self, heap: u128, k: i128) -> Option<u64> {
        self.found.value(k, heap).filter(|_| self.found.family.values == Values::Grundy).map(u64::from)
    }
}

impl Display for Formula {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        out.write_str(&self.report)
    }
}
