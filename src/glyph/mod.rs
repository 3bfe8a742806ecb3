//! The codewords of the game Structure: chain glyphs such as `DS`, `LA`, `JZ`, `SL` and `AJ` into `DSLAJZ`.
//!
//! The glyphs of a set are distinct and of one length. A codeword holds each exactly once, and each overlaps the
//! one before in all but its last character.
//!
//! ```
//! use puzzlemill::glyph::{self, Engine};
//! use puzzlemill::{Limits, Outcome};
//!
//! let set = glyph::parse("DS LA JZ SL AJ")?;
//! assert_eq!(glyph::solve(&set, Engine::Auto, &Limits::default()), Outcome::Solved("DSLAJZ".to_owned()));
//! assert!(glyph::verify(&set, "DSLAZJ").is_err());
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

pub use self::engine::Engine;
use self::engine::{Query, study};
pub use self::generate::{Generator, Kind, generate};
pub use self::model::GlyphSet;
pub use self::model::answer::Answer;
pub use self::parse::{LAYOUT, parse};
pub use self::rules::verify;
pub use self::solve::Solver;
pub use self::studies::{Guess, Guesser, Present};
use crate::{Limits, Outcome};

/// A tablet from the game.
pub const EXAMPLE: &str = "DS LA JZ SL AJ";

/// The first codeword in character order, digits coming before letters.
///
/// ```
/// use puzzlemill::{Limits, Outcome, glyph};
///
/// let solve = |text| glyph::solve(&glyph::parse(text).unwrap(), glyph::Engine::Auto, &Limits::default());
/// assert_eq!(solve("CTTA ACCA TACC GGCT GCTT TTAC"), Outcome::Solved("GGCTTACCA".to_owned()));
/// assert_eq!(solve("DS SL AJ JZ"), Outcome::Unsolvable);
/// ```
pub fn solve(set: &GlyphSet, engine: Engine, limits: &Limits) -> Outcome<String> {
    let found = study(set, &Query { engine, ..Query::default() }, &limits.start());
    Outcome::of(found.limit.map_or(Ok(found.word), Err))
}
