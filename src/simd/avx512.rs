//! Vectors of 512 bits.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::isa::{Isa, Table, Words};

pub(super) struct Avx512;

impl Isa for Avx512 {
    type Words = U64x8;
    /// Few rows of a puzzle would fill 64 bytes.
    type Bytes = super::avx2::U8x32;
    type Table = U8x64;
}

vector!(U64x8(__m512i) of u64: _mm512_and_si512 _mm512_or_si512 _mm512_xor_si512 _mm512_add_epi64 _mm512_sub_epi64);
shifts!(U64x8: |words, places| _mm512_sllv_epi64(words, _mm512_set1_epi64(places)),
    _mm512_srlv_epi64(words, _mm512_set1_epi64(places)));

impl Words for U64x8 {
    intrinsics! {
        fn splat(word: u64) -> Self {
            Self(_mm512_set1_epi64(word as i64))
        }

        fn is_zero(self) -> bool {
            _mm512_test_epi64_mask(self.0, self.0) == 0
        }

        fn zeros(self) -> u64 {
            u64::from(_mm512_testn_epi64_mask(self.0, self.0))
        }

        fn mul_halves(self, other: Self) -> Self {
            Self(_mm512_mul_epu32(self.0, other.0))
        }

        fn zero_parts(self, bits: usize) -> Self {
            let zeros = self.zero_parts_mask(bits);
            Self(if bits == 16 { _mm512_movm_epi16(zeros as u32) } else { _mm512_movm_epi32(zeros as u16) })
        }

        fn negate_parts(self, bits: usize) -> Self {
            let zero = _mm512_setzero_si512();
            Self(if bits == 16 { _mm512_sub_epi16(zero, self.0) } else { _mm512_sub_epi32(zero, self.0) })
        }

        fn zero_parts_mask(self, bits: usize) -> u64 {
            match bits {
                16 => u64::from(_mm512_testn_epi16_mask(self.0, self.0)),
                _ => u64::from(_mm512_testn_epi32_mask(self.0, self.0)),
            }
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct U8x64(__m512i);

impl Table for U8x64 {
    const IS_NATIVE: bool = true;

    #[inline(always)]
    fn load(bytes: &[u8; 64]) -> Self {
        // SAFETY: any 64 bytes are a register.
        Self(unsafe { std::mem::transmute::<[u8; 64], __m512i>(*bytes) })
    }

    intrinsics! {
        fn splat(byte: u8) -> Self {
            Self(_mm512_set1_epi8(byte as i8))
        }

        fn blend(self, other: Self, places: u64) -> Self {
            Self(_mm512_mask_mov_epi8(self.0, places, other.0))
        }

        fn after(self, first: Self) -> Self {
            Self(_mm512_permutexvar_epi8(first.0, self.0))
        }

        fn equals(self, other: Self) -> bool {
            _mm512_cmpneq_epi8_mask(self.0, other.0) == 0
        }
    }
}
