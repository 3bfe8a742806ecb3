//! Joins a list that NumPy or a pretty-printer has wrapped inside its brackets.

use memchr::memchr3;

use super::tidied::Tidied;
use crate::batch::chunk::{MAX_RECORD_BYTES, OVERSIZED};

const UNCLOSED: &str = "a bracket opens here and is never closed, so the end of this puzzle is not known";

fn body(line: &[u8]) -> &[u8] {
    &line[..memchr::memchr(b'#', line).unwrap_or(line.len())]
}

fn is_opener(byte: &u8) -> bool {
    b"[({".contains(byte)
}

fn is_closer(byte: &u8) -> bool {
    b"])}".contains(byte)
}

/// Whether a line holds nothing of a puzzle.
fn is_bare(line: &[u8]) -> bool {
    line.iter().all(|byte| is_opener(byte) || is_closer(byte) || b" \t,".contains(byte))
}

/// Whether the last bracket of a line opens, if it has any.
fn ends_open(line: &[u8]) -> Option<bool> {
    line.iter().rfind(|byte| is_opener(byte) || is_closer(byte)).map(is_opener)
}

/// Whether any of `lines` leaves a bracket open, or is nothing but brackets.
pub(super) fn may_be_wrapped(lines: &[u8]) -> bool {
    let is_odd = |line: &[u8]| ends_open(line).is_some_and(|is_open| is_open || is_outer(line));
    (memchr3(b'[', b'(', b'{', lines).is_some() || memchr3(b']', b')', b'}', lines).is_some())
        && lines.split(|&byte| byte == b'\n').map(body).any(is_odd)
}

/// The end of a list of lists, or of a NumPy array. `[]` is a puzzle's own.
fn is_outer(line: &[u8]) -> bool {
    (is_bare(line) || line.trim_ascii_start().starts_with(b"dtype=")) && !line.iter().any(is_opener)
}

/// A list of lists on one line, as JSON and Python write it, with a line ending after each but the last.
pub(super) fn split_nested(line: &[u8]) -> Option<Vec<u8>> {
    let line = body(line).trim_ascii();
    let lists: Vec<_> =
        line.split_inclusive(is_closer).filter(|list| !is_bare(list) || list.iter().any(is_opener)).collect();
    let opens = |list: &&[u8]| list.iter().find(|byte| !b" \t,".contains(byte)).is_some_and(is_opener);
    let is_nested = line.iter().take(2).all(is_opener) && lists.len() > 1 && lists.iter().all(opens);
    let from_opener = |list: &&'_ [u8]| list[list.iter().position(is_opener).unwrap_or(0)..].to_vec();
    (is_nested && ends_open(line) == Some(false))
        .then(|| lists.iter().map(from_opener).collect::<Vec<_>>().join(&b'\n'))
}

#[derive(Default)]
pub(super) struct Brackets {
    /// The list so far, and how many lines it has taken.
    open: Option<(Vec<u8>, usize)>,
}

impl Brackets {
    pub fn is_open(&self) -> bool {
        self.open.is_some()
    }

    /// Takes an empty line or a comment.
    pub fn push_gap(&mut self, line: &[u8], out: &mut Tidied) {
        match &mut self.open {
            Some((_, lines)) => *lines += 1,
            None => out.push(line, None),
        }
    }

    pub fn push(&mut self, line: &[u8], out: &mut Tidied) {
        let values = body(line);
        if values.iter().any(is_opener) {
            self.finish(out);
        }
        let Some((list, lines)) = &mut self.open else {
            return match ends_open(values) {
                Some(true) => self.open = Some((values.to_vec(), 1)),
                Some(false) if is_outer(values) => out.push(b"", None),
                _ => out.push(line, None),
            };
        };
        if list.len() < MAX_RECORD_BYTES {
            list.push(b' ');
            list.extend_from_slice(values.trim_ascii());
        }
        *lines += 1;
        if ends_open(values) == Some(false) {
            self.write(None, out);
        }
    }

    /// Ends a list that was never closed.
    pub fn finish(&mut self, out: &mut Tidied) {
        self.write(Some(UNCLOSED), out);
    }

    fn write(&mut self, refusal: Option<&'static str>, out: &mut Tidied) {
        let Some((list, lines)) = self.open.take() else { return };
        match (is_bare(&list) && refusal.is_some(), list.len() < MAX_RECORD_BYTES) {
            // It opened a list of lists.
            (true, _) => out.push(b"", None),
            (false, true) => out.push(&list, refusal),
            (false, false) => out.push(b"", Some(OVERSIZED)),
        }
        (1..lines).for_each(|_| out.push(b"", None));
    }
}
