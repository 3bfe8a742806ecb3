//! A seeded local search that finds one path where there are very many rings. It can prove nothing.
//!
//! Any setting of the rings gives a path and some loops. A ring whose nodes all lie on different cycles joins them when
//! it is turned. Where no ring does, one that touches a loop is turned anyway: a ring of three with one node on a short
//! loop and two on the path trades that loop for a piece of the path, which is long, and so soon meets the other loops.

use smallvec::SmallVec;

use super::groups::Groups;
use super::reduced::{NONE, Node, Reduced};
use super::turn::{Progress, Resumable, Searched, Turn};
use crate::{BigUint, Limit, Rng};

const NODE_BYTES: u64 = 96;
/// Each cycle that a change adds makes it this many times less likely to be kept.
const RELUCTANCE: usize = 8;

pub(crate) struct Walk<'a> {
    nodes: &'a [Node],
    rings: Vec<SmallVec<[u32; 4]>>,
    entries: Vec<SmallVec<[u32; 4]>>,
    starts: Vec<u32>,
    cover: Cover,
    rng: Rng,
}

impl<'a> Walk<'a> {
    pub fn bytes_to_begin(nodes: &[Node]) -> u64 {
        nodes.len() as u64 * NODE_BYTES
    }

    pub fn new(clock: &'a Reduced) -> Option<Self> {
        let nodes = &clock.nodes[..];
        let (mut rings, mut entries) = (vec![SmallVec::new(); clock.rings], vec![SmallVec::new(); nodes.len()]);
        for (at, node) in (0..).zip(nodes) {
            rings.get_mut(node.ring as usize).into_iter().for_each(|ring| ring.push(at));
            node.targets().for_each(|to| entries[to as usize].push(at));
        }
        let starts = (0..).zip(nodes).filter_map(|(at, node)| node.may_start.then_some(at)).collect();
        Some(Self { nodes, rings, entries, starts, cover: Cover::new(nodes)?, rng: Rng::new(0, 0) })
    }

    /// Turns each ring that joins as many cycles as it has nodes. False if there is none.
    fn join(&mut self, cycle: &[u32], cycles: usize) -> bool {
        let (mut groups, mut has_joined, mut met) = (Groups::new(cycles), false, vec![usize::MAX; cycles]);
        for (number, ring) in self.rings.iter().enumerate() {
            let mut is_new = |&node: &u32| {
                std::mem::replace(&mut met[groups.leader(cycle[node as usize]) as usize], number) != number
            };
            if ring.iter().all(&mut is_new) && self.cover.turn(self.nodes, ring) {
                ring.iter().for_each(|&node| _ = groups.join(cycle[ring[0] as usize], cycle[node as usize]));
                has_joined = true;
            }
        }
        has_joined
    }

    fn change(&mut self, cycle: &[u32], lengths: &[u32]) {
        let wanted = self.rng.below(lengths.len()) as u32;
        let first = cycle.iter().position(|&own| own == wanted).unwrap_or(0);
        let node =
            (0..self.rng.below(lengths[wanted as usize] as usize)).fold(first, |at, _| self.cover.next[at] as usize);
        let ring = self.rings.get(self.nodes[node].ring as usize).filter(|_| self.rng.below(4) > 0);
        if !ring.is_some_and(|ring| self.cover.turn(self.nodes, ring)) {
            for _ in 0..=self.rng.below(3) {
                match self.rng.below(2) {
                    0 => self.cover.move_end(self.nodes, &self.entries, &self.starts, &mut self.rng),
                    _ => self.cover.move_start(self.nodes, &self.entries, &mut self.rng),
                }
            }
        }
    }
}

impl Resumable for Walk<'_> {
    fn advance(&mut self, turn: Turn<'_>) -> Result<Progress, Limit> {
        let (mut cycle, mut changed) = (vec![NONE; self.nodes.len()], vec![NONE; self.nodes.len()]);
        let (mut lengths, mut before) = (self.cover.label(&mut cycle), self.cover.clone());
        for _ in 0..turn.work.div_ceil(self.nodes.len() as u64) {
            if lengths.len() == 1 {
                return Ok(Progress::Finished);
            }
            turn.check(self.bytes())?;
            before.next.copy_from_slice(&self.cover.next);
            before.end = self.cover.end;
            if !self.join(&cycle, lengths.len()) {
                self.change(&cycle, &lengths);
            }
            let new_lengths = self.cover.label(&mut changed);
            if (lengths.len()..new_lengths.len()).all(|_| self.rng.below(RELUCTANCE) == 0) {
                lengths = new_lengths;
                std::mem::swap(&mut cycle, &mut changed);
            } else {
                std::mem::swap(&mut self.cover, &mut before);
            }
        }
        Ok(Progress::Paused)
    }

    fn bytes(&self) -> u64 {
        Self::bytes_to_begin(self.nodes)
    }

    fn count(&self) -> BigUint {
        1u8.into()
    }

    fn each_solution(&self, visit: &mut dyn FnMut(&[u32]) -> Searched) -> Searched {
        let mut next = self.cover.next.clone();
        next[self.cover.end as usize] = NONE;
        visit(&next)
    }
}

/// One way in and one way out for every node, which make a path and some loops. The end leads back to the start, so
/// that together they are a permutation.
#[derive(Clone)]
struct Cover {
    next: Vec<u32>,
    end: u32,
}

impl Cover {
    /// Gives each node a target, evicting as in cuckoo hashing. None if that leaves no end and start.
    fn new(nodes: &[Node]) -> Option<Self> {
        let (mut previous, mut end) = (vec![NONE; nodes.len()], None);
        for (mut node, mut to) in (0..).zip(nodes.iter().map(|node| node.targets[0])) {
            for _ in 0..=2 * nodes.len() {
                node = std::mem::replace(&mut previous[to as usize], node);
                let Some(evicted) = nodes.get(node as usize) else { break };
                to = evicted.targets().find(|&other| other != to).unwrap_or(to);
            }
            end = end.or((node != NONE).then_some(node));
        }
        let start = (0..nodes.len()).find(|&at| nodes[at].may_start && (end.is_none() || previous[at] == NONE))?;
        previous[start] = end.unwrap_or(previous[start]);
        let mut next = vec![NONE; nodes.len()];
        (0..).zip(&previous).for_each(|(to, &from)| next[from as usize] = to);
        Some(Self { next, end: previous[start] })
    }

    fn previous(&self, to: u32, entries: &[SmallVec<[u32; 4]>]) -> u32 {
        let entry = entries[to as usize].iter().find(|&&from| self.next[from as usize] == to && from != self.end);
        entry.copied().unwrap_or(self.end)
    }

    /// Turns a ring the other way, unless the end lies on it. False if it does.
    fn turn(&mut self, nodes: &[Node], ring: &[u32]) -> bool {
        let side = usize::from(self.next[ring[0] as usize] == nodes[ring[0] as usize].targets[0]);
        let is_whole = !ring.contains(&self.end);
        if is_whole {
            ring.iter().for_each(|&node| self.next[node as usize] = nodes[node as usize].targets[side]);
        }
        is_whole
    }

    /// The end moves on, and the node that it evicts is the end. If it closes the path, that is cut anywhere.
    fn move_end(&mut self, nodes: &[Node], entries: &[SmallVec<[u32; 4]>], starts: &[u32], rng: &mut Rng) {
        let targets = nodes[self.end as usize].targets;
        let to = targets[rng.below(nodes[self.end as usize].targets().count())];
        let closes = to == self.next[self.end as usize];
        let evicted = self.previous(if closes { starts[rng.below(starts.len())] } else { to }, entries);
        if nodes[evicted as usize].may_end {
            self.next.swap(self.end as usize, if closes { self.end } else { evicted } as usize);
            self.end = evicted;
        }
    }

    /// A node leads to the start, and the target that it leaves is the start.
    fn move_start(&mut self, nodes: &[Node], entries: &[SmallVec<[u32; 4]>], rng: &mut Rng) {
        let entries = &entries[self.next[self.end as usize] as usize];
        let from = if entries.is_empty() { self.end } else { entries[rng.below(entries.len())] } as usize;
        if nodes[self.next[from] as usize].may_start {
            self.next.swap(from, self.end as usize);
        }
    }

    /// Numbers the cycles, and gives the nodes of each in `cycle`. Returns their lengths.
    fn label(&self, cycle: &mut [u32]) -> Vec<u32> {
        let mut lengths = Vec::new();
        cycle.fill(NONE);
        for first in 0..cycle.len() {
            let (mut at, mut length) = (first, 0);
            while cycle[at] == NONE {
                cycle[at] = lengths.len() as u32;
                (at, length) = (self.next[at] as usize, length + 1);
            }
            lengths.extend((length > 0).then_some(length));
        }
        lengths
    }
}
