//! The structure method for up to 64 positions, on bit masks and without backtracking.
//!
//! Give each vertex but the start one of its edges, and one edge is left over: the end of the path. Hand that edge to
//! one of its vertices and the edge that was there is evicted to its own other vertex, as in cuckoo hashing. Going on
//! so passes through every choice of end and direction in that component, one step each, and comes back to the
//! beginning. The rings of the other components are reversed in Gray-code order between such walks.

use super::links::{Links, Plain};
use crate::clock::moves::{SmallMoves, SmallPath, members};
use crate::simd::Simd;

/// Each ring doubles the walks. Past this many, the general method is quicker, since it prunes.
const MOST_RINGS: usize = 8;

/// The clock has too many rings for this method.
pub(in crate::clock) struct TooRegular;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::clock) enum Wanted {
    Any,
    /// Lowest start, then clockwise before counter-clockwise.
    First,
}

pub(in crate::clock) fn find(moves: &SmallMoves, wanted: Wanted, simd: Simd) -> Result<Option<SmallPath>, TooRegular> {
    simd.run(
        #[inline(always)]
        || {
            #[cfg(target_arch = "x86_64")]
            if let Some(links) = super::links::Wide::new(simd) {
                return find_with(moves, wanted, links);
            }
            find_with(moves, wanted, Plain::new(moves.size))
        },
    )
}

/// The positions at which a path could start, going by the components alone.
pub(in crate::clock) fn starts(moves: &SmallMoves, entries: &[u64; 64]) -> u64 {
    Peeled::new(moves, entries).map_or(0, |peeled| peeled.starts)
}

/// For each vertex, the edge that points at it, which is the position visited before it, and that edge's other vertex.
#[derive(Clone)]
struct Seats {
    edge: [u8; 64],
    parent: [u8; 64],
}

/// An edge with no seat, on its way from one of its vertices to the other.
#[derive(Clone, Copy)]
struct Evicted {
    edge: u8,
    from: u8,
    to: u8,
}

impl Seats {
    #[inline(always)]
    fn seat(&mut self, Evicted { edge, from, to }: Evicted) -> Evicted {
        let at = usize::from(to & 63);
        let (edge, parent) =
            (std::mem::replace(&mut self.edge[at], edge), std::mem::replace(&mut self.parent[at], from));
        Evicted { edge, from: to, to: parent }
    }

    /// Seats `first`, and those that it evicts, up to the one that lands on `last`.
    #[inline(always)]
    fn shift(&mut self, first: Evicted, last: u8) {
        let mut moving = self.seat(first);
        while moving.from != last {
            moving = self.seat(moving);
        }
    }

    #[inline(always)]
    fn reverse_ring(&mut self, vertex: usize) {
        self.shift(Evicted { edge: self.edge[vertex], from: vertex as u8, to: self.parent[vertex] }, vertex as u8);
    }
}

/// What is left once each vertex with only one edge has been given it, again and again.
struct Peeled {
    seats: Seats,
    core: u64,
    core_edges: u64,
    /// The vertex of the tree component that was left with no edge.
    root: Option<u8>,
    starts: u64,
}

#[inline(always)]
fn other_end(moves: &SmallMoves, edge: usize, vertex: usize) -> usize {
    let [ahead, behind] = moves.targets(edge);
    ahead ^ behind ^ vertex
}

impl Peeled {
    /// None if there are two trees.
    #[inline(always)]
    fn new(moves: &SmallMoves, entries: &[u64; 64]) -> Option<Self> {
        let is_single = |set: u64| set & set.wrapping_sub(1) == 0;
        let (mut queue, mut queued, mut bare) = ([0u8; 128], 0, 0);
        for (vertex, &edges) in entries[..moves.size].iter().enumerate() {
            queue[queued & 127] = vertex as u8;
            queued += usize::from(is_single(edges));
            bare += usize::from(edges == 0);
        }
        if bare > 1 {
            return None;
        }
        let mut seats = Seats { edge: [0; 64], parent: [0; 64] };
        let (mut core, mut core_edges, mut roots, mut done) = (moves.everywhere(), moves.everywhere(), 0u64, 0);
        while done < queued {
            let vertex = usize::from(queue[done & 127] & 63);
            let own = entries[vertex] & core_edges;
            (core, core_edges, done) = (core ^ 1 << vertex, core_edges ^ own, done + 1);
            roots |= u64::from(own == 0) << vertex;
            let edge = own.trailing_zeros() as usize;
            let parent = if own == 0 { vertex } else { other_end(moves, edge, vertex) };
            (seats.edge[vertex], seats.parent[vertex]) = (edge as u8, parent as u8);
            let left = entries[parent] & core_edges;
            queue[queued & 127] = parent as u8;
            queued += usize::from(left != 0 && is_single(left));
        }
        if !is_single(roots) {
            return None;
        }
        let grow = |tree: u64, &vertex: &u8| tree | (tree >> seats.parent[usize::from(vertex & 63)] & 1) << vertex;
        let starts = if roots == 0 { moves.everywhere() } else { queue[..queued].iter().rev().fold(roots, grow) };
        Some(Self { seats, core, core_edges, root: members(roots).next().map(|root| root as u8), starts })
    }

    /// Seats the core's edges along trails. Returns one vertex of each ring that this closes, and leaves the edge that
    /// is over, if there is a tree, in `core_edges`.
    #[inline(always)]
    fn seat_core(&mut self, moves: &SmallMoves, entries: &[u64; 64]) -> u64 {
        let (mut unseated, mut rings) = (self.core, 0);
        while let Some(first) = members(unseated).next() {
            let (mut vertex, mut length) = (first, 0);
            while unseated >> vertex & 1 == 1 {
                let edge = (entries[vertex] & self.core_edges).trailing_zeros() as usize & 63;
                let parent = other_end(moves, edge, vertex);
                (self.seats.edge[vertex], self.seats.parent[vertex]) = (edge as u8, parent as u8);
                (unseated, self.core_edges) = (unseated ^ 1 << vertex, self.core_edges ^ 1 << edge);
                (vertex, length) = (parent, length + 1);
            }
            rings |= u64::from(vertex == first && length > 1) << first;
        }
        rings
    }
}

#[inline(always)]
fn find_with(moves: &SmallMoves, wanted: Wanted, mut links: impl Links) -> Result<Option<SmallPath>, TooRegular> {
    let entries = moves.entries();
    let Some(mut peeled) = Peeled::new(moves, &entries) else { return Ok(None) };
    let all_rings = peeled.seat_core(moves, &entries);
    if all_rings.count_ones() as usize > MOST_RINGS {
        return Err(TooRegular);
    }
    for start in members(peeled.starts) {
        // The start holds a loop of its own, which sends back any edge that comes to it.
        let pin = Evicted { edge: start as u8, from: start as u8, to: start as u8 };
        let (mut seats, mut changeable) = (peeled.seats.clone(), peeled.core);
        let first = if let Some(root) = peeled.root {
            seats.shift(pin, root);
            let edge = peeled.core_edges.trailing_zeros() as usize;
            let [from, to] = moves.targets(edge);
            Evicted { edge: edge as u8, from: from as u8, to: to as u8 }
        } else {
            let mut vertex = start;
            while changeable >> vertex & 1 == 0 {
                (changeable, vertex) = (changeable | 1 << vertex, seats.parent[vertex & 63].into());
            }
            seats.seat(pin)
        };
        links.load(&seats.edge, moves.everywhere() & !changeable, start as u8);
        if links.has_loop() {
            continue;
        }
        let (mut best, mut rings, mut walks): (Option<(u64, SmallPath)>, _, u32) = (None, all_rings, 0);
        loop {
            links.load(&seats.edge, moves.everywhere(), start as u8);
            let (before, mut moving, mut changed) = (seats.edge, first, 0u64);
            loop {
                if links.is_path_to(moving.edge) {
                    let path = trace(&seats.edge, moving.edge, moves.size);
                    if wanted == Wanted::Any {
                        return Ok(Some(path));
                    }
                    let rank = rank(moves, &path);
                    best = best.filter(|&(least, _)| least <= rank).or(Some((rank, path)));
                }
                let at = usize::from(moving.to & 63);
                links.set(at, moving.edge);
                changed = changed & !(1 << at) | u64::from(moving.edge != before[at]) << at;
                rings &= !(1 << at);
                moving = seats.seat(moving);
                if changed == 0 && moving.to == first.to {
                    break;
                }
            }
            walks += 1;
            let Some(ring) = members(rings).nth(walks.trailing_zeros() as usize) else { break };
            seats.reverse_ring(ring);
        }
        if let Some((_, path)) = best {
            return Ok(Some(path));
        }
    }
    Ok(None)
}

#[inline(always)]
fn trace(previous: &[u8; 64], end: u8, size: usize) -> SmallPath {
    let (mut path, mut at) = ([0; 64], end);
    for step in path[..size].iter_mut().rev() {
        (*step, at) = (at, previous[usize::from(at & 63)]);
    }
    path
}

/// A bit for each counter-clockwise move, the first one highest.
#[inline(always)]
fn rank(moves: &SmallMoves, path: &SmallPath) -> u64 {
    let turns = path[..moves.size].windows(2).map(|step| moves.targets(step[0].into())[0] != usize::from(step[1]));
    turns.fold(0, |rank, turn| rank << 1 | u64::from(turn))
}
