//! Every pattern against every maze. A chunk of mazes is read or drawn once, and stays in the cache while the
//! patterns take their turns.

mod chart;
mod report;
mod tallies;

use std::io::Write;

pub use self::report::{Rank, Recall, StressReport};
use self::tallies::Tallies;
use super::family::MAX_PATTERNS;
use super::read::LAYOUT;
use super::solver::{read_chunk, with_batch};
use super::{Maze, Pattern, Rules};
use crate::batch::chunk::{Chunk, Record};
use crate::batch::input::Supply;
use crate::batch::pace::Grain;
use crate::batch::part::Part;
use crate::batch::runner::Output;
use crate::batch::{Format, Input, Runner};
use crate::error::{Result, ensure};

/// The most tiles to draw, and the most rows to hold, for one chunk.
const CHUNK_TILES: u64 = 1 << 20;
const CHUNK_ROWS: u64 = 1 << 16;

/// Tries many shift patterns on many mazes.
///
/// ```
/// use puzzlemill::batch::{Corpus, Input, Runner};
/// use puzzlemill::maze::{Generator, Rules, Stress};
///
/// let stress = Stress::new(Rules::default(), vec!["infi".parse()?, "r0+".parse()?])?;
/// let report = stress.run(&Runner::new(), Input::drawn(&Generator::default(), Corpus::new(8, 100, 1)))?;
/// assert_eq!(report.rows()[1]["pattern"], "r0+");
/// # Ok::<(), puzzlemill::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Stress {
    rules: Rules,
    patterns: Vec<Pattern>,
    rank: Rank,
    reverse: bool,
    hardest: bool,
    recall: Recall,
}

impl Stress {
    /// Tries each of `patterns` in place of that of `rules`. It fails unless there are from 1 to 100,000.
    pub fn new(rules: Rules, patterns: Vec<Pattern>) -> Result<Self> {
        ensure!(!patterns.is_empty(), "there is no pattern to try");
        ensure!(patterns.len() <= MAX_PATTERNS, "together that is more than the limit of {MAX_PATTERNS} patterns");
        Ok(Self { rules, patterns, rank: Rank::default(), reverse: false, hardest: false, recall: Recall::default() })
    }

    /// Orders the text and the chart by this column, highest first.
    #[must_use]
    pub fn with_rank(self, rank: Rank) -> Self {
        Self { rank, ..self }
    }

    /// Whether to rank lowest first.
    #[must_use]
    pub fn with_reverse(self, reverse: bool) -> Self {
        Self { reverse, ..self }
    }

    /// Whether to keep each pattern's hardest maze.
    #[must_use]
    pub fn with_hardest(self, hardest: bool) -> Self {
        Self { hardest, ..self }
    }

    /// Ends the text with a command that shows the hardest maze.
    #[must_use]
    pub fn with_recall(self, recall: Recall) -> Self {
        Self { recall, ..self }
    }

    /// Runs the test.
    pub fn run(&self, runner: &Runner, input: Input<'_, Maze>) -> Result<StressReport> {
        self.run_with(runner, input, None, &mut Output::none())
    }

    /// Runs the test, and writes a row for each maze and pattern as it goes.
    pub fn write_rows(
        &self,
        runner: &Runner,
        input: Input<'_, Maze>,
        format: Format,
        mut out: impl Write + Send,
    ) -> Result<StressReport> {
        let mut out = runner.output(&mut out);
        let report = self.run_with(runner, input, Some(format), &mut out)?;
        runner.end_records(format, out).map(|()| report)
    }

    fn run_with(
        &self,
        runner: &Runner,
        input: Input<'_, Maze>,
        rows: Option<Format>,
        out: &mut Output<'_>,
    ) -> Result<StressReport> {
        let (mut feed, supply) = input.open(LAYOUT)?;
        let mut most = if rows.is_some() { (CHUNK_ROWS / self.patterns.len() as u64).max(1) } else { Grain::ANY.most };
        if let Supply::Drawn(_, corpus) = &supply {
            for size in corpus.sizes.ends() {
                self.rules.check(size)?;
                most = (CHUNK_TILES / (size.width * size.height) as u64).clamp(1, most);
            }
        }
        feed.layout.grain = Grain { least: LAYOUT.grain.least.min(most), most };
        let tallies = Tallies::new(self.patterns.clone(), self.rules.clone(), runner.clone(), rows, self.hardest);
        out.write(tallies.header().as_bytes())?;
        let work = |chunk: &Chunk, part: &mut Part<()>| {
            with_batch(|batch| {
                let mut records = Vec::new();
                if chunk.has_text() {
                    records = read_chunk(chunk, &self.rules, batch, part);
                } else {
                    let add = |record: &Record<'_>, maze: Result<&Maze>| {
                        let added = maze.and_then(|maze| self.rules.check(maze.size).map(|()| batch.push(maze)));
                        records.push((chunk.record(record.index), added.err()));
                    };
                    supply
                        .each(chunk, |_| unreachable!("it has no text"), add)
                        .unwrap_or_else(|error| part.notes.fail(error));
                }
                let entries: Vec<_> = (records.into_iter())
                    .map(|(record, error)| {
                        (record.index, error.map(|error| part.notes.invalid(&record, error).to_string()))
                    })
                    .collect();
                tallies.run(&batch.grids(), entries.into_iter(), part);
            });
        };
        runner.run(feed, &work, out)?;
        let (patterns, hardest) = tallies.finish();
        Ok(StressReport { patterns, rank: self.rank, reverse: self.reverse, recall: self.recall.clone(), hardest })
    }
}
