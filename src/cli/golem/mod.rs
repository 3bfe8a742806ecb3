//! `puzzlemill golem`.

use std::path::PathBuf;

use anyhow::Result;

use super::bench::Workload;
use super::puzzle::Puzzle;
use super::run::Run;

pub(super) struct Golems;

#[derive(clap::Subcommand)]
pub(super) enum Verb {}

impl Puzzle for Golems {
    const NAME: &str = "golem";
    const ABOUT: &str = "Not written yet";
    type Verb = Verb;

    fn run(_: &Run, verb: Verb) -> Result<()> {
        match verb {}
    }

    fn workloads(_: &Run, _: &[PathBuf]) -> Result<Vec<Workload>> {
        Ok(Vec::new())
    }
}
