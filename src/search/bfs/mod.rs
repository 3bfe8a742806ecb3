//! Frontier-parallel breadth-first search, for any puzzle whose state packs into an integer key and a bit.
//!
//! The search moves (key, mask) pairs, so one call of [`Space::successors`] advances every state that shares a key.
//! A puzzle with nothing to gain from that uses the mask `1`. The keys are divided among shards, and each shard is
//! worked on by one rayon task at a time, so no table needs a lock or atomics. Results depend on which states lie at
//! which depth and never on the order in which they were met, so they are the same for every thread count.
//!
//! Measure out 4 litres with jugs that hold 3 and 5:
//!
//! ```
//! use puzzlemill::Limits;
//! use puzzlemill::search::bfs::{Search, Space};
//!
//! /// The key is 10 times the litres in the small jug, plus those in the large one.
//! struct Jugs;
//!
//! impl Space for Jugs {
//!     type Key = u32;
//!     type Mask = u8;
//!
//!     fn key_count(&self) -> Option<usize> {
//!         Some(36)
//!     }
//!
//!     fn successors(&self, key: u32, mask: u8, mut emit: impl FnMut(u32, u8)) {
//!         let (small, large) = (key / 10, key % 10);
//!         let (up, down) = (small.min(5 - large), large.min(3 - small));
//!         let pours = [(small - up, large + up), (small + down, large - down)];
//!         for (small, large) in [(3, large), (small, 5), (0, large), (small, 0)].into_iter().chain(pours) {
//!             emit(10 * small + large, mask);
//!         }
//!     }
//! }
//!
//! let mut search = Search::new(Limits::default());
//! let path = search.shortest_path(&Jugs, [(0, 1)], |key| u8::from(key % 10 == 4), |_| {}).solved().unwrap();
//! assert_eq!(path.iter().map(|&(key, _bit)| key).collect::<Vec<_>>(), [0, 5, 32, 2, 20, 25, 34]);
//!
//! let layers = search.explore(&Jugs, [(0, 1)], |progress| eprintln!("{progress}"))?;
//! assert_eq!(layers.iter().sum::<u64>(), 16);
//! # Ok::<(), puzzlemill::Limit>(())
//! ```

mod layers;
mod path;
mod reached;
mod shard;
mod space;
mod store;
#[cfg(test)]
mod tests;
mod words;

use std::fmt;
use std::time::Duration;

use web_time::Instant;

pub(crate) use self::layers::Scope;
pub(crate) use self::space::Backward;
pub use self::space::Space;
pub(crate) use self::store::Storage;
use self::store::Store;
pub(crate) use self::words::bits;
pub use self::words::{Key, Mask};
use crate::limit::Budget;
use crate::simd::Simd;
use crate::{Limit, Limits, Outcome};

/// A search and its buffers, which the next search reuses. It runs on the current rayon pool.
pub struct Search<K: Key, M: Mask> {
    limits: Limits,
    budget: Budget,
    pub(crate) scope: Scope,
    pub(crate) storage: Storage,
    pub(crate) simd: Simd,
    store: Store<K, M>,
    /// The number of states at each depth so far.
    layers: Vec<u64>,
    states: u64,
    /// The (key, mask) pairs expanded so far.
    work: u64,
    /// The pairs that the caller holds copies of.
    copied_pairs: usize,
    /// If depths are kept, the low bits that are left off them.
    depth_shift: Option<u32>,
    began: Instant,
}

/// How far a search has come. It prints as the depth, the states and the states a second.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// The depth of the layer that has just been found.
    pub depth: usize,
    /// The states in that layer and all before it.
    pub states: u64,
    began: Instant,
}

impl Progress {
    /// The time since the search began.
    pub fn elapsed(&self) -> Duration {
        self.began.elapsed()
    }
}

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
            limits,
            budget: limits.start(),
            scope: Scope::Pool,
            storage: Storage::Auto,
            simd: Simd::current(),
            store: Store::default(),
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
    pub fn explore(
        &mut self,
        space: &impl Space<Key = K, Mask = M>,
        starts: impl IntoIterator<Item = (K, M)>,
        mut watch: impl FnMut(Progress),
    ) -> Result<Vec<u64>, Limit> {
        self.budget = self.limits.start();
        self.exhaust(space, starts, |search| watch(search.progress()))?;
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
        self.budget = self.limits.start();
        let goal = self.seek(space, starts, goals, watch);
        Outcome::of(goal.and_then(|goal| goal.map(|goal| self.walk_back(space, goal)).transpose()))
    }
}
