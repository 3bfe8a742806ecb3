//! Shortest paths without parent pointers. A state's depth is kept exactly, in as many bits as the deepest needs,
//! and a path is walked backward from depth to depth.

use std::sync::{Mutex, PoisonError};

use ahash::AHashMap;
use num_bigint::BigUint;

use super::loops::Loops;
use super::search::{Search, Watch};
use super::space::Space;
use super::words::{Key, Mask, bits};
use crate::Limit;
use crate::search::share_out;

/// Picks a state from some pairs.
type Pick<'a, K, M> = dyn Fn(&[(K, M)]) -> Option<(K, u32)> + Sync + 'a;
/// [`Search::parents`] in some space.
type Parents<'a, K> = dyn Fn((K, u32), usize, &mut dyn FnMut((K, u32))) + 'a;

impl<K: Key, M: Mask> Search<K, M> {
    /// Searches up to the first layer that holds a goal, and gives the least goal in it. `goals` gives the winning
    /// states among those of a mask.
    pub(crate) fn seek(
        &mut self,
        space: &dyn Loops<K, M>,
        starts: impl IntoIterator<Item = (K, M)>,
        goals: impl Fn(K, M) -> M + Sync,
        watch: Watch<'_>,
    ) -> Result<Option<(K, u32)>, Limit> {
        let least =
            |pairs: &[(K, M)]| pairs.iter().filter_map(|&(key, mask)| Some((key, goals(key, mask).lowest()?))).min();
        let mut goes_on = self.begin(space, starts, true)?;
        while goes_on {
            watch(self.progress())?;
            if let Some(goal) = self.least_in_frontier(&least) {
                return Ok(Some(goal));
            }
            goes_on = self.advance(space)?;
        }
        Ok(None)
    }

    /// The least of the states that `least` picks from each piece of the frontier.
    fn least_in_frontier(&self, least: &Pick<'_, K, M>) -> Option<(K, u32)> {
        let found = Mutex::new(None);
        share_out(self.tasks(), self.store.frontier.iter(), |piece| {
            if let Some(state) = least(piece.pairs()) {
                let mut found = found.lock().unwrap_or_else(PoisonError::into_inner);
                *found = Some(state.min(found.unwrap_or(state)));
            }
        });
        found.into_inner().unwrap_or_else(PoisonError::into_inner)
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
        self.count_back(&goals, &|state, depth, visit| self.parents(space, state, depth, visit))
    }

    fn count_back(&self, goals: &dyn Fn(K) -> M, parents: &Parents<'_, K>) -> Result<BigUint, Limit> {
        let held = self.table_bytes();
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
                parents(state, depth, &mut |parent| *before.entry(parent).or_default() += count);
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
        let depth = Some(self.kept_depth(depth));
        let mut offer = |key, mask: M| {
            if mask.any() {
                bits(mask.and(self.store.seen(key, depth))).for_each(|bit| visit((key, bit)));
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
        self.store.each_seen(depth, &mut |from, mask| {
            if leads_on(from, mask) {
                bits(mask).map(M::single).filter(|&one| leads_on(from, one)).for_each(|one| offer(from, one));
            }
        });
    }
}
