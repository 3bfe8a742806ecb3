//! `puzzlemill merge`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use puzzlemill::batch::{Format, Layout};

use super::flags::{Choices, FORMATS, choice};
use super::run::Run;

const SHAPES: Choices<Layout> = &[
    ("lines", Layout::LINES, "One puzzle a line: clocks, glyph sets and placements"),
    ("blocks", Layout::BLOCKS, "An empty line after each: mazes and golem levels"),
];

#[derive(Args)]
pub(super) struct MergeFlags {
    /// The JSON Lines of every shard, in any order
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Only check that each file is a whole shard, and print nothing
    #[arg(long)]
    check: bool,
    /// Join shards of `generate` instead, given in the order of their numbers
    #[arg(long, value_parser = choice(SHAPES), value_name = "SHAPE", conflicts_with_all = ["check", "format"])]
    corpus: Option<Layout>,
    /// How to write a merged report; records are always JSON Lines
    #[arg(long, short, value_parser = choice(FORMATS), default_value = "jsonl")]
    format: Format,
}

pub(super) fn merge(run: &Run, flags: &MergeFlags) -> Result<()> {
    Ok(match flags.corpus {
        Some(layout) => run.runner.merge_corpus(&flags.files, layout, run.out()),
        None if flags.check => flags.files.iter().try_for_each(|file| run.runner.check_shard(file)),
        None => run.runner.merge(&flags.files, puzzlemill::REPORTS, flags.format, run.out()),
    }?)
}
