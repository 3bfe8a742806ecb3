//! A corpus held in memory, so that every pass of every engine and program reads the same bytes.

use std::io::{self, Write};
use std::ops::Range;
use std::sync::Arc;

use memchr::memmem;
use xxhash_rust::xxh3::xxh3_64;

use crate::Size;
use crate::batch::chunk::{Chunk, Record};
use crate::batch::part::Part;
use crate::batch::{Claims, Format, Input, Runner, Solve, Source, Verdicts};
use crate::error::{Result, ensure};

/// What records say of a corpus.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Label {
    pub puzzle: String,
    pub corpus: String,
    /// What is done to each puzzle, such as `solve`.
    pub job: &'static str,
    /// The size of every puzzle, if the corpus was generated.
    pub size: Option<Size>,
    /// The index of its first puzzle.
    pub first: u64,
}

/// Collects a corpus, and refuses one that is too large to hold.
#[derive(Default)]
pub(crate) struct Bounded(pub Vec<u8>);

impl Bounded {
    /// Fails if a corpus of this many bytes is too large.
    pub fn check(bytes: u64) -> io::Result<()> {
        let refusal = "bench holds a corpus in memory, and this one is over the limit of 2 GiB";
        if bytes <= 2 << 30 { Ok(()) } else { Err(io::Error::other(refusal)) }
    }
}

impl Write for Bounded {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        Self::check(self.0.len() as u64 + bytes.len() as u64).and_then(|()| self.0.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A part of some shared bytes.
#[derive(Clone, Default)]
pub(crate) struct Text(Arc<Vec<u8>>, Range<usize>);

impl Text {
    pub(super) fn new(bytes: Vec<u8>) -> Self {
        let whole = 0..bytes.len();
        Self(Arc::new(bytes), whole)
    }

    pub fn input<'a, P: std::fmt::Display>(&self) -> Input<'a, P> {
        Input::sources([Source::text("the corpus", self.clone())])
    }
}

impl AsRef<[u8]> for Text {
    fn as_ref(&self) -> &[u8] {
        &self.0[self.1.clone()]
    }
}

/// Each puzzle of a corpus as it prints, however its file spelt it.
pub(crate) struct Held {
    pub(super) text: Text,
    pub(super) puzzles: u64,
    pub(super) digest: u64,
    /// What follows each puzzle.
    ending: &'static [u8],
}

impl Held {
    /// Fails if a puzzle is invalid, or if there is none.
    pub fn read<S: Solve>(runner: &Runner, solver: &S, input: Input<'_, S::Puzzle>) -> Result<Self> {
        const WANTED: &str = "bench needs a corpus of valid puzzles";
        let (layout, mut bytes) = (solver.layout(), Bounded::default());
        let (feed, supply) = input.open(layout)?;
        let work = |chunk: &Chunk, part: &mut Part<u64>| {
            let mut write = |record: &Record<'_>, puzzle: Result<&S::Puzzle>| match puzzle {
                Ok(puzzle) => {
                    layout.write(puzzle, &mut part.bytes);
                    part.tally += 1;
                }
                Err(error) => part.notes.fail(record.describe(error).within(WANTED)),
            };
            supply
                .each(chunk, &|record| solver.read(record), &mut write)
                .unwrap_or_else(|error| part.notes.fail(error));
        };
        let puzzles = runner.run(feed, &work, &mut runner.output(&mut bytes))?;
        ensure!(puzzles > 0, "{WANTED}");
        Ok(Self { digest: xxh3_64(&bytes.0), text: Text::new(bytes.0), puzzles, ending: layout.ending() })
    }

    /// Each puzzle as a corpus of its own.
    pub(super) fn each(&self) -> impl Iterator<Item = Text> {
        let ends = memmem::find_iter(self.text.as_ref(), self.ending).map(|at| at + self.ending.len());
        ends.scan(0, |start, end| Some(Text(self.text.0.clone(), std::mem::replace(start, end)..end)))
    }
}

/// The solver that reads a corpus and judges other programs on it, with its puzzle's types hidden.
pub(crate) trait Referee {
    fn hold(&self, runner: &Runner, sources: Vec<Source>) -> Result<Held>;

    /// Judges claims as [`Runner::verify`] does, and writes the faults as text.
    fn verify(&self, runner: &Runner, corpus: &Text, claims: Claims, faults: &mut Vec<u8>) -> Result<Verdicts>;
}

impl<S: Solve> Referee for S {
    fn hold(&self, runner: &Runner, sources: Vec<Source>) -> Result<Held> {
        Held::read(runner, self, Input::sources(sources))
    }

    fn verify(&self, runner: &Runner, corpus: &Text, claims: Claims, faults: &mut Vec<u8>) -> Result<Verdicts> {
        runner.verify(self, corpus.input(), claims, Format::Text, faults)
    }
}
