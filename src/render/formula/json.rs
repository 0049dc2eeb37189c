//! A formula as JSON.

use serde_json::{Map, Value, json};

use super::notation::{Notation, Style};
use crate::games::subtraction::Values;
use crate::prove::{Case, Exception, Formula, Grounds, Residues, Shape};

/// As JSON. Every expression in it is one that `check` reads.
pub fn json(formula: &Formula) -> String {
    format!("{:#}\n", whole(formula))
}

pub(super) fn whole(formula: &Formula) -> Value {
    let family = &formula.family;
    json!({
        "game": family.title,
        "parameter": family.parameter,
        "from": family.parameter.as_ref().map(|_| number(family.start)),
        "values": if family.values == Values::Outcome { "win" } else { "grundy" },
        "misere": family.misere,
        "overshoot": family.overshoot,
        "evidence": formula.evidence().name(),
        "cases": formula.cases.iter().map(|found| case(formula, found)).collect::<Vec<Value>>(),
        "exceptions": formula.exceptions.iter().map(|found| exception(formula, found)).collect::<Vec<Value>>(),
    })
}

/// A string past 64 bits, which JSON readers would round.
fn number(value: i128) -> Value {
    i64::try_from(value).map_or_else(|_| value.to_string().into(), Value::from)
}

fn numbers(values: &[i128]) -> Value {
    values.iter().copied().map(number).collect()
}

fn case(formula: &Formula, case: &Case) -> Value {
    let notation = Notation::new(formula, Style::Claim);
    let periods = case.periods();
    let head = json!({
        "modulus": number(case.residues.modulus),
        "residues": numbers(&case.residues.residues),
        "evidence": case.evidence().name(),
        "preperiod": periods.as_ref().map(|periods| notation.polynomial(&periods.preperiod)),
        "period": periods.as_ref().map(|periods| notation.polynomial(&periods.period)),
    });
    let grounds = match &case.grounds {
        Grounds::Proved { .. } if formula.family.parameter.is_none() => json!({}),
        Grounds::Proved { symbolic_from, confirmed_on, .. } => {
            json!({ "symbolic_from": number(*symbolic_from), "confirmed_on": numbers(confirmed_on) })
        }
        Grounds::Fitted { fitted_on, confirmed_on, .. } => {
            json!({ "fitted_on": numbers(fitted_on), "confirmed_on": numbers(confirmed_on) })
        }
        Grounds::Unknown { sampled } => json!({ "sampled": numbers(sampled) }),
    };
    merged([head, sequence(formula, case.shape(), &case.residues), grounds])
}

fn exception(formula: &Formula, exception: &Exception) -> Value {
    let head = json!({ "at": number(exception.k), "preperiod": number(exception.preperiod), "period": number(exception.period) });
    merged([head, sequence(formula, exception.shape.as_ref(), &Residues::all())])
}

fn sequence(formula: &Formula, shape: Option<&Shape>, residues: &Residues) -> Value {
    let Some(shape) = shape else { return Value::Null };
    let notation = Notation::new(formula, Style::Claim);
    let segments = shape.pieces().map(|piece| {
        json!({ "start": notation.linear(piece.start), "end": notation.linear(piece.end), "word": notation.letters(&piece.word) })
    });
    json!({
        "word": Notation::new(formula, Style::Paper).word(shape, residues),
        "loses_iff": notation.heaps_with(0, shape, residues),
        "segments": segments.collect::<Vec<Value>>(),
    })
}

pub(super) fn merged(objects: impl IntoIterator<Item = Value>) -> Value {
    let fields = objects
        .into_iter()
        .flat_map(|object| if let Value::Object(fields) = object { fields } else { Map::new() });
    Value::Object(fields.collect())
}
