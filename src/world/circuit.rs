//! Every rule and region of a world as one graph of countdowns, so that a new item touches only what it can open.
//!
//! A node *fires* when its countdown reaches 0, and then counts down the nodes that it feeds: an `and` starts at the
//! number of its parts, an `or` at 1. An item or a group is a counter with a sorted list of thresholds, each a node.
//! Equal rules share a node, so a thousand chests behind one door cost one step. A location is open once its node,
//! its *gate*, has fired.

use ahash::AHashMap;

use super::model::{Id, ROOT, World};
use super::rule::Rule;
use super::sweep::{Counter, State, Work};

/// Lists of varying length, in one allocation.
#[derive(Clone, Debug, Default)]
pub(super) struct Lists<T> {
    pub starts: Vec<u32>,
    pub values: Vec<T>,
}

impl<T: Copy> Lists<T> {
    fn grouped(lists: usize, mut pairs: Vec<(Id, T)>) -> Self {
        pairs.sort_by_key(|&(list, _)| list);
        let starts = (0..=lists as Id).map(|list| pairs.partition_point(|&(of, _)| of < list) as u32).collect();
        Self { starts, values: pairs.into_iter().map(|(_, value)| value).collect() }
    }

    #[inline]
    pub fn of(&self, list: Id) -> &[T] {
        &self.values[self.starts[list as usize] as usize..self.starts[list as usize + 1] as usize]
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Circuit {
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
pub(super) const MOST: u32 = u32::MAX - 1;

impl Circuit {
    pub fn of(world: &World) -> Self {
        let mut wiring = Wiring { items: world.items.len() as Id, ..Wiring::default() };
        wiring.countdowns = vec![1; world.region_names.len()];
        for connection in &world.connections {
            let passage = wiring.within(connection.from, &connection.rule);
            wiring.edges.push((passage, connection.to));
        }
        let gates: Vec<Id> = world.locations.iter().map(|at| wiring.within(at.region, &at.rule)).collect();
        for (location, &gate) in (0..).zip(&gates) {
            wiring.edges.extend(wiring.reaches.get(&location).map(|&node| (gate, node)));
        }

        let counters = world.items.len() + world.groups.len();
        let mut levels: Vec<_> =
            wiring.levels.iter().map(|(&(counter, count), &node)| (counter, (count, node))).collect();
        levels.extend((0..counters as Id).map(|counter| (counter, (u32::MAX, ROOT))));
        levels.sort_unstable();
        let thresholds = Lists::grouped(counters, levels);
        let is_watched = |counter: Id| thresholds.of(counter).len() > 1;
        let watched_groups = (wiring.items..).zip(&world.groups).filter(|&(counter, _)| is_watched(counter));
        let shares = watched_groups.flat_map(|(counter, of)| of.iter().map(move |&(item, add)| (item, (counter, add))));
        let shares = Lists::grouped(world.items.len(), shares.collect());
        let counted: Vec<u32> = world.items.iter().map(|item| item.counted).collect();
        let matters = |item: Id| counted[item as usize] > 0 && (is_watched(item) || !shares.of(item).is_empty());

        let nodes = wiring.countdowns.len();
        let counters = thresholds.starts[..counters].iter().map(|&next| Counter { count: 0, next }).collect();
        let mut state = State { countdowns: wiring.countdowns, counters };
        let mut circuit = Self {
            feeds: Lists::grouped(nodes, wiring.edges),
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
struct Wiring {
    items: Id,
    countdowns: Vec<i32>,
    edges: Vec<(Id, Id)>,
    /// The node of each counter and count.
    levels: AHashMap<(Id, u32), Id>,
    /// The node of each countdown and inputs.
    joints: AHashMap<(i32, Vec<Id>), Id>,
    /// A node for each location that a rule names. Its gate may not exist yet, and feeds it in the end.
    reaches: AHashMap<Id, Id>,
}

impl Wiring {
    fn within(&mut self, region: Id, rule: &Rule) -> Id {
        let inputs = vec![region, self.node(rule)];
        self.joint(true, inputs)
    }

    fn node(&mut self, rule: &Rule) -> Id {
        let countdowns = &mut self.countdowns;
        let fresh = || {
            countdowns.push(1);
            countdowns.len() as Id - 1
        };
        match rule {
            &Rule::Item(item, count) => *self.levels.entry((item, count.min(MOST))).or_insert_with(fresh),
            &Rule::Group(group, count) => {
                *self.levels.entry((self.items + group, count.min(MOST))).or_insert_with(fresh)
            }
            &Rule::Reach(location) => *self.reaches.entry(location).or_insert_with(fresh),
            Rule::All(parts) | Rule::Any(parts) => {
                let inputs = parts.iter().map(|part| self.node(part)).collect();
                self.joint(matches!(rule, Rule::All(_)), inputs)
            }
        }
    }

    fn joint(&mut self, needs_all: bool, mut inputs: Vec<Id>) -> Id {
        inputs.retain(|&input| !needs_all || input != ROOT);
        inputs.sort_unstable();
        inputs.dedup();
        let countdown = match inputs[..] {
            [] if needs_all => return ROOT,
            [only] => return only,
            _ if needs_all => inputs.len() as i32,
            _ => 1,
        };
        *self.joints.entry((countdown, inputs)).or_insert_with_key(|(_, inputs)| {
            let node = self.countdowns.len() as Id;
            self.countdowns.push(countdown);
            self.edges.extend(inputs.iter().map(|&input| (input, node)));
            node
        })
    }
}
