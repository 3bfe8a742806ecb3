//! Reads the line of a clock of up to 64 positions into a row of bytes.
//!
//! Every byte is read at once as if a value began there, and then those after a separator are picked out:
//!
//! ```text
//! text    1  2  _  3  _  1  0 \n
//! value  12  2  0  3  0 10  0  0     0 unless there are one or two digits and then an end
//! begins  ^        ^     ^
//! ```

use super::is_separator;
use crate::bits::members;
use crate::clock::search::lanes::MAX_SIZE;
use crate::simd::Bytes;

/// The values of a small clock, and then anything.
pub(crate) type Row = [u8; MAX_SIZE];

/// Up to this size, every value is one digit.
pub(crate) const MOST_IN_DIGITS: usize = 19;
/// What may be read past the end of a line.
const PADDING: usize = 66;

/// Reads the first `length` bytes of `padded`, which a line feed and [`PADDING`] more bytes follow, and returns the
/// size. It takes just lines of small clocks with one kind of separator and no value above half the size.
#[inline(always)]
pub(crate) fn small_line<B: Bytes>(padded: &[u8], length: usize, row: &mut Row) -> Option<usize> {
    match tidy_line::<B>(padded, length, row) {
        None => {
            let mut tidied = [b'\n'; 4 * MAX_SIZE + PADDING + 1];
            let length = tidy(&padded[..length], &mut tidied)?;
            tidy_line::<B>(&tidied, length, row)
        }
        size => size,
    }
}

#[inline(always)]
fn tidy_line<B: Bytes>(padded: &[u8], length: usize, row: &mut Row) -> Option<usize> {
    let bytes = padded.first_chunk::<64>()?;
    let separator = if bytes[1].is_ascii_digit() { bytes[2] } else { bytes[1] };
    let size = match is_separator(separator) {
        true if length < 2 * MOST_IN_DIGITS && length % 2 == 1 => spaced_digits(bytes, length, separator, row),
        true if length < 3 * MAX_SIZE => numbers::<B>(padded, length, separator, row)?,
        false if length <= MOST_IN_DIGITS => {
            *row = bytes.map(|byte| byte ^ b'0');
            length
        }
        _ => return None,
    };
    is_usual::<B>(row, size).then_some(size)
}

/// Whether `row` begins with `size` values from 1 to half of that. `size` is at most [`MAX_SIZE`].
#[inline(always)]
fn is_usual<B: Bytes>(row: &Row, size: usize) -> bool {
    let mut fitting = 0;
    for first in (0..size).step_by(B::LANES) {
        let less_one = B::load(&row[first..]) - B::splat(1);
        fitting |= less_one.min(B::splat((size as u8 / 2).wrapping_sub(1))).equals(less_one).bits(7) << first;
    }
    size >= 2 && fitting.trailing_ones() as usize >= size
}

/// A digit and its separator are one 16-bit number, which is small only if both are right.
#[inline(always)]
fn spaced_digits(bytes: &[u8; 64], length: usize, separator: u8, row: &mut Row) -> usize {
    let pairs: [u16; 32] = bytemuck::cast(*bytes);
    for (value, pair) in row.iter_mut().zip(pairs) {
        *value = (u16::from_le(pair) ^ u16::from_le_bytes([b'0', separator])).min(255) as u8;
    }
    row[length / 2] = bytes[length - 1] ^ b'0';
    length.div_ceil(2)
}

#[inline(always)]
fn numbers<B: Bytes>(padded: &[u8], length: usize, separator: u8, row: &mut Row) -> Option<usize> {
    let (mut size, mut carry) = (0, 1);
    for first in (0..=length).step_by(64) {
        let bytes = padded[first..].first_chunk::<PADDING>()?;
        let (mut values, mut separators) = ([0; 64], 0);
        for at in (0..64).step_by(B::LANES) {
            let [here, next, third] = [B::load(&bytes[at..]), B::load(&bytes[at + 1..]), B::load(&bytes[at + 2..])];
            let (digit, next_digit) = (here ^ B::splat(b'0'), next ^ B::splat(b'0'));
            let has_two = is_digit(next_digit) & is_end(third, separator);
            let (twice, is_whole) = (digit + digit, is_digit(digit) & (is_end(next, separator) | has_two));
            let value = (digit + (has_two & (twice + twice + twice + twice + digit + next_digit))) & is_whole;
            values[at..][..B::LANES].copy_from_slice(value.as_ref());
            separators |= here.equals(B::splat(separator)).bits(7) << at;
        }
        let begins = (separators << 1 | carry) & u64::MAX >> 63usize.saturating_sub(length - first);
        let end = size + begins.count_ones() as usize;
        for (value, at) in row.get_mut(size..end)?.iter_mut().zip(members(begins)) {
            *value = values[at % 64];
        }
        (size, carry) = (end, separators >> 63);
    }
    Some(size)
}

#[inline(always)]
fn is_digit<B: Bytes>(value: B) -> B {
    value.min(B::splat(9)).equals(value)
}

#[inline(always)]
fn is_end<B: Bytes>(byte: B, separator: u8) -> B {
    byte.equals(B::splat(separator)) | byte.equals(B::splat(b'\n'))
}

/// Copies a line without its margins, its square brackets, and the spaces after separators. Returns the new length,
/// unless the line shows no early sign of any of those.
#[inline(never)]
fn tidy(line: &[u8], tidied: &mut [u8]) -> Option<usize> {
    let is_spaced = line.windows(2).take(12).any(|pair| is_separator(pair[0]) && pair[1] == b' ');
    if line.len() > 4 * MAX_SIZE || !is_spaced && line.first()?.is_ascii_digit() && line.last()?.is_ascii_digit() {
        return None;
    }
    let line = line.strip_prefix(b"[").and_then(|line| line.strip_suffix(b"]")).unwrap_or(line);
    let (mut length, mut follows_separator) = (0, true);
    for &byte in &line[..=line.iter().rposition(|&byte| !is_separator(byte))?] {
        tidied[length] = byte;
        length += usize::from(!(follows_separator & (byte == b' ')));
        follows_separator = is_separator(byte);
    }
    Some(length)
}
