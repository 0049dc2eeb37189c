//! A formula as constant-time functions in C or Python, ready to paste into a solution.

use super::claim::{period_branches, shape_branches};
use super::notation::{Notation, Style, bracketed};
use super::report::verdict;
use super::solution::{self, Take};
use crate::algebra::Polynomial;
use crate::error::{Error, Result};
use crate::games::subtraction::Values;
use crate::games::{Description, Quantity};
use crate::phrase::{Setting, phrase};
use crate::prove::{Formula, Linear, MoveForm, Periods, Piece, Shape, listed_moves};
use crate::sequence::{Evidence, Letter};
use crate::text::{joined, printable};

/// Constant-time functions for C and C++. It fails unless every case is proved or fitted.
pub fn c(formula: &Formula) -> Result<String> {
    in_c(formula, None)
}

/// A program that answers queries about this `game`.
pub(super) fn whole(formula: &Formula, is_c: bool, game: &Description) -> Result<String> {
    if formula.complete().map(|()| formula.evidence())? != Evidence::Proved {
        return Err(Error::undecided(
            "undecided: only the periods are fitted, so no program can say who wins",
        )
        .help(phrase!["leave out ", Setting::Main]));
    }
    if is_c {
        in_c(formula, Some(game))
    } else {
        Ok(Coder::new(formula, Style::Python).program(None, Some(game)))
    }
}

fn in_c(formula: &Formula, game: Option<&Description>) -> Result<String> {
    formula.complete()?;
    let Some(largest) = largest_in_64_bits(formula) else {
        return Err(Error::input("this formula's numbers do not fit in C's 64 bits").help(phrase![
            "use ",
            Setting::Emit,
            " python"
        ]));
    };
    let coder = Coder::new(formula, Style::C);
    let fits = formula.family.parameter.is_none() || largest == i128::from(i64::MAX);
    Ok(coder.program(
        (!fits).then(|| format!("Nothing overflows for {} <= {largest}.", coder.notation.parameter)),
        game,
    ))
}

/// The same for Python.
pub fn python(formula: &Formula) -> Result<String> {
    formula.complete().map(|()| Coder::new(formula, Style::Python).program(None, None))
}

/// The largest k at which no term, nor any sum of terms, overflows.
fn largest_in_64_bits(formula: &Formula) -> Option<i128> {
    let periods = formula.cases.iter().filter_map(|case| case.periods());
    let ends = formula
        .cases
        .iter()
        .filter_map(|case| case.shape())
        .flat_map(Shape::pieces)
        .map(|piece| piece.end.into());
    let all: Vec<Polynomial> = periods
        .flat_map(|Periods { preperiod, period }| [preperiod, period])
        .chain(ends)
        .chain(listed_moves(formula).into_iter().flatten().map(Polynomial::from))
        .collect();
    let fits = |k: i128| {
        let size = |p: &Polynomial| {
            p.coefficients.iter().rev().try_fold(0_i128, |sum, c| sum.checked_mul(k)?.checked_add(c.abs()))
        };
        all.iter().all(|polynomial| size(polynomial).is_some_and(|size| size <= i64::MAX.into()))
    };
    let largest: i128 = (0..63).rev().fold(0, |k, bit| if fits(k | 1 << bit) { k | 1 << bit } else { k });
    (fits(largest) && largest >= formula.family.start).then_some(largest)
}

struct Coder<'a> {
    formula: &'a Formula,
    notation: Notation<'a>,
    is_c: bool,
}

impl<'a> Coder<'a> {
    fn new(formula: &'a Formula, style: Style) -> Coder<'a> {
        let mut notation = Notation::new(formula, style);
        // A longer name could be a keyword, or one of the functions.
        if notation.parameter.len() > 1 {
            notation.parameter = "k";
        }
        Coder { formula, notation, is_c: style == Style::C }
    }

    /// Moves among which is the smallest that wins. A higher power does what 1 or the base does.
    fn takes(&self) -> Option<Vec<Take>> {
        let (family, linear) = (&self.formula.family, |own: Linear| self.notation.linear(own));
        let take = |guard: Option<String>, size: String| Take { guard, size, up_to: None };
        let MoveForm::Interval(low, high) = family.moves else {
            return Some(
                listed_moves(self.formula)?.into_iter().map(|size| take(None, linear(size))).collect(),
            )
            .filter(|all: &Vec<Take>| !all.is_empty());
        };
        // The least that reaches the block of losing heaps below, or else empties the heap.
        let first = match (family.misere, family.overshoot) {
            (false, false) => Linear::ZERO,
            (true, false) => low,
            (true, true) => Linear::ZERO.shifted(1),
            (false, true) => high.shifted(1),
        };
        let period = high.after(Linear::ZERO.after(low));
        let within = format!("{} % {}", self.notation.difference("n", first), bracketed(linear(period)));
        let sizes = [linear(low), self.notation.difference(&within, low.shifted(-1))]
            .into_iter()
            .chain(family.overshoot.then(|| "n".to_string()));
        let (and, has_moves) =
            (if self.is_c { "&&" } else { "and" }, format!("{} <= {}", linear(low), linear(high)));
        Some(
            sizes
                .enumerate()
                .map(|(index, size)| {
                    take(
                        Some(if index == 0 {
                            has_moves.clone()
                        } else {
                            format!(
                                "{has_moves} {and} {} <= {size} {and} {size} <= {}",
                                linear(low),
                                linear(high)
                            )
                        }),
                        size,
                    )
                })
                .collect(),
        )
    }

    /// With a `game`, it is a whole program.
    fn program(&self, note: Option<String>, game: Option<&Description>) -> String {
        let arguments = Vec::from_iter(
            ["n"]
                .into_iter()
                .chain(self.formula.family.parameter.as_ref().map(|_| self.notation.parameter))
                .map(String::from),
        );
        let (formula, name) = (self.formula, self.notation.parameter);
        let renamed =
            (name != formula.parameter()).then(|| format!("{name} stands for {}.", formula.parameter()));
        let evidence =
            format!("nimscope discover: {}.", verdict(formula).replace('`', "").replace('≥', ">="));
        let lines = [printable(&formula.family.title), evidence].into_iter().chain(renamed).chain(note);
        let comment: String =
            lines.map(|line| format!("{} {line}\n", if self.is_c { "//" } else { "#" })).collect();
        let mut functions: Vec<String> = Vec::new();
        if formula.evidence() == Evidence::Proved {
            let branches = shape_branches(formula, self.notation, |shape, _| self.lookup(shape));
            if self.notation.values == Values::Grundy {
                functions.push(self.function("grundy", true, self.branch(branches)));
                let arguments =
                    if formula.family.parameter.is_some() { format!("n, {name}") } else { "n".to_owned() };
                functions.push(self.function(
                    "wins",
                    true,
                    vec![self.give(&format!("grundy({arguments}) != 0"))],
                ));
            } else {
                functions.push(self.function("wins", true, self.branch(branches)));
            }
            let needs_move =
                game.is_none_or(|game| game.built_in.is_some_and(|own| own.judge_words.is_none()));
            functions.extend(self.takes().filter(|_| needs_move).map(|takes| {
                solution::winning_move(self.is_c, &arguments, &takes, formula.family.overshoot)
            }));
        }
        let quantity = if self.notation.values == Values::Grundy { Quantity::Grundy } else { Quantity::Lose };
        functions.extend(game.map(|game| solution::main(self.is_c, game, &arguments, quantity)));
        for (name, branches) in period_branches(formula, self.notation).into_iter().filter(|_| game.is_none())
        {
            let branches = branches.into_iter().map(|(test, value)| (test, vec![self.give(&value)]));
            functions.push(self.function(name, false, self.branch(branches.collect())));
        }
        format!(
            "{comment}\n{}{}",
            solution::includes(self.is_c && game.is_some()),
            functions.join(if self.is_c { "\n" } else { "\n\n" })
        )
    }

    fn function(&self, name: &str, of_heap: bool, body: Vec<String>) -> String {
        let parameter = self.notation.parameter;
        let single = self.formula.family.parameter.is_none();
        let heap = of_heap.then_some("n");
        let unused = |variable: &&str| {
            !body.iter().any(|line| line.split(|c: char| !c.is_alphanumeric()).any(|word| word == *variable))
        };
        let indented =
            |lines: &[String]| -> String { lines.iter().map(|line| format!("    {line}\n")).collect() };
        if !self.is_c {
            let parameter = if single { format!("{parameter}=None") } else { parameter.to_owned() };
            return format!(
                "def {name}({}):\n{}",
                joined(heap.into_iter().chain([parameter.as_str()]), ", "),
                indented(&body)
            );
        }
        let variables: Vec<&str> = heap.into_iter().chain((!single).then_some(parameter)).collect();
        let ignored: Vec<String> =
            variables.iter().copied().filter(unused).map(|variable| format!("(void){variable};")).collect();
        let declared = if variables.is_empty() {
            "void".to_owned()
        } else {
            joined(variables.iter().map(|variable| format!("long long {variable}")), ", ")
        };
        let result = if of_heap { "int" } else { "long long" };
        format!("{result} {name}({declared}) {{\n{}{}}}\n", indented(&ignored), indented(&body))
    }

    fn statement(&self, text: String) -> String {
        if self.is_c { text + ";" } else { text }
    }

    fn give(&self, value: &str) -> String {
        self.statement(format!("return {value}"))
    }

    fn when(&self, test: &str, body: Vec<String>) -> Vec<String> {
        let indented = body.iter().map(|line| format!("    {line}"));
        match (self.is_c, body.as_slice()) {
            (true, [only]) => vec![format!("if ({test}) {only}")],
            (true, _) => {
                std::iter::once(format!("if ({test}) {{")).chain(indented).chain(["}".to_owned()]).collect()
            }
            (false, _) => std::iter::once(format!("if {test}:")).chain(indented).collect(),
        }
    }

    /// Each body under its test, and the last under none.
    fn branch(&self, mut branches: Vec<(String, Vec<String>)>) -> Vec<String> {
        let last = branches.pop().map(|(_, body)| body).unwrap_or_default();
        branches.into_iter().flat_map(|(test, body)| self.when(&test, body)).chain(last).collect()
    }

    /// Statements that return the value of heap n.
    fn lookup(&self, shape: &Shape) -> Vec<String> {
        let below = |piece: &Piece, origin: Linear| -> (String, Vec<String>) {
            let index = self.notation.difference("n", piece.start.after(origin));
            let index =
                if piece.repeats { format!("{index} % {}", piece.word.len()) } else { unbracketed(&index) };
            (format!("n < {}", self.notation.linear(piece.end.after(origin))), self.read(&piece.word, &index))
        };
        let lead_in = shape.lead_in.iter().map(|piece| below(piece, Linear::ZERO));
        let mut lines: Vec<String> = lead_in.flat_map(|(test, body)| self.when(&test, body)).collect();
        if let Some(word) = shape.fixed_cycle() {
            lines.extend(self.read(word, &self.notation.place(shape)));
            return lines;
        }
        lines.push(self.statement(format!("n = {}", self.notation.place(shape))));
        lines.extend(self.branch(shape.cycle.iter().map(|piece| below(piece, shape.preperiod)).collect()));
        lines
    }

    fn read(&self, word: &[Letter], index: &str) -> Vec<String> {
        let letters = self.notation.letters(word);
        let value = match (self.notation.values, word) {
            (Values::Outcome, [only]) if !self.is_c => if *only == 0 { "False" } else { "True" }.to_owned(),
            (_, [only]) => only.to_string(),
            (Values::Outcome, _) if self.is_c => format!("\"{letters}\"[{index}] == 'W'"),
            (Values::Outcome, _) => format!("\"{letters}\"[{index}] == \"W\""),
            _ if !self.is_c => format!("({})[{index}]", joined(word, ", ")),
            _ if letters.len() == word.len() => format!("\"{letters}\"[{index}] - '0'"),
            _ => {
                let table = format!("static const unsigned short word[] = {{{}}};", joined(word, ", "));
                return vec![format!("{{ {table} return word[{index}]; }}")];
            }
        };
        vec![self.give(&value)]
    }
}

fn unbracketed(text: &str) -> String {
    text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')).unwrap_or(text).to_owned()
}
