//! The planes of all the mazes in lanes, and what is done to single lanes.

use super::packing::{Lanes, Packing, every_nth, low_bits};
use crate::bits::members;
use crate::maze::model::{Grid, Point};
use crate::simd::Words;
use crate::size::Size;

/// The plane of the squares on which a walker may stand, after the four of the tiles' openings.
pub(super) const FRONTIER: usize = 4;

/// One strip of one row.
pub(super) type Planes<V> = [V; 5];

/// Mazes of one size, in `S` strips.
pub(super) struct Stack<V, const S: usize> {
    pub packing: Packing,
    /// The maze's rows, between two empty ones.
    pub rows: Vec<[Planes<V>; S]>,
    /// What the frontier held at earlier multiples of the period.
    seen: Vec<[V; S]>,
}

/// The most that a stack holds.
pub(super) fn bytes(size: Size, strips: usize) -> u64 {
    (6 * 64 * strips * (size.height + 2)) as u64
}

impl<V: Words, const S: usize> Stack<V, S> {
    #[inline(always)]
    pub fn new(size: Size) -> Self {
        let (packing, empty) = (Packing::new(size, S, V::LANES), V::splat(0));
        Self { packing, rows: vec![[[empty; 5]; S]; size.height + 2], seen: vec![[empty; S]; size.height] }
    }

    /// A lane's word, and its first bit there.
    #[inline(always)]
    pub fn place(&self, lane: usize) -> (usize, usize) {
        (lane % V::LANES, lane / V::LANES * self.packing.lane_width)
    }

    /// All the bits of `lanes`.
    #[inline(always)]
    pub fn mask(&self, lanes: Lanes) -> V {
        let mut mask = V::splat(0);
        for lane in members(lanes) {
            let (word, offset) = self.place(lane);
            mask.as_mut()[word] |= low_bits(self.packing.lane_width) << offset;
        }
        mask
    }

    /// The lanes in which `bits` has any.
    #[inline(always)]
    pub fn lanes_of(&self, bits: V) -> Lanes {
        let (width, mut empty) = (self.packing.lane_width, 0);
        for n in 0..self.packing.lanes / V::LANES {
            empty |= (bits & V::splat(low_bits(width) << (n * width))).zeros() << (n * V::LANES);
        }
        empty ^ low_bits(self.packing.lanes)
    }

    /// Empties `lanes`.
    #[inline(always)]
    pub fn clear(&mut self, lanes: Lanes) {
        let mask = self.mask(lanes);
        for planes in self.rows.as_flattened_mut() {
            for plane in planes {
                *plane = plane.without(mask);
            }
        }
        for seen in self.seen.as_flattened_mut() {
            *seen = seen.without(mask);
        }
    }

    #[inline(always)]
    pub fn clear_all(&mut self) {
        self.rows.fill([[V::splat(0); 5]; S]);
        self.seen.fill([V::splat(0); S]);
    }

    /// Puts a maze in an empty lane, with its walker on `start`.
    #[inline(always)]
    pub fn load(&mut self, lane: usize, grid: Grid<'_>, start: Point) {
        let (word, offset) = self.place(lane);
        for (n, source) in grid.words.chunks_exact(grid.size.height).enumerate() {
            for (row, &openings) in self.rows[1..].iter_mut().zip(source) {
                for skipped in 0..S {
                    let x = 64 * n + skipped;
                    let dealt = if S == 1 { openings } else { every_nth::<S>(openings.map(|word| word >> skipped)) };
                    for way in 0..4 {
                        // A strip that starts past the maze's edge is empty, so its place does not matter.
                        row[x % S][way].as_mut()[word] |= dealt[way] << ((offset + x / S) % 64);
                    }
                }
                // Keeps the compiler from vectorising across rows, with gathers and scatters that are far slower.
                std::hint::black_box(());
            }
        }
        let (strip, walker) = (start.x % S, 1 << (offset + start.x / S));
        self.rows[1 + start.y][strip][FRONTIER].as_mut()[word] |= walker;
        self.seen[start.y][strip].as_mut()[word] |= walker;
    }

    /// A bit in each lane whose walker may stand on `at`.
    #[inline(always)]
    pub fn holds(&self, at: Point) -> V {
        self.rows[1 + at.y][at.x % S][FRONTIER] & V::splat(self.packing.firsts << (at.x / S))
    }

    /// Where the walker of `lane`, who has just arrived, stands after the shifts. A move onto the exit is preferred
    /// to being carried there.
    #[inline(always)]
    pub fn end_of_walk(&self, lane: usize, exit: Point, carried_exit: Point) -> Point {
        if self.lanes_of(self.holds(carried_exit)) >> lane & 1 == 1 { carried_exit } else { exit }
    }

    /// In the lanes of the mask `due`, drops from the frontier what was seen, and marks the rest as seen.
    #[inline(always)]
    pub fn prune(&mut self, due: V) {
        for (planes, seen) in self.rows[1..].as_flattened_mut().iter_mut().zip(self.seen.as_flattened_mut()) {
            let here = planes[FRONTIER];
            (planes[FRONTIER], *seen) = (here.without(*seen & due), *seen | here & due);
        }
    }

    /// The lanes whose frontier is not empty.
    #[inline(always)]
    pub fn alive(&self) -> Lanes {
        let mut any = V::splat(0);
        for planes in self.rows.as_flattened() {
            any = any | planes[FRONTIER];
        }
        self.lanes_of(any)
    }
}
