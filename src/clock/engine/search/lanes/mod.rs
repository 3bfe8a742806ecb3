//! Solves thousands of small clocks of one size together, in three stages that each cost more and see fewer.
//!
//! | Stage | Uniform clocks that pass, of 13 | of 24 |
//! |---|--:|--:|
//! | `entries`: at most one position may have nothing that leads to it | 54% | 10% |
//! | `peel`: at most one tree; this also finds the starts and the forced moves | 45% | 2% |
//! | `walk`: the search itself, a clock to each lane of a vector | 39% | 1% |
//!
//! A lane that is done takes the next clock. Clocks that would hold the others up are left open for the caller.
//! Above 32 positions a clock gets only the first stage.

mod entries;
mod peel;
mod schedule;
mod set;
#[cfg(test)]
mod tests;
mod walk;

use self::entries::{Targets, misses_two_early};
pub(crate) use self::entries::{misses_two, two_missed};
use self::schedule::Search;
use self::set::Set;
use crate::bits::members;
use crate::clock::Clock;
use crate::simd::Simd;

/// The most positions of a clock whose sets of positions are one word.
pub(crate) const MAX_SIZE: usize = 64;
/// The most positions of a clock in a [`Batch`]. Above [`MAX_SIZE`] a clock gets only the first test.
pub(crate) const MAX_ROW: usize = 255;

/// What to find of each clock.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Goal {
    /// Whether to search. Without a search, a clock is only ruled out or left open.
    pub search: bool,
    /// The first path: lowest start, then clockwise before counter-clockwise.
    pub path: bool,
    pub count: bool,
    /// Whether to fill in `plays`, which needs `count`.
    pub plays: bool,
}

/// What the solutions of one clock mean for a player.
#[derive(Clone, Copy, Default)]
pub(crate) struct Play {
    /// The chance of winning by random moves, summed over the starts, times two to the power of the size.
    pub wins: u64,
    /// The set of positions at which a solution starts.
    pub starts: u64,
}

/// Clocks of one size, a row of bytes each, and what has been found of them.
#[derive(Default)]
pub(crate) struct Batch {
    pub size: usize,
    /// The values of the clocks. None is 0, or above half the size.
    pub values: Vec<u8>,
    /// For each clock its solutions, or just 1 if they are not counted, or [`Batch::OPEN`].
    pub counts: Vec<u32>,
    /// A row for each clock, if paths are wanted.
    pub paths: Vec<u8>,
    /// The [`Play`] of each clock, if those are wanted.
    pub plays: Vec<Play>,
    /// The open clocks that a search can decide.
    pub open: Vec<u32>,
}

impl Batch {
    pub const OPEN: u32 = u32::MAX;

    /// `size` is from 2 to [`MAX_ROW`].
    pub fn new(size: usize) -> Self {
        Self { size, ..Self::default() }
    }

    /// Adds the clock at the start of `row`. Copying all of it is cheaper than copying a number of bytes that varies.
    #[inline(always)]
    pub fn push(&mut self, row: &[u8; MAX_SIZE]) {
        let end = self.values.len() + self.size;
        self.values.extend_from_slice(row);
        self.values.truncate(end);
    }

    /// The path of a clock that has one, or nothing if paths were not wanted.
    #[inline(always)]
    pub fn path(&self, number: usize) -> &[u8] {
        self.paths.get(number * self.size..(number + 1) * self.size).unwrap_or_default()
    }

    #[inline(always)]
    pub fn row(&self, number: usize) -> &[u8] {
        &self.values[number * self.size..][..self.size]
    }

    /// Makes `clock` a copy of one of the clocks.
    pub fn copy_to(&self, number: usize, clock: &mut Clock) {
        clock.0.clear();
        clock.0.extend(self.row(number).iter().map(|&value| u32::from(value)));
    }

    /// Fills in the other fields from `values`, for the paths that begin with `opening`. A clock on which those moves
    /// break the rules is left open.
    pub fn solve(&mut self, goal: Goal, opening: &[usize], simd: Simd) {
        let (length, clocks) = (self.values.len(), self.values.len() / self.size);
        self.open.clear();
        self.counts.clear();
        self.counts.resize(clocks, 0);
        self.paths.resize(if goal.path && self.size <= MAX_SIZE { length } else { 0 }, 0);
        self.plays.clear();
        self.plays.resize(if goal.plays { clocks } else { 0 }, Play::default());
        let size = self.size;
        if opening.iter().enumerate().any(|(step, at)| *at >= size || opening[..step].contains(at)) {
            self.counts.fill(Self::OPEN);
            return;
        }
        if size > MAX_SIZE {
            let (mut entered, rows) = (Vec::new(), self.values.chunks_exact(size).zip(0..));
            simd.run(
                #[inline(always)]
                || {
                    for (row, number) in rows {
                        if !misses_two_early(row) && !misses_two(row, &mut entered) {
                            self.open.push(number);
                        }
                    }
                },
            );
        } else {
            // With this after the last row, any row can be read as an array.
            self.values.extend([0; MAX_SIZE]);
            let targets = Targets::new(size, opening);
            let passed = targets.sift(&self.values, clocks);
            match size {
                ..=8 => self.search::<u16, 8>(&targets, &passed, goal, simd),
                9..=13 => self.search::<u16, 13>(&targets, &passed, goal, simd),
                14..=16 => self.search::<u16, 16>(&targets, &passed, goal, simd),
                17..=20 => self.search::<u32, 20>(&targets, &passed, goal, simd),
                21..=26 => self.search::<u32, 26>(&targets, &passed, goal, simd),
                27..=32 => self.search::<u32, 32>(&targets, &passed, goal, simd),
                _ => self.open = passed,
            }
            self.values.truncate(length);
        }
        for step in opening.windows(2) {
            let (from, gap) = (step[0], step[0].abs_diff(step[1]));
            let is_illegal = |row: &[u8]| usize::from(row[from]) != gap.min(size - gap);
            let rows = self.values.chunks_exact(size).zip(&mut self.counts);
            rows.filter(|(row, _)| is_illegal(row)).for_each(|(_, count)| *count = Self::OPEN);
        }
        // No search can decide those.
        self.open.retain(|&number| self.counts[number as usize] != Self::OPEN);
        self.open.iter().for_each(|&number| self.counts[number as usize] = Self::OPEN);
    }

    /// Leaves open the clock in each of `lanes`. The kernels share this one copy.
    #[inline(never)]
    fn leave_open(&mut self, lanes: u64, numbers: &[u32]) {
        self.open.extend(members(lanes).map(|lane| numbers[lane]));
    }

    fn search<S: Set, const P: usize>(&mut self, targets: &Targets, passed: &[u32], goal: Goal, simd: Simd) {
        simd.dispatch(Search::<S, P>::new(self, targets, passed, goal));
    }
}
