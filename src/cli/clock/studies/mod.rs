//! The verbs that study clocks at large.

mod census;
mod estimate;
mod unluckiest;

use anyhow::Result;
use clap::Subcommand;

use crate::cli::run::Run;

#[derive(Subcommand)]
pub(in crate::cli) enum Verb {
    /// Count every solvable clock of a size
    #[command(after_help = "Example:\n  puzzlemill clock census 11")]
    Census(census::CensusFlags),
    /// Estimate the solvable share of the clocks of any size, however rare they are
    #[command(after_help = "Example:\n  puzzlemill clock estimate --size 13,100 --count 2000 --seed 1")]
    Estimate(estimate::EstimateFlags),
    /// Find the solvable clock of each size that random play is least likely to win
    #[command(after_help = "Example:\n  puzzlemill clock unluckiest --size 5..10")]
    Unluckiest(unluckiest::UnluckiestFlags),
}

impl Verb {
    pub(super) fn run(self, run: &Run) -> Result<()> {
        match self {
            Self::Census(flags) => census::census(run, &flags),
            Self::Estimate(flags) => estimate::estimate(run, &flags),
            Self::Unluckiest(flags) => unluckiest::unluckiest(run, &flags),
        }
    }
}
