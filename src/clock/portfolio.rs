//! What `auto` does with a large clock: the structure engine, the sweep and the SAT engine take turns.
//!
//! Structure goes first, and most clocks are decided before anything else is built. Turns are measured in work, never
//! in time, so the same engine wins on every machine. Each is twice the last, so a clock costs a small multiple of what
//! its best engine would take alone.
//!
//! A clock that repeats every p positions is searched from p starts only, and each path is then turned round the dial.

use std::cell::OnceCell;
use std::ops::ControlFlow;

use super::components;
use super::moves::{Moves, Visit};
use super::reduced::{NONE, Reduced};
use super::sat::Sat;
use super::structure::{self, Meter, Shape};
use super::sweep::Sweep;
use super::turn::{Goal, Progress, Resumable, Turn};
use crate::limit::Budget;
use crate::{BigUint, Limit};

/// Each ring may double the work of structure. A random clock has fewer than this.
const MANY_RINGS: usize = 16;
/// Structure's first turn for each position: with few rings, and with many.
const HEAD_START: [u64; 2] = [256, 2];
/// The turn of each other engine, in eighths of structure's.
const SHARE: [u64; 2] = [1, 128];
/// More solutions than this would take days to visit.
const MOST_VISITED: u64 = 1 << 40;
const TOO_MANY: Limit =
    Limit::new("there are over a trillion solutions, too many to visit one by one in any ‹timeout›");

/// The number of paths. It may stop counting once it has reached `enough`.
pub(super) fn count(moves: &Moves, enough: u64, budget: &Budget) -> Result<BigUint, Limit> {
    let Some(race) = Race::new(moves, budget)? else { return Ok(BigUint::ZERO) };
    let (mut count, turns) = (0u64, race.turns());
    let mut visit = |_: &dyn Fn() -> Vec<u32>| {
        count += 1;
        if count.saturating_mul(turns) >= enough { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let goal = if enough == u64::MAX { Goal::Count } else { Goal::Paths(enough.div_ceil(turns)) };
    let counted =
        race.run(goal, &mut visit, |winner| Ok(winner.map_or(BigUint::ZERO, |(engine, _)| engine.count())))?;
    Ok(counted.unwrap_or(count.into()) * turns)
}

/// Adds paths to a `T` until `add` has had enough, which it must by the path numbered `most`. If another engine wins,
/// what structure had added is dropped.
pub(super) fn gather<T: Default>(
    moves: &Moves,
    most: u64,
    budget: &Budget,
    mut add: impl FnMut(&mut T, &dyn Fn() -> Vec<u32>) -> ControlFlow<()>,
) -> Result<T, Limit> {
    let Some(race) = Race::new(moves, budget)? else { return Ok(T::default()) };
    let (size, turns, mut found, mut limit) = (moves.size() as u32, race.turns(), T::default(), Ok(()));
    let mut add_turned = |found: &mut T, path: &dyn Fn() -> Vec<u32>| {
        add(found, path)?;
        (race.period as u32..size).step_by(race.period).try_for_each(|turn| {
            limit = budget.check_time();
            limit.map_or(ControlFlow::Break(()), |()| {
                add(found, &|| path().iter().map(|at| (at + turn) % size).collect())
            })
        })
    };
    let add_turned = std::cell::RefCell::new(&mut add_turned);
    let anew =
        race.run(Goal::Paths(most.div_ceil(turns)), &mut |path| add_turned.borrow_mut()(&mut found, path), |winner| {
            let mut anew = T::default();
            let Some((engine, reduced)) = winner else { return Ok(anew) };
            if most > MOST_VISITED && engine.count() * turns > MOST_VISITED.into() {
                return Err(TOO_MANY);
            }
            let mut visit =
                |next: &[u32]| budget.check_time().map(|()| add_turned.borrow_mut()(&mut anew, &|| reduced.path(next)));
            engine.each_solution(&mut visit).map(drop)?;
            Ok(anew)
        })?;
    limit.map(|()| anew.unwrap_or(found))
}

struct Race<'a> {
    shape: Shape,
    moves: &'a Moves,
    period: usize,
    budget: &'a Budget,
}

/// The engine that finished, with its problem. None if the reduction showed that there is no path.
type Winner<'a> = Option<(&'a dyn Resumable, &'a Reduced)>;

impl<'a> Race<'a> {
    fn new(moves: &'a Moves, budget: &'a Budget) -> Result<Option<Self>, Limit> {
        // No turn of the dial takes the one tree to itself.
        let period = |shape: &Shape| if shape.has_tree() { moves.size() } else { moves.period() };
        Ok(structure::analyse(moves, budget)?.map(|shape| Self { period: period(&shape), shape, moves, budget }))
    }

    /// The paths that each one found stands for.
    fn turns(&self) -> u64 {
        (self.moves.size() / self.period) as u64
    }

    /// Structure gives its paths to `visit`. If another engine finishes first, returns what `read` makes of that.
    fn run<R>(
        &self,
        goal: Goal,
        visit: Visit<'_>,
        read: impl FnOnce(Winner<'_>) -> Result<R, Limit>,
    ) -> Result<Option<R>, Limit> {
        let (size, is_regular) = (self.moves.size() as u64, usize::from(self.shape.rings.len() >= MANY_RINGS));
        let held = structure::bytes(&self.shape) + size * Reduced::POSITION_BYTES;
        let (reduced, mut others, mut winner) = (OnceCell::new(), None, None);
        let mut pause = |work: u64| {
            self.budget.check_memory(held)?;
            let Some(reduced) = reduced.get_or_init(|| self.reduce()).as_ref().map_err(|&limit| limit)? else {
                winner = Some(None);
                return Ok(ControlFlow::Break(()));
            };
            let turn = Turn { work: work * SHARE[is_regular] / 8, budget: self.budget, held };
            winner = others
                .get_or_insert_with(|| Others::new(reduced, goal))
                .take_turns(turn)?
                .map(|won| Some((won, reduced)));
            Ok(if winner.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(2 * work) })
        };
        let mut meter = Meter::new(self.budget, size * HEAD_START[is_regular], &mut pause);
        structure::search(&self.shape, self.period, &mut meter, visit)?;
        winner.map(|won| read(won.as_ref().map(|(engine, reduced)| (&**engine, *reduced)))).transpose()
    }

    /// None if two of the nodes are apart, as regular clocks often have once their forced moves are made.
    fn reduce(&self) -> Result<Option<Reduced>, Limit> {
        let Some(reduced) = Reduced::new(self.moves, &self.shape, self.period) else { return Ok(None) };
        let targets =
            reduced.nodes.iter().map(|node| node.targets.map(|to| if to == NONE { node.targets[0] } else { to }));
        Ok(components::apart(&Moves(targets.collect()), self.budget)?.is_none().then_some(reduced))
    }
}

/// The engines beside structure. Each is built once its turn is long enough to pay for that.
struct Others<'a> {
    clock: &'a Reduced,
    goal: Goal,
    running: Vec<Box<dyn Resumable + 'a>>,
    has_tried_sweep: bool,
    has_tried_sat: bool,
}

impl<'a> Others<'a> {
    fn new(clock: &'a Reduced, goal: Goal) -> Self {
        Self { clock, goal, running: Vec::new(), has_tried_sweep: false, has_tried_sat: false }
    }

    fn bytes(&self) -> u64 {
        self.running.iter().map(|engine| engine.bytes()).sum()
    }

    fn take_turns(&mut self, turn: Turn<'_>) -> Result<Option<Box<dyn Resumable + 'a>>, Limit> {
        let nodes = &self.clock.nodes;
        if !std::mem::replace(&mut self.has_tried_sweep, true) {
            turn.check(Sweep::bytes_to_begin(nodes))?;
            self.running.extend(Sweep::new(nodes, self.goal).map(|sweep| Box::new(sweep) as _));
        }
        if !self.has_tried_sat && 4 * turn.work >= Sat::bytes_to_begin(nodes) {
            turn.check(self.bytes() + Sat::bytes_to_begin(nodes))?;
            self.has_tried_sat = true;
            self.running.push(Box::new(Sat::new(self.clock, self.goal, turn.budget)));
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
