//! `… where m = n%(k+1), j = m/3`. The definitions are read first, and each use is a copy, so that nothing
//! after the parser knows of them.

use super::Parser;
use crate::lang::fault::{Fault, Faulty, Span};
use crate::lang::lexer::Lexeme;
use crate::lang::tree::{Expr, Node, free_names, too_large};
use crate::limits::MAX_NODES;
use crate::phrase::{Setting, phrase};

struct Definition {
    name: String,
    span: Span,
    value: Expr,
    /// How many divisions in it no `floor` or `ceil` encloses.
    divisions: usize,
    is_used: bool,
}

#[derive(Default)]
pub(super) struct Definitions {
    list: Vec<Definition>,
    /// The names that the values read.
    read: Vec<String>,
    copied: usize,
}

fn not_a_filter(span: Span, cause: String) -> Box<Fault> {
    Fault::new(
        span,
        cause,
        phrase!["`where` gives a new name to a value; to keep only some points, use ", Setting::Where],
    )
}

impl Parser<'_> {
    /// Reads what follows `where`, and leaves the tokens before it. `taken` tells the names that have a meaning.
    pub(super) fn read_definitions(&mut self, taken: &dyn Fn(&str) -> bool) -> Faulty<()> {
        // A user's variable can be called `where`, but it never stands between two values.
        let is_keyword = |&at: &usize| {
            matches!(&self.ahead(at).lexeme, Lexeme::Name(name) if name == "where")
                && matches!(self.symbol(at - 1), "" | ")" | "]" | "}")
                && matches!(self.ahead(at + 1).lexeme, Lexeme::Name(_))
        };
        let Some(keyword) = (1..self.tokens.len()).find(is_keyword) else { return Ok(()) };
        self.next = keyword + 1;
        loop {
            let (Lexeme::Name(name), "==") = (self.peek().lexeme.clone(), self.symbol(1)) else {
                return Err(not_a_filter(
                    self.peek().span,
                    "expected a definition here, such as `m = n%3`".into(),
                ));
            };
            let span = self.advance();
            self.advance();
            self.divisions = 0;
            let value = self.expression(0)?;
            let Definitions { list, read, .. } = &mut self.definitions;
            read.extend(free_names(Node::Expr(&value)));
            read.sort_unstable();
            read.dedup();
            if taken(&name) || list.iter().any(|own| own.name == name) {
                return Err(not_a_filter(span, format!("`{name}` already has a meaning")));
            }
            if read.contains(&name) {
                let fix = "define each name before those that use it, and not by itself";
                return Err(Fault::new(span, format!("`{name}` is used before it is defined"), fix));
            }
            list.push(Definition { name, span, value, divisions: self.divisions, is_used: false });
            if !self.eat(",") {
                break;
            }
        }
        self.finish(())?;
        self.tokens.truncate(keyword + 1);
        self.tokens[keyword].lexeme = Lexeme::End;
        self.next = 0;
        Ok(())
    }

    /// The value of the name at `span`, if it is defined.
    pub(super) fn defined(&mut self, name: &str, span: Span) -> Faulty<Option<Expr>> {
        let Definitions { list, copied, .. } = &mut self.definitions;
        let Some(definition) = list.iter_mut().find(|own| own.name == name) else { return Ok(None) };
        *copied += definition.value.nodes();
        if *copied > MAX_NODES {
            return Err(too_large(span));
        }
        definition.is_used = true;
        self.divisions += definition.divisions;
        let mut value = definition.value.clone();
        value.span = span;
        Ok(Some(value))
    }

    /// A copy inside a `for` must mean what it means outside.
    pub(super) fn check_unbound(&self, name: &str, span: Span) -> Faulty<()> {
        let Definitions { list, read, .. } = &self.definitions;
        if list.iter().any(|own| own.name == name) || read.iter().any(|own| own == name) {
            let cause = format!("`{name}` has one meaning here and another after `where`");
            return Err(Fault::new(span, cause, "rename one of them"));
        }
        Ok(())
    }

    /// An unused definition was most likely meant as a filter.
    pub(super) fn check_used(&self) -> Faulty<()> {
        let unused = self.definitions.list.iter().find(|own| !own.is_used);
        unused.map_or(Ok(()), |own| Err(not_a_filter(own.span, format!("nothing uses `{}`", own.name))))
    }
}
