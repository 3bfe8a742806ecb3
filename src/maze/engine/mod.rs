//! Picks a search for each maze. All give the same outcome, `unknown` at the step limit included, since all keep
//! to one order at each step: prune if a period has passed, stop if no square is left, stop at the limit, move.
//!
//! A search keeps the *frontier*, every square on which a walker could stand, as a plane of bits.
//!
//! | Module | Job |
//! |---|---|
//! | [`lanes`] | Mazes of one size shift alike, so those up to 256 on a side share vectors. |
//! | [`planes`] | Larger mazes, and those that come singly, are searched alone, over the rows that their frontier spans. |
//! | [`flood`] | A plain breadth-first search finds the static way through such a maze. |
//! | [`period`] | The period of the shifts is what proves a maze unsolvable. |
//! | [`retrace`] | Moves are traced back by the first of `L R U D W` that fits, so every engine gives the same walk. |
//! | [`traps`] | The planes also run backward, to find where a walker can lose every way. |

mod flood;
mod frontier;
mod lanes;
pub(super) mod period;
mod planes;
mod retrace;
mod shape;
mod traps;

pub use self::traps::Trap;
use super::model::{Grid, Rules};
use crate::simd::Simd;
use crate::{Limit, Limits, Outcome};

/// The fewest steps through one maze.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Steps {
    /// The fewest steps if nothing shifts. The command calls this figure `static`.
    pub fixed: Outcome<u64>,
    /// The fewest steps under the pattern.
    pub shifting: Outcome<u64>,
}

impl Search<'_> {
    /// The fewest steps without shifts and with them. Unless `moves` is empty, it has a `None` for each maze, and gets
    /// the moves of those that are solved.
    pub fn both(self, grids: &[Grid<'_>], moves: &mut [Option<String>]) -> Vec<Steps> {
        let (fixed, shifting) = (self.fixed(grids), self.shifting_with_moves(grids, moves));
        for (moves, _) in moves.iter_mut().zip(&fixed).filter(|(_, fixed)| matches!(fixed, Outcome::Unknown(_))) {
            *moves = None;
        }
        let steps = |(fixed, shifting)| Steps { shifting: beside(&fixed, shifting), fixed };
        fixed.into_iter().zip(shifting).map(steps).collect()
    }

    /// [`Search::shifting`], but unknown where `fixed` is.
    pub fn shifting_beside(self, grids: &[Grid<'_>], fixed: &[Outcome<u64>]) -> Vec<Outcome<u64>> {
        self.shifting(grids).into_iter().zip(fixed).map(|(shifting, fixed)| beside(fixed, shifting)).collect()
    }

    /// The fewest steps if nothing shifts.
    pub fn fixed(self, grids: &[Grid<'_>]) -> Vec<Outcome<u64>> {
        let rules = &self.rules.without_shifts();
        let hopeless = |grid: Grid<'_>| grid.is_walled_in(rules.start) | grid.is_walled_in(rules.exit(grid.size));
        let alone = |grid: Grid<'_>| flood::fewest_steps(grid, rules, self.limits.start());
        Search { rules, ..self }.decide(grids, self.open(grids, hopeless), &mut [], &alone)
    }

    /// The fewest steps under the pattern.
    pub fn shifting(self, grids: &[Grid<'_>]) -> Vec<Outcome<u64>> {
        self.shifting_with_moves(grids, &mut [])
    }

    fn shifting_with_moves(self, grids: &[Grid<'_>], moves: &mut [Option<String>]) -> Vec<Outcome<u64>> {
        let open = self.open(grids, |grid| self.has_no_first_move(grid));
        let mut outcomes = self.decide(grids, open, moves, &|grid| planes::fewest_steps(grid, self));
        for ((moves, outcome), &grid) in moves.iter_mut().zip(&mut outcomes).zip(grids) {
            if let (None, &Outcome::Solved(steps)) = (&moves, &*outcome) {
                match retrace::moves(grid, self, steps, self.rules.exit(grid.size)) {
                    Ok(found) => *moves = Some(found),
                    Err(limit) => *outcome = Outcome::Unknown(limit),
                }
            }
        }
        outcomes
    }

    /// Whether the maze is lost before anything shifts, and so under every pattern.
    #[inline]
    pub fn has_no_first_move(self, grid: Grid<'_>) -> bool {
        let Rules { wait, start, .. } = *self.rules;
        !wait & (start != self.rules.exit(grid.size)) & grid.is_walled_in(start)
    }

    /// The moves of a shortest walk under the pattern.
    pub fn walk(self, grid: Grid<'_>) -> Outcome<String> {
        let mut moves = [None];
        let outcome = self.shifting_with_moves(&[grid], &mut moves).remove(0);
        outcome.map(|_| moves[0].take().unwrap_or_default())
    }

    /// The outcomes that need no search, and the numbers of the mazes that need one.
    #[inline]
    fn open(self, grids: &[Grid<'_>], hopeless: impl Fn(Grid<'_>) -> bool) -> (Vec<Outcome<u64>>, Vec<usize>) {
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
        (outcomes, open)
    }

    /// Fills in the outcomes of the `open` mazes: in lanes where those suit them, and otherwise `alone`.
    fn decide(
        self,
        grids: &[Grid<'_>],
        (mut outcomes, mut open): (Vec<Outcome<u64>>, Vec<usize>),
        moves: &mut [Option<String>],
        alone: &dyn Fn(Grid<'_>) -> Result<Option<u64>, Limit>,
    ) -> Vec<Outcome<u64>> {
        for alike in by_size(grids, &mut open) {
            if !(self.lanes && lanes::decide(self, grids, alike, &mut outcomes, moves)) {
                for &n in alike {
                    let found = if self.limits.is_cancelled() { Err(Limit::CANCELLED) } else { alone(grids[n]) };
                    outcomes[n] = Outcome::of(found);
                }
            }
            if self.lanes && !moves.is_empty() {
                lanes::find_moves(self, grids, alike, &mut outcomes, moves);
            }
        }
        outcomes
    }
}

/// Sorts the `numbers` of some of `grids` by size, and gives the run of each size.
pub(super) fn by_size<'a>(grids: &[Grid<'_>], numbers: &'a mut [usize]) -> impl Iterator<Item = &'a [usize]> {
    numbers.sort_by_key(|&n| grids[n].size);
    numbers.chunk_by(|&a, &b| grids[a].size == grids[b].size)
}

/// A record has one status, and a static figure that is missing must not pass for a proof.
fn beside(fixed: &Outcome<u64>, shifting: Outcome<u64>) -> Outcome<u64> {
    if let Outcome::Unknown(limit) = *fixed { Outcome::Unknown(limit) } else { shifting }
}

const STEP_LIMIT: Limit = Limit::new("the step limit was reached; raise it with ‹max_steps›");

/// Every maze that it is given must have passed [`Rules::check`]. Outcomes and moves depend only on the rules and
/// the limits.
#[derive(Clone, Copy)]
pub(crate) struct Search<'a> {
    pub rules: &'a Rules,
    pub limits: &'a Limits,
    pub simd: Simd,
    /// Whether small mazes may share a vector.
    pub lanes: bool,
    /// The vectors that a row takes there, if not as many as is fastest.
    pub strips: Option<usize>,
    /// What one pass may keep of past steps, to find the moves.
    pub history_bytes: u64,
}

impl<'a> Search<'a> {
    pub fn new(rules: &'a Rules, limits: &'a Limits) -> Self {
        Self { rules, limits, simd: Simd::current(), lanes: true, strips: None, history_bytes: 16 << 20 }
    }
}
