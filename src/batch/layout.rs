//! Where one puzzle ends and the next begins.

use std::borrow::Cow;
use std::ops::Range;

use memchr::{memmem, memrchr};

use super::fields::Fields;
use super::format::Format;
use super::pace::Grain;
use super::reader::line_counts::{count_lines, starts_content};
use super::reader::line_ends::LineEnds;
use crate::simd::Simd;
use crate::table::{self, List};
use crate::text;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    /// One puzzle a line.
    Lines,
    /// Boards, with an empty line between them.
    Blocks,
}

/// How the files of one kind of puzzle are laid out.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    pub(crate) shape: Shape,
    /// The character that starts a comment.
    pub(crate) comment: Option<char>,
    /// Whether a file's first line could be a puzzle, or begin one. If not, it may be a title.
    pub(crate) is_puzzle: fn(&str) -> bool,
    /// Whether a file's first line is a title, even with no empty line after it.
    pub(crate) is_heading: fn(&str) -> bool,
    /// Whether a valid puzzle may be only a part of one, if every other in its file is so too.
    pub(crate) is_part: Option<fn(&str) -> bool>,
    /// The text of a puzzle that is written in a character set of its own.
    pub(crate) own_text: fn(&[u8]) -> Option<String>,
    /// What a record calls the puzzle, if not just `puzzle`.
    pub(crate) field: &'static str,
    /// The puzzle's values, if it is a list that may stand in a table or be wrapped.
    pub(crate) list: Option<&'static List>,
    /// What a bad puzzle prints as text, so that the lines of later answers stay in step.
    pub(crate) invalid_text: &'static str,
    /// Given the first line of an answer in text and how many it has so far, whether a further line belongs to it.
    pub(crate) continues_answer: fn(&str, usize, &str) -> bool,
    pub(crate) grain: Grain,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Line {
    Empty,
    Comment,
    Content,
}

impl Layout {
    /// One puzzle a line, with `#` before a comment.
    pub const LINES: Self = Self {
        shape: Shape::Lines,
        comment: Some('#'),
        is_puzzle: |_| true,
        is_heading: |_| false,
        is_part: None,
        own_text: |_| None,
        field: "",
        list: None,
        invalid_text: "invalid",
        continues_answer: |_, _, _| false,
        grain: Grain::ANY,
    };
    /// Boards, with an empty line between them.
    pub const BLOCKS: Self = Self { shape: Shape::Blocks, comment: None, ..Self::LINES };

    /// Lines that start with this character are comments. It is ASCII, and comes before `0` or is `;`.
    ///
    /// # Panics
    /// For any other character.
    #[must_use]
    pub const fn with_comment(self, comment: char) -> Self {
        assert!(comment < '0' || comment == ';', "this character cannot start a comment");
        Self { comment: Some(comment), ..self }
    }

    /// What follows the text of each puzzle.
    pub(crate) fn ending(&self) -> &'static [u8] {
        if self.shape == Shape::Blocks { b"\n\n" } else { b"\n" }
    }

    pub(crate) fn write(&self, puzzle: &impl std::fmt::Display, out: &mut Vec<u8>) {
        out.extend_from_slice(puzzle.to_string().trim_end_matches('\n').as_bytes());
        out.extend_from_slice(self.ending());
    }

    /// A puzzle's bytes as text.
    pub(crate) fn text<'a>(&self, bytes: &'a [u8]) -> Cow<'a, str> {
        (self.own_text)(bytes).map_or_else(|| String::from_utf8_lossy(bytes), Cow::Owned)
    }

    /// Whether a line begins a JSON record that holds a puzzle. Some puzzles are JSON objects themselves.
    pub(super) fn holds_record(&self, line: &str) -> bool {
        let is_object = line == "{" || line.trim_start().starts_with('{') && line.contains("\":");
        is_object && (!self.field.is_empty() || line.contains("\"puzzle\":"))
    }

    /// What a corpus in `format` begins with.
    pub(crate) fn corpus_header(&self, format: Format) -> String {
        if format == Format::Csv { format!("index,{}\n", self.column()) } else { String::new() }
    }

    fn column(&self) -> &'static str {
        if self.field.is_empty() { "puzzle" } else { self.field }
    }

    /// Appends the puzzle `index` of a corpus in `format`, given its `text` as a generator writes it.
    pub(crate) fn write_as(&self, format: Format, index: u64, text: &[u8], out: &mut Vec<u8>) {
        match (format, self.list) {
            (Format::Text, _) => out.extend(text.iter().chain(self.ending())),
            (Format::Jsonl, Some(List { is_quoted: false, .. })) => {
                out.push(b'[');
                out.extend(text.iter().map(|&byte| if byte == b' ' { b',' } else { byte }));
                out.extend_from_slice(b"]\n");
            }
            (Format::Jsonl, Some(_)) => {
                // Each byte is written as four, of which the next overwrites those that are not needed.
                let mut end = out.len() + 2;
                out.extend_from_slice(b"[\"");
                out.resize(end + 3 * text.len() + 1, 0);
                for &byte in text {
                    let (bytes, needed) = if byte == b' ' { (*b"\",\" ", 3) } else { ([byte, 0, 0, 0], 1) };
                    out[end..end + 4].copy_from_slice(&bytes);
                    end += needed;
                }
                out.truncate(end);
                out.extend_from_slice(b"\"]\n");
            }
            _ => {
                let columns = [self.column()];
                let mut fields = Fields::start(out, (format == Format::Csv).then_some(&columns[..]), index);
                fields.text(columns[0], &String::from_utf8_lossy(text));
                fields.finish();
            }
        }
    }

    pub(super) fn classify(&self, line: &[u8]) -> Line {
        let text = line.trim_ascii_start();
        let is_plain_mark = |first: u8| first.is_ascii_graphic() && !text::is_filler(first.into());
        let second = text.get(1).copied().unwrap_or(0);
        match text.first() {
            Some(&first) if self.comment == Some(first.into()) => {}
            Some(&first) if is_plain_mark(first) || starts_content(first, second) => return Line::Content,
            _ => {}
        }
        // A line that is not UTF-8 is judged by what comes before the first byte that is not.
        let (valid, is_whole) =
            line.utf8_chunks().next().map_or(("", true), |part| (part.valid(), part.invalid().is_empty()));
        let start = valid.trim_start_matches(|c| text::is_space(c) || text::is_quote(c));
        match start.chars().next() {
            _ if is_whole && valid.chars().all(text::is_filler) => Line::Empty,
            Some('#') if self.list.is_some() && table::comment_start(start).is_none() => Line::Content,
            first if first.is_some() && first == self.comment => Line::Comment,
            _ => Line::Content,
        }
    }

    /// The end of the last whole puzzle in `bytes`. The lines that end before `from` are known to end none.
    pub(super) fn last_boundary(&self, bytes: &[u8], from: usize) -> Option<usize> {
        let mut end = from + memrchr(b'\n', &bytes[from..])?;
        loop {
            let before = memrchr(b'\n', &bytes[..end]);
            if self.shape == Shape::Lines || self.classify(&bytes[before.map_or(0, |at| at + 1)..end]) == Line::Empty {
                return Some(end + 1);
            }
            end = before.filter(|&at| at >= from)?;
        }
    }

    /// Counts the lines and puzzles of `bytes`, which are whole puzzles and end with a line ending.
    pub(super) fn survey(&self, bytes: &[u8], simd: Simd) -> Survey {
        let quick = simd.run(
            #[inline(always)]
            || count_lines(bytes),
        );
        let clean = quick.odd == 0 && (self.shape == Shape::Blocks || quick.empty == 0);
        let records = match (clean, self.shape) {
            (true, Shape::Lines) => quick.lines,
            (true, Shape::Blocks) => quick.blocks,
            (false, _) => self.spans(bytes, false).count() as u64,
        };
        Survey { lines: quick.lines, records, clean }
    }

    /// The puzzles of `bytes`, each without its last line ending.
    pub(super) fn spans<'a>(&'a self, bytes: &'a [u8], clean: bool) -> Spans<'a> {
        let gap = (clean && self.shape == Shape::Blocks).then(|| memmem::Finder::new(b"\n\n"));
        Spans { layout: self, bytes, at: 0, ends: LineEnds::new(bytes), plain_lines: clean && gap.is_none(), gap }
    }
}

pub(super) struct Survey {
    pub lines: u64,
    pub records: u64,
    /// Every line is a puzzle's or quite empty, so nothing but line endings need be looked at.
    pub clean: bool,
}

pub(super) struct Spans<'a> {
    layout: &'a Layout,
    bytes: &'a [u8],
    at: usize,
    ends: LineEnds<'a>,
    /// Each line is a puzzle.
    plain_lines: bool,
    /// Finds the ends of boards, if the text is clean.
    gap: Option<memmem::Finder<'static>>,
}

impl Spans<'_> {
    #[inline(always)]
    fn next_line(&mut self) -> Option<Range<usize>> {
        let line = self.at..self.ends.next()?;
        self.at = line.end + 1;
        Some(line)
    }

    fn next_untidy(&mut self) -> Option<Range<usize>> {
        let mut span: Option<Range<usize>> = None;
        while let Some(line) = self.next_line() {
            match (self.layout.classify(&self.bytes[line.clone()]), self.layout.shape) {
                (Line::Content, Shape::Lines) => return Some(line),
                (Line::Content, Shape::Blocks) => span = Some(span.map_or(line.start, |span| span.start)..line.end),
                (Line::Empty, _) if span.is_some() => break,
                (Line::Empty | Line::Comment, _) => {}
            }
        }
        span
    }

    fn next_slowly(&mut self) -> Option<Range<usize>> {
        let Some(gap) = &self.gap else { return self.next_untidy() };
        let start = self.at + self.bytes[self.at..].iter().position(|&byte| byte != b'\n')?;
        let end = gap.find(&self.bytes[start..]).map_or(self.bytes.len() - 1, |at| start + at);
        self.at = end + 1;
        Some(start..end)
    }
}

impl Iterator for Spans<'_> {
    type Item = Range<usize>;

    #[inline(always)]
    fn next(&mut self) -> Option<Range<usize>> {
        if self.plain_lines { self.next_line() } else { self.next_slowly() }
    }
}
