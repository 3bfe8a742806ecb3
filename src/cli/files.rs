//! Every file that a run reads or writes passes through here, so that no output replaces an input.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use puzzlemill::Error;
use puzzlemill::batch::Source;
use same_file::Handle;

use super::output::Output;

pub(super) struct Files {
    /// The main output, if it is a file that exists.
    output: Option<Handle>,
    output_path: Option<PathBuf>,
    read: Vec<PathBuf>,
}

const STANDARD: &str = "-";

/// Only regular files can be overwritten, and opening a named pipe to ask would wait for its writer.
fn identity(path: &Path, standard: fn() -> std::io::Result<Handle>) -> Option<Handle> {
    let handle = match path == Path::new(STANDARD) {
        true => standard(),
        false => Handle::from_path(Some(path).filter(|path| path.is_file())?),
    };
    handle.ok().filter(|handle| handle.as_file().metadata().is_ok_and(|data| data.is_file()))
}

/// Where a file would be, for one that may not exist yet.
fn location(path: &Path) -> Option<PathBuf> {
    let path = std::path::absolute(Some(path).filter(|&path| path != Path::new(STANDARD) && !path.exists())?).ok()?;
    Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?))
}

impl Files {
    fn is_output(&self, path: &Path) -> bool {
        (self.output.is_some() && self.output == identity(path, Handle::stdin))
            || (self.output_path.is_some() && self.output_path == location(path))
    }

    pub fn writing(output: Option<&Path>) -> Self {
        Self {
            output: identity(output.unwrap_or(Path::new(STANDARD)), Handle::stdout),
            output_path: output.and_then(location),
            read: Vec::new(),
        }
    }

    pub fn writes_to_file(&self) -> bool {
        self.output.is_some()
    }

    /// Notes that `path` is an input, and refuses if it is the output too.
    pub fn protect(&mut self, path: &Path) -> Result<(), Error> {
        if self.is_output(path) {
            return Err(Error::new(format!(
                "{} is both an input and the output: write to another file",
                name_of(path)
            )));
        }
        self.read.push(path.to_owned());
        Ok(())
    }

    /// A file to stream, or standard input for `-`.
    pub fn open(&mut self, path: &Path) -> Result<Source, Error> {
        self.protect(path)?;
        if path != Path::new(STANDARD) {
            return Source::file(path);
        }
        let source = Source::reader(&name_of(path), std::io::stdin());
        Ok(match identity(path, Handle::stdin).and_then(|file| file.as_file().metadata().ok()) {
            Some(data) => source.with_length(data.len()),
            None => source,
        })
    }

    /// Writes a further file, such as a picture, whole or not at all.
    pub fn save(&self, path: &Path, bytes: &[u8]) -> Result<()> {
        let target = identity(path, Handle::stdout);
        if target.is_some() && self.read.iter().any(|input| identity(input, Handle::stdin) == target) {
            bail!("{} is an input: write to another file", path.display());
        }
        if self.output_path.is_some() && self.output_path == location(path) {
            bail!("{} is the --output too: write to another file", path.display());
        }
        Output::save(path, bytes)
    }
}

fn name_of(path: &Path) -> String {
    if path == Path::new(STANDARD) { "standard input".to_owned() } else { path.display().to_string() }
}
