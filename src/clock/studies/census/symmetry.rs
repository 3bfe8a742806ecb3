//! Visits only the least clock of each orbit, and weighs it by the orbit's size.
//!
//! For a unit `u`, the clock whose position `i` holds `±u⁻¹` times the value at `ui + c` has the same paths,
//! relabelled. Each such image is compared with the clock in dictionary order as the values become known: a clock that
//! starts `2 1` is given up there, since one turn makes it start `1`. Where an image reads one of the last three
//! positions, it is compared for all their values at once.

use std::array::from_fn;

use num_integer::gcd;

use super::cube::{AXES, Cube, MAX_VALUES, Point};
use super::{MAX_SIZE, Ring};

struct Symmetry {
    /// The position that each position of the image is read from.
    source: [u8; MAX_SIZE],
    /// What each value becomes.
    image: [u8; MAX_VALUES],
    /// The symmetry's entry in `Group::slices`.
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
    /// The slices, indexed by unit, axis and value.
    slices: Vec<[[Slice; MAX_VALUES]; AXES]>,
}

/// An image that equals the clock before `position`, at the points `tied`.
#[derive(Clone, Copy)]
struct Tie {
    tied: Cube,
    symmetry: usize,
    position: usize,
}

/// How a clock stands against its images, as far as its values are known.
#[derive(Default)]
pub(super) struct Comparison {
    /// The points at which no image has yet proved less.
    least: Cube,
    ties: Vec<Tie>,
}

impl Comparison {
    /// Splits a leaf's points into those that are less than all their images, and those still tied with an image.
    #[inline(always)]
    pub fn split(&self) -> (Cube, Cube) {
        let tied = self.ties.iter().fold(Cube::EMPTY, |all, tie| all | tie.tied) & self.least;
        (self.least & !tied, tied)
    }
}

/// What the least clock of an orbit stands for.
#[derive(Clone, Copy)]
pub(super) struct Orbit {
    pub clocks: u64,
    /// The classes that the orbit's clocks form under rotation and reflection alone.
    pub classes: u64,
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

    /// The comparison before any value is known.
    pub fn start(&self) -> Comparison {
        let Ring { size, values, fixed } = self.ring;
        let least = Cube::of(|point| (0..AXES).all(|axis| point[axis] < if fixed + axis < size { values } else { 1 }));
        let ties = (1..self.symmetries.len()).map(|symmetry| Tie { tied: least, symmetry, position: 0 });
        Comparison { least, ties: ties.collect() }
    }

    /// Takes `comparison` on, into `next`, as far as `values` allow. False if no clock that starts so is least.
    #[inline(always)]
    pub fn advance(&self, comparison: &Comparison, values: &[u8], next: &mut Comparison) -> bool {
        let mut least = comparison.least;
        next.ties.clear();
        'ties: for &Tie { mut tied, symmetry, mut position } in &comparison.ties {
            let Symmetry { source, image, unit } = &self.symmetries[symmetry];
            while let Some(&own) = values.get(position) {
                let from = usize::from(source[position]);
                if let Some(&value) = values.get(from) {
                    if image[usize::from(value)] != own {
                        least = least & !if image[usize::from(value)] < own { tied } else { Cube::EMPTY };
                        continue 'ties;
                    }
                } else if let Some(axis) = from.checked_sub(self.ring.fixed) {
                    let Slice { below, equal } = self.slices[*unit][axis][usize::from(own)];
                    least = least & !(tied & below);
                    tied = tied & equal;
                    if (tied & least).is_empty() {
                        continue 'ties;
                    }
                } else {
                    break;
                }
                position += 1;
            }
            next.ties.push(Tie { tied, symmetry, position });
        }
        next.least = least;
        !least.is_empty()
    }

    /// The orbit of a clock that no symmetry but the identity keeps.
    #[inline(always)]
    pub fn full_orbit(&self) -> Orbit {
        Orbit { clocks: self.symmetries.len() as u64, classes: self.slices.len().div_ceil(2) as u64 }
    }

    /// Finishes the comparisons that are tied over all the fixed positions, and visits each point that proves least.
    #[cold]
    pub fn settle_ties(&self, comparison: &Comparison, values: &[u8], visit: &mut dyn FnMut(Point, Orbit)) {
        let (Ring { size, fixed, .. }, full) = (self.ring, self.full_orbit());
        'points: for point in comparison.split().1.points() {
            let own = |position: usize| values.get(position).copied().unwrap_or_else(|| point[position - fixed] as u8);
            // The symmetries that keep the clock, and those of them that turn or mirror it: the units 1 and -1.
            let (mut stabiliser, mut dihedral) = (1, 1);
            for tie in comparison.ties.iter().filter(|tie| tie.tied.holds(point)) {
                let Symmetry { source, image, unit } = &self.symmetries[tie.symmetry];
                let order =
                    (fixed..size).map(|at| image[usize::from(own(source[at].into()))]).cmp((fixed..size).map(own));
                if order.is_lt() {
                    continue 'points;
                }
                stabiliser += u64::from(order.is_eq());
                dihedral += u64::from(order.is_eq() && (*unit == 0 || unit + 1 == self.slices.len()));
            }
            visit(point, Orbit { clocks: full.clocks / stabiliser, classes: full.classes * dihedral / stabiliser });
        }
    }
}
