//! One shard's results on disk.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use serde::Deserialize;
use xxhash_rust::xxh3::Xxh3;

use crate::batch::runner::Runner;
use crate::batch::shard::{Trailer, VERSION};
use crate::error::{Context, Result, bail, ensure};
use crate::text::stream::{self, Stream};

/// Above any record of a puzzle within the limits, short of a long list of solutions.
const MAX_LINE_BYTES: u64 = 1 << 30;

/// A file whose trailer vouches for all that it holds.
pub(super) struct ShardFile {
    pub path: PathBuf,
    pub trailer: Trailer,
    /// The lines before the trailer.
    pub records: u64,
}

impl ShardFile {
    pub fn check(runner: &Runner, path: &Path) -> Result<Self> {
        let mut lines = Lines::open(runner, path)?;
        let (mut body, mut last, mut records) = (Xxh3::new(), Vec::new(), 0);
        while lines.advance()? {
            ensure!(
                lines.line.starts_with(b"{"),
                "{} is no shard: shards are written with ‹format› jsonl",
                path.display()
            );
            records += u64::from(!last.is_empty());
            body.update(&last);
            std::mem::swap(&mut last, &mut lines.line);
        }
        let trailer = read_trailer(&last, &body).context(format_args!("{} is no whole shard", path.display()))?;
        Ok(Self { path: path.to_owned(), trailer, records })
    }
}

fn read_trailer(line: &[u8], body: &Xxh3) -> Result<Trailer> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u32,
    }
    let Ok(Versioned { version }) = serde_json::from_slice(line) else {
        bail!("it ends without a trailer, so it was cut short or written without ‹shard›");
    };
    ensure!(version <= VERSION, "it has format version {version}, which needs a later puzzlemill");
    let trailer: Trailer = serde_json::from_slice(line).context("its trailer is malformed")?;
    ensure!(
        trailer.checksum_after(body).is_ok_and(|checksum| checksum == trailer.checksum),
        "its checksum does not match, so lines were lost or changed"
    );
    Ok(trailer)
}

/// The lines of a file, each ending in `\n` alone.
pub(super) struct Lines {
    name: String,
    stream: BufReader<Stream>,
    pub line: Vec<u8>,
}

impl Lines {
    pub fn open(runner: &Runner, path: &Path) -> Result<Self> {
        let source = runner.frontend().open(path)?;
        let name = source.name;
        ensure!(path.is_file(), "merge reads each shard twice, so {name} must be a file");
        let stream = stream::unwrap(Box::new(Reopened { path: path.to_owned(), offset: 0 }))
            .context(format_args!("cannot read {name}"))?;
        Ok(Self { name, stream: BufReader::with_capacity(16 << 10, stream), line: Vec::new() })
    }

    /// Moves to the next line, if there is one.
    pub fn advance(&mut self) -> Result<bool> {
        self.line.clear();
        // What is not JSON is refused at its first line, so only a true record may be long.
        let is_json = self.stream.fill_buf().is_ok_and(|ahead| ahead.starts_with(b"{\""));
        let most = if is_json { MAX_LINE_BYTES } else { crate::text::lines::MAX_RECORD_BYTES as u64 };
        let read = self.stream.by_ref().take(most).read_until(b'\n', &mut self.line);
        let length = read.context(format_args!("cannot read {}", self.name))? as u64;
        ensure!(length < most, "{} has a line over the limit of {} MiB", self.name, most >> 20);
        while self.line.pop_if(|byte| matches!(byte, b'\n' | b'\r')).is_some() {}
        self.line.push(b'\n');
        Ok(length > 0)
    }
}

/// A file that is open only while it is read, so that there may be more shards than a process may hold open.
struct Reopened {
    path: PathBuf,
    offset: u64,
}

impl Read for Reopened {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut file = File::open(&self.path)?;
        file.seek(SeekFrom::Start(self.offset))?;
        file.read(buffer).inspect(|&length| self.offset += length as u64)
    }
}
