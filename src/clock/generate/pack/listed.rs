//! The clocks of the whole list that pass a filter.

use std::ops::Range;
use std::sync::Arc;

use super::all::All;
use super::scan::{Found, Scan, Workers};
use super::solutions::Solutions;
use crate::batch::{Progress, Runner};
use crate::clock::generate::rows::write_line;
use crate::clock::studies::census::{self, SolutionCensus};
use crate::error::{Result, ensure};

/// Roughly how many times quicker the census counts than the list does. It is asked once a scan has found nothing
/// for as long as it would take.
const CENSUS_GAIN: u64 = 4096;

pub(super) struct Listed {
    all: All,
    distinct: bool,
    solutions: Solutions,
    left: Range<u64>,
    /// Whether some clock is known to pass.
    is_possible: bool,
}

impl Listed {
    pub fn new(all: All, distinct: bool, solutions: Solutions) -> Self {
        Self { left: 0..all.total(), all, distinct, solutions, is_possible: false }
    }

    /// Whether the census of some size has a clock in the range, or cannot tell.
    fn ask_census(&self, runner: &Runner) -> Result<bool> {
        let silent = runner.clone().with_frontend(Arc::new(|_: Progress| {}));
        let has_one = |size| {
            let census = SolutionCensus::run(&silent, size)?;
            Ok(census.histogram().bins().any(|(count, _)| self.solutions.0.contains(&count)))
        };
        let mut answers = self.all.sizes().map(|size| if size > census::MAX_SIZE { Ok(true) } else { has_one(size) });
        answers.find(|answer| *answer != Ok(false)).unwrap_or(Ok(false))
    }
}

impl Scan for Listed {
    fn advance(&mut self, workers: &Workers, out: &mut Vec<u8>) -> Result<bool> {
        let work = |indices, found: &mut Found| {
            let budget = workers.runner.limits().start();
            self.all.each(indices, self.distinct, |clock| {
                if self.solutions.holds(clock, &budget)? {
                    write_line(clock.values(), &mut found.text);
                }
                Ok(())
            })
        };
        for Found { text, failure, .. } in workers.take(&mut self.left, &work)? {
            self.is_possible |= !text.is_empty();
            out.extend(text);
            failure.map_or(Ok(()), Err)?;
        }
        // The census knows only whole sizes.
        if self.all.sizes().any(|size| self.all.values.are_restricted(size)) {
            ensure!(
                self.is_possible || !self.left.is_empty(),
                "no clock of that size and these ‹values› has {}",
                self.solutions
            );
        } else if !self.is_possible && self.left.start > self.left.end / CENSUS_GAIN {
            self.is_possible = self.ask_census(&workers.runner)?;
            ensure!(self.is_possible, "no clock of that size has {}", self.solutions);
        }
        Ok(!self.left.is_empty())
    }

    fn progress(&self) -> Progress {
        let Range { start: done, end: total } = self.left;
        Progress { noun: "clocks tried", done, total: Some(total), share: Some(done as f64 / total as f64) }
    }
}
