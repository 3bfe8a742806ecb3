//! The ways in which a file of lists may be laid out, and how each is read.

use super::brackets::split_nested;
use super::columns::Columns;
use crate::batch::layout::Cells;
use crate::text;

const SIZE_OR_CLOCK: &str = "this may be a size or a run of single digits, and the next line does not settle it: put spaces between the \
     values, or remove the line";
const SCATTERED: &str =
    "this file spreads a puzzle over several lines, as with one value a line: put all its values on one line";

const MISPLACED: &str = "the place that starts this line does not follow from the values before it: some are missing";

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
    /// A line may hold a list of lists.
    Nested,
    /// Vectors as R prints them: each line starts with the place of its first value, as `[1]`.
    Placed {
        /// The values of this vector so far.
        count: usize,
    },
}

/// What is known before the file is read.
pub(super) struct Hints {
    pub cells: Cells,
    pub row_numbers: Option<bool>,
    pub is_header: fn(&str) -> bool,
}

/// The number that is all of a line, and its digits.
pub(super) fn lone_number(line: &str) -> Option<(usize, usize)> {
    let mut fields = text::fields(line);
    let digits = fields.next()?.ok().filter(|_| fields.next().is_none())?.text;
    Some((digits.parse().unwrap_or(usize::MAX), digits.len()))
        .filter(|_| digits.bytes().all(|byte| byte.is_ascii_digit()))
}

/// The place with which R starts a line of a vector, and what follows it.
pub(super) fn place_of_values(line: &str) -> Option<(usize, &str)> {
    let (place, values) = line.trim_start().strip_prefix('[')?.split_once("] ")?;
    Some((place.parse().ok()?, values))
}

fn indentation(line: &str) -> usize {
    line.len() - line.trim_start().len()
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
            Self::Nested => return Some((split_nested(line).unwrap_or_else(|| line.to_vec()), None)),
            Self::Placed { count } => match place_of_values(&text) {
                _ if next.is_none() && !is_all => return None,
                Some((place, values)) if place == 1 || place == *count + 1 => {
                    *count = place - 1 + text::fields(values).count();
                    let next = next.and_then(|next| text::decode(next).ok());
                    let goes_on = next.as_deref().and_then(place_of_values).is_some_and(|(place, _)| place > 1);
                    // As a wrapped list, with its values in their columns.
                    let (opener, width) = (if place == 1 { "[" } else { "" }, text.len() - values.len());
                    return Some((format!("{opener:width$}{values}{}", if goes_on { "" } else { "]" }).into(), None));
                }
                Some(_) => Some(MISPLACED),
                None => None,
            },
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
