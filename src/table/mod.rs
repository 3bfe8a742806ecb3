//! Lists and tables as text. A *list* is a puzzle written as values on one line, as clocks and glyph sets are.
//!
//! These are all the rules. Whatever they leave open is refused, with the [`Columns`] that would settle it.
//!
//! 1. The values of a line have the same separator between them all ([`fields`]).
//! 2. A list goes on to its closing bracket, and each list in a list of lists is a puzzle ([`unwrap`]).
//! 3. Without a header every cell is a value, unless the first column counts the rows ([`numbering`]).
//! 4. Under a header, the column that is named for the puzzle holds it. Failing that, the columns that label a row
//!    are left out, and the others must be one column or one series, such as `V1,V2,V3` ([`Table`]).
//! 5. A JSON record is a row under a header of its own.

mod brackets;
mod cells;
mod columns;
mod fields;
mod header;
mod numbering;
#[cfg(test)]
mod tests;

pub(crate) use self::brackets::{body, may_be_wrapped, unwrap};
pub(crate) use self::cells::Cells;
pub use self::columns::Columns;
pub(crate) use self::fields::{Field, comment_start, fields};
pub(crate) use self::header::{Names, Table};
pub(crate) use self::numbering::numbering;

/// What a puzzle that is written as a list tells the reader about itself.
#[derive(Debug)]
pub(crate) struct List {
    /// Whether a cell could be one of its values.
    pub is_value: fn(&str) -> bool,
    /// Whether a line is a valid puzzle.
    pub is_valid: fn(&str) -> bool,
    /// Whether names of columns, in lower case, stand for its values in order though they do not count up.
    pub is_series: fn(&[String]) -> bool,
    /// The fields of its records, none of which is a value.
    pub fields: &'static [&'static str],
    /// Whether its values are strings in JSON.
    pub is_quoted: bool,
}
