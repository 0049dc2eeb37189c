//! Values by a memoised search with its own stack. The cost is listing each position's options, which is done
//! once if they are all known and twice if not, so that no list is kept.

use super::board::Board;
use super::keys::{Key, side};
use super::memo::{Entry, Memo, OPEN, UNSEEN};
use crate::error::{Error, Result};
use crate::limits::{Cancel, Limits};
use crate::phrase::{Setting, phrase};

/// Moves on one path that do not lower the sum of the coordinates, before play is taken to have no end.
pub(super) const MAX_RISES: u32 = 1_000_000;

/// One position's search may take this many times the limit on steps, which is some seconds; a brief one, that share.
const PATIENCE: u64 = 40;

/// A position on the path of moves being followed.
struct Frame {
    /// Its place in `pending`.
    index: usize,
    rises: u32,
}

pub(super) struct Explorer {
    pub(super) board: Board,
    pub(super) memo: Memo,
    limits: Limits,
    pub(super) cancel: Cancel,
    /// Whether each search starts afresh and gives up soon, so that which heaps it reaches is the same in any order.
    is_brief: bool,
    pending: Vec<Key>,
    path: Vec<Frame>,
    /// The values of one position's options, and which small ones are among them.
    values: Vec<Entry>,
    seen: Vec<bool>,
    /// A block that fails is read again in halves, which must not repeat a long search.
    failed: Option<(Key, Error)>,
}

impl Explorer {
    pub(super) fn new(board: Board, limits: Limits, is_brief: bool) -> Explorer {
        let (cancel, pending, path, values, seen, failed) = Default::default();
        let memo = Memo::new(board.coordinates.len(), board.rule.sides.len());
        Explorer { board, cancel, memo, limits, is_brief, pending, path, values, seen, failed }
    }

    /// Turns to the game with these parameters.
    pub(super) fn start(&mut self, slots: &[i128]) {
        self.board.start(slots);
        self.memo.clear();
        self.failed = None;
    }

    /// The score, or else a value that is 0 where the mover loses: the Grundy value, or with draws, 1 or `DRAWN`.
    pub(super) fn value(&mut self, key: Key) -> Result<i128> {
        let mut entry = self.memo.get(&self.board.keys, key);
        // In a table that is read in order, the options are mostly known already.
        if entry == UNSEEN
            && !self.is_brief
            && !self.board.convention.draws
            && let Some((value, _)) = self.by_segments(key)
        {
            self.memo.set(&self.board.keys, key, value);
            self.afford(0, 0)?;
            entry = value;
        }
        if entry == UNSEEN {
            if let Some((_, error)) = self.failed.as_ref().filter(|failed| failed.0 == key) {
                return Err(error.clone());
            }
            if self.is_brief {
                self.memo.clear();
            }
            let searched =
                if self.board.convention.draws { self.work_backwards(key) } else { self.search(key) };
            self.path
                .drain(..)
                .for_each(|frame| self.memo.set(&self.board.keys, self.pending[frame.index], UNSEEN));
            self.pending.clear();
            searched.inspect_err(|error| self.failed = (!error.is_fatal()).then(|| (key, error.clone())))?;
            entry = self.memo.get(&self.board.keys, key);
        }
        Ok(if self.board.has_scores { self.memo.scores[entry as usize] } else { entry.into() })
    }

    /// Fails if a search that has taken so many `steps`, and `bytes` of its own, is past a limit.
    #[inline]
    pub(super) fn afford(&self, steps: u64, bytes: usize) -> Result<()> {
        let (limit, setting) = match if self.is_brief {
            self.limits.steps / PATIENCE
        } else {
            self.limits.steps.saturating_mul(PATIENCE)
        } {
            most if steps > most => (format!("{most} steps"), Setting::MaxSteps),
            _ if self.board.work > self.limits.total_steps => {
                (format!("{} steps in all", self.limits.total_steps), Setting::Effort)
            }
            _ if (bytes + self.memo.bytes() + self.board.keys.bytes) as u64 > self.limits.memory => {
                (format!("{} MB", self.limits.memory.div_ceil(1 << 20)), Setting::MaxMemory)
            }
            _ => return self.cancel.check(),
        };
        let cause =
            format!("undecided: the positions that play can reach take more than the limit of {limit}");
        Err(Error::undecided(cause).help(phrase!["start from a smaller position, or raise ", setting]))
    }

    pub(super) fn still_growing(&self, path: &[Key]) -> Error {
        let cause = format!(
            "play is still growing after the limit of {MAX_RISES} moves: {}",
            self.board.shown_path(path)
        );
        Error::input(cause).help("bound the move that grows, as in `n+1 if n<100`")
    }

    fn path(&self) -> impl Iterator<Item = Key> {
        self.path.iter().map(|frame| self.pending[frame.index])
    }

    fn search(&mut self, start: Key) -> Result<()> {
        let mut steps = 0;
        self.pending.push(start);
        while let Some(&key) = self.pending.last() {
            let index = self.pending.len() - 1;
            if self.path.last().is_none_or(|frame| frame.index != index) {
                if self.memo.get(&self.board.keys, key) != UNSEEN {
                    self.pending.pop();
                    continue;
                }
                self.open(key, index)?;
            }
            steps += self.expand(key)?;
            self.afford(steps, size_of_val(&self.pending[..]) + size_of_val(&self.path[..]))?;
        }
        Ok(())
    }

    fn open(&mut self, key: Key, index: usize) -> Result<()> {
        let keys = &self.board.keys;
        let rises = self
            .path
            .last()
            .map_or(0, |from| from.rises + u32::from(keys.size(key) >= keys.size(self.pending[from.index])));
        self.memo.set(keys, key, OPEN);
        self.path.push(Frame { index, rises });
        if rises > MAX_RISES { Err(self.still_growing(&Vec::from_iter(self.path()))) } else { Ok(()) }
    }

    /// The value of a position and its steps, if its moves are runs and all that they reach is known and in the array.
    #[inline]
    fn by_segments(&mut self, key: Key) -> Option<(Entry, u64)> {
        let (after, misere) = (self.board.after(side(key)), self.board.convention.misere);
        let (segments, steps) = self.board.segments(key)?;
        let (mut small, mut most, mut count) = (0_u64, 0, 0);
        for segment in segments.iter().filter(|own| own.count > 0) {
            for entry in self.memo.along(segment, after)? {
                (small, most) = (small | 1 << entry.min(63), most.max(entry));
            }
            count += segment.count;
        }
        let value = match small.trailing_ones() {
            _ if most >= OPEN => return None,
            _ if count == 0 => misere.into(),
            value @ ..63 => value,
            _ => {
                self.values.clear();
                self.values.extend(
                    segments
                        .iter()
                        .filter(|own| own.count > 0)
                        .flat_map(|own| self.memo.along(own, after))
                        .flatten(),
                );
                self.mex()
            }
        };
        Some((value, steps))
    }

    /// Settles the last position of the path, or else adds the parts that it waits for to `pending`.
    fn expand(&mut self, key: Key) -> Result<u64> {
        if let Some((value, steps)) = self.by_segments(key) {
            return Ok(self.close(key, value, steps));
        }
        let Explorer { board, memo, values, pending, .. } = self;
        let (waiting, has_scores, mut returns_to, mut best) = (pending.len(), board.has_scores, None, None);
        values.clear();
        let steps = board.options(key, |keys, parts, points| {
            let mut sum = 0;
            for &part in parts {
                match memo.get(keys, part) {
                    UNSEEN if pending.last() == Some(&part) => {}
                    UNSEEN => pending.push(part),
                    OPEN => returns_to = Some(part),
                    entry if has_scores => {
                        best = best.max(Some(points.saturating_sub(memo.scores[entry as usize])))
                    }
                    value => sum ^= value,
                }
            }
            values.push(sum);
        });
        if let Some(key) = returns_to {
            let cycle = Vec::from_iter(self.path().skip_while(|&own| own != key).chain([key]));
            let error = Error::input(format!("play can go on for ever: {}", self.board.shown_path(&cycle)));
            let error = error.help("guard the move that returns, as in `n/2 if n>0`");
            return Err(if has_scores {
                error
            } else {
                error.help(phrase!["if that is meant, add ", Setting::Draws])
            });
        }
        let steps = steps?;
        if self.pending.len() > waiting {
            // The smallest first, which in most games leaves the larger ones nothing to wait for.
            self.pending[waiting..].sort_unstable_by(|a, b| b.cmp(a));
            return Ok(steps);
        }
        let entry = match best {
            Some(i128::MIN | i128::MAX) => {
                let cause =
                    format!("overflow: the score of {} does not fit in 128 bits", self.board.shown(key));
                return Err(Error::input(cause).help("use smaller scores"));
            }
            _ if has_scores => {
                self.memo.scores.push(best.unwrap_or(0));
                self.memo.scores.len() as Entry - 1
            }
            _ if self.values.is_empty() => self.board.convention.misere.into(),
            _ => self.mex(),
        };
        Ok(self.close(key, entry, steps))
    }

    fn close(&mut self, key: Key, entry: Entry, steps: u64) -> u64 {
        self.memo.set(&self.board.keys, key, entry);
        self.path.pop();
        self.pending.pop();
        steps
    }

    fn mex(&mut self) -> Entry {
        self.seen.clear();
        self.seen.resize(self.values.len(), false);
        for &value in &self.values {
            self.seen.get_mut(value as usize).into_iter().for_each(|seen| *seen = true);
        }
        self.seen.iter().take_while(|&&seen| seen).count() as Entry
    }
}
