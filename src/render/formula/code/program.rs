//! The functions of one theorem, as they are collected.

use super::bounds::Analysis;
use super::expression::{Translator, identifier};
use super::helpers;
use super::language::{Language, Type};
use crate::error::{Error, Result};
use crate::games::Quantity;
use crate::lang::{Binary, Expr, Kind};
use crate::phrase::{Setting, phrase};
use crate::prove::Premises;
use crate::prove::guess::Definition;

/// The largest power of ten that fits in 64 bits.
const LARGEST_POWER: u32 = 18;

pub(crate) struct Program<'a> {
    pub(crate) language: Language,
    pub(super) premises: &'a Premises,
    translator: Translator,
    functions: Vec<String>,
    /// The local variables and the other expressions that the code computes, any of which could overflow.
    locals: Vec<Definition>,
    expressions: Vec<Expr>,
    /// The name of the function that gives the values, once it is defined.
    value_function: Option<&'static str>,
    /// Whether Python's functions take a last argument `k`, which they ignore, so that a single game is called as a
    /// family is.
    pub(crate) ignores_parameter: bool,
}

pub(crate) fn too_large_for_c() -> Error {
    Error::input("this formula's numbers do not fit in C's 64 bits").help(phrase![
        "use ",
        Setting::Emit,
        " python"
    ])
}

impl<'a> Program<'a> {
    pub(crate) fn new(language: Language, premises: &'a Premises) -> Program<'a> {
        Program {
            language,
            premises,
            translator: Translator::new(language, Analysis::widest(premises)),
            functions: Vec::new(),
            locals: Vec::new(),
            expressions: Vec::new(),
            value_function: None,
            ignores_parameter: false,
        }
    }

    /// Returns the name that a variable has in code.
    pub(crate) fn name(&self, variable: &str) -> String {
        identifier(variable)
    }

    /// Returns the arguments of a function of a position: the coordinates, and then the parameters.
    pub(crate) fn arguments(&self) -> Vec<String> {
        self.premises.free_variables.iter().map(|variable| identifier(variable)).collect()
    }

    /// Returns the arguments of a function of a game, which are the parameters alone.
    pub(crate) fn parameters(&self) -> Vec<String> {
        let variables = self.premises.free_variables.iter();
        variables
            .filter(|name| !self.premises.coordinates.contains(name))
            .map(|name| identifier(name))
            .collect()
    }

    /// Puts in the fixed variables, and notes the expression for the check on overflow.
    fn prepared(&mut self, expr: &Expr) -> Expr {
        let expr = expr.folded(&|name| self.premises.domain.fixed_value(name));
        self.expressions.push(expr.clone());
        expr
    }

    /// Translates an expression whose value is a number.
    pub(crate) fn number(&mut self, expr: &Expr) -> Result<String> {
        let expr = self.prepared(expr);
        self.translator.number_text(&expr)
    }

    /// Translates a number, with any brackets that it needs in a comparison.
    pub(crate) fn operand(&mut self, expr: &Expr) -> Result<String> {
        let expr = self.prepared(expr);
        self.translator.operand_text(&expr)
    }

    /// Translates an expression into code that is true where it is not 0.
    pub(crate) fn condition(&mut self, expr: &Expr) -> Result<String> {
        let expr = self.prepared(expr);
        self.translator.condition_text(&expr)
    }

    /// Translates a [`condition`](Program::condition), with any brackets that it needs before an `and`.
    pub(crate) fn conjunct(&mut self, expr: &Expr) -> Result<String> {
        let text = self.condition(expr)?;
        let is_comparison = |part: &Expr| matches!(&part.kind, Kind::Binary(op, ..) if op.is_comparison());
        Ok(if expr.chained(Binary::And).iter().all(is_comparison) { text } else { format!("({text})") })
    }

    /// Translates an expression into code that is true where it is 0.
    pub(crate) fn opposite(&mut self, expr: &Expr) -> Result<String> {
        self.condition(&expr.negated())
    }

    /// Returns the statement that defines a local variable, which later expressions may read.
    pub(crate) fn local(&mut self, Definition { name, value }: &Definition) -> Result<String> {
        let definition = Definition { name: name.clone(), value: self.prepared(value) };
        let value = self.translator.number_text(&definition.value)?;
        self.translator.signs.define(&definition);
        self.locals.push(definition);
        Ok(self.language.statement(&format!(
            "{}{} = {value}",
            self.language.pick("long long ", ""),
            identifier(name)
        )))
    }

    /// Adds a function, or any other text at the top level.
    pub(crate) fn add(&mut self, text: String) {
        self.functions.push(text);
    }

    pub(crate) fn define(&mut self, result: Type, name: &str, mut arguments: Vec<String>, body: &[String]) {
        if self.ignores_parameter
            && self.language == Language::Python
            && !arguments.iter().any(|name| name == "k")
        {
            arguments.push("k=None".into());
        }
        self.add(self.language.function(result, name, &arguments, &[&self.sorting(), body].concat()));
    }

    /// Defines a function of a position under a `remark`. In C, it also takes an array for its `output`.
    pub(super) fn define_with_output(&mut self, remark: &str, name: &str, output: &str, body: &[String]) {
        let body = [&self.sorting(), body].concat();
        let function =
            self.language.function_with_output(Type::Int, name, &self.arguments(), Some(output), &body);
        self.add(self.language.comment(remark) + &function);
    }

    /// Returns statements that put each group of interchangeable parameters in the order that the theorem assumes.
    fn sorting(&self) -> Vec<String> {
        let mut statements = Vec::new();
        for group in &self.premises.interchangeable {
            let names = Vec::from_iter(group.iter().map(|name| identifier(name)));
            for (index, first) in names.iter().enumerate() {
                statements
                    .extend(names[index + 1..].iter().map(|second| self.language.sort_pair(first, second)));
            }
        }
        statements
    }

    /// Defines the function that gives a `quantity`, and `wins` where that follows. For `Lose`, the `body` returns
    /// whether the mover wins; in a game with draws it returns whether the mover loses, and the function is `loses`.
    pub(crate) fn define_values(&mut self, quantity: Quantity, number_type: Type, body: Vec<String>) {
        let (result, name) = match quantity {
            Quantity::Lose if self.premises.game.convention.draws => (Type::Int, "loses"),
            Quantity::Lose => (Type::Int, "wins"),
            _ => (number_type, quantity.name()),
        };
        self.define(result, name, self.arguments(), &body);
        self.value_function = Some(name);
        if quantity == Quantity::Grundy {
            let wins = self.language.give(&format!("grundy({}) != 0", self.arguments().join(", ")));
            self.define(Type::Int, "wins", self.arguments(), &[wins]);
        }
    }

    /// Whether the function `wins` has been defined.
    pub(crate) fn has_wins(&self) -> bool {
        matches!(self.value_function, Some("wins" | "grundy"))
    }

    pub(crate) fn gives_values(&self) -> bool {
        self.value_function.is_some()
    }

    /// Whether every translated expression fits in 64 bits, for a heap up to `heap_limit` and other arguments up
    /// to `limit`.
    pub(crate) fn fits(&self, limit: i128, heap_limit: i128) -> bool {
        let mut analysis = Analysis::new(self.premises, limit, heap_limit);
        self.locals.iter().for_each(|local| analysis.define(local));
        for expr in &self.expressions {
            analysis.bounds(expr);
        }
        analysis.fits
    }

    /// Says up to which power of ten the arguments are safe in C. It fails if even the first of them are not.
    /// `rest_fits` says whether the code that was not translated from expressions is safe up to a limit.
    pub(crate) fn overflow_note(&self, rest_fits: &dyn Fn(i128) -> bool) -> Result<String> {
        let limit = |power: u32| 10_i128.pow(power);
        let fits = |power: u32, heap_power: u32| {
            self.fits(limit(power), limit(heap_power)) && rest_fits(limit(heap_power))
        };
        let power = (0..=LARGEST_POWER).rfind(|&power| fits(power, power)).ok_or_else(too_large_for_c)?;
        let mut note = format!("Nothing overflows for arguments up to 10^{power}");
        if power < LARGEST_POWER && fits(power, LARGEST_POWER) {
            note += &format!(", and {} up to 10^{LARGEST_POWER}", identifier(&self.premises.along));
        }
        Ok(note + ".")
    }

    /// Returns the whole text, under a comment of these lines.
    pub(crate) fn finish(self, header: &[String], has_main: bool) -> String {
        let language = self.language;
        let comment = String::from_iter(header.iter().map(|line| language.comment(line)));
        let includes = if has_main && language == Language::C { "#include <stdio.h>\n\n" } else { "" };
        let helpers = helpers::definitions(language, &self.translator.called);
        let definitions = [self.translator.tables, helpers, self.functions].concat();
        format!("{comment}\n{includes}{}", definitions.join(language.pick("\n", "\n\n")))
    }
}
