//! Watches the moves that the SAT solver makes, and answers each loop with a clause: the path leaves these nodes
//! somewhere, or ends among them.

use std::cell::Cell;

use batsat::{Lit, Theory, TheoryArg, lbool};

use super::encoding::Exits;
use crate::clock::engine::reduced::{NONE, Reduced};
use crate::clock::engine::structure::Fragments;

/// The work of one variable that the solver sets.
const LITERAL_WORK: u64 = 16;

pub(super) struct Loops<'a> {
    clock: &'a Reduced,
    /// Whether each ring has an odd number of nodes.
    is_odd: Vec<bool>,
    /// The work at which the parity is next worth a test.
    next_parity: u64,
    pub exits: Vec<Exits>,
    /// The moves that each literal makes.
    moves: Vec<smallvec::SmallVec<[[u32; 2]; 2]>>,
    fragments: Fragments,
    /// For each node that has moved, the next.
    next: Vec<u32>,
    /// The literals of the solver's trail that have been seen.
    seen: usize,
    /// `seen` and the mark of the fragments, as each decision found them.
    levels: Vec<(usize, usize)>,
    /// Whether each variable was set before any decision.
    is_fixed: Vec<bool>,
    is_on_loop: Vec<bool>,
    /// Whether a loop was found that nothing can open.
    pub is_refuted: bool,
    pub work: std::rc::Rc<Cell<u64>>,
}

impl<'a> Loops<'a> {
    pub fn new(clock: &'a Reduced, exits: Vec<Exits>, variables: usize) -> Self {
        let mut moves = vec![smallvec::SmallVec::new(); 2 * variables];
        for (from, exits) in (0..).zip(&exits) {
            for exit in exits.iter().filter(|exit| exit.to != NONE) {
                moves[exit.is_taken.idx() as usize].push([from, exit.to]);
            }
        }
        let (size, mut is_odd) = (exits.len(), vec![false; clock.rings]);
        clock.nodes.iter().filter(|node| node.ring != NONE).for_each(|node| is_odd[node.ring as usize] ^= true);
        Self {
            clock,
            is_odd,
            next_parity: 0,
            exits,
            moves,
            fragments: Fragments::new(size),
            next: vec![NONE; size],
            seen: 0,
            levels: Vec::new(),
            is_fixed: vec![false; variables],
            is_on_loop: vec![false; size],
            is_refuted: false,
            work: Default::default(),
        }
    }

    /// Tests the parity so seldom that this costs a small part of the work.
    fn wrong_parity(&mut self, solver: &TheoryArg) -> Option<Vec<Lit>> {
        (self.work.get() >= self.next_parity).then_some(())?;
        let clause = self.parity_clause(solver);
        if clause.is_none() {
            self.next_parity = self.work.get() + 2 * LITERAL_WORK * self.exits.len() as u64;
        }
        clause
    }

    /// Refutes by parity what clauses about loops would refute only one setting of the rings at a time.
    ///
    /// Join the end to the start, and the moves are a permutation, which must be one cycle. Turning a ring of k nodes
    /// multiplies it by a k-cycle. For odd k that changes the number of cycles by an even amount. So once the start,
    /// the end and the even rings are chosen, an even number of cycles stays even however the odd rings run.
    ///
    /// The clause says that some choice must change, if every choice that bears on the parity is made and it is wrong.
    fn parity_clause(&self, solver: &TheoryArg) -> Option<Vec<Lit>> {
        let holds = |literal: Lit| solver.value(literal.var()) ^ !literal.sign() == lbool::TRUE;
        let end =
            self.exits.iter().position(|exits| exits.iter().any(|exit| exit.to == NONE && holds(exit.is_taken)))?;
        let (mut clause, mut next) = (Vec::new(), Vec::with_capacity(self.exits.len()));
        for (node, exits) in self.clock.nodes.iter().zip(&self.exits) {
            let matters = node.components[1] == self.clock.nodes[end].components[1]
                || self.is_odd.get(node.ring as usize).map_or(self.clock.has_tree, |is_odd| !is_odd);
            let exit = if matters { exits.iter().find(|exit| holds(exit.is_taken))? } else { &exits[0] };
            clause.extend(matters.then_some(!exit.is_taken));
            next.push(exit.to);
        }
        next[end] = Reduced::start(&next);
        let mut cycles = 0;
        for first in 0..next.len() {
            cycles += usize::from(next[first] != NONE);
            let mut at = first;
            while next[at] != NONE {
                at = std::mem::replace(&mut next[at], NONE) as usize;
            }
        }
        cycles.is_multiple_of(2).then_some(clause)
    }

    /// The clause for the loop through `first`. Each of its literals is false now.
    fn cut(&mut self, first: u32) -> Vec<Lit> {
        let nodes = std::iter::successors(Some(first), |&at| Some(self.next[at as usize]).filter(|&to| to != first));
        nodes.clone().for_each(|at| self.is_on_loop[at as usize] = true);
        let exits = nodes.clone().flat_map(|at| &self.exits[at as usize]);
        let leaving = exits.filter(|exit| self.is_on_loop.get(exit.to as usize) != Some(&true));
        let clause = leaving.map(|exit| exit.is_taken).collect();
        nodes.for_each(|at| self.is_on_loop[at as usize] = false);
        clause
    }
}

impl Theory for Loops<'_> {
    fn partial_check(&mut self, solver: &mut TheoryArg) {
        if self.levels.is_empty() {
            solver.model()[self.seen..].iter().for_each(|lit| self.is_fixed[lit.var().idx() as usize] = true);
        }
        let mut work = (solver.model().len() - self.seen) as u64 * LITERAL_WORK;
        while let Some(&literal) = solver.model().get(self.seen).filter(|_| !self.is_refuted) {
            let moves = &self.moves[literal.idx() as usize];
            work += moves.len() as u64;
            self.seen += 1;
            let closing = moves.iter().find(|&&[from, to]| {
                self.next[from as usize] = to;
                !self.fragments.link(from, to)
            });
            if let Some(&[from, _]) = closing {
                let mut clause = self.wrong_parity(solver).unwrap_or_else(|| self.cut(from));
                clause.retain(|literal| !self.is_fixed[literal.var().idx() as usize]);
                work += clause.len() as u64 * LITERAL_WORK;
                // The solver takes no empty clause, nor one of a single literal that is false for good.
                match clause.is_empty() {
                    true => self.is_refuted = true,
                    false => solver.raise_conflict(&clause, false),
                }
                break;
            }
        }
        self.work.set(if self.is_refuted { u64::MAX } else { self.work.get().saturating_add(work) });
    }

    fn final_check(&mut self, solver: &mut TheoryArg) {
        self.partial_check(solver);
    }

    fn create_level(&mut self) {
        self.levels.push((self.seen, self.fragments.mark()));
    }

    fn pop_levels(&mut self, count: usize) {
        if let Some((seen, mark)) = self.levels.drain(self.levels.len() - count..).next() {
            self.seen = seen;
            self.fragments.undo(mark);
        }
    }

    fn n_levels(&self) -> usize {
        self.levels.len()
    }

    fn explain_propagation(&mut self, _: Lit) -> &[Lit] {
        unreachable!("loops raise conflicts, and set no variable")
    }
}
