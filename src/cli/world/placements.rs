//! Where placements come from: files, standard input, or the world's own file.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use puzzlemill::batch::{Input, Source};
use puzzlemill::world::{Placement, PlacementFile, World, WorldFile};

use crate::cli::flags::IndexFlag;
use crate::cli::run::Run;

/// The files of placements. With none, the world's own is meant.
pub(super) struct Placements(Vec<PlacementFile>);

impl Placements {
    pub const OWN: Self = Self(Vec::new());

    /// `files`, or else standard input if it holds anything.
    pub fn open(run: &Run, files: &[PathBuf]) -> Result<Self> {
        let (standard, at_keyboard) = (Path::new("-"), std::io::stdin().is_terminal());
        if at_keyboard && files.iter().any(|file| file == standard) {
            run.console().hide_progress();
        }
        let piped =
            (files.is_empty() && !at_keyboard).then(|| PlacementFile::open(&run.runner, standard)).transpose()?;
        let named = files.iter().map(|file| PlacementFile::open(&run.runner, file));
        Ok(Self(named.chain(piped.filter(|piped| !piped.is_empty()).map(Ok)).collect::<Result<_, _>>()?))
    }

    /// As [`Placements::open`], but a fault that no placement's options can cure is told before any wait for them.
    pub fn open_for(run: &Run, world: &WorldFile, files: &[PathBuf]) -> Result<Self> {
        if world.is_manual() || world.world().is_ok() { Self::open(run, files) } else { Ok(Self::OWN) }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The world under the options of the first placement, with its warnings and faults told on standard error.
    pub fn world(&self, run: &Run, file: WorldFile) -> Result<World> {
        Ok(self.0.iter().take(1).fold(file, WorldFile::with_options_of).into_world(&run.runner)?)
    }

    pub fn input<'w>(self, run: &Run, world: &'w World, index: &IndexFlag) -> Result<Input<'w, Placement<'w>>> {
        let sources = match (self.is_empty(), world.own_placement()) {
            (false, _) => {
                self.0.into_iter().map(|file| file.into_source(&run.runner, world)).collect::<Result<_, _>>()?
            }
            (true, Some(own)) => vec![Source::text("the world", own.to_string())],
            (true, None) if std::io::stdin().is_terminal() => {
                bail!("no placements: name a file, or pipe them in\n\n{}", run.usage)
            }
            (true, None) => vec![Source::text("standard input", "")],
        };
        Ok(Input::sources(sources).with_indices(index.index.clone()))
    }
}
