//! `solve --summary`: statuses by size, the solvable share, and the spread of one measure of the answers.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::histogram::Histogram;
use super::part::Tally;
use super::shard::Report;
use super::{Format, table};
use crate::Outcome;
use crate::size::Size;

/// The measure that is a count of solutions. Such counts are written as strings, as they are in records.
pub(crate) const SOLUTIONS: &str = "solutions";

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Counts {
    pub solved: u64,
    pub unsolvable: u64,
    pub unknown: u64,
    pub invalid: u64,
    /// The measure of each solved puzzle. `u64::MAX` stands for anything that large or larger.
    pub measures: Histogram,
}

impl Counts {
    #[inline]
    pub fn add(&mut self, status: &Outcome<()>, measure: Option<u64>) {
        self.solved += u64::from(matches!(status, Outcome::Solved(())));
        self.unsolvable += u64::from(matches!(status, Outcome::Unsolvable));
        self.unknown += u64::from(matches!(status, Outcome::Unknown(_)));
        if let (Some(measure), Outcome::Solved(())) = (measure, status) {
            self.measures.add(measure);
        }
    }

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

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Summary {
    /// What is measured of each solved puzzle, such as `steps`.
    pub measure: Option<String>,
    #[serde(with = "as_pairs")]
    pub sizes: BTreeMap<Size, Counts>,
    /// An invalid puzzle has no size.
    pub invalid: u64,
}

impl Summary {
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
