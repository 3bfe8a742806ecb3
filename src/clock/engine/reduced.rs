//! What is left of a clock once its forced moves are made: the problem that the sweep and the SAT engine share.
//!
//! Each run of forced moves becomes one *node*, which is entered at its first position and left from its last.
//! [`structure`](super::structure) says which moves are forced, and where the start and the end may lie.

use super::groups::Groups;
use super::moves::Moves;
use super::structure::{Shape, Step};

pub(crate) const NONE: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Node {
    /// The nodes that may come next. The second is [`NONE`] if there is only one. Hardly any two nodes have the same
    /// first target.
    pub targets: [u32; 2],
    /// The ring of its last position, or [`NONE`]. Unless the end is in their component, the nodes of a ring all take
    /// their first target or all take their second.
    pub ring: u32,
    pub may_start: bool,
    pub may_end: bool,
    /// The components of the graph of targets that hold its two ends: its first position as a vertex, and its last as
    /// an edge.
    pub components: [u32; 2],
    first: u32,
}

impl Node {
    pub fn targets(&self) -> impl Iterator<Item = u32> + use<> {
        self.targets.into_iter().filter(|&to| to != NONE)
    }
}

pub(crate) struct Reduced {
    /// The nodes, in the order of their last positions on the dial.
    pub nodes: Vec<Node>,
    pub rings: usize,
    /// Whether one component is a tree. If none is, the start and the end lie in one component.
    pub has_tree: bool,
    /// For each position, the next in its run.
    forced: Vec<u32>,
}

impl Reduced {
    /// The bytes that each position takes while a clock is being reduced.
    pub const POSITION_BYTES: u64 = 64;

    /// Keeps the paths that start below `starts`, which is the size if there is a tree. None if forced moves close a
    /// loop.
    pub fn new(moves: &Moves, shape: &Shape, starts: usize) -> Option<Self> {
        let size = moves.size();
        let (mut targets, mut ring) = (moves.0.clone(), vec![NONE; size]);
        let (mut may_start, mut may_end) = (vec![false; size], vec![false; size]);
        for (number, steps) in (0..).zip(&shape.rings) {
            steps.iter().for_each(|step| ring[step.edge as usize] = number);
        }
        let mut groups = Groups::new(size);
        moves.0.iter().for_each(|&[one, other]| _ = groups.join(one, other));
        let cycles = || shape.rings.iter().flatten().chain(&shape.loops).copied();
        if shape.has_tree() {
            shape.tree.iter().for_each(|&vertex| may_start[vertex as usize] = true);
            shape.kernel.iter().flatten().for_each(|step| may_end[step.edge as usize] = true);
        } else {
            may_start[..starts].fill(true);
            let mut holds_start = vec![false; size];
            for start in 0..starts as u32 {
                holds_start[groups.leader(start) as usize] = true;
                for step in shape.steps_up(start) {
                    if std::mem::replace(&mut may_end[step.edge as usize], true) {
                        break;
                    }
                }
            }
            cycles().for_each(|step| may_end[step.edge as usize] = holds_start[groups.leader(step.ahead) as usize]);
        }
        for step in shape.kernel.iter().flatten().copied().chain(shape.steps_down_tree()) {
            targets[step.edge as usize] = [step.ahead, step.behind];
        }
        let (mut forced, mut is_first) = (vec![NONE; size], vec![true; size]);
        for Step { edge, behind, ahead } in shape.hanging_outside_tree().chain(cycles()) {
            targets[edge as usize] = [ahead, behind];
            if ring[edge as usize] == NONE && !may_end[edge as usize] {
                (forced[edge as usize], is_first[ahead as usize]) = (ahead, false);
            }
        }
        // For the last position of each run, its first.
        let (mut firsts, mut covered) = (vec![NONE; size], 0);
        for first in (0..size as u32).filter(|&at| is_first[at as usize]) {
            let (length, last) = run(&forced, first).enumerate().last()?;
            covered += length + 1;
            firsts[last as usize] = first;
        }
        let runs: Vec<(u32, u32)> = (0..).zip(firsts).filter(|&(_, first)| first != NONE).collect();
        let mut numbers = vec![NONE; size];
        (0..).zip(&runs).for_each(|(number, &(_, first))| numbers[first as usize] = number);
        let node = |(last, first): (u32, u32)| {
            let [one, other] = targets[last as usize];
            Node {
                targets: [numbers[one as usize], if one == other { NONE } else { numbers[other as usize] }],
                ring: ring[last as usize],
                may_start: may_start[first as usize],
                may_end: may_end[last as usize],
                components: [groups.leader(first), groups.leader(one)],
                first,
            }
        };
        let nodes = runs.into_iter().map(node).collect();
        (covered == size).then(|| Self { nodes, rings: shape.rings.len(), has_tree: shape.has_tree(), forced })
    }

    /// The one node that comes after no other.
    pub fn start(next: &[u32]) -> u32 {
        (0..).zip(next).fold(NONE, |start, (node, &next)| start ^ node ^ next)
    }

    /// The positions in order, given the node after each node of a solution, and [`NONE`] after the last.
    pub fn path(&self, next: &[u32]) -> Vec<u32> {
        run(next, Self::start(next)).flat_map(|node| run(&self.forced, self.nodes[node as usize].first)).collect()
    }
}

fn run(next: &[u32], first: u32) -> impl Iterator<Item = u32> {
    std::iter::successors(Some(first), |&at| Some(next[at as usize]).filter(|&to| to != NONE))
}
