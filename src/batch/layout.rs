//! Where one puzzle ends and the next begins.

use std::ops::Range;

use memchr::{memmem, memrchr};

use super::line_counts::{count_lines, starts_content};
use super::line_ends::LineEnds;
use super::pace::Grain;
use crate::simd::Simd;
use crate::text;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    /// One puzzle a line.
    Lines,
    /// Boards, with an empty line between them.
    Blocks,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cells {
    /// From 1 up to at most the length of the list.
    Numbers,
    Words,
}

/// How the files of one kind of puzzle are laid out.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    pub(crate) shape: Shape,
    /// The character that starts a comment.
    pub(crate) comment: Option<char>,
    /// Whether a file's first line could be a puzzle, or begin one. If not, it may be a title.
    pub(crate) is_puzzle: fn(&str) -> bool,
    /// Whether a file's first line is a header, even with no empty line after it.
    pub(crate) is_header: fn(&str) -> bool,
    /// What a line lists, if it is a list that may stand in a table or be wrapped.
    pub(crate) cells: Option<Cells>,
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
        is_header: |_| false,
        cells: None,
        grain: Grain::ANY,
    };
    /// Boards, with an empty line between them.
    pub const BLOCKS: Self = Self { shape: Shape::Blocks, comment: None, ..Self::LINES };
    /// One JSON object a line.
    pub(crate) const JSON_LINES: Self = Self {
        shape: Shape::Lines,
        comment: Some('#'),
        is_puzzle: |line| line.contains('{'),
        is_header: |_| false,
        cells: None,
        grain: Grain::ANY,
    };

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

    pub(super) fn classify(&self, line: &[u8]) -> Line {
        let text = line.trim_ascii_start();
        if text.first().is_some_and(|&first| starts_content(first, text.get(1).copied().unwrap_or(0))) {
            return Line::Content;
        }
        // Rows of golem boards start so.
        if text.first().is_some_and(|&first| matches!(first, b'.' | b'*' | b'#') && self.comment != Some(first.into()))
        {
            return Line::Content;
        }
        let mut characters = line.utf8_chunks().flat_map(|piece| {
            piece.valid().chars().chain(piece.invalid().iter().map(|&byte| text::legacy_character(byte)))
        });
        let start = characters.clone().skip_while(|&c| text::is_space(c) || text::is_quote(c));
        if characters.all(text::is_filler) {
            Line::Empty
        } else if start.clone().next() == self.comment && !text::starts_with_error_cell(start) {
            Line::Comment
        } else {
            Line::Content
        }
    }

    /// The end of the last whole puzzle in `bytes`. The lines that end before `from` are known to end none.
    pub(super) fn last_boundary(&self, bytes: &[u8], from: usize) -> Option<usize> {
        let mut end = from + memrchr(b'\n', &bytes[from..])?;
        if self.shape == Shape::Lines {
            return Some(end + 1);
        }
        loop {
            let before = memrchr(b'\n', &bytes[..end]);
            if self.classify(&bytes[before.map_or(0, |at| at + 1)..end]) == Line::Empty {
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
