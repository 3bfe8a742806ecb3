//! `world stats`: how a world fills, over many seeds or over another randomizer's placements.

mod bias;
mod chart;
mod counts;
mod report;

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use clap::Args;

use self::counts::{Counts, Survey};
pub(super) use self::report::Stats;
use super::generate::{CANNOT_FILL, FillFlags};
use super::placements::{self, Piped};
use crate::batch::pace::Grain;
use crate::batch::part::Part;
use crate::batch::selection::Selection;
use crate::cli::flags::{FormatFlag, IndexFlag, ShardFlag};
use crate::cli::run::{Extent, Run};
use crate::world::fill::{ATTEMPTS, Failure, Plan};
use crate::world::{FillOptions, Placement, World};

#[derive(Args)]
pub(in crate::cli) struct StatsFlags {
    /// How many placements to make, if none are given [default: 1000]
    #[arg(long, short = 'n', value_name = "N")]
    count: Option<u64>,
    /// The same seed gives the same placements as in generate [default: drawn, and reported]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    fill: FillFlags,
    /// List just the N strongest biases [default: 10 as text, else all]
    #[arg(long, value_name = "N")]
    top: Option<usize>,
    /// Also chart how often each item lands in each location
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    index: IndexFlag,
    #[command(flatten)]
    shard: ShardFlag,
    #[command(flatten)]
    format: FormatFlag,
}

pub(super) fn stats(run: &Run, world: &World, files: &[PathBuf], flags: &StatsFlags) -> Result<()> {
    let options = flags.fill.options(run.limits);
    let is_seeded = flags.count.is_some() || flags.seed.is_some();
    let counts = match (is_seeded, files) {
        (true, [_, ..]) => bail!("--count and --seed make placements, so they cannot go with a file of them"),
        (true, []) => over_seeds(run, world, options, flags)?,
        (false, []) if placements::piped()? == Piped::Nothing => over_seeds(run, world, options, flags)?,
        (false, _) => over_files(run, world, options, files, flags)?,
    };
    let stats = Stats::new(world, counts, flags.top);
    run.report(&stats, flags.format.format)?;
    flags.svg.as_ref().map_or(Ok(()), |path| run.save(path, chart::chart(&stats)?.as_bytes()))
}

fn over_seeds(run: &Run, world: &World, options: FillOptions, flags: &StatsFlags) -> Result<Counts> {
    let plan = Plan::new(world, options).context(CANNOT_FILL)?;
    let seed = run.seed(flags.seed)?;
    let selection = Selection { list: flags.index.index.clone(), shard: flags.shard.shard };
    let extent = Extent { total: flags.count.unwrap_or(1000), selection, grain: Grain::ANY, noun: Some("placements") };
    run.over_indices(&extent, |stride, part: &mut Part<Counts>| {
        let (mut scratch, mut survey) = (plan.scratch(), Survey::new(world, options.accessibility));
        for index in stride.indices() {
            match plan.fill(seed, index, &mut scratch) {
                Ok(attempts) => {
                    part.tally.retried += u64::from(attempts > 1);
                    survey.add(index, scratch.placement(), &mut part.tally);
                }
                Err(Failure::Impossible(proof)) => return part.fail(format_args!("{CANNOT_FILL}: {proof}")),
                Err(Failure::GaveUp(limit, story)) => {
                    part.tally.fail(index, || story);
                    // Running out of attempts is what is being measured; running out of time is not.
                    if limit != ATTEMPTS {
                        part.limit_reached(limit);
                    }
                }
            }
        }
    })
}

fn over_files(run: &Run, world: &World, options: FillOptions, files: &[PathBuf], flags: &StatsFlags) -> Result<Counts> {
    let mut input = placements::open(run, world, files, &flags.index)?;
    input.selection.shard = flags.shard.shard;
    run.over_records(input, |chunk, part: &mut Part<Counts>| {
        let (mut placement, mut survey) = (Placement::bare(world), Survey::new(world, options.accessibility));
        for record in chunk.records() {
            if let Err(error) = placements::read(&record, &mut placement) {
                part.invalid(&record, error);
                part.tally.invalid += 1;
                continue;
            }
            if let Some(warning) = placement.misplaced() {
                part.warn(&record, "misplaced", || warning);
            }
            survey.add(record.index, &placement, &mut part.tally);
        }
    })
}
