//! Benchmarks of the golem puzzle.

fn main() {}
