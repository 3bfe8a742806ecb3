//! Vectors as arrays, for any processor. They also state what each operation means.

use std::array::from_fn;

use bytemuck::cast;
use wide::{i16x8, i32x4};

use super::isa::{Bytes, Isa, Lanes, Table, Words};

pub(super) struct Portable;

impl Isa for Portable {
    type Words = Array<u64, 2>;
    type Bytes = Array<u8, 16>;
    type Table = [u8; 64];
}

/// 128 bits, which the compiler can keep in a vector register.
#[derive(Clone, Copy)]
#[repr(align(16))]
pub(super) struct Array<T, const N: usize>([T; N]);

macro_rules! operators {
    ($lane:ty, $lanes:literal) => {
        impl Lanes<$lane> for Array<$lane, $lanes> {}

        operators!($lane, $lanes: BitAnd bitand bitand, BitOr bitor bitor, BitXor bitxor bitxor,
            Add add wrapping_add, Sub sub wrapping_sub);
    };
    ($lane:ty, $lanes:literal: $($operator:ident $method:ident $scalar:ident),*) => {$(
        impl std::ops::$operator for Array<$lane, $lanes> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(from_fn(|n| self.0[n].$scalar(other.0[n])))
            }
        }
    )*};
}

operators!(u64, 2);
operators!(u8, 16);

impl<T, const N: usize> AsRef<[T]> for Array<T, N> {
    #[inline(always)]
    fn as_ref(&self) -> &[T] {
        &self.0
    }
}

impl<T, const N: usize> AsMut<[T]> for Array<T, N> {
    #[inline(always)]
    fn as_mut(&mut self) -> &mut [T] {
        &mut self.0
    }
}

impl std::ops::Shl<usize> for Array<u64, 2> {
    type Output = Self;

    #[inline(always)]
    fn shl(self, places: usize) -> Self {
        Self([self.0[0] << places, self.0[1] << places])
    }
}

impl std::ops::Shr<usize> for Array<u64, 2> {
    type Output = Self;

    #[inline(always)]
    fn shr(self, places: usize) -> Self {
        Self([self.0[0] >> places, self.0[1] >> places])
    }
}

impl Words for Array<u64, 2> {
    #[inline(always)]
    fn splat(word: u64) -> Self {
        Self([word; 2])
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        self.0 == [0; 2]
    }

    #[inline(always)]
    fn zeros(self) -> u64 {
        u64::from(self.0[0] == 0) | u64::from(self.0[1] == 0) << 1
    }

    #[inline(always)]
    fn mul_halves(self, other: Self) -> Self {
        Self(from_fn(|n| u64::from(self.0[n] as u32) * u64::from(other.0[n] as u32)))
    }

    #[inline(always)]
    fn zero_parts(self, bits: usize) -> Self {
        Self(match bits {
            16 => cast(cast::<_, i16x8>(self.0).simd_eq(i16x8::ZERO)),
            _ => cast(cast::<_, i32x4>(self.0).simd_eq(i32x4::ZERO)),
        })
    }

    #[inline(always)]
    fn negate_parts(self, bits: usize) -> Self {
        Self(match bits {
            16 => cast(i16x8::ZERO - cast::<_, i16x8>(self.0)),
            _ => cast(i32x4::ZERO - cast::<_, i32x4>(self.0)),
        })
    }

    #[inline(always)]
    fn zero_parts_mask(self, bits: usize) -> u64 {
        let zeros = self.zero_parts(bits).0;
        u64::from(if bits == 16 { cast::<_, i16x8>(zeros).to_bitmask() } else { cast::<_, i32x4>(zeros).to_bitmask() })
    }
}

impl Bytes for Array<u8, 16> {
    #[inline(always)]
    fn splat(byte: u8) -> Self {
        Self([byte; 16])
    }

    #[inline(always)]
    fn equals(self, other: Self) -> Self {
        Self(from_fn(|n| if self.0[n] == other.0[n] { 0xFF } else { 0 }))
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        Self(from_fn(|n| self.0[n].min(other.0[n])))
    }

    #[inline(always)]
    fn bits(self, place: usize) -> u64 {
        // The product gathers the low bit of each byte in the top byte.
        let gather = |eight: u64| (eight >> place & 0x0101_0101_0101_0101).wrapping_mul(0x0102_0408_1020_4080) >> 56;
        let all = u128::from_le_bytes(self.0);
        gather(all as u64) | gather((all >> 64) as u64) << 8
    }

    #[inline(always)]
    fn look_up<const N: usize>(self, table: &[u8; N]) -> Self {
        Self(from_fn(|n| table.get(usize::from(self.0[n])).copied().unwrap_or(0)))
    }

    #[inline(always)]
    fn load_triples(bytes: &[u8]) -> [Self; 3] {
        let bytes = &bytes[..48];
        from_fn(|member| Self(from_fn(|n| bytes[3 * n + member])))
    }
}

impl Table for [u8; 64] {
    const IS_NATIVE: bool = false;

    #[inline(always)]
    fn splat(byte: u8) -> Self {
        [byte; 64]
    }

    #[inline(always)]
    fn load(bytes: &[u8; 64]) -> Self {
        *bytes
    }

    #[inline(always)]
    fn blend(self, other: Self, places: u64) -> Self {
        from_fn(|n| if places >> n & 1 == 1 { other[n] } else { self[n] })
    }

    #[inline(always)]
    fn after(self, first: Self) -> Self {
        from_fn(|n| self[usize::from(first[n] & 63)])
    }

    #[inline(always)]
    fn equals(self, other: Self) -> bool {
        self == other
    }
}
