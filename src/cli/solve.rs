//! The verb `solve`, and any other that gives one record a puzzle.

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, ValueEnum};

use super::flags::{FormatFlag, ShardFlag};
use super::input::Input;
use super::run::Run;
use crate::batch::answers::{Plan, Solver, View};
use crate::draw::shares::{self, Share};

#[derive(Args, Clone, Default)]
pub(super) struct SolveFlags {
    #[command(flatten)]
    pub format: FormatFlag,
    /// Print one report in place of the records
    #[arg(long)]
    pub summary: bool,
    /// With --summary: chart the solvable share by size
    #[arg(long, value_name = "FILE", requires = "summary")]
    pub svg: Option<PathBuf>,
    /// Print the puzzles with this status in place of the records, as a corpus
    #[arg(long, value_enum, value_name = "STATUS", conflicts_with_all = ["summary", "echo"])]
    pub only: Option<Status>,
    /// Add each puzzle, with its file and line, to its record
    #[arg(long, conflicts_with = "summary")]
    pub echo: bool,
    #[command(flatten)]
    pub shard: ShardFlag,
}

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum Status {
    Solved,
    Unsolvable,
    Unknown,
    Invalid,
}

pub(super) fn solve(run: &Run, flags: &SolveFlags, mut input: Input, solver: &dyn Solver) -> Result<()> {
    let format = flags.format.format;
    let view = match flags.only {
        Some(Status::Solved) => View::Only("solved"),
        Some(Status::Unsolvable) => View::Only("unsolvable"),
        Some(Status::Unknown) => View::Only("unknown"),
        Some(Status::Invalid) => View::Only("invalid"),
        None if flags.summary => View::Summary,
        None => View::Records(format),
    };
    let plan = Plan::new(solver, view, flags.echo);
    input.selection.shard = flags.shard.shard;
    run.write(plan.header().as_bytes());
    let mut summary = run.over_records(input, |chunk, part| plan.solve(chunk, part))?.summary;
    summary.measure = solver.measure().map(str::to_owned);
    match view {
        View::Records(_) => run.end_records(format),
        View::Summary => run.report(&summary, format)?,
        View::Only(_) => {}
    }
    let Some(path) = &flags.svg else { return Ok(()) };
    let shares: Vec<Share> = summary.sizes.iter().filter_map(|(&size, counts)| Some((size, counts.share()?))).collect();
    run.save(path, shares::chart(&shares)?.as_bytes())
}
