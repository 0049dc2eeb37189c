//! The writer of code: functions to paste into a solution, or a whole program.

use super::code::{
    Language, Program, define_main, define_next_position, define_split_with_value, define_winning_move,
    program_answer,
};
use super::evidence::conjectured;
use super::form::Form;
use crate::error::{Error, Result};
use crate::games::Quantity;
use crate::phrase::{Setting, phrase};
use crate::prove::Argument;

/// How much code is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Extent {
    /// Every function that the theorem gives.
    Functions,
    /// A program that answers queries, with only the functions that it calls.
    Program,
    /// That program, and a function for the winning move.
    Solution,
}

/// Writes the code of a theorem. The functions for the periods are those of the form `periods`, whose theorem has the
/// same domain.
pub(super) fn write_program(
    form: &dyn Form,
    periods: &dyn Form,
    language: Language,
    extent: Extent,
) -> Result<String> {
    let has_main = extent != Extent::Functions;
    let theorem = form.theorem();
    theorem.complete()?;
    let mut program = Program::new(language, &theorem.premises);
    form.value_code(&mut program)?;
    let prints_move = program_answer(theorem).quantity() == Quantity::Move;
    let strategy = theorem.explanation.as_ref().filter(|_| extent != Extent::Program);
    let wants_smallest_move =
        extent == Extent::Functions || (extent == Extent::Solution && strategy.is_none());
    if !theorem.candidate_moves.is_empty() && (prints_move || wants_smallest_move) {
        define_winning_move(&mut program, &theorem.candidate_moves)?;
    }
    if let Some(explanation) = strategy {
        define_next_position(&mut program, explanation)?;
    }
    if extent != Extent::Program {
        define_split_with_value(&mut program, theorem);
    }
    if !has_main {
        periods.period_code(&mut program)?;
    } else if program.gives_values() {
        define_main(&mut program, theorem);
    } else {
        let cause = "undecided: only the periods are fitted, so no program can say who wins";
        return Err(Error::undecided(cause).help(phrase!["leave out ", Setting::Main]));
    }

    let mut header = vec![form.title(), format!("nimscope discover: {}.", form.grounds().verdict)];
    if matches!(theorem.argument, Argument::Tested { .. }) {
        header.extend(conjectured(theorem, form.wording()).map(|domain| format!("The formula is {domain}.")));
    }
    if theorem.premises.game.has_sides {
        header.push("Every answer is for Left, moving first.".into());
    }
    if language == Language::C {
        header.extend(form.overflow_note(&program)?);
    }
    Ok(program.finish(&header, has_main))
}
