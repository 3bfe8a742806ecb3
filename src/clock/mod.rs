//! The clock of Final Fantasy XIII-2: from a position of value v, move v places either way, and visit each once.
//!
//! Positions count from 0, clockwise from the top.
//!
//! ```
//! use puzzlemill::Limits;
//! use puzzlemill::clock::{self, Engine, Kind};
//!
//! let clock = clock::generate(10_000, Kind::Planted, 1, 0)?;
//! let path = clock::solve(&clock, Engine::Auto, &Limits::default()).solved().unwrap();
//! clock::verify(&clock, &path)?;
//! # Ok::<(), puzzlemill::Error>(())
//! ```

mod engine;
mod export;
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

pub use self::engine::Engine;
use self::engine::moves::Moves;
pub use self::engine::proof::explain;
pub use self::export::{Notation, export};
pub use self::generate::pack::Pack;
pub use self::generate::{Generator, Kind, generate};
pub use self::judge::proof::{Proof, verify_proof};
pub use self::model::Clock;
pub use self::model::labels::Labels;
pub use self::parse::{LAYOUT, parse};
pub use self::rules::{Direction, direction, verify};
pub use self::solve::{Answer, Solver};
pub use self::studies::*;
pub use crate::batch::Luck;
use crate::{BigUint, Limit, Limits, Outcome};

/// A clock from the game.
pub const EXAMPLE: &str = "2 2 1 1 3 2";

/// Finds a path. Up to 26 positions, [`Engine::Auto`] gives the first one: lowest start, then clockwise before
/// counter-clockwise.
///
/// ```
/// use puzzlemill::clock::{self, Engine};
/// use puzzlemill::{Limits, Outcome};
///
/// let solve = |text| clock::solve(&clock::parse(text).unwrap(), Engine::Auto, &Limits::default());
/// assert_eq!(solve("2 2 1 1 3 2"), Outcome::Solved(vec![0, 2, 3, 4, 1, 5]));
/// assert_eq!(solve("2 2 2 2"), Outcome::Unsolvable);
/// ```
pub fn solve(clock: &Clock, engine: Engine, limits: &Limits) -> Outcome<Vec<usize>> {
    Outcome::of(engine.find(&Moves::of(clock), &limits.start())).map(widen)
}

/// The number of distinct paths.
///
/// ```
/// use puzzlemill::{Limits, clock};
/// assert_eq!(clock::count(&clock::parse("2 2 1 1 3 2")?, Default::default(), &Limits::default()), Ok(3));
/// # Ok::<(), puzzlemill::Error>(())
/// ```
///
/// # Errors
/// The limit that was reached, which may be that the number needs [`count_wide`].
pub fn count(clock: &Clock, engine: Engine, limits: &Limits) -> Result<u64, Limit> {
    const TOO_MANY: Limit = Limit::new("the count does not fit in 64 bits; use count_wide");
    u64::try_from(count_wide(clock, engine, limits)?).map_err(|_| TOO_MANY)
}

/// The number of distinct paths, however large.
///
/// ```
/// use puzzlemill::{Limits, clock};
/// let count = clock::count_wide(&clock::parse("2 2 1 1 3 2")?, Default::default(), &Limits::default());
/// assert_eq!(count, Ok(3u8.into()));
/// # Ok::<(), puzzlemill::Error>(())
/// ```
///
/// # Errors
/// The limit that was reached.
pub fn count_wide(clock: &Clock, engine: Engine, limits: &Limits) -> Result<BigUint, Limit> {
    engine.count_wide(&Moves::of(clock), &limits.start())
}

/// The positions at which a solution starts, lowest first.
///
/// ```
/// use puzzlemill::{Limits, clock};
/// assert_eq!(clock::starts(&clock::parse("2 2 1 1 3 2")?, Default::default(), &Limits::default()), Ok(vec![0]));
/// # Ok::<(), puzzlemill::Error>(())
/// ```
///
/// # Errors
/// The limit that was reached.
pub fn starts(clock: &Clock, engine: Engine, limits: &Limits) -> Result<Vec<usize>, Limit> {
    engine.starts(&Moves::of(clock), &limits.start())
}

/// The chance of winning by random play. It visits every solution.
///
/// ```
/// use puzzlemill::{Limits, clock};
/// let luck = clock::luck(&clock::parse("1 1 1")?, Default::default(), &Limits::default());
/// assert_eq!(luck.map(|luck| luck.to_f64()), Ok(1.0));
/// # Ok::<(), puzzlemill::Error>(())
/// ```
///
/// # Errors
/// The limit that was reached.
pub fn luck(clock: &Clock, engine: Engine, limits: &Limits) -> Result<Luck, Limit> {
    Ok(engine.chances(&Moves::of(clock), &limits.start())?.luck(clock.size()))
}

/// Up to `most` of the paths, sorted: lowest start, then clockwise before counter-clockwise.
///
/// ```
/// use puzzlemill::{Limits, clock};
/// let paths = clock::paths(&clock::parse("1 1")?, Default::default(), 100, &Limits::default());
/// assert_eq!(paths, Ok(vec![vec![0, 1], vec![1, 0]]));
/// # Ok::<(), puzzlemill::Error>(())
/// ```
///
/// # Errors
/// The limit that was reached.
pub fn paths(clock: &Clock, engine: Engine, most: usize, limits: &Limits) -> Result<Vec<Vec<usize>>, Limit> {
    Ok(engine.list(&Moves::of(clock), most, &limits.start())?.paths.into_iter().map(widen).collect())
}

pub(crate) fn widen(path: Vec<u32>) -> Vec<usize> {
    path.into_iter().map(|position| position as usize).collect()
}
