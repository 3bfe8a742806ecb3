//! The structure method for up to 64 positions, on bit masks and without backtracking.
//!
//! Give each vertex but the start one of its edges, and one edge is left over: the end of the path. Hand that edge to
//! one of its vertices and the edge that was there is evicted to its own other vertex, as in cuckoo hashing. Going on
//! so passes through every choice of end and direction in that component, one step each, and comes back to the
//! beginning. The rings of the other components are reversed in Gray-code order between such walks.
//!
//! A vertex is a position to be entered, and the edge of a position joins its two targets. In `2 2 1 1 3 2`, which
//! starts at `a`, vertex `f` has only the edge of `b`. The rest share the edges of `a`, `c`, `d`, `e` and `f`, so that
//! handing the spare one round gives each candidate in turn, and `links` tells which of them are one path:
//!
//! ```text
//! edge that enters   b  c  d  e  f     spare
//!                    e  a  c  d  b     f        a c d e b f is a path
//!                    e  a  f  d  b     c        f went to d and evicted c: d e b f is now a loop
//! ```

use super::links::{Doubling, Links, Plain};
use super::matching::{Evicted, Peeled};
use crate::bits::members;
use crate::clock::engine::moves::{SmallMoves, SmallPath};
use crate::simd::{Isa, Kernel, Simd, Table};

/// Each ring doubles the walks. Past this many, the general method is quicker, since it prunes.
const MOST_RINGS: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Wanted {
    Any,
    /// Lowest start, then clockwise before counter-clockwise.
    First,
    Count,
}

/// The path or the count, whichever was wanted.
#[derive(Default)]
pub(crate) struct Found {
    pub path: Option<SmallPath>,
    pub count: u64,
}

/// Gives none if the clock has too many rings for this method.
#[inline]
pub(crate) fn find(moves: &SmallMoves, wanted: Wanted, simd: Simd) -> Option<Found> {
    simd.dispatch(Find(moves, wanted))
}

struct Find<'a>(&'a SmallMoves, Wanted);

impl Kernel for Find<'_> {
    type Output = Option<Found>;

    #[inline(always)]
    fn run<I: Isa>(self) -> Self::Output {
        let Self(moves, wanted) = self;
        match I::Table::IS_NATIVE {
            true => find_with(moves, wanted, Doubling::<I::Table>::new(moves.size)),
            false => find_with(moves, wanted, Plain::new(moves.size)),
        }
    }
}

/// The positions at which a path could start, going by the components alone.
pub(crate) fn starts(moves: &SmallMoves, entries: &[u64; 64]) -> u64 {
    Peeled::new(moves, entries).map_or(0, |peeled| peeled.starts)
}

#[inline(always)]
fn find_with(moves: &SmallMoves, wanted: Wanted, mut links: impl Links) -> Option<Found> {
    let entries = moves.entries();
    let Some(mut peeled) = Peeled::new(moves, &entries) else { return Some(Found::default()) };
    let all_rings = peeled.match_core(moves, &entries);
    if all_rings.count_ones() as usize > MOST_RINGS {
        return None;
    }
    let mut count = 0;
    for start in members(peeled.starts) {
        // The start holds a loop of its own, which sends back any edge that comes to it.
        let pin = Evicted { edge: start as u8, from: start as u8, to: start as u8 };
        let (mut matching, mut changeable) = (peeled.matching.clone(), peeled.core);
        let first = if let Some(root) = peeled.root {
            matching.shift(pin, root);
            let edge = peeled.core_edges.trailing_zeros() as usize;
            let [from, to] = moves.targets(edge);
            Evicted { edge: edge as u8, from: from as u8, to: to as u8 }
        } else {
            let mut vertex = start;
            while changeable >> vertex & 1 == 0 {
                (changeable, vertex) = (changeable | 1 << vertex, matching.parent[vertex & 63].into());
            }
            matching.assign(pin)
        };
        links.load(&matching.edge, moves.everywhere() & !changeable, start as u8);
        if links.has_loop() {
            continue;
        }
        let (mut best, mut rings, mut walks): (Option<(u64, SmallPath)>, _, u32) = (None, all_rings, 0);
        loop {
            links.load(&matching.edge, moves.everywhere(), start as u8);
            let (before, mut moving, mut changed) = (matching.edge, first, 0u64);
            // A loop turns the walk back, which then meets every other end twice.
            let (mut met, mut turns_back) = (0, false);
            loop {
                let is_loop = moving.from == moving.to;
                let is_path = links.is_path_to(moving.edge);
                (met, turns_back) = (met + (u64::from(is_path) << u8::from(is_loop)), turns_back | is_loop);
                if wanted != Wanted::Count && is_path {
                    let path = trace(&matching.edge, moving.edge, moves.size);
                    if wanted == Wanted::Any {
                        return Some(Found { path: Some(path), count });
                    }
                    let rank = rank(moves, &path);
                    best = best.filter(|&(least, _)| least <= rank).or(Some((rank, path)));
                }
                let at = usize::from(moving.to & 63);
                links.set(at, moving.edge);
                changed = changed & !(1 << at) | u64::from(moving.edge != before[at]) << at;
                rings &= !(1 << at);
                moving = matching.assign(moving);
                if changed == 0 && moving.to == first.to {
                    break;
                }
            }
            (count, walks) = (count + (met >> u8::from(turns_back)), walks + 1);
            let Some(ring) = members(rings).nth(walks.trailing_zeros() as usize) else { break };
            matching.reverse_ring(ring);
        }
        if let Some((_, path)) = best {
            return Some(Found { path: Some(path), count });
        }
    }
    Some(Found { path: None, count })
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
