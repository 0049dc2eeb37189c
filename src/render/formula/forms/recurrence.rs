//! A theorem whose values follow from equations such as `grundy(2m+1) == grundy(m)`.

use serde_json::{Value, json};

use crate::error::{Error, Result};
use crate::games::Quantity;
use crate::prove::Theorem;
use crate::prove::recurrence::{Affine, Equation, Recurrence, WindowStep};
use crate::render::formula::code::{Language, Program, Type};
use crate::render::formula::evidence::write_proof;
use crate::render::formula::form::Form;
use crate::render::formula::page::{Environment, Page};
use crate::render::objects::number;
use crate::render::wording::Wording;
use crate::sequence::Evidence;
use crate::text::{counted, joined};

pub(super) struct RecurrenceTheorem<'a> {
    pub(super) theorem: &'a Theorem,
    pub(super) wording: Wording,
    pub(super) quantity: Quantity,
    pub(super) recurrence: &'a Recurrence,
}

/// Writes a sum of multiples. A term with no name is a number, and `times` stands between a factor and a name.
fn sum(terms: &[(i128, &str)], times: &str) -> String {
    let mut text = String::new();
    for &(factor, name) in terms.iter().filter(|(factor, _)| *factor != 0) {
        text += match (factor < 0, text.is_empty()) {
            (true, _) => "-",
            (false, false) => "+",
            (false, true) => "",
        };
        text += &match (factor.abs(), name) {
            (size, "") => size.to_string(),
            (1, _) => name.to_string(),
            (size, _) => format!("{size}{times}{name}"),
        };
    }
    if text.is_empty() { "0".to_string() } else { text }
}

fn affine(Affine { slope, offset }: Affine, variable: &str, times: &str) -> String {
    sum(&[(slope, variable), (offset, "")], times)
}

impl RecurrenceTheorem<'_> {
    /// Returns a name for the equations' variable that the game does not use.
    fn variable(&self) -> String {
        let mut name = "m".to_string();
        while self.theorem.premises.domain.slot(&name).is_some() {
            name.push('m');
        }
        name
    }

    /// Returns the name of the function that the equations define. A paper gives it one letter.
    fn function(&self) -> &'static str {
        if self.wording.is_plain() { self.quantity.name() } else { &self.quantity.name()[..1] }
    }

    fn equals(&self) -> &'static str {
        if self.wording.is_plain() { "==" } else { "=" }
    }

    fn equation(&self, Equation { heap, term, call, .. }: &Equation) -> String {
        let variable = self.wording.name(&self.variable());
        let value_at = |heap: Affine| format!("{}({})", self.function(), affine(heap, &variable, ""));
        let (sign, called) = call.map_or((0, String::new()), |call| (call.sign, value_at(call.heap)));
        let terms = [(term.slope, variable.as_str()), (term.offset, ""), (sign, called.as_str())];
        format!("{} {} {}", value_at(*heap), self.equals(), sum(&terms, ""))
    }

    /// Says how the window changes at the heaps of an equation, and which value that leaves for them.
    fn window_line(&self, equation: &Equation) -> Option<String> {
        let variable = self.wording.name(&self.variable());
        let text = |expression: Affine| affine(expression, &variable, "");
        let (heap, conclusion) = (equation.heap, self.equation(equation));
        let window = |least: Affine| {
            format!("The window of `{}` runs from `{}` to `{}`", text(heap), text(least), text(heap))
        };
        let (present, before) = (text(heap), text(Affine { offset: heap.offset - 1, ..heap }));
        Some(match equation.window_step()? {
            WindowStep::Lengthens { value } => format!(
                "{}. So the options of `{present}`, if it has any, are the window of `{before}`. They have the values \
                 below `{}`, and `{conclusion}`.",
                window(Affine { slope: heap.slope - value.slope, offset: heap.offset - value.offset }),
                text(value)
            ),
            WindowStep::Removes { heap: removed } => format!(
                "{0}. So the options of `{present}` are the window of `{before}` without `{1}`. They lack only the \
                 value of `{1}`, and `{conclusion}`.",
                window(Affine { offset: removed.offset + 1, ..removed }),
                text(removed)
            ),
        })
    }

    /// Writes the right side of an equation as code, with the heap in the variable `heap`.
    fn equation_code(&self, equation: &Equation, language: Language, heap: &str) -> String {
        let quotient = format!("{heap} {} {}", language.pick("/", "//"), equation.heap.slope);
        let operand = |slope: i128| if slope == 1 { quotient.clone() } else { format!("({quotient})") };
        let call = equation.call.map(|call| {
            (
                call.sign,
                format!("{}({})", self.quantity.name(), affine(call.heap, &operand(call.heap.slope), " * ")),
            )
        });
        let (sign, called) = call.unwrap_or_default();
        let Affine { slope, offset } = equation.term;
        sum(&[(slope, &operand(slope)), (offset, ""), (sign, &called)], " * ")
    }
}

impl Form for RecurrenceTheorem<'_> {
    fn theorem(&self) -> &Theorem {
        self.theorem
    }

    fn wording(&self) -> Wording {
        self.wording
    }

    fn state(&self, page: &mut Page) {
        let variable = self.wording.name(&self.variable());
        let line = |equation: &Equation| {
            format!("`{}` for `{variable} ≥ {}`", self.equation(equation), equation.start)
        };
        let mut lines = Vec::from_iter(self.recurrence.equations.iter().map(line));
        let first =
            |(heap, value): &(i128, i128)| format!("`{}({heap}) {} {value}`", self.function(), self.equals());
        if !self.recurrence.first_values.is_empty() {
            lines.push(joined(self.recurrence.first_values.iter().map(first), ", "));
        }
        let heap = self.wording.name(&self.theorem.premises.along);
        let value = if self.quantity == Quantity::Grundy { "Grundy value" } else { self.quantity.name() };
        let opening = match self.wording.is_plain() {
            true => String::new(),
            false => {
                format!("Let `{}({heap})` be the {value} of a heap of `{heap}` tokens. ", self.function())
            }
        };
        page.item(&format!("{opening}These equations give the value of every heap:"), &lines);
        if self.theorem.premises.asks_only_winner {
            page.paragraph("The player to move loses exactly where that value is 0.");
        }
    }

    fn summary(&self) -> Vec<String> {
        let mut lines =
            Vec::from_iter(self.recurrence.equations.iter().map(|equation| self.equation(equation)));
        if !self.recurrence.first_values.is_empty() {
            lines.push(format!("apart from {}", counted(self.recurrence.first_values.len(), "small heap")));
        }
        lines
    }

    fn result(&self, page: &mut Page) {
        self.state(page);
    }

    fn proof(&self, page: &mut Page) {
        if self.theorem.evidence() != Evidence::Proved {
            return write_proof(page, self.theorem);
        }
        let lines = Vec::from_iter(
            self.recurrence.equations.iter().filter_map(|equation| self.window_line(equation)),
        );
        let first_values = match self.recurrence.first_values.is_empty() {
            true => "",
            false => "The same holds for the heaps whose values are listed. ",
        };
        page.within(Environment::Proof, |page| {
            page.item(
                "Call the heaps that one move can leave the options of a heap, and call the heap with its options its \
                 window. By induction, a window of `s` heaps has each of the values `0` to `s-1` once:",
                &lines,
            );
            page.paragraph(&format!(
                "{first_values}Each window was checked against the rule for all values by nimscope's prover."
            ));
        });
    }

    fn json(&self) -> Value {
        let equation = |equation: &Equation| {
            json!({
                "modulus": number(equation.heap.slope),
                "residue": number(equation.heap.offset),
                "from": number(equation.start),
                "equation": self.equation(equation),
            })
        };
        let first = |&(heap, value): &(i128, i128)| json!([number(heap), number(value)]);
        let recurrence = json!({
            "variable": self.variable(),
            "equations": Vec::from_iter(self.recurrence.equations.iter().map(equation)),
            "first_values": Vec::from_iter(self.recurrence.first_values.iter().map(first)),
        });
        json!({ "formula": null, "rows": [], "recurrence": recurrence })
    }

    fn claim(&self) -> Result<String> {
        Err(Error::undecided("undecided: the result is a recurrence, which is not written as a claim")
            .help("ask for the report, JSON or code"))
    }

    fn value_code(&self, program: &mut Program) -> Result<()> {
        let (language, heap) = (program.language, program.name(&self.theorem.premises.along));
        let mut cases = Vec::new();
        for (first, value) in &self.recurrence.first_values {
            cases.push((format!("{heap} == {first}"), vec![language.give(&value.to_string())]));
        }
        for equation in &self.recurrence.equations {
            let Affine { slope, offset } = equation.heap;
            let value = self.equation_code(equation, language, &heap);
            cases.push((format!("{heap} % {slope} == {offset}"), vec![language.give(&value)]));
        }
        program.define_values(self.quantity, Type::Long, language.branches(cases));
        Ok(())
    }

    fn overflow_note(&self, program: &Program) -> Result<Option<String>> {
        program.overflow_note(&|limit| self.recurrence.largest_sum(limit) <= i64::MAX.into()).map(Some)
    }
}
