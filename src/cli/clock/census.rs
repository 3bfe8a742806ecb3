//! `puzzlemill clock census`.

use anyhow::Result;
use clap::Args;

use crate::cli::merge::Merger;
use crate::cli::run::Run;

pub(super) const REPORTS: &[Merger] = &[];

#[derive(Args)]
pub(in crate::cli) struct CensusFlags {}

pub(super) fn census(_: &Run, _: &CensusFlags) -> Result<()> {
    anyhow::bail!("the census is not written yet")
}
