//! The move that entered each square in each of the last steps, from which a walk is read off backward.
//!
//! Of several such moves it is the first in the order L R U D W, and it takes a bit in each of three planes:
//!
//! ```text
//!             L  R  U  D  W
//! sideways    1  1  0  0
//! backward    1  0  1  0
//! moved       1  1  1  1  0      kept only if the walker may wait
//! ```

use crate::maze::model::shift::{Axis, wrap};
use crate::maze::model::{Point, Rules};
use crate::simd::{Words, prefetch};
use crate::size::Size;

/// The squares of a strip of a row that are entered by a move to the left, to the right, upward, and by any.
pub(super) struct Entries<V> {
    pub left: V,
    pub right: V,
    pub up: V,
    pub moved: V,
}

/// What keeps the entries of one step, or `()` to drop them.
pub(super) trait Record<V> {
    /// `place` counts the strips of all rows.
    fn note(&mut self, place: usize, entries: Entries<V>);
}

impl<V> Record<V> for () {
    #[inline(always)]
    fn note(&mut self, _: usize, _: Entries<V>) {}
}

/// A ring of steps, for rows in `S` strips.
pub(super) struct History<'a, V, const S: usize> {
    rules: &'a Rules,
    size: Size,
    ways: Vec<[V; 2]>,
    moved: Vec<V>,
    shifted: Vec<Shifted>,
    /// Whether some step shifts more lines than a [`Shifted`] tells.
    has_several: bool,
    /// The step to overwrite next.
    next: usize,
}

/// The row or the column that one step shifts, and the forward stride that undoes it.
#[derive(Clone, Copy)]
struct Shifted {
    row: u16,
    column: u16,
    undoing: u16,
}

const STILL: Shifted = Shifted { row: u16::MAX, column: u16::MAX, undoing: 0 };

impl<'a, V: Words, const S: usize> History<'a, V, S> {
    #[inline(always)]
    pub fn new(rules: &'a Rules, size: Size, steps: usize) -> Self {
        let (count, empty) = (steps * size.height * S, V::splat(0));
        let (ways, moved) = (vec![[empty; 2]; count], vec![empty; if rules.wait { count } else { 0 }]);
        let has_several = rules.pattern.0.iter().any(|term| term.len() > 1);
        Self { rules, size, ways, moved, shifted: vec![STILL; steps], has_several, next: 0 }
    }

    pub fn capacity(&self) -> usize {
        self.shifted.len()
    }

    /// Overwrites the oldest step with the pattern's `step`.
    #[inline(always)]
    pub fn push(&mut self, step: u64) -> StepHistory<'_, V> {
        let (first, places) = (self.rules.pattern.shifts(step, self.size).next(), self.size.height * S);
        self.shifted[self.next] = first.map_or(STILL, |shift| {
            let (line, undoing) = (shift.line as u16, shift.reversed().distance(self.size) as u16);
            match shift.axis {
                Axis::Row => Shifted { row: line, undoing, ..STILL },
                Axis::Column => Shifted { column: line, undoing, ..STILL },
            }
        });
        let range = self.next * places..(self.next + 1) * places;
        self.next = wrap(self.next + 1, self.capacity());
        StepHistory { ways: &mut self.ways[range.clone()], moved: self.moved.get_mut(range).unwrap_or_default() }
    }

    /// Fills in `moves` for the walker of the lane at `word` and `offset`, who stood on `at` so many steps `ago`, and
    /// gives the square from which they led there. The first is the pattern's `first_step`. All must be in the ring.
    pub fn trace(&self, lane: (usize, usize), mut at: Point, ago: usize, first_step: usize, moves: &mut [u8]) -> Point {
        let end = wrap(self.next + self.capacity() - ago, self.capacity());
        let (earlier, later) = moves.split_at_mut(moves.len().saturating_sub(end));
        for (end, first_step, moves) in
            [(end, first_step + earlier.len(), later), (self.capacity(), first_step, earlier)]
        {
            at = match self.has_several || self.rules.wait {
                true => self.trace_run::<true>(lane, at, end - moves.len(), first_step, moves),
                false => self.trace_run::<false>(lane, at, end - moves.len(), first_step, moves),
            };
        }
        at
    }

    /// The same, for steps that lie side by side from `first_slot`. Unless the rules are `GENERAL`, a step has one
    /// shift at most, and nobody waits.
    #[inline(never)]
    fn trace_run<const GENERAL: bool>(
        &self,
        (word, offset): (usize, usize),
        mut at: Point,
        first_slot: usize,
        first_step: usize,
        moves: &mut [u8],
    ) -> Point {
        let (size, places) = (self.size, self.size.height * S);
        let (shifted, mut first_place) =
            (&self.shifted[first_slot..][..moves.len()], (first_slot + moves.len()) * places);
        for (n, (letter, shifted)) in moves.iter_mut().zip(shifted).enumerate().rev() {
            if GENERAL && self.has_several {
                let shifts = self.rules.pattern.shifts((first_step + n) as u64, size);
                at = shifts.rev().fold(at, |at, shift| shift.reversed().carry(at, size));
            } else if at.y == usize::from(shifted.row) {
                at.x = wrap(at.x + usize::from(shifted.undoing), size.width);
            } else if at.x == usize::from(shifted.column) {
                at.y = wrap(at.y + usize::from(shifted.undoing), size.height);
            }
            first_place -= places;
            let (place, bit) = (first_place + at.y * S + at.x % S, (offset + at.x / S) % 64);
            // Each look-up waits for the last, so the rows that a later one may want are fetched now.
            for row in 0..3 {
                prefetch(self.ways.as_ptr().wrapping_add(place + row * S).wrapping_sub(3 * places + S));
            }
            let has = |plane: &V| (plane.as_ref()[word % V::LANES] >> bit & 1) as usize;
            if GENERAL && self.moved.get(place).is_some_and(|moved| has(moved) == 0) {
                *letter = b'W';
                continue;
            }
            // With no branch, since the moves are as good as random.
            let (sideways, backward) = (has(&self.ways[place][0]), has(&self.ways[place][1]));
            let undone = (2 * backward).wrapping_sub(1);
            at.x = at.x.wrapping_add(undone & sideways.wrapping_neg());
            at.y = at.y.wrapping_add(undone & sideways.wrapping_sub(1));
            *letter = b"DURL"[2 * sideways + backward];
        }
        at
    }
}

/// One step of a [`History`].
pub(super) struct StepHistory<'a, V> {
    ways: &'a mut [[V; 2]],
    moved: &'a mut [V],
}

impl<V: Words> Record<V> for StepHistory<'_, V> {
    #[inline(always)]
    fn note(&mut self, place: usize, Entries { left, right, up, moved }: Entries<V>) {
        self.ways[place] = [left | right, left | up.without(right)];
        if let Some(kept) = self.moved.get_mut(place) {
            *kept = moved;
        }
    }
}
