//! Vectors of 256 bits.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::cast;

use super::isa::{Bytes, Isa, Words};

pub(super) struct Avx2;

impl Isa for Avx2 {
    type Words = U64x4;
    type Bytes = U8x32;
    type Table = [u8; 64];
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
