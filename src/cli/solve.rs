//! The verb `solve`, and any other that gives one record a puzzle.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use puzzlemill::batch::{Input, Records, Solve, Status};

use super::flags::{Choices, FormatFlag, ShardFlag, choice};
use super::run::Run;

const STATUSES: Choices<Status> = &[
    ("solved", Status::Solved, ""),
    ("unsolvable", Status::Unsolvable, ""),
    ("unknown", Status::Unknown, ""),
    ("invalid", Status::Invalid, ""),
];

#[derive(Args, Clone, Default)]
pub(super) struct SolveFlags {
    #[command(flatten)]
    pub format: FormatFlag,
    /// Print one report in place of the records
    #[arg(long)]
    pub summary: bool,
    /// With --summary: chart the solvable share by size, and the histogram of counted solutions
    #[arg(long, value_name = "FILE", requires = "summary")]
    pub svg: Option<PathBuf>,
    /// Print the puzzles with this status in place of the records, as a corpus
    #[arg(long, value_parser = choice(STATUSES), value_name = "STATUS", conflicts_with_all = ["summary", "echo"])]
    pub only: Option<Status>,
    /// Add each puzzle, with its file and line, to its record
    #[arg(long, conflicts_with = "summary")]
    pub echo: bool,
    #[command(flatten)]
    pub shard: ShardFlag,
}

pub(super) fn solve<S: Solve>(run: &Run, flags: &SolveFlags, input: Input<'_, S::Puzzle>, solver: &S) -> Result<()> {
    let (runner, format) = (&run.runner, flags.format.format);
    if let Some(status) = flags.only {
        return Ok(runner.write_only(solver, input, status, run.out())?);
    }
    if !flags.summary {
        return Ok(runner.write_records(solver, input, Records::from(format).with_echo(flags.echo), run.out())?);
    }
    let summary = runner.summarise(solver, input)?;
    runner.write_report(&summary, format, run.out())?;
    run.save_chart(flags.svg.as_deref(), || summary.chart())
}
