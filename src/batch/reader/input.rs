//! Reads one input up to the ends of puzzles, passing over its title, what is no part of a table, and any puzzle that is too long.

use std::io::{self, Read};
use std::sync::Arc;

use memchr::memchr;

use super::tidy::{Tidied, Tidy};
use super::title::Title;
use crate::batch::chunk::{BINARY, MAX_RECORD_BYTES, OVERSIZED, Origin, PADDING};
use crate::batch::layout::{Line, Shape};
use crate::batch::recycle::Buffer;
use crate::text::stream::{self, LineEndings, Stream};

const READ_BYTES: usize = 256 << 10;
/// The padding, and the two line endings that close an input.
const SPARE: usize = PADDING + 2;

pub(super) struct Input {
    stream: Stream,
    pub origin: Arc<Origin>,
    endings: LineEndings,
    /// The start of a puzzle whose end has not been read.
    carried: Vec<u8>,
    /// The line on which the next cut begins.
    pub line: u64,
    /// Those of an oversized puzzle, which count once its stand-in has been placed.
    skipped_lines: u64,
    is_at_start: bool,
    tidy: Option<Tidy>,
    title: Title,
    skip: Option<Skip>,
}

/// How far an oversized puzzle has been passed over.
struct Skip {
    lines: u64,
    line_is_empty: bool,
}

pub(super) struct Cut {
    pub bytes: Buffer,
    /// The bytes that are whole puzzles.
    pub length: usize,
    /// Of what was left out, such as a title.
    pub warnings: Vec<String>,
    pub refusals: Vec<(usize, &'static str)>,
    pub ending: Ending,
}

impl Cut {
    fn new(bytes: Buffer, length: usize, ending: Ending) -> Self {
        Self { bytes, length, warnings: Vec::new(), refusals: Vec::new(), ending }
    }

    /// One puzzle that stands for text which is not kept.
    fn refused(cause: &'static str, ending: Ending) -> Self {
        let mut bytes = Buffer::input(2 + SPARE);
        bytes[..2].copy_from_slice(b"\0\n");
        Self { refusals: vec![(0, cause)], ..Self::new(bytes, 2, ending) }
    }
}

#[derive(PartialEq, Eq)]
pub(super) enum Ending {
    Boundary,
    Oversized,
    EndOfInput,
}

impl Input {
    pub fn new(stream: Stream, origin: Arc<Origin>, may_have_title: bool, row_numbers: Option<bool>) -> Self {
        let layout = origin.layout;
        let tidy = layout.cells.filter(|_| may_have_title).map(|cells| Tidy::new(layout, cells, row_numbers));
        let (endings, title) = (LineEndings::default(), Title::new(layout, may_have_title));
        Self {
            stream,
            origin,
            endings,
            carried: Vec::new(),
            line: 1,
            skipped_lines: 0,
            is_at_start: true,
            tidy,
            title,
            skip: None,
        }
    }

    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            match self.stream.read(buffer) {
                Ok(0) => return Ok(0),
                Ok(length) => match self.endings.normalise(&mut buffer[..length]) {
                    0 => {}
                    length => return Ok(length),
                },
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
    }

    /// The next whole puzzles, tidied. There may be none yet.
    pub fn cut(&mut self) -> io::Result<Cut> {
        let cut = self.cut_as_written()?;
        if !cut.refusals.is_empty() {
            // What was held back comes first, so it is settled without the line that it waited for.
            let mut earlier = self.settle(Cut::new(Buffer::output(), 0, Ending::Boundary), true, true)?;
            earlier.bytes.truncate(earlier.length);
            earlier.refusals.push((earlier.length, cut.refusals[0].1));
            earlier.bytes.extend_from_slice(&cut.bytes);
            return Ok(Cut { length: earlier.length + cut.length, ending: cut.ending, ..earlier });
        }
        let is_last = cut.ending == Ending::EndOfInput;
        self.settle(cut, is_last, false)
    }

    fn settle(&mut self, mut cut: Cut, is_last: bool, has_more: bool) -> io::Result<Cut> {
        let tidied = self.tidy.as_mut().map_or(Ok(None), |tidy| tidy.feed(&cut.bytes[..cut.length], is_last));
        if let Some(Tidied { bytes, refusals, warning }) = tidied.map_err(io::Error::other)? {
            cut.warnings.extend(warning.map(|warning| format!("{}: {warning}", self.origin.name)));
            (cut.length, cut.refusals, *cut.bytes) = (bytes.len(), refusals, bytes);
        }
        let title = self.title.take(&mut cut.bytes, &mut cut.length, is_last);
        if is_last
            && !has_more
            && let Some(title) = self.title.is_all()
        {
            return Err(io::Error::other(format!("it holds no puzzle, only the line {title}")));
        }
        cut.warnings.splice(
            ..0,
            title.map(|(lines, title)| {
                format!("{}: line {}: skipped the title {title}", self.origin.name, self.line + lines)
            }),
        );
        let padded = cut.bytes.len().max(cut.length + SPARE);
        cut.bytes.resize(padded, b'\n');
        Ok(cut)
    }

    /// Reads until there is a whole puzzle, and cuts after the last one.
    fn cut_as_written(&mut self) -> io::Result<Cut> {
        self.skip_oversized()?;
        self.line += std::mem::take(&mut self.skipped_lines);
        let (mut searched, mut filled) = (0, self.carried.len());
        let mut bytes = Buffer::input(READ_BYTES.max(2 * filled) + SPARE);
        bytes[..filled].copy_from_slice(&self.carried);
        loop {
            if self.is_at_start && stream::is_binary(&bytes[..filled]) {
                return Ok(Cut::refused(BINARY, Ending::EndOfInput));
            }
            if let Some(length) = self.origin.layout.last_boundary(&bytes[..filled], searched) {
                self.is_at_start = false;
                self.carried.clear();
                self.carried.extend_from_slice(&bytes[length..filled]);
                return Ok(Cut::new(bytes, length, Ending::Boundary));
            }
            if filled > MAX_RECORD_BYTES {
                (self.skip, self.is_at_start) = (Some(Skip { lines: 0, line_is_empty: true }), false);
                self.skip_part(&bytes[..filled]);
                return Ok(Cut::refused(OVERSIZED, Ending::Oversized));
            }
            if bytes.len() == filled + SPARE {
                if bytes.capacity() < filled + READ_BYTES + SPARE {
                    bytes.reserve_exact(filled.min(MAX_RECORD_BYTES + READ_BYTES - filled));
                }
                bytes.resize(filled + READ_BYTES + SPARE, 0);
            }
            let room = filled..bytes.len() - SPARE;
            searched = filled;
            filled += self.read(&mut bytes[room])?;
            if filled == searched {
                bytes[filled] = b'\n';
                let length = filled + usize::from(bytes[..filled].last().is_some_and(|&last| last != b'\n'));
                return Ok(Cut::new(bytes, length, Ending::EndOfInput));
            }
        }
    }

    fn skip_oversized(&mut self) -> io::Result<()> {
        while self.skip.is_some() {
            let mut bytes = Buffer::input(READ_BYTES);
            match self.read(&mut bytes)? {
                0 => self.skip = None,
                length => self.skip_part(&bytes[..length]),
            }
        }
        Ok(())
    }

    /// Passes over `bytes` up to the end of the oversized puzzle, and carries what follows it.
    fn skip_part(&mut self, mut bytes: &[u8]) {
        let layout = self.origin.layout;
        self.carried.clear();
        while let Some(skip) = &mut self.skip {
            let end = memchr(b'\n', bytes);
            skip.line_is_empty &= layout.classify(&bytes[..end.unwrap_or(bytes.len())]) == Line::Empty;
            let Some(end) = end else { return };
            bytes = &bytes[end + 1..];
            skip.lines += 1;
            if std::mem::replace(&mut skip.line_is_empty, true) || layout.shape == Shape::Lines {
                self.skipped_lines += skip.lines;
                self.skip = None;
            }
        }
        self.carried.extend_from_slice(bytes);
    }
}
