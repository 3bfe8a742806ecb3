//! `world stats`.

use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;
use puzzlemill::batch::Corpus;
use puzzlemill::world::{Stats, World};

use super::generate::FillFlags;
use super::placements::{self, Piped};
use crate::cli::flags::{FormatFlag, IndexFlag, ShardFlag};
use crate::cli::run::Run;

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
    let is_seeded = flags.count.is_some() || flags.seed.is_some();
    if is_seeded && !files.is_empty() {
        bail!("--count and --seed make placements, so they cannot go with a file of them");
    }
    let stats = if files.is_empty() && (is_seeded || placements::piped()? == Piped::Nothing) {
        let filler = flags.fill.filler(run, world)?;
        let corpus = Corpus::new(1, flags.count.unwrap_or(1000), run.seed(flags.seed)?);
        Stats::of_fills(&run.runner, &filler, &corpus.with_indices(flags.index.index.clone()))?
    } else {
        Stats::of_placements(
            &run.runner,
            world,
            flags.fill.accessibility,
            placements::open(run, world, files, &flags.index)?,
        )?
    };
    let stats = stats.with_top(flags.top);
    run.runner.write_report(&stats, flags.format.format, run.out())?;
    flags.svg.as_ref().map_or(Ok(()), |path| run.save(path, &stats.chart()?))
}
