//! All the shards, and the mail between them.
//!
//! Dense shards own consecutive ranges of keys. A move changes most puzzles' keys but little, so most moves stay
//! within their shard and need no mail.

use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use super::shard::{BLOCK, Shard};
use super::words::{Key, Mask};

/// Which kind of shard to use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Storage {
    /// Dense if that is small, and otherwise hashed until enough keys have been met.
    Auto,
    Hashed,
}

/// Finds the shard that owns a key.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Router {
    shards: usize,
    /// The keys of each dense shard, or 0 if they are hashed.
    span: usize,
}

impl Router {
    #[inline(always)]
    pub fn owner(self, key: impl Key) -> usize {
        match self.span {
            // Not ahash, whose values vary by machine.
            0 => (((key.folded().wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32) * self.shards as u64) >> 32) as usize,
            span => key.index() / span,
        }
    }
}

/// What one shard sends. It is aligned, like a shard, so that no two threads write to one cache line.
#[repr(align(128))]
pub(super) struct Outbox<K, M> {
    pub unsorted: Vec<(K, M)>,
    by_owner: Vec<Vec<(K, M)>>,
}

impl<K: Key, M: Mask> Outbox<K, M> {
    pub fn sort(&mut self, router: Router) {
        match &mut self.by_owner[..] {
            [only] => std::mem::swap(only, &mut self.unsorted),
            by_owner => self.unsorted.drain(..).for_each(|pair| by_owner[router.owner(pair.0)].push(pair)),
        }
    }

    fn clear(&mut self) {
        self.by_owner.iter_mut().for_each(Vec::clear);
    }
}

pub(super) struct Store<K, M: Mask> {
    pub router: Router,
    pub shards: Vec<Shard<K, M>>,
    pub outboxes: Vec<Outbox<K, M>>,
    /// The shards of the other kind, kept for their buffers.
    spare: Vec<Shard<K, M>>,
}

impl<K, M: Mask> Default for Store<K, M> {
    fn default() -> Self {
        Self { router: Router::default(), shards: Vec::new(), outboxes: Vec::new(), spare: Vec::new() }
    }
}

impl<K: Key, M: Mask> Store<K, M> {
    /// Empties it. It is dense if `key_count` is given.
    pub fn reset(&mut self, shards: usize, key_count: Option<usize>) {
        if self.is_dense() != key_count.is_some() {
            std::mem::swap(&mut self.shards, &mut self.spare);
        }
        self.router = Router { shards, span: key_count.map_or(0, |keys| span(keys, shards)) };
        self.shards.resize_with(shards, Shard::default);
        self.outboxes.resize_with(shards, || Outbox { unsorted: Vec::new(), by_owner: Vec::new() });
        let span = self.router.span;
        for (n, (shard, outbox)) in self.shards.iter_mut().zip(&mut self.outboxes).enumerate() {
            shard.reset(key_count.map(|_| n * span..(n + 1) * span));
            outbox.by_owner.resize_with(shards, Vec::new);
            outbox.clear();
        }
    }

    /// Moves from hashed shards to dense ones, between two layers.
    pub fn make_dense(&mut self, key_count: usize) {
        const MOST_KEYS_TO_KEEP_ROOM_FOR: usize = 1 << 14;
        let (shards, is_large) = (self.shards.len(), self.slot_count() > MOST_KEYS_TO_KEEP_ROOM_FOR);
        let span = span(key_count, shards);
        self.router.span = span;
        std::mem::swap(&mut self.shards, &mut self.spare);
        self.shards.resize_with(shards, Shard::default);
        let hashed = &self.spare;
        each(&mut self.shards, &mut self.outboxes, shards > 1, &|n, shard, _| {
            shard.take_over(n * span..(n + 1) * span, hashed);
        });
        if is_large {
            self.spare.clear();
        }
    }

    pub fn is_dense(&self) -> bool {
        self.router.span > 0
    }

    pub fn slot_count(&self) -> usize {
        self.shards.iter().map(Shard::slot_count).sum()
    }

    /// The (key, mask) pairs of the frontier.
    pub fn width(&self) -> usize {
        self.shards.iter().map(|shard| shard.frontier().len()).sum()
    }

    pub fn mail_count(&self) -> usize {
        self.outboxes.iter().flat_map(|outbox| &outbox.by_owner).map(Vec::len).sum()
    }

    /// Hands every shard its mail, and then calls `next` on it.
    pub fn deliver(&mut self, parallel: bool, next: &(dyn Fn(&mut Shard<K, M>) + Sync)) {
        let outboxes = &self.outboxes;
        let tasks = self.shards.iter_mut().enumerate();
        share_out(
            tasks,
            parallel,
            |(_, shard)| shard.frontier().len(),
            |(n, shard)| {
                outboxes.iter().for_each(|outbox| shard.receive(&outbox.by_owner[n]));
                next(shard);
            },
        );
        self.outboxes.iter_mut().for_each(Outbox::clear);
    }

    /// The shard and slot of a key that may have been met.
    #[inline]
    pub fn find(&self, key: K) -> Option<(&Shard<K, M>, usize)> {
        let shard = self.shards.get(self.router.owner(key))?;
        Some((shard, shard.slot_of(key)?))
    }
}

fn span(keys: usize, shards: usize) -> usize {
    keys.div_ceil(shards).max(1).next_multiple_of(BLOCK)
}

type Task<'a, K, M> = dyn Fn(usize, &mut Shard<K, M>, &mut Outbox<K, M>) + Sync + 'a;

/// Calls `task` on every shard, with its number and its outbox.
pub(super) fn each<K: Key, M: Mask>(
    shards: &mut [Shard<K, M>],
    outboxes: &mut [Outbox<K, M>],
    parallel: bool,
    task: &Task<'_, K, M>,
) {
    let tasks = shards.iter_mut().zip(outboxes).enumerate();
    share_out(tasks, parallel, |(_, (shard, _))| shard.unexpanded(), |(n, (shard, outbox))| task(n, shard, outbox));
}

/// Threads take the heaviest tasks first, so that the last ones are short and all finish together.
fn share_out<T: Send>(
    tasks: impl Iterator<Item = T>,
    parallel: bool,
    weigh: impl Fn(&T) -> usize,
    work: impl Fn(T) + Sync,
) {
    if !parallel {
        return tasks.for_each(work);
    }
    let mut tasks: Vec<T> = tasks.collect();
    tasks.sort_by_cached_key(weigh);
    let tasks = Mutex::new(tasks);
    let take = || tasks.lock().unwrap_or_else(PoisonError::into_inner).pop();
    (0..rayon::current_num_threads()).into_par_iter().for_each(|_| std::iter::from_fn(take).for_each(&work));
}

/// The most bytes that `slots` keys take, with `rows` masks each.
pub(super) fn table_bytes<K, M>(dense: bool, slots: usize, rows: usize) -> u64 {
    // A hash table is at worst 7/16 full, and while it doubles the old one is there too.
    let index = if dense { 1 } else { (size_of::<(K, u32)>() + 1) * 24 / 7 + size_of::<K>() + size_of::<u32>() };
    (slots as u64).saturating_mul((index + rows * size_of::<M>()) as u64)
}
