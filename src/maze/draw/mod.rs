//! Draws a maze with its two walks.

mod svg;
mod terminal;

use super::engine::Search;
use super::grid::Grid;
use super::{Maze, Rules};
use crate::draw::Medium;
use crate::text::counted;
use crate::{Error, Limits, Outcome};

/// The most tiles on a side of a drawing.
const MAX_SIDE: usize = 200;
/// The most steps of a walk that is drawn step by step.
const MAX_FRAMES: usize = 2000;

/// One walk through the maze, or the lack of one.
struct Walk<'a> {
    name: &'static str,
    grid: Grid<'a>,
    rules: &'a Rules,
    outcome: Outcome<String>,
}

impl<'a> Walk<'a> {
    fn find(name: &'static str, grid: Grid<'a>, rules: &'a Rules, limits: &Limits) -> Self {
        let search = Search::new(rules, limits);
        Self { name, grid, rules, outcome: search.walk(grid, &search.shifting(&[grid])[0]) }
    }

    fn moves(&self) -> &str {
        match &self.outcome {
            Outcome::Solved(moves) => moves,
            Outcome::Unsolvable | Outcome::Unknown(_) => "",
        }
    }

    fn caption(&self) -> String {
        match &self.outcome {
            Outcome::Solved(moves) => format!("{}: {}", self.name, counted(moves.len(), "step")),
            other => format!("{}: {}", self.name, other.word()),
        }
    }
}

/// The drawing, and how the search of the shifting maze ended. `frames` asks the terminal for every step.
pub(crate) fn draw(
    maze: &Maze,
    rules: &Rules,
    limits: &Limits,
    medium: Medium,
    frames: bool,
) -> Result<(String, Outcome<()>), Error> {
    rules.check(maze.size)?;
    if maze.width().max(maze.height()) > MAX_SIDE {
        let cause =
            format!("a maze over {MAX_SIDE} tiles on a side is too large to draw; `solve ‹path›` gives its walk");
        return Err(Error::new(cause));
    }
    let still = rules.without_shifts();
    let fixed = Walk::find("static", maze.grid(), &still, limits);
    let shifting = Walk::find("shifting", maze.grid(), rules, limits);
    if (frames || matches!(medium, Medium::Svg)) && shifting.moves().len() > MAX_FRAMES {
        let cause = format!("a walk over {MAX_FRAMES} steps is too long to draw step by step; `solve ‹path›` gives it");
        return Err(Error::new(cause));
    }
    let text = match medium {
        Medium::Svg => svg::picture(&fixed, &shifting)?,
        Medium::Terminal(pen) if frames => terminal::frames(&shifting, pen)?,
        Medium::Terminal(pen) => terminal::overview(&fixed, &shifting, pen)?,
    };
    let status = if matches!(fixed.outcome, Outcome::Unknown(_)) { &fixed } else { &shifting }.outcome.status();
    Ok((text, status))
}
