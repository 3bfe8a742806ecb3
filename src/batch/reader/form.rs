//! Takes one puzzle from a table, from records or from wrapped lists, and gives it as plain text.

use indexmap::IndexMap;
use serde_json::value::RawValue;

use super::input::Input;
use crate::batch::layout::{Layout, Line};
use crate::error::{Context, Result, ensure};
use crate::table::{self, Cells, Columns, Names, Table};
use crate::text::lines::{self, MAX_RECORD_BYTES};
use crate::text::stream::LineEndings;

/// How the puzzles of a file are written.
pub(super) enum Form {
    /// A file whose first lines have not been looked at.
    Unseen,
    Plain,
    /// Rows of cells, with the header's line if there is one.
    Table(Cells, Table, Vec<u8>),
    Json,
    /// A list's size may stand on a line of its own before it.
    Sized,
    /// The file has been seen to spread a list over lines, as with one value a line.
    Scattered,
}

impl Input {
    /// Takes the next line, and any others of its puzzle. The text is empty if the line holds no puzzle.
    pub(super) fn take_puzzle(&mut self) -> Result<Vec<u8>> {
        let (layout, mut line) = (self.layout, self.lines.next_if(|_| true).unwrap_or_default().to_vec());
        if layout.classify(&line) != Line::Content || matches!(self.form, Form::Sized) && self.is_size(&line)? {
            return Ok(Vec::new());
        }
        match &mut self.form {
            _ if lines::refused(&line).is_some() => return Ok(line),
            // The header may come again, in files that were joined.
            Form::Table(_, _, header) if line == *header => return Ok(Vec::new()),
            Form::Table(cells, table, _) => {
                let mut is_whole = cells.push(if cells.separator == b' ' { table::body(&line) } else { &line });
                while !is_whole && let Some(line) = self.lines.next_if(|_| true) {
                    is_whole = cells.push(line);
                }
                ensure!(is_whole, "a quote opens in this row and is never closed");
                ensure!(!cells.is_cut, "this row is over the limit of 1,048,576 cells or 100 MiB");
                line = one_puzzle(layout, table.puzzle(&cells.iter().take(cells.width()).collect::<Vec<_>>())?)?;
            }
            Form::Json if layout.holds_record(&String::from_utf8_lossy(&line)) => {
                // A record that is pretty-printed ends at a brace in the margin.
                let mut is_whole = line != b"{";
                while !is_whole && let Some(more) = self.lines.next_if(|_| true) {
                    is_whole = more.starts_with(b"}");
                    line.extend(more.iter().take(MAX_RECORD_BYTES.saturating_sub(line.len())));
                }
                line = record(layout, self.columns.as_ref(), &line)?;
            }
            Form::Scattered => {
                let text = String::from_utf8_lossy(&line);
                let is_long = lone_number(&text).map_or(table::fields(&text).count() > 2, |(_, digits)| digits > 2);
                let advice = "as with one value a line: put all its values on one line";
                ensure!(is_long, "this file spreads a puzzle over several lines, {advice}");
            }
            _ => {}
        }
        if layout.list.is_some() { table::unwrap(line, &mut self.lines) } else { Ok(line) }
    }

    /// Whether `line` is the size of the list below it. It fails if the line may as well be a puzzle.
    fn is_size(&mut self, line: &[u8]) -> Result<bool> {
        let (layout, text) = (self.layout, String::from_utf8_lossy(line));
        let Some((size, digits)) = lone_number(&text) else { return Ok(false) };
        let Some(next) = self.lines.find(0, |line| layout.classify(line) == Line::Content) else { return Ok(false) };
        let next = String::from_utf8_lossy(&self.lines.ready()[next]);
        let run = lone_number(&next).map(|(_, length)| length);
        // The top of a drawn dial is indented further than the row below it.
        let is_above = indentation(line) <= indentation(next.as_bytes());
        let is_puzzle = digits < 3 && layout.list.is_some_and(|list| (list.is_valid)(&text));
        let fits = table::fields(&next).count() == size || run == Some(size) && digits < 3 && !is_puzzle;
        if is_above && size > 1 && fits {
            return Ok(true);
        }
        if digits < 3 && !is_puzzle && (!is_above || run.is_some_and(|length| length < 3)) {
            self.form = Form::Scattered;
        }
        ensure!(
            !is_puzzle || run.is_some_and(|length| length > 1 && length != size),
            "this may be a size or a run of single digits, and the next line does not settle it: put spaces between \
            the values, or remove the line"
        );
        Ok(false)
    }
}

pub(super) fn indentation(line: &[u8]) -> usize {
    line.len() - line.trim_ascii_start().len()
}

/// The number that is all of a line, and its digits.
pub(super) fn lone_number(line: &str) -> Option<(usize, usize)> {
    let mut fields = table::fields(line).filter(|_| !line.contains(['[', '(', '{']));
    let digits = fields.next()?.ok().filter(|_| fields.next().is_none())?.text;
    digits.bytes().all(|byte| byte.is_ascii_digit()).then(|| (digits.parse().unwrap_or(usize::MAX), digits.len()))
}

/// The puzzle of a JSON record, which is a row under a header of its own. A shard's trailer has none.
fn record(layout: Layout, columns: Option<&Columns>, json: &[u8]) -> Result<Vec<u8>> {
    let record: IndexMap<String, &RawValue> = serde_json::from_slice(json).context("this record is malformed")?;
    if record.contains_key("shard") && record.contains_key("checksum") {
        return Ok(Vec::new());
    }
    let cell = |value: &RawValue| match serde_json::from_str::<Option<String>>(value.get()) {
        Ok(text) => text.unwrap_or_default(),
        Err(_) => value.get().to_owned(),
    };
    let (names, cells): (Vec<_>, Vec<_>) = record.into_iter().map(|(name, value)| (name, cell(value))).unzip();
    let table = Names::new(&names, layout.field, layout.list).table(columns, &cells)?;
    one_puzzle(layout, table.puzzle(&cells.iter().map(|cell| (cell.as_bytes(), 0)).collect::<Vec<_>>())?)
}

/// Refuses a cell that would be read as several puzzles. A string in JSON may have line endings of any kind.
fn one_puzzle(layout: Layout, mut cell: Vec<u8>) -> Result<Vec<u8>> {
    let length = LineEndings::default().normalise(&mut cell);
    cell.truncate(cell[..length].trim_ascii_end().len());
    cell.push(b'\n');
    ensure!(layout.spans(&cell, false).count() == 1, "the cell of the puzzle holds none, or several");
    cell.pop();
    Ok(cell)
}
