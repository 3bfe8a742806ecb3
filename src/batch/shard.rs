//! The trailer that ends a shard's results, and proves them whole.

use std::io::{self, BufWriter, Write};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use serde_json::{Map, Value};
use xxhash_rust::xxh3::Xxh3;

use super::format::Format;
use super::selection::Shard;

/// The version of the trailer and of every [`Report`] in it.
pub(crate) const VERSION: u32 = 1;

/// The `kind` of a shard whose results are its records.
pub(crate) const RECORDS: &str = "records";

/// A result for a whole corpus. A shard stores it in its trailer, so its serialised form is a stored format.
pub trait Report: Serialize + DeserializeOwned {
    /// The report's name in a trailer.
    const KIND: &str;

    /// Adds another shard of the same job.
    fn join(&mut self, other: Self);

    /// Appends the report as UTF-8.
    fn write(&self, format: Format, out: &mut Vec<u8>);

    /// As [`Report::write`], with `word` called on the text in which settings are marked. A report that holds a
    /// user's names keeps them out of that.
    fn write_worded(&self, format: Format, word: &dyn Fn(&str) -> String, out: &mut Vec<u8>) {
        let mut bytes = Vec::new();
        self.write(format, &mut bytes);
        out.extend(word(&String::from_utf8_lossy(&bytes)).bytes());
    }
}

/// All that must be the same for shards to be parts of one run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Job {
    /// The puzzle and the verb.
    pub command: String,
    /// The options that bear on results.
    pub options: Map<String, Value>,
    /// A digest of everything that was read.
    pub input: String,
    /// [`RECORDS`], or a [`Report::KIND`].
    pub kind: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Trailer<T = Box<RawValue>> {
    pub version: u32,
    pub shard: Shard,
    pub job: Job,
    /// The shard's own exit status.
    pub exit: u8,
    /// The puzzles that it worked on.
    pub puzzles: u64,
    /// The report, or null.
    pub tally: T,
    /// A digest of the lines before the trailer, then of the trailer with this field empty.
    pub checksum: String,
}

impl<T: Serialize> Trailer<T> {
    /// The checksum that it should have, after lines whose digest so far is `body`.
    pub fn checksum_after(&self, body: &Xxh3) -> io::Result<String> {
        let (&Self { version, shard, exit, puzzles, .. }, mut digest) = (self, body.clone());
        Trailer { version, shard, job: self.job.clone(), exit, puzzles, tally: &self.tally, checksum: String::new() }
            .write("", &mut digest)?;
        Ok(hex(&digest))
    }

    /// Writes the trailer in pieces, since a report may take tens of MiB as text.
    pub fn write(&self, ending: &str, out: &mut dyn Write) -> io::Result<()> {
        let mut out = BufWriter::with_capacity(1 << 16, out);
        serde_json::to_writer(&mut out, self)?;
        out.write_all(ending.as_bytes())?;
        out.into_inner().map(drop).map_err(io::IntoInnerError::into_error)
    }
}

pub(crate) fn hex(digest: &Xxh3) -> String {
    format!("{:032x}", digest.digest128())
}
