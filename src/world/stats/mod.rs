//! How a world fills, over many seeds or over another randomizer's placements.

mod bias;
mod chart;
mod counts;
mod report;

use self::counts::{Counts, Survey};
pub use self::report::Stats;
use super::fill::{ATTEMPTS, Failure};
use super::filler::CANNOT_FILL;
use super::{Accessibility, Filler, Placement, World};
use crate::batch::chunk::{Chunk, Record};
use crate::batch::part::Part;
use crate::batch::runner::Output;
use crate::batch::{Corpus, Input, Layout, Runner};
use crate::error::{Error, Result};
use crate::text;

impl Stats {
    /// Of the placements that `filler` makes for `corpus`. One that runs out of attempts counts as a failure.
    ///
    /// ```
    /// use puzzlemill::batch::{Corpus, Runner};
    /// use puzzlemill::world::{self, Filler, Stats};
    ///
    /// let isle = world::example();
    /// let stats = Stats::of_fills(&Runner::new(), &Filler::new(&isle, Default::default())?, &Corpus::new(1, 100, 1))?;
    /// assert_eq!(stats.to_json()["passed"], 100);
    /// # Ok::<(), puzzlemill::Error>(())
    /// ```
    pub fn of_fills(runner: &Runner, filler: &Filler<'_>, corpus: &Corpus) -> Result<Self> {
        let plan = &filler.plan;
        let work = |chunk: &Chunk, part: &mut Part<Counts>| {
            let (mut scratch, mut survey) = (plan.scratch(), Survey::new(plan.world, plan.options.accessibility));
            for index in chunk.stride().indices() {
                match plan.fill(corpus.seed, index, &mut scratch) {
                    Ok(attempts) => {
                        part.tally.retried += u64::from(attempts > 1);
                        survey.add(index, scratch.placement(), &mut part.tally);
                    }
                    Err(Failure::Impossible(proof)) => return part.notes.fail(proof.within(CANNOT_FILL)),
                    Err(Failure::GaveUp(limit, story)) => {
                        part.tally.fail(index, || story);
                        // Running out of attempts is what is being measured; running out of time is not.
                        if limit != ATTEMPTS {
                            part.notes.limit_reached(limit);
                        }
                    }
                }
            }
        };
        Ok(Self::new(plan.world, runner.run(Filler::feed(corpus), &work, &mut Output::none())?))
    }

    /// Of given placements of `world`. One fails unless all that `accessibility` asks can be reached.
    pub fn of_placements<'w>(
        runner: &Runner,
        world: &'w World,
        accessibility: Accessibility,
        input: Input<'_, Placement<'w>>,
    ) -> Result<Self> {
        let (feed, supply) = input.open(Layout::JSON_LINES)?;
        let work = |chunk: &Chunk, part: &mut Part<Counts>| {
            let mut survey = Survey::new(world, accessibility);
            let add = |record: &Record<'_>, placement: Result<&Placement<'w>>| match placement {
                Ok(placement) if std::ptr::eq(placement.world, world) => {
                    if let Some(warning) = placement.misplaced() {
                        part.notes.warn(record, "misplaced", || warning);
                    }
                    survey.add(record.index, placement, &mut part.tally);
                }
                other => {
                    part.notes.invalid(
                        record,
                        other.err().unwrap_or_else(|| Error::new("this placement is of another world")),
                    );
                    part.tally.invalid += 1;
                }
            };
            let read = |record: &Record<'_>| world.parse_placement(&text::decode_names(record.text));
            supply.each(chunk, read, add).unwrap_or_else(|error| part.notes.fail(error));
        };
        Ok(Self::new(world, runner.run(feed, &work, &mut Output::none())?))
    }
}
