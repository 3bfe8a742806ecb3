//! Where placements come from: JSON Lines, Prolog facts, or the world's own file.

use std::io::{BufRead, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::load::has_extension;
use crate::Error;
use crate::batch::chunk::Record;
use crate::batch::layout::Layout;
use crate::batch::reader::Source;
use crate::cli::flags::IndexFlag;
use crate::cli::input::Input;
use crate::cli::run::Run;
use crate::world::formats::prolog;
use crate::world::spelling::Spelling;
use crate::world::{Placement, World};

/// Facts are not streamed, as JSON Lines are.
const MAX_PROLOG_MIB: u64 = 32;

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
pub(super) fn own(world: &World, index: &IndexFlag) -> Option<Input> {
    let mut input = Input::in_memory("the world", world.own_placement()?.to_string(), Layout::JSON_LINES);
    input.selection.list = index.index.clone();
    Some(input)
}

/// The placements of `files`, or else of standard input, or else the world's own.
pub(super) fn open(run: &Run, world: &World, files: &[PathBuf], index: &IndexFlag) -> Result<Input> {
    if let Some(own) = own(world, index).filter(|_| files.is_empty())
        && piped()? == Piped::Nothing
    {
        return Ok(own);
    }
    let standard = [PathBuf::from("-")];
    let mut input = Input::from_files(run, files, Layout::JSON_LINES)?;
    for (source, file) in input.sources.iter_mut().zip(if files.is_empty() { &standard } else { files }) {
        if has_extension(file, "pl") || (*file == standard[0] && piped()? == Piped::Prolog) {
            *source = Source::in_memory(&source.name, as_json_lines(run, world, file, &source.name)?);
            input.stored_bytes = None;
        }
    }
    input.selection.list = index.index.clone();
    Ok(input)
}

/// Each placement of a Prolog file as JSON, on the line where its facts begin.
fn as_json_lines(run: &Run, world: &World, file: &Path, name: &str) -> Result<Vec<u8>> {
    let (spelling, mut json, mut next_line) = (Spelling::json(world), Vec::new(), 1);
    for (line, facts) in prolog::sections(&run.read_text(file, MAX_PROLOG_MIB)?) {
        let placement = world.parse_prolog_placement(facts).map_err(|error| error.in_text_from(line));
        json.extend((std::mem::replace(&mut next_line, line + 1)..line).map(|_| b'\n'));
        spelling.write_placement(&placement.with_context(|| name.to_owned())?, &mut json);
        ensure!(json.len() as u64 <= (2 * MAX_PROLOG_MIB) << 20, "{name} holds too many placements: use JSON Lines");
    }
    Ok(json)
}

/// Has `placement` become that of a record. As in a world's files, what is not UTF-8 is Windows-1252.
pub(super) fn read(record: &Record<'_>, placement: &mut Placement<'_>) -> Result<(), Error> {
    match str::from_utf8(record.text) {
        Ok(text) => placement.read_json(text),
        Err(_) => placement.read_json(&encoding_rs::WINDOWS_1252.decode_without_bom_handling(record.text).0),
    }
}

pub(super) fn parse<'w>(world: &'w World, record: &Record<'_>) -> Result<Placement<'w>, Error> {
    let mut placement = Placement::bare(world);
    read(record, &mut placement).map(|()| placement)
}
