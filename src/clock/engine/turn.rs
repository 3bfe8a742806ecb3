//! How engines take turns: structure counts its work and pauses, and each other engine goes on where it paused.

use std::ops::ControlFlow;

use crate::limit::Budget;
use crate::{BigUint, Limit};

const WORK_BETWEEN_TIME_CHECKS: u64 = 1 << 16;

/// Whether the search is to stop.
pub(crate) type Searched = Result<ControlFlow<()>, Limit>;

/// Given the work done so far, it stops the search or names the work at which to pause next.
pub(crate) type Pause<'a> = &'a mut dyn FnMut(u64) -> Result<ControlFlow<(), u64>, Limit>;

/// Counts the work of a search, to check the time now and then and to let other engines take their turns. A unit of
/// work is about one move made or tested.
pub(crate) struct Meter<'a> {
    work: u64,
    next_check: u64,
    next_pause: u64,
    budget: &'a Budget,
    pause: Pause<'a>,
}

impl<'a> Meter<'a> {
    pub fn new(budget: &'a Budget, first_pause: u64, pause: Pause<'a>) -> Self {
        Self { work: 0, next_check: first_pause.min(WORK_BETWEEN_TIME_CHECKS), next_pause: first_pause, budget, pause }
    }

    #[inline]
    pub fn work(&self) -> u64 {
        self.work
    }

    #[inline]
    pub fn spend(&mut self, work: usize) {
        self.work += work as u64;
    }

    #[inline]
    pub fn check(&mut self) -> Searched {
        if self.work < self.next_check { Ok(ControlFlow::Continue(())) } else { self.check_now() }
    }

    #[cold]
    fn check_now(&mut self) -> Searched {
        self.budget.check_time()?;
        if self.work >= self.next_pause {
            let ControlFlow::Continue(next) = (self.pause)(self.work)? else { return Ok(ControlFlow::Break(())) };
            self.next_pause = next;
        }
        self.next_check = self.next_pause.min(self.work + WORK_BETWEEN_TIME_CHECKS);
        Ok(ControlFlow::Continue(()))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    Count,
    /// Find at least this many paths, or else all of them. The number is not 0.
    Paths(u64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Progress {
    Paused,
    Finished,
    /// This clock does not suit the engine.
    GaveUp,
}

/// What an engine may spend before it pauses.
#[derive(Clone, Copy)]
pub(crate) struct Turn<'a> {
    /// The work allowed, in the units of [`Meter`].
    pub work: u64,
    pub budget: &'a Budget,
    /// The bytes that the other engines hold.
    pub held: u64,
}

impl Turn<'_> {
    pub fn check(&self, own_bytes: u64) -> Result<(), Limit> {
        self.budget.check_memory(self.held + own_bytes)?;
        self.budget.check_time()
    }
}

/// An engine for a [`Reduced`](super::reduced::Reduced) clock, which goes on where it paused.
pub(crate) trait Resumable {
    fn advance(&mut self, turn: Turn<'_>) -> Result<Progress, Limit>;

    fn bytes(&self) -> u64;

    /// Once it has finished: the solutions that it found.
    fn count(&self) -> BigUint;

    /// Once it has finished [`Goal::Paths`]: gives each solution as the node after each node.
    fn each_solution(&self, visit: &mut dyn FnMut(&[u32]) -> Searched) -> Searched;
}
