//! The flags that name a world.

use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;
use puzzlemill::world::{self, ManualOptions, World, WorldFile};

use crate::cli::run::Run;

#[derive(Args, Default)]
pub(in crate::cli) struct WorldFlags {
    /// The world (a .toml file, a .pl file or a Manual folder), then any files of placements
    #[arg(value_name = "WORLD [FILE]", required_unless_present = "example")]
    files: Vec<PathBuf>,
    /// Take the built-in world in place of WORLD
    #[arg(long)]
    example: bool,
    /// Set an option of a Manual world
    #[arg(long = "option", value_name = "NAME=VALUE", value_parser = assignment)]
    options: Vec<(String, String)>,
    /// Stand in for a Python function of a Manual world; $1 to $9 are its arguments
    #[arg(long = "define", value_name = "NAME=RULE", value_parser = assignment)]
    functions: Vec<(String, String)>,
}

fn assignment(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("give a name, then `=`, then what it stands for")?;
    Ok((name.trim().to_owned(), value.to_owned()))
}

impl WorldFlags {
    /// The world and placements that `files` name, or the example if there are none.
    pub(super) fn of(files: &[PathBuf]) -> Self {
        Self { files: files.to_vec(), example: files.is_empty(), ..Self::default() }
    }

    pub(super) fn placement_files(&self) -> &[PathBuf] {
        &self.files[usize::from(!self.example)..]
    }

    /// For a verb that takes no placements.
    pub(super) fn alone(&self) -> Result<&Self> {
        match self.placement_files() {
            [] => Ok(self),
            [extra, ..] => bail!("this verb takes one world and no other file, so {} is too many", extra.display()),
        }
    }

    /// The world, with its warnings and faults told on standard error.
    pub(super) fn load(&self, run: &Run) -> Result<World> {
        Ok(self.read(run)?.into_world(&run.runner)?)
    }

    pub(super) fn read(&self, run: &Run) -> Result<WorldFile> {
        let path = self.files.first().filter(|_| !self.example);
        if path.is_none() && self.options.len() + self.functions.len() > 0 {
            bail!("--option and --define are for Manual worlds, and the example is none");
        }
        let Some(path) = path else { return Ok(WorldFile::loaded("the example", world::example())) };
        let options =
            self.options.iter().fold(ManualOptions::default(), |all, (name, value)| all.with_option(name, value));
        let options = self.functions.iter().fold(options, |all, (name, rule)| all.with_function(name, rule));
        Ok(WorldFile::open(&run.runner, path, &options)?)
    }
}
