//! Draws small clocks by the thousand, as rows of bytes, and writes clocks as lines.

use super::Values;
use crate::batch::selection::Stride;
use crate::clock::Kind;
use crate::clock::engine::search::lanes::{MAX_ROW, MAX_SIZE};
use crate::clock::parse::clean::MOST_IN_DIGITS;
use crate::random::lanes::Streams;
use crate::simd::Simd;
use crate::text::push_number;

/// Few enough that their rows stay in the cache, and enough that lanes are seldom idle.
pub(crate) const MOST_IN_A_RUN: u64 = 1 << 14;

/// The digits of each number below 1000 in the low bytes of a word, and how many they are in the top one.
static SPELLINGS: [u32; 1000] = {
    let (mut spellings, mut number) = ([0; 1000], 0);
    while number < 1000 {
        let length = 1 + (number >= 10) as u32 + (number >= 100) as u32;
        let digits = 0x30_3030 | (number / 100) | (number / 10 % 10) << 8 | (number % 10) << 16;
        spellings[number as usize] = digits >> (24 - 8 * length) | length << 24;
        number += 1;
    }
    spellings
};

/// The bytes of one of [`SPELLINGS`] and a space, with their number.
#[inline(always)]
fn spelled(spelling: u32) -> ([u8; 4], usize) {
    let length = spelling >> 24;
    ((spelling & 0xFF_FFFF | u32::from(b' ') << (8 * length)).to_le_bytes(), length as usize + 1)
}

/// Makes `rows` the values of the clocks of `run`, and returns true, if they can be drawn in lanes.
pub(super) fn draw(kind: Kind, values: Values, size: usize, seed: u64, run: Stride, rows: &mut Vec<u8>) -> bool {
    if !matches!((kind, size), (Kind::Uniform, ..=MAX_ROW) | (Kind::Planted, ..=MAX_SIZE)) {
        return false;
    }
    let mut bounds = [values.count(size) as u8; MAX_ROW];
    if kind == Kind::Planted {
        (0..size - 1).for_each(|swap| bounds[swap] = (size - swap) as u8);
    }
    let streams = Streams { seed, first: run.bounds().start, step: run.step(), bounds: &bounds[..size] };
    streams.draw(run.count() as usize, rows, Simd::current());
    match kind {
        Kind::Planted => rows.chunks_exact_mut(size).for_each(plant),
        _ => rows.iter_mut().for_each(|value| *value += values.least as u8),
    }
    true
}

/// Appends the line of one clock of any size.
#[inline]
pub(super) fn write_line(values: &[u32], out: &mut Vec<u8>) {
    for &value in values {
        match SPELLINGS.get(value as usize) {
            Some(&spelling) => {
                let (text, length) = spelled(spelling);
                out.extend_from_slice(&text);
                out.truncate(out.len() - text.len() + length);
            }
            None => {
                push_number(out, value);
                out.push(b' ');
            }
        }
    }
    out.pop();
    out.push(b'\n');
}

/// Appends a line for each row.
pub(super) fn write(size: usize, rows: &mut Vec<u8>, out: &mut Vec<u8>) {
    const ROOM: usize = 4 * MAX_ROW;

    let (count, mut at) = (rows.len() / size, out.len());
    let longest = size * (2 + (size / 2).ilog10() as usize);
    // Both are longer than they need be, so that every copy has a fixed length.
    rows.extend([0; MAX_ROW]);
    out.resize(at + count * longest + ROOM + 1, 0);
    let spellings: [_; 128] = std::array::from_fn(|value| spelled(SPELLINGS[value]));
    for number in 0..count {
        let (row, line) = (&rows[number * size..][..MAX_ROW], &mut out[at..][..ROOM]);
        let mut length = 0;
        if size <= MOST_IN_DIGITS {
            let pair = |at: usize| (u16::from(row[at]) ^ u16::from_le_bytes(*b"0 ")).to_le();
            line[..48].copy_from_slice(bytemuck::bytes_of(&std::array::from_fn::<_, 24, _>(pair)));
            length = 2 * size;
        } else {
            for &value in &row[..size] {
                let (text, bytes) = spellings[usize::from(value % 128)];
                line[length..length + 4].copy_from_slice(&text);
                length += bytes;
            }
        }
        line[length - 1] = b'\n';
        at += length;
    }
    out.truncate(at);
}

/// Turns the numbers that [`Kind::Planted`] draws, which are the swaps of a shuffle and the last position's value,
/// into its clock.
#[inline(always)]
fn plant(row: &mut [u8]) {
    let (size, mut order) = (row.len(), std::array::from_fn::<_, MAX_SIZE, _>(|at| at as u8));
    for (last, &other) in (1..size).rev().zip(&*row) {
        order.swap(last, usize::from(other) % MAX_SIZE);
    }
    row[usize::from(order[size - 1])] = 1 + row[size - 1];
    for step in order[..size].windows(2) {
        let distance = step[0].abs_diff(step[1]);
        row[usize::from(step[0])] = distance.min(size as u8 - distance);
    }
}
