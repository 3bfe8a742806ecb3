//! The lines of a stream, whatever their endings. Looking at a line waits until it has arrived, so the pace of a pipe
//! never changes how its bytes are read.

use std::io::{self, Read};
use std::ops::Range;

use memchr::{memchr, memrchr};

use super::stream::{self, LineEndings, Stream};

/// The longest text of one puzzle, once decompressed.
pub(crate) const MAX_RECORD_BYTES: usize = 100 << 20;
/// No line that starts further ahead than this is looked for.
pub(crate) const WINDOW: usize = 1 << 20;
pub(crate) const READ_BYTES: usize = 256 << 10;

pub(crate) const BINARY: &str = "this is binary, or UTF-16 without a byte-order mark";
pub(crate) const OVERSIZED: &str = "this puzzle's text is over the limit of 100 MiB";

/// A line that stands for text which must not be solved. No parser takes the `?`, and the cause follows a carriage
/// return, which no line that was read can hold.
pub(crate) fn refusal(cause: impl ToString) -> Vec<u8> {
    format!("?\r{}", super::printable(&cause.to_string())).into_bytes()
}

/// The cause of the first [`refusal`] in `text`.
pub(crate) fn refused(text: &[u8]) -> Option<&str> {
    str::from_utf8(text[memchr(b'\r', text)? + 1..].split(|&byte| byte == b'\n').next()?).ok()
}

#[derive(Default)]
pub(crate) struct Lines {
    /// The stream, until it has ended or failed.
    stream: Option<Stream>,
    pub failure: Option<io::Error>,
    endings: LineEndings,
    bytes: Vec<u8>,
    /// The whole lines that have not been taken. The start of another follows them, up to `filled`.
    ready: Range<usize>,
    filled: usize,
    /// How many lines [`Lines::next_if`] has given, and how often more have been waited for.
    pub taken: usize,
    pub waits: u64,
}

impl Lines {
    /// The lines of a file as it is stored. One that is binary is a single [`refusal`].
    pub fn new(stored: Stream) -> io::Result<Self> {
        let (head, stream) = stream::first_line(stream::unwrap(stored)?)?;
        if stream::is_binary(&head) {
            let bytes = [refusal(BINARY), vec![b'\n']].concat();
            return Ok(Self { ready: 0..bytes.len(), filled: bytes.len(), bytes, ..Self::default() });
        }
        Ok(Self { stream: Some(stream), ..Self::default() })
    }

    /// The lines that can be taken without waiting, each with its `\n`.
    pub fn ready(&self) -> &[u8] {
        &self.bytes[self.ready.clone()]
    }

    /// Reads until another line is ready, and tells whether one is. A line that is too long becomes a [`refusal`].
    pub fn wait(&mut self) -> bool {
        self.drop_taken();
        self.waits += 1;
        let (known, mut is_oversized) = (self.ready.end, false);
        while let Some(stream) = self.stream.as_mut().filter(|_| self.ready.end == known) {
            if self.filled > MAX_RECORD_BYTES && !std::mem::replace(&mut is_oversized, true) {
                self.bytes.splice(known.., refusal(OVERSIZED));
                self.bytes.shrink_to_fit();
                self.filled = self.bytes.len();
            }
            self.bytes.resize(self.filled + READ_BYTES, 0);
            let room = &mut self.bytes[self.filled..];
            let mut length = match stream.read(room) {
                Ok(0) => {
                    (self.stream, room[0]) = (None, b'\n');
                    usize::from(self.filled > known)
                }
                Ok(length) => self.endings.normalise(&mut room[..length]),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Err(error) => {
                    (self.stream, self.failure) = (None, Some(error));
                    break;
                }
            };
            if is_oversized {
                let dropped = memchr(b'\n', &room[..length]).unwrap_or(length);
                room.copy_within(dropped..length, 0);
                length -= dropped;
            }
            self.ready.end = memrchr(b'\n', &room[..length]).map_or(known, |last| self.filled + last + 1);
            self.filled += length;
        }
        self.ready.end > known
    }

    /// The place in [`Lines::ready`] of the first `wanted` line from the byte `from` on, without its `\n`.
    pub fn find(&mut self, mut from: usize, wanted: impl Fn(&[u8]) -> bool) -> Option<Range<usize>> {
        while from < WINDOW && (from < self.ready.len() || self.wait()) {
            let line = from..from + memchr(b'\n', &self.ready()[from..])?;
            from = line.end + 1;
            if wanted(&self.ready()[line.clone()]) {
                return Some(line);
            }
        }
        None
    }

    /// Takes the next line if it is `wanted`.
    pub fn next_if(&mut self, wanted: impl Fn(&[u8]) -> bool) -> Option<&[u8]> {
        let length = self.find(0, |_| true).filter(|line| wanted(&self.ready()[line.clone()]))?.len();
        (self.ready.start, self.taken) = (self.ready.start + length + 1, self.taken + 1);
        Some(&self.bytes[self.ready.start - 1 - length..][..length])
    }

    /// Fills a line that is ready with spaces.
    pub fn blank(&mut self, line: Range<usize>) {
        self.bytes[self.ready.start..][line].fill(b' ');
    }

    /// Takes `length` bytes of whole lines without copying them: they are left at the start of `buffer`.
    pub fn take(&mut self, length: usize, buffer: &mut Vec<u8>) {
        self.drop_taken();
        std::mem::swap(&mut self.bytes, buffer);
        (self.ready.end, self.filled) = (self.ready.end - length, self.filled - length);
        self.bytes.resize(self.bytes.len().max(self.filled), 0);
        self.bytes[..self.filled].copy_from_slice(&buffer[length..][..self.filled]);
    }

    fn drop_taken(&mut self) {
        self.bytes.drain(..self.ready.start);
        (self.filled, self.ready) = (self.filled - self.ready.start, 0..self.ready.len());
    }
}
