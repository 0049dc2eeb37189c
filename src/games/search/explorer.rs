//! Grundy values by a memoised search with its own stack. The cost is listing each position's options, which
//! is done once if they are all known and twice if not, so that no list is kept.

use super::memo::{Entry, Key, Memo, OPEN, Packing, UNSEEN};
use crate::error::{Error, Result};
use crate::games::solved::Leaves;
use crate::lang::Arrow;
use crate::limits::Limits;
use crate::phrase::{Setting, phrase};
use crate::text::joined;

/// Moves on one path that do not lower the sum of the coordinates, before play is taken to have no end.
const MAX_RISES: u32 = 1_000_000;
/// One position's search may take this many times the limit on steps: some seconds.
const PATIENCE: u64 = 40;

/// A position on the path of moves being followed.
struct Frame {
    /// Its place in `pending`.
    index: usize,
    rises: u32,
}

pub(super) struct Explorer {
    pub(super) rule: Arrow,
    packing: Packing,
    /// The values of the variables, and which of them are the coordinates.
    slots: Vec<i128>,
    pub(super) coordinates: Vec<usize>,
    misere: bool,
    limits: Limits,
    memo: Memo,
    pending: Vec<Key>,
    path: Vec<Frame>,
    /// The values of one position's options, and which small ones are among them.
    values: Vec<Entry>,
    seen: Vec<bool>,
}

impl Explorer {
    pub(super) fn new(rule: &Arrow, variables: &[String], misere: bool, limits: Limits) -> Result<Explorer> {
        let slot = |name: &String| {
            let fix = format!("give it values, as in {name}=0..20");
            variables
                .iter()
                .position(|own| own == name)
                .ok_or_else(|| Error::input(format!("the coordinate `{name}` has no value")).help(fix))
        };
        let coordinates = rule.coordinates.iter().map(slot).collect::<Result<Vec<_>>>()?;
        let packing = Packing::new(coordinates.len());
        let (pending, path, values, seen) = Default::default();
        let (rule, slots, memo) =
            (rule.clone().resolve(variables)?, vec![0; variables.len()], Memo::new(packing));
        Ok(Explorer { rule, packing, slots, coordinates, misere, limits, memo, pending, path, values, seen })
    }

    /// Turns to the game with these parameters.
    pub(super) fn start(&mut self, slots: &[i128]) {
        self.slots.iter_mut().zip(slots).for_each(|(own, value)| *own = *value);
        self.memo = Memo::new(self.packing);
    }

    pub(super) fn key(&self, position: &[i128]) -> Result<Key> {
        self.packing.key(position).ok_or_else(|| self.out_of_range(position))
    }

    fn out_of_range(&self, position: &[i128]) -> Error {
        let shown = Leaves(vec![position.to_vec()]);
        if position.iter().any(|&value| value < 0) {
            return Error::input(format!("the position {shown} has a negative coordinate"))
                .help("coordinates count from 0");
        }
        Error::input(format!(
            "the position {shown} has a coordinate past the limit of 2^{}",
            self.packing.bits
        ))
        .help("use smaller values; if a move makes a coordinate grow, bound it with `if`")
    }

    fn shown(&self, key: Key) -> String {
        Leaves(vec![self.packing.position(key).collect()]).to_string()
    }

    /// The path from its frame `first` on, with its middle left out.
    fn shown_path(&self, first: usize) -> String {
        let shown = |frames: &[Frame]| {
            joined(frames.iter().map(|frame| self.shown(self.pending[frame.index])), " → ")
        };
        match &self.path[first..] {
            path if path.len() > 8 => {
                format!("{} → … → {}", shown(&path[..4]), shown(&path[path.len() - 2..]))
            }
            path => shown(path),
        }
    }

    /// Gives `each` the memo and every option of `key`. It says how many steps that took.
    pub(super) fn options(&mut self, key: Key, mut each: impl FnMut(&Memo, &[i128])) -> Result<u64> {
        self.coordinates
            .iter()
            .zip(self.packing.position(key))
            .for_each(|(&slot, value)| self.slots[slot] = value);
        let listed =
            self.rule.options(&mut self.slots, self.limits.steps, &mut |parts| each(&self.memo, parts));
        listed.map_err(|fault| {
            self.rule.show(&fault).help(format!("this is at the position {}", self.shown(key)))
        })
    }

    pub(super) fn grundy(&mut self, key: Key) -> Result<Entry> {
        if self.memo.get(key) == UNSEEN {
            self.pending.push(key);
            let searched = self.search();
            self.path.drain(..).for_each(|frame| self.memo.set(self.pending[frame.index], UNSEEN));
            self.pending.clear();
            searched?;
        }
        Ok(self.memo.get(key))
    }

    fn search(&mut self) -> Result<()> {
        let mut steps = 0;
        while let Some(&key) = self.pending.last() {
            let index = self.pending.len() - 1;
            if self.path.last().is_none_or(|frame| frame.index != index) {
                if self.memo.get(key) != UNSEEN {
                    self.pending.pop();
                    continue;
                }
                self.open(key, index)?;
            }
            steps += self.expand(key)?;
            let bytes = self.memo.bytes() + size_of_val(&self.pending[..]) + size_of_val(&self.path[..]);
            let (limit, setting) = match self.limits.steps.saturating_mul(PATIENCE) {
                most if steps > most => (format!("{most} steps"), Setting::MaxSteps),
                _ if bytes as u64 > self.limits.memory => {
                    (format!("{} MB", self.limits.memory.div_ceil(1 << 20)), Setting::MaxMemory)
                }
                _ => continue,
            };
            let cause =
                format!("undecided: the positions that play can reach take more than the limit of {limit}");
            return Err(
                Error::undecided(cause).help(phrase!["start from a smaller position, or raise ", setting])
            );
        }
        Ok(())
    }

    fn open(&mut self, key: Key, index: usize) -> Result<()> {
        let size = |key: Key| self.packing.position(key).sum::<i128>();
        let rises = self
            .path
            .last()
            .map_or(0, |from| from.rises + u32::from(size(key) >= size(self.pending[from.index])));
        self.memo.set(key, OPEN);
        self.path.push(Frame { index, rises });
        if rises > MAX_RISES {
            let cause =
                format!("play is still growing after the limit of {MAX_RISES} moves: {}", self.shown_path(0));
            return Err(Error::input(cause).help("bound the move that grows, as in `n+1 if n<100`"));
        }
        Ok(())
    }

    /// Settles the last position of the path, or else adds the parts that it waits for to `pending`.
    fn expand(&mut self, key: Key) -> Result<u64> {
        let (mut values, mut pending) = (std::mem::take(&mut self.values), std::mem::take(&mut self.pending));
        let (packing, waiting, mut returns_to, mut too_large) = (self.packing, pending.len(), None, None);
        values.clear();
        let steps = self.options(key, |memo, parts| {
            let mut sum = 0;
            for part in parts.chunks(packing.coordinates) {
                let Some(key) = packing.key(part) else { return too_large = Some(part.to_vec()) };
                match memo.get(key) {
                    UNSEEN if pending.last() == Some(&key) => {}
                    UNSEEN => pending.push(key),
                    OPEN => returns_to = Some(key),
                    value => sum ^= value,
                }
            }
            values.push(sum);
        });
        (self.values, self.pending) = (values, pending);
        if let Some(position) = too_large {
            return Err(self.out_of_range(&position));
        }
        if let Some(key) = returns_to {
            let first = self.path.iter().position(|frame| self.pending[frame.index] == key).unwrap_or(0);
            let cause = format!("play can go on for ever: {} → {}", self.shown_path(first), self.shown(key));
            return Err(Error::input(cause).help("guard the move that returns, as in `n/2 if n>0`"));
        }
        let steps = steps?;
        if self.pending.len() > waiting {
            // The smallest first, which in most games leaves the larger ones nothing to wait for.
            self.pending[waiting..].sort_unstable_by(|a, b| b.cmp(a));
        } else {
            let value = if self.values.is_empty() { self.misere.into() } else { self.mex() };
            self.memo.set(key, value);
            self.path.pop();
            self.pending.pop();
        }
        Ok(steps)
    }

    fn mex(&mut self) -> Entry {
        self.seen.clear();
        self.seen.resize(self.values.len(), false);
        for &value in &self.values {
            self.seen.get_mut(value as usize).into_iter().for_each(|seen| *seen = true);
        }
        self.seen.iter().take_while(|&&seen| seen).count() as Entry
    }

    /// The options of a solved position that have this value, the largest first.
    pub(super) fn options_of_value(&mut self, key: Key, wanted: Entry) -> Result<Vec<Leaves>> {
        let (packing, mut found) = (self.packing, Vec::new());
        self.options(key, |memo, parts| {
            let parts = || parts.chunks(packing.coordinates);
            if parts().flat_map(|part| packing.key(part)).fold(0, |sum, key| sum ^ memo.get(key)) == wanted {
                let mut left = Vec::from_iter(parts().map(<[i128]>::to_vec));
                left.sort_unstable_by(|a, b| b.cmp(a));
                found.push(Leaves(left));
            }
        })?;
        found.sort_unstable_by(|a, b| b.0.cmp(&a.0));
        found.dedup();
        Ok(found)
    }
}
