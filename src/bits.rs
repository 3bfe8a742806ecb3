//! Small sets held in one word.

/// The members of a set, lowest first.
#[inline(always)]
pub(crate) fn members(set: impl Into<u64>) -> impl Iterator<Item = usize> {
    let mut set = set.into();
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}

/// The set of the flags that are 1, where all others are 0.
#[inline(always)]
pub(crate) fn mask(flags: [u8; 64]) -> u64 {
    // The product gathers the low bit of each byte in the top byte.
    let gather = |eight: u64| u64::from_le(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    bytemuck::cast::<_, [u64; 8]>(flags).into_iter().rev().fold(0, |set, eight| set << 8 | gather(eight))
}
