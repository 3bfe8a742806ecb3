//! Shortest paths without parent pointers. A state's depth is kept exactly, in as many bits as the deepest needs,
//! and a path is walked backward from depth to depth.

use ahash::AHashMap;
use num_bigint::BigUint;
use rayon::prelude::*;

use super::search::{Progress, Search};
use super::shard::Shard;
use super::space::Space;
use super::store::table_bytes;
use super::words::{Key, Mask, bits};
use crate::{Limit, Outcome};

impl<K: Key, M: Mask> Search<K, M> {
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

    /// Searches up to the first layer that holds a goal, and gives the least goal in it.
    pub(crate) fn seek(
        &mut self,
        space: &impl Space<Key = K, Mask = M>,
        starts: impl IntoIterator<Item = (K, M)>,
        goals: impl Fn(K) -> M + Sync,
        mut watch: impl FnMut(Progress),
    ) -> Result<Option<(K, u32)>, Limit> {
        let least_in = |shard: &Shard<K, M>| {
            shard.frontier().iter().filter_map(|&(key, mask)| Some((key, goals(key).and(mask).lowest()?))).min()
        };
        let mut goes_on = self.begin(space, starts, true)?;
        while goes_on {
            watch(self.progress());
            let goal = match self.is_parallel() {
                true => self.store.shards.par_iter().filter_map(least_in).min(),
                false => self.store.shards.iter().filter_map(least_in).min(),
            };
            if goal.is_some() {
                return Ok(goal);
            }
            goes_on = self.advance(space)?;
        }
        Ok(None)
    }

    /// The path to the `goal` that [`Search::seek`] has found.
    pub(crate) fn walk_back(
        &self,
        space: &impl Space<Key = K, Mask = M>,
        goal: (K, u32),
    ) -> Result<Vec<(K, u32)>, Limit> {
        let mut path = vec![goal; self.layers.len()];
        for depth in (0..path.len() - 1).rev() {
            self.budget.check_time()?;
            let mut least = None;
            self.parents(space, path[depth + 1], depth, &mut |parent| {
                least = Some(parent.min(least.unwrap_or(parent)));
            });
            path[depth] = least.expect("a space's predecessors agree with its successors");
        }
        Ok(path)
    }

    /// The number of shortest paths to the goals in the layer at which [`Search::seek`] has stopped.
    /// The space must emit no predecessor twice.
    pub(crate) fn count_paths(
        &self,
        space: &impl Space<Key = K, Mask = M>,
        goals: impl Fn(K) -> M,
    ) -> Result<BigUint, Limit> {
        let held = table_bytes::<K, M>(self.store.is_dense(), self.store.slot_count(), self.rows());
        let ends = self.frontier().flat_map(|(key, mask)| bits(goals(key).and(mask)).map(move |bit| (key, bit)));
        let mut ways: AHashMap<(K, u32), BigUint> = ends.map(|state| (state, 1u8.into())).collect();
        for depth in (0..self.layers.len() - 1).rev() {
            let mut before: AHashMap<_, BigUint> = AHashMap::new();
            for (done, (&state, count)) in ways.iter().enumerate() {
                if done % 1024 == 0 {
                    let entry = 3 * size_of::<((K, u32), BigUint)>() as u64 + count.bits() / 8 + 32;
                    self.budget.check_time()?;
                    self.check_bytes(held + (ways.len() + before.len()) as u64 * entry)?;
                }
                self.parents(space, state, depth, &mut |parent| *before.entry(parent).or_default() += count);
            }
            ways = before;
        }
        Ok(ways.values().sum())
    }

    /// Visits the states of `depth` from which a move leads to `state`.
    fn parents(
        &self,
        space: &impl Space<Key = K, Mask = M>,
        (key, bit): (K, u32),
        depth: usize,
        visit: &mut dyn FnMut((K, u32)),
    ) {
        let depth = self.kept_depth(depth).expect("a search for a goal keeps depths");
        let in_layer = |key| self.store.find(key).map_or(M::NONE, |(shard, slot)| shard.seen_at_depth(slot, depth));
        let mut offer = |key, mask: M| {
            if mask.any() {
                bits(mask.and(in_layer(key))).for_each(|bit| visit((key, bit)));
            }
        };
        if space.predecessors(key, M::single(bit), &mut offer) {
            return;
        }
        let leads_on = |from, mask| {
            let mut arrives = false;
            space.successors(from, mask, |to, mask| arrives |= to == key && mask.and(M::single(bit)).any());
            arrives
        };
        for shard in &self.store.shards {
            for slot in 0..shard.slot_count() {
                let (from, mask) = (shard.key_at(slot), shard.seen_at_depth(slot, depth));
                if mask.any() && leads_on(from, mask) {
                    bits(mask).map(M::single).filter(|&one| leads_on(from, one)).for_each(|one| offer(from, one));
                }
            }
        }
    }
}
