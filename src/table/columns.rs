//! The columns of a table that a user has chosen.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use crate::error::{Error, Result, ensure};
use crate::text::quoted;

/// The columns of a table that hold its puzzles, in order: numbers from 1, ranges and names.
///
/// ```
/// use puzzlemill::batch::{Input, Runner, Source};
///
/// let table = Source::reader("my table", &b"when,u,v,w,seen\n3,1,1,1,2\n"[..]).with_columns("2-4".parse()?);
/// let summary = Runner::new().summarise(&puzzlemill::clock::Solver::default(), Input::sources([table]))?;
/// assert_eq!(summary.overall().solved, 1);
/// # Ok::<(), puzzlemill::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Columns(Vec<String>);

/// The columns from 0 that `part` gives by number, unless it is a name. An end of `usize::MAX` is the end of each row.
fn numbers(part: &str) -> Option<Range<usize>> {
    let (first, last) = part.split_once('-').or_else(|| part.split_once("..")).unwrap_or((part, part));
    Some(first.parse::<usize>().ok()?.wrapping_sub(1)..if last.is_empty() { usize::MAX } else { last.parse().ok()? })
}

impl Columns {
    /// The columns with these numbers from 0, in this order.
    pub(super) fn of(numbers: &[usize]) -> Self {
        let spell = |run: &[usize]| match run {
            [first, .., last] => format!("{}-{}", first + 1, last + 1),
            _ => (run[0] + 1).to_string(),
        };
        Self(numbers.chunk_by(|a, b| a + 1 == *b).map(spell).collect())
    }

    /// Whether any column is chosen by a name, so that the file must have a header.
    pub(crate) fn has_names(&self) -> bool {
        self.0.iter().any(|part| numbers(part).is_none())
    }

    /// The numbers of the columns from 0, under a header with `names`.
    pub(crate) fn resolve(&self, names: &[String]) -> Result<Vec<Range<usize>>> {
        let named = |name: &str| {
            let found: Vec<_> = (0..names.len()).filter(|&at| names[at].eq_ignore_ascii_case(name)).collect();
            let (name, header) = (quoted(name), quoted(&names.join(",")));
            ensure!(!found.is_empty(), "‹columns› names {name}, which is not in the header {header}");
            ensure!(found.len() == 1, "‹columns› names {name}, which the header has twice: give its number");
            Ok(found[0]..found[0] + 1)
        };
        self.0.iter().map(|part| numbers(part).map_or_else(|| named(part), Ok)).collect()
    }
}

impl FromStr for Columns {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let checked = |part: &str| {
            ensure!(!part.is_empty(), "give numbers from 1, ranges and names, as in 2-7, 2- or u,v,w");
            let Some(numbers) = numbers(part) else { return Ok(part.to_owned()) };
            ensure!(numbers.start < usize::MAX, "columns count from 1");
            ensure!(!numbers.is_empty(), "the range {part} runs backwards");
            Ok(part.replace("..", "-"))
        };
        text.split(',').map(str::trim).map(checked).collect::<Result<_>>().map(Self)
    }
}

impl fmt::Display for Columns {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.join(","))
    }
}
