//! Cuts one input into runs of whole puzzles in plain text. A plain file is never copied, and a list that is rewritten
//! keeps the number of its line.

use super::form::Form;
use crate::batch::layout::{Layout, Line, Shape};
use crate::batch::recycle::Buffer;
use crate::error::{Error, Result, ensure};
use crate::table::{self, Columns};
use crate::text::lines::{Lines, MAX_RECORD_BYTES, OVERSIZED, READ_BYTES, WINDOW, refusal};

const ADVICE: &str = "if each line is a whole puzzle, give ‹columns› 1";

/// How many of the first bytes of a buffer are whole puzzles, and that buffer.
type Cut = (usize, Buffer);

pub(super) struct Input {
    pub name: String,
    pub lines: Lines,
    /// The line on which the next cut begins.
    pub line: u64,
    /// The layout, whose `is_part` is cleared once the file's puzzles are known to be whole.
    pub layout: Layout,
    pub columns: Option<Columns>,
    pub form: Form,
    /// Warnings of what was left out, such as a title.
    pub warnings: Vec<Error>,
    has_split_a_line: bool,
}

impl Input {
    pub fn new(name: String, lines: Lines, layout: Layout, columns: Option<Columns>, form: Form) -> Self {
        Self { name, lines, line: 1, layout, columns, form, warnings: Vec::new(), has_split_a_line: false }
    }

    /// Whether the file holds boards in records, whose lines then count among the boards alone.
    pub fn renumbers(&self) -> bool {
        self.layout.shape == Shape::Blocks && matches!(self.form, Form::Table(..) | Form::Json)
    }

    /// The next puzzles, or none at the end. It fails on an ambiguous file.
    pub fn cut(&mut self) -> Result<Option<Cut>> {
        if matches!(self.form, Form::Unseen) {
            self.settle(0)?;
        }
        let Some(is_part) = self.layout.is_part.take() else { return Ok(self.next_puzzles()) };
        // The file is held back for as long as all its puzzles may be parts of one, such as single glyphs or rows.
        let (layout, mut held) = (self.layout, Buffer::output());
        while let Some((length, mut bytes)) = self.next_puzzles() {
            if !layout.spans(&bytes[..length], false).all(|span| is_part(&layout.text(&bytes[span]))) {
                bytes.splice(..0, held.iter().copied());
                return Ok(Some((held.len() + length, bytes)));
            }
            held.extend_from_slice(&bytes[..length]);
            let cause = "it begins with over 16 MiB of lines that may be parts of one puzzle";
            ensure!(held.len() <= 16 * WINDOW, "{cause}: {ADVICE}");
        }
        self.join_parts(&mut held).map(|()| Some((held.len(), held)))
    }

    fn next_puzzles(&mut self) -> Option<Cut> {
        self.lines.find(0, |_| true)?;
        let is_wrapped = || self.layout.list.is_some() && table::may_be_wrapped(self.lines.ready());
        if !matches!(self.form, Form::Plain) || is_wrapped() {
            return Some(self.rewrite());
        }
        let (mut bytes, mut searched) = (Buffer::input(READ_BYTES), 0);
        let length = loop {
            let ready = self.lines.ready().len();
            match self.layout.last_boundary(self.lines.ready(), searched) {
                Some(end) => break end,
                None if ready > MAX_RECORD_BYTES => return Some(self.drop_board()),
                None if !self.lines.wait() => break ready,
                None => searched = ready,
            }
        };
        self.lines.take(length, &mut bytes);
        Some((length, bytes))
    }

    /// Passes over a board that is too long.
    fn drop_board(&mut self) -> Cut {
        let (layout, before, mut out) = (self.layout, self.lines.taken, Buffer::output());
        while self.lines.next_if(|line| layout.classify(line) != Line::Empty).is_some() {}
        self.line += (self.lines.taken - before - 1) as u64;
        out.extend(refusal(OVERSIZED).into_iter().chain([b'\n']));
        (out.len(), out)
    }

    /// Rewrites the lines that are ready, and any later ones that the last of their puzzles needs.
    fn rewrite(&mut self) -> Cut {
        let (mut out, waits) = (Buffer::output(), self.lines.waits);
        while self.lines.waits == waits && !self.lines.ready().is_empty() {
            let before = self.lines.taken;
            let puzzle = self.take_puzzle().unwrap_or_else(refusal);
            let is_several = self.layout.list.is_some() && puzzle.contains(&b'\n');
            if is_several && !std::mem::replace(&mut self.has_split_a_line, true) {
                self.warnings.push(Error::new("a line holds several lists, so each counts as a line of its own"));
            }
            let taken = self.lines.taken - before;
            let endings = if self.renumbers() { 2 * usize::from(!puzzle.is_empty()) } else { taken };
            out.extend(puzzle.into_iter().chain(std::iter::repeat_n(b'\n', endings)));
        }
        (out.len(), out)
    }

    /// Joins a file of nothing but the parts of a list, and refuses one of the parts of a board.
    fn join_parts(&mut self, parts: &mut Vec<u8>) -> Result<()> {
        let spans: Vec<_> = self.layout.spans(parts, false).collect();
        let [first, second, ..] = &spans[..] else { return Ok(()) };
        if self.layout.shape == Shape::Blocks {
            let cause = "it has an empty line after every row: if it is one puzzle, remove those lines";
            ensure!(first.len() != second.len(), "{cause}; {ADVICE}");
            return Ok(());
        }
        let gaps = spans.windows(2).filter(|pair| parts[pair[0].end..].starts_with(b"\n\n")).count();
        let advice = "put each puzzle on one line";
        ensure!(gaps == 0 || gaps + 1 == spans.len(), "it has one value a line, in several groups: {advice}");
        let value = |line: &str| table::fields(line).flatten().map(|field| field.text).collect::<String>();
        let values: Vec<_> = spans.iter().map(|span| value(&String::from_utf8_lossy(&parts[span.clone()]))).collect();
        parts.splice(first.start.., values.join(" ").bytes().chain([b'\n']));
        self.warnings.push(Error::new(format!("it has one value a line, and is read as one puzzle; {ADVICE}")));
        Ok(())
    }
}
