//! Finds the moves of a walk whose length is known, by going back from its end through the frontier of each step.
//!
//! Keeping every frontier would take steps times tiles. So a stretch of steps keeps a few checkpoints, and the
//! stretches between them are replayed in the same way, last first. Memory grows with the logarithm of the steps.

use super::Search;
use super::frontier::Frontier;
use super::planes::Board;
use super::shape::Shape;
use crate::Limit;
use crate::limit::Budget;
use crate::maze::model::{Grid, Point, Rules, Way};

/// The moves of a walk of `steps` that ends on the square `end`. There is such a walk.
pub(super) fn moves(grid: Grid<'_>, search: Search<'_>, steps: u64, end: Point) -> Result<String, Limit> {
    if steps == 0 {
        return Ok(String::new());
    }
    let (rules, budget, shape) = (search.rules, search.limits.start(), Shape::of(grid.size));
    let frontier_bytes = shape.plane_bytes() + 16 * shape.strips as u64 + 128;
    let needs = |fan: u64| (Board::PLANES + 1 + fan * u64::from(steps.ilog(fan) + 1)) * frontier_bytes + steps;
    let mut fan = (search.history_bytes / frontier_bytes).min(steps + 1).max(2);
    while fan > 2 && budget.check_memory(needs(fan)).is_err() {
        fan = fan.div_ceil(2);
    }
    budget.check_memory(needs(fan))?;
    budget.check_time()?;
    let (board, walker) = (Board::new(grid, search), end);
    let mut retrace = Retrace { board, rules, budget, fan, walker, moves: Vec::new() };
    retrace.stretch(Frontier::at(rules.start, shape), 0, steps)?;
    Ok(retrace.moves.into_iter().rev().map(char::from).collect())
}

struct Retrace<'a> {
    board: Board<'a>,
    rules: &'a Rules,
    budget: Budget,
    /// The most checkpoints in a stretch.
    fan: u64,
    /// Where the walk has been traced back to.
    walker: Point,
    /// Last first.
    moves: Vec<u8>,
}

impl Retrace<'_> {
    /// Takes the walker back from step `end` to step `start`, at which the frontier was `frontier`.
    fn stretch(&mut self, mut frontier: Frontier, start: u64, end: u64) -> Result<(), Limit> {
        self.board.seek(start, &self.budget)?;
        if end - start == 1 {
            self.step_back(&frontier);
            return Ok(());
        }
        let (gap, mut checkpoints) = ((end - start).div_ceil(self.fan), Vec::new());
        while self.board.step + gap < end {
            let step = self.board.step;
            checkpoints.push((step, frontier.clone()));
            frontier = self.board.carried(frontier, step, step + gap, &self.budget)?;
        }
        self.stretch(frontier, self.board.step, end)?;
        checkpoints.into_iter().rev().try_for_each(|(step, frontier)| self.stretch(frontier, step, step + gap))
    }

    /// Undoes the board's next step, by the first move in the order L R U D W that comes from `frontier`.
    fn step_back(&mut self, frontier: &Frontier) {
        let shape = self.board.shape;
        let shifts = self.rules.pattern.shifts(self.board.step, shape.size);
        let before_shift = shifts.rev().fold(self.walker, |at, shift| shift.reversed().carry(at, shape.size));
        let move_to = |to: Point| {
            let moves = Way::ALL.iter().filter_map(|way| Some((way.letter(), self.board.through(to, way.back())?)));
            moves.chain(self.rules.wait.then_some(('W', to))).find(|&(_, from)| shape.has(&frontier.plane, from))
        };
        // Only a move onto the exit ends a step before its shift.
        let walked_out = if self.walker == self.rules.exit(shape.size) { move_to(self.walker) } else { None };
        let (letter, from) =
            walked_out.or_else(|| move_to(before_shift)).expect("a frontier comes from the one before");
        self.moves.push(letter as u8);
        self.walker = from;
    }
}
