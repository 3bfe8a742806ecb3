//! A census's progress, which is stored as one line of JSON.
//!
//! | Field | Meaning |
//! |---|---|
//! | `version` | The format, now 1. A later release reads every earlier version. |
//! | `census` | The job: `size`, `shard`, `division` (the name of the way in which the work is cut) and its number of `units`. |
//! | `next_unit` | The job's units below this one are counted. |
//! | `total`, `solvable` | The sums over those units. |
//! | `checksum` | XXH3 of the line with this field empty. |

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::tree::DIVISION;
use crate::batch::selection::Shard;
use crate::batch::table::push_json_line;
use crate::error::{Context, Result, bail, ensure};

const VERSION: u64 = 1;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Job {
    size: usize,
    division: String,
    units: u64,
    shard: Option<Shard>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Checkpoint {
    version: u64,
    census: Job,
    /// The job's units below this one are counted.
    pub next_unit: u64,
    pub total: u64,
    pub solvable: u64,
    /// The checksum of the file as it is with this field empty.
    checksum: String,
}

impl Checkpoint {
    pub fn new(size: usize, units: u64, shard: Option<Shard>) -> Self {
        let census = Job { size, division: DIVISION.to_owned(), units, shard };
        Self { version: VERSION, census, next_unit: 0, total: 0, solvable: 0, checksum: String::new() }
    }

    /// The progress that `bytes` hold of this job.
    pub fn resume(&self, bytes: &[u8]) -> Result<Self> {
        let json: serde_json::Value = serde_json::from_slice(bytes).context("it is no checkpoint")?;
        if let Some(version) = json["version"].as_u64().filter(|&version| version > VERSION) {
            bail!("it has format version {version}, which needs a later puzzlemill");
        }
        let stored: Self = serde_json::from_value(json).context("it is no checkpoint")?;
        ensure!(stored.checksum == stored.checksum(), "it is damaged: its checksum does not match");
        let Job { size, division, shard, .. } = &stored.census;
        let part = shard.map_or_else(|| "unsharded".to_owned(), |shard| format!("shard {shard}"));
        ensure!(stored.census == self.census, "it belongs to another job: size {size}, {part}, divided as {division}");
        Ok(stored)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        self.line(self.checksum())
    }

    fn checksum(&self) -> String {
        format!("{:016x}", xxh3_64(&self.line(String::new())))
    }

    fn line(&self, checksum: String) -> Vec<u8> {
        let mut line = Vec::new();
        push_json_line(&mut line, &Self { checksum, ..self.clone() });
        line
    }
}
