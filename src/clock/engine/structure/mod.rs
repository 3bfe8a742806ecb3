//! Solves a clock of any size by finding the few choices that it leaves.
//!
//! Draw each position as an *edge* between its two targets: N edges on N *vertices*. A solution drops one edge, its
//! end, and points every other at one of its vertices, so that each vertex but the start is pointed at once.
//!
//! - A component that is a tree must hold the start, so there is at most one. Another then has two cycles, and the end
//!   is in its core. With no tree, every component has one cycle, and the end lies between the start and its cycle,
//!   or on that cycle.
//! - In any other component, the edges outside the cycle point away from it, and the cycle is a *ring* that may run
//!   either way.
//!
//! That leaves the start, the end and a direction for each ring, to be chosen so that no moves close a loop. A random
//! clock has about ln N rings. Up to 64 positions, `cuckoo` walks through these choices. Above that, the options for the
//! start and the end are halved in turn, and only the two ends of each piece of path are kept, so forced runs cost nothing.
//!
//! In `2 2 1 1 3 2`, position `a` leads to `c` or `e`, so its edge joins those two. With vertices in capitals:
//!
//! ```text
//!             .-a-.         .--. .-c-.
//!   A        C     E        e   B     D--b--F
//!             '-d-'         '--' '-f-'
//! ```
//!
//! No edge meets `A`, so that is the tree and the start. The edges `a` and `d` are a ring. The last component has two
//! cycles, the loop `e` and the pair `c` and `f`: one of those three is the end, and `b` points away from them at `F`.

mod choices;
pub(crate) mod cuckoo;
mod fragments;
mod links;
mod matching;
mod shape;

use std::cell::Cell;
use std::ops::ControlFlow;

use self::choices::{Choice, Problem};
pub(crate) use self::fragments::Fragments;
use self::shape::{Chain, Span};
pub(crate) use self::shape::{Shape, Step};
use super::groups::Groups;
use super::moves::{Moves, Visit};
use super::turn::{Meter, Searched};
use crate::Limit;
use crate::limit::Budget;

/// What the tables hold for each position, with the moves and a path.
const POSITION_BYTES: u64 = 56;
/// What is added for each position at which the path may start, and for each edge of a cycle.
const CHOICE_BYTES: u64 = 112;

/// The clock's shape, or none if the shape alone shows that there is no path.
pub(crate) fn analyse(moves: &Moves, budget: &Budget) -> Result<Option<Shape>, Limit> {
    budget.check_memory(moves.size() as u64 * POSITION_BYTES)?;
    let Some(shape) = Shape::of(moves) else { return Ok(None) };
    budget.check_time()?;
    budget.check_memory(bytes(&shape))?;
    Ok((shape.has_tree() || is_connected(moves)).then_some(shape))
}

/// What a search holds.
pub(crate) fn bytes(shape: &Shape) -> u64 {
    let starts = if shape.has_tree() { shape.tree.len() } else { shape.size() };
    shape.size() as u64 * POSITION_BYTES + (starts + shape.core_size()) as u64 * CHOICE_BYTES
}

/// Visits every path once, in no useful order, unless `meter` stops it. With no tree, it keeps to the starts below
/// `period`.
pub(crate) fn search(shape: &Shape, period: usize, meter: &mut Meter<'_>, visit: Visit<'_>) -> Result<(), Limit> {
    let (mut solver, fragments) = (Solver { shape, period, visit }, &mut Fragments::new(shape.size()));
    if shape.has_tree() { solver.with_tree(fragments, meter) } else { solver.without_tree(fragments, meter) }.map(drop)
}

/// Regular clocks often fall apart, and would be tried from every start.
fn is_connected(moves: &Moves) -> bool {
    let mut groups = Groups::new(moves.size());
    let pairs = (0..).zip(&moves.0).flat_map(|(from, targets)| targets.map(|to| (from, to)));
    pairs.filter(|&(from, to)| groups.join(from, to)).count() == moves.size() - 1
}

struct Solver<'a, 'v> {
    shape: &'a Shape,
    period: usize,
    visit: Visit<'v>,
}

impl Solver<'_, '_> {
    fn with_tree(&mut self, fragments: &mut Fragments, meter: &mut Meter<'_>) -> Searched {
        let shape = self.shape;
        let mut forced = shape.hanging_outside_tree().chain(shape.loops.iter().copied());
        if !forced.all(|step| fragments.link(step.edge, step.ahead)) {
            return Ok(ControlFlow::Continue(()));
        }
        let starts = shape.starts();
        let mut start = Choice::new(starts.vertices.len());
        for (step, below) in starts.hanging() {
            start.add(step.edge, step.behind, below);
            start.add_outside(step.edge, step.ahead, below);
        }
        let rings: Vec<&Chain> = shape.rings.iter().collect();
        self.each_end(fragments, meter, &start, &shape.kernel, &rings)
    }

    /// The start is chosen first, since the edges that may be the end depend on it.
    fn without_tree(&mut self, fragments: &mut Fragments, meter: &mut Meter<'_>) -> Searched {
        let shape = self.shape;
        let starts = shape.starts();
        let mut start = Choice::new(starts.vertices.len());
        starts.hanging().for_each(|(step, below)| start.add_outside(step.edge, step.ahead, below));
        shape.loops.iter().for_each(|step| start.add_outside(step.edge, step.ahead, starts.below(step.ahead)));
        let problem = Problem { choices: [&start, &Choice::new(1)], rings: &[], is_whole: false };
        problem.search(fragments, meter, &mut |fragments, meter, [chosen, _]| {
            let start = starts.vertices[chosen as usize];
            if start as usize >= self.period {
                return Ok(ControlFlow::Continue(()));
            }
            let stem: Chain = shape.steps_up(start).collect();
            let foot = stem.last().map_or(start, |step| step.ahead);
            meter.spend(stem.len() + shape.core_size());
            let (own, cycle) = shape.cycle_at(foot);
            let others = shape.rings.iter().enumerate().filter(|&(number, _)| Some(number) != own);
            let rings: Vec<&Chain> = others.map(|(_, ring)| ring).collect();
            self.each_end(fragments, meter, &Choice::new(1), &[stem, cycle], &rings)
        })
    }

    /// Tries the end in each chain of the `kernel`, which is the core of the component with an edge too many.
    fn each_end(
        &mut self,
        fragments: &mut Fragments,
        meter: &mut Meter<'_>,
        start: &Choice,
        kernel: &[Chain],
        rings: &[&Chain],
    ) -> Searched {
        let mark = fragments.mark();
        for (number, chain) in kernel.iter().enumerate().filter(|(_, chain)| !chain.is_empty()) {
            // The edges of the chain point at the gap that its dropped edge leaves.
            let mut end = Choice::new(chain.len());
            for (at, step) in (0..).zip(chain) {
                end.add(step.edge, step.ahead, Span { from: at + 1, to: chain.len() as u32 });
                end.add(step.edge, step.behind, Span { from: 0, to: at });
            }
            let others = kernel.iter().enumerate().filter(|&(other, chain)| other != number && !chain.is_empty());
            let (closed, open): (Vec<&Chain>, Vec<_>) = others.map(|(_, chain)| chain).partition(|c| is_closed(c));
            let (mut forced, mut joined) = (Chain::new(), Chain::new());
            match open[..] {
                [one, other] => joined.extend(one.iter().copied().chain(leading_to(other, one[0].behind))),
                [bridge] => forced = leading_to(bridge, chain[0].behind),
                _ => {}
            }
            let mut rings = rings.to_vec();
            for ring in closed.into_iter().chain([&joined]) {
                match ring.len() {
                    0 | 1 => forced.extend(ring),
                    length => rings.insert(rings.partition_point(|other| other.len() >= length), ring),
                }
            }
            if forced.iter().all(|step| fragments.link(step.edge, step.ahead)) {
                let problem = Problem { choices: [start, &end], rings: &rings, is_whole: true };
                if problem.search(fragments, meter, &mut |found, meter, _| Ok(self.report(found, meter)))?.is_break() {
                    return Ok(ControlFlow::Break(()));
                }
            }
            fragments.undo(mark);
        }
        Ok(ControlFlow::Continue(()))
    }

    fn report(&mut self, found: &Fragments, meter: &mut Meter<'_>) -> ControlFlow<()> {
        let (size, written) = (self.shape.size(), Cell::new(0));
        (self.visit)(&|| {
            written.set(size);
            found.path()
        })?;
        meter.spend(written.get());
        ControlFlow::Continue(())
    }
}

fn is_closed(chain: &[Step]) -> bool {
    chain[0].behind == chain[chain.len() - 1].ahead
}

/// An open chain, turned if need be so that it ends at `vertex`.
fn leading_to(chain: &[Step], vertex: u32) -> Chain {
    match chain[0].behind == vertex {
        true => chain.iter().rev().map(|step| Step { behind: step.ahead, ahead: step.behind, ..*step }).collect(),
        false => chain.to_vec(),
    }
}
