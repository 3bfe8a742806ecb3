//! Packs in which a clock's index depends on the clocks before it. Candidates are tested in parallel and taken in
//! order, as lines of text, so no result depends on how they were shared out.

use std::io::{self, BufRead, Cursor, Read, Write};
use std::ops::Range;

use rayon::prelude::*;
use web_time::Instant;

use crate::Budget;
use crate::batch::pace::{Grain, Pace};
use crate::batch::selection::Selection;
use crate::batch::{Format, Progress, Runner, Severity};
use crate::clock::parse::LAYOUT;
use crate::error::{Context, Error, Result, ensure};
use crate::text::counted;

pub(super) trait Scan: Send {
    /// Appends the clocks of the next few candidates, also if it then fails. False once there are no more.
    fn advance(&mut self, workers: &Workers, out: &mut Vec<u8>) -> Result<bool>;

    fn progress(&self) -> Progress;
}

pub(super) struct Workers {
    pub runner: Runner,
    pace: Pace,
}

/// What a slice of candidates gave, up to the first that failed.
#[derive(Default)]
pub(super) struct Found {
    pub text: Vec<u8>,
    /// For each clock of a distinct pack: its line in `text`, its class, and the positions that were drawn for it.
    pub lines: Vec<(Range<usize>, u128, usize)>,
    pub failure: Option<Error>,
}

type Work<'a> = &'a (dyn Fn(Range<u64>, &mut Found) -> Result<()> + Sync);

impl Workers {
    /// Takes a few milliseconds' worth of `candidates`, and gives what `work` finds in each slice of them, in order.
    pub fn take(&self, candidates: &mut Range<u64>, work: Work<'_>) -> Result<Vec<Found>> {
        let (length, threads) = (self.pace.puzzles_per_chunk(), self.runner.threads());
        let next = || {
            let slice = candidates.start..candidates.end.min(candidates.start.saturating_add(length));
            candidates.start = slice.end;
            (!slice.is_empty()).then_some(slice)
        };
        let slices: Vec<Range<u64>> = std::iter::from_fn(next).take(threads).collect();
        let timed = |slice: Range<u64>| {
            let (start, length, mut found) = (Instant::now(), slice.end - slice.start, Found::default());
            found.failure = work(slice, &mut found).err();
            self.pace.observe(length, start.elapsed(), 0);
            found
        };
        Ok(match slices.len() {
            ..=1 => slices.into_iter().map(timed).collect(),
            _ => self.runner.pool()?.install(|| slices.into_par_iter().map(timed).collect()),
        })
    }
}

/// A scan under way.
pub(super) struct Lines {
    scan: Box<dyn Scan>,
    workers: Workers,
    text: Cursor<Vec<u8>>,
    /// Whether there may be more after `text`.
    state: Result<bool>,
    /// The timeout bounds the wait for each clock.
    budget: Budget,
}

impl Lines {
    pub fn new(runner: &Runner, scan: Box<dyn Scan>) -> Self {
        let workers = Workers { runner: runner.clone(), pace: Pace::new(Grain::ANY, usize::MAX / 8) };
        Self { scan, workers, text: Cursor::default(), state: Ok(true), budget: runner.limits().start() }
    }

    /// Replaces `text` with the next clocks, of which there may be none. False at the end.
    fn refill(&mut self) -> Result<bool> {
        if self.text.position() > 0 {
            self.budget = self.workers.runner.limits().start();
        }
        self.text.get_mut().clear();
        self.text.set_position(0);
        if !self.state.clone()? {
            return Ok(false);
        }
        self.budget.check_time().context("cannot find the next clock")?;
        self.state = self.scan.advance(&self.workers, self.text.get_mut());
        Ok(true)
    }

    /// Writes the clocks that `selection` keeps, and scans no further than they need.
    pub fn write(mut self, selection: &Selection, format: Format, out: &mut dyn Write) -> Result<()> {
        let (mut total, mut kept) = (0, Vec::new());
        out.write_all(LAYOUT.corpus_header(format).as_bytes()).context("cannot write the output")?;
        while selection.last().is_none_or(|last| total <= last) && self.refill()? {
            kept.clear();
            for line in self.text.get_ref().split_inclusive(|&byte| byte == b'\n') {
                if selection.keeps(total) {
                    LAYOUT.write_as(format, total, line.trim_ascii_end(), &mut kept);
                }
                total += 1;
            }
            self.text.consume(self.text.get_ref().len());
            if !kept.is_empty() {
                out.write_all(&kept).context("cannot write the output")?;
            }
            self.workers.runner.frontend().progress(self.scan.progress());
        }
        let beyond =
            |index| format!("‹index› {index} is past the end: the pack has {}, from 0", counted(total, "clock"));
        ensure!(total == 0 || selection.first() < total, "{}", beyond(selection.first()));
        if let Some(last) = selection.last().filter(|&last| last >= total) {
            self.workers.runner.say(Severity::Warning, beyond(last));
        }
        Ok(())
    }
}

impl Read for Lines {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.text.fill_buf()?.is_empty() && self.refill().map_err(io::Error::other::<Error>)? {
            let done = self.scan.progress().share.unwrap_or(0.0);
            self.workers.runner.frontend().detail(&|| format!("{:.1}% of the pack", 100.0 * done));
        }
        self.text.read(buffer)
    }
}
