//! The one model that every form of world is read into.

pub(super) mod json_names;
pub(super) mod names;
mod option_value;
mod placement;
mod rule;

use std::collections::BTreeSet;

use ahash::AHashMap;

pub(crate) use self::json_names::JsonNames;
pub(crate) use self::names::Names;
pub(crate) use self::option_value::{OptionValue, Recorded, VICTORY, plain_value};
pub use self::placement::Placement;
pub(crate) use self::rule::Rule;
use super::engine::circuit::Circuit;
use super::engine::fill::Accessibility;
use crate::Error;

/// Items, the locations that may hold them, and the rules that open those locations.
#[derive(Clone, Debug, Default)]
pub struct World {
    pub(super) name: Option<String>,
    pub(crate) item_names: Names,
    pub(super) items: Vec<Item>,
    pub(super) group_names: Names,
    /// Each member of a category, or of a kind of value, with what one copy adds to it.
    pub(super) groups: Vec<Vec<(Id, u32)>>,
    pub(super) region_names: Names,
    pub(super) connections: Vec<Connection>,
    pub(crate) location_names: Names,
    pub(super) locations: Vec<Location>,
    pub(crate) goal: Id,
    /// Sorted sets of items. The first is empty.
    pub(super) sets: Vec<Vec<Id>>,
    /// Starting items that are no part of the pool.
    pub(super) start_inventory: Vec<Id>,
    pub(super) draws: Vec<StartDraw>,
    pub(super) padding: Option<Padding>,
    /// The locations and items of the placement that came with the world.
    pub(super) own_placement: Option<Vec<(Id, Id)>>,
    pub(super) warnings: Vec<Error>,
    /// A Manual world has Archipelago's name for it, the values of its options, and what its player asks for.
    pub(super) game: Option<String>,
    pub(super) options: Vec<OptionValue>,
    pub(super) accessibility: Option<Accessibility>,
    /// The settings, as `name=value`, that turn off an item or keep a part of a rule from holding.
    pub(super) closing: AHashMap<Closed, BTreeSet<String>>,
    /// How many free locations the player has excluded. They forbid every precious item.
    pub(super) excluded: usize,
    /// The free locations that get progression items before any other does, in order.
    pub(super) priority: Vec<Id>,
    /// What each location holds in every placement.
    pub(super) fixed: Vec<Id>,
    /// What every placement starts with.
    pub(super) certain_start: Vec<Id>,
    pub(super) circuit: Circuit,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Item {
    /// The item's copies in the pool.
    pub copies: u32,
    /// The copies in the pool that are not fixed to a location.
    pub loose: u32,
    /// How many copies count towards rules.
    pub counted: u32,
    /// How many copies are not progression. Those may be dropped from a pool that outnumbers the locations.
    pub inert: u32,
    /// The lowest are dropped first: 0 is filler, 1 a trap, 2 useful, and 3 a useful trap.
    pub rank: u8,
    /// How many copies go to locations that are open from the start.
    pub early: u32,
}

impl Item {
    pub fn of(copies: u32) -> Self {
        Self { copies, loose: copies, counted: u32::MAX, inert: 0, rank: 0, early: 0 }
    }

    /// The loose copies that may be dropped.
    pub fn spare(&self) -> u32 {
        self.loose.min(self.inert)
    }

    /// Counts copies that are added, as traps or by a player. Each is a progression copy, if the item has any.
    pub fn add_progression(&mut self, copies: u32) {
        self.counted = self.counted.saturating_add(if self.counted > 0 { copies } else { 0 });
    }

    /// Whether some of its copies are progression, and some are not.
    pub fn is_mixed(&self) -> bool {
        self.counted > 0 && self.inert > 0
    }

    /// Whether it is progression or useful.
    pub fn is_precious(&self) -> bool {
        self.counted > 0 || self.rank >= 2
    }
}

/// What the value of an option may shut off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Closed {
    Item(Id),
    Location(Id),
    Region(Id),
}

/// A one-way passage between regions.
#[derive(Clone, Debug)]
pub(super) struct Connection {
    pub from: Id,
    pub to: Id,
    pub rule: Rule,
}

#[derive(Clone, Debug)]
pub(super) struct Location {
    pub region: Id,
    pub rule: Rule,
    pub content: Content,
    /// The set of items that it may not hold.
    pub forbidden: Id,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Content {
    Free,
    /// An item of this set, taken from the pool.
    OneOf(Id),
    /// An item that is no part of the pool.
    Event(Id),
    Goal,
}

/// Moves items from the pool to the starting inventory.
#[derive(Clone, Copy, Debug)]
pub(super) struct StartDraw {
    pub from: Id,
    /// How many copies to take at random, if not all of them.
    pub count: Option<u32>,
    /// The draw applies only if an item of this set has been drawn.
    pub after: Option<Id>,
}

/// What fills the locations that the pool leaves over.
#[derive(Clone, Debug)]
pub(super) struct Padding {
    pub filler: Id,
    pub traps: Vec<Id>,
    pub trap_percent: usize,
    /// How many of the locations left over get no trap, since they stand in for starting items from the pool.
    pub plain: usize,
}

impl World {
    /// The names of the locations, with the events and the goal, in the order of the world's files.
    pub fn locations(&self) -> impl Iterator<Item = &str> {
        self.location_names.iter()
    }

    /// The names of the items, with those that events give.
    pub fn items(&self) -> impl Iterator<Item = &str> {
        self.item_names.iter()
    }

    /// The name of the location that wins the game.
    pub fn goal(&self) -> &str {
        self.location_names.get(self.goal)
    }

    /// The warnings about the world's files, which did not stop them from loading.
    pub fn warnings(&self) -> &[Error] {
        &self.warnings
    }

    /// What must be reachable, if there is a player file or the option `accessibility` is set. A player file that
    /// does not say asks for every location.
    pub fn accessibility(&self) -> Option<Accessibility> {
        self.accessibility
    }

    /// The options of a Manual world that were left to chance, each with the value that was drawn.
    pub fn drawn_options(&self) -> impl Iterator<Item = (&str, &str)> {
        self.options.iter().filter(|option| option.is_drawn).map(|option| (&*option.name, &*option.value))
    }

    /// The drawn options as `name=value`, if there are any.
    pub(super) fn drawn_in_words(&self) -> Option<String> {
        let drawn: Vec<_> = self.drawn_options().map(|(name, value)| format!("{name}={value}")).collect();
        (!drawn.is_empty()).then(|| drawn.join(", "))
    }

    /// Fails if a placement records other values of options than this world has.
    pub(super) fn check_options(&self, recorded: &Recorded) -> Result<(), String> {
        self.options.iter().try_for_each(|option| recorded.check(option))
    }

    pub(crate) fn location_ids(&self) -> std::ops::Range<Id> {
        0..self.locations.len() as Id
    }

    pub(crate) fn item_ids(&self) -> std::ops::Range<Id> {
        0..self.items.len() as Id
    }

    pub(super) fn set(&self, set: Id) -> &[Id] {
        &self.sets[set as usize]
    }

    /// Whether a fill may put any item here that the location does not forbid.
    pub(crate) fn is_free(&self, location: Id) -> bool {
        self.locations[location as usize].content == Content::Free
    }

    pub(crate) fn is_event(&self, location: Id) -> bool {
        matches!(self.locations[location as usize].content, Content::Event(_))
    }

    pub(crate) fn forbidden_at(&self, location: Id) -> &[Id] {
        self.set(self.locations[location as usize].forbidden)
    }

    /// Whether the world lets `location` hold `item`.
    pub(crate) fn allows(&self, location: Id, item: Id) -> bool {
        match self.locations[location as usize].content {
            Content::Free => self.forbidden_at(location).binary_search(&item).is_err(),
            Content::OneOf(set) => self.set(set).binary_search(&item).is_ok(),
            Content::Event(own) => own == item,
            Content::Goal => false,
        }
    }

    /// The locations that take an item of the pool.
    pub(super) fn room(&self) -> usize {
        self.locations.iter().filter(|at| matches!(at.content, Content::Free | Content::OneOf(_))).count()
    }

    /// The copies of all items in the pool.
    pub(super) fn pool(&self) -> usize {
        self.items.iter().map(|item| item.copies as usize).sum()
    }

    /// Whether every copy of each item is drawn as a starting item, whatever the seed.
    pub(super) fn always_drawn(&self) -> Vec<bool> {
        let mut is_drawn = vec![false; self.items.len()];
        let certain = self.draws.iter().filter(|draw| draw.count.is_none() && draw.after.is_none());
        certain.flat_map(|draw| self.set(draw.from)).for_each(|&item| is_drawn[item as usize] = true);
        is_drawn
    }

    /// The most copies of each item that are not fixed to a location, in any placement.
    pub(super) fn most_loose(&self) -> Vec<u32> {
        let mut most: Vec<u32> = self.items.iter().map(|item| item.loose).collect();
        self.start_inventory.iter().for_each(|&item| most[item as usize] += 1);
        if let Some(Padding { filler, traps, trap_percent, .. }) = &self.padding {
            let room = self.room().saturating_sub(self.pool().saturating_sub(self.most_drawn()));
            let traps = traps.iter().filter(|_| *trap_percent > 0);
            traps.chain([filler]).for_each(|&item| most[item as usize] += room as u32);
        }
        most
    }

    /// The most copies that can leave the pool as starting items.
    pub(super) fn most_drawn(&self) -> usize {
        let copies = |set| self.set(set).iter().map(|&item| self.items[item as usize].loose).sum::<u32>();
        self.draws.iter().map(|draw| copies(draw.from).min(draw.count.unwrap_or(u32::MAX)) as usize).sum()
    }

    /// The most copies of each item that any placement holds.
    pub(super) fn most_copies(&self) -> Vec<u32> {
        let mut most = self.most_loose();
        self.fixed.iter().filter(|&&item| item != EMPTY).for_each(|&item| most[item as usize] += 1);
        most
    }
}

/// The number of an item, a group, a region, a location, a set or a node, counted in the order of the world's files.
pub(crate) type Id = u32;

/// What an empty location holds.
pub(crate) const EMPTY: Id = Id::MAX;

/// The region where play begins. It has no name in any file, and holds the locations that name no region.
pub(crate) const ROOT: Id = 0;
