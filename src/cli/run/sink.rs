//! Takes finished parts in order: writes them, adds up their tallies and passes on their notes.

use super::{Exit, Run, lock};
use crate::batch::part::{Note, Part, Tally};

pub(super) struct Sink<'a, T, W> {
    run: &'a Run,
    pub write: W,
    tally: T,
    pub puzzles: u64,
    warned: Vec<&'static str>,
    advice: Vec<String>,
}

impl<'a, T: Tally, W: FnMut(&[u8])> Sink<'a, T, W> {
    pub fn new(run: &'a Run, write: W, noun: Option<&'static str>, length: Option<u64>) -> Self {
        if let Some(noun) = noun {
            run.console.start_progress(length, noun);
        }
        Self { run, write, tally: T::default(), puzzles: 0, warned: Vec::new(), advice: Vec::new() }
    }

    pub fn advance(&mut self, puzzles: u64, position: u64) {
        self.puzzles += puzzles;
        self.run.console.advance(puzzles, position);
    }

    pub fn take(&mut self, part: Part<T>, already_written: usize) {
        (self.write)(&part.bytes[already_written..]);
        self.tally.absorb(part.tally);
        for note in part.notes {
            match note {
                Note::Invalid(message) => {
                    self.run.raise(Exit::Failed);
                    self.run.console.error(message);
                }
                Note::Limit(limit) => {
                    self.run.raise(Exit::Unknown);
                    self.warn(limit.reason(), format_args!("unknown: {limit}"));
                }
                Note::Warning { kind, message } => self.warn(kind, message),
                Note::Advice(advice) => self.advice.push(advice),
                // The reader may be waiting for input that never comes, so the run cannot unwind.
                Note::Failure(cause) => self.run.abandon(&anyhow::Error::msg(cause)),
            }
        }
    }

    fn warn(&mut self, kind: &'static str, message: impl std::fmt::Display) {
        if !self.warned.contains(&kind) {
            self.warned.extend(Some(kind).filter(|kind| !kind.is_empty()));
            self.run.console.warning(message);
        }
    }

    pub fn finish(self) -> T {
        self.run.console.end_progress();
        lock(&self.run.ledger).puzzles += self.puzzles;
        self.advice.iter().filter(|_| self.puzzles == 1).for_each(|advice| self.run.console.note(advice));
        self.tally
    }
}
