//! Reads clean lines many bytes at a time. Any other line, and so every error, is left to [`super`].

mod small;

pub(crate) use self::small::{MOST_IN_DIGITS, Row, small_lines};
use crate::bits::{mask, members};
use crate::clock::Clock;

#[inline(always)]
fn is_separator(byte: u8) -> bool {
    matches!(byte, b' ' | b',' | b';' | b'\t')
}

/// Reads a clean line of any length, with no value above half the size, into `clock`. Otherwise it returns false and
/// leaves `clock` unfit for use.
#[inline]
pub(crate) fn any_line(padded: &[u8], length: usize, clock: &mut Clock) -> bool {
    let (values, mut start, mut widest, mut separator) = (&mut clock.0, 0, 0, None);
    values.clear();
    if small::single_digits(padded, length, values) {
        return true;
    }
    // The ends of the values are found a block at a time, so that no value waits for the one before it.
    for first in (0..=length).step_by(64) {
        let Some(block) = padded[first..].first_chunk::<64>() else { return false };
        let mut ends = mask(block.map(|byte| u8::from(!byte.is_ascii_digit())));
        ends &= u64::MAX >> 63usize.saturating_sub(length - first);
        let known = values.len();
        values.resize(known + ends.count_ones() as usize, 0);
        for (value, end) in values[known..].iter_mut().zip(members(ends)) {
            let (digits, after) = (first + end - start, block[end & 63]);
            let Some(bytes) = padded[start..].first_chunk().filter(|_| (1..=8).contains(&digits)) else { return false };
            if after != *separator.get_or_insert(after) && first + end < length {
                return false;
            }
            *value = decimal(u64::from_le_bytes(*bytes) << (64 - 8 * digits));
            (start, widest) = (first + end + 1, widest.max(value.wrapping_sub(1)));
        }
        if values.len() > Clock::MAX_SIZE {
            return false;
        }
    }
    separator.is_some_and(is_separator) && (widest as usize) < values.len() / 2
}

/// The number that eight digits make, the first in the lowest byte. A zero byte counts as the digit 0.
#[inline(always)]
fn decimal(digits: u64) -> u32 {
    let pairs = (digits & 0x0F0F_0F0F_0F0F_0F0F).wrapping_mul(10 << 8 | 1) >> 8 & 0x00FF_00FF_00FF_00FF;
    let fours = pairs.wrapping_mul(100 << 16 | 1) >> 16 & 0x0000_FFFF_0000_FFFF;
    (fours.wrapping_mul(10_000 << 32 | 1) >> 32) as u32
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::select;

    use super::*;
    use crate::clock::parse;
    use crate::simd::{Isa, Kernel, Simd};
    use crate::testing::seeded;

    struct ReadSmall<'a>(&'a [u8], usize);

    impl Kernel for ReadSmall<'_> {
        type Output = Option<Clock>;

        fn run<I: Isa>(self) -> Option<Clock> {
            let mut clock = None;
            small_lines::<I::Bytes>([(self.0, self.1)].into_iter(), |size, row| {
                clock = size.map(|size| Clock(row[..size].iter().map(|&value| value.into()).collect()));
            });
            clock
        }
    }

    proptest! {
        #![proptest_config(seeded(20_000))]

        #[test]
        fn quick_readers_agree_with_the_plain_one(
            draws in prop_oneof![2..22usize, 2..70usize].prop_flat_map(|size| prop::collection::vec(0..1000usize, size)),
            separator in select(&[" ", ",", ";", "\t", ", ", ""][..]),
            margins in select(&[("", ""), ("", ""), ("[", "]"), ("  ", ""), ("", ",,"), (" ", ";\t ")][..]),
            slips in prop::collection::vec((0..1000usize, prop_oneof![any::<u8>(), 0x2C..0x3Cu8, Just(b' ')]), 0..3),
            padding in prop_oneof![any::<u8>(), Just(b' '), Just(b'1')],
        ) {
            let values: Vec<String> = draws.iter().map(|draw| (1 + draw % (draws.len() / 2)).to_string()).collect();
            let mut bytes = [margins.0, &values.join(separator), margins.1].concat().into_bytes();
            let length = bytes.len();
            slips.iter().filter(|slip| slip.1 != b'\n').for_each(|&(at, byte)| bytes[at % length] = byte);
            let plain = parse(&String::from_utf8_lossy(&bytes)).ok();
            let plain = plain.filter(|clock| clock.0.iter().all(|&value| value as usize <= clock.size() / 2));
            bytes.push(b'\n');
            bytes.extend([padding; 128]);

            let mut clock = Clock::blank();
            let any = any_line(&bytes, length, &mut clock).then_some(clock);
            let is_clean = slips.is_empty() && separator.len() == 1 && margins == ("", "");
            prop_assert!(any == plain || any.is_none() && !is_clean);
            let is_small = slips.is_empty() && draws.len() <= if separator.is_empty() { MOST_IN_DIGITS } else { 64 };
            for simd in Simd::available() {
                let small = simd.dispatch(ReadSmall(&bytes, length));
                prop_assert!(small == plain || small.is_none() && !is_small);
            }
        }
    }
}
