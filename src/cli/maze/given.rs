//! Tells a flag that was given from one that has its default, where clap's own conflicts cannot.

use anyhow::{Result, bail};
use clap::parser::ValueSource;
use clap::{ArgMatches, Args, Command, FromArgMatches};

/// What the command line held. It adds no flag. Flatten it in before the flags that it is asked about, since
/// each of them takes its values away.
pub(in crate::cli) struct Given(ArgMatches);

impl Given {
    /// The first value of the flag with this id, as it was typed.
    pub fn value(&self, id: &str) -> Option<&str> {
        let first = self.0.try_get_raw(id).ok()??.next()?;
        (self.0.value_source(id) == Some(ValueSource::CommandLine)).then(|| first.to_str().unwrap_or_default())
    }

    /// Fails if any of `ids` was given, with its name and then `why`.
    pub fn refuse(&self, ids: &[&str], why: &str) -> Result<()> {
        match ids.iter().find(|id| self.value(id).is_some()) {
            Some(&"files") => bail!("a FILE {why}"),
            Some(id) => bail!("--{} {why}", id.replace('_', "-")),
            None => Ok(()),
        }
    }
}

impl FromArgMatches for Given {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        Ok(Self(matches.clone()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        self.0.clone_from(matches);
        Ok(())
    }
}

impl Args for Given {
    fn augment_args(command: Command) -> Command {
        command
    }

    fn augment_args_for_update(command: Command) -> Command {
        command
    }
}
