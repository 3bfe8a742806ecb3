//! Finds line endings 64 bytes at a time. Lines are so short that a call to memchr for each would cost more than
//! some puzzles do.

use crate::simd::{Level, Simd};

/// The offsets of the line endings of a text.
pub(super) struct LineEnds<'a> {
    bytes: &'a [u8],
    /// The bytes before this offset have been looked at.
    scanned: usize,
    /// A bit for each line ending not yet given, among the 64 bytes before `scanned`.
    found: u64,
    vector: bool,
}

impl<'a> LineEnds<'a> {
    pub fn new(bytes: &'a [u8], simd: Simd) -> Self {
        Self { bytes, scanned: 0, found: 0, vector: simd.level() > Level::Portable }
    }
}

impl Iterator for LineEnds<'_> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        while self.found == 0 {
            let rest = self.bytes.get(self.scanned..)?;
            self.found = match rest.first_chunk() {
                Some(block) if self.vector => vector_mask(block),
                Some(block) => portable_mask(block),
                None => last_mask(rest),
            };
            self.scanned += 64;
        }
        let end = self.scanned - 64 + self.found.trailing_zeros() as usize;
        self.found &= self.found - 1;
        Some(end)
    }
}

#[cold]
fn last_mask(rest: &[u8]) -> u64 {
    rest.iter().rev().fold(0, |mask, &byte| mask << 1 | u64::from(byte == b'\n'))
}

fn portable_mask(block: &[u8; 64]) -> u64 {
    const LOW_BITS: u64 = u64::from_le_bytes([0x7F; 8]);
    block.as_chunks().0.iter().rev().fold(0, |mask, &bytes| {
        let word = u64::from_le_bytes(bytes) ^ u64::from_le_bytes([b'\n'; 8]);
        let zero_bytes = !(((word & LOW_BITS) + LOW_BITS) | word | LOW_BITS);
        mask << 8 | zero_bytes.wrapping_mul(0x0002_0408_1020_4081) >> 56
    })
}

#[cfg(not(target_arch = "x86_64"))]
use portable_mask as vector_mask;

#[cfg(target_arch = "x86_64")]
#[inline(always)]
#[allow(unsafe_code)]
fn vector_mask(block: &[u8; 64]) -> u64 {
    use std::arch::x86_64::{__m128i, _mm_cmpeq_epi8, _mm_movemask_epi8, _mm_set1_epi8};
    let mut mask = 0;
    for (n, quarter) in bytemuck::cast::<_, [__m128i; 4]>(*block).into_iter().enumerate() {
        // SAFETY: these need only SSE2, which every x86-64 processor has, and they touch no memory.
        let ends = unsafe { _mm_movemask_epi8(_mm_cmpeq_epi8(quarter, _mm_set1_epi8(b'\n' as i8))) };
        mask |= u64::from(ends as u16) << (16 * n);
    }
    mask
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(300))]

        #[test]
        fn every_path_finds_what_memchr_finds(bytes in prop::collection::vec(prop_oneof![Just(b'\n'), Just(0x8A), any::<u8>()], 0..300)) {
            for simd in Simd::available() {
                prop_assert!(LineEnds::new(&bytes, simd).eq(memchr::memchr_iter(b'\n', &bytes)));
            }
        }
    }
}
