//! What the work on one chunk yields.

use super::chunk::{Chunk, Record};
use super::recycle::Buffer;
use crate::{Error, Limit};

/// Figures that add up exactly, in whatever way the work was divided.
pub(crate) trait Tally: Default + Send + 'static {
    fn absorb(&mut self, other: Self);
}

impl Tally for () {
    fn absorb(&mut self, (): ()) {}
}

/// Something to say on standard error.
pub(crate) enum Note {
    /// Bad input. The run goes on, and ends with status 2.
    Invalid(String),
    /// A limit was reached. The run goes on, and ends with status 3.
    Limit(Limit),
    /// Only the first warning of each kind is shown.
    Warning { kind: &'static str, message: String },
    /// Shown only if the run has just one puzzle.
    Advice(String),
    /// Ends the run with status 2, after the output that came before.
    Failure(String),
}

pub(crate) struct Part<T> {
    /// Output, in whole records.
    pub bytes: Buffer,
    pub tally: T,
    pub notes: Vec<Note>,
    /// Puzzles handed back, each with the length that `bytes` had then.
    pub deferred: Vec<(usize, Chunk)>,
    pub alone: bool,
}

impl<T: Tally> Part<T> {
    pub fn new(alone: bool) -> Self {
        Self { bytes: Buffer::output(), tally: T::default(), notes: Vec::new(), deferred: Vec::new(), alone }
    }

    /// Roughly the bytes that it holds while it waits its turn.
    pub fn weight(&self) -> usize {
        self.bytes.len() + 256 * (self.notes.len() + self.deferred.len())
    }

    /// Whether this is a puzzle that was handed back, and now has every thread and all the memory to itself.
    #[inline]
    pub fn is_alone(&self) -> bool {
        self.alone
    }

    /// Hands back a puzzle that is too large to share the machine. The same work is called on it again, alone.
    pub fn defer(&mut self, record: &Record<'_>) {
        assert!(!self.alone, "a puzzle that runs alone cannot be handed back");
        self.deferred.push((self.bytes.len(), record.to_chunk()));
    }

    /// Reports bad input, and returns the message.
    pub fn invalid(&mut self, record: &Record<'_>, error: Error) -> String {
        let message = record.describe(error);
        self.notes.push(Note::Invalid(message.clone()));
        message
    }

    pub fn limit_reached(&mut self, limit: Limit) {
        if !self.notes.iter().any(|note| matches!(note, Note::Limit(known) if *known == limit)) {
            self.notes.push(Note::Limit(limit));
        }
    }

    pub fn warn(&mut self, record: &Record<'_>, kind: &'static str, warning: impl FnOnce() -> Error) {
        if !self.notes.iter().any(|note| matches!(note, Note::Warning { kind: known, .. } if *known == kind)) {
            self.notes.push(Note::Warning { kind, message: record.describe(warning()) });
        }
    }

    /// Advice for someone who brought a single puzzle. `advice` is called for the first puzzle at most.
    #[inline]
    pub fn advise(&mut self, record: &Record<'_>, advice: impl FnOnce() -> Option<String>) {
        if record.is_first() {
            self.notes.extend(advice().map(Note::Advice));
        }
    }

    pub fn fail(&mut self, cause: impl std::fmt::Display) {
        self.notes.push(Note::Failure(cause.to_string()));
    }
}
