//! Times reading, solving and formatting, by engine and thread count, and other programs beside them.
//!
//! A *pass* is one run over a corpus. A *turn* is as many passes as fill 40 ms, and the engines of a corpus take
//! turns until each has had enough. A record's time is the median of its turns, and its spread is their range.

mod chart;
mod command;
pub(crate) mod corpus;
pub(crate) mod engine;
mod race;
mod records;
mod row;
#[cfg(test)]
mod tests;

use std::io::Write;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use self::corpus::{Held, Label, Referee};
use self::engine::Timed;
use self::race::{Entrant, Race, silent};
use self::row::{Earlier, Row, Status};
use super::{Ending, Format, Input, Runner, Severity, Solve};
use crate::error::{Result, ensure};

/// Times engines on the same corpora, and checks that they agree.
///
/// ```
/// use puzzlemill::batch::{Benchmark, Ending, Format, Input, Runner};
/// use puzzlemill::clock::{Engine, Solver};
///
/// let [search, dp] = [Engine::Search, Engine::Dp].map(|engine| Solver::default().with_engine(engine));
/// let mut benchmark = Benchmark::new(&Runner::new(), &[1]);
/// benchmark.time_in_turns(["clock", "one clock"], &[("search", &search), ("dp", &dp)], &[], Input::text("221132"))?;
/// assert!(benchmark.chart()?.starts_with("<svg"));
/// assert_eq!(benchmark.finish(Format::Text, std::io::stdout())?, Ending::Decided);
/// # Ok::<(), puzzlemill::Error>(())
/// ```
pub struct Benchmark {
    pub(crate) runner: Runner,
    threads: Vec<usize>,
    passes: Option<u64>,
    cpu: String,
    per_puzzle: bool,
    summary: bool,
    earlier: Option<Vec<Earlier>>,
    least_ratio: Option<f64>,
    rows: Vec<Row>,
    /// Each engine with each way in which it has failed on a single puzzle.
    troubles: Mutex<Vec<(String, &'static str)>>,
}

impl Benchmark {
    /// Times each engine once for each of `threads`, under the limits of `runner`.
    pub fn new(runner: &Runner, threads: &[usize]) -> Self {
        Self {
            runner: runner.clone(),
            threads: threads.to_vec(),
            passes: None,
            cpu: std::env::consts::ARCH.to_owned(),
            per_puzzle: false,
            summary: false,
            earlier: None,
            least_ratio: None,
            rows: Vec::new(),
            troubles: Mutex::default(),
        }
    }

    /// Times this many passes for each record. By default it is 5, or fewer once they have taken two seconds. A
    /// built-in engine always makes enough to fill 0.2 s.
    #[must_use]
    pub fn with_passes(self, passes: u32) -> Self {
        Self { passes: Some(passes.max(1).into()), ..self }
    }

    /// Names the processor in the records. By default they name just the architecture.
    #[must_use]
    pub fn with_cpu(self, cpu: &str) -> Self {
        Self { cpu: cpu.to_owned(), ..self }
    }

    /// Times each puzzle on its own, for up to the runner's timeout or else a minute. With `summary`, the records
    /// are one for each engine, in place of one for each engine and puzzle.
    #[must_use]
    pub fn with_per_puzzle(self, summary: bool) -> Self {
        let limits = self.runner.limits().clone().with_timeout(self.timeout());
        Self { runner: self.runner.with_limits(limits), per_puzzle: true, summary, ..self }
    }

    /// Gives each record of a corpus its `ratio` to the one in the JSON Lines of an earlier run that has the same
    /// job, engine, threads and digest. It fails if `records` are not those of a benchmark.
    pub fn with_earlier(self, records: &str) -> Result<Self> {
        Ok(Self { earlier: Some(Earlier::read(records)?), ..self })
    }

    /// Makes a ratio under `least` end the benchmark as [`Ending::Rejected`].
    #[must_use]
    pub fn with_fail_below(self, least: f64) -> Self {
        Self { least_ratio: Some(least), ..self }
    }

    /// Times named `engines` and other programs on one corpus, in turns. `names` are the puzzle and the corpus.
    ///
    /// Each of `commands` is a line for the system's shell, which gets the corpus on its standard input and is
    /// stopped after the runner's timeout, or else a minute. The first engine judges its answers strictly, and if it
    /// fails, its record says how. The call itself fails if a puzzle is invalid, or if there is no engine.
    pub fn time_in_turns<S: Solve>(
        &mut self,
        names: [&str; 2],
        engines: &[(&str, &S)],
        commands: &[&str],
        input: Input<'_, S::Puzzle>,
    ) -> Result<()> {
        ensure!(!engines.is_empty(), "a benchmark needs an engine");
        let timed: Vec<_> = engines.iter().map(|&(name, solver)| (name, solver as &dyn Timed)).collect();
        self.race(solving(names), &Held::read(&self.runner, engines[0].1, input)?, &timed, commands, engines[0].1)
    }

    /// Times one engine by itself. `names` are the puzzle, the corpus and the engine. Engines that follow one
    /// another on one corpus are ranked together.
    pub fn time<'a, S: Solve<Puzzle: 'a>>(
        &mut self,
        [puzzle, corpus, engine]: [&str; 3],
        solver: &S,
        input: impl Fn() -> Result<Input<'a, S::Puzzle>>,
    ) -> Result<()> {
        self.time_in_turns([puzzle, corpus], &[(engine, solver)], &[], input()?)
    }

    /// Times one command by itself, as [`Benchmark::time`] does an engine, and judges its answers with `solver`.
    pub fn time_command<'a, S: Solve<Puzzle: 'a>>(
        &mut self,
        [puzzle, corpus, command]: [&str; 3],
        solver: &S,
        input: impl Fn() -> Result<Input<'a, S::Puzzle>>,
    ) -> Result<()> {
        self.race(solving([puzzle, corpus]), &Held::read(&self.runner, solver, input()?)?, &[], &[command], solver)
    }

    pub(crate) fn race(
        &mut self,
        label: Label,
        corpus: &Held,
        engines: &[(&str, &dyn Timed)],
        commands: &[&str],
        referee: &dyn Referee,
    ) -> Result<()> {
        let blank = Row { label: Arc::new(label), puzzles: corpus.puzzles, digest: corpus.digest, ..Row::default() };
        let row = |engine: &str, threads| Row { engine: engine.to_owned(), threads, ..blank.clone() };
        let mut entrants = Vec::new();
        for &(name, engine) in engines {
            for runner in self.threads.iter().map(|&threads| silent(&self.runner).with_threads(threads)) {
                entrants.push((row(name, Some(runner.threads())), Entrant::Engine(engine, runner)));
            }
        }
        entrants.extend(commands.iter().map(|line| (row(line, None), Entrant::Program(None))));
        let race = Race { benchmark: self, corpus, referee };
        let rows = if self.per_puzzle { race.by_puzzle(entrants) } else { race.in_turns(entrants) };
        self.runner.frontend().end_progress();
        rows.map(|rows| self.rows.extend(rows))
    }

    /// What another program may take for one run, and any engine for one puzzle that is timed on its own.
    fn timeout(&self) -> Duration {
        self.runner.limits().timeout().unwrap_or(Duration::from_secs(60))
    }

    /// An SVG chart of the puzzles decided within each time if they were timed one by one, of time by size if
    /// several sizes were generated, or else of speed by threads. It fails if no engine answered rightly.
    pub fn chart(&self) -> Result<String> {
        chart::of(&self.rows)
    }

    /// Writes the records, and then fails if engines disagreed, or if a least ratio was set and there is no ratio.
    /// The ending is [`Ending::Rejected`] if another program failed or a ratio is too low. One puzzle that takes too
    /// long only makes it [`Ending::Unknown`].
    pub fn finish(self, format: Format, mut out: impl Write + Send) -> Result<Ending> {
        let ending = |row: &Row| match row.status {
            _ if row.is_whole() => Ending::Decided,
            Status::Ok => Ending::Unknown,
            Status::Hung if self.per_puzzle => Ending::Unknown,
            _ => Ending::Rejected,
        };
        let gate = self.compare();
        let ending = self.rows.iter().map(ending).chain(gate.clone()).max().unwrap_or_default();
        // The status is earned before the write, which may find its pipe closed.
        self.runner.raise(ending);
        self.runner.output(&mut out).write(self.written(format).as_bytes())?;
        let disagreements = row::disagreements(&self.rows);
        ensure!(disagreements.is_empty(), "engines disagree, which is a bug: {}", disagreements.join("; "));
        gate.map(|_| ending)
    }

    fn written(&self, format: Format) -> String {
        if !self.per_puzzle {
            // Handing a corpus to the threads of a built-in engine takes some tens of microseconds.
            let is_short = |row: &&Row| row.time().is_some_and(|time| time < row.startup.map_or(2e-4, |it| 2.0 * it));
            if let Some(Row { engine, label, .. }) = self.rows.iter().find(is_short) {
                let (corpus, advice) = (&label.corpus, "a larger corpus would show its speed better");
                let note = format!("much of the time of `{engine}` on {corpus} is start-up; {advice}");
                self.runner.say(Severity::Note, note);
            }
            return records::written(&records::of_corpora(&self.rows, self.earlier.as_deref(), &self.cpu), format);
        }
        let summary = records::of_engines(&self.rows, self.timeout().as_secs_f64(), &self.cpu);
        if self.summary {
            return records::written(&summary, format);
        }
        let puzzles = records::written(&records::of_puzzles(&self.rows, &self.cpu), format);
        let summary = records::written(&summary, Format::Text);
        if format == Format::Text {
            return format!("{puzzles}\n{summary}");
        }
        self.runner.say(Severity::Note, format_args!("the summary by engine:\n{summary}"));
        puzzles
    }

    /// Says what is amiss in the comparison with an earlier run, and gives the ending that the ratios earn.
    fn compare(&self) -> Result<Ending> {
        const CAUSE: &str = "no earlier record has the same job, engine, threads and digest of the corpus";
        let Some(earlier) = &self.earlier else { return Ok(Ending::Decided) };
        let whole: Vec<_> = self.rows.iter().filter(|row| row.is_whole()).collect();
        let matched: Vec<_> = whole.iter().filter_map(|row| Earlier::find(earlier, row)).collect();
        let unmatched = whole.len() - matched.len();
        // A gate that compares nothing could never fail.
        ensure!(
            self.least_ratio.is_none() || unmatched == 0 || !matched.is_empty(),
            "‹fail_below› has no ratio to judge: {CAUSE}"
        );
        if unmatched > 0 {
            let all = self.rows.len();
            self.runner.say(Severity::Warning, format_args!("{unmatched} of {all} have no ratio: {CAUSE}"));
        }
        if let Some(cpu) = matched.iter().filter_map(|(old, _)| old.cpu.as_ref()).find(|cpu| **cpu != self.cpu) {
            self.runner.say(Severity::Warning, format_args!("the earlier run was on another processor: {cpu}"));
        }
        let mut ending = Ending::Decided;
        for row in whole {
            if let Some(((ratio, _), least)) = records::ratio(row, earlier).zip(self.least_ratio)
                && ratio < least
            {
                let (name, corpus) = (row.name(), &row.label.corpus);
                let fall = format!("`{name}` has {ratio} of its earlier speed on {corpus}");
                self.runner.say(Severity::Error, format_args!("{fall}, which is under ‹fail_below› {least}"));
                ending = Ending::Rejected;
            }
        }
        Ok(ending)
    }
}

fn solving([puzzle, corpus]: [&str; 2]) -> Label {
    Label { puzzle: puzzle.to_owned(), corpus: corpus.to_owned(), job: "solve", ..Label::default() }
}
