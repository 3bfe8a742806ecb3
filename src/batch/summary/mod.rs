//! The summary of a corpus: statuses by size, the solvable share, and the spread of one measure of the answers.

mod counts;
mod luck;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

pub use self::counts::{Counts, Verdict};
pub use self::luck::Luck;
pub(crate) use self::luck::Lucks;
use super::format::Format;
use super::part::Tally;
use super::shard::Report;
use super::table;
use crate::Error;
use crate::picture::chart::{self, Panel};
use crate::picture::shares::{self, Share};
use crate::picture::solutions;
use crate::size::Size;

/// The measure that is a count of solutions. Such counts are written as strings, as they are in records.
pub(crate) const SOLUTIONS: &str = "solutions";

/// The verdicts of a corpus, by size.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Summary {
    /// What is measured of each solved puzzle, such as `steps`.
    pub(crate) measure: Option<String>,
    #[serde(with = "as_pairs")]
    pub(crate) sizes: BTreeMap<Size, Counts>,
    /// Whether the puzzles were graded by their luck.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) has_luck: bool,
    /// The lucks of each size that has a solved puzzle.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty", with = "as_pairs")]
    lucks: BTreeMap<Size, Lucks>,
    /// An invalid puzzle has no size.
    pub(crate) invalid: u64,
    /// Whether the run was cancelled, so that only the first puzzles are counted.
    #[serde(skip)]
    pub is_partial: bool,
}

impl Summary {
    /// The counts of each size, smallest first.
    pub fn sizes(&self) -> impl Iterator<Item = (Size, &Counts)> {
        self.sizes.iter().map(|(&size, counts)| (size, counts))
    }

    /// The least, the mean and the greatest luck of the solved puzzles of `size`, if they were graded and there are any.
    ///
    /// ```
    /// use puzzlemill::batch::{Input, Runner};
    ///
    /// let solver = puzzlemill::clock::Solver::default().with_grade(true);
    /// let summary = Runner::new().summarise(&solver, Input::text("1111\n2122\n2222"))?;
    /// assert_eq!(summary.luck(puzzlemill::Size::of(4)).unwrap().map(|luck| luck.to_f64()), [0.25, 0.625, 1.0]);
    /// # Ok::<(), puzzlemill::Error>(())
    /// ```
    pub fn luck(&self, size: Size) -> Option<[Luck; 3]> {
        Some(self.lucks.get(&size)?.clone().spread(self.sizes.get(&size)?.solved))
    }

    pub(super) fn add_lucks(&mut self, size: Size, lucks: Lucks) {
        let joined = self.lucks.remove(&size).into_iter().fold(lucks, Lucks::join);
        self.lucks.insert(size, joined);
    }

    /// An SVG chart of the solvable share by size. Below it come the luck by size, if puzzles were graded, and the
    /// histogram of solutions, if they were counted: one for each of up to four sizes, or else one for all. It fails if
    /// there was no valid puzzle.
    ///
    /// ```
    /// use puzzlemill::batch::{Input, Runner};
    ///
    /// let summary = Runner::new().summarise(&puzzlemill::clock::Solver::default(), Input::text("2222\n221132"))?;
    /// assert!(summary.chart()?.starts_with("<svg"));
    /// # Ok::<(), puzzlemill::Error>(())
    /// ```
    pub fn chart(&self) -> Result<String, Error> {
        let shares = self.sizes().filter_map(|(size, counts)| Some(Share::of(size.width, counts.share()?)));
        let mut panels: Vec<Panel> = match self.sizes.len() {
            _ if !self.counts_solutions() => Vec::new(),
            ..=4 => self
                .sizes()
                .filter_map(|(size, of)| solutions::panel(&format!("size {size}"), &of.solutions()))
                .collect(),
            _ => solutions::panel("all sizes", &self.overall().solutions()).into_iter().collect(),
        };
        let luck = |&size: &Size| {
            let [least, mean, most] = self.luck(size)?;
            Some(Share { size: size.width, log10: [mean, least, most].map(|luck| luck.log10()) })
        };
        if !self.lucks.is_empty() {
            let (title, axis) =
                ("Luck of the solvable puzzles: the mean, and least to most", "chance of winning (log scale)");
            panels.insert(0, shares::labelled_panel(title, axis, self.lucks.keys().filter_map(luck).collect())?);
        }
        // One size's share is a single dot, which tells less than the other panels do.
        if panels.is_empty() || self.sizes.len() > 1 {
            panels.insert(0, shares::panel("Solvable share by size, with 95% intervals", shares.collect())?);
        }
        chart::stack(&panels)
    }

    /// The counts over all sizes, with the invalid puzzles.
    pub fn overall(&self) -> Counts {
        let mut all = Counts::of_invalid(self.invalid);
        self.sizes.values().for_each(|counts| all.absorb(counts.clone()));
        all
    }

    fn counts_solutions(&self) -> bool {
        self.measure.as_deref() == Some(SOLUTIONS)
    }

    /// Adds `most` and `histogram` to a row. Text says that the first is an index, and has the second as its own table.
    fn with_solutions(&self, mut row: Map<String, Value>, counts: &Counts, format: Format) -> Map<String, Value> {
        if self.counts_solutions() {
            row.insert(if format == Format::Text { "index_of_max" } else { "most" }.to_owned(), json!(counts.most()));
            row.extend((format != Format::Text).then(|| ("histogram".to_owned(), json!(histogram(counts)))));
        }
        row
    }

    /// Adds a spread of luck to a row. A luck may be below the range of the floats that a row holds, so it goes in as
    /// text, which for JSON is marked to lose its quotes.
    fn with_luck(&self, mut row: Map<String, Value>, spread: Option<[Luck; 3]>, format: Format) -> Map<String, Value> {
        let text = |luck: &Luck| match format {
            Format::Text => format!("{luck:.4}"),
            Format::Csv => luck.to_string(),
            Format::Jsonl => format!("#{luck}#"),
        };
        for (at, name) in ["luck_min", "luck_mean", "luck_max"].into_iter().enumerate().filter(|_| self.has_luck) {
            row.insert(name.to_owned(), json!(spread.as_ref().map(|spread| text(&spread[at]))));
        }
        row
    }

    fn row(&self, size: Option<Value>, counts: &Counts) -> Map<String, Value> {
        let mut row: Map<String, Value> = size.map(|size| ("size".to_owned(), size)).into_iter().collect();
        let Counts { solved, unsolvable, unknown, invalid, measures, .. } = counts;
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
        row.extend(self.is_partial.then(|| ("partial".to_owned(), true.into())));
        row
    }
}

impl Tally for Summary {
    fn absorb(&mut self, other: Self) {
        self.invalid += other.invalid;
        other.lucks.into_iter().for_each(|(size, lucks)| self.add_lucks(size, lucks));
        other.sizes.into_iter().for_each(|(size, counts)| self.sizes.entry(size).or_default().absorb(counts));
    }
}

impl Report for Summary {
    const KIND: &str = "summary";

    fn join(&mut self, other: Self) {
        self.absorb(other);
    }

    fn write(&self, format: Format, out: &mut Vec<u8>) {
        // A column keeps one type, so one size such as `5x3` makes text of them all.
        let are_numbers = self.sizes.keys().all(|size| size.length().is_some());
        let label = |size: &Size| if are_numbers { json!(size.width) } else { json!(size.to_string()) };
        let row = |size, counts: &Counts, luck| {
            Value::from(self.with_luck(self.with_solutions(self.row(Some(size), counts), counts, format), luck, format))
        };
        let mut rows: Vec<Value> = self.sizes.iter().map(|(size, of)| row(label(size), of, self.luck(*size))).collect();
        let overall = self.overall();
        let luck = self.lucks.values().cloned().reduce(Lucks::join).map(|lucks| lucks.spread(overall.solved));
        match format {
            Format::Jsonl => {
                let mut report = self.with_luck(self.row(None, &overall), luck, format);
                report.insert("sizes".to_owned(), rows.into());
                let json = table::table(format, &[report.into()]);
                return out
                    .extend(if self.has_luck { json.replace("\"#", "").replace("#\"", "") } else { json }.bytes());
            }
            Format::Csv if self.invalid > 0 || rows.is_empty() => {
                rows.push(row(Value::Null, &Counts::of_invalid(self.invalid), None));
            }
            Format::Text if self.invalid > 0 || rows.len() != 1 => rows.push(row("all".into(), &overall, luck)),
            Format::Csv | Format::Text => {}
        }
        table::write(format, &rows, out);
        if format == Format::Text && self.counts_solutions() {
            let bins = self.sizes.iter().flat_map(|(size, of)| histogram(of).into_iter().map(move |bin| (size, bin)));
            let bin = |(size, (count, puzzles))| json!({"size": label(size), "solutions": count, "puzzles": puzzles});
            let bins: Vec<Value> = bins.map(bin).collect();
            out.extend((!bins.is_empty()).then_some(b'\n'));
            table::write(format, &bins, out);
        }
    }
}

/// Puzzles whose counts are not known exactly come last, under no count.
fn histogram(counts: &Counts) -> Vec<(Option<String>, u64)> {
    let exact = counts.solutions().into_iter().map(|(count, puzzles)| (Some(count.to_string()), puzzles));
    exact.chain((counts.uncounted() > 0).then(|| (None, counts.uncounted()))).collect()
}

/// JSON has only strings for keys.
mod as_pairs {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::{BTreeMap, Size};

    pub fn serialize<S: Serializer>(map: &BTreeMap<Size, impl Serialize>, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(map)
    }

    pub fn deserialize<'a, D: Deserializer<'a>, T: Deserialize<'a>>(
        deserializer: D,
    ) -> Result<BTreeMap<Size, T>, D::Error> {
        let mut map = BTreeMap::new();
        map.extend(Vec::<(Size, T)>::deserialize(deserializer)?);
        Ok(map)
    }
}
