//! The engines that take turns with structure.

use crate::Limit;
use crate::clock::reduced::Reduced;
use crate::clock::sat::Sat;
use crate::clock::sweep::Sweep;
use crate::clock::turn::{Goal, Progress, Resumable, Turn};
use crate::clock::walk::Walk;

/// With fewer rings, structure visits every path sooner than the SAT engine would.
const FEW_RINGS: usize = 8;

pub(super) type Engine<'a> = Box<dyn Resumable + 'a>;

#[derive(Clone, Copy)]
enum Kind {
    Sweep,
    Walk,
    Sat,
}

pub(super) struct Others<'a> {
    clock: &'a Reduced,
    goal: Goal,
    /// Those not yet built, each with the bytes that it begins with.
    waiting: Vec<(Kind, u64)>,
    running: Vec<Engine<'a>>,
}

impl<'a> Others<'a> {
    pub fn new(clock: &'a Reduced, goal: Goal, has_many_rings: bool) -> Self {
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
    pub fn take_turns(&mut self, turn: Turn<'_>) -> Result<Option<Engine<'a>>, Limit> {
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
