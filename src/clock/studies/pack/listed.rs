//! The clocks of the whole list that pass a filter.

use std::ops::Range;

use super::all::All;
use super::scan::{Scan, Workers};
use super::solutions::Solutions;
use crate::Limit;
use crate::batch::Progress;
use crate::clock::Clock;
use crate::error::{Result, ensure};

pub(super) struct Listed {
    all: All,
    distinct: bool,
    solutions: Solutions,
    left: Range<u64>,
    has_found: bool,
}

impl Listed {
    pub fn new(all: All, distinct: bool, solutions: Solutions) -> Self {
        Self { left: 0..all.total(), all, distinct, solutions, has_found: false }
    }
}

impl Scan for Listed {
    fn advance(&mut self, workers: &Workers, out: &mut Vec<u8>) -> Result<bool> {
        let work = |indices| {
            let (mut text, budget) = (Vec::new(), workers.runner.limits().start());
            let keep = |clock: &Clock| -> Result<(), Limit> {
                if self.solutions.holds(clock, &budget)? {
                    self.all.writer.write(clock.values(), &mut text);
                }
                Ok(())
            };
            let ended = self.all.each(indices, self.distinct, keep);
            (text, ended)
        };
        for (text, ended) in workers.take(&mut self.left, work)? {
            self.has_found |= !text.is_empty();
            out.extend(text);
            ended?;
        }
        ensure!(self.has_found || !self.left.is_empty(), "no clock of that size has {}", self.solutions);
        Ok(!self.left.is_empty())
    }

    fn progress(&self) -> Progress {
        let Range { start: done, end: total } = self.left;
        Progress { noun: "clocks tried", done, total: Some(total), share: Some(done as f64 / total as f64) }
    }
}
