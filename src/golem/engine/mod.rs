//! Chooses the search for a level and the threads for it, and keeps its buffers for the next level on the same thread.

mod bitboard;
mod general;
mod packed;
mod tile;

use std::cell::Cell;

use self::bitboard::Bitboards;
use self::general::{ENGINES, Engine, narrowest};
use self::packed::Extent;
use super::model::{Level, Move, Position};
use crate::Limit;
use crate::batch::Task;
use crate::limit::Budget;
use crate::search::bfs::{Progress, Scope, Storage};
use crate::simd::Simd;

/// The work and the memory that a level may take while others are being searched beside it.
const SHARING: Scope = Scope::Core { pairs: 1 << 21, bytes: 32 << 20 };
/// A search of fewer positions is over before its progress could be read.
const LEAST_WATCHED: u64 = 1 << 22;

/// What can be reached from the start.
#[derive(Debug, PartialEq)]
pub(crate) struct Reach {
    pub layers: Vec<u64>,
    pub has_win: bool,
}

/// What can be won, over every placement of the pieces.
pub(crate) struct Retrograde {
    pub winnable: u64,
    /// The first placement, in reading order, of those with the longest solution; and its moves.
    pub hardest: (Position, usize),
    /// The reached positions that cannot be won, if they were counted.
    pub dead: Option<u64>,
}

/// Hears of each layer of the general search.
type Watch<'a> = &'a dyn Fn(Progress);

/// How the searches of one level are run. They share one clock.
#[derive(Clone, Copy)]
pub(crate) struct Effort<'a> {
    pub budget: &'a Budget,
    pub scope: Scope,
    pub storage: Storage,
    pub simd: Simd,
    pub watch: Watch<'a>,
}

impl<'a> Effort<'a> {
    pub fn on_pool(budget: &'a Budget) -> Self {
        Self { budget, scope: Scope::Pool, storage: Storage::Auto, simd: Simd::current(), watch: &|_| {} }
    }

    /// A shortest solution, if there is one.
    pub fn solve(self, level: &Level) -> Result<Option<Vec<Move>>, Limit> {
        self.on_bitboards(level, None).map_or_else(|| self.on_engine(level, |engine| engine.solve(self.watch)), Ok)
    }

    pub fn explore(self, level: &Level) -> Result<Reach, Limit> {
        let mut reach = Reach { layers: Vec::with_capacity(64), has_win: false };
        match self.on_bitboards(level, Some(&mut reach)) {
            Some(_) => Ok(reach),
            None => self.on_engine(level, |engine| engine.explore(self.watch)),
        }
    }

    /// Runs a [`bitboard::Search`]. The result is none if the level is left to the general search.
    pub fn on_bitboards(self, level: &Level, reach: Option<&mut Reach>) -> Option<Option<Vec<Move>>> {
        if self.storage != Storage::Auto {
            return None;
        }
        Workspace::with(|Workspace { bitboards: tables, .. }| {
            self.simd.dispatch(bitboard::Search { tables, level, budget: self.budget, reach })
        })
    }

    /// Runs `work` with the general search, which is ready for `level`.
    pub fn on_engine<T>(self, level: &Level, work: impl FnOnce(&mut (dyn Engine + 'static)) -> T) -> T {
        Workspace::with(|workspace| {
            let engine = workspace.load(level, self);
            let found = work(engine);
            engine.unload();
            found
        })
    }
}

/// Runs the `search` of one level of a corpus, either on one core or on the whole pool.
pub(crate) fn in_task<T>(task: &Task<'_>, search: impl FnOnce(Effort) -> T) -> T {
    // The first level is often the only one, and a try on one core would then be so much time with the others idle.
    let has_pool = task.is_alone() || task.is_first() || rayon::current_num_threads() == 1;
    let has_spoken = Cell::new(false);
    let watch: Watch<'_> = &|progress| {
        if has_pool && progress.states >= LEAST_WATCHED {
            has_spoken.set(true);
            task.detail(|| progress.to_string());
        }
    };
    let budget = task.limits().start();
    let found =
        search(Effort { scope: if has_pool { Scope::Pool } else { SHARING }, watch, ..Effort::on_pool(&budget) });
    if has_spoken.get() {
        task.detail(String::new);
    }
    found
}

#[derive(Default)]
struct Workspace {
    bitboards: Bitboards,
    engines: [Option<Box<dyn Engine>>; ENGINES],
}

impl Workspace {
    /// Runs `work` with this thread's reusable buffers.
    fn with<T>(work: impl FnOnce(&mut Self) -> T) -> T {
        thread_local!(static SPARE: Cell<Option<Box<Workspace>>> = const { Cell::new(None) });
        let mut workspace = SPARE.take().unwrap_or_default();
        let result = work(&mut workspace);
        SPARE.set(Some(workspace));
        result
    }

    fn load(&mut self, level: &Level, effort: Effort) -> &mut (dyn Engine + 'static) {
        let extent = Extent::of(level);
        let (number, make) = narrowest(&extent);
        let engine = self.engines[number].get_or_insert_with(make);
        engine.load(level, extent, effort);
        &mut **engine
    }
}
