//! The amounts that a rule takes from its one heap, where any programming language can compute them.

use super::{Arrow, Target};
use crate::lang::{Binary, Expr, Kind, Set, SetKind};

/// A move, or all from one size to another. The `guard` says where it exists.
#[derive(Clone, Debug)]
pub(crate) struct Take {
    pub(crate) guard: Option<Expr>,
    pub(crate) size: Expr,
    pub(crate) up_to: Option<Expr>,
}

/// Languages round a negative quotient differently, so what is divided must not `subtract`.
fn is_portable(expr: &Expr, subtracts: bool) -> bool {
    use Binary::{BitAnd, Divide, Gcd, Iff, Implies, Lcm, Modulo, Power, ShiftLeft, ShiftRight, Subtract};
    match &expr.kind {
        Kind::Number(0..0x7fff_ffff) | Kind::Variable { .. } => true,
        Kind::Binary(Power | ShiftLeft | ShiftRight | BitAnd | Gcd | Lcm | Implies | Iff, ..) => false,
        Kind::Binary(op, a, b) => {
            (subtracts || *op != Subtract)
                && [a, b].iter().all(|own| is_portable(own, subtracts && !matches!(op, Divide | Modulo)))
        }
        _ => false,
    }
}

fn guarded(takes: Vec<Take>, guard: &Expr) -> Option<Vec<Take>> {
    let both = |own: Option<Expr>| {
        own.map_or(Some(guard.clone()), |own| Expr::binary(Binary::And, guard.clone(), own).ok())
    };
    takes.into_iter().map(|take| Some(Take { guard: Some(both(take.guard)?), ..take })).collect()
}

fn of_set(set: &Set, heap: &Expr) -> Option<Vec<Take>> {
    Some(match &set.kind {
        SetKind::One(size) => vec![Take { guard: None, size: size.clone(), up_to: None }],
        SetKind::Range { first, last: Some(last), step: None } => {
            vec![Take { guard: None, size: first.clone(), up_to: Some(last.clone()) }]
        }
        SetKind::Range { first, last: None, step: None } => vec![Take {
            guard: None,
            size: first.clone(),
            up_to: Some(Expr::binary(Binary::Max, first.clone(), heap.clone()).ok()?),
        }],
        SetKind::List(items) => {
            items.iter().map(|item| of_set(item, heap)).collect::<Option<Vec<_>>>()?.concat()
        }
        SetKind::If(guard, body) => guarded(of_set(body, heap)?, guard)?,
        _ => return None,
    })
}

fn of_target(target: &Target, heap: &Expr) -> Option<Vec<Take>> {
    match target {
        Target::Position(parts) => {
            let Kind::Binary(op @ (Binary::Subtract | Binary::Divide), from, by) = &parts[0].kind else {
                return None;
            };
            (matches!((&from.kind, &heap.kind), (Kind::Variable { name, .. }, Kind::Variable { name: own, .. }) if name == own) && is_portable(by, false)).then_some(())?;
            let size = if *op == Binary::Subtract {
                (**by).clone()
            } else {
                Expr::binary(Binary::Subtract, heap.clone(), parts[0].clone()).ok()?
            };
            Some(vec![Take { guard: None, size, up_to: None }])
        }
        Target::Group(items) => {
            Some(items.iter().map(|item| of_target(item, heap)).collect::<Option<Vec<_>>>()?.concat())
        }
        Target::If(guard, body) => guarded(of_target(body, heap)?, guard),
        _ => None,
    }
}

impl Arrow {
    pub(crate) fn takes(&self) -> Option<Vec<Take>> {
        let ([side], [heap]) = (&self.sides[..], &self.coordinates[..]) else { return None };
        let heap = Expr::made(Kind::Variable { name: heap.clone(), slot: 0 });
        let takes = self.moves().map_or_else(|| of_target(side, &heap), |moves| of_set(&moves.set, &heap))?;
        let is_plain = takes
            .iter()
            .flat_map(|own| own.guard.iter().chain([&own.size]).chain(&own.up_to))
            .all(|own| is_portable(own, true));
        is_plain.then_some(takes)
    }
}
