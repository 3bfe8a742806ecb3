//! Vectors of 128 bits, which every 64-bit Arm processor has.
#![allow(unsafe_code)]

use std::arch::aarch64::*;

use super::isa::{Bytes, Isa, Table, Words};

pub(super) struct Neon;

impl Isa for Neon {
    type Words = U64x2;
    type Bytes = U8x16;
    type Table = U8x64;
}

vector!(U64x2(uint64x2_t) of u64: vandq_u64 vorrq_u64 veorq_u64 vaddq_u64 vsubq_u64);
vector!(U8x16(uint8x16_t) of u8: vandq_u8 vorrq_u8 veorq_u8 vaddq_u8 vsubq_u8);
shifts!(U64x2: |words, places| vshlq_u64(words, vdupq_n_s64(places)), vshlq_u64(words, vdupq_n_s64(-places)));

impl Words for U64x2 {
    intrinsics! {
        fn splat(word: u64) -> Self {
            Self(vdupq_n_u64(word))
        }

        fn is_zero(self) -> bool {
            vmaxvq_u32(vreinterpretq_u32_u64(self.0)) == 0
        }

        fn zeros(self) -> u64 {
            vaddvq_u64(vandq_u64(vceqzq_u64(self.0), Self::load(&[1, 2]).0))
        }

        fn mul_halves(self, other: Self) -> Self {
            Self(vmull_u32(vmovn_u64(self.0), vmovn_u64(other.0)))
        }

        fn zero_parts(self, bits: usize) -> Self {
            Self(match bits {
                16 => vreinterpretq_u64_u16(vceqzq_u16(vreinterpretq_u16_u64(self.0))),
                _ => vreinterpretq_u64_u32(vceqzq_u32(vreinterpretq_u32_u64(self.0))),
            })
        }

        fn negate_parts(self, bits: usize) -> Self {
            Self(match bits {
                16 => vreinterpretq_u64_s16(vnegq_s16(vreinterpretq_s16_u64(self.0))),
                _ => vreinterpretq_u64_s32(vnegq_s32(vreinterpretq_s32_u64(self.0))),
            })
        }

        fn zero_parts_mask(self, bits: usize) -> u64 {
            let weights = match bits {
                16 => Self::load(&[0x0008_0004_0002_0001, 0x0080_0040_0020_0010]),
                _ => Self::load(&[0x0000_0002_0000_0001, 0x0000_0008_0000_0004]),
            };
            u64::from(vaddvq_u16(vreinterpretq_u16_u64((self.zero_parts(bits) & weights).0)))
        }
    }
}

/// Each byte's bit in a mask of eight.
const WEIGHTS: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128];

impl Bytes for U8x16 {
    #[inline(always)]
    fn load_triples(bytes: &[u8]) -> [Self; 3] {
        // SAFETY: the target has NEON, and the load reads just the 48 bytes of the slice.
        let uint8x16x3_t(first, second, third) = unsafe { vld3q_u8(bytes[..48].as_ptr()) };
        [Self(first), Self(second), Self(third)]
    }

    intrinsics! {
        fn splat(byte: u8) -> Self {
            Self(vdupq_n_u8(byte))
        }

        fn equals(self, other: Self) -> Self {
            Self(vceqq_u8(self.0, other.0))
        }

        fn min(self, other: Self) -> Self {
            Self(vminq_u8(self.0, other.0))
        }

        fn bits(self, place: usize) -> u64 {
            let weighted = vandq_u8(vtstq_u8(self.0, vdupq_n_u8(1 << place)), Self::load(&WEIGHTS).0);
            u64::from(vaddv_u8(vget_low_u8(weighted))) | u64::from(vaddv_u8(vget_high_u8(weighted))) << 8
        }

        fn look_up<const N: usize>(self, table: &[u8; N]) -> Self {
            let mut found = Self::splat(0);
            for (n, sixteen) in table.chunks_exact(16).enumerate() {
                // A place outside these sixteen keeps what was found before.
                found.0 = vqtbx1q_u8(found.0, Self::load(sixteen).0, (self - Self::splat(16 * n as u8)).0);
            }
            found
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct U8x64([U8x16; 4]);

impl Table for U8x64 {
    const IS_NATIVE: bool = true;

    #[inline(always)]
    fn splat(byte: u8) -> Self {
        Self([U8x16::splat(byte); 4])
    }

    #[inline(always)]
    fn load(bytes: &[u8; 64]) -> Self {
        Self(std::array::from_fn(|n| U8x16::load(&bytes[16 * n..])))
    }

    intrinsics! {
        fn blend(self, other: Self, places: u64) -> Self {
            Self(std::array::from_fn(|n| {
                let [low, high] = ((places >> (16 * n)) as u16).to_le_bytes();
                let chosen = vtstq_u8(vcombine_u8(vdup_n_u8(low), vdup_n_u8(high)), U8x16::load(&WEIGHTS).0);
                U8x16(vbslq_u8(chosen, other.0[n].0, self.0[n].0))
            }))
        }

        fn after(self, first: Self) -> Self {
            let [a, b, c, d] = self.0;
            Self(first.0.map(|places| U8x16(vqtbl4q_u8(uint8x16x4_t(a.0, b.0, c.0, d.0), places.0))))
        }

        fn equals(self, other: Self) -> bool {
            vmaxvq_u8((0..4).fold(U8x16::splat(0), |any, n| any | self.0[n] ^ other.0[n]).0) == 0
        }
    }
}
