//! What `discover` knows of a family: the form of its moves, and the engine's answer at any one k.

use super::linear::Linear;
use crate::error::Result;
use crate::games::subtraction::Values;
use crate::sequence::Letter;

/// The moves as functions of the parameter, read from the rule's text and never guessed from samples.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum MoveForm {
    List(Vec<Linear>),
    /// 1, b, b², …
    Powers(Linear),
    /// Every size from the first to the second.
    Interval(Linear, Linear),
    /// No proof is attempted; periods can still be fitted.
    Other,
}

#[derive(Clone, Debug)]
pub(crate) struct Family {
    /// The rule as understood, with any fixed parameters.
    pub(crate) title: String,
    /// `None` for a single game.
    pub(crate) parameter: Option<String>,
    /// The least value of the parameter.
    pub(crate) start: i128,
    /// From here the growing moves dwarf the fixed ones; a smaller k can hide what those do.
    pub(crate) settled: i128,
    pub(crate) moves: MoveForm,
    pub(crate) values: Values,
    pub(crate) misere: bool,
    pub(crate) overshoot: bool,
}

/// One game, solved by the engine with a proved period.
#[derive(Clone, Debug)]
pub(crate) struct Sample {
    pub(crate) preperiod: i128,
    pub(crate) period: i128,
    /// The values of the preperiod and one cycle, if they were asked for.
    pub(crate) letters: Vec<Letter>,
}

/// The ordinary table-filling engine, which shares no code with the prover.
pub(crate) trait Engine {
    /// `None` if no period is proved within the heaps allowed. The steps are taken from `steps`.
    fn sample(&self, k: i128, with_letters: bool, steps: &mut u64) -> Result<Option<Sample>>;
}

/// How much work a search may do, in steps.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Effort {
    /// The symbolic argument: all of it, and one class.
    pub(super) proof: u64,
    pub(super) class: u64,
    /// The engine's tables: those that complete proofs, and those for fitting.
    pub(super) checks: u64,
    pub(super) fitting: u64,
    /// The automata, for each claim; and the search, for the table on which a guess is tested.
    pub(crate) automata: u64,
    pub(crate) search: u64,
}

impl Effort {
    pub(crate) const DEFAULT: Effort = Effort {
        proof: 200_000_000,
        class: 3_200_000,
        checks: 1_000_000_000,
        fitting: 2_000_000_000,
        automata: 1_500_000_000,
        search: 40_000_000,
    };
    /// For `explore`, which has other things to do.
    pub(crate) const SHORT: Effort = Effort {
        proof: 20_000_000,
        class: 800_000,
        checks: 200_000_000,
        fitting: 100_000_000,
        automata: 200_000_000,
        search: 10_000_000,
    };

    /// For a proof, to which what is only fitted is of no use.
    pub(crate) fn without_fitting(self) -> Effort {
        Effort { fitting: 0, ..self }
    }

    pub(crate) fn times(self, factor: u64) -> Effort {
        let [proof, checks, fitting, automata, search] =
            [self.proof, self.checks, self.fitting, self.automata, self.search]
                .map(|steps| steps.saturating_mul(factor));
        // One class's segments are held in memory, at up to ten bytes a step.
        Effort { proof, class: self.class * factor.min(30), checks, fitting, automata, search }
    }
}
