//! The keys that one task owns: what has been seen of them, what has just arrived, and their part of the frontier.
//!
//! Each key has a slot. A dense shard owns a range of keys, and a key's slot is its place in the range.
//! A hashed shard hands out slots as keys turn up. Everything else is indexed by slot, alike in both.

mod step;

use std::ops::Range;

use ahash::AHashMap;

use super::words::{Key, Mask, Row};

/// A frontier is thin if it has fewer than one in this many slots.
const THIN: usize = 256;
/// A dense shard has whole blocks of this many slots, whose marks are gathered into one word.
pub(super) const BLOCK: usize = 64;

#[repr(align(128))]
pub(super) struct Shard<K, M: Mask> {
    /// The keys of a dense shard; `None` for a hashed one.
    range: Option<Range<usize>>,
    /// Dense: 1 for each slot at which something may have arrived. A byte is set by a plain store, where a bit
    /// would have to be read first.
    marks: Vec<u8>,
    /// Hashed: the slot of each key, the key of each slot, and the slots at which something has arrived.
    slots: AHashMap<K, u32>,
    keys: Vec<K>,
    touched: Vec<u32>,
    arrived: Vec<M>,
    seen: Row<M>,
    /// Row `n` has bit `n` of each state's depth. Only the first `depth_bits` are in use.
    depths: Vec<Row<M>>,
    depth_bits: usize,
    /// Only the first `width` are the frontier; the rest is room, so that filling it needs no branch.
    frontier: Vec<(K, M)>,
    width: usize,
    /// How many of them have been expanded.
    expanded: usize,
    /// The states in the frontier.
    pub states: u64,
}

impl<K: Key, M: Mask> Default for Shard<K, M> {
    fn default() -> Self {
        Self {
            range: None,
            marks: Vec::new(),
            slots: AHashMap::new(),
            keys: Vec::new(),
            touched: Vec::new(),
            arrived: Vec::new(),
            seen: Row::default(),
            depths: Vec::new(),
            depth_bits: 0,
            frontier: Vec::new(),
            width: 0,
            expanded: 0,
            states: 0,
        }
    }
}

impl<K: Key, M: Mask> Shard<K, M> {
    /// Empties it, as a dense shard of the keys in `range` or else as a hashed one.
    pub fn reset(&mut self, range: Option<Range<usize>>) {
        let slots = range.as_ref().map_or(0, Range::len);
        self.range = range;
        self.marks.clear();
        self.marks.resize(slots, 0);
        self.slots.clear();
        self.keys.clear();
        self.touched.clear();
        self.arrived.clear();
        self.arrived.resize(slots, M::NONE);
        self.seen.resize(0, slots);
        (self.depth_bits, self.width, self.expanded, self.states) = (0, 0, 0, 0);
    }

    #[inline]
    pub fn frontier(&self) -> &[(K, M)] {
        &self.frontier[..self.width]
    }

    pub fn unexpanded(&self) -> usize {
        self.width - self.expanded
    }

    pub fn slot_count(&self) -> usize {
        self.arrived.len()
    }

    /// The number of slots at which something may have arrived.
    pub fn arrivals(&self) -> usize {
        let marked = self.marks.as_chunks::<BLOCK>().0.iter().map(|block| usize::from(block.iter().sum::<u8>()));
        self.touched.len() + marked.sum::<usize>()
    }

    #[inline]
    pub fn slot_of(&self, key: K) -> Option<usize> {
        match &self.range {
            Some(range) => Some(key.index() - range.start),
            None => self.slots.get(&key).map(|&slot| slot as usize),
        }
    }

    pub fn key_at(&self, slot: usize) -> K {
        self.range.as_ref().map_or_else(|| self.keys[slot], |range| K::from_index(range.start + slot))
    }

    #[inline]
    pub fn seen_at(&self, slot: usize) -> M {
        self.seen.masks()[slot]
    }

    /// The states of `slot` whose depth is `depth`, which the search has reached.
    pub fn seen_at_depth(&self, slot: usize, depth: usize) -> M {
        let rows = self.depths[..self.depth_bits].iter().map(|row| row.masks()[slot]).enumerate();
        rows.fold(
            self.seen_at(slot),
            |left, (n, row)| if depth >> n & 1 == 1 { left.and(row) } else { left.without(row) },
        )
    }

    fn record_depth(&mut self, depth: usize) {
        // The last row of a deep search holds only its thin tail, and most of its pages need never be touched.
        if bit_length(depth) > self.depths.len() && self.width * THIN < self.slot_count() {
            self.depths.push(Row::untouched(self.slot_count()));
            self.depth_bits = self.depths.len();
        }
        self.fit_depths(bit_length(depth));
        let frontier = &self.frontier[..self.width];
        for (_, row) in self.depths[..self.depth_bits].iter_mut().enumerate().filter(|(n, _)| depth >> n & 1 == 1) {
            let row = row.masks_mut();
            let mut add = |slot: usize, mask| row[slot] = row[slot].or(mask);
            match self.range {
                Some(Range { start, .. }) => frontier.iter().for_each(|&(key, mask)| add(key.index() - start, mask)),
                None => frontier.iter().zip(&self.touched).for_each(|(&(_, mask), &slot)| add(slot as usize, mask)),
            }
        }
    }

    fn fit_depths(&mut self, depth_bits: usize) {
        self.depths.resize_with(self.depths.len().max(depth_bits), Row::default);
        for (n, row) in self.depths[..depth_bits].iter_mut().enumerate() {
            row.resize(if n < self.depth_bits { self.arrived.len() } else { 0 }, self.arrived.len());
        }
        self.depth_bits = depth_bits;
    }

    /// Becomes the dense shard of `range`, with all that the `hashed` shards know of those keys.
    pub fn take_over(&mut self, range: Range<usize>, hashed: &[Self]) {
        self.reset(Some(range.clone()));
        self.fit_depths(hashed[0].depth_bits);
        self.frontier.clear();
        for old in hashed {
            for (from, key) in old.keys.iter().enumerate().filter(|(_, key)| range.contains(&key.index())) {
                let slot = key.index() - range.start;
                self.seen.masks_mut()[slot] = old.seen_at(from);
                for (row, old_row) in self.depths.iter_mut().zip(&old.depths[..old.depth_bits]) {
                    row.masks_mut()[slot] = old_row.masks()[from];
                }
            }
            self.frontier.extend(old.frontier().iter().filter(|(key, _)| range.contains(&key.index())));
        }
        self.width = self.frontier.len();
    }
}

pub(super) fn bit_length(number: usize) -> usize {
    (usize::BITS - number.leading_zeros()) as usize
}
