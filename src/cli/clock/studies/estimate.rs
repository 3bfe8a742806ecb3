//! `puzzlemill clock estimate`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use puzzlemill::batch::Corpus;
use puzzlemill::{Sizes, clock};

use crate::cli::flags::{FormatFlag, ShardFlag};
use crate::cli::run::Run;

#[derive(Args)]
pub(in crate::cli) struct EstimateFlags {
    /// Positions on the dial: 100, each of 5..9 or 100..1000:100, or a list
    #[arg(long)]
    size: Sizes,
    /// How many planted clocks to draw, of each size
    #[arg(long, short = 'n', value_name = "N", default_value_t = 10_000)]
    count: u64,
    /// The same seed gives the same estimate [default: drawn, and reported]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Chart the share by size
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    shard: ShardFlag,
    #[command(flatten)]
    format: FormatFlag,
}

pub(super) fn estimate(run: &Run, flags: &EstimateFlags) -> Result<()> {
    let estimates = clock::estimate(&run.runner, Corpus::new(flags.size.clone(), flags.count, run.seed(flags.seed)?))?;
    run.runner.write_report(&estimates, flags.format.format, run.out())?;
    run.save_chart(flags.svg.as_deref(), || estimates.chart())
}
