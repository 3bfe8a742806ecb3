//! The leaves of the plain census: which values of the last three positions make a solvable clock.

use super::Ring;
use super::chains::{Chains, close, joins};
use super::cube::{AXES, Cube, MAX_VALUES};
use super::symmetry::{Comparison, Group};
use super::tree::{Leaves, Tree};
use crate::simd::Simd;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Count {
    /// The clocks accounted for. Over all units this must come to every clock, which checks the orbits' weights.
    pub clocks: u64,
    pub solvable: u64,
}

/// For each chaining of all the fixed positions: the values of the others that complete it to a path.
pub(super) struct Endings {
    open: Box<[Cube; 1 << (4 * AXES)]>,
    closed: Box<[Cube; 1 << (4 * AXES + 4)]>,
    last_values: [u8; 16],
}

impl Endings {
    pub fn new(ring: Ring) -> Self {
        let axes = ring.size - ring.fixed;
        let planes: Vec<[Cube; MAX_VALUES]> =
            (0..axes).map(|axis| std::array::from_fn(|value| Cube::of(|point| point[axis] == value))).collect();
        // With no axis left, one piece remains: the path.
        let (mut open, mut closed) = (vec![Cube::EMPTY], vec![!Cube::EMPTY; 16]);
        for others in 0..axes {
            let axis = axes - 1 - others;
            let values = ring.values_from(ring.fixed + axis);
            let joined = |chaining, others, then: &[Cube]| {
                let mut all = Cube::EMPTY;
                joins(chaining, others, &values, |value, joined| all |= planes[axis][value] & then[joined as usize]);
                all
            };
            let either = |chaining| joined(chaining, others, &open) | closed[close(chaining, others) as usize];
            open = (0..16 << (4 * others)).map(either).collect();
            closed = (0..256 << (4 * others)).map(|chaining| joined(chaining, others + 1, &closed)).collect();
        }
        fn table<const LENGTH: usize>(mut cubes: Vec<Cube>) -> Box<[Cube; LENGTH]> {
            cubes.resize(LENGTH, Cube::EMPTY);
            cubes.try_into().expect("the length was just set")
        }
        Self { open: table(open), closed: table(closed), last_values: ring.values_from(ring.fixed.saturating_sub(1)) }
    }

    pub fn count(&self, tree: &Tree, units: impl Iterator<Item = u64>, simd: Simd) -> Count {
        let mut leaves = Solvable { endings: self, by_value: [Cube::EMPTY; _], count: Count::default() };
        tree.walk(units, simd, &mut leaves);
        leaves.count
    }

    /// Fixes the last position of the tree: fills `solvable` for each of its values. The census spends its time here.
    #[inline(always)]
    fn by_value(&self, chains: &Chains, solvable: &mut [Cube; MAX_VALUES]) {
        let open = |chaining: u64| self.open[chaining as usize % self.open.len()];
        let closed = |chaining: u64| self.closed[chaining as usize % self.closed.len()];
        *solvable = [chains.open.iter().fold(Cube::EMPTY, |all, &chaining| all | closed(close(chaining, AXES))); _];
        for &chaining in &chains.open {
            joins(chaining, AXES, &self.last_values, |value, joined| solvable[value] |= open(joined));
        }
        for &chaining in &chains.closed {
            joins(chaining, AXES + 1, &self.last_values, |value, joined| solvable[value] |= closed(joined));
        }
    }
}

struct Solvable<'a> {
    endings: &'a Endings,
    by_value: [Cube; MAX_VALUES],
    count: Count,
}

impl Leaves for Solvable<'_> {
    const NEEDS_REPEATS: bool = false;

    fn start_at_root(&mut self, start: &Chains) {
        self.by_value[0] = self.endings.open[start.open[0] as usize];
    }

    #[inline(always)]
    fn start(&mut self, chains: &Chains) {
        self.endings.by_value(chains, &mut self.by_value);
    }

    #[inline(always)]
    fn tally(&mut self, group: &Group, comparison: &Comparison, values: &[u8], last: usize) {
        let ((free, tied), solvable, order) = (comparison.split(), self.by_value[last], group.full_orbit().clocks);
        self.count.clocks += order * free.count();
        self.count.solvable += order * (free & solvable).count();
        if !tied.is_empty() {
            group.settle_ties(comparison, values, &mut |point, orbit| {
                self.count.clocks += orbit.clocks;
                self.count.solvable += orbit.clocks * u64::from(solvable.holds(point));
            });
        }
    }
}
