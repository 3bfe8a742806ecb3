//! A run of whole puzzles, as the reader hands it to a worker.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::layout::{Layout, Spans};
use super::reader::MAX_RECORD_BYTES;
use super::recycle::Buffer;
use super::selection::Selection;
use crate::Error;

/// The bytes that may be read past the end of any puzzle's text, so that a parser can load whole vectors.
pub(crate) const PADDING: usize = 128;

/// What the chunks of one input share.
pub(super) struct Origin {
    pub name: String,
    pub layout: Layout,
    pub selection: Selection,
}

/// What one read brought in.
pub(super) struct Block {
    pub bytes: Buffer,
    pub origin: Arc<Origin>,
    pub clean: bool,
    /// It stands for one puzzle that was too long to keep.
    pub oversized: bool,
}

pub(crate) struct Chunk {
    block: Arc<Block>,
    span: Range<usize>,
    indices: Range<u64>,
    first_line: u64,
    /// The last offset whose line was asked for, and in the low half the lines before it. Few runs need line
    /// numbers, and those ask in order.
    line_cursor: AtomicU64,
    /// How far into all the input the chunk ends, in bytes as stored.
    pub position: u64,
}

impl Chunk {
    pub(super) fn new(block: Arc<Block>, span: Range<usize>, indices: Range<u64>, first_line: u64) -> Self {
        Self { block, span, indices, first_line, line_cursor: AtomicU64::new(0), position: 0 }
    }

    /// The puzzles that the run has selected, in order.
    #[inline]
    pub fn records(&self) -> impl Iterator<Item = Record<'_>> {
        let Origin { layout, selection, .. } = &*self.block.origin;
        let selection = Some(selection).filter(|selection| !selection.is_everything());
        let (bytes, next_index) = (self.bytes(), self.indices.start);
        Records { chunk: self, bytes, spans: layout.spans(bytes, self.block.clean), next_index, selection }
    }

    /// The indices of all its puzzles, selected or not.
    pub fn indices(&self) -> Range<u64> {
        self.indices.clone()
    }

    #[inline]
    pub fn bytes(&self) -> &[u8] {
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
            self.next_index += 1;
            if self.selection.is_none_or(|selection| selection.keeps(index)) {
                return Some(Record { index, offset: span.start, text: &self.bytes[span], chunk: self.chunk });
            }
        }
    }
}

/// One puzzle's text and its place.
#[derive(Clone, Copy)]
pub(crate) struct Record<'a> {
    /// From 0, across all inputs.
    pub index: u64,
    /// Its lines as they stand in the file, but with `\n` between them and no line ending after the last.
    pub text: &'a [u8],
    offset: usize,
    chunk: &'a Chunk,
}

impl<'a> Record<'a> {
    /// The text, then `\n`, then at least [`PADDING`] bytes of anything.
    #[inline]
    pub fn padded(&self) -> &'a [u8] {
        &self.chunk.block.bytes[self.chunk.span.start + self.offset..]
    }

    pub fn file(&self) -> &'a str {
        &self.chunk.block.origin.name
    }

    /// The line on which the text begins, from 1.
    pub fn line(&self) -> u64 {
        self.chunk.line_at(self.offset)
    }

    /// Whether no puzzle before it can be selected.
    #[inline]
    pub fn is_first(&self) -> bool {
        self.index == self.chunk.block.origin.selection.first()
    }

    /// The message for an error in the text: its file, its line in that file, and the cause.
    pub fn describe(&self, error: Error) -> String {
        let error = match self.chunk.block.oversized {
            true => Error::new(format!("this puzzle's text is over the limit of {} MiB", MAX_RECORD_BYTES >> 20)),
            false => error,
        };
        let binary = memchr::memchr(0, self.text).is_some() && !self.chunk.block.oversized;
        let hint = if binary { " (this is binary, or UTF-16 without a byte-order mark)" } else { "" };
        format!("{}: {}{hint}", self.file(), error.in_text_from(self.line()))
    }

    /// A chunk of this puzzle alone.
    pub(super) fn to_chunk(self) -> Chunk {
        let start = self.chunk.span.start + self.offset;
        let span = start..start + self.text.len() + 1;
        Chunk::new(self.chunk.block.clone(), span, self.index..self.index + 1, self.line())
    }
}
