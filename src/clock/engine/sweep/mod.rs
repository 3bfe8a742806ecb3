//! A DP that sweeps once round the dial, for clocks whose moves are short: a frontier-based search.
//!
//! Choose the move of each position in turn. The moves so far make pieces of path, and all that matters for the rest is
//! which loose ends belong to one piece. Pieces `a→c→e` and `b→d→f` have the same futures as `a→d→e` and `b→c→f`, so
//! the two share one state, and their counts are added. Short moves leave few loose ends, so the states stay few however
//! long the dial is, and the time is linear.

mod order;
mod state;

use std::collections::hash_map::Entry;
use std::ops::ControlFlow;

use ahash::AHashMap;

use self::order::{Order, Orders};
use self::state::{State, Step};
use super::reduced::{NONE, Node};
use super::turn::{Goal, Progress, Resumable, Searched, Turn};
use crate::{BigUint, Limit};

/// The work of taking one state through one step.
const STATE_WORK: u64 = 12;
/// One state in a layer, with its place in the table.
const STATE_BYTES: u64 = 192;
/// A step, and what it takes to find the order.
const NODE_BYTES: u64 = 160;
/// The work of placing one node in an order.
const ORDER_WORK: u64 = 32;
/// The orders that must all be too wide before it gives up.
const FIRST_DRAWS: usize = 16;
const STATES_BETWEEN_CHECKS: usize = 1 << 12;
/// With more states than this in one layer the sweep gives up, and leaves the memory to the other engines.
const MOST_STATES: usize = 1 << 20;
/// The sweep also gives up with more links than the first number in all, and than the second for each node.
const MOST_LINKS: [usize; 2] = [1 << 26, 100];

struct Reached {
    state: State,
    /// The ways to reach it. For [`Goal::Paths`], those that its links keep.
    count: BigUint,
    /// The newest of them.
    link: u32,
}

/// One way into a state.
#[derive(Clone, Copy)]
struct Link {
    /// The newest link of the state before, times four, plus the choice made there.
    from: u32,
    /// The link before this one into the same state.
    older: u32,
}

pub(crate) struct Sweep<'a> {
    nodes: &'a [Node],
    orders: Orders<'a>,
    /// The cost of the order in use.
    cost: u64,
    steps: Vec<Step>,
    done: usize,
    layer: Vec<Reached>,
    /// The number of ways into a state that suffice for [`Goal::Paths`].
    enough: Option<BigUint>,
    links: Vec<Link>,
    /// The most that two layers have taken.
    layer_bytes: u64,
}

impl<'a> Sweep<'a> {
    pub fn bytes_to_begin(nodes: &[Node]) -> u64 {
        nodes.len() as u64 * NODE_BYTES
    }

    /// Sets up a sweep, unless no order of the nodes with a narrow frontier is found.
    pub fn new(nodes: &'a [Node], goal: Goal) -> Option<Self> {
        let mut orders = Orders::new(nodes);
        let order = (0..FIRST_DRAWS).find_map(|_| orders.draw())?;
        let enough = if let Goal::Paths(most) = goal { Some(most.into()) } else { None };
        let (steps, layer, links) = Default::default();
        let mut sweep = Self { nodes, orders, cost: 0, steps, done: 0, layer, enough, links, layer_bytes: 0 };
        sweep.begin(&order);
        Some(sweep)
    }

    fn begin(&mut self, order: &Order) {
        (self.cost, self.steps, self.done) = (order.cost, state::steps(self.nodes, &order.nodes), 0);
        (self.layer, self.links) = (vec![Reached { state: State::new(), count: 1u8.into(), link: 0 }], Vec::new());
    }

    /// Spends a quarter of a turn on other orders, and begins again if one looks twice as good.
    fn improve_order(&mut self, turn: Turn<'_>) -> Result<(), Limit> {
        let size = self.nodes.len() as u64;
        for _ in 0..size.min(turn.work / 4 / ORDER_WORK / size) {
            turn.check(self.bytes())?;
            if let Some(order) = self.orders.draw().filter(|order| 2 * order.cost < self.cost) {
                self.begin(&order);
            }
        }
        Ok(())
    }

    /// Takes one state through the next step.
    #[inline]
    fn expand(&mut self, from: Reached, next: &mut Vec<Reached>, places: &mut AHashMap<(u128, u128), u32>) {
        for choice in 0..3 {
            let Some(state) = from.state.after(&self.steps[self.done], choice) else { continue };
            let place = match places.entry(state.key()) {
                Entry::Occupied(entry) => *entry.get() as usize,
                Entry::Vacant(entry) => {
                    next.push(Reached { state, count: BigUint::ZERO, link: NONE });
                    *entry.insert(next.len() as u32 - 1) as usize
                }
            };
            let to = &mut next[place];
            if let Some(enough) = &self.enough {
                if to.count >= *enough {
                    continue;
                }
                let older = std::mem::replace(&mut to.link, self.links.len() as u32);
                self.links.push(Link { from: from.link << 2 | choice as u32, older });
            }
            to.count += &from.count;
        }
    }
}

impl Resumable for Sweep<'_> {
    fn advance(&mut self, turn: Turn<'_>) -> Result<Progress, Limit> {
        self.improve_order(turn)?;
        let (mut work, mut unchecked, mut next, mut places) = (0, 0, Vec::new(), AHashMap::new());
        while self.done < self.steps.len() && !self.layer.is_empty() {
            let most_links = MOST_LINKS[0].max(MOST_LINKS[1] * self.nodes.len());
            if self.layer.len() > MOST_STATES || self.links.len() > most_links {
                return Ok(Progress::GaveUp);
            } else if work >= turn.work {
                return Ok(Progress::Paused);
            }
            let mut layer = std::mem::take(&mut self.layer);
            let (states, count_bytes) = (layer.len() as u64, layer[0].count.bits() / 8);
            work += states * (STATE_WORK + count_bytes / 32);
            for from in layer.drain(..) {
                self.expand(from, &mut next, &mut places);
                unchecked += 1;
                if unchecked % STATES_BETWEEN_CHECKS == 1 {
                    self.layer_bytes = self.layer_bytes.max((states + next.len() as u64) * (STATE_BYTES + count_bytes));
                    turn.check(self.bytes())?;
                }
            }
            places.clear();
            (self.layer, self.done) = (std::mem::replace(&mut next, layer), self.done + 1);
        }
        Ok(Progress::Finished)
    }

    fn bytes(&self) -> u64 {
        Self::bytes_to_begin(self.nodes) + self.layer_bytes + (self.links.capacity() * size_of::<Link>()) as u64
    }

    fn count(&self) -> BigUint {
        self.layer.iter().map(|last| &last.count).sum()
    }

    /// Every state was reached, so the way back along the links has no dead end.
    fn each_solution(&self, visit: &mut dyn FnMut(&[u32]) -> Searched) -> Searched {
        let mut next = vec![NONE; self.nodes.len()];
        // Each link that is still to follow, with the steps up to it.
        let mut forks: Vec<(u32, usize)> = self.layer.iter().map(|last| (last.link, self.steps.len())).collect();
        while let Some((mut link, steps)) = forks.pop() {
            for (before, step) in self.steps[..steps].iter().enumerate().rev() {
                let Link { from, older } = self.links[link as usize];
                forks.extend((older != NONE).then_some((older, before + 1)));
                let targets = &self.nodes[step.node as usize].targets;
                (next[step.node as usize], link) = (*targets.get(from as usize & 3).unwrap_or(&NONE), from >> 2);
            }
            if visit(&next)?.is_break() {
                return Ok(ControlFlow::Break(()));
            }
        }
        Ok(ControlFlow::Continue(()))
    }
}
