//! What a puzzle fills in to become a command.

use std::path::PathBuf;

use anyhow::Result;
use clap::{ArgMatches, Command, FromArgMatches, Subcommand};

use super::bench::Workload;
use super::merge::Merger;
use super::run::Run;

pub(super) trait Puzzle {
    const NAME: &str;
    /// Its line in `--help`.
    const ABOUT: &str;
    /// Its own reports, so that `merge` can join their shards.
    const REPORTS: &[Merger] = &[];

    type Verb: Subcommand;

    fn run(run: &Run, verb: Self::Verb) -> Result<()>;

    /// What `bench` times: the puzzles of `files`, or built-in corpora if there are none.
    fn workloads(run: &Run, files: &[PathBuf]) -> Result<Vec<Workload>>;
}

/// A [`Puzzle`] as a value, so that they can be listed.
pub(super) struct Entry {
    pub name: &'static str,
    pub about: &'static str,
    pub reports: &'static [Merger],
    pub add_verbs: fn(Command) -> Command,
    pub run: fn(&Run, &ArgMatches) -> Result<()>,
    pub workloads: fn(&Run, &[PathBuf]) -> Result<Vec<Workload>>,
}

impl Entry {
    pub const fn of<P: Puzzle>() -> Self {
        Self {
            name: P::NAME,
            about: P::ABOUT,
            reports: P::REPORTS,
            add_verbs: P::Verb::augment_subcommands,
            run: |run, matches| P::run(run, P::Verb::from_arg_matches(matches)?),
            workloads: P::workloads,
        }
    }
}
