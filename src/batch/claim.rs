//! What is said to solve a puzzle, and what the rules make of it.

use serde::de::DeserializeOwned;

use crate::Error;

/// What is said to solve a puzzle.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Claim<'a> {
    /// As a person would type it.
    Typed(&'a str),
    /// The JSON of a record.
    Record(&'a str),
}

/// The fields of a [`Claim::Record`] that a puzzle replays. If they are malformed, the answer is wrong.
pub(crate) fn read_claim<T: DeserializeOwned>(json: &str) -> Result<T, Error> {
    serde_json::from_str(json).map_err(|cause| Error::new(format!("the record is malformed: {cause}")))
}

/// What the rules make of a [`Claim`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Judgement {
    /// It was replayed, and holds.
    Correct,
    /// It is wrong, for this reason.
    Rejected(Error),
    /// There was nothing to replay.
    Unchecked,
}

impl From<Result<(), Error>> for Judgement {
    fn from(replay: Result<(), Error>) -> Self {
        replay.map_or_else(Self::Rejected, |()| Self::Correct)
    }
}
