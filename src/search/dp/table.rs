//! The dense form of the DP: a bit for every state.
//!
//! ```text
//! bit 32 S + v     some path starts at v and covers just S
//! S = high | low   the sets of one `high` are a block that fits the cache
//! ```
//!
//! A block needs only the blocks with one high vertex fewer, so those with equally many form a layer that threads
//! share. Adding one vertex to a run of sets is the same operation on adjacent words, which vectorises.

use bitvec::vec::BitVec;
use rayon::prelude::*;

use super::Graph;
use crate::Limit;
use crate::bits::members;
use crate::limit::Budget;
use crate::simd::Simd;

const WORD: usize = u32::BITS as usize;
const LOW_VERTICES: usize = 12;

pub(super) struct Table(BitVec<u32>);

impl Table {
    /// The bytes of a table for `vertices` vertices, or none if no table can hold so many.
    pub fn bytes(vertices: usize) -> Option<u64> {
        (vertices <= WORD && (WORD as u64) << vertices <= usize::MAX as u64 >> 3).then(|| 4 << vertices)
    }

    pub fn fill(graph: &Graph, budget: &Budget) -> Result<Self, Limit> {
        let low = graph.size().min(LOW_VERTICES);
        let mut table = BitVec::from_vec(vec![0u32; 1 << graph.size()]);
        let simd = Simd::current();
        for layer in 0..=(graph.size() - low) as u32 {
            let (mut finished, mut open) = (Vec::new(), Vec::new());
            for (high, block) in table.as_raw_mut_slice().chunks_mut(1 << low).enumerate() {
                if high.count_ones() == layer {
                    open.push((high, block));
                    finished.push(&[][..]);
                } else {
                    finished.push(block);
                }
            }
            open.into_par_iter().with_min_len(4).try_for_each(|(high, block)| {
                simd.run(
                    #[inline(always)]
                    || fill_block(graph, low, high, block, &finished),
                );
                budget.check_time()
            })?;
        }
        Ok(Self(table))
    }

    pub fn holds(&self, set: u64, start: usize) -> bool {
        self.0[set as usize * WORD + start]
    }
}

#[inline(always)]
fn fill_block(graph: &Graph, low: usize, high: usize, block: &mut [u32], finished: &[&[u32]]) {
    let prepend = |vertex: usize, with: &mut [u32], without: &[u32]| {
        let successors = graph.successors[vertex] as u32;
        for (starts, &before) in with.iter_mut().zip(without) {
            *starts |= u32::from(before & successors != 0) << vertex;
        }
    };
    match high.count_ones() {
        0 => (0..low).for_each(|vertex| block[1 << vertex] = 1 << vertex),
        1 => block[0] = (high << low) as u32,
        _ => {}
    }
    for bit in members(high as u64) {
        prepend(low + bit, block, finished[high ^ 1 << bit]);
    }
    // By the time the sets below `set` are final, so is the run that lacks only its lowest vertex.
    for set in 1..block.len() {
        let vertex = set.trailing_zeros() as usize;
        let (without, with) = block[set - (1 << vertex)..].split_at_mut(1 << vertex);
        prepend(vertex, with, without);
    }
}
