//! What each location holds, and its JSON form.

use std::borrow::Cow;
use std::fmt;

use serde::Deserialize;
use serde::de::{self, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, Visitor};

use super::formats::json_error;
use super::model::{Content, EMPTY, Id, World};
use super::names::{nearest, unknown};
use super::spelling::Spelling;
use crate::Error;
use crate::text::{is_space, quoted};

/// The items in the locations of a [`World`], and those that the player starts with. It prints as one line of JSON.
#[derive(Clone)]
pub struct Placement<'w> {
    pub(crate) world: &'w World,
    /// By location: an item, or [`EMPTY`].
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
        let placed =
            world.location_ids().filter(|&at| !matches!(world.locations[at as usize].content, Content::Event(_)));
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
    pub(super) fn shown_item(&self, location: Id) -> Option<&'w str> {
        let item = self.world.item_names.get(self.item_at(location)?);
        let is_event = matches!(self.world.locations[location as usize].content, Content::Event(_));
        (!is_event || item != self.world.location_names.get(location)).then_some(item)
    }

    /// Starts a new reading, which [`Placement::set`] goes on with and [`Placement::complete`] ends.
    pub(super) fn clear(&mut self) {
        self.holds.fill(EMPTY);
        self.start.clone_from(&self.world.certain_start);
    }

    #[inline]
    pub(super) fn set(&mut self, location: &str, item: &str) -> Result<(), String> {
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
    pub(super) fn complete(&mut self) {
        for (held, &fixed) in self.holds.iter_mut().zip(&self.world.fixed) {
            *held = if *held == EMPTY { fixed } else { *held };
        }
    }

    /// The first item that lies where the world does not allow it.
    pub(crate) fn misplaced(&self) -> Option<Error> {
        let world = self.world;
        let is_wrong = |&(at, &item): &(Id, &Id)| item != EMPTY && !world.allows(at, item);
        let (at, &item) = (0..).zip(&self.holds).find(is_wrong)?;
        let (location, item) = (quoted(world.location_names.get(at)), quoted(world.item_names.get(item)));
        Some(Error::new(format!("the world does not allow {item} in {location}; it is taken as given")))
    }

    /// Becomes the placement of one JSON object.
    pub(crate) fn read_json(&mut self, text: &str) -> Result<(), Error> {
        self.clear();
        let json = text.trim_start_matches(is_space).trim_end_matches(|c| is_space(c) || matches!(c, ',' | ';'));
        let mut reader = serde_json::Deserializer::from_str(json);
        reader.deserialize_map(Whole(self)).and_then(|()| reader.end()).map_err(|cause| json_error(&cause, json))?;
        self.complete();
        Ok(())
    }
}

impl fmt::Display for Placement<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut line = Vec::new();
        Spelling::json(self.world).write_placement(self, &mut line);
        f.write_str(String::from_utf8_lossy(&line).trim_end())
    }
}

impl fmt::Debug for Placement<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[derive(Deserialize)]
struct Name<'a>(#[serde(borrow)] Cow<'a, str>);

struct Whole<'a, 'w>(&'a mut Placement<'w>);

impl<'de> Visitor<'de> for Whole<'_, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(r#"an object like {"placement": {"LOCATION": "ITEM"}}"#)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        let (mut has_placement, mut has_start) = (false, false);
        while let Some(Name(key)) = map.next_key()? {
            match &*key {
                "placement" if !std::mem::replace(&mut has_placement, true) => map.next_value_seed(Pairs(self.0))?,
                "start" if !std::mem::replace(&mut has_start, true) => {
                    if let Some(names) = map.next_value::<Option<Start>>()? {
                        let items = names.0.iter().map(|name| self.0.world.item_names.require("item", &name.0));
                        self.0.start = items.collect::<Result<_, _>>().map_err(de::Error::custom)?;
                    }
                }
                "placement" | "start" => return Err(de::Error::custom(format!("`{key}` is given twice"))),
                // Another randomizer's own fields are welcome, but a slip in one of ours would change the verdict.
                _ if nearest(&key, ["start"]).is_some() && key.to_lowercase().starts_with("start") => {
                    return Err(de::Error::custom(unknown("field", &key, ["start"])));
                }
                _ => drop(map.next_value::<IgnoredAny>()?),
            }
        }
        if has_placement { Ok(()) } else { Err(de::Error::missing_field("placement")) }
    }
}

/// A list of names that stops at the limit of a pool, so that a long line cannot take much memory.
struct Start<'a>(Vec<Name<'a>>);

impl<'de> Deserialize<'de> for Start<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Self(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Start<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of items")
    }

    fn visit_seq<A: de::SeqAccess<'de>>(mut self, mut list: A) -> Result<Self, A::Error> {
        while let Some(name) = list.next_element()? {
            if self.0.len() as u64 == super::formats::MAX_COPIES {
                return Err(de::Error::custom(format!("`start` is over the limit of {} items", self.0.len())));
            }
            self.0.push(name);
        }
        Ok(self)
    }
}

struct Pairs<'a, 'w>(&'a mut Placement<'w>);

impl<'de> DeserializeSeed<'de> for Pairs<'_, '_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_map(self)
    }
}

impl<'de> Visitor<'de> for Pairs<'_, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object of locations and their items")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        while let Some((Name(location), item)) = map.next_entry::<Name<'_>, Option<Name<'_>>>()? {
            match item {
                Some(Name(item)) => self.0.set(&location, &item),
                None => self.0.world.location_names.require("location", &location).map(drop),
            }
            .map_err(de::Error::custom)?;
        }
        Ok(())
    }
}
