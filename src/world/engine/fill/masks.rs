//! What is open during a fill of a world that has a [`Dnf`].
//!
//! The ways to each placed item are kept in planes indexed by the item's own bit, so a round of a sweep is one vector
//! test for every few items, and its result is the next inventory.
//!
//! ```text
//! plane w, entry i   way w to where item i lies
//! missing            the items not in hand
//! found, bit i       for some w: (plane w, entry i) & missing == 0
//! ```

use std::sync::Arc;

use super::Reach;
use super::dnf::{Dnf, Mask, NO_BIT};
use crate::simd::{Isa, Kernel, Simd, Words};
use crate::world::model::{Id, Placement};

const MOST_BITS: usize = 128;

type Plane<M> = [M; MOST_BITS];

pub(super) trait Sweep: Mask {
    /// What is still missing once every placed item within reach has been collected. All bits are below `width`.
    #[inline]
    fn sweep(_: Simd, planes: &[[Plane<Self>; 2]], _width: usize, placed: Self, missing: Self) -> Self {
        sweep(planes, placed, missing)
    }
}

impl Sweep for u128 {}

impl Sweep for u64 {
    #[inline]
    fn sweep(simd: Simd, planes: &[[Plane<Self>; 2]], width: usize, placed: Self, missing: Self) -> Self {
        match width {
            0..=16 => simd.dispatch(VectorSweep::<16> { planes, placed, missing }),
            17..=32 => simd.dispatch(VectorSweep::<32> { planes, placed, missing }),
            33..=48 => simd.dispatch(VectorSweep::<48> { planes, placed, missing }),
            _ => simd.dispatch(VectorSweep::<64> { planes, placed, missing }),
        }
    }
}

pub(super) struct Masks<M> {
    ways: Arc<Dnf<M>>,
    simd: Simd,
    planes: Vec<[Plane<M>; 2]>,
    /// The starting items with each front part of the queue.
    assumed: Box<Plane<M>>,
    placed: M,
    missing: M,
}

impl<M: Mask> Masks<M> {
    pub fn new(ways: Arc<Dnf<M>>, simd: Simd) -> Self {
        let (planes, none) = (vec![[[M::NEVER; MOST_BITS]; 2]; ways.pairs.len()], M::zero());
        Self { ways, simd, planes, assumed: Box::new([none; MOST_BITS]), placed: none, missing: !none }
    }
}

impl<M: Sweep> Reach for Masks<M> {
    #[inline]
    fn restart(&mut self, placement: &Placement<'_>, filled: impl Iterator<Item = Id>, queue: &[Id]) {
        self.placed = M::zero();
        filled.for_each(|location| self.place(location, placement.holds[location as usize]));
        let mut owned = placement.start.iter().fold(M::zero(), |owned, &item| owned | self.ways.mask(item));
        self.assumed[0] = owned;
        for (front, &item) in self.assumed[1..].iter_mut().zip(queue) {
            owned = owned | self.ways.mask(item);
            *front = owned;
        }
    }

    #[inline]
    fn assume(&mut self, assumed: &[Id]) {
        self.missing = M::sweep(self.simd, &self.planes, self.ways.width, self.placed, !self.assumed[assumed.len()]);
    }

    #[inline(always)]
    fn is_open(&self, location: Id) -> bool {
        let opens = |[one, other]: [M; 2]| (one & self.missing).is_zero() | (other & self.missing).is_zero();
        self.ways.pairs.iter().fold(false, |open, pairs| open | opens(pairs[location as usize]))
    }

    #[inline(always)]
    fn place(&mut self, location: Id, item: Id) {
        let bit = usize::from(self.ways.bits[item as usize]);
        if bit != usize::from(NO_BIT) {
            self.placed = self.placed | M::one() << bit;
            for ([one, other], pairs) in self.planes.iter_mut().zip(&self.ways.pairs) {
                [one[bit], other[bit]] = pairs[location as usize];
            }
        }
    }

    fn most_bytes(&self) -> u64 {
        size_of_val(&self.planes[..]) as u64
    }
}

#[inline(always)]
fn sweep<M: Mask>(planes: &[[Plane<M>; 2]], placed: M, mut missing: M) -> M {
    loop {
        let before = missing;
        for [one, other] in planes {
            let mut waiting = placed & missing;
            while !waiting.is_zero() {
                let (bit, rest) = (waiting.trailing_zeros() as usize % MOST_BITS, waiting & (waiting - M::one()));
                let is_found = (one[bit] & missing).is_zero() | (other[bit] & missing).is_zero();
                missing = std::hint::select_unpredictable(is_found, missing ^ waiting ^ rest, missing);
                waiting = rest;
            }
        }
        if missing == before {
            return missing;
        }
    }
}

/// [`sweep`], for the first `ITEMS` items.
struct VectorSweep<'a, const ITEMS: usize> {
    planes: &'a [[Plane<u64>; 2]],
    placed: u64,
    missing: u64,
}

impl<const ITEMS: usize> Kernel for VectorSweep<'_, ITEMS> {
    type Output = u64;

    #[inline(always)]
    fn run<I: Isa>(self) -> u64 {
        let Self { planes, placed, mut missing } = self;
        // Narrow vectors lose to the loop that visits only the items still waiting.
        if I::Words::LANES < 8 {
            return sweep(planes, placed, missing);
        }
        loop {
            let (lacking, mut found) = (I::Words::splat(missing), 0);
            for [one, other] in planes {
                for n in (0..ITEMS).step_by(I::Words::LANES) {
                    let (one, other) = (I::Words::load(&one[n..]), I::Words::load(&other[n..]));
                    found |= ((one & lacking).zeros() | (other & lacking).zeros()) << n;
                }
            }
            let rest = missing & !(found & placed);
            if (rest == missing) | (rest & placed == 0) {
                return rest;
            }
            missing = rest;
        }
    }
}
