//! The columns of `table` and of `periods`, and their rows as lines of CSV.

use std::ops::ControlFlow;

use super::rows::{Heading, end_line, push_number, push_word};
use crate::error::{Error, Result};
use crate::games::subtraction::period::{Evidence, Periodicity};
use crate::games::subtraction::{HEAP, Values};
use crate::lang::HeapRange;
use crate::sequence::Bits;
use crate::sweep::{Block, Job, Needs, Outlet, Point};

/// More columns than any spreadsheet opens; a row of them is held in memory.
const MAX_WIDE: usize = 1_000_000;

/// One kind of table.
pub(crate) trait Columns: Sync {
    fn needs(&self) -> Needs;
    fn heading(&self, job: &Job) -> Result<Heading>;
    /// Appends one point's rows.
    fn rows(&self, point: &mut Point, outlet: &mut Outlet<Vec<u8>>) -> Result<()>;
}

fn heading<'a>(job: &Job, own: impl IntoIterator<Item = &'a str>) -> Result<Heading> {
    let mut columns = job.parameters().to_vec();
    for name in own {
        if job.parameters().iter().any(|parameter| parameter == name) {
            return Err(Error::input(format!("`{name}` would name two columns"))
                .help("give the parameter another name"));
        }
        columns.push(name.to_string());
    }
    Ok(Heading { caption: job.describe(), columns, ..Heading::default() })
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct TableColumns {
    pub(crate) grundy: bool,
    pub(crate) moves: bool,
    /// One row for each point and one column for each heap, holding the last of the values asked for.
    pub(crate) wide: bool,
    /// For a win and for a loss.
    pub(crate) letters: [char; 2],
}

impl Default for TableColumns {
    fn default() -> TableColumns {
        TableColumns { grundy: false, moves: false, wide: false, letters: ['W', 'L'] }
    }
}

impl TableColumns {
    fn wide_heading(&self, job: &Job) -> Result<Heading> {
        let Some(heaps) = job.common_heaps()?.filter(|_| !job.filters_heaps()) else {
            return Err(Error::input("--wide needs the same heaps in every row")
                .help("give n a range that uses no parameter, and no --where on heaps"));
        };
        let all = heaps.iter().flat_map(HeapRange::iter).map(|heap| heap.to_string());
        let names: Vec<String> = all.take(MAX_WIDE + 1).collect();
        if names.len() > MAX_WIDE {
            return Err(Error::input(format!("--wide would make more than the limit of {MAX_WIDE} columns"))
                .help("leave out --wide, or narrow n"));
        }
        let heading = heading(job, names.iter().map(String::as_str))?;
        let outcomes = (!self.grundy && !self.moves)
            .then(|| (job.parameters().len()..heading.columns.len(), self.letters));
        Ok(Heading { outcomes, ..heading })
    }

    #[inline]
    fn push_values(&self, block: &Block, index: usize, line: &mut Vec<u8>) {
        if !self.wide || !(self.grundy || self.moves) {
            line.extend_from_slice(&[b'1' - u8::from(block.losing().get(index)), b',']);
        }
        if self.grundy {
            push_number(line, block.grundy()[index]);
        }
        if self.moves {
            push_number(line, block.moves()[index]);
        }
    }
}

/// The commonest rows, which differ from the one before only in their last two digits nine times in ten.
fn push_outcomes(prefix: &[u8], first: i128, losing: &Bits, lines: &mut Vec<u8>) {
    let (mut row, mut index): (Vec<u8>, usize) = (prefix.to_vec(), 0);
    while index < losing.len() {
        row.truncate(prefix.len());
        push_number(&mut row, first + index as i128);
        row.extend_from_slice(b"1\n");
        for digit in (row[row.len() - 4]..=b'9').take(losing.len() - index) {
            lines.extend_from_slice(&row);
            if let [.., last, _, win, _] = &mut lines[..] {
                (*last, *win) = (digit, b'1' - u8::from(losing.get(index)));
            }
            index += 1;
        }
    }
}

impl Columns for TableColumns {
    fn needs(&self) -> Needs {
        Needs::WIN | Needs::GRUNDY.only_if(self.grundy) | Needs::MOVE.only_if(self.moves)
    }

    fn heading(&self, job: &Job) -> Result<Heading> {
        if self.wide {
            return self.wide_heading(job);
        }
        let heap = job.parameters().len();
        let own = [HEAP, "win"]
            .into_iter()
            .chain(self.grundy.then_some("grundy"))
            .chain(self.moves.then_some("move"));
        Ok(Heading {
            sideways: Some(heap),
            outcomes: Some((heap + 1..heap + 2, self.letters)),
            ..heading(job, own)?
        })
    }

    fn rows(&self, point: &mut Point, outlet: &mut Outlet<Vec<u8>>) -> Result<()> {
        point.reaches_all()?;
        let mut prefix: Vec<u8> = Vec::new();
        point.parameters().iter().for_each(|&value| push_number(&mut prefix, value));
        point.blocks(|block| {
            if let Some(first) = block.consecutive().filter(|_| !(self.wide || self.grundy || self.moves)) {
                push_outcomes(&prefix, first, block.losing(), &mut outlet.part);
                outlet.spill();
                return Ok(ControlFlow::Continue(()));
            }
            for index in 0..block.len() {
                if self.wide {
                    self.push_values(block, index, &mut prefix);
                    continue;
                }
                let line = &mut outlet.part;
                line.extend_from_slice(&prefix);
                match block.small_heap(index) {
                    Some(heap) => push_number(line, heap),
                    None => push_word(line, &block.heap(index).to_string()),
                }
                self.push_values(block, index, line);
                end_line(line);
                outlet.spill();
            }
            Ok(ControlFlow::Continue(()))
        })?;
        if self.wide {
            end_line(&mut prefix);
            outlet.part.extend(prefix);
        }
        Ok(())
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct PeriodColumns {
    pub(crate) grundy: bool,
    pub(crate) pattern: bool,
}

#[inline]
fn push_period(line: &mut Vec<u8>, periodicity: Periodicity) {
    match periodicity.found() {
        Some(repeat) => {
            [repeat.preperiod, repeat.period].into_iter().for_each(|number| match i128::try_from(number) {
                Ok(number) => push_number(line, number),
                Err(_) => push_word(line, &number.to_string()),
            })
        }
        None => line.extend_from_slice(b",,"),
    }
    match periodicity {
        // Nearly every row has it, and a word of known length is copied without a call.
        Periodicity::Proved(_) => push_word(line, Evidence::Proved.name()),
        _ => push_word(line, periodicity.evidence().name()),
    }
}

impl Columns for PeriodColumns {
    fn needs(&self) -> Needs {
        Needs::PERIOD | Needs::GRUNDY_PERIOD.only_if(self.grundy)
    }

    fn heading(&self, job: &Job) -> Result<Heading> {
        let grundy =
            ["grundy_preperiod", "grundy_period", "grundy_evidence"].into_iter().filter(|_| self.grundy);
        heading(
            job,
            ["preperiod", "period", "evidence"]
                .into_iter()
                .chain(grundy)
                .chain(self.pattern.then_some("pattern"))
                .chain(["searched"]),
        )
    }

    #[inline]
    fn rows(&self, point: &mut Point, outlet: &mut Outlet<Vec<u8>>) -> Result<()> {
        let line = &mut outlet.part;
        point.parameters().iter().for_each(|&value| push_number(line, value));
        let outcome = point.solution().periodicity(Values::Outcome);
        let grundy = self.grundy.then(|| point.solution().periodicity(Values::Grundy));
        push_period(line, outcome);
        grundy.into_iter().for_each(|grundy| push_period(line, grundy));
        if self.pattern {
            push_word(line, &point.solution().pattern().unwrap_or_default());
        }
        // Where the two searches differ, both went at least this far.
        match outcome.searched().into_iter().chain(grundy.and_then(Periodicity::searched)).min() {
            Some(heaps) => push_number(line, heaps.into()),
            None => line.push(b','),
        }
        end_line(line);
        Ok(())
    }
}
