//! A run of whole puzzles, as a worker gets it: their text, or just their indices if they are drawn or in a slice.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::corpus::Corpus;
use super::layout::{Layout, Spans};
use super::recycle::Buffer;
use super::selection::{Selection, Stride};
use crate::Error;
use crate::simd::Simd;
use crate::text::lines;

/// The bytes that may be read past the end of any puzzle's text, so that a parser can load whole vectors.
pub(crate) const PADDING: usize = 128;

/// What the chunks of one input share.
pub(super) struct Origin {
    pub(crate) name: String,
    pub(crate) layout: Layout,
    pub(crate) selection: Selection,
    pub(crate) numbering: Numbering,
}

/// How messages place a puzzle.
pub(crate) enum Numbering {
    /// A message gives the puzzle's line in the text.
    Lines,
    /// A message gives the line that the puzzle would have if the corpus were written out.
    Corpus(Corpus),
    Indices,
}

/// What one read brought in.
pub(super) struct Block {
    pub(crate) bytes: Buffer,
    pub(crate) origin: Arc<Origin>,
    pub(crate) clean: bool,
}

pub(crate) struct Chunk {
    block: Arc<Block>,
    span: Range<usize>,
    indices: Range<u64>,
    /// The distance from one index to the next.
    step: u64,
    first_line: u64,
    /// The last offset whose line was asked for, and in the low half the lines before it. Few runs need line
    /// numbers, and those ask in order.
    line_cursor: AtomicU64,
    /// How far into all the input the chunk ends, in bytes as stored.
    pub(crate) position: u64,
}

impl Chunk {
    pub(super) fn new(block: Arc<Block>, span: Range<usize>, indices: Range<u64>, first_line: u64) -> Self {
        Self { block, span, indices, step: 1, first_line, line_cursor: AtomicU64::new(0), position: 0 }
    }

    /// A chunk with no text. `block` is an empty one.
    pub(super) fn of_indices(block: Arc<Block>, stride: Stride) -> Self {
        Self { step: stride.step(), ..Self::new(block, 0..0, stride.bounds(), 1) }
    }

    /// A chunk of the same puzzles, whose text is `bytes`.
    pub(crate) fn with_text(&self, mut bytes: Buffer) -> Self {
        let (length, origin) = (bytes.len(), self.block.origin.clone());
        let clean = origin.layout.survey(&bytes, Simd::current()).clean;
        bytes.resize(length + PADDING + 1, b'\n');
        let block = Arc::new(Block { bytes, origin, clean });
        Self { step: self.step, ..Self::new(block, 0..length, self.indices(), 1) }
    }

    #[inline]
    pub(crate) fn has_text(&self) -> bool {
        !self.span.is_empty()
    }

    /// The indices of a chunk with no text, all of which are selected.
    #[inline]
    pub(crate) fn stride(&self) -> Stride {
        Stride::new(self.indices.start, self.step, self.len() as u64)
    }

    /// The record of one of those indices.
    #[inline]
    pub(crate) fn record(&self, index: u64) -> Record<'_> {
        Record { index, text: &[], offset: 0, chunk: self }
    }

    /// The number of the chunk's puzzles, selected or not.
    #[inline]
    pub(crate) fn len(&self) -> usize {
        (self.indices.end - self.indices.start).div_ceil(self.step) as usize
    }

    /// The puzzles of its text that the run has selected, in order.
    #[inline]
    pub(crate) fn records(&self) -> impl Iterator<Item = Record<'_>> {
        let Origin { layout, selection, .. } = &*self.block.origin;
        let selection = Some(selection).filter(|selection| !selection.is_everything());
        let (bytes, next_index) = (self.bytes(), self.indices.start);
        Records { chunk: self, bytes, spans: layout.spans(bytes, self.block.clean), next_index, selection }
    }

    /// The range of the chunk's indices.
    pub(crate) fn indices(&self) -> Range<u64> {
        self.indices.clone()
    }

    #[inline]
    pub(crate) fn bytes(&self) -> &[u8] {
        &self.block.bytes[self.span.clone()]
    }

    /// Splits off the first `count` puzzles, which are fewer than it has.
    pub(super) fn split_front(&mut self, count: u64) -> Self {
        let mut spans = self.block.origin.layout.spans(self.bytes(), self.block.clean);
        let length = spans.nth(count as usize).map_or(self.span.len(), |next| next.start);
        let (middle, next_index) = (self.span.start + length, self.indices.start + count);
        let front =
            Self::new(self.block.clone(), self.span.start..middle, self.indices.start..next_index, self.first_line);
        (self.first_line, self.span.start, self.indices.start) = (front.line_at(length), middle, next_index);
        Self { position: self.position.saturating_sub(self.span.len() as u64), ..front }
    }

    fn line_at(&self, offset: usize) -> u64 {
        let cursor = Some(self.line_cursor.load(Relaxed)).filter(|&cursor| cursor >> 32 <= offset as u64).unwrap_or(0);
        let between = &self.bytes()[(cursor >> 32) as usize..offset];
        let lines = (cursor & u64::from(u32::MAX)) + memchr::memchr_iter(b'\n', between).count() as u64;
        self.line_cursor.store((offset as u64) << 32 | lines, Relaxed);
        self.first_line + lines
    }
}

struct Records<'a> {
    chunk: &'a Chunk,
    bytes: &'a [u8],
    spans: Spans<'a>,
    next_index: u64,
    selection: Option<&'a Selection>,
}

impl<'a> Iterator for Records<'a> {
    type Item = Record<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Record<'a>> {
        loop {
            let (span, index) = (self.spans.next()?, self.next_index);
            self.next_index += self.chunk.step;
            if self.selection.is_none_or(|selection| selection.keeps(index)) {
                return Some(Record { index, offset: span.start, text: &self.bytes[span], chunk: self.chunk });
            }
        }
    }
}

/// One puzzle's text and its place.
#[derive(Clone, Copy)]
pub struct Record<'a> {
    /// The puzzle's index, from 0 across all inputs.
    pub(crate) index: u64,
    /// The puzzle's lines as they stand in the file, with `\n` between them and no line ending after the last.
    pub(crate) text: &'a [u8],
    offset: usize,
    chunk: &'a Chunk,
}

impl<'a> Record<'a> {
    /// The puzzle's lines as they stand in the file, with `\n` between them.
    pub fn bytes(&self) -> &'a [u8] {
        self.text
    }

    /// The text, then `\n`, then at least [`PADDING`] bytes of anything.
    #[inline]
    pub(crate) fn padded(&self) -> &'a [u8] {
        &self.chunk.block.bytes[self.chunk.span.start + self.offset..]
    }

    /// Where its text lies in its chunk's.
    #[inline]
    pub(crate) fn span(&self) -> Range<usize> {
        self.offset..self.offset + self.text.len()
    }

    /// The puzzle's text as characters.
    pub(crate) fn decoded(&self) -> Cow<'a, str> {
        self.chunk.block.origin.layout.text(self.text)
    }

    pub(crate) fn file(&self) -> &'a str {
        &self.chunk.block.origin.name
    }

    /// The line on which the text begins, from 1.
    pub(crate) fn line(&self) -> u64 {
        let Origin { numbering, layout, .. } = &*self.chunk.block.origin;
        match numbering {
            Numbering::Lines => self.chunk.line_at(self.offset),
            Numbering::Corpus(corpus) => corpus.line_of(self.index, layout.shape),
            Numbering::Indices => self.index + 1,
        }
    }

    /// Whether no puzzle before it can be selected.
    #[inline]
    pub(crate) fn is_first(&self) -> bool {
        self.index == self.chunk.block.origin.selection.first()
    }

    /// Places an error in the text by its file, and its line in that file.
    pub(crate) fn describe(&self, error: Error) -> Error {
        let error = match lines::refused(self.text) {
            Some(cause) => Error::new(cause),
            None if self.text.contains(&0) => error.with_hint(lines::BINARY),
            None if error.cause().contains(char::REPLACEMENT_CHARACTER) => error.with_hint("this is not UTF-8"),
            None => error,
        };
        match self.chunk.block.origin.numbering {
            Numbering::Indices => error.within(format_args!("puzzle {}", self.index)),
            _ => error.in_text_from(self.line()).within(self.file()),
        }
    }

    /// The record as it is echoed. Of one that the reader has refused, that is a `?`.
    pub(super) fn shown(self) -> Self {
        Self { text: lines::refused(self.text).map_or(self.text, |_| b"?"), ..self }
    }

    /// A chunk of this puzzle alone.
    pub(super) fn to_chunk(self) -> Chunk {
        let start = self.chunk.span.start + self.offset;
        let span = start..start + self.text.len() + usize::from(self.chunk.has_text());
        Chunk::new(self.chunk.block.clone(), span, self.index..self.index + 1, self.line())
    }
}
