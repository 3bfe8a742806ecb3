//! Random mazes. Almost no uniform maze has a static way, so a planted one is built around its two walks: each
//! notes the openings that it needs, and the tiles are then drawn to fit.

use super::grid::{self, Batch, Point, Words};
use super::tile::{self, TILES, Tile, Way};
use super::{Maze, Pattern};
use crate::Error;
use crate::random::Rng;
use crate::size::Size;

/// How a maze is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// Each square holds any of the eleven tiles, with equal chance.
    #[default]
    Uniform,
    /// There is a way both with and without shifts, under the default [`Rules`](super::Rules).
    Planted,
}

/// Maze `index` of the corpus that `puzzlemill maze generate` makes from `seed`. It is the same in every release.
///
/// ```
/// use puzzlemill::maze::{Kind, generate};
///
/// let maze = generate(Kind::Planted, 30, 17, 1, 0)?;
/// assert_eq!((maze.width(), maze.height()), (30, 17));
/// assert!(generate(Kind::Uniform, 5000, 1, 1, 0).is_err());
/// # Ok::<(), puzzlemill::Error>(())
/// ```
pub fn generate(kind: Kind, width: usize, height: usize, seed: u64, index: u64) -> Result<Maze, Error> {
    let size = Size { width, height };
    grid::check_size(size)?;
    let mut batch = Batch::default();
    draw_into(&mut batch, kind, size, &mut Rng::new(seed, index));
    Ok(batch.grids()[0].to_maze())
}

pub(crate) fn draw_into(batch: &mut Batch, kind: Kind, size: Size, rng: &mut Rng) {
    match kind {
        Kind::Planted => batch.push(&planted(size, rng)),
        Kind::Uniform => {
            batch.push_with(size, |words| {
                fill_uniformly(words, size, rng);
                true
            });
        }
    }
}

/// One random number gives eight tiles, as its digits in base 11, which are looked up in pairs.
fn fill_uniformly(words: &mut [Words], size: Size, rng: &mut Rng) {
    const PAIRS: [u64; 121] = {
        let (mut pairs, mut n) = ([0; 121], 0);
        while n < 121 {
            pairs[n] = tile::spread(TILES[n % 11]) | tile::spread(TILES[n / 11]) << 1;
            n += 1;
        }
        pairs
    };
    for (strip, rows) in words.chunks_exact_mut(size.height).enumerate() {
        let columns = (size.width - 64 * strip).min(64);
        for row in rows {
            let mut planes = [0; 4];
            for x in (0..columns).step_by(8) {
                let digits = rng.below(11usize.pow(8));
                let eight = (0..4).fold(0, |eight, n| eight | PAIRS[digits / 121usize.pow(n) % 121] << (2 * n));
                (0..4).for_each(|way| planes[way] |= (eight >> (16 * way) & 0xFF) << x);
            }
            *row = planes.map(|plane| plane & u64::MAX >> (64 - columns));
        }
    }
}

fn planted(size: Size, rng: &mut Rng) -> Maze {
    let mut maze = Maze::blank(size);
    fill_uniformly(&mut maze.words, size, rng);
    let mut needs = Needs { size, exit: Point { x: size.width - 1, y: size.height - 1 }, openings: Vec::new() };
    needs.openings.resize(size.width * size.height, 0);
    needs.add_static_way(rng);
    needs.add_shifting_way(rng);
    for (n, &needed) in needs.openings.iter().enumerate().filter(|&(_, &needed)| needed != 0) {
        maze.set(Point { x: n % size.width, y: n / size.width }, fitting_tile(needed, rng));
    }
    maze
}

/// A tile with the openings `needed`. Two given openings fit one pipe, two tees and the cross. Weighted 6, 2 and 1,
/// they are as common on a way as pipes, tees and crosses are elsewhere, so the way does not stand out.
fn fitting_tile(needed: Tile, rng: &mut Rng) -> Tile {
    loop {
        let tile = TILES[rng.below(TILES.len())];
        if tile & needed == needed && rng.below(6) < [6, 2, 1][tile.count_ones() as usize - 2] {
            return tile;
        }
    }
}

const START: Point = Point { x: 0, y: 0 };

/// The openings that each tile must have.
struct Needs {
    size: Size,
    exit: Point,
    openings: Vec<Tile>,
}

impl Needs {
    /// A move from `at`, which is not the exit. It heads there `eagerness` times in six, and else goes anywhere.
    fn wander(&self, at: Point, eagerness: usize, rng: &mut Rng) -> (Way, Point) {
        let (across, down) = (self.exit.x - at.x, self.exit.y - at.y);
        loop {
            let way = match rng.below(6) < eagerness {
                true if rng.below(across + down) < across => Way::Right,
                true => Way::Down,
                false => Way::ALL[rng.below(4)],
            };
            if let Some(next) = way.beside(at, self.size) {
                return (way, next);
            }
        }
    }

    fn connect(&mut self, at: Point, (way, next): (Way, Point)) {
        self.openings[at.index(self.size)] |= way.bit();
        self.openings[next.index(self.size)] |= way.back().bit();
    }

    /// A random walk with its loops erased: only the last move out of each square counts.
    fn add_static_way(&mut self, rng: &mut Rng) {
        let (mut last_moves, mut at) = (ahash::AHashMap::new(), START);
        while at != self.exit {
            let chosen = self.wander(at, 2, rng);
            last_moves.insert(at.index(self.size), chosen);
            at = chosen.1;
        }
        at = START;
        while let Some(&chosen) = last_moves.get(&at.index(self.size)) {
            self.connect(at, chosen);
            at = chosen.1;
        }
    }

    /// The needs shift with their tiles during the walk, and are shifted back after it.
    fn add_shifting_way(&mut self, rng: &mut Rng) {
        let (pattern, mut shifts, mut at) = (Pattern::default(), Vec::new(), START);
        while at != self.exit {
            let chosen = self.wander(at, 4, rng);
            self.connect(at, chosen);
            at = chosen.1;
            if let Some(shift) = pattern.shifts(shifts.len() as u64, self.size).next().filter(|_| at != self.exit) {
                shift.apply(&mut self.openings, self.size);
                at = shift.carry(at, self.size);
                shifts.push(shift);
            }
        }
        shifts.iter().rev().for_each(|shift| shift.reversed().apply(&mut self.openings, self.size));
    }
}
