//! The one error type of the library: a cause, and its place in the text where it has one.

use std::fmt;

/// Why a puzzle's text, a request or an answer was refused.
///
/// ```
/// let error = puzzlemill::clock::parse("2 2 @ 1").unwrap_err();
/// assert_eq!((error.line(), error.column()), (Some(1), Some(5)));
/// assert!(error.cause().contains('@'));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{}", .0.place, .0.cause)]
pub struct Error(Box<Details>); // Boxed, so that a `Result` on a hot path stays small.

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    place: Place,
    cause: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Place {
    line: Option<u64>,
    column: Option<u64>,
}

impl Error {
    #[cold]
    pub(crate) fn new(cause: impl Into<String>) -> Self {
        Self(Box::new(Details { place: Place::default(), cause: cause.into() }))
    }

    pub(crate) fn at_line(mut self, line: usize) -> Self {
        self.0.place.line = Some(line as u64);
        self
    }

    pub(crate) fn at(mut self, line: usize, column: usize) -> Self {
        self.0.place.column = Some(column as u64);
        self.at_line(line)
    }

    /// Moves an error in a puzzle's own text to the file in which that text begins on `first_line`.
    pub(crate) fn in_text_from(mut self, first_line: u64) -> Self {
        self.0.place.line = Some(first_line + self.0.place.line.map_or(0, |line| line - 1));
        self
    }

    /// The line of the text at fault, from 1.
    pub fn line(&self) -> Option<u64> {
        self.0.place.line
    }

    /// The character of that line at fault, from 1.
    pub fn column(&self) -> Option<u64> {
        self.0.place.column
    }

    /// What is wrong, without the place.
    pub fn cause(&self) -> &str {
        &self.0.cause
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.line, self.column) {
            (Some(line), Some(column)) => write!(f, "line {line}, column {column}: "),
            (Some(line), None) => write!(f, "line {line}: "),
            (None, _) => Ok(()),
        }
    }
}
