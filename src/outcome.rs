//! How a search ends.

use crate::limit::Limit;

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
    pub fn of(search: Result<Option<T>, Limit>) -> Self {
        match search {
            Ok(Some(answer)) => Self::Solved(answer),
            Ok(None) => Self::Unsolvable,
            Err(limit) => Self::Unknown(limit),
        }
    }

    /// The outcome without its answer.
    pub fn status(&self) -> Outcome<()> {
        match self {
            Self::Solved(_) => Outcome::Solved(()),
            Self::Unsolvable => Outcome::Unsolvable,
            Self::Unknown(limit) => Outcome::Unknown(*limit),
        }
    }

    /// The name of the status in every output format.
    pub fn word(&self) -> &'static str {
        match self {
            Self::Solved(_) => "solved",
            Self::Unsolvable => "unsolvable",
            Self::Unknown(_) => "unknown",
        }
    }
}
