//! A walk as the maze after each step, for programs that show or play it.

use std::str::Chars;

use crate::Error;
use crate::maze::model::{Maze, Point, Rules, Shift};
use crate::maze::rules::Replay;

/// A moment of a walk. Squares are a column and a row, counted from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Frame {
    /// The steps taken so far.
    pub steps: u64,
    /// The tiles as they lie now.
    pub maze: Maze,
    /// Where the walker stands now.
    pub walker: (usize, usize),
    /// The walk is over if the walker stands here.
    pub exit: (usize, usize),
    /// The last move, of `L R U D W`. The first frame has none.
    pub letter: Option<char>,
    /// Where the walker stood between that move and its shifts.
    pub moved_to: (usize, usize),
    /// The shifts after the move, in order. A move onto the exit has none.
    pub shifts: Vec<Shift>,
}

/// The frames of a walk, made one at a time. See [`frames`].
pub struct Frames<'a> {
    replay: Replay<'a>,
    moves: Chars<'a>,
    has_begun: bool,
}

/// The start, and then a frame after each of `moves`. It fails if one of them is illegal, or if the maze lacks the
/// start or the exit. The moves need not reach the exit.
///
/// ```
/// use puzzlemill::maze::{self, Rules};
///
/// let (maze, rules) = (maze::parse("╔═╗║\n╠╗╠║\n╬╬╣╬\n╚╩╩═")?, Rules::default());
/// let frames: Vec<_> = maze::frames(&maze, &rules, "RRDD")?.collect();
/// assert_eq!((frames.len(), frames[1].moved_to, frames[1].walker), (5, (1, 0), (2, 0)));
/// assert!(frames[1].maze.to_string().starts_with("║╔═╗"));
/// assert_eq!(frames[4].walker, frames[4].exit);
/// # Ok::<(), puzzlemill::Error>(())
/// ```
pub fn frames<'a>(maze: &Maze, rules: &'a Rules, moves: &'a str) -> Result<Frames<'a>, Error> {
    rules.check(maze.size)?;
    Replay::new(maze.grid(), rules).walk(moves)?;
    Ok(Frames { replay: Replay::new(maze.grid(), rules), moves: moves.chars(), has_begun: false })
}

impl Iterator for Frames<'_> {
    type Item = Frame;

    fn next(&mut self) -> Option<Frame> {
        self.nth(0)
    }

    /// Skipped frames cost only their shifts.
    fn nth(&mut self, skipped: usize) -> Option<Frame> {
        let (replay, square) = (&mut self.replay, |Point { x, y }| (x, y));
        let (mut letter, mut moved_to, mut shifts) = (None, replay.walker, Vec::new());
        for _ in 0..skipped.saturating_add(std::mem::replace(&mut self.has_begun, true).into()) {
            let next = self.moves.next()?;
            let step = replay.step(next).expect("the moves have been replayed once");
            (letter, moved_to, shifts) = (Some(next), step.moved_to, step.shifts.into_vec());
        }
        let [walker, exit, moved_to] = [replay.walker, replay.exit(), moved_to].map(square);
        Some(Frame { steps: replay.steps, maze: replay.maze(), walker, exit, letter, moved_to, shifts })
    }
}
