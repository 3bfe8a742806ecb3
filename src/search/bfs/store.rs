//! All that a search knows of its states: the frontier, the mail, and a dense or a hashed table.

use super::dense::{BLOCK, Dense};
use super::depths::Depths;
use super::frontier::{Piece, Sender, pairs_from};
use super::hashed::Shard;
use super::words::{Key, Mask};
use crate::search::owner;

/// Which kind of table to use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Storage {
    /// Dense if that is small, and otherwise hashed until enough keys have been met.
    Auto,
    Hashed,
}

/// There are as many pieces, senders and shards as tasks. The table that is not in use is kept for its buffers.
pub(super) struct Store<K, M> {
    pub frontier: Vec<Piece<K, M>>,
    pub senders: Vec<Sender<K, M>>,
    pub shards: Vec<Shard<K, M>>,
    pub dense: Dense<M>,
    pub is_dense: bool,
}

impl<K, M> Default for Store<K, M> {
    fn default() -> Self {
        Self { frontier: Vec::new(), senders: Vec::new(), shards: Vec::new(), dense: Dense::default(), is_dense: false }
    }
}

impl<K: Key, M: Mask> Store<K, M> {
    /// Empties the store. It is dense if `key_count` is given.
    pub fn reset(&mut self, tasks: usize, key_count: Option<usize>) {
        self.frontier.resize_with(tasks, Piece::default);
        self.frontier.iter_mut().for_each(Piece::clear);
        self.shards.resize_with(tasks, Shard::default);
        self.shards.iter_mut().for_each(Shard::clear);
        self.senders.resize_with(tasks, Sender::default);
        for sender in &mut self.senders {
            sender.by_owner.resize_with(tasks, Vec::new);
            sender.clear_mail();
        }
        self.is_dense = key_count.is_some();
        key_count.inspect(|&keys| self.dense.reset(keys, 1));
    }

    /// Moves from the hashed table to the dense one, between two layers. The frontier's states become arrivals
    /// again, so that settling them puts the frontier in the order of its keys.
    pub fn make_dense(&mut self, key_count: usize, writers: usize) {
        const MOST_SLOTS_TO_KEEP_ROOM_FOR: usize = 1 << 15;
        let dense = &mut self.dense;
        dense.reset(key_count, writers);
        dense.depths.deepen(self.shards[0].depths.rows().len(), dense.seen.len(), writers);
        for shard in &mut self.shards {
            for slot in 0..shard.slots() {
                let (key, seen) = shard.entry(slot);
                if seen.any() {
                    dense.seen[key.index()] = seen;
                    let rows = dense.depths.rows_mut().iter_mut().zip(shard.depths.rows());
                    rows.for_each(|(row, old)| row[key.index()] = old[slot]);
                }
            }
            if shard.slots() > MOST_SLOTS_TO_KEEP_ROOM_FOR {
                *shard = Shard::default();
            }
        }
        for piece in &self.frontier {
            for &(key, mask) in piece.pairs() {
                dense.seen[key.index()] = dense.seen[key.index()].without(mask);
            }
            dense.windows(0).for_each(|mut window| window.receive(piece.pairs()));
        }
        self.is_dense = true;
    }

    /// Gives the first `tasks` senders equal shares of the frontier, and each the window in which its share lies.
    pub fn share_frontier(&mut self, tasks: usize) {
        let width = self.width();
        let start = |task: usize| (width as u64 * task.min(tasks) as u64 / tasks as u64) as usize;
        self.senders.iter_mut().enumerate().for_each(|(task, sender)| sender.share = start(task)..start(task + 1));
        if self.is_dense {
            let first_slot = |task| pairs_from(&self.frontier, start(task)).first().map_or(0, |pair| pair.0.index());
            self.dense.ends.clear();
            self.dense.ends.extend((1..tasks).map(|task| first_slot(task) / Dense::<M>::GRAIN * Dense::<M>::GRAIN));
            self.dense.ends.push(self.dense.seen.len());
        }
    }

    /// The (key, mask) pairs of the frontier.
    pub fn width(&self) -> usize {
        self.frontier.iter().map(|piece| piece.pairs().len()).sum()
    }

    pub fn mail_count(&self) -> usize {
        self.senders.iter().map(Sender::mail_count).sum()
    }

    /// The slots that every shard needs to take its mail. Shards grow together, so that none waits for another.
    pub fn shard_slots(&self) -> usize {
        let mail = |n: usize| self.senders.iter().map(|sender| sender.by_owner[n].len()).sum();
        self.shards.iter().enumerate().map(|(n, shard)| shard.slots_for(mail(n))).max().unwrap_or(0)
    }

    /// The states of `key` that have been reached: all of them, or those of one depth.
    #[inline]
    pub fn seen(&self, key: K, depth: Option<usize>) -> M {
        let (depths, slot, seen) = if self.is_dense {
            let Some(&seen) = self.dense.seen.get(key.index()) else { return M::NONE };
            (&self.dense.depths, key.index(), seen)
        } else {
            let shard = &self.shards[owner(key.mixed(), self.shards.len())];
            let slot = shard.slot_of(key);
            (&shard.depths, slot, shard.entry(slot).1)
        };
        let mut seen = [seen];
        depth.inspect(|&depth| depths.select(depth, slot, &mut seen));
        seen[0]
    }

    /// Visits the states that have been reached: all of them, or those of one depth.
    pub fn each_seen(&self, depth: Option<usize>, visit: &mut dyn FnMut(K, M)) {
        let mut scan = |depths: &Depths<M>, slots: usize, entry: &dyn Fn(usize) -> (K, M)| {
            for start in (0..slots).step_by(BLOCK) {
                let mut wanted = [M::ALL; BLOCK];
                depth.inspect(|&depth| depths.select(depth, start, &mut wanted));
                for (slot, wanted) in (start..).zip(wanted).filter(|(_, wanted)| wanted.any()) {
                    let (key, seen) = entry(slot);
                    if seen.and(wanted).any() {
                        visit(key, seen.and(wanted));
                    }
                }
            }
        };
        if self.is_dense {
            scan(&self.dense.depths, self.dense.seen.len(), &|slot| (K::from_index(slot), self.dense.seen[slot]));
        } else {
            self.shards.iter().for_each(|shard| scan(&shard.depths, shard.slots(), &|slot| shard.entry(slot)));
        }
    }
}
