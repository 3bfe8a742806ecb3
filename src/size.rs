//! The size of a puzzle, and lists of sizes.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result, ensure};

/// Width by height. A puzzle with one dimension has both equal, and prints as one number, like a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Size {
    /// The columns.
    pub width: usize,
    /// The rows.
    pub height: usize,
}

impl Size {
    /// A square, or the size of a puzzle with one dimension.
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

/// Sizes in order: `13`, `30x17`, each of `5..9` with both ends, every tenth in `10..100:10`, or a list of those.
///
/// ```
/// let sizes: puzzlemill::Sizes = "4x3,10..30:10".parse()?;
/// assert_eq!(sizes.iter().map(|size| size.width).collect::<Vec<_>>(), [4, 10, 20, 30]);
/// # Ok::<(), puzzlemill::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sizes(Vec<Progression>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Progression {
    first: Size,
    step: usize,
    count: u64,
}

impl Progression {
    #[inline]
    fn nth(self, n: u64) -> Size {
        let growth = n as usize * self.step;
        Size { width: self.first.width + growth, height: self.first.height + growth }
    }

    fn parse(text: &str) -> Result<Self> {
        let number = |part: &str| match part.trim().parse::<usize>() {
            Ok(0) => Err(Error::new("a size or a stride is at least 1")),
            Ok(number) => Ok(number),
            Err(_) => Err(Error::new(format!("`{part}` is no size: give one like 13, 30x17, 5..9, 10..100:10 or 5,9"))),
        };
        if let Some((low, rest)) = text.split_once("..") {
            let (high, step) = rest.split_once(':').unwrap_or((rest, "1"));
            let (low, high, step) = (number(low)?, number(high.trim_start_matches('='))?, number(step)?);
            ensure!(low <= high, "the range runs backwards");
            return Ok(Self { first: Size::of(low), step, count: ((high - low) / step) as u64 + 1 });
        }
        let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        Ok(Self { first: Size { width: number(width)?, height: number(height)? }, step: 1, count: 1 })
    }
}

impl Sizes {
    /// Each size in turn. There is at least one.
    pub fn iter(&self) -> impl Iterator<Item = Size> + Clone {
        self.0.iter().flat_map(|&run| (0..run.count).map(move |n| run.nth(n)))
    }

    /// The first and last of each range, among which are the smallest and the largest.
    pub(crate) fn ends(&self) -> impl Iterator<Item = Size> {
        self.0.iter().flat_map(|run| [run.first, run.nth(run.count - 1)])
    }

    pub(crate) fn count(&self) -> u64 {
        self.0.iter().fold(0, |count, run| run.count.saturating_add(count))
    }

    /// `n` is below the count.
    #[inline]
    pub(crate) fn nth(&self, mut n: u64) -> Size {
        let mut runs = self.0.iter();
        loop {
            match runs.next().expect("there are that many sizes") {
                run if n < run.count => return run.nth(n),
                run => n -= run.count,
            }
        }
    }
}

impl From<Size> for Sizes {
    fn from(first: Size) -> Self {
        Self(vec![Progression { first, step: 1, count: 1 }])
    }
}

impl From<usize> for Sizes {
    fn from(length: usize) -> Self {
        Size::of(length).into()
    }
}

impl FromStr for Sizes {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        text.split(',').map(Progression::parse).collect::<Result<_>>().map(Self)
    }
}

impl fmt::Display for Sizes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let spell = |run: &Progression| match (run.count, run.step) {
            (1, _) => run.first.to_string(),
            (count, 1) => format!("{}..{}", run.first, run.nth(count - 1)),
            (count, step) => format!("{}..{}:{step}", run.first, run.nth(count - 1)),
        };
        f.write_str(&self.0.iter().map(spell).collect::<Vec<_>>().join(","))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_print_as_they_are_written() {
        for text in ["13", "30x17", "5..9", "10..100:10", "7,3x2,4..6"] {
            assert_eq!(text.parse::<Sizes>().unwrap().to_string(), text);
        }
        assert_eq!("5..9".parse::<Sizes>().unwrap().count(), 5);
    }

    #[test]
    fn malformed_sizes_are_refused() {
        for text in ["", "0", "9..5", "3x", "-1", "2x2..3x3", "1..9:0", "5,", "99999999999999999999999"] {
            assert!(text.parse::<Sizes>().is_err(), "{text}");
        }
    }
}
