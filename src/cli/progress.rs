//! Progress on standard error: a bar on a terminal, and an occasional plain line in a log.

use std::io::IsTerminal;
use std::ops::Range;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::JoinHandle;
use std::time::Duration;

use indicatif::{HumanCount, HumanDuration, ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::sweep::Job;

/// Work that ends sooner than this shows nothing.
const DELAY: Duration = Duration::from_millis(700);
const REDRAW: Duration = Duration::from_millis(200);
const LOG_INTERVAL: Duration = Duration::from_secs(30);

/// Clears itself when dropped.
pub(super) struct Progress {
    bar: ProgressBar,
    first: u64,
    /// Dropping the sender stops the thread.
    ticker: Option<(Sender<()>, JoinHandle<()>)>,
}

/// "1,200 of 5,000 points (24%), 300/s, 13 seconds left". `earlier` were done before this run.
fn status(bar: &ProgressBar, earlier: u64, unit: &str) -> String {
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

impl Progress {
    pub(super) fn of(job: &Job, quiet: bool) -> Progress {
        Progress::new(job.slice.clone(), job.slice.start, "points", quiet)
    }

    /// For work on `items`, resumed at `next`. An end of `u64::MAX` is unknown.
    pub(super) fn new(items: Range<u64>, next: u64, unit: &'static str, quiet: bool) -> Progress {
        let total = (items.end != u64::MAX).then(|| items.end - items.start);
        let template = if total.is_some_and(|total| total > 1) {
            "{spinner} {bar:24} {wide_msg}"
        } else {
            "{spinner} {wide_msg}"
        };
        let style = ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
        let earlier = next - items.start;
        let bar = ProgressBar::with_draw_target(total, ProgressDrawTarget::hidden())
            .with_style(style)
            .with_position(earlier);
        let (stop, stopped) = mpsc::channel();
        let shown = bar.clone();
        let tick = move || {
            let waits = |time: Duration| stopped.recv_timeout(time) == Err(RecvTimeoutError::Timeout);
            if !std::io::stderr().is_terminal() {
                while waits(LOG_INTERVAL) {
                    super::tell(&format!("progress: {}", status(&shown, earlier, unit)));
                }
            } else if waits(DELAY) {
                shown.set_draw_target(ProgressDrawTarget::stderr());
                while waits(REDRAW) {
                    shown.set_message(status(&shown, earlier, unit));
                    shown.tick();
                }
            }
        };
        let ticker = (!quiet).then(|| std::thread::Builder::new().spawn(tick).ok()).flatten();
        Progress { bar, first: items.start, ticker: ticker.map(|thread| (stop, thread)) }
    }

    /// Everything before `next` is done; a sweep gives `None` in the middle of a point.
    pub(super) fn reach(&self, next: Option<u64>) {
        if let Some(next) = next {
            self.bar.set_position(next - self.first);
        }
    }

    /// Takes the bar down while `action` writes results, in case they go to the same terminal.
    pub(super) fn aside<T>(&self, action: impl FnOnce() -> T) -> T {
        if std::io::stdout().is_terminal() { self.bar.suspend(action) } else { action() }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.ticker.take() {
            drop(stop);
            let _ = thread.join();
        }
        self.bar.finish_and_clear();
    }
}
