//! A guessed formula as functions in C or Python. Its terms are never negative, so `/` and `%` need no care.

use super::guess::{evidence, none};
use super::solution::{self, Take};
use crate::error::Result;
use crate::games::Quantity;
use crate::lang::{Binary, Expr, Kind, Unary};
use crate::prove::guess::Candidate;
use crate::query::Guess;
use crate::text::{joined, printable};

/// Each function's name, and its definitions in C and in Python.
#[rustfmt::skip]
const HELPERS: [(&str, &str, &str); 9] = [
    ("least", "return x < y ? x : y;", ""),
    ("most", "return x < y ? y : x;", ""),
    ("magnitude", "return x < 0 ? -x : x;", ""),
    ("popcount", "long long ones = 0;\n    for (; x; x &= x - 1) ones++;\n    return ones;", "return bin(x).count(\"1\")"),
    ("bit_length", "long long digits = 0;\n    for (; x; x /= 2) digits++;\n    return digits;", "return x.bit_length()"),
    ("lowbit", "return x & -x;", "return x & -x"),
    ("trailing_zeros", "long long zeros = 0;\n    for (; x && x % 2 == 0; x /= 2) zeros++;\n    return zeros;", "return max((x & -x).bit_length() - 1, 0)"),
    (
        "fibonacci_low",
        "long long part = 1, above = 2, low = 0;\n    while (above <= x) { above += part; part = above - part; }\n    for (; x; part = above - part, above -= part) if (part <= x) x -= low = part;\n    return low;",
        "part, above, low = 1, 2, 0\n    while above <= x:\n        part, above = above, part + above\n    while x:\n        if part <= x:\n            x, low = x - part, part\n        part, above = above - part, part\n    return low",
    ),
    (
        "times_phi",
        "// 1 more than x - 1 with its Fibonacci digits shifted.\n    long long part = 1, above = 2, sum = 1;\n    if (x-- == 0) return 0;\n    while (above <= x) { above += part; part = above - part; }\n    for (; x; part = above - part, above -= part) if (part <= x) x -= part, sum += above;\n    return sum;",
        "from math import isqrt\n    return (x + isqrt(5 * x * x)) // 2",
    ),
];

/// Functions whose arguments are the free variables. It fails as undecided if there is no formula.
pub(super) fn text(guess: &Guess, is_c: bool, is_whole: bool) -> Result<String> {
    Program { guess, is_c, used: Vec::new(), tables: Vec::new() }.text(is_whole)
}

/// The largest size of any part of `expr`, and that of its value, where the variables have these sizes.
fn sizes(expr: &Expr, variables: &dyn Fn(&str) -> f64) -> [f64; 2] {
    let of = |own: &Expr| sizes(own, variables);
    let most = |parts: &[Expr]| {
        parts.iter().map(of).fold([0.0; 2], |a: [f64; 2], b| [a[0].max(b[0]), a[1].max(b[1])])
    };
    let [parts, value] = match &expr.kind {
        Kind::Number(value) => [0.0, value.abs() as f64],
        Kind::Variable { name, .. } => [0.0, variables(name)],
        // The helpers pass their argument by less than this.
        Kind::Unary(Unary::TimesPhi | Unary::FibonacciLow, operand) => {
            [of(operand)[0].max(3.0 * of(operand)[1]), 2.0 * of(operand)[1]]
        }
        Kind::Unary(_, operand) | Kind::In(operand, _) => of(operand),
        Kind::Binary(op, a, b) => {
            let (a, b) = (of(a), of(b));
            [
                a[0].max(b[0]),
                match op {
                    Binary::Add | Binary::Subtract => a[1] + b[1],
                    Binary::Multiply => a[1] * b[1],
                    Binary::Xor => 2.0 * a[1].max(b[1]),
                    Binary::Modulo => a[1].min(b[1]),
                    Binary::Divide => a[1],
                    _ => a[1].max(b[1]),
                },
            ]
        }
        Kind::Choice(parts) => most(&parts[..]),
        Kind::Index(parts) => most(parts),
        _ => [0.0; 2],
    };
    [parts.max(value), value]
}

/// The largest power of ten at which nothing passes 64 bits. `heap` is 10^18 if the formula has definitions, since
/// those begin with its remainder.
fn safe_power(formula: &Candidate, heap: &str) -> i32 {
    let fits = |&power: &i32| {
        let size = |name: &str| {
            10_f64.powi(if name == heap && !formula.definitions.is_empty() { 18 } else { power })
        };
        formula
            .definitions
            .iter()
            .map(|own| &own.1)
            .chain([&formula.expr])
            .all(|own| sizes(own, &size)[0] < i64::MAX as f64)
    };
    (0..=18).rev().find(fits).unwrap_or(0)
}

struct Program<'a> {
    guess: &'a Guess,
    is_c: bool,
    used: Vec<&'static str>,
    /// Lists of numbers, which C cannot index where they stand.
    tables: Vec<String>,
}

/// A longer name could be a keyword, or one of the functions.
fn argument(name: &str) -> String {
    if name.len() == 1 { name.to_string() } else { format!("{name}_") }
}

impl Program<'_> {
    fn call(&mut self, c: &'static str, python: &'static str, arguments: &[&Expr]) -> String {
        self.used.push(if self.is_c { c } else { python });
        let arguments = Vec::from_iter(arguments.iter().map(|own| self.expr(own)));
        format!("{}({})", if self.is_c { c } else { python }, arguments.join(", "))
    }

    /// The two languages rank their operators differently, so any compound operand of `op` that needs it in either
    /// gets brackets.
    fn operand(&mut self, op: Binary, expr: &Expr, is_left: bool) -> String {
        let rank = |op: Binary| match op {
            Binary::Multiply | Binary::Divide | Binary::Modulo => 4,
            Binary::Add | Binary::Subtract => 3,
            Binary::And | Binary::Or | Binary::Xor => 1,
            _ => 2,
        };
        let is_bare = match &expr.kind {
            Kind::Binary(Binary::Min | Binary::Max, ..) => true,
            Kind::Binary(own, ..) if *own == op && is_left => rank(op) != 2,
            Kind::Binary(own, ..) => op != Binary::Xor && rank(*own) > rank(op),
            Kind::Index(parts) => {
                !self.is_c || parts[1..].iter().all(|own| matches!(own.kind, Kind::Number(_)))
            }
            kind => !matches!(kind, Kind::Choice(_) | Kind::Number(..0)),
        };
        if is_bare { self.expr(expr) } else { format!("({})", self.expr(expr)) }
    }

    fn expr(&mut self, expr: &Expr) -> String {
        match &expr.kind {
            Kind::Variable { name, .. } => {
                let fixed = self.guess.tested.iter().find(|own| own.name == *name && own.is_number);
                fixed.map_or_else(|| argument(name), |own| format!("({})", own.text()))
            }
            Kind::Unary(Unary::Not, operand) => {
                format!("{}({})", if self.is_c { "!" } else { "not " }, self.expr(operand))
            }
            Kind::In(value, set) if self.is_c => {
                let value = self.operand(Binary::Equal, value, true);
                format!("({})", joined(set.items().iter().map(|own| format!("{value} == {own}")), " || "))
            }
            Kind::In(value, set) => format!("{} in {{{set}}}", self.operand(Binary::Equal, value, true)),
            Kind::Index(parts)
                if self.is_c && parts[1..].iter().all(|own| matches!(own.kind, Kind::Number(_))) =>
            {
                let name = format!("values_{}", self.tables.len());
                self.tables
                    .push(format!("static const long long {name}[] = {{{}}};\n", joined(&parts[1..], ", ")));
                format!("{name}[{}]", self.expr(&parts[0]))
            }
            Kind::Unary(Unary::Abs, operand) => self.call("magnitude", "abs", &[operand]),
            Kind::Unary(Unary::TimesPhi, operand) => self.call("times_phi", "times_phi", &[operand]),
            Kind::Unary(op, operand) => self.call(op.name(), op.name(), &[operand]),
            Kind::Binary(Binary::Min, a, b) => self.call("least", "min", &[a, b]),
            Kind::Binary(Binary::Max, a, b) => self.call("most", "max", &[a, b]),
            Kind::Binary(op, a, b) => {
                let symbol = match (op, self.is_c) {
                    (Binary::And, true) => "&&",
                    (Binary::Or, true) => "||",
                    (Binary::Divide, false) => "//",
                    (Binary::Xor, _) => "^",
                    _ => op.notation().0.trim(),
                };
                format!("{} {symbol} {}", self.operand(*op, a, true), self.operand(*op, b, false))
            }
            Kind::Choice(parts) => {
                let [test, yes, no] = [0, 1, 2].map(|index| self.expr(&parts[index]));
                let yes = if matches!(parts[1].kind, Kind::Choice(_) | Kind::Index(_)) {
                    format!("({yes})")
                } else {
                    yes
                };
                if self.is_c {
                    format!("{test} ? {yes} : {no}")
                } else {
                    format!("{yes} if {test} else {no}")
                }
            }
            Kind::Index(parts) => {
                let (index, items) = (
                    self.operand(Binary::Equal, &parts[0], true),
                    Vec::from_iter(parts[1..].iter().map(|own| self.expr(own))),
                );
                let tests = items[..items.len() - 1]
                    .iter()
                    .enumerate()
                    .map(|(place, item)| format!("{index} == {place} ? {item} : "));
                if self.is_c {
                    String::from_iter(tests) + &items[items.len() - 1]
                } else {
                    format!("[{}][{index}]", items.join(", "))
                }
            }
            _ => expr.to_string(),
        }
    }

    fn function(&self, result: &str, name: &str, arguments: &[String], body: &str) -> String {
        if !self.is_c {
            return format!("def {name}({}):\n    {body}\n", arguments.join(", "));
        }
        let is_unused = |name: &&String| {
            !body.split(|own: char| !own.is_alphanumeric() && own != '_').any(|word| word == *name)
        };
        let ignored =
            String::from_iter(arguments.iter().filter(is_unused).map(|name| format!("    (void){name};\n")));
        let declared = if arguments.is_empty() {
            "void".into()
        } else {
            joined(arguments.iter().map(|own| format!("long long {own}")), ", ")
        };
        format!("{result} {name}({declared}) {{\n{ignored}    {body}\n}}\n")
    }

    fn text(mut self, is_whole: bool) -> Result<String> {
        let (guess, is_c) = (self.guess, self.is_c);

        let formula = guess.formula.as_ref().ok_or_else(none)?;
        let (value, arguments) =
            (self.expr(&formula.expr), Vec::from_iter(guess.variables.iter().map(|own| argument(own))));
        let (declared, end) = if is_c { ("long long ", ";") } else { ("", "") };
        let defined = String::from_iter(
            formula
                .definitions
                .iter()
                .map(|(name, own)| format!("{declared}{name} = {}{end}\n    ", self.expr(own))),
        );
        let give = |value: String| format!("{defined}return {value}{end}");
        let take = |own: &crate::lang::Take| Take {
            guard: own.guard.as_ref().map(|guard| self.expr(guard)),
            size: self.operand(Binary::Or, &own.size, false),
            up_to: own.up_to.as_ref().map(|size| self.operand(Binary::Or, size, false)),
        };
        let takes = Vec::from_iter(guess.takes.iter().filter(|_| !is_whole).map(take));
        let helpers = HELPERS.iter().filter(|own| self.used.contains(&own.0)).map(|&(name, c, python)| {
            let arguments = if c.contains(" y ") { &["x", "y"][..] } else { &["x"] };
            self.function(
                "static long long",
                name,
                &Vec::from_iter(arguments.iter().map(|own| own.to_string())),
                if is_c { c } else { python },
            )
        });
        let mut functions = Vec::from_iter(self.tables.iter().cloned().chain(helpers));
        let wins = match guess.quantity {
            // What does not lose may be drawn.
            Quantity::Lose if guess.game.convention.draws => {
                functions.push(self.function("int", "loses", &arguments, &give(value)));
                None
            }
            Quantity::Lose => Some(format!("{}({value})", if is_c { "!" } else { "not " })),
            quantity => {
                functions.push(self.function("long long", quantity.name(), &arguments, &give(value)));
                (quantity == Quantity::Grundy).then(|| format!("grundy({}) != 0", arguments.join(", ")))
            }
        };
        functions.extend(wins.map(|wins| self.function("int", "wins", &arguments, &give(wins))));

        functions.extend(
            (!takes.is_empty())
                .then(|| solution::winning_move(is_c, &arguments, &takes, guess.game.convention.overshoot)),
        );
        functions.extend(is_whole.then(|| solution::main(is_c, &guess.game, &arguments, guess.quantity)));
        let verdict = format!("nimscope discover: {}.", evidence(guess).0.replace('≥', ">="));
        let heap = &guess.extent.along;
        let far =
            if formula.definitions.is_empty() { String::new() } else { format!(", and {heap} up to 10^18") };
        let limit = format!("Nothing overflows for arguments up to 10^{}{far}.", safe_power(formula, heap));
        let lines = [printable(&guess.game.to_string()), printable(&verdict)]
            .into_iter()
            .chain(is_c.then_some(limit));
        let comment =
            String::from_iter(lines.map(|line| format!("{} {line}\n", if is_c { "//" } else { "#" })));
        Ok(format!(
            "{comment}\n{}{}",
            solution::includes(is_c && is_whole),
            functions.join(if is_c { "\n" } else { "\n\n" })
        ))
    }
}
