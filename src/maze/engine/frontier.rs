//! The frontier of one maze of any size.

use std::ops::Range;

use super::shape::Shape;
use crate::maze::model::{Axis, Point, Shift};

/// The squares on which the walker may stand.
#[derive(Clone)]
pub(super) struct Frontier {
    pub plane: Vec<u64>,
    /// For each strip, rows outside which it is empty. A step leaves the others alone.
    spans: Vec<Range<usize>>,
}

/// The least range that holds both.
#[inline(always)]
fn hull(a: Range<usize>, b: Range<usize>) -> Range<usize> {
    match (a.is_empty(), b.is_empty()) {
        (true, _) => b,
        (_, true) => a,
        _ => a.start.min(b.start)..a.end.max(b.end),
    }
}

impl Frontier {
    pub fn empty(shape: Shape) -> Self {
        Self { plane: shape.plane(), spans: vec![0..0; shape.strips] }
    }

    pub fn at(start: Point, shape: Shape) -> Self {
        let mut frontier = Self::empty(shape);
        frontier.add(start, shape);
        frontier
    }

    #[inline(always)]
    pub fn add(&mut self, at: Point, shape: Shape) {
        self.plane[shape.word(at.x / 64, at.y)] |= 1 << (at.x % 64);
        self.cover(at.x / 64, at.y, shape);
    }

    /// Drops the square `at`, and tells whether it was there.
    #[inline(always)]
    pub fn take(&mut self, at: Point, shape: Shape) -> bool {
        let was_there = shape.has(&self.plane, at);
        if was_there {
            self.plane[shape.word(at.x / 64, at.y)] ^= 1 << (at.x % 64);
        }
        was_there
    }

    pub fn without(&self, other: &Self, shape: Shape) -> Self {
        let mut rest = self.clone();
        rest.prune(&mut other.plane.clone(), shape);
        rest
    }

    /// The frontier's first square that is not in the plane whose words `other` gives.
    #[inline(always)]
    pub fn first_outside(&self, other: impl Fn(usize) -> u64, shape: Shape) -> Option<Point> {
        self.spans.iter().enumerate().find_map(|(strip, rows)| {
            rows.clone().find_map(|y| {
                let squares = self.plane[shape.word(strip, y)] & !other(shape.word(strip, y));
                (squares != 0).then(|| Point { x: 64 * strip + squares.trailing_zeros() as usize, y })
            })
        })
    }

    /// Whether no square is left. After [`Frontier::take`] that may be seen only a step later.
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.spans.iter().all(Range::is_empty)
    }

    /// Becomes all that is one move from `old`, given the squares that connect to the `right` and `down`.
    #[inline(always)]
    pub fn spread_from(&mut self, old: &Self, [right, down]: [&[u64]; 2], wait: bool, shape: Shape) {
        let stays = if wait { u64::MAX } else { 0 };
        for strip in 0..shape.strips {
            // Its own stale rows are overwritten too, which clears them.
            let mut rows = self.spans[strip].clone();
            for near in &old.spans[strip.saturating_sub(1)..(strip + 2).min(shape.strips)] {
                if !near.is_empty() {
                    rows = hull(rows, near.start.saturating_sub(1)..(near.end + 1).min(shape.size.height));
                }
            }
            let (at, count) = (shape.word(strip, rows.start), rows.len());
            let from = |at: usize| &old.plane[at..][..count];
            let (here, west, east) = (from(at), from(at - shape.stride), from(at + shape.stride));
            let (north, south) = (from(at - 1), from(at + 1));
            let (right, west_right) = (&right[at..][..count], &right[at - shape.stride..][..count]);
            let (down, north_down) = (&down[at..][..count], &down[at - 1..][..count]);
            let new = &mut self.plane[at..][..count];
            for y in 0..count {
                let rightward = (here[y] & right[y]) << 1 | (west[y] & west_right[y]) >> 63;
                let leftward = (here[y] >> 1 | east[y] << 63) & right[y];
                new[y] = rightward | leftward | north[y] & north_down[y] | south[y] & down[y] | here[y] & stays;
            }
            self.narrow(strip, rows, shape);
        }
    }

    #[inline(always)]
    fn narrow(&mut self, strip: usize, rows: Range<usize>, shape: Shape) {
        let mut words = &self.plane[shape.word(strip, rows.start)..][..rows.len()];
        let is_blank = |eight: &[u64; 8]| eight.iter().fold(0, |any, word| any | word) == 0;
        while let Some((rest, _)) = words.split_last_chunk().filter(|(_, eight)| is_blank(eight)) {
            words = rest;
        }
        let end = words.iter().rposition(|&word| word != 0).map_or(0, |y| y + 1);
        let start = words[..end].iter().position(|&word| word != 0).unwrap_or(0);
        self.spans[strip] = rows.start + start..rows.start + end;
    }

    #[inline(always)]
    pub fn shift(&mut self, shift: Shift, shape: Shape, spare: &mut [u64]) {
        shape.shift(&mut self.plane, shift, spare);
        match shift.axis {
            Axis::Row => (0..shape.strips).for_each(|strip| self.cover(strip, shift.line, shape)),
            Axis::Column if shift.stride > 1 => self.narrow(shift.line / 64, 0..shape.size.height, shape),
            Axis::Column => {
                let (strip, last) = (shift.line / 64, shape.size.height - 1);
                let Range { start, end } = self.spans[strip];
                for y in [start.saturating_sub(1), end.min(last), 0, last] {
                    self.cover(strip, y, shape);
                }
            }
        }
    }

    /// Widens a strip's span to row `y`, if a square has been carried there.
    #[inline(always)]
    fn cover(&mut self, strip: usize, y: usize, shape: Shape) {
        if self.plane[shape.word(strip, y)] != 0 {
            self.spans[strip] = hull(self.spans[strip].clone(), y..y + 1);
        }
    }

    /// Drops the squares of `seen`, and adds the rest to it.
    #[inline(always)]
    pub fn prune(&mut self, seen: &mut [u64], shape: Shape) {
        for strip in 0..shape.strips {
            let rows = self.spans[strip].clone();
            let words = shape.word(strip, rows.start)..shape.word(strip, rows.end);
            for (here, seen) in self.plane[words.clone()].iter_mut().zip(&mut seen[words]) {
                (*here, *seen) = (*here & !*seen, *here | *seen);
            }
            self.narrow(strip, rows, shape);
        }
    }
}
