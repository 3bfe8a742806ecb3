//! A shard's part in one layer: it expands its frontier, takes in its mail, and keeps what is new.

use std::ops::Range;

use super::{BLOCK, Shard};
use crate::bits::{self, members};
use crate::search::bfs::space::Space;
use crate::search::bfs::words::{Key, Mask};

impl<K: Key, M: Mask> Shard<K, M> {
    /// Expands up to `most` more pairs of the frontier. What it cannot take in at once goes to `post`.
    #[inline(always)]
    pub fn expand(&mut self, space: &impl Space<Key = K, Mask = M>, most: usize, post: &mut Vec<(K, M)>) {
        let part = self.expanded..self.width.min(self.expanded + most);
        self.expanded = part.end;
        let frontier = self.frontier[part].iter();
        let Some(Range { start, end }) = self.range else {
            // A hashed shard posts everything: its lookups overlap better in a loop of their own.
            for &(key, mask) in frontier {
                space.successors(
                    key,
                    mask,
                    #[inline(always)]
                    |key, mask| send(post, key, mask),
                );
            }
            return;
        };
        let (arrived, marks) = (&mut self.arrived[..end - start], &mut self.marks[..end - start]);
        for &(key, mask) in frontier {
            space.successors(
                key,
                mask,
                #[inline(always)]
                |key, mask| {
                    let slot = key.index().wrapping_sub(start);
                    if let Some(arrived) = arrived.get_mut(slot) {
                        (*arrived, marks[slot]) = (arrived.or(mask), 1);
                    } else {
                        seldom();
                        send(post, key, mask);
                    }
                },
            );
        }
    }

    /// Takes in states of its own keys. No mask is empty.
    pub fn receive(&mut self, mail: &[(K, M)]) {
        if let Some(range) = &self.range {
            for &(key, mask) in mail {
                let slot = key.index() - range.start;
                self.arrived[slot] = self.arrived[slot].or(mask);
                self.marks[slot] = 1;
            }
            return;
        }
        for &(key, mask) in mail {
            let slot = *self.slots.entry(key).or_insert_with(|| {
                self.keys.push(key);
                self.arrived.push(M::NONE);
                self.keys.len() as u32 - 1
            });
            let arrived = &mut self.arrived[slot as usize];
            if !arrived.any() {
                self.touched.push(slot);
            }
            *arrived = arrived.or(mask);
        }
    }

    /// Makes the new states among those that have arrived the frontier, and records `depth` for them if it is given.
    #[inline(always)]
    pub fn settle(&mut self, space: &impl Space<Key = K, Mask = M>, depth: Option<usize>) {
        let slots = self.slot_count();
        self.seen.resize(slots, slots);
        let (seen, arrived) = (&mut self.seen.masks_mut()[..slots], &mut self.arrived[..slots]);
        let (mut width, mut states) = (0, 0);
        let mut admit = {
            #[inline(always)]
            |key: K, seen: &mut M, arrived: &mut M, place: &mut (K, M)| {
                // Both are read before either is written: they often lie alike in their pages, which stalls a later read.
                let (old, new) = (*seen, arrived.and(space.allowed(key)));
                let fresh = new.without(old);
                (*seen, *arrived, *place) = (old.or(new), M::NONE, (key, fresh));
                states += u64::from(fresh.count());
                usize::from(fresh.any())
            }
        };
        if let Some(Range { start, .. }) = self.range {
            let masks = seen.as_chunks_mut::<BLOCK>().0.iter_mut().zip(arrived.as_chunks_mut::<BLOCK>().0);
            for (at, (marks, (seen, arrived))) in self.marks.as_chunks_mut().0.iter_mut().zip(masks).enumerate() {
                if *marks == [0; BLOCK] {
                    continue;
                }
                let (room, mut kept) = (room(&mut self.frontier, width, BLOCK), 0);
                for bit in members(bits::mask(std::mem::replace(marks, [0; BLOCK]))) {
                    let key = K::from_index(start + BLOCK * at + bit);
                    kept += admit(key, &mut seen[bit], &mut arrived[bit], &mut room[kept % BLOCK]);
                }
                width += kept;
            }
        } else {
            let room = room(&mut self.frontier, 0, self.touched.len());
            for at in 0..self.touched.len() {
                let slot = self.touched[at] as usize;
                self.touched[width] = slot as u32;
                width += admit(self.keys[slot], &mut seen[slot], &mut arrived[slot], &mut room[width]);
            }
        }
        (self.width, self.expanded, self.states) = (width, 0, states);
        if let Some(depth) = depth {
            self.record_depth(depth);
        }
        self.touched.clear();
    }
}

#[inline(always)]
fn send<K, M: Mask>(post: &mut Vec<(K, M)>, key: K, mask: M) {
    if mask.any() {
        post.push((key, mask));
    }
}

/// Tells the compiler to keep the registers for the other branch.
#[cold]
fn seldom() {}

/// `count` places of `frontier` from `start`, which are added if need be.
#[inline(always)]
fn room<K: Key, M: Mask>(frontier: &mut Vec<(K, M)>, start: usize, count: usize) -> &mut [(K, M)] {
    if frontier.len() < start + count {
        frontier.resize_with(start + count, || (K::default(), M::NONE));
    }
    &mut frontier[start..][..count]
}
