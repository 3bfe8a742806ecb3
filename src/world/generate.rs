//! Corpora of placements.

use std::io::Write;

use crossbeam::queue::SegQueue;

use super::engine::fill::{Failure, FillOptions, Plan, Scratch};
use super::model::{JsonNames, Placement, World};
use super::parse::prolog;
use crate::Size;
use crate::batch::chunk::Chunk;
use crate::batch::fields::push_csv_text;
use crate::batch::part::Part;
use crate::batch::runner::Feed;
use crate::batch::{Corpus, Draw, Generate, Layout, Runner};
use crate::error::{Context, Error, Result};
use crate::simd::Simd;
use crate::text::push_number;

pub(super) const CANNOT_FILL: &str = "the world cannot be filled";

/// The forms that placements are written in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum PlacementFormat {
    /// One JSON object a line.
    #[default]
    Jsonl,
    /// Completionist's `contains` facts.
    Prolog,
    /// A row for each item, with no location for a starting item.
    Csv,
}

/// Makes placements for a [`Runner`], as [`generate`](crate::world::generate) does. Give its corpus the size 1.
///
/// ```
/// use puzzlemill::batch::{Corpus, Runner};
/// use puzzlemill::world::{self, Filler, PlacementFormat};
///
/// let (isle, mut lines) = (world::example(), Vec::new());
/// let filler = Filler::new(&isle, Default::default())?;
/// filler.write(&Runner::new(), &Corpus::new(1, 1, 7), PlacementFormat::Jsonl, &mut lines)?;
/// assert_eq!(lines, format!("{}\n", world::generate(&isle, Default::default(), 7, 0)?).as_bytes());
/// # Ok::<(), puzzlemill::Error>(())
/// ```
pub struct Filler<'w> {
    pub(super) plan: Plan<'w>,
    /// Buffers that no thread is using, since a [`Generate`] is asked for one placement at a time.
    spare: SegQueue<Scratch<'w>>,
}

impl<'w> Filler<'w> {
    /// Fails, with the reason, if the world plainly cannot be filled.
    pub fn new(world: &'w World, options: FillOptions) -> Result<Self> {
        Plan::new(world, options).context(CANNOT_FILL).map(|plan| Self { plan, spare: SegQueue::new() })
    }

    pub(super) fn feed(corpus: &Corpus) -> Feed {
        Feed::of_indices(corpus.count, "placements").with_indices(corpus.indices.clone())
    }

    /// Writes the placements of `corpus`. One that meets a limit is left out, with a warning.
    pub fn write(
        &self,
        runner: &Runner,
        corpus: &Corpus,
        format: PlacementFormat,
        mut out: impl Write + Send,
    ) -> Result<()> {
        let (names, mut out) = (JsonNames::of(self.plan.world), runner.output(&mut out));
        if format == PlacementFormat::Csv {
            out.write(b"index,location,item\n")?;
        }
        let work = |chunk: &Chunk, part: &mut Part<()>| {
            let mut scratch = self.plan.scratch();
            for index in chunk.stride().indices() {
                let filled = self.plan.fill(corpus.seed, index, &mut scratch);
                let (placement, out) = (scratch.placement(), &mut *part.bytes);
                match (filled, format) {
                    (Ok(_), PlacementFormat::Jsonl) => Simd::current().run(
                        #[inline(always)]
                        || names.write_placement(placement, out),
                    ),
                    (Ok(_), PlacementFormat::Prolog) => {
                        out.extend_from_slice(prolog::facts(placement, index).as_bytes())
                    }
                    (Ok(_), PlacementFormat::Csv) => write_rows(placement, index, out),
                    (Err(Failure::Impossible(proof)), _) => return part.notes.fail(proof.within(CANNOT_FILL)),
                    (Err(Failure::GaveUp(limit, story)), _) => {
                        part.notes.warn_always(format!("placement {index} is left out: {story}"));
                        part.notes.limit_reached(limit);
                    }
                }
            }
        };
        runner.run(Self::feed(corpus), &work, &mut out)
    }
}

impl<'w> Generate for Filler<'w> {
    type Puzzle = Placement<'w>;

    fn layout(&self) -> Layout {
        super::solve::LAYOUT
    }

    fn check(&self, _: Size) -> Result<()> {
        Ok(())
    }

    fn draw(&self, mut draw: Draw) -> Result<Placement<'w>> {
        let mut scratch = self.spare.pop().unwrap_or_else(|| self.plan.scratch());
        let placement = match self.plan.fill_from(&mut draw.rng, &mut scratch) {
            Ok(_) => Ok(scratch.placement().clone()),
            Err(Failure::Impossible(proof)) => Err(proof.within(CANNOT_FILL)),
            Err(failure) => Err(failure.into()),
        };
        self.spare.push(scratch);
        placement
    }
}

fn write_rows(placement: &Placement<'_>, index: u64, out: &mut Vec<u8>) {
    for (location, item) in placement.start().map(|item| ("", item)).chain(placement.iter()) {
        push_number(out, index);
        for cell in [location, item] {
            out.push(b',');
            push_csv_text(out, cell);
        }
        out.push(b'\n');
    }
}

/// Makes placements of one world, and keeps its tables and buffers from one to the next.
///
/// ```
/// use puzzlemill::world::{self, Accessibility, FillOptions, Generator};
///
/// let isle = world::example();
/// let mut options = FillOptions::default();
/// options.accessibility = Accessibility::All;
/// let mut generator = Generator::new(&isle, options)?;
/// for index in 0..100 {
///     assert!(world::solve(generator.generate(7, index)?).unreachable().is_empty());
/// }
/// # Ok::<(), puzzlemill::Error>(())
/// ```
pub struct Generator<'w> {
    plan: Plan<'w>,
    scratch: Scratch<'w>,
}

impl<'w> Generator<'w> {
    /// Fails, with the reason, if the world plainly cannot be filled.
    pub fn new(world: &'w World, options: FillOptions) -> Result<Self, Error> {
        Plan::new(world, options).map(|plan| Self { scratch: plan.scratch(), plan })
    }

    /// Placement `index` of `seed`. Fails, with the reason, if the world cannot be filled or a limit is reached.
    pub fn generate(&mut self, seed: u64, index: u64) -> Result<&Placement<'w>, Error> {
        self.plan.fill(seed, index, &mut self.scratch)?;
        Ok(self.scratch.placement())
    }
}
