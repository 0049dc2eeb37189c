//! The table that a formula is guessed from, and the larger one that it is tested on.

use std::ops::ControlFlow;

use crate::error::Result;
use crate::games::{Needs, Quantity};
use crate::lang::{Env, SetExpression};
use crate::prove::guess::{Candidate, Feature, LARGEST};
use crate::query::request::{HeapUse, Request};
use crate::sweep::{Context, Job};

/// The cells that a guess is made from, and how many times more it is tested on, at least and at most.
pub(super) const SAMPLE: usize = 1200;
const TIMES: [f64; 2] = [10.0, 200.0];
/// A heap must span several periods, which grow with the parameters. So it gets this power of their width.
const HEAP_POWER: f64 = 1.7;
/// A range with no more values is taken whole.
const SHORT: u128 = 256;

#[derive(Clone)]
pub(super) struct Table {
    pub(super) job: Job,
    /// The variables of each cell, and after them its value.
    pub(super) cells: Vec<Vec<i128>>,
    /// The steps that it took, outside the kernels.
    work: u64,
    /// The fewest values that a range was cut to.
    pub(super) width: u128,
}

impl Table {
    /// All the cells of a finite request.
    pub(super) fn of(request: &Request, quantity: Quantity, context: &Context) -> Result<Table> {
        let job = request.job(&[], HeapUse::Always, &context.alone())?;
        let parts = job.gather(&Needs::values(&[quantity]), usize::MAX, |point| {
            let mut cells = Vec::new();
            point.blocks(|block| {
                let cell = |index: usize| {
                    [point.variables(), &[0, 1].map(|column| block.columns[column].number(index))].concat()
                };
                cells.extend((0..block.len()).map(cell));
                Ok(ControlFlow::Continue(()))
            })?;
            Ok(Some((point.solved().work(), cells)))
        })?;
        let work = parts.last().map_or(0, |last| last.0);
        Ok(Table { job, cells: parts.into_iter().flat_map(|part| part.1).collect(), work, width: u128::MAX })
    }

    /// The first values of each of the `free` variables, for about so many cells.
    fn first(
        whole: &Request,
        free: &[String],
        quantity: Quantity,
        cells: f64,
        context: &Context,
    ) -> Result<Table> {
        let coordinates = whole.schema().coordinates;
        let (mut cells, mut power, mut long) = (cells, 0.0, Vec::new());
        for (name, values) in whole.ranges().into_iter().filter(|own| free.contains(&own.0)) {
            match short(&values) {
                Some(count) => cells /= (count as f64).sqrt(),
                None => {
                    power += if coordinates.contains(&name) { HEAP_POWER } else { 1.0 };
                    long.push(name);
                }
            }
        }
        let width = |name: &str| {
            cells
                .powf(if coordinates.iter().any(|own| own == name) { HEAP_POWER } else { 1.0 } / power)
                .ceil() as i128
        };
        let table = Table::of(
            &whole.shortened(|name| long.iter().any(|own| own == name).then(|| width(name)))?,
            quantity,
            context,
        )?;
        Ok(Table { width: long.iter().map(|name| width(name) as u128).min().unwrap_or(u128::MAX), ..table })
    }

    /// The small one, and the largest that about so many `steps` will make.
    pub(super) fn pair(
        whole: &Request,
        free: &[String],
        quantity: Quantity,
        steps: u64,
        context: &Context,
    ) -> Result<[Table; 2]> {
        let sample = SAMPLE as f64 / if free.len() == 1 { 3.0 } else { 1.0 };
        let table = |cells: f64| Table::first(whole, free, quantity, cells, context);
        let (small, least) = (table(sample)?, table(sample * TIMES[0])?);
        // The work is taken to grow as the same power of the cells from here on.
        let power = (least.work.max(1) as f64 / small.work.max(1) as f64).log(TIMES[0]).max(1.0);
        let times = (steps as f64 / least.work.max(1) as f64).powf(1.0 / power);
        // Rounded to a power of 2, which is the same on every machine.
        let cells = (sample * TIMES[0] * times.log2().floor().exp2()).min(SAMPLE as f64 * TIMES[1]);
        match (times >= 2.0).then(|| table(cells)) {
            Some(Ok(large)) => Ok([small, large]),
            Some(Err(error)) if error.is_fatal() => Err(error),
            _ => Ok([small, least]),
        }
    }

    /// The names of a cell's variables.
    pub(super) fn names(&self) -> &[String] {
        &self.job.scope[..=self.job.heap_slot()]
    }

    /// The same with other values.
    pub(super) fn mapped(&self, value: impl Fn(i128) -> i128) -> Table {
        let mut table = self.clone();
        table.cells.iter_mut().flat_map(|cell| cell.last_mut()).for_each(|own| *own = value(*own));
        table
    }

    /// The cells at which `formula` is wrong.
    pub(super) fn failures<'a>(&'a self, formula: &'a Candidate) -> impl Iterator<Item = &'a Vec<i128>> {
        self.cells.iter().filter(|cell| {
            cell.split_last().is_some_and(|(&value, variables)| formula.at(variables) != Some(value))
        })
    }

    /// One number of each cell, unless some are too large for a guess.
    pub(super) fn column(&self, slot: usize, least: i32) -> Option<Vec<i32>> {
        self.cells
            .iter()
            .map(|cell| cell[slot].try_into().ok().filter(|own| (least..=LARGEST).contains(own)))
            .collect()
    }

    /// The variables that vary.
    pub(super) fn features(&self, is_coordinate: impl Fn(&str) -> bool) -> Option<Vec<Feature>> {
        let varying = self
            .names()
            .iter()
            .enumerate()
            .filter(|&(slot, _)| self.cells.iter().any(|cell| cell[slot] != self.cells[0][slot]));
        varying
            .map(|(slot, name)| {
                Some(Feature {
                    name: name.clone(),
                    slot,
                    is_coordinate: is_coordinate(name),
                    values: self.column(slot, 0)?,
                })
            })
            .collect()
    }
}

/// How many members a set has, if they are few and depend on no variable.
pub(super) fn short(values: &str) -> Option<u128> {
    let values = SetExpression::parse(values).ok()?.resolve(&[]).ok()?;
    let count = values
        .values(Env { slots: &[], steps: 1000 }, &mut Default::default())
        .ok()?
        .iter()
        .map(|run| run.count())
        .fold(0, u128::saturating_add);
    (count <= SHORT).then_some(count)
}
