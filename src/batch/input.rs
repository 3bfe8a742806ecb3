//! Where the puzzles of a run come from.

use std::fmt::Display;

use super::chunk::{Chunk, Record};
use super::corpus::Corpus;
use super::generate::{Draws, Generate, checked_feed, unmade};
use super::layout::Layout;
use super::part::Notes;
use super::recycle::Buffer;
use super::runner::Feed;
use super::selection::IndexList;
use super::source::Source;
use crate::error::Result;

/// The puzzles of a run, of type `P`. They are numbered from 0.
pub struct Input<'a, P> {
    supply: Supply<'a, P>,
    sources: Vec<Source>,
    indices: Option<IndexList>,
    name: Option<String>,
}

/// Turns the indices of a chunk that has no text into puzzles.
pub(crate) enum Supply<'a, P> {
    Text,
    Slice(Slice<'a, P>),
    Drawn(&'a dyn Generate<Puzzle = P>, Corpus),
}

pub(crate) enum Slice<'a, P> {
    Lent(&'a [P]),
    Owned(Vec<P>),
}

impl<P> std::ops::Deref for Slice<'_, P> {
    type Target = [P];

    fn deref(&self) -> &[P] {
        match self {
            Self::Lent(puzzles) => puzzles,
            Self::Owned(puzzles) => puzzles,
        }
    }
}

impl<'a, P: Display> Input<'a, P> {
    fn new(supply: Supply<'a, P>) -> Self {
        Self { supply, sources: Vec::new(), indices: None, name: None }
    }

    /// The puzzles of files or streams, one after another.
    pub fn sources(sources: impl IntoIterator<Item = Source>) -> Self {
        Self { sources: sources.into_iter().collect(), ..Self::new(Supply::Text) }
    }

    /// The puzzles of a text in memory.
    pub fn text(text: impl AsRef<[u8]> + Send + 'static) -> Self {
        Self::sources([Source::text("the text", text)])
    }

    /// Puzzles that are already values.
    pub fn slice(puzzles: &'a [P]) -> Self {
        Self::new(Supply::Slice(Slice::Lent(puzzles)))
    }

    pub(crate) fn owned(puzzles: Vec<P>) -> Self {
        Self::new(Supply::Slice(Slice::Owned(puzzles)))
    }

    /// Whether it is one stream of unknown length, as a pipe is.
    pub(crate) fn reads_stream(&self) -> bool {
        matches!(&self.sources[..], [only] if only.length.is_none())
    }

    /// Puzzles that each worker draws for itself, so that they are never printed or parsed.
    pub fn drawn(generator: &'a dyn Generate<Puzzle = P>, corpus: Corpus) -> Self {
        Self { indices: corpus.indices.clone(), ..Self::new(Supply::Drawn(generator, corpus)) }
    }

    /// Keeps just these puzzles, if there is a list.
    #[must_use]
    pub fn with_indices(self, indices: impl Into<Option<IndexList>>) -> Self {
        Self { indices: indices.into().or(self.indices), ..self }
    }

    /// Names the input in messages and echoes, in place of the names of any sources.
    #[must_use]
    pub fn with_name(self, name: &str) -> Self {
        Self { name: Some(name.to_owned()), ..self }
    }

    pub(crate) fn open(mut self, layout: Layout) -> Result<(Feed, Supply<'a, P>)> {
        let mut feed = match &self.supply {
            Supply::Text => {
                let rename = |source: &mut Source| source.name = self.name.clone().unwrap_or(source.name.clone());
                self.sources.iter_mut().for_each(rename);
                Feed::of_text(self.sources, layout)
            }
            Supply::Slice(puzzles) => Feed::of_indices(puzzles.len() as u64, "puzzles"),
            Supply::Drawn(generator, corpus) => checked_feed(corpus, *generator)?,
        };
        (feed.layout, feed.indices, feed.name) = (layout, self.indices, self.name.unwrap_or(feed.name));
        Ok((feed, self.supply))
    }
}

impl<P: Display> Supply<'_, P> {
    /// Calls `visit` on each puzzle of `chunk`, or on why it could not be read. It fails if one cannot be drawn.
    pub fn each(
        &self,
        chunk: &Chunk,
        read: &dyn Fn(&Record<'_>) -> Result<P>,
        visit: &mut dyn FnMut(&Record<'_>, Result<&P>),
    ) -> Result<()> {
        let indices = chunk.stride().indices();
        match self {
            Self::Slice(puzzles) => indices.for_each(|at| visit(&chunk.record(at), Ok(&puzzles[at as usize]))),
            Self::Drawn(generator, corpus) => {
                for index in indices {
                    let puzzle = generator.draw(corpus.draw(index)).map_err(|error| unmade(index, error))?;
                    visit(&chunk.record(index), Ok(&puzzle));
                }
            }
            Self::Text => chunk.records().for_each(|record| match read(&record) {
                Ok(puzzle) => visit(&record, Ok(&puzzle)),
                Err(error) => visit(&record, Err(error)),
            }),
        }
        Ok(())
    }

    /// A chunk with no text, written out.
    pub fn written(&self, chunk: &Chunk, layout: Layout, notes: &mut Notes) -> Chunk {
        let mut bytes = Buffer::output();
        match self {
            Self::Slice(puzzles) => {
                chunk.stride().indices().for_each(|at| layout.write(&puzzles[at as usize], &mut bytes))
            }
            Self::Drawn(generator, corpus) => {
                generator.write_batch(Draws::new(corpus, chunk), &mut bytes).unwrap_or_else(|error| notes.fail(error));
            }
            Self::Text => {}
        }
        chunk.with_text(bytes)
    }
}
