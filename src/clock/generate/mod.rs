//! Random clocks. A corpus is named by its seed, so the order in which numbers are drawn here never changes.

pub(super) mod pack;
pub(super) mod rows;
pub(super) mod table;

use std::ops::RangeInclusive;

use super::engine::moves::Moves;
use super::model::check_size;
use super::{Clock, Engine, LAYOUT};
use crate::batch::generate::unmade;
use crate::batch::{Corpus, Draw, Draws, Generate, Layout};
use crate::error::{bail, ensure};
use crate::{Budget, Error, Limit, Limits, Rng, Size};

/// The positions that may be drawn in search of one clock with exactly one solution.
const MOST_DRAWN: usize = 200_000_000;

/// How a clock is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// Every clock is equally likely.
    #[default]
    Uniform,
    /// Built around a random path, which favours clocks with many solutions.
    Planted,
    /// Uniform clocks are drawn until one has exactly one solution. They grow rare from about 50 positions.
    UniqueUniform,
    /// Planted clocks are drawn until one has exactly one solution.
    UniquePlanted,
}

/// Clock `index` of the corpus that `puzzlemill clock generate` writes for this size, kind and seed.
///
/// ```
/// use puzzlemill::clock::{self, Kind};
/// let clock = clock::generate(13, Kind::UniquePlanted, 1, 0)?;
/// assert_eq!(clock::count(&clock, Default::default(), &Default::default()), Ok(1));
/// # Ok::<(), puzzlemill::Error>(())
/// ```
///
/// # Errors
/// If no such clock exists, or none with exactly one solution turns up in 200 million positions.
pub fn generate(size: usize, kind: Kind, seed: u64, index: u64) -> Result<Clock, Error> {
    kind.check(size)?;
    Scratch::default().make(&Generator::new(kind), size, &mut Rng::new(seed, index)).cloned()
}

impl Kind {
    fn is_unique(self) -> bool {
        matches!(self, Self::UniqueUniform | Self::UniquePlanted)
    }

    pub(crate) fn check(self, size: usize) -> Result<(), Error> {
        check_size(size)?;
        let is_impossible = self.is_unique() && matches!(size, 2..=5 | 7);
        ensure!(!is_impossible, "no clock of {size} positions has exactly one solution: give 6, or 8 or more");
        Ok(())
    }
}

/// The values that a position may hold, as far as they are at most half the size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Values {
    pub least: u32,
    pub most: u32,
}

impl Default for Values {
    fn default() -> Self {
        Self::ANY
    }
}

impl Values {
    pub const ANY: Self = Self { least: 1, most: u32::MAX };

    pub fn of(range: Option<RangeInclusive<u32>>) -> Self {
        range.map_or(Self::ANY, |range| Self { least: *range.start(), most: *range.end() })
    }

    pub fn range(self) -> RangeInclusive<u32> {
        self.least..=self.most
    }

    /// How many values there are at a `size` that has passed [`Values::check`].
    #[inline]
    pub fn count(self, size: usize) -> usize {
        (size / 2).min(self.most as usize) + 1 - self.least as usize
    }

    /// Whether some value of `size` is left out.
    pub fn are_restricted(self, size: usize) -> bool {
        self.count(size) < size / 2
    }

    pub fn check(self, kind: Kind, size: usize) -> Result<(), Error> {
        let Self { least, most } = self;
        ensure!((1..=most).contains(&least), "‹values› takes a rising range from 1 up, as in 1..3");
        ensure!(
            self == Self::ANY || matches!(kind, Kind::Uniform | Kind::UniqueUniform),
            "‹values› is not for ‹kind› planted, whose path sets the values"
        );
        ensure!(
            least as usize <= size / 2,
            "‹values› starts at {least}, which needs {} positions or more",
            2 * u64::from(least)
        );
        Ok(())
    }
}

/// Draws clocks for a [`Runner`](crate::batch::Runner), as [`generate`](crate::clock::generate()) does. By default
/// they are uniform.
///
/// ```
/// use puzzlemill::batch::{Corpus, Runner};
/// use puzzlemill::clock::{Generator, Kind};
///
/// let mut text = Vec::new();
/// Runner::new().generate(&Generator::new(Kind::Uniform), &Corpus::new(13, 3, 1), &mut text)?;
/// assert!(text.ends_with(b"\n5 5 3 3 4 1 2 5 2 6 1 2 3\n"));
/// # Ok::<(), puzzlemill::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Generator {
    kind: Kind,
    values: Values,
    limits: Limits,
}

impl Generator {
    /// Draws clocks of `kind`.
    pub fn new(kind: Kind) -> Self {
        Self { kind, ..Self::default() }
    }

    /// Draws each value evenly from this range, if there is one, but never above half the size. It is for uniform kinds.
    #[must_use]
    pub fn with_values(self, range: impl Into<Option<RangeInclusive<u32>>>) -> Self {
        Self { values: Values::of(range.into()), ..self }
    }

    /// Bounds the search for each clock that has exactly one solution.
    #[must_use]
    pub fn with_limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    fn draw_one<'s>(&self, corpus: &Corpus, index: u64, scratch: &'s mut Scratch) -> Result<&'s Clock, Error> {
        let Draw { size, mut rng, .. } = corpus.draw(index);
        scratch.make(self, size.width, &mut rng).map_err(|error| unmade(index, error))
    }
}

impl Generate for Generator {
    type Puzzle = Clock;

    fn layout(&self) -> Layout {
        LAYOUT
    }

    fn check(&self, size: Size) -> Result<(), Error> {
        let size = size.length().ok_or_else(|| Error::new("a clock's size is one number"))?;
        self.kind.check(size).and_then(|()| self.values.check(self.kind, size))
    }

    fn draw(&self, mut draw: Draw) -> Result<Clock, Error> {
        let mut scratch = Scratch::default();
        scratch.make(self, draw.size.width, &mut draw.rng)?;
        Ok(scratch.clock)
    }

    fn write_batch(&self, draws: Draws<'_>, out: &mut Vec<u8>) -> Result<(), Error> {
        let (mut scratch, mut rows) = (Scratch::default(), Vec::new());
        for (size, run) in draws.runs(rows::MOST_IN_A_RUN) {
            if self.pack_batch(run, &mut rows) {
                rows::write(size.width, &mut rows, out);
                continue;
            }
            for index in run.stride.indices() {
                rows::write_line(self.draw_one(run.corpus, index, &mut scratch)?.values(), out);
            }
        }
        Ok(())
    }

    fn pack_batch(&self, draws: Draws<'_>, rows: &mut Vec<u8>) -> bool {
        let size = draws.corpus.size_of(draws.stride.bounds().start);
        rows::draw(self.kind, self.values, size.width, draws.corpus.seed, draws.stride, rows)
    }
}

/// The buffers in which clocks are made.
struct Scratch {
    clock: Clock,
    order: Vec<u32>,
}

impl Default for Scratch {
    fn default() -> Self {
        Self { clock: Clock::blank(), order: Vec::new() }
    }
}

impl Scratch {
    /// `size` has passed [`Kind::check`] and [`Values::check`].
    #[inline]
    fn make(&mut self, generator: &Generator, size: usize, rng: &mut Rng) -> Result<&Clock, Error> {
        let &Generator { kind, values, ref limits } = generator;
        let (mut drawn, mut budget) = (0, None);
        while drawn < MOST_DRAWN {
            match kind {
                Kind::Uniform | Kind::UniqueUniform => self.draw_uniform(size, values, rng),
                Kind::Planted | Kind::UniquePlanted => self.draw_planted(size, rng),
            }
            if !kind.is_unique() || self.has_one_solution(budget.get_or_insert_with(|| limits.start()))? {
                return Ok(&self.clock);
            }
            drawn += size;
        }
        let hint = if kind == Kind::UniqueUniform { "‹kind› planted" } else { "a smaller size" };
        bail!("none of {} clocks had exactly one solution: try {hint}", drawn / size)
    }

    fn has_one_solution(&self, budget: &Budget) -> Result<bool, Limit> {
        budget.check_time()?;
        Ok(Engine::Auto.count(&Moves::of(&self.clock), 2, budget)? == 1)
    }

    #[inline]
    fn draw_uniform(&mut self, size: usize, values: Values, rng: &mut Rng) {
        self.clock.0.clear();
        self.clock.0.extend((0..size).map(|_| values.least + rng.below(values.count(size)) as u32));
    }

    fn draw_planted(&mut self, size: usize, rng: &mut Rng) {
        self.order.clear();
        self.order.extend(0..size as u32);
        rng.shuffle(&mut self.order);
        // Every value is then set by the path, but the last position's.
        self.clock.0.clear();
        self.clock.0.resize(size, 1 + rng.below(size / 2) as u32);
        for step in self.order.windows(2) {
            let distance = step[0].abs_diff(step[1]);
            self.clock.0[step[0] as usize] = distance.min(size as u32 - distance);
        }
    }
}
