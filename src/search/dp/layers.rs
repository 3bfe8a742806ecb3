//! The sparse form of the DP: a list of weighted states for each step, with an open-addressed index.
//!
//! A wide layer is cut into a shard for each thread. Each thread posts the steps from its shard to the owners of the
//! states that they reach, and then adds up its own mail. Weights only add, so the order of arrival changes nothing.

use crate::Limit;
use crate::limit::Budget;
use crate::search::{mix, owner, share_out};
use crate::simd::{Simd, prefetch};

/// A layer has a shard for each this many states of the one before, up to one for each thread.
const LEAST_SHARE: usize = if cfg!(test) { 16 } else { 1024 };
/// A thread stops for a delivery once it has posted this many steps.
const MOST_MAIL: usize = if cfg!(test) { 1 << 7 } else { 1 << 15 };
/// A state's place in the index is fetched this many look-ups ahead.
const AHEAD: usize = 24;

/// An index of this many slots stays in the nearest cache.
const CACHED_SLOTS: usize = 2048;

/// What the walks that are merged have in common.
pub(crate) trait State: Copy + Eq + Send + Sync {
    fn mixed(self) -> u64;
}

impl State for u64 {
    #[inline(always)]
    fn mixed(self) -> u64 {
        mix(self)
    }
}

impl State for (u64, u64) {
    #[inline(always)]
    fn mixed(self) -> u64 {
        mix(self.0 ^ self.1.wrapping_mul(0xD6E8_FEB8_6659_FD93).rotate_left(32))
    }
}

/// The walks to sweep. Mark the methods `#[inline(always)]`, so that they get the processor's best instructions.
pub(crate) trait Walks: Sync {
    type State: State;
    /// What is kept of the walks that reach a state, such as their number. The default is that of no walk.
    type Weight: Default + Send + Sync;
    /// What [`Walks::add`] needs to know of a step.
    type Step: Copy + Send + Sync;

    /// Roughly what a weight holds on the heap.
    const HEAP_BYTES: usize = 0;

    /// The one state of layer 0.
    fn start(&self) -> (Self::State, Self::Weight);

    /// Visits each step from a `state` of `layer`, with the state that it reaches.
    fn steps(
        &self,
        layer: usize,
        state: Self::State,
        weight: &Self::Weight,
        visit: impl FnMut(Self::State, Self::Step),
    );

    /// Adds to `sum` what `step` carries over of `weight`.
    fn add(&self, weight: &Self::Weight, step: Self::Step, sum: &mut Self::Weight);
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Keep {
    /// Every layer, from layer 0.
    All,
    /// The last layer alone.
    Last,
}

/// The states after some number of steps.
pub(crate) struct Layer<S, W>(Vec<Shard<S, W>>);

/// Shards and senders are aligned so that no two threads write to one cache line.
#[repr(align(128))]
struct Shard<S, W> {
    entries: Vec<(S, W)>,
    /// A slot is 0, or else has the low half of a state's hash below its place in `entries`, counted from 1.
    index: Vec<u64>,
}

/// A step on its way to the owner of the state that it reaches.
struct Letter<T: Walks> {
    to: T::State,
    /// The low half of that state's hash.
    hash: u32,
    /// The place in the sender's shard of the state that it leaves.
    from: u32,
    step: T::Step,
}

#[repr(align(128))]
struct Sender<T: Walks> {
    /// The states of this sender's shard whose steps have been posted.
    done: usize,
    by_owner: Vec<Vec<Letter<T>>>,
}

type LayerOf<T> = Layer<<T as Walks>::State, <T as Walks>::Weight>;

/// Sweeps `steps` steps from the start.
pub(crate) fn sweep<T: Walks>(walks: &T, steps: usize, keep: Keep, budget: &Budget) -> Result<Vec<LayerOf<T>>, Limit> {
    let (mut current, mut next) = (Layer(vec![Shard::new()]), Layer(Vec::new()));
    let (state, weight) = walks.start();
    current.0[0].reserve(slots_for(1));
    *current.0[0].weight_of(state, state.mixed() as u32) = weight;
    let mut sweep = Sweep { walks, budget, simd: Simd::current(), senders: Vec::new(), held: 0 };
    let mut layers = Vec::new();
    for step in 0..steps {
        sweep.held += current.0.iter().map(|shard| bytes::<T>(shard.entries.len(), shard.index.len())).sum::<u64>();
        sweep.advance(step, &current, &mut next)?;
        std::mem::swap(&mut current, &mut next);
        match keep {
            Keep::All => layers.push(std::mem::replace(&mut next, Layer(Vec::new()))),
            Keep::Last => sweep.held = 0,
        }
    }
    layers.push(current);
    Ok(layers)
}

struct Sweep<'a, T: Walks> {
    walks: &'a T,
    budget: &'a Budget,
    simd: Simd,
    senders: Vec<Sender<T>>,
    /// The bytes of the finished layers that are still in memory.
    held: u64,
}

impl<T: Walks> Sweep<'_, T> {
    /// Replaces `next` with the layer after `current`.
    fn advance(&mut self, step: usize, current: &LayerOf<T>, next: &mut LayerOf<T>) -> Result<(), Limit> {
        let Self { walks, budget, simd, held, ref mut senders } = *self;
        let shares = current.len() / LEAST_SHARE;
        let owners = if shares < 2 { 1 } else { shares.min(rayon::current_num_threads()) };
        next.0.resize_with(owners, Shard::new);
        next.0.iter_mut().for_each(Shard::clear);
        senders.resize_with(current.0.len(), || Sender { done: 0, by_owner: Vec::new() });
        for sender in senders.iter_mut() {
            sender.done = 0;
            sender.by_owner.resize_with(owners, || Vec::with_capacity(64));
        }
        while senders.iter().zip(&current.0).any(|(sender, shard)| sender.done < shard.entries.len()) {
            share_out(senders.len(), senders.iter_mut().zip(&current.0), |(sender, shard)| {
                simd.run_on(
                    walks,
                    #[inline(always)]
                    |walks| sender.post(walks, step, &shard.entries),
                );
            });
            // Shards grow together, so that none waits for another.
            let mail = |n: usize| senders.iter().map(|sender| sender.by_owner[n].len()).sum::<usize>();
            let most = next.0.iter().enumerate().map(|(n, shard)| shard.entries.len() + mail(n)).max().unwrap_or(0);
            if most >= 1 << 31 {
                return Err(Limit::new("a shard of the DP has 2^31 states; add shards with ‹threads›"));
            }
            let slots = slots_for(most.max(current.len() / owners));
            budget.check_memory(held + owners as u64 * bytes::<T>(most, slots))?;
            budget.check_time()?;
            share_out(owners, next.0.iter_mut().enumerate(), |(n, shard)| {
                shard.reserve(slots);
                for (sender, source) in senders.iter().zip(&current.0) {
                    simd.run_on(
                        walks,
                        #[inline(always)]
                        |walks| shard.receive(walks, &sender.by_owner[n], &source.entries),
                    );
                }
            });
        }
        Ok(())
    }
}

impl<T: Walks> Sender<T> {
    /// Replaces its mail with the steps from the next states of `entries`.
    #[inline(always)]
    fn post(&mut self, walks: &T, layer: usize, entries: &[(T::State, T::Weight)]) {
        let (by_owner, mut posted) = (&mut self.by_owner[..], 0);
        by_owner.iter_mut().for_each(Vec::clear);
        while let Some((state, weight)) = entries.get(self.done).filter(|_| posted < MOST_MAIL) {
            walks.steps(
                layer,
                *state,
                weight,
                #[inline(always)]
                |to, step| {
                    let (hash, from) = (to.mixed(), self.done as u32);
                    by_owner[owner(hash, by_owner.len())].push(Letter { to, hash: hash as u32, from, step });
                    posted += 1;
                },
            );
            self.done += 1;
        }
    }
}

impl<S: State, W: Default> Layer<S, W> {
    fn len(&self) -> usize {
        self.0.iter().map(|shard| shard.entries.len()).sum()
    }

    pub fn get(&self, state: S) -> Option<&W> {
        let shard = Some(&self.0[owner(state.mixed(), self.0.len())]).filter(|shard| !shard.entries.is_empty())?;
        shard.find(state, state.mixed() as u32).ok().map(|place| &shard.entries[place].1)
    }
}

impl<S: State, W: Default> Shard<S, W> {
    fn new() -> Self {
        Self { entries: Vec::with_capacity(1024 / size_of::<(S, W)>()), index: Vec::with_capacity(256) }
    }

    fn clear(&mut self) {
        self.entries.clear();
        self.index.clear();
    }

    /// Grows the index to `slots` slots, a power of two.
    fn reserve(&mut self, slots: usize) {
        if slots <= self.index.len() {
            return;
        }
        let old = if self.entries.is_empty() { Vec::new() } else { std::mem::take(&mut self.index) };
        self.index.resize(slots, 0);
        for tagged in old.into_iter().filter(|&tagged| tagged != 0) {
            let mut slot = tagged as usize & (slots - 1);
            while self.index[slot] != 0 {
                slot = (slot + 1) & (slots - 1);
            }
            self.index[slot] = tagged;
        }
    }

    /// The place of `state` in the list, or else the slot of the index that it would take.
    #[inline(always)]
    fn find(&self, state: S, hash: u32) -> Result<usize, usize> {
        let last = self.index.len() - 1;
        let mut slot = hash as usize & last;
        loop {
            let tagged = self.index[slot];
            let Some(place) = ((tagged >> 32) as usize).checked_sub(1) else { return Err(slot) };
            if tagged as u32 == hash && self.entries[place].0 == state {
                return Ok(place);
            }
            slot = (slot + 1) & last;
        }
    }

    /// The weight of `state`, which is added if it is new. The index must have room.
    #[inline(always)]
    fn weight_of(&mut self, state: S, hash: u32) -> &mut W {
        let place = match self.find(state, hash) {
            Ok(place) => place,
            Err(slot) => {
                self.entries.push((state, W::default()));
                self.index[slot] = (self.entries.len() as u64) << 32 | u64::from(hash);
                self.entries.len() - 1
            }
        };
        &mut self.entries[place].1
    }

    #[inline(always)]
    fn receive<T: Walks<State = S, Weight = W>>(&mut self, walks: &T, mail: &[Letter<T>], sources: &[(S, W)]) {
        let last = self.index.len() - 1;
        for (at, letter) in mail.iter().enumerate() {
            if last >= CACHED_SLOTS && at + AHEAD < mail.len() {
                prefetch(&self.index[mail[at + AHEAD].hash as usize & last]);
                // Halfway there a slot is in the cache, and most likely names the entry.
                let place = (self.index[mail[at + AHEAD / 2].hash as usize & last] >> 32) as usize;
                let entry = self.entries.as_ptr().wrapping_add(place.saturating_sub(1)).cast::<[u8; 64]>();
                (0..size_of::<(S, W)>().div_ceil(64)).for_each(|line| prefetch(entry.wrapping_add(line)));
            }
            walks.add(&sources[letter.from as usize].1, letter.step, self.weight_of(letter.to, letter.hash));
        }
    }
}

/// The slots of an index that `states` leave at most two thirds full. A small one is emptier, and so is probed less.
fn slots_for(states: usize) -> usize {
    (states + states / 2 + 1).max(8 * states.min(CACHED_SLOTS / 8)).next_power_of_two()
}

fn bytes<T: Walks>(states: usize, slots: usize) -> u64 {
    states as u64 * (size_of::<(T::State, T::Weight)>() + T::HEAP_BYTES) as u64 + 8 * slots as u64
}
