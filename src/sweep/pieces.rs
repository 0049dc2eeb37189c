//! Sharing out the grid. Pieces are sized to take a few milliseconds, and a worker with nothing left to do
//! takes half of another's piece, so that a few slow games do not land on one thread.

use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::Duration;

use super::cursor::Cursor;

/// Long enough to hide a hand-over. Time sizes the pieces and never changes a result.
const PIECE_TIME: Duration = Duration::from_millis(8);
const MAX_POINTS: u64 = 1 << 16;

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Consecutive points. It has a cache line to itself, since its worker writes to it for every point.
#[repr(align(128))]
pub(super) struct Piece<'g> {
    pub(super) first: u64,
    /// Before the first point.
    pub(super) cursor: Cursor<'g>,
    /// The points not yet begun.
    left: Mutex<Range<u64>>,
}

impl<'g> Piece<'g> {
    fn new(points: Range<u64>, cursor: Cursor<'g>) -> Arc<Piece<'g>> {
        Arc::new(Piece { first: points.start, cursor, left: Mutex::new(points) })
    }

    /// Begins the next point, if there is one.
    #[inline]
    pub(super) fn claim(&self) -> bool {
        lock(&self.left).next().is_some()
    }

    /// Cuts off the later half of the points not yet begun.
    fn halve(&self) -> Option<Arc<Piece<'g>>> {
        let mut left = lock(&self.left);
        let middle = left.start.midpoint(left.end);
        let points = middle..std::mem::replace(&mut left.end, middle);
        drop(left);
        let mut cursor = self.cursor.clone();
        // These points were passed once already, so this cannot fail.
        cursor
            .pass(middle - self.first)
            .ok()
            .filter(|_| !points.is_empty())
            .map(|_| Piece::new(points, cursor))
    }
}

struct State<'g> {
    /// The points in no piece yet, and a cursor before them.
    rest: Range<u64>,
    cursor: Cursor<'g>,
    size: u64,
    /// The pieces being worked on that may be halved.
    open: Vec<Weak<Piece<'g>>>,
}

pub(super) struct Pieces<'g>(Mutex<State<'g>>);

impl<'g> Pieces<'g> {
    pub(super) fn new(points: Range<u64>, cursor: Cursor<'g>) -> Pieces<'g> {
        Pieces(Mutex::new(State { rest: points, cursor, size: 1, open: Vec::new() }))
    }

    /// `finished` is the size and time of the worker's last piece.
    pub(super) fn take(&self, finished: Option<(u64, Duration)>) -> Option<Arc<Piece<'g>>> {
        let mut guard = lock(&self.0);
        let State { rest, cursor, size, open } = &mut *guard;
        if let Some((points, time)) = finished {
            let fitting = points as f64 * PIECE_TIME.div_duration_f64(time.max(Duration::from_micros(1)));
            *size = (fitting as u64).clamp(1, (2 * *size).min(MAX_POINTS));
        }
        open.retain(|piece| piece.strong_count() > 0);
        let piece = if rest.is_empty() {
            open.iter().filter_map(Weak::upgrade).find_map(|piece| piece.halve())?
        } else {
            let (before, start, count) = (cursor.clone(), rest.start, (*size).min(rest.end - rest.start));
            if !matches!(cursor.pass(count), Ok(passed) if passed == count) {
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
