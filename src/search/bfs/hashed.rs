//! The table for sparse keys: shards with open addressing, each of which one task owns.
//!
//! An entry is a key and its seen states, with no padding, so a look-up costs one cache miss. Look-ups come in
//! batches, which lets many misses overlap. A shard doubles in place, so the old and the new are never both held.

use super::depths::{Depths, rows_for};
use super::frontier::Piece;
use super::space::Space;
use super::words::{Key, Mask};
use crate::simd::prefetch;

const LEAST_SLOTS: usize = 64;
/// A key's slot is fetched this many look-ups ahead.
const AHEAD: usize = 24;

/// A slot is vacant while it has no seen state.
#[derive(Clone, Copy)]
#[repr(C, packed)]
struct Entry<K, M> {
    key: K,
    seen: M,
}

#[repr(align(128))]
pub(crate) struct Shard<K, M> {
    /// Their number is a power of two.
    entries: Vec<Entry<K, M>>,
    keys: usize,
    pub(super) depths: Depths<M>,
    /// The shard's part of the layer that is being found.
    pub next: Piece<K, M>,
    /// By slot, where in `next` its key may already be, so that the states of one key go on together. A stale
    /// place is harmless, since it holds another key. The list is empty if nothing is merged.
    places: Vec<u32>,
}

impl<K, M> Default for Shard<K, M> {
    fn default() -> Self {
        Self { entries: Vec::new(), keys: 0, depths: Depths::default(), next: Piece::default(), places: Vec::new() }
    }
}

impl<K: Key, M: Mask> Shard<K, M> {
    pub fn bytes(slots: usize, depth_rows: usize, merges: bool) -> u64 {
        let place = if merges { size_of::<u32>() } else { 0 };
        slots as u64 * (size_of::<Entry<K, M>>() + place + depth_rows * size_of::<M>()) as u64
    }

    pub fn clear(&mut self) {
        self.entries.clear();
        self.keys = 0;
        self.depths.clear();
        self.next.clear();
        self.places.clear();
    }

    pub fn slots(&self) -> usize {
        self.entries.len()
    }

    /// The slots that leave the shard at most three quarters full once it has `more` more keys.
    pub fn slots_for(&self, more: usize) -> usize {
        ((self.keys + more) / 3 * 4 + 4).next_power_of_two().max(LEAST_SLOTS).max(self.slots())
    }

    /// The key of a slot and its seen states, which are none if the slot is vacant.
    #[inline(always)]
    pub fn entry(&self, slot: usize) -> (K, M) {
        (self.entries[slot].key, self.entries[slot].seen)
    }

    /// The slot of `key`, or else the vacant one that it would take.
    #[inline(always)]
    pub fn slot_of(&self, key: K) -> usize {
        probe(&self.entries, key)
    }

    /// Grows to `slots` slots, with room for depths up to `depth`.
    pub fn reserve(&mut self, slots: usize, depth: usize, merges: bool) {
        let (old, vacant) = (self.slots(), Entry { key: K::default(), seen: M::NONE });
        if slots > old {
            self.entries.resize(slots, vacant);
            self.places.resize(if merges { slots } else { 0 }, 0);
            self.depths.rows_mut().iter_mut().for_each(|row| row.resize(slots, M::NONE));
            // Each key is taken out and put back. One that had wrapped round the old end may land just past it,
            // behind keys that then move away, so the run of keys that follows the old end is put back too.
            for from in 0..slots {
                let entry = std::mem::replace(&mut self.entries[from], vacant);
                if { entry.seen }.any() {
                    let to = probe(&self.entries, entry.key);
                    self.entries[to] = entry;
                    self.depths.rows_mut().iter_mut().for_each(|row| row.swap(from, to));
                } else if from >= old {
                    break;
                }
            }
        }
        self.depths.deepen(rows_for(depth), slots, 1);
    }

    /// Adds the new states of `mail` to the next layer, at `depth`. There must be room for all of its keys.
    #[inline(always)]
    pub fn receive(&mut self, space: &impl Space<Key = K, Mask = M>, mail: &[(K, M)], depth: usize) {
        let (entries, first) = (&mut self.entries[..], self.next.pairs().len());
        let (next, mut width) = (self.next.pairs_and_room(mail.len()), first);
        let (mut keys, mut states) = (self.keys, 0);
        for (at, &(key, mask)) in mail.iter().enumerate() {
            if let Some(&(ahead, _)) = mail.get(at + AHEAD) {
                let home = entries.as_ptr().wrapping_add(ahead.mixed() as usize & (entries.len() - 1));
                prefetch(home);
                prefetch(home.wrapping_add(3));
            }
            let slot = probe(entries, key);
            let seen = entries[slot].seen;
            let fresh = mask.and(space.allowed(key)).without(seen);
            if !fresh.any() {
                continue;
            }
            entries[slot] = Entry { key, seen: seen.or(fresh) };
            (keys, states) = (keys + usize::from(!seen.any()), states + u64::from(fresh.count()));
            self.depths.rows_of(depth).for_each(|row| row[slot] = row[slot].or(fresh));
            if let Some(place) = self.places.get_mut(slot) {
                if let Some(pair) = next[..width].get_mut(*place as usize).filter(|pair| pair.0 == key) {
                    pair.1 = pair.1.or(fresh);
                    continue;
                }
                *place = width as u32;
            }
            next[width] = (key, fresh);
            width += 1;
        }
        self.keys = keys;
        self.next.keep(width - first, states);
    }
}

#[inline(always)]
fn probe<K: Key, M: Mask>(entries: &[Entry<K, M>], key: K) -> usize {
    let last = entries.len() - 1;
    let mut slot = key.mixed() as usize & last;
    while { entries[slot].key } != key && { entries[slot].seen }.any() {
        slot = (slot + 1) & last;
    }
    slot
}
