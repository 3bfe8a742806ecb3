//! The world puzzle.
