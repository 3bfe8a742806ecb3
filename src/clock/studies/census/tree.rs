//! The tree that fixes one value after another, and its units of work.

use super::chains::{Chains, Extender};
use super::cube::{AXES, MAX_VALUES};
use super::symmetry::{Comparison, Group};
use super::{MAX_SIZE, Ring};
use crate::error::{Error, ensure};
use crate::random::Rng;
use crate::simd::Simd;

/// Names the way in which the work is cut into units. Stored checkpoints and shards count in these units, so
/// another way needs another name, and this one must stay.
pub(super) const DIVISION: &str = "shuffled-least-prefixes-1";

/// What is found out at the leaves. The leaves under one node differ only in their last value, and share their work.
pub(super) trait Leaves {
    /// Whether a chaining must be listed once for each way to reach it.
    const NEEDS_REPEATS: bool;

    /// Turns to the leaves of a node that has `chains`.
    fn start(&mut self, chains: &Chains);

    /// Turns to the one leaf of a ring with no fixed position. Its last value counts as 0.
    fn start_at_root(&mut self, start: &Chains);

    /// Takes the leaf whose fixed positions hold `values`, which end in `last`.
    fn tally(&mut self, group: &Group, comparison: &Comparison, values: &[u8], last: usize);
}

type Prefix = [u8; MAX_SIZE];

/// One size's census, cut into units that can be counted in any order.
pub(super) struct Tree {
    pub ring: Ring,
    group: Group,
    /// How many values a unit fixes.
    unit_depth: usize,
    units: Vec<Prefix>,
}

impl Tree {
    pub fn new(size: usize) -> Result<Self, Error> {
        ensure!((2..=MAX_SIZE).contains(&size), "the census takes a size from 2 to {MAX_SIZE}, not {size}");
        let ring = Ring { size, values: size / 2, fixed: size.saturating_sub(AXES) };
        let unit_depth = size.saturating_sub(9).max(5).min(ring.fixed.saturating_sub(1));
        let group = Group::new(ring);
        let mut units = Vec::new();
        collect_units(&group, &group.start(), &mut Prefix::default(), 0..unit_depth, &mut units);
        // Neighbouring prefixes cost alike, so shuffling evens out the shards and the estimate of the time left.
        Rng::new(0, 0).shuffle(&mut units);
        Ok(Self { ring, group, unit_depth, units })
    }

    pub fn units(&self) -> u64 {
        self.units.len() as u64
    }

    /// All the clocks of this size.
    pub fn clocks(&self) -> u64 {
        (self.ring.values as u64).pow(self.ring.size as u32)
    }

    /// Hands `leaves` each leaf of `units` that holds the least clock of an orbit.
    pub fn walk(&self, units: impl Iterator<Item = u64>, simd: Simd, leaves: &mut impl Leaves) {
        let mut levels: Vec<Level> = (0..=self.ring.fixed).map(|_| Level::default()).collect();
        let mut walk = Walk { tree: self, simd, extender: Extender::new(self.ring), values: Prefix::default(), leaves };
        let (comparison, chains) = (self.group.start(), Chains::start(self.ring));
        for unit in units {
            walk.values = self.units[unit as usize];
            if self.ring.fixed > 0 {
                walk.descend(0, &comparison, &chains, &mut levels);
            } else {
                walk.leaves.start_at_root(&chains);
                walk.leaves.tally(&self.group, &comparison, &[], 0);
            }
        }
    }
}

fn collect_units(
    group: &Group,
    comparison: &Comparison,
    values: &mut Prefix,
    left: std::ops::Range<usize>,
    units: &mut Vec<Prefix>,
) {
    if left.is_empty() {
        return units.push(*values);
    }
    let mut next = Comparison::default();
    for value in 0..group.ring.values {
        values[left.start] = value as u8;
        if group.advance(comparison, &values[..=left.start], &mut next) {
            collect_units(group, &next, values, left.start + 1..left.end, units);
        }
    }
}

/// The buffers of one depth of the tree.
#[derive(Default)]
struct Level {
    comparison: Comparison,
    chains: [Chains; MAX_VALUES],
}

struct Walk<'a, L> {
    tree: &'a Tree,
    simd: Simd,
    extender: Extender,
    values: Prefix,
    leaves: &'a mut L,
}

impl<L: Leaves> Walk<'_, L> {
    fn descend(&mut self, position: usize, comparison: &Comparison, chains: &Chains, levels: &mut [Level]) {
        self.simd.run(
            #[inline(always)]
            || self.visit_children(position, comparison, chains, levels),
        );
    }

    #[inline(always)]
    fn visit_children(&mut self, position: usize, comparison: &Comparison, chains: &Chains, levels: &mut [Level]) {
        let Tree { ring, group, unit_depth, .. } = self.tree;
        let [level, deeper @ ..] = levels else { return };
        let is_last = position + 1 == ring.fixed;
        if is_last {
            self.leaves.start(chains);
        } else {
            self.extender.extend(position, chains, &mut level.chains);
            if !L::NEEDS_REPEATS {
                self.extender.thin(position, &mut level.chains);
            }
        }
        let given = usize::from(self.values[position]);
        for value in if position < *unit_depth { given..given + 1 } else { 0..ring.values } {
            self.values[position] = value as u8;
            if !group.advance(comparison, &self.values[..=position], &mut level.comparison) {
                continue;
            }
            if is_last {
                self.leaves.tally(group, &level.comparison, &self.values[..ring.fixed], value);
            } else {
                self.descend(position + 1, &level.comparison, &level.chains[value], deeper);
            }
        }
    }
}
