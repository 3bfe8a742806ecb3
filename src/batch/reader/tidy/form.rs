//! Tells from its first lines how a file of lists is laid out.

use std::borrow::Cow;

use super::table::{self, Columns};
use crate::batch::layout::Cells;
use crate::text;

const SIZE_OR_CLOCK: &str = "this may be a size or a run of single digits, and the next line does not settle it: put spaces between the \
     values, or remove the line";
const SCATTERED: &str =
    "this file spreads a puzzle over several lines, as with one value a line: put all its values on one line";

pub(super) enum Form {
    Plain,
    /// Only some columns hold values. Up to `titles` lines pass untouched, and then `headers` are dropped.
    Table {
        titles: usize,
        headers: usize,
        columns: Columns,
    },
    /// A size may stand on a line of its own before the values.
    Sized {
        is_scattered: bool,
    },
}

pub(super) struct Start {
    pub cells: Cells,
    pub row_numbers: Option<bool>,
    pub is_header: fn(&str) -> bool,
}

/// The number that is all of a line, and its digits.
fn lone_number(line: &str) -> Option<(usize, usize)> {
    let mut fields = text::fields(line);
    let digits = fields.next()?.ok().filter(|_| fields.next().is_none())?.text;
    Some((digits.parse().unwrap_or(usize::MAX), digits.len()))
        .filter(|_| digits.bytes().all(|byte| byte.is_ascii_digit()))
}

fn indentation(line: &str) -> usize {
    line.len() - line.trim_start().len()
}

impl Start {
    /// The form and what it leaves out, or none if that depends on lines to come. `lines` are those with content.
    pub fn form<'a>(
        &self,
        lines: impl Iterator<Item = Cow<'a, str>>,
        is_all: bool,
    ) -> Result<Option<(Form, Option<String>)>, String> {
        let mut lines = lines.peekable();
        let title = lines.next_if(|line| (self.is_header)(line));
        let Some(first) = lines.next() else { return Ok(is_all.then_some((Form::Plain, None))) };
        // A run of four digits or more is far more often a clock, so then the next line is not waited for.
        if let (Cells::Numbers, Some((size, digits))) = (self.cells, lone_number(&first)) {
            let next = lines.next();
            if next.is_none() && !is_all && digits < 4 {
                return Ok(None);
            }
            let is_size = next.is_some_and(|next| text::fields(&next).count() == size);
            let warning = "a number on a line of its own is taken for the size of the clock that follows, if it fits";
            let is_sized = is_size || digits < 3;
            return Ok(Some(if is_sized {
                (Form::Sized { is_scattered: false }, is_size.then(|| warning.to_owned()))
            } else {
                (Form::Plain, None)
            }));
        }
        table::recognise(self, title.as_deref(), &first, lines, is_all)
    }
}

impl Form {
    /// A line with content as it should be read, and why it must not be, if so. There is none while it depends on
    /// the `next` line with content.
    pub fn rewrite(
        &mut self,
        line: &[u8],
        next: Option<&[u8]>,
        is_all: bool,
    ) -> Option<(Vec<u8>, Option<&'static str>)> {
        let Ok(text) = text::decode(line) else { return Some((line.to_vec(), None)) };
        let refusal = match self {
            Self::Plain => None,
            Self::Table { titles: left @ 1.., .. } => {
                *left -= 1;
                None
            }
            Self::Table { headers: left @ 1.., .. } => {
                *left -= 1;
                return Some((Vec::new(), None));
            }
            Self::Table { columns, .. } => return Some((columns.keep(&text).into_bytes(), None)),
            Self::Sized { is_scattered } => match (lone_number(&text), next.and_then(|next| text::decode(next).ok())) {
                (Some((_, ..4)), None) if !is_all => return None,
                (Some((size, digits)), Some(next)) if !*is_scattered => {
                    let run = lone_number(&next).map(|(_, length)| length);
                    // The top of a drawn dial is indented further than the row below it.
                    let is_above = indentation(&text) <= indentation(&next);
                    let is_clock = text.contains("11") && digits == 2;
                    if is_above
                        && size > 1
                        && (text::fields(&next).count() == size || run == Some(size) && digits < 3 && !is_clock)
                    {
                        return Some((Vec::new(), None));
                    }
                    *is_scattered = digits < 3 && !is_clock && (!is_above || run.is_some_and(|length| length < 3));
                    let is_among_runs = run.is_some_and(|length| length > 1 && length != size);
                    (is_clock && !is_among_runs).then_some(SIZE_OR_CLOCK)
                }
                (lone, _) => {
                    let is_short = lone.map_or(text::fields(&text).count() <= 2, |(_, digits)| digits < 3);
                    (*is_scattered && is_short).then_some(SCATTERED)
                }
            },
        };
        Some((line.to_vec(), refusal))
    }
}
