//! Cuts the inputs into chunks of whole puzzles. It runs on one thread, so it only cuts and counts.

use std::io::{self, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use memchr::memchr;
use xxhash_rust::xxh3::Xxh3;

use super::chunk::{Block, Chunk, Origin, PADDING};
use super::decode::{self, LineEndings, Stream};
use super::layout::{Layout, Line, Shape};
use super::recycle::Buffer;
use super::selection::Selection;
use crate::simd::Simd;
use crate::text;

/// The longest text of one puzzle, once decompressed.
pub(crate) const MAX_RECORD_BYTES: usize = 100 << 20;
const READ_BYTES: usize = 256 << 10;
const MAX_TITLE_BYTES: usize = 1 << 20;

/// One input, opened only when its turn comes.
pub(crate) struct Source {
    pub name: String,
    pub open: Box<dyn FnOnce() -> io::Result<Stream> + Send>,
    /// What is typed as arguments is meant as a puzzle, whatever it looks like.
    pub may_have_title: bool,
}

impl Source {
    pub fn in_memory(name: &str, bytes: impl AsRef<[u8]> + Send + 'static) -> Self {
        Self { name: name.to_owned(), open: Box::new(|| Ok(Box::new(io::Cursor::new(bytes)))), may_have_title: false }
    }
}

pub(crate) enum Event {
    Puzzles(Chunk),
    /// The warning for a title that was skipped.
    Title(String),
    /// An input could not be read to its end. Nothing follows, since later indices would be wrong.
    Failure(String),
}

pub(crate) struct Reader {
    sources: std::vec::IntoIter<Source>,
    layout: Layout,
    selection: Selection,
    input: Option<Input>,
    uncut: Option<Chunk>,
    next_index: u64,
    stored_bytes: Arc<AtomicU64>,
    digest: Option<Xxh3>,
}

impl Reader {
    pub fn new(sources: Vec<Source>, layout: Layout, selection: Selection) -> Self {
        let digest = selection.shard.map(|_| Xxh3::new());
        let (sources, stored_bytes) = (sources.into_iter(), Arc::default());
        Self { sources, layout, selection, input: None, uncut: None, next_index: 0, stored_bytes, digest }
    }

    /// The puzzles met so far, selected or not.
    pub fn puzzles_seen(&self) -> u64 {
        self.next_index
    }

    /// For a shard: a digest of all the text that was read.
    pub fn digest(&self) -> Option<u128> {
        self.digest.as_ref().map(Xxh3::digest128)
    }

    /// The next event, with at most `most` puzzles. It waits for input only while it has no whole puzzle.
    pub fn next(&mut self, most: u64) -> Option<Event> {
        loop {
            if let Some(mut chunk) = self.uncut.take() {
                if chunk.indices().count() as u64 > most {
                    let front = chunk.split_front(most);
                    self.uncut = Some(chunk);
                    return Some(Event::Puzzles(front));
                }
                return Some(Event::Puzzles(chunk));
            }
            // A shard reads on, since its digest must not depend on where a read happened to end.
            if self.digest.is_none() && self.selection.last().is_some_and(|last| last < self.next_index) {
                return None;
            }
            let step = match self.input.take() {
                Some(input) => self.read_block(input),
                None => self.sources.next().map(|source| self.open(source))?,
            };
            match step {
                Ok(None) => {}
                Ok(Some(title)) => return Some(Event::Title(title)),
                Err(failure) => {
                    self.sources = Vec::new().into_iter();
                    return Some(Event::Failure(failure));
                }
            }
        }
    }

    fn open(&mut self, source: Source) -> Result<Option<String>, String> {
        let Source { name, open, may_have_title } = source;
        let counted = |stream| Box::new(Counted { stream, count: self.stored_bytes.clone() });
        let stream = open().and_then(|stream| decode::unwrap(counted(stream))).map_err(|e| failure(&name, &e))?;
        let origin = Arc::new(Origin { name, layout: self.layout, selection: self.selection.clone() });
        let endings = LineEndings::default();
        self.input = Some(Input { stream, origin, endings, carried: Vec::new(), line: 1, may_have_title, skip: None });
        Ok(None)
    }

    /// Leaves the next block in `uncut`, and returns the warning for a title in it.
    fn read_block(&mut self, mut input: Input) -> Result<Option<String>, String> {
        let Cut { mut bytes, length, title, ending } = input.cut().map_err(|e| failure(&input.origin.name, &e))?;
        let oversized = ending == Ending::Oversized;
        if oversized {
            bytes[..2].copy_from_slice(b"\0\n");
        }
        if let Some(digest) = &mut self.digest {
            digest.update(&bytes[..length]);
        }
        let survey = self.layout.survey(&bytes[..length], Simd::current());
        let indices = self.next_index..self.next_index + survey.records;
        self.next_index = indices.end;
        if survey.records > 0 && self.selection.first() < indices.end {
            let block = Block { bytes, origin: input.origin.clone(), clean: survey.clean, oversized };
            let mut chunk = Chunk::new(Arc::new(block), 0..length, indices, input.line);
            chunk.position = self.stored_bytes.load(Relaxed);
            self.uncut = Some(chunk);
        }
        input.line += if oversized { 0 } else { survey.lines };
        self.input = (ending != Ending::EndOfInput).then_some(input);
        Ok(title)
    }
}

fn failure(name: &str, cause: &io::Error) -> String {
    format!("cannot read {name}: {cause}")
}

/// Counts bytes as stored, so that progress through a compressed file is known.
struct Counted {
    stream: Stream,
    count: Arc<AtomicU64>,
}

impl Read for Counted {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.stream.read(buffer).inspect(|&length| _ = self.count.fetch_add(length as u64, Relaxed))
    }
}

struct Input {
    stream: Stream,
    origin: Arc<Origin>,
    endings: LineEndings,
    /// The start of a puzzle whose end has not been read.
    carried: Vec<u8>,
    line: u64,
    may_have_title: bool,
    skip: Option<Skip>,
}

/// How far an oversized puzzle has been passed over.
struct Skip {
    lines: u64,
    line_is_empty: bool,
}

struct Cut {
    bytes: Buffer,
    length: usize,
    title: Option<String>,
    ending: Ending,
}

#[derive(PartialEq, Eq)]
enum Ending {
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
    fn cut(&mut self) -> io::Result<Cut> {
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
