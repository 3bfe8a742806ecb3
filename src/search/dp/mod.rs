//! Layer-parallel bitmask DP over (visited set, last position): the Hamiltonian paths of a graph of up to 64 vertices.
//!
//! Paths are grown backwards, so a state `(S, v)` says that some path starts at `v` and covers just `S`. A walk
//! forwards through the finished states then never meets a dead end, and lists the paths in order. States are kept
//! in hashed layers while they are few, and in a table of one bit each once they are a fair share of all there
//! could be.
//!
//! ```text
//! 0 -> 1 -> 2 and 0 -> 2     ({2}, 2)  gives  ({1,2}, 1)  gives  ({0,1,2}, 0)
//!                            ({0,2}, 0) is never made: 1 has no other successor left, so it must be taken first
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

mod graph;
mod layers;
mod paths;
mod table;
#[cfg(test)]
mod tests;

use num_bigint::BigUint;

pub use self::graph::Graph;
pub(crate) use self::layers::{Carry, Keep, State, Steps, Weight, sweep, sweep_with};
pub use self::paths::Paths;
use self::paths::Suffixes;
use self::table::Table;
use crate::limit::Budget;
use crate::{Limit, Limits};

impl Graph {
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
        let table_bytes = Table::bytes(self.size()).filter(|&bytes| budget.check_memory(bytes).is_ok());
        // A hashed state costs some ten times what a set of the table does, in time as in memory. So once the layers
        // have grown to the table's size, the table is the quicker way, and starting over at most doubles the work.
        let layers = sweep::<()>(self, self.size() - 1, Keep::All, &budget.capped(table_bytes.unwrap_or(u64::MAX)));
        let suffixes = match layers {
            Err(Limit::MEMORY) if table_bytes.is_some() => Suffixes::Table(Table::fill(self, budget)?),
            layers => Suffixes::Layers(layers?),
        };
        Ok(Paths::new(self, suffixes))
    }

    pub(crate) fn count_within(&self, budget: &Budget) -> Result<BigUint, Limit> {
        fn total<W: Weight>(graph: &Graph, budget: &Budget) -> Result<W, Limit> {
            Ok(sweep::<W>(graph, graph.size() - 1, Keep::Last, budget)?[0].total())
        }
        match total::<u64>(self, budget)? {
            u64::MAX => total(self, budget),
            count => Ok(count.into()),
        }
    }
}
