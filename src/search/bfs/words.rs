//! The two halves of a state: an integer key, and a bit of a mask.

use std::fmt::Debug;
use std::hash::Hash;

use bytemuck::Pod;

use crate::search::{mix, share_out};

/// The integer part of a state: `u32`, `u64` or `u128`.
pub trait Key: sealed::Number {}

/// The states that share a key, one a bit: `u8`, `u16`, `u32`, `u64`, or `[u64; N]` with its lowest bits first.
pub trait Mask: sealed::Set {}

pub(super) mod sealed {
    use super::*;

    pub trait Number: Copy + Default + Ord + Hash + Debug + Send + Sync + 'static {
        /// The number's low bits.
        fn index(self) -> usize;
        fn from_index(index: usize) -> Self;
        /// A hash of all its bits.
        fn mixed(self) -> u64;
        /// The number without its `low` lowest bits, and those bits.
        fn split(self, low: u32) -> (Self, u32);
        /// Undoes `split`.
        fn join(self, low: u32, bits: u32) -> Self;
    }

    pub trait Set: Pod + Eq + Debug + Send + Sync {
        const WIDTH: usize = 8 * size_of::<Self>();
        const NONE: Self;
        const ALL: Self;

        fn single(bit: u32) -> Self;
        fn and(self, other: Self) -> Self;
        fn or(self, other: Self) -> Self;
        fn without(self, other: Self) -> Self;
        fn any(self) -> bool;
        fn count(self) -> u32;
        fn lowest(self) -> Option<u32>;
    }
}

macro_rules! keys {
    ($($integer:ty)*) => {$(
        impl Key for $integer {}

        impl sealed::Number for $integer {
            #[inline(always)]
            fn index(self) -> usize { self as usize }
            #[inline(always)]
            fn from_index(index: usize) -> Self { index as Self }
            #[inline(always)]
            fn mixed(self) -> u64 { mix(self as u64 ^ mix((self as u128 >> 64) as u64)) }
            #[inline(always)]
            fn split(self, low: u32) -> (Self, u32) { (self >> low, (self & ((1 << low) - 1)) as u32) }
            #[inline(always)]
            fn join(self, low: u32, bits: u32) -> Self { self << low | bits as Self }
        }
    )*};
}
keys!(u32 u64 u128);

macro_rules! masks {
    ($($word:ty)*) => {$(
        impl Mask for $word {}

        impl sealed::Set for $word {
            const NONE: Self = 0;
            const ALL: Self = !0;

            #[inline(always)]
            fn single(bit: u32) -> Self { 1 << bit }
            #[inline(always)]
            fn and(self, other: Self) -> Self { self & other }
            #[inline(always)]
            fn or(self, other: Self) -> Self { self | other }
            #[inline(always)]
            fn without(self, other: Self) -> Self { self & !other }
            #[inline(always)]
            fn any(self) -> bool { self != 0 }
            #[inline(always)]
            fn count(self) -> u32 { self.count_ones() }
            #[inline(always)]
            fn lowest(self) -> Option<u32> { self.any().then(|| self.trailing_zeros()) }
        }
    )*};
}
masks!(u8 u16 u32 u64);

impl<const N: usize> Mask for [u64; N] where Self: Pod {}

#[inline(always)]
fn zip_words<const N: usize>(mut left: [u64; N], right: [u64; N], join: impl Fn(u64, u64) -> u64) -> [u64; N] {
    for at in 0..N {
        left[at] = join(left[at], right[at]);
    }
    left
}

impl<const N: usize> sealed::Set for [u64; N]
where
    Self: Pod,
{
    const NONE: Self = [0; N];
    const ALL: Self = [!0; N];

    #[inline(always)]
    fn single(bit: u32) -> Self {
        std::array::from_fn(|at| u64::from(at == bit as usize / 64) << (bit % 64))
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        zip_words(self, other, |left, right| left & right)
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        zip_words(self, other, |left, right| left | right)
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        zip_words(self, other, |left, right| left & !right)
    }

    #[inline(always)]
    fn any(self) -> bool {
        self.iter().fold(0, |all, word| all | word) != 0
    }

    #[inline(always)]
    fn count(self) -> u32 {
        self.iter().map(|word| word.count_ones()).sum()
    }

    #[inline(always)]
    fn lowest(self) -> Option<u32> {
        self.iter().position(|&word| word != 0).map(|at| 64 * at as u32 + self[at].trailing_zeros())
    }
}

/// The numbers of the bits of `mask`, lowest first.
pub(crate) fn bits<M: Mask>(mut mask: M) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || mask.lowest().inspect(|&bit| mask = mask.without(M::single(bit))))
}

/// Makes `row` hold `slots` zeros. It is no `BitVec`, which on a 32-bit target has no words of 64 bits and holds at
/// most 64 MiB.
///
/// A page of new memory costs two faults if it is read first, and one if it is written first. So `writers` threads
/// write to every page. With no writers, the pages that are never used cost nothing.
pub(super) fn zeroed<M: Mask>(row: &mut Vec<M>, slots: usize, writers: usize) {
    const CHUNK: usize = 1 << 14;
    if row.capacity() >= slots {
        row.clear();
        return row.resize(slots, M::NONE);
    }
    *row = vec![M::NONE; slots];
    if writers > 0 {
        let share = slots.div_ceil(writers).max(CHUNK);
        share_out(slots.div_ceil(share), row.chunks_mut(share), |chunk| chunk.fill(M::NONE));
    }
}
