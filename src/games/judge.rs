//! What a solution prints for each query. Emitted programs, their descriptions and expected outputs all follow this.

use super::builtin::BuiltIn;
use super::convention::Convention;
use super::schema::Quantity;

/// The words for a win and a loss in the answers to any game that has no judge.
const USUAL_WORDS: [&str; 2] = ["First", "Second"];

/// The answer to one query.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum JudgeAnswer {
    /// The first word if the player to move wins, and otherwise the second.
    Winner([&'static str; 2]),
    /// The value of a quantity. For `Move` that is the smallest winning move, or 0 if there is none.
    Number(Quantity),
}

impl JudgeAnswer {
    /// Returns the answer of a solution that knows a `quantity`. If that is who wins, a built-in `game` is answered as
    /// its judge asks.
    pub(crate) fn new(quantity: Quantity, convention: Convention, game: Option<&BuiltIn>) -> JudgeAnswer {
        match (quantity, game) {
            (Quantity::Win | Quantity::Lose, _) if convention.draws => JudgeAnswer::Number(Quantity::Lose),
            (Quantity::Win | Quantity::Lose, None) => JudgeAnswer::Winner(USUAL_WORDS),
            (Quantity::Win | Quantity::Lose, Some(game)) => {
                game.judge_words.map_or(JudgeAnswer::Number(Quantity::Move), JudgeAnswer::Winner)
            }
            _ => JudgeAnswer::Number(quantity),
        }
    }

    /// Returns the quantity that decides the answer.
    pub(crate) fn quantity(self) -> Quantity {
        match self {
            JudgeAnswer::Winner(_) => Quantity::Win,
            JudgeAnswer::Number(quantity) => quantity,
        }
    }
}
