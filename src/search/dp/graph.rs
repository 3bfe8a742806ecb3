//! A graph as bit masks, and the steps that grow its paths backwards.

use super::layers::{State, Steps};
use crate::Error;
use crate::bits::members;

/// A directed graph of 1 to 64 vertices.
#[derive(Clone, Debug)]
pub struct Graph {
    /// Each vertex's successors, in the order in which paths are listed.
    pub(super) order: Vec<Vec<u8>>,
    pub(super) successors: Vec<u64>,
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

    pub(super) fn size(&self) -> usize {
        self.order.len()
    }

    pub(super) fn everything(&self) -> u64 {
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
