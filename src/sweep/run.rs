//! The one parallel runner: workers take numbered items, and the calling thread consumes their results in order.

use std::ops::{ControlFlow, Range};
use std::time::{Duration, Instant};

use super::context::Context;
use super::ordered::{Chunk, Ordered, Turn};
use super::pieces::{Pass, Pieces};
use crate::error::{Error, Result};
use crate::limits::{Cancel, STACK_BYTES};
use crate::phrase::{Setting, phrase};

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

/// A worker's last step on a part, such as writing it as CSV, which is too slow to leave to the consumer.
pub(crate) type Seal<'a, P> = &'a (dyn Fn(&mut P) + Sync);

/// A part, and the error that came after it.
type Delivery<P> = (P, Option<Error>);

/// Where a visit puts its results.
pub(crate) struct Outlet<'a, P> {
    pub(crate) part: P,
    start: Turn,
    /// The index of the point being visited.
    pub(crate) index: u64,
    seal: Seal<'a, P>,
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

    fn hand_on(&mut self, end: Turn, error: Option<Error>) {
        let mut part = std::mem::take(&mut self.part);
        (self.seal)(&mut part);
        let bytes = part.bytes() + size_of::<Chunk<Delivery<P>>>();
        (self.send)(Chunk {
            start: std::mem::replace(&mut self.start, end),
            end,
            bytes,
            content: (part, error),
        });
    }
}

pub(crate) struct Run<'a, C, P> {
    pub(crate) context: &'a Context,
    pub(crate) items: Range<u64>,
    /// Before the first item.
    pub(crate) cursor: C,
    pub(crate) seal: Seal<'a, P>,
}

/// Runs when a thread ends, even by a panic, so that the others never wait for it.
struct OnExit<F: FnMut()>(F);

impl<F: FnMut()> Drop for OnExit<F> {
    fn drop(&mut self) {
        (self.0)();
    }
}

impl<C: Pass, P: Part> Run<'_, C, P> {
    /// Each thread makes a `worker`, with which `step` does the cursor's next item; false means that there was
    /// none. `consume` gets the parts in order and, where a part ends between two items, the index of the later
    /// one. An error ends the run after all the results before it, so nothing depends on the number of
    /// threads. One of the workers is given back.
    pub(crate) fn run<W: Send>(
        self,
        worker: impl Fn(Cancel) -> Result<W>,
        step: impl Fn(&mut W, &mut C, &mut Outlet<P>) -> Result<bool> + Sync,
        mut consume: impl FnMut(P, Option<u64>) -> Result<ControlFlow<()>>,
    ) -> Result<Option<W>> {
        let (pieces, stopped) = (Pieces::new(self.items.clone(), self.cursor.clone()), Cancel::default());
        let mut result = Ok(());
        let mut deliver = |Chunk { end, content: (part, error), .. }: Chunk<Delivery<P>>| {
            if stopped.is_set() {
                return;
            }
            // The workers may have finished everything before they could notice a cancellation.
            let error =
                error.or_else(|| (end.0 < self.items.end).then(|| self.context.cancel.check().err())?);
            result = match (consume(part, (end.1 == 0).then_some(end.0)), error) {
                (Ok(ControlFlow::Continue(())), None) => return,
                (Ok(ControlFlow::Break(())), _) => Ok(()),
                (Err(error), _) | (_, Some(error)) => Err(error),
            };
            stopped.cancel();
        };
        let threads =
            (self.context.thread_count() as u64).min(self.items.end - self.items.start).max(1) as usize;
        // Each has cache lines of its own, since it is written for every item.
        #[repr(align(128))]
        struct Apart<W>(W);
        let mut workers: Vec<_> =
            (0..threads).map(|_| worker(stopped.clone()).map(Apart)).collect::<Result<_>>()?;
        if let [only] = &mut workers[..] {
            self.work(&mut only.0, &pieces, &stopped, &step, &mut deliver);
        } else {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES).build();
            let pool = pool.map_err(|error| {
                Error::input(format!("cannot start {threads} threads: {error}"))
                    .help(phrase!["ask for fewer with ", Setting::Threads])
            })?;
            let ordered = Ordered::new(self.items.start, threads);
            let stop = || {
                stopped.cancel();
                ordered.close();
            };
            pool.in_place_scope(|scope| {
                for worker in &mut workers {
                    scope.spawn(|_| {
                        let _exit =
                            OnExit(|| if std::thread::panicking() { stop() } else { ordered.leave() });
                        self.work(&mut worker.0, &pieces, &stopped, &step, &mut |chunk| ordered.send(chunk));
                    });
                }
                let _exit = OnExit(stop);
                while let Some(chunk) = (!stopped.is_set()).then(|| ordered.receive()).flatten() {
                    deliver(chunk);
                }
            });
        }
        result.map(|()| workers.into_iter().next().map(|worker| worker.0))
    }

    fn work<W>(
        &self,
        worker: &mut W,
        pieces: &Pieces<C>,
        stopped: &Cancel,
        step: &impl Fn(&mut W, &mut C, &mut Outlet<P>) -> Result<bool>,
        send: &mut dyn FnMut(Chunk<Delivery<P>>),
    ) {
        let mut outlet = Outlet { part: P::default(), start: (0, 0), index: 0, seal: self.seal, send };
        let mut finished = None;
        while let Some(piece) = pieces.take(finished).filter(|_| !stopped.is_set()) {
            let (first, started, mut cursor) = (piece.first, Instant::now(), piece.cursor.clone());
            let (mut handed_on, mut clock_points, mut more) = (started, CLOCK_POINTS, Ok(true));
            (outlet.start, outlet.index) = ((first, 0), first);
            while matches!(more, Ok(true)) && !stopped.is_set() && piece.claim() {
                let is_due = outlet.index & (clock_points - 1) == 0 && handed_on.elapsed() > PART_TIME;
                if outlet.start.0 < outlet.index && (is_due || outlet.part.bytes() >= PART_BYTES) {
                    outlet.hand_on((outlet.index, 0), None);
                    (handed_on, clock_points) = (Instant::now(), if is_due { 1 } else { clock_points });
                }
                more = self.context.cancel.check().and_then(|()| step(worker, &mut cursor, &mut outlet));
                outlet.index += u64::from(matches!(more, Ok(true)));
            }
            // A failed item is never complete, so its chunk does not end between two items.
            let end = (outlet.index, if more.is_err() { u64::MAX } else { 0 });
            // If another worker took the whole piece, the chunk that starts here is that worker's.
            if end != outlet.start {
                outlet.hand_on(end, more.err());
            }
            finished = Some((outlet.index - first, started.elapsed()));
        }
    }
}
