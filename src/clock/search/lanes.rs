//! Searches many clocks of up to 16 positions at once, one in each 16-bit lane, with no branch and no stack.
//!
//! A *round* walks every lane from its start until it is stuck, clockwise wherever it may. The deepest fork at which
//! it went clockwise is then marked as a turn, and the next round walks again from the start. That visits the leaves
//! of the pruned search in order, and all lanes stay at one depth. A lane that is done takes the next clock.
//! The loops are plain ones over arrays, which the compiler turns into vectors of any width.

use crate::bits::{mask, members};
use crate::simd::Simd;

pub(crate) const MAX_SIZE: usize = 16;
const LANES: usize = 128;
/// The steps whose positions fill one 16-bit word.
const STRIDE: usize = 4;

type Column = [u16; LANES];

/// Up to 16 values or positions, four bits each, the first lowest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Nibbles(pub u64);

impl Nibbles {
    /// The positions of a path from [`Batch::solve`], which gives all zeros where there is none.
    #[inline(always)]
    pub fn path(self) -> Option<[u8; MAX_SIZE]> {
        (self.0 != 0).then(|| self.unpack())
    }

    #[inline(always)]
    pub fn unpack(self) -> [u8; MAX_SIZE] {
        let spread = |half: u64| {
            let half = (half | half << 16) & 0x0000_FFFF_0000_FFFF;
            let half = (half | half << 8) & 0x00FF_00FF_00FF_00FF;
            ((half | half << 4) & 0x0F0F_0F0F_0F0F_0F0F).to_le_bytes()
        };
        bytemuck::cast([spread(self.0 & 0xFFFF_FFFF), spread(self.0 >> 32)])
    }
}

/// Clocks side by side. A set of positions is a mask.
#[derive(Clone)]
#[repr(align(64))]
struct Block {
    values: [Column; 4],
    size: Column,
    /// The starts still to try.
    starts: Column,
    /// The positions that at least two, three and four others lead to.
    entries: [Column; 3],
}

const EMPTY: Block = Block { values: [[0; LANES]; 4], size: [0; LANES], starts: [0; LANES], entries: [[0; LANES]; 3] };

/// Clocks that wait to be solved together.
#[derive(Default)]
pub(crate) struct Batch {
    blocks: Vec<Block>,
    count: usize,
    largest: usize,
}

impl Batch {
    /// Adds a clock whose values are all from 1 to `size - 1`.
    #[inline(always)]
    pub fn push(&mut self, size: usize, values: Nibbles) {
        let (number, lane) = (self.count, self.count % LANES);
        if number / LANES == self.blocks.len() {
            self.grow();
        }
        let block = &mut self.blocks[number / LANES];
        for (word, column) in block.values.iter_mut().enumerate() {
            column[lane] = (values.0 >> (16 * word)) as u16;
        }
        block.size[lane] = size as u16;
        (self.count, self.largest) = (number + 1, self.largest.max(size));
    }

    #[cold]
    fn grow(&mut self) {
        self.blocks.push(EMPTY);
    }

    /// The first path of each clock: see [`Nibbles::path`].
    pub fn solve(mut self, simd: Simd) -> Vec<Nibbles> {
        simd.run(
            #[inline(always)]
            || self.solve_all(),
        )
    }

    #[inline(always)]
    fn solve_all(&mut self) -> Vec<Nibbles> {
        let mut paths = vec![Nibbles(0); self.count];
        let blocks = &mut self.blocks;
        let (mut waiting, mut kept) = (vec![0; blocks.len() * LANES], 0);
        for (first, block) in (0..).step_by(LANES).zip(blocks.iter_mut()) {
            block.count_entries(self.largest);
            for (number, &starts) in (first..self.count).zip(&block.starts) {
                waiting[kept] = number as u32;
                kept += usize::from(starts != 0);
            }
        }
        let mut waiting = waiting[..kept].iter().map(|&number| number as usize);
        let mut walkers = Walkers { clocks: EMPTY, turns: [0; LANES], trail: [[0; LANES]; 4], start: [0; LANES] };
        let (mut numbers, mut busy) = ([0; LANES], 0u128);
        for (lane, number) in waiting.by_ref().take(LANES).enumerate() {
            walkers.take(lane, &blocks[number / LANES], number % LANES);
            (numbers[lane], busy) = (number, busy | 1 << lane);
        }
        while busy != 0 {
            let solved = walkers.round(self.largest);
            for first in (0..LANES).step_by(64) {
                let done = mask(std::array::from_fn(|lane| u8::from(walkers.clocks.starts[first + lane] == 0)));
                for lane in members(done & (busy >> first) as u64).map(|lane| first + lane) {
                    paths[numbers[lane]] = Nibbles(walkers.path(lane) * u64::from(solved[lane]));
                    match waiting.next() {
                        Some(number) => {
                            walkers.take(lane, &blocks[number / LANES], number % LANES);
                            numbers[lane] = number;
                        }
                        None => busy &= !(1 << lane),
                    }
                }
            }
        }
        paths
    }
}

#[inline(always)]
fn choose(condition: bool, yes: u16, no: u16) -> u16 {
    std::hint::select_unpredictable(condition, yes, no)
}

#[inline(always)]
fn bit(position: u16) -> u16 {
    1 << (position & 15)
}

#[inline(always)]
fn everywhere(size: u16) -> u16 {
    u16::MAX >> (16u16.wrapping_sub(size) & 15)
}

/// Where `value` leads from `at`, clockwise and counter-clockwise.
#[inline(always)]
fn targets(at: u16, value: u16, size: u16) -> [u16; 2] {
    let (ahead, behind) = (at.wrapping_add(value), at.wrapping_sub(value));
    [ahead.min(ahead.wrapping_sub(size)), behind.min(behind.wrapping_add(size))]
}

impl Block {
    /// Finds the entries, and the starts: a position that nothing leads to is the only one, and two leave none.
    #[inline(always)]
    fn count_entries(&mut self, largest: usize) {
        let (mut once, mut entries) = ([0; LANES], [[0; LANES]; 3]);
        for at in 0..largest.min(MAX_SIZE) as u16 {
            let words = self.values[usize::from(at / 4)];
            for lane in 0..LANES {
                let [ahead, behind] = targets(at, words[lane] >> (at % 4 * 4) & 15, self.size[lane]);
                let reached = choose(at < self.size[lane], bit(ahead) | bit(behind), 0);
                entries[2][lane] |= entries[1][lane] & reached;
                entries[1][lane] |= entries[0][lane] & reached;
                entries[0][lane] |= once[lane] & reached;
                once[lane] |= reached;
            }
        }
        self.entries = entries;
        for (lane, once) in once.into_iter().enumerate() {
            let all = everywhere(self.size[lane]);
            let missed = all & !once;
            self.starts[lane] = choose(missed == 0, all, choose(missed & missed.wrapping_sub(1) == 0, missed, 0));
        }
    }
}

struct Walkers {
    clocks: Block,
    /// The depths at which the next round goes counter-clockwise though it could go clockwise.
    turns: Column,
    /// The last round's start, and the positions after it.
    start: Column,
    trail: [Column; 4],
}

impl Walkers {
    #[inline(always)]
    fn take(&mut self, lane: usize, block: &Block, from: usize) {
        let clocks = &mut self.clocks;
        (0..4).for_each(|word| clocks.values[word][lane] = block.values[word][from]);
        (0..3).for_each(|times| clocks.entries[times][lane] = block.entries[times][from]);
        (clocks.size[lane], clocks.starts[lane], self.turns[lane]) = (block.size[from], block.starts[from], 0);
    }

    #[inline(always)]
    fn path(&self, lane: usize) -> u64 {
        let trail = self.trail.iter().rev().fold(0, |path, word| path << 16 | u64::from(word[lane]));
        trail << 4 | u64::from(self.start[lane])
    }

    /// Returns 1 for each lane that found a path. Such a lane has no starts left, nor has one that has tried them all.
    #[inline(always)]
    fn round(&mut self, largest: usize) -> Column {
        let Block { values, size, starts, entries: [twice, thrice, often] } = &mut self.clocks;
        let (mut twice, mut thrice) = (*twice, *thrice);
        let [mut at, mut left, mut fork, mut solved] = [[0; LANES]; 4];
        for lane in 0..LANES {
            let start = starts[lane] & starts[lane].wrapping_neg();
            at[lane] = start.wrapping_sub(1).count_ones() as u16;
            left[lane] = everywhere(size[lane]) ^ start;
        }
        self.start = at;
        for (depth, trail) in (0..largest as u16 - 1).step_by(STRIDE).zip(&mut self.trail) {
            for depth in depth..depth + STRIDE as u16 {
                for lane in 0..LANES {
                    let here = at[lane];
                    let low = choose(here & 4 == 0, values[0][lane], values[1][lane]);
                    let high = choose(here & 4 == 0, values[2][lane], values[3][lane]);
                    let value = choose(here & 8 == 0, low, high) >> (here << 2 & 12) & 15;
                    let [ahead, behind] = targets(here, value, size[lane]);
                    let right = bit(ahead) & left[lane];
                    let other = bit(behind) & left[lane] & !right;
                    // A position may be passed over only if it has another entry.
                    let goes_right = (right != 0) & (other & !twice[lane] | self.turns[lane] & bit(depth) == 0);
                    let may_turn = (other != 0) & (right & !twice[lane] == 0);
                    fork[lane] = choose(goes_right & may_turn, bit(depth), fork[lane]);
                    // A lane that is stuck stays where it is, and stays stuck.
                    at[lane] = choose(goes_right, ahead, choose(may_turn, behind, here));
                    left[lane] &= !bit(at[lane]);
                    trail[lane] = trail[lane] >> 4 | at[lane] << 12;
                    let spent = right | other;
                    twice[lane] &= !spent | thrice[lane];
                    thrice[lane] &= !spent | often[lane];
                }
            }
        }
        for lane in 0..LANES {
            let untried = choose(fork[lane] == 0, starts[lane] & starts[lane].wrapping_sub(1), starts[lane]);
            self.turns[lane] = choose(fork[lane] == 0, 0, self.turns[lane] & fork[lane].wrapping_sub(1) | fork[lane]);
            starts[lane] = choose(left[lane] == 0, 0, untried);
            solved[lane] = u16::from(left[lane] == 0);
        }
        solved
    }
}
