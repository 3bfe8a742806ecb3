//! The sparse form of the DP: one hash map of states for each step, cut into shards that threads fill side by side.
//!
//! Weights only add, so the order in which states arrive changes nothing.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use ahash::AHashMap;
use num_bigint::BigUint;
use rayon::prelude::*;

use crate::Limit;
use crate::limit::Budget;

/// A smaller layer is not worth the threads' hand-over.
const PARALLEL_STATES: usize = 2048;
/// States that are gathered for a shard before its lock is taken.
const BATCH: usize = 128;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct State {
    pub visited: u64,
    pub last: u8,
}

/// The walks to sweep. A step need not add to the visited set.
pub(crate) trait Steps: Sync {
    /// The states of layer 0, each with the weight of one walk.
    fn starts(&self, visit: impl FnMut(State));

    /// The states of layer `layer + 1` that `state` leads to. One that is given twice counts twice.
    fn steps(&self, layer: usize, state: State, visit: impl FnMut(State));
}

/// What is kept of the walks that reach a state: nothing with `()`, else their number. Integers saturate.
pub(crate) trait Weight: Clone + Default + Send + Sync {
    /// Roughly what it holds on the heap.
    const HEAP_BYTES: usize = 0;

    fn one() -> Self;
    fn add(&mut self, other: &Self);
}

impl Weight for () {
    fn one() {}
    fn add(&mut self, (): &()) {}
}

macro_rules! saturating_weight {
    ($($integer:ty),*) => {$(
        impl Weight for $integer {
            fn one() -> Self {
                1
            }

            #[inline]
            fn add(&mut self, other: &Self) {
                *self = self.saturating_add(*other);
            }
        }
    )*};
}
saturating_weight!(u64, u128);

impl Weight for BigUint {
    const HEAP_BYTES: usize = 48;

    fn one() -> Self {
        1u8.into()
    }

    fn add(&mut self, other: &Self) {
        *self += other;
    }
}

/// What becomes of a weight on the step between two states.
pub(crate) trait Carry<W>: Sync {
    /// Whether any of it gets across. If not, the step is dropped.
    fn passes(&self, _from: State, _to: State, _weight: &W) -> bool {
        true
    }

    fn add(&self, from: State, to: State, weight: &W, sum: &mut W);
}

struct Unchanged;

impl<W: Weight> Carry<W> for Unchanged {
    #[inline]
    fn add(&self, _: State, _: State, weight: &W, sum: &mut W) {
        sum.add(weight);
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Keep {
    /// Every layer, from layer 0.
    All,
    /// The last layer alone.
    Last,
}

/// The states after some number of steps. The number of shards is a power of two.
pub(crate) struct Layer<W>(Vec<AHashMap<State, W>>);

/// Sweeps `steps` steps from the starts.
pub(crate) fn sweep<W: Weight>(
    walks: &impl Steps,
    steps: usize,
    keep: Keep,
    budget: &Budget,
) -> Result<Vec<Layer<W>>, Limit> {
    sweep_with(walks, steps, keep, budget, &Unchanged)
}

/// [`sweep`] for weights that a step changes.
pub(crate) fn sweep_with<W: Weight>(
    walks: &impl Steps,
    steps: usize,
    keep: Keep,
    budget: &Budget,
    carry: &impl Carry<W>,
) -> Result<Vec<Layer<W>>, Limit> {
    let mut first = AHashMap::<State, W>::new();
    walks.starts(|state| first.entry(state).or_default().add(&W::one()));
    let mut held = 0;
    let mut layers = vec![Layer(vec![first])];
    for step in 0..steps {
        let current = &layers[layers.len() - 1];
        held = current.len() as u64 + if keep == Keep::All { held } else { 0 };
        let next = current.advance(walks, step, held, budget, carry)?;
        if keep == Keep::Last {
            layers.clear();
        }
        layers.push(next);
    }
    Ok(layers)
}

impl<W: Weight> Layer<W> {
    /// A map is at least 7/16 full, and has a control byte for each slot.
    const STATE_BYTES: u64 = ((size_of::<(State, W)>() + 1) * 16 / 7 + W::HEAP_BYTES) as u64;

    pub fn len(&self) -> usize {
        self.0.iter().map(|shard| shard.len()).sum()
    }

    pub fn get(&self, state: State) -> Option<&W> {
        self.0[shard_of(state, self.0.len())].get(&state)
    }

    /// In no fixed order.
    pub fn states(&self) -> impl Iterator<Item = (State, &W)> {
        self.0.iter().flatten().map(|(&state, weight)| (state, weight))
    }

    pub fn total(&self) -> W {
        let mut total = W::default();
        self.states().for_each(|(_, weight)| total.add(weight));
        total
    }

    /// The next layer. `held` counts the states that stay in memory meanwhile.
    fn advance(
        &self,
        walks: &impl Steps,
        step: usize,
        held: u64,
        budget: &Budget,
        carry: &impl Carry<W>,
    ) -> Result<Self, Limit> {
        let check = |states: u64| budget.check_memory(states * Self::STATE_BYTES).and_then(|()| budget.check_time());
        let size = self.len();
        if size < PARALLEL_STATES {
            let mut next = AHashMap::<State, W>::with_capacity(size);
            for (state, weight) in self.states() {
                walks.steps(step, state, |to| {
                    if carry.passes(state, to, weight) {
                        carry.add(state, to, weight, next.entry(to).or_default());
                    }
                });
            }
            return check(held + next.len() as u64).map(|()| Self(vec![next]));
        }
        let count = (size / 4096).next_power_of_two().clamp(16, 1024);
        let shards: Vec<Mutex<AHashMap<State, W>>> = (0..count).map(|_| Mutex::default()).collect();
        let states = AtomicU64::new(held);
        let deliver = |shard: usize, batch: &mut Vec<(&State, State, &W)>| {
            let mut map = shards[shard].lock().unwrap_or_else(PoisonError::into_inner);
            let before = map.len();
            if before == 0 {
                map.reserve(size / count);
            }
            batch.drain(..).for_each(|(&from, to, weight)| carry.add(from, to, weight, map.entry(to).or_default()));
            states.fetch_add((map.len() - before) as u64, Relaxed);
        };
        let sources_per_task = self.0.len().div_ceil(8 * rayon::current_num_threads());
        self.0.par_chunks(sources_per_task).try_for_each(|sources| {
            let mut batches = vec![Vec::new(); count];
            for (n, (from, weight)) in sources.iter().flatten().enumerate() {
                walks.steps(step, *from, |to| {
                    if !carry.passes(*from, to, weight) {
                        return;
                    }
                    let shard = shard_of(to, count);
                    batches[shard].push((from, to, weight));
                    if batches[shard].len() == BATCH {
                        deliver(shard, &mut batches[shard]);
                    }
                });
                if n % 1024 == 0 {
                    check(states.load(Relaxed))?;
                }
            }
            batches.iter_mut().enumerate().for_each(|(shard, batch)| deliver(shard, batch));
            check(states.load(Relaxed))
        })?;
        Ok(Self(shards.into_iter().map(|map| map.into_inner().unwrap_or_else(PoisonError::into_inner)).collect()))
    }
}

#[inline]
fn shard_of(state: State, shards: usize) -> usize {
    let mixed = (state.visited ^ state.visited >> 32 ^ u64::from(state.last)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    (mixed >> 48) as usize & (shards - 1)
}
