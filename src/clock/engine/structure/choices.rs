//! Searches the start, the end and the directions of the rings by halving.
//!
//! The options of a choice are numbered so that each move is made for a span of them. Halving the options that are
//! left settles every move whose span covers that half, so a loop rules out many options at once: on a chain of
//! eight edges, "the end is among the last four" already points the first four ahead. The step that
//! settles most moves always comes first, and so the steps that are repeated most often cost next to nothing.

use std::ops::{ControlFlow, Range};

use super::fragments::Fragments;
use super::shape::{Chain, Span};
use crate::clock::engine::turn::{Meter, Searched};

/// A fruitless half must cost this many times a test of connection, before the other half is given one.
const PATIENCE: u64 = 64;

#[derive(Clone, Copy)]
struct Move {
    from: u32,
    to: u32,
    options: Span,
}

pub(super) struct Choice {
    options: u32,
    moves: Vec<Move>,
}

impl Choice {
    pub fn new(options: usize) -> Self {
        Self { options: options as u32, moves: Vec::new() }
    }

    /// Adds a move that is made for these options.
    pub fn add(&mut self, from: u32, to: u32, options: Span) {
        if options.from < options.to {
            self.moves.push(Move { from, to, options });
        }
    }

    /// Adds a move that is made for all options but these.
    pub fn add_outside(&mut self, from: u32, to: u32, options: Span) {
        self.add(from, to, Span { from: 0, to: options.from });
        self.add(from, to, Span { from: options.to, to: self.options });
    }
}

pub(super) struct Problem<'a> {
    pub choices: [&'a Choice; 2],
    /// Longest first, and none of one edge.
    pub rings: &'a [&'a Chain],
    /// Whether these settle every move, so that what cannot join the fragments may be given up.
    pub is_whole: bool,
}

/// What is left of a choice.
#[derive(Clone)]
struct Open {
    options: Span,
    /// Where the choice's unsettled moves lie in the search's stack of moves.
    moves: Range<usize>,
}

#[derive(Clone)]
struct Node {
    choices: [Open; 2],
    next_ring: usize,
    /// The moves that the rings from `next_ring` on will make.
    ring_moves: usize,
    halves_tried: u8,
    fragments_mark: usize,
    moves_mark: usize,
    work_before: u64,
}

impl Problem<'_> {
    /// Calls `found` with the two options chosen, for each way to settle everything without closing a loop.
    pub fn search(
        &self,
        fragments: &mut Fragments,
        meter: &mut Meter<'_>,
        found: &mut dyn FnMut(&mut Fragments, &mut Meter<'_>, [u32; 2]) -> Searched,
    ) -> Searched {
        let mut moves = Vec::with_capacity(3 * self.choices.iter().map(|choice| choice.moves.len()).sum::<usize>());
        let choices = self.choices.map(|choice| {
            let first = moves.len();
            moves.extend(&choice.moves);
            Open { options: Span { from: 0, to: choice.options }, moves: first..moves.len() }
        });
        let ring_moves = self.rings.iter().map(|ring| ring.len()).sum();
        let root = Node {
            choices,
            next_ring: 0,
            ring_moves,
            halves_tried: 0,
            fragments_mark: 0,
            moves_mark: 0,
            work_before: 0,
        };
        let (mut stack, mut entered) = (Vec::new(), Some(root));
        meter.spend(moves.len() + self.rings.len());
        loop {
            if let Some(node) = entered.take() {
                if node.next_ring < self.rings.len() || node.choices.iter().any(Open::is_open) {
                    let (fragments_mark, moves_mark) = (fragments.mark(), moves.len());
                    stack.push(Node { halves_tried: 0, fragments_mark, moves_mark, work_before: meter.work(), ..node });
                } else if found(fragments, meter, node.choices.map(|choice| choice.options.from))?.is_break() {
                    return Ok(ControlFlow::Break(()));
                }
            }
            let Some(node) = stack.last_mut() else { return Ok(ControlFlow::Continue(())) };
            fragments.undo(node.fragments_mark);
            moves.truncate(node.moves_mark);
            if node.halves_tried == 2 || self.is_hopeless(node, meter.work(), &moves, fragments) {
                stack.pop();
                continue;
            }
            if meter.check()?.is_break() {
                return Ok(ControlFlow::Break(()));
            }
            node.halves_tried += 1;
            let (mut child, second) = (node.clone(), node.halves_tried == 2);
            let weights = [child.choices[0].weight(), child.choices[1].weight()];
            let heavier = usize::from(weights[1] > weights[0]);
            let is_free_of_loops = match self.rings.get(child.next_ring) {
                Some(ring) if 2 * ring.len() >= weights[heavier] => {
                    (child.next_ring, child.ring_moves) = (child.next_ring + 1, child.ring_moves - ring.len());
                    meter.spend(ring.len());
                    ring.iter().all(|step| fragments.link(step.edge, if second { step.behind } else { step.ahead }))
                }
                _ => {
                    meter.spend(weights[heavier]);
                    child.choices[heavier].halve(second, &mut moves, fragments)
                }
            };
            entered = is_free_of_loops.then_some(child);
        }
    }

    /// Avoiding loops can cut the clock in two, which in a regular clock would show only after very many steps.
    #[inline]
    fn is_hopeless(&self, node: &Node, work: u64, moves: &[Move], fragments: &mut Fragments) -> bool {
        let cost = node.ring_moves + node.choices[0].moves.len() + node.choices[1].moves.len();
        if !self.is_whole || work - node.work_before <= PATIENCE * cost as u64 {
            return false;
        }
        let of_choices = node.choices.iter().flat_map(|choice| &moves[choice.moves.clone()]).map(|m| [m.from, m.to]);
        let steps = self.rings[node.next_ring..].iter().copied().flatten();
        !fragments
            .may_join(of_choices.chain(steps.flat_map(|step| [[step.edge, step.ahead], [step.edge, step.behind]])))
    }
}

impl Open {
    #[inline]
    fn is_open(&self) -> bool {
        self.options.to - self.options.from > 1
    }

    #[inline]
    fn weight(&self) -> usize {
        self.moves.len() + usize::from(self.is_open())
    }

    /// Keeps one half of the options, and makes the moves that this settles. False if one of them closes a loop.
    #[inline]
    fn halve(&mut self, second: bool, moves: &mut Vec<Move>, fragments: &mut Fragments) -> bool {
        let middle = self.options.from.midpoint(self.options.to);
        *(if second { &mut self.options.from } else { &mut self.options.to }) = middle;
        let (kept, first) = (self.options, moves.len());
        for at in self.moves.clone() {
            let Move { from, to, options } = moves[at];
            if options.from <= kept.from && kept.to <= options.to {
                if !fragments.link(from, to) {
                    return false;
                }
            } else if options.from < kept.to && kept.from < options.to {
                moves.push(moves[at]);
            }
        }
        self.moves = first..moves.len();
        true
    }
}
