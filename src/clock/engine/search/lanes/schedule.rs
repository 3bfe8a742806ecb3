//! Keeps the lanes busy: one that is done takes the next clock, and clocks are peeled a block at a time as needed.

use super::entries::Targets;
use super::peel::{Block, LANES};
use super::set::Set;
use super::walk::Walkers;
use super::{Batch, Goal};
use crate::bits::members;
use crate::simd::{Isa, Kernel, Words};

/// A random clock needs a few rounds, but a regular one may need millions. A clock has from one to two times these.
const MOST_ROUNDS: u32 = 512;
/// Past this size, trying every start costs more than the caller's way of counting.
const MOST_COUNTED_WITH_NO_TREE: usize = 16;

/// The search of clocks of up to `P` positions, whose sets are of type `S`.
pub(super) struct Search<'a, S, const P: usize> {
    batch: &'a mut Batch,
    targets: &'a Targets,
    goal: Goal,
    unpeeled: std::slice::Chunks<'a, u32>,
    block: Block<S, P>,
    /// The number of the clock in each lane of `block`.
    numbers: &'a [u32],
    /// The lanes of `block` that are still to be searched.
    ready: u64,
}

impl<'a, S: Set, const P: usize> Search<'a, S, P> {
    /// Searches the clocks of `batch` that have these `numbers`.
    pub fn new(batch: &'a mut Batch, targets: &'a Targets, numbers: &'a [u32], goal: Goal) -> Self {
        Self { batch, targets, goal, unpeeled: numbers.chunks(LANES), block: Block::new(), numbers: &[], ready: 0 }
    }

    /// The lane of `block` that holds the next clock.
    #[inline(always)]
    fn next<W: Words>(&mut self) -> Option<usize> {
        while self.ready == 0 {
            self.numbers = self.unpeeled.next()?;
            self.targets.load(&self.batch.values, self.numbers, &mut self.block);
            let (two_trees, no_tree) = self.block.peel::<W>(self.batch.size);
            let undecided = !two_trees & u64::MAX >> (LANES - self.numbers.len());
            let is_slow_with_no_tree = self.goal.count && P > MOST_COUNTED_WITH_NO_TREE;
            self.ready = if self.goal.search { undecided & !(no_tree * u64::from(is_slow_with_no_tree)) } else { 0 };
            self.batch.leave_open(undecided ^ self.ready, self.numbers);
        }
        let lane = self.ready.trailing_zeros() as usize;
        self.ready &= self.ready - 1;
        Some(lane)
    }
}

impl<S: Set, const P: usize> Kernel for Search<'_, S, P> {
    type Output = ();

    #[inline(always)]
    fn run<I: Isa>(mut self) {
        let (size, goal) = (self.batch.size.clamp(2, P), self.goal);
        let (mut walkers, mut numbers) = (Walkers::<S, P>::new(), [0; LANES]);
        // Sets of lanes: those with a clock, with a path of it found, and with the clock that they had at the last look.
        let (mut busy, mut solved, mut old, mut rounds_with_room) = (0u64, 0, 0, 0);
        for round in 1u32.. {
            for lane in members(!busy) {
                let Some(from) = self.next::<I::Words>() else { break };
                walkers.take(lane, &self.block, from);
                (numbers[lane], busy) = (self.numbers[from], busy | 1 << lane);
            }
            // A round costs as much for one lane as for all, and about half as much as one clock solved alone.
            rounds_with_room += u32::from(busy != u64::MAX);
            if rounds_with_room > 2 * busy.count_ones() {
                return self.batch.leave_open(busy, &numbers);
            }
            let (has_path, is_finished) = walkers.round::<I::Words>(size);
            let found = has_path & busy;
            for lane in members(found) {
                self.batch.counts[numbers[lane] as usize] += 1;
            }
            for lane in members(if goal.plays { found } else { 0 }) {
                let (number, mut path) = (numbers[lane] as usize, [0; P]);
                walkers.copy_path(lane, &mut path);
                add_play(self.batch, self.targets, number, &path[..size]);
            }
            for lane in members(if goal.path { found & !solved } else { 0 }) {
                walkers.copy_path(lane, &mut self.batch.paths[numbers[lane] as usize * size..][..size]);
            }
            busy &= !(is_finished | if goal.count { 0 } else { found });
            if round.is_multiple_of(MOST_ROUNDS) {
                self.batch.leave_open(busy & old, &numbers);
                (busy, old) = (busy & !old, u64::MAX);
            }
            (solved, old) = ((solved | found) & busy, old & busy);
        }
    }
}

/// Adds a solution to a clock's [`Play`](super::Play). Its chance halves at each position with two targets left.
#[inline(never)]
fn add_play(batch: &mut Batch, targets: &Targets, number: usize, path: &[u8]) {
    let (row, mut left, mut unforked) = (batch.row(number), u64::MAX, 0);
    for at in path.iter().map(|&at| usize::from(at % 64)) {
        left ^= 1 << at;
        let open = targets.of(at, row[at]) & left;
        unforked += u32::from(open & open.wrapping_sub(1) == 0);
    }
    let play = &mut batch.plays[number];
    (play.wins, play.starts) = (play.wins + (1 << unforked), play.starts | 1 << path[0]);
}
