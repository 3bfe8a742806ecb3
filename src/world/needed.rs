//! The items that a placement cannot be beaten without.
//!
//! One sweep for each item would repeat nearly the same work. Here half of the items are held back while the other
//! half is collected, and then the halves are split again. A half without which the goal opens is dismissed whole.

use super::model::{EMPTY, Id, World};
use super::placement::Placement;
use super::sweep::{State, Stock, Work};

pub(crate) struct Needed<'w> {
    world: &'w World,
    /// Each item that matters with a location of it, sorted.
    placed: Vec<(Id, Id)>,
    /// Holds the items that are not held back.
    stock: Stock,
    work: Work,
    /// One for each depth of the splitting.
    states: Vec<State>,
}

impl<'w> Needed<'w> {
    pub fn new(world: &'w World) -> Self {
        let states = vec![State::default(); world.items.len().max(1).ilog2() as usize + 2];
        Self { world, placed: Vec::new(), stock: Stock::default(), work: Work::default(), states }
    }

    /// Calls `found` on each item such that the goal is out of reach if none of its copies is picked up. The placement
    /// must be beatable.
    pub fn find(&mut self, placement: &Placement<'_>, found: &mut impl FnMut(Id)) {
        let circuit = &self.world.circuit;
        let mut placed = std::mem::take(&mut self.placed);
        let held = placement.holds.iter().copied().zip(0..);
        placed.clear();
        placed.extend(held.filter(|&(item, _)| item != EMPTY && circuit.matters[item as usize]));
        placed.sort_unstable();
        self.stock.clear(circuit);
        self.work.items.extend(&placement.start);
        self.states[0].sweep(circuit, &self.stock, &mut self.work);
        self.split(&placed.chunk_by(|a, b| a.0 == b.0).collect::<Vec<_>>(), 0, found);
        self.placed = placed;
    }

    /// The state at `depth` has collected all that it can but `held_back`.
    fn split(&mut self, held_back: &[&[(Id, Id)]], depth: usize, found: &mut impl FnMut(Id)) {
        let circuit = &self.world.circuit;
        if self.states[depth].is_open(circuit, self.world.goal) {
            return;
        }
        if held_back.len() <= 1 {
            return held_back.iter().for_each(|copies| found(copies[0].0));
        }
        let (front, back) = held_back.split_at(held_back.len() / 2);
        for (kept, released) in [(front, back), (back, front)] {
            let (above, below) = self.states.split_at_mut(depth + 1);
            let state = &mut below[0];
            state.copy_from(&above[depth]);
            for &(item, location) in released.iter().copied().flatten() {
                self.stock.put(circuit, location, item);
                self.work.items.extend(state.is_open(circuit, location).then_some(item));
            }
            state.sweep_on(circuit, &self.stock, &mut self.work);
            self.split(kept, depth + 1, found);
            released.iter().copied().flatten().for_each(|&(item, location)| self.stock.take(circuit, location, item));
        }
    }
}
