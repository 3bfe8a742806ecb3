//! One measurement, and the figures that follow from it.

use std::sync::Arc;

use serde::Deserialize;

use super::corpus::Label;
use super::engine::Found;
use crate::batch::table::rounded;
use crate::error::{Context, Result, ensure};
use crate::sort::sort_by;

/// How an engine or a program fared.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Status {
    #[default]
    Ok,
    Wrong,
    Crashed,
    Hung,
}

impl Status {
    pub fn name(self) -> &'static str {
        ["ok", "wrong", "crashed", "hung"][self as usize]
    }
}

/// One engine on one corpus, or on one of its puzzles.
#[derive(Clone, Default)]
pub(super) struct Row {
    pub label: Arc<Label>,
    pub puzzles: u64,
    pub digest: u64,
    /// The puzzle, if just one was timed.
    pub index: Option<u64>,
    pub engine: String,
    /// Another program has none.
    pub threads: Option<usize>,
    /// The mean seconds of a pass, in each turn.
    pub turns: Vec<f64>,
    pub passes: u64,
    /// The time of all the passes.
    pub seconds: f64,
    /// The seconds that another program takes on an empty corpus.
    pub startup: Option<f64>,
    pub peak: Option<u64>,
    pub found: Option<Found>,
    pub wrong: Option<u64>,
    pub status: Status,
}

/// The middle value, or the mean of the middle two.
pub(super) fn median(values: &[f64]) -> Option<f64> {
    let mut values = values.to_vec();
    sort_by(&mut values, f64::total_cmp);
    values.get(values.len() / 2).map(|upper| (upper + values[(values.len() - 1) / 2]) / 2.0)
}

/// Puzzles a second, with the share by which noise may have moved that figure either way.
#[derive(Clone, Copy)]
pub(super) struct Speed {
    pub rate: f64,
    noise: f64,
}

impl Speed {
    /// A small spread may be luck, above all in one or two passes, so the noise has a floor.
    fn new(rate: f64, spread: Option<f64>, passes: u64) -> Self {
        Self { rate, noise: spread.unwrap_or(0.0).max(if passes < 3 { 0.5 } else { 0.05 }) / 2.0 }
    }

    /// The ratio to `other`, and whether noise would explain its distance from 1.
    pub fn over(self, other: Self) -> (f64, bool) {
        let ratio = self.rate / other.rate;
        (rounded(ratio, 3), ratio.max(ratio.recip()) - 1.0 <= self.noise + other.noise)
    }
}

impl Row {
    pub fn add_turn(&mut self, passes: u64, seconds: f64) {
        self.turns.push(seconds / passes as f64);
        self.passes += passes;
        self.seconds += seconds;
    }

    /// Whether every puzzle was decided, and rightly.
    pub fn is_whole(&self) -> bool {
        self.status == Status::Ok && self.found.is_some_and(|found| found.unknown == 0)
    }

    /// Whether `other` did the same job on the same puzzles.
    pub fn is_rival(&self, other: &Self) -> bool {
        (&self.label, self.digest, self.index) == (&other.label, other.digest, other.index)
    }

    /// The seconds of a typical pass, unless the program did not get through one.
    pub fn time(&self) -> Option<f64> {
        median(&self.turns).filter(|_| matches!(self.status, Status::Ok | Status::Wrong))
    }

    pub fn spread(&self) -> Option<f64> {
        let extreme = |pick: fn(f64, f64) -> f64| self.turns.iter().copied().reduce(pick);
        Some((extreme(f64::max)? - extreme(f64::min)?) / self.time()?).filter(|_| self.turns.len() > 1)
    }

    /// Only a row that is whole has a speed that can be set against another.
    pub fn speed(&self) -> Option<Speed> {
        let time = self.time().filter(|_| self.is_whole())?;
        Some(Speed::new(self.puzzles as f64 / time, self.spread(), self.passes))
    }

    /// The engine with its threads, for a legend or a message.
    pub fn name(&self) -> String {
        match self.threads {
            None | Some(1) => self.engine.clone(),
            Some(threads) => format!("{}, {threads} threads", self.engine),
        }
    }
}

/// A record of an earlier run. The first release wrote no `job` and no `passes`.
#[derive(Deserialize)]
pub(super) struct Earlier {
    engine: String,
    job: Option<String>,
    threads: Option<usize>,
    digest: Option<String>,
    puzzles_per_second: Option<f64>,
    spread: Option<f64>,
    passes: Option<u64>,
    unknown: Option<u64>,
    status: Option<String>,
    pub cpu: Option<String>,
}

impl Earlier {
    pub fn read(records: &str) -> Result<Vec<Self>> {
        const WANTED: &str = "these are no records of a benchmark in JSON Lines";
        let earlier: Vec<Self> =
            serde_json::Deserializer::from_str(records).into_iter().collect::<Result<_, _>>().context(WANTED)?;
        ensure!(!earlier.is_empty(), "{WANTED}");
        Ok(earlier)
    }

    /// The last whole record that has the job, the engine, the threads and the puzzles of `row`, with its speed.
    pub fn find<'a>(records: &'a [Self], row: &Row) -> Option<(&'a Self, Speed)> {
        let digest = Some(format!("{:016x}", row.digest));
        records.iter().rev().find_map(|old| {
            let is_same = (old.job.as_deref().unwrap_or("solve"), &old.engine, old.threads, &old.digest)
                == (row.label.job, &row.engine, row.threads, &digest);
            let is_whole = old.status.as_ref().is_none_or(|status| status == "ok") && old.unknown.unwrap_or(0) == 0;
            let rate = old.puzzles_per_second.filter(|&rate| is_same && is_whole && rate > 0.0)?;
            Some((old, Speed::new(rate, old.spread, old.passes.unwrap_or(u64::MAX))))
        })
    }
}

/// The rows of each engine and thread count, job by job, in the order of their first rows.
pub(super) fn by_engine<'a>(rows: &'a [Row]) -> Vec<Vec<&'a Row>> {
    let key = |row: &'a Row| (&row.label.puzzle, row.label.job, &row.engine, row.threads);
    let mut groups: Vec<Vec<&Row>> = Vec::new();
    for row in rows {
        match groups.iter_mut().find(|group| key(group[0]) == key(row)) {
            Some(group) => group.push(row),
            None => groups.push(vec![row]),
        }
    }
    groups
}

/// Names each pair of built-in engines that gave different verdicts. One that met a limit is left out.
pub(super) fn disagreements(rows: &[Row]) -> Vec<String> {
    let of_rivals = |rivals: &[Row]| {
        let built_in = rivals.iter().filter(|row| row.threads.is_some() && row.is_whole());
        let mut prints = built_in.filter_map(|row| Some((row, row.found?.fingerprint)));
        let (first, print) = prints.next()?;
        let (other, _) = prints.find(|&(_, other)| other != print)?;
        let puzzle = first.index.map(|index| format!("puzzle {index} of ")).unwrap_or_default();
        Some(format!("{} and {} on {puzzle}{}", first.name(), other.name(), first.label.corpus))
    };
    rows.chunk_by(Row::is_rival).filter_map(of_rivals).collect()
}
