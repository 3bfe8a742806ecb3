//! A level as a [`Space`](crate::search::bfs::Space). The golems' jumps do not depend on where the player stands, so
//! the key is the golems' squares, and the mask is every square of one zone on which the player may be with them.
//!
//! ```text
//!   P . P .      Two positions that differ only in the player, as one key and two bits. On a move right, S jumps
//!   S . . .      once for both, and one shift of the mask moves both players.
//!
//! high [ last golem | zone: tile, colour | ... | golem 1 | golem 0 ] low
//! ```
//!
//! Squares are numbered in reading order, and golems of one kind are sorted, since they are interchangeable.
//! With a golem in the highest bits, a move changes a key by a small share of the range, and seldom leaves its shard.

mod moves;

use std::ops::{BitOr, BitXor, Range, Shl, Shr};

use super::tile::Tile;
use crate::golem::model::{Cell, Ground, Kind, Level, MAX_GOLEMS, Move, Position};
use crate::search::bfs::Key;

/// An integer that fields are packed into.
pub(crate) trait Word:
    Key + From<u32> + Shl<u32, Output = Self> + Shr<u32, Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
}

impl<K: Key + From<u32> + Shl<u32, Output = K> + Shr<u32, Output = K> + BitOr<Output = K> + BitXor<Output = K>> Word
    for K
{
}

/// One square for each of the player's four moves.
type Lanes = crate::simd::U32x4;

const NOWHERE: u32 = u32::MAX;

/// How large a level's keys and masks must be.
#[derive(Clone, Debug, Default)]
pub(crate) struct Extent {
    /// The least rectangle that holds every square.
    columns: Range<usize>,
    rows: Range<usize>,
    squares: usize,
    pub golems: usize,
}

impl Extent {
    pub fn of(level: &Level) -> Self {
        let (columns, rows) = level.bounds();
        Self { columns, rows, squares: level.squares(), golems: level.start.golems.len() }
    }

    /// Across and down.
    pub fn tiles<T: Tile>(&self) -> (usize, usize) {
        (self.columns.len().div_ceil(2 * T::ROW), self.rows.len().div_ceil(2 * T::ROW))
    }

    fn square_bits(&self) -> u32 {
        self.squares.next_power_of_two().ilog2()
    }

    fn zone_bits<T: Tile>(&self) -> u32 {
        let (across, down) = self.tiles::<T>();
        (2 * across * down).next_power_of_two().ilog2()
    }

    pub fn key_bits<T: Tile>(&self) -> u32 {
        self.golems as u32 * self.square_bits() + self.zone_bits::<T>()
    }
}

#[derive(Clone, Copy)]
struct Zone<T> {
    floor: T,
    /// For each move, the zone that it enters on leaving the tile.
    beyond: [u32; 4],
}

#[derive(Clone, Copy)]
struct Square<T, const G: usize> {
    /// Where each golem aims from here, which is this square if there is no other that way.
    aims: [Lanes; G],
    /// What a golem here leaves of each of the two zones of its tile, and then of any other.
    others_in: [T; 3],
    /// The first of those zones.
    first_zone: u32,
    colour: u8,
    bit: u8,
    cell: u16,
    is_goal: bool,
}

/// A level's tables. `G` is the number of golems, or [`MAX_GOLEMS`] for any number.
/// Unless it is `TILED`, the board is one tile.
pub(crate) struct Packed<K, T, const G: usize, const TILED: bool> {
    extent: Extent,
    width: usize,
    kinds: [Kind; G],
    shifts: [u32; G],
    square_mask: u32,
    zone_shift: u32,
    zone_mask: u32,
    /// For each cell, the number of its square or [`NOWHERE`].
    numbers: Vec<u32>,
    squares: Vec<Square<T, G>>,
    zones: Vec<Zone<T>>,
    key: std::marker::PhantomData<K>,
}

impl<K: Word, T: Tile, const G: usize, const TILED: bool> Default for Packed<K, T, G, TILED> {
    fn default() -> Self {
        Self {
            extent: Extent::default(),
            width: 0,
            kinds: [Kind::Same; G],
            shifts: [0; G],
            square_mask: 0,
            zone_shift: 0,
            zone_mask: 0,
            numbers: Vec::new(),
            squares: Vec::new(),
            zones: Vec::new(),
            key: std::marker::PhantomData,
        }
    }
}

impl<K: Word, T: Tile, const G: usize, const TILED: bool> Packed<K, T, G, TILED> {
    /// Fills the tables for a level whose keys fit `K`.
    pub fn load(&mut self, level: &Level, extent: Extent) {
        let (square_bits, zone_bits, last) = (extent.square_bits(), extent.zone_bits::<T>(), extent.golems - 1);
        (self.square_mask, self.zone_mask) = ((1 << square_bits) - 1, (1 << zone_bits) - 1);
        self.zone_shift = last as u32 * square_bits;
        for (n, &(kind, _)) in level.start.golems.iter().enumerate() {
            (self.kinds[n], self.shifts[n]) = (kind, n as u32 * square_bits + if n == last { zone_bits } else { 0 });
        }
        (self.extent, self.width) = (extent, level.width);
        self.number_squares(level);
        for square in &mut self.squares {
            let beside = beside(level, &self.numbers, square.cell.into());
            square.aims = self.kinds.map(|kind| Lanes::from_array(kind.ways().map(|way| beside[way as usize])));
        }
    }

    fn number_squares(&mut self, level: &Level) {
        let (across, down) = self.extent.tiles::<T>();
        self.zones.clear();
        self.zones
            .extend((0..2 * across * down).map(|zone| Zone { floor: T::NONE, beyond: beyond(zone, across, down) }));
        self.numbers.clear();
        self.numbers.resize(level.ground.len(), NOWHERE);
        self.squares.clear();
        for (y, row) in self.extent.rows.clone().enumerate() {
            for (x, cell) in self.extent.columns.clone().map(|column| row * self.width + column).enumerate() {
                if level.ground[cell] != Ground::Gap {
                    let (first_zone, colour) = (2 * (y / (2 * T::ROW) * across + x / (2 * T::ROW)), (x + y) % 2);
                    let (bit, zone) = (T::bit_at(x, y) as u8, &mut self.zones[first_zone + colour]);
                    zone.floor = zone.floor.or(T::single(bit.into()));
                    self.numbers[cell] = self.squares.len() as u32;
                    self.squares.push(Square {
                        aims: [Lanes::ZERO; G],
                        others_in: [T::ALL; 3],
                        first_zone: first_zone as u32,
                        colour: colour as u8,
                        bit,
                        cell: cell as u16,
                        is_goal: level.ground[cell] == Ground::Goal,
                    });
                }
            }
        }
        for square in &mut self.squares {
            let (zones, colour) = (&self.zones[square.first_zone as usize..], usize::from(square.colour));
            square.others_in = [zones[0].floor, zones[1].floor, T::ALL];
            square.others_in[colour] = zones[colour].floor.without(T::single(square.bit.into()));
        }
    }

    #[inline(always)]
    fn golems(&self) -> usize {
        if G == MAX_GOLEMS { self.extent.golems.min(G) } else { G }
    }

    #[inline(always)]
    fn square_in(&self, key: K, golem: usize) -> u32 {
        // The first of several golems is lowest. Saying so also keeps the fields out of a vector, which is slower here.
        (if golem == 0 && G < MAX_GOLEMS { key } else { key >> self.shifts[golem] }).index() as u32 & self.square_mask
    }

    #[inline(always)]
    fn zone_in(&self, key: K) -> u32 {
        (key >> self.zone_shift).index() as u32 & if TILED { self.zone_mask } else { 1 }
    }

    /// The key of golems on these squares, in zone 0.
    fn key_of(&self, squares: impl Iterator<Item = u32>) -> K {
        let fields = squares.zip(self.shifts).map(|(square, shift)| K::from(square) << shift);
        fields.fold(K::default(), K::bitor)
    }

    #[inline(always)]
    fn in_zone(&self, golems: K, zone: u32) -> K {
        golems | K::from(zone) << self.zone_shift
    }

    /// A position whose golems are sorted, as a key and a mask of one bit.
    pub fn pack(&self, position: &Position) -> (K, T) {
        let golems = self.key_of(position.golems.iter().map(|golem| self.numbers[golem.1]));
        let Square { first_zone, colour, bit, .. } = self.squares[self.numbers[position.player] as usize];
        (self.in_zone(golems, first_zone + u32::from(colour)), T::single(bit.into()))
    }

    pub fn player(&self, (key, bit): (K, u32)) -> Cell {
        let (zone, (across, _)) = (self.zone_in(key) as usize, self.extent.tiles::<T>());
        let (x, y) = T::place_of(bit as usize, zone % 2);
        let (left, top) = (zone / 2 % across * 2 * T::ROW, zone / 2 / across * 2 * T::ROW);
        (self.extent.rows.start + top + y) * self.width + self.extent.columns.start + left + x
    }

    /// The move from a state to the next.
    pub fn move_between(&self, before: (K, u32), after: (K, u32)) -> Move {
        let (from, to) = (self.player(before), self.player(after));
        Move::ALL[2 * usize::from(from.abs_diff(to) == self.width) + usize::from(to > from)]
    }

    pub fn golems_of(&self, key: K) -> impl Iterator<Item = (Kind, Cell)> {
        (0..self.golems())
            .map(move |golem| (self.kinds[golem], self.squares[self.square_in(key, golem) as usize].cell.into()))
    }

    /// All of the key's states if its golems stand on the goals, and otherwise none.
    #[inline(always)]
    pub fn goals(&self, key: K) -> T {
        if (0..self.golems()).all(|golem| self.squares[self.square_in(key, golem) as usize].is_goal) {
            T::ALL
        } else {
            T::NONE
        }
    }

    /// Every key whose golems stand on the goals.
    pub fn wins(&self) -> impl Iterator<Item = (K, T)> {
        let goals: Vec<u32> =
            (0..).zip(&self.squares).filter_map(|(number, square)| square.is_goal.then_some(number)).collect();
        arrangements(&self.kinds[..self.golems()], &goals).into_iter().flat_map(move |squares| {
            let golems = self.key_of(squares.into_iter());
            (0..self.zones.len() as u32).map(move |zone| (self.in_zone(golems, zone), T::ALL))
        })
    }
}

/// For each move, the zone that it enters on leaving the tile of `zone`, of so many tiles `across` and `down`.
fn beyond(zone: usize, across: usize, down: usize) -> [u32; 4] {
    let (x, y) = (zone / 2 % across, zone / 2 / across);
    [(x.wrapping_sub(1), y), (x + 1, y), (x, y.wrapping_sub(1)), (x, y + 1)]
        .map(|(x, y)| if x < across && y < down { (2 * (y * across + x) + 1 - zone % 2) as u32 } else { NOWHERE })
}

/// For each move, the number of the square that lies that way from `cell`, or else that of its own.
fn beside(level: &Level, numbers: &[u32], cell: Cell) -> [u32; 4] {
    let (column, width) = (level.place(cell).0, level.width);
    let (left, right) = ((column > 0).then(|| cell - 1), (column + 1 < width).then_some(cell + 1));
    [left, right, cell.checked_sub(width), Some(cell + width)]
        .map(|beside| beside.and_then(|beside| numbers.get(beside).copied()))
        .map(|beside| beside.filter(|&beside| beside != NOWHERE).unwrap_or(numbers[cell]))
}

/// The ways to put golems of these `kinds` on `goals`, with those of one kind in order.
fn arrangements(kinds: &[Kind], goals: &[u32]) -> Vec<[u32; MAX_GOLEMS]> {
    let mut ways = vec![[0; MAX_GOLEMS]];
    for (golem, &kind) in kinds.iter().enumerate() {
        for mut way in std::mem::take(&mut ways) {
            for &goal in goals {
                way[golem] = goal;
                let clashes =
                    |earlier: usize| if kinds[earlier] == kind { way[earlier] >= goal } else { way[earlier] == goal };
                ways.extend((!(0..golem).any(clashes)).then_some(way));
            }
        }
    }
    ways
}
