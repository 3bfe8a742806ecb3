//! Vectors of 256 bits.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::cast;

use super::isa::{Bytes, Isa, Table, Words};

pub(super) struct Avx2;

impl Isa for Avx2 {
    type Words = U64x4;
    type Bytes = U8x32;
    type Table = U8x64;
}

vector!(U64x4(__m256i) of u64: _mm256_and_si256 _mm256_or_si256 _mm256_xor_si256 _mm256_add_epi64 _mm256_sub_epi64);
vector!(U8x32(__m256i) of u8: _mm256_and_si256 _mm256_or_si256 _mm256_xor_si256 _mm256_add_epi8 _mm256_sub_epi8);
shifts!(U64x4: |words, places| _mm256_sllv_epi64(words, _mm256_set1_epi64x(places)),
    _mm256_srlv_epi64(words, _mm256_set1_epi64x(places)));

impl Words for U64x4 {
    intrinsics! {
        fn splat(word: u64) -> Self {
            Self(_mm256_set1_epi64x(word as i64))
        }

        fn is_zero(self) -> bool {
            _mm256_testz_si256(self.0, self.0) != 0
        }

        fn zeros(self) -> u64 {
            _mm256_movemask_pd(_mm256_castsi256_pd(_mm256_cmpeq_epi64(self.0, _mm256_setzero_si256()))) as u64
        }

        fn mul_halves(self, other: Self) -> Self {
            Self(_mm256_mul_epu32(self.0, other.0))
        }

        fn zero_parts(self, bits: usize) -> Self {
            let zero = _mm256_setzero_si256();
            Self(if bits == 16 { _mm256_cmpeq_epi16(self.0, zero) } else { _mm256_cmpeq_epi32(self.0, zero) })
        }

        fn negate_parts(self, bits: usize) -> Self {
            let zero = _mm256_setzero_si256();
            Self(if bits == 16 { _mm256_sub_epi16(zero, self.0) } else { _mm256_sub_epi32(zero, self.0) })
        }

        fn zero_parts_mask(self, bits: usize) -> u64 {
            let zeros = self.zero_parts(bits).0;
            let bytes = _mm_packs_epi16(_mm256_castsi256_si128(zeros), _mm256_extracti128_si256::<1>(zeros));
            (if bits == 16 { _mm_movemask_epi8(bytes) } else { _mm256_movemask_ps(_mm256_castsi256_ps(zeros)) }) as u64
        }

        fn blend_bytes(self, other: Self, mask: Self) -> Self {
            Self(_mm256_blendv_epi8(self.0, other.0, mask.0))
        }
    }
}

/// For each member of a triple: the places that hold it in the second sixteen bytes, the same for the third, and the
/// order in which to take the places. Since 16 is 1 more than a multiple of 3, no two sixteens hold it in one place.
const TRIPLES: [[[u8; 32]; 3]; 3] = {
    let (mut tables, mut n) = ([[[0; 32]; 3]; 3], 0);
    while n < 3 * 32 {
        let (member, place) = (n / 32, n % 16);
        tables[member][0][n % 32] = if (16 + place) % 3 == member { 0xFF } else { 0 };
        tables[member][1][n % 32] = if (32 + place) % 3 == member { 0xFF } else { 0 };
        tables[member][2][n % 32] = ((3 * place + member) % 16) as u8;
        n += 1;
    }
    tables
};

impl Bytes for U8x32 {
    intrinsics! {
        fn splat(byte: u8) -> Self {
            Self(_mm256_set1_epi8(byte as i8))
        }

        fn equals(self, other: Self) -> Self {
            Self(_mm256_cmpeq_epi8(self.0, other.0))
        }

        fn min(self, other: Self) -> Self {
            Self(_mm256_min_epu8(self.0, other.0))
        }

        fn bits(self, place: usize) -> u64 {
            u64::from(_mm256_movemask_epi8(_mm256_sll_epi16(self.0, _mm_cvtsi32_si128(7 - place as i32))) as u32)
        }

        fn look_up<const N: usize>(self, table: &[u8; N]) -> Self {
            let mut found = Self::splat(0);
            for (n, &sixteen) in table.as_chunks::<16>().0.iter().enumerate() {
                // The saturating sum sets the top bit, which makes the shuffle give 0, outside these sixteen.
                let places = _mm256_adds_epu8((self - Self::splat(16 * n as u8)).0, _mm256_set1_epi8(0x70));
                found = found | Self(_mm256_shuffle_epi8(_mm256_broadcastsi128_si256(cast(sixteen)), places));
            }
            found
        }

        fn load_triples(bytes: &[u8]) -> [Self; 3] {
            // A shuffle stays within 128 bits, so each half of the vectors takes 48 bytes.
            let [a, b, c, d, e, f]: [__m128i; 6] = bytemuck::pod_read_unaligned(&bytes[..96]);
            let sixteens = [_mm256_set_m128i(d, a), _mm256_set_m128i(e, b), _mm256_set_m128i(f, c)];
            let mut members = [Self::splat(0); 3];
            for (member, &[second, third, order]) in members.iter_mut().zip(&TRIPLES) {
                let mixed = _mm256_blendv_epi8(sixteens[0], sixteens[1], cast(second));
                member.0 = _mm256_shuffle_epi8(_mm256_blendv_epi8(mixed, sixteens[2], cast(third)), cast(order));
            }
            members
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct U8x64([U8x32; 2]);

impl Table for U8x64 {
    const IS_NATIVE: bool = true;

    #[inline(always)]
    fn splat(byte: u8) -> Self {
        Self([U8x32::splat(byte); 2])
    }

    #[inline(always)]
    fn load(bytes: &[u8; 64]) -> Self {
        Self([U8x32::load(bytes), U8x32::load(&bytes[32..])])
    }

    intrinsics! {
        fn blend(self, other: Self, places: u64) -> Self {
            // Each byte takes the byte of `places` that holds its bit, and tests that bit.
            const EACH: u64 = 0x0101_0101_0101_0101;
            let (mut halves, weights) = (self.0, U8x32(cast([0x8040_2010_0804_0201u64; 4])));
            for (n, half) in halves.iter_mut().enumerate() {
                let order = cast([0, EACH, 2 * EACH, 3 * EACH]);
                let spread = U8x32(_mm256_shuffle_epi8(_mm256_set1_epi32((places >> (32 * n)) as i32), order));
                half.0 = _mm256_blendv_epi8(half.0, other.0[n].0, (spread & weights).equals(weights).0);
            }
            Self(halves)
        }

        fn after(self, first: Self) -> Self {
            // A shuffle reaches sixteen bytes. Bits 4 and 5 of each place, moved to the top, choose among four.
            let ([U8x32(low), U8x32(high)], mut halves) = (self.0, first.0);
            let (a, b) = (_mm256_permute4x64_epi64::<0x44>(low), _mm256_permute4x64_epi64::<0xEE>(low));
            let (c, d) = (_mm256_permute4x64_epi64::<0x44>(high), _mm256_permute4x64_epi64::<0xEE>(high));
            for U8x32(places) in &mut halves {
                let (bit_4, bit_5) = (_mm256_slli_epi16::<3>(*places), _mm256_slli_epi16::<2>(*places));
                let low = _mm256_blendv_epi8(_mm256_shuffle_epi8(a, *places), _mm256_shuffle_epi8(b, *places), bit_4);
                let high = _mm256_blendv_epi8(_mm256_shuffle_epi8(c, *places), _mm256_shuffle_epi8(d, *places), bit_4);
                *places = _mm256_blendv_epi8(low, high, bit_5);
            }
            Self(halves)
        }
    }

    #[inline(always)]
    fn equals(self, other: Self) -> bool {
        U64x4((self.0[0] ^ other.0[0] | self.0[1] ^ other.0[1]).0).is_zero()
    }
}
