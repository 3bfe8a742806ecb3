//! Counts the solvable clocks of a size without solving them one at a time.
//!
//! Values are fixed one position after another, as a tree. Three things make its leaves few and cheap:
//!
//! - The last three positions are never fixed. All their values at once are the bits of a [`Cube`].
//! - Symmetries of the ring keep a clock solvable, so only the least clock of each orbit is visited (`symmetry`).
//! - Each node keeps the ways in which its fixed positions can be chained, and its children extend them (`chains`).

mod chains;
mod checkpoint;
mod cube;
pub(super) mod run;
mod symmetry;
#[cfg(test)]
mod tests;

use std::ops::AddAssign;

use self::chains::{Chains, Endings, Extender};
use self::cube::{AXES, Cube, MAX_VALUES};
use self::symmetry::{Group, Race};
use crate::Error;
use crate::random::Rng;
use crate::simd::Simd;

pub(crate) const MAX_SIZE: usize = 16;

/// Names the way in which the work is cut into units. Stored checkpoints and shards count in these units, so
/// another way needs another name, and this one must stay.
pub(crate) const DIVISION: &str = "shuffled-least-prefixes-1";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Count {
    /// The clocks accounted for. Over all units this must come to every clock, which checks the orbits' weights.
    pub clocks: u64,
    pub solvable: u64,
}

impl AddAssign for Count {
    fn add_assign(&mut self, other: Self) {
        self.clocks += other.clocks;
        self.solvable += other.solvable;
    }
}

/// The ring's measurements. Throughout the census a value `v` is held as `v - 1`.
#[derive(Clone, Copy)]
struct Ring {
    size: usize,
    values: usize,
    /// The positions that the tree fixes. The others are the cube's axes.
    fixed: usize,
}

impl Ring {
    /// The value that leads from one position to another.
    #[inline(always)]
    fn value_between(self, from: usize, to: usize) -> usize {
        let gap = from.abs_diff(to);
        gap.min(self.size - gap).wrapping_sub(1)
    }
}

type Prefix = [u8; MAX_SIZE];

/// One size's census, cut into units that can be counted in any order.
pub(crate) struct Tree {
    ring: Ring,
    group: Group,
    endings: Endings,
    /// How many values a unit fixes.
    unit_depth: usize,
    units: Vec<Prefix>,
}

impl Tree {
    pub fn new(size: usize) -> Result<Self, Error> {
        if !(2..=MAX_SIZE).contains(&size) {
            return Err(Error::new(format!("the census takes a size from 2 to {MAX_SIZE}, not {size}")));
        }
        let ring = Ring { size, values: size / 2, fixed: size.saturating_sub(AXES) };
        let unit_depth = size.saturating_sub(9).max(5).min(ring.fixed.saturating_sub(1));
        let group = Group::new(ring);
        let mut units = Vec::new();
        collect_units(&group, &group.start(), &mut Prefix::default(), 0..unit_depth, &mut units);
        // Neighbouring prefixes cost alike, so shuffling evens out the shards and the estimate of the time left.
        Rng::new(0, 0).shuffle(&mut units);
        Ok(Self { ring, group, endings: Endings::new(ring), unit_depth, units })
    }

    pub fn units(&self) -> u64 {
        self.units.len() as u64
    }

    /// All the clocks of this size.
    pub fn clocks(&self) -> u64 {
        (self.ring.values as u64).pow(self.ring.size as u32)
    }

    pub fn count(&self, units: impl Iterator<Item = u64>, simd: Simd) -> Count {
        let mut levels: Vec<Level> = (0..=self.ring.fixed).map(|_| Level::default()).collect();
        let extender = Extender::new(self.ring);
        let mut walk = Walk { census: self, simd, extender, values: Prefix::default(), count: Count::default() };
        let (race, chains) = (self.group.start(), Chains::start(self.ring));
        for unit in units {
            walk.values = self.units[unit as usize];
            match self.ring.fixed {
                0 => walk.tally(&race, self.endings.of(&chains)),
                _ => walk.descend(0, &race, &chains, &mut levels),
            }
        }
        walk.count
    }
}

fn collect_units(
    group: &Group,
    race: &Race,
    values: &mut Prefix,
    left: std::ops::Range<usize>,
    units: &mut Vec<Prefix>,
) {
    if left.is_empty() {
        return units.push(*values);
    }
    let mut next = Race::default();
    for value in 0..group.ring.values {
        values[left.start] = value as u8;
        if group.advance(race, &values[..=left.start], &mut next) {
            collect_units(group, &next, values, left.start + 1..left.end, units);
        }
    }
}

/// The buffers of one depth of the tree.
#[derive(Default)]
struct Level {
    race: Race,
    chains: [Chains; MAX_VALUES],
}

struct Walk<'a> {
    census: &'a Tree,
    simd: Simd,
    extender: Extender,
    values: Prefix,
    count: Count,
}

impl Walk<'_> {
    fn descend(&mut self, position: usize, race: &Race, chains: &Chains, levels: &mut [Level]) {
        self.simd.run(
            #[inline(always)]
            || self.visit_children(position, race, chains, levels),
        );
    }

    #[inline(always)]
    fn visit_children(&mut self, position: usize, race: &Race, chains: &Chains, levels: &mut [Level]) {
        let Tree { ring, group, endings, unit_depth, .. } = self.census;
        let [level, deeper @ ..] = levels else { return };
        let is_last = position + 1 == ring.fixed;
        let mut solvable = [Cube::EMPTY; MAX_VALUES];
        if is_last {
            endings.by_value(chains, &mut solvable);
        } else {
            self.extender.extend(position, chains, &mut level.chains);
        }
        let given = usize::from(self.values[position]);
        for value in if position < *unit_depth { given..given + 1 } else { 0..ring.values } {
            self.values[position] = value as u8;
            if !group.advance(race, &self.values[..=position], &mut level.race) {
                continue;
            }
            if is_last {
                self.tally(&level.race, solvable[value]);
            } else {
                self.descend(position + 1, &level.race, &level.chains[value], deeper);
            }
        }
    }

    #[inline(always)]
    fn tally(&mut self, race: &Race, solvable: Cube) {
        self.count += self.census.group.weigh(race, &self.values[..self.census.ring.fixed], solvable);
    }
}
