//! The sweep: workers solve and visit points, and the calling thread consumes their results in grid order.

use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::computed::Needs;
use super::cursor::Cursor;
use super::job::{Job, no_point};
use super::ordered::{Chunk, Ordered, Place};
use super::pieces::Pieces;
use super::point::{Arrival, Point};
use crate::error::{Error, Result};
use crate::limits::STACK_BYTES;

/// A part is handed on once it is this large, or this old.
const PART_BYTES: usize = 1 << 17;
const PART_TIME: Duration = Duration::from_millis(100);
/// Between quick games the clock is read only this often.
const CLOCK_POINTS: u64 = 16;

/// The results of some consecutive points.
pub(crate) trait Part: Default + Send {
    /// About how much memory it holds.
    fn bytes(&self) -> usize;
}

impl<T: Send> Part for Vec<T> {
    fn bytes(&self) -> usize {
        size_of_val(&self[..])
    }
}

struct Delivery<P> {
    part: P,
    /// Whether any of its points belongs to the grid.
    has_point: bool,
    error: Option<Error>,
}

/// Where a visit puts its results.
pub(crate) struct Outlet<'a, P> {
    pub(crate) part: P,
    start: Place,
    /// The index of the point being visited.
    index: u64,
    has_point: bool,
    send: &'a mut dyn FnMut(Chunk<Delivery<P>>),
}

impl<P: Part> Outlet<'_, P> {
    /// Hands the part on if it is large. A visit that makes much output calls this as it goes.
    #[inline]
    pub(crate) fn spill(&mut self) {
        if self.part.bytes() >= PART_BYTES {
            let earlier: u64 = if self.start.0 == self.index { self.start.1 } else { 0 };
            self.hand_on((self.index, earlier + 1), None);
        }
    }

    fn hand_on(&mut self, end: Place, error: Option<Error>) {
        let part = std::mem::take(&mut self.part);
        let bytes = part.bytes() + size_of::<Chunk<Delivery<P>>>();
        let content = Delivery { part, has_point: std::mem::take(&mut self.has_point), error };
        (self.send)(Chunk { start: std::mem::replace(&mut self.start, end), end, bytes, content });
    }
}

pub(crate) struct Sweep<'j> {
    pub(crate) job: &'j Job,
    pub(crate) needs: Needs,
    /// The job's slice, or what is left of it.
    pub(crate) slice: Range<u64>,
}

/// Runs when a thread ends, even by a panic, so that the others never wait for it.
struct OnExit<F: FnMut()>(F);

impl<F: FnMut()> Drop for OnExit<F> {
    fn drop(&mut self) {
        (self.0)();
    }
}

impl<'j> Sweep<'j> {
    pub(crate) fn new(job: &'j Job, needs: Needs) -> Sweep<'j> {
        Sweep { job, needs, slice: job.slice.clone() }
    }

    /// `visit` sees each solved point, on any thread. `consume` gets the parts in order and, where a part
    /// ends between two points, the index of the later one. An error ends the sweep after all the
    /// results before it, so nothing depends on the number of threads.
    pub(crate) fn run<P: Part>(
        &self,
        visit: impl Fn(&mut Point, &mut Outlet<P>) -> Result<()> + Sync,
        mut consume: impl FnMut(P, Option<u64>) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        let pieces = Pieces::new(self.slice.clone(), Cursor::at(&self.job.grid, self.slice.start)?);
        let stopped = AtomicBool::new(false);
        let (mut result, mut has_point) = (Ok(()), self.job.is_shard || self.slice != self.job.slice);
        let mut deliver = |chunk: Chunk<Delivery<P>>| {
            let Delivery { part, error, .. } = chunk.content;
            has_point |= chunk.content.has_point;
            if stopped.load(Ordering::Relaxed) {
                return;
            }
            let boundary = (chunk.end.1 == 0).then_some(chunk.end.0);
            result = match (consume(part, boundary), error) {
                (Ok(ControlFlow::Continue(())), None) => return,
                (Ok(ControlFlow::Break(())), _) => Ok(()),
                (Err(error), _) | (_, Some(error)) => Err(error),
            };
            stopped.store(true, Ordering::Relaxed);
        };
        let threads =
            self.job.threads.min((self.slice.end - self.slice.start).try_into().unwrap_or(usize::MAX));
        if threads <= 1 {
            self.work(&pieces, &stopped, &visit, &mut deliver);
        } else {
            let pool = pool(threads)?;
            let ordered = Ordered::new(self.slice.start, threads);
            let stop = || {
                stopped.store(true, Ordering::Relaxed);
                ordered.close();
            };
            pool.in_place_scope(|scope| {
                for _ in 0..threads {
                    scope.spawn(|_| {
                        let _exit =
                            OnExit(|| if std::thread::panicking() { stop() } else { ordered.leave() });
                        self.work(&pieces, &stopped, &visit, &mut |chunk| ordered.send(chunk));
                    });
                }
                let _exit = OnExit(stop);
                std::iter::from_fn(|| ordered.receive().filter(|_| !stopped.load(Ordering::Relaxed)))
                    .for_each(|chunk| {
                        deliver(chunk);
                        if stopped.load(Ordering::Relaxed) {
                            stop();
                        }
                    });
            });
        }
        result.and_then(|()| if has_point { Ok(()) } else { Err(no_point()) })
    }

    fn work<P: Part>(
        &self,
        pieces: &Pieces<'j>,
        stopped: &AtomicBool,
        visit: &impl Fn(&mut Point, &mut Outlet<P>) -> Result<()>,
        send: &mut dyn FnMut(Chunk<Delivery<P>>),
    ) {
        let mut point = Point::new(self.job, self.needs, stopped);
        let mut outlet = Outlet { part: P::default(), start: (0, 0), index: 0, has_point: false, send };
        let mut finished: Option<(u64, Duration)> = None;
        while let Some(piece) = pieces.take(finished).filter(|_| !stopped.load(Ordering::Relaxed)) {
            let (first, started) = (piece.first, Instant::now());
            let mut cursor = piece.cursor.clone();
            let (mut handed_on, mut clock_points) = (started, CLOCK_POINTS);
            (outlet.start, outlet.index) = ((first, 0), first);
            let mut error: Option<Error> = None;
            while !stopped.load(Ordering::Relaxed) && piece.claim() {
                let is_due = outlet.index & (clock_points - 1) == 0 && handed_on.elapsed() > PART_TIME;
                if outlet.start.0 < outlet.index && (is_due || outlet.part.bytes() >= PART_BYTES) {
                    outlet.hand_on((outlet.index, 0), None);
                    (handed_on, clock_points) = (Instant::now(), if is_due { 1 } else { clock_points });
                }
                match step(&mut cursor, &mut point, &mut outlet, visit) {
                    Ok(true) => outlet.index += 1,
                    Ok(false) => break,
                    Err(failure) => {
                        error = Some(failure);
                        break;
                    }
                }
            }
            // A failed point is never complete, so its chunk does not end between two points.
            let end = (outlet.index, if error.is_some() { u64::MAX } else { 0 });
            // If another worker took the whole piece, the chunk that starts here is that worker's.
            if end != outlet.start {
                outlet.hand_on(end, error);
            }
            finished = Some((outlet.index - first, started.elapsed()));
        }
    }
}

pub(crate) fn pool(threads: usize) -> Result<rayon::ThreadPool> {
    rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES).build().map_err(|error| {
        Error::input(format!("cannot start {threads} threads: {error}")).help("ask for fewer with --threads")
    })
}

/// Visits the next point; false at the end of the grid.
#[inline]
fn step<P: Part>(
    cursor: &mut Cursor,
    point: &mut Point,
    outlet: &mut Outlet<P>,
    visit: &impl Fn(&mut Point, &mut Outlet<P>) -> Result<()>,
) -> Result<bool> {
    if !cursor.advance()? {
        return Ok(false);
    }
    let visited = point.arrive(cursor).and_then(|arrival| {
        outlet.has_point |= arrival != Arrival::Outside;
        if arrival == Arrival::Solved { visit(point, outlet) } else { Ok(()) }
    });
    visited.map(|()| true).map_err(|error| error.at(point.describe()))
}
