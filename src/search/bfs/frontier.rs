//! The lists that tasks pass to each other: the pieces of a layer, and the mail for keys that another task owns.
//!
//! They are aligned so that no two threads write to one cache line.

use std::ops::Range;

use super::words::{Key, Mask};
use crate::search::owner;

/// The part of a layer that one task has found. No state is in it twice, though a key may be.
#[repr(align(128))]
pub(crate) struct Piece<K, M> {
    /// Only the first `width` pairs count. The rest is room, so that filling the list needs no branch.
    pairs: Vec<(K, M)>,
    width: usize,
    pub states: u64,
}

impl<K, M> Default for Piece<K, M> {
    fn default() -> Self {
        Self { pairs: Vec::new(), width: 0, states: 0 }
    }
}

impl<K: Key, M: Mask> Piece<K, M> {
    pub fn clear(&mut self) {
        (self.width, self.states) = (0, 0);
    }

    #[inline(always)]
    pub fn pairs(&self) -> &[(K, M)] {
        &self.pairs[..self.width]
    }

    /// The pairs, followed by `count` free places.
    #[inline(always)]
    pub fn pairs_and_room(&mut self, count: usize) -> &mut [(K, M)] {
        if self.pairs.len() < self.width + count {
            self.pairs.resize_with(self.width + count, || (K::default(), M::NONE));
        }
        &mut self.pairs[..self.width + count]
    }

    /// `count` free places.
    #[inline(always)]
    pub fn room(&mut self, count: usize) -> &mut [(K, M)] {
        let width = self.width;
        &mut self.pairs_and_room(count)[width..]
    }

    /// Counts in the first `pairs` free places, and `states` more states.
    #[inline(always)]
    pub fn keep(&mut self, pairs: usize, states: u64) {
        (self.width, self.states) = (self.width + pairs, self.states + states);
    }
}

/// The pairs from number `start` of the whole layer to the end of their piece.
pub(super) fn pairs_from<K: Key, M: Mask>(pieces: &[Piece<K, M>], mut start: usize) -> &[(K, M)] {
    for piece in pieces {
        if start < piece.width {
            return &piece.pairs()[start..];
        }
        start -= piece.width;
    }
    &[]
}

/// One task's share of the frontier, and the mail that its moves have made.
#[repr(align(128))]
pub(super) struct Sender<K, M> {
    /// The pairs that it has yet to expand, by their numbers in the whole layer.
    pub share: Range<usize>,
    pub unsorted: Vec<(K, M)>,
    pub by_owner: Vec<Vec<(K, M)>>,
}

impl<K, M> Default for Sender<K, M> {
    fn default() -> Self {
        Self { share: 0..0, unsorted: Vec::new(), by_owner: Vec::new() }
    }
}

impl<K: Key, M: Mask> Sender<K, M> {
    /// Moves the unsorted mail to the lists of its owners.
    pub fn sort(&mut self, owner: impl Fn(K) -> usize) {
        match &mut self.by_owner[..] {
            [only] if only.is_empty() => std::mem::swap(only, &mut self.unsorted),
            [only] => only.append(&mut self.unsorted),
            by_owner => self.unsorted.drain(..).for_each(|pair| by_owner[owner(pair.0)].push(pair)),
        }
    }

    /// [`Sender::sort`] for so many `shards` of a hashed table.
    pub fn sort_by_hash(&mut self, shards: usize) {
        self.sort(|key| owner(key.mixed(), shards));
    }

    pub fn mail_count(&self) -> usize {
        self.by_owner.iter().map(Vec::len).sum()
    }

    pub fn clear_mail(&mut self) {
        self.by_owner.iter_mut().for_each(Vec::clear);
    }
}

#[inline(always)]
pub(super) fn send<K, M: Mask>(post: &mut Vec<(K, M)>, key: K, mask: M) {
    if mask.any() {
        post.push((key, mask));
    }
}
