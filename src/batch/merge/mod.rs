//! Checks that shards are one whole job, and only then writes what the unsharded run writes.

mod corpus;
mod shard_file;

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::io::Write;
use std::path::Path;

use serde_json::value::RawValue;
use serde_json::{Map, Value};

use self::shard_file::{Lines, ShardFile};
use super::format::Format;
use super::frontend::Severity;
use super::layout::Layout;
use super::runner::{Ending, Output, Runner};
use super::shard::{RECORDS, Report};
use super::summary::Summary;
use crate::error::{Context, Error, Result, bail, ensure};
use crate::sort::sort_by_key;
use crate::text::counted;

/// Joins the shards of one kind of [`Report`].
#[derive(Clone, Copy, Debug)]
pub struct Merger(Knowledge);

/// Gives the options of a stored job of this name as they are spelt today, if it knows the job.
type Restate = fn(&str, &Map<String, Value>) -> Option<Map<String, Value>>;

/// Charts the report that the tallies of these shards add up to.
type Chart = fn(&[&RawValue]) -> Result<String>;

#[derive(Clone, Copy, Debug)]
enum Knowledge {
    Report(&'static str, fn(&Runner, &[&RawValue], Format) -> Result<Vec<u8>>, Option<Chart>),
    Options(Restate),
}

impl Merger {
    /// The merger of reports of type `R`.
    pub const fn of<R: Report>() -> Self {
        Self(Knowledge::Report(R::KIND, write::<R>, None))
    }

    /// The merger of reports of type `R`, which have a `chart`.
    pub(crate) const fn charted<R: Report>(chart: Chart) -> Self {
        Self(Knowledge::Report(R::KIND, write::<R>, Some(chart)))
    }

    pub(crate) const fn of_options(restate: Restate) -> Self {
        Self(Knowledge::Options(restate))
    }
}

/// The report that the `tallies` of all shards add up to.
pub(crate) fn joined<R: Report>(tallies: &[&RawValue]) -> Result<R> {
    let mut reports =
        tallies.iter().map(|tally| serde_json::from_str::<R>(tally.get()).context("a tally is malformed"));
    let mut whole = reports.next().ok_or_else(|| Error::new("there is no shard"))??;
    for report in reports {
        whole.join(report?);
    }
    Ok(whole)
}

fn write<R: Report>(runner: &Runner, tallies: &[&RawValue], format: Format) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    joined::<R>(tallies)?.write_worded(format, &|text| runner.worded(text), &mut bytes);
    Ok(bytes)
}

impl Runner {
    /// Joins the JSON Lines of all the shards of a job, in any order. A summary or records need no merger; the
    /// other built-in reports have theirs in [`REPORTS`](crate::REPORTS). Records merge only as JSON Lines.
    ///
    /// It fails, with nothing written, if a shard is missing, repeated, cut short or from another job.
    ///
    /// ```
    /// use puzzlemill::batch::{Format, Input, Runner, Shard};
    ///
    /// let (folder, solver) = (tempfile::tempdir()?, puzzlemill::clock::Solver::default());
    /// let files = ["0.jsonl", "1.jsonl"].map(|name| folder.path().join(name));
    /// for (number, file) in (0..).zip(&files) {
    ///     let runner = Runner::new().with_shard(Shard::new(number, 2)?, "my clocks", []);
    ///     runner.write_records(&solver, Input::text("1 1\n2222\n111"), Format::Jsonl, std::fs::File::create(file)?)?;
    /// }
    /// let mut whole = Vec::new();
    /// Runner::new().merge(&files, &[], Format::Jsonl, &mut whole)?;
    /// assert_eq!(String::from_utf8(whole)?.lines().count(), 3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn merge(
        &self,
        files: &[impl AsRef<Path>],
        mergers: &[Merger],
        format: Format,
        out: impl Write + Send,
    ) -> Result<()> {
        self.merge_and_chart(files, mergers, format, false, out).map(drop)
    }

    /// As [`Runner::merge`]. If it `wants_chart`, it returns the merged report's, and fails if there is none.
    pub(crate) fn merge_and_chart(
        &self,
        files: &[impl AsRef<Path>],
        mergers: &[Merger],
        format: Format,
        wants_chart: bool,
        mut out: impl Write + Send,
    ) -> Result<Option<Result<String>>> {
        let mut shards: Vec<_> =
            files.iter().map(|path| ShardFile::check(self, path.as_ref())).collect::<Result<_>>()?;
        ensure!(!shards.is_empty(), "there is no shard");
        sort_by_key(&mut shards, |shard| shard.trailer.shard.number);
        // This is the one migration of stored shards. A job is the same whichever of its defaults it spelt out.
        for job in shards.iter_mut().map(|shard| &mut shard.trailer.job) {
            let restated = mergers.iter().find_map(|merger| match merger.0 {
                Knowledge::Options(restate) => restate(&job.command, &job.options),
                Knowledge::Report(..) => None,
            });
            job.options = restated.unwrap_or(std::mem::take(&mut job.options));
        }
        check_together(&shards)?;
        self.begin();
        let (kind, mut out) = (&shards[0].trailer.job.kind, self.output(&mut out));
        let mut chart = None;
        if kind == RECORDS {
            ensure!(!wants_chart, "these shards hold records, and ‹svg› charts only a report, such as ‹summary› gives");
            ensure!(format == Format::Jsonl, "these shards hold records, which merge only as JSON Lines");
            interleave(self, &shards, &mut out)?;
        } else {
            let summary = Merger::charted::<Summary>(|tallies| joined::<Summary>(tallies)?.chart());
            let known = [summary].iter().chain(mergers).find_map(|merger| match merger.0 {
                Knowledge::Report(known, write, draw) if known == kind => Some((write, draw)),
                _ => None,
            });
            let Some((write, draw)) = known else { bail!("a report of kind {kind} needs a later puzzlemill") };
            ensure!(!wants_chart || draw.is_some(), "a report of kind {kind} has no chart for ‹svg›");
            let tallies: Vec<_> = shards.iter().map(|shard| &*shard.trailer.tally).collect();
            out.write(&write(self, &tallies, format)?)?;
            chart = draw.filter(|_| wants_chart).map(|draw| draw(&tallies));
        }
        for (ending, what) in [(Ending::Unknown, "unknown results"), (Ending::Failed, "invalid puzzles")] {
            let ended_so = shards.iter().filter(|shard| shard.trailer.exit == ending.code()).count();
            if ended_so > 0 {
                self.raise(ending);
                self.say(
                    Severity::Warning,
                    format_args!("the merge is whole, with {what} in {}", counted(ended_so, "shard")),
                );
            }
        }
        Ok(chart)
    }

    /// Fails unless `file` is one whole shard.
    pub fn check_shard(&self, file: &Path) -> Result<()> {
        ShardFile::check(self, file).map(drop)
    }

    /// Joins the shards of [`Runner::generate`], given in the order of their numbers.
    pub fn merge_corpus(&self, files: &[impl AsRef<Path>], layout: Layout, mut out: impl Write + Send) -> Result<()> {
        ensure!(!files.is_empty(), "there is no shard");
        let files: Vec<&Path> = files.iter().map(AsRef::as_ref).collect();
        corpus::interleave(self, &files, layout.shape, &mut self.output(&mut out))
    }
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

const WRITE_BYTES: usize = 256 << 10;

fn interleave(runner: &Runner, shards: &[ShardFile], out: &mut Output<'_>) -> Result<()> {
    let open = |shard: &ShardFile| Ok(Cursor { lines: Lines::open(runner, &shard.path)?, left: shard.records });
    let mut cursors: Vec<Cursor> = shards.iter().map(open).collect::<Result<_>>()?;
    let mut queue = BinaryHeap::new();
    for (number, cursor) in cursors.iter_mut().enumerate() {
        queue.extend(cursor.next_index()?.map(|index| Reverse((index, number))));
    }
    let mut bytes = Vec::new();
    while let Some(Reverse((_, number))) = queue.pop() {
        bytes.extend_from_slice(&cursors[number].lines.line);
        queue.extend(cursors[number].next_index()?.map(|index| Reverse((index, number))));
        if bytes.len() >= WRITE_BYTES || queue.is_empty() {
            out.write(&bytes)?;
            bytes.clear();
        }
    }
    Ok(())
}

struct Cursor {
    lines: Lines,
    left: u64,
}

impl Cursor {
    fn next_index(&mut self) -> Result<Option<u64>> {
        let Some(left) = self.left.checked_sub(1) else { return Ok(None) };
        self.left = left;
        self.lines.advance()?;
        let index = self.lines.line.strip_prefix(br#"{"index":"#).and_then(|rest| {
            let digits = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
            str::from_utf8(&rest[..digits]).ok()?.parse().ok()
        });
        index.map(Some).ok_or_else(|| Error::new("a shard changed while it was being merged"))
    }
}
