//! The maze puzzle.
