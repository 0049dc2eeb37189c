//! An arrow rule that only subtracts amounts which do not depend on the heap is a list of moves.

use super::{Arrow, Target};
use crate::lang::expression::SetExpression;
use crate::lang::fault::Span;
use crate::lang::tree::{Binary, Expr, Kind, Node, Set, SetKind, free_names};

fn is_named(expr: &Expr, wanted: &str) -> bool {
    matches!(&expr.kind, Kind::Variable { name, .. } if name == wanted)
}

/// What going from `heap` to `left` takes.
fn taken(left: &Expr, heap: &str) -> Option<Expr> {
    let Kind::Binary(op @ (Binary::Subtract | Binary::Add), from, amount) = &left.kind else { return None };
    let (amount, undone) =
        ((**amount).clone(), if *op == Binary::Add { Binary::Subtract } else { Binary::Add });
    if is_named(from, heap) {
        (*op == Binary::Subtract).then_some(amount)
    } else {
        Expr::binary(undone, taken(from, heap)?, amount).ok()
    }
}

/// The moves that leave the heaps of a range, such as `n-k..n-1` or `0..n-1`.
fn leaving(heaps: &Set, heap: &str) -> Option<SetKind> {
    let SetKind::Range { first, last: Some(last), step: None } = &heaps.kind else { return None };
    let most = if matches!(first.kind, Kind::Number(0)) { None } else { Some(taken(first, heap)?) };
    Some(SetKind::Range { first: taken(last, heap)?, last: most, step: None })
}

/// Whether `guard` says only that each of the `moves` fits in the heap, or that the heap is not empty.
fn is_idle(guard: &Expr, moves: &Set, heap: &str) -> bool {
    let (high, low, is_strict) = match &guard.kind {
        Kind::Binary(op @ (Binary::Greater | Binary::GreaterEqual), high, low)
        | Kind::Binary(op @ (Binary::Less | Binary::LessEqual), low, high) => {
            (high, low, matches!(op, Binary::Greater | Binary::Less))
        }
        _ => return false,
    };
    let is_the_move = |amount: &Expr| {
        !is_strict && matches!(&moves.kind, SetKind::One(size) if size.to_string() == amount.to_string())
    };
    match low.kind {
        Kind::Number(least) if is_named(high, heap) && least <= i128::from(!is_strict) => true,
        Kind::Number(0) => taken(high, heap).is_some_and(|amount| is_the_move(&amount)),
        _ => is_named(high, heap) && is_the_move(low),
    }
}

impl Target {
    fn moves(&self, heap: &str, span: Span) -> Option<Set> {
        let kind = match self {
            Target::Position(parts) => {
                return Set::new(SetKind::One(taken(&parts[0], heap)?), parts[0].span).ok();
            }
            Target::Heaps(heaps) => leaving(heaps, heap)?,
            Target::Group(items) => {
                SetKind::List(items.iter().map(|item| item.moves(heap, span)).collect::<Option<_>>()?)
            }
            Target::If(guard, body) => match body.moves(heap, span)? {
                moves if is_idle(guard, &moves, heap) => return Some(moves),
                moves => SetKind::If(guard.clone(), Box::new(moves)),
            },
            Target::For { variable, source, body } if variable != heap => {
                if matches!(&**body, Target::Position(parts) if is_named(&parts[0], variable)) {
                    return Set::new(leaving(source, heap)?, span).ok();
                }
                let (body, mut source) = (body.moves(heap, span)?, source.clone());
                if matches!(&body.kind, SetKind::One(size) if is_named(size, variable)) {
                    if let SetKind::Range {
                        last,
                        step: None | Some(Expr { kind: Kind::Number(1..), .. }),
                        ..
                    } = &mut source.kind
                    {
                        last.take_if(|last| is_named(last, heap));
                    }
                    return Some(source);
                }
                SetKind::each(variable.clone(), source, body).ok()?
            }
            _ => return None,
        };
        Set::new(kind, span).ok()
    }
}

impl Arrow {
    /// The list of moves that it is or spells.
    pub(crate) fn moves(&self) -> Option<SetExpression> {
        let set = match (&self.sides[..], &self.coordinates[..]) {
            ([Target::Take { moves, .. }], _) => moves.clone(),
            ([target], [heap]) => target
                .moves(heap, Span { start: 0, end: self.text.len() })
                .filter(|set| !free_names(Node::Set(set)).contains(heap))?,
            _ => return None,
        };
        Some(SetExpression { text: self.text.clone(), set })
    }
}
