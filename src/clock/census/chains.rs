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

use super::Ring;
use super::cube::{AXES, Cube, MAX_VALUES};

#[derive(Default)]
pub(super) struct Chains {
    open: Vec<u64>,
    closed: Vec<u64>,
}

impl Chains {
    /// Every position is a piece of its own.
    pub fn start(ring: Ring) -> Self {
        Self { open: vec![(0..ring.size as u64).map(|position| position << (4 * position)).sum()], closed: Vec::new() }
    }
}

/// The value that leads from one position to each other.
fn values_from(ring: Ring, from: usize) -> [u8; 16] {
    std::array::from_fn(|to| if to < ring.size { ring.value_between(from, to) as u8 } else { 0 })
}

/// Calls `join` with each way to join the lowest piece to one of the `others`: the value it takes, and the result.
#[inline(always)]
fn joins(chaining: u64, others: usize, values: &[u8; 16], mut join: impl FnMut(usize, u64)) {
    let (head, rest) = (chaining & 15, chaining >> 4);
    for other in 0..others {
        let target = rest >> (4 * other) & 15;
        join(usize::from(values[target as usize]) % MAX_VALUES, rest ^ (target ^ head) << (4 * other));
    }
}

/// The chaining in which the lowest piece ends the path.
#[inline(always)]
fn close(chaining: u64, others: usize) -> u64 {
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
        let values = (0..ring.size).map(|from| values_from(ring, from)).collect();
        Self { ring, values, seen: Box::new([0; SEEN_SLOTS]) }
    }

    /// Fills `children` with the chainings for each value of `position`.
    #[inline(always)]
    pub fn extend(&mut self, position: usize, chains: &Chains, children: &mut [Chains; MAX_VALUES]) {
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
        // Just above the leaves, a repeat costs less to keep than to find.
        for child in children[..self.ring.values].iter_mut().filter(|_| others > AXES + 1) {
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

/// For each chaining of all the fixed positions: the values of the others that complete it to a path.
pub(super) struct Endings {
    open: Box<[Cube; 1 << (4 * AXES)]>,
    closed: Box<[Cube; 1 << (4 * AXES + 4)]>,
    last_values: [u8; 16],
}

impl Endings {
    pub fn new(ring: Ring) -> Self {
        let axes = ring.size - ring.fixed;
        let planes: Vec<[Cube; MAX_VALUES]> =
            (0..axes).map(|axis| std::array::from_fn(|value| Cube::of(|point| point[axis] == value))).collect();
        // With no axis left, one piece remains: the path.
        let (mut open, mut closed) = (vec![Cube::EMPTY], vec![!Cube::EMPTY; 16]);
        for others in 0..axes {
            let axis = axes - 1 - others;
            let values = values_from(ring, ring.fixed + axis);
            let joined = |chaining, others, then: &[Cube]| {
                let mut all = Cube::EMPTY;
                joins(chaining, others, &values, |value, joined| all |= planes[axis][value] & then[joined as usize]);
                all
            };
            let either = |chaining| joined(chaining, others, &open) | closed[close(chaining, others) as usize];
            open = (0..16 << (4 * others)).map(either).collect();
            closed = (0..256 << (4 * others)).map(|chaining| joined(chaining, others + 1, &closed)).collect();
        }
        fn table<const LENGTH: usize>(mut cubes: Vec<Cube>) -> Box<[Cube; LENGTH]> {
            cubes.resize(LENGTH, Cube::EMPTY);
            cubes.try_into().expect("the length was just set")
        }
        Self { open: table(open), closed: table(closed), last_values: values_from(ring, ring.fixed.saturating_sub(1)) }
    }

    /// The solvable points of a ring that has no fixed position.
    pub fn of(&self, start: &Chains) -> Cube {
        self.open[start.open[0] as usize]
    }

    /// Fixes the last position of the tree: fills `solvable` for each of its values. The census spends its time here.
    #[inline(always)]
    pub fn by_value(&self, chains: &Chains, solvable: &mut [Cube; MAX_VALUES]) {
        let open = |chaining: u64| self.open[chaining as usize % self.open.len()];
        let closed = |chaining: u64| self.closed[chaining as usize % self.closed.len()];
        *solvable = [chains.open.iter().fold(Cube::EMPTY, |all, &chaining| all | closed(close(chaining, AXES))); _];
        for &chaining in &chains.open {
            joins(chaining, AXES, &self.last_values, |value, joined| solvable[value] |= open(joined));
        }
        for &chaining in &chains.closed {
            joins(chaining, AXES + 1, &self.last_values, |value, joined| solvable[value] |= closed(joined));
        }
    }
}
