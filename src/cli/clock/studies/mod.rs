//! The verbs that study clocks at large.

mod census;

use anyhow::Result;
use clap::Subcommand;

use crate::cli::run::Run;

#[derive(Subcommand)]
pub(in crate::cli) enum Verb {
    /// Count every solvable clock of a size
    #[command(after_help = "Example:\n  puzzlemill clock census 11")]
    Census(census::CensusFlags),
}

impl Verb {
    pub(super) fn run(self, run: &Run) -> Result<()> {
        match self {
            Self::Census(flags) => census::census(run, &flags),
        }
    }
}
