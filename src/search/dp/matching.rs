//! Finds the arcs, starts and ends that a path through all the vertices may have.
//!
//! Add a hub that leads to every vertex, and to which every vertex leads. A path then closes into a cycle, which
//! matches each vertex to a successor of its own. So without such a perfect matching there is no path, and an arc
//! that is in none of them is in no path. The hub's arcs that remain are the possible starts and ends.
//!
//! Given one perfect matching, let `u` *point to* `w` if `u` has an arc to the successor that `w` holds. That arc is
//! in some perfect matching just if `w` points back to `u`, by any number of steps: each vertex round that cycle can
//! take the next one's successor. This is the decomposition of Dulmage and Mendelsohn.

use super::Graph;
use super::suffixes::Arcs;
use crate::bits::members;

const HUB: usize = Graph::MAX_VERTICES;
const NOBODY: u8 = u8::MAX;

/// The arcs that some perfect matching has, or `None` if there is no such matching.
pub(super) fn usable_arcs(graph: &Graph) -> Option<Arcs> {
    let (size, everything) = (graph.size(), graph.everything());
    let mut matching = Matching { graph, holders: [NOBODY; HUB], free: everything, tried: 0 };
    // The hub takes a successor, and the one vertex that is then left without takes the hub.
    let mut end = None;
    for vertex in std::iter::once(HUB).chain(0..size) {
        matching.tried = 0;
        if !matching.augment(vertex) && end.replace(vertex).is_some() {
            return None;
        }
    }
    let (end, holders) = (end?, matching.holders.map(usize::from));
    let start = holders.iter().position(|&holder| holder == HUB)?;

    // `reach` has the vertices that each points to without the hub, by any number of steps. Every vertex has an arc to
    // the hub, and so points to `end`.
    let (mut reach, mut reach_hub) = ([0u64; HUB], 0u64);
    for (vertex, &successors) in graph.successors[..size].iter().enumerate() {
        let others = members(successors & !(1 << start));
        reach[vertex] = others.fold(1 << vertex | 1 << end, |reach, to| reach | 1 << holders[to]);
        reach_hub |= (successors >> start & 1) << vertex;
    }
    for via in 0..size {
        let beyond = reach[via];
        reach[..size].iter_mut().for_each(|reach| *reach |= beyond & (*reach >> via & 1).wrapping_neg());
    }
    let with_hub = members(everything).fold(0, |set, vertex| set | u64::from(reach[vertex] & reach_hub != 0) << vertex);
    // The hub points to every vertex, so those that point back to it share its cycles, and no others do.
    let cycles_with = |from: usize, holder: usize| match (with_hub >> from & 1 == 1, holder == HUB) {
        (true, true) => true,
        (true, false) => with_hub >> holder & 1 == 1,
        (false, true) => false,
        (false, false) => reach[holder] >> from & 1 == 1,
    };

    let mut arcs = Arcs { successors: [0; HUB], predecessors: [0; HUB], starts: 0, ends: 0, everything };
    for vertex in 0..size {
        for to in members(graph.successors[vertex]).filter(|&to| cycles_with(vertex, holders[to])) {
            arcs.successors[vertex] |= 1 << to;
            arcs.predecessors[to] |= 1 << vertex;
        }
        arcs.starts |= u64::from(vertex == start || with_hub >> holders[vertex] & 1 == 1) << vertex;
        arcs.ends |= u64::from(cycles_with(vertex, end)) << vertex;
    }
    Some(arcs)
}

struct Matching<'a> {
    graph: &'a Graph,
    /// For each vertex, the vertex whose successor it is.
    holders: [u8; HUB],
    /// The vertices that have no holder.
    free: u64,
    /// The vertices that the current search has asked for.
    tried: u64,
}

impl Matching<'_> {
    /// Finds a successor for `vertex`, if need be by moving its holder on to another.
    fn augment(&mut self, vertex: usize) -> bool {
        let choices = if vertex == HUB { self.graph.everything() } else { self.graph.successors[vertex] };
        let mut found = members(choices & self.free).next();
        while let Some(to) = members(choices & !self.tried).next().filter(|_| found.is_none()) {
            self.tried |= 1 << to;
            found = self.augment(self.holders[to].into()).then_some(to);
        }
        found.inspect(|&to| (self.holders[to], self.free) = (vertex as u8, self.free & !(1 << to))).is_some()
    }
}
