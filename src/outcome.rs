//! How a search ends, and the limits that may end it early.

use std::fmt;
use std::time::{Duration, Instant};

/// The result of an exact search.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub enum Outcome<T> {
    /// An answer was found.
    Solved(T),
    /// It was proved that there is no answer.
    Unsolvable,
    /// A limit ended the search, which therefore says nothing about the puzzle.
    Unknown(Limit),
}

impl<T> Outcome<T> {
    /// The answer, if one was found.
    pub fn solved(self) -> Option<T> {
        match self {
            Self::Solved(answer) => Some(answer),
            Self::Unsolvable | Self::Unknown(_) => None,
        }
    }

    /// Converts the answer, if there is one.
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Outcome<U> {
        match self {
            Self::Solved(answer) => Outcome::Solved(convert(answer)),
            Self::Unsolvable => Outcome::Unsolvable,
            Self::Unknown(limit) => Outcome::Unknown(limit),
        }
    }

    /// The outcome of a search that hands its limit up with `?`.
    pub(crate) fn of(search: Result<Option<T>, Limit>) -> Self {
        match search {
            Ok(Some(answer)) => Self::Solved(answer),
            Ok(None) => Self::Unsolvable,
            Err(limit) => Self::Unknown(limit),
        }
    }

    /// The outcome without its answer.
    pub(crate) fn status(&self) -> Outcome<()> {
        match self {
            Self::Solved(_) => Outcome::Solved(()),
            Self::Unsolvable => Outcome::Unsolvable,
            Self::Unknown(limit) => Outcome::Unknown(*limit),
        }
    }

    /// The name of the status in every output format.
    pub(crate) fn word(&self) -> &'static str {
        match self {
            Self::Solved(_) => "solved",
            Self::Unsolvable => "unsolvable",
            Self::Unknown(_) => "unknown",
        }
    }
}

/// The limit that ended a search. It prints as its name and the flag that raises it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limit(&'static str);

impl Limit {
    /// [`Limits::with_timeout`] was reached.
    pub const TIME: Self = Self::new("the time limit was reached; raise it with --timeout");
    /// [`Limits::with_max_memory`] was reached.
    pub const MEMORY: Self = Self::new("the memory limit was reached; raise it with --max-memory");

    /// A limit of one puzzle's own. The reason names it and the flag that raises it.
    pub(crate) const fn new(reason: &'static str) -> Self {
        Self(reason)
    }

    pub(crate) fn reason(self) -> &'static str {
        self.0
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }
}

impl std::error::Error for Limit {}

/// What the search for one puzzle may spend. By default: any time, and 4 GiB.
///
/// ```
/// use std::time::Duration;
/// let limits = puzzlemill::Limits::default().with_timeout(Duration::from_secs(5)).with_max_memory(1 << 30);
/// let clock = puzzlemill::clock::parse("2 2 1 1 3 2")?;
/// assert!(puzzlemill::clock::solve(&clock, Default::default(), &limits).solved().is_some());
/// # Ok::<(), puzzlemill::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    timeout: Option<Duration>,
    max_memory: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self { timeout: None, max_memory: 4 << 30 }
    }
}

impl Limits {
    /// Bounds the wall time of one search.
    #[must_use]
    pub fn with_timeout(self, timeout: Duration) -> Self {
        Self { timeout: Some(timeout), ..self }
    }

    /// Bounds the bytes that the tables of one search may hold.
    #[must_use]
    pub fn with_max_memory(self, bytes: u64) -> Self {
        Self { max_memory: bytes, ..self }
    }

    /// Starts the clock for one puzzle. Without a timeout this costs nothing.
    #[inline]
    pub(crate) fn start(&self) -> Budget {
        let deadline = self.timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        Budget { deadline, max_memory: self.max_memory }
    }
}

/// The limits of a search that is under way.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Budget {
    deadline: Option<Instant>,
    max_memory: u64,
}

impl Budget {
    /// The same deadline, and at most `bytes` of memory.
    pub fn capped(&self, bytes: u64) -> Self {
        Self { max_memory: self.max_memory.min(bytes), ..*self }
    }

    /// Reads the clock if there is a timeout, so call it once in some thousand steps.
    #[inline]
    pub fn check_time(&self) -> Result<(), Limit> {
        match self.deadline {
            Some(deadline) if Instant::now() >= deadline => Err(Limit::TIME),
            _ => Ok(()),
        }
    }

    /// Call it before allocating, with all that the search would then hold.
    #[inline]
    pub fn check_memory(&self, bytes: u64) -> Result<(), Limit> {
        if bytes > self.max_memory { Err(Limit::MEMORY) } else { Ok(()) }
    }
}
