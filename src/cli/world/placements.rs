//! Where placements come from: JSON Lines, Prolog facts, or the world's own file.

use std::io::{BufRead, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use puzzlemill::batch::{Frontend, Input, Source};
use puzzlemill::world::{Placement, World};

use crate::cli::flags::IndexFlag;
use crate::cli::input::open_files;
use crate::cli::run::Run;

type Placements<'w> = Input<'w, Placement<'w>>;

/// What waits on standard input.
#[derive(PartialEq, Eq)]
pub(super) enum Piped {
    Nothing,
    Prolog,
    Json,
}

/// Waits for the first bytes, unless standard input is a terminal, and leaves them to be read.
pub(super) fn piped() -> Result<Piped> {
    let mut stdin = std::io::stdin().lock();
    if stdin.is_terminal() {
        return Ok(Piped::Nothing);
    }
    Ok(match stdin.fill_buf().context("cannot read standard input")? {
        [] => Piped::Nothing,
        bytes if [&b"%"[..], b"contains("].iter().any(|start| bytes.trim_ascii_start().starts_with(start)) => {
            Piped::Prolog
        }
        _ => Piped::Json,
    })
}

/// The placement in the world's own file.
pub(super) fn own<'w>(world: &'w World, index: &IndexFlag) -> Option<Placements<'w>> {
    Some(
        Input::sources([Source::text("the world", world.own_placement()?.to_string())])
            .with_indices(index.index.clone()),
    )
}

/// The placements of `files`, or else of standard input, or else the world's own.
pub(super) fn open<'w>(run: &Run, world: &'w World, files: &[PathBuf], index: &IndexFlag) -> Result<Placements<'w>> {
    if let Some(own) = own(world, index).filter(|_| files.is_empty())
        && piped()? == Piped::Nothing
    {
        return Ok(own);
    }
    let open = |file: &Path| match file == Path::new("-") && piped()? == Piped::Prolog {
        true => Ok(world.prolog_placements(&run.runner, run.terminal.open(file)?)?),
        false => Ok(world.open_placements(&run.runner, file)?),
    };
    Ok(Input::sources(open_files(run, files, open)?).with_indices(index.index.clone()))
}
