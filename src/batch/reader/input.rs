//! Reads one input up to the ends of puzzles, passing over its title and any puzzle that is too long.

use std::io::{self, Read};
use std::sync::Arc;

use memchr::memchr;

use crate::batch::chunk::{MAX_RECORD_BYTES, Origin, PADDING};
use crate::batch::decode::{LineEndings, Stream};
use crate::batch::layout::{Line, Shape};
use crate::batch::recycle::Buffer;
use crate::text;

const READ_BYTES: usize = 256 << 10;
const MAX_TITLE_BYTES: usize = 1 << 20;

pub(super) struct Input {
    stream: Stream,
    pub origin: Arc<Origin>,
    endings: LineEndings,
    /// The start of a puzzle whose end has not been read.
    carried: Vec<u8>,
    /// The line on which the next cut begins.
    pub line: u64,
    may_have_title: bool,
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
    /// The warning for a title that was skipped.
    pub title: Option<String>,
    pub ending: Ending,
}

#[derive(PartialEq, Eq)]
pub(super) enum Ending {
    Boundary,
    Oversized,
    EndOfInput,
}

enum Title {
    None,
    Skipped(String),
    DependsOnNextLine,
}

impl Input {
    pub fn new(stream: Stream, origin: Arc<Origin>, may_have_title: bool) -> Self {
        let endings = LineEndings::default();
        Self { stream, origin, endings, carried: Vec::new(), line: 1, may_have_title, skip: None }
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

    /// Reads until there is a whole puzzle, and cuts after the last one.
    pub fn cut(&mut self) -> io::Result<Cut> {
        // The padding, and the two line endings that close an input.
        const SPARE: usize = PADDING + 2;
        self.skip_oversized()?;
        let (mut searched, mut filled) = (0, self.carried.len());
        let mut bytes = Buffer::input(READ_BYTES.max(2 * filled) + SPARE);
        bytes[..filled].copy_from_slice(&self.carried);
        loop {
            if let Some(length) = self.origin.layout.last_boundary(&bytes[..filled], searched) {
                let title = match self.take_title(&mut bytes[..length]) {
                    Title::None => Some(None),
                    Title::Skipped(warning) => Some(Some(warning)),
                    Title::DependsOnNextLine => None,
                };
                if let Some(title) = title {
                    self.carried.clear();
                    self.carried.extend_from_slice(&bytes[length..filled]);
                    return Ok(Cut { bytes, length, title, ending: Ending::Boundary });
                }
            }
            if filled > MAX_RECORD_BYTES {
                self.skip = Some(Skip { lines: 0, line_is_empty: true });
                self.skip_part(&bytes[..filled]);
                self.may_have_title = false;
                return Ok(Cut { bytes: Buffer::input(2 + SPARE), length: 2, title: None, ending: Ending::Oversized });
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
                let title = match self.take_title(&mut bytes[..length]) {
                    Title::Skipped(warning) => Some(warning),
                    Title::None | Title::DependsOnNextLine => None,
                };
                return Ok(Cut { bytes, length, title, ending: Ending::EndOfInput });
            }
        }
    }

    /// Blanks out the input's first line if it is a title. `bytes` are whole lines.
    fn take_title(&mut self, bytes: &mut [u8]) -> Title {
        let layout = self.origin.layout;
        if !self.may_have_title {
            return Title::None;
        }
        let Some(start) = layout.spans(bytes, false).next().map(|span| span.start) else { return Title::None };
        let mut lines = bytes[start..].split_inclusive(|&byte| byte == b'\n').map(|line| &line[..line.len() - 1]);
        let first = lines.next().unwrap_or_default();
        let line = text::decode(&first[..first.len().min(MAX_TITLE_BYTES)]).unwrap_or_default();
        let lettered = line.trim_start_matches(text::is_filler).starts_with(char::is_alphabetic);
        let is_title = first.len() <= MAX_TITLE_BYTES
            && ((layout.is_header)(&line)
                || (lettered && !(layout.is_puzzle)(&line))
                    && match lines.next() {
                        Some(next) => layout.classify(next) == Line::Empty,
                        None => return Title::DependsOnNextLine,
                    });
        self.may_have_title = false;
        if !is_title {
            return Title::None;
        }
        let number = self.line + memchr::memchr_iter(b'\n', &bytes[..start]).count() as u64;
        let warning = format!("{}: line {number}: skipped the title {}", self.origin.name, text::quoted(&line));
        let end = start + first.len();
        bytes[start..end].fill(b' ');
        Title::Skipped(warning)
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
                self.line += skip.lines;
                self.skip = None;
            }
        }
        self.carried.extend_from_slice(bytes);
    }
}
