//! The cells of a row of a table.

use std::ops::Range;

use crate::text;

/// The cells of each row that hold values.
pub(super) struct Columns {
    /// None for runs of spaces.
    pub separator: Option<char>,
    pub kept: Range<usize>,
}

pub(super) fn spans(line: &str, separator: Option<char>) -> impl Iterator<Item = Range<usize>> {
    let (mut in_quotes, mut start) = (false, 0);
    let is_end = move |&(_, c): &(usize, char)| {
        in_quotes ^= c == '"';
        !in_quotes && separator.map_or(text::is_space(c), |separator| c == separator)
    };
    let ends = line.char_indices().filter(is_end).chain([(line.len(), ' ')]);
    let spans = ends.map(move |(end, c)| std::mem::replace(&mut start, end + c.len_utf8())..end);
    spans.filter(move |span| separator.is_some() || !span.is_empty())
}

pub(super) fn cells(line: &str, separator: Option<char>) -> Vec<&str> {
    let line = line.split_once(" #").map_or(line, |(cells, _)| cells);
    spans(line, separator).map(|span| line[span].trim_matches(|c| text::is_space(c) || text::is_quote(c))).collect()
}

impl Columns {
    /// `row` with spaces in place of the other cells.
    pub fn keep(&self, row: &str) -> String {
        let mut kept = spans(row, self.separator).skip(self.kept.start).take(self.kept.len());
        // A row that is nothing but its name must still be refused, and not pass for an empty line.
        let Some(first) = kept.next().filter(|first| !row[first.start..].chars().all(text::is_filler)) else {
            return format!("{row} ?");
        };
        " ".repeat(row[..first.start].chars().count()) + &row[first.start..kept.last().unwrap_or(first).end]
    }
}
