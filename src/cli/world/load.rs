//! The flags that name a world.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::Args;
use puzzlemill::world::{self, ManualOptions, WorldFile};

use crate::cli::run::Run;

#[derive(Args, Default)]
pub(in crate::cli) struct WorldFlags {
    /// The world (a .toml, .pl or .apworld file, or a Manual folder), then any files of placements
    #[arg(value_name = "WORLD [FILE]", required_unless_present = "example")]
    files: Vec<PathBuf>,
    /// Take the built-in world in place of WORLD
    #[arg(long)]
    example: bool,
    /// Set an option of a Manual world
    #[arg(long = "option", value_name = "NAME=VALUE", value_parser = assignment, conflicts_with = "example")]
    options: Vec<(String, String)>,
    /// Stand in for a Python function of a Manual world; $1 to $9 are its arguments
    #[arg(long = "define", value_name = "NAME=RULE", value_parser = assignment, conflicts_with = "example")]
    functions: Vec<(String, String)>,
    /// Take options and starting items from an Archipelago player file
    #[arg(long, value_name = "FILE.yaml", conflicts_with = "example")]
    player: Option<PathBuf>,
    /// Take what a Manual world's Python hooks do from an overlay
    #[arg(long, value_name = "FILE.toml", conflicts_with = "example")]
    overlay: Option<PathBuf>,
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

    pub(super) fn has_player(&self) -> bool {
        self.player.is_some()
    }

    /// For a verb that takes no placements.
    pub(super) fn alone(&self) -> Result<&Self> {
        match self.placement_files() {
            [] => Ok(self),
            [extra, ..] => bail!("this verb takes one world and no other file, so {} is too many", extra.display()),
        }
    }

    /// `seed` draws the options that are left to chance.
    pub(super) fn read(&self, run: &Run, seed: Option<u64>) -> Result<WorldFile> {
        let Some(path) = self.files.first().filter(|_| !self.example) else {
            return Ok(WorldFile::loaded("the example", world::example()));
        };
        let mut options = seed.into_iter().fold(ManualOptions::default(), ManualOptions::with_seed);
        options = self.options.iter().fold(options, |all, (name, value)| all.with_option(name, value));
        options = self.functions.iter().fold(options, |all, (name, rule)| all.with_function(name, rule));
        let text = |file: &Path| run.runner.read_text(file, ManualOptions::MAX_FILE_MIB);
        if let Some(file) = &self.player {
            options = options.with_player(&file.display().to_string(), &text(file)?);
        }
        if let Some(file) = &self.overlay {
            options = options.with_overlay(&file.display().to_string(), &text(file)?);
        }
        Ok(WorldFile::open(&run.runner, path, &options)?)
    }

    /// The arguments that name this world again, with `options` set besides.
    pub(super) fn arguments(&self, options: &[(String, String)]) -> Vec<String> {
        let path = |path: &PathBuf| {
            Path::new(if path.to_string_lossy().starts_with('-') { "." } else { "" }).join(path).display().to_string()
        };
        let mut words: Vec<String> = self.files.iter().map(path).collect();
        for (flag, file) in [("--player", &self.player), ("--overlay", &self.overlay)] {
            words.extend(file.iter().flat_map(|file| [flag.to_owned(), path(file)]));
        }
        for (flag, pairs) in [("--define", &self.functions[..]), ("--option", &self.options), ("--option", options)] {
            words.extend(pairs.iter().flat_map(|(name, value)| [flag.to_owned(), format!("{name}={value}")]));
        }
        words
    }
}
