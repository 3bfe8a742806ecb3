//! Studies of many puzzles at once.

pub mod family;
pub(super) mod search;
pub(super) mod stress;

use std::sync::OnceLock;

use rayon::prelude::*;

use crate::error::Result;

/// Calls `work` on each number below `count`, on the current pool, until it fails. All the parallel loops of the
/// studies come here, so that rayon's code is compiled once.
fn try_each(count: usize, work: &(dyn Fn(usize) -> Result<()> + Sync)) -> Result<()> {
    (0..count).into_par_iter().try_for_each(work)
}

/// As [`try_each`], and gives the results in order.
fn try_map<T: Send + Sync>(count: usize, work: impl Fn(usize) -> Result<T> + Sync) -> Result<Vec<T>> {
    let slots: Vec<_> = (0..count).map(|_| OnceLock::new()).collect();
    try_each(count, &|n| work(n).map(|result| _ = slots[n].set(result)))?;
    Ok(slots.into_iter().filter_map(OnceLock::into_inner).collect())
}

/// [`try_map`] for work that cannot fail.
fn map<T: Send + Sync>(count: usize, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
    try_map(count, |n| Ok(work(n))).expect("the work cannot fail")
}
