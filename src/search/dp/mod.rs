//! Layer-parallel bitmask DP over (visited set, last position): the Hamiltonian paths of a graph of up to 64 vertices.
//!
//! Paths are grown backwards, so a state `(S, v)` says that some path starts at `v` and covers just `S`. A walk
//! forwards through the finished states then never meets a dead end, and lists the paths in order. States are kept
//! in hashed layers while they are few, and in a table of one bit each once they are a fair share of all there
//! could be.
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

mod layers;
mod paths;
mod table;
#[cfg(test)]
mod tests;

use num_bigint::BigUint;

pub(crate) use self::layers::{Carry, Keep, Layer, State, Steps, Weight, sweep, sweep_with};
pub use self::paths::Paths;
use self::paths::Suffixes;
use self::table::Table;
use crate::bits::members;
use crate::limit::Budget;
use crate::{Error, Limit, Limits};

/// A directed graph of 1 to 64 vertices.
#[derive(Clone, Debug)]
pub struct Graph {
    /// Each vertex's successors, in the order in which paths are listed.
    order: Vec<Vec<u8>>,
    successors: Vec<u64>,
    predecessors: Vec<u64>,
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
        if !(1..=Self::MAX_VERTICES).contains(&size) {
            return Err(Error::new(format!("a graph has 1 to {} vertices", Self::MAX_VERTICES)));
        }
        let mut graph = Self { order: vec![Vec::new(); size], successors: vec![0; size], predecessors: vec![0; size] };
        for (from, list) in lists.into_iter().enumerate() {
            for to in list {
                if to >= size {
                    return Err(Error::new(format!("vertex {from} leads to {to}, but there are only {size}")));
                }
                if to != from && graph.successors[from] >> to & 1 == 0 {
                    graph.order[from].push(to as u8);
                    graph.successors[from] |= 1 << to;
                    graph.predecessors[to] |= 1 << from;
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

    fn size(&self) -> usize {
        self.order.len()
    }

    fn everything(&self) -> u64 {
        u64::MAX >> (64 - self.size())
    }
}

impl Steps for Graph {
    fn starts(&self, mut visit: impl FnMut(State)) {
        let sources = self.predecessors.iter().filter(|&&before| before == 0).count();
        let sinks = members(self.everything()).fold(0u64, |sinks, v| sinks | u64::from(self.successors[v] == 0) << v);
        if sources <= 1 && sinks.count_ones() <= 1 {
            let ends = if sinks == 0 { self.everything() } else { sinks };
            members(ends).for_each(|end| visit(State { visited: 1 << end, last: end as u8 }));
        }
    }

    #[inline]
    fn steps(&self, _: usize, State { visited, last }: State, mut visit: impl FnMut(State)) {
        let choices = self.predecessors[usize::from(last)] & !visited;
        // A vertex that has no other successor left must be taken now.
        let forced =
            members(choices).fold(0u64, |forced, v| forced | u64::from(self.successors[v] & !visited == 0) << v);
        if forced.count_ones() <= 1 {
            let choices = if forced == 0 { choices } else { forced };
            members(choices).for_each(|v| visit(State { visited: visited | 1 << v, last: v as u8 }));
        }
    }
}
