//! `puzzlemill bench`: picks the corpora and the engines to time.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use clap::Args;
use puzzlemill::batch::{Benchmark, Corpus, Frontend, Generate, Input, Solve, Source};

use super::flags::FormatFlag;
use super::machine;
use super::run::Run;

const MAX_EARLIER_MIB: u64 = 16;

#[derive(Args)]
pub(super) struct BenchFlags {
    /// The puzzle to time [default: all]
    #[arg(index = 1)]
    pub puzzle: Option<String>,
    /// Corpora to time it on, after the world for `world` [default: built-in ones]
    #[arg(index = 2, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The engines to time [default: all that suit each corpus]
    #[arg(long, value_name = "NAME", value_delimiter = ',', requires = "puzzle")]
    engine: Vec<String>,
    /// Time and judge another program too. The shell runs CMD with the corpus on its standard input, for up to
    /// --timeout or a minute, and it prints answers as solve does
    #[arg(long, value_name = "CMD", requires = "puzzle")]
    command: Vec<String>,
    /// Give the ratio to each matching record of an earlier run, saved with --format jsonl
    #[arg(long, value_name = "FILE")]
    compare: Option<PathBuf>,
    /// Timed passes for each record; fewer once they have taken two seconds
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..))]
    passes: u32,
    #[command(flatten)]
    format: FormatFlag,
}

/// An engine's name, its solver, and whether it ends in reasonable time here, and so runs without being asked for.
pub(super) type Engine<S> = (&'static str, S, bool);

pub(super) struct Bench<'a> {
    pub run: &'a Run,
    /// The puzzle that is being timed.
    pub puzzle: &'static str,
    flags: &'a BenchFlags,
    benchmark: Benchmark,
}

impl<'a> Bench<'a> {
    pub fn new(run: &'a Run, flags: &'a BenchFlags) -> Result<Self> {
        let is_stream = |file: &&PathBuf| file.as_os_str() == "-" || file.exists() && !file.is_file() && !file.is_dir();
        if let Some(stream) = flags.files.iter().find(is_stream) {
            bail!("bench reads its input many times, so {} must be a file", stream.display());
        }
        let mut counts =
            if run.thread_counts.is_empty() { vec![1, run.runner.threads()] } else { run.thread_counts.clone() };
        counts.dedup();
        // Another program runs in a process group of its own, so a signal must be passed on to it.
        let runner = if flags.command.is_empty() { run.runner.clone() } else { run.cancel_on_interrupt() };
        let mut benchmark = Benchmark::new(&runner, &counts).with_passes(flags.passes).with_cpu(&machine::processor());
        if let Some(path) = &flags.compare {
            benchmark = benchmark
                .with_earlier(&runner.read_text(path, MAX_EARLIER_MIB)?)
                .with_context(|| path.display().to_string())?;
        }
        Ok(Self { run, puzzle: "", flags, benchmark })
    }

    pub fn files(&self) -> &'a [PathBuf] {
        &self.flags.files
    }

    /// Every engine that is asked for runs on the user's own files.
    pub fn on_files<S: Solve>(&mut self, files: &[PathBuf], engines: &[Engine<S>]) -> Result<()> {
        let (run, name) = (self.run, if let [file] = files { file.to_str().unwrap_or("file") } else { "files" });
        self.time(name, engines, true, || files.iter().map(|file| run.terminal.open(file)).collect())
    }

    /// On what `generate --size SIZE --count COUNT --seed 1` prints. Only engines that suit it run.
    pub fn on_drawn<S: Solve>(
        &mut self,
        name: &str,
        generator: &impl Generate,
        size: usize,
        count: u64,
        engines: &[Engine<S>],
    ) -> Result<()> {
        let mut text = Vec::new();
        self.run.runner.generate(generator, &Corpus::new(size, count, 1), &mut text)?;
        let text: Arc<[u8]> = text.into();
        self.time(name, engines, false, || Ok(vec![Source::text(name, text.clone())]))
    }

    fn time<S: Solve>(
        &mut self,
        corpus: &str,
        engines: &[Engine<S>],
        runs_any: bool,
        open: impl Fn() -> Result<Vec<Source>, puzzlemill::Error>,
    ) -> Result<()> {
        let (asked, names): (_, Vec<_>) = (&self.flags.engine, engines.iter().map(|engine| engine.0).collect());
        if let Some(unknown) = asked.iter().find(|name| !names.contains(&name.as_str())) {
            bail!("there is no engine named {unknown}: choose from {}", names.join(", "));
        }
        for (name, solver, suits) in engines {
            if if asked.iter().any(|asked| asked == name) { *suits || runs_any } else { *suits && asked.is_empty() } {
                self.benchmark.time([self.puzzle, corpus, name], solver, || open().map(Input::sources))?;
            }
        }
        for command in &self.flags.command {
            self.benchmark
                .time_command([self.puzzle, corpus, command], &engines[0].1, || open().map(Input::sources))?;
        }
        Ok(())
    }

    pub fn finish(self) -> Result<()> {
        self.run.raise(self.benchmark.finish(self.flags.format.format, self.run.out())?);
        Ok(())
    }
}
