//! A maze as four planes of bits, one for each way in which a tile may open.
//!
//! The maze is cut into strips of 64 columns, and a strip's rows lie side by side in memory:
//!
//! ```text
//! words[x / 64 * height + y][way] >> (x % 64) & 1      is set if the tile at (x, y) opens that way
//! ```

mod mix;
pub(super) mod pattern;
mod settings;
pub(super) mod shift;
pub(super) mod tile;
mod write;

use std::fmt;

pub use self::mix::Mix;
pub use self::pattern::Pattern;
pub use self::settings::Rules;
pub use self::shift::{Axis, Shift};
pub(crate) use self::tile::{Tile, Way};
use crate::error::{Result, ensure};
use crate::size::Size;

/// The most tiles on a side.
pub(crate) const MAX_SIDE: usize = 4096;

/// Up to 64 tiles of one row, as a word for each [`Way`]. Bits past the maze's width are 0.
pub(crate) type Words = [u64; 4];

pub(crate) fn check_size(size: Size) -> Result<()> {
    let fits = |side| (1..=MAX_SIDE).contains(&side);
    ensure!(fits(size.width) && fits(size.height), "a maze has from 1 to {MAX_SIDE} tiles on a side");
    Ok(())
}

/// The [`Words`] of a maze.
#[inline]
fn word_count(size: Size) -> usize {
    size.width.div_ceil(64) * size.height
}

/// A square: its column and row, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Point {
    pub x: usize,
    pub y: usize,
}

impl Point {
    /// The square whose place in reading order is `index`.
    pub fn nth(index: usize, size: Size) -> Self {
        Self { x: index % size.width, y: index / size.width }
    }

    #[inline]
    pub fn is_in(self, size: Size) -> bool {
        self.x < size.width && self.y < size.height
    }

    /// The square's place in reading order.
    #[inline]
    pub fn index(self, size: Size) -> usize {
        self.y * size.width + self.x
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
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
        Self { size, words: vec![[0; 4]; word_count(size)] }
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

    /// Adds a maze of `size` if `fill`, which must write every word, succeeds.
    #[inline]
    pub(super) fn push_with(&mut self, size: Size, fill: impl FnOnce(&mut [Words]) -> bool) -> bool {
        let end = self.used + word_count(size);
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
        self.used -= self.sizes.pop().map_or(0, word_count);
    }

    pub fn grids(&self) -> Vec<Grid<'_>> {
        let mut rest = &self.words[..];
        let next = |&size: &Size| {
            let words;
            (words, rest) = rest.split_at(word_count(size));
            Grid { size, words }
        };
        self.sizes.iter().map(next).collect()
    }
}
