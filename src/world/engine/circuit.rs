//! Every rule and region of a world as one graph of countdowns, so that a new item touches only what it can open.
//!
//! A node *fires* when its countdown reaches 0, and then counts down the nodes that it feeds: an `and` starts at the
//! number of its parts, an `or` at 1. An item or a group is a counter with a sorted list of thresholds, each a node.
//! A location is open once its node, its *gate*, has fired.
//!
//! ```text
//! Well, Vault:  Key:2 and (Axe or Saw)      Key -- 2 --> [1] ------------+
//!                                           Axe -- 1 --> [1] --+         +--> and [2]: Well, Vault
//!                                           Saw -- 1 --> [1] --+-> or [1]
//! ```
//!
//! The first key only raises its counter. The axe fires the `or`, and the `and` falls to 1. The second key fires
//! that, and opens both locations in one step, since equal rules share a node. No rule is ever read twice.

use ahash::AHashMap;

use super::sweep::Work;
use crate::sort::sort_by_key;
use crate::world::model::{Id, ROOT, Rule, World};

/// Lists of varying length, in one allocation.
#[derive(Clone, Debug, Default)]
pub(crate) struct Lists<T> {
    pub starts: Vec<u32>,
    pub values: Vec<T>,
}

impl<T: Copy + Default> Lists<T> {
    /// Puts each value in the list that it is paired with, and keeps their order.
    pub fn grouped(lists: usize, pairs: Vec<(Id, T)>) -> Self {
        let (mut starts, mut values) = (vec![0; lists + 1], vec![T::default(); pairs.len()]);
        pairs.iter().for_each(|&(list, _)| starts[list as usize] += 1);
        (0..lists).for_each(|list| starts[list + 1] += starts[list]);
        // Each list is filled from its end, which leaves its mark at its start.
        for &(list, value) in pairs.iter().rev() {
            starts[list as usize] -= 1;
            values[starts[list as usize] as usize] = value;
        }
        Self { starts, values }
    }

    #[inline]
    pub fn of(&self, list: Id) -> &[T] {
        &self.values[self.starts[list as usize] as usize..self.starts[list as usize + 1] as usize]
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Circuit {
    /// The nodes that each node counts down. Region `r` is node `r`.
    pub feeds: Lists<Id>,
    /// The gate of each location.
    pub gates: Vec<Id>,
    /// The locations of each node.
    pub locations: Lists<Id>,
    /// Counts with their nodes: a rising run for each counter, ended by a count that is never reached.
    pub thresholds: Vec<(u32, Id)>,
    /// The counters of the groups that each item adds to, and how much. Item `i` is itself counter `i`.
    pub shares: Lists<(Id, u32)>,
    /// How many copies of each item count.
    pub counted: Vec<u32>,
    /// Whether each item can help to open anything.
    pub matters: Vec<bool>,
    /// The state of an empty inventory, and the gates that are open in it.
    pub initial: State,
    pub first_gates: Vec<Id>,
}

/// Counters stop here, short of the count that ends a run of thresholds.
pub(crate) const MOST: u32 = u32::MAX - 1;

/// An inventory and all that it opens. It only ever grows, and is flat, so that a copy is cheap.
#[derive(Clone, Debug, Default)]
pub(crate) struct State {
    pub countdowns: Vec<i32>,
    pub counters: Vec<Counter>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Counter {
    pub count: u32,
    /// The place of its next threshold.
    pub next: u32,
}

impl Circuit {
    /// Compiles the rules and regions of a world. Equal rules share a node.
    pub fn of(world: &World) -> Self {
        let mut compiler = Compiler { items: world.items.len() as Id, ..Compiler::default() };
        compiler.countdowns = vec![1; world.region_names.len()];
        for connection in &world.connections {
            let passage = compiler.within(connection.from, &connection.rule);
            compiler.edges.push((passage, connection.to));
        }
        let gates: Vec<Id> = world.locations.iter().map(|at| compiler.within(at.region, &at.rule)).collect();
        for (location, &gate) in (0..).zip(&gates) {
            compiler.edges.extend(compiler.reaches.get(&location).map(|&node| (gate, node)));
        }

        let counters = world.items.len() + world.groups.len();
        let mut counts: Vec<_> =
            compiler.thresholds.iter().map(|(&(counter, count), &node)| (counter, (count, node))).collect();
        counts.extend((0..counters as Id).map(|counter| (counter, (u32::MAX, ROOT))));
        sort_by_key(&mut counts, |&(_, (count, _))| count);
        let thresholds = Lists::grouped(counters, counts);
        let is_watched = |counter: Id| thresholds.of(counter).len() > 1;
        let watched_groups = (compiler.items..).zip(&world.groups).filter(|&(counter, _)| is_watched(counter));
        let shares = watched_groups.flat_map(|(counter, of)| of.iter().map(move |&(item, add)| (item, (counter, add))));
        let shares = Lists::grouped(world.items.len(), shares.collect());
        let counted: Vec<u32> = world.items.iter().map(|item| item.counted).collect();
        let matters = |item: Id| counted[item as usize] > 0 && (is_watched(item) || !shares.of(item).is_empty());

        let nodes = compiler.countdowns.len();
        let counters = thresholds.starts[..counters].iter().map(|&next| Counter { count: 0, next }).collect();
        let mut state = State { countdowns: compiler.countdowns, counters };
        let mut circuit = Self {
            feeds: Lists::grouped(nodes, compiler.edges),
            locations: Lists::grouped(nodes, gates.iter().copied().zip(0..).collect()),
            gates,
            matters: world.item_ids().map(matters).collect(),
            thresholds: thresholds.values,
            shares,
            counted,
            ..Self::default()
        };
        let mut first_gates = Vec::new();
        state.countdowns[ROOT as usize] = 0;
        state.settle(&circuit, &mut Work::firing(ROOT), |node, _| first_gates.push(node));
        first_gates.retain(|&node| !circuit.locations.of(node).is_empty());
        (circuit.initial, circuit.first_gates) = (state, first_gates);
        circuit
    }
}

#[derive(Default)]
struct Compiler {
    items: Id,
    countdowns: Vec<i32>,
    edges: Vec<(Id, Id)>,
    /// The node of each counter and count.
    thresholds: AHashMap<(Id, u32), Id>,
    /// The node of each countdown and inputs.
    gates: AHashMap<(i32, Vec<Id>), Id>,
    /// A node for each location that a rule names. Its gate may not exist yet, and feeds it in the end.
    reaches: AHashMap<Id, Id>,
}

impl Compiler {
    fn within(&mut self, region: Id, rule: &Rule) -> Id {
        let inputs = vec![region, self.node(rule)];
        self.gate(true, inputs)
    }

    fn node(&mut self, rule: &Rule) -> Id {
        let countdowns = &mut self.countdowns;
        let fresh = || {
            countdowns.push(1);
            countdowns.len() as Id - 1
        };
        match rule {
            &Rule::Item(item, count) => *self.thresholds.entry((item, count.min(MOST))).or_insert_with(fresh),
            &Rule::Group(group, count) => {
                *self.thresholds.entry((self.items + group, count.min(MOST))).or_insert_with(fresh)
            }
            &Rule::Reach(location) => *self.reaches.entry(location).or_insert_with(fresh),
            Rule::All(parts) | Rule::Any(parts) => {
                let inputs = parts.iter().map(|part| self.node(part)).collect();
                self.gate(matches!(rule, Rule::All(_)), inputs)
            }
        }
    }

    fn gate(&mut self, needs_all: bool, mut inputs: Vec<Id>) -> Id {
        inputs.retain(|&input| !needs_all || input != ROOT);
        inputs.sort_unstable();
        inputs.dedup();
        let countdown = match inputs[..] {
            [] if needs_all => return ROOT,
            [only] => return only,
            _ if needs_all => inputs.len() as i32,
            _ => 1,
        };
        *self.gates.entry((countdown, inputs)).or_insert_with_key(|(_, inputs)| {
            let node = self.countdowns.len() as Id;
            self.countdowns.push(countdown);
            self.edges.extend(inputs.iter().map(|&input| (input, node)));
            node
        })
    }
}
