//! Manual's locations, events and regions.

use ahash::{AHashMap, AHashSet};

use super::entry::{Object, flag, name};
use super::{Files, Reader};
use crate::Error;
use crate::text::quoted;
use crate::world::model::{Connection, Content, Id, ROOT};
use crate::world::names::unknown;
use crate::world::rule::Rule;

/// Manual's own name for the region where play begins.
const ROOT_NAME: &str = "Manual";

/// A location or an event that is in play.
pub(super) struct Place<'f> {
    id: Id,
    entry: &'f Object,
    /// For an event: the location whose fields it takes where it has none of its own.
    copied: Option<&'f Object>,
    is_event: bool,
}

impl Place<'_> {
    fn holder_of(&self, key: &str) -> &Object {
        self.copied.filter(|_| !self.entry.contains_key(key)).unwrap_or(self.entry)
    }
}

impl Reader<'_> {
    pub(super) fn declare_places<'f>(&mut self, files: &'f Files) -> Result<Vec<Place<'f>>, Error> {
        let (mut places, mut goals) = (Vec::new(), 0..);
        let (chosen_goal, mut has_goal) = (self.options.value("goal").unwrap_or(0), false);
        for entry in &files.locations {
            self.draft.enter_named("locations.json", "location", name(entry))?;
            let is_goal = flag(entry, "victory");
            if is_goal && goals.next() != Some(chosen_goal) {
                continue;
            }
            if !self.is_enabled(entry) {
                is_goal.then(|| self.draft.fault("it is the goal, but an option turns its category off"));
                has_goal |= is_goal;
                continue;
            }
            let Some(id) = self.draft.add_location(name(entry))? else { continue };
            places.push(Place { id, entry, copied: None, is_event: false });
            if is_goal {
                self.draft.set_goal(id);
                has_goal = true;
            }
        }
        self.draft.enter("locations.json", None)?;
        if !has_goal && goals.start > 0 {
            self.draft.fault(format!("the option `goal` is {chosen_goal}, and there is no such `victory` location"));
        } else if !has_goal {
            self.draft.warn("no location is marked `victory`, so the game is won from the start");
            let goal = self.draft.add_location("__Manual Game Complete__")?;
            goal.into_iter().for_each(|goal| self.draft.set_goal(goal));
        }
        self.declare_events(files, &mut places)?;
        Ok(places)
    }

    fn declare_events<'f>(&mut self, files: &'f Files, places: &mut Vec<Place<'f>>) -> Result<(), Error> {
        let locations: AHashMap<&str, &Object> = files.locations.iter().map(|entry| (name(entry), entry)).collect();
        let mut numbers = 0..;
        for entry in &files.events {
            self.draft.enter_named("events.json", "event", name(entry))?;
            let copied = self.draft.text(entry, "copy_location").and_then(|original| {
                let missing = || unknown("location", original, files.locations.iter().map(name));
                self.draft.note(locations.get(original).copied().ok_or_else(missing))
            });
            let mut numbered =
                numbers.by_ref().map(|n| format!("{n}_{}", name(entry)).to_uppercase().replace(' ', "_"));
            let numbered = numbered.find(|label| !locations.contains_key(&**label)).unwrap_or_default();
            let label = self.draft.text(entry, "location_name").unwrap_or(&numbered);
            let mut place = Place { id: 0, entry, copied, is_event: true };
            let item = self.draft.item_or_new(name(entry))?;
            self.categorise(place.holder_of("category"), item)?;
            if self.is_enabled(place.holder_of("category"))
                && let Some(id) = self.draft.add_location(label)?
            {
                self.draft.world.locations[id as usize].content = Content::Event(item);
                place.id = id;
                places.push(place);
            }
        }
        Ok(())
    }

    fn region(&mut self, name: &str) -> Option<Id> {
        if name == ROOT_NAME { Some(ROOT) } else { self.draft.region(name) }
    }

    pub(super) fn read_regions(&mut self, files: &Files) -> Result<(), Error> {
        let mut regions = Vec::new();
        for name in files.regions.keys().filter(|&name| name != ROOT_NAME) {
            self.draft.enter_named("regions.json", "region", name)?;
            if let Some(entry) = self.draft.object(&files.regions, name) {
                regions.extend(self.draft.add_region(name)?.map(|id| (id, name, entry)));
            }
        }
        let all_start = !regions.iter().any(|(_, _, entry)| flag(entry, "starting"));
        let mut ways = Vec::new();
        for &(id, name, entry) in &regions {
            self.draft.enter_named("regions.json", "region", name)?;
            ways.extend((all_start || flag(entry, "starting")).then_some((ROOT, id)));
            ways.extend(self.draft.names(entry, "connects_to").iter().filter_map(|to| Some((id, self.region(to)?))));
        }
        let known: AHashSet<(Id, Id)> = ways.iter().copied().collect();
        let mut tolls: AHashMap<(Id, Id), Rule> = AHashMap::new();
        for &(id, name, entry) in &regions {
            self.draft.enter_named("regions.json", "region", name)?;
            for key in ["entrance_requires", "exit_requires"] {
                for (other_name, requires) in self.draft.object(entry, key).into_iter().flatten() {
                    let (Some(other), rule) = (self.region(other_name), self.rule(Some(requires))) else { continue };
                    let way = if key == "exit_requires" { (id, other) } else { (other, id) };
                    if !known.contains(&way) {
                        self.draft
                            .fault(format!("`{key}` names {}, but there is no such connection", quoted(other_name)));
                    }
                    let toll = tolls.remove(&way).unwrap_or(Rule::ALWAYS).and(rule);
                    tolls.insert(way, toll);
                }
            }
        }
        ways.sort_unstable_by_key(|&(from, to)| (to, from));
        ways.dedup();
        for &(to, name, entry) in &regions {
            self.draft.enter_named("regions.json", "region", name)?;
            let inward = &ways[ways.partition_point(|way| way.1 < to)..ways.partition_point(|way| way.1 <= to)];
            if inward.is_empty() {
                self.rule(entry.get("requires"));
            }
            // The region's rule is read anew for each way in, so that its copies count towards the limit on rules.
            for &(from, to) in inward {
                let rule = self.rule(entry.get("requires")).and(tolls.remove(&(from, to)).unwrap_or(Rule::ALWAYS));
                self.draft.world.connections.push(Connection { from, to, rule });
            }
        }
        Ok(())
    }

    pub(super) fn read_place(&mut self, place: &Place<'_>) -> Result<(), Error> {
        let (file, kind) = if place.is_event { ("events.json", "event") } else { ("locations.json", "location") };
        self.draft.enter_named(file, kind, name(place.entry))?;
        let region = self.draft.text(place.holder_of("region"), "region").and_then(|name| self.region(name));
        let rule = self.rule(place.holder_of("requires").get("requires"));
        let location = &mut self.draft.world.locations[place.id as usize];
        (location.region, location.rule) = (region.unwrap_or(ROOT), rule);
        if location.content != Content::Free {
            return Ok(());
        }
        let [only, forbidden] = ["place_item", "dont_place_item"].map(|key| {
            let categories = self.draft.names(place.entry, &format!("{key}_category"));
            let items = self.draft.names(place.entry, key);
            self.draft.items_among(items, &categories)
        });
        self.draft.restrict(place.id, Some(only), forbidden)
    }
}
