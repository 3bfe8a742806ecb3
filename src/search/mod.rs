//! Two parallel searches that know no puzzle.

pub mod bfs;
pub mod dp;
