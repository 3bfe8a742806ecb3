//! Tables as R, pandas and spreadsheets write them: with a header, row names or further columns.

use std::borrow::Cow;
use std::ops::Range;

use super::columns::{Columns, cells, spans};
use super::form::{Form, Hints};
use crate::batch::layout::Cells;
use crate::text::{self, quoted};

/// Headers that plainly stand over the names of rows.
const ROW_NAMES: [&str; 12] =
    ["", "id", "index", "idx", "row", "rowname", "no", "no.", "nr", "name", "unnamed: 0", "...1"];

/// A column's name as its family and its number: `V3`, `pos_3`, `3`, R's `[,3]`, or `c`.
fn place(name: &str) -> Option<(&str, u32)> {
    let name = name.trim_end_matches(']');
    let family = name.trim_end_matches(|c: char| c.is_ascii_digit());
    match name.as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => Some(("letter", u32::from(*letter))),
        _ => Some((family, name[family.len()..].parse().ok()?)),
    }
}

/// The longest run of columns whose names count up.
fn numbered_columns(names: &[&str]) -> Range<usize> {
    let follows =
        |a: &&str, b: &&str| place(a).zip(place(b)).is_some_and(|(a, b)| a.0 == b.0 && b.1.checked_sub(a.1) == Some(1));
    let runs = names.chunk_by(follows).scan(0, |end, run| {
        *end += run.len();
        Some(*end - run.len()..*end)
    });
    runs.max_by_key(Range::len).unwrap_or(0..0)
}

/// The names that are of the family of the numbered columns, but outside their run.
fn strays<'a>(names: &[&'a str]) -> impl Iterator<Item = &'a str> {
    let run = numbered_columns(names);
    let family = |name: &'a str| place(name).map(|place| place.0);
    let wanted = names.get(run.start).filter(|_| run.len() > 1).and_then(|name| family(name));
    let others = names[..run.start].iter().chain(&names[run.end..]).copied();
    others.filter(move |name| wanted.is_some() && family(name) == wanted)
}

/// `first` follows the `title`, if there is one, and `rest` are the lines after it that have arrived.
pub(super) fn recognise<'a>(
    hints: &Hints,
    title: Option<&str>,
    first: &str,
    mut rest: impl Iterator<Item = Cow<'a, str>>,
    is_all: bool,
) -> Result<Option<(Form, Option<String>)>, String> {
    let is_matrix = first.trim_start().starts_with("[,1]");
    let separator = ['\t', ';', ',']
        .into_iter()
        .find(|&mark| !is_matrix && first.trim_end_matches(text::is_filler).trim_start().contains(mark));
    let mut names = cells(first, separator);
    while names.pop_if(|name| name.is_empty()).is_some() {}
    let is_own_header = is_matrix
        || heads_table(&names, hints.cells)
        || title.is_some() && (hints.is_header)(first) && numbered_columns(&names).len() > 1;
    let second = if is_own_header { rest.next() } else { None };
    let (header, row) = match (is_own_header, &second) {
        (true, Some(row)) => (Some(names), &**row),
        (true, None) => return Ok(is_all.then_some((Form::Plain, None))),
        (false, _) => (title.map(|title| cells(title, separator)), first),
    };
    let values = cells(row, separator);
    let width = values.len();
    let header = header.filter(|names| {
        names.len() > 1
            && (names.len() + 1 == width
                || names.len() == width
                || is_own_header && names.len() < width && values[names.len()..].concat().is_empty())
    });
    let is_own_header = is_own_header && header.is_some();
    let stray =
        header.as_deref().and_then(|names| strays(names).find(|name| name.contains(|c: char| c.is_ascii_digit())));
    if let Some(name) = stray.filter(|_| hints.row_numbers.is_none() && hints.cells != Cells::Words) {
        return Err(format!(
            "the header's columns are not in the order of their numbers, as {} shows: sort them, or give ‹row_numbers› \
             no to read them as they stand",
            quoted(name)
        ));
    }
    let by_header = header.as_deref().and_then(|names| value_columns(names, &values));
    let is_quoted = |cell: Option<Range<usize>>| cell.is_some_and(|cell| row[cell].trim_start().starts_with('"'));
    let only_first_is_quoted =
        is_quoted(spans(row, separator).next()) && width > 2 && !is_quoted(spans(row, separator).nth(1));
    let mut doubt = None;
    let kept = match (hints.row_numbers, by_header) {
        (Some(has_numbers), _) => usize::from(has_numbers)..usize::MAX,
        (None, Some(kept)) => kept,
        (None, None) if hints.cells == Cells::Words || width < 3 => 0..usize::MAX,
        (None, None) if only_first_is_quoted && matches!(values[0], "0" | "1") => 1..usize::MAX,
        (None, None) => {
            let from = usize::from(values[0] != "0");
            let starts = |row: &str| {
                Some(cells(row, separator))
                    .filter(|cells| from == 0 || cells.len() == width)
                    .and_then(|cells| cells.first()?.parse().ok())
            };
            let mut firsts = [starts(row)].into_iter().chain(rest.map(|row| starts(&row)));
            let counting: Vec<bool> =
                (from..from + width.max(8)).map_while(|number| Some(firsts.next()? == Some(number))).collect();
            let (rows, counts) = (counting.len(), !counting.contains(&false));
            match (counts, from) {
                (true, 0) if rows == 1 && !is_all => return Ok(None),
                // No value is 0, so these can only be the rows' numbers.
                (true, 0) if rows > 1 || header.is_some() => 1..usize::MAX,
                (true, 1) if rows > 1 => {
                    let cause = format!("the first column counts 1 to {rows}, so it may number the rows");
                    let advice = "give ‹row_numbers› yes to leave it out, or ‹row_numbers› no to read it as values";
                    let is_tabular = matches!(separator, Some('\t' | ';'));
                    // A few random clocks count up by chance, but those have no header and no value over half.
                    if header.is_some() || rows > 3.max(width / 2) || rows > 2 && is_tabular {
                        return Err(format!("{cause}: {advice}"));
                    }
                    doubt = (rows > 2 || is_tabular).then(|| format!("{cause}, but it is read as values: {advice}"));
                    0..usize::MAX
                }
                _ => 0..usize::MAX,
            }
        }
    };
    let drops_columns = kept != (0..usize::MAX);
    let left_out: Vec<String> = [
        is_own_header.then(|| format!("the header {}", quoted(first.trim()))),
        (kept.start > 0).then(|| {
            if kept.start == 1 {
                "the first column, which names the rows".to_owned()
            } else {
                format!("the first {} columns", kept.start)
            }
        }),
        (kept.end < width).then(|| format!("the columns after number {}", kept.end)),
    ]
    .into_iter()
    .flatten()
    .collect();
    let warning = (!left_out.is_empty()).then(|| format!("left out {}", left_out.join(", and "))).or(doubt);
    let table = Form::Table {
        titles: usize::from(title.is_some()),
        headers: usize::from(is_own_header),
        columns: Columns { separator, kept },
    };
    Ok(Some((if drops_columns || is_own_header { table } else { Form::Plain }, warning)))
}

/// Whether a line that is no title heads a table all the same. None of these is a puzzle that anyone means.
fn heads_table(names: &[&str], cells: Cells) -> bool {
    let run = numbered_columns(names);
    let counts_from = |number: &str| names.get(run.start) == Some(&number) && run.len() > 1;
    let has_corner = names.first() == Some(&"") && run.start == 1 && run.len() > 1;
    let is_name = |name: &&str| name.parse::<f64>().is_err();
    let others_are_names = names[..run.start].iter().chain(&names[run.end..]).all(is_name);
    // 1 to N in order is the only list of N values that holds N.
    // R's own names for columns. As glyphs they could have no codeword.
    let is_from_r = cells == Cells::Words && run.len() == names.len() && (counts_from("V1") || counts_from("X1"));
    is_from_r
        || has_corner && (cells == Cells::Words || run.len() > 3)
        || others_are_names && (counts_from("0") || counts_from("1") && run.len() > 3)
}

/// The columns that hold values, if the header tells them apart from others.
fn value_columns(names: &[&str], row: &[&str]) -> Option<Range<usize>> {
    let run = numbered_columns(names);
    // In `x,y,z,w`, some names count up by chance.
    let is_chance = strays(names).next().is_some() && !names[run.start].eq_ignore_ascii_case("a");
    let is_family = !is_chance && (run.len() > 2 || run.len() == 2 && names.len() < 4);
    // R writes no name over the rows' names.
    let shift = usize::from(names.len() + 1 == row.len() && row.last() != Some(&""));
    let named = names.iter().rposition(|name| !name.is_empty()).map_or(0, |last| last + 1);
    if is_family {
        Some(run.start + shift..if run.end < named { run.end + shift } else { usize::MAX })
    } else {
        (shift == 0 && ROW_NAMES.contains(&names[0].to_lowercase().as_str())).then_some(1..usize::MAX)
    }
}
