//! Runs a job on other threads, while the caller's looks after Python: signals, and the progress callback.

use std::collections::BTreeMap;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use puzzlemill::batch::{Frontend, Progress, Runner, Severity};
use puzzlemill::{Cancel, Error, Limits, name_settings};
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;

use crate::request::Request;

const WATCH_INTERVAL: Duration = Duration::from_millis(50);
const MOST_THREADS: usize = 4096;

#[derive(Default)]
struct Listener {
    cancel: Cancel,
    heard: Mutex<Heard>,
}

#[derive(Default)]
struct Heard {
    progress: Option<Progress>,
    warnings: Vec<String>,
    /// The first bad input, which ends the job.
    error: Option<String>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn keyword(setting: &str) -> Option<String> {
    Some(setting.replace("glyph_guess", "glyph.guess").replace("world_lint", "world.lint"))
}

pub fn value_error(error: impl std::fmt::Display) -> PyErr {
    PyValueError::new_err(name_settings(&error.to_string(), keyword).into_owned())
}

impl Frontend for Listener {
    fn say(&self, severity: Severity, message: &str) {
        match severity {
            Severity::Note => {}
            // A limit is told by the status.
            Severity::Warning if message.starts_with("unknown: ") => {}
            Severity::Warning => lock(&self.heard).warnings.push(message.to_owned()),
            _ => {
                lock(&self.heard).error.get_or_insert_with(|| message.to_owned());
                self.cancel.cancel();
            }
        }
    }

    fn progress(&self, progress: Progress) {
        lock(&self.heard).progress = Some(progress);
    }

    fn setting(&self, setting: &str) -> Option<String> {
        keyword(setting)
    }
}

/// A runner whose threads outlive the call. A forked process has none of its parent's, and so gets its own.
fn runner(threads: usize) -> Runner {
    static RUNNERS: Mutex<BTreeMap<(u32, usize), Runner>> = Mutex::new(BTreeMap::new());
    lock(&RUNNERS).entry((std::process::id(), threads)).or_insert_with(|| Runner::new().with_threads(threads)).clone()
}

fn limits(request: &Request) -> PyResult<Limits> {
    let mut limits = Limits::default();
    if let Some(seconds) = request.timeout {
        let timeout = Duration::try_from_secs_f64(seconds).ok().filter(|timeout| !timeout.is_zero());
        limits = limits.with_timeout(timeout.ok_or_else(|| value_error("timeout: give seconds above 0"))?);
    }
    match request.max_memory {
        Some(mib) if mib <= 0.0 => Err(value_error("max_memory: give MiB above 0")),
        Some(mib) => Ok(limits.with_max_memory((mib * f64::from(1 << 20)) as u64)),
        None => Ok(limits),
    }
}

/// The result of `job`, and its warnings. `progress` is called with the puzzles done, and their total if known.
pub fn supervise<T: Send>(
    py: Python<'_>,
    request: &Request,
    progress: Option<&Bound<'_, PyAny>>,
    job: impl FnOnce(&Runner) -> Result<T, Error> + Send,
) -> PyResult<(T, Vec<String>)> {
    let (listener, threads) = (Arc::new(Listener::default()), request.threads.map_or(0, |count| count.get().into()));
    if threads > MOST_THREADS {
        return Err(value_error(format!("threads: give at most {MOST_THREADS}")));
    }
    let runner =
        runner(threads).with_limits(limits(request)?.with_cancel(&listener.cancel)).with_frontend(listener.clone());
    let report = || {
        let heard = lock(&listener.heard).progress.take();
        progress.zip(heard).map_or(Ok(()), |(call, heard)| call.call1((heard.done, heard.total)).map(drop))
    };
    let result = std::thread::scope(|scope| {
        let (running, ended) = channel::<()>();
        let worker = std::thread::Builder::new().spawn_scoped(scope, move || {
            let _running = running;
            job(&runner)
        })?;
        let (ended, mut watched) = (Mutex::new(ended), Ok(()));
        while watched.is_ok()
            && py.detach(|| lock(&ended).recv_timeout(WATCH_INTERVAL)) == Err(RecvTimeoutError::Timeout)
        {
            watched = py.check_signals().and_then(|()| report()).inspect_err(|_| listener.cancel.cancel());
        }
        let result = py.detach(|| worker.join());
        watched.and_then(|()| {
            result.map_err(|_| PyRuntimeError::new_err("the solver failed, which is a bug in puzzlemill"))
        })
    })?;
    report()?;
    let Heard { warnings, error, .. } = std::mem::take(&mut *lock(&listener.heard));
    error.map_or_else(|| result.map_err(value_error), |error| Err(value_error(error))).map(|result| (result, warnings))
}
