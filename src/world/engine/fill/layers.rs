//! What is open during an assumed fill of any world, without a sweep from nothing at each step.
//!
//! A step takes an item away, and a sweep cannot do that. But the order of the items is known, so a stack of states is
//! kept: the lowest assumes nothing, the next half of the queue, the next half of the rest, and so on. A step drops
//! the layers that assume too much, tells the top one what has been placed since, and builds on that. Each item is
//! thus collected about log n times instead of n times.
//!
//! ```text
//! queue a b c d   layers: -, ab, abc, abcd
//! queue a b c             -, ab, abc          one is dropped, and nothing is collected again
//! queue a b               -, ab
//! queue a                 -, a                built anew on the lowest
//! ```

use super::Reach;
use crate::world::engine::circuit::Circuit;
use crate::world::engine::snapshots::Snapshots;
use crate::world::engine::sweep::PlacedItems;
use crate::world::model::{Id, Placement, World};

/// How much of the queue a state assumes, and how much of the log it knows.
#[derive(Clone, Copy, Default)]
struct Layer {
    assumed: usize,
    known: usize,
}

pub(super) struct Layers<'w> {
    circuit: &'w Circuit,
    sweep: Snapshots,
    /// The layer of the sweep's state, and those of its snapshots.
    top: Layer,
    below: Vec<Layer>,
    placed: PlacedItems,
    /// The locations and items placed since the restart.
    log: Vec<(Id, Id)>,
}

impl<'w> Layers<'w> {
    pub fn new(world: &'w World) -> Self {
        let (top, below, placed, log) = Default::default();
        Self { circuit: &world.circuit, sweep: Snapshots::new(&world.circuit), top, below, placed, log }
    }
}

impl Reach for Layers<'_> {
    fn restart(&mut self, placement: &Placement<'_>, filled: impl Iterator<Item = Id>, _: &[Id]) {
        self.placed.clear(self.circuit);
        filled.for_each(|location| self.placed.put(self.circuit, location, placement.holds[location as usize]));
        self.sweep.work.items.extend(&placement.start);
        self.sweep.restart(self.circuit, &self.placed);
        self.log.clear();
        self.below.clear();
        self.top = Layer::default();
    }

    fn assume(&mut self, assumed: &[Id]) {
        let (circuit, sweep) = (self.circuit, &mut self.sweep);
        while let Some(layer) = self.below.pop_if(|_| self.top.assumed > assumed.len()) {
            self.top = layer;
            sweep.restore(circuit);
        }
        let news = &self.log[std::mem::replace(&mut self.top.known, self.log.len())..];
        let within_reach = news.iter().filter(|&&(location, _)| sweep.state.is_open(circuit, location));
        sweep.work.items.extend(within_reach.map(|&(_, item)| item));
        sweep.sweep_on(circuit, &self.placed);
        while self.top.assumed < assumed.len() {
            self.below.push(self.top);
            sweep.save();
            let half = (self.top.assumed + assumed.len()).div_ceil(2);
            sweep.work.items.extend_from_slice(&assumed[std::mem::replace(&mut self.top.assumed, half)..half]);
            sweep.sweep_on(circuit, &self.placed);
        }
    }

    #[inline]
    fn is_open(&self, location: Id) -> bool {
        self.sweep.state.is_open(self.circuit, location)
    }

    #[inline]
    fn place(&mut self, location: Id, item: Id) {
        self.placed.put(self.circuit, location, item);
        self.log.push((location, item));
    }

    fn most_bytes(&self) -> u64 {
        self.circuit.initial.bytes() as u64 * u64::from(self.circuit.gates.len().ilog2() + 2)
    }
}
