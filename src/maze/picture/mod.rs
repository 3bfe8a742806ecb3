//! Draws a maze with its two walks.

mod animation;
pub(super) mod frames;
mod long_walk;
mod route;
mod svg;
mod terminal;

use super::engine::Search;
use super::model::{Grid, Maze, Rules};
use super::rules::{Replay, Step};
use crate::error::ensure;
use crate::picture::Medium;
use crate::text::counted;
use crate::{Error, Limits, Outcome};

/// The most tiles on a side of a drawing.
const MAX_SIDE: usize = 200;
/// The most steps of a walk that is drawn step by step.
const MAX_FRAMES: usize = 2000;
/// The most times that a tile shifts in an animation. Each is a few key frames.
const MAX_TILE_SHIFTS: u64 = 400_000;

/// The drawing, and how the search of the shifting maze ended. `frames` asks the terminal for every step, and
/// `traps` puts a shortest walk into a trap in place of the one to the exit.
pub(crate) fn draw(
    maze: &Maze,
    rules: &Rules,
    limits: &Limits,
    medium: Medium,
    frames: bool,
    traps: bool,
) -> Result<(String, Outcome<()>), Error> {
    rules.check(maze.size)?;
    ensure!(
        maze.width().max(maze.height()) <= MAX_SIDE,
        "a maze over {MAX_SIDE} tiles on a side is too large to draw; solve ‹path› gives its walk"
    );
    let still = rules.without_shifts();
    let fixed = Walk::find("static", maze.grid(), &still, limits);
    let shifting = match traps {
        true => Walk::to_trap(maze.grid(), rules, limits),
        false => Walk::find("shifting", maze.grid(), rules, limits),
    };
    let is_long = shifting.moves().len() > MAX_FRAMES;
    ensure!(
        !(frames && is_long) || matches!(medium, Medium::Svg),
        "a walk over {MAX_FRAMES} steps is too long to draw step by step; ‹svg› charts it, and solve ‹path› gives it"
    );
    let text = match medium {
        Medium::Svg => {
            let is_long = is_long || shifting.tile_shifts() > MAX_TILE_SHIFTS;
            if shifting.ends_in_trap {
                // The trap itself, as the tiles then lie, takes the place of the static way.
                let replay = shifting.end()?.replay;
                let (tiles, rules) = (replay.maze(), rules.clone().with_start(replay.walker.x, replay.walker.y));
                let (caption, outcome) = ("the trap, as the tiles then lie".to_owned(), Outcome::Unsolvable);
                let trap = Walk { caption, grid: tiles.grid(), rules: &rules, outcome, ends_in_trap: true };
                svg::picture(&trap, &shifting, is_long, limits)?
            } else {
                svg::picture(&fixed, &shifting, is_long, limits)?
            }
        }
        Medium::Terminal(pen) if frames => terminal::frames(&shifting, pen)?,
        Medium::Terminal(pen) => terminal::overview(&fixed, &shifting, pen)?,
    };
    let status = if matches!(fixed.outcome, Outcome::Unknown(_)) { &fixed } else { &shifting }.outcome.status();
    Ok((text, status))
}

/// One walk through the maze, or the lack of one.
struct Walk<'a> {
    pub caption: String,
    pub grid: Grid<'a>,
    pub rules: &'a Rules,
    pub outcome: Outcome<String>,
    pub ends_in_trap: bool,
}

impl<'a> Walk<'a> {
    pub fn find(name: &'static str, grid: Grid<'a>, rules: &'a Rules, limits: &Limits) -> Self {
        let outcome = Search::new(rules, limits).walk(grid);
        let caption = match &outcome {
            Outcome::Solved(moves) => format!("{name}: {}", counted(moves.len(), "step")),
            other => format!("{name}: {}", other.word()),
        };
        Self { caption, grid, rules, outcome, ends_in_trap: false }
    }

    fn to_trap(grid: Grid<'a>, rules: &'a Rules, limits: &Limits) -> Self {
        let outcome = Search::new(rules, limits).walk_into_trap(grid);
        let caption = match &outcome {
            Outcome::Solved(moves) if moves.is_empty() => "shifting: trapped from the start".to_owned(),
            Outcome::Solved(moves) => format!("shifting: trapped after {}", counted(moves.len(), "step")),
            Outcome::Unsolvable => "shifting: safe, with no trap".to_owned(),
            Outcome::Unknown(_) => "shifting: trap unknown".to_owned(),
        };
        Self { caption, grid, rules, ends_in_trap: matches!(outcome, Outcome::Solved(_)), outcome }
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

    /// The scene after the last move.
    pub fn end(&self) -> Result<Scene<'a>, Error> {
        let mut scene = Scene::new(self.replay());
        self.moves().chars().try_for_each(|letter| scene.step(letter).map(drop)).map(|()| scene)
    }

    /// How often a tile is carried by a shift, over the whole walk.
    pub fn tile_shifts(&self) -> u64 {
        let (size, steps) = (self.grid.size, 0..self.moves().len() as u64);
        let shifts = steps.flat_map(|step| self.rules.pattern.shifts(step, size));
        shifts.map(|shift| shift.axis.lines_and_length(size).1 as u64).sum()
    }
}

/// A walk that is under way.
struct Scene<'a> {
    replay: Replay<'a>,
    /// Whether each tile has been walked on, by its number.
    trodden: Vec<bool>,
}

impl<'a> Scene<'a> {
    fn new(replay: Replay<'a>) -> Self {
        let mut trodden = vec![false; replay.tiles.len()];
        trodden[replay.tile_number(replay.walker)] = true;
        Self { replay, trodden }
    }

    fn step(&mut self, letter: char) -> Result<Step, Error> {
        let step = self.replay.step(letter)?;
        self.trodden[self.replay.tile_number(self.replay.walker)] = true;
        Ok(step)
    }
}
