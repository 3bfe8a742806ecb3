//! The search, one layer at a time: every task expands its share of the frontier, takes its mail, and keeps what is new.

use smallvec::SmallVec;
use web_time::Instant;

use super::dense::{Dense, Window};
use super::depths::rows_for;
use super::frontier::{Piece, Sender, pairs_from, send};
use super::loops::Loops;
use super::search::{Scope, Search, Watch};
use super::store::{Storage, Store};
use super::words::{Key, Mask};
use crate::Limit;
use crate::limit::Budget;
use crate::search::share_out;

/// A layer has a task for each this many pairs, up to one for each thread. Fewer are not worth waking a thread for.
const LEAST_SHARE: usize = if cfg!(test) { 32 } else { 1024 };
/// A task expands this many pairs between checks of the time and of its mail.
const SLICE: usize = if cfg!(test) { 1 << 6 } else { 1 << 12 };
/// It stops for a delivery once it has sent this many. With a dense table most tasks get through a layer first, so
/// that the threads wait for each other only twice a layer.
const MOST_MAIL: usize = if cfg!(test) { 1 << 8 } else { 1 << 17 };
/// Tables up to this size are kept for the next search.
const MOST_KEPT_BYTES: u64 = 32 << 20;
/// A dense table up to this size is used from the start.
const SMALL_TABLE_BYTES: u64 = 256 << 10;
/// A larger one takes over when the hashed table has grown to this fraction of it...
const DENSE_ADVANTAGE: u64 = 16;
/// ...unless scanning it for the frontier would cost more than this many blocks of marks for each pair.
const MOST_BLOCKS_PER_PAIR: usize = 64;
/// A frontier is thin if it has fewer than one in this many slots.
const THIN: usize = 256;

impl<K: Key, M: Mask> Search<K, M> {
    /// Sets the limits of the searches that follow, which share one clock.
    pub(crate) fn set_budget(&mut self, budget: Budget) {
        (self.budget, self.copied_pairs) = (budget, 0);
    }

    /// Frees the last search's tables unless they are small, since the next search's limit does not count them.
    pub(crate) fn release_large_tables(&mut self) {
        if self.table_bytes() > MOST_KEPT_BYTES {
            self.store = Store::default();
        }
    }

    /// Makes `starts` the layer of depth 0. Returns whether it has any state.
    pub(crate) fn begin(
        &mut self,
        space: &dyn Loops<K, M>,
        starts: impl IntoIterator<Item = (K, M)>,
        keeps_depths: bool,
    ) -> Result<bool, Limit> {
        self.reset(space, keeps_depths);
        let (owners, sender) =
            (if self.store.is_dense { 1 } else { self.store.shards.len() }, &mut self.store.senders[0]);
        starts.into_iter().for_each(|(key, mask)| send(&mut sender.unsorted, key, mask));
        sender.sort_by_hash(owners);
        self.finish_layer(space, 1)
    }

    /// Forgets the last search, and chooses the table with which the next begins.
    fn reset(&mut self, space: &dyn Loops<K, M>, keeps_depths: bool) {
        self.release_large_tables();
        self.layers.clear();
        (self.states, self.work, self.began) = (0, 0, Instant::now());
        self.depth_shift = keeps_depths.then_some(space.alternates().into());
        let tasks = if self.scope == Scope::Pool { rayon::current_num_threads() } else { 1 };
        let is_small = |&keys: &usize| {
            let slots = keys.saturating_add(Dense::<M>::GRAIN - 1) / Dense::<M>::GRAIN * Dense::<M>::GRAIN;
            Dense::<M>::bytes(slots, 0) <= SMALL_TABLE_BYTES && self.check_bytes(self.grown_bytes(slots)).is_ok()
        };
        self.store.reset(tasks, self.dense_keys(space).filter(is_small));
    }

    /// Finds the next layer. Returns whether it has any state.
    pub(crate) fn advance(&mut self, space: &dyn Loops<K, M>) -> Result<bool, Limit> {
        let width = self.store.width();
        self.work += width as u64;
        if matches!(self.scope, Scope::Core { pairs, .. } if self.work > pairs) {
            return Err(Limit::OUTGROWN);
        }
        if let Some(keys) = self.keys_to_turn_dense(space, width)? {
            self.store.make_dense(keys, self.store.senders.len());
            self.deliver(space, 1, Some(self.kept_depth(self.layers.len() - 1)));
        }
        let tasks = self.tasks();
        self.store.share_frontier(tasks);
        loop {
            self.expand(space, tasks);
            if self.store.senders.iter().all(|sender| sender.share.is_empty()) {
                return self.finish_layer(space, tasks);
            }
            self.check_limits()?;
            self.deliver(space, tasks, None);
        }
    }

    /// Visits every state, and calls `watch` as each layer becomes the frontier.
    pub(crate) fn exhaust(
        &mut self,
        space: &dyn Loops<K, M>,
        starts: impl IntoIterator<Item = (K, M)>,
        watch: Watch<'_>,
    ) -> Result<(), Limit> {
        let mut goes_on = self.begin(space, starts, false)?;
        while goes_on {
            watch(self.progress())?;
            goes_on = self.advance(space)?;
        }
        Ok(())
    }

    /// The number of tasks that the frontier is worth.
    pub(super) fn tasks(&self) -> usize {
        let scan = if self.store.is_dense { self.store.dense.scan_cost() / MOST_BLOCKS_PER_PAIR } else { 0 };
        ((self.store.width() + scan) / LEAST_SHARE).clamp(1, self.store.senders.len())
    }

    /// Each task expands its share, until that is done, its mail is full or the time is up.
    fn expand(&mut self, space: &dyn Loops<K, M>, tasks: usize) {
        let (simd, budget) = (self.simd, &self.budget);
        let Store { frontier, senders, shards, dense, is_dense } = &mut self.store;
        let work = |sender: &mut Sender<K, M>, mut window: Option<Window<'_, M>>, sort: &dyn Fn(&mut Sender<K, M>)| {
            while !sender.share.is_empty() {
                let pairs = pairs_from(frontier, sender.share.start);
                let pairs = &pairs[..pairs.len().min(sender.share.len()).min(SLICE)];
                space.expand(simd, pairs, window.as_mut(), &mut sender.unsorted);
                sender.share.start += pairs.len();
                sort(sender);
                if sender.share.is_empty() || sender.mail_count() >= MOST_MAIL || budget.check_time().is_err() {
                    break;
                }
            }
        };
        if *is_dense {
            let ends = SmallVec::<[usize; 16]>::from_slice(&dense.ends);
            let sort = |sender: &mut Sender<K, M>| sender.sort(|key| ends.partition_point(|&end| end <= key.index()));
            let items = senders.iter_mut().zip(dense.windows(0));
            share_out(tasks, items, |(sender, window)| work(sender, Some(window), &sort));
        } else {
            let sort = |sender: &mut Sender<K, M>| sender.sort_by_hash(shards.len());
            share_out(tasks, senders.iter_mut().take(tasks), |sender| work(sender, None, &sort));
        }
    }

    /// Hands every owner its mail. With `settle_at`, all that is new then becomes the frontier, at that kept depth.
    fn deliver(&mut self, space: &dyn Loops<K, M>, tasks: usize, settle_at: Option<usize>) {
        let (simd, merges, next_depth) = (self.simd, self.merges, self.kept_depth(self.layers.len()));
        let (width, slots) = (self.store.width(), if self.store.is_dense { 0 } else { self.store.shard_slots() });
        let Store { frontier, senders, shards, dense, is_dense } = &mut self.store;
        if let Some(depth) = settle_at {
            frontier.iter_mut().for_each(Piece::clear);
            // The last row of a deep search holds only its thin tail, and most of its pages need never be touched.
            let writers = if width * THIN < dense.seen.len() { 0 } else { tasks };
            dense.depths.deepen(if *is_dense { rows_for(depth) } else { 0 }, dense.seen.len(), writers);
        }
        if *is_dense {
            let items = dense.windows(settle_at.unwrap_or(0)).zip(frontier).enumerate();
            share_out(tasks, items, |(n, (mut window, piece))| {
                senders.iter().for_each(|sender| window.receive(&sender.by_owner[n]));
                if settle_at.is_some() {
                    space.settle(simd, &mut window, piece);
                }
            });
        } else {
            share_out(tasks, shards.iter_mut().zip(frontier).enumerate(), |(n, (shard, piece))| {
                shard.reserve(slots, next_depth, merges);
                senders.iter().for_each(|sender| space.receive(simd, shard, &sender.by_owner[n], next_depth));
                settle_at.inspect(|_| std::mem::swap(piece, &mut shard.next));
            });
        }
        senders.iter_mut().for_each(Sender::clear_mail);
    }

    /// Makes the last delivery of a layer, and counts the layer's states. Returns whether it has any.
    fn finish_layer(&mut self, space: &dyn Loops<K, M>, tasks: usize) -> Result<bool, Limit> {
        self.check_limits()?;
        self.deliver(space, tasks, Some(self.kept_depth(self.layers.len())));
        let states: u64 = self.store.frontier.iter().map(|piece| piece.states).sum();
        self.layers.extend((states > 0).then_some(states));
        self.states += states;
        Ok(states > 0)
    }

    fn dense_keys(&self, space: &dyn Loops<K, M>) -> Option<usize> {
        space.keys().filter(|_| self.storage == Storage::Auto)
    }

    /// The number of keys, if the time has come for a dense table and there is room for it.
    fn keys_to_turn_dense(&self, space: &dyn Loops<K, M>, width: usize) -> Result<Option<usize>, Limit> {
        let Some(keys) = self.dense_keys(space).filter(|_| !self.store.is_dense) else {
            return Ok(None);
        };
        let hashed = self.table_bytes();
        let pays = hashed >= Dense::<M>::bytes(keys, self.depth_rows()) / DENSE_ADVANTAGE;
        if !pays || width < keys / Dense::<M>::GRAIN / MOST_BLOCKS_PER_PAIR {
            return Ok(None);
        }
        match self.check_bytes(hashed.saturating_add(self.grown_bytes(keys.max(Dense::<M>::GRAIN)))) {
            Err(Limit::OUTGROWN) => Err(Limit::OUTGROWN),
            // Without the room, the search may yet end within the limit as it is.
            room => Ok(room.ok().map(|()| keys)),
        }
    }
}
