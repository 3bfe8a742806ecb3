//! Vectors of 128 bits, for work that has just so many lanes. They need no detection: `wide` maps them to SSE2 or
//! NEON, and elsewhere to arrays.

pub(crate) type U32x4 = wide::u32x4;
pub(crate) type U64x2 = wide::u64x2;

/// Hints that the memory at `address` will soon be read. Any address will do.
#[inline(always)]
#[allow(unsafe_code, unused_variables)]
pub(crate) fn prefetch<T>(address: *const T) {
    // SAFETY: every x86-64 processor has SSE, and a prefetch reads nothing and never faults.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
}

/// A bit for each place in `block` that holds `byte`.
#[inline(always)]
pub(crate) fn positions_of(byte: u8, block: &[u8; 64]) -> u64 {
    let mut positions = 0;
    for (n, &sixteen) in block.as_chunks().0.iter().enumerate() {
        let equal = wide::u8x16::from_array(sixteen).simd_eq(wide::u8x16::splat(byte));
        positions |= u64::from(equal.to_bitmask()) << (16 * n);
    }
    positions
}
