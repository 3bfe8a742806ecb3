//! A vector of 64-bit words, as wide as the processor allows.

use std::ops::{BitAnd, BitOr, BitXor};

use crate::simd::Simd;

pub(super) trait Vector: Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> {
    /// At most 8.
    const WORDS: usize;

    fn splat(word: u64) -> Self;

    /// Shifts each word toward its high end, by fewer than 64 places.
    fn raise(self, places: usize) -> Self;

    /// Shifts each word toward its low end, by fewer than 64 places.
    fn lower(self, places: usize) -> Self;

    fn is_zero(self) -> bool;

    fn words(&mut self) -> &mut [u64];

    /// The bits of `other` where `mask` is set, and its own elsewhere.
    #[inline(always)]
    fn blend(self, other: Self, mask: Self) -> Self {
        self ^ (self ^ other) & mask
    }
}

/// Work that can be done with any kind of vector. It must inline all that it does with them.
pub(super) trait Work {
    fn run<V: Vector>(self);
}

/// Runs `work` with the widest vector of `simd`. Nothing else names the x86 vectors.
pub(super) fn run(simd: Simd, work: impl Work) {
    match simd.level() {
        #[cfg(target_arch = "x86_64")]
        crate::simd::Level::Avx512 => run_with::<x86::Avx512>(simd, work),
        #[cfg(target_arch = "x86_64")]
        crate::simd::Level::Avx2 => run_with::<x86::Avx2>(simd, work),
        _ => work.run::<Portable>(),
    }
}

#[cfg(target_arch = "x86_64")]
fn run_with<V: Vector>(simd: Simd, work: impl Work) {
    simd.run(
        #[inline(always)]
        || work.run::<V>(),
    );
}

/// Two words, which the compiler keeps in an SSE2 or NEON register.
#[derive(Clone, Copy)]
#[repr(align(16))]
struct Portable([u64; 2]);

impl Vector for Portable {
    const WORDS: usize = 2;

    #[inline(always)]
    fn splat(word: u64) -> Self {
        Self([word; 2])
    }

    #[inline(always)]
    fn raise(self, places: usize) -> Self {
        Self([self.0[0] << places, self.0[1] << places])
    }

    #[inline(always)]
    fn lower(self, places: usize) -> Self {
        Self([self.0[0] >> places, self.0[1] >> places])
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        self.0 == [0; 2]
    }

    #[inline(always)]
    fn words(&mut self) -> &mut [u64] {
        &mut self.0
    }
}

macro_rules! operators {
    ($vector:ty, $($operator:ident $method:ident |$a:ident, $b:ident| $body:expr;)*) => {$(
        impl std::ops::$operator for $vector {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                let (Self($a), Self($b)) = (self, other);
                Self($body)
            }
        }
    )*};
}

operators! { Portable,
    BitAnd bitand |a, b| [a[0] & b[0], a[1] & b[1]];
    BitOr bitor |a, b| [a[0] | b[0], a[1] | b[1]];
    BitXor bitxor |a, b| [a[0] ^ b[0], a[1] ^ b[1]];
}

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod x86 {
    use std::arch::x86_64::*;

    macro_rules! intrinsic {
        ($call:expr) => {
            // SAFETY: only `run` brings these vectors into use, and only if its `Simd` proves their level.
            unsafe { $call }
        };
    }

    macro_rules! vector {
        ($name:ident($register:ty): $splat:ident $and:ident $or:ident $xor:ident $raise:ident $lower:ident, $is_zero:expr) => {
            #[derive(Clone, Copy)]
            pub struct $name($register);

            operators! { $name,
                BitAnd bitand |a, b| intrinsic!($and(a, b));
                BitOr bitor |a, b| intrinsic!($or(a, b));
                BitXor bitxor |a, b| intrinsic!($xor(a, b));
            }

            impl super::Vector for $name {
                const WORDS: usize = size_of::<$register>() / 8;

                #[inline(always)]
                fn splat(word: u64) -> Self {
                    Self(intrinsic!($splat(word as i64)))
                }

                #[inline(always)]
                fn raise(self, places: usize) -> Self {
                    Self(intrinsic!($raise(self.0, $splat(places as i64))))
                }

                #[inline(always)]
                fn lower(self, places: usize) -> Self {
                    Self(intrinsic!($lower(self.0, $splat(places as i64))))
                }

                #[inline(always)]
                fn is_zero(self) -> bool {
                    intrinsic!($is_zero(self.0, self.0))
                }

                #[inline(always)]
                fn words(&mut self) -> &mut [u64] {
                    // SAFETY: the register is just so many words, more strictly aligned, and any bits are valid.
                    unsafe { std::slice::from_raw_parts_mut((&raw mut self.0).cast(), Self::WORDS) }
                }
            }
        };
    }

    vector!(Avx2(__m256i): _mm256_set1_epi64x _mm256_and_si256 _mm256_or_si256 _mm256_xor_si256
        _mm256_sllv_epi64 _mm256_srlv_epi64, disjoint_256);
    vector!(Avx512(__m512i): _mm512_set1_epi64 _mm512_and_si512 _mm512_or_si512 _mm512_xor_si512
        _mm512_sllv_epi64 _mm512_srlv_epi64, disjoint_512);

    #[inline]
    #[target_feature(enable = "avx2")]
    fn disjoint_256(a: __m256i, b: __m256i) -> bool {
        _mm256_testz_si256(a, b) != 0
    }

    #[inline]
    #[target_feature(enable = "avx512f")]
    fn disjoint_512(a: __m512i, b: __m512i) -> bool {
        _mm512_test_epi64_mask(a, b) == 0
    }
}
