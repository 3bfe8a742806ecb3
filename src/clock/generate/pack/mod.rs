//! Corpora to order: every clock of a size, no two alike, or only those with so many solutions.

mod all;
mod classes;
mod distinct;
mod listed;
mod scan;
mod solutions;

use std::io::Write;
use std::ops::RangeInclusive;

use ahash::AHashSet;

use self::all::All;
use self::distinct::Distinct;
use self::listed::Listed;
use self::scan::{Lines, Scan};
use self::solutions::{InRange, Solutions};
use super::Values;
use crate::Sizes;
use crate::batch::generate::checked_feed;
use crate::batch::selection::Selection;
use crate::batch::{Corpus, Format, Generate, IndexList, Input, Runner, Severity, Source};
use crate::clock::{Clock, Generator, Kind};
use crate::error::{Result, bail, ensure};

/// A filtered list longer than this may go silent for minutes.
const LONG_LIST: u64 = 1 << 30;

/// A corpus of clocks, listed or drawn, and perhaps filtered. Its clocks are numbered from 0 after filtering.
///
/// ```
/// use puzzlemill::batch::{Corpus, Runner};
/// use puzzlemill::clock::{Kind, Pack, Solver};
///
/// let (runner, mut text) = (Runner::new(), Vec::new());
/// Pack::all(&runner, 4).with_distinct(true).with_solutions(0..=0).write(&mut text)?;
/// assert_eq!(text, b"1 2 1 2\n2 2 2 2\n");
///
/// let mut pack = Pack::drawn(&runner, Kind::Uniform, Corpus::new(9, 50, 1)).with_solutions(2..=3);
/// let summary = runner.summarise(&Solver::default().with_count(true), pack.input()?)?;
/// assert_eq!(summary.overall().measures.max(), Some(3));
/// # Ok::<(), puzzlemill::Error>(())
/// ```
pub struct Pack<'a> {
    runner: &'a Runner,
    /// There is none for the list of all clocks, whose corpus only gives the sizes and indices.
    kind: Option<Kind>,
    corpus: Corpus,
    values: Values,
    distinct: bool,
    solutions: Solutions,
    format: Format,
    /// The generator that [`Pack::input`] borrows.
    generator: Option<Box<dyn Generate<Puzzle = Clock>>>,
}

/// How a pack's clocks are made.
enum Supply {
    /// Each from its index alone.
    Indexed(Box<dyn Generate<Puzzle = Clock>>, Corpus),
    Scanned(Box<dyn Scan>),
}

impl<'a> Pack<'a> {
    /// Every clock of each of `sizes`, in dictionary order. Sizes run from 2 to 19, or further with fewer values.
    pub fn all(runner: &'a Runner, sizes: impl Into<Sizes>) -> Self {
        Self { kind: None, ..Self::drawn(runner, Kind::Uniform, Corpus::new(sizes, 1, 0)) }
    }

    /// Random clocks. With no filter they are those of [`Generator`].
    pub fn drawn(runner: &'a Runner, kind: Kind, corpus: Corpus) -> Self {
        let (solutions, format) = (Solutions::ANY, Format::Text);
        Self {
            runner,
            kind: Some(kind),
            corpus,
            values: Values::ANY,
            distinct: false,
            solutions,
            format,
            generator: None,
        }
    }

    /// Keeps each value to this range, if there is one, and to half the size. It is not for planted clocks.
    #[must_use]
    pub fn with_values(self, range: impl Into<Option<RangeInclusive<u32>>>) -> Self {
        Self { values: Values::of(range.into()), ..self }
    }

    /// Whether to leave out each rotation or reflection of an earlier clock. Random clocks are drawn on until there
    /// are enough. No size may then be given twice.
    #[must_use]
    pub fn with_distinct(self, distinct: bool) -> Self {
        Self { distinct, ..self }
    }

    /// Keeps to clocks with so many solutions, if there is a range. An end of `u64::MAX` is no end.
    #[must_use]
    pub fn with_solutions(self, range: impl Into<Option<RangeInclusive<u64>>>) -> Self {
        Self { solutions: range.into().map_or(Solutions::ANY, Solutions), ..self }
    }

    /// Keeps just these clocks, if there is a list.
    #[must_use]
    pub fn with_indices(self, indices: impl Into<Option<IndexList>>) -> Self {
        let indices = indices.into().or(self.corpus.indices.clone());
        Self { corpus: self.corpus.with_indices(indices), ..self }
    }

    /// The format of [`Pack::write`]: see [`Runner::generate_records`].
    #[must_use]
    pub fn with_format(self, format: Format) -> Self {
        Self { format, ..self }
    }

    /// Writes the pack as text, or the runner's shard of it. The runner's timeout bounds the search for each clock.
    ///
    /// # Errors
    /// If there is no such pack, or the next clock does not turn up in 50 million random positions. The clocks
    /// before that one are written.
    pub fn write(&self, mut out: impl Write + Send) -> Result<()> {
        let runner = self.runner;
        match self.supply()? {
            Supply::Indexed(generator, corpus) => runner.generate_records(&*generator, &corpus, self.format, out),
            Supply::Scanned(scan) => {
                let selection = Selection { list: self.corpus.indices.clone(), shard: runner.shard() };
                let written = Lines::new(runner, scan).write(&selection, self.format, &mut out);
                runner.frontend().end_progress();
                written
            }
        }
    }

    /// The pack as the input of a run. It fails, or the run does, where [`Pack::write`] would.
    pub fn input(&mut self) -> Result<Input<'_, Clock>> {
        let filters = (self.kind, self.distinct, &self.solutions.0, self.corpus.sizes.to_string());
        self.runner.depends_on(format!("{filters:?}").as_bytes());
        if self.values != Values::ANY {
            self.runner.depends_on(format!("{}..{}", self.values.least, self.values.most).as_bytes());
        }
        Ok(match self.supply()? {
            Supply::Indexed(generator, corpus) => Input::drawn(&**self.generator.insert(generator), corpus),
            Supply::Scanned(scan) => {
                let source = Source::reader("the corpus", Lines::new(self.runner, scan));
                Input::sources([source]).with_indices(self.corpus.indices.clone())
            }
        })
    }

    fn supply(&self) -> Result<Supply> {
        let (Self { runner, corpus, distinct, solutions, .. }, mut seen) = (self, AHashSet::new());
        let plain =
            Generator { kind: self.kind.unwrap_or_default(), values: self.values, limits: runner.limits().clone() };
        ensure!(!solutions.0.is_empty(), "the range of ‹solutions› runs backwards");
        checked_feed(corpus, &plain)?;
        let mut sizes = corpus.sizes.iter().map(|size| size.width);
        if let Some(size) = distinct.then(|| sizes.clone().find(|&size| !seen.insert(size))).flatten() {
            bail!("‹distinct› takes each size once, but {size} is given twice");
        }
        let is_filtered = *distinct || *solutions != Solutions::ANY;
        let Some(kind) = self.kind else {
            let all = All::new(&corpus.sizes, self.values)?;
            if !is_filtered {
                let numbered = Corpus::new(corpus.sizes.nth(0), all.total(), 0).with_indices(corpus.indices.clone());
                return Ok(Supply::Indexed(Box::new(all), numbered));
            }
            ensure!(!sizes.all(|size| solutions.is_out_of_reach(size)), "no clock of that size has {solutions}");
            if all.total() > LONG_LIST && *solutions != Solutions::ANY {
                let advice = "‹timeout› bounds the wait for each that passes, and a random ‹kind› finds a few sooner";
                runner.say(Severity::Note, format_args!("there are {} clocks to try: {advice}", all.total()));
            }
            return Ok(Supply::Scanned(Box::new(Listed::new(all, *distinct, solutions.clone()))));
        };
        // Few values may leave no unique clock, which the filter finds out at once.
        if !is_filtered && (self.values == Values::ANY || !kind.is_unique()) {
            return Ok(Supply::Indexed(Box::new(plain), corpus.clone()));
        }
        let generator = self.in_range(plain)?;
        let wanted = if *distinct { corpus.count } else { corpus.count.min(1) };
        sizes.take(1 << 16).try_for_each(|size| generator.check_feasible(size, wanted))?;
        Ok(match distinct {
            true => Supply::Scanned(Box::new(Distinct::new(corpus.clone(), generator))),
            false => Supply::Indexed(Box::new(generator), corpus.clone()),
        })
    }

    fn in_range(&self, generator: Generator) -> Result<InRange> {
        let (kind, solutions) = match generator.kind {
            Kind::Uniform | Kind::Planted => (generator.kind, self.solutions.clone()),
            Kind::UniqueUniform => (Kind::Uniform, Solutions(1..=1)),
            Kind::UniquePlanted => (Kind::Planted, Solutions(1..=1)),
        };
        let is_settled = self.solutions == Solutions::ANY || self.solutions == solutions;
        ensure!(is_settled, "‹unique› clocks have one solution, so they take no other range of ‹solutions›");
        Ok(InRange { plain: Generator { kind, ..generator }, solutions })
    }
}
