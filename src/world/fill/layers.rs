//! What is open during an assumed fill of any world, without a sweep from nothing at each step.
//!
//! A step takes an item away, and a sweep cannot do that. But the order of the items is known, so a stack of states is
//! kept: the lowest assumes nothing, the next half of the queue, the next half of the rest, and so on. A step drops
//! the layers that assume too much, tells the top one what has been placed since, and builds on that. Each item is
//! thus collected about log n times instead of n times.

use super::Reach;
use crate::world::circuit::Circuit;
use crate::world::model::{Id, World};
use crate::world::placement::Placement;
use crate::world::sweep::{State, Stock, Work};

#[derive(Default)]
struct Layer {
    state: State,
    /// How much of the queue it assumes, and how much of the log it knows.
    assumed: usize,
    known: usize,
}

pub(super) struct Layers<'w> {
    circuit: &'w Circuit,
    stack: Vec<Layer>,
    top: usize,
    stock: Stock,
    /// The locations and items placed since the restart.
    log: Vec<(Id, Id)>,
    work: Work,
}

impl<'w> Layers<'w> {
    pub fn new(world: &'w World) -> Self {
        let (stack, log) = (vec![Layer::default()], Vec::new());
        Self { circuit: &world.circuit, stack, top: 0, stock: Stock::default(), log, work: Work::default() }
    }
}

impl Reach for Layers<'_> {
    fn restart(&mut self, placement: &Placement<'_>, filled: impl Iterator<Item = Id>, _: &[Id]) {
        self.stock.clear(self.circuit);
        filled.for_each(|location| self.stock.put(self.circuit, location, placement.holds[location as usize]));
        self.work.items.extend(&placement.start);
        self.stack[0].state.sweep(self.circuit, &self.stock, &mut self.work);
        self.log.clear();
        (self.top, self.stack[0].known) = (0, 0);
    }

    fn assume(&mut self, assumed: &[Id]) {
        while self.stack[self.top].assumed > assumed.len() {
            self.top -= 1;
        }
        let layer = &mut self.stack[self.top];
        let news = &self.log[std::mem::replace(&mut layer.known, self.log.len())..];
        let within_reach = news.iter().filter(|&&(location, _)| layer.state.is_open(self.circuit, location));
        self.work.items.extend(within_reach.map(|&(_, item)| item));
        layer.state.sweep_on(self.circuit, &self.stock, &mut self.work);
        while self.stack[self.top].assumed < assumed.len() {
            self.top += 1;
            if self.top == self.stack.len() {
                self.stack.push(Layer::default());
            }
            let (lower, upper) = self.stack.split_at_mut(self.top);
            let (base, layer) = (&lower[self.top - 1], &mut upper[0]);
            (layer.assumed, layer.known) = ((base.assumed + assumed.len()).div_ceil(2), base.known);
            layer.state.copy_from(&base.state);
            self.work.items.extend_from_slice(&assumed[base.assumed..layer.assumed]);
            layer.state.sweep_on(self.circuit, &self.stock, &mut self.work);
        }
    }

    #[inline]
    fn is_open(&self, location: Id) -> bool {
        self.stack[self.top].state.is_open(self.circuit, location)
    }

    #[inline]
    fn place(&mut self, location: Id, item: Id) {
        self.stock.put(self.circuit, location, item);
        self.log.push((location, item));
    }

    fn most_bytes(&self) -> u64 {
        self.circuit.initial.bytes() as u64 * u64::from(self.circuit.gates.len().ilog2() + 2)
    }
}
