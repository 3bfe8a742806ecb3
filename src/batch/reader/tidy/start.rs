//! Tells from its first lines how a file of lists is laid out.

use std::borrow::Cow;

use super::brackets::split_nested;
use super::form::{Form, Hints, lone_number, place_of_values};
use super::table;
use crate::batch::layout::Cells;
use crate::text;

/// The form and what it leaves out, or none if that depends on lines to come. `lines` are those with content.
pub(super) fn form<'a>(
    hints: &Hints,
    lines: impl Iterator<Item = Cow<'a, str>>,
    is_all: bool,
) -> Result<Option<(Form, Option<String>)>, String> {
    let mut lines = lines.peekable();
    let title = lines.next_if(|line| (hints.is_header)(line));
    let Some(first) = lines.next() else { return Ok(is_all.then_some((Form::Plain, None))) };
    if place_of_values(&first).is_some_and(|(place, _)| place == 1) {
        return Ok(Some((Form::Placed { count: 0 }, None)));
    }
    if split_nested(first.as_bytes()).is_some() {
        let warning = "a line holds several lists, so each is counted as a line of its own";
        return Ok(Some((Form::Nested, Some(warning.to_owned()))));
    }
    // A run of four digits or more is far more often a clock, so then the next line is not waited for.
    if let Some((size, digits)) = lone_number(&first) {
        let next = lines.next();
        if next.is_none() && !is_all && digits < 4 {
            return Ok(None);
        }
        let is_size = next.is_some_and(|next| text::fields(&next).count() == size);
        let warning = "a number on a line of its own is taken for the size of the puzzle that follows, if it fits";
        let is_sized = is_size || digits < 3 && hints.cells == Cells::Numbers;
        return Ok(Some(if is_sized {
            (Form::Sized { is_scattered: false }, is_size.then(|| warning.to_owned()))
        } else {
            (Form::Plain, None)
        }));
    }
    table::recognise(hints, title.as_deref(), &first, lines, is_all)
}
