//! Benchmarks of the glyph puzzle.

fn main() {}
