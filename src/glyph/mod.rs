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

mod corpus;
mod dp;
pub(crate) mod draw;
pub(crate) mod generate;
mod graph;
pub(crate) mod guess;
mod guesser;
mod judge;
mod key;
mod obstacle;
pub(crate) mod rules;
pub(crate) mod set;
mod solver;
pub(crate) mod study;
#[cfg(test)]
mod tests;
pub(crate) mod trail;

pub use self::corpus::Generator;
pub use self::generate::{Kind, generate};
pub use self::guesser::{Guess, Guesser, Present};
pub use self::rules::verify;
pub use self::set::{GlyphSet, parse};
pub use self::solver::{Answer, Solver};
use self::study::{Query, study};
use crate::{Limits, Outcome};

/// A tablet from the game.
pub const EXAMPLE: &str = "DS LA JZ SL AJ";

/// How to search. Every engine gives the same codeword.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Engine {
    /// The fastest for the set. That is [`Engine::Trail`] at every size measured.
    #[default]
    Auto,
    /// The codeword as an Eulerian trail, in linear time.
    Trail,
    /// The bitmask DP of [`crate::search::dp`], over up to 64 glyphs.
    Dp,
}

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
    let findings = study(set, &Query { engine, ..Query::default() }, &limits.start());
    Outcome::of(findings.limit.map_or(Ok(findings.word), Err))
}
