//! The verb `show`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use puzzlemill::batch::{Input, Solve};

use super::run::Run;

#[derive(Args, Clone)]
pub(super) struct ShowFlags {
    /// Write a self-contained picture of the first puzzle instead
    #[arg(long, value_name = "FILE")]
    pub svg: Option<PathBuf>,
}

pub(super) fn show<S: Solve>(run: &Run, flags: &ShowFlags, input: Input<'_, S::Puzzle>, solver: &S) -> Result<()> {
    match &flags.svg {
        Some(path) => run.save(path, &run.runner.svg(solver, input)?),
        None => Ok(run.runner.show(solver, input, run.pen, run.out())?),
    }
}
