//! The general search of a level, behind one interface for every width of key and mask.

use num_bigint::BigUint;

use super::packed::{Extent, Packed, Word};
use super::tile::{Large, Small, Tile};
use super::{Effort, Reach, Retrograde, Watch};
use crate::golem::model::{Level, MAX_GOLEMS, Move, Position};
use crate::search::bfs::{Backward, Progress, Search, bits};
use crate::{Limit, Limits};

/// Tells `watch` of each layer, and never ends the search.
fn heedless(watch: Watch<'_>) -> impl FnMut(Progress) -> Result<(), Limit> {
    move |progress| {
        watch(progress);
        Ok(())
    }
}

/// Each method is compiled for every one of the [`ENGINES`], so the trait holds only what needs a key or a mask.
pub(crate) trait Engine {
    fn load(&mut self, level: &Level, extent: Extent, effort: Effort);

    /// Frees what is too large to keep for the next level.
    fn unload(&mut self);

    fn solve(&mut self, watch: Watch<'_>) -> Result<Option<Vec<Move>>, Limit>;

    /// The moves of a shortest solution if there is one, and the number of such solutions.
    fn count_solutions(&mut self, watch: Watch<'_>) -> Result<(Option<usize>, BigUint), Limit>;

    fn explore(&mut self, watch: Watch<'_>) -> Result<Reach, Limit>;

    /// Searches back from the wins for as long as `goes_on` says, and keeps the last layer.
    fn search_back(&mut self, goes_on: &mut dyn FnMut(Progress) -> bool) -> Result<Progress, Limit>;

    /// Visits the positions of that layer.
    fn each_farthest(&self, visit: &mut dyn FnMut(&Position));

    /// Searches backwards after [`Engine::explore`], and also counts the reached positions that cannot be won.
    fn retrograde_with_dead(&mut self, watch: Watch<'_>) -> Result<Retrograde, Limit>;
}

impl dyn Engine {
    pub fn retrograde(&mut self, watch: Watch<'_>) -> Result<Retrograde, Limit> {
        let end = self.search_back(&mut |progress| {
            watch(progress);
            true
        })?;
        Ok(Retrograde { winnable: end.states, hardest: (self.pick(|_| 0), end.depth), dead: None })
    }

    /// The position of least `rank` in the layer at which [`Engine::search_back`] ended.
    pub fn pick(&self, rank: impl Fn(&Position) -> u64) -> Position {
        let mut least = None;
        self.each_farthest(&mut |position| {
            let rank = rank(position);
            if least.as_ref().is_none_or(|(least, best)| (rank, position) < (*least, best)) {
                least = Some((rank, position.clone()));
            }
        });
        least.expect("a level has a square for the player beside its goals").1
    }
}

/// The narrowest engine that holds a level: its number, below [`ENGINES`], and how to make it.
pub(super) fn narrowest(extent: &Extent) -> (usize, fn() -> Box<dyn Engine>) {
    let (is_small, is_one_tile) = (extent.tiles::<Small>() == (1, 1), extent.tiles::<Large>() == (1, 1));
    match (extent.golems, extent.key_bits::<Large>()) {
        (2, _) if is_small => (0, PackedSearch::<u32, Small, 2, false>::boxed),
        (3, _) if is_small => (1, PackedSearch::<u32, Small, 3, false>::boxed),
        (4, _) if is_small => (2, PackedSearch::<u32, Small, 4, false>::boxed),
        _ if is_small => (3, PackedSearch::<u64, Small, MAX_GOLEMS, false>::boxed),
        (2, _) if is_one_tile => (4, PackedSearch::<u32, Large, 2, false>::boxed),
        (3, _) if is_one_tile => (5, PackedSearch::<u32, Large, 3, false>::boxed),
        (2, ..=32) => (6, PackedSearch::<u32, Large, 2, true>::boxed),
        (3, ..=32) => (7, PackedSearch::<u32, Large, 3, true>::boxed),
        (_, ..=64) => (8, PackedSearch::<u64, Large, MAX_GOLEMS, true>::boxed),
        _ => (9, PackedSearch::<u128, Large, MAX_GOLEMS, true>::boxed),
    }
}

pub(super) const ENGINES: usize = 10;

struct PackedSearch<K: Word, T: Tile, const G: usize, const TILED: bool> {
    space: Packed<K, T, G, TILED>,
    start: (K, T),
    search: Search<K, T>,
    last_layer: Vec<(K, T)>,
}

impl<K: Word, T: Tile, const G: usize, const TILED: bool> PackedSearch<K, T, G, TILED> {
    fn boxed() -> Box<dyn Engine> {
        let search = Search::new(Limits::default());
        Box::new(Self { space: Packed::default(), start: (K::default(), T::NONE), search, last_layer: Vec::new() })
    }

    fn seek(&mut self, watch: Watch<'_>) -> Result<Option<(K, u32)>, Limit> {
        self.search.seek(&self.space, [self.start], |key, mask| self.space.goals(key).and(mask), &mut heedless(watch))
    }
}

impl<K: Word, T: Tile, const G: usize, const TILED: bool> Engine for PackedSearch<K, T, G, TILED> {
    fn load(&mut self, level: &Level, extent: Extent, effort: Effort) {
        self.space.load(level, extent);
        self.start = self.space.pack(&level.start);
        self.search.set_budget(effort.budget.clone());
        (self.search.scope, self.search.storage, self.search.simd) = (effort.scope, effort.storage, effort.simd);
    }

    fn unload(&mut self) {
        self.search.release_large_tables();
        self.last_layer = Vec::new();
    }

    fn solve(&mut self, watch: Watch<'_>) -> Result<Option<Vec<Move>>, Limit> {
        let Some(goal) = self.seek(watch)? else { return Ok(None) };
        let path = self.search.walk_back(&self.space, goal)?;
        Ok(Some(path.windows(2).map(|pair| self.space.move_between(pair[0], pair[1])).collect()))
    }

    fn count_solutions(&mut self, watch: Watch<'_>) -> Result<(Option<usize>, BigUint), Limit> {
        let Some(_) = self.seek(watch)? else { return Ok((None, BigUint::ZERO)) };
        let count = self.search.count_paths(&self.space, |key| self.space.goals(key))?;
        Ok((Some(self.search.progress().depth), count))
    }

    fn explore(&mut self, watch: Watch<'_>) -> Result<Reach, Limit> {
        self.search.exhaust(&self.space, [self.start], &mut heedless(watch))?;
        let has_win = self.space.wins().any(|(key, _)| self.search.reached(key).any());
        Ok(Reach { layers: self.search.layers().to_vec(), has_win })
    }

    fn search_back(&mut self, goes_on: &mut dyn FnMut(Progress) -> bool) -> Result<Progress, Limit> {
        let space = Backward(&self.space);
        let mut has_layer = self.search.begin(&space, self.space.wins(), false)?;
        while has_layer {
            self.search.copy_frontier(&mut self.last_layer);
            has_layer = goes_on(self.search.progress()) && self.search.advance(&space)?;
        }
        Ok(self.search.progress())
    }

    fn each_farthest(&self, visit: &mut dyn FnMut(&Position)) {
        let mut position = Position { player: 0, golems: Vec::new() };
        for &(key, mask) in &self.last_layer {
            position.golems.clear();
            position.golems.extend(self.space.golems_of(key));
            for bit in bits(mask) {
                position.player = self.space.player((key, bit));
                visit(&position);
            }
        }
    }

    fn retrograde_with_dead(&mut self, watch: Watch<'_>) -> Result<Retrograde, Limit> {
        let reached = self.search.copy_reached()?;
        let retrograde = <dyn Engine>::retrograde(self, watch)?;
        let dead = reached.iter().map(|&(key, mask)| u64::from(mask.without(self.search.reached(key)).count())).sum();
        Ok(Retrograde { dead: Some(dead), ..retrograde })
    }
}
