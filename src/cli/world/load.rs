//! Finds a world's files, tells its form, and reports its faults.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::Args;

use crate::Error;
use crate::cli::run::Run;
use crate::text::counted;
use crate::world::formats::{Loaded, MAX_FILE_MIB, manual, native, prolog};
use crate::world::{self, ManualOptions, World};

/// Any more faults or warnings are left to `lint`.
const MOST_SHOWN: usize = 5;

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

/// A world as it was read.
pub(super) struct Reading {
    /// What messages call it.
    pub name: String,
    pub warnings: Vec<Error>,
    pub world: Result<World, Vec<Error>>,
}

pub(super) fn has_extension(path: &Path, wanted: &str) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    name.trim_end_matches(".gz").rsplit_once('.').is_some_and(|(_, extension)| extension == wanted)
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
        let Reading { name, warnings, world } = self.read(run)?;
        let rest = |all: &[Error], noun| {
            format!("{name} has {}; `puzzlemill world lint` lists them", counted(all.len(), noun))
        };
        warnings.iter().take(MOST_SHOWN).for_each(|warning| run.console.warning(format_args!("{name}: {warning}")));
        if warnings.len() > MOST_SHOWN {
            run.console.note(rest(&warnings, "warning"));
        }
        world.or_else(|faults| {
            let mut messages: Vec<_> = faults.iter().take(MOST_SHOWN).map(|fault| format!("{name}: {fault}")).collect();
            messages.extend((faults.len() > MOST_SHOWN).then(|| rest(&faults, "fault")));
            let last = messages.pop().unwrap_or_default();
            messages.iter().for_each(|message| run.console.error(message));
            bail!(last)
        })
    }

    pub(super) fn read(&self, run: &Run) -> Result<Reading> {
        let path = self.files.first().filter(|_| !self.example);
        if !path.is_some_and(|path| path.is_dir()) && self.options.len() + self.functions.len() > 0 {
            bail!("--option and --define are for Manual worlds, which are folders");
        }
        let Some(path) = path else {
            return Ok(Reading { name: "the example".to_owned(), warnings: Vec::new(), world: Ok(world::example()) });
        };
        let name = path.display().to_string();
        let loaded = if path.is_dir() { self.read_manual(run, path)? } else { read_file(run, path)? };
        let (mut warnings, world) = loaded.split();
        if path.is_dir() && (path.join("hooks").is_dir() || (is_named_data(path) && path.join("../hooks").is_dir())) {
            warnings.insert(0, Error::new("its Python hooks are never run, so whatever they change is left out"));
        }
        Ok(Reading { name, warnings, world })
    }

    /// `folder` is the data folder, or the one that holds it.
    fn read_manual(&self, run: &Run, folder: &Path) -> Result<Loaded> {
        let data = Some(folder.join("data")).filter(|data| data.is_dir() && !folder.join(manual::FILES[0]).exists());
        let mut texts = HashMap::new();
        for file in manual::FILES {
            let path = data.as_deref().unwrap_or(folder).join(file);
            if path.try_exists().with_context(|| format!("cannot read {}", path.display()))? {
                texts.insert(file, run.read_text(&path, MAX_FILE_MIB)?);
            }
        }
        let options =
            self.options.iter().fold(ManualOptions::default(), |all, (name, value)| all.with_option(name, value));
        let options = self.functions.iter().fold(options, |all, (name, rule)| all.with_function(name, rule));
        Ok(manual::load(|file| texts.remove(file), &options))
    }
}

fn is_named_data(folder: &Path) -> bool {
    folder.canonicalize().is_ok_and(|folder| folder.ends_with("data"))
}

fn read_file(run: &Run, path: &Path) -> Result<Loaded> {
    let name = path.display();
    if has_extension(path, "apworld") || has_extension(path, "zip") {
        bail!("{name} is a zip archive: unpack it, and name its folder");
    }
    let text = run.read_text(path, MAX_FILE_MIB)?;
    if has_extension(path, "toml") {
        Ok(native::load(&text))
    } else if has_extension(path, "pl") || text.contains("terminal_location(") {
        Ok(prolog::load(&text))
    } else if text.trim_start().starts_with('{') || has_extension(path, "json") {
        bail!("{name} is no world: name a .toml file, a .pl file or a Manual folder first, or give --example")
    } else {
        Ok(native::load(&text))
    }
}
