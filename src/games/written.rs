//! A rule in the language: what it has, and which method solves it. That follows from its tree, so that every
//! spelling of a game gets the same kernels and proofs.

use super::convention::Convention;
use super::methods::{Fast, Methods};
use super::rule::{Description, Rule};
use super::schema::{Needs, Quantity, Schema};
use super::solved::Solved;
use super::splitting::Code;
use super::subtraction;
use crate::error::{Error, Result};
use crate::lang::{Arrow, HEAP, SetExpression};
use crate::limits::Limits;
use crate::phrase::{Setting, phrase};

#[derive(Debug)]
pub(super) struct Written {
    text: String,
    arrow: Arrow,
    /// If it was written as one.
    code: Option<Code>,
    /// If it is a subtraction game, however it was written.
    moves: Option<SetExpression>,
}

impl Written {
    pub(super) fn parse(text: &str) -> Result<Written> {
        // `2.0k` is a list, though it begins like a code.
        let code = Code::parse(text).or_else(|error| Arrow::parse(text).map(|_| None).or(Err(error)))?;
        let arrow = code.as_ref().map_or_else(|| Arrow::parse(text), Code::arrow)?;
        Ok(Written { text: text.to_string(), moves: arrow.moves(), arrow, code })
    }

    pub(super) fn of_function(arrow: Arrow) -> Written {
        // The text tells games apart, and two functions may share a name.
        Written { text: format!("{:?}", arrow.function()), moves: None, arrow, code: None }
    }

    fn check(&self, Convention { misere, overshoot, draws, score }: Convention) -> Result<()> {
        let has_scores = score || self.arrow.scores();
        let ends = "points are counted when play ends, whoever moved last";
        let (cause, fix) = match () {
            _ if overshoot && !self.arrow.is_list() => (
                phrase![Setting::Overshoot, " is for lists of moves"],
                "in an arrow rule, write it out: n -> max(n-3, 0) if n>0",
            ),
            _ if score && self.arrow.scores() => (
                phrase!["both the rule and ", Setting::Score, " say what the moves score"],
                "keep one of the two",
            ),
            _ if score && self.arrow.function().is_some() => {
                ("a function's moves have no scores".into(), "write the game as an arrow rule")
            }
            _ if has_scores && self.arrow.splits() => (
                "a game with scores cannot `split`".into(),
                "the scores of parts do not add up; give each heap a coordinate",
            ),
            _ if has_scores && misere => (phrase!["a game with scores cannot be ", Setting::Misere], ends),
            _ if has_scores && draws => (phrase!["a game with scores cannot have ", Setting::Draws], ends),
            _ => return Ok(()),
        };
        Err(Error::input(cause).help(fix))
    }
}

impl Rule for Written {
    fn text(&self) -> &str {
        &self.text
    }

    fn schema(&self, Convention { draws, score, .. }: Convention) -> Schema {
        use Quantity::{Draw, Grundy, Lose, Move, Next, Outcome, Score, Win};
        let (mut quantities, periodic) = match () {
            _ if score || self.arrow.scores() => (vec![Score], vec![Score]),
            _ if draws => (vec![Win, Lose, Draw], vec![Win]),
            _ if self.arrow.sides.len() > 1 => (vec![Win, Lose, Outcome], vec![Outcome]),
            _ => (vec![Win, Lose, Grundy], vec![Win, Grundy]),
        };
        if quantities[0] == Win {
            quantities.extend((self.arrow.coordinates.len() == 1 && !self.arrow.splits()).then_some(Move));
            quantities.push(Next);
        }
        Schema { coordinates: self.arrow.coordinates.clone(), quantities, periodic, taken: Vec::new() }
    }

    fn parameters(&self) -> Vec<String> {
        self.arrow.parameters()
    }

    fn describe(&self, convention: Convention) -> Description {
        let moves = self.moves(convention).filter(|_| self.arrow.coordinates == [HEAP]);
        let (rule, kind) = match (&self.code, moves) {
            (Some(code), _) if code.most_parts() == 3 => (code.to_string(), ["hexadecimal game", "code"]),
            (Some(code), _) => (code.to_string(), ["octal game", "code"]),
            _ if self.arrow.function().is_some() => {
                (self.arrow.text().to_string(), ["game of", "the function"])
            }
            (_, Some(moves)) => (moves.set.braced(), ["subtraction game", "moves"]),
            _ if self.arrow.is_list() => (self.arrow.to_string(), ["subtraction game", "moves"]),
            _ => (self.arrow.to_string(), ["game", "rule"]),
        };
        Description {
            rule,
            convention,
            kind,
            built_in: None,
            title: None,
            has_scores: self.arrow.scores(),
            has_sides: self.arrow.sides.len() > 1,
            is_code: self.code.is_some(),
            is_given: false,
        }
    }

    fn solver(
        &self,
        variables: &[String],
        convention: Convention,
        needs: &Needs,
        limits: Limits,
    ) -> Result<Box<dyn Solved>> {
        self.check(convention)?;
        let is_impartial = self.schema(convention).has(Quantity::Grundy);
        let fast = match (self.moves(convention), &self.code) {
            (Some(moves), _) => {
                let solver = subtraction::solver(moves, variables, convention, needs, limits)?;
                let reads_heap = moves.names().contains(&variables[variables.len() - 1]);
                // Sweeps over millions of plain lists go straight to their kernels.
                if !(needs.saltus
                    || needs.options
                    || needs.has(Quantity::Next)
                    || (needs.positions && reads_heap)
                    || (needs.sums && convention.misere))
                {
                    return Ok(solver);
                }
                if moves.set.is_all() && !convention.overshoot {
                    Fast::Nim(solver)
                } else {
                    Fast::List { solver, reads_heap }
                }
            }
            _ if !is_impartial
                || self.arrow.function().is_some()
                || (convention.misere && self.arrow.splits()) =>
            {
                Fast::None
            }
            (_, Some(code)) => Fast::Code(code.clone()),
            _ if self.arrow.splits() && self.arrow.coordinates.len() == 1 => Fast::MaybeCode,
            _ => Fast::None,
        };
        Ok(Box::new(Methods::new(&self.arrow, fast, variables, convention, needs, limits)?))
    }

    fn moves(&self, convention: Convention) -> Option<&SetExpression> {
        self.moves.as_ref().filter(|_| !convention.draws && !convention.score)
    }

    fn arrow(&self) -> Option<&Arrow> {
        Some(&self.arrow).filter(|own| own.function().is_none())
    }
}
