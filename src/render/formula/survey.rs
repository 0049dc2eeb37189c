//! Many families at once: one row for each.

use crate::error::{Error, Result};
use crate::prove::{Formula, Plan, Support};
use crate::render::rows::{Heading, end_line, push_number, push_word};

const COLUMNS: [&str; 4] = ["evidence", "cases", "exceptions", "degree"];

pub(crate) fn heading(plan: &Plan) -> Result<Heading> {
    let fixed: Vec<String> = plan.fixed(plan.job.parameters()).cloned().collect();
    if let Some(name) = fixed.iter().find(|name| COLUMNS.contains(&name.as_str())) {
        return Err(
            Error::input(format!("`{name}` would name two columns")).help("give the parameter another name")
        );
    }
    let columns: Vec<String> = fixed.into_iter().chain(COLUMNS.map(String::from)).collect();
    Ok(Heading { caption: plan.job.describe(), columns, ..Heading::default() })
}

/// A line of CSV. The degree is the highest of any preperiod or period, and unknown without a formula.
pub(crate) fn row(plan: &Plan, point: &[i128], formula: &Formula) -> Vec<u8> {
    let mut line: Vec<u8> = Vec::new();
    plan.fixed(point).for_each(|&value| push_number(&mut line, value));
    push_word(&mut line, formula.support().name());
    push_number(&mut line, formula.cases.len() as i128);
    push_number(&mut line, formula.exceptions.len() as i128);
    let periods = formula.cases.iter().filter_map(|case| case.periods());
    let degree = periods.map(|periods| periods.preperiod.degree().max(periods.period.degree())).max();
    push_word(
        &mut line,
        &degree
            .filter(|_| formula.support() != Support::None)
            .map_or(String::new(), |degree| degree.to_string()),
    );
    end_line(&mut line);
    line
}
