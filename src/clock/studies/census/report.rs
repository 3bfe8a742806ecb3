//! The reports of a census: the plain totals, the histogram of solutions with its run, and several sizes at once.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Census;
use super::solutions::{Completions, Solutions};
use super::tree::{DIVISION, Tree};
use crate::batch::chunk::Chunk;
use crate::batch::part::{Part, Tally};
use crate::batch::runner::{Feed, Output};
use crate::batch::{Ending, Format, Histogram, Report, Runner, table};
use crate::clock::Clock;
use crate::error::{Error, Result, ensure};
use crate::picture::chart::{self, Panel};
use crate::picture::solutions;
use crate::simd::Simd;

/// The result of a [`Census`], or of one shard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CensusTotals {
    /// The positions on the dial.
    pub size: usize,
    /// The clocks counted.
    pub total: u64,
    /// The clocks that have a solution.
    pub solvable: u64,
}

impl Report for CensusTotals {
    const KIND: &str = "census";

    fn join(&mut self, other: Self) {
        self.total += other.total;
        self.solvable += other.solvable;
    }

    fn write(&self, format: Format, out: &mut Vec<u8>) {
        table::write(format, &[self.row()], out);
    }
}

impl CensusTotals {
    fn row(self) -> Value {
        let Self { size, total, solvable } = self;
        let share = table::rounded(solvable as f64 / total as f64, 6);
        json!({"size": size, "total": total.to_string(), "solvable": solvable.to_string(), "share": share})
    }
}

/// The number of solutions of every clock of one size, or of one shard's clocks.
///
/// ```
/// use puzzlemill::batch::Runner;
/// use puzzlemill::clock::SolutionCensus;
///
/// let census = SolutionCensus::run(&Runner::new(), 4)?;
/// assert_eq!(census.histogram().bins().collect::<Vec<_>>(), [(0, 3), (2, 4), (4, 8), (8, 1)]);
/// assert_eq!((census.classes(), census.solvable_classes()), (6, 4));
/// assert_eq!(census.most().unwrap().to_string(), "1 1 1 1");
/// # Ok::<(), puzzlemill::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SolutionCensus {
    size: usize,
    found: Solutions,
}

impl SolutionCensus {
    /// Counts, on all the runner's threads.
    ///
    /// # Errors
    /// Unless `size` is from 2 to 16. The runner's timeout bounds the whole census, and gives an error with
    /// [`Limit::TIME`](crate::Limit::TIME).
    pub fn run(runner: &Runner, size: usize) -> Result<Self> {
        let (tree, budget) = (Tree::new(size)?, runner.limits().start());
        let completions = Completions::new(tree.ring);
        runner.depends_on(DIVISION.as_bytes());
        let timed_out = std::sync::OnceLock::new();
        let work = |chunk: &Chunk, part: &mut Part<Solutions>| match budget.check_time() {
            Ok(()) => part.tally = completions.count(&tree, chunk.stride().indices(), Simd::current()),
            Err(limit) => drop(timed_out.set(limit)),
        };
        let census =
            Self { size, found: runner.run(Feed::of_indices(tree.units(), "units"), &work, &mut Output::none())? };
        if let Some(&limit) = timed_out.get() {
            runner.raise(Ending::Unknown);
            return Err(limit.into());
        }
        // An order of visiting and a value for its last position make one solution of one clock.
        let wanted = (tree.clocks(), (1..=size as u64).product::<u64>() * (size as u64 / 2));
        let found = (census.totals().total, census.histogram().bins().map(|(count, clocks)| count * clocks).sum());
        ensure!(
            runner.shard().is_some() || found == wanted,
            "the solutions do not add up, which is a bug in puzzlemill"
        );
        Ok(census)
    }

    /// What the plain [`Census`] gives.
    pub fn totals(&self) -> CensusTotals {
        let total = self.histogram().count();
        CensusTotals { size: self.size, total, solvable: total - self.histogram().times(0) }
    }

    /// The clocks by their number of solutions, from 0.
    pub fn histogram(&self) -> &Histogram {
        &self.found.histogram
    }

    /// The classes of clocks under rotation and reflection.
    pub fn classes(&self) -> u64 {
        self.found.classes
    }

    /// The classes of clocks that are solvable.
    pub fn solvable_classes(&self) -> u64 {
        self.found.solvable_classes
    }

    /// The first clock, in dictionary order, with the most solutions. Only a shard may have none.
    pub fn most(&self) -> Option<Clock> {
        Clock::new(self.found.most.clone()?.1).ok()
    }

    /// An SVG chart of the histogram. It fails for a shard that has no clock.
    pub fn chart(&self) -> Result<String> {
        chart::stack(&[self.panel()?])
    }

    fn row(&self, format: Format) -> Value {
        let (mut row, histogram) = (self.totals().row(), self.histogram());
        row["unique"] = json!(histogram.times(1).to_string());
        row["classes"] = json!(self.classes().to_string());
        row["solvable_classes"] = json!(self.solvable_classes().to_string());
        row["solutions_max"] = json!(histogram.max().map(|most| most.to_string()));
        row["example"] = json!(self.most().map(|clock| clock.to_string()));
        if format != Format::Text {
            row["histogram"] = histogram.bins().map(|(count, clocks)| json!([count.to_string(), clocks])).collect();
        }
        row
    }

    fn panel(&self) -> Result<Panel> {
        let bins: Vec<_> = self.histogram().bins().map(|(count, clocks)| (count.into(), clocks)).collect();
        let panel = solutions::panel(&format!("size {}", self.size), &bins);
        panel.ok_or_else(|| Error::new("there is no clock to chart"))
    }
}

impl Report for SolutionCensus {
    const KIND: &str = "solution-census";

    fn join(&mut self, other: Self) {
        self.found.absorb(other.found);
    }

    fn write(&self, format: Format, out: &mut Vec<u8>) {
        table::write(format, &[self.row(format)], out);
    }
}

/// A census for each size, in the order in which the sizes were given. They are one report, so that a shard of them
/// has one trailer.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Censuses {
    /// Either this list or `counted` is empty.
    plain: Vec<CensusTotals>,
    counted: Vec<SolutionCensus>,
}

impl Censuses {
    /// Runs the census of one more size.
    pub fn add(&mut self, runner: &Runner, size: usize, counts_solutions: bool) -> Result<()> {
        match counts_solutions {
            true => self.counted.push(SolutionCensus::run(runner, size)?),
            false => self.plain.push(Census::new(runner, size)?.run()?),
        }
        Ok(())
    }

    pub fn rows(&self, format: Format) -> Vec<Value> {
        let counted = self.counted.iter().map(|census| census.row(format));
        self.plain.iter().map(|totals| totals.row()).chain(counted).collect()
    }

    /// The histogram of solutions of each size, one above another.
    pub fn chart(&self) -> Result<String> {
        ensure!(!self.counted.is_empty(), "a census has a chart only with ‹count_solutions›");
        chart::stack(&self.counted.iter().map(SolutionCensus::panel).collect::<Result<Vec<_>>>()?)
    }
}

impl Report for Censuses {
    const KIND: &str = "censuses";

    fn join(&mut self, other: Self) {
        self.plain.iter_mut().zip(other.plain).for_each(|(own, other)| own.join(other));
        self.counted.iter_mut().zip(other.counted).for_each(|(own, other)| own.join(other));
    }

    fn write(&self, format: Format, out: &mut Vec<u8>) {
        table::write(format, &self.rows(format), out);
    }
}
