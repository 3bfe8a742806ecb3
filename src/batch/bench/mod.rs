//! Times reading, solving and formatting, by engine and thread count.

mod memory;

use std::io::Write;
use std::time::Duration;

use serde_json::{Value, json};
use web_time::Instant;

use super::answers::View;
use super::format::Format;
use super::input::Input;
use super::runner::{Output, Runner};
use super::solver::Solve;
use super::summary::Counts;
use super::table::rounded;
use crate::error::{Result, ensure};
use crate::simd::Simd;

/// No more passes are started for one record after this long.
const ENOUGH_TIME: Duration = Duration::from_secs(2);

/// Times engines on the same corpora, and checks that they agree.
///
/// ```
/// use puzzlemill::batch::{Benchmark, Format, Input, Runner};
/// use puzzlemill::clock::{Engine, Solver};
///
/// let mut benchmark = Benchmark::new(&Runner::new(), &[1]).with_passes(1);
/// for (name, engine) in [("search", Engine::Search), ("dp", Engine::Dp)] {
///     benchmark.time(["clock", "one clock", name], &Solver::default().with_engine(engine), || Ok(Input::text("221132")))?;
/// }
/// benchmark.finish(Format::Text, std::io::stdout())?;
/// # Ok::<(), puzzlemill::Error>(())
/// ```
pub struct Benchmark {
    runners: Vec<Runner>,
    passes: u32,
    rows: Vec<Value>,
    /// The first engine to decide all of the current corpus, and its fingerprint.
    reference: Option<([String; 3], u64)>,
    disagreements: Vec<String>,
}

impl Benchmark {
    /// Times each engine once for each of `threads`, under the limits of `runner`.
    pub fn new(runner: &Runner, threads: &[usize]) -> Self {
        let runners = threads.iter().map(|&threads| runner.clone().with_threads(threads)).collect();
        Self { runners, passes: 5, rows: Vec::new(), reference: None, disagreements: Vec::new() }
    }

    /// Times up to this many passes for each record, by default 5, and takes their median.
    #[must_use]
    pub fn with_passes(self, passes: u32) -> Self {
        Self { passes: passes.max(1), ..self }
    }

    /// Times one engine on one corpus, which `input` gives anew for each pass. `names` are the puzzle, the corpus
    /// and the engine. Give the engines of a corpus one after another. It fails if a puzzle is invalid.
    pub fn time<'a, S: Solve<Puzzle: 'a>>(
        &mut self,
        names: [&str; 3],
        solver: &S,
        input: impl Fn() -> Result<Input<'a, S::Puzzle>>,
    ) -> Result<()> {
        let time = |runner: &Runner| {
            let mut plan = runner.plan(solver, View::Records(Format::Jsonl), false);
            let pass = |plan: &_| runner.solve_by(plan, solver, input()?, &mut Output::none(), &mut |_| Ok(()));
            // The first pass warms the caches and records the answers. The timed ones do just what `solve` does.
            plan.fingerprints = true;
            runner.frontend().detail(&|| format!("{}, {}", names[1], names[2]));
            let solved = pass(&plan)?;
            let counts = solved.summary.overall();
            ensure!(counts.invalid == 0 && counts.total() > 0, "bench needs a corpus of valid puzzles");
            plan.fingerprints = false;
            memory::reset_peak();
            let mut times: Vec<Duration> = Vec::new();
            while times.len() < self.passes as usize && times.iter().sum::<Duration>() < ENOUGH_TIME {
                let start = Instant::now();
                pass(&plan)?;
                times.push(start.elapsed());
            }
            times.sort();
            Ok(Timing {
                threads: runner.threads(),
                times,
                counts,
                fingerprint: solved.fingerprint,
                peak: memory::peak(),
            })
        };
        let timings: Vec<Timing> = self.runners.iter().map(time).collect::<Result<_>>()?;
        let single = timings.iter().find(|timing| timing.threads == 1).map(Timing::median);
        self.reference.take_if(|(first, _)| first[..2] != names[..2]);
        for timing in &timings {
            self.rows.push(timing.row(names, single));
            // An engine that met a limit has claimed nothing about some puzzles.
            if timing.counts.unknown == 0 {
                let (first, agreed) = self.reference.get_or_insert((names.map(str::to_owned), timing.fingerprint));
                let differs = *agreed != timing.fingerprint;
                self.disagreements.extend(differs.then(|| format!("{} and {} on {}", first[2], names[2], names[1])));
            }
        }
        Ok(())
    }

    /// Writes a record for each engine and thread count, and then fails if engines disagreed.
    pub fn finish(mut self, format: Format, mut out: impl Write + Send) -> Result<()> {
        Runner::new().output(&mut out).write_table(format, &self.rows)?;
        self.disagreements.dedup();
        ensure!(self.disagreements.is_empty(), "engines disagree, which is a bug: {}", self.disagreements.join("; "));
        Ok(())
    }
}

struct Timing {
    threads: usize,
    /// Shortest first.
    times: Vec<Duration>,
    counts: Counts,
    fingerprint: u64,
    peak: Option<u64>,
}

impl Timing {
    fn median(&self) -> Duration {
        self.times[self.times.len() / 2]
    }

    fn row(&self, [puzzle, corpus, engine]: [&str; 3], one_thread: Option<Duration>) -> Value {
        let counts = &self.counts;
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
            "peak_mib": self.peak.map(|bytes| bytes.div_ceil(1 << 20)),
            "simd": Simd::current().name(),
        })
    }
}
