//! What the work on one chunk yields.

use super::chunk::{Chunk, Record};
use super::recycle::Buffer;
use super::runner::Ending;
use crate::{Error, Limit};

/// Figures that add up exactly, in whatever way the work was divided.
pub(crate) trait Tally: Default + Send {
    fn absorb(&mut self, other: Self);

    /// Roughly the bytes that it holds, if they grow with the chunk.
    fn weight(&self) -> usize {
        0
    }
}

impl Tally for () {
    fn absorb(&mut self, (): ()) {}
}

impl Tally for u64 {
    fn absorb(&mut self, other: Self) {
        *self += other;
    }
}

/// Something to tell the frontend.
pub(crate) enum Note {
    /// Bad input. The run goes on.
    Invalid(Error),
    /// A limit was reached. The run goes on.
    Limit(Limit),
    /// An answer is wrong or missing. The run goes on.
    Rejected,
    /// Only the first warning of each kind is shown, unless the kind is empty.
    Warning { kind: &'static str, message: String },
    /// Shown only if the run has just one puzzle.
    Advice(String),
    /// Ends the run, after the output that came before.
    Failure(Error),
}

#[derive(Default)]
pub(crate) struct Notes(pub Vec<Note>);

impl Notes {
    /// The gravest thing that they tell of.
    pub fn ending(&self) -> Ending {
        let ending = |note: &Note| match note {
            Note::Invalid(_) => Ending::Failed,
            Note::Limit(_) => Ending::Unknown,
            Note::Rejected => Ending::Rejected,
            _ => Ending::Decided,
        };
        self.0.iter().map(ending).max().unwrap_or_default()
    }

    pub fn reject(&mut self) {
        if !matches!(self.0.last(), Some(Note::Rejected)) {
            self.0.push(Note::Rejected);
        }
    }

    /// Reports bad input, and returns the error with its place in the file.
    pub fn invalid(&mut self, record: &Record<'_>, error: Error) -> Error {
        let error = record.describe(error);
        self.0.push(Note::Invalid(error.clone()));
        error
    }

    pub fn limit_reached(&mut self, limit: Limit) {
        if !self.0.iter().any(|note| matches!(note, Note::Limit(known) if *known == limit)) {
            self.0.push(Note::Limit(limit));
        }
    }

    pub fn warn(&mut self, record: &Record<'_>, kind: &'static str, warning: impl FnOnce() -> Error) {
        if !self.0.iter().any(|note| matches!(note, Note::Warning { kind: known, .. } if *known == kind)) {
            self.0.push(Note::Warning { kind, message: record.describe(warning()).to_string() });
        }
    }

    /// A warning that is shown however many like it came before.
    pub fn warn_always(&mut self, message: String) {
        self.0.push(Note::Warning { kind: "", message });
    }

    /// Advice for someone who brought a single puzzle. `advice` is called for the first puzzle at most.
    #[inline(always)]
    pub fn advise(&mut self, record: &Record<'_>, advice: impl FnOnce() -> Option<String>) {
        if record.is_first() {
            self.0.extend(advice().map(Note::Advice));
        }
    }

    pub fn fail(&mut self, error: Error) {
        self.0.push(Note::Failure(error));
    }
}

pub(crate) struct Part<T> {
    /// Output, in whole records.
    pub bytes: Buffer,
    pub tally: T,
    pub notes: Notes,
    /// Puzzles handed back, each with the length that `bytes` had then.
    pub deferred: Vec<(usize, Chunk)>,
    /// Whether this is a puzzle that was handed back, and now has every thread and all the memory to itself.
    pub is_alone: bool,
}

impl<T: Tally> Part<T> {
    pub fn new(is_alone: bool) -> Self {
        Self { bytes: Buffer::output(), tally: T::default(), notes: Notes::default(), deferred: Vec::new(), is_alone }
    }

    /// Roughly the bytes that it holds while it waits its turn, apart from its tally.
    pub fn weight(&self) -> usize {
        self.bytes.len() + 256 * (self.notes.0.len() + self.deferred.len())
    }

    /// Hands back a puzzle that is too large to share the machine. The same work is called on it again, alone.
    pub fn defer(&mut self, record: &Record<'_>) {
        assert!(!self.is_alone, "a puzzle that runs alone cannot be handed back");
        self.deferred.push((self.bytes.len(), record.to_chunk()));
    }
}
