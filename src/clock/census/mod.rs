//! Counts the solvable clocks of a size.
