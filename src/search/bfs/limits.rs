//! What a search holds, against what it may.

use super::search::{Scope, Search};
use super::shard::{Shard, bit_length};
use super::store::table_bytes;
use super::words::{Key, Mask};
use crate::Limit;

impl<K: Key, M: Mask> Search<K, M> {
    /// What the shards record for `depth`.
    pub(super) fn kept_depth(&self, depth: usize) -> Option<usize> {
        self.depth_shift.map(|shift| depth >> shift)
    }

    /// The masks that a key has once the next layer is in: arrived, seen, and one for each bit of the depth.
    pub(super) fn rows(&self) -> usize {
        2 + self.kept_depth(self.layers.len()).map_or(0, bit_length)
    }

    /// The size of dense tables, allowing for the search to go deeper.
    pub(super) fn grown_bytes(&self, keys: usize) -> u64 {
        table_bytes::<K, M>(true, keys, self.rows() + if self.depth_shift.is_some() { 3 } else { 1 })
    }

    /// Checks the time, and the memory that will be held once the mail is in and has become the frontier.
    pub(super) fn check_limits(&self) -> Result<(), Limit> {
        self.budget.check_time()?;
        let (dense, mail) = (self.store.is_dense(), self.store.mail_count());
        let slots = self.store.slot_count() + if dense { 0 } else { mail };
        if !dense && self.store.shards.iter().any(|shard| shard.slot_count() + mail > u32::MAX as usize) {
            return Err(Limit::new("a shard of the search has 2^32 keys; add shards with ‹threads›"));
        }
        let check = |arrivals: usize| {
            let pairs = mail + self.store.width().max(arrivals + mail);
            self.check_bytes(table_bytes::<K, M>(dense, slots, self.rows()) + (pairs * size_of::<(K, M)>()) as u64)
        };
        // Counting the arrivals is serial work, and is needed only near the limit.
        check(slots).or_else(|_| check(self.store.shards.iter().map(Shard::arrivals).sum()))
    }

    pub(super) fn check_bytes(&self, needed: u64) -> Result<(), Limit> {
        let needed = needed.saturating_add((self.copied_pairs * size_of::<(K, M)>()) as u64);
        self.budget.check_memory(needed)?;
        if matches!(self.scope, Scope::Core { bytes, .. } if needed > bytes) { Err(Limit::OUTGROWN) } else { Ok(()) }
    }
}
