//! Random clocks, each of a class that no earlier one has.
//!
//! The candidates of a size are the corpus's clocks of that size, and then those that would follow if the size went
//! on. So a corpus without a repeat stays as it is.

use std::ops::Range;

use ahash::AHashSet;

use super::classes::Classifier;
use super::scan::{Found, Scan, Workers};
use super::solutions::{InRange, MOST_DRAWN};
use crate::batch::{Corpus, Draw, Progress};
use crate::clock::generate::rows::write_line;
use crate::error::{Result, ensure};
use crate::{Rng, Size};

/// The bytes that the set of classes takes for each class while it grows.
const CLASS_BYTES: u64 = 64;

pub(super) struct Distinct {
    corpus: Corpus,
    generator: InRange,
    /// The clocks so far, and those of all sizes.
    made: Range<u64>,
    /// What is left of this size's candidates, by their indices.
    candidates: Range<u64>,
    classes: AHashSet<u128>,
    /// The positions drawn since the last new class.
    drawn: usize,
}

impl Distinct {
    pub fn new(corpus: Corpus, generator: InRange) -> Self {
        let made = 0..corpus.sizes.count().saturating_mul(corpus.count);
        Self { corpus, generator, made, candidates: 0..u64::MAX, classes: AHashSet::new(), drawn: 0 }
    }

    fn draw(&self, size: Size, indices: Range<u64>, found: &mut Found) -> Result<()> {
        let mut classifier = Classifier::default();
        for index in indices {
            let (clock, drawn) = self.generator.search(Draw { size, rng: Rng::new(self.corpus.seed, index), index })?;
            let start = found.text.len();
            write_line(clock.values(), &mut found.text);
            found.lines.push((start..found.text.len(), classifier.digest(clock.values()), drawn));
        }
        Ok(())
    }
}

impl Scan for Distinct {
    fn advance(&mut self, workers: &Workers, out: &mut Vec<u8>) -> Result<bool> {
        if self.made.is_empty() {
            return Ok(false);
        }
        let (size, mut candidates) = (self.corpus.size_of(self.made.start), self.candidates.clone());
        let slices = workers.take(&mut candidates, &|indices, found| self.draw(size, indices, found))?;
        self.candidates = candidates;
        for Found { text, lines, failure } in slices {
            for (line, class, drawn) in lines {
                let (found, wanted) = (self.classes.len() as u64, self.corpus.count);
                if !self.classes.insert(class) {
                    self.drawn += drawn;
                    ensure!(
                        self.drawn < MOST_DRAWN,
                        "only {found} of {wanted} distinct clocks of {size} positions turned up: lower ‹count›"
                    );
                    continue;
                }
                workers.runner.limits().start().check_memory(found * CLASS_BYTES)?;
                out.extend_from_slice(&text[line]);
                (self.made.start, self.drawn) = (self.made.start + 1, 0);
                if found + 1 == wanted {
                    self.classes.clear();
                    self.candidates.start = self.made.start;
                    return Ok(true);
                }
            }
            failure.map_or(Ok(()), Err)?;
        }
        Ok(true)
    }

    fn progress(&self) -> Progress {
        let Range { start: done, end: total } = self.made;
        Progress { noun: "puzzles", done, total: Some(total), share: Some(done as f64 / total.max(1) as f64) }
    }
}
