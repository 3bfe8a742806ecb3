//! Running the [`Circuit`]: collect items, fire what they open, and collect what lies there.

use super::circuit::{Circuit, MOST, State};
use crate::world::model::{EMPTY, Id};

/// What a sweep has still to do.
#[derive(Debug, Default)]
pub(crate) struct Work {
    pub items: Vec<Id>,
    fired: Stack,
}

/// The nodes that have fired and not yet counted others down. There is always room for one more, so that a node can be
/// written first and kept afterwards: whether it fires is not predictable.
#[derive(Debug, Default)]
struct Stack {
    nodes: Vec<Id>,
    height: usize,
}

impl Stack {
    #[inline(always)]
    fn push_if(&mut self, has_fired: bool, node: Id) {
        self.nodes[self.height] = node;
        self.height += usize::from(has_fired);
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<Id> {
        self.height = self.height.checked_sub(1)?;
        Some(self.nodes[self.height])
    }
}

impl Work {
    /// The work of firing `node`, by itself.
    pub fn firing(node: Id) -> Self {
        Self { items: Vec::new(), fired: Stack { nodes: vec![node], height: 1 } }
    }
}

impl State {
    #[inline]
    pub fn copy_from(&mut self, other: &Self) {
        self.countdowns.clone_from(&other.countdowns);
        self.counters.clone_from(&other.counters);
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.countdowns[..]) + size_of_val(&self.counters[..])
    }

    #[inline]
    pub fn has_fired(&self, node: Id) -> bool {
        self.countdowns[node as usize] <= 0
    }

    #[inline]
    pub fn is_open(&self, circuit: &Circuit, location: Id) -> bool {
        self.has_fired(circuit.gates[location as usize])
    }

    /// Collects `work.items` and fires all that follows. `on_fire` hears of each node, and may add more items.
    #[inline]
    pub fn settle(&mut self, circuit: &Circuit, work: &mut Work, mut on_fire: impl FnMut(Id, &mut Vec<Id>)) {
        work.fired.nodes.resize(self.countdowns.len() + 1, 0);
        loop {
            for &item in &work.items {
                if self.counters[item as usize].count < circuit.counted[item as usize] {
                    self.raise(circuit, item, 1, &mut work.fired);
                    for &(group, amount) in circuit.shares.of(item) {
                        self.raise(circuit, group, amount, &mut work.fired);
                    }
                }
            }
            work.items.clear();
            while let Some(node) = work.fired.pop() {
                for &fed in circuit.feeds.of(node) {
                    let countdown = &mut self.countdowns[fed as usize];
                    *countdown -= 1;
                    work.fired.push_if(*countdown == 0, fed);
                }
                on_fire(node, &mut work.items);
            }
            if work.items.is_empty() {
                return;
            }
        }
    }

    #[inline(always)]
    fn raise(&mut self, circuit: &Circuit, counter: Id, amount: u32, fired: &mut Stack) {
        let counter = &mut self.counters[counter as usize];
        counter.count = counter.count.saturating_add(amount).min(MOST);
        loop {
            let (count, node) = circuit.thresholds[counter.next as usize];
            if counter.count < count {
                return;
            }
            counter.next += 1;
            self.countdowns[node as usize] = 0;
            fired.push_if(true, node);
        }
    }

    /// Collects `work.items`, and the items behind each gate that opens from now on.
    #[inline]
    pub fn sweep_on(&mut self, circuit: &Circuit, placed: &PlacedItems, work: &mut Work) {
        self.settle(circuit, work, |node, items| {
            placed.behind(circuit, node).iter().for_each(|&item| items.push(item))
        });
    }
}

/// The placed items that matter, packed by gate, so that a sweep never looks at an empty location.
#[derive(Debug, Default)]
pub(crate) struct PlacedItems {
    items: Vec<Id>,
    /// Where the items of each node end. They start where its locations do.
    ends: Vec<u32>,
}

impl PlacedItems {
    pub fn clear(&mut self, circuit: &Circuit) {
        self.items.resize(circuit.gates.len(), EMPTY);
        self.ends.clone_from(&circuit.locations.starts);
    }

    /// The location must be empty.
    #[inline]
    pub fn put(&mut self, circuit: &Circuit, location: Id, item: Id) {
        if circuit.matters[item as usize] {
            let end = &mut self.ends[circuit.gates[location as usize] as usize];
            self.items[*end as usize] = item;
            *end += 1;
        }
    }

    /// Undoes the `put` of an item that matters.
    pub fn take(&mut self, circuit: &Circuit, location: Id, item: Id) {
        let gate = circuit.gates[location as usize] as usize;
        let behind = &mut self.items[circuit.locations.starts[gate] as usize..self.ends[gate] as usize];
        if let Some(at) = behind.iter().rposition(|&held| held == item) {
            behind.swap(at, behind.len() - 1);
            self.ends[gate] -= 1;
        }
    }

    #[inline]
    pub fn behind(&self, circuit: &Circuit, node: Id) -> &[Id] {
        &self.items[circuit.locations.starts[node as usize] as usize..self.ends[node as usize] as usize]
    }
}
