//! The guardian statues of *The Legend of Zelda: Twilight Princess*, on any board and with up to eight golems.
//!
//! Each time the player moves, every golem jumps: the same way, the opposite way, or a quarter turn from it.
//! The level is won when a golem stands on every goal.
//!
//! ```
//! use puzzlemill::{Limits, golem};
//!
//! let level = golem::parse(golem::EXAMPLE)?;
//! let moves = golem::solve(&level, &Limits::default()).solved().unwrap();
//! assert_eq!(moves.iter().map(|step| step.letter()).collect::<String>(), "LDUUURRDDDLU");
//! assert!(golem::verify(&level, &moves).is_ok());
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

use self::engine::Effort;
pub use self::generate::{Generator, Recipe, generate};
pub use self::model::start::Start;
pub use self::model::{Ground, Kind, Level, Move, Piece};
pub use self::parse::notation::parse_moves;
pub use self::parse::{LAYOUT, parse};
pub use self::rules::verify;
pub use self::solve::Solver;
pub use self::studies::{Exploration, Explorer};
use crate::{Limit, Limits, Outcome};

/// The level in the Sacred Grove.
pub const EXAMPLE: &str = "..#..\n.*O*.\n.....\n#.P.#\n#...#\n##S##\n";

/// A shortest solution, the same for every thread count. A large search runs on the current rayon pool.
///
/// ```
/// use puzzlemill::{Limits, Outcome, golem};
///
/// let solve = |text| golem::solve(&golem::parse(text).unwrap(), &Limits::default());
/// assert_eq!(solve("P.#\nS*."), Outcome::Solved(vec![golem::Move::Right]));
/// assert_eq!(solve("P.S#*"), Outcome::Unsolvable);
/// ```
pub fn solve(level: &Level, limits: &Limits) -> Outcome<Vec<Move>> {
    Outcome::of(Effort::on_pool(&limits.start()).solve(level))
}

/// The number of positions that can be reached in 0, 1, 2... moves and no fewer, playing on past wins.
///
/// ```
/// use puzzlemill::{Limits, golem};
///
/// let layers = golem::explore(&golem::parse(golem::EXAMPLE).unwrap(), &Limits::default())?;
/// assert_eq!(layers.iter().sum::<u64>(), 3868);
/// # Ok::<(), puzzlemill::Limit>(())
/// ```
pub fn explore(level: &Level, limits: &Limits) -> Result<Vec<u64>, Limit> {
    Ok(Effort::on_pool(&limits.start()).explore(level)?.layers)
}
