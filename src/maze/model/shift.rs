//! What one shift does.

use super::Point;
use crate::size::Size;

/// Which kind of line shifts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Axis {
    /// A row, which rotates right or left.
    Row,
    /// A column, which rotates down or up.
    Column,
}

impl Axis {
    /// How many such lines a maze has, and the tiles in each.
    #[inline(always)]
    pub(crate) fn lines_and_length(self, size: Size) -> (usize, usize) {
        if self == Self::Row { (size.height, size.width) } else { (size.width, size.height) }
    }
}

/// One row or column of a maze rotating. Tiles that leave at one end come back at the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shift {
    /// Whether it is a row or a column.
    pub axis: Axis,
    /// The number of the row or column, from 0.
    pub line: usize,
    /// Right or down, and otherwise left or up.
    pub forward: bool,
    /// The tiles that the line rotates by, which are at most its length.
    pub stride: usize,
}

impl Shift {
    pub(crate) fn reversed(self) -> Self {
        Self { forward: !self.forward, ..self }
    }

    /// The forward stride that does the same, which is less than the line's length.
    #[inline(always)]
    pub(crate) fn distance(self, size: Size) -> usize {
        let (_, length) = self.axis.lines_and_length(size);
        wrap(if self.forward { self.stride } else { length - self.stride }, length)
    }

    /// Where the shift takes whatever stands at `at`.
    #[inline(always)]
    pub(crate) fn carry(self, at: Point, size: Size) -> Point {
        match self.axis {
            Axis::Row if at.y == self.line => Point { x: wrap(at.x + self.distance(size), size.width), ..at },
            Axis::Column if at.x == self.line => Point { y: wrap(at.y + self.distance(size), size.height), ..at },
            _ => at,
        }
    }

    /// The squares of its line.
    pub(crate) fn squares(self, size: Size) -> impl Iterator<Item = Point> {
        let Self { axis, line, .. } = self;
        let square = move |n| if axis == Axis::Row { Point { x: n, y: line } } else { Point { x: line, y: n } };
        (0..axis.lines_and_length(size).1).map(square)
    }

    /// Shifts `squares`, which hold a value for each square in reading order.
    #[inline]
    pub(crate) fn apply<T: Copy>(self, squares: &mut [T], size: Size) {
        let distance = self.distance(size);
        match self.axis {
            Axis::Row => squares[self.line * size.width..][..size.width].rotate_right(distance),
            Axis::Column => rotate_with(&mut squares[self.line..], size.width, size.height, distance, |_, new| new),
        }
    }
}

/// `place` modulo `length`, where it is less than twice that.
#[inline(always)]
pub(crate) fn wrap(place: usize, length: usize) -> usize {
    if place >= length { place - length } else { place }
}

/// Rotates `length` of `items`, which lie `pitch` apart, forward by a `distance` below `length`, in one pass along
/// each orbit. Each item becomes what `merge` makes of itself and the one that arrives.
#[inline(always)]
pub(crate) fn rotate_with<T: Copy>(
    items: &mut [T],
    pitch: usize,
    length: usize,
    distance: usize,
    merge: impl Fn(T, T) -> T,
) {
    let (mut first, mut left) = (0, length);
    while left > 0 {
        let (mut at, mut carried) = (first, items[first * pitch]);
        loop {
            (at, left) = (wrap(at + distance, length), left - 1);
            let item = &mut items[at * pitch];
            (*item, carried) = (merge(*item, carried), *item);
            if at == first {
                break;
            }
        }
        first += 1;
    }
}
