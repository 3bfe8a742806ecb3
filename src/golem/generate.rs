//! Random levels on connected boards.
//!
//! A level with a least number of moves is found by searching back from the wins, so every position of the layer at
//! that depth will do as the start. What is drawn depends on distances alone, and not on how the search packs them.

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::engine::{Effort, Workspace};
use super::level::{Cell, Ground, Kind, Level, MAX_GOLEMS, MAX_SIDE, MAX_SQUARES, Move, Position};
use crate::random::Rng;
use crate::search::bfs::Scope;
use crate::size::Size;
use crate::text::{counted, quoted};
use crate::{Error, Limit, Limits};

/// A request is given up after this many boards, or once their searches have met this many positions.
const MOST_BOARDS: usize = 20_000;
const MOST_STATES: u64 = 50_000_000;
/// A search that is under way may go on to this many.
const MOST_STATES_OF_A_BOARD: u64 = 500_000_000;
/// Every thread may be searching at once.
const SCOPE: Scope = Scope::Core { pairs: u64::MAX, bytes: 1 << 30 };

/// What kind of level to make. By default it has the golems `SO`, and is planted: built around a solution.
#[derive(Clone, Debug)]
pub struct Recipe {
    pub(crate) size: Size,
    golems: String,
    min_moves: usize,
    planted: bool,
}

impl Recipe {
    /// For boards of `width` by `height`.
    pub fn new(width: usize, height: usize) -> Self {
        Self { size: Size { width, height }, golems: "SO".to_owned(), min_moves: 0, planted: true }
    }

    /// The golems' letters, such as `SSO`; or their number, for that many of `SOCASOCA`.
    #[must_use]
    pub fn with_golems(self, golems: &str) -> Self {
        Self { golems: golems.to_owned(), ..self }
    }

    /// Asks for levels whose shortest solution has at least this many moves.
    #[must_use]
    pub fn with_min_moves(self, min_moves: usize) -> Self {
        Self { min_moves, ..self }
    }

    /// Places pieces and goals without bias, so that a level may have no solution.
    #[must_use]
    pub fn uniform(self) -> Self {
        Self { planted: false, ..self }
    }

    /// The golems, sorted.
    pub(crate) fn kinds(&self) -> Result<Vec<Kind>, Error> {
        let kinds: Option<Vec<Kind>> = match self.golems.parse::<usize>() {
            Ok(count) => Some(Kind::ALL.into_iter().cycle().take(count.min(MAX_GOLEMS + 1)).collect()),
            Err(_) => self.golems.chars().map(Kind::from_letter).collect(),
        };
        let mut kinds = kinds.filter(|kinds| (1..=MAX_GOLEMS).contains(&kinds.len())).ok_or_else(|| {
            let given = quoted(&self.golems);
            Error::new(format!(
                "{given} is no set of golems: give 1 to {MAX_GOLEMS}, or as many of the letters S O C A"
            ))
        })?;
        kinds.sort_unstable();
        Ok(kinds)
    }

    pub(crate) fn check(&self, Size { width, height }: Size) -> Result<(), Error> {
        let golems = self.kinds()?.len();
        if width.max(height) > MAX_SIDE || width * height > MAX_SQUARES {
            Err(Error::new(format!("a board has at most {MAX_SIDE} squares a side, and {MAX_SQUARES} in all")))
        } else if width * height < golems + 2 {
            Err(Error::new(format!("the board is too small for the player to move among {}", counted(golems, "golem"))))
        } else {
            Ok(())
        }
    }

    /// Makes a level of a size that [`Recipe::check`] has passed.
    pub(crate) fn make(
        &self,
        size: Size,
        rng: &mut Rng,
        limits: &Limits,
        space: &mut Workspace,
    ) -> Result<Level, Error> {
        let (kinds, effort) = (self.kinds()?, Effort { scope: SCOPE, ..Effort::on_pool(limits) });
        let (mut boards, mut states, mut longest) = (0, 0, 0);
        while boards < MOST_BOARDS && states < MOST_STATES {
            boards += 1;
            let level = scatter(size, &kinds, rng);
            let found = match (self.min_moves, self.planted) {
                (0, false) => return Ok(level),
                (0, true) => wander(level, rng).map(|level| (level, 0)),
                (_, true) => self.retreat(level, rng, space, effort, &mut states).map_err(gave_up)?,
                (_, false) => measure(level, space, effort, &mut states).map_err(gave_up)?,
            };
            match found {
                Some((level, moves)) if moves >= self.min_moves => return Ok(level),
                Some((_, moves)) => longest = longest.max(moves),
                None => {}
            }
        }
        let (boards, wanted) = (counted(boards, "board"), counted(self.min_moves.max(1), "move"));
        Err(Error::new(format!(
            "found no level of at least {wanted} on {boards} of size {size}, and the longest had {longest}: \
             lower ‹min_moves›, or change ‹size› or ‹golems›"
        )))
    }

    /// Moves the pieces as far from the wins as is asked, or a little farther, or else as far as they go.
    fn retreat(
        &self,
        level: Level,
        rng: &mut Rng,
        space: &mut Workspace,
        effort: Effort,
        states: &mut u64,
    ) -> Result<Option<(Level, usize)>, Limit> {
        let (depth, seed) = (self.min_moves.saturating_add(rng.below(self.min_moves / 4 + 1)), rng.bits());
        let engine = space.load(&level, effort);
        let end = engine.retreat(&mut |progress| progress.depth < depth && progress.states < MOST_STATES_OF_A_BOARD)?;
        *states += end.states;
        if end.depth < self.min_moves {
            return Ok(Some((level, end.depth)));
        }
        let start = engine.pick(&|position| {
            let mut cells = [0u16; MAX_GOLEMS + 1];
            let pieces = position.golems.iter().map(|golem| golem.1).chain([position.player]);
            cells.iter_mut().zip(pieces).for_each(|(field, cell)| *field = (cell as u16).to_le());
            xxh3_64_with_seed(bytemuck::bytes_of(&cells), seed)
        });
        Ok(Some((level.starting_at(start), end.depth)))
    }
}

/// Level `index` of the corpus that `golem generate` writes for `seed`.
///
/// ```
/// use puzzlemill::{Limits, golem};
///
/// let level = golem::generate(&golem::Recipe::new(6, 6).with_golems("SC").with_min_moves(15), 1, 0)?;
/// assert!(golem::solve(&level, &Limits::default()).solved().unwrap().len() >= 15);
/// # Ok::<(), puzzlemill::Error>(())
/// ```
pub fn generate(recipe: &Recipe, seed: u64, index: u64) -> Result<Level, Error> {
    recipe.check(recipe.size)?;
    recipe.make(recipe.size, &mut Rng::new(seed, index), &Limits::default(), &mut Workspace::default())
}

fn gave_up(limit: Limit) -> Error {
    match limit {
        Limit::OUTGROWN => Error::new("proving ‹min_moves› takes over 1 GiB: lower it, or ‹size› or ‹golems›"),
        limit => Error::new(limit.reason()),
    }
}

/// A connected board of which an eighth to a quarter is gaps, with pieces and goals anywhere.
fn scatter(Size { width, height }: Size, kinds: &[Kind], rng: &mut Rng) -> Level {
    let area = width * height;
    let (mut ground, mut cells) = (vec![Ground::Floor; area], (0..area).collect::<Vec<Cell>>());
    let mut gaps = (area / 8 + rng.below(area / 8 + 1)).min(area - kinds.len() - 2);
    rng.shuffle(&mut cells);
    cells.retain(|&cell| {
        let goes = gaps > 0 && can_be_walked_round(&ground, width, cell);
        if goes {
            (ground[cell], gaps) = (Ground::Gap, gaps - 1);
        }
        !goes
    });
    rng.shuffle(&mut cells);
    let mut golems: Vec<_> = kinds.iter().copied().zip(cells[1..].iter().copied()).collect();
    golems.sort_unstable();
    let start = Position { player: cells[0], golems };
    rng.shuffle(&mut cells);
    cells[..kinds.len()].iter().for_each(|&cell| ground[cell] = Ground::Goal);
    Level { width, ground, start }
}

/// Whether the neighbours of `cell` are joined through the eight cells around it, so that a gap there splits nothing.
fn can_be_walked_round(ground: &[Ground], width: usize, cell: Cell) -> bool {
    let ring = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)].map(|(dx, dy)| {
        let (x, y) = ((cell % width).wrapping_add_signed(dx), (cell / width).wrapping_add_signed(dy));
        x < width && y < ground.len() / width && ground[y * width + x] != Ground::Gap
    });
    let ends_a_run = |side: &usize| ring[*side] && !(ring[side + 1] && ring[(side + 2) % 8]);
    [0, 2, 4, 6].into_iter().filter(ends_a_run).count() <= 1
}

/// Puts the goals where random moves leave the golems, unless that is where they began.
fn wander(mut level: Level, rng: &mut Rng) -> Option<Level> {
    let mut end = level.start.clone();
    for _ in 0..8 * (level.width + level.height()) {
        end = level.moved(&end, Move::ALL[rng.below(4)]).unwrap_or(end);
    }
    level.ground.iter_mut().filter(|ground| **ground == Ground::Goal).for_each(|ground| *ground = Ground::Floor);
    end.golems.iter().for_each(|&(_, cell)| level.ground[cell] = Ground::Goal);
    (!level.is_win(&level.start)).then_some(level)
}

/// The level and the length of its solution, if it has one.
fn measure(
    level: Level,
    space: &mut Workspace,
    effort: Effort,
    states: &mut u64,
) -> Result<Option<(Level, usize)>, Limit> {
    let met = std::cell::Cell::new(0);
    let moves = space.load(&level, effort).solve(&|progress| met.set(progress.states))?;
    *states += met.get();
    Ok(moves.map(|moves| (level, moves.len())))
}
