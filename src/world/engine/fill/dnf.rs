//! The rules of a world whose inventory fits one integer.
//!
//! If few items matter and none has copies, each location's rule, with the regions on the way, comes down to a few
//! *ways*: masks of items, any one of which opens it. That is its disjunctive normal form.
//!
//! ```text
//!                     bit 63 ... 2 1 0
//!                      never     c b a
//! a and (b or c)           0     0 1 1    a way is open if (way & missing) == 0
//!                          0     1 0 1
//! (no further way)         1     0 0 0    nobody has the top bit
//! ```

use num_traits::PrimInt;

use crate::world::model::{Id, ROOT, Rule, World};

const MOST_WAYS: usize = 8;
/// The bit number of an item that does not matter.
pub(super) const NO_BIT: u8 = u8::MAX;

/// A set of items.
pub(super) trait Mask: PrimInt {
    const BITS: usize = 8 * size_of::<Self>();
    /// The bit of an item that nobody has: the way to what cannot be reached.
    const NEVER: Self;
}

impl Mask for u64 {
    const NEVER: Self = 1 << 63;
}

impl Mask for u128 {
    const NEVER: Self = 1 << 127;
}

pub(super) struct Dnf<M> {
    /// The bit number of each item.
    pub bits: Vec<u8>,
    /// The bits in use.
    pub width: usize,
    /// `pairs[p][location]`. Ways come in pairs, so that the usual rule is tested without a loop.
    pub pairs: Vec<Vec<[M; 2]>>,
}

impl<M: Mask> Dnf<M> {
    /// `None` if the world is not of that kind.
    pub fn of(world: &World) -> Option<Self> {
        let (mut bits, mut width) = (vec![NO_BIT; world.items.len()], 0);
        for (item, copies) in world.most_copies().into_iter().enumerate() {
            if world.circuit.matters[item] {
                if copies > 1 || width == M::BITS - 1 {
                    return None;
                }
                bits[item] = width as u8;
                width += 1;
            }
        }
        let ways = ways_to_locations(world, &bits)?;
        let pair = |p: usize, ways: &[u128]| {
            [2 * p, 2 * p + 1].map(|w| ways.get(w).and_then(|&way| M::from(way)).unwrap_or(M::NEVER))
        };
        let count = ways.iter().map(Vec::len).max()?.div_ceil(2).max(1);
        Some(Self { bits, width, pairs: (0..count).map(|p| ways.iter().map(|ways| pair(p, ways)).collect()).collect() })
    }

    #[inline(always)]
    pub fn mask(&self, item: Id) -> M {
        let bit = self.bits[item as usize];
        if bit == NO_BIT { M::zero() } else { M::one() << usize::from(bit) }
    }
}

/// The ways are worked out in the widest mask, so that this code is compiled once.
fn ways_to_locations(world: &World, bits: &[u8]) -> Option<Vec<Vec<u128>>> {
    let passages: Vec<Vec<u128>> = world.connections.iter().map(|c| ways_of(&c.rule, bits)).collect::<Option<_>>()?;
    let mut regions = vec![Vec::new(); world.region_names.len()];
    regions[ROOT as usize].push(0);
    let mut changed = vec![ROOT];
    while let Some(region) = changed.pop() {
        let first = world.connections.partition_point(|c| c.from < region);
        let onward = world.connections[first..].iter().zip(&passages[first..]);
        for (passage, ways) in onward.take_while(|(c, _)| c.from == region) {
            let known = &regions[passage.to as usize];
            let more = shortest([known.clone(), both(&regions[region as usize], ways)?].concat())?;
            changed.extend((more != *known).then_some(passage.to));
            regions[passage.to as usize] = more;
        }
    }
    world.locations.iter().map(|at| both(&regions[at.region as usize], &ways_of(&at.rule, bits)?)).collect()
}

fn ways_of(rule: &Rule, bits: &[u8]) -> Option<Vec<u128>> {
    match rule {
        &Rule::Item(item, 1) if bits[item as usize] != NO_BIT => Some(vec![1 << bits[item as usize]]),
        Rule::All(parts) => parts.iter().try_fold(vec![0], |ways, part| both(&ways, &ways_of(part, bits)?)),
        Rule::Any(parts) => {
            parts.iter().try_fold(Vec::new(), |ways, part| shortest([ways, ways_of(part, bits)?].concat()))
        }
        Rule::Item(..) | Rule::Group(..) | Rule::Reach(_) => None,
    }
}

fn both(these: &[u128], those: &[u128]) -> Option<Vec<u128>> {
    shortest(these.iter().flat_map(|&this| those.iter().map(move |&that| this | that)).collect())
}

/// The ways that hold no other way, in order, if they are few enough.
fn shortest(mut ways: Vec<u128>) -> Option<Vec<u128>> {
    ways.sort_unstable();
    let mut kept: Vec<u128> = Vec::new();
    for way in ways {
        kept.extend(kept.iter().all(|&shorter| shorter | way != way).then_some(way));
    }
    (kept.len() <= MOST_WAYS).then_some(kept)
}
