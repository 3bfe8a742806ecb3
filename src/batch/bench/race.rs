//! Times the engines and programs of one corpus in turns, so that a change in the machine's load falls on them all.

use std::fs;
use std::sync::Arc;
use std::time::Duration;

use web_time::Instant;
use xxhash_rust::xxh3::xxh3_64;

use super::corpus::{Held, Referee, Text};
use super::engine::{Found, Timed};
use super::row::{Row, Status, median};
use super::{Benchmark, command};
use crate::batch::runner::lock;
use crate::batch::{Claims, Progress, Runner, Severity, Source};
use crate::error::{Context, Result, ensure};
use crate::{Limit, Limits};

/// The seconds for which a turn repeats a quick pass.
const TURN_SECONDS: f64 = 0.04;
/// The seconds that the passes of one record must fill for their time to mean something.
const LEAST_SECONDS: f64 = 0.2;
/// Unless a number of passes was asked for, a record has this many, or as many as start within this many seconds.
const USUAL: (u64, f64) = (5, 2.0);
/// The most puzzles of a corpus that are timed one by one.
const MOST_ALONE: u64 = 100_000;

/// What is timed for one row.
pub(super) enum Entrant<'a> {
    Engine(&'a dyn Timed, Runner),
    /// The command is the name of the row's engine.
    Program(Judged),
}

/// A hash of the last output of a program that was judged, with the index of its puzzle.
type Judged = Option<(u64, Option<u64>)>;

pub(super) struct Race<'a> {
    pub benchmark: &'a Benchmark,
    pub corpus: &'a Held,
    pub referee: &'a dyn Referee,
}

/// `runner` without its frontend, whose progress bar would cost time in every pass.
pub(super) fn silent(runner: &Runner) -> Runner {
    runner.clone().with_frontend(Arc::new(|_: Progress| {}))
}

impl Race<'_> {
    /// Fills in the row of each entrant, from passes over the whole corpus.
    pub fn in_turns(&self, mut entrants: Vec<(Row, Entrant<'_>)>) -> Result<Vec<Row>> {
        let (asked, text) = (self.benchmark.passes, &self.corpus.text);
        // A first pass warms the caches and finds the verdicts. Its threads end with it, and free their buffers.
        for (row, entrant) in &mut entrants {
            let Entrant::Engine(engine, runner) = entrant else { continue };
            reset_peak();
            let first = self.benchmark.runner.clone().with_threads(runner.threads());
            (row.found, row.peak) = (Some(engine.pass(&first, text, true)?), peak());
            runner.pool()?;
        }
        let (mut turns, mut is_over) = (0, false);
        while !std::mem::replace(&mut is_over, true) {
            for (row, entrant) in &mut entrants {
                let fills = asked.is_none() || row.threads.is_some();
                let has_enough = row.passes >= asked.unwrap_or(USUAL.0) && (!fills || row.seconds >= LEAST_SECONDS);
                if has_enough || row.status != Status::Ok || asked.is_none() && row.seconds >= USUAL.1 {
                    continue;
                }
                self.progress("turns", turns, None);
                let (mut passes, mut seconds) = (0, 0.0);
                while passes == 0 || fills && seconds < TURN_SECONDS && row.status == Status::Ok {
                    let start = Instant::now();
                    seconds += match entrant {
                        Entrant::Engine(engine, runner) => engine.pass(runner, text, false).map(|_| start.elapsed()),
                        Entrant::Program(judged) => self.run(judged, text, row),
                    }?
                    .as_secs_f64();
                    passes += 1;
                }
                row.add_turn(passes, seconds);
                (turns, is_over) = (turns + 1, false);
            }
        }
        self.with_startups(entrants.into_iter().map(|(row, _)| row).collect())
    }

    /// Gives a row for each puzzle and entrant.
    pub fn by_puzzle(&self, mut entrants: Vec<(Row, Entrant<'_>)>) -> Result<Vec<Row>> {
        let (puzzles, mut rows) = (self.corpus.puzzles, Vec::new());
        ensure!(puzzles <= MOST_ALONE, "‹per_puzzle› takes up to {MOST_ALONE} puzzles, and this corpus has {puzzles}");
        for (done, text) in (0..).zip(self.corpus.each()) {
            self.progress("puzzles", done, Some(puzzles));
            for (blank, entrant) in &mut entrants {
                let mut row = Row { index: Some(blank.label.first + done), puzzles: 1, ..blank.clone() };
                let times = match entrant {
                    Entrant::Engine(engine, runner) => {
                        let place = format!("puzzle {}", blank.label.first + done);
                        let (times, mut found) = engine.alone(runner, &text).context(&place)?;
                        // An engine looks at the time only now and then, and a late answer must not count.
                        if median(&times) > Some(self.benchmark.timeout().as_secs_f64()) {
                            (found.unknown, found.limit) = (1, Some(Limit::TIME));
                        }
                        if let Some(limit) = found.limit.filter(|limit| self.is_news(&row, limit.reason())) {
                            let message = format!("{place}: `{}` leaves it unknown: {limit}", row.engine);
                            self.benchmark.runner.say(Severity::Warning, message);
                        }
                        row.found = Some(found);
                        times
                    }
                    Entrant::Program(judged) => vec![self.run(judged, &text, &mut row)?.as_secs_f64()],
                };
                times.into_iter().for_each(|seconds| row.add_turn(1, seconds));
                rows.push(row);
            }
            if self.benchmark.runner.limits().is_cancelled() {
                return Err(Limit::CANCELLED.into());
            }
        }
        self.with_startups(rows)
    }

    /// Whether the engine of `row` has not had this `trouble` on an earlier puzzle. Only the first is reported.
    fn is_news(&self, row: &Row, trouble: &'static str) -> bool {
        let (mut known, trouble) = (lock(&self.benchmark.troubles), (row.engine.clone(), trouble));
        let is_news = !known.contains(&trouble);
        known.extend(is_news.then_some(trouble));
        is_news
    }

    fn progress(&self, noun: &'static str, done: u64, total: Option<u64>) {
        let share = total.map(|total| done as f64 / total as f64);
        self.benchmark.runner.frontend().progress(Progress { noun, done, total, share });
    }

    fn limits(&self, timeout: Duration) -> Limits {
        self.benchmark.runner.limits().clone().with_timeout(timeout)
    }

    /// Runs the program of `row` once, notes in the row how it fared, and returns its time.
    fn run(&self, judged: &mut Judged, text: &Text, row: &mut Row) -> Result<Duration> {
        let runner = &self.benchmark.runner;
        let run = command::run(&row.engine, text, &self.limits(self.benchmark.timeout()))?;
        let output = Some((xxh3_64(run.output.as_ref()), row.index));
        let failure = match &run.failure {
            Some((status, words)) => Some((*status, runner.worded(words))),
            None if std::mem::replace(judged, output) == output => None,
            None => self.judge(text, &run.output, row)?.map(|words| (Status::Wrong, words)),
        };
        let Some((status, words)) = failure else { return Ok(run.time) };
        row.status = status;
        if row.index.is_none() || self.is_news(row, status.name()) {
            let place = row.index.map(|index| format!("puzzle {index}: ")).unwrap_or_default();
            let severity =
                if row.index.is_some() && status == Status::Hung { Severity::Warning } else { Severity::Error };
            runner.frontend().say(severity, &format!("{place}`{}` {words}{}", row.engine, run.last_words()));
        }
        Ok(run.time)
    }

    /// Notes the verdicts in `row`, and returns the words for the first fault, if there is one.
    fn judge(&self, text: &Text, answers: &Text, row: &mut Row) -> Result<Option<String>> {
        // The timeout was the other program's.
        let runner = silent(&self.benchmark.runner).with_limits(self.benchmark.runner.limits().without_timeout());
        let claims = Claims::records(Source::text("its output", answers.clone())).with_strict(true);
        let mut faults = Vec::new();
        let (wrong, first) = match self.referee.verify(&runner, text, claims, &mut faults) {
            Ok(verdicts) => {
                row.found =
                    Some(Found { solved: Some(verdicts.solved), unknown: verdicts.unchecked, ..Found::default() });
                let first = String::from_utf8_lossy(&faults).lines().next().unwrap_or_default().to_owned();
                (verdicts.rejected + verdicts.missing, first)
            }
            Err(error) if error.limit().is_some() => return Err(error),
            Err(error) => (row.puzzles, error.to_string()),
        };
        row.wrong = Some(wrong);
        Ok((wrong > 0).then(|| match row.index {
            Some(_) => format!("is wrong: {}", first.trim_start_matches("puzzle 0: ")),
            None => format!("has {wrong} wrong of {}: {first}", row.puzzles),
        }))
    }

    /// Times each program that has answered rightly on an empty corpus. There it may end with any status.
    fn with_startups(&self, mut rows: Vec<Row>) -> Result<Vec<Row>> {
        let mut measured: Vec<(String, Option<f64>)> = Vec::new();
        for row in rows.iter().filter(|row| row.threads.is_none() && row.status == Status::Ok) {
            if measured.iter().any(|(line, _)| *line == row.engine) {
                continue;
            }
            // A program that takes far longer on nothing than on puzzles is waiting for something.
            let limits = self.limits(Duration::from_secs_f64(1.0 + 2.0 * row.time().unwrap_or(0.0)));
            let mut times = Vec::new();
            while times.len() < USUAL.0 as usize && times.iter().sum::<f64>() < USUAL.1 / 2.0 {
                match command::run(&row.engine, &Text::default(), &limits)? {
                    run if matches!(run.failure, Some((Status::Hung, _))) => break,
                    run => times.push(run.time.as_secs_f64()),
                }
            }
            measured.push((row.engine.clone(), median(&times)));
        }
        for row in rows.iter_mut().filter(|row| row.threads.is_none()) {
            row.startup = measured.iter().find(|(line, _)| *line == row.engine).and_then(|(_, startup)| *startup);
        }
        Ok(rows)
    }
}

/// The most memory resident since [`reset_peak`], in bytes. Only Linux can start that figure afresh, so only Linux
/// is asked.
fn peak() -> Option<u64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let kib = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?.split_whitespace().next()?;
    kib.parse::<u64>().ok().map(|kib| kib * 1024)
}

fn reset_peak() {
    // Where this fails, the peak is that of the whole process so far, which is still an upper bound.
    let file = fs::OpenOptions::new().write(true).open("/proc/self/clear_refs");
    let _ = file.map(|mut file| std::io::Write::write_all(&mut file, b"5"));
}
