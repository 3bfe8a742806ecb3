//! Picks a search for each maze. All give the same outcome, `unknown` at the step limit included, since all keep
//! to one order at each step: prune if a period has passed, stop if no square is left, stop at the limit, move.

mod flood;
mod frontier;
mod lanes;
mod planes;
mod retrace;
mod stack;

use super::grid::Grid;
use super::{Rules, Steps};
use crate::simd::Simd;
use crate::{Limit, Limits, Outcome};

const STEP_LIMIT: Limit = Limit::new("the step limit was reached; raise it with ‹max_steps›");

/// Fewer mazes of one size than this are searched one by one.
const LEAST_FOR_LANES: usize = 3;

/// Every maze that it is given must have passed [`Rules::check`].
#[derive(Clone, Copy)]
pub(crate) struct Search<'a> {
    pub rules: &'a Rules,
    pub limits: &'a Limits,
    pub simd: Simd,
    /// Whether small mazes may share a vector.
    pub lanes: bool,
}

impl<'a> Search<'a> {
    pub fn new(rules: &'a Rules, limits: &'a Limits) -> Self {
        Self { rules, limits, simd: Simd::current(), lanes: true }
    }

    pub fn both(self, grids: &[Grid<'_>]) -> Vec<Steps> {
        let fixed = self.fixed(grids);
        let shifting = self.shifting_beside(grids, &fixed);
        fixed.into_iter().zip(shifting).map(|(fixed, shifting)| Steps { fixed, shifting }).collect()
    }

    /// [`Search::shifting`], but unknown where `fixed` is. A record has one status, and a static figure that is
    /// missing must not pass for a proof.
    pub fn shifting_beside(self, grids: &[Grid<'_>], fixed: &[Outcome<u64>]) -> Vec<Outcome<u64>> {
        let mut outcomes = self.shifting(grids);
        for (outcome, fixed) in outcomes.iter_mut().zip(fixed) {
            if let Outcome::Unknown(limit) = *fixed {
                *outcome = Outcome::Unknown(limit);
            }
        }
        outcomes
    }

    /// The fewest steps if nothing shifts.
    pub fn fixed(self, grids: &[Grid<'_>]) -> Vec<Outcome<u64>> {
        let rules = &self.rules.without_shifts();
        let hopeless = |grid: Grid<'_>| grid.is_walled_in(rules.start) | grid.is_walled_in(rules.exit(grid.size));
        Search { rules, ..self }.decide(grids, hopeless, |grid| flood::fewest_steps(grid, rules, self.limits.start()))
    }

    /// The fewest steps under the pattern.
    pub fn shifting(self, grids: &[Grid<'_>]) -> Vec<Outcome<u64>> {
        self.decide(grids, |grid| self.has_no_first_move(grid), |grid| planes::fewest_steps(grid, self))
    }

    /// Whether the maze is lost before anything shifts, and so under every pattern.
    #[inline]
    pub fn has_no_first_move(self, grid: Grid<'_>) -> bool {
        let Rules { wait, start, .. } = *self.rules;
        !wait & (start != self.rules.exit(grid.size)) & grid.is_walled_in(start)
    }

    /// The moves behind `steps`, which [`Search::shifting`] gave for this maze.
    pub fn walk(self, grid: Grid<'_>, steps: &Outcome<u64>) -> Outcome<String> {
        match *steps {
            Outcome::Solved(steps) => Outcome::of(retrace::moves(grid, self, steps, retrace::LEVEL_BYTES).map(Some)),
            ref other => other.status().map(|()| String::new()),
        }
    }

    #[inline]
    fn decide(
        self,
        grids: &[Grid<'_>],
        hopeless: impl Fn(Grid<'_>) -> bool,
        alone: impl Fn(Grid<'_>) -> Result<Option<u64>, Limit>,
    ) -> Vec<Outcome<u64>> {
        let mut outcomes = vec![Outcome::Unsolvable; grids.len()];
        let (mut open, mut count) = (vec![0; grids.len()], 0);
        for (n, &grid) in grids.iter().enumerate() {
            if self.rules.start == self.rules.exit(grid.size) {
                outcomes[n] = Outcome::Solved(0);
            } else {
                // No branch, since a third of uniform mazes are hopeless.
                open[count] = n;
                count += usize::from(!hopeless(grid));
            }
        }
        open.truncate(count);
        open.sort_by_key(|&n| grids[n].size);
        for alike in open.chunk_by(|&a, &b| grids[a].size == grids[b].size) {
            if !(self.lanes && alike.len() >= LEAST_FOR_LANES && lanes::decide(self, grids, alike, &mut outcomes)) {
                alike.iter().for_each(|&n| outcomes[n] = Outcome::of(alone(grids[n])));
            }
        }
        outcomes
    }
}

#[cfg(test)]
pub(super) use self::retrace::moves as retrace_moves;
