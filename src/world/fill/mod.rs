//! Making placements. Each attempt deals the pool, and then places it by assumed fill or at random.

mod assumed;
mod deal;
mod layers;
mod masks;
mod obstacles;
mod options;
#[cfg(test)]
mod tests;
mod uniform;
mod ways;

use std::sync::{Arc, OnceLock};

use self::deal::Table;
use self::layers::Layers;
use self::masks::Masks;
pub(super) use self::obstacles::{best_case, crowding, homeless_item};
pub use self::options::{Accessibility, Fill, FillOptions};
use self::ways::Ways;
use super::model::{Content, EMPTY, Id, World};
use super::placement::Placement;
use crate::random::Rng;
use crate::simd::Simd;
use crate::text::{counted, quoted};
use crate::{Error, Limit};

/// What ended an attempt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Setback {
    Crowded,
    NothingFor { location: Id },
    NowhereFor { item: Id },
    Closed { location: Id },
    Limit(Limit),
}

/// Why there is no placement.
#[derive(Debug)]
pub(crate) enum Failure {
    /// It is proved that no seed has one.
    Impossible(Error),
    /// A limit was reached, with what went wrong last if it was the limit on attempts.
    GaveUp(Limit, String),
}

pub(crate) const ATTEMPTS: Limit = Limit::new("no attempt at a fill succeeded; allow more with ‹max_attempts›");

/// All that the fills of one world share.
pub(crate) struct Plan<'w> {
    pub world: &'w World,
    pub options: FillOptions,
    free: Vec<Id>,
    /// The locations with a choice of items, each with its set and the number of earlier ones that have the same set.
    choices: Vec<(Id, Id, u32)>,
    /// The locations that are filled before the fill proper.
    locked: Vec<Id>,
    has_bans: bool,
    narrow: Option<Arc<Ways<u64>>>,
    wide: Option<Arc<Ways<u128>>>,
    /// Looked for only once an attempt has failed, as it takes a sweep for each item.
    homeless_item: OnceLock<Option<Error>>,
}

/// The buffers of one thread.
pub(crate) struct Scratch<'w> {
    table: Table<'w>,
    engine: Engine<'w>,
}

/// The fastest [`Reach`] that suits the world.
enum Engine<'w> {
    Narrow(Masks<u64>),
    Wide(Masks<u128>),
    General(Layers<'w>),
}

impl<'w> Scratch<'w> {
    pub fn placement(&self) -> &Placement<'w> {
        &self.table.placement
    }
}

impl<'w> Plan<'w> {
    /// Refuses a world that plainly has no placement.
    pub fn new(world: &'w World, options: FillOptions) -> Result<Self, Error> {
        if let Some(obstacle) = crowding(world).or_else(|| obstacles::closed_for_good(world, options.accessibility)) {
            return Err(obstacle);
        }
        let mut uses = vec![0; world.sets.len()];
        let mut choices = Vec::new();
        for (at, location) in (0..).zip(&world.locations) {
            if let (Content::OneOf(set), EMPTY) = (location.content, world.fixed[at as usize]) {
                choices.push((at, set, uses[set as usize]));
                uses[set as usize] += 1;
            }
        }
        let narrow = Ways::of(world).map(Arc::new);
        Ok(Self {
            world,
            options,
            free: world.location_ids().filter(|&at| world.is_free(at)).collect(),
            choices,
            locked: world.location_ids().filter(|&at| !world.is_free(at) && at != world.goal).collect(),
            has_bans: world.location_ids().any(|at| !world.forbidden_at(at).is_empty()),
            wide: narrow.is_none().then(|| Ways::of(world)).flatten().map(Arc::new),
            narrow,
            homeless_item: OnceLock::new(),
        })
    }

    pub fn scratch(&self) -> Scratch<'w> {
        let engine = match (&self.narrow, &self.wide) {
            (Some(ways), _) => Engine::Narrow(Masks::new(ways.clone(), Simd::current())),
            (_, Some(ways)) => Engine::Wide(Masks::new(ways.clone(), Simd::current())),
            _ => Engine::General(Layers::new(self.world)),
        };
        Scratch { table: Table::new(self.world), engine }
    }

    fn shuffles(&self) -> bool {
        self.options.fill == Fill::Uniform || self.options.accessibility == Accessibility::None
    }

    /// Leaves placement `index` in `scratch`, and returns the attempts that it took.
    pub fn fill(&self, seed: u64, index: u64, scratch: &mut Scratch<'w>) -> Result<u64, Failure> {
        self.fill_from(&mut Rng::new(seed, index), scratch)
    }

    pub fn fill_from(&self, rng: &mut Rng, scratch: &mut Scratch<'w>) -> Result<u64, Failure> {
        let table = &mut scratch.table;
        match &mut scratch.engine {
            Engine::Narrow(masks) => self.attempt(table, masks, rng),
            Engine::Wide(masks) => self.attempt(table, masks, rng),
            Engine::General(layers) => self.attempt(table, layers, rng),
        }
    }

    fn attempt(&self, table: &mut Table<'w>, reach: &mut impl Reach, rng: &mut Rng) -> Result<u64, Failure> {
        let budget = self.options.limits.start();
        let most = self.options.max_attempts.unwrap_or(if self.shuffles() { 1_000_000 } else { 100 }).max(1);
        let mut attempts = 0;
        loop {
            attempts += 1;
            let allowed = budget.check_time().and(budget.check_memory(reach.most_bytes())).map_err(Setback::Limit);
            let result = allowed.and_then(|()| table.deal(self, rng)).and_then(|()| match self.shuffles() {
                true => uniform::fill(self, table, reach, rng),
                false => assumed::fill(self, table, reach, rng, attempts, &budget),
            });
            let setback = match result {
                Ok(()) => return Ok(attempts),
                Err(Setback::Limit(limit)) => return Err(Failure::GaveUp(limit, limit.to_string())),
                Err(setback) => setback,
            };
            if let Some(proof) =
                self.homeless_item.get_or_init(|| homeless_item(self.world, self.options.accessibility))
            {
                return Err(Failure::Impossible(proof.clone()));
            }
            if attempts == most {
                let story = format!("gave up after {}; in the last, {}", counted(most, "attempt"), self.tell(setback));
                return Err(Failure::GaveUp(ATTEMPTS, story));
            }
        }
    }

    /// Checks that what must be reachable is open.
    #[inline]
    fn check_access(&self, reach: &impl Reach) -> Result<(), Setback> {
        let goal = self.world.goal;
        let mut wanted = match self.options.accessibility {
            Accessibility::Beatable => goal..goal + 1,
            Accessibility::All => self.world.location_ids(),
            Accessibility::None => 0..0,
        };
        wanted.find(|&at| !reach.is_open(at)).map_or(Ok(()), |location| Err(Setback::Closed { location }))
    }

    #[inline]
    fn is_banned(&self, location: Id, item: Id) -> bool {
        self.has_bans && !self.world.allows(location, item)
    }

    fn tell(&self, setback: Setback) -> String {
        let place = |location| quoted(self.world.location_names.get(location));
        match setback {
            Setback::Crowded => "the pool had more items than there are locations".to_owned(),
            Setback::NothingFor { location } => format!("no item was left that {} may hold", place(location)),
            Setback::NowhereFor { item } => format!("{} had nowhere to go", quoted(self.world.item_names.get(item))),
            Setback::Closed { location } => format!("{} could not be reached", place(location)),
            Setback::Limit(limit) => limit.to_string(),
        }
    }
}

/// Tells a fill which locations are open. Every implementation gives the same answers, and so the same placements.
trait Reach {
    /// Takes in the starting items and the locations `filled`. `queue` has the items that matter and are yet to be placed.
    fn restart(&mut self, placement: &Placement<'_>, filled: impl Iterator<Item = Id>, queue: &[Id]);

    /// Collects the starting items, `assumed`, and all that they lead to. Since the restart, `assumed` has been an
    /// ever shorter front part of the queue.
    fn assume(&mut self, assumed: &[Id]);

    fn is_open(&self, location: Id) -> bool;

    /// Puts an item that matters in an empty location.
    fn place(&mut self, location: Id, item: Id);

    fn most_bytes(&self) -> u64;
}
