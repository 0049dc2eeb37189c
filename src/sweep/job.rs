//! A checked request: a game, its grid and its heaps, with every name given a slot.

use std::ops::Range;

use super::computed::{Computed, Needs};
use super::cursor::Cursor;
use super::grid::{Axis, Grid, Shard};
use crate::error::{Error, Result};
use crate::games::BuiltIn;
use crate::games::subtraction::{HEAP, Subtraction};
use crate::lang::{Env, Expression, HeapRange, SetExpression};
use crate::limits::Limits;

/// A shard cannot do without the count, so it may take this many times longer.
const SHARD_PATIENCE: u64 = 100;

#[derive(Clone, Debug)]
pub(super) enum Heaps {
    None,
    Set(Box<SetExpression>),
    /// One for each row of the input file.
    Rows,
}

/// The parts of `--where`, by when each can be decided.
#[derive(Clone, Debug, Default)]
pub(super) struct Filter {
    /// Before the game is solved, so that they can skip a point whose rule is wrong.
    pub(super) points: Vec<Expression>,
    pub(super) periods: Vec<Expression>,
    pub(super) cells: Vec<Expression>,
}

#[derive(Clone, Debug)]
pub(crate) struct Job {
    pub(crate) game: Subtraction,
    pub(crate) built_in: Option<&'static BuiltIn>,
    pub(crate) limits: Limits,
    pub(crate) threads: usize,
    /// The indices of the points to visit, counted before `--where`. A grid too intricate to count
    /// ends at `u64::MAX`.
    pub(crate) slice: Range<u64>,
    pub(crate) is_shard: bool,
    pub(crate) trust_observed: bool,
    pub(super) grid: Grid,
    pub(super) heaps: Heaps,
    pub(super) filter: Filter,
    /// The parameters, the heap, and the computed values.
    pub(super) scope: Vec<String>,
}

impl Job {
    pub(super) fn new(
        game: Subtraction,
        built_in: Option<&'static BuiltIn>,
        grid: Grid,
        heaps: Heaps,
        filter: Option<&str>,
        limits: Limits,
    ) -> Result<Job> {
        let others = [HEAP].into_iter().chain(Computed::ALL.map(|known| known.1)).map(String::from);
        let scope: Vec<String> = grid.names.iter().cloned().chain(others).collect();
        let mut job = Job {
            game,
            built_in,
            limits,
            threads: 1,
            slice: 0..u64::MAX,
            is_shard: false,
            trust_observed: false,
            grid,
            heaps,
            filter: Filter::default(),
            scope,
        };
        for part in
            filter.map(|text| job.expression(text)).transpose()?.iter().flat_map(Expression::conjuncts)
        {
            match job.needs(&part) {
                Needs::NOTHING => job.filter.points.push(part),
                needs if needs.has(Needs::HEAP) => job.filter.cells.push(part),
                _ => job.filter.periods.push(part),
            }
        }
        Ok(job)
    }

    /// Counts the points and takes the shard.
    pub(super) fn sized(mut self, shard: Option<Shard>, threads: Option<usize>) -> Result<Job> {
        let limit = self.limits.cells.min(u128::from(u64::MAX) - 1);
        let whole_limit =
            limit.saturating_mul(shard.map_or(1, |shard| shard.count.into())).min(u128::from(u64::MAX) - 1);
        let mut census = self.grid.census(if shard.is_some() { SHARD_PATIENCE } else { 1 }, whole_limit + 1);
        match (self.grid.count(0, &mut vec![0; self.grid.names.len()], &mut census), shard) {
            (Ok(0), _) => return Err(no_point()),
            (Ok(points), _) if points > whole_limit => return Err(self.too_many_cells()),
            (Ok(points), _) => self.slice = shard.map_or(0..points as u64, |shard| shard.of(points as u64)),
            // The sweep meets any error in its place, and needs no count.
            (Err(_), None) => drop(Cursor::at(&self.grid, 0)?.advance()?),
            (Err(error), Some(_)) => return Err(error),
        }
        self.is_shard = shard.is_some();
        self.threads = threads.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, usize::from));
        Ok(self)
    }

    pub(super) fn too_many_cells(&self) -> Error {
        Error::input(format!("this run has more than the limit of {} cells (points times heaps)", self.limits.cells))
            .help("narrow the ranges, or raise the limit with --max-cells; `solve --count` takes ranges of any size")
    }

    /// The parameters' names, in the order of their slots and columns.
    pub(crate) fn parameters(&self) -> &[String] {
        &self.grid.names
    }

    /// The points to visit, before `--where`, if they could be counted.
    pub(crate) fn points(&self) -> Option<u64> {
        (self.slice.end != u64::MAX).then(|| self.slice.end - self.slice.start)
    }

    pub(crate) fn has_heaps(&self) -> bool {
        !matches!(self.heaps, Heaps::None)
    }

    /// Whether `--where` keeps only some of a point's heaps.
    pub(crate) fn filters_heaps(&self) -> bool {
        !self.filter.cells.is_empty()
    }

    #[inline]
    pub(crate) fn heap_slot(&self) -> usize {
        self.grid.names.len()
    }

    #[inline]
    pub(crate) fn slot(&self, value: Computed) -> usize {
        self.heap_slot() + 1 + value as usize
    }

    pub(crate) fn expression(&self, text: &str) -> Result<Expression> {
        Expression::new(text, &self.scope)
    }

    /// For `--print` and `--color`, whose results may be text.
    pub(crate) fn expression_with_text(&self, text: &str) -> Result<Expression> {
        Expression::with_text(text, &self.scope)
    }

    pub(crate) fn needs(&self, expression: &Expression) -> Needs {
        let read = Computed::ALL.into_iter().filter(|known| expression.reads(self.slot(known.0)));
        read.fold(Needs::HEAP.only_if(expression.reads(self.heap_slot())), |needs, known| {
            needs | known.0.needs()
        })
    }

    /// The heaps at a point; `row` matters only with an input file.
    pub(super) fn heaps_at(&self, slots: &[i128], row: usize) -> Result<Vec<HeapRange>> {
        match (&self.heaps, self.grid.axes.first()) {
            (Heaps::Set(values), _) => values.heaps(Env { slots, steps: self.limits.steps }),
            (Heaps::Rows, Some(Axis::Rows(rows))) => {
                Ok(rows.heaps.iter().map(|heaps| HeapRange::consecutive(heaps[row].clone(), 1u8)).collect())
            }
            _ => Ok(Vec::new()),
        }
    }

    /// The heaps, if every point has the same.
    pub(crate) fn common_heaps(&self) -> Result<Option<Vec<HeapRange>>> {
        match &self.heaps {
            Heaps::Set(values) if values.names().is_empty() => {
                self.heaps_at(&vec![0; self.heap_slot()], 0).map(Some)
            }
            _ => Ok(None),
        }
    }

    /// Gives `visit` the parameters and heaps of each point that `--where` keeps on its parameters
    /// alone, in order, without solving anything.
    pub(crate) fn walk(&self, mut visit: impl FnMut(&[i128], &[HeapRange]) -> Result<()>) -> Result<()> {
        let mut cursor = Cursor::at(&self.grid, self.slice.start)?;
        let mut slots: Vec<i128> = vec![0; self.scope.len()];
        for _ in self.slice.clone() {
            if !cursor.advance()? {
                break;
            }
            slots[..self.heap_slot()].copy_from_slice(&cursor.slots);
            let here = |error: Error| error.at(self.describe_point(&cursor.slots));
            if self.admits(&slots).map_err(here)? {
                visit(&cursor.slots, &self.heaps_at(&slots, cursor.row).map_err(here)?)?;
            }
        }
        Ok(())
    }

    #[inline]
    pub(super) fn admits(&self, slots: &[i128]) -> Result<bool> {
        for part in &self.filter.points {
            if part.number.eval(Env { slots, steps: self.limits.steps }).map_err(|fault| part.show(&fault))?
                == 0
            {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// "a=1, b=5".
    pub(crate) fn describe_point(&self, parameters: &[i128]) -> String {
        super::grid::describe(self.parameters(), parameters)
    }

    /// The line that output for people begins with.
    pub(crate) fn describe(&self) -> String {
        let name = self.built_in.map_or(String::new(), |game| format!("{} ({}): ", game.name, game.title));
        format!("Game: {name}{}", self.game.describe())
    }

    /// Each variable with its values as understood, the heap last; an input file gives "the input".
    pub(crate) fn ranges(&self) -> Vec<(String, String)> {
        let from_file = |name: &str| (name.to_string(), "the input".to_string());
        let parameters = self.grid.axes.iter().flat_map(|axis| match axis {
            Axis::Rows(rows) => rows.names.iter().map(|name| from_file(name)).collect(),
            Axis::Variable { slot, values } => vec![(self.grid.names[*slot].clone(), values.set.to_string())],
        });
        let heaps = match &self.heaps {
            Heaps::None => None,
            Heaps::Set(values) => Some((HEAP.to_string(), values.set.to_string())),
            Heaps::Rows => Some(from_file(HEAP)),
        };
        parameters.chain(heaps).collect()
    }
}

pub(crate) fn no_point() -> Error {
    Error::input("the grid has no point")
        .help("check for an empty range such as 5..3, and for a --where that is never true")
}
