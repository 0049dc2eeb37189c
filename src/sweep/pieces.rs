//! Sharing out the grid. Pieces are sized to take a few milliseconds, and a worker with nothing left to do
//! takes half of another's piece, so that a few slow games do not land on one thread.

use std::ops::Range;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::Duration;

use crate::error::Result;

/// A piece takes long enough to hide a hand-over. Time sizes the pieces and never changes a result.
const PIECE_TIME: Duration = Duration::from_millis(8);
const MAX_POINTS: u64 = 1 << 16;

/// A place among the items of a run.
pub(crate) trait Pass: Clone + Send + Sync {
    /// Passes over up to `count` items, and says how many that was.
    fn pass(&mut self, count: u64) -> Result<u64>;
}

/// This cursor serves items that are known by their index alone.
impl Pass for () {
    fn pass(&mut self, count: u64) -> Result<u64> {
        Ok(count)
    }
}

pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A run of consecutive points. It has a cache line to itself, since its worker writes to it for every point.
#[repr(align(128))]
pub(super) struct Piece<C> {
    pub(super) first: u64,
    /// The cursor before the first point.
    pub(super) cursor: C,
    /// The number of points not yet begun, which are the last ones before `end`.
    left: AtomicU64,
    /// Only halving reads or moves the end, so the worker takes no lock.
    end: Mutex<u64>,
}

impl<C: Pass> Piece<C> {
    fn new(points: Range<u64>, cursor: C) -> Arc<Piece<C>> {
        let left = AtomicU64::new(points.end.saturating_sub(points.start));
        Arc::new(Piece { first: points.start, cursor, left, end: Mutex::new(points.end) })
    }

    /// Begins the next point, if there is one.
    #[inline]
    pub(super) fn claim(&self) -> bool {
        self.left.fetch_update(Relaxed, Relaxed, |left| left.checked_sub(1)).is_ok()
    }

    /// Cuts off the later half of the points not yet begun.
    fn halve(&self, group: u64) -> Option<Arc<Piece<C>>> {
        let mut end = lock(&self.end);
        let mut middle = *end;
        let keep_earlier_half = |left: u64| {
            let next = *end - left;
            middle = next.midpoint(*end).checked_next_multiple_of(group).filter(|middle| middle < &end)?;
            Some(middle - next)
        };
        self.left.fetch_update(Relaxed, Relaxed, keep_earlier_half).ok()?;
        let points = middle..std::mem::replace(&mut *end, middle);
        drop(end);
        let mut cursor = self.cursor.clone();
        // These points were passed once already, so this cannot fail.
        cursor
            .pass(middle - self.first)
            .ok()
            .filter(|_| !points.is_empty())
            .map(|_| Piece::new(points, cursor))
    }
}

struct State<C> {
    /// The points in no piece yet, and a cursor before them.
    rest: Range<u64>,
    cursor: C,
    size: u64,
    /// A piece ends only at a multiple of this.
    group: u64,
    /// The pieces being worked on that may be halved.
    open: Vec<Weak<Piece<C>>>,
}

pub(super) struct Pieces<C>(Mutex<State<C>>);

impl<C: Pass> Pieces<C> {
    pub(super) fn new(points: Range<u64>, cursor: C, group: u64) -> Pieces<C> {
        Pieces(Mutex::new(State { rest: points, cursor, size: 1, group, open: Vec::new() }))
    }

    /// `finished` is the size and time of the worker's last piece.
    pub(super) fn take(&self, finished: Option<(u64, Duration)>) -> Option<Arc<Piece<C>>> {
        let mut guard = lock(&self.0);
        let State { rest, cursor, size, group, open } = &mut *guard;
        if let Some((points, time)) = finished {
            let fitting = points as f64 * PIECE_TIME.div_duration_f64(time.max(Duration::from_micros(1)));
            *size = (fitting as u64).clamp(1, (2 * *size).min(MAX_POINTS));
        }
        open.retain(|piece| piece.strong_count() > 0);
        let piece = if rest.is_empty() {
            open.iter().filter_map(Weak::upgrade).find_map(|piece| piece.halve(*group))?
        } else {
            let end = rest.start.saturating_add(*size).checked_next_multiple_of(*group).unwrap_or(u64::MAX);
            let (before, start, count) = (cursor.clone(), rest.start, end.min(rest.end) - rest.start);
            if end == u64::MAX || !matches!(cursor.pass(count), Ok(passed) if passed == count) {
                // The grid ends or fails here, and one worker must meet that in its place.
                return Some(Piece::new(std::mem::take(rest), before));
            }
            rest.start += count;
            Piece::new(start..rest.start, before)
        };
        open.push(Arc::downgrade(&piece));
        Some(piece)
    }
}
