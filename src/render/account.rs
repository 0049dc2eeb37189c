//! For which values a claim is proved, and a short account of the argument.

use std::collections::BTreeSet;

use num_traits::{One, Signed};

use crate::automata::{Numeration, Term, Variable};
use crate::games::Quantity;
use crate::prove::claims::{Account, Basis, Known, Measure};
use crate::query::Extent;
use crate::sweep::Domain;
use crate::text::{counted, joined};

/// "a, b and c".
fn listed(mut items: Vec<String>) -> String {
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
}

impl Extent {
    /// " for every k ≥ 1 and n ≥ 0". A claim that is not `per_cell` says nothing of the last coordinate.
    pub(in crate::render) fn text(&self, per_cell: bool) -> String {
        self.marked(per_cell, "")
    }

    /// The same with a `mark` round each formula.
    pub(in crate::render) fn marked(&self, per_cell: bool, mark: &str) -> String {
        let (fixed, free): (Vec<_>, Vec<_>) = self
            .domains
            .iter()
            .filter(|own| per_cell || own.name != self.along)
            .partition(|own| own.is_single);
        let range = |own: &Domain| match &own.start {
            Some(start) => format!("{mark}{} ≥ {start}{mark}", own.name),
            None => format!("{mark}{} {} {}{mark}", own.name, own.relation(), own.text()),
        };
        let parts = [(" for every ", free), (" at ", fixed)].into_iter().filter(|own| !own.1.is_empty());
        let text = joined(
            parts.map(|(opening, own)| format!("{opening}{}", listed(own.into_iter().map(range).collect()))),
            "",
        );
        text + &self.filter.as_ref().map_or(String::new(), |filter| format!(", where {filter}"))
    }
}

/// `None` if one of its variables has no name.
fn polynomial(term: &Term, name: &impl Fn(Variable) -> Option<String>) -> Option<String> {
    let mut monomials = Vec::from_iter(term.monomials());
    monomials.sort_by_key(|own| std::cmp::Reverse(own.0.len()));
    let monomial = |(variables, factor): (&[Variable], &num_bigint::BigInt)| {
        let size = if factor.abs().is_one() && !variables.is_empty() {
            String::new()
        } else {
            factor.abs().to_string()
        };
        let power = |same: &[Variable]| {
            name(same[0]).map(|name| if same.len() > 1 { format!("{name}^{}", same.len()) } else { name })
        };
        let names = variables.chunk_by(|a, b| a == b).map(power).collect::<Option<Vec<_>>>()?;
        Some(format!("{}{size}{}", if factor.is_negative() { "-" } else { "+" }, names.join("*")))
    };
    Some(monomials.into_iter().map(monomial).collect::<Option<String>>()?.trim_start_matches('+').to_string())
}

fn measure(measure: &Measure, coordinates: &[String]) -> String {
    let weighted = |(&weight, name): (&i128, &String)| {
        (weight > 0).then(|| if weight == 1 { name.clone() } else { format!("{weight}{name}") })
    };
    match measure {
        Measure::Sum(weights) => joined(weights.iter().zip(coordinates).flat_map(weighted), "+"),
        Measure::Largest => format!("max({})", coordinates.join(",")),
    }
}

impl Account {
    pub(super) fn name(&self, variable: Variable) -> Option<String> {
        self.names.iter().find(|own| own.0 == variable).map(|own| own.1.clone())
    }

    pub(super) fn lines(&self, extent: &Extent) -> Vec<String> {
        let mut lines = match &self.basis {
            Basis::Table => {
                return vec!["There are finitely many cases, and the DP agrees with each.".to_string()];
            }
            Basis::Periods => {
                return vec!["There are finitely many sequences, and the period of each is settled by an exact argument.".to_string()];
            }
            Basis::Arithmetic => vec!["The claim is true whatever the values of the game are.".to_string()],
            Basis::Claim(claim) => vec![format!(
                "It follows from the claim {}, which is proved.",
                joined(claim.split_whitespace(), " ")
            )],
            Basis::Known(known) => vec![match &**known {
                Known::Formula(_) => "It follows from the formula that `discover` proves.".to_string(),
                Known::Sequence(_) => {
                    "It follows from the game's first values and its proved period.".to_string()
                }
            }],
            Basis::Induction(level, order) => {
                let measures = joined(
                    order.iter().map(|own| measure(own, &extent.coordinates)),
                    ", or keeps that and lowers ",
                );
                let step = match level {
                    Quantity::Grundy => {
                        "no move keeps the claimed Grundy value, and some move reaches each smaller one"
                    }
                    Quantity::Outcome => {
                        "each side is said to win exactly where it has a move to a loss for the other"
                    }
                    _ => {
                        "no move joins two claimed losses, and every claimed win has a move to a claimed loss"
                    }
                };
                let ends = if order.is_empty() {
                    "No move leaves a position.".to_string()
                } else {
                    format!("Play ends: every move lowers {measures}.")
                };
                vec![ends, format!("By induction: {step}.")]
            }
        };
        let problems = || self.obligations.iter().map(|own| &own.problem);
        let moduli = problems().flat_map(|problem| {
            let product = |own: Variable| {
                problem.products.iter().find(|known| known.0 == own).map(|known| known.1.clone())
            };
            problem.moduli.iter().flat_map(move |own| polynomial(&own.with(&product), &|own| self.name(own)))
        });
        let moduli = Vec::from_iter(BTreeSet::from_iter(moduli));
        lines.extend(
            (!moduli.is_empty())
                .then(|| format!("Quotients and remainders by {} make this linear.", listed(moduli))),
        );
        let digits = if problems().any(|own| own.numeration == Some(Numeration::Fibonacci)) {
            "Fibonacci"
        } else {
            "binary"
        };
        lines.push(format!(
            "Automata on {digits} digits find no exception; the largest has {}.",
            counted(self.most_states, "state")
        ));
        lines
    }
}
