//! Keeps the lanes busy. Every lane takes the same shift, so a new maze can join only when the pattern comes round,
//! or when all lanes are free. Between those moments the search runs in rounds, which look at single lanes only when
//! a walker arrives.

use std::ops::Range;

use super::history::History;
use super::packing::{Lanes, low_bits};
use super::stack::Stack;
use crate::bits::members;
use crate::limit::Budget;
use crate::maze::engine::{STEP_LIMIT, Search};
use crate::maze::model::{Grid, Point};
use crate::simd::Words;
use crate::size::Size;
use crate::{Limit, Outcome};

/// The most steps between two looks for empty frontiers.
const MAX_ROUND: u64 = 32;
/// The most steps between two looks at the clock.
const TIME_CHECK: u64 = 1024;

/// Mazes of one size, and where their answers go.
pub(super) struct Work<'a> {
    pub search: Search<'a>,
    pub size: Size,
    pub cycle: u64,
    pub period: u64,
    pub grids: &'a [Grid<'a>],
    /// The numbers of those that have had no lane yet.
    pub alike: &'a [usize],
    pub outcomes: &'a mut [Outcome<u64>],
    /// The steps of a history to keep, in one strip. Walks that fit it get their `moves` at once.
    pub history: Option<usize>,
    pub moves: &'a mut [Option<String>],
}

/// The search that is under way in a lane.
#[derive(Clone)]
struct Lane {
    maze: usize,
    began: u64,
    next_pruning: u64,
    budget: Budget,
}

pub(super) struct Job<'a, V, const S: usize> {
    work: Work<'a>,
    stack: Stack<V, S>,
    history: Option<History<'a, V, S>>,
    lanes: Vec<Lane>,
    busy: Lanes,
    /// The bits of the lanes whose walkers have not yet arrived.
    awaited: V,
    /// The steps since the job began.
    now: u64,
}

impl<'a, V: Words, const S: usize> Job<'a, V, S> {
    #[inline(always)]
    pub fn new(work: Work<'a>) -> Self {
        let (search, stack) = (work.search, Stack::new(work.size));
        let history = work.history.map(|steps| History::new(search.rules, work.size, steps));
        let idle = Lane { maze: 0, began: 0, next_pruning: 0, budget: search.limits.start() };
        Self { work, lanes: vec![idle; stack.packing.lanes], stack, history, busy: 0, awaited: V::splat(0), now: 0 }
    }

    #[inline(always)]
    pub fn run(mut self) {
        let (cycle, mut phase, mut next_check) = (self.work.cycle, 0, 0);
        while self.busy != 0 || !self.work.alike.is_empty() {
            if self.busy == 0 || phase == cycle {
                phase = 0;
                self.refill();
            }
            let length = MAX_ROUND.min(cycle - phase).min(next_check - self.now);
            self.round(phase..phase + length);
            phase += length;
            if phase == cycle {
                self.prune();
            }
            self.busy &= self.stack.alive();
            if self.now == next_check {
                next_check = self.work.apply_limits(&self.lanes, &mut self.busy, self.now);
            }
        }
    }

    #[inline(always)]
    fn refill(&mut self) {
        let Work { search, cycle, period, grids, .. } = self.work;
        let lanes = self.lanes.len();
        let free = low_bits(lanes) & !self.busy;
        // Clearing takes a pass over the stack. In a short cycle that is worth it only for several lanes.
        if self.work.alike.is_empty() || u64::from(free.count_ones()) * cycle * 3 < lanes as u64 {
            return;
        }
        self.stack.clear(free);
        for lane in members(free) {
            let Some(&maze) = self.work.alike.split_off_first() else { break };
            self.stack.load(lane, grids[maze], search.rules.start);
            let (next_pruning, budget) = (self.now.saturating_add(period), search.limits.start());
            self.lanes[lane] = Lane { maze, began: self.now, next_pruning, budget };
            self.busy |= 1 << lane;
        }
        self.awaited = self.awaited | self.stack.mask(free);
    }

    #[inline(always)]
    fn round(&mut self, phases: Range<u64>) {
        let (rules, size) = (self.work.search.rules, self.work.size);
        let exit = rules.exit(size);
        for phase in phases {
            let shifts = rules.pattern.shifts(phase, size);
            let carried_exit = match &mut self.history {
                Some(history) if S == 1 => self.stack.step(rules.wait, shifts, exit, &mut history.push(phase)),
                _ => self.stack.step(rules.wait, shifts, exit, &mut ()),
            };
            self.now += 1;
            // A walker who moved onto the exit may have been carried off it again.
            let arrivals = (self.stack.holds(carried_exit) | self.stack.holds(exit)) & self.awaited;
            if !arrivals.is_zero() {
                self.finish(self.stack.lanes_of(arrivals), exit, carried_exit);
            }
        }
    }

    #[inline(always)]
    fn finish(&mut self, arrived: Lanes, exit: Point, carried_exit: Point) {
        for lane in members(arrived & self.busy) {
            let Lane { maze, began, .. } = self.lanes[lane];
            let steps = self.now - began;
            self.work.outcomes[maze] = Outcome::Solved(steps);
            if let Some(history) = self.history.as_ref().filter(|history| S == 1 && steps <= history.capacity() as u64)
            {
                let (end, mut moves) = (self.stack.end_of_walk(lane, exit, carried_exit), vec![0; steps as usize]);
                history.trace(self.stack.place(lane), end, 0, 0, &mut moves);
                self.work.moves[maze] = String::from_utf8(moves).ok();
            }
        }
        self.busy &= !arrived;
        self.awaited = self.awaited.without(self.stack.mask(arrived));
    }

    /// Prunes the lanes whose mazes have gone through a whole number of periods.
    #[inline(always)]
    fn prune(&mut self) {
        let (period, mut due) = (self.work.period, 0);
        if period == self.work.cycle {
            return self.stack.prune(V::splat(u64::MAX));
        }
        for lane in members(if self.now < period { 0 } else { self.busy }) {
            if self.lanes[lane].next_pruning == self.now {
                self.lanes[lane].next_pruning = self.now.saturating_add(period);
                due |= 1 << lane;
            }
        }
        if due != 0 {
            self.stack.prune(self.stack.mask(due));
        }
    }
}

impl Work<'_> {
    /// Gives up on the mazes that are at a limit, and tells when to look again.
    #[inline(never)]
    fn apply_limits(&mut self, lanes: &[Lane], busy: &mut Lanes, now: u64) -> u64 {
        let Self { search, alike, outcomes, .. } = self;
        if search.limits.is_cancelled() {
            std::mem::take(alike).iter().for_each(|&maze| outcomes[maze] = Outcome::Unknown(Limit::CANCELLED));
        }
        let mut steps_to_next = TIME_CHECK.min(search.rules.max_steps);
        for lane in members(*busy) {
            let Lane { maze, began, ref budget, .. } = lanes[lane];
            let steps_left = search.rules.max_steps - (now - began);
            if let Err(limit) = if steps_left == 0 { Err(STEP_LIMIT) } else { budget.check_time() } {
                outcomes[maze] = Outcome::Unknown(limit);
                *busy &= !(1 << lane);
            } else {
                steps_to_next = steps_to_next.min(steps_left);
            }
        }
        now + steps_to_next
    }
}
