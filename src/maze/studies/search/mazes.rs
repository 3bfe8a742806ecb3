//! Hill climbing toward the solvable maze with the most steps.
//!
//! A try changes one to three tiles of the maze in hand, and replaces it if it takes at least as many steps. Most
//! gains come only after many changes that gain nothing, so the climb needs many small rounds, not a few large ones:
//!
//! ```text
//! in hand 140    tries 140, unsolvable, 62, 140    keep the last 140    tries 97, 188, 140, ...    keep 188
//! ```
//!
//! A round is just large enough to fill the lanes of a vector. For threads there are a few climbers, and now and then
//! the lowest takes the maze of the highest.

use super::{Found, show_progress};
use crate::batch::Runner;
use crate::error::{Result, ensure};
use crate::limit::Budget;
use crate::maze::engine::Search;
use crate::maze::model::tile::{TILES, Tile};
use crate::maze::model::{self, Point};
use crate::maze::{Generator, Maze, Rules, studies};
use crate::random::Rng;
use crate::text::counted;
use crate::{Limit, Limits, Outcome, Size};

const CLIMBERS: u64 = 4;
/// The tries of a round, and the rounds after which the climbers meet.
const ROUND: usize = 12;
const ROUNDS_A_STAGE: u64 = 16;
/// A try is given up at so many times the steps in hand. A walker who is still out by then is most often trapped for
/// good, and the proof would take long.
const PATIENCE: u64 = 4;
/// The most tiles in a round. Larger mazes have no lanes to fill.
const ROUND_TILES: usize = 1 << 18;
/// The tries of each climber that are uniform mazes, to start from.
const RANDOM_TRIES: u64 = 24;
const CROSS: Tile = 0b1111;

/// A maze with its fewest steps under the pattern.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct WorstMaze {
    /// The maze.
    pub maze: Maze,
    /// The fewest steps through the maze.
    pub steps: u64,
}

/// Looks for the solvable maze of one size that takes the most steps, within the step limit of the rules.
///
/// ```
/// use puzzlemill::batch::Runner;
/// use puzzlemill::maze::{self, MazeSearch, Rules};
/// use puzzlemill::{Limits, Outcome, Size};
///
/// let worst = MazeSearch::new(Rules::default(), Size::of(5))?.run(&Runner::new(), 2000, 1)?.best.unwrap();
/// assert!(worst.steps > 50);
/// assert_eq!(maze::solve(&worst.maze, &Rules::default(), &Limits::default())?.shifting, Outcome::Solved(worst.steps));
/// # Ok::<(), puzzlemill::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct MazeSearch {
    rules: Rules,
    size: Size,
}

impl MazeSearch {
    /// A search among the mazes of `size`. It fails if there are none, or if the start or the exit is outside them.
    pub fn new(rules: Rules, size: Size) -> Result<Self> {
        model::check_size(size).map_err(|error| error.of_value("size", size))?;
        rules.check(size).map(|()| Self { rules, size })
    }

    /// Judges `tries` mazes. The result follows from `seed` alone, unless the runner's timeout, which here bounds
    /// the whole search, or its cancellation ends it early with the best so far. It fails if the runner is a shard.
    pub fn run(&self, runner: &Runner, tries: u64, seed: u64) -> Result<Found<WorstMaze>> {
        ensure!(runner.shard().is_none(), "a search has no shards: give each machine a ‹seed› of its own");
        let (pool, limits, budget) = (runner.pool()?, runner.limits(), runner.limits().start());
        let round = (ROUND_TILES / (self.size.width * self.size.height)).clamp(1, ROUND) as u64;
        let mut climbers: Vec<_> =
            (0..CLIMBERS).map(|n| Climber { search: self, rng: Rng::new(seed, n), held: None, tries: 0 }).collect();
        let (mut done, mut stopped) = (0, None);
        loop {
            let best = climbers.iter().filter_map(Climber::steps).max();
            show_progress(runner, done, tries, || best.map(|steps| counted(steps, "step")));
            if done == tries || stopped.is_some() {
                break;
            }
            let now = (tries - done).min(CLIMBERS * ROUNDS_A_STAGE * round);
            let climb = |n: usize| {
                let mut climber = climbers[n].clone();
                let limit = climber.climb((now + CLIMBERS - 1 - n as u64) / CLIMBERS, round, limits, &budget).err();
                (climber, limit)
            };
            let climbed = pool.install(|| studies::map(climbers.len(), climb));
            climbers.clear();
            for (climber, limit) in climbed {
                stopped = stopped.or(limit);
                climbers.insert(climbers.partition_point(|lower| lower.steps() <= climber.steps()), climber);
            }
            done = climbers.iter().map(|climber| climber.tries).sum();
            if let [lowest, .., highest] = &mut climbers[..] {
                lowest.held.clone_from(&highest.held);
            }
        }
        let best = climbers.pop().and_then(|climber| climber.held);
        Ok(Found { best, tries: done, stopped }
            .announce(runner, "found no solvable maze; raise ‹tries› or ‹max_steps›"))
    }
}

#[derive(Clone)]
struct Climber<'a> {
    search: &'a MazeSearch,
    rng: Rng,
    held: Option<WorstMaze>,
    tries: u64,
}

impl Climber<'_> {
    fn steps(&self) -> Option<u64> {
        self.held.as_ref().map(|held| held.steps)
    }

    fn climb(&mut self, tries: u64, round: u64, limits: &Limits, budget: &Budget) -> Result<(), Limit> {
        let (end, rules) = (self.tries + tries, &self.search.rules);
        while self.tries < end {
            let mut mazes: Vec<_> = (self.tries..end.min(self.tries + round)).map(|n| self.propose(n)).collect();
            let held = self.steps().filter(|_| self.tries >= RANDOM_TRIES);
            let patience = held.map_or(u64::MAX, |steps| steps.saturating_mul(PATIENCE));
            let rules = rules.clone().with_max_steps(rules.max_steps.min(patience));
            let outcomes = Search::new(&rules, limits).shifting(&mazes.iter().map(Maze::grid).collect::<Vec<_>>());
            self.tries += mazes.len() as u64;
            if outcomes.contains(&Outcome::Unknown(Limit::MEMORY)) {
                return Err(Limit::MEMORY);
            }
            let best = outcomes.into_iter().map(Outcome::solved).zip(0..).max();
            if let Some((Some(steps), n)) = best.filter(|&(steps, _)| steps >= self.steps()) {
                self.held = Some(WorstMaze { maze: mazes.swap_remove(n), steps });
            }
            budget.check_time()?;
        }
        Ok(())
    }

    /// The maze of try `number`. Under some patterns hardly a uniform maze has a way, so the first is all crosses.
    fn propose(&mut self, number: u64) -> Maze {
        let (size, rng) = (self.search.size, &mut self.rng);
        let square = |n| Point::nth(n, size);
        let mut maze = self.held.as_ref().map_or_else(|| Maze::blank(size), |held| held.maze.clone());
        if self.held.is_some() && number >= RANDOM_TRIES {
            for _ in 0..=rng.below(3) {
                maze.set(square(rng.below(size.width * size.height)), TILES[rng.below(TILES.len())]);
            }
        } else if number == 0 {
            (0..size.width * size.height).for_each(|n| maze.set(square(n), CROSS));
        } else {
            maze = Generator::default().maze(size, rng);
        }
        maze
    }
}
