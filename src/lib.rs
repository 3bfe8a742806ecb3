//! Solves game puzzles in bulk, exactly and fast.
//!
//! Each puzzle has a module with the same four verbs: `parse`, `solve`, `verify` and `generate`. A search ends in
//! an [`Outcome`]: an answer, a proof that there is none, or the [`Limit`] that stopped it. [`batch`] does the same
//! for whole corpora, on all cores. [`search`] holds the two parallel searches, for puzzles of your own.
//!
//! ```
//! use puzzlemill::{Limits, Outcome, clock};
//!
//! let clock = clock::parse("2 2 1 1 3 2")?;
//! let path = vec![0, 2, 3, 4, 1, 5];
//! assert!(clock::verify(&clock, &path).is_ok());
//! assert_eq!(clock::solve(&clock, clock::Engine::Auto, &Limits::default()), Outcome::Solved(path));
//! # Ok::<(), puzzlemill::Error>(())
//! ```

pub mod batch;
mod bits;
mod cancel;
mod catalogue;
pub mod clock;
mod error;
pub mod glyph;
pub mod golem;
mod limit;
pub mod maze;
mod outcome;
mod picture;
mod random;
pub mod search;
mod simd;
mod size;
mod sort;
mod table;
#[cfg(test)]
mod testing;
mod text;
pub mod verb;
pub mod world;

pub use cancel::Cancel;
pub use catalogue::{PUZZLES, REPORTS, TOOLS, find_verb};
pub use error::Error;
pub use limit::{Budget, Limit, Limits};
pub use num_bigint::BigUint;
pub use outcome::Outcome;
pub use picture::{Medium, Pen};
pub use random::Rng;
pub use simd::Vectors;
pub use size::{Size, Sizes};
pub use text::{name_settings, printable};

/// The pages of the manual that have Rust in them, so that it is compiled.
#[cfg(doctest)]
#[doc = include_str!("../docs/clock.md")]
#[doc = include_str!("../docs/glyph.md")]
#[doc = include_str!("../docs/golem.md")]
#[doc = include_str!("../docs/library.md")]
#[doc = include_str!("../docs/world.md")]
struct Manual;
