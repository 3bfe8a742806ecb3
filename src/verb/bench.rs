//! The verb `bench`: it picks the corpora and the engines to time.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Mutex;

use super::setting::{choices, options};
use super::shared::{FormatOption, GENERATING, RunOptions, SeedOption};
use super::{Call, Given, Host, Puzzle, Verb};
use crate::batch::bench::corpus::{Bounded, Held, Label, Referee};
use crate::batch::bench::engine::Timed;
use crate::batch::runner::{lock, was_cancelled};
use crate::batch::{Benchmark, Corpus, Generate, Input, Runner, Severity, Solve, Source};
use crate::error::{Context, Error, Result, bail, ensure};
use crate::{Limit, Size, Sizes};

const MAX_EARLIER_MIB: u64 = 16;

/// What is done to each puzzle.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Job(pub &'static str);

const SOLVE: Job = Job("solve");

choices!(Job, "JOB" {
    "solve" => SOLVE, "Find one answer";
    "count" => Job("count"), "Count the solutions of clocks or glyph sets";
    "explore" => Job("explore"), "Visit every position of golem levels";
    "stress" => Job("stress"), "Try every shift pattern of up to two steps on mazes";
});

options! {
    pub(crate) struct BenchOptions {
        /// The puzzle to time: clock, maze, golem, glyph or world [default: all]
        puzzle: Option<String> = positional().value("PUZZLE"),
        /// The files of the corpus, or `-` for standard input, after the world for `world` [default: built-in corpora]
        files: Vec<PathBuf> = positional(),
        /// The work to time [default: solve, and every job if nothing else is chosen]
        job: Option<Job>,
        /// The engines to time, with commas between them [default: all that suit each corpus]
        engine: Vec<String> = value("NAME").requires(&["puzzle"]),
        /// Time and judge another program; give it once for each. The shell runs CMD with the corpus on its standard
        /// input, for up to the timeout or a minute, and it prints answers as solve does
        command: Vec<String> = value("CMD").requires(&["puzzle"]),
        /// Time each puzzle on its own, and run a command once for each
        per_puzzle: bool = requires(&["files", "size"]).conflicts(&["compare", "passes"]),
        /// Print only each engine's puzzles decided, median time and PAR-2 score
        summary: bool = requires(&["per_puzzle"]),
        /// Give the ratio to each matching record of an earlier run, saved as JSON Lines
        compare: Option<PathBuf>,
        /// End with status 1 if a ratio is under this, such as 0.8
        fail_below: Option<f64> = value("RATIO").requires(&["compare"]),
        /// Timed passes for each record; a built-in engine also fills 0.2 s [default: 5, or fewer after two seconds]
        passes: Option<u64> = within(1, u32::MAX as u64),
        /// Chart time by size, speed by threads, or the puzzles decided within each time
        svg: Option<PathBuf> = written(),
        format: FormatOption,
        /// Time what generate writes, with a record for each size: 13, 30x17, each of 5..9 or 10..100:10, or a list
        size: Option<Sizes> = requires(&["puzzle"]).conflicts(&["files"]).heading(GENERATING),
        /// How many to make, of each size
        count: u64 = short('n').default("100").least(1).requires(&["size"]).heading(GENERATING),
        seed: SeedOption = requires(&["size"]).heading(GENERATING),
        /// How the puzzles are made, such as uniform or planted [default: that of generate]
        kind: Option<String> = value("KIND").requires(&["size"]).heading(GENERATING),
    }
}

/// An engine's name, its solver, and whether it ends in reasonable time here, and so runs without being asked for.
pub(crate) type Engine<S> = (&'static str, S, bool);

/// A corpus that `bench` has built in: its name, its generator, its size and its count.
pub(crate) type BuiltIn<'a, P> = (&'a str, &'a dyn Generate<Puzzle = P>, (usize, u64));

pub(crate) struct Bench<'a> {
    pub call: &'a Call<'a>,
    /// The puzzle that is being timed.
    pub puzzle: &'a Puzzle,
    job: Job,
    options: &'a BenchOptions,
    benchmark: Benchmark,
    /// Whether any corpus has been timed, or passed over for want of an engine that suits it.
    has_run: bool,
}

impl BenchOptions {
    /// `heavy_job` times the job other than `solve` that the puzzle in hand has, if any.
    pub fn time(
        mut self,
        call: &Call<'_>,
        puzzles: &[Puzzle],
        heavy_job: fn(&mut Bench<'_>) -> Result<()>,
    ) -> Result<()> {
        let chosen: Vec<_> =
            puzzles.iter().filter(|puzzle| self.puzzle.as_ref().is_none_or(|name| name == puzzle.name)).collect();
        let names: Vec<_> = puzzles.iter().map(|puzzle| puzzle.name).collect();
        ensure!(!chosen.is_empty(), "there is no such puzzle: choose from {}", names.join(", "));
        if self.size.is_some() {
            generate_verb(chosen[0])?;
            self.files.push("-".into());
        }
        let is_chosen = !(self.files.is_empty() && self.engine.is_empty() && self.command.is_empty());
        self.job = self.job.or(is_chosen.then_some(SOLVE));
        ensure!(self.command.is_empty() || self.job == Some(SOLVE), "‹command› can be judged only on ‹job› solve");
        let benchmark = self.benchmark(call)?;
        if self.files.is_empty() {
            call.runner.say(Severity::Note, "timing the built-in corpora; for your own, name a file, `-` or a ‹size›");
        }
        let mut bench = Bench { call, puzzle: chosen[0], job: SOLVE, options: &self, benchmark, has_run: false };
        let timed = chosen.into_iter().try_for_each(|puzzle| {
            (bench.puzzle, bench.job) = (puzzle, SOLVE);
            if self.job.is_none_or(|job| job == SOLVE) {
                (puzzle.bench)(&mut bench)?;
            }
            heavy_job(&mut bench)
        });
        if was_cancelled(timed)? {
            // The corpora that were timed to their end keep their records.
            bench.benchmark.finish(self.format.format, call.out())?;
            return Err(Limit::CANCELLED.into());
        }
        ensure!(bench.has_run, "{} has no ‹job› {}", bench.puzzle.name, self.job.unwrap_or(SOLVE).0);
        let chart = bench.benchmark.chart();
        bench.benchmark.finish(self.format.format, call.out())?;
        call.host.chart(self.svg.as_deref(), &|| chart.clone())
    }

    fn benchmark(&self, call: &Call<'_>) -> Result<Benchmark> {
        let mut threads = call.given().read::<RunOptions>()?.threads;
        if threads.is_empty() {
            threads = vec![1, if self.per_puzzle { 1 } else { call.runner.threads() }];
        }
        threads.dedup();
        let runner = call.host.interruptible(call.runner.clone());
        let mut benchmark = Benchmark::new(&runner, &threads).with_cpu(&call.host.processor());
        if let Some(passes) = self.passes {
            benchmark = benchmark.with_passes(passes as u32);
        }
        if let Some(path) = &self.compare {
            benchmark = benchmark.with_earlier(&runner.read_text(path, MAX_EARLIER_MIB)?).context(path.display())?;
        }
        if let Some(least) = self.fail_below {
            ensure!(least > 0.0 && least.is_finite(), "‹fail_below› takes a ratio above 0, such as 0.8");
            benchmark = benchmark.with_fail_below(least);
        }
        Ok(if self.per_puzzle { benchmark.with_per_puzzle(self.summary) } else { benchmark })
    }
}

/// The verb that makes this puzzle by size.
fn generate_verb(puzzle: &Puzzle) -> Result<&'static Verb> {
    let has_size = |verb: &Verb| verb.settings().iter().any(|setting| setting.name == "size");
    let verb = puzzle.verbs.iter().find(|verb| verb.name.ends_with(" generate") && has_size(verb));
    verb.ok_or_else(|| Error::new(format!("a {} has no ‹size›: name its files", puzzle.name)))
}

/// The host of a `generate` whose corpus is kept.
struct Collector<'a>(&'a Runner, Mutex<Bounded>);

impl Host for Collector<'_> {
    fn write(&self, bytes: &[u8]) -> io::Result<()> {
        lock(&self.1).write_all(bytes)
    }

    /// The timeout is for the work that is timed.
    fn runner(&self, _: usize) -> Runner {
        self.0.clone().with_limits(self.0.limits().without_timeout())
    }
}

/// `engines` with the type of their solver hidden.
pub(crate) fn erased<S: Solve>(engines: &[Engine<S>]) -> Vec<Engine<&dyn Timed>> {
    engines.iter().map(|(name, solver, suits)| (*name, solver as &dyn Timed, *suits)).collect()
}

impl<'a> Bench<'a> {
    /// The user's files. A corpus from `size` stands as `-`, as if it had been piped in.
    pub fn files(&self) -> &'a [PathBuf] {
        &self.options.files
    }

    /// Every engine that is asked for runs on the user's own corpus. The first judges other programs.
    pub fn on_files<S: Solve>(&mut self, files: &[PathBuf], engines: &[Engine<S>]) -> Result<()> {
        self.on_own(files, &engines[0].1, &erased(engines))
    }

    /// Times the engines that suit what `generate --size SIZE --count COUNT --seed 1` prints.
    pub fn on_generated<S: Solve>(
        &mut self,
        name: &str,
        generator: &dyn Generate<Puzzle = S::Puzzle>,
        amount: (usize, u64),
        engines: &[Engine<S>],
    ) -> Result<()> {
        self.on_built_in((name, generator, amount), &engines[0].1, &erased(engines))
    }

    /// Times a `job` other than `solve`, if it is wanted, on the user's corpus or else on the one that is built in.
    /// `reader` reads its puzzles.
    pub fn on_job<S: Solve>(
        &mut self,
        job: Job,
        built_in: BuiltIn<'_, S::Puzzle>,
        reader: &S,
        engines: &[Engine<&dyn Timed>],
    ) -> Result<()> {
        self.job = job;
        match self.files() {
            _ if self.options.job.is_some_and(|asked| asked != job) => Ok(()),
            [] => self.on_built_in(built_in, reader, engines),
            files => self.on_own(files, reader, engines),
        }
    }

    fn on_built_in<S: Solve>(
        &mut self,
        (name, generator, (size, count)): BuiltIn<'_, S::Puzzle>,
        reader: &S,
        engines: &[Engine<&dyn Timed>],
    ) -> Result<()> {
        let label = self.label(format!("built-in {name}"), generate_verb(self.puzzle).ok().map(|_| Size::of(size)));
        let engines = self.chosen(engines, false)?;
        self.has_run = true;
        if engines.is_empty() && self.options.command.is_empty() {
            return Ok(());
        }
        let corpus = Held::read(&self.benchmark.runner, reader, Input::drawn(generator, Corpus::new(size, count, 1)))?;
        self.time(label, &corpus, &engines, reader)
    }

    /// Times the one corpus of the user's files, or else one for each size in turn.
    fn on_own(&mut self, files: &[PathBuf], reader: &dyn Referee, engines: &[Engine<&dyn Timed>]) -> Result<()> {
        let engines = self.chosen(engines, true)?;
        let (call, options) = (self.call, self.options);
        let Some(sizes) = &options.size else {
            let sources = files.iter().map(|file| call.runner.frontend().open(file)).collect::<Result<Vec<_>>>()?;
            let name = if let [source] = &sources[..] { source.name() } else { "files" };
            let label = self.label(name.to_owned(), None);
            return self.time(label, &reader.hold(&self.benchmark.runner, sources)?, &engines, reader);
        };
        let (verb, count, seed) = (generate_verb(self.puzzle)?, options.count, call.seed(options.seed.seed)?);
        let usual = verb.settings().iter().find(|setting| setting.name == "kind").and_then(|setting| setting.default);
        let kind = options.kind.as_deref().or(usual).unwrap_or_default();
        ensure!(kind != "all", "‹kind› all has no count or seed: pipe that generate into bench, and name `-`");
        sizes.ends().try_for_each(|size| Bounded::check(count.saturating_mul(size.width as u64))).map_err(Error::of)?;
        for (first, size) in (0..).step_by(count as usize).zip(sizes.iter()) {
            // A puzzle depends on its index, so each size is cut from the whole corpus.
            let index = format!("{first}-{}", first + count - 1);
            let given = Given::default().with("size", sizes.to_string()).with("count", count.to_string());
            let given = given.with("seed", seed.to_string()).with("kind", kind).with("index", index);
            // In text, puzzles of one glyph or one row would read back as parts of a single puzzle.
            let given = given.with("format", "csv");
            let host = Collector(&call.runner, Mutex::default());
            Call::new(verb, given, &host)?.run()?;
            let label = Label { first, ..self.label(format!("{kind} {size} (seed {seed})"), Some(size)) };
            let text = io::Cursor::new(std::mem::take(&mut lock(&host.1).0));
            let corpus = reader.hold(&self.benchmark.runner, vec![Source::reader("the corpus", text)])?;
            self.time(label, &corpus, &engines, reader)?;
        }
        Ok(())
    }

    fn label(&self, corpus: String, size: Option<Size>) -> Label {
        Label { puzzle: self.puzzle.name.to_owned(), corpus, job: self.job.0, size, first: 0 }
    }

    /// The engines that were asked for, or else those that suit. One that does not suit runs only if it `runs_any`.
    fn chosen<'e>(
        &self,
        engines: &[Engine<&'e dyn Timed>],
        runs_any: bool,
    ) -> Result<Vec<(&'static str, &'e dyn Timed)>> {
        let asked: Vec<&str> = self.options.engine.iter().flat_map(|names| names.split(',')).collect();
        let names: Vec<_> = engines.iter().map(|engine| engine.0).collect();
        if let Some(unknown) = asked.iter().find(|name| !names.contains(name)) {
            bail!("there is no engine named {unknown}: choose from {}", names.join(", "));
        }
        let runs = |name, suits| if asked.contains(name) { suits || runs_any } else { suits && asked.is_empty() };
        Ok(engines.iter().filter(|(name, _, suits)| runs(name, *suits)).map(|engine| (engine.0, engine.1)).collect())
    }

    fn time(
        &mut self,
        label: Label,
        corpus: &Held,
        engines: &[(&str, &dyn Timed)],
        referee: &dyn Referee,
    ) -> Result<()> {
        let commands: Vec<&str> = self.options.command.iter().map(String::as_str).collect();
        self.has_run = true;
        self.benchmark.race(label, corpus, engines, &commands, referee)
    }
}
