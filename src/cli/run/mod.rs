//! One run of the command: its threads, limits, output and exit status.

mod files;
mod parallel;
mod report;
mod sink;

use std::io::{self, IsTerminal};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use clap::{ArgMatches, Command, FromArgMatches};
use rayon::ThreadPool;

use self::files::Files;
pub(super) use self::parallel::Extent;
use self::report::Ledger;
use super::console::{Console, lock};
use super::flags::RunFlags;
use super::machine;
use super::output::Output;
use crate::Limits;
use crate::draw::Pen;
use crate::simd::Simd;

/// How a run ends, mildest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Exit {
    Decided,
    Unknown,
    Rejected,
    Failed,
}

impl Exit {
    pub fn code(self) -> u8 {
        match self {
            Self::Decided => 0,
            Self::Rejected => 1,
            Self::Failed => 2,
            Self::Unknown => 3,
        }
    }
}

pub(super) struct Run {
    /// For each puzzle's search.
    pub limits: Limits,
    pub console: Arc<Console>,
    /// Colours if the output is a terminal that wants them.
    pub pen: Pen,
    /// As given, which only `bench` lets be several.
    pub thread_counts: Vec<usize>,
    pool: ThreadPool,
    output: Arc<Mutex<Option<Output>>>,
    to_terminal: bool,
    usage: String,
    exit: Mutex<Exit>,
    files: Mutex<Files>,
    ledger: Mutex<Ledger>,
}

pub(super) fn thread_pool(threads: usize) -> Result<ThreadPool> {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().context("cannot start the threads")
}

impl Run {
    pub fn new(command: &mut Command, matches: &ArgMatches) -> Result<Self> {
        let flags = RunFlags::from_arg_matches(matches)?;
        let thread_counts: Vec<usize> = flags.threads.iter().map(|&count| count.into()).collect();
        if thread_counts.len() > 1 && matches.subcommand_name() != Some("bench") {
            bail!("--threads takes one number here; only bench takes a list");
        }
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        Simd::cap(flags.simd.cap());
        let mut limits = Limits::default();
        if let Some(bytes) = flags.max_memory.or_else(|| Some(machine::usable_memory()? / 2)) {
            limits = limits.with_max_memory(bytes);
        }
        let (mut names, mut verb, mut given) = (Vec::new(), command, matches);
        while let Some((name, inner)) = given.subcommand() {
            (verb, given) = (verb.find_subcommand_mut(name).context("unknown verb")?, inner);
            names.push(name);
        }
        let to_terminal = flags.output.is_none() && io::stdout().is_terminal();
        let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
        let plain = is_set("NO_COLOR") || std::env::var_os("TERM").is_some_and(|term| term == "dumb");
        let run = Self {
            limits: flags.timeout.map_or(limits, |timeout| limits.with_timeout(timeout)),
            console: Arc::new(Console::new(flags.quiet)),
            pen: Pen { colour: to_terminal && !plain },
            pool: thread_pool(thread_counts.iter().copied().max().unwrap_or_else(cores))?,
            thread_counts,
            output: Arc::new(Mutex::new(Some(match &flags.output {
                Some(path) => Output::create(path)?,
                None => Output::standard(),
            }))),
            to_terminal,
            usage: verb.render_usage().to_string(),
            exit: Mutex::new(Exit::Decided),
            files: Mutex::new(Files::writing(flags.output.as_deref())),
            ledger: Mutex::new(Ledger::new(names.join(" "), verb, given)),
        };
        run.stop_cleanly_on_interrupt();
        Ok(run)
    }

    /// Lets the chunk that is being written end, so that the output stops after a whole record.
    fn stop_cleanly_on_interrupt(&self) {
        const PATIENCE: Duration = Duration::from_secs(2);
        let (console, output) = (self.console.clone(), self.output.clone());
        // This fails if interrupts are being ignored, as in a background job, and then they stay so.
        let _ = ctrlc::try_set_handler(move || {
            let start = Instant::now();
            // Whoever reads the output may have stopped, and the write with it.
            while start.elapsed() < PATIENCE {
                if let Ok(mut output) = output.try_lock() {
                    leave(&console, &mut output, 130);
                }
                std::thread::yield_now();
            }
            std::process::exit(130);
        });
    }

    pub fn threads(&self) -> usize {
        self.pool.current_num_threads()
    }

    pub fn pool(&self) -> &ThreadPool {
        &self.pool
    }

    pub fn writes_to_pipe(&self) -> bool {
        !self.to_terminal
            && lock(&self.output).as_ref().is_some_and(Output::is_direct)
            && !lock(&self.files).writes_to_file()
    }

    pub fn usage(&self) -> &str {
        &self.usage
    }

    pub fn exit(&self) -> Exit {
        *lock(&self.exit)
    }

    /// Makes the exit status at least as grave as `exit`.
    pub fn raise(&self, exit: Exit) {
        let mut current = lock(&self.exit);
        *current = exit.max(*current);
    }

    /// Writes whole records. A failure ends the process here: other threads may be waiting for input, or deep in a
    /// search whose result has nowhere to go.
    pub fn write(&self, bytes: &[u8]) {
        if bytes.is_empty() {
            return;
        }
        lock(&self.ledger).wrote(bytes);
        let mut output = lock(&self.output);
        let mut write = || output.as_mut().map_or(Ok(()), |output| output.write(bytes));
        let Err(error) = (if self.to_terminal { self.console.without_bar(write) } else { write() }) else { return };
        *output = None;
        if error.kind() == io::ErrorKind::BrokenPipe {
            leave(&self.console, &mut output, Exit::Decided.code());
        }
        self.console.error(format_args!("cannot write the output: {error}"));
        leave(&self.console, &mut output, Exit::Failed.code());
    }

    pub fn commit(&self) -> Result<()> {
        lock(&self.output).take().map_or(Ok(()), Output::commit)
    }

    pub fn abandon(&self, error: &anyhow::Error) -> ! {
        self.console.error(format_args!("{error:#}"));
        leave(&self.console, &mut lock(&self.output), Exit::Failed.code())
    }
}

fn leave(console: &Console, output: &mut Option<Output>, status: u8) -> ! {
    console.end_progress();
    if let Some(path) = output.take().and_then(Output::keep_partial) {
        console.note(format_args!("the results so far are in {}", path.display()));
    }
    std::process::exit(status.into())
}
