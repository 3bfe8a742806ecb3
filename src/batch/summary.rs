//! The summary of a corpus: statuses by size, the solvable share, and the spread of one measure of the answers.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::format::Format;
use super::histogram::Histogram;
use super::part::Tally;
use super::shard::Report;
use super::table;
use crate::draw::shares;
use crate::size::Size;
use crate::{BigUint, Error, Outcome};

/// The measure that is a count of solutions. Such counts are written as strings, as they are in records.
pub(crate) const SOLUTIONS: &str = "solutions";

/// What a summary keeps of an answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// How the search ended.
    pub status: Outcome<()>,
    /// The puzzle's size.
    pub size: Size,
    /// The figure whose spread the summary gives, for a solved puzzle. Every engine gives the same one.
    pub measure: Option<u64>,
    /// A count of solutions from `u64::MAX` up, for which `measure` holds just that.
    pub(crate) wide: Option<Box<BigUint>>,
}

impl Verdict {
    /// The verdict on a puzzle of `size`.
    #[inline]
    pub fn new(status: Outcome<()>, size: Size, measure: Option<u64>) -> Self {
        Self { status, size, measure, wide: None }
    }

    /// Makes its measure a count of solutions, if there is one. That may be of any size.
    #[must_use]
    pub fn with_count(self, count: Option<&BigUint>) -> Self {
        let measure = count.map(|count| u64::try_from(count).unwrap_or(u64::MAX));
        Self { measure, wide: count.filter(|_| measure == Some(u64::MAX)).cloned().map(Box::new), ..self }
    }
}

/// Puzzles by their status.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Counts {
    /// Those with an answer.
    pub solved: u64,
    /// Those proved to have none.
    pub unsolvable: u64,
    /// Those that met a limit.
    pub unknown: u64,
    /// Those that could not be read.
    pub invalid: u64,
    /// The measure of each solved puzzle. `u64::MAX` stands for anything that large or larger.
    pub measures: Histogram,
}

impl Counts {
    #[inline]
    pub(crate) fn add(&mut self, status: &Outcome<()>, measure: Option<u64>) {
        self.solved += u64::from(matches!(status, Outcome::Solved(())));
        self.unsolvable += u64::from(matches!(status, Outcome::Unsolvable));
        self.unknown += u64::from(matches!(status, Outcome::Unknown(_)));
        if let (Some(measure), Outcome::Solved(())) = (measure, status) {
            self.measures.add(measure);
        }
    }

    /// All of them.
    pub fn total(&self) -> u64 {
        self.solved + self.unsolvable + self.unknown + self.invalid
    }

    /// The solved share of the valid puzzles, and Wilson's 95% interval for the solvable share. An unknown puzzle
    /// counts against the lower end and for the upper one.
    pub fn share(&self) -> Option<[f64; 3]> {
        const Z: f64 = 1.959_964;
        let n = (self.total() - self.invalid) as f64;
        let bound = |hits: u64, z: f64| {
            let hits = hits as f64;
            (hits + z * z / 2.0 + z * (hits * (n - hits) / n + z * z / 4.0).sqrt()) / (n + z * z)
        };
        let low = if self.solved == 0 { 0.0 } else { bound(self.solved, -Z) };
        (n > 0.0).then(|| [self.solved as f64 / n, low, bound(self.solved + self.unknown, Z).min(1.0)])
    }
}

impl Tally for Counts {
    fn absorb(&mut self, other: Self) {
        self.solved += other.solved;
        self.unsolvable += other.unsolvable;
        self.unknown += other.unknown;
        self.invalid += other.invalid;
        self.measures.absorb(other.measures);
    }
}

/// The verdicts of a corpus, by size.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Summary {
    /// What is measured of each solved puzzle, such as `steps`.
    pub(crate) measure: Option<String>,
    #[serde(with = "as_pairs")]
    pub(crate) sizes: BTreeMap<Size, Counts>,
    /// An invalid puzzle has no size.
    pub(crate) invalid: u64,
}

impl Summary {
    /// The counts of each size, smallest first.
    pub fn sizes(&self) -> impl Iterator<Item = (Size, &Counts)> {
        self.sizes.iter().map(|(&size, counts)| (size, counts))
    }

    /// An SVG chart of the solvable share by size. It fails if there was no valid puzzle.
    pub fn chart(&self) -> Result<String, Error> {
        shares::chart(&self.sizes().filter_map(|(size, counts)| Some((size, counts.share()?))).collect::<Vec<_>>())
    }

    /// The counts over all sizes, with the invalid puzzles.
    pub fn overall(&self) -> Counts {
        let mut all = Counts { invalid: self.invalid, ..Counts::default() };
        self.sizes.values().for_each(|counts| all.absorb(counts.clone()));
        all
    }

    fn row(&self, size: Option<Value>, counts: &Counts) -> Map<String, Value> {
        let mut row: Map<String, Value> = size.map(|size| ("size".to_owned(), size)).into_iter().collect();
        let Counts { solved, unsolvable, unknown, invalid, measures } = counts;
        let figures = [counts.total(), *solved, *unsolvable, *unknown, *invalid];
        let names = ["total", "solved", "unsolvable", "unknown", "invalid"];
        row.extend(names.into_iter().zip(figures).map(|(name, figure)| (name.to_owned(), figure.into())));
        for (at, name) in ["share", "share_low", "share_high"].into_iter().enumerate() {
            row.insert(name.to_owned(), json!(counts.share().map(|share| table::rounded(share[at], 4))));
        }
        if let Some(measure) = &self.measure {
            let spread = [measures.min(), measures.percentile(50), measures.percentile(95), measures.max()];
            for (name, figure) in ["min", "median", "p95", "max"].into_iter().zip(spread) {
                let figure = figure.filter(|&figure| figure < u64::MAX);
                let figure = if measure == SOLUTIONS { json!(figure.map(|n| n.to_string())) } else { json!(figure) };
                row.insert(format!("{measure}_{name}"), figure);
            }
            row.insert(format!("{measure}_mean"), json!(measures.mean().filter(|_| measures.max() < Some(u64::MAX))));
        }
        row
    }
}

impl Tally for Summary {
    fn absorb(&mut self, other: Self) {
        self.invalid += other.invalid;
        other.sizes.into_iter().for_each(|(size, counts)| self.sizes.entry(size).or_default().absorb(counts));
    }
}

impl Report for Summary {
    const KIND: &str = "summary";

    fn join(&mut self, other: Self) {
        self.absorb(other);
    }

    fn write(&self, format: Format, out: &mut Vec<u8>) {
        let label = |size: &Size| size.length().map_or_else(|| json!(size.to_string()), Value::from);
        let mut rows: Vec<Value> =
            self.sizes.iter().map(|(size, counts)| self.row(Some(label(size)), counts).into()).collect();
        match format {
            Format::Jsonl => {
                let mut report = self.row(None, &self.overall());
                report.insert("sizes".to_owned(), rows.into());
                rows = vec![report.into()];
            }
            Format::Csv if self.invalid > 0 || rows.is_empty() => {
                rows.push(self.row(Some(Value::Null), &Counts { invalid: self.invalid, ..Counts::default() }).into());
            }
            Format::Text if self.invalid > 0 || rows.len() != 1 => {
                rows.push(self.row(Some("all".into()), &self.overall()).into());
            }
            Format::Csv | Format::Text => {}
        }
        table::write(format, &rows, out);
    }
}

/// JSON has only strings for keys.
mod as_pairs {
    use serde::{Deserialize, Deserializer, Serializer};

    use super::{BTreeMap, Counts, Size};

    pub fn serialize<S: Serializer>(map: &BTreeMap<Size, Counts>, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(map)
    }

    pub fn deserialize<'a, D: Deserializer<'a>>(deserializer: D) -> Result<BTreeMap<Size, Counts>, D::Error> {
        Vec::deserialize(deserializer).map(BTreeMap::from_iter)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interval_is_wilsons_and_widens_for_unknowns() {
        let share = |solved, unsolvable, unknown| {
            let counts = Counts { solved, unsolvable, unknown, invalid: 5, ..Counts::default() };
            counts.share().map(|share| share.map(|figure| table::rounded(figure, 4)))
        };
        assert_eq!(share(50, 50, 0), Some([0.5, 0.4038, 0.5962]));
        assert_eq!(share(0, 10, 0), Some([0.0, 0.0, 0.2775]));
        assert_eq!(share(50, 0, 50), Some([0.5, 0.4038, 1.0]));
        assert_eq!(share(0, 0, 0), None);
    }
}
