//! Runs a census: in parallel, in shards, and on from a checkpoint.

use std::time::Duration;

use web_time::Instant;

use super::CensusTotals;
use super::checkpoint::Checkpoint;
use super::solvable::{Count, Endings};
use super::tree::{DIVISION, Tree};
use crate::Limit;
use crate::batch::chunk::Chunk;
use crate::batch::part::{Part, Tally};
use crate::batch::runner::{Feed, Output};
use crate::batch::{Ending, IndexList, Runner, Severity};
use crate::error::{Result, ensure};
use crate::simd::Simd;

const SAVE_INTERVAL: Duration = Duration::from_secs(1);

/// Counts every solvable clock of one size, on a [`Runner`] or a shard of one.
///
/// ```
/// use puzzlemill::batch::Runner;
/// use puzzlemill::clock::Census;
///
/// let totals = Census::new(&Runner::new(), 4)?.run()?;
/// assert_eq!(totals.total, 16);
/// # Ok::<(), puzzlemill::Error>(())
/// ```
pub struct Census<'a> {
    runner: &'a Runner,
    tree: Tree,
    progress: Checkpoint,
}

/// A run of units, and the unit after them. There is none if time ran out first.
#[derive(Default)]
struct Counted(Option<(u64, Count)>);

impl Tally for Counted {
    fn absorb(&mut self, other: Self) {
        *self = other;
    }
}

impl<'a> Census<'a> {
    /// A census of the clocks of `size`. It fails unless `size` is from 2 to 16.
    pub fn new(runner: &'a Runner, size: usize) -> Result<Self> {
        let tree = Tree::new(size)?;
        Ok(Self { runner, progress: Checkpoint::new(size, tree.units(), runner.shard()), tree })
    }

    /// Goes on from what [`Census::run_saving`] saved. It fails if that is damaged, or from another job.
    pub fn resume(self, checkpoint: &[u8]) -> Result<Self> {
        let progress = self.progress.resume(checkpoint)?;
        self.runner
            .say(Severity::Note, format_args!("resuming at unit {} of {}", progress.next_unit, self.tree.units()));
        Ok(Self { progress, ..self })
    }

    /// Counts. The runner's timeout bounds the whole census, and gives an error with [`Limit::TIME`].
    pub fn run(self) -> Result<CensusTotals> {
        self.count(&mut |_| Ok(()))
    }

    /// [`Census::run`], handing `save` a checkpoint at the start, every second, and at the end.
    pub fn run_saving(self, mut save: impl FnMut(&[u8]) -> Result<()> + Send) -> Result<CensusTotals> {
        self.count(&mut save)
    }

    fn count(self, save: &mut (dyn FnMut(&[u8]) -> Result<()> + Send)) -> Result<CensusTotals> {
        let Self { runner, tree, mut progress } = self;
        let (budget, endings) = (runner.limits().start(), Endings::new(tree.ring));
        runner.depends_on(DIVISION.as_bytes());
        save(&progress.to_bytes())?;
        let work = |chunk: &Chunk, (): &(), part: &mut Part<Counted>| {
            let count = || (chunk.indices().end, endings.count(&tree, chunk.stride().indices(), Simd::current()));
            part.tally.0 = budget.check_time().is_ok().then(count);
        };
        let (left, mut saved, mut timed_out) =
            (IndexList::range(progress.next_unit, tree.units() - 1), Instant::now(), false);
        // Units are taken in order, so that a checkpoint always holds an unbroken run of them.
        let mut record = |counted: &mut Counted| {
            timed_out |= counted.0.is_none();
            let Some((next_unit, count)) = counted.0.filter(|_| !timed_out) else { return Ok(()) };
            progress.next_unit = next_unit;
            progress.total += count.clocks;
            progress.solvable += count.solvable;
            if saved.elapsed() >= SAVE_INTERVAL {
                save(&progress.to_bytes())?;
                saved = Instant::now();
            }
            Ok(())
        };
        let counted = left.map_or(Ok(()), |left| {
            let feed = Feed::of_indices(tree.units(), "units").with_indices(Some(left));
            runner.run_in_full(feed, &mut |_| Ok(()), &work, &mut Output::none(), &mut record).map(drop)
        });
        save(&progress.to_bytes()).and(counted)?;
        if timed_out {
            runner.raise(Ending::Unknown);
            return Err(Limit::TIME.into());
        }
        ensure!(
            runner.shard().is_some() || progress.total == tree.clocks(),
            "the orbits do not add up, which is a bug in puzzlemill"
        );
        Ok(CensusTotals { size: tree.ring.size, total: progress.total, solvable: progress.solvable })
    }
}
