//! Writes one record as JSON or as a CSV row, field by field, straight into the output.

use serde::Serialize;

use crate::text::push_number;

pub(crate) struct Fields<'a> {
    out: &'a mut Vec<u8>,
    /// For CSV: the columns still to come. Fields are given in their order, and any may be left out.
    columns: Option<&'a [&'static str]>,
}

impl<'a> Fields<'a> {
    /// Starts a record with its `index`: a CSV row if the further `columns` are given, else JSON.
    #[inline(always)]
    pub fn start(out: &'a mut Vec<u8>, columns: Option<&'a [&'static str]>, index: u64) -> Self {
        if columns.is_none() {
            out.extend_from_slice(br#"{"index":"#);
        }
        push_number(out, index);
        Self { out, columns }
    }

    #[inline(always)]
    pub fn finish(self) {
        match self.columns {
            None => self.out.extend_from_slice(b"}\n"),
            Some(left) => self.out.extend(std::iter::repeat_n(b',', left.len()).chain([b'\n'])),
        }
    }

    #[inline(always)]
    fn key(&mut self, name: &'static str) {
        match &mut self.columns {
            None => {
                self.out.reserve(name.len() + 4);
                self.out.extend_from_slice(b",\"");
                self.out.extend_from_slice(name.as_bytes());
                self.out.extend_from_slice(b"\":");
            }
            Some(left) => {
                let skipped = left.iter().position(|&column| column == name).expect("fields follow the columns");
                self.out.extend(std::iter::repeat_n(b',', skipped + 1));
                *left = &left[skipped + 1..];
            }
        }
    }

    #[inline(always)]
    pub fn number(&mut self, name: &'static str, number: u64) {
        self.key(name);
        push_number(self.out, number);
    }

    /// A number, or else null in JSON and an empty cell in CSV.
    #[inline(always)]
    pub fn optional(&mut self, name: &'static str, number: Option<u64>) {
        match number {
            Some(number) => self.number(name, number),
            None if self.columns.is_none() => self.raw(name, |out| out.extend_from_slice(b"null")),
            None => {}
        }
    }

    /// A string that needs no escaping: ASCII letters and digits.
    #[inline(always)]
    pub fn word(&mut self, name: &'static str, word: &[u8]) {
        self.key(name);
        if self.columns.is_none() {
            self.out.push(b'"');
            self.out.extend_from_slice(word);
            self.out.push(b'"');
        } else {
            self.out.extend_from_slice(word);
        }
    }

    /// Any string.
    pub fn text(&mut self, name: &'static str, text: &str) {
        self.key(name);
        match self.columns {
            None => push_json(self.out, text),
            Some(_) => push_csv_text(self.out, text),
        }
    }

    /// Any value. A CSV cell holds its JSON.
    pub fn value(&mut self, name: &'static str, value: &(impl Serialize + ?Sized)) {
        self.raw(name, |out| push_json(out, value));
    }

    /// A value whose JSON the caller writes itself, for speed. A CSV cell holds that JSON.
    #[inline(always)]
    pub fn raw(&mut self, name: &'static str, write: impl FnOnce(&mut Vec<u8>)) {
        self.key(name);
        let start = self.out.len();
        write(self.out);
        if self.columns.is_some() {
            let json = self.out.split_off(start);
            push_csv(self.out, &json);
        }
    }
}

pub(crate) fn push_json(out: &mut Vec<u8>, value: &(impl Serialize + ?Sized)) {
    serde_json::to_writer(out, value).expect("plain data always serialises");
}

/// A CSV cell of text. A leading apostrophe keeps a spreadsheet from running it as a formula.
pub(crate) fn push_csv_text(out: &mut Vec<u8>, text: &str) {
    let lines: Vec<_> = text.split('\n').map(crate::text::printable).collect();
    let guard = if text.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    push_csv(out, format!("{guard}{}", lines.join("\n")).as_bytes());
}

pub(crate) fn push_csv(out: &mut Vec<u8>, cell: &[u8]) {
    // A semicolon is quoted too, since spreadsheets in much of the world split at it.
    if !cell.iter().any(|byte| matches!(byte, b',' | b';' | b'"' | b'\n' | b'\r')) {
        return out.extend_from_slice(cell);
    }
    out.push(b'"');
    let start = out.len();
    out.resize(start + 2 * cell.len(), 0);
    let (_, _, written) = csv_core::quote(cell, &mut out[start..], b'"', b'\\', true);
    out.truncate(start + written);
    out.push(b'"');
}

#[cfg(test)]
mod tests {
    use super::*;

    fn record(columns: Option<&[&'static str]>) -> String {
        let mut out = Vec::new();
        let mut fields = Fields::start(&mut out, columns, 7);
        fields.word("status", b"solved");
        fields.optional("static", None);
        fields.value("path", &[1, 2]);
        fields.text("name", "=SUM(\"a\")");
        fields.finish();
        String::from_utf8(out).unwrap()
    }

    #[test]
    fn one_record_in_both_forms() {
        let json =
            serde_json::json!({"index": 7, "status": "solved", "static": null, "path": [1, 2], "name": "=SUM(\"a\")"});
        assert_eq!(record(None), format!("{json}\n"));
        let columns = ["status", "static", "unused", "path", "name", "error"];
        assert_eq!(record(Some(&columns)), "7,solved,,,\"[1,2]\",\"'=SUM(\"\"a\"\")\",\n");
    }
}
