//! One step of every lane: the move, and then the shifts.

use super::history::{Entries, Record};
use super::stack::{FRONTIER, Planes, Stack};
use crate::maze::model::shift::{Axis, Shift, rotate_with};
use crate::maze::model::{Point, Way};
use crate::simd::Words;

const LEFT: usize = Way::Left as usize;
const RIGHT: usize = Way::Right as usize;
const UP: usize = Way::Up as usize;
const DOWN: usize = Way::Down as usize;

/// What is the same for each move.
#[derive(Clone, Copy)]
struct Moves<V> {
    /// A mask of every bit of each lane but the last.
    but_last: V,
    wait: bool,
}

/// The walkers that cross from one strip or row to the next, and those that cross back.
#[inline(always)]
fn crossing<V: Words>(from: &Planes<V>, to: &Planes<V>, way: usize) -> (V, V) {
    let links = from[way] & to[way ^ 1];
    (from[FRONTIER] & links, to[FRONTIER] & links)
}

impl<V: Words> Moves<V> {
    /// [`crossing`] from the last strip to the next bit of the first. No walker leaves its lane.
    #[inline(always)]
    fn wrapping(self, last: &Planes<V>, first: &Planes<V>) -> (V, V) {
        let links = last[RIGHT] & first[LEFT] >> 1 & self.but_last;
        ((last[FRONTIER] & links) << 1, first[FRONTIER] >> 1 & links)
    }

    /// The new frontier of a strip of a row, given the old one and the walkers that enter by each way.
    #[inline(always)]
    fn enter(self, old: V, [left, right, up, down]: [V; 4], place: usize, record: &mut impl Record<V>) -> V {
        let moved = left | right | up | down;
        record.note(place, Entries { left, right, up, moved });
        if self.wait { moved | old } else { moved }
    }
}

impl<V: Words, const S: usize> Stack<V, S> {
    /// Moves every walker to each connected tile, and then shifts. It returns where the shifts take `square`.
    #[inline(always)]
    pub fn step(
        &mut self,
        wait: bool,
        mut shifts: impl Iterator<Item = Shift>,
        mut square: Point,
        record: &mut impl Record<V>,
    ) -> Point {
        let (size, but_last) = (self.packing.size, self.packing.lowest(self.packing.lane_width - 1));
        let moves = Moves { but_last: V::splat(but_last), wait };
        let mut next = shifts.next();
        match next {
            Some(shift @ Shift { axis: Axis::Column, line, forward, stride: 1 }) if S == 1 => {
                match forward {
                    true => self.spread_and_carry::<DOWN>(moves, line, record),
                    false => self.spread_and_carry::<UP>(moves, line, record),
                }
                (square, next) = (shift.carry(square, size), shifts.next());
            }
            _ => self.spread(moves, record),
        }
        while let Some(shift) = next {
            match (shift.axis, shift.distance(size)) {
                (_, 0) => {}
                (Axis::Row, distance) => self.rotate_row(shift.line, distance),
                (Axis::Column, distance) => self.rotate_column(shift.line, distance),
            }
            (square, next) = (shift.carry(square, size), shifts.next());
        }
        square
    }

    #[inline(always)]
    fn spread(&mut self, moves: Moves<V>, record: &mut impl Record<V>) {
        let (rows, mut downward) = (&mut self.rows[..], [V::splat(0); S]);
        for y in 1..rows.len() - 1 {
            let (mut right, wrapped) = moves.wrapping(&rows[y][S - 1], &rows[y][0]);
            for (strip, down) in downward.iter_mut().enumerate() {
                let own = rows[y][strip];
                let (next_down, up) = crossing(&own, &rows[y + 1][strip], DOWN);
                let (next_right, left) =
                    if strip + 1 < S { crossing(&own, &rows[y][strip + 1], RIGHT) } else { (right, wrapped) };
                rows[y][strip][FRONTIER] =
                    moves.enter(own[FRONTIER], [left, right, up, *down], (y - 1) * S + strip, record);
                (right, *down) = (next_right, next_down);
            }
        }
    }

    /// [`Stack::spread`] for one strip, which in the same pass rotates column `x` toward `AHEAD`. Stores are what a
    /// shift waits for, so the move then costs little.
    #[inline(always)]
    fn spread_and_carry<const AHEAD: usize>(&mut self, moves: Moves<V>, x: usize, record: &mut impl Record<V>) {
        let (rows, column) = (self.rows.as_flattened_mut(), V::splat(self.packing.firsts << x));
        let (behind, last) = (AHEAD ^ 1, rows.len() - 1);
        let place = |n: usize| if AHEAD == DOWN { n } else { last - n };
        let (mut from_behind, mut carried) = (V::splat(0), [V::splat(0); 5]);
        for n in 1..last {
            let (mut own, mut entering) = (rows[place(n)], [from_behind; 4]);
            (entering[RIGHT], entering[LEFT]) = moves.wrapping(&own, &own);
            (from_behind, entering[behind]) = crossing(&own, &rows[place(n + 1)], AHEAD);
            own[FRONTIER] = moves.enter(own[FRONTIER], entering, place(n) - 1, record);
            rows[place(n)] = blend(own, carried, column);
            carried = own;
        }
        rows[place(1)] = blend(rows[place(1)], carried, column);
    }

    #[inline(always)]
    fn rotate_row(&mut self, y: usize, distance: usize) {
        let (packing, old) = (self.packing, self.rows[1 + y]);
        for (strip, planes) in self.rows[1 + y].iter_mut().enumerate() {
            // Of this strip's columns, the first come round from the row's end, and the rest from `distance` before.
            let columns_below = |x: usize| (x + S - 1 - strip) / S;
            let (wrapped, source) = (columns_below(distance), strip + packing.size.width - distance);
            let low = V::splat(packing.lowest(wrapped));
            let high = V::splat(packing.lowest(columns_below(packing.size.width))) ^ low;
            let (end, before) = (&old[source % S], &old[(strip + S * wrapped - distance) % S]);
            for plane in 0..5 {
                // Where a count is 64, its mask is empty.
                planes[plane] = end[plane] >> (source / S % 64) & low | before[plane] << (wrapped % 64) & high;
            }
        }
    }

    #[inline(always)]
    fn rotate_column(&mut self, x: usize, distance: usize) {
        let (column, height) = (V::splat(self.packing.firsts << (x / S)), self.packing.size.height);
        rotate_with(
            &mut self.rows.as_flattened_mut()[S + x % S..],
            S,
            height,
            distance,
            #[inline(always)]
            |own, other| blend(own, other, column),
        );
    }
}

#[inline(always)]
fn blend<V: Words>(mut own: Planes<V>, other: Planes<V>, mask: V) -> Planes<V> {
    for plane in 0..5 {
        own[plane] = own[plane].blend(other[plane], mask);
    }
    own
}
