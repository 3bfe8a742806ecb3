//! Benchmarks of the clock.

fn main() {}
