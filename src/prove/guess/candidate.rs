//! A formula that no text was read for, and the parts that it is built from.

use std::fmt::{self, Display, Formatter};

use crate::lang::{Binary, Env, Expr, Kind};
use crate::text::joined;

#[derive(Clone, Debug)]
pub(crate) struct Candidate {
    pub(crate) expr: Expr,
    /// Names that it uses. Their slots follow those of the variables.
    pub(crate) definitions: Vec<(String, Expr)>,
}

impl From<Expr> for Candidate {
    fn from(expr: Expr) -> Candidate {
        Candidate { expr, definitions: Vec::new() }
    }
}

impl Candidate {
    pub(crate) fn at(&self, variables: &[i128]) -> Option<i128> {
        let mut slots = std::borrow::Cow::Borrowed(variables);
        let value = |expr: &Expr, slots: &[i128]| expr.eval(Env { slots, steps: u64::MAX }).ok();
        for (_, expr) in &self.definitions {
            let own = value(expr, &slots)?;
            slots.to_mut().push(own);
        }
        value(&self.expr, &slots)
    }

    /// As [`Expr::within`].
    pub(crate) fn within(&self, level: u8) -> String {
        let definitions =
            joined(self.definitions.iter().map(|(name, value)| format!("{name} = {value}")), ", ");
        format!(
            "{}{}{definitions}",
            self.expr.within(level),
            if definitions.is_empty() { "" } else { " where " }
        )
    }
}

impl Display for Candidate {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        out.write_str(&self.within(0))
    }
}

pub(crate) fn number(value: i32) -> Expr {
    Expr::made(Kind::Number(value.into()))
}

/// Its slot is its place among the `names`.
pub(crate) fn variable(name: &str, names: &[String]) -> Expr {
    Expr::made(Kind::Variable {
        name: name.to_string(),
        slot: names.iter().take_while(|own| *own != name).count(),
    })
}

/// That `value` is one of the `members`.
pub(crate) fn among(value: &Expr, members: &[i128]) -> Expr {
    match members {
        [only] => Expr::of(Binary::Equal, value, &Expr::made(Kind::Number(*only))),
        _ => Expr::made(Kind::In(Box::new(value.clone()), Box::new(members.iter().copied().collect()))),
    }
}
