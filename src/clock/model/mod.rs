//! A clock, and the sizes and values that it may have.

pub(super) mod labels;

use std::fmt;

use crate::error::{Error, ensure};

/// The values of a dial, clockwise from the top. It prints as [`parse`](super::parse) reads it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Clock(pub(super) Vec<u32>);

impl Clock {
    /// The most positions that a clock may have.
    pub const MAX_SIZE: usize = 10_000_000;

    /// A clock of the given values.
    ///
    /// ```
    /// use puzzlemill::clock::Clock;
    /// assert_eq!(Clock::new([2, 1, 1, 1])?.to_string(), "2 1 1 1");
    /// assert!(Clock::new([4, 1, 1, 1]).is_err());
    /// # Ok::<(), puzzlemill::Error>(())
    /// ```
    ///
    /// # Errors
    /// Unless there are N values from 1 to N - 1, with N from 2 to [`Clock::MAX_SIZE`].
    pub fn new(values: impl Into<Vec<u32>>) -> Result<Self, Error> {
        let values = values.into();
        let size = values.len();
        check_size(size)?;
        match values.iter().find(|&&value| !fits(value, size)) {
            Some(value) => Err(Error::new(misfit(value, size))),
            None => Ok(Self(values)),
        }
    }

    /// A buffer that is no clock until it is filled.
    pub(crate) fn blank() -> Self {
        Self(Vec::new())
    }

    /// The value of each position.
    pub fn values(&self) -> &[u32] {
        &self.0
    }

    pub(crate) fn size(&self) -> usize {
        self.0.len()
    }
}

impl fmt::Display for Clock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.0[0])?;
        self.0[1..].iter().try_for_each(|value| write!(f, " {value}"))
    }
}

pub(super) fn check_size(size: usize) -> Result<(), Error> {
    ensure!((2..=Clock::MAX_SIZE).contains(&size), "a clock has from 2 to {} positions", Clock::MAX_SIZE);
    Ok(())
}

pub(super) fn fits(value: u32, size: usize) -> bool {
    (1..size).contains(&(value as usize))
}

pub(super) fn misfit(value: impl std::fmt::Display, size: usize) -> String {
    format!("the value {value} is out of range: a clock of {size} positions has values from 1 to {}", size / 2)
}
