//! Progress on standard error: a bar on a terminal, and an occasional plain line in a log.

use std::io::{IsTerminal, Write};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;
use std::time::Duration;

use indicatif::{HumanCount, HumanDuration, ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::query::Progress;

/// Work that ends sooner than this shows nothing.
const DELAY: Duration = Duration::from_millis(700);
const REDRAW: Duration = Duration::from_millis(200);
const LOG_INTERVAL: Duration = Duration::from_secs(30);

/// Clears itself when dropped.
pub(super) struct Meter {
    bar: ProgressBar,
    stage: Arc<Mutex<Stage>>,
    /// Dropping the sender stops the thread.
    ticker: Option<(Sender<()>, JoinHandle<()>)>,
}

/// How many were done before this run, and of what.
type Stage = (u64, &'static str);

/// "1,200 of 5,000 points (24%), 300/s, 13 seconds left".
fn status(bar: &ProgressBar, stage: &Mutex<Stage>) -> String {
    let (earlier, unit) = stage.lock().map_or((0, ""), |stage| *stage);
    let (done, elapsed) = (bar.position(), bar.elapsed());
    let rate = done.saturating_sub(earlier) as f64 / elapsed.as_secs_f64();
    let speed = if rate < 10.0 { format!("{rate:.2}/s") } else { format!("{}/s", HumanCount(rate as u64)) };
    match bar.length() {
        _ if rate == 0.0 => format!("working for {}", HumanDuration(elapsed)),
        Some(total) => {
            let left = Duration::from_secs_f64((total.saturating_sub(done) as f64 / rate).min(1e12));
            let share: f64 = (100.0 * done as f64 / total as f64).floor();
            format!(
                "{} of {} {unit} ({share}%), {speed}, {} left",
                HumanCount(done),
                HumanCount(total),
                HumanDuration(left)
            )
        }
        None => format!("{} {unit}, {speed}", HumanCount(done)),
    }
}

impl Meter {
    pub(super) fn new(quiet: bool) -> Meter {
        let (bar, stage) = (ProgressBar::hidden().with_style(style(None)), Arc::<Mutex<Stage>>::default());
        let ((stop, stopped), shown, seen) = (mpsc::channel(), bar.clone(), stage.clone());
        let tick = move || {
            let waits = |time: Duration| stopped.recv_timeout(time) == Err(RecvTimeoutError::Timeout);
            if !std::io::stderr().is_terminal() {
                while waits(LOG_INTERVAL) {
                    tell(&format!("progress: {}", status(&shown, &seen)));
                }
            } else if waits(DELAY) {
                shown.set_draw_target(ProgressDrawTarget::stderr());
                while waits(REDRAW) {
                    shown.set_message(status(&shown, &seen));
                    shown.tick();
                }
            }
        };
        let ticker = (!quiet).then(|| std::thread::Builder::new().spawn(tick).ok()).flatten();
        Meter { bar, stage, ticker: ticker.map(|thread| (stop, thread)) }
    }

    pub(super) fn observer(&self) -> Arc<dyn Fn(Progress) + Send + Sync> {
        let (bar, stage) = (self.bar.clone(), self.stage.clone());
        Arc::new(move |progress| {
            if let Progress::Reached(done) = progress {
                bar.set_position(done);
            } else if let Progress::Started { unit, done, total } = progress {
                match done {
                    0 => {}
                    _ if Some(done) == total => {
                        tell("note: the checkpoint says that this job is done; delete it to compute afresh")
                    }
                    _ => bar.suspend(|| {
                        tell(&format!(
                            "note: resuming after {} {}",
                            HumanCount(done),
                            unit[usize::from(done > 1)]
                        ))
                    }),
                }
                stage.lock().into_iter().for_each(|mut stage| *stage = (done, unit[1]));
                total.map_or_else(|| bar.unset_length(), |total| bar.set_length(total));
                bar.set_style(style(total));
                bar.set_position(done);
                bar.reset_elapsed();
            }
        })
    }

    /// Takes the bar down while `action` writes, if that may go to the same terminal.
    pub(super) fn aside<T>(&self, is_shared: bool, action: impl FnOnce() -> T) -> T {
        if is_shared { self.bar.suspend(action) } else { action() }
    }
}

fn style(total: Option<u64>) -> ProgressStyle {
    let template = if total > Some(1) { "{spinner} {bar:24} {wide_msg}" } else { "{spinner} {wide_msg}" };
    ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar())
}

impl Drop for Meter {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.ticker.take() {
            drop(stop);
            let _ = thread.join();
        }
        self.bar.finish_and_clear();
    }
}

/// A line on standard error. If that is closed, there is nobody left to tell.
pub(super) fn tell(line: &str) {
    let _ = writeln!(std::io::stderr(), "{line}");
}
