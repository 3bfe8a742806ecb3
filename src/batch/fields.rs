//! Writes one record as JSON or as a CSV row, field by field, straight into the output.
//!
//! The output is kept longer than what has been written, so that a short piece is a store at a cursor: no capacity
//! check and no new length for each.

use serde::Serialize;

use crate::text::{Counter, push_number, short_digits};

/// The bytes that are added to the output when it runs short.
const ROOM: usize = 96;

/// The fields of one record, as JSON or as a CSV row. Give them in the order of
/// [`Solve::columns`](super::Solve::columns), or a CSV row panics. Any may be left out.
pub struct Fields<'a> {
    out: &'a mut Vec<u8>,
    /// The bytes of `out` that are written.
    at: usize,
    /// The CSV columns that are still to come. Fields are given in their order, and any may be left out.
    columns: Option<&'a [&'static str]>,
}

impl<'a> Fields<'a> {
    /// Starts a record with its `index`: a CSV row if the further `columns` are given, else JSON.
    #[inline(always)]
    pub(crate) fn start(out: &'a mut Vec<u8>, columns: Option<&'a [&'static str]>, index: u64) -> Self {
        Self::start_counted(out, columns, index, &mut Counter::default())
    }

    /// [`Fields::start`] for one of many records, whose indices `counter` spells.
    #[inline(always)]
    pub(super) fn start_counted(
        out: &'a mut Vec<u8>,
        columns: Option<&'a [&'static str]>,
        index: u64,
        counter: &mut Counter,
    ) -> Self {
        let digits = counter.digits(index);
        let mut fields = Self { at: out.len(), out, columns };
        fields.out.extend_from_slice(&[0; ROOM]);
        fields.put_number_after([br#"{"index":"#, b"", b""], index, digits);
        fields
    }

    #[inline(always)]
    pub(crate) fn finish(mut self) {
        match self.columns {
            None => self.put(b"}\n"),
            Some(left) => {
                left.iter().for_each(|_| self.put(b","));
                self.put(b"\n");
            }
        }
        self.out.truncate(self.at);
    }

    #[inline(always)]
    fn put(&mut self, piece: &[u8]) {
        self.put_all([piece]);
    }

    /// Appends `pieces` after one check for room, so that constant pieces merge into a few stores.
    #[inline(always)]
    fn put_all<const N: usize>(&mut self, pieces: [&[u8]; N]) {
        let end = pieces.iter().fold(self.at, |end, piece| end + piece.len());
        if self.out.len() < end {
            grow(self.out, end);
        }
        let mut rest = &mut self.out[self.at..end];
        for piece in pieces {
            let (place, after) = rest.split_at_mut(piece.len());
            place.copy_from_slice(piece);
            rest = after;
        }
        self.at = end;
    }

    /// Copying a fixed number of bytes is cheaper than copying just the first `length`.
    #[inline(always)]
    fn put_front<const N: usize>(&mut self, padded: &[u8; N], length: usize) {
        self.put(padded);
        self.at -= N - length;
    }

    /// Writes a number, whose [`short_digits`] are given, and in JSON the pieces of its key before it.
    #[inline(always)]
    fn put_number_after(&mut self, [one, two, three]: [&[u8]; 3], number: u64, digits: Option<([u8; 8], usize)>) {
        match digits {
            Some((digits, length)) if self.columns.is_none() => {
                self.put_all([one, two, three, &digits]);
                self.at -= digits.len() - length;
            }
            Some((digits, length)) => self.put_front(&digits, length),
            None => {
                if self.columns.is_none() {
                    self.put_all([one, two, three]);
                }
                self.append(|out| push_number(out, number));
            }
        }
    }

    #[inline(always)]
    fn append(&mut self, write: impl FnOnce(&mut Vec<u8>)) {
        self.out.truncate(self.at);
        write(self.out);
        self.at = self.out.len();
        self.out.extend_from_slice(&[0; 32]);
    }

    #[inline(always)]
    fn key(&mut self, name: &'static str) {
        let Some(left) = self.columns else { return self.put_all([b",\"", name.as_bytes(), b"\":"]) };
        let skipped = left.iter().position(|&column| column == name).expect("fields follow the columns");
        self.columns = Some(&left[skipped + 1..]);
        for _ in 0..=skipped {
            self.put(b",");
        }
    }

    /// A number.
    #[inline(always)]
    pub fn number(&mut self, name: &'static str, number: u64) {
        if self.columns.is_some() {
            self.key(name);
        }
        self.put_number_after([b",\"", name.as_bytes(), b"\":"], number, short_digits(number));
    }

    /// A number, or else null in JSON and an empty cell in CSV.
    #[inline(always)]
    pub fn optional(&mut self, name: &'static str, number: Option<u64>) {
        match number {
            Some(number) => self.number(name, number),
            None if self.columns.is_none() => self.put_all([b",\"", name.as_bytes(), b"\":null"]),
            None => self.key(name),
        }
    }

    /// A string that needs no escaping: ASCII letters and digits.
    #[inline(always)]
    pub(crate) fn word(&mut self, name: &'static str, word: &[u8]) {
        if self.columns.is_none() {
            return self.put_all([b",\"", name.as_bytes(), b"\":\"", word, b"\""]);
        }
        self.key(name);
        self.put(word);
    }

    /// [`Fields::word`], for the first `length` bytes of `padded`.
    #[inline(always)]
    pub(crate) fn padded_word<const N: usize>(&mut self, name: &'static str, padded: &[u8; N], length: usize) {
        if self.columns.is_some() {
            self.key(name);
            return self.put_front(padded, length);
        }
        self.put_all([b",\"", name.as_bytes(), b"\":\"", padded]);
        self.at -= N - length;
        self.put(b"\"");
    }

    /// Any string.
    #[inline(always)]
    pub fn text(&mut self, name: &'static str, text: &str) {
        self.key(name);
        match self.columns {
            None => self.append(|out| push_json(out, text)),
            Some(_) => self.append(|out| push_csv_text(out, text)),
        }
    }

    /// Any value that JSON can hold. A CSV cell holds its JSON.
    pub fn value(&mut self, name: &'static str, value: &(impl Serialize + ?Sized)) {
        self.raw(name, |out| push_json(out, value));
    }

    /// A value whose JSON the caller appends itself, for speed. A CSV cell holds that JSON.
    #[inline(always)]
    pub(crate) fn raw(&mut self, name: &'static str, write: impl FnOnce(&mut Vec<u8>)) {
        self.key(name);
        let (start, is_csv) = (self.at, self.columns.is_some());
        self.append(
            #[inline(always)]
            |out| {
                write(out);
                if is_csv {
                    let json = out.split_off(start);
                    push_csv(out, &json);
                }
            },
        );
    }

    /// A list of `numbers`, of which there is at least one. Each is below 100.
    #[inline(always)]
    pub(crate) fn small_numbers(&mut self, name: &'static str, numbers: &[u8]) {
        // Each entry has a number's digits and a comma, and in its last byte their length.
        static ENTRIES: [[u8; 4]; 256] = {
            let (mut entries, mut number) = ([[0; 4]; 256], 0);
            while number < 100 {
                let (tens, ones) = (b'0' + number / 10, b'0' + number % 10);
                entries[number as usize] = if number < 10 { [ones, b',', 0, 2] } else { [tens, ones, b',', 3] };
                number += 1;
            }
            entries
        };
        self.key(name);
        let (is_csv, end) = (self.columns.is_some(), self.at + 3 * numbers.len() + 4);
        if self.out.len() < end {
            grow(self.out, end);
        }
        let room = &mut self.out[self.at..end];
        room[..2].copy_from_slice(if is_csv { b"\"[" } else { b"[[" });
        let mut length = 1 + usize::from(is_csv);
        for &number in numbers {
            let entry = ENTRIES[usize::from(number)];
            room[length..length + 4].copy_from_slice(&entry);
            length += usize::from(entry[3]);
        }
        room[length - 1..=length].copy_from_slice(b"]\"");
        self.at += length + usize::from(is_csv);
    }

    /// [`Fields::raw`], for a list that holds no string.
    #[inline(always)]
    pub(crate) fn list(&mut self, name: &'static str, write: impl FnOnce(&mut Vec<u8>)) {
        self.key(name);
        let quotes = usize::from(self.columns.is_some());
        self.put_front(b"\"", quotes);
        self.append(write);
        self.put_front(b"\"", quotes);
    }
}

#[cold]
fn grow(out: &mut Vec<u8>, end: usize) {
    out.resize(end + ROOM, 0);
}

pub(crate) fn push_json(out: &mut Vec<u8>, value: &(impl Serialize + ?Sized)) {
    serde_json::to_writer(out, value).expect("plain data always serialises");
}

/// A CSV cell of text. A leading apostrophe keeps a spreadsheet from running it as a formula.
pub(crate) fn push_csv_text(out: &mut Vec<u8>, text: &str) {
    let guard = if text.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    if guard.is_empty() && crate::text::is_plain(text.as_bytes()) {
        return push_csv(out, text.as_bytes());
    }
    // Line endings and tabs are part of a puzzle's text, which must read back as it was.
    let printable = |line: &str| line.split('\t').map(crate::text::printable).collect::<Vec<_>>().join("\t");
    push_csv(out, format!("{guard}{}", text.split('\n').map(printable).collect::<Vec<_>>().join("\n")).as_bytes());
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
