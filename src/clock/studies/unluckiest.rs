//! Finds the solvable clock that random play is least likely to win, without trying every clock.
//!
//! A solution with f *forks*, moves at which both targets are still open, adds 1/(N·2^f) to its clock's luck. So
//! solutions are listed by their forks, most first, and the clocks that they make are graded. A clock that has not
//! been met has only solutions with fewer forks, and the search ends once even one of those would be too lucky.
//!
//! A solution is built backwards from position 0, since the targets that are open at a move are then known. At size
//! 6, putting 2 before `0 4` is a fork: the value 2 that leads from there to 0 also leads to 4.

use std::ops::ControlFlow;

use crate::clock::{Clock, Engine, Luck, luck};
use crate::error::{Result, ensure};
use crate::{BigUint, Limit, Limits, Rng};

const MAX_SIZE: usize = 32;

/// A solvable clock of `size` with the least [`luck`] of all, and that luck. It is the same one in every run.
///
/// ```
/// let (clock, luck) = puzzlemill::clock::unluckiest(13, &Default::default())?;
/// assert_eq!((clock.values().len(), luck.fraction()), (13, (&1u8.into(), &26_624u32.into())));
/// # Ok::<(), puzzlemill::Error>(())
/// ```
///
/// # Errors
/// Unless `size` is from 2 to 32, or with the [`Limit`] that was reached.
pub fn unluckiest(size: usize, limits: &Limits) -> Result<(Clock, Luck)> {
    ensure!((2..=MAX_SIZE).contains(&size), "the unluckiest clock is found at sizes from 2 to {MAX_SIZE}, not {size}");
    let (clock, rng) = (Clock(vec![1; size]), Rng::new(0, 0));
    let best = (clock.clone(), luck(&clock, Engine::Auto, limits)?);
    let mut search = Search { clock, rng, best, forks: 0, budget: limits.start(), limits };
    // The last move is never a fork.
    for forks in (0..size - 1).rev() {
        search.forks = forks;
        if search.is_proved() {
            break;
        } else if let ControlFlow::Break(ended) = search.extend(0, 1, size - 1 - forks) {
            ended?;
            break;
        }
    }
    Ok(search.best)
}

struct Search<'a> {
    clock: Clock,
    /// Tried in plain order, neighbours would come first, and those clocks have many solutions.
    rng: Rng,
    best: (Clock, Luck),
    /// Every solution with more forks than this has been listed.
    forks: usize,
    budget: crate::Budget,
    limits: &'a Limits,
}

type Searched = ControlFlow<Result<(), Limit>>;

fn within<T>(result: Result<T, Limit>) -> ControlFlow<Result<(), Limit>, T> {
    result.map_or_else(|limit| ControlFlow::Break(Err(limit)), ControlFlow::Continue)
}

impl Search<'_> {
    fn is_proved(&self) -> bool {
        let (wins, games) = self.best.1.fraction();
        wins * (BigUint::from(self.clock.size()) << self.forks) <= *games
    }

    /// Puts positions before `first`, which begins a path through `later`, with at most `forced` moves that are no fork.
    fn extend(&mut self, first: usize, later: u64, forced: usize) -> Searched {
        let size = self.clock.size();
        within(self.budget.check_time())?;
        let mut open: Vec<usize> = (0..size).filter(|at| later >> at & 1 == 0).collect();
        if open.is_empty() {
            return self.grade();
        }
        self.rng.shuffle(&mut open);
        for from in open {
            let other = (2 * from + size - first) % size;
            let is_fork = other != first && later >> other & 1 == 1;
            if let Some(forced) = forced.checked_sub((!is_fork).into()) {
                let gap = from.abs_diff(first);
                self.clock.0[from] = gap.min(size - gap) as u32;
                self.extend(from, later | 1 << from, forced)?;
            }
        }
        ControlFlow::Continue(())
    }

    /// The position that ends the solution may hold any value.
    fn grade(&mut self) -> Searched {
        for value in 1..=self.clock.size() as u32 / 2 {
            self.clock.0[0] = value;
            let luck = within(luck(&self.clock, Engine::Auto, self.limits))?;
            if luck < self.best.1 {
                self.best = (self.clock.clone(), luck);
                if self.is_proved() {
                    return ControlFlow::Break(Ok(()));
                }
            }
        }
        ControlFlow::Continue(())
    }
}
