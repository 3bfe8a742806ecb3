//! `puzzlemill bench`: times reading, solving and formatting, by engine and thread count.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use clap::Args;
use clap::builder::PossibleValuesParser;
use rayon::ThreadPool;
use serde_json::{Value, json};

use super::flags::FormatFlag;
use super::generate::{self, Generator};
use super::input::Input;
use super::run::{Run, thread_pool};
use super::{PUZZLES, machine};
use crate::batch::Format;
use crate::batch::answers::{Plan, Solved, Solver, View};
use crate::batch::table::rounded;
use crate::simd::Simd;
use crate::size::Size;

/// No more passes are started for one record after this long.
const ENOUGH_TIME: Duration = Duration::from_secs(2);

#[derive(Args)]
pub(super) struct BenchFlags {
    /// The puzzle to time [default: all]
    #[arg(value_parser = PossibleValuesParser::new(PUZZLES.iter().map(|puzzle| puzzle.name)))]
    puzzle: Option<String>,
    /// Corpora to time it on, after the world for `world` [default: built-in ones]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The engines to time [default: all that suit each corpus]
    #[arg(long, value_name = "NAME", value_delimiter = ',', requires = "puzzle")]
    engine: Vec<String>,
    /// Timed passes for each record; fewer once they have taken two seconds
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..))]
    passes: u32,
    #[command(flatten)]
    format: FormatFlag,
}

/// A corpus, and the engines that can be timed on it.
pub(super) struct Workload {
    pub puzzles: Puzzles,
    pub engines: Vec<Contender>,
}

pub(super) enum Puzzles {
    /// The user's own. Every engine that is asked for runs on them.
    Files(Vec<PathBuf>),
    /// A name such as `uniform 13`, and the text. Only engines that suit it run on it.
    BuiltIn(&'static str, Arc<[u8]>),
}

impl Puzzles {
    /// What `generate --size SIZE --count COUNT --seed 1` prints.
    pub fn generated(
        run: &Run,
        name: &'static str,
        size: usize,
        count: u64,
        generator: &impl Generator,
    ) -> Result<Self> {
        Ok(Self::BuiltIn(name, generate::in_memory(run, Size::of(size), count, generator)?.into()))
    }
}

pub(super) struct Contender {
    pub name: &'static str,
    pub solver: Box<dyn Solver>,
    /// Whether it ends in reasonable time here, and so runs without being asked for.
    pub suits: bool,
}

pub(super) fn bench(run: &Run, flags: &BenchFlags) -> Result<()> {
    if let Some(stream) =
        flags.files.iter().find(|file| file.as_os_str() == "-" || file.exists() && !file.is_file() && !file.is_dir())
    {
        bail!("bench reads its input many times, so {} must be a file", stream.display());
    }
    let mut counts = if run.thread_counts.is_empty() { vec![1, run.threads()] } else { run.thread_counts.clone() };
    counts.dedup();
    let pools: Vec<ThreadPool> = counts.into_iter().map(thread_pool).collect::<Result<_>>()?;
    let (mut rows, mut disagreements) = (Vec::new(), Vec::new());
    for puzzle in PUZZLES.iter().filter(|puzzle| flags.puzzle.as_ref().is_none_or(|name| name == puzzle.name)) {
        for workload in (puzzle.workloads)(run, &flags.files)? {
            let mut reference = None;
            for engine in workload.chosen(&flags.engine)? {
                let timings: Vec<Timing> =
                    pools.iter().map(|pool| workload.time(run, pool, engine, flags.passes)).collect::<Result<_>>()?;
                let single = timings.iter().find(|timing| timing.threads == 1).map(Timing::median);
                for timing in &timings {
                    rows.push(timing.row(puzzle.name, workload.name(), engine.name, single));
                    // An engine that met a limit has claimed nothing about some puzzles.
                    let fingerprint =
                        (timing.solved.summary.overall().unknown == 0).then_some(timing.solved.fingerprint);
                    let Some(fingerprint) = fingerprint else { continue };
                    let (first, agreed) = *reference.get_or_insert((engine.name, fingerprint));
                    if agreed != fingerprint {
                        disagreements.push(format!("{first} and {} on {}", engine.name, workload.name()));
                    }
                }
            }
        }
    }
    run.write_table(flags.format.format, &rows);
    disagreements.dedup();
    if !disagreements.is_empty() {
        bail!("engines disagree, which is a bug in puzzlemill: {}", disagreements.join("; "));
    }
    Ok(())
}

impl Workload {
    fn name(&self) -> &str {
        match &self.puzzles {
            Puzzles::Files(files) if files.len() == 1 => files[0].to_str().unwrap_or("file"),
            Puzzles::Files(_) => "files",
            Puzzles::BuiltIn(name, _) => name,
        }
    }

    fn chosen(&self, asked: &[String]) -> Result<Vec<&Contender>> {
        let names: Vec<&str> = self.engines.iter().map(|engine| engine.name).collect();
        if let Some(unknown) = asked.iter().find(|name| !names.contains(&name.as_str())) {
            bail!("there is no engine named {unknown}: choose from {}", names.join(", "));
        }
        let wanted = |engine: &&Contender| match asked.iter().any(|name| name == engine.name) {
            true => engine.suits || matches!(self.puzzles, Puzzles::Files(_)),
            false => engine.suits && asked.is_empty(),
        };
        Ok(self.engines.iter().filter(wanted).collect())
    }

    fn time(&self, run: &Run, pool: &ThreadPool, engine: &Contender, passes: u32) -> Result<Timing> {
        let pass = |plan: &Plan<'_>| {
            let mut input = match &self.puzzles {
                Puzzles::Files(files) => Input::from_files(run, files, engine.solver.layout())?,
                Puzzles::BuiltIn(name, text) => Input::in_memory(name, text.clone(), engine.solver.layout()),
            };
            input.shows_progress = false;
            run.over_records_with(pool, input, |_| Ok(()), |chunk, (), part| plan.solve(chunk, part), |_| {})
        };
        let mut plan = Plan::new(&*engine.solver, View::Records(Format::Jsonl), false);
        // The first pass warms the caches and records the answers. The timed ones do just what `solve` does.
        plan.fingerprints = true;
        run.console.start_progress(None, "passes");
        run.console.detail(|| format!("{}, {}", self.name(), engine.name));
        let solved = pass(&plan)?;
        if solved.summary.invalid > 0 || solved.summary.sizes.is_empty() {
            bail!("bench needs a corpus of valid puzzles");
        }
        plan.fingerprints = false;
        machine::reset_peak_memory();
        let mut times: Vec<Duration> = Vec::new();
        while times.len() < passes as usize && times.iter().sum::<Duration>() < ENOUGH_TIME {
            let start = Instant::now();
            pass(&plan)?;
            times.push(start.elapsed());
        }
        times.sort();
        Ok(Timing { threads: pool.current_num_threads(), times, solved, peak_memory: machine::peak_memory() })
    }
}

struct Timing {
    threads: usize,
    /// Shortest first.
    times: Vec<Duration>,
    solved: Solved,
    peak_memory: Option<u64>,
}

impl Timing {
    fn median(&self) -> Duration {
        self.times[self.times.len() / 2]
    }

    fn row(&self, puzzle: &str, corpus: &str, engine: &str, one_thread: Option<Duration>) -> Value {
        let counts = self.solved.summary.overall();
        let rate = rounded(counts.total() as f64 / self.median().as_secs_f64(), 3);
        let spread = (self.times[self.times.len() - 1] - self.times[0]).div_duration_f64(self.median());
        json!({
            "puzzle": puzzle,
            "corpus": corpus,
            "engine": engine,
            "threads": self.threads,
            "puzzles": counts.total(),
            "solved": counts.solved,
            "unknown": counts.unknown,
            "puzzles_per_second": if rate >= 100.0 { json!(rate as u64) } else { json!(rate) },
            "spread": (spread * 100.0).round() / 100.0,
            "speedup": one_thread.map(|time| rounded(time.div_duration_f64(self.median()), 3)),
            "peak_mib": self.peak_memory.map(|bytes| bytes.div_ceil(1 << 20)),
            "simd": Simd::current().name(),
        })
    }
}
