//! Frontier-parallel breadth-first search.
