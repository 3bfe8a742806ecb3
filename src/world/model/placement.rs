//! What each location holds.

use super::{Content, EMPTY, Id, World};
use crate::Error;
use crate::text::quoted;

/// The items in the locations of a [`World`], and those that the player starts with. It prints as one line of JSON.
#[derive(Clone)]
pub struct Placement<'w> {
    pub(crate) world: &'w World,
    /// The item at each location, or [`EMPTY`].
    pub(crate) holds: Vec<Id>,
    pub(crate) start: Vec<Id>,
}

impl<'w> Placement<'w> {
    /// Nothing but what the world itself fixes.
    pub(crate) fn bare(world: &'w World) -> Self {
        Self { world, holds: world.fixed.clone(), start: world.certain_start.clone() }
    }

    /// The item in a location, or `None` if the location is empty or unknown.
    pub fn get(&self, location: &str) -> Option<&'w str> {
        Some(self.world.item_names.get(self.item_at(self.world.location_names.find(location)?)?))
    }

    /// Each location that holds an item, with that item, in the world's order. Events are left out.
    pub fn iter(&self) -> impl Iterator<Item = (&'w str, &'w str)> {
        let world = self.world;
        let placed = world.location_ids().filter(|&at| !world.is_event(at));
        placed.filter_map(|at| Some((world.location_names.get(at), world.item_names.get(self.item_at(at)?))))
    }

    /// The starting items.
    pub fn start(&self) -> impl Iterator<Item = &'w str> {
        self.start.iter().map(|&item| self.world.item_names.get(item))
    }

    #[inline]
    pub(crate) fn item_at(&self, location: Id) -> Option<Id> {
        Some(self.holds[location as usize]).filter(|&item| item != EMPTY)
    }

    /// The item in a location, unless it just repeats the location's name, as an event's does.
    pub(crate) fn shown_item(&self, location: Id) -> Option<&'w str> {
        let item = self.world.item_names.get(self.item_at(location)?);

        (!self.world.is_event(location) || item != self.world.location_names.get(location)).then_some(item)
    }

    /// Starts a new reading, which [`Placement::set`] goes on with and [`Placement::complete`] ends.
    pub(crate) fn clear(&mut self) {
        self.holds.fill(EMPTY);
        self.start.clone_from(&self.world.certain_start);
    }

    #[inline]
    pub(crate) fn set(&mut self, location: &str, item: &str) -> Result<(), String> {
        let at = self.world.location_names.require("location", location)?;
        let id = self.world.item_names.require("item", item)?;
        if matches!(self.world.locations[at as usize].content, Content::Event(own) if own != id) {
            return Err(format!("{} is an event, so it cannot hold {}", quoted(location), quoted(item)));
        }
        match std::mem::replace(&mut self.holds[at as usize], id) {
            EMPTY => Ok(()),
            _ => Err(format!("{} is given an item twice", quoted(location))),
        }
    }

    /// Gives each location that was left out the item that the world fixes there.
    pub(crate) fn complete(&mut self) {
        for (held, &fixed) in self.holds.iter_mut().zip(&self.world.fixed) {
            *held = if *held == EMPTY { fixed } else { *held };
        }
    }

    pub(crate) fn belongs_to(&self, world: &World) -> Result<(), Error> {
        if std::ptr::eq(self.world, world) { Ok(()) } else { Err(Error::new("this placement is of another world")) }
    }

    /// The first item that lies where the world does not allow it.
    pub(crate) fn misplaced(&self) -> Option<Error> {
        let world = self.world;
        let is_wrong = |&(at, &item): &(Id, &Id)| item != EMPTY && !world.allows(at, item);
        let (at, &item) = (0..).zip(&self.holds).find(is_wrong)?;
        let (location, item) = (world.location_names.quoted(at), world.item_names.quoted(item));
        Some(Error::new(format!("the world does not allow {item} in {location}; it is taken as given")))
    }
}
