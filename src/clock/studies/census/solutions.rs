//! The leaves of the census that counts solutions.
//!
//! With its repeats kept, a leaf's list has one chaining for each way through the fixed positions. Each is completed
//! by the 3! orders of the last three, and an order decides their values: one point of the cube. So a table gives
//! each chaining six points, whose counters go up by one. If the path has not ended yet, it ends at one of those
//! three, which may hold any value, and there are six points for each.

use std::array::from_fn;

use serde::{Deserialize, Serialize};

use super::Ring;
use super::chains::{Chains, Extender, close, joins};
use super::cube::{AXES, Cube, MAX_VALUES, Point};
use super::symmetry::{Comparison, Group, Orbit};
use super::tree::{Leaves, Tree};
use crate::batch::Histogram;
use crate::batch::part::Tally;
use crate::bits::members;
use crate::simd::{Simd, positions_of};

const ORDERS: usize = 6;
/// A counter for each bit of a cube, and as many again so that an index needs only a mask.
const COUNTERS: usize = 1024;
/// Fills up the six points of a ring with fewer than three positions.
const NO_POINT: u16 = 512;
/// Above the solutions of any clock of 16 positions, which has at most 2^7 for each start and end.
const MOST_SOLUTIONS: usize = 1 << 15;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Solutions {
    /// The clocks by their solutions.
    pub histogram: Histogram,
    pub classes: u64,
    pub solvable_classes: u64,
    /// The most solutions, and the first clock in dictionary order that has them.
    pub most: Option<(u64, Vec<u32>)>,
}

impl Solutions {
    fn offer(&mut self, solutions: u64, clock: Vec<u32>) {
        if self.most.as_ref().is_none_or(|(most, first)| (solutions, first) > (*most, &clock)) {
            self.most = Some((solutions, clock));
        }
    }
}

impl Tally for Solutions {
    fn absorb(&mut self, other: Self) {
        self.histogram.absorb(other.histogram);
        self.classes += other.classes;
        self.solvable_classes += other.solvable_classes;
        other.most.into_iter().for_each(|(solutions, clock)| self.offer(solutions, clock));
    }
}

/// For each chaining of all the fixed positions: a point for each way to complete it, numbered as a cube's bits are.
pub(super) struct Completions {
    open: Vec<[u16; ORDERS]>,
    closed: Vec<[u16; ORDERS]>,
}

impl Completions {
    pub fn new(ring: Ring) -> Self {
        let values: Vec<_> = (ring.fixed..ring.size).map(|from| ring.values_from(from)).collect();
        let table = |is_closed: bool, length: usize| {
            let mut points = Vec::new();
            for chaining in 0..1 << (4 * (AXES + usize::from(is_closed))) {
                complete(ring, &values, (chaining, is_closed), 0, &mut points);
                points.resize((chaining as usize + 1) * length, NO_POINT);
            }
            points.as_chunks().0.to_vec()
        };
        Self { open: table(false, ORDERS * ring.values), closed: table(true, ORDERS) }
    }

    pub fn count(&self, tree: &Tree, units: impl Iterator<Item = u64>, simd: Simd) -> Solutions {
        let (ring, clocks) = (tree.ring, vec![0; MOST_SOLUTIONS]);
        let (extender, by_value, found) = (Extender::new(ring), Default::default(), Solutions::default());
        let mut leaves = Counter { ring, completions: self, extender, by_value, clocks, most: 0, found };
        tree.walk(units, simd, &mut leaves);
        let Counter { clocks, mut found, .. } = leaves;
        let bins = (0..).zip(clocks).filter(|&(_, clocks)| clocks > 0);
        bins.for_each(|(solutions, clocks)| found.histogram.add_times(solutions, clocks));
        found
    }
}

/// Fixes the positions that are left, each of which has its entry in `values`, in every way that gives a path.
fn complete(ring: Ring, values: &[[u8; 16]], (chaining, is_closed): (u64, bool), point: u16, points: &mut Vec<u16>) {
    let [own, later @ ..] = values else { return points.push(point) };
    let with = |value: usize| point | (value as u16) << (3 * (ring.size - ring.fixed - values.len()));
    joins(chaining, later.len() + usize::from(is_closed), own, |value, joined| {
        complete(ring, later, (joined, is_closed), with(value), points);
    });
    for value in (0..ring.values).filter(|_| !is_closed) {
        complete(ring, later, (close(chaining, later.len()), true), with(value), points);
    }
}

struct Counter<'a> {
    ring: Ring,
    completions: &'a Completions,
    extender: Extender,
    by_value: [Chains; MAX_VALUES],
    /// How many clocks have each number of solutions.
    clocks: Vec<u64>,
    most: u16,
    found: Solutions,
}

impl Counter<'_> {
    #[inline(always)]
    fn add(&mut self, solutions: u16, values: &[u8], point: Point, orbit: Orbit) {
        self.clocks[usize::from(solutions)] += orbit.clocks;
        self.found.classes += orbit.classes;
        self.found.solvable_classes += if solutions > 0 { orbit.classes } else { 0 };
        if solutions >= self.most {
            self.offer(solutions, values, point);
        }
    }

    #[cold]
    fn offer(&mut self, solutions: u16, values: &[u8], point: Point) {
        let clock = values.iter().map(|&value| value.into()).chain(point).take(self.ring.size);
        self.found.offer(solutions.into(), clock.map(|value: usize| value as u32 + 1).collect());
        self.most = solutions;
    }
}

impl Leaves for Counter<'_> {
    const NEEDS_REPEATS: bool = true;

    fn start_at_root(&mut self, start: &Chains) {
        self.by_value[0].open.clone_from(&start.open);
    }

    #[inline(always)]
    fn start(&mut self, chains: &Chains) {
        self.extender.extend(self.ring.fixed - 1, chains, &mut self.by_value);
    }

    #[inline(always)]
    fn tally(&mut self, group: &Group, comparison: &Comparison, values: &[u8], last: usize) {
        let (Chains { open, closed }, mut counters) = (&self.by_value[last], [0u16; COUNTERS]);
        let mut count =
            |points: &[u16; ORDERS]| points.iter().for_each(|&at| counters[usize::from(at) % COUNTERS] += 1);
        for &chaining in open {
            self.completions.open[chaining as usize * self.ring.values..][..self.ring.values]
                .iter()
                .for_each(&mut count);
        }
        closed.iter().for_each(|&chaining| count(&self.completions.closed[chaining as usize]));

        let ((free, tied), orbit, planes) = (comparison.split(), group.full_orbit(), counters.as_chunks::<64>().0);
        let solvable = free & Cube(from_fn(|c| positions_of(1, &from_fn(|bit| u8::from(planes[c][bit] != 0)))));
        let unsolvable = (free & !solvable).count();
        self.clocks[0] += unsolvable * orbit.clocks;
        self.found.classes += free.count() * orbit.classes;
        self.found.solvable_classes += solvable.count() * orbit.classes;
        for (c, (&word, plane)) in solvable.0.iter().zip(planes).enumerate() {
            for bit in members(word) {
                let solutions = plane[bit % 64];
                self.clocks[usize::from(solutions)] += orbit.clocks;
                if solutions >= self.most {
                    self.offer(solutions, values, [bit % 8, bit / 8, c]);
                }
            }
        }
        if !tied.is_empty() {
            group.settle_ties(comparison, values, &mut |point @ [a, b, c], orbit| {
                self.add(planes[c][8 * b + a], values, point, orbit);
            });
        }
    }
}
