//! `puzzlemill merge`: checks that shards are one whole job, and only then prints what the unsharded run prints.

mod corpus;
mod records;
mod shard_file;

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use clap::{Args, ValueEnum};
use serde_json::Value;

use self::shard_file::ShardFile;
use super::PUZZLES;
use super::run::{Exit, Run};
use crate::batch::Format;
use crate::batch::layout::Shape;
use crate::batch::shard::{RECORDS, Report};
use crate::batch::summary::Summary;
use crate::text::counted;

#[derive(Args)]
pub(super) struct MergeFlags {
    /// The JSON Lines of every shard, in any order
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Only check that each file is a whole shard, and print nothing
    #[arg(long)]
    check: bool,
    /// Join shards of `generate` instead, given in the order of their numbers
    #[arg(long, value_enum, value_name = "SHAPE", conflicts_with_all = ["check", "format"])]
    corpus: Option<CorpusShape>,
    /// How to write a merged report; records are always JSON Lines
    #[arg(long, short, value_enum, default_value = "jsonl")]
    format: Format,
}

#[derive(Clone, Copy, ValueEnum)]
enum CorpusShape {
    /// One puzzle a line: clocks, glyph sets and placements
    Lines,
    /// An empty line after each: mazes and golem levels
    Blocks,
}

/// Joins the shards of one kind of [`Report`].
pub(super) struct Merger {
    kind: &'static str,
    join: fn(Vec<Value>, Format) -> Result<Vec<u8>>,
}

impl Merger {
    pub const fn of<R: Report>() -> Self {
        Self { kind: R::KIND, join: join::<R> }
    }
}

fn join<R: Report>(tallies: Vec<Value>, format: Format) -> Result<Vec<u8>> {
    let mut reports =
        tallies.into_iter().map(|tally| serde_json::from_value::<R>(tally).context("a tally is malformed"));
    let mut whole = reports.next().context("there is no shard")??;
    for report in reports {
        whole.join(report?);
    }
    let mut bytes = Vec::new();
    whole.write(format, &mut bytes);
    Ok(bytes)
}

pub(super) fn merge(run: &Run, flags: &MergeFlags) -> Result<()> {
    match flags.corpus {
        Some(CorpusShape::Lines) => return corpus::interleave(run, &flags.files, Shape::Lines),
        Some(CorpusShape::Blocks) => return corpus::interleave(run, &flags.files, Shape::Blocks),
        None => {}
    }
    let mut shards: Vec<ShardFile> =
        flags.files.iter().map(|path| ShardFile::check(run, path)).collect::<Result<_>>()?;
    if flags.check {
        return Ok(());
    }
    shards.sort_by_key(|shard| shard.trailer.shard.number);
    check_together(&shards)?;
    let kind = &shards[0].trailer.job.kind;
    if kind == RECORDS {
        ensure!(flags.format == Format::Jsonl, "these shards hold records, which merge only as JSON Lines");
        records::interleave(run, &shards)?;
    } else {
        let mut mergers =
            [&const { Merger::of::<Summary>() }].into_iter().chain(PUZZLES.iter().flat_map(|p| p.reports));
        let merger = mergers.find(|merger| merger.kind == kind);
        let merger = merger.with_context(|| format!("a report of kind {kind} needs a later puzzlemill"))?;
        run.write(&(merger.join)(shards.iter().map(|shard| shard.trailer.tally.clone()).collect(), flags.format)?);
    }
    for exit in [Exit::Unknown, Exit::Failed] {
        let ended_so = shards.iter().filter(|shard| shard.trailer.exit == exit.code()).count();
        if ended_so > 0 {
            let what = if exit == Exit::Unknown { "unknown results" } else { "invalid puzzles" };
            run.raise(exit);
            run.console.warning(format_args!("the merge is whole, with {what} in {}", counted(ended_so, "shard")));
        }
    }
    Ok(())
}

/// `shards` are sorted by their numbers.
fn check_together(shards: &[ShardFile]) -> Result<()> {
    let first = &shards[0];
    for (before, shard) in shards.iter().zip(&shards[1..]) {
        let (ours, theirs) = (&first.trailer, &shard.trailer);
        let names = |other: &ShardFile| format!("{} and {}", other.path.display(), shard.path.display());
        let mut flags = ours.job.options.keys().chain(theirs.job.options.keys());
        let difference = if (&ours.job.command, &ours.job.kind) != (&theirs.job.command, &theirs.job.kind) {
            format!("`{}` ({}) and `{}` ({})", ours.job.command, ours.job.kind, theirs.job.command, theirs.job.kind)
        } else if let Some(flag) = flags.find(|&flag| ours.job.options.get(flag) != theirs.job.options.get(flag)) {
            format!("they differ in the option {flag}")
        } else if ours.job.input != theirs.job.input {
            "they read different input".to_owned()
        } else if ours.shard.of != theirs.shard.of {
            format!("one has {} shards and the other {}", ours.shard.of, theirs.shard.of)
        } else if before.trailer.shard == theirs.shard {
            bail!("shard {} is repeated: {}", theirs.shard, names(before));
        } else {
            continue;
        };
        bail!("{} are from different jobs: {difference}", names(first));
    }
    let of = first.trailer.shard.of;
    let is_missing = |number: &u64| shards.binary_search_by_key(number, |shard| shard.trailer.shard.number).is_err();
    let missing: Vec<String> = (0..of).filter(is_missing).take(20).map(|number| number.to_string()).collect();
    let count = of.saturating_sub(shards.len() as u64);
    let more = if count > missing.len() as u64 { ", ..." } else { "" };
    ensure!(missing.is_empty(), "{} of {of} missing: {}{more}", counted(count, "shard"), missing.join(", "));
    Ok(())
}
