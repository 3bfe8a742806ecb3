//! Reads clean lines a word at a time. Any other line, and so every error, is left to [`super::parse`].

use super::Clock;
use super::search::lanes::{self, Nibbles};
use crate::bits::{mask, members};

/// The bytes that hold the longest short line.
const SHORT_BYTES: usize = 32;

#[inline(always)]
fn is_separator(byte: u8) -> bool {
    matches!(byte, b' ' | b',' | b';' | b'\t')
}

/// The size and values of a clean line of up to 16 single digits, none above half the size. The line is the first
/// `length` bytes of `padded`.
#[inline(always)]
pub(crate) fn short_line(padded: &[u8], length: usize) -> Option<(usize, Nibbles)> {
    const EACH: u64 = 0x0001_0001_0001_0001;
    // For each length, the bytes that belong to the line.
    static WINDOW: [[u8; SHORT_BYTES]; 2] = [[0xFF; SHORT_BYTES], [0; SHORT_BYTES]];
    let size = length.div_ceil(2);
    let bytes = padded.first_chunk::<SHORT_BYTES>()?;
    if length.is_multiple_of(2) || !(2..=lanes::MAX_SIZE).contains(&size) || !is_separator(bytes[1]) {
        return None;
    }
    let words = |bytes: &[u8; SHORT_BYTES]| bytemuck::cast::<_, [u64; 4]>(*bytes).map(u64::from_le);
    let inside = words(WINDOW.as_flattened()[SHORT_BYTES - length..].first_chunk()?);
    let template = (u64::from(bytes[1]) << 8 | u64::from(b'0')) * EACH;
    let (mut values, mut faults) = (0, 0);
    for (at, (word, inside)) in words(bytes).into_iter().zip(inside).enumerate() {
        // A digit and its separator become a 16-bit number, which is in range if neither sum leaves its low nibble.
        let four = (word ^ template) & inside;
        faults |= four | four.wrapping_sub(EACH & inside) | four.wrapping_add((15 - size as u64 / 2) * EACH);
        values |= (four.wrapping_mul(1 << 48 | 1 << 36 | 1 << 24 | 1 << 12) >> 48) << (16 * at);
    }
    (faults & (0xFFF0 * EACH) == 0).then_some((size, Nibbles(values)))
}

/// The same, for a line that is indented by spaces or ends in separators.
#[inline(never)]
pub(crate) fn short_line_in_margins(padded: &[u8], length: usize) -> Option<(usize, Nibbles)> {
    let start = padded[..length].iter().position(|&byte| byte != b' ')?;
    let last = padded[..length].iter().rposition(|&byte| !is_separator(byte))?;
    short_line(&padded[start..], last + 1 - start)
}

/// Reads a clean line of any length, with no value above half the size, into `clock`. Otherwise it returns false and
/// leaves `clock` unfit for use.
#[inline]
pub(crate) fn any_line(padded: &[u8], length: usize, clock: &mut Clock) -> bool {
    let (values, mut start, mut widest, mut separator) = (&mut clock.0, 0, 0, None);
    values.clear();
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

impl Clock {
    /// A buffer for [`any_line`].
    pub(crate) fn blank() -> Self {
        Self(Vec::new())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::clock::parse;
    use crate::testing::seeded;
    use crate::text;

    proptest! {
        #![proptest_config(seeded(20_000))]

        #[test]
        fn quick_readers_agree_with_the_plain_one(
            draws in prop::collection::vec(0..1000usize, 2..70),
            separator in prop::sample::select(&[" ", ",", ";", "\t"][..]),
            slip in prop::option::of((0..1000usize, prop_oneof![any::<u8>(), 0x2C..0x3Cu8])),
            padding in any::<u8>(),
            margins in (prop::sample::select(&["", " ", "    "][..]), prop::sample::select(&["", " ", ",,", ";\t "][..])),
        ) {
            let values: Vec<String> = draws.iter().map(|draw| (1 + draw % (draws.len() / 2)).to_string()).collect();
            let mut bytes = values.join(separator).into_bytes();
            let length = bytes.len();
            if let Some((at, byte)) = slip.filter(|&(_, byte)| byte != b'\n') {
                bytes[at % length] = byte;
            }
            let plain = parse(&text::decode(&bytes).unwrap()).ok();
            let plain = plain.filter(|clock| clock.0.iter().all(|&value| value as usize <= clock.size() / 2));
            bytes.push(b'\n');
            bytes.extend([padding; 64]);
            let mut clock = Clock::blank();
            let clean = any_line(&bytes, length, &mut clock).then_some(clock);
            let unpack = |(size, values): (usize, Nibbles)| Clock(values.unpack()[..size].iter().map(|&v| v.into()).collect());
            let short = short_line(&bytes, length).map(unpack);
            prop_assert!(clean == plain || clean.is_none() && slip.is_some());
            prop_assert!(short == plain || short.is_none() && (slip.is_some() || draws.len() > lanes::MAX_SIZE));

            let line = [margins.0.as_bytes(), &bytes[..length], margins.1.as_bytes()].concat();
            let trimmed = short_line_in_margins(&[&line, &bytes[length..]].concat(), line.len()).map(unpack);
            prop_assert!(trimmed.is_some() || short.is_none());
            prop_assert!(trimmed.is_none() || trimmed == parse(&text::decode(&line).unwrap()).ok());
        }
    }
}
