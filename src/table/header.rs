//! What a header makes certain about the cells under it.

use std::ops::Range;

use super::{Columns, List, fields};
use crate::error::{Result, bail, ensure};
use crate::sort::sort_by_key;
use crate::text::quoted;

/// The names of columns that label a row, as people, pandas and R write them, and the fields of every record.
const LABELS: [&str; 17] = [
    "", "#", "id", "index", "idx", "row", "rowname", "no", "no.", "nr", "name", "...1", "status", "reason", "error",
    "file", "line",
];

/// The names of a header's columns, sorted by what they say.
pub(crate) struct Names<'a> {
    names: &'a [String],
    list: Option<&'static List>,
    /// The column that is named for the puzzle.
    pub own: Option<usize>,
    /// The columns that are neither that nor labels.
    others: Vec<usize>,
    /// The longest stretch of `others` whose names count up.
    series: Range<usize>,
    /// Whether some names count up, as no prose does.
    pub has_series: bool,
    pub has_label: bool,
}

/// A column's name as its stem and its number: `V3`, `pos_3`, `3`, R's `[,3]`, or `c`.
fn place(name: &str) -> Option<(&str, u32)> {
    let name = name.trim_end_matches(']');
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
    match name.as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => Some(("a letter", u32::from(*letter))),
        _ => Some((stem, name[stem.len()..].parse().ok()?)),
    }
}

/// Whether the name `next` counts on from `name`. After `value`, pandas names a column `value.1`.
fn follows(name: &str, next: &str) -> bool {
    next.strip_prefix(name) == Some(".1")
        || place(name).zip(place(next)).is_some_and(|(a, b)| a.0 == b.0 && b.1.checked_sub(a.1) == Some(1))
}

impl<'a> Names<'a> {
    /// `field` is what records call the puzzle.
    pub fn new(names: &'a [String], field: &str, list: Option<&'static List>) -> Self {
        let find = |wanted: &str| names.iter().position(|name| name.eq_ignore_ascii_case(wanted));
        let own = find(field).filter(|_| !field.is_empty()).or_else(|| find("puzzle"));
        let labels = [&LABELS[..], list.map_or(&[], |list| list.fields), &[field, "puzzle"]].concat();
        let is_label = |name: &str| labels.contains(&name) || name.starts_with("unnamed: ");
        let others: Vec<usize> = (0..names.len()).filter(|&at| !is_label(&names[at].to_lowercase())).collect();
        let runs = others.chunk_by(|&a, &b| follows(&names[a], &names[b])).scan(0, |end, run| {
            *end += run.len();
            Some(*end - run.len()..*end)
        });
        let mut series = runs.max_by_key(Range::len).unwrap_or(0..0);
        let words: Vec<String> = others.iter().map(|&at| names[at].to_lowercase()).collect();
        if list.is_some_and(|list| (list.is_series)(&words)) {
            series = 0..others.len();
        }
        Self { names, list, own, has_series: series.len() > 1, has_label: others.len() < names.len(), others, series }
    }

    /// Whether every name is a label, the puzzle's own or one of a series.
    pub fn are_all_known(&self) -> bool {
        self.others.is_empty() && self.own.is_some()
            || self.list.is_some() && self.has_series && self.series.len() == self.others.len()
    }

    /// Whether the names hold a number that could be a value. A list of N values holds neither 0 nor all of 1 to N.
    pub fn hold_values(&self) -> bool {
        let is_number = |at: &&usize| self.names[**at].parse::<f64>().is_ok();
        let first = self.others.get(self.series.start).map(|&at| &*self.names[at]);
        let counts = first == Some("0") || first == Some("1") && (self.series.len() > 3 || self.has_label);
        self.others.iter().filter(is_number).count() > if counts { self.series.len() } else { 0 }
    }

    /// The table that they head, with the columns that a user has `chosen` if any, given the cells of its `first` row.
    /// It fails if they leave a column in doubt.
    pub fn table(&self, chosen: Option<&Columns>, first: &[String]) -> Result<Table> {
        let (list, width) = (self.list, if self.names.is_empty() { usize::MAX } else { self.names.len() });
        let table = |kept: &Columns, doubted| Ok(Table { kept: kept.resolve(self.names)?, width, doubted, list });
        if let Some(columns) = chosen {
            return table(columns, Vec::new());
        }
        let (cell, series) = (|at: usize| first.get(at).map_or("", String::as_str), &self.others[self.series.clone()]);
        let is_whole = |at: &usize| fields(cell(*at)).nth(1).is_some();
        // Beside a series, a column named for the puzzle may only number it.
        if let Some(own) = self.own.filter(|own| self.list.is_none() || !self.has_series || is_whole(own)) {
            return table(&Columns::of(&[own]), Vec::new());
        }
        ensure!(self.list.is_some() && !self.others.is_empty(), "no column here is named for the puzzle");
        let doubted: Vec<usize> = [&self.others[..self.series.start], &self.others[self.series.end..]].concat();
        let whole = self.others.iter().copied().find(is_whole).filter(|_| self.others.len() > 1);
        let stem = |at: &usize| place(&self.names[*at]).map(|place| place.0);
        let starts = |at: usize| place(&self.names[at]).is_none_or(|(stem, number)| number <= 1 || stem == "a letter");
        let is_whole_series =
            self.has_series && starts(series[0]) && doubted.iter().all(|at| stem(at) != stem(&series[0]));
        let are_notes = list.is_some_and(|list| !doubted.iter().any(|&at| (list.is_value)(cell(at))));
        if whole.is_none() && (doubted.is_empty() || is_whole_series && are_notes) {
            return table(&Columns::of(series), doubted);
        }
        let mut likely = if is_whole_series { series.to_vec() } else { self.others.clone() };
        if likely.iter().all(|at| stem(at).is_some_and(|stem| stem != "a letter")) {
            sort_by_key(&mut likely, |&at| place(&self.names[at]));
        }
        let (header, likely) =
            (quoted(&self.names.join(",")), Columns::of(whole.as_ref().map_or(&likely, std::slice::from_ref)));
        bail!("the header {header} does not say which columns hold the puzzle: choose them, as with ‹columns› {likely}")
    }
}

/// The cells of each row that hold its puzzle.
pub(crate) struct Table {
    pub kept: Vec<Range<usize>>,
    /// The header's columns.
    width: usize,
    /// The columns that are left out only for as long as they hold no value, such as one of notes.
    doubted: Vec<usize>,
    list: Option<&'static List>,
}

impl Table {
    /// The puzzle of a `row`, whose cells come with their places in the line. Values keep those places if they can,
    /// so that messages point at them.
    pub fn puzzle(&self, row: &[(&[u8], usize)]) -> Result<Vec<u8>> {
        let is_filled = |(cell, _): &(&[u8], usize)| !cell.trim_ascii().is_empty();
        let width = row.iter().rposition(is_filled).map_or(0, |last| last + 1);
        ensure!(width <= self.width, "this row has {width} cells, but its header has {}", self.width);
        let is_value = |cell| self.list.is_some_and(|list| (list.is_value)(String::from_utf8_lossy(cell).trim()));
        if let Some(at) = self.doubted.iter().find(|&&at| row.get(at).is_some_and(|cell| is_value(cell.0))) {
            bail!("column {} may be one of the values: choose the columns with ‹columns›", at + 1);
        }
        let kept = || self.kept.iter().flat_map(|kept| &row[kept.start.min(width)..kept.end.min(width)]);
        ensure!(kept().any(is_filled), "this row has no puzzle in it");
        let mut puzzle = Vec::new();
        for (cell, place) in kept() {
            if kept().nth(1).is_some() {
                puzzle.resize(puzzle.len().max(*place), b' ');
                let is_one_value = cell.iter().all(u8::is_ascii_alphanumeric)
                    || fields(&String::from_utf8_lossy(cell)).nth(1).is_none();
                ensure!(is_one_value, "a cell holds several values beside other cells: choose it with ‹columns›");
            }
            puzzle.extend(cell.iter().chain(b","));
        }
        puzzle.pop();
        Ok(puzzle)
    }
}
