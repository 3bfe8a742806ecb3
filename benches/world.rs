//! Benchmarks of the world puzzle.

fn main() {}
