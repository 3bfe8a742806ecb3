//! Benchmarks of the maze puzzle.

fn main() {}
