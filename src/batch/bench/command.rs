//! Runs another program on a corpus.

use std::io::{self, Read, Write};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use crossbeam::channel::{Receiver, RecvTimeoutError, bounded};
use web_time::Instant;

use super::corpus::Text;
use super::row::Status;
use crate::error::{Context, Result};
use crate::{Limit, Limits};

/// How often the limits are looked at while the program runs.
const WATCH_INTERVAL: Duration = Duration::from_millis(20);
/// How many of the last bytes of a stream are shown.
const LAST_BYTES: usize = 64 << 10;
/// How many of the last lines of standard output are shown. Most of what comes before them is answers.
const LAST_LINES: usize = 10;

/// One run of a program.
pub(super) struct Run {
    pub time: Duration,
    /// The status of a program that did not end well, and the words for what it did.
    pub failure: Option<(Status, String)>,
    pub output: Text,
    /// The end of its standard error.
    errors: Vec<u8>,
}

impl Run {
    /// The ends of the program's two streams, each on lines of its own under a heading.
    pub fn last_words(&self) -> String {
        let streams = [("output", self.output.as_ref(), LAST_LINES), ("error", &self.errors[..], usize::MAX)];
        let mut words = String::new();
        for (name, bytes, most) in streams {
            let text = String::from_utf8_lossy(&bytes[bytes.len().saturating_sub(LAST_BYTES)..]).replace('\t', "    ");
            let lines: Vec<&str> = text.trim_end().lines().collect();
            if !lines.is_empty() {
                let last = &lines[lines.len().saturating_sub(most)..];
                words += &format!("\nIts standard {name} ended with:\n  {}", last.join("\n  "));
            }
        }
        words
    }
}

#[cfg(not(windows))]
fn shell(line: &str) -> Command {
    let mut command = Command::new("sh");
    command.args(["-c", line]);
    command
}

/// `cmd` does not undo the escapes that `Command::arg` adds. With `/S` it strips just the outer pair of quotes.
#[cfg(windows)]
fn shell(line: &str) -> Command {
    let mut command = Command::new("cmd");
    std::os::windows::process::CommandExt::raw_arg(&mut command, format!("/S /C \"{line}\""));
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

/// Reads a stream to its end, and keeps at least its last [`LAST_BYTES`].
fn read_tail(mut stream: impl Read, bytes: &mut Vec<u8>) -> io::Result<()> {
    while stream.by_ref().take(LAST_BYTES as u64).read_to_end(bytes)? > 0 {
        bytes.drain(..bytes.len().saturating_sub(LAST_BYTES));
    }
    Ok(())
}

/// Serves one stream of a program, and appends what it reads.
type Transfer = Box<dyn FnOnce(&mut Vec<u8>) -> io::Result<()> + Send>;

/// Runs `transfer` on a thread of its own, which sends what was read even if the stream then failed.
fn in_background(transfer: Transfer) -> Receiver<Vec<u8>> {
    let (sender, receiver) = bounded(1);
    std::thread::spawn(move || {
        let mut bytes = Vec::new();
        let _ = transfer(&mut bytes);
        sender.send(bytes)
    });
    receiver
}

/// Has the shell run `line` with `corpus` on its standard input. An error is ours, and never the program's.
pub(super) fn run(line: &str, corpus: &Text, limits: &Limits) -> Result<Run> {
    let mut command = shell(line);
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let (start, budget) = (Instant::now(), limits.start());
    let mut child = command.spawn().context("cannot start a shell")?;
    let (Some(mut stdin), Some(stdout), Some(stderr)) = (child.stdin.take(), child.stdout.take(), child.stderr.take())
    else {
        unreachable!("all three are piped")
    };
    let (most, corpus) = ((64 << 20) + 64 * corpus.as_ref().len() as u64, corpus.clone());
    // A program that stops reading is judged by what it prints.
    in_background(Box::new(move |_| stdin.write_all(corpus.as_ref())));
    let output = in_background(Box::new(move |bytes| stdout.take(most).read_to_end(bytes).map(drop)));
    let errors = in_background(Box::new(move |bytes| read_tail(stderr, bytes)));
    let mut answers: Option<Vec<u8>> = None;
    let ended = loop {
        match (&answers, budget.check_time()) {
            (_, Err(limit)) => break Err(limit),
            (Some(answers), _) if answers.len() as u64 == most => break Err(Limit::MEMORY),
            (Some(_), _) => match child.try_wait().context("cannot wait for the command")? {
                Some(status) => break Ok(status),
                None => std::thread::sleep(Duration::from_micros(20)),
            },
            (None, _) => match output.recv_timeout(WATCH_INTERVAL) {
                Err(RecvTimeoutError::Timeout) => {}
                read => answers = Some(read.unwrap_or_default()),
            },
        }
    };
    let time = start.elapsed();
    let failure = match ended.inspect_err(|_| stop(&mut child)) {
        Ok(status) if status.success() => None,
        Ok(status) => Some((Status::Crashed, format!("crashed ({status})"))),
        Err(Limit::TIME) => {
            Some((Status::Hung, "did not end in time, and was stopped; allow more with ‹timeout›".into()))
        }
        Err(Limit::MEMORY) => Some((Status::Hung, "printed far more than answers take, and was stopped".into())),
        Err(limit) => return Err(limit.into()),
    };
    // The wait is bounded, since a process that has left the group may hold a stream open.
    let rest = |stream: Receiver<_>| stream.recv_timeout(10 * WATCH_INTERVAL).unwrap_or_default();
    Ok(Run { time, failure, output: Text::new(answers.unwrap_or_else(|| rest(output))), errors: rest(errors) })
}
