//! Layer-parallel bitmask DP over (visited set, last position): the Hamiltonian paths of a graph of up to 64 vertices.
//!
//! A matching test first drops the arcs, starts and ends that no path can have. Paths are then grown backwards, a
//! vertex a layer, and those that cover the same set and can go on in the same ways are merged. A walk forwards through
//! the finished states never meets a dead end, and lists the paths in order. States are kept in hashed layers, which
//! threads share. A listing moves to a table of one bit a state once they are a fair share of all there could be. It tries a
//! depth-first form of the same DP first, which is quicker while the states are few, and counts the paths as it goes.
//!
//! ```text
//! 0 -> 1 -> 2 and 0 -> 2     0 -> 2 is dropped, since it would leave both 0 and 1 without a predecessor
//!                            the suffix {2}, which 1 may precede, gives {1,2}, which 0 may precede, and then {0,1,2}
//! ```
//!
//! ```
//! use puzzlemill::Limits;
//! use puzzlemill::search::dp::Graph;
//!
//! // A ring of three that may be walked either way.
//! let ring = Graph::new([[1, 2], [2, 0], [0, 1]])?;
//! assert_eq!(ring.count_paths(&Limits::default())?, 6u8.into());
//! assert_eq!(ring.paths(&Limits::default())?.next(), Some(vec![0, 1, 2]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod count;
mod layers;
mod matching;
mod memo;
mod paths;
mod suffixes;
mod table;
#[cfg(test)]
mod tests;

use std::marker::PhantomData;

use num_bigint::BigUint;
use smallvec::SmallVec;

pub(crate) use self::count::Count;
pub(crate) use self::layers::{Keep, Walks, sweep};
use self::matching::usable_arcs;
use self::memo::Memo;
pub use self::paths::Paths;
use self::paths::Suffixes;
use self::suffixes::{Counting, Grower};
use self::table::Table;
use crate::error::ensure;
use crate::limit::Budget;
use crate::{Error, Limit, Limits};

/// Past this size the depth-first form leaves the cache, and layers are quicker.
const MOST_MEMO_BYTES: u64 = 4 << 20;

/// A directed graph of 1 to 64 vertices.
#[derive(Clone, Debug)]
pub struct Graph {
    /// Each vertex's successors, in the order in which paths are listed.
    order: Vec<SmallVec<[u8; 16]>>,
    successors: Vec<u64>,
}

impl Graph {
    /// The most vertices that a graph may have.
    pub const MAX_VERTICES: usize = 64;

    /// Takes the successors of each vertex in turn. Loops and repeats are dropped, since no path can use them.
    ///
    /// # Errors
    /// If there are no vertices or too many, or a successor is no vertex.
    pub fn new(successors: impl IntoIterator<Item = impl IntoIterator<Item = usize>>) -> Result<Self, Error> {
        let lists: Vec<_> = successors.into_iter().take(Self::MAX_VERTICES + 1).collect();
        let size = lists.len();
        ensure!((1..=Self::MAX_VERTICES).contains(&size), "a graph has 1 to {} vertices", Self::MAX_VERTICES);
        let mut graph = Self { order: Vec::with_capacity(size), successors: vec![0; size] };
        for (from, list) in lists.into_iter().enumerate() {
            graph.order.push(SmallVec::new());
            for to in list {
                ensure!(to < size, "vertex {from} leads to {to}, but there are only {size}");
                if to != from && graph.successors[from] >> to & 1 == 0 {
                    graph.order[from].push(to as u8);
                    graph.successors[from] |= 1 << to;
                }
            }
        }
        Ok(graph)
    }

    /// Every path through all the vertices, lazily: lowest start first, then by the order of the successors.
    ///
    /// # Errors
    /// The limit that was reached.
    pub fn paths(&self, limits: &Limits) -> Result<Paths<'_>, Limit> {
        self.paths_within(&limits.start())
    }

    /// The number of paths through all the vertices.
    ///
    /// # Errors
    /// The limit that was reached.
    pub fn count_paths(&self, limits: &Limits) -> Result<BigUint, Limit> {
        self.count_within(&limits.start())
    }

    pub(crate) fn paths_within(&self, budget: &Budget) -> Result<Paths<'_>, Limit> {
        let Some(arcs) = usable_arcs(self) else { return Ok(Paths::new(self, Suffixes::None)) };
        let table_bytes = Table::bytes(self.size()).filter(|&bytes| budget.check_memory(bytes).is_ok());
        // A hashed state costs several times what a set of the table does, in time as in memory. So once the layers
        // have grown to the table's size, the table is the quicker way, and starting over at most doubles the work.
        let most_bytes = table_bytes.map_or(u64::MAX, |bytes| bytes.max(16 << 10));
        budget.check_time()?;
        if let Some(memo) = Memo::fill(&arcs, &budget.capped(most_bytes.min(MOST_MEMO_BYTES))) {
            return Ok(Paths::new(self, Suffixes::Memo(Box::new(memo))));
        }
        let layers = sweep(&Grower::new(arcs), self.size() - 1, Keep::All, &budget.capped(most_bytes));
        let suffixes = match layers {
            Err(Limit::MEMORY) if table_bytes.is_some() => Suffixes::Table(Table::fill(self, budget)?),
            layers => Suffixes::Layers(layers?),
        };
        Ok(Paths::new(self, suffixes))
    }

    pub(crate) fn count_within(&self, budget: &Budget) -> Result<BigUint, Limit> {
        let Some(arcs) = usable_arcs(self) else { return Ok(BigUint::ZERO) };
        // A count needs no order, and a clock's paths pass through fewer states when they are grown forwards.
        let grower = Grower::new(arcs.reversed());
        match self.count_as::<u64>(&grower, budget)? {
            u64::MAX => self.count_as(&grower, budget),
            count => Ok(count.into()),
        }
    }

    fn count_as<C: Count>(&self, grower: &Grower, budget: &Budget) -> Result<C, Limit> {
        let last = sweep(&Counting::<C>(grower, PhantomData), self.size(), Keep::Last, budget)?;
        Ok(last[0].get((self.everything(), 0)).cloned().unwrap_or_default())
    }

    fn size(&self) -> usize {
        self.order.len()
    }

    fn everything(&self) -> u64 {
        u64::MAX >> (64 - self.size())
    }
}
