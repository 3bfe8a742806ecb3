//! Runs another program on a corpus.

use std::fmt;
use std::io::{self, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::time::Duration;

use crossbeam::channel::{RecvTimeoutError, bounded};

use crate::error::{Context, Result};
use crate::{Limit, Limits};

/// How often the limits are looked at while the program runs.
const WATCH_INTERVAL: Duration = Duration::from_millis(20);

#[derive(Clone)]
pub(super) enum Failure {
    /// How it ended, and the last line of its standard error.
    Crashed(String),
    TimedOut,
    Endless,
}

impl Failure {
    pub fn status(&self) -> &'static str {
        match self {
            Self::Crashed(_) => "crashed",
            Self::TimedOut | Self::Endless => "hung",
        }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Crashed(how) => write!(f, "crashed: {how}"),
            Self::TimedOut => f.write_str("did not end in time, and was stopped; allow more with ‹timeout›"),
            Self::Endless => f.write_str("printed far more than answers take, and was stopped"),
        }
    }
}

fn shell(line: &str) -> Command {
    let mut command = Command::new(if cfg!(windows) { "cmd" } else { "sh" });
    command.args([if cfg!(windows) { "/C" } else { "-c" }, line]);
    command
}

/// Stops the program with all that it has started, such as the rest of a pipeline.
fn stop(child: &mut Child) {
    let line = if cfg!(windows) {
        format!("taskkill /F /T /PID {}", child.id())
    } else {
        format!("kill -s KILL -- -{}", child.id())
    };
    // Each of these fails only if there is nothing left to stop.
    let _ = (shell(&line).output(), child.kill(), child.wait());
}

/// What `line` prints when it is given `corpus`. The outer error is this program's own.
pub(super) fn run(line: &str, corpus: &Arc<[u8]>, limits: &Limits) -> Result<Result<Vec<u8>, Failure>> {
    let mut command = shell(line);
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .context("cannot start a shell")?;
    let (Some(mut stdin), Some(stdout), Some(mut stderr)) =
        (child.stdin.take(), child.stdout.take(), child.stderr.take())
    else {
        unreachable!("all three are piped")
    };
    let (most, corpus, budget) = ((64 << 20) + 64 * corpus.len() as u64, corpus.clone(), limits.start());
    let ((printed, output), (complained, complaint)) = (bounded(1), bounded(1));
    // A program that stops reading is judged by what it prints.
    std::thread::spawn(move || stdin.write_all(&corpus));
    std::thread::spawn(move || {
        let mut bytes = Vec::new();
        printed.send(stdout.take(most).read_to_end(&mut bytes).map(|_| bytes))
    });
    std::thread::spawn(move || {
        let mut bytes = Vec::new();
        let _ =
            stderr.by_ref().take(1 << 16).read_to_end(&mut bytes).and_then(|_| io::copy(&mut stderr, &mut io::sink()));
        complained.send(bytes)
    });
    let mut answers: Option<Vec<u8>> = None;
    let ended = loop {
        match (&answers, budget.check_time()) {
            (_, Err(limit)) => break Err(limit),
            (Some(answers), _) if answers.len() as u64 == most => break Err(Limit::MEMORY),
            (Some(_), _) => match child.try_wait().context("cannot wait for the command")? {
                Some(status) => break Ok(status),
                None => std::thread::sleep(Duration::from_micros(100)),
            },
            (None, _) => match output.recv_timeout(WATCH_INTERVAL) {
                Err(RecvTimeoutError::Timeout) => {}
                read => answers = Some(read.ok().and_then(Result::ok).unwrap_or_default()),
            },
        }
    };
    match ended.inspect_err(|_| stop(&mut child)) {
        Ok(status) if status.success() => Ok(Ok(answers.unwrap_or_default())),
        Ok(status) => {
            let complaint = complaint.recv_timeout(10 * WATCH_INTERVAL).unwrap_or_default();
            let last = String::from_utf8_lossy(&complaint)
                .lines()
                .rfind(|line| !line.trim().is_empty())
                .map(crate::text::quoted);
            Ok(Err(Failure::Crashed(last.map_or(status.to_string(), |last| format!("{status}, after {last}")))))
        }
        Err(Limit::TIME) => Ok(Err(Failure::TimedOut)),
        Err(Limit::MEMORY) => Ok(Err(Failure::Endless)),
        Err(limit) => Err(limit.into()),
    }
}
