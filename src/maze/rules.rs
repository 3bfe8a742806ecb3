//! The plain rules: one walker, moved a tile at a time. They share nothing with the searches.

use smallvec::SmallVec;

use super::model::{Grid, Maze, Point, Rules, Shift, Tile, Way};
use crate::error::ensure;
use crate::size::Size;
use crate::{Error, text};

/// A walk that is under way.
pub(super) struct Replay<'a> {
    rules: &'a Rules,
    pub size: Size,
    /// The tiles as they lay at the start.
    pub tiles: Vec<Tile>,
    /// For each square, which of `tiles` lies there now.
    pub layout: Vec<u32>,
    pub walker: Point,
    pub steps: u64,
}

/// What one step did.
pub(super) struct Step {
    /// Where the walker stood between the move and the shifts.
    pub moved_to: Point,
    pub shifts: SmallVec<[Shift; 2]>,
}

impl<'a> Replay<'a> {
    pub fn new(grid: Grid<'_>, rules: &'a Rules) -> Self {
        let tiles = grid.tiles();
        Self { rules, size: grid.size, layout: (0..tiles.len() as u32).collect(), tiles, walker: rules.start, steps: 0 }
    }

    pub fn exit(&self) -> Point {
        self.rules.exit(self.size)
    }

    /// Which of `tiles` lies at `at`.
    pub fn tile_number(&self, at: Point) -> usize {
        self.layout[at.index(self.size)] as usize
    }

    pub fn step(&mut self, letter: char) -> Result<Step, Error> {
        let refuse = |cause: String| Error::new(format!("move {}: {cause}", self.steps + 1));
        let opens = |at: Point, way: Way| self.tiles[self.tile_number(at)] & way.bit() != 0;
        let moved_to = match Way::ALL.into_iter().find(|way| way.letter() == letter) {
            _ if self.walker == self.exit() => return Err(refuse("the walk has already ended on the exit".into())),
            Some(way) => way
                .beside(self.walker, self.size)
                .filter(|&next| opens(self.walker, way) && opens(next, way.back()))
                .ok_or_else(|| refuse(format!("there is no way {letter} from {}", self.walker)))?,
            None if letter == 'W' && self.rules.wait => self.walker,
            None if letter == 'W' => return Err(refuse("waiting needs ‹wait›".into())),
            None => return Err(refuse(format!("{} is none of L R U D W", text::quoted(&letter.to_string())))),
        };
        let shifts: SmallVec<[Shift; 2]> =
            self.rules.pattern.shifts(self.steps, self.size).filter(|_| moved_to != self.exit()).collect();
        self.walker = moved_to;
        for shift in &shifts {
            self.walker = shift.carry(self.walker, self.size);
            shift.apply(&mut self.layout, self.size);
        }
        self.steps += 1;
        Ok(Step { moved_to, shifts })
    }

    pub fn walk(&mut self, moves: &str) -> Result<(), Error> {
        moves.chars().try_for_each(|letter| self.step(letter).map(drop))
    }

    /// The tiles as they lie now.
    pub fn maze(&self) -> Maze {
        let mut maze = Maze::blank(self.size);
        for (n, &tile) in self.layout.iter().enumerate() {
            maze.set(Point::nth(n, self.size), self.tiles[tile as usize]);
        }
        maze
    }
}

/// Checks that `moves`, over `L R U D W`, are legal and end on the exit. They need not be the fewest.
///
/// ```
/// use puzzlemill::maze;
///
/// let maze = maze::parse("══\n══")?;
/// let error = maze::verify(&maze, &maze::Rules::default(), "DR").unwrap_err();
/// assert_eq!(error.cause(), "move 1: there is no way D from 0,0");
/// # Ok::<(), puzzlemill::Error>(())
/// ```
pub fn verify(maze: &Maze, rules: &Rules, moves: &str) -> Result<(), Error> {
    rules.check(maze.size)?;
    let mut replay = Replay::new(maze.grid(), rules);
    replay.walk(moves)?;
    let (end, exit) = (replay.walker, replay.exit());
    ensure!(end == exit, "the walk ends at {end}, and the exit is at {exit}");
    Ok(())
}
