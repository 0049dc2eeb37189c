//! One row for each family.

use super::{Discover, Found};
use crate::error::{Error, Result};
use crate::lang::{Env, Expression, Texts};
use crate::phrase::{Setting, phrase};
use crate::prove::Proof;
use crate::query::rows::Rows;
use crate::sequence::{Cell, Evidence, FieldKind, Heading, UNKNOWN};

const COUNTS: [&str; 3] = ["cases", "exceptions", "degree"];

/// The values of [`COUNTS`], which only segments and fitted periods have.
fn counts(found: &Found) -> [i128; 3] {
    let Some(formula) = &found.formula else { return [UNKNOWN; 3] };
    let periods = formula.cases.iter().filter_map(|case| case.periods());
    let degree = periods.map(|periods| periods.preperiod.degree().max(periods.period.degree())).max();
    let counts = [
        Some(formula.cases.len()),
        Some(formula.exceptions.len()),
        degree.filter(|_| formula.evidence() != Evidence::None),
    ];
    counts.map(|count| count.map_or(UNKNOWN, |count| count as i128))
}

/// A count that a family lacks makes the part false.
fn keeps(parts: &[Expression], env: Env) -> Result<bool> {
    parts.iter().try_fold(true, |kept, part| match part.number.eval(env) {
        Err(fault) if kept && fault.unknown_slot().is_none() => Err(part.show(&fault)),
        value => Ok(kept && value.is_ok_and(|value| value != 0)),
    })
}

impl Discover {
    /// One row for each family: the fixed parameters, `evidence`, the numbers of `cases` and `exceptions`, the
    /// highest `degree` of a preperiod or period, and the `formula` as `describe` writes it. The request's filters
    /// may read all but the last. Its tally counts the families that they keep.
    pub fn survey(self, describe: fn(&Found) -> String) -> Result<Rows> {
        let families = self
            .families
            .as_ref()
            .ok_or_else(|| Error::input("a table is no survey").help("ask for its formula"))?;
        let (mut job, fixed) = (families.job.clone(), families.fixed().len());
        let columns =
            [&[("evidence", FieldKind::Evidence)], &COUNTS.map(|name| (name, FieldKind::Integer))[..]]
                .concat();
        let mut heading = Heading::new(&job.game, families.fixed(), &columns)?;
        let (names, mut texts, mut parts) =
            (Vec::from_iter(heading.fields.iter().map(|own| own.0.clone())), Texts::default(), Vec::new());
        heading.fields.push(("formula".into(), FieldKind::Text));
        let codes = Evidence::ALL.map(|own| texts.code(own.name()));
        if let Some(filter) = self.request.filter()? {
            let numbers = texts.learn(&filter)?;
            let is_wrong =
                |name: &&String| !names.contains(name) || (*name == "evidence") == numbers.contains(name);
            if let Some(name) = numbers.iter().chain(&texts.variables).find(is_wrong) {
                return Err(Error::input(phrase![Setting::Where, format!(" reads `{name}`, but here it can only choose among the fixed parameters' values and the rows")])
.help("use those, cases, exceptions, degree or evidence == \"proved\"; to start a free parameter later, give it a range such as k=11.."));
            }
            parts = Expression::with_text(&filter, &names, &texts)?.numeric()?.conjuncts();
        }
        let (later, first): (Vec<_>, Vec<_>) =
            parts.into_iter().partition(|part| (fixed..names.len()).any(|slot| part.reads(slot)));
        job.filter_points(first);
        let context = self.context.alone();
        Ok(Rows::of(heading, job, (None, ["family", "families"]), move |point, outlet| {
            let found = self.at(point.variables(), &[], Proof::Omitted, &context)?;
            let (fixed, evidence, counts) = (&point.variables()[..fixed], found.evidence(), counts(&found));
            if keeps(
                &later,
                Env { slots: &[fixed, &[codes[evidence as usize]], &counts].concat(), ..point.env() },
            )? {
                outlet.part.count(evidence);
                let mut row = outlet.part.row(names.len() + 1, fixed);
                row.push(Cell::Evidence(evidence));
                counts.into_iter().for_each(|count| row.number(count));
                row.push(Cell::Text(describe(&found)));
            }
            Ok(())
        }))
    }
}
