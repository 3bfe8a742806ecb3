//! The size of a puzzle, as `--size` takes it and summaries print it.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// Width by height. A puzzle with one dimension has both equal, and prints as one number, like a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct Size {
    pub width: usize,
    pub height: usize,
}

impl Size {
    #[inline]
    pub const fn of(length: usize) -> Self {
        Self { width: length, height: length }
    }

    /// The one number of a size that has only one.
    pub fn length(self) -> Option<usize> {
        (self.width == self.height).then_some(self.width)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.length() {
            Some(length) => write!(f, "{length}"),
            None => write!(f, "{}x{}", self.width, self.height),
        }
    }
}

/// `13`, `30x17`, or every size of `5..9`, both ends included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Sizes {
    first: Size,
    count: u64,
}

impl Sizes {
    pub const fn only(size: Size) -> Self {
        Self { first: size, count: 1 }
    }

    pub fn count(self) -> u64 {
        self.count
    }

    #[inline]
    pub fn nth(self, n: u64) -> Size {
        Size { width: self.first.width + n as usize, height: self.first.height + n as usize }
    }
}

impl FromStr for Sizes {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let number = |part: &str| match part.trim().parse::<usize>() {
            Ok(0) => Err("a size is at least 1".to_owned()),
            Ok(number) => Ok(number),
            Err(_) => Err(format!("`{part}` is no size: give one like 13, 30x17 or 5..9")),
        };
        if let Some((low, high)) = text.split_once("..") {
            let (low, high) = (number(low)?, number(high.trim_start_matches('='))?);
            let span = high.checked_sub(low).ok_or("the range runs backwards")?;
            return Ok(Self { first: Size::of(low), count: span as u64 + 1 });
        }
        let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        Ok(Self::only(Size { width: number(width)?, height: number(height)? }))
    }
}

impl fmt::Display for Sizes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.count {
            1 => write!(f, "{}", self.first),
            count => write!(f, "{}..{}", self.first, self.nth(count - 1)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_print_as_they_are_written() {
        for text in ["13", "30x17", "5..9"] {
            assert_eq!(text.parse::<Sizes>().unwrap().to_string(), text);
        }
        assert_eq!("5..9".parse::<Sizes>().unwrap().count(), 5);
    }

    #[test]
    fn malformed_sizes_are_refused() {
        for text in ["", "0", "9..5", "3x", "-1", "2x2..3x3", "99999999999999999999999"] {
            assert!(text.parse::<Sizes>().is_err(), "{text}");
        }
    }
}
