//! Runs a query on a thread that never touches Python. The calling thread waits without the GIL, and wakes to run a
//! game's function, show progress and look for Ctrl-C. So the stack's size is known, and a wait can always be left.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use nimscope::query::{Context, Moves, Progress};
use nimscope::{Error, ErrorKind, Result, Setting};
use pyo3::prelude::*;

/// Holds the deepest expression, even without optimisation.
const STACK_BYTES: usize = 64 << 20;
/// About as long as it takes to wake a thread.
const SPIN: Duration = Duration::from_micros(200);
const TICK: Duration = Duration::from_millis(50);

pyo3::import_exception!(nimscope._errors, InputError);
pyo3::import_exception!(nimscope._errors, UndecidedError);
pyo3::import_exception!(nimscope._errors, InternalError);

pub(crate) struct Caller {
    pub(crate) function: Option<Py<PyAny>>,
    /// It has the methods `show` and `close`.
    pub(crate) watcher: Py<PyAny>,
}

enum Message<T> {
    Call(Vec<i128>, Sender<Vec<Vec<i128>>>),
    Done(Result<T>),
    Panicked(String),
}

/// What is counted, how many are done, and how many there are.
type Stage = (&'static str, u64, Option<u64>);

fn raised(error: &Error) -> PyErr {
    let message = error.spelled(|setting| {
        use Setting::{
            Bare, Draws, Grundy, MarkPeriod, Misere, Move, Next, Overshoot, Saltus, Score, TrustObserved,
        };
        let is_switch = matches!(
            setting,
            Bare | Draws
                | Grundy
                | MarkPeriod
                | Misere
                | Move
                | Next
                | Overshoot
                | Saltus
                | Score
                | TrustObserved
        );
        setting.name() + if is_switch { "=True" } else { "=" }
    });
    match error.kind() {
        ErrorKind::Undecided => UndecidedError::new_err(message),
        ErrorKind::Bug => InternalError::new_err(message),
        _ => InputError::new_err(message),
    }
}

/// Waits a moment without sleeping: a game's function takes far less time than two threads take to wake each other.
fn soon<T>(receiver: &Receiver<T>) -> Option<T> {
    let start = Instant::now();
    std::iter::repeat_with(std::thread::yield_now)
        .take_while(|()| start.elapsed() < SPIN)
        .find_map(|()| receiver.try_recv().ok())
}

pub(crate) fn run<T: Send + 'static>(
    py: Python,
    caller: Caller,
    work: impl FnOnce(Context, Moves) -> Result<T> + Send + 'static,
) -> PyResult<T> {
    let ((sender, receiver), mut context) = (mpsc::channel(), Context::new());
    let stage = Arc::new(Mutex::<Stage>::new(("steps", 0, None)));
    let (cancel, shared, calls) = (context.cancel.clone(), stage.clone(), sender.clone());
    context.progress = Some(Arc::new(move |progress| match (progress, shared.lock()) {
        (Progress::Started { unit, done, total }, Ok(mut stage)) => *stage = (unit[1], done, total),
        (Progress::Reached(done), Ok(mut stage)) => stage.1 = done,
        _ => {}
    }));
    let moves: Moves = Arc::new(move |position| {
        let (reply, options) = mpsc::channel();
        let sent = calls.send(Message::Call(position.to_vec(), reply));
        sent.ok()
            .and_then(|()| soon(&options).or_else(|| options.recv().ok()))
            .ok_or_else(|| "the caller has left".into())
    });
    std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
        let message = catch_unwind(AssertUnwindSafe(|| work(context, moves))).map_or_else(
            |panic| {
                let text =
                    panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
                Message::Panicked(text.unwrap_or_default().into())
            },
            Message::Done,
        );
        drop(sender.send(message));
    })?;
    let result = wait(py, &caller, receiver, &stage);
    cancel.cancel();
    caller.watcher.call_method0(py, "close").and(result)
}

fn wait<T: Send>(
    py: Python,
    caller: &Caller,
    mut receiver: Receiver<Message<T>>,
    stage: &Mutex<Stage>,
) -> PyResult<T> {
    let mut shown = Instant::now();
    loop {
        let own = &mut receiver;
        match py.detach(move || soon(own).map_or_else(|| own.recv_timeout(TICK), Ok)) {
            Ok(Message::Done(result)) => return result.map_err(|error| raised(&error)),
            Ok(Message::Panicked(text)) => {
                return Err(InternalError::new_err(format!(
                    "this is a bug in nimscope, please report it: {text}"
                )));
            }
            Ok(Message::Call(position, reply)) => {
                if let Some(function) = &caller.function {
                    drop(reply.send(function.call1(py, (position,))?.extract(py)?));
                }
            }
            Err(_) => {}
        }
        if shown.elapsed() >= TICK {
            py.check_signals()?;
            // The lock is not held while Python runs.
            if let Ok(stage) = stage.lock().map(|stage| *stage) {
                caller.watcher.call_method1(py, "show", stage)?;
            }
            shown = Instant::now();
        }
    }
}
