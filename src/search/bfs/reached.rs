//! What a search has found so far, for the crate's puzzles that drive it layer by layer.

use super::search::{Progress, Search};
use super::shard::Shard;
use super::words::{Key, Mask};
use crate::Limit;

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
        self.store.shards.iter().flat_map(Shard::frontier).copied()
    }

    /// The states of `key` that have been reached.
    #[inline]
    pub(crate) fn reached(&self, key: K) -> M {
        self.store.find(key).map_or(M::NONE, |(shard, slot)| shard.seen_at(slot))
    }

    /// Replaces `copy` with the last layer. It counts against the memory limit until the next [`Search::set_budget`].
    pub(crate) fn copy_frontier(&mut self, copy: &mut Vec<(K, M)>) {
        self.copied_pairs -= copy.len().min(self.copied_pairs);
        copy.clear();
        self.store.shards.iter().for_each(|shard| copy.extend_from_slice(shard.frontier()));
        self.copied_pairs += copy.len();
    }

    /// A copy of all that has been reached, which counts against the memory limit likewise.
    pub(crate) fn copy_reached(&mut self) -> Result<Vec<(K, M)>, Limit> {
        let slots = self.store.shards.iter().flat_map(|shard| (0..shard.slot_count()).map(move |slot| (shard, slot)));
        let reached = slots.map(|(shard, slot)| (shard.key_at(slot), shard.seen_at(slot))).filter(|pair| pair.1.any());
        self.copied_pairs += reached.clone().count();
        self.check_limits()?;
        Ok(reached.collect())
    }
}
