//! What turns a formula's functions into a solution: the winning move, and a `main` that answers a judge.

use super::language::{Language, Type};
use super::program::Program;
use crate::error::Result;
use crate::games::{JudgeAnswer, Quantity};
use crate::lang::Take;
use crate::prove::Theorem;

/// The moves from `first` to `last`, as code. The `guard` says where they exist.
struct MoveRange {
    guard: Option<String>,
    first: String,
    last: String,
}

/// The moves that `winning_move` tries, as code.
struct Candidates {
    /// Each single move is 0 where it does not exist.
    singles: Vec<String>,
    ranges: Vec<MoveRange>,
    heap: String,
    /// The arguments after the heap, each with a comma before it.
    parameters: String,
    overshoots: bool,
}

/// Defines `winning_move`, which tries each of the `moves` with `wins`. The first argument is the heap.
pub(crate) fn define_winning_move(program: &mut Program, moves: &[Take]) -> Result<()> {
    let (language, arguments) = (program.language, program.arguments());
    let mut candidates = Candidates {
        singles: Vec::new(),
        ranges: Vec::new(),
        heap: arguments[0].clone(),
        parameters: arguments[1..].iter().map(|name| format!(", {name}")).collect(),
        overshoots: program.premises.game.convention.overshoot,
    };
    for take in moves {
        let guard = take.guard.as_ref().map(|guard| program.condition(guard)).transpose()?;
        let size = program.operand(&take.size)?;
        match (&take.up_to, guard) {
            (Some(last), guard) => {
                candidates.ranges.push(MoveRange { guard, first: size, last: program.operand(last)? })
            }
            (None, None) => candidates.singles.push(size),
            (None, Some(guard)) => {
                candidates.singles.push(
                    language.pick(format!("({guard}) ? {size} : 0"), format!("{size} if ({guard}) else 0")),
                );
            }
        }
    }
    let cost = if candidates.ranges.is_empty() { "" } else { " It tries a range's moves one by one." };
    let remark = language.comment(&format!("The smallest winning move, or 0 if there is none.{cost}"));
    let body = if language == Language::C { candidates.in_c() } else { candidates.in_python() };
    program.add(remark + &language.function(Type::Long, "winning_move", &arguments, &body));
    Ok(())
}

impl Candidates {
    fn in_c(&self) -> Vec<String> {
        let Candidates { heap, parameters, .. } = self;
        let (fits, left) = match self.overshoots {
            true => (format!("{heap} > 0"), format!("take < {heap} ? {heap} - take : 0")),
            false => (format!("take <= {heap}"), format!("{heap} - take")),
        };
        let is_useful = format!("{fits} && (best == 0 || take < best)");
        let wins = format!("!wins({left}{parameters})");
        let mut lines = vec!["long long best = 0;".to_string()];
        if !self.singles.is_empty() {
            lines.extend([
                format!("const long long sizes[] = {{{}}};", self.singles.join(", ")),
                format!("for (int index = 0; index < {}; index++) {{", self.singles.len()),
                "    long long take = sizes[index];".to_string(),
                format!("    if (take > 0 && {is_useful} && {wins}) best = take;"),
                "}".to_string(),
            ]);
        }
        for MoveRange { guard, first, last } in &self.ranges {
            let each = [
                format!("for (long long take = {first}; take <= {last} && {is_useful}; take++)"),
                format!("    if (take > 0 && {wins}) best = take;"),
            ];
            lines.extend(guard.as_ref().map_or(each.to_vec(), |guard| Language::C.when(guard, &each)));
        }
        lines.push("return best;".into());
        lines
    }

    fn in_python(&self) -> Vec<String> {
        let Candidates { heap, parameters, .. } = self;
        let (fits, left) = match self.overshoots {
            true => (format!("take > 0 < {heap}"), format!("max({heap} - take, 0)")),
            false => (format!("0 < take <= {heap}"), format!("{heap} - take")),
        };
        let mut lists = Vec::from_iter(
            (!self.singles.is_empty()).then(|| format!("sorted([{}])", self.singles.join(", "))),
        );
        for MoveRange { guard, first, last } in &self.ranges {
            let last = if self.overshoots { last.clone() } else { format!("min({last}, {heap})") };
            let range = format!("range({first}, {last} + 1)");
            lists.push(guard.as_ref().map_or(range.clone(), |guard| format!("{range} if ({guard}) else []")));
        }
        let first = format!("next((take for take in sizes if {fits} and not wins({left}{parameters})), 0)");
        vec![
            format!("firsts = [{first} for sizes in [{}]]", lists.join(", ")),
            "return min(filter(None, firsts), default=0)".to_string(),
        ]
    }
}

/// Returns what a whole program for this theorem prints. It answers a built-in game's judge only if it can read that
/// judge's queries, and can find any move that the judge asks for.
pub(crate) fn program_answer(theorem: &Theorem) -> JudgeAnswer {
    let game = &theorem.premises.game;
    let judged = game.built_in.filter(|game| {
        game.judge_fields[..] == theorem.premises.free_variables[..]
            && (game.judge_words.is_some() || !theorem.candidate_moves.is_empty())
    });
    let asked = theorem.quantity().filter(|_| !theorem.premises.asks_only_winner);
    JudgeAnswer::new(asked.unwrap_or(Quantity::Win), game.convention, judged)
}

/// Defines a `main` that reads a count, and then the arguments of each query.
pub(crate) fn define_main(program: &mut Program, theorem: &Theorem) {
    let (function, words) = match program_answer(theorem) {
        JudgeAnswer::Winner(words) => ("wins", Some(words)),
        JudgeAnswer::Number(Quantity::Move) => ("winning_move", None),
        JudgeAnswer::Number(Quantity::Lose) => ("loses", None),
        JudgeAnswer::Number(quantity) => (quantity.name(), None),
    };
    let arguments = program.arguments();
    let call = format!("{function}({})", arguments.join(", "));
    let each = |spell: fn(&String) -> String| String::from_iter(arguments.iter().map(spell));
    let lines = match program.language {
        Language::Python => {
            let answer = words.map_or(format!("int({call})"), |[wins, loses]| {
                format!("\"{wins}\" if {call} else \"{loses}\"")
            });
            vec![
                "if __name__ == \"__main__\":".to_string(),
                "    import sys\n".to_string(),
                "    numbers = map(int, sys.stdin.read().split())".to_string(),
                "    for _ in range(next(numbers)):".to_string(),
                format!(
                    "{}        print({answer})",
                    each(|name| format!("        {name} = next(numbers)\n"))
                ),
            ]
        }
        Language::C => {
            let print = match words {
                Some([wins, loses]) => format!("puts({call} ? \"{wins}\" : \"{loses}\")"),
                None => format!("printf(\"%lld\\n\", (long long){call})"),
            };
            let formats = vec!["%lld"; arguments.len()].join(" ");
            let places = each(|name| format!(", &{name}"));
            vec![
                "int main(void) {".to_string(),
                format!("    long long queries{};", each(|name| format!(", {name}"))),
                "    if (scanf(\"%lld\", &queries) != 1) return 1;".to_string(),
                format!("    while (queries-- > 0 && scanf(\"{formats}\"{places}) == {})", arguments.len()),
                format!("        {print};"),
                "    return 0;\n}".to_string(),
            ]
        }
    };
    program.add(lines.join("\n") + "\n");
}
