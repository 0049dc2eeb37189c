//! An arrow rule that only subtracts amounts which do not depend on the heap is a list of moves.

use std::sync::Arc;

use super::{Arrow, Target};
use crate::lang::expression::SetExpression;
use crate::lang::fault::Span;
use crate::lang::tree::{Binary, Built, Expr, Kind, Node, Set, SetKind, free_names};

fn is_named(expr: &Expr, wanted: &str) -> bool {
    matches!(&expr.kind, Kind::Variable { name, .. } if name == wanted)
}

/// What going from `heap` to `left` takes.
fn taken(left: &Expr, heap: &str) -> Option<Expr> {
    let Kind::Binary(Binary::Subtract, from, amount) = &left.kind else { return None };
    let amount = (**amount).clone();
    if is_named(from, heap) {
        Some(amount)
    } else {
        Expr::binary(Binary::Add, taken(from, heap)?, amount).ok()
    }
}

impl Target {
    fn moves(&self, heap: &str, span: Span) -> Option<Set> {
        let kind = match self {
            Target::Position(parts) => {
                return taken(&parts[0], heap)
                    .and_then(|one| Set::new(SetKind::One(one), parts[0].span).ok());
            }
            Target::Group(items) => {
                SetKind::List(items.iter().map(|item| item.moves(heap, span)).collect::<Option<_>>()?)
            }
            Target::For { variable, source, body } if variable != heap => {
                let (filter, body) = match &**body {
                    Target::If(filter, body) => (Some(filter.clone()), &**body),
                    body => (None, body),
                };
                let SetKind::One(body) = body.moves(heap, span)?.kind else { return None };
                if filter.is_none() && is_named(&body, variable) {
                    return Some(source.clone());
                }
                SetKind::Built(Arc::new(Built {
                    body,
                    variable: variable.clone(),
                    slot: 0,
                    source: source.clone(),
                    filter,
                }))
            }
            _ => return None,
        };
        Set::new(kind, span).ok()
    }
}

impl Arrow {
    /// The list of moves that it spells, if it has one coordinate with the name `heap`.
    pub(crate) fn moves(&self, heap: &str) -> Option<SetExpression> {
        let whole = Span { start: 0, end: self.text.len() };
        let set = (self.coordinates == [heap]).then(|| self.target.moves(heap, whole))??;
        let is_fixed = !free_names(Node::Set(&set)).iter().any(|name| name == heap);
        is_fixed.then(|| SetExpression { text: self.text.clone(), set })
    }
}
