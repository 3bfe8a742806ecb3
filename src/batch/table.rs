//! Reports: rows of named values, written in any format.

use comfy_table::{CellAlignment, Table, presets};
use serde_json::Value;

use super::fields::{push_csv, push_csv_text, push_json};
use super::format::Format;
use crate::text::printable;

/// Writes `rows`, which are JSON objects with the same keys. Text is a table with its numbers to the right.
pub(crate) fn write(format: Format, rows: &[Value], out: &mut Vec<u8>) {
    let objects: Vec<_> = rows.iter().filter_map(Value::as_object).collect();
    let Some(first) = objects.first() else { return };
    let header: Vec<Value> = first.keys().map(|key| key.as_str().into()).collect();
    let lines: Vec<Vec<&Value>> =
        [header.iter().collect()].into_iter().chain(objects.iter().map(|row| row.values().collect())).collect();
    match format {
        Format::Jsonl => rows.iter().for_each(|row| push_json_line(out, row)),
        Format::Csv => lines.iter().for_each(|line| push_csv_line(out, line)),
        Format::Text => push_aligned(out, &lines),
    }
}

/// Rows, which are JSON objects with the same keys, as reports write them. A cell of CSV never runs as a formula.
///
/// ```
/// use puzzlemill::batch::{Format, table};
///
/// assert_eq!(table(Format::Csv, &[serde_json::json!({"size": 5, "name": "a,b"})]), "size,name\n5,\"a,b\"\n");
/// ```
pub fn table(format: Format, rows: &[Value]) -> String {
    let mut out = Vec::new();
    write(format, rows, &mut out);
    String::from_utf8_lossy(&out).into_owned()
}

pub(crate) fn push_json_line(out: &mut Vec<u8>, value: &impl serde::Serialize) {
    push_json(out, value);
    out.push(b'\n');
}

fn push_csv_line(out: &mut Vec<u8>, cells: &[&Value]) {
    for (column, cell) in cells.iter().enumerate() {
        out.extend((column > 0).then_some(b','));
        match cell {
            Value::Null => {}
            Value::String(text) => push_csv_text(out, text),
            other => push_csv(out, other.to_string().as_bytes()),
        }
    }
    out.push(b'\n');
}

fn push_aligned(out: &mut Vec<u8>, lines: &[Vec<&Value>]) {
    let cell = |value: &&Value| match value {
        Value::Null => "-".to_owned(),
        Value::String(text) => printable(text).into_owned(),
        other => other.to_string(),
    };
    let cells: Vec<Vec<String>> = lines.iter().map(|line| line.iter().map(cell).collect()).collect();
    let is_figure = |text: &str| text == "-" || text.trim_start_matches('-').starts_with(|c: char| c.is_ascii_digit());
    let mut table = Table::new();
    table.load_style(presets::NOTHING).add_rows(&cells);
    for (x, column) in table.column_iter_mut().enumerate() {
        column.set_padding((0, 2));
        if cells[1..].iter().filter_map(|line| line.get(x)).all(|text| is_figure(text)) {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    out.extend(table.trim_fmt().bytes().chain([b'\n']));
}

/// Rounds to `digits` significant digits.
pub(crate) fn rounded(value: f64, digits: usize) -> f64 {
    format!("{value:.*e}", digits - 1).parse().unwrap_or(value)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn one_table_in_each_format() {
        let rows = [json!({"name": "a,b", "n": 100}), json!({"name": "@é", "n": null})];
        let written = |format| {
            let mut out = Vec::new();
            write(format, &rows, &mut out);
            String::from_utf8(out).unwrap()
        };
        assert_eq!(written(Format::Text), "name    n\na,b   100\n@é      -\n");
        assert_eq!(written(Format::Csv), "name,n\n\"a,b\",100\n'@é,\n");
        assert_eq!(written(Format::Jsonl), "{\"name\":\"a,b\",\"n\":100}\n{\"name\":\"@é\",\"n\":null}\n");
    }
}
