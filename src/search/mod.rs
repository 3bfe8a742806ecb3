//! Two parallel searches that know no puzzle.

pub mod bfs;
pub mod dp;

use std::sync::{Mutex, PoisonError};

/// Calls `work` on every item, on up to `threads` threads of the current pool.
fn share_out<T>(threads: usize, items: impl Iterator<Item = T> + Send, work: impl Fn(T) + Sync) {
    let items = Mutex::new(items);
    let take = || items.lock().unwrap_or_else(PoisonError::into_inner).next();
    on_threads(threads, &|| std::iter::from_fn(take).for_each(&work));
}

/// Runs `work` so many times side by side. It is not generic, so that rayon's code is compiled once.
fn on_threads(threads: usize, work: &(dyn Fn() + Sync)) {
    if threads <= 1 {
        return work();
    }
    rayon::join(|| on_threads(threads / 2, work), || on_threads(threads - threads / 2, work));
}

/// A hash in which every bit depends on all of `word`. Unlike ahash's it is the same on every machine, so it may
/// choose a shard.
#[inline(always)]
fn mix(word: u64) -> u64 {
    let round = |word: u64| (word ^ word >> 32).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let word = round(round(word));
    word ^ word >> 32
}

/// Which of `shards` shards owns what has this `hash`.
#[inline(always)]
fn owner(hash: u64, shards: usize) -> usize {
    (((hash >> 32) * shards as u64) >> 32) as usize
}
