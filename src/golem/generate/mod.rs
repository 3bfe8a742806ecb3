//! Random levels on connected boards.
//!
//! A level with a least number of moves is found by searching back from the wins, so every position of the layer at
//! that depth will do as the start. What is drawn depends on distances alone, and not on how the search packs them.

mod scatter;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use self::scatter::{plant_goals, scatter};
use super::engine::Effort;
use super::model::{Kind, Level, MAX_GOLEMS, MAX_SIDE, MAX_SQUARES, Position};
use super::parse::LAYOUT;
use crate::batch::{Draw, Draws, Generate, Layout};
use crate::error::{bail, ensure};
use crate::random::Rng;
use crate::search::bfs::Scope;
use crate::text::{counted, quoted};
use crate::{Error, Limit, Limits, Size};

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
    golems: String,
    min_moves: usize,
    planted: bool,
}

impl Default for Recipe {
    fn default() -> Self {
        Self { golems: "SO".to_owned(), min_moves: 0, planted: true }
    }
}

impl Recipe {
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
    fn kinds(&self) -> Result<Vec<Kind>, Error> {
        let kinds: Option<Vec<Kind>> = match self.golems.parse::<usize>() {
            Ok(count) => Some(Kind::ALL.into_iter().cycle().take(count.min(MAX_GOLEMS + 1)).collect()),
            Err(_) => self.golems.chars().map(Kind::from_letter).collect(),
        };
        let Some(mut kinds) = kinds.filter(|kinds| (1..=MAX_GOLEMS).contains(&kinds.len())) else {
            let given = quoted(&self.golems);
            bail!("{given} is no set of golems: give 1 to {MAX_GOLEMS}, or as many of the letters S O C A");
        };
        kinds.sort_unstable();
        Ok(kinds)
    }

    fn check(&self, Size { width, height }: Size) -> Result<(), Error> {
        let golems = self.kinds()?.len();
        let is_within_limits = width.max(height) <= MAX_SIDE && width * height <= MAX_SQUARES;
        ensure!(is_within_limits, "a board has at most {MAX_SIDE} squares a side, and {MAX_SQUARES} in all");
        let has_room = width * height >= golems + 2;
        ensure!(has_room, "the board is too small for the player to move among {}", counted(golems, "golem"));
        Ok(())
    }

    /// Makes a level of a size that [`Recipe::check`] has passed.
    fn make(&self, size: Size, rng: &mut Rng, limits: &Limits) -> Result<Level, Error> {
        let budget = limits.start();
        let (kinds, effort) = (self.kinds()?, Effort { scope: SCOPE, ..Effort::on_pool(&budget) });
        let (mut boards, mut states, mut longest) = (0, 0, 0);
        while boards < MOST_BOARDS && states < MOST_STATES {
            boards += 1;
            effort.budget.check_time()?;
            let level = scatter(size, &kinds, rng);
            let (found, moves) = match (self.min_moves, self.planted) {
                (0, false) => return Ok(level),
                (0, true) => (plant_goals(level, rng), 0),
                (_, true) => self.back_from_wins(&level, rng, effort, &mut states).map_err(gave_up)?,
                (_, false) => {
                    let moves = measure(&level, effort, &mut states).map_err(gave_up)?;
                    ((moves >= self.min_moves).then_some(level), moves)
                }
            };
            if let Some(level) = found {
                return Ok(level);
            }
            longest = longest.max(moves);
        }
        let (boards, wanted) = (counted(boards, "board"), counted(self.min_moves.max(1), "move"));
        Err(Error::new(format!(
            "found no level of at least {wanted} on {boards} of size {size}, and the longest had {longest}: \
             lower ‹min_moves›, or change ‹size› or ‹golems›"
        )))
    }

    /// Moves the pieces as far from the wins as is asked, or a little farther, if they go so far. It also gives the
    /// number of moves that they went.
    fn back_from_wins(
        &self,
        level: &Level,
        rng: &mut Rng,
        effort: Effort,
        states: &mut u64,
    ) -> Result<(Option<Level>, usize), Limit> {
        let (depth, seed) = (self.min_moves.saturating_add(rng.below(self.min_moves / 4 + 1)), rng.bits());
        effort.on_engine(level, |engine| {
            let end = engine
                .search_back(&mut |progress| progress.depth < depth && progress.states < MOST_STATES_OF_A_BOARD)?;
            *states += end.states;
            let start = (end.depth >= self.min_moves).then(|| engine.pick(|position| hash(position, seed)));
            Ok((start.map(|start| level.starting_at(start)), end.depth))
        })
    }
}

fn hash(position: &Position, seed: u64) -> u64 {
    let mut cells = [0u16; MAX_GOLEMS + 1];
    let pieces = position.golems.iter().map(|golem| golem.1).chain([position.player]);
    cells.iter_mut().zip(pieces).for_each(|(field, cell)| *field = (cell as u16).to_le());
    xxh3_64_with_seed(bytemuck::bytes_of(&cells), seed)
}

/// Level `index` of the corpus that `golem generate` writes for `seed`.
///
/// # Errors
///
/// If the golems are malformed, the board is too small for them or over 256 squares a side or 16,384 in all, or no
/// level with the least number of moves is found.
///
/// ```
/// use puzzlemill::{Limits, golem};
///
/// let level = golem::generate(&golem::Recipe::default().with_golems("SC").with_min_moves(15), 6, 6, 1, 0)?;
/// assert!(golem::solve(&level, &Limits::default()).solved().unwrap().len() >= 15);
/// # Ok::<(), puzzlemill::Error>(())
/// ```
pub fn generate(recipe: &Recipe, width: usize, height: usize, seed: u64, index: u64) -> Result<Level, Error> {
    let size = Size { width, height };
    recipe.check(size)?;
    recipe.make(size, &mut Rng::new(seed, index), &Limits::default())
}

fn gave_up(limit: Limit) -> Error {
    match limit {
        Limit::OUTGROWN => Error::new("proving ‹min_moves› takes over 1 GiB: lower it, or ‹size› or ‹golems›"),
        limit => limit.into(),
    }
}

/// The length of the level's solution, or 0 if it has none.
fn measure(level: &Level, effort: Effort, states: &mut u64) -> Result<usize, Limit> {
    let met = std::cell::Cell::new(0);
    let moves = effort.on_engine(level, |engine| engine.solve(&|progress| met.set(progress.states)))?;
    *states += met.get();
    Ok(moves.map_or(0, |moves| moves.len()))
}

/// Draws levels for a [`Runner`](crate::batch::Runner), as [`generate`](crate::golem::generate()) does.
///
/// ```
/// use puzzlemill::batch::{Corpus, Input, Runner};
/// use puzzlemill::golem::{Generator, Recipe, Solver};
///
/// let generator = Generator::new(Recipe::default().with_golems("SC"))?;
/// let summary = Runner::new().summarise(&Solver::default(), Input::drawn(&generator, Corpus::new(6, 100, 1)))?;
/// assert_eq!(summary.overall().solved, 100);
/// # Ok::<(), puzzlemill::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Generator {
    recipe: Recipe,
    limits: Limits,
}

impl Generator {
    /// Follows `recipe` at the sizes of a corpus. It fails if the recipe's golems are malformed.
    pub fn new(recipe: Recipe) -> Result<Self, Error> {
        recipe.kinds().map_err(|error| error.of_setting("golems"))?;
        Ok(Self { recipe, limits: Limits::default() })
    }

    /// Bounds the search that proves a least number of moves.
    #[must_use]
    pub fn with_limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }
}

impl Generate for Generator {
    type Puzzle = Level;

    fn layout(&self) -> Layout {
        LAYOUT
    }

    fn check(&self, size: Size) -> Result<(), Error> {
        self.recipe.check(size)
    }

    fn draw(&self, mut draw: Draw) -> Result<Level, Error> {
        self.recipe.make(draw.size, &mut draw.rng, &self.limits)
    }

    fn write_batch(&self, draws: Draws<'_>, out: &mut Vec<u8>) -> Result<(), Error> {
        draws.write_each(out, |draw, out| {
            self.draw(draw)?.write(out);
            out.push(b'\n');
            Ok(())
        })
    }
}
