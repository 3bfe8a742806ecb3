//! The golem puzzle.
