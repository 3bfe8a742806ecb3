//! Standard error: messages, and the progress bar.

use std::fmt::Display;
use std::io::{IsTerminal, Write, stderr};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use indicatif::{HumanCount, ProgressBar, ProgressDrawTarget, ProgressState, ProgressStyle};

use puzzlemill::batch::Progress;
use puzzlemill::printable;

/// A run shorter than this shows no bar.
const BAR_DELAY: Duration = Duration::from_millis(250);

/// The places that a bar has.
const BAR_LENGTH: u64 = 1 << 24;

pub(super) struct Console {
    quiet: bool,
    shows_progress: AtomicBool,
    bar: Mutex<Option<ProgressBar>>,
    puzzles: Arc<AtomicU64>,
}

/// A poisoned lock means that a panic is already being reported, and what these locks guard stays usable.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Console {
    pub fn new(quiet: bool) -> Self {
        Self {
            quiet,
            shows_progress: AtomicBool::new(!quiet && stderr().is_terminal()),
            bar: Mutex::new(None),
            puzzles: Arc::default(),
        }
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

    pub fn hide_progress(&self) {
        self.shows_progress.store(false, Relaxed);
    }

    pub fn progress(&self, Progress { noun, done, share, .. }: Progress) {
        if self.shows_progress.load(Relaxed) {
            self.puzzles.store(done, Relaxed);
            let mut bar = lock(&self.bar);
            let bar = bar.get_or_insert_with(|| self.start_bar(share.map(|_| BAR_LENGTH), noun));
            bar.set_position((share.unwrap_or(0.0) * BAR_LENGTH as f64) as u64);
        }
    }

    /// A bar that runs to `length`, or a spinner if that is not known. `noun` names what is counted.
    fn start_bar(&self, length: Option<u64>, noun: &'static str) -> ProgressBar {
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
        let delayed = bar.clone();
        std::thread::spawn(move || {
            std::thread::sleep(BAR_DELAY);
            delayed.set_draw_target(ProgressDrawTarget::stderr());
            delayed.enable_steady_tick(Duration::from_millis(100));
        });
        bar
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
