//! A theorem as the sections of a paper, which a longer write-up can arrange among its own.

use super::code::{Language, program_answer};
use super::form::Form;
use super::forms::form;
use super::page::{Environment, Page};
use super::program::{Extent, write_program};
use super::report::write_plain;
use super::rule::write_rule;
use crate::discover::Found;
use crate::games::{JudgeAnswer, Quantity};
use crate::prove::Theorem;
use crate::render::domain::for_every;
use crate::render::markup::Markup;
use crate::render::wording::Wording;
use crate::sequence::Evidence;
use crate::text::listed;

pub(in crate::render) struct Paper<'a> {
    form: Box<dyn Form + 'a>,
    /// Laws that give the periods, where the theorem gives only the values.
    laws: Option<Box<dyn Form + 'a>>,
}

impl<'a> Paper<'a> {
    pub(super) fn new(theorem: &'a Theorem, laws: Option<&'a Theorem>, markup: Markup) -> Paper<'a> {
        Paper { form: form(theorem, markup), laws: laws.map(|laws| form(laws, markup)) }
    }

    /// Returns the paper of the best theorem that was found, if there is one.
    pub(in crate::render) fn of(found: &'a Found, markup: Markup) -> Option<Paper<'a>> {
        Some(Paper::new(found.theorem()?, found.further_laws(), markup))
    }

    /// Returns the report of `discover`, which in plain text is not laid out as a paper.
    pub(super) fn report(&self) -> String {
        let Wording(markup) = self.form.wording();
        let mut page = Page::new(markup);
        if markup == Markup::Text || !self.form.is_paper() {
            page.title(&self.form.title());
            write_plain(&mut page, &*self.form);
            self.laws.iter().for_each(|laws| laws.periods(&mut page));
        } else {
            self.write(&mut page);
        }
        page.finish()
    }

    /// Writes the whole paper, which opens with the rule.
    pub(super) fn write(&self, page: &mut Page) {
        let premises = &self.form.theorem().premises;
        write_rule(page, &premises.rule, &premises.game);
        self.write_without_rule(page);
    }

    pub(super) fn write_without_rule(&self, page: &mut Page) {
        self.result(page);
        self.strategy(page);
        self.proof(page);
        self.periods(page);
    }

    /// Writes the result, the strategy and the proof as the parts of one section.
    pub(in crate::render) fn as_section(&self, page: &mut Page, heading: &str) {
        page.section(heading, |page| {
            self.result(page);
            self.strategy(page);
            self.proof(page);
        });
    }

    pub(in crate::render) fn result(&self, page: &mut Page) {
        let (form, theorem) = (&*self.form, self.form.theorem());
        if !form.is_paper() {
            page.heading(1, "Result");
            return write_plain(page, form);
        }
        if theorem.evidence() == Evidence::Proved {
            page.within(Environment::Theorem, |page| {
                form.result(page);
                if !form.result_has_domain() {
                    page.paragraph(&format!("This holds{}.", for_every(theorem, page.wording())));
                }
            });
        } else {
            page.heading(1, "Conjecture");
            form.result(page);
        }
        form.remarks(page);
    }

    pub(in crate::render) fn strategy(&self, page: &mut Page) {
        if self.form.is_paper() {
            self.form.strategy(page);
        }
    }

    /// Writes the periods, and says whether the theorem has any.
    pub(in crate::render) fn periods(&self, page: &mut Page) -> bool {
        let before = page.len();
        match &self.laws {
            Some(laws) => laws.periods(page),
            None if self.form.is_paper() => self.form.periods(page),
            // A plain report has its periods among its cases.
            None => return true,
        }
        page.len() > before
    }

    pub(in crate::render) fn proof(&self, page: &mut Page) {
        if self.form.is_paper() {
            self.form.proof(page);
        }
    }

    /// Says what the [`solution`](Paper::solution) reads and prints.
    pub(in crate::render) fn input_and_output(&self) -> String {
        let theorem = self.form.theorem();
        let names = theorem
            .premises
            .free_variables
            .iter()
            .map(|name| format!("`{}`", self.form.wording().name(name)));
        let winner = |[wins, loses]: [&str; 2]| {
            let mover = if theorem.premises.game.has_sides {
                "Left wins moving first"
            } else {
                "the player to move wins"
            };
            format!("\"{wins}\" if {mover}, and otherwise \"{loses}\"")
        };
        let answer = match program_answer(theorem) {
            JudgeAnswer::Winner(words) => winner(words),
            JudgeAnswer::Number(Quantity::Move) => {
                "the smallest winning move, or 0 if there is none".to_string()
            }
            JudgeAnswer::Number(Quantity::Grundy) => "the Grundy value".to_string(),
            JudgeAnswer::Number(Quantity::Lose) => {
                "1 if the player to move loses, and otherwise 0".to_string()
            }
            JudgeAnswer::Number(quantity) => format!("the {}", quantity.name()),
        };
        format!(
            "It reads a count, and then {} on each line. For each line it prints {answer}.",
            listed(names, "and")
        )
    }

    /// Returns a whole program in C, with a function for the winning move where there can be one.
    pub(in crate::render) fn solution(&self) -> Option<String> {
        let form = &*form(self.form.theorem(), Markup::Text);
        write_program(form, form, Language::C, Extent::Solution).ok()
    }
}
