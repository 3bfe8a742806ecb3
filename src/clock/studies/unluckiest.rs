//! Finds the solvable clock that random play is least likely to win, without trying every clock.
//!
//! A *fork* is a move at which both targets are still open. A solution has at most N - 2, so luck is a whole number
//! of units of 1/(N·2^(N-2)), and each further move that is no fork doubles a solution's units. The search asks
//! for a clock of 1 unit, then of 2, and so on.
//!
//! It builds a solution backwards from position 0, since play from there on then depends on no value that is still
//! to be chosen. At size 6, putting 2 before `0 4` is a fork: the value 2 that leads to 0 also leads to 4. A branch
//! ends once the ways to win from its first position already come to too many units, as nearly all soon do.

use crate::bits::members;
use crate::clock::{Clock, Engine, Luck, luck};
use crate::error::{Result, ensure};
use crate::{Budget, Limit, Limits};

const MAX_SIZE: usize = 16;

/// A solvable clock of `size` with the least [`luck`] of all, and that luck. It is the same one in every run.
///
/// ```
/// let (clock, luck) = puzzlemill::clock::unluckiest(10, &Default::default())?;
/// assert_eq!((clock.values().len(), luck.fraction()), (10, (&1u8.into(), &1280u32.into())));
/// # Ok::<(), puzzlemill::Error>(())
/// ```
///
/// # Errors
/// Unless `size` is from 2 to 16, or with the [`Limit`] that was reached.
pub fn unluckiest(size: usize, limits: &Limits) -> Result<(Clock, Luck)> {
    ensure!((2..=MAX_SIZE).contains(&size), "the unluckiest clock is found at sizes from 2 to {MAX_SIZE}, not {size}");
    let mut search = Search { size, targets: [0; _], most: 1, budget: limits.start() };
    while !search.succeeds()? {
        search.most += 1;
    }
    let value = |at: usize| at.abs_diff(search.targets[at].trailing_zeros() as usize);
    let clock = Clock::new(Vec::from_iter((0..size).map(value).map(|gap| gap.min(size - gap) as u32)))?;
    let luck = luck(&clock, Engine::Auto, limits)?;
    Ok((clock, luck))
}

struct Search {
    size: usize,
    /// The set that each position leads to.
    targets: [u32; MAX_SIZE],
    /// The units of luck that a clock may have.
    most: u32,
    budget: Budget,
}

impl Search {
    /// Leaves the clock in `targets`, if there is one.
    fn succeeds(&mut self) -> Result<bool, Limit> {
        let size = self.size;
        // Multiplying every position by a unit keeps a clock's luck, and can make the last move a divisor of N.
        for before in (1..size).filter(|&before| size.is_multiple_of(before)) {
            for value in (1..=size / 2).rev() {
                (self.targets[0], self.targets[before]) =
                    (1 << value | 1 << (size - value), 1 | 1 << (2 * before % size));
                if self.extend(before, 1, 1)? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// Puts positions before `first`, which begins a path of so many `units` through the positions `later`.
    fn extend(&mut self, first: usize, later: u32, units: u32) -> Result<bool, Limit> {
        let (size, all, moves) = (self.size, (1 << self.size) - 1, later.count_ones());
        let (path, mut left) = (later | 1 << first, self.most);
        if path == all {
            return Ok((0..size).all(|start| self.wins_fit(start, all ^ 1 << start, 1 << (size - 2), &mut left)));
        } else if !self.wins_fit(first, later, 1 << (moves - 1), &mut left) {
            return Ok(false);
        } else if moves % 4 == 0 {
            self.budget.check_time()?;
        }
        for from in members(all ^ path) {
            self.targets[from] = 1 << first | 1 << ((2 * from + size - first) % size);
            let units = if self.targets[from] & later == 0 { 2 * units } else { units };
            if units <= self.most && self.extend(from, path, units)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Plays on from `at`, reached with so many `units`, and takes those of each win from `left`. False if it runs out.
    fn wins_fit(&self, at: usize, open: u32, units: u32, left: &mut u32) -> bool {
        if open == 0 {
            return left.checked_sub(units).map(|rest| *left = rest).is_some();
        }
        let next = self.targets[at] & open;
        let units = if next.is_power_of_two() { units } else { units / 2 };
        members(next).all(|to| self.wins_fit(to, open ^ 1 << to, units, left))
    }
}
