//! Ends a run's output: with its report, or with a trailer if the run is a shard.

use anyhow::{Result, bail};
use clap::{ArgMatches, Command};
use serde_json::{Map, Value};
use xxhash_rust::xxh3::Xxh3;

use super::{Run, lock};
use crate::batch::selection::Shard;
use crate::batch::shard::{self, Job, Report, Trailer};
use crate::batch::{Format, table};
use crate::cli::flags::INCIDENTAL;

/// What a shard's trailer is made from.
pub(super) struct Ledger {
    command: String,
    options: Map<String, Value>,
    shard: Option<Shard>,
    input: Xxh3,
    body: Xxh3,
    pub puzzles: u64,
}

impl Ledger {
    pub fn new(command: String, verb: &Command, given: &ArgMatches) -> Self {
        let shard = given.try_get_one::<Shard>("shard").ok().flatten().copied();
        let mut options = Map::new();
        for argument in verb.get_arguments().filter(|argument| !INCIDENTAL.contains(&argument.get_id().as_str())) {
            // A file counts by its content, which is in the digest, and not by the path it has on one machine.
            let is_path = argument.get_value_parser().type_id() == clap::value_parser!(std::path::PathBuf).type_id();
            if let (false, Ok(Some(values))) = (is_path, given.try_get_raw(argument.get_id().as_str())) {
                let name = argument.get_long().unwrap_or(argument.get_id().as_str());
                options.insert(name.to_owned(), values.map(|value| Value::from(value.to_string_lossy())).collect());
            }
        }
        options.retain(|_, values| values[0] != "false");
        Self { command, options, shard, input: Xxh3::new(), body: Xxh3::new(), puzzles: 0 }
    }

    fn read(&mut self, bytes: &[u8]) {
        if self.shard.is_some() {
            self.input.update(&(bytes.len() as u64).to_le_bytes());
            self.input.update(bytes);
        }
    }

    pub fn wrote(&mut self, bytes: &[u8]) {
        if self.shard.is_some() {
            self.body.update(bytes);
        }
    }
}

impl Run {
    /// The seed that was given, or else a fresh one, which is reported so that the run can be repeated.
    pub fn seed(&self, given: Option<u64>) -> Result<u64> {
        if given.is_none() && lock(&self.ledger).shard.is_some() {
            bail!("--shard needs --seed, so that every shard draws the same corpus");
        }
        Ok(given.unwrap_or_else(|| {
            // Below 2^53, so that it survives any JSON reader.
            let seed = ahash::RandomState::new().hash_one(std::time::SystemTime::now()) >> 16;
            self.console.note(format_args!("drew --seed {seed}"));
            seed
        }))
    }

    /// Makes `bytes` part of what the shards of a job must have in common.
    pub fn depends_on(&self, bytes: &[u8]) {
        lock(&self.ledger).read(bytes);
    }

    pub fn write_table(&self, format: Format, rows: &[Value]) {
        let mut bytes = Vec::new();
        table::write(format, rows, &mut bytes);
        self.write(&bytes);
    }

    /// Ends a run that printed no records. A shard in JSON Lines prints its trailer in place of the report.
    pub fn report<R: Report>(&self, report: &R, format: Format) -> Result<()> {
        if format != Format::Jsonl || !self.write_trailer(R::KIND, serde_json::to_value(report)?) {
            let mut bytes = Vec::new();
            report.write(format, &mut bytes);
            self.write(&bytes);
        }
        Ok(())
    }

    /// Ends a run that printed records, each starting with its `index`.
    pub fn end_records(&self, format: Format) {
        if format == Format::Jsonl {
            self.write_trailer(shard::RECORDS, Value::Null);
        }
    }

    /// Whether the run is a shard, and so has a trailer.
    fn write_trailer(&self, kind: &str, tally: Value) -> bool {
        let ledger = lock(&self.ledger);
        let Some(shard) = ledger.shard else { return false };
        let (command, options) = (ledger.command.clone(), ledger.options.clone());
        let job = Job { command, options, input: shard::hex(&ledger.input), kind: kind.to_owned() };
        let (exit, puzzles) = (self.exit().code(), ledger.puzzles);
        let mut trailer =
            Trailer { version: shard::VERSION, shard, job, exit, puzzles, tally, checksum: String::new() };
        trailer.checksum = trailer.checksum_after(&ledger.body);
        drop(ledger);
        let mut line = Vec::new();
        table::push_json_line(&mut line, &trailer);
        self.write(&line);
        true
    }
}
