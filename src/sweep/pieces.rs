//! Sharing out the grid. Pieces are sized to take a few milliseconds, and a worker gives up half of its
//! piece when another has nothing to do, so that a few slow games do not land on one thread.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::cursor::Cursor;

/// Long enough to hide a hand-over. Time sizes the pieces and never changes a result.
const PIECE_TIME: Duration = Duration::from_millis(8);
const MAX_POINTS: u64 = 1 << 16;

/// Consecutive points; the cursor stands before the first.
pub(super) struct Piece<'g> {
    pub(super) points: Range<u64>,
    pub(super) cursor: Cursor<'g>,
}

struct State<'g> {
    rest: Piece<'g>,
    /// Halves given up, by their first point.
    returned: BTreeMap<u64, Piece<'g>>,
    size: u64,
    busy: usize,
    is_closed: bool,
}

pub(super) struct Pieces<'g> {
    state: Mutex<State<'g>>,
    changed: Condvar,
    is_wanted: AtomicBool,
}

impl<'g> Piece<'g> {
    /// Cuts off the first `count` points. A piece in which the grid ends or fails keeps all the points,
    /// so that its worker meets that in its place.
    fn cut(&mut self, count: u64) -> Piece<'g> {
        let (cursor, start): (Cursor, u64) = (self.cursor.clone(), self.points.start);
        let count: u64 = count.min(self.points.end - start);
        self.points.start = if matches!(self.cursor.pass(count), Ok(passed) if passed == count) {
            start + count
        } else {
            self.points.end
        };
        Piece { points: start..self.points.start, cursor }
    }
}

impl<'g> Pieces<'g> {
    pub(super) fn new(all: Piece<'g>) -> Pieces<'g> {
        let state: State = State { rest: all, returned: BTreeMap::new(), size: 1, busy: 0, is_closed: false };
        Pieces { state: Mutex::new(state), changed: Condvar::new(), is_wanted: AtomicBool::new(false) }
    }

    fn lock(&self) -> MutexGuard<'_, State<'g>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The earliest piece left. `finished` is the size and time of the worker's last one.
    pub(super) fn take(&self, finished: Option<(u64, Duration)>) -> Option<Piece<'g>> {
        let mut state = self.lock();
        if let Some((points, time)) = finished {
            let fitting: f64 =
                points as f64 * PIECE_TIME.div_duration_f64(time.max(Duration::from_micros(1)));
            state.size = (fitting as u64).clamp(1, (2 * state.size).min(MAX_POINTS));
            state.busy -= 1;
        }
        loop {
            let size: u64 = state.size;
            let returned: Option<Piece> = state.returned.pop_first().map(|entry| entry.1);
            let piece: Piece = returned.unwrap_or_else(|| state.rest.cut(size));
            if state.is_closed || (piece.points.is_empty() && state.busy == 0) {
                self.changed.notify_all();
                return None;
            }
            if !piece.points.is_empty() {
                state.busy += 1;
                return Some(piece);
            }
            self.is_wanted.store(true, Ordering::Relaxed);
            state = self.changed.wait(state).unwrap_or_else(PoisonError::into_inner);
        }
    }

    /// Gives up the later half of `piece` if a worker is waiting.
    #[inline]
    pub(super) fn share(&self, piece: &mut Piece<'g>) {
        if self.is_wanted.load(Ordering::Relaxed)
            && piece.points.end - piece.points.start > 1
            && piece.points.end != u64::MAX
        {
            self.is_wanted.store(false, Ordering::Relaxed);
            let kept: Piece = piece.cut((piece.points.end - piece.points.start) / 2);
            let given: Piece = std::mem::replace(piece, kept);
            if !given.points.is_empty() {
                self.lock().returned.insert(given.points.start, given);
                self.changed.notify_all();
            }
        }
    }

    pub(super) fn close(&self) {
        self.lock().is_closed = true;
        self.changed.notify_all();
    }
}
