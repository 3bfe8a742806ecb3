//! What is open during a fill of a world that has [`Ways`].
//!
//! The ways to each placed item are kept in planes indexed by the item's own bit, so a round of a sweep is one vector
//! test for every eight items, and its result is the next inventory.
//!
//! ```text
//! plane w, entry i   way w to where item i lies
//! missing            the items not in hand
//! found, bit i       for some w: (plane w, entry i) & missing == 0
//! ```

use std::sync::Arc;

use num_traits::PrimInt;

use super::Reach;
use super::ways::{NO_BIT, Ways};
use crate::simd::Simd;
use crate::world::model::Id;
use crate::world::placement::Placement;

const MOST_BITS: usize = 128;

type Plane<M> = [M; MOST_BITS];

/// A set of items.
pub(super) trait Mask: PrimInt {
    const BITS: usize = 8 * size_of::<Self>();
    /// The bit of an item that nobody has: the way to what cannot be reached.
    const NEVER: Self;

    /// What is still missing once every placed item within reach has been collected. All bits are below `width`.
    #[inline]
    fn sweep(_: Simd, planes: &[[Plane<Self>; 2]], _width: usize, placed: Self, missing: Self) -> Self {
        sweep(planes, placed, missing)
    }
}

impl Mask for u128 {
    const NEVER: Self = 1 << 127;
}

impl Mask for u64 {
    const NEVER: Self = 1 << 63;

    #[cfg(target_arch = "x86_64")]
    #[inline]
    #[allow(unsafe_code)]
    fn sweep(simd: Simd, planes: &[[Plane<Self>; 2]], width: usize, placed: Self, missing: Self) -> Self {
        if simd.level() < crate::simd::Level::Avx512 {
            return sweep(planes, placed, missing);
        }
        let kernel = match width {
            0..=16 => sweep_avx512::<2>,
            17..=32 => sweep_avx512::<4>,
            33..=48 => sweep_avx512::<6>,
            _ => sweep_avx512::<8>,
        };
        // SAFETY: a `Simd` at this level proves that the processor has AVX-512 F and BW.
        unsafe { kernel(planes, placed, missing) }
    }
}

pub(super) struct Masks<M> {
    ways: Arc<Ways<M>>,
    simd: Simd,
    planes: Vec<[Plane<M>; 2]>,
    /// The starting items with each front part of the queue.
    assumed: Box<Plane<M>>,
    placed: M,
    missing: M,
}

impl<M: Mask> Masks<M> {
    pub fn new(ways: Arc<Ways<M>>, simd: Simd) -> Self {
        let (planes, none) = (vec![[[M::NEVER; MOST_BITS]; 2]; ways.pairs.len()], M::zero());
        Self { ways, simd, planes, assumed: Box::new([none; MOST_BITS]), placed: none, missing: !none }
    }
}

impl<M: Mask> Reach for Masks<M> {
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

/// [`sweep`], for the first `8 * VECTORS` items.
#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx512f,avx512bw")]
fn sweep_avx512<const VECTORS: usize>(planes: &[[Plane<u64>; 2]], placed: u64, mut missing: u64) -> u64 {
    use std::arch::x86_64::*;

    #[allow(unsafe_code)]
    // SAFETY: both types are 64 bytes of plain integers.
    let vector =
        |plane: &Plane<u64>, n: usize| unsafe { std::mem::transmute::<[u64; 8], __m512i>(plane.as_chunks().0[n]) };
    loop {
        let (lacking, mut found) = (_mm512_set1_epi64(missing as i64), 0);
        for [one, other] in planes {
            let blocked = |n| {
                _mm512_mask_test_epi64_mask(_mm512_test_epi64_mask(vector(one, n), lacking), vector(other, n), lacking)
            };
            for n in (0..VECTORS).step_by(2) {
                found |= u64::from(!_mm512_kunpackb(blocked(n + 1).into(), blocked(n).into())) << (8 * n);
            }
        }
        let rest = missing & !(found & placed);
        if (rest == missing) | (rest & placed == 0) {
            return rest;
        }
        missing = rest;
    }
}
