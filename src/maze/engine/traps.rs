//! Finds the first step at which a walker can be *trapped*: still in the maze, but with no way left to the exit.
//!
//! A square is *hopeful* at some step if a way to the exit starts there. Moves are symmetric, so the hopeful squares
//! spread backward in time from the exit just as the frontier spreads forward from the start, on the same planes.
//!
//! 1. The frontier advances until it holds a *dead end*, a square with no move, or until it holds nothing new at a
//!    multiple of the [period](super::period). Before that, a trapped walker always has a move and stays trapped. So
//!    if the last frontier before that point is all hopeful, every earlier one is too.
//! 2. The ordinary search runs from those squares of that frontier that are not yet known to be hopeful. If it finds
//!    a way of n steps, a pass back from 2n steps ahead marks more of them. If it proves that there is none, they are
//!    exactly the trapped ones.
//! 3. If any are trapped, bisection finds the first step with a trapped walker, so no frontier has to be stored.
//!
//! ```text
//! step                  0   1   2   3   4   5   6
//! a walker is trapped   no  no  no  yes yes yes yes      the answer is 3
//!                                           |   dead end
//!                                           searched
//! ```
//!
//! A walker who may wait needs none of this. After a whole period the same two tiles connect again, so every move can
//! be taken back, and every solvable maze is safe.

use super::frontier::Frontier;
use super::planes::Board;
use super::shape::Shape;
use super::{STEP_LIMIT, Search, retrace};
use crate::limit::Budget;
use crate::maze::model::{Grid, Point};
use crate::{Limit, Outcome};

/// Whether a walker who makes only legal moves can lose every way to the exit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trap {
    /// A walker can first be trapped after this many steps. The number is 0 if the maze has no way at all.
    After(u64),
    /// No walker can ever be trapped, and that is proved.
    Safe,
    /// A limit ended the search.
    Unknown(Limit),
}

impl Search<'_> {
    /// The first trap of a maze whose fewest steps under the pattern are `shifting`.
    pub fn trap(self, grid: Grid<'_>, shifting: &Outcome<u64>) -> Trap {
        match self.trapped_walker(grid, shifting) {
            Ok(found) => found.map_or(Trap::Safe, |(steps, _)| Trap::After(steps)),
            Err(limit) => Trap::Unknown(limit),
        }
    }

    /// The moves of a shortest walk into a trap. There is none in a safe maze.
    pub fn walk_into_trap(self, grid: Grid<'_>) -> Outcome<String> {
        let found = self.trapped_walker(grid, &self.shifting(&[grid])[0]);
        Outcome::of(found.and_then(|found| found.map(|(steps, at)| retrace::moves(grid, self, steps, at)).transpose()))
    }

    /// The fewest steps after which a walker is trapped, and where one then stands.
    fn trapped_walker(self, grid: Grid<'_>, shifting: &Outcome<u64>) -> Result<Option<(u64, Point)>, Limit> {
        match *shifting {
            Outcome::Unknown(limit) => Err(limit),
            Outcome::Unsolvable => Ok(Some((0, self.rules.start))),
            Outcome::Solved(steps) if steps == 0 || self.rules.wait => Ok(None),
            Outcome::Solved(_) => in_solvable_maze(grid, self),
        }
    }
}

fn in_solvable_maze(grid: Grid<'_>, search: Search<'_>) -> Result<Option<(u64, Point)>, Limit> {
    let (budget, shape) = (&search.limits.start(), Shape::of(grid.size));
    budget.check_memory((Board::PLANES + 8) * shape.plane_bytes())?;
    let (board, start) = (&mut Board::new(grid, search), Frontier::at(search.rules.start, shape));
    let (mut frontier, mut seen) = (start.clone(), start.plane.clone());
    let dead_end = loop {
        if let Some(at) = board.dead_end(&frontier) {
            frontier = board.carried(start.clone(), 0, board.step - 1, budget)?;
            break Some((board.step + 1, at));
        }
        if board.has_come_round(board.step, budget)? {
            let mut new = frontier.clone();
            new.prune(&mut seen, shape);
            if new.is_empty() {
                break None;
            }
        }
        if frontier.is_empty() {
            return Ok(None);
        } else if board.step == search.rules.max_steps {
            return Err(STEP_LIMIT);
        } else if board.step.is_multiple_of(64) {
            budget.check_time()?;
        }
        board.advance(&mut frontier);
    };
    let mut late = board.step;
    let mut hopeful = hopeful_squares(board, &frontier, budget)?;
    let Some(mut trapped) = frontier.first_outside(|at| hopeful.plane[at], shape) else { return Ok(dead_end) };
    // No walker is trapped at step `early`, whose frontier is `reached`, and one is at step `late`.
    let (mut early, mut reached) = (0, start);
    while late - early > 1 {
        let middle = early.midpoint(late);
        let hopeful_then = board.carried(hopeful.clone(), late, middle, budget)?;
        let reached_then = board.carried(reached.clone(), early, middle, budget)?;
        match reached_then.first_outside(|at| hopeful_then.plane[at], shape) {
            Some(at) => (late, hopeful, trapped) = (middle, hopeful_then, at),
            None => (early, reached) = (middle, reached_then),
        }
    }
    Ok(Some((late, trapped)))
}

/// Squares that are hopeful at the board's step, among them all such squares of `frontier`.
fn hopeful_squares(board: &mut Board<'_>, frontier: &Frontier, budget: &Budget) -> Result<Frontier, Limit> {
    let (step, shape) = (board.step, board.shape);
    let mut hopeful = Frontier::empty(shape);
    while let Some(steps) = board.search(frontier.without(&hopeful, shape), budget)? {
        hopeful = board.carried(Frontier::empty(shape), step + 2 * steps, step, budget)?;
    }
    Ok(hopeful)
}
