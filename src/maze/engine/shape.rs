//! A plane of bits for one maze of any size.
//!
//! It is stored strip by strip, as a [`Grid`](crate::maze::model::Grid) is, with a border of zero words. The words
//! above, below and beside a run of rows are then runs as well, so a step is one loop over slices, which vectorises.
//! For a maze of 100x2:
//!
//! ```text
//! | 0 0 0 | row 0, row 1, 0 | row 0, row 1, 0 | 0 0 0 |
//!   border  columns 0 to 63   columns 64 to 99  border
//! ```

use crate::maze::model::{Axis, Point, Shift};
use crate::size::Size;

/// The longest stride that takes one pass over a row.
const MOST_AT_ONCE: usize = 63;

/// Where a maze's squares lie in a plane.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub size: Size,
    pub strips: usize,
    /// The distance between the words of one row.
    pub stride: usize,
}

impl Shape {
    pub fn of(size: Size) -> Self {
        // Odd, or the words of a row could all compete for one set of the cache.
        Self { size, strips: size.width.div_ceil(64), stride: (size.height + 1) | 1 }
    }

    pub fn plane(self) -> Vec<u64> {
        vec![0; self.word(self.strips + 1, 0)]
    }

    pub fn plane_bytes(self) -> u64 {
        8 * self.word(self.strips + 1, 0) as u64
    }

    #[inline(always)]
    pub fn word(self, strip: usize, y: usize) -> usize {
        (strip + 1) * self.stride + y
    }

    #[inline(always)]
    pub fn has(self, plane: &[u64], at: Point) -> bool {
        plane[self.word(at.x / 64, at.y)] >> (at.x % 64) & 1 != 0
    }

    /// `spare` has a word for each row.
    #[inline(always)]
    pub fn shift(self, plane: &mut [u64], shift: Shift, spare: &mut [u64]) {
        let (distance, width) = (shift.distance(self.size), self.size.width);
        if shift.axis == Axis::Column {
            return self.rotate_column(plane, shift.line, distance, spare);
        }
        let (mut left, forward) = if 2 * distance <= width { (distance, true) } else { (width - distance, false) };
        while left > 0 {
            let places = left.min(MOST_AT_ONCE);
            self.rotate_row(plane, shift.line, places, forward);
            left -= places;
        }
    }

    #[inline(always)]
    fn rotate_row(self, plane: &mut [u64], y: usize, places: usize, forward: bool) {
        // The last `places` columns start at this bit, and may run on into the next strip or the border.
        let (tail, bit) = (self.word((self.size.width - places) / 64, y), (self.size.width - places) % 64);
        if forward {
            let mut carry = plane[tail] >> bit | plane[tail + self.stride] << 1 << (63 - bit);
            for strip in 0..self.strips {
                let word = &mut plane[self.word(strip, y)];
                (*word, carry) = (*word << places | carry, *word >> (64 - places));
            }
            plane[self.word(self.strips - 1, y)] &= u64::MAX >> (63 - (self.size.width - 1) % 64);
        } else {
            let (head, mut carry) = (plane[self.word(0, y)] & ((1 << places) - 1), 0);
            for strip in (0..self.strips).rev() {
                let word = &mut plane[self.word(strip, y)];
                (*word, carry) = (*word >> places | carry, *word << (64 - places));
            }
            plane[tail] |= head << bit;
            plane[tail + self.stride] |= head >> 1 >> (63 - bit);
        }
    }

    #[inline(always)]
    fn rotate_column(self, plane: &mut [u64], x: usize, distance: usize, spare: &mut [u64]) {
        let (words, bit) = (&mut plane[self.word(x / 64, 0)..][..self.size.height], 1 << (x % 64));
        spare.copy_from_slice(words);
        let ((top, rest), (lowered, wrapped)) = (words.split_at_mut(distance), spare.split_at(spare.len() - distance));
        for (words, arriving) in [(top, wrapped), (rest, lowered)] {
            for y in 0..words.len().min(arriving.len()) {
                words[y] = words[y] & !bit | arriving[y] & bit;
            }
        }
    }
}
