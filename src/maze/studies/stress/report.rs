//! The report of a stress test. Shards store it, so its fields are a stored format.

use std::collections::BTreeMap;
use std::io::Write;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::figures::{Figures, PatternFigures};
use super::rank::Rank;
use super::row::{Comparison, StressRow};
use super::text::{self, ShowCommand};
use crate::Size;
use crate::batch::{Format, Report, Runner, table};
use crate::error::Result;
use crate::maze::Maze;
use crate::sort::sort_by;

/// What a report holds, and in which order.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct View {
    pub rank: Rank,
    pub reverse: bool,
    /// Whether rows say their rank.
    pub numbered: bool,
    pub by_size: bool,
    pub top: usize,
    pub baseline: Option<String>,
    #[serde(rename = "recall")]
    pub show_command: ShowCommand,
    pub traps: bool,
    /// The lines that state the corpus and the rules. Shards of the first release have none.
    pub setup: String,
}

/// What each pattern of a [`Stress`](super::Stress) test did.
#[derive(Debug, Serialize, Deserialize)]
pub struct StressReport {
    /// The figures of each pattern, in the order given. Repeats of a pattern share their figures.
    #[serde(with = "shared")]
    pub(super) patterns: Vec<Arc<PatternFigures>>,
    #[serde(flatten)]
    pub(super) view: View,
    #[serde(skip)]
    pub(super) hardest: BTreeMap<u64, Arc<Maze>>,
    /// Whether the run was cancelled, so that only the first mazes are counted.
    #[serde(skip)]
    pub is_partial: bool,
}

/// Where the figures of a row are. Rows are made only as they are needed, since they take more memory.
#[derive(Clone, Copy)]
pub(super) struct Entry<'a> {
    pattern: &'a PatternFigures,
    of_size: Option<&'a (Size, Figures)>,
}

impl Entry<'_> {
    fn size(&self) -> Option<Size> {
        self.of_size.map(|&(size, _)| size)
    }
}

impl StressReport {
    /// A row for each pattern in the order given, or for each pattern and size.
    pub fn figures(&self) -> impl Iterator<Item = StressRow> {
        let (entries, mut ranks) = (self.entries(), Vec::new());
        if self.view.numbered {
            ranks.resize(entries.len(), 0);
            for alike in self.order(&entries).chunk_by(|&a, &b| entries[a].size() == entries[b].size()) {
                alike.iter().zip(1..).for_each(|(&n, rank)| ranks[n] = rank);
            }
        }
        (0..).zip(entries).map(move |(n, entry)| StressRow { rank: ranks.get(n).copied(), ..self.row(entry) })
    }

    /// The hardest maze of each row with its index, if they were kept.
    pub fn hardest_mazes(&self) -> impl Iterator<Item = (u64, &Maze)> {
        self.hardest.iter().map(|(&index, maze)| (index, &**maze))
    }

    /// The rows by size, and within a size by rank. Ties keep the order given, and rows without the figure come last.
    pub fn ranked(&self) -> impl ExactSizeIterator<Item = StressRow> + Clone {
        let entries = self.entries();
        let ranked: Arc<[Entry<'_>]> = self.order(&entries).into_iter().map(|n| entries[n]).collect();
        (0..ranked.len()).map(move |n| self.row(ranked[n]))
    }

    /// The rows of each size, for each of the `most` patterns that rank first over all sizes.
    pub(super) fn curves(&self, most: usize) -> Vec<Vec<StressRow>> {
        let entries: Vec<_> = self.patterns.iter().map(|pattern| Entry { pattern, of_size: None }).collect();
        let first = self.order(&entries).into_iter().take(most).map(|n| entries[n].pattern);
        first
            .map(|pattern| pattern.sizes.iter().map(|of| self.row(Entry { pattern, of_size: Some(of) })).collect())
            .collect()
    }

    pub(super) fn ranking(&self) -> String {
        format!("ranked by {}, {} first", self.view.rank.column(), if self.view.reverse { "lowest" } else { "highest" })
    }

    fn entries(&self) -> Vec<Entry<'_>> {
        let mut entries = Vec::with_capacity(self.patterns.len());
        for pattern in &self.patterns {
            entries.extend(pattern.sizes.iter().map(|of_size| Entry { pattern, of_size: Some(of_size) }));
            entries.extend((!self.view.by_size).then_some(Entry { pattern, of_size: None }));
        }
        entries
    }

    fn order(&self, entries: &[Entry<'_>]) -> Vec<usize> {
        let sign = if self.view.reverse { 1.0 } else { -1.0 };
        let key = |&entry: &Entry<'_>| self.view.rank.of(&self.row(entry)).map_or(f64::INFINITY, |value| sign * value);
        let (keys, mut order): (Vec<f64>, Vec<usize>) = entries.iter().map(key).zip(0..).unzip();
        sort_by(&mut order, |&a, &b| entries[a].size().cmp(&entries[b].size()).then(keys[a].total_cmp(&keys[b])));
        order
    }

    fn row(&self, entry: Entry<'_>) -> StressRow {
        let figures = entry.of_size.map_or(&entry.pattern.overall, |(_, figures)| figures);
        let compare = |_| Comparison::of(figures.paired.as_deref().unwrap_or(&Default::default()));
        StressRow {
            size: entry.size(),
            comparison: self.view.baseline.as_ref().map(compare),
            top: (self.view.top > 0).then(|| figures.top.iter().map(|maze| (maze.index, maze.steps)).collect()),
            partial: self.is_partial,
            ..StressRow::of(&entry.pattern.pattern, entry.pattern.invalid, figures, self.view.traps)
        }
    }
}

mod shared {
    use serde::{Deserializer, Serializer};

    use super::*;

    pub fn serialize<S: Serializer>(patterns: &[Arc<PatternFigures>], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(patterns.iter().map(Arc::as_ref))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Arc<PatternFigures>>, D::Error> {
        Ok(Vec::deserialize(deserializer)?.into_iter().map(Arc::new).collect())
    }
}

const ROWS_A_PIECE: usize = 256;

impl StressReport {
    /// Writes what [`Runner::write_report`] does, without holding all the text at once.
    pub fn write_to(&self, runner: &Runner, format: Format, mut out: impl Write + Send) -> Result<()> {
        if runner.shard().is_some() {
            return runner.write_report(self, format, out);
        }
        let mut out = runner.output(&mut out);
        self.pieces(format).try_for_each(|piece| out.write(runner.worded(piece).as_bytes()))
    }

    fn pieces(&self, format: Format) -> Box<dyn Iterator<Item = String> + '_> {
        if format == Format::Text {
            return Box::new(batches(text::lines(self)).map(|lines| lines.concat()));
        }
        let piece = move |(n, rows): (usize, Vec<Value>)| {
            let text = table(format, &rows);
            match text.split_once('\n') {
                Some((_header, rows)) if format == Format::Csv && n > 0 => rows.to_owned(),
                _ => text,
            }
        };
        Box::new(batches(self.figures().map(|row| json!(row))).enumerate().map(piece))
    }
}

fn batches<T>(items: impl Iterator<Item = T>) -> impl Iterator<Item = Vec<T>> {
    let mut items = items.fuse();
    std::iter::repeat_with(move || items.by_ref().take(ROWS_A_PIECE).collect::<Vec<T>>()).take_while(|b| !b.is_empty())
}

impl Report for StressReport {
    const KIND: &str = "maze stress";

    fn join(&mut self, other: Self) {
        self.view.numbered |= other.view.numbered;
        if self.view.setup.is_empty() {
            self.view.setup = other.view.setup;
        }
        for (own, other) in self.patterns.iter_mut().zip(other.patterns) {
            Arc::make_mut(own).join(&other, self.view.top);
        }
    }

    fn write(&self, format: Format, out: &mut Vec<u8>) {
        self.pieces(format).for_each(|piece| out.extend(piece.bytes()));
    }
}
