//! Solves game puzzles in bulk, exactly and fast.
//!
//! Each puzzle has a module with the same four verbs: `parse`, `solve`, `verify` and `generate`. A search ends in
//! an [`Outcome`]: an answer, a proof that there is none, or the [`Limit`] that stopped it. [`search`] holds the two
//! parallel searches, for puzzles of your own. Parallel work runs on the current rayon pool.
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

pub mod clock;
pub mod glyph;
pub mod golem;
pub mod maze;
pub mod search;
pub mod world;

mod batch;
mod bits;
mod cli;
mod draw;
mod error;
mod outcome;
mod random;
mod simd;
mod size;
#[cfg(test)]
mod testing;
mod text;

/// The binary's entry point, and no part of the library's interface.
#[doc(hidden)]
pub use cli::run_command;
pub use error::Error;
pub use outcome::{Limit, Limits, Outcome};
