//! The settings of a walk.

use super::{Pattern, Point};
use crate::Error;
use crate::maze::engine::period::Periods;
use crate::size::Size;
use crate::text::counted;

/// How mazes are walked. The default is Infi's puzzle: from the top left to the bottom right under `rt+,ct+`,
/// with no waiting. Reuse one value for many mazes, since it remembers the period of each size.
///
/// ```
/// use puzzlemill::{Limits, Outcome, maze};
///
/// let rules = maze::Rules::default().with_pattern("r1-".parse()?);
/// let steps = maze::solve(&maze::parse("╩═╣\n══║")?, &rules, &Limits::default())?;
/// assert_eq!((steps.fixed, steps.shifting), (Outcome::Solved(3), Outcome::Solved(7)));
/// # Ok::<(), puzzlemill::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Rules {
    pub(crate) pattern: Pattern,
    pub(crate) wait: bool,
    pub(crate) start: Point,
    exit: Option<Point>,
    pub(crate) max_steps: u64,
    pub(crate) periods: Periods,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            pattern: Pattern::default(),
            wait: false,
            start: Point { x: 0, y: 0 },
            exit: None,
            max_steps: Self::DEFAULT_MAX_STEPS,
            periods: Periods::default(),
        }
    }
}

impl Rules {
    /// The steps after which a shifting maze is given up, by default.
    pub const DEFAULT_MAX_STEPS: u64 = 100_000;

    /// Shifts by `pattern`.
    #[must_use]
    pub fn with_pattern(self, pattern: Pattern) -> Self {
        Self { pattern, periods: Periods::default(), ..self }
    }

    /// Whether the walker may stand still for a step.
    #[must_use]
    pub fn with_wait(self, wait: bool) -> Self {
        Self { wait, ..self }
    }

    /// Starts in column `x` and row `y`, counted from 0.
    #[must_use]
    pub fn with_start(self, x: usize, y: usize) -> Self {
        Self { start: Point { x, y }, ..self }
    }

    /// Ends in column `x` and row `y`, counted from 0. The exit stays there while tiles shift.
    #[must_use]
    pub fn with_exit(self, x: usize, y: usize) -> Self {
        Self { exit: Some(Point { x, y }), ..self }
    }

    /// Gives up on the shifting maze after so many steps; by default 100,000.
    #[must_use]
    pub fn with_max_steps(self, max_steps: u64) -> Self {
        Self { max_steps, ..self }
    }

    /// These rules for a maze that never shifts. Such a search always ends, so it has no step limit.
    pub(crate) fn without_shifts(&self) -> Self {
        Self { pattern: Pattern::still(), wait: false, max_steps: u64::MAX, periods: Periods::default(), ..*self }
    }

    /// The rules apart from the pattern, as a line of a report.
    pub(crate) fn described(&self) -> String {
        let exit = self.exit.map_or("the bottom right".to_owned(), |exit| exit.to_string());
        let waiting = if self.wait { "with" } else { "without" };
        format!("Rules: from {} to {exit}, {waiting} waiting, in up to {}", self.start, counted(self.max_steps, "step"))
    }

    #[inline]
    pub(crate) fn exit(&self, size: Size) -> Point {
        self.exit.unwrap_or(Point { x: size.width - 1, y: size.height - 1 })
    }

    /// Refuses a maze that lacks the start or the exit.
    #[inline]
    pub(crate) fn check(&self, size: Size) -> Result<(), Error> {
        let Size { width, height } = size;
        match [("start", self.start), ("exit", self.exit(size))].into_iter().find(|(_, at)| !at.is_in(size)) {
            None => Ok(()),
            Some((end, at)) => {
                Err(Error::new(format!("the {end} {at} is outside this {width}x{height} maze; squares count from 0,0")))
            }
        }
    }
}
