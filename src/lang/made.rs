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

    /// With each part that has a `name` replaced by a variable of that name, the innermost first. It is only for printing.
    pub(crate) fn renamed(&self, name: &impl Fn(&Expr) -> Option<String>) -> Expr {
        let mut own = self.clone();
        own.operands().into_iter().for_each(|operand| *operand = operand.renamed(name));
        name(&own).map_or(own, |name| Expr::made(Kind::Variable { name, slot: 0 }))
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
