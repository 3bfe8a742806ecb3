//! Visits only the least clock of each orbit, and weighs it by the orbit's size.
//!
//! For a unit `u`, the clock whose position `i` holds `±u⁻¹` times the value at `ui + c` has the same paths,
//! relabelled. Each such image races the clock in dictionary order as the values become known. Where it reads one
//! of the last three positions, the race is run for all their values at once.

use std::array::from_fn;

use num_integer::gcd;

use super::cube::{AXES, Cube, MAX_VALUES};
use super::{Count, MAX_SIZE, Ring};

struct Symmetry {
    /// The position that each position of the image is read from.
    source: [u8; MAX_SIZE],
    /// What each value becomes.
    image: [u8; MAX_VALUES],
    /// Its entry in `Group::slices`.
    unit: usize,
}

/// The points at which the image of one axis is below a value, and those at which it is equal.
#[derive(Clone, Copy)]
struct Slice {
    below: Cube,
    equal: Cube,
}

pub(super) struct Group {
    pub ring: Ring,
    /// The identity is first.
    symmetries: Vec<Symmetry>,
    /// By unit, axis and value.
    slices: Vec<[[Slice; MAX_VALUES]; AXES]>,
}

/// An image that equals the clock before `position`, at the points `tied`.
#[derive(Clone, Copy)]
struct Rival {
    tied: Cube,
    symmetry: usize,
    position: usize,
}

#[derive(Default)]
pub(super) struct Race {
    /// The points at which no image has yet proved less.
    least: Cube,
    rivals: Vec<Rival>,
}

impl Group {
    pub fn new(ring: Ring) -> Self {
        let Ring { size, values, .. } = ring;
        let (mut symmetries, mut slices) = (Vec::new(), Vec::new());
        for (unit, factor) in (1..size).filter(|&factor| gcd(factor, size) == 1).enumerate() {
            let mut image = [u8::MAX; MAX_VALUES];
            (0..values).for_each(|value| image[ring.value_between(0, (value + 1) * factor % size)] = value as u8);
            let source = |offset| from_fn(|position| ((factor * position + offset) % size) as u8);
            symmetries.extend((0..size).map(|offset| Symmetry { source: source(offset), image, unit }));
            let slice = |axis: usize, value: usize| Slice {
                below: Cube::of(|point| usize::from(image[point[axis]]) < value),
                equal: Cube::of(|point| usize::from(image[point[axis]]) == value),
            };
            slices.push(from_fn(|axis| from_fn(|value| slice(axis, value))));
        }
        Self { ring, symmetries, slices }
    }

    /// The race before any value is known.
    pub fn start(&self) -> Race {
        let Ring { size, values, fixed } = self.ring;
        let least = Cube::of(|point| (0..AXES).all(|axis| point[axis] < if fixed + axis < size { values } else { 1 }));
        let rivals = (1..self.symmetries.len()).map(|symmetry| Rival { tied: least, symmetry, position: 0 });
        Race { least, rivals: rivals.collect() }
    }

    /// Runs `race` on, into `next`, as far as `values` allow. False if no clock that starts so is least.
    #[inline(always)]
    pub fn advance(&self, race: &Race, values: &[u8], next: &mut Race) -> bool {
        let mut least = race.least;
        next.rivals.clear();
        'rivals: for &Rival { mut tied, symmetry, mut position } in &race.rivals {
            let Symmetry { source, image, unit } = &self.symmetries[symmetry];
            while let Some(&own) = values.get(position) {
                let from = usize::from(source[position]);
                if let Some(&value) = values.get(from) {
                    if image[usize::from(value)] != own {
                        least = least & !if image[usize::from(value)] < own { tied } else { Cube::EMPTY };
                        continue 'rivals;
                    }
                } else if let Some(axis) = from.checked_sub(self.ring.fixed) {
                    let Slice { below, equal } = self.slices[*unit][axis][usize::from(own)];
                    least = least & !(tied & below);
                    tied = tied & equal;
                    if (tied & least).is_empty() {
                        continue 'rivals;
                    }
                } else {
                    break;
                }
                position += 1;
            }
            next.rivals.push(Rival { tied, symmetry, position });
        }
        next.least = least;
        !least.is_empty()
    }

    /// The clocks in the orbits of a leaf's least points, and how many of them are solvable.
    #[inline(always)]
    pub fn weigh(&self, race: &Race, values: &[u8], solvable: Cube) -> Count {
        let undecided = race.rivals.iter().fold(Cube::EMPTY, |all, rival| all | rival.tied) & race.least;
        let (plain, order) = (race.least & !undecided, self.symmetries.len() as u64);
        let mut count = Count { clocks: order * plain.count(), solvable: order * (plain & solvable).count() };
        if !undecided.is_empty() {
            count += self.weigh_ties(race, values, undecided, solvable);
        }
        count
    }

    /// Finishes, point by point, the races that are level over all the fixed positions.
    #[cold]
    fn weigh_ties(&self, race: &Race, values: &[u8], undecided: Cube, solvable: Cube) -> Count {
        let Ring { size, fixed, .. } = self.ring;
        let mut count = Count::default();
        for point in undecided.points() {
            let own = |position: usize| values.get(position).copied().unwrap_or_else(|| point[position - fixed] as u8);
            let mut orders = race.rivals.iter().filter(|rival| rival.tied.holds(point)).map(|rival| {
                let Symmetry { source, image, .. } = &self.symmetries[rival.symmetry];
                (fixed..size).map(|at| image[usize::from(own(source[at].into()))]).cmp((fixed..size).map(own))
            });
            if let Some(stabiliser) =
                orders.try_fold(1, |n, order| order.is_ge().then_some(n + u64::from(order.is_eq())))
            {
                let orbit = self.symmetries.len() as u64 / stabiliser;
                count += Count { clocks: orbit, solvable: orbit * u64::from(solvable.holds(point)) };
            }
        }
        count
    }
}
