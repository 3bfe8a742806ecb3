//! Finds the moves of many walks whose lengths are known. Mazes with about as many steps share the lanes, and are
//! searched again with a [`History`], through which their walkers then go back.
//!
//! The history holds only a stretch of steps, so that it stays in the cache. A longer search leaves checkpoints, and
//! the stretches between them are searched once more, last first.

use std::ops::Range;

use super::history::History;
use super::stack::{self, Stack};
use crate::Limit;
use crate::maze::engine::Search;
use crate::maze::model::{Grid, Point};
use crate::simd::Words;
use crate::size::Size;

/// A solved maze, with a byte for each of its steps.
pub(super) struct Walk<'a> {
    pub number: usize,
    pub grid: Grid<'a>,
    pub moves: Vec<u8>,
    /// What kept the moves from being found.
    pub limit: Option<Limit>,
}

/// The steps in a history, and the checkpoints that one pass leaves.
fn stretch_and_fan(search: Search<'_>, size: Size, strips: usize, steps: usize) -> (usize, usize) {
    let stacks = (search.history_bytes / stack::bytes(size, strips)).min(1 << 16) as usize;
    // A step of history is at most half a stack. Past the cache, the two together are least near the square root.
    let cached = ((5 << 19) / stack::bytes(size, strips) as usize).max(steps.isqrt());
    (cached.min(stacks).clamp(1, steps), stacks.max(2))
}

/// The most that it holds for a walk of `steps`.
pub(super) fn bytes(search: Search<'_>, size: Size, strips: usize, steps: usize) -> u64 {
    let (stretch, fan) = stretch_and_fan(search, size, strips, steps);
    let checkpoints = steps.div_ceil(stretch).min(fan * (steps.ilog(fan) as usize + 1));
    (checkpoints + stretch.div_ceil(2) + 1) as u64 * stack::bytes(size, strips)
}

pub(super) struct Retrace<'a, V, const S: usize> {
    search: Search<'a>,
    stack: Stack<V, S>,
    history: History<'a, V, S>,
    fan: usize,
    /// For each lane, where its walk has been traced back to.
    walkers: Vec<Point>,
}

impl<'a, V: Words, const S: usize> Retrace<'a, V, S> {
    /// `walks` have one size, are longest first, and have a step or more.
    #[inline(always)]
    pub fn run(search: Search<'a>, walks: &mut [Walk<'_>]) {
        let size = walks[0].grid.size;
        let (stretch, fan) = stretch_and_fan(search, size, S, walks[0].moves.len());
        let (stack, history) = (Stack::new(size), History::new(search.rules, size, stretch));
        let mut retrace = Self { search, stack, history, fan, walkers: Vec::new() };
        for group in walks.chunks_mut(retrace.stack.packing.lanes) {
            let limit = retrace.find_moves(group).err();
            group.iter_mut().for_each(|walk| walk.limit = limit);
        }
    }

    #[inline(always)]
    fn find_moves(&mut self, walks: &mut [Walk<'_>]) -> Result<(), Limit> {
        let (rules, size, budget) = (self.search.rules, self.stack.packing.size, self.search.limits.start());
        self.walkers.resize(walks.len(), rules.start);
        self.stack.clear_all();
        for (lane, walk) in walks.iter().enumerate() {
            self.stack.load(lane, walk.grid, rules.start);
        }
        let (mut steps, mut checkpoints) = (0..walks[0].moves.len(), Vec::new());
        loop {
            budget.check_time()?;
            while steps.len() > self.history.capacity() {
                let gap = steps.len().div_ceil(self.fan).max(self.history.capacity());
                while steps.len() > gap {
                    checkpoints.push((steps.start, self.stack.rows.clone()));
                    for step in steps.by_ref().take(gap) {
                        self.stack.step(rules.wait, rules.pattern.shifts(step as u64, size), rules.start, &mut ());
                        if step % 256 == 0 {
                            budget.check_time()?;
                        }
                    }
                }
            }
            self.trace(steps.clone(), walks);
            let Some((step, rows)) = checkpoints.pop() else { return Ok(()) };
            (steps, self.stack.rows) = (step..steps.start, rows);
        }
    }

    /// Takes the walkers back over `steps`, at the first of which the stack stands.
    #[inline(always)]
    fn trace(&mut self, steps: Range<usize>, walks: &mut [Walk<'_>]) {
        let (rules, size) = (self.search.rules, self.stack.packing.size);
        let (exit, mut under_way) = (rules.exit(size), walks.partition_point(|walk| walk.moves.len() > steps.start));
        let traced = under_way;
        for step in steps.clone() {
            let shifts = rules.pattern.shifts(step as u64, size);
            let carried_exit = self.stack.step(rules.wait, shifts, exit, &mut self.history.push(step as u64));
            while under_way > 0 && walks[under_way - 1].moves.len() == step + 1 {
                under_way -= 1;
                self.walkers[under_way] = self.stack.end_of_walk(under_way, exit, carried_exit);
            }
        }
        for (lane, (walk, at)) in walks.iter_mut().zip(&mut self.walkers).enumerate().take(traced) {
            let end = steps.end.min(walk.moves.len());
            let moves = &mut walk.moves[steps.start..end];
            *at = self.history.trace(self.stack.place(lane), *at, steps.end - end, steps.start, moves);
        }
    }
}
