//! A sweep that can go back to where it was.
//!
//! A small state is copied, which is a few cache lines. Copying a large one at each of its n steps would cost n², so
//! there the changes are logged and undone, at the cost of making them.

use super::circuit::{Circuit, Counter, State};
use super::sweep::{PlacedItems, Work};
use crate::world::model::Id;

/// A state up to this size is copied.
const MOST_BYTES_COPIED: usize = 64 << 10;

#[derive(Default)]
pub(crate) struct Snapshots {
    pub state: State,
    /// The next sweep collects the `items` of this work.
    pub work: Work,
    copies: Vec<State>,
    depth: usize,
    log: Option<Log>,
}

#[derive(Default)]
struct Log {
    /// The counters that were raised, as they were before, and the nodes that fired.
    counters: Vec<(Id, Counter)>,
    fired: Vec<Id>,
    /// The lengths of both at each snapshot.
    marks: Vec<(usize, usize)>,
    found: Vec<Id>,
}

impl Snapshots {
    pub fn new(circuit: &Circuit) -> Self {
        // Unit tests have small worlds, and take each way for about half of them.
        let is_large =
            if cfg!(test) { circuit.gates.len() % 2 == 1 } else { circuit.initial.bytes() > MOST_BYTES_COPIED };
        Self { log: is_large.then(Log::default), ..Self::default() }
    }

    /// Drops every snapshot, and collects `work.items` and all of `placed` that they lead to.
    pub fn restart(&mut self, circuit: &Circuit, placed: &PlacedItems) {
        self.depth = 0;
        if let Some(log) = &mut self.log {
            log.counters.clear();
            log.fired.clear();
            log.marks.clear();
        }
        self.state.copy_from(&circuit.initial);
        circuit.first_gates.iter().for_each(|&gate| self.work.items.extend(placed.behind(circuit, gate)));
        self.state.sweep_on(circuit, placed, &mut self.work);
    }

    /// Collects `work.items`, and the items behind each gate that opens from now on.
    #[inline]
    pub fn sweep_on(&mut self, circuit: &Circuit, placed: &PlacedItems) {
        let Some(log) = &mut self.log else { return self.state.sweep_on(circuit, placed, &mut self.work) };
        while !self.work.items.is_empty() {
            for &item in &self.work.items {
                let raised = circuit.shares.of(item).iter().map(|&(group, _)| group).chain([item]);
                log.counters.extend(raised.map(|counter| (counter, self.state.counters[counter as usize])));
            }
            self.state.settle(circuit, &mut self.work, |node, _| {
                log.fired.push(node);
                log.found.extend_from_slice(placed.behind(circuit, node));
            });
            std::mem::swap(&mut self.work.items, &mut log.found);
        }
    }

    #[inline]
    pub fn save(&mut self) {
        if let Some(log) = &mut self.log {
            return log.marks.push((log.counters.len(), log.fired.len()));
        }
        if self.depth == self.copies.len() {
            self.copies.push(State::default());
        }
        self.copies[self.depth].copy_from(&self.state);
        self.depth += 1;
    }

    /// Goes back to the last snapshot, and drops it. There must be one.
    #[inline]
    pub fn restore(&mut self, circuit: &Circuit) {
        let Some(log) = &mut self.log else {
            self.depth -= 1;
            return std::mem::swap(&mut self.state, &mut self.copies[self.depth]);
        };
        let (State { countdowns, counters }, marks) = (&mut self.state, log.marks.pop().expect("a snapshot was saved"));
        for (counter, before) in log.counters.drain(marks.0..).rev() {
            let after = std::mem::replace(&mut counters[counter as usize], before);
            let passed = &circuit.thresholds[before.next as usize..after.next as usize];
            passed.iter().for_each(|&(_, node)| countdowns[node as usize] = 1);
        }
        for node in log.fired.drain(marks.1..) {
            circuit.feeds.of(node).iter().for_each(|&fed| countdowns[fed as usize] += 1);
        }
    }
}
