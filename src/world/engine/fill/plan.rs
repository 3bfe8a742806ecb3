//! What is worked out once for all the fills of a world, and the attempts at one placement, which go on until one
//! succeeds or a limit is reached.

use std::sync::{Arc, OnceLock};

use super::dnf::Dnf;
use super::layers::Layers;
use super::masks::Masks;
use super::obstacles::{Diagnosis, closed_for_good, crowding, diagnose};
use super::partial::Partial;
use super::{Accessibility, Fill, FillOptions, Reach, assumed, uniform};
use crate::random::Rng;
use crate::simd::Simd;
use crate::sort::sort_by_key;
use crate::text::counted;
use crate::world::model::{Content, EMPTY, Id, Placement, World};
use crate::{Error, Limit};

/// What ended an attempt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum DeadEnd {
    Crowded,
    NothingFor { location: Id },
    NowhereFor { item: Id },
    Closed { location: Id },
    NoProgression { location: Id },
    Limit(Limit),
}

/// Why there is no placement.
#[derive(Debug)]
pub(crate) enum Failure {
    /// No seed has a placement, and that is proved.
    Impossible(Error),
    /// A limit was reached, with what went wrong last if it was the limit on attempts.
    GaveUp(Limit, String),
}

impl From<Failure> for Error {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Impossible(proof) => proof,
            Failure::GaveUp(ATTEMPTS, story) => Self::new(story),
            Failure::GaveUp(limit, _) => limit.into(),
        }
    }
}

pub(crate) const ATTEMPTS: Limit = Limit::new("no attempt at a fill succeeded; allow more with ‹max_attempts›");

/// The buffers of one thread.
pub(crate) struct Scratch<'w> {
    partial: Partial<'w>,
    engine: Engine<'w>,
}

/// The fastest [`Reach`] that suits the world.
#[allow(clippy::large_enum_variant, reason = "there is one a thread")]
enum Engine<'w> {
    Narrow(Masks<u64>),
    Wide(Masks<u128>),
    General(Layers<'w>),
}

impl<'w> Scratch<'w> {
    pub fn placement(&self) -> &Placement<'w> {
        &self.partial.placement
    }
}

/// All that the fills of one world share.
pub(crate) struct Plan<'w> {
    pub world: &'w World,
    pub options: FillOptions,
    pub(super) free: Vec<Id>,
    /// The locations with a choice of items, each with its set and the number of earlier ones that have the same set.
    pub(super) choices: Vec<(Id, Id, u32)>,
    /// The locations that are filled before the fill proper.
    pub(super) locked: Vec<Id>,
    /// The items that have early copies, in the order in which those are placed.
    pub(super) early: Vec<Id>,
    /// Whether every attempt at a seed has the same draw, as in Manual.
    pub(super) draws_once: bool,
    pub(super) has_bans: bool,
    pub(super) narrow: Option<Arc<Dnf<u64>>>,
    pub(super) wide: Option<Arc<Dnf<u128>>>,
    /// Looked for only once an attempt has failed.
    pub(super) diagnosis: OnceLock<Option<Diagnosis>>,
}

impl<'w> Plan<'w> {
    /// Refuses a world that plainly has no placement.
    pub fn new(world: &'w World, options: FillOptions) -> Result<Self, Error> {
        if let Some(obstacle) = crowding(world).or_else(|| closed_for_good(world, options.accessibility)) {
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
        let mut early: Vec<Id> = world.item_ids().filter(|&item| world.items[item as usize].early > 0).collect();
        sort_by_key(&mut early, |&item| world.items[item as usize].counted > 0);
        let narrow = Dnf::of(world).map(Arc::new);
        Ok(Self {
            world,
            options,
            free: world.location_ids().filter(|&at| world.is_free(at)).collect(),
            choices,
            early,
            draws_once: false,
            locked: world.location_ids().filter(|&at| !world.is_free(at) && at != world.goal).collect(),
            has_bans: world.location_ids().any(|at| !world.forbidden_at(at).is_empty()),
            wide: narrow.is_none().then(|| Dnf::of(world)).flatten().map(Arc::new),
            narrow,
            diagnosis: OnceLock::new(),
        })
    }

    pub(super) fn shuffles(&self) -> bool {
        self.options.fill == Fill::Uniform || self.options.accessibility == Accessibility::None
    }

    /// Checks that what must be reachable is open.
    #[inline]
    pub(super) fn check_access(&self, reach: &impl Reach) -> Result<(), DeadEnd> {
        let goal = self.world.goal;
        let mut wanted = match self.options.accessibility {
            Accessibility::Beatable => goal..goal + 1,
            Accessibility::All => self.world.location_ids(),
            Accessibility::None => 0..0,
        };
        wanted.find(|&at| !reach.is_open(at)).map_or(Ok(()), |location| Err(DeadEnd::Closed { location }))
    }

    #[inline]
    pub(super) fn is_banned(&self, location: Id, item: Id) -> bool {
        self.has_bans && !self.world.allows(location, item)
    }

    pub(super) fn describe(&self, dead_end: DeadEnd) -> String {
        let place = |location| self.world.location_names.quoted(location);
        match dead_end {
            DeadEnd::Crowded => "the pool had more items than there are locations".to_owned(),
            DeadEnd::NothingFor { location } => format!("no item was left that {} may hold", place(location)),
            DeadEnd::NowhereFor { item } => format!("{} had nowhere to go", self.world.item_names.quoted(item)),
            DeadEnd::Closed { location } => format!("{} could not be reached", place(location)),
            DeadEnd::NoProgression { location } => {
                format!("the priority location {} got no progression item", place(location))
            }
            DeadEnd::Limit(limit) => limit.to_string(),
        }
    }

    pub fn scratch(&self) -> Scratch<'w> {
        let engine = match (&self.narrow, &self.wide) {
            (Some(ways), _) => Engine::Narrow(Masks::new(ways.clone(), Simd::current())),
            (_, Some(ways)) => Engine::Wide(Masks::new(ways.clone(), Simd::current())),
            _ => Engine::General(Layers::new(self.world)),
        };
        Scratch { partial: Partial::new(self.world), engine }
    }

    /// Leaves placement `index` in `scratch`, and returns the attempts that it took.
    pub fn fill(&self, seed: u64, index: u64, scratch: &mut Scratch<'w>) -> Result<u64, Failure> {
        self.fill_from(&mut Rng::new(seed, index), scratch)
    }

    pub fn fill_from(&self, rng: &mut Rng, scratch: &mut Scratch<'w>) -> Result<u64, Failure> {
        let partial = &mut scratch.partial;
        match &mut scratch.engine {
            Engine::Narrow(masks) => self.attempt(partial, masks, rng),
            Engine::Wide(masks) => self.attempt(partial, masks, rng),
            Engine::General(layers) => self.attempt(partial, layers, rng),
        }
    }

    pub(super) fn attempt(
        &self,
        partial: &mut Partial<'w>,
        reach: &mut impl Reach,
        rng: &mut Rng,
    ) -> Result<u64, Failure> {
        let budget = self.options.limits.start();

        let (mut attempts, first_draw) = (0, rng.clone());
        loop {
            attempts += 1;
            let allowed = budget.check_time().and(budget.check_memory(reach.most_bytes())).map_err(DeadEnd::Limit);
            let dealt = allowed.and_then(|()| match self.draws_once && attempts > 1 {
                true => partial.deal(self, &mut first_draw.clone()),
                false => partial.deal(self, rng),
            });
            let result = dealt.and_then(|()| match self.shuffles() {
                true => uniform::fill(self, partial, reach, rng),
                false => assumed::fill(self, partial, reach, rng, attempts, &budget),
            });
            match result.and_then(|()| partial.check_priority(self.world)) {
                Ok(()) => return Ok(attempts),
                Err(dead_end) => self.may_go_on(dead_end, attempts, partial, &first_draw)?,
            }
        }
    }

    /// Fails if there is to be no further attempt, now that `attempts` have failed.
    fn may_go_on(&self, last: DeadEnd, attempts: u64, partial: &mut Partial<'w>, draw: &Rng) -> Result<(), Failure> {
        if let DeadEnd::Limit(limit) = last {
            return Err(Failure::GaveUp(limit, limit.to_string()));
        }
        let hint = match self.diagnosis.get_or_init(|| diagnose(self.world, self.options.accessibility)) {
            Some(Diagnosis::Proof(proof)) => return Err(Failure::Impossible(Error::new(proof))),
            Some(Diagnosis::Suspicion(hint)) => Some(hint),
            None => None,
        };
        if self.draws_once
            && attempts == 1
            && let Ok(Some(story)) = self.judge_draw(partial, draw.clone())
        {
            return Err(Failure::GaveUp(ATTEMPTS, story));
        }
        if attempts < self.options.max_attempts.unwrap_or(if self.shuffles() { 1_000_000 } else { 100 }) {
            return Ok(());
        }
        let (most, last) = (counted(attempts, "attempt"), self.describe(last));
        let hint = hint.map_or_else(String::new, |hint| format!("; a likely bottleneck: {hint}"));
        Err(Failure::GaveUp(ATTEMPTS, format!("gave up after {most}; in the last, {last}{hint}")))
    }
}
