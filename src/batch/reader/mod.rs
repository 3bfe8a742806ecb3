//! Cuts the inputs into chunks of whole puzzles. It runs on one thread, so it only cuts and counts.

mod form;
mod input;
pub(super) mod line_counts;
pub(super) mod line_ends;
mod start;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::io::{self, Read};
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use xxhash_rust::xxh3::Xxh3;

use self::form::Form;
use self::input::Input;
use super::chunk::{Block, Chunk, Numbering, Origin, PADDING};
use super::layout::{Layout, Survey};
use super::part::Note;
use super::selection::Selection;
use super::source::Source;
use crate::error::{Error, Result};
use crate::simd::Simd;
use crate::text::lines::Lines;
use crate::text::stream::Stream;

pub(crate) struct Reader {
    sources: VecDeque<Source>,
    layout: Layout,
    selection: Selection,
    input: Option<Input>,
    events: VecDeque<Result<Chunk, Note>>,
    /// The puzzles met so far, selected or not.
    pub seen: u64,
    stored_bytes: Arc<AtomicU64>,
    /// A digest of all the text that was read, if the run is a shard.
    pub digest: Option<Xxh3>,
}

impl Reader {
    pub fn new(sources: Vec<Source>, layout: Layout, selection: Selection) -> Self {
        let (digest, (input, events, seen, stored_bytes)) = (selection.shard.map(|_| Xxh3::new()), Default::default());
        Self { sources: sources.into(), layout, selection, input, events, seen, stored_bytes, digest }
    }

    /// The next chunk of at most `most` puzzles, or a warning, or a failure. Nothing follows a failure, since later
    /// indices would be wrong. It waits for input only while it has no whole puzzle.
    pub fn next(&mut self, most: u64) -> Option<Result<Chunk, Note>> {
        while self.events.is_empty() {
            // A shard reads on, since its digest must not depend on where a read happened to end.
            if self.digest.is_none() && self.selection.last().is_some_and(|last| last < self.seen) {
                return None;
            }
            let step = match self.input.take() {
                Some(input) => self.read_block(input),
                None => self.sources.pop_front().map(|source| self.open(source))?,
            };
            if let Err(failure) = step {
                self.sources.clear();
                return Some(Err(Note::Failure(failure)));
            }
        }
        match self.events.front_mut() {
            Some(Ok(chunk)) if chunk.len() as u64 > most => Some(Ok(chunk.split_front(most))),
            _ => self.events.pop_front(),
        }
    }

    fn open(&mut self, Source { name, open, is_file, columns, .. }: Source) -> Result<()> {
        let counted = |stream| Box::new(Counted { stream, count: self.stored_bytes.clone() });
        let lines = open().and_then(|stream| Lines::new(counted(stream))).map_err(|cause| failure(&name, cause))?;
        // Text that is no file is all meant as puzzles, just as it stands.
        let bare = Layout { list: None, is_part: None, ..self.layout };
        let (layout, form) = if is_file { (self.layout, Form::Unseen) } else { (bare, Form::Plain) };
        self.input = Some(Input::new(name, lines, layout, columns, form));
        Ok(())
    }

    fn read_block(&mut self, mut input: Input) -> Result<()> {
        let (line, cut, name) = (input.line, input.cut(), &input.name);
        // After a failed read the last puzzle may be cut short.
        input.lines.failure.take().map_or(Ok(()), |cause| Err(failure(name, cause)))?;
        let cut = cut.map_err(|error| error.within(name))?;
        let messages = input.warnings.drain(..).map(|warning| warning.within(name).to_string());
        self.events.extend(messages.map(|message| Err(Note::Warning { kind: "", message })));
        let Some((length, mut bytes)) = cut else { return Ok(()) };
        self.digest.iter_mut().for_each(|digest| digest.update(&bytes[..length]));
        let Survey { lines, records, clean } = self.layout.survey(&bytes[..length], Simd::current());
        let indices = self.seen..self.seen + records;
        (self.seen, input.line) = (indices.end, input.line + lines);
        if records > 0 && self.selection.first() < indices.end {
            let (layout, selection) = (self.layout, self.selection.clone());
            let name = if input.renumbers() { format!("the boards of {name}") } else { name.clone() };
            let origin = Arc::new(Origin { name, layout, selection, numbering: Numbering::Lines });
            let padded = bytes.len().max(length + PADDING + 1);
            bytes.resize(padded, b'\n');
            let mut chunk = Chunk::new(Arc::new(Block { bytes, origin, clean }), 0..length, indices, line);
            chunk.position = self.stored_bytes.load(Relaxed);
            self.events.push_back(Ok(chunk));
        }
        self.input = Some(input);
        Ok(())
    }
}

fn failure(name: &str, cause: io::Error) -> Error {
    // A source that makes its own text has already said what it could not do.
    cause.downcast().unwrap_or_else(|cause| Error::new(format!("cannot read {name}: {cause}")))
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
