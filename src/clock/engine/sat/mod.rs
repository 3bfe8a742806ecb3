//! Hands the choices of a clock to a SAT solver, which learns from each loop that they close.
//!
//! A regular clock has many rings, and a short loop depends on few of them. Plain search meets that loop again under
//! every setting of the others. Here a ring is one variable, and a loop through rings x and y gives the clause "x or y
//! runs the other way", which rules out all those settings at once.

mod encoding;
mod loops;

use std::cell::Cell;
use std::ops::ControlFlow;
use std::rc::Rc;

use batsat::{Callbacks, ClauseKind, Lit, Solver, SolverInterface, SolverOpts, lbool};

use self::loops::Loops;
use super::reduced::{Node, Reduced};
use super::turn::{Goal, Progress, Resumable, Searched, Turn};
use crate::limit::Budget;
use crate::{BigUint, Limit};

/// The variables of a node with their clauses, where it may be the start and the end.
const NODE_BYTES: u64 = 1536;
const WORK_BETWEEN_CHECKS: u64 = 1 << 14;

/// Tells the solver when its turn is over. Once it has said so it must go on saying so, until the solver returns.
struct Stopper {
    work: Rc<Cell<u64>>,
    most_work: u64,
    next_check: Cell<u64>,
    budget: Budget,
    other_bytes: u64,
    clause_bytes: u64,
    limit: Cell<Option<Limit>>,
}

/// The memory that `clause` takes, with its two watchers and room for the store to double.
fn bytes_of(clause: &[Lit]) -> u64 {
    48 + 8 * clause.len() as u64
}

impl Callbacks for Stopper {
    fn on_new_clause(&mut self, clause: &[Lit], _: ClauseKind) {
        self.clause_bytes += bytes_of(clause);
    }

    fn on_delete_clause(&mut self, clause: &[Lit]) {
        self.clause_bytes = self.clause_bytes.saturating_sub(bytes_of(clause));
    }

    fn stop(&self) -> bool {
        if self.work.get() >= self.next_check.get() {
            self.next_check.set(self.work.get().saturating_add(WORK_BETWEEN_CHECKS));
            let checked = self.budget.check_memory(self.other_bytes + self.clause_bytes).and(self.budget.check_time());
            self.limit.set(self.limit.get().or(checked.err()));
        }
        self.work.get() >= self.most_work || self.limit.get().is_some()
    }
}

pub(crate) struct Sat<'a> {
    solver: Solver<Stopper>,
    loops: Loops<'a>,
    goal: Goal,
    count: u64,
    /// The solutions that were found for [`Goal::Paths`], one after another.
    solutions: Vec<u32>,
}

impl<'a> Sat<'a> {
    pub fn bytes_to_begin(nodes: &[Node]) -> u64 {
        nodes.iter().map(|node| if node.may_end || node.may_start { NODE_BYTES } else { NODE_BYTES / 4 }).sum()
    }

    pub fn new(clock: &'a Reduced, goal: Goal, budget: &Budget) -> Result<Self, Limit> {
        let stopper = Stopper {
            work: Rc::default(),
            most_work: 0,
            next_check: Cell::new(0),
            budget: budget.clone(),
            other_bytes: 0,
            clause_bytes: Self::bytes_to_begin(&clock.nodes),
            limit: Cell::new(None),
        };
        let mut solver = Solver::new(SolverOpts { min_learnts_lim: 1000, ..SolverOpts::default() }, stopper);
        let loops = Loops::new(clock, encoding::encode(clock, &mut solver, budget)?, solver.num_vars() as usize);
        solver.cb_mut().work = Rc::clone(&loops.work);
        Ok(Self { solver, loops, goal, count: 0, solutions: Vec::new() })
    }

    /// Keeps the solver's model, and rules it out from then on.
    fn take_solution(&mut self) {
        let exits = self.loops.exits.iter().flatten();
        let taken: Vec<_> = exits.filter(|exit| self.solver.value_lit(exit.is_taken) == lbool::TRUE).collect();
        self.count += 1;
        if self.goal != Goal::Count {
            self.solutions.extend(taken.iter().map(|exit| exit.to));
        }
        let mut clause = taken.iter().map(|exit| !exit.is_taken).collect();
        self.solver.add_clause_reuse(&mut clause);
        self.solver.cb_mut().clause_bytes += bytes_of(&clause);
    }
}

impl Resumable for Sat<'_> {
    fn advance(&mut self, turn: Turn<'_>) -> Result<Progress, Limit> {
        self.solver.cb_mut().budget = turn.budget.clone();
        self.solver.cb_mut().most_work = self.loops.work.get().saturating_add(turn.work);
        while self.goal != Goal::Paths(self.count) {
            self.solver.cb_mut().other_bytes = turn.held + 4 * self.solutions.capacity() as u64;
            let is_satisfied = self.solver.solve_limited_th(&mut self.loops, &[]);
            if self.loops.is_refuted || is_satisfied == lbool::FALSE {
                break;
            } else if is_satisfied != lbool::TRUE {
                return self.solver.cb().limit.get().map_or(Ok(Progress::Paused), Err);
            }
            self.take_solution();
        }
        Ok(Progress::Finished)
    }

    fn bytes(&self) -> u64 {
        self.solver.cb().clause_bytes + 4 * self.solutions.capacity() as u64
    }

    fn count(&self) -> BigUint {
        self.count.into()
    }

    fn each_solution(&self, visit: &mut dyn FnMut(&[u32]) -> Searched) -> Searched {
        for next in self.solutions.chunks(self.loops.exits.len()) {
            if visit(next)?.is_break() {
                return Ok(ControlFlow::Break(()));
            }
        }
        Ok(ControlFlow::Continue(()))
    }
}
