//! Every file that a run reads or writes passes through here, so that no output replaces an input.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use same_file::Handle;

use super::{Output, Run, lock};
use crate::batch::decode::{self, LineEndings};
use crate::batch::reader::Source;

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
}

impl Run {
    /// Notes that `path` is an input, and refuses if it is the output too.
    pub fn protect(&self, path: &Path) -> Result<()> {
        let mut files = lock(&self.files);
        if files.is_output(path) {
            bail!("{} is both an input and the output: write to another file", name_of(path));
        }
        files.read.push(path.to_owned());
        Ok(())
    }

    /// A file to stream, or standard input for `-`, with its length if that is known.
    pub fn source(&self, path: &Path) -> Result<(Source, Option<u64>)> {
        self.protect(path)?;
        let name = name_of(path);
        if path == Path::new(STANDARD) {
            let length = identity(path, Handle::stdin).and_then(|file| Some(file.as_file().metadata().ok()?.len()));
            let open = Box::new(|| Ok(Box::new(std::io::stdin()) as _));
            return Ok((Source { name, open, may_have_title: true }, length));
        }
        let data = fs::metadata(path).with_context(|| format!("cannot read {name}"))?;
        if data.is_dir() {
            bail!("cannot read {name}: it is a folder");
        }
        let path = path.to_owned();
        let open = Box::new(move || Ok(Box::new(File::open(path)?) as _));
        Ok((Source { name, open, may_have_title: true }, data.is_file().then_some(data.len())))
    }

    /// The text of a file that sets the job up, such as a world or a list of patterns. It is decoded as puzzles
    /// are, may hold up to `most_mib` MiB, and becomes part of what shards must have in common.
    pub fn read_text(&self, path: &Path, most_mib: u64) -> Result<String> {
        let (Source { name, open, .. }, _) = self.source(path)?;
        let mut bytes = Vec::new();
        open()
            .and_then(decode::unwrap)
            .and_then(|stream| stream.take((most_mib << 20) + 1).read_to_end(&mut bytes))
            .with_context(|| format!("cannot read {name}"))?;
        if bytes.len() as u64 > most_mib << 20 {
            bail!("{name} is over the limit of {most_mib} MiB");
        }
        let length = LineEndings::default().normalise(&mut bytes);
        bytes.truncate(length);
        self.depends_on(&bytes);
        // These files hold names and no tiles, and an editor that does not write UTF-8 writes Windows-1252.
        Ok(String::from_utf8(bytes).unwrap_or_else(|bad| encoding_rs::WINDOWS_1252.decode(bad.as_bytes()).0.into()))
    }

    /// Writes a further file, such as a picture, whole or not at all.
    pub fn save(&self, path: &Path, bytes: &[u8]) -> Result<()> {
        let target = identity(path, Handle::stdout);
        if target.is_some() && lock(&self.files).read.iter().any(|input| identity(input, Handle::stdin) == target) {
            bail!("{} is an input: write to another file", path.display());
        }
        if path != Path::new(STANDARD)
            && lock(&self.files).output_path.as_ref().is_some_and(|output| Some(output) == location(path).as_ref())
        {
            bail!("{} is the --output too: write to another file", path.display());
        }
        Output::save(path, bytes)
    }
}

fn name_of(path: &Path) -> String {
    if path == Path::new(STANDARD) { "standard input".to_owned() } else { path.display().to_string() }
}
