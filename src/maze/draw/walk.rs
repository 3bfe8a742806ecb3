//! A walk to draw.

use crate::maze::engine::Search;
use crate::maze::grid::Grid;
use crate::maze::replay::Replay;
use crate::maze::rules::Rules;
use crate::text::counted;
use crate::{Limits, Outcome};

/// One walk through the maze, or the lack of one.
pub(super) struct Walk<'a> {
    pub name: &'static str,
    pub grid: Grid<'a>,
    pub rules: &'a Rules,
    pub outcome: Outcome<String>,
}

impl<'a> Walk<'a> {
    pub fn find(name: &'static str, grid: Grid<'a>, rules: &'a Rules, limits: &Limits) -> Self {
        Self { name, grid, rules, outcome: Search::new(rules, limits).walk(grid) }
    }

    pub fn moves(&self) -> &str {
        match &self.outcome {
            Outcome::Solved(moves) => moves,
            Outcome::Unsolvable | Outcome::Unknown(_) => "",
        }
    }

    pub fn replay(&self) -> Replay<'a> {
        Replay::new(self.grid, self.rules)
    }

    /// How often a tile is carried by a shift, over the whole walk.
    pub fn tile_shifts(&self) -> u64 {
        let (size, steps) = (self.grid.size, 0..self.moves().len() as u64);
        let shifts = steps.flat_map(|step| self.rules.pattern.shifts(step, size));
        shifts.map(|shift| shift.axis.lines_and_length(size).1 as u64).sum()
    }

    pub fn caption(&self) -> String {
        match &self.outcome {
            Outcome::Solved(moves) => format!("{}: {}", self.name, counted(moves.len(), "step")),
            other => format!("{}: {}", self.name, other.word()),
        }
    }
}
