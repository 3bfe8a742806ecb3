//! Standard error: messages, and the progress bar.

use std::fmt::Display;
use std::io::{IsTerminal, Write, stderr};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use indicatif::{HumanCount, ProgressBar, ProgressDrawTarget, ProgressState, ProgressStyle};

use crate::text::printable;

/// A run shorter than this shows no bar.
const BAR_DELAY: Duration = Duration::from_millis(250);

pub(super) struct Console {
    quiet: bool,
    bar: Mutex<Option<ProgressBar>>,
    puzzles: Arc<AtomicU64>,
}

/// A poisoned lock means that a panic is already being reported, and what these locks guard stays usable.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Console {
    pub fn new(quiet: bool) -> Self {
        Self { quiet, bar: Mutex::new(None), puzzles: Arc::default() }
    }

    pub fn error(&self, message: impl Display) {
        self.say("error", message);
    }

    pub fn warning(&self, message: impl Display) {
        if !self.quiet {
            self.say("warning", message);
        }
    }

    pub fn note(&self, message: impl Display) {
        if !self.quiet {
            self.say("note", message);
        }
    }

    fn say(&self, label: &str, message: impl Display) {
        let lines: Vec<String> = message.to_string().lines().map(|line| printable(line).into_owned()).collect();
        // With standard error gone there is nowhere left to complain.
        let _ = self.without_bar(|| stderr().write_all(format!("{label}: {}\n", lines.join("\n")).as_bytes()));
    }

    /// Takes the bar off the terminal while `write` uses it.
    pub fn without_bar<R>(&self, write: impl FnOnce() -> R) -> R {
        let bar = lock(&self.bar).clone();
        match bar {
            Some(bar) => bar.suspend(write),
            None => write(),
        }
    }

    /// Starts a bar that runs to `length`, or a spinner if that is not known. `noun` names what is counted.
    pub fn start_progress(&self, length: Option<u64>, noun: &'static str) {
        if self.quiet || !stderr().is_terminal() {
            return;
        }
        self.puzzles.store(0, Relaxed);
        let puzzles = self.puzzles.clone();
        let done = move |state: &ProgressState, out: &mut dyn std::fmt::Write| {
            let count = puzzles.load(Relaxed);
            let rate = count as f64 / state.elapsed().as_secs_f64();
            let rate = if rate < 100.0 { format!("{rate:.1}") } else { HumanCount(rate as u64).to_string() };
            let _ = write!(out, "{} {noun}, {rate}/s", HumanCount(count));
        };
        let template = match length {
            Some(_) => "{bar:20} {percent:>3}% {done}, {eta} left {wide_msg}",
            None => "{spinner} {done}, {elapsed} so far {wide_msg}",
        };
        let style = ProgressStyle::with_template(template).expect("the template is valid").with_key("done", done);
        let bar = ProgressBar::with_draw_target(length, ProgressDrawTarget::hidden()).with_style(style);
        *lock(&self.bar) = Some(bar.clone());
        std::thread::spawn(move || {
            std::thread::sleep(BAR_DELAY);
            bar.set_draw_target(ProgressDrawTarget::stderr());
            bar.enable_steady_tick(Duration::from_millis(100));
        });
    }

    /// Counts `puzzles` more as done, and moves the bar to `position`.
    pub fn advance(&self, puzzles: u64, position: u64) {
        self.puzzles.fetch_add(puzzles, Relaxed);
        if let Some(bar) = &*lock(&self.bar) {
            bar.set_position(position.max(bar.position()));
        }
    }

    /// Says beside the bar how one long search is going. `detail` is called only if there is a bar.
    pub fn detail(&self, detail: impl FnOnce() -> String) {
        if let Some(bar) = &*lock(&self.bar) {
            bar.set_message(detail());
        }
    }

    pub fn end_progress(&self) {
        if let Some(bar) = lock(&self.bar).take() {
            bar.finish_and_clear();
        }
    }
}
