//! The table for numbered keys: arrays of masks in which a key's slot is the key itself.
//!
//! Each layer, the keys are cut into one window for each task, so that every window holds an equal part of the
//! frontier. A move changes most puzzles' keys but little, so most moves land in their own window and need no mail.

use smallvec::SmallVec;

use super::depths::Depths;
use super::frontier::{Piece, send};
use super::space::{Space, moves};
use super::words::{Key, Mask, zeroed};
use crate::bits::{self, members};
use crate::simd::positions_of;

/// Slots, and also marks, are scanned this many at a time.
pub(super) const BLOCK: usize = 64;

pub(super) struct Dense<M> {
    /// A mark is 1 if something may have arrived at its slots. A byte is set by a plain store, where a bit would
    /// have to be read first.
    marks: Vec<u8>,
    arrived: Vec<M>,
    pub seen: Vec<M>,
    pub depths: Depths<M>,
    /// The slot at which each window ends.
    pub ends: Vec<usize>,
}

impl<M> Default for Dense<M> {
    fn default() -> Self {
        Self { marks: Vec::new(), arrived: Vec::new(), seen: Vec::new(), depths: Depths::default(), ends: Vec::new() }
    }
}

impl<M: Mask> Dense<M> {
    /// Masks of one byte are as quick to scan as marks, so a whole block of them shares a mark.
    const SLOTS_PER_MARK: usize = if size_of::<M>() == 1 { BLOCK } else { 1 };
    /// A window holds a multiple of this many slots.
    pub const GRAIN: usize = BLOCK * Self::SLOTS_PER_MARK;

    /// The size of the table for `keys` keys, with `depth_rows` rows of depths.
    pub fn bytes(keys: usize, depth_rows: usize) -> u64 {
        let masks = (keys as u64).saturating_mul(((2 + depth_rows) * size_of::<M>()) as u64);
        masks.saturating_add((keys / Self::SLOTS_PER_MARK) as u64)
    }

    /// Empties the table, and makes it one window. [`zeroed`] explains `writers`.
    pub fn reset(&mut self, keys: usize, writers: usize) {
        let slots = keys.next_multiple_of(Self::GRAIN);
        zeroed(&mut self.marks, slots / Self::SLOTS_PER_MARK, writers);
        zeroed(&mut self.arrived, slots, writers);
        zeroed(&mut self.seen, slots, writers);
        self.depths.clear();
        self.ends.clear();
        self.ends.push(slots);
    }

    /// The blocks of marks that each layer scans.
    pub fn scan_cost(&self) -> usize {
        self.marks.len() / BLOCK
    }

    /// An upper bound on the number of slots at which something has arrived.
    pub fn arrivals(&self) -> usize {
        let flags = if Self::SLOTS_PER_MARK == 1 { &self.marks } else { bytemuck::cast_slice(&self.arrived) };
        flags.as_chunks().0.iter().map(|block| positions_of(0, block).count_zeros() as usize).sum()
    }

    /// The windows, each ready to give its new states the depth `depth`.
    pub fn windows(&mut self, depth: usize) -> impl Iterator<Item = Window<'_, M>> + Send {
        let (mut marks, mut arrived, mut seen) = (&mut self.marks[..], &mut self.arrived[..], &mut self.seen[..]);
        let (mut rows, mut next) = (self.depths.rows_of(depth).collect::<Rows<'_, M>>(), 0);
        self.ends.iter().map(move |&end| {
            let start = std::mem::replace(&mut next, end);
            Window {
                start,
                marks: front(&mut marks, (end - start) / Self::SLOTS_PER_MARK),
                arrived: front(&mut arrived, end - start),
                seen: front(&mut seen, end - start),
                depth_rows: rows.iter_mut().map(|row| front(row, end - start)).collect(),
            }
        })
    }
}

fn front<'a, T>(slice: &mut &'a mut [T], count: usize) -> &'a mut [T] {
    slice.split_off_mut(..count).expect("windows lie within the table")
}

type Rows<'a, M> = SmallVec<[&'a mut [M]; 8]>;

/// The run of slots that one task owns for one layer.
pub(crate) struct Window<'a, M> {
    start: usize,
    marks: &'a mut [u8],
    arrived: &'a mut [M],
    seen: &'a mut [M],
    depth_rows: Rows<'a, M>,
}

impl<M: Mask> Window<'_, M> {
    /// Makes the moves from `pairs`. Those that leave the window go to `post`.
    #[inline(always)]
    pub fn expand<const BACKWARD: bool, K: Key>(
        &mut self,
        space: &impl Space<Key = K, Mask = M>,
        pairs: &[(K, M)],
        post: &mut Vec<(K, M)>,
    ) {
        let (start, arrived) = (self.start, &mut *self.arrived);
        let marks = &mut self.marks[..arrived.len() / Dense::<M>::SLOTS_PER_MARK];
        for &(key, mask) in pairs {
            moves::<BACKWARD, _>(
                space,
                key,
                mask,
                #[inline(always)]
                |key, mask| {
                    let slot = key.index().wrapping_sub(start);
                    if let Some(arrived) = arrived.get_mut(slot) {
                        (*arrived, marks[slot / Dense::<M>::SLOTS_PER_MARK]) = (arrived.or(mask), 1);
                    } else {
                        seldom();
                        send(post, key, mask);
                    }
                },
            );
        }
    }

    /// Takes in states of the window's own keys.
    pub fn receive<K: Key>(&mut self, mail: &[(K, M)]) {
        for &(key, mask) in mail {
            let slot = key.index() - self.start;
            self.arrived[slot] = self.arrived[slot].or(mask);
            self.marks[slot / Dense::<M>::SLOTS_PER_MARK] = 1;
        }
    }

    /// Fills the empty `piece` with the new states among those that have arrived, in the order of their keys.
    #[inline(always)]
    pub fn settle<K: Key>(&mut self, space: &impl Space<Key = K, Mask = M>, piece: &mut Piece<K, M>) {
        let (seen, arrived) = (self.seen.as_chunks_mut::<BLOCK>().0, self.arrived.as_chunks_mut::<BLOCK>().0);
        for (at, marks) in self.marks.as_chunks_mut().0.iter_mut().enumerate() {
            if *marks == [0; BLOCK] {
                continue;
            }
            let marked = bits::mask(std::mem::replace(marks, [0; BLOCK]));
            if Dense::<M>::SLOTS_PER_MARK == 1 {
                admit(space, self.start + BLOCK * at, marked, &mut seen[at], &mut arrived[at], piece);
                continue;
            }
            for at in members(marked).map(|bit| BLOCK * at + bit) {
                let (seen, arrived) = (&mut seen[at], &mut arrived[at]);
                for slot in 0..BLOCK {
                    arrived[slot] = arrived[slot].without(seen[slot]);
                }
                let unseen = !positions_of(0, &bytemuck::cast_slice(arrived).as_chunks().0[0]);
                admit(space, self.start + BLOCK * at, unseen, seen, arrived, piece);
            }
        }
        for row in &mut self.depth_rows {
            for &(key, mask) in piece.pairs() {
                let slot = key.index() - self.start;
                row[slot] = row[slot].or(mask);
            }
        }
    }
}

/// Moves what is new in some `slots` of the block at `start` from `arrived` to `seen` and `piece`.
#[inline(always)]
fn admit<K: Key, M: Mask>(
    space: &impl Space<Key = K, Mask = M>,
    start: usize,
    slots: u64,
    seen: &mut [M; BLOCK],
    arrived: &mut [M; BLOCK],
    piece: &mut Piece<K, M>,
) {
    let (room, mut kept, mut states) = (piece.room(BLOCK), 0, 0);
    for slot in members(slots) {
        let key = K::from_index(start + slot);
        // Both are read before either is written: they often lie alike in their pages, which stalls a later read.
        let (old, new) = (seen[slot], arrived[slot].and(space.allowed(key)));
        let fresh = new.without(old);
        (seen[slot], arrived[slot], room[kept % BLOCK]) = (old.or(new), M::NONE, (key, fresh));
        (kept, states) = (kept + usize::from(fresh.any()), states + u64::from(fresh.count()));
    }
    piece.keep(kept, states);
}

/// Tells the compiler to keep the registers for the other branch.
#[cold]
fn seldom() {}
