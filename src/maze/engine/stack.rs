//! Mazes of one size, stacked so that one vector holds the same row of each, and moved all at once.
//!
//! A lane is just as wide as a maze, so a word holds three rows of 20 tiles, and 512 bits hold 24:
//!
//! ```text
//!           word 1                             word 0
//! ...|....| lane 17 | lane 9 | lane 1 |....| lane 16 | lane 8 | lane 0 |      bit x of a lane is column x
//! ```

use crate::bits::members;
use crate::maze::grid::{Grid, Point};
use crate::maze::shift::{Axis, Shift, rotate_with};
use crate::simd::Words;
use crate::size::Size;

/// A set of lanes, as a bit for each.
pub(super) type Lanes = u64;

const UP: usize = 2;
const DOWN: usize = 3;
/// The plane of the squares on which a walker may stand, after the four of the tiles.
const FRONTIER: usize = 4;

type Row<V> = [V; 5];

pub(super) struct Stack<V> {
    size: Size,
    lanes_a_word: usize,
    /// Column 0 of every lane in a word.
    firsts: u64,
    /// The maze's rows, between two empty ones.
    rows: Vec<Row<V>>,
    /// What the frontier held at earlier multiples of the period.
    seen: Vec<V>,
    moves: Moves<V>,
}

/// Where moves may start: none leaves its lane.
#[derive(Clone, Copy)]
struct Moves<V> {
    rightward: V,
    leftward: V,
    waiting: V,
}

impl<V: Words> Moves<V> {
    /// The frontier of `row` after a move, given the walkers that come from the rows on either side.
    #[inline(always)]
    fn within(self, &[left, right, _, _, here]: &Row<V>, entering: V) -> V {
        let sideways = (here & right & self.rightward) << 1 & left | (here & left & self.leftward) >> 1 & right;
        sideways | entering | here & self.waiting
    }
}

/// The most that a stack holds.
pub(super) fn bytes(size: Size) -> u64 {
    6 * 64 * (size.height as u64 + 2)
}

impl<V: Words> Stack<V> {
    #[inline(always)]
    pub fn new(size: Size, wait: bool) -> Self {
        let lanes_a_word = (64 / size.width).min(Lanes::BITS as usize / V::LANES);
        let firsts = (0..lanes_a_word).fold(0u64, |firsts, n| firsts | 1 << (n * size.width));
        let (empty, but_last) = (V::splat(0), firsts * ((1 << (size.width - 1)) - 1));
        let waiting = V::splat(if wait { u64::MAX } else { 0 });
        let moves = Moves { rightward: V::splat(but_last), leftward: V::splat(but_last << 1), waiting };
        let (rows, seen) = (vec![[empty; 5]; size.height + 2], vec![empty; size.height]);
        Self { size, lanes_a_word, firsts, rows, seen, moves }
    }

    #[inline(always)]
    pub fn all_lanes(&self) -> Lanes {
        Lanes::MAX >> (Lanes::BITS as usize - self.lanes_a_word * V::LANES)
    }

    /// A lane's word, and its first bit there.
    #[inline(always)]
    fn place(&self, lane: usize) -> (usize, usize) {
        (lane % V::LANES, lane / V::LANES * self.size.width)
    }

    /// All the bits of `lanes`.
    #[inline(always)]
    pub fn mask(&self, lanes: Lanes) -> V {
        let mut mask = V::splat(0);
        for lane in members(lanes) {
            let (word, offset) = self.place(lane);
            mask.as_mut()[word] |= u64::MAX >> (64 - self.size.width) << offset;
        }
        mask
    }

    /// The lanes in which `bits` has any.
    #[inline(always)]
    pub fn lanes_of(&self, mut bits: V) -> Lanes {
        let mut lanes = 0;
        for n in 0..self.lanes_a_word {
            let mask = u64::MAX >> (64 - self.size.width) << (n * self.size.width);
            let words = bits.as_mut().iter().enumerate();
            lanes |= words.fold(0, |set, (at, word)| set | Lanes::from(word & mask != 0) << at) << (n * V::LANES);
        }
        lanes
    }

    /// Empties all but the lanes of `kept`, which is a [`Stack::mask`].
    #[inline(always)]
    pub fn keep(&mut self, kept: V) {
        for (row, seen) in self.rows[1..].iter_mut().zip(&mut self.seen) {
            for plane in row {
                *plane = *plane & kept;
            }
            *seen = *seen & kept;
        }
    }

    /// Takes the walkers out of the lanes of `mask`, so that they arrive no more.
    #[inline(always)]
    pub fn dismiss(&mut self, mask: V) {
        for row in &mut self.rows {
            row[FRONTIER] = row[FRONTIER] ^ row[FRONTIER] & mask;
        }
    }

    /// Puts a maze in an empty lane, with its walker on `start`.
    #[inline(always)]
    pub fn load(&mut self, lane: usize, grid: Grid<'_>, start: Point) {
        let (word, offset) = self.place(lane);
        for (row, words) in self.rows[1..].iter_mut().zip(grid.words) {
            for way in 0..4 {
                row[way].as_mut()[word] |= words[way] << offset;
            }
            // Keeps the compiler from vectorising across rows, with gathers and scatters that are far slower.
            std::hint::black_box(());
        }
        self.rows[1 + start.y][FRONTIER].as_mut()[word] |= 1 << (offset + start.x);
        self.seen[start.y].as_mut()[word] |= 1 << (offset + start.x);
    }

    /// A bit in each lane whose walker may stand on `at`.
    #[inline(always)]
    pub fn holds(&self, at: Point) -> V {
        self.rows[1 + at.y][FRONTIER] & V::splat(self.firsts << at.x)
    }

    /// Moves every walker to each connected tile, and then shifts.
    #[inline(always)]
    pub fn step(&mut self, mut shifts: impl Iterator<Item = Shift>) {
        let mut next = shifts.next();
        match next.take_if(|first| first.axis == Axis::Column && first.stride == 1) {
            Some(Shift { line, forward: true, .. }) => self.spread_and_carry::<DOWN>(line),
            Some(Shift { line, forward: false, .. }) => self.spread_and_carry::<UP>(line),
            None => self.spread(),
        }
        while let Some(shift) = next.take().or_else(|| shifts.next()) {
            match (shift.axis, shift.distance(self.size)) {
                (_, 0) => {}
                (Axis::Row, distance) => self.rotate_row(shift.line, distance),
                (Axis::Column, distance) => self.rotate_column(shift.line, distance),
            }
        }
    }

    #[inline(always)]
    fn spread(&mut self) {
        let (rows, moves, mut from_above) = (&mut self.rows[..], self.moves, V::splat(0));
        for y in 1..rows.len() - 1 {
            let (row, from_below) = (rows[y], rows[y + 1][FRONTIER] & rows[y + 1][UP]);
            rows[y][FRONTIER] = moves.within(&row, from_above & row[UP] | from_below & row[DOWN]);
            from_above = row[FRONTIER] & row[DOWN];
        }
    }

    #[inline(always)]
    fn rotate_row(&mut self, y: usize, distance: usize) {
        let (wrapped, rest) = (V::splat(self.firsts * ((1 << distance) - 1)), self.size.width - distance);
        let staying = V::splat(self.firsts * ((1 << rest) - 1));
        for plane in &mut self.rows[1 + y] {
            *plane = (*plane & staying) << distance | *plane >> rest & wrapped;
        }
    }

    #[inline(always)]
    fn rotate_column(&mut self, x: usize, distance: usize) {
        let column = V::splat(self.firsts << x);
        rotate_with(
            &mut self.rows[1..],
            1,
            self.size.height,
            distance,
            #[inline(always)]
            |mut own, other| {
                for plane in 0..5 {
                    own[plane] = own[plane].blend(other[plane], column);
                }
                own
            },
        );
    }

    /// [`Stack::spread`], and in the same pass rotates column `x` toward `AHEAD`. Stores are what a step waits for,
    /// so the move then costs nearly nothing.
    #[inline(always)]
    fn spread_and_carry<const AHEAD: usize>(&mut self, x: usize) {
        let (rows, moves, column) = (&mut self.rows[..], self.moves, V::splat(self.firsts << x));
        let (behind, last) = (AHEAD ^ 1, rows.len() - 1);
        let place = |n: usize| if AHEAD == DOWN { n } else { last - n };
        let (mut from_behind, mut carried) = (V::splat(0), [V::splat(0); 5]);
        for n in 1..last {
            let (mut row, next) = (rows[place(n)], &rows[place(n + 1)]);
            let entering = from_behind & row[behind] | next[FRONTIER] & next[behind] & row[AHEAD];
            from_behind = row[FRONTIER] & row[AHEAD];
            row[FRONTIER] = moves.within(&row, entering);
            for plane in 0..5 {
                rows[place(n)][plane] = row[plane].blend(carried[plane], column);
            }
            carried = row;
        }
        for (plane, wrapped) in rows[place(1)].iter_mut().zip(carried) {
            *plane = plane.blend(wrapped, column);
        }
    }

    /// In the lanes of `due`, drops from the frontier what was seen, and marks the rest as seen.
    #[inline(always)]
    pub fn prune(&mut self, due: V) {
        for (row, seen) in self.rows[1..].iter_mut().zip(&mut self.seen) {
            let here = row[FRONTIER];
            (row[FRONTIER], *seen) = (here ^ here & *seen & due, *seen | here & due);
        }
    }

    /// The lanes whose frontier is not empty.
    #[inline(always)]
    pub fn alive(&self) -> Lanes {
        let mut any = V::splat(0);
        for row in &self.rows {
            any = any | row[FRONTIER];
        }
        self.lanes_of(any)
    }
}
