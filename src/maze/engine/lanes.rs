//! Searches many small mazes at once, one in each lane of a vector.
//!
//! Every lane takes the same shift, so a new maze can join only when the pattern comes round, or when all lanes are
//! free. Between those moments the search runs in rounds, which look at single lanes only when a walker arrives.

use super::stack::{self, Lanes, Stack};
use super::{STEP_LIMIT, Search};
use crate::Outcome;
use crate::bits::members;
use crate::limit::Budget;
use crate::maze::grid::Grid;
use crate::simd::{Isa, Kernel, Words};
use crate::size::Size;

/// Taller mazes outgrow the cache, and their frontier leaves most rows empty.
const MAX_HEIGHT: usize = 256;
/// The most steps between two looks for empty frontiers.
const MAX_ROUND: u64 = 32;
/// The most steps between two looks at the clock.
const TIME_CHECK: u64 = 1024;

/// Decides the mazes numbered in `alike`, which have one size, unless lanes do not suit them. Their outcomes must be
/// `Unsolvable` beforehand.
pub(super) fn decide(search: Search<'_>, grids: &[Grid<'_>], alike: &[usize], outcomes: &mut [Outcome<u64>]) -> bool {
    let (rules, size, budget) = (search.rules, grids[alike[0]].size, search.limits.start());
    if size.width > 64 || size.height > MAX_HEIGHT || budget.check_memory(stack::bytes(size)).is_err() {
        return false;
    }
    let cycle = rules.pattern.cycle(size);
    let period = if cycle > rules.max_steps { Ok(None) } else { rules.periods.get(&rules.pattern, size, budget) };
    let Ok(period) = period.map(|period| period.unwrap_or(u64::MAX)) else { return false };
    let tenants = [Tenant { number: 0, joined: 0, next_pruning: 0, budget }; Lanes::BITS as usize];
    search.simd.dispatch(Job { search, size, cycle, period, grids, alike, outcomes, tenants, busy: 0, now: 0 });
    true
}

struct Job<'a> {
    search: Search<'a>,
    size: Size,
    cycle: u64,
    period: u64,
    grids: &'a [Grid<'a>],
    /// Those that have had no lane yet.
    alike: &'a [usize],
    outcomes: &'a mut [Outcome<u64>],
    tenants: [Tenant; Lanes::BITS as usize],
    busy: Lanes,
    /// The steps since the job began.
    now: u64,
}

/// The maze in a lane.
#[derive(Clone, Copy)]
struct Tenant {
    number: usize,
    joined: u64,
    next_pruning: u64,
    budget: Budget,
}

impl Kernel for Job<'_> {
    type Output = ();

    #[inline(always)]
    fn run<I: Isa>(mut self) {
        let mut stack = Stack::<I::Words>::new(self.size, self.search.rules.wait);
        let (mut phase, mut next_check) = (0, 0);
        while self.busy != 0 || !self.alike.is_empty() {
            if self.busy == 0 || phase == self.cycle {
                phase = 0;
                self.refill(&mut stack);
            }
            let length = MAX_ROUND.min(self.cycle - phase).min(next_check - self.now);
            self.round(&mut stack, phase..phase + length);
            phase += length;
            if phase == self.cycle {
                self.prune(&mut stack);
            }
            self.busy &= stack.alive();
            if self.now == next_check {
                next_check = self.apply_limits();
            }
        }
    }
}

impl Job<'_> {
    #[inline(always)]
    fn refill<V: Words>(&mut self, stack: &mut Stack<V>) {
        let free = stack.all_lanes() & !self.busy;
        // Clearing takes a pass over the stack. In a short cycle that is worth it only for several lanes.
        let is_worth_it = u64::from(free.count_ones()) * self.cycle * 3 >= u64::from(stack.all_lanes().count_ones());
        if self.alike.is_empty() || !is_worth_it {
            return;
        }
        stack.keep(stack.mask(free) ^ V::splat(u64::MAX));
        for lane in members(free) {
            let Some(&number) = self.alike.split_off_first() else { break };
            stack.load(lane, self.grids[number], self.search.rules.start);
            let (next_pruning, budget) = (self.now.saturating_add(self.period), self.search.limits.start());
            self.tenants[lane] = Tenant { number, joined: self.now, next_pruning, budget };
            self.busy |= 1 << lane;
        }
    }

    #[inline(always)]
    fn round<V: Words>(&mut self, stack: &mut Stack<V>, phases: std::ops::Range<u64>) {
        let (pattern, exit) = (&self.search.rules.pattern, self.search.rules.exit(self.size));
        for phase in phases {
            let shifts = pattern.shifts(phase, self.size);
            stack.step(shifts.clone());
            self.now += 1;
            // A walker who moved onto the exit may have been carried off it again.
            let arrivals = stack.holds(exit) | stack.holds(shifts.fold(exit, |at, shift| shift.carry(at, self.size)));
            if !arrivals.is_zero() {
                let arrived = stack.lanes_of(arrivals);
                for lane in members(arrived & self.busy) {
                    self.outcomes[self.tenants[lane].number] = Outcome::Solved(self.now - self.tenants[lane].joined);
                }
                self.busy &= !arrived;
                stack.dismiss(stack.mask(arrived));
            }
        }
    }

    /// Prunes the lanes whose mazes have gone through a whole number of periods.
    #[inline(always)]
    fn prune<V: Words>(&mut self, stack: &mut Stack<V>) {
        if self.period == self.cycle {
            return stack.prune(V::splat(u64::MAX));
        }
        let mut due = 0;
        for lane in members(if self.now < self.period { 0 } else { self.busy }) {
            if self.tenants[lane].next_pruning == self.now {
                self.tenants[lane].next_pruning = self.now.saturating_add(self.period);
                due |= 1 << lane;
            }
        }
        if due != 0 {
            stack.prune(stack.mask(due));
        }
    }

    /// Gives up on the mazes that are at a limit, and tells when to look again.
    fn apply_limits(&mut self) -> u64 {
        let max_steps = self.search.rules.max_steps;
        let mut steps_to_next = TIME_CHECK.min(max_steps);
        for lane in members(self.busy) {
            let Tenant { number, joined, budget, .. } = self.tenants[lane];
            let steps_left = max_steps - (self.now - joined);
            if let Err(limit) = if steps_left == 0 { Err(STEP_LIMIT) } else { budget.check_time() } {
                self.outcomes[number] = Outcome::Unknown(limit);
                self.busy &= !(1 << lane);
            } else {
                steps_to_next = steps_to_next.min(steps_left);
            }
        }
        self.now + steps_to_next
    }
}
