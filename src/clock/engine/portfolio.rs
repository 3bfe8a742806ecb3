//! Structure, the sweep, the walk and the SAT engine take turns at one clock.
//!
//! Structure goes first, and most clocks are decided before anything else is built. Turns are measured in work, never
//! in time, so the same engine wins on every machine. Each is twice the last, so a clock costs a small multiple of what
//! its best engine would take alone.
//!
//! A clock that repeats every p positions is searched from p starts only, and each path is then rotated. Of
//! `1 2 1 2 1 2`, only the paths from `a` and `b` are sought, and their count is tripled.

use std::cell::{Cell, OnceCell};
use std::ops::ControlFlow;

use super::components;
use super::moves::{Gather, Moves, Visit, stop_if};
use super::reduced::{NONE, Reduced};
use super::sat::Sat;
use super::structure::{self, Shape};
use super::sweep::Sweep;
use super::turn::{Goal, Meter, Progress, Resumable, Turn};
use super::walk::Walk;
use crate::limit::Budget;
use crate::{BigUint, Limit};

/// With fewer rings, structure visits every path sooner than the SAT engine would.
const FEW_RINGS: usize = 8;
/// Each ring may double the work of structure. A random clock has fewer than this.
const MANY_RINGS: usize = 16;
/// With this many rings or more, structure finishes only by luck.
const TOO_MANY_RINGS: usize = 24;
/// More solutions than this would take days to visit.
const MOST_VISITED: u64 = 1_000_000_000_000;
const TOO_MANY: Limit = Limit::new("there are over 10^12 solutions, too many to visit one by one within any ‹timeout›");

/// The number of paths. It may stop once it has reached `enough`, unless that is `u64::MAX`.
pub(crate) fn count(moves: &Moves, enough: u64, budget: &Budget) -> Result<BigUint, Limit> {
    let Some(race) = Race::new(moves, budget)? else { return Ok(BigUint::ZERO) };
    let (mut count, most) = (0, enough.div_ceil(race.rotations()));
    let goal = if enough == u64::MAX { Goal::Count } else { Goal::Paths(most) };
    let winner = race.run(goal, &mut |_| {
        count += 1;
        stop_if(count == most)
    })?;
    Ok(winner.map_or(count.into(), |(engine, _)| engine.count()) * race.rotations())
}

/// Gives paths to `add` until it has had enough, which it must by the path numbered `most`. If another engine wins,
/// its paths replace those of structure.
pub(crate) fn gather(moves: &Moves, most: u64, budget: &Budget, add: Gather<'_>) -> Result<(), Limit> {
    let Some(race) = Race::new(moves, budget)? else { return Ok(()) };
    let (size, starts_afresh, mut in_time) = (moves.size() as u32, Cell::new(false), Ok(()));
    let mut add_rotated = |path: &dyn Fn() -> Vec<u32>| {
        add(starts_afresh.take(), path)?;
        (race.period as u32..size).step_by(race.period).try_for_each(|by| {
            in_time = budget.check_time();
            stop_if(in_time.is_err())?;
            add(false, &|| path().iter().map(|at| (at + by) % size).collect())
        })
    };
    if let Some((engine, reduced)) = race.run(Goal::Paths(most.div_ceil(race.rotations())), &mut add_rotated)? {
        if most > MOST_VISITED && engine.count() * race.rotations() > MOST_VISITED.into() {
            return Err(TOO_MANY);
        }
        starts_afresh.set(true);
        _ = engine.each_solution(&mut |next| budget.check_time().map(|()| add_rotated(&|| reduced.path(next))))?;
    }
    in_time
}

type Engine<'a> = Box<dyn Resumable + 'a>;

/// Runs structure, and pauses it for the turns of the other engines.
struct Race<'a> {
    shape: Shape,
    moves: &'a Moves,
    /// Only paths that start below this position are found.
    period: usize,
    budget: &'a Budget,
    /// The problem of the other engines, from the first pause on. It is none if that shows that there is no path.
    reduced: OnceCell<Result<Option<Reduced>, Limit>>,
}

impl<'a> Race<'a> {
    /// Sets up the race, unless the clock's shape alone shows that there is no path.
    fn new(moves: &'a Moves, budget: &'a Budget) -> Result<Option<Self>, Limit> {
        let Some(shape) = structure::analyse(moves, budget)? else { return Ok(None) };
        // No rotation takes the one tree to itself.
        let period = if shape.has_tree() { moves.size() } else { moves.period() };
        Ok(Some(Self { shape, moves, period, budget, reduced: OnceCell::new() }))
    }

    /// The paths that each one found stands for.
    fn rotations(&self) -> u64 {
        (self.moves.size() / self.period) as u64
    }

    /// Structure gives its paths to `visit`. If another engine finishes first, returns that one with its problem.
    fn run(&self, goal: Goal, visit: Visit<'_>) -> Result<Option<(Engine<'_>, &Reduced)>, Limit> {
        let (size, has_many_rings) = (self.moves.size() as u64, self.shape.rings.len() >= MANY_RINGS);
        // Structure's first turn for each position, and the turn of each other engine in eighths of structure's.
        // Hardly a random clock outlasts its first turn, but to visit all its paths takes longer than to find one.
        let (head_start, eighths) = match goal {
            _ if self.shape.rings.len() >= TOO_MANY_RINGS => (2, 64),
            _ if has_many_rings => (2, 4),
            Goal::Paths(1) => (64, 4),
            _ => (512, 1),
        };
        let held = structure::bytes(&self.shape) + size * Reduced::POSITION_BYTES;
        let (mut others, mut winner) = (None, None);
        let mut pause = |work: u64| {
            self.budget.check_memory(held)?;
            let Some(reduced) = self.reduced.get_or_init(|| self.reduce()).as_ref().map_err(|&limit| limit)? else {
                return Ok(ControlFlow::Break(()));
            };
            let others = others.get_or_insert_with(|| Others::new(reduced, goal, has_many_rings));
            let turn = Turn { work: work * eighths / 8, budget: self.budget, held };
            winner = others.take_turns(turn)?.map(|engine| (engine, reduced));
            Ok(if winner.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(2 * work) })
        };
        let mut meter = Meter::new(self.budget, size * head_start, &mut pause);
        structure::search(&self.shape, self.period, &mut meter, visit)?;
        Ok(winner)
    }

    /// Reduces the clock, unless two nodes prove to be apart, as in many regular clocks after their forced moves.
    fn reduce(&self) -> Result<Option<Reduced>, Limit> {
        let Some(reduced) = Reduced::new(self.moves, &self.shape, self.period) else { return Ok(None) };
        let targets =
            reduced.nodes.iter().map(|node| node.targets.map(|to| if to == NONE { node.targets[0] } else { to }));
        Ok(components::apart(&Moves(targets.collect()), self.budget)?.is_none().then_some(reduced))
    }
}

#[derive(Clone, Copy)]
enum Kind {
    Sweep,
    Walk,
    Sat,
}

struct Others<'a> {
    clock: &'a Reduced,
    goal: Goal,
    /// The engines that are not built yet, each with the bytes that it begins with.
    waiting: Vec<(Kind, u64)>,
    running: Vec<Engine<'a>>,
}

impl<'a> Others<'a> {
    fn new(clock: &'a Reduced, goal: Goal, has_many_rings: bool) -> Self {
        let nodes = &clock.nodes;
        let walk = (has_many_rings && goal == Goal::Paths(1)).then(|| (Kind::Walk, Walk::bytes_to_begin(nodes)));
        let sweep = Some((Kind::Sweep, Sweep::bytes_to_begin(nodes)));
        let sat = (goal == Goal::Paths(1) || clock.rings >= FEW_RINGS).then(|| (Kind::Sat, Sat::bytes_to_begin(nodes)));
        Self { clock, goal, waiting: [walk, sweep, sat].into_iter().flatten().collect(), running: Vec::new() }
    }

    fn bytes(&self) -> u64 {
        self.running.iter().map(|engine| engine.bytes()).sum()
    }

    /// Gives each its turn, and returns the first to finish.
    fn take_turns(&mut self, turn: Turn<'_>) -> Result<Option<Engine<'a>>, Limit> {
        // An engine is built once its turn is long enough to pay for that.
        while let Some(at) = self.waiting.iter().position(|&(_, bytes)| bytes <= 4 * turn.work) {
            let (kind, bytes) = self.waiting.remove(at);
            turn.check(self.bytes() + bytes)?;
            self.running.extend(match kind {
                Kind::Sweep => Sweep::new(&self.clock.nodes, self.goal).map(|sweep| Box::new(sweep) as Engine<'a>),
                Kind::Walk => Walk::new(self.clock).map(|walk| Box::new(walk) as Engine<'a>),
                Kind::Sat => Some(Box::new(Sat::new(self.clock, self.goal, turn.budget)?) as Engine<'a>),
            });
        }
        for _ in 0..self.running.len() {
            let mut engine = self.running.remove(0);
            match engine.advance(Turn { held: turn.held + self.bytes(), ..turn })? {
                Progress::Paused => self.running.push(engine),
                Progress::Finished => return Ok(Some(engine)),
                Progress::GaveUp => {}
            }
        }
        Ok(None)
    }
}
