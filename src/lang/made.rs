//! Trees that no text was read for. Their makers keep them shallow.

use super::fault::Span;
use super::tree::{Binary, Expr, Kind, Set, SetKind, Unary};

impl Expr {
    pub(crate) fn made(kind: Kind) -> Expr {
        Expr::new(kind, Span::default()).expect("a made tree is shallow")
    }

    pub(crate) fn of(op: Binary, left: &Expr, right: &Expr) -> Expr {
        Expr::made(Kind::Binary(op, Box::new(left.clone()), Box::new(right.clone())))
    }

    /// The opposite condition, with no `not` where that can be done.
    pub(crate) fn negated(&self) -> Expr {
        use Binary::{And, Equal, Greater, GreaterEqual, Less, LessEqual, NotEqual, Or};
        let opposite = |op: Binary| {
            [(Equal, NotEqual), (Less, GreaterEqual), (LessEqual, Greater)]
                .into_iter()
                .find_map(|(a, b)| (op == a).then_some(b).or((op == b).then_some(a)))
        };
        match &self.kind {
            Kind::Number(value) => Expr::made(Kind::Number((*value == 0).into())),
            Kind::Unary(Unary::Not, operand) => (**operand).clone(),
            Kind::Binary(op @ (And | Or), a, b) => {
                Expr::of(if *op == And { Or } else { And }, &a.negated(), &b.negated())
            }
            Kind::Binary(op, a, b) if opposite(*op).is_some() => Expr::of(opposite(*op).unwrap_or(*op), a, b),
            _ => Expr::made(Kind::Unary(Unary::Not, Box::new(self.clone()))),
        }
    }
}

impl FromIterator<i128> for Set {
    fn from_iter<I: IntoIterator<Item = i128>>(members: I) -> Set {
        let made = |kind: SetKind| Set::new(kind, Span::default()).expect("a list is shallow");
        made(SetKind::List(
            members.into_iter().map(|own| made(SetKind::One(Expr::made(Kind::Number(own))))).collect(),
        ))
    }
}
