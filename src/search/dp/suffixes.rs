//! Grows paths backwards from their ends, and drops those that can no longer take in every vertex.
//!
//! All that matters of a suffix is the set that it covers and its *choices*, the vertices that may come just before
//! it. So suffixes that start at different vertices are one state if their choices are the same.

use std::marker::PhantomData;

use super::Graph;
use super::count::Count;
use super::layers::Walks;
use crate::bits::members;

/// The arcs, starts and ends that a path may have.
pub(super) struct Arcs {
    pub successors: [u64; Graph::MAX_VERTICES],
    pub predecessors: [u64; Graph::MAX_VERTICES],
    pub starts: u64,
    pub ends: u64,
    pub everything: u64,
}

impl Arcs {
    /// The graph whose paths are these paths, read from their ends.
    pub fn reversed(&self) -> Self {
        let Self { successors, predecessors, starts, ends, everything } = *self;
        Self { successors: predecessors, predecessors: successors, starts: ends, ends: starts, everything }
    }
}

/// For each vertex: whether a set holds at least one, and at least two, of its successors, of its predecessors, and of
/// both together. Each word has a bit for each vertex. The fourth only pads a vector.
#[derive(Clone, Copy, Default)]
struct Degrees {
    once: [u64; 4],
    twice: [u64; 4],
}

impl Degrees {
    /// The degrees in the union of two sets that share no vertex.
    #[inline(always)]
    fn plus(mut self, other: &Self) -> Self {
        for kind in 0..4 {
            self.twice[kind] |= other.twice[kind] | self.once[kind] & other.once[kind];
            self.once[kind] |= other.once[kind];
        }
        self
    }
}

/// The steps that lengthen a suffix.
pub(super) struct Grower {
    pub arcs: Arcs,
    /// For each four vertices, the degrees in each of their subsets. So those in any set take a few look-ups.
    degrees: Vec<[Degrees; 16]>,
}

impl Grower {
    pub fn new(arcs: Arcs) -> Self {
        let mut degrees = vec![[Degrees::default(); 16]; arcs.everything.count_ones().div_ceil(4) as usize];
        for vertex in members(arcs.everything) {
            let (before, after) = (arcs.predecessors[vertex], arcs.successors[vertex]);
            let alone = Degrees { once: [before, after, before | after, 0], twice: [0; 4] };
            let (without, with) = degrees[vertex / 4].split_at_mut(1 << (vertex % 4));
            with.iter_mut().zip(without).for_each(|(with, without)| *with = without.plus(&alone));
        }
        Self { arcs, degrees }
    }

    /// Puts each of `choices` in front of a suffix that covers `visited`, and visits the new set and choices.
    #[inline(always)]
    pub fn extend(&self, visited: u64, choices: u64, mut visit: impl FnMut(u64, u64)) {
        let Arcs { ref successors, ref predecessors, starts, everything, .. } = self.arcs;
        let pool = everything & !visited;
        // This test is the dear one, so a state with few choices takes it only now and then, and none near the end.
        let is_due = pool.count_ones() > 8 && (choices.count_ones() > 2 || visited.count_ones() % 8 == 7);
        if is_due && !self.all_lead_to(choices, pool) {
            return;
        }
        let (mut sum, mut rest) = (Degrees::default(), pool);
        for subsets in &self.degrees {
            (sum, rest) = (sum.plus(&subsets[rest as usize % 16]), rest >> 4);
        }
        let Degrees { once: [one_after, one_before, ..], twice: [two_after, two_before, two_neighbours, _] } = sum;
        for head in members(choices) {
            let left = pool ^ 1 << head;
            let (before, after) = (predecessors[head % 64] & left, successors[head % 64]);
            // A vertex that has no other successor left must be taken next.
            let forced = left & !(two_after | one_after & !before);
            let next = if forced == 0 { before } else { forced & before };
            // A vertex that cannot be both entered and left must be the start.
            let first = left & !((two_before | one_before & !after) & two_neighbours);
            let misfits = forced & forced.wrapping_sub(1) | first & first.wrapping_sub(1) | first & !starts;
            if (misfits == 0) & ((next != 0) | (left == 0)) {
                visit(everything ^ left, next);
            }
        }
    }

    /// Whether every vertex of `pool` has a way through `pool` to one of `targets`.
    #[inline(always)]
    fn all_lead_to(&self, targets: u64, pool: u64) -> bool {
        let (mut unreached, mut reached) = (pool & !targets, targets);
        while unreached != 0 && reached != 0 {
            let before = self.arcs.predecessors[reached.trailing_zeros() as usize] & unreached;
            (unreached, reached) = (unreached ^ before, reached & (reached - 1) | before);
        }
        unreached == 0
    }
}

/// In listing, a state is a set, and its weight is the choices of all the suffixes that cover it.
impl Walks for Grower {
    type State = u64;
    type Weight = u64;
    type Step = u64;

    fn start(&self) -> (u64, u64) {
        (0, self.arcs.ends)
    }

    #[inline(always)]
    fn steps(&self, _: usize, visited: u64, &choices: &u64, visit: impl FnMut(u64, u64)) {
        self.extend(visited, choices, visit);
    }

    #[inline(always)]
    fn add(&self, _: &u64, choices: u64, union: &mut u64) {
        *union |= choices;
    }
}

/// In counting, a state is a set and choices, and its weight is the number of such suffixes.
pub(super) struct Counting<'a, C>(pub &'a Grower, pub PhantomData<C>);

impl<C: Count> Walks for Counting<'_, C> {
    type State = (u64, u64);
    type Weight = C;
    type Step = ();

    const HEAP_BYTES: usize = C::HEAP_BYTES;

    fn start(&self) -> ((u64, u64), C) {
        ((0, self.0.arcs.ends), 1.into())
    }

    #[inline(always)]
    fn steps(&self, _: usize, (visited, choices): (u64, u64), _: &C, mut visit: impl FnMut((u64, u64), ())) {
        self.0.extend(
            visited,
            choices,
            #[inline(always)]
            |visited, choices| visit((visited, choices), ()),
        );
    }

    #[inline(always)]
    fn add(&self, count: &C, (): (), sum: &mut C) {
        sum.add(count);
    }
}
