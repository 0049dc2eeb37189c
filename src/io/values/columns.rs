//! Reads a table that has a position and its value in each row, such as `3,1`, `3: W` or `g(1,2) = 0`.

use super::evidence::{are_distinct, rises, rises_by};
use super::page::{Fields, Page};
use super::reading::{Choice, Entry, Reading, Support, Visitor, usual_variables};
use super::records::Records;
use super::sheet::{Cell, Sheet};
use super::vocabulary::{Roles, Subject, stem};
use crate::error::Result;
use crate::games::OUTCOMES;
use crate::lang::HEAP;
use crate::phrase::{Setting, phrase};

pub(super) fn readings<'a>(page: &Page<'a>, records: &Records<'a>) -> Vec<Reading<'a>> {
    if page.labels.is_some() {
        return Vec::new();
    }
    let Some(first) = records.rows.first() else { return Vec::new() };
    let count = records.columns.len();
    let has_named_values =
        records.names.last().is_some_and(Option::is_some) && first.name(first.width() - 1).is_some();
    // A key with several values is the label of a row in a grid.
    if first.key_count() > 0
        && first.width() > first.key_count() + 1
        && !has_named_values
        && count == first.width()
    {
        return Vec::new();
    }
    match &page.fields {
        Fields::Table(names) if names.len() == count => {
            vec![reading(page, records, names, roles_of(page, records, names), Support::Evident)]
        }
        Fields::Absent | Fields::Values(_) => unasked_readings(page, records),
        Fields::Table(_) | Fields::Positions(_) => Vec::new(),
    }
}

/// The parts of the columns with these `names`. In `n,sg,win`, the column `sg` holds values, unless the rows show
/// that it is a variable with an unlucky name.
fn roles_of(page: &Page, records: &Records, names: &[String]) -> Roles {
    let (by_name, by_order) = (Roles::of(names), Roles::as_table_writes(names));
    let Some(&doubtful) = by_order.variables.iter().rfind(|column| !by_name.variables.contains(column))
    else {
        return by_name;
    };
    let is_needed = if by_name.variables.is_empty() {
        rises(records.column(doubtful))
    } else {
        records.repeats_position(&by_name.variables)
    };
    let is_fixed = rises_by(records.column(doubtful), 0) && records.rows.len() > 1;
    if page.sheet.caption.is_some() || is_needed || is_fixed { by_order } else { by_name }
}

/// The readings by the names in the file, with the usual names for the columns that have none.
fn unasked_readings<'a>(page: &Page<'a>, records: &Records<'a>) -> Vec<Reading<'a>> {
    let count = records.columns.len();
    let given = &records.names;
    let unnamed_count = given[..count - 1].iter().filter(|name| name.is_none()).count();
    let mut usual = usual_variables(unnamed_count).into_iter();
    let names: Vec<_> =
        given.iter().map(|name| name.clone().or_else(|| usual.next()).unwrap_or("?".into())).collect();
    let roles = roles_of(page, records, &names);
    let Some((value_column, _)) = roles.value else {
        let roles =
            roles.with_last_as_value(|column| page.subject(given[column].as_deref().or(records.label)));
        let support = support_without_name(page, records, &roles);
        // One line of numbers is no table of one cell.
        if support == Support::Possible && records.rows.len() == 1 {
            return Vec::new();
        }
        return vec![reading(page, records, &names, roles, support)];
    };
    // In `sg = [0, 1, 2]`, the name is that of all the cells.
    if given[count - 1].is_none() {
        return Vec::new();
    }
    // A column after the values may be a variable, or a further result such as the best move.
    let mut fewer = names.clone();
    for &column in roles.variables.iter().filter(|&&column| column > value_column && names[column].len() > 1)
    {
        fewer[column] = "_".to_string();
    }
    let has_earlier_variable = roles.variables.first().is_some_and(|&column| column < value_column);
    let mut readings = vec![reading(page, records, &names, roles, Support::Evident)];
    if has_earlier_variable && fewer != names {
        readings.push(reading(page, records, &fewer, Roles::of(&fewer), Support::Evident));
    }
    readings
}

/// How sure it is that the last column holds values, when no name says so. It might be the last coordinate of a
/// losing position.
fn support_without_name(page: &Page, records: &Records, roles: &Roles) -> Support {
    let (Some(first), Some((column, subject))) = (records.rows.first(), roles.value) else {
        return Support::Possible;
    };
    let punctuation = first.punctuation();
    let values = || records.column(column);
    let has_positions =
        roles.variables.iter().all(|&variable| first.cell(records.columns[variable]).is_number());
    let is_named = subject < Subject::Unnamed
        && (records.names[column].is_some()
            || matches!(page.fields, Fields::Values(_))
            || (records.label.is_some() && subject < Subject::Lose));
    let is_evident = if !has_positions || punctuation.key_marks > 1 {
        false
    } else if !first.cell(records.columns[column]).is_number() {
        // In `3 0 False`, the second number may be a Grundy value. A coordinate would make the first one repeat.
        let may_have_two_results =
            roles.variables.len() > 1 && records.names[1].is_none() && are_distinct(records.column(0));
        punctuation.key_count > 0 || (records.rows.len() > 1 && !may_have_two_results)
    } else if punctuation.key_count > 0 {
        // In `a(1) = 0, a(2) = 2, a(3) = 7`, the keys may only number the losing heaps.
        is_named || records.rows.len() < 3 || !rises(values())
    } else if records.names[column]
        .as_ref()
        .is_some_and(|name| subject != Subject::Unknown || name.contains(' '))
    {
        // A heading of several words is no coordinate.
        true
    } else {
        // The heaps of a b-file are consecutive. With values that never repeat, its lines could be losing pairs.
        roles.variables.len() == 1
            && records.rows.len() > 2
            && punctuation.depth == 0
            && rises_by(records.column(roles.variables[0]), 1)
            && (is_named || !(are_distinct(values()) || page.speaks_of_losses()))
    };
    if is_evident { Support::Evident } else { Support::Possible }
}

/// Where the parts of each entry are, among some named columns or rows.
#[derive(Clone)]
pub(super) struct Parts {
    /// The places of the variables, with the heap last.
    pub(super) variables: Vec<usize>,
    pub(super) value: usize,
    pub(super) subject: Subject,
    draw: Option<usize>,
}

impl Parts {
    /// Chooses among the results that a table has. `first_cell` gives the first cell at each place.
    pub(super) fn choose<'a>(
        page: &Page,
        names: &[String],
        roles: &Roles,
        first_cell: impl Fn(usize) -> Cell<'a>,
    ) -> Parts {
        let (mut value, named) = roles.value.unwrap_or((names.len() - 1, Subject::Unnamed));
        let mut subject = match page.fields {
            Fields::Values(subject) => subject,
            _ if named == Subject::Unnamed => page.subject(None),
            _ => named,
        };
        let is_outcome = |place: &usize| {
            first_cell(*place).word().is_some_and(|word| word.len() == 1 && OUTCOMES.contains(word))
        };
        if roles.draw.is_some() && subject == Subject::Win {
            subject = Subject::WinAndDraw;
        } else if let Some(outcome) = roles.outcome.filter(is_outcome) {
            (value, subject) = (outcome, Subject::Sides);
        }
        let mut variables = roles.variables.clone();
        variables.sort_by_key(|&place| names[place].eq_ignore_ascii_case(HEAP));
        Parts { variables, value, subject, draw: roles.draw.filter(|_| subject == Subject::WinAndDraw) }
    }

    /// Whether the cell under `draw`, if there is one, marks a draw.
    pub(super) fn is_drawn<'a>(
        &self,
        sheet: &Sheet,
        line: u64,
        cell_at: impl Fn(usize) -> Cell<'a>,
    ) -> Result<bool> {
        match self.draw.map(cell_at) {
            None | Some(Cell::Number(0)) => Ok(false),
            Some(Cell::Number(1)) => Ok(true),
            Some(Cell::Word(word)) if ["true", "false"].contains(&stem(word).as_str()) => {
                Ok(stem(word) == "true")
            }
            Some(other) => {
                let cause = format!("the draw is marked by {:?}, which is neither 0 nor 1", other.text());
                Err(sheet.error(line, cause, "write 1 for a draw, and otherwise 0"))
            }
        }
    }
}

fn reading<'a>(
    page: &Page<'a>,
    records: &Records<'a>,
    names: &[String],
    roles: Roles,
    support: Support,
) -> Reading<'a> {
    let first_cell = |index: usize| records.column(index).next().unwrap_or(Cell::BLANK);
    let parts = Parts::choose(page, names, &roles, first_cell);
    let mut variables: Vec<_> = parts.variables.iter().map(|&index| names[index].to_lowercase()).collect();
    let uses_first = variables.is_empty();
    let description = match variables.len() {
        _ if records.has_header => "named columns",
        0 | 1 => "heaps with their values",
        _ => "positions with their values",
    };
    if uses_first {
        variables = usual_variables(1);
    }
    let field = |index: usize| match index {
        _ if index == parts.value => None,
        _ if parts.variables.contains(&index) => Some(names[index].to_lowercase().replace(' ', "_")),
        _ => Some("_".to_string()),
    };
    let choice = Choice { fields: (0..names.len()).map(field).collect(), labels: None };
    let is_misplaced = |(name, heading): (&String, &Option<String>)| {
        heading
            .as_deref()
            .map(str::to_lowercase)
            .is_some_and(|heading| heading != *name && names.contains(&heading))
    };
    let has_other_order =
        matches!(page.fields, Fields::Table(_)) && names.iter().zip(&records.names).any(is_misplaced);
    let (sheet, first_heap, first_line, subject) =
        (page.sheet, page.first, records.first_line, parts.subject);
    let records = records.clone();
    let walk = move |visit: Visitor<'_, 'a>| -> Result<()> {
        if has_other_order {
            let cause = phrase!["the header and ", Setting::Fields, " put the columns in different orders"];
            return Err(sheet.error(first_line, cause, phrase!["leave out ", Setting::Fields]));
        }
        let mut position = Vec::new();
        let mut heaps = first_heap..;
        records.for_each(|row| {
            position.clear();
            for &index in &parts.variables {
                let skip =
                    || phrase!["a column that is no variable is skipped if ", Setting::Fields, " names it _"];
                position.push(row.number(records.columns[index]).map_err(|error| error.help(skip()))?);
            }
            position.extend(heaps.next().filter(|_| uses_first));
            let cell_at = |index: usize| row.cell(records.columns[index]);
            let (line, value) = (row.line(), cell_at(parts.value));
            if value == Cell::BLANK {
                return Err(sheet.not_a_number(line, ""));
            }
            visit(Entry { line, position: &position, value, is_drawn: parts.is_drawn(sheet, line, cell_at)? })
        })
    };
    Reading {
        description: description.to_string(),
        support,
        choice,
        variables,
        subject,
        uses_first,
        first_line,
        walk: Box::new(walk),
    }
}
