//! An arrow rule, which says where a position may go: `(x,y) -> (x-1,y), (x,y-1)`.

mod moves;
mod options;

use std::fmt::{self, Display, Formatter};

use super::fault::{Fault, Faulty};

use super::scope::Scope;
use super::tree::{Expr, Kind, Node, Set, SetKind};
use crate::error::{Error, Result};
use crate::text::joined;

pub(crate) const MAX_COORDINATES: usize = 8;

/// What stands after the arrow, or a part of that.
#[derive(Clone, Debug)]
pub(super) enum Target {
    Position(Vec<Expr>),
    /// With one coordinate, each member.
    Heaps(Set),
    Group(Vec<Target>),
    /// One option, which leaves all these side by side.
    Split(Box<Target>),
    /// The variable's slot is the first after those of the enclosing scope.
    For {
        variable: String,
        source: Set,
        body: Box<Target>,
    },
    If(Expr, Box<Target>),
    Except(Box<Target>, Set),
}

#[derive(Clone, Debug)]
pub(crate) struct Arrow {
    text: String,
    pub(crate) coordinates: Vec<String>,
    target: Target,
}

impl Target {
    fn free_names<'a>(&'a self, bound: &mut Vec<&'a str>, names: &mut Vec<&'a str>) {
        match self {
            Target::Position(parts) => {
                parts.iter().for_each(|part| Node::Expr(part).free_names(bound, names))
            }
            Target::Heaps(set) => Node::Set(set).free_names(bound, names),
            Target::Group(items) => items.iter().for_each(|item| item.free_names(bound, names)),
            Target::Split(parts) => parts.free_names(bound, names),
            Target::For { variable, source, body } => {
                Node::Set(source).free_names(bound, names);
                bound.push(variable);
                body.free_names(bound, names);
                bound.pop();
            }
            Target::If(condition, body) => {
                body.free_names(bound, names);
                Node::Expr(condition).free_names(bound, names);
            }
            Target::Except(kept, removed) => {
                kept.free_names(bound, names);
                Node::Set(removed).free_names(bound, names);
            }
        }
    }

    fn resolve(&mut self, scope: &mut Scope) -> Faulty<()> {
        match self {
            Target::Position(parts) => parts.iter_mut().try_for_each(|part| scope.expr(part)),
            Target::Heaps(set) => scope.set(set),
            Target::Group(items) => items.iter_mut().try_for_each(|item| item.resolve(scope)),
            Target::Split(parts) => parts.resolve(scope),
            Target::For { variable, source, body } => {
                scope.set(source)?;
                scope.0.push(variable.clone());
                body.resolve(scope).map(|()| drop(scope.0.pop()))
            }
            Target::If(condition, body) => scope.expr(condition).and_then(|()| body.resolve(scope)),
            Target::Except(kept, removed) if kept.splits() => {
                let cause = "`except` takes out single heaps, and a `split` comes before it";
                Err(Fault::new(
                    removed.span,
                    cause,
                    "put braces around what it applies to: {0..n except n}, split(…)",
                ))
            }
            Target::Except(kept, removed) => kept.resolve(scope).and_then(|()| scope.set(removed)),
        }
    }

    fn splits(&self) -> bool {
        match self {
            Target::Position(_) | Target::Heaps(_) => false,
            Target::Split(_) => true,
            Target::Group(items) => items.iter().any(Target::splits),
            Target::For { body, .. } | Target::If(_, body) | Target::Except(body, _) => body.splits(),
        }
    }

    /// The text as one item, with the clauses that lie around it.
    fn item(&self, clauses: &str) -> String {
        match self {
            Target::For { variable, source, body } => {
                let source = match &source.kind {
                    SetKind::Range { first, last: None, step: None }
                        if matches!(first.kind, Kind::Number(_)) =>
                    {
                        format!("{first}..")
                    }
                    SetKind::Range { .. } => source.to_string(),
                    _ => source.braced(),
                };
                body.item(&format!("{clauses} for {variable} in {source}"))
            }
            Target::If(condition, body) => body.item(&format!("{clauses} if {condition}")),
            Target::Position(parts) if parts.len() == 1 => format!("{}{clauses}", parts[0]),
            Target::Position(parts) => format!("({}){clauses}", joined(parts, ", ")),
            Target::Heaps(set) if matches!(set.kind, SetKind::Range { .. }) => format!("{set}{clauses}"),
            Target::Heaps(set) => set.braced() + clauses,
            Target::Split(parts) => format!("split({parts}){clauses}"),
            Target::Group(_) | Target::Except(..) => format!("{{{self}}}{clauses}"),
        }
    }
}

impl Display for Target {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match self {
            Target::Group(items) => out.write_str(&joined(items.iter().map(|item| item.item("")), ", ")),
            Target::Except(kept, removed) => write!(out, "{kept} except {}", removed.braced()),
            _ => out.write_str(&self.item("")),
        }
    }
}

impl Arrow {
    pub(super) fn new(text: &str, coordinates: Vec<String>, target: Target) -> Arrow {
        Arrow { text: text.to_string(), coordinates, target }
    }

    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    pub(crate) fn parameters(&self) -> Vec<String> {
        let mut names = Vec::new();
        self.target.free_names(&mut self.coordinates.iter().map(String::as_str).collect(), &mut names);
        names.into_iter().map(String::from).collect()
    }

    pub(crate) fn splits(&self) -> bool {
        self.target.splits()
    }

    /// A name's slot is its index in `names`.
    pub(crate) fn resolve(mut self, names: &[String]) -> Result<Arrow> {
        self.target.resolve(&mut Scope(names.to_vec())).map_err(|fault| self.show(&fault))?;
        Ok(self)
    }

    pub(crate) fn show(&self, fault: &Fault) -> Error {
        fault.show(&self.text)
    }
}

impl Display for Arrow {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let target = Some(self.target.to_string()).filter(|text| !text.is_empty()).unwrap_or("{}".into());
        match &self.coordinates[..] {
            [name] => write!(out, "{name} -> {target}"),
            names => write!(out, "({}) -> {target}", names.join(", ")),
        }
    }
}
