//! The verb `verify`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use puzzlemill::batch::{Claims, Frontend, Input, Solve};

use super::flags::FormatFlag;
use super::run::Run;

#[derive(Args, Clone)]
pub(super) struct VerifyFlags {
    /// What `solve` or another solver wrote for these puzzles: text, CSV or JSON Lines
    #[arg(long, value_name = "FILE", required_unless_present = "answer", conflicts_with = "answer")]
    pub answers: Option<PathBuf>,
    /// One answer, as a person would type it
    #[arg(long, value_name = "TEXT")]
    pub answer: Option<String>,
    /// Solve again what cannot be replayed, and fail unless every puzzle has an answer that is right in full
    #[arg(long)]
    pub strict: bool,
    #[command(flatten)]
    pub format: FormatFlag,
}

pub(super) fn verify<S: Solve>(run: &Run, flags: &VerifyFlags, input: Input<'_, S::Puzzle>, solver: &S) -> Result<()> {
    let claims = match &flags.answers {
        Some(path) => Claims::records(run.terminal.open(path)?),
        None => Claims::typed(flags.answer.as_deref().unwrap_or_default()),
    };
    run.runner.verify(solver, input, claims.with_strict(flags.strict), flags.format.format, run.out())?;
    Ok(())
}
