//! Counts the solvable clocks of a size without solving them one at a time.
//!
//! Values are fixed one position after another, as a tree. Three things make its leaves few and cheap:
//!
//! - The last three positions are never fixed. All their values at once are the bits of a `Cube`.
//! - Symmetries of the ring keep a clock solvable, so only the least clock of each orbit is visited (`symmetry`).
//! - Each node keeps the ways in which its fixed positions can be chained, and its children extend them (`chains`).
//!
//! So at size 13 a leaf such as `1 1 2 5 3 3 6 2 4 4 ? ? ?` decides 216 clocks, and each stands for up to 156.
//! `solvable` only asks whether a clock has a solution, and `solutions` counts them.
//!
//! For a unit u modulo N, a symmetry moves position i to ui + c and turns value v into ±uv. Each least clock is weighted
//! by the size of its orbit, and a run fails unless the weights add up to (N/2)^N. A chaining is one 64-bit word, which
//! is what limits N to 16.
//!
//! The work is cut into *units*: the surviving prefixes of a fixed length, in a fixed shuffled order. Shard K of N takes
//! every N-th unit, so shards cost alike.

mod chains;
mod checkpoint;
mod cube;
mod report;
mod run;
mod solutions;
mod solvable;
mod symmetry;
#[cfg(test)]
mod tests;
mod tree;

pub(crate) use self::report::Censuses;
pub use self::report::{CensusTotals, SolutionCensus};
pub use self::run::Census;

pub(crate) const MAX_SIZE: usize = 16;

/// The measurements of the dial. Throughout the census a value `v` is held as `v - 1`.
#[derive(Clone, Copy)]
struct Ring {
    size: usize,
    values: usize,
    /// The positions that the tree fixes. The others are the cube's axes.
    fixed: usize,
}

impl Ring {
    /// The value that leads from one position to another.
    #[inline(always)]
    fn value_between(self, from: usize, to: usize) -> usize {
        let gap = from.abs_diff(to);
        gap.min(self.size - gap).wrapping_sub(1)
    }

    /// The value that leads from one position to each other.
    fn values_from(self, from: usize) -> [u8; MAX_SIZE] {
        std::array::from_fn(|to| if to < self.size { self.value_between(from, to) as u8 } else { 0 })
    }
}
