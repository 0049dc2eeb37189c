//! A checked request: a game, its grid and its heaps, with every name given a slot.

use std::ops::Range;
use std::sync::Arc;

use super::context::Context;
use super::cursor::Cursor;
use super::grid::{Dimension, Grid, Shard};
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::games::{Definition, Description, Needs, Quantity, Reading, Schema, Solver, Theorems};
use crate::lang::{
    Domain, Env, Expression, HeapRange, ParsedExpression, Probe, SetExpression, Texts, VariableRange,
};
use crate::phrase::{Setting, phrase};
use crate::text::{counted, printable};

/// A shard cannot do without the count, so it may take this many times longer.
const SHARD_COUNT_EFFORT: u64 = 100;

/// The name of the column that says which of many games a row is about.
pub(crate) const GAME: &str = "game";

/// One rule of a list of games.
#[derive(Clone, Debug)]
pub(crate) struct ListedRule {
    pub(crate) text: String,
    pub(crate) file: Arc<str>,
    pub(crate) line: u64,
}

impl ListedRule {
    /// Names the rule's line as the place of an error.
    pub(crate) fn blame(&self, error: Error) -> Error {
        if error.is_fatal() { error } else { error.in_file(&self.file, Some(self.line)) }
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Heaps {
    None,
    Set(Box<SetExpression>),
    /// Each row of the input file has its own heap.
    Rows,
}

/// The parts of the filter, by when each can be decided.
#[derive(Clone, Debug, Default)]
pub(crate) struct Filter {
    /// The filters as the user wrote them.
    written: Vec<ParsedExpression>,
    /// These filters are applied before the game is solved, so that they can skip a point whose rule is wrong.
    pub(super) points: Vec<Expression>,
    pub(super) periods: Vec<Expression>,
    pub(super) cells: Vec<Expression>,
}

#[derive(Clone)]
pub(crate) struct Job {
    pub(crate) rule: Definition,
    pub(crate) schema: Schema,
    pub(crate) game: Description,
    pub(crate) context: Context,
    /// What answers for positions beyond the table. A job that a theorem could come to rest on has none.
    pub(crate) theorems: Option<Arc<dyn Theorems>>,
    /// The indices of the points to visit, counted before the filter. A grid too intricate to count
    /// ends at `u64::MAX`.
    pub(crate) slice: Range<u64>,
    pub(crate) is_shard: bool,
    /// The rule's line, if it comes from a list of games.
    pub(crate) listed: Option<ListedRule>,
    /// The number of points in the whole run, if the job is one of a series.
    pub(crate) series_points: Option<u64>,
    /// Whether the cells are read. Where heaps are only counted, there may be any number.
    pub(crate) reads_cells: bool,
    pub(crate) trusts_observed: bool,
    /// Whether the heaps of a point are only those that a table from a file has, and not the whole range.
    pub(crate) has_gaps: bool,
    /// The variables that are more than data beside the points, if there is an input file.
    pub(crate) principal: Option<Vec<String>>,
    pub(crate) grid: Grid,
    pub(crate) heaps: Heaps,
    pub(crate) filter: Filter,
    pub(crate) texts: Arc<Texts>,
    /// The grid's variables, the coordinate that lines run along, and the schema's readings.
    pub(crate) scope: Vec<String>,
}

impl Job {
    pub(crate) fn filter_by(&mut self, filter: &ParsedExpression) -> Result<()> {
        self.filter.written.push(filter.clone());
        for part in self.resolve(filter)?.conjuncts() {
            match self.needing(Needs::default(), &part) {
                needs if !needs.values.is_empty() || part.reads(self.heap_slot()) => {
                    self.filter.cells.push(part)
                }
                needs if needs.periods.is_empty() && part.probes.is_empty() => self.filter.points.push(part),
                _ => self.filter.periods.push(part),
            }
        }
        Ok(())
    }

    /// Makes a solver for the job's games.
    pub(super) fn solver(&self, needs: &Needs, budget: &Budget) -> Result<Box<dyn Solver>> {
        let variables = &self.scope[..=self.heap_slot()];
        self.rule.solver_with_theorems(self.theorems.as_ref(), variables, self.game.convention, needs, budget)
    }

    /// Adds conditions on the first of its variables.
    pub(crate) fn filter_points(&mut self, parts: Vec<Expression>) {
        self.filter.points.extend(parts);
    }

    /// Counts the points and takes the shard.
    pub(crate) fn sized(mut self, shard: Option<Shard>) -> Result<Job> {
        let limit = self.context.limits.cells.min(u128::from(u64::MAX) - 1);
        let whole_limit =
            limit.saturating_mul(shard.map_or(1, |shard| shard.count.into())).min(u128::from(u64::MAX) - 1);
        let mut counter =
            self.grid.point_counter(if shard.is_some() { SHARD_COUNT_EFFORT } else { 1 }, whole_limit + 1);
        match (self.grid.count(0, &mut vec![0; self.grid.names.len()], &mut counter), shard) {
            (Ok(0), _) => return Err(no_point()),
            (Ok(points), _) if points > whole_limit => return Err(self.too_many_cells()),
            (Ok(points), _) => self.slice = shard.map_or(0..points as u64, |shard| shard.of(points as u64)),
            // The sweep meets any error in its place, and needs no count.
            (Err(_), None) => drop(Cursor::at(&self.grid, 0)?.advance()?),
            (Err(error), Some(_)) => return Err(error),
        }
        self.is_shard = shard.is_some();

        Ok(self)
    }

    /// Returns the job of only these points, which reports and saves no progress.
    pub(crate) fn within(&self, slice: Range<u64>) -> Job {
        let context = Context { progress: None, journal: None, ..self.context.clone() };
        Job { slice, is_shard: true, context, ..self.clone() }
    }

    /// Names the rule's line as the place of an error, if it has one.
    pub(super) fn blame(&self, error: Error) -> Error {
        match &self.listed {
            Some(listed) => listed.blame(error),
            None => error,
        }
    }

    pub(crate) fn too_many_cells(&self) -> Error {
        Error::input(format!(
            "this run has more than the limit of {} cells (points times heaps)",
            self.context.limits.cells
        ))
        .help(phrase!["narrow the ranges, or raise the limit with ", Setting::MaxCells])
        .help(phrase![
            "`solve ",
            Setting::Count,
            format!(
                "` takes a range of any size for {}, and gives one count for each value of the other variables",
                self.along()
            )
        ])
    }

    /// The names of the parameters and of all coordinates but the last, in the order of their slots and columns.
    pub(crate) fn variables(&self) -> &[String] {
        &self.grid.names
    }

    /// The points to visit, before the filter, if they could be counted.
    pub(crate) fn points(&self) -> Option<u64> {
        (self.slice.end != u64::MAX).then(|| self.slice.end - self.slice.start)
    }

    /// Whether points that are far apart can have the same game, as the rows of a file often do.
    pub(super) fn returns_to_games(&self, parameters: &[(usize, i128)]) -> bool {
        !parameters.is_empty() && matches!(self.grid.axes.first(), Some(Dimension::Rows(_)))
    }

    /// Returns `needs`, and what the filter reads.
    pub(super) fn with_filter(&self, needs: &Needs) -> Needs {
        let needs = Needs { trusts_observed: self.trusts_observed, ..needs.clone() };
        self.filter
            .periods
            .iter()
            .chain(&self.filter.cells)
            .fold(needs, |needs, part| self.needing(needs, part))
    }

    /// Says how many points in a row one thread must solve in order, if the plan requires that. It is `u64::MAX` if one
    /// thread must solve them all.
    pub(super) fn points_per_game(&self, needs: &Needs) -> Option<u64> {
        let convention = self.game.convention;
        let depends_on_order = self.rule.plan(convention).depends_on_order(convention, needs);
        depends_on_order.then(|| self.grid.points_per_game(&self.rule.parameters()).unwrap_or(u64::MAX))
    }

    pub(crate) fn has_heaps(&self) -> bool {
        !matches!(self.heaps, Heaps::None)
    }

    /// Whether the filter keeps only some of a point's heaps.
    pub(crate) fn filters_heaps(&self) -> bool {
        !self.filter.cells.is_empty()
    }

    #[inline]
    pub(crate) fn heap_slot(&self) -> usize {
        self.grid.names.len()
    }

    /// The coordinate that lines run along.
    pub(crate) fn along(&self) -> &str {
        &self.scope[self.heap_slot()]
    }

    /// Lists the readings of the game's values, each with its slot.
    pub(crate) fn readings(&self) -> impl Iterator<Item = (usize, Reading)> + use<> {
        (self.heap_slot() + 1..).zip(self.schema.readings().into_iter().map(|(_, reading)| reading))
    }

    pub(crate) fn slot(&self, reading: Reading) -> Result<usize> {
        let found = self.readings().find(|&(_, known)| known == reading).map(|(slot, _)| slot);
        found.ok_or_else(|| self.schema.lacking(reading))
    }

    pub(crate) fn expression(&self, text: &str) -> Result<Expression> {
        self.resolve(&ParsedExpression::parse(text)?)
    }

    /// Parses an expression whose results may be text.
    pub(crate) fn expression_with_text(&self, text: &str) -> Result<Expression> {
        self.resolve_with_text(&ParsedExpression::parse(text)?)
    }

    /// Gives the names of a numeric expression the slots that they have in this job.
    pub(crate) fn resolve(&self, parsed: &ParsedExpression) -> Result<Expression> {
        let expression = self.resolve_with_text(parsed)?.numeric()?;
        if self.needing(Needs::default(), &expression).values.contains(&Quantity::Next) {
            return Err(next_is_text());
        }
        Ok(expression)
    }

    /// Resolves an expression whose results may be text, as [`resolve`](Job::resolve) does for others.
    pub(crate) fn resolve_with_text(&self, parsed: &ParsedExpression) -> Result<Expression> {
        let expression = Expression::resolve(parsed, &self.scope, &self.texts)?;
        if self.slot(Reading::Value(Quantity::Next)).is_ok_and(|slot| expression.reads(slot))
            && !expression.is_name()
        {
            return Err(next_is_text());
        }
        for Probe { name, quantity, position } in &expression.probes {
            self.schema.check_has(quantity)?;
            if position.len() != self.schema.coordinates.len() || self.schema.reading(quantity).is_none() {
                let cause = format!(
                    "`{name}` names no position: this game has {}",
                    counted(self.schema.coordinates.len(), "coordinate")
                );
                return Err(Error::input(cause)
                    .help(format!("write them as in {quantity}({})", self.schema.coordinates.join(", "))));
            }
        }
        Ok(expression)
    }

    /// Returns `needs`, and what `expression` reads.
    pub(crate) fn needing(&self, mut needs: Needs, expression: &Expression) -> Needs {
        needs.positions |= expression.reads(self.heap_slot());
        self.readings()
            .filter(|&(slot, _)| expression.reads(slot))
            .fold(needs, |needs, (_, reading)| needs.with(reading))
    }

    /// The heaps at a point; `row` matters only with an input file.
    pub(super) fn heaps_at(&self, env: Env, row: usize) -> Result<Vec<HeapRange>> {
        match (&self.heaps, self.grid.axes.first()) {
            (Heaps::Set(values), _) => match self.rule.table().filter(|_| self.has_gaps) {
                Some(table) => Ok(table.heaps(self.variables(), env.slots)),
                None => values.heaps(env),
            },
            (Heaps::Rows, Some(Dimension::Rows(rows))) => {
                Ok(rows.heaps.iter().map(|heaps| HeapRange::consecutive(heaps[row].clone(), 1u8)).collect())
            }
            _ => Ok(Vec::new()),
        }
    }

    /// Returns each variable with its values, the heap last, and the filters.
    pub(crate) fn domain(&self) -> Domain {
        let from_file = |name: &str| VariableRange { name: name.to_string(), values: None };
        let mut ranges = Vec::new();
        for axis in &self.grid.axes {
            match axis {
                Dimension::Rows(rows) => ranges.extend(rows.names.iter().map(|name| from_file(name))),
                Dimension::Subsets(subsets) => {
                    ranges.extend(subsets.names().iter().map(|name| from_file(name)))
                }
                Dimension::Variable { slot, values } => {
                    ranges.push(VariableRange::new(&self.grid.names[*slot], (**values).clone()));
                }
            }
        }
        match &self.heaps {
            Heaps::Set(values) => ranges.push(VariableRange::new(self.along(), (**values).clone())),
            Heaps::Rows => ranges.push(from_file(self.along())),
            Heaps::None => {}
        }
        Domain { ranges, filters: self.filter.written.clone() }
    }

    /// Returns the line above a table of results: the game, and any filter that chose its rows.
    pub(crate) fn caption(&self) -> String {
        let filters = Domain { ranges: Vec::new(), filters: self.filter.written.clone() };
        match filters.filter_text() {
            Some(filter) => format!("{}; where {}", self.game, printable(&filter)),
            None => self.game.to_string(),
        }
    }

    /// Returns the heaps, if every point has the same ones.
    pub(crate) fn common_heaps(&self) -> Result<Option<Vec<HeapRange>>> {
        match &self.heaps {
            Heaps::Set(values) if values.names().is_empty() && !self.has_gaps => self
                .heaps_at(Env { slots: &vec![0; self.heap_slot()], budget: &self.grid.budget }, 0)
                .map(Some),
            _ => Ok(None),
        }
    }
}

fn next_is_text() -> Error {
    Error::input("`next` is the text of a position, so nothing can be computed from it").help(phrase![
        "show it with ",
        Setting::Next,
        " or ",
        Setting::Print,
        " next; for one heap, `move` is a number"
    ])
}

pub(crate) fn no_point() -> Error {
    Error::input("the grid has no point").help(phrase![
        "check for an empty range such as 5..3, and for a ",
        Setting::Where,
        " that is never true"
    ])
}
