//! Infi's shifting maze: walk from the start to the exit while rows and columns rotate under your feet.
//!
//! The search keeps every square on which the walker could stand as a plane of bits, so one step is a few word
//! operations a row. Mazes of one size shift alike, so [`solve_all`] puts one in each lane of a vector.
//!
//! ```
//! use puzzlemill::{Limits, Outcome, maze};
//!
//! let maze = maze::parse("╔═╗║\n╠╗╠║\n╬╬╣╬\n╚╩╩═")?;
//! let (rules, limits) = (maze::Rules::default(), Limits::default());
//! let steps = maze::solve(&maze, &rules, &limits)?;
//! assert_eq!((steps.fixed, steps.shifting), (Outcome::Solved(6), Outcome::Solved(4)));
//!
//! let moves = maze::shortest_walk(&maze, &rules, &limits)?.solved().unwrap();
//! assert!(maze::verify(&maze, &rules, &moves).is_ok());
//! # Ok::<(), puzzlemill::Error>(())
//! ```

mod engine;
mod generate;
mod judge;
mod model;
pub(crate) mod options;
mod parse;
mod picture;
mod rules;
mod solve;
mod studies;
#[cfg(test)]
mod tests;

use self::engine::Search;
pub use self::engine::{Steps, Trap};
pub use self::generate::{Generator, Kind, generate};
pub use self::model::{Axis, Maze, Mix, Pattern, Rules, Shift};
pub use self::parse::{LAYOUT, parse};
pub use self::picture::frames::{Frame, Frames, frames};
pub use self::rules::verify;
pub use self::solve::{Answer, Solver};
pub use self::studies::family;
pub use self::studies::search::{Found, MazeSearch, PatternSearch, WorstMaze};
pub use self::studies::stress::{Comparison, Rank, Safety, Stress, StressReport, StressRow};
use crate::{Error, Limits, Outcome};

/// The maze of Infi's 2018 Christmas puzzle, by Infi (infi.nl).
pub const EXAMPLE: &str = include_str!("infi.txt");

/// The fewest steps with and without shifts. It fails only if the start or the exit is outside the maze.
///
/// ```
/// use puzzlemill::{Limits, maze};
///
/// let steps = maze::solve(&maze::parse(maze::EXAMPLE)?, &maze::Rules::default(), &Limits::default())?;
/// assert_eq!((steps.fixed.solved(), steps.shifting.solved()), (Some(44), Some(45)));
/// # Ok::<(), puzzlemill::Error>(())
/// ```
pub fn solve(maze: &Maze, rules: &Rules, limits: &Limits) -> Result<Steps, Error> {
    Ok(solve_all(std::slice::from_ref(maze), rules, limits)?.remove(0))
}

/// [`solve`] for each maze, on the calling thread. Given a hundred small mazes or more, it is several times as fast.
///
/// ```
/// use puzzlemill::{Limits, maze};
///
/// let mazes: Vec<_> = (0..100).map(|i| maze::generate(maze::Kind::Planted, 20, 20, 1, i)).collect::<Result<_, _>>()?;
/// let all = maze::solve_all(&mazes, &maze::Rules::default(), &Limits::default())?;
/// assert!(all.into_iter().all(|steps| steps.shifting.solved().is_some()));
/// # Ok::<(), puzzlemill::Error>(())
/// ```
pub fn solve_all(mazes: &[Maze], rules: &Rules, limits: &Limits) -> Result<Vec<Steps>, Error> {
    let grids: Vec<_> = mazes.iter().map(Maze::grid).collect();
    grids.iter().try_for_each(|grid| rules.check(grid.size))?;
    Ok(Search::new(rules, limits).both(&grids, &mut []))
}

/// A shortest walk through the shifting maze, one letter a step: `L`, `R`, `U`, `D`, or `W` for a wait. It fails only
/// if the start or the exit is outside the maze.
///
/// ```
/// use puzzlemill::{Limits, Outcome, maze};
///
/// let walk = maze::shortest_walk(&maze::parse("═╗\n║╝")?, &maze::Rules::default().with_pattern(".".parse()?), &Limits::default())?;
/// assert_eq!(walk, Outcome::Solved("RD".to_owned()));
/// # Ok::<(), puzzlemill::Error>(())
/// ```
pub fn shortest_walk(maze: &Maze, rules: &Rules, limits: &Limits) -> Result<Outcome<String>, Error> {
    rules.check(maze.grid().size)?;
    Ok(Search::new(rules, limits).walk(maze.grid()))
}

/// The fewest steps after which a walker who has made only legal moves can no longer reach the exit. It fails only if
/// the start or the exit is outside the maze.
///
/// ```
/// use puzzlemill::Limits;
/// use puzzlemill::maze::{self, Rules, Trap};
///
/// let (maze, limits) = (maze::parse(maze::EXAMPLE)?, Limits::default());
/// assert!(matches!(maze::first_trap(&maze, &Rules::default(), &limits)?, Trap::After(1..)));
/// assert_eq!(maze::first_trap(&maze, &Rules::default().with_wait(true), &limits)?, Trap::Safe);
/// # Ok::<(), puzzlemill::Error>(())
/// ```
pub fn first_trap(maze: &Maze, rules: &Rules, limits: &Limits) -> Result<Trap, Error> {
    rules.check(maze.grid().size)?;
    let search = Search::new(rules, limits);
    Ok(search.trap(maze.grid(), &search.shifting(&[maze.grid()])[0]))
}
