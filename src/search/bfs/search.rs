//! What a search holds, the two questions that it answers, and what it has found so far.

use std::fmt;
use std::time::Duration;

use web_time::Instant;

use super::frontier::Piece;
use super::grouped::Grouped;
use super::space::Space;
use super::store::{Storage, Store};
use super::words::{Key, Mask};
use crate::limit::Budget;
use crate::simd::Simd;
use crate::{Limit, Limits, Outcome};

/// How much of the machine a search may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scope {
    Pool,
    /// One thread, so many pairs expanded, and so much memory.
    Core {
        pairs: u64,
        bytes: u64,
    },
}

/// A search and its buffers, which the next search reuses. It runs on the current rayon pool.
pub struct Search<K: Key, M: Mask> {
    pub(super) limits: Limits,
    pub(super) budget: Budget,
    pub(crate) scope: Scope,
    pub(crate) storage: Storage,
    pub(crate) simd: Simd,
    pub(super) store: Store<K, M>,
    /// Whether a hashed table gathers the new states of a key into one pair. That pays if one call moves them all.
    pub(super) merges: bool,
    /// The number of states at each depth so far.
    pub(super) layers: Vec<u64>,
    pub(super) states: u64,
    /// The (key, mask) pairs expanded so far.
    pub(super) work: u64,
    /// The pairs that the caller holds copies of.
    pub(super) copied_pairs: usize,
    /// The low bits that are left off each depth, if depths are kept.
    pub(super) depth_shift: Option<u32>,
    pub(super) began: Instant,
}

/// How far a search has come. It prints as the depth, the states and the states a second.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// The depth of the layer that has just been found.
    pub depth: usize,
    /// The states in that layer and all before it.
    pub states: u64,
    pub(super) began: Instant,
}

impl Progress {
    /// The time since the search began.
    pub fn elapsed(&self) -> Duration {
        self.began.elapsed()
    }
}

/// Hears of each layer, and may end the search.
pub(super) type Watch<'a> = &'a mut dyn FnMut(Progress) -> Result<(), Limit>;

impl fmt::Display for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let millions = self.states as f64 / 1e6;
        let rate = millions / self.elapsed().as_secs_f64().max(1e-9);
        write!(f, "depth {}, {millions:.1}M states, {rate:.1}M/s", self.depth)
    }
}

impl<K: Key, M: Mask> Search<K, M> {
    /// `limits` apply afresh to each search.
    pub fn new(limits: Limits) -> Self {
        Self {
            budget: limits.start(),
            limits,
            scope: Scope::Pool,
            storage: Storage::Auto,
            simd: Simd::current(),
            store: Store::default(),
            merges: true,
            layers: Vec::new(),
            states: 0,
            work: 0,
            copied_pairs: 0,
            depth_shift: None,
            began: Instant::now(),
        }
    }

    /// Visits all that can be reached from `starts`, and gives the number of states at each depth.
    /// `watch` is called after each layer.
    ///
    /// # Errors
    /// The limit that was reached.
    pub fn explore(
        &mut self,
        space: &impl Space<Key = K, Mask = M>,
        starts: impl IntoIterator<Item = (K, M)>,
        watch: impl FnMut(Progress),
    ) -> Result<Vec<u64>, Limit> {
        self.grouped_first(
            space,
            starts,
            watch,
            |search, grouped, starts, watch| search.exhaust(grouped, starts, watch),
            |search, starts, watch| search.exhaust(space, starts, watch),
        )?;
        Ok(self.layers.clone())
    }

    /// A shortest path from one of `starts` to a goal, both included, each state as its key and the number of its
    /// bit. `goals` gives the winning states of a key, and `watch` is called after each layer.
    ///
    /// The path ends on the least of the nearest goals, and before each state comes its least predecessor.
    pub fn shortest_path(
        &mut self,
        space: &impl Space<Key = K, Mask = M>,
        starts: impl IntoIterator<Item = (K, M)>,
        goals: impl Fn(K) -> M + Sync,
        watch: impl FnMut(Progress),
    ) -> Outcome<Vec<(K, u32)>> {
        Outcome::of(self.grouped_first(
            space,
            starts,
            watch,
            |search, grouped, starts, watch| {
                let goal = search.seek(grouped, starts, |group, mask| grouped.goals(group, mask, &goals), watch)?;
                let path = goal.map(|goal| search.walk_back(grouped, goal)).transpose()?;
                Ok(path.map(|path| path.into_iter().map(|(group, bit)| (grouped.key(group, bit), 0)).collect()))
            },
            |search, starts, watch| {
                let goal = search.seek(space, starts, |key, mask| goals(key).and(mask), watch)?;
                goal.map(|goal| search.walk_back(space, goal)).transpose()
            },
        ))
    }

    /// Runs `on_groups`, which takes the puzzle to have one state to a key. If a second turns up, as a rule within
    /// a few moves, it starts again with `on_masks`. `watch` hears of each layer once.
    fn grouped_first<S: Space<Key = K, Mask = M>, T>(
        &mut self,
        space: &S,
        starts: impl IntoIterator<Item = (K, M)>,
        mut watch: impl FnMut(Progress),
        on_groups: impl FnOnce(&mut Self, &Grouped<'_, S>, Vec<(K, M)>, Watch<'_>) -> Result<T, Limit>,
        on_masks: impl FnOnce(&mut Self, Vec<(K, M)>, Watch<'_>) -> Result<T, Limit>,
    ) -> Result<T, Limit> {
        let (starts, grouped, mut told) = (Vec::from_iter(starts), Grouped::new(space), 0);
        let mut tell = |progress: Progress| {
            if progress.depth == told {
                told += 1;
                watch(progress);
            }
            Ok(())
        };
        (self.budget, self.merges) = (self.limits.start(), false);
        let groups = starts.iter().filter_map(|&(key, mask)| grouped.group(key, mask)).collect();
        if grouped.check().is_ok() {
            let found =
                on_groups(self, &grouped, groups, &mut |progress| grouped.check().and_then(|()| tell(progress)));
            if grouped.check().is_ok() {
                return found;
            }
        }
        self.merges = true;
        on_masks(self, starts, &mut tell)
    }
}

/// What a search has found so far, for the crate's puzzles that drive it layer by layer.
impl<K: Key, M: Mask> Search<K, M> {
    /// The number of states at each depth so far.
    pub(crate) fn layers(&self) -> &[u64] {
        &self.layers
    }

    /// Where the search stands, once it has a layer.
    pub(crate) fn progress(&self) -> Progress {
        Progress { depth: self.layers.len() - 1, states: self.states, began: self.began }
    }

    /// The last layer, in an order that nothing may depend on.
    pub(crate) fn frontier(&self) -> impl Iterator<Item = (K, M)> {
        self.store.frontier.iter().flat_map(Piece::pairs).copied()
    }

    /// The states of `key` that have been reached.
    #[inline]
    pub(crate) fn reached(&self, key: K) -> M {
        self.store.seen(key, None)
    }

    /// Replaces `copy` with the last layer. It counts against the memory limit until the next [`Search::set_budget`].
    pub(crate) fn copy_frontier(&mut self, copy: &mut Vec<(K, M)>) {
        self.copied_pairs -= copy.len().min(self.copied_pairs);
        copy.clear();
        self.store.frontier.iter().for_each(|piece| copy.extend_from_slice(piece.pairs()));
        self.copied_pairs += copy.len();
    }

    /// A copy of all that has been reached, which counts against the memory limit likewise.
    pub(crate) fn copy_reached(&mut self) -> Result<Vec<(K, M)>, Limit> {
        let mut pairs = 0;
        self.store.each_seen(None, &mut |_, _| pairs += 1);
        self.copied_pairs += pairs;
        self.check_limits()?;
        let mut copy = Vec::with_capacity(pairs);
        self.store.each_seen(None, &mut |key, mask| copy.push((key, mask)));
        Ok(copy)
    }
}
