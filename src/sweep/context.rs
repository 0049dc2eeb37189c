//! What a query may spend, and how its caller follows it or stops it.

use std::sync::{Arc, Mutex};

use crate::games::{Convention, Growth, Journal, Needs, Solved, Watch};
use crate::limits::{Cancel, Limits};

/// How queries run. None of it changes a result, except that a limit can refuse one or end a search.
///
/// It keeps the last game that a query solved, so the next query of the same kind on that game starts
/// from there. Its clones share that.
///
/// ```
/// use nimscope::ErrorKind;
/// use nimscope::query::{self, Context, Request};
///
/// let mut context = Context::new();
/// let cancel = context.cancel.clone();
/// context.progress = Some(std::sync::Arc::new(move |_| cancel.cancel()));
/// let request = Request::new("1,2,k")?.with("k", "1..10^12");
/// let stopped = query::check(&request, &["period > 1"], None, &context).unwrap_err();
/// assert_eq!(stopped.kind(), ErrorKind::Cancelled);
/// # Ok::<(), nimscope::Error>(())
/// ```
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Context {
    /// The limits on work and memory.
    pub limits: Limits,
    /// By default, one for each processor.
    pub threads: Option<usize>,
    /// Stops every query that was given this context or a clone of it.
    pub cancel: Cancel,
    /// Called on the thread that runs the query.
    pub progress: Option<Observer<Progress>>,
    /// Hears what a user should know but is no error, such as the lines of a file that were skipped.
    pub notes: Option<Observer<String>>,
    pub(crate) journal: Option<Arc<dyn Journal>>,
    pub(super) last: Arc<Mutex<Option<LastGame>>>,
}

/// A function that a query calls as it goes.
pub type Observer<T> = Arc<dyn Fn(T) + Send + Sync>;

/// How far a query has come. One query may have several stages.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Progress {
    /// A stage begins.
    Started {
        /// What is counted, in the singular and the plural.
        unit: [&'static str; 2],
        /// How many a checkpoint had done already.
        done: u64,
        /// How many there are, if they could be counted.
        total: Option<u64>,
    },
    /// So many of the stage are done.
    Reached(u64),
}

/// A solver, all that it was made from, and the values of the parameters of the game that it holds.
pub(super) struct LastGame {
    pub(super) key: (String, Convention, Vec<String>, Needs, Limits),
    pub(super) solved: Box<dyn Solved>,
    pub(super) parameters: Vec<(usize, i128)>,
    pub(super) is_started: bool,
}

impl Context {
    /// The default limits, every processor, and no progress.
    pub fn new() -> Context {
        Context::default()
    }

    /// For a query within a query: one thread, no progress, and no game kept from before.
    pub(crate) fn alone(&self) -> Context {
        Context { limits: self.limits, threads: Some(1), cancel: self.cancel.clone(), ..Context::new() }
    }

    pub(super) fn thread_count(&self) -> usize {
        self.threads.or_else(|| std::thread::available_parallelism().ok().map(usize::from)).unwrap_or(1)
    }

    /// A game that `is_alone` is solved on the thread that runs the query.
    pub(super) fn watch(&self, is_alone: bool) -> Watch {
        let watch = Watch { cancel: self.cancel.clone(), ..Watch::default() };
        if !is_alone {
            return watch;
        }
        let progress = self.progress.clone().map(|report| {
            Arc::new(move |Growth { heaps, most, resumed }| {
                resumed.into_iter().for_each(|done| {
                    report(Progress::Started { unit: ["heap", "heaps"], done, total: most })
                });
                report(Progress::Reached(heaps));
            }) as _
        });
        Watch { threads: self.thread_count(), progress, journal: self.journal.clone(), ..watch }
    }

    pub(crate) fn note(&self, note: &str) {
        self.notes.iter().for_each(|hear| hear(note.to_string()));
    }

    pub(crate) fn report(&self, progress: Progress) {
        self.progress.iter().for_each(|report| report(progress));
    }
}
