//! A maze as four planes of bits, one for each way in which a tile may open.
//!
//! The maze is cut into strips of 64 columns, and a strip's rows lie side by side in memory:
//!
//! ```text
//! words[x / 64 * height + y][way] >> (x % 64) & 1      is set if the tile at (x, y) opens that way
//! ```

use std::fmt;

pub(crate) use super::point::Point;
use super::tile::{self, Tile, Way};
use crate::Error;
use crate::size::Size;

/// The most tiles on a side.
pub(crate) const MAX_SIDE: usize = 4096;

/// Up to 64 tiles of one row, as a word for each [`Way`]. Bits past the maze's width are 0.
pub(crate) type Words = [u64; 4];

pub(crate) fn check_size(size: Size) -> Result<(), Error> {
    match [size.width, size.height].iter().all(|side| (1..=MAX_SIDE).contains(side)) {
        true => Ok(()),
        false => Err(Error::new(format!("a maze has from 1 to {MAX_SIDE} tiles on a side"))),
    }
}

/// A rectangle of tiles, up to 4,096 on a side. It prints as [`parse`](super::parse) reads it, in double lines.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Maze {
    pub(super) size: Size,
    pub(super) words: Vec<Words>,
}

impl Maze {
    /// The number of columns.
    pub fn width(&self) -> usize {
        self.size.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.size.height
    }

    pub(crate) fn grid(&self) -> Grid<'_> {
        Grid { size: self.size, words: &self.words }
    }

    /// A maze whose tiles are yet to be set.
    pub(super) fn blank(size: Size) -> Self {
        Self { size, words: vec![[0; 4]; size.width.div_ceil(64) * size.height] }
    }

    pub(super) fn set(&mut self, at: Point, tile: Tile) {
        set_tile(&mut self.words, self.size, at, tile);
    }
}

pub(super) fn set_tile(words: &mut [Words], size: Size, at: Point, tile: Tile) {
    for (way, word) in words[at.x / 64 * size.height + at.y].iter_mut().enumerate() {
        *word = *word & !(1 << (at.x % 64)) | u64::from(tile >> way & 1) << (at.x % 64);
    }
}

impl fmt::Display for Maze {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Vec::new();
        self.grid().write(&mut text);
        f.write_str(String::from_utf8_lossy(&text).trim_end())
    }
}

/// A maze that is kept elsewhere.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Grid<'a> {
    pub size: Size,
    pub words: &'a [Words],
}

impl Grid<'_> {
    #[inline]
    fn opens(self, at: Point, way: Way) -> bool {
        self.words[at.x / 64 * self.size.height + at.y][way as usize] >> (at.x % 64) & 1 != 0
    }

    /// The square beside `at`, if the two tiles connect.
    #[inline(always)]
    pub fn through(self, at: Point, way: Way) -> Option<Point> {
        way.beside(at, self.size).filter(|&next| self.opens(at, way) & self.opens(next, way.back()))
    }

    /// Whether the tile at `at` connects to none.
    #[inline]
    pub fn is_walled_in(self, at: Point) -> bool {
        let is_closed = |way| self.through(at, way).is_none();
        is_closed(Way::Left) & is_closed(Way::Right) & is_closed(Way::Up) & is_closed(Way::Down)
    }

    /// The eight tiles from column `8 * n` of row `y`, a byte each. Those past the edge are 0.
    #[inline]
    fn eight(self, n: usize, y: usize) -> [Tile; 8] {
        // Bit 7 of byte k of the sum is set just if bit k of the plane's byte is.
        let spread = |byte: u64| {
            (((byte * 0x0101_0101_0101_0101) & 0x8040_2010_0804_0201) + 0x7F7F_7F7F_7F7F_7F7F) & 0x8080_8080_8080_8080
        };
        let words = &self.words[n / 8 * self.size.height + y];
        (0..4).fold(0, |tiles, way| tiles | spread(words[way] >> (n % 8 * 8) & 0xFF) >> (7 - way)).to_le_bytes()
    }

    /// Every tile, in reading order.
    pub fn tiles(self) -> Vec<Tile> {
        let Size { width, height } = self.size;
        let mut tiles = Vec::with_capacity(width * height + 8);
        for y in 0..height {
            (0..width.div_ceil(8)).for_each(|n| tiles.extend_from_slice(&self.eight(n, y)));
            tiles.truncate(width * (y + 1));
        }
        tiles
    }

    /// Appends the rows, each with its line ending.
    pub fn write(self, out: &mut Vec<u8>) {
        // The double tiles differ only in the last of their three bytes.
        let last_bytes = const { tile::by_tile(&tile::DOUBLE) }.map(|character| 0x80 | character as u8 & 0x3F);
        let (start, line) = (out.len(), 3 * self.size.width + 1);
        // Tiles are written eight at a time, and what runs past a row's end is overwritten or cut off.
        out.resize(start + line * self.size.height + 24, 0);
        for y in 0..self.size.height {
            let text = &mut out[start + y * line..];
            for (n, eight) in text.as_chunks_mut::<24>().0[..self.size.width.div_ceil(8)].iter_mut().enumerate() {
                *eight = bytemuck::cast([[0xE2u8, 0x95, 0]; 8]);
                for (x, tile) in self.eight(n, y).into_iter().enumerate() {
                    eight[3 * x + 2] = last_bytes[usize::from(tile & 15)];
                }
            }
            text[line - 1] = b'\n';
        }
        out.truncate(start + line * self.size.height);
    }

    pub fn to_maze(self) -> Maze {
        Maze { size: self.size, words: self.words.to_vec() }
    }
}

/// Many mazes in one allocation.
#[derive(Default)]
pub(crate) struct Batch {
    /// Only the first `used` belong to mazes. The rest are kept, so that they need no clearing next time.
    words: Vec<Words>,
    used: usize,
    sizes: Vec<Size>,
}

impl Batch {
    pub fn clear(&mut self) {
        self.used = 0;
        self.sizes.clear();
    }

    /// Whether it holds enough to keep lanes busy, or as much as is worth holding.
    pub fn is_full(&self) -> bool {
        let bytes = self.used * size_of::<Words>();
        bytes >= 4 << 20 || bytes >= 256 << 10 && self.sizes.len() >= 512
    }

    /// Adds a maze of `size` if `fill`, which must write every word, succeeds.
    #[inline]
    pub(super) fn push_with(&mut self, size: Size, fill: impl FnOnce(&mut [Words]) -> bool) -> bool {
        let end = self.used + size.width.div_ceil(64) * size.height;
        if self.words.len() < end {
            self.words.resize(end, [0; 4]);
        }
        let filled = fill(&mut self.words[self.used..end]);
        if filled {
            self.used = end;
            self.sizes.push(size);
        }
        filled
    }

    pub fn push(&mut self, maze: &Maze) {
        self.push_with(maze.size, |words| {
            words.copy_from_slice(&maze.words);
            true
        });
    }

    /// Takes back the last maze.
    pub fn pop(&mut self) {
        self.used -= self.sizes.pop().map_or(0, |size| size.width.div_ceil(64) * size.height);
    }

    pub fn grids(&self) -> Vec<Grid<'_>> {
        let mut rest = &self.words[..];
        let next = |&size: &Size| {
            let words;
            (words, rest) = rest.split_at(size.width.div_ceil(64) * size.height);
            Grid { size, words }
        };
        self.sizes.iter().map(next).collect()
    }
}
