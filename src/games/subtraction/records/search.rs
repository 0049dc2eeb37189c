//! A search through several values of m, in steps short enough to report and save between them.

use std::ops::Range;

use serde_json::{Value, json};

use super::{BATCH, Record, Set, longest};
use crate::error::{Error, Result};
use crate::games::subtraction::Values;

/// Batches for each thread in one step: threads wait little for the last one, and a step of Grundy
/// periods still takes well under a second.
const STEP_BATCHES: u64 = 64;

pub(crate) struct RecordSearch {
    /// The sets of each row; none is empty.
    rows: Vec<Range<Set>>,
    values: Values,
    /// The records of the finished rows.
    finished: Vec<Record>,
    /// In the row after those: the sets searched, and their record.
    current: Option<(u64, Record)>,
    /// Sets, over all rows.
    pub(crate) done: u64,
    pub(crate) total: u64,
}

fn size(sets: &Range<Set>) -> u64 {
    sets.end - sets.start
}

impl RecordSearch {
    pub(crate) fn new(mut rows: Vec<Range<Set>>, values: Values) -> Result<RecordSearch> {
        rows.retain(|sets| !sets.is_empty());
        let total: u64 = rows.iter().map(size).try_fold(0, u64::checked_add).ok_or_else(|| {
            Error::input("there are more than 2^64 sets to search").help("ask for fewer values of m")
        })?;
        Ok(RecordSearch { rows, values, finished: Vec::new(), current: None, done: 0, total })
    }

    /// Each is confirmed by the plain definition.
    pub(crate) fn finished(&self) -> &[Record] {
        &self.finished
    }

    /// Searches a little further, on the current pool; false if nothing was left.
    pub(crate) fn step(&mut self, threads: usize) -> Result<bool> {
        let Some(sets) = self.rows.get(self.finished.len()) else {
            return Ok(false);
        };
        let first = sets.start + self.current.map_or(0, |(searched, _)| searched);
        let count = (sets.end - first).min(threads as u64 * STEP_BATCHES * BATCH);
        let found = longest(first..first + count, self.values);
        self.absorb(count, found.ok_or_else(|| Error::bug("a step had no set"))?).map(|()| true)
    }

    /// Takes the record of the next `count` sets, which lie in one row.
    fn absorb(&mut self, count: u64, found: Record) -> Result<()> {
        let (searched, best) = self
            .current
            .take()
            .map_or((count, found), |(searched, best)| (searched + count, best.better(found)));
        self.done += count;
        if searched < size(&self.rows[self.finished.len()]) {
            self.current = Some((searched, best));
        } else {
            best.confirm(self.values)?;
            self.finished.push(best);
        }
        Ok(())
    }

    /// For a checkpoint: the sets done, and the record of each row that was begun.
    pub(crate) fn state(&self) -> Value {
        let begun = self.finished.iter().chain(self.current.as_ref().map(|(_, best)| best));
        let records: Value = begun.map(|best| json!({ "period": best.period, "set": best.set })).collect();
        json!({ "done": self.done, "records": records })
    }

    /// Takes a new search to `state`; `None` if it cannot have been there.
    pub(crate) fn restore(&mut self, state: &Value) -> Option<()> {
        let done = state["done"].as_u64()?;
        for (saved, sets) in state["records"].as_array()?.iter().zip(self.rows.clone()) {
            let record = Record { period: saved["period"].as_u64()?, set: saved["set"].as_u64()? };
            let count = size(&sets).min(done - self.done);
            (sets.start..sets.start + count).contains(&record.set).then_some(())?;
            record.confirm(self.values).and_then(|()| self.absorb(count, record)).ok()?;
        }
        (self.done == done).then_some(())
    }
}
