//! Every pattern against every maze.
//!
//! A chunk of mazes is read or drawn once, and stays in the cache while the patterns take their turns. All that is
//! kept of it is counts and exact histograms, which add up in any order. The statistics are worked out from those at
//! the end, so threads and shards cannot change them.

mod chart;
mod curves;
pub(crate) mod figures;
mod interval;
pub(crate) mod mazes;
mod packed;
mod per_maze;
mod rank;
mod report;
mod row;
mod tallies;
mod text;

use std::io::Write;

pub use self::rank::Rank;
pub use self::report::StressReport;
use self::report::View;
pub use self::row::{Comparison, Safety, StressRow};
use self::tallies::Tallies;
pub(crate) use self::text::ShowCommand;
use super::family::MAX_PATTERNS;
use crate::Limit;
use crate::batch::runner::was_cancelled;
use crate::batch::{Format, Input, Runner};
use crate::error::{Result, ensure};
use crate::maze::{Maze, Pattern, Rules};

/// The most mazes in all the lists of the hardest.
const MAX_LISTED: usize = 10_000_000;

/// Tries many shift patterns on many mazes.
///
/// ```
/// use puzzlemill::batch::{Corpus, Input, Runner};
/// use puzzlemill::maze::{Generator, Pattern, Rules, Stress};
///
/// let stress = Stress::new(Rules::default(), ["rt+".parse()?])?.with_baseline(Pattern::default()).with_top(3);
/// let report = stress.run(&Runner::new(), Input::drawn(&Generator::default(), Corpus::new(20, 1000, 1)))?;
/// let row = report.figures().next().unwrap();
/// assert_eq!((row.solved, row.top.unwrap()[0]), (253, (295, 780)));
/// // Turning rows alone makes walks longer, beyond doubt.
/// assert!(row.comparison.unwrap().difference_low > Some(0.0));
/// # Ok::<(), puzzlemill::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Stress {
    rules: Rules,
    /// The patterns, one a line, which is the smallest form that they have.
    patterns: String,
    view: View,
    keeps_hardest: bool,
}

impl Stress {
    /// Tries each of `patterns` in place of that of `rules`. It fails unless there are from 1 to 100,000.
    pub fn new(rules: Rules, patterns: impl IntoIterator<Item = Pattern>) -> Result<Self> {
        let mut given = patterns.into_iter();
        let patterns: String = given.by_ref().take(MAX_PATTERNS).map(|pattern| format!("{pattern}\n")).collect();
        ensure!(!patterns.is_empty(), "there is no pattern to try");
        ensure!(given.next().is_none(), "together that is more than the limit of {MAX_PATTERNS} patterns");
        let view = View { setup: rules.described(), ..View::default() };
        Ok(Self { rules, patterns, view, keeps_hardest: false })
    }

    /// Compares each pattern with this one maze by maze, if there is one. It gets a row only if it is a pattern too.
    #[must_use]
    pub fn with_baseline(mut self, baseline: impl Into<Option<Pattern>>) -> Self {
        self.view.baseline = baseline.into().map(|pattern| pattern.to_string());
        self
    }

    /// Whether to give a row for each pattern and size. A run fails if that makes more than a million.
    #[must_use]
    pub fn with_by_size(mut self, by_size: bool) -> Self {
        self.view.by_size = by_size;
        self
    }

    /// Whether to find the first [`Trap`](crate::maze::Trap) of each solved maze, which gives each row its [`Safety`].
    #[must_use]
    pub fn with_traps(mut self, traps: bool) -> Self {
        self.view.traps = traps;
        self
    }

    /// Says at the top of the text and the chart which mazes were used.
    #[must_use]
    pub fn with_corpus_name(mut self, name: &str) -> Self {
        self.view.setup = format!("Corpus: {name}\n{}", self.rules.described());
        self
    }

    /// Lists this many of the hardest mazes in each row. A run fails if, times the patterns, that is over ten million.
    #[must_use]
    pub fn with_top(mut self, top: usize) -> Self {
        self.view.top = top;
        self
    }

    /// Orders the text and the chart by this column, highest first. The records keep their order, and gain a `rank`.
    #[must_use]
    pub fn with_rank(mut self, rank: Rank) -> Self {
        (self.view.rank, self.view.numbered) = (rank, true);
        self
    }

    /// Whether to rank lowest first.
    #[must_use]
    pub fn with_reverse(mut self, reverse: bool) -> Self {
        self.view.reverse = reverse;
        self
    }

    /// Whether to keep the hardest maze of each row.
    #[must_use]
    pub fn with_hardest(self, hardest: bool) -> Self {
        Self { keeps_hardest: hardest, ..self }
    }

    /// Ends the text with a command that shows the hardest maze.
    #[must_use]
    pub(crate) fn with_show_command(mut self, command: ShowCommand) -> Self {
        self.view.show_command = command;
        self
    }

    /// Runs the test. A maze that lacks the start or the exit is invalid.
    pub fn run(&self, runner: &Runner, input: Input<'_, Maze>) -> Result<StressReport> {
        let report = self.run_so_far(runner, input)?;
        if report.is_partial { Err(Limit::CANCELLED.into()) } else { Ok(report) }
    }

    /// As [`Stress::run`], but a cancelled run gives the report of the first mazes, marked as partial.
    pub fn run_so_far(&self, runner: &Runner, input: Input<'_, Maze>) -> Result<StressReport> {
        let tallies = self.tallies(runner)?;
        let is_partial = was_cancelled(tallies.run(input))?;
        Ok(StressReport { is_partial, ..tallies.finish() })
    }

    /// Runs the test, and writes a row for each maze and pattern as it goes.
    ///
    /// ```
    /// use puzzlemill::batch::{Format, Input, Runner};
    /// use puzzlemill::maze::{EXAMPLE, Pattern, Rules, Stress};
    ///
    /// let (stress, mut rows) = (Stress::new(Rules::default(), [Pattern::default()])?, Vec::new());
    /// stress.write_rows(&Runner::new(), Input::text(EXAMPLE), Format::Text, &mut rows)?;
    /// assert!(rows.ends_with(b"0\trt+,ct+\t44\t45\n"));
    /// # Ok::<(), puzzlemill::Error>(())
    /// ```
    pub fn write_rows(
        &self,
        runner: &Runner,
        input: Input<'_, Maze>,
        format: Format,
        mut out: impl Write + Send,
    ) -> Result<StressReport> {
        let (tallies, mut out) = (self.tallies(runner)?, runner.output(&mut out));
        per_maze::write(&tallies, input, format, &mut out)?;
        runner.end_records(format, out).map(|()| tallies.finish())
    }

    fn tallies<'a>(&'a self, runner: &'a Runner) -> Result<Tallies<'a>> {
        let View { rank, baseline, top, traps, .. } = &self.view;
        ensure!(!rank.needs_baseline() || baseline.is_some(), "‹rank› {} needs a ‹baseline›", rank.column());
        ensure!(!rank.needs_traps() || *traps, "‹rank› {} needs ‹traps›", rank.column());
        let listed = top.saturating_mul(self.patterns.lines().count());
        ensure!(listed <= MAX_LISTED, "‹top› times the patterns is more than the limit of {MAX_LISTED} mazes");
        Ok(Tallies::new(self, runner))
    }
}
