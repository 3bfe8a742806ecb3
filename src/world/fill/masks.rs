//! What is open during a fill of a world whose inventory is one machine word.
//!
//! If fewer than 64 items matter and none has copies, each location's rule, with the regions on the way, comes down to
//! a few *ways*: masks of items, any one of which opens it. The ways to each placed item are kept in planes indexed by
//! the item's own bit, so a round of a sweep is one vector test for every eight items, and its result is the next
//! inventory.
//!
//! ```text
//! planes[w][i]  way w to where item i lies      missing  the items not in hand
//! found, bit i  = any w: planes[w][i] & missing == 0
//! ```

use super::Reach;
#[cfg(target_arch = "x86_64")]
use crate::simd::Level;
use crate::simd::Simd;
use crate::world::model::{Id, ROOT, World};
use crate::world::placement::Placement;
use crate::world::rule::Rule;

const MOST_WAYS: usize = 8;
/// The bit of an item that nobody has: the way to what cannot be reached.
const NEVER: u64 = 1 << 63;
/// The bit number of an item that does not matter.
const NO_BIT: u8 = 64;

/// Ways come in pairs, so that the usual rule is tested without a loop.
type Pair = [u64; 2];
type Plane = [u64; 64];

pub(super) struct Ways {
    bits: Vec<u8>,
    /// The bits in use.
    width: usize,
    /// `pairs[p][location]`.
    pairs: Vec<Vec<Pair>>,
}

impl Ways {
    /// `None` if the world is not of that kind.
    pub fn of(world: &World) -> Option<Self> {
        let (mut bits, mut width) = (vec![NO_BIT; world.items.len()], 0);
        for (item, copies) in
            world.most_copies().into_iter().enumerate().filter(|&(item, _)| world.circuit.matters[item])
        {
            if copies > 1 || width == 63 {
                return None;
            }
            bits[item] = width as u8;
            width += 1;
        }
        let mut regions = vec![Vec::new(); world.region_names.len()];
        regions[ROOT as usize].push(0);
        let passages: Vec<_> = world.connections.iter().map(|c| ways_of(&c.rule, &bits)).collect::<Option<_>>()?;
        let mut changed = vec![ROOT];
        while let Some(region) = changed.pop() {
            let first = world.connections.partition_point(|c| c.from < region);
            for (passage, ways) in
                world.connections[first..].iter().zip(&passages[first..]).take_while(|(c, _)| c.from == region)
            {
                let known = &regions[passage.to as usize];
                let more = shortest([known.clone(), both(&regions[region as usize], ways)?].concat())?;
                changed.extend((more != *known).then_some(passage.to));
                regions[passage.to as usize] = more;
            }
        }
        let ways = world.locations.iter().map(|at| both(&regions[at.region as usize], &ways_of(&at.rule, &bits)?));
        let ways: Vec<Vec<u64>> = ways.collect::<Option<_>>()?;
        let pair = |p: usize, ways: &Vec<u64>| [2 * p, 2 * p + 1].map(|w| ways.get(w).copied().unwrap_or(NEVER));
        let count = ways.iter().map(Vec::len).max()?.div_ceil(2).max(1);
        Some(Self { bits, width, pairs: (0..count).map(|p| ways.iter().map(|ways| pair(p, ways)).collect()).collect() })
    }

    #[inline(always)]
    fn mask(&self, item: Id) -> u64 {
        1u64.unbounded_shl(self.bits[item as usize].into())
    }
}

fn ways_of(rule: &Rule, bits: &[u8]) -> Option<Vec<u64>> {
    match rule {
        &Rule::Item(item, 1) if bits[item as usize] != NO_BIT => Some(vec![1 << bits[item as usize]]),
        Rule::All(parts) => parts.iter().try_fold(vec![0], |ways, part| both(&ways, &ways_of(part, bits)?)),
        Rule::Any(parts) => {
            parts.iter().try_fold(Vec::new(), |ways, part| shortest([ways, ways_of(part, bits)?].concat()))
        }
        Rule::Item(..) | Rule::Group(..) | Rule::Reach(_) => None,
    }
}

fn both(these: &[u64], those: &[u64]) -> Option<Vec<u64>> {
    shortest(these.iter().flat_map(|this| those.iter().map(move |that| this | that)).collect())
}

/// The ways that hold no other way, in order, if they are few enough.
fn shortest(mut ways: Vec<u64>) -> Option<Vec<u64>> {
    ways.sort_unstable();
    let mut kept: Vec<u64> = Vec::new();
    for way in ways {
        kept.extend(kept.iter().all(|shorter| shorter & !way != 0).then_some(way));
    }
    (kept.len() <= MOST_WAYS).then_some(kept)
}

/// The buffers of one thread.
pub(super) struct Masks {
    planes: Vec<[Plane; 2]>,
    /// The starting items with each front part of the queue.
    assumed: [u64; 64],
}

impl Masks {
    pub fn new(ways: &Ways) -> Self {
        Self { planes: vec![[[NEVER; 64]; 2]; ways.pairs.len()], assumed: [0; 64] }
    }

    pub fn over<'a>(&'a mut self, ways: &'a Ways, simd: Simd) -> impl Reach {
        MaskReach { ways, masks: self, simd, placed: 0, missing: !0 }
    }
}

struct MaskReach<'a> {
    ways: &'a Ways,
    masks: &'a mut Masks,
    #[cfg_attr(not(target_arch = "x86_64"), allow(dead_code))]
    simd: Simd,
    placed: u64,
    missing: u64,
}

impl Reach for MaskReach<'_> {
    #[inline]
    fn restart(&mut self, placement: &Placement<'_>, filled: impl Iterator<Item = Id>, queue: &[Id]) {
        self.placed = 0;
        filled.for_each(|location| self.place(location, placement.holds[location as usize]));
        let mut owned = placement.start.iter().fold(0, |owned, &item| owned | self.ways.mask(item));
        self.masks.assumed[0] = owned;
        for (front, &item) in self.masks.assumed[1..].iter_mut().zip(queue) {
            owned |= self.ways.mask(item);
            *front = owned;
        }
    }

    #[inline]
    #[allow(unsafe_code)]
    fn assume(&mut self, assumed: &[Id]) {
        let (planes, missing) = (&self.masks.planes[..], !self.masks.assumed[assumed.len()]);
        self.missing = match () {
            // SAFETY: a `Simd` at this level proves that the processor has AVX-512 F and BW.
            #[cfg(target_arch = "x86_64")]
            () if self.simd.level() == Level::Avx512 => unsafe {
                sweep_avx512(planes, self.ways.width, self.placed, missing)
            },
            () => sweep(planes, self.placed, missing),
        };
    }

    #[inline(always)]
    fn is_open(&self, location: Id) -> bool {
        let opens = |[one, other]: Pair| (one & self.missing == 0) | (other & self.missing == 0);
        self.ways.pairs.iter().fold(false, |open, pairs| open | opens(pairs[location as usize]))
    }

    #[inline(always)]
    fn place(&mut self, location: Id, item: Id) {
        let bit = usize::from(self.ways.bits[item as usize]);
        if bit < usize::from(NO_BIT) {
            self.placed |= 1 << bit;
            for ([one, other], pairs) in self.masks.planes.iter_mut().zip(&self.ways.pairs) {
                [one[bit], other[bit]] = pairs[location as usize];
            }
        }
    }

    fn most_bytes(&self) -> u64 {
        size_of_val(&self.masks.planes[..]) as u64
    }
}

/// What is still missing once every placed item within reach has been collected.
fn sweep(planes: &[[Plane; 2]], placed: u64, mut missing: u64) -> u64 {
    loop {
        let before = missing;
        for [one, other] in planes {
            let mut waiting = placed & missing;
            while waiting != 0 {
                let bit = waiting.trailing_zeros() as usize % 64;
                missing &= !(u64::from((one[bit] & missing == 0) | (other[bit] & missing == 0)) << bit);
                waiting &= waiting - 1;
            }
        }
        if missing == before {
            return missing;
        }
    }
}

/// [`sweep`], for items whose bits are below `width`.
#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx512f,avx512bw")]
fn sweep_avx512(planes: &[[Plane; 2]], width: usize, placed: u64, mut missing: u64) -> u64 {
    use std::arch::x86_64::{__m512i, _mm512_and_si512, _mm512_min_epu64, _mm512_set1_epi64, _mm512_testn_epi64_mask};

    #[allow(unsafe_code)]
    // SAFETY: both types are 64 bytes of plain integers.
    let vector = |ways: &[u64; 8]| unsafe { std::mem::transmute::<[u64; 8], __m512i>(*ways) };
    loop {
        let (lacking, mut found) = (_mm512_set1_epi64(missing as i64), 0);
        for [one, other] in planes {
            for (n, (one, other)) in
                one.as_chunks().0.iter().zip(other.as_chunks().0).take(width.div_ceil(8)).enumerate()
            {
                let unmet =
                    _mm512_min_epu64(_mm512_and_si512(vector(one), lacking), _mm512_and_si512(vector(other), lacking));
                found |= u64::from(_mm512_testn_epi64_mask(unmet, unmet)) << (8 * n);
            }
        }
        if found & placed & missing == 0 {
            return missing;
        }
        missing &= !(found & placed);
    }
}
