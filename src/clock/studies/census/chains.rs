//! The ways in which the fixed positions can be chained into pieces of a path.
//!
//! Each position that is not yet fixed ends one piece, and all that matters of a piece is its head. So a chaining
//! is a list of heads, four bits each, the next position to fix lowest:
//!
//! ```text
//! open      |      | head of n-1 | ... | head of p+1 | head of p |
//! closed    | last | head of n-1 | ... | head of p+1 | head of p |    `last`: the piece that ends the path
//! ```
//!
//! Fixing `p` joins its piece to any other, and which one decides its value. Or it ends the path, with any value.
//!
//! At size 4 the pieces start as `0`, `1`, `2`, `3`. The value 2 at position 0 makes them `1`, `0→2`, `3`, with the
//! heads 1, 0, 3. The value 1 gives two chainings, `0→1`, `2`, `3` and `1`, `2`, `0→3`.

use super::Ring;
use super::cube::MAX_VALUES;

#[derive(Default)]
pub(super) struct Chains {
    pub open: Vec<u64>,
    pub closed: Vec<u64>,
}

impl Chains {
    /// Every position is a piece of its own.
    pub fn start(ring: Ring) -> Self {
        Self { open: vec![(0..ring.size as u64).map(|position| position << (4 * position)).sum()], closed: Vec::new() }
    }
}

/// Calls `join` with each way to join the lowest piece to one of the `others`: the value it takes, and the result.
#[inline(always)]
pub(super) fn joins(chaining: u64, others: usize, values: &[u8; 16], mut join: impl FnMut(usize, u64)) {
    let (head, rest) = (chaining & 15, chaining >> 4);
    for other in 0..others {
        let target = rest >> (4 * other) & 15;
        join(usize::from(values[target as usize]) % MAX_VALUES, rest ^ (target ^ head) << (4 * other));
    }
}

/// The chaining in which the lowest piece ends the path.
#[inline(always)]
pub(super) fn close(chaining: u64, others: usize) -> u64 {
    chaining >> 4 | (chaining & 15) << (4 * others)
}

const SEEN_SLOTS: usize = 4096;

pub(super) struct Extender {
    ring: Ring,
    values: Vec<[u8; 16]>,
    /// Where in its list a chaining with this hash was last put. A stale entry only lets a repeat through.
    seen: Box<[u32; SEEN_SLOTS]>,
}

impl Extender {
    pub fn new(ring: Ring) -> Self {
        let values = (0..ring.size).map(|from| ring.values_from(from)).collect();
        Self { ring, values, seen: Box::new([0; SEEN_SLOTS]) }
    }

    /// Fills `children` with the chainings for each value of `position`, once for each way to reach them.
    #[inline(always)]
    pub fn extend(&self, position: usize, chains: &Chains, children: &mut [Chains; MAX_VALUES]) {
        let (others, values) = (self.ring.size - position - 1, &self.values[position]);
        for child in &mut children[..self.ring.values] {
            child.open.clear();
            child.closed.clear();
            child.closed.extend(chains.open.iter().map(|&chaining| close(chaining, others)));
        }
        for &chaining in &chains.open {
            joins(chaining, others, values, |value, joined| children[value].open.push(joined));
        }
        for &chaining in &chains.closed {
            joins(chaining, others + 1, values, |value, joined| children[value].closed.push(joined));
        }
    }

    /// Drops most repeats from what [`Extender::extend`] gave for `position`.
    #[inline(always)]
    pub fn thin(&mut self, position: usize, children: &mut [Chains; MAX_VALUES]) {
        // Just above the leaves, a repeat costs less to keep than to find.
        let is_worth_it = position + 2 < self.ring.fixed;
        for child in children[..self.ring.values].iter_mut().filter(|_| is_worth_it) {
            self.drop_repeats(&mut child.open);
            self.drop_repeats(&mut child.closed);
        }
    }

    #[inline(always)]
    fn drop_repeats(&mut self, list: &mut Vec<u64>) {
        let mut kept = 0;
        for read in 0..list.len() {
            let chaining = list[read];
            let slot = &mut self.seen[(chaining.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 52) as usize];
            let earlier = (*slot as usize).min(kept);
            list[kept] = chaining;
            let is_repeat = (earlier < kept) & (list[earlier] == chaining);
            *slot = if is_repeat { earlier } else { kept } as u32;
            kept += usize::from(!is_repeat);
        }
        list.truncate(kept);
    }
}
