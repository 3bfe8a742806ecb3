//! What a puzzle fills in to become a command.

use anyhow::Result;
use clap::{ArgMatches, Command, FromArgMatches, Subcommand};

use super::bench::Bench;
use super::run::Run;

pub(super) trait Puzzle {
    const NAME: &str;
    /// Its line in `--help`.
    const ABOUT: &str;

    type Verb: Subcommand;

    fn run(run: &Run, verb: Self::Verb) -> Result<()>;

    /// Times its engines on the files of `bench`, or on built-in corpora if there are none.
    fn bench(bench: &mut Bench<'_>) -> Result<()>;
}

/// A [`Puzzle`] as a value, so that they can be listed.
pub(super) struct Entry {
    pub name: &'static str,
    pub about: &'static str,
    pub add_verbs: fn(Command) -> Command,
    pub run: fn(&Run, &ArgMatches) -> Result<()>,
    pub bench: fn(&mut Bench<'_>) -> Result<()>,
}

impl Entry {
    pub const fn of<P: Puzzle>() -> Self {
        Self {
            name: P::NAME,
            about: P::ABOUT,
            add_verbs: P::Verb::augment_subcommands,
            run: |run, matches| P::run(run, P::Verb::from_arg_matches(matches)?),
            bench: P::bench,
        }
    }
}
