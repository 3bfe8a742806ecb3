//! The records of a benchmark.

use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};

use super::command::Failure;
use crate::batch::table::rounded;
use crate::batch::{Format, table};
use crate::error::{Context, Result, ensure};
use crate::simd::Simd;

#[derive(Clone, Default)]
pub(super) struct Row {
    /// The puzzle, the corpus and the engine.
    pub names: [String; 3],
    pub puzzles: u64,
    pub digest: String,
    /// Not known of another program.
    pub threads: Option<usize>,
    /// Shortest first.
    pub times: Vec<Duration>,
    pub solved: Option<u64>,
    pub unknown: Option<u64>,
    pub peak: Option<u64>,
    pub fingerprint: Option<u64>,
    pub wrong: Option<u64>,
    pub failure: Option<Failure>,
}

/// A record of an earlier run.
#[derive(Deserialize)]
pub(super) struct Earlier {
    engine: String,
    threads: Option<usize>,
    digest: Option<String>,
    puzzles_per_second: Option<f64>,
    status: Option<String>,
}

impl Earlier {
    pub fn read(records: &str) -> Result<Vec<Self>> {
        const WANTED: &str = "these are no records of a benchmark in JSON Lines";
        let earlier: Vec<Self> =
            serde_json::Deserializer::from_str(records).into_iter().collect::<Result<_, _>>().context(WANTED)?;
        ensure!(!earlier.is_empty(), "{WANTED}");
        Ok(earlier)
    }
}

impl Row {
    pub fn is_sound(&self) -> bool {
        self.failure.is_none() && self.wrong.unwrap_or(0) == 0
    }

    fn median(&self) -> Option<Duration> {
        self.times.get(self.times.len() / 2).copied()
    }

    fn rate(&self) -> Option<f64> {
        self.median().map(|time| self.puzzles as f64 / time.as_secs_f64())
    }

    /// Only a row that answered every puzzle rightly can be ranked.
    fn ranked_rate(&self) -> Option<f64> {
        self.rate().filter(|_| self.is_sound() && self.unknown == Some(0))
    }

    fn ratio(&self, earlier: &[Earlier]) -> Option<f64> {
        let is_same = |old: &&Earlier| {
            (&old.engine, old.threads, old.digest.as_ref()) == (&self.names[2], self.threads, Some(&self.digest))
        };
        let old = earlier
            .iter()
            .rfind(is_same)
            .filter(|old| self.is_sound() && old.status.as_ref().is_none_or(|status| status == "ok"))?;
        Some(rounded(self.rate()? / old.puzzles_per_second.filter(|&rate| rate > 0.0)?, 3))
    }

    /// `corpus` are all the rows of its corpus.
    fn record(&self, corpus: &[Row], cpu: &str) -> Value {
        let [puzzle, corpus_name, engine] = &self.names;
        let one_thread =
            corpus.iter().find(|row| row.names == self.names && row.threads == Some(1)).and_then(Row::rate);
        let spread =
            self.median().map(|median| (self.times[self.times.len() - 1] - self.times[0]).div_duration_f64(median));
        let rank =
            self.ranked_rate().map(|rate| 1 + corpus.iter().filter(|row| row.ranked_rate() > Some(rate)).count());
        json!({
            "puzzle": puzzle,
            "corpus": corpus_name,
            "engine": engine,
            "threads": self.threads,
            "puzzles": self.puzzles,
            "solved": self.solved,
            "unknown": self.unknown,
            "puzzles_per_second": self.rate().map(|rate| rounded(rate, 3)).map(|rate| if rate >= 100.0 { json!(rate as u64) } else { json!(rate) }),
            "spread": spread.map(|spread| (spread * 100.0).round() / 100.0),
            "speedup": self.rate().zip(one_thread).map(|(rate, one_thread)| rounded(rate / one_thread, 3)),
            "peak_mib": self.peak.map(|bytes| bytes.div_ceil(1 << 20)),
            "simd": self.threads.map(|_| Simd::current().name()),
            "status": self.failure.as_ref().map_or(if self.is_sound() { "ok" } else { "wrong" }, Failure::status),
            "wrong": self.wrong,
            "rank": rank,
            "cpu": cpu,
            "version": env!("CARGO_PKG_VERSION"),
            "digest": self.digest,
        })
    }
}

fn by_corpus(rows: &[Row]) -> impl Iterator<Item = &[Row]> {
    rows.chunk_by(|a, b| a.names[..2] == b.names[..2])
}

/// The table, and how many rows found no earlier one.
pub(super) fn written(rows: &[Row], earlier: Option<&[Earlier]>, cpu: &str, format: Format) -> (String, usize) {
    let has_command = rows.iter().any(|row| row.threads.is_none());
    let is_shown = |name: &str| match name {
        "cpu" | "version" | "digest" => format != Format::Text,
        "status" | "wrong" | "rank" => format != Format::Text || has_command,
        _ => true,
    };
    let mut records: Vec<Value> =
        by_corpus(rows).flat_map(|corpus| corpus.iter().map(|row| row.record(corpus, cpu))).collect();
    for (record, row) in records.iter_mut().filter_map(Value::as_object_mut).zip(rows) {
        record.retain(|name, _| is_shown(name));
        record.extend(earlier.map(|earlier| ("ratio".to_owned(), json!(row.ratio(earlier)))));
    }
    (table(format, &records), records.iter().filter(|record| record.get("ratio").is_some_and(Value::is_null)).count())
}

pub(super) fn disagreements(rows: &[Row]) -> Vec<String> {
    let of_corpus = |corpus: &[Row]| {
        let first = corpus.iter().find(|row| row.fingerprint.is_some())?;
        let other = corpus.iter().find(|row| row.fingerprint.is_some() && row.fingerprint != first.fingerprint)?;
        Some(format!("{} and {} on {}", first.names[2], other.names[2], first.names[1]))
    };
    by_corpus(rows).filter_map(of_corpus).collect()
}
