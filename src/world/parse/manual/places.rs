//! Manual's locations and events: which are in play, what opens them, and what they may hold.

use ahash::{AHashMap, AHashSet};
use indexmap::IndexSet;
use serde_json::Value;

use super::entry::{Object, flag, name, strings};
use super::player::{Player, STEERING};
use super::reader::{Place, Reader};
use crate::error::Result;
use crate::text::quoted;
use crate::world::model::{Closed, Content, Id, ROOT, Rule};
use crate::world::parse::findings::Level;

impl<'a> Reader<'a> {
    /// Whether this is the region in which Archipelago starts, before Manual's own.
    fn is_menu(&self, region: Option<&str>) -> bool {
        region == Some("Menu") && !self.data.regions.iter().any(|own| name(own) == "Menu")
    }

    pub(super) fn declare_places(&mut self) -> Result<Vec<Place<'a>>> {
        let (mut places, mut goal) = (Vec::new(), self.options.goal.clone());
        for entry in &self.data.locations {
            self.draft.enter_named("locations.json", "location", name(entry))?;
            let (is_victory, mut place) =
                (flag(entry, "victory"), Place { id: 0, entry, copied: None, is_event: false });
            let is_goal = goal.take_if(|goal| is_victory && goal == name(entry)).is_some();
            let is_victory = is_goal || (is_victory && !self.data.keeps_unused_goals());
            let is_in_menu = self.is_menu(place.region());
            match (self.is_enabled(entry) && !is_in_menu, is_victory) {
                (false, true) => {
                    let why =
                        if is_in_menu { "it is in the region `Menu`" } else { "an option turns its category off" };
                    if is_goal {
                        self.draft.fault(format!("it is the goal, but {why}"));
                    } else {
                        self.draft.refuse(format!("each `victory` location must exist, chosen or not, but {why}"));
                    }
                }
                (false, false) if is_in_menu => {
                    self.draft.warn("as in Manual, a location in the region `Menu` is left out")
                }
                (true, _) if is_goal || !is_victory => {
                    let Some(id) = self.draft.add_location(name(entry))? else { continue };
                    is_goal.then(|| self.draft.set_goal(id));
                    place.id = id;
                    places.push(place);
                }
                _ => {}
            }
        }
        self.draft.enter("locations.json", None)?;
        if let Some(goal) = goal {
            self.draft.fault(format!("the goal is {}, and there is no such `victory` location", quoted(&goal)));
        } else if self.options.goal.is_none() && !self.data.locations.iter().any(|entry| flag(entry, "victory")) {
            self.draft.warn("no location is marked `victory`, so the game is won from the start");
            let goal = self.draft.add_location("__Manual Game Complete__")?;
            goal.into_iter().for_each(|goal| self.draft.set_goal(goal));
        }
        self.declare_events(&mut places)?;
        Ok(places)
    }

    fn enter_place(&mut self, place: &Place<'_>) -> Result<()> {
        let (file, kind) = if place.is_event { ("events.json", "event") } else { ("locations.json", "location") };
        self.draft.enter_named(file, kind, name(place.entry))
    }

    pub(super) fn read_places(&mut self, places: &[Place<'_>]) -> Result<()> {
        let is_drawn = self.draft.world.always_drawn();
        for place in places {
            self.enter_place(place)?;
            if self.is_menu(place.region()) {
                self.draft.warn("as in Manual, an event in the region `Menu` needs nothing");
                continue;
            }
            let region = self.draft.text(place.holder_of("region"), "region").and_then(|name| self.region(name));
            let rule = self.rule(place.holder_of("requires").get("requires"), !place.is_event);
            self.note_closing(Closed::Location(place.id));
            let location = &mut self.draft.world.locations[place.id as usize];
            (location.region, location.rule) = (region.unwrap_or(ROOT), rule);
            if location.content == Content::Free {
                self.restrict(place.id, place.entry, &is_drawn)?;
            }
        }
        for place in self.in_circles(places) {
            self.enter_place(place)?;
            self.draft.refuse("its calls of `CanReachLocation` lead round in a circle");
        }
        Ok(())
    }

    fn restrict(&mut self, location: Id, entry: &Object, is_drawn: &[bool]) -> Result<()> {
        let keys = ["place_item", "place_item_category"];
        let [items, categories] =
            keys.map(|key| if flag(entry, key) { self.draft.names(entry, key) } else { Vec::new() });
        if items.is_empty() && categories.is_empty() && keys.iter().any(|&key| entry.contains_key(key)) {
            self.draft.refuse("its `place_item` or `place_item_category` names nothing");
        }
        let only = self.draft.items_among(items, &categories);
        let mut forbidden = match entry.get("dont_place_item") {
            Some(Value::String(text)) if only.is_empty() => self.items_within("dont_place_item", text),
            _ => self.known_items(entry, "dont_place_item"),
        };
        if flag(entry, "dont_place_item_category") && entry["dont_place_item_category"].is_string() {
            self.draft.warn("`dont_place_item_category` is no list; as in Manual, it has no effect");
        } else {
            for category in self.draft.names(entry, "dont_place_item_category") {
                let group =
                    self.draft.find_or(Level::Warning, "category", &format!("@{category}"), |world| &world.group_names);
                let members = group.into_iter().flat_map(|group| &self.draft.world.groups[group as usize]);
                forbidden.extend(members.map(|&(item, _)| item));
            }
        }
        self.draft.restrict(location, Some(only), forbidden)?;
        let world = &self.draft.world;
        if let Content::OneOf(set @ 1..) = world.locations[location as usize].content
            && world.set(set).iter().all(|&item| is_drawn[item as usize] && world.items[item as usize].copies > 0)
        {
            self.draft.refuse("`starting_items` takes every copy of what it must hold; here one is kept for it");
        }
        Ok(())
    }

    /// Takes the player's excluded locations, which hold only filler and traps, and those that are first to get
    /// progression items. A name may be that of a category.
    pub(super) fn steer(&mut self, player: &Player, places: &[Place<'_>]) -> Result<()> {
        let labels = |entry| strings(entry, "category").chain([name(entry), "Everywhere"]);
        let known: IndexSet<&str> = self.data.locations.iter().flat_map(labels).collect();
        let mut named = [IndexSet::new(), IndexSet::new()];
        for ((key, names), named) in STEERING.iter().zip(&player.steered).zip(&mut named) {
            self.draft.enter(format!("{}: `{key}`", player.name), None)?;
            named.extend(names.iter().map(String::as_str));
            for stray in named.difference(&known) {
                let cause = self.draft.suggestions.unknown("location", stray, &mut known.iter().copied());
                self.draft.fault(cause);
            }
        }
        let world = &self.draft.world;
        let precious: Vec<Id> = world.item_ids().filter(|&item| world.items[item as usize].is_precious()).collect();
        for place in places {
            let [is_excluded, is_priority] =
                named.each_ref().map(|names| labels(place.entry).any(|label| names.contains(label)));
            if self.draft.world.is_free(place.id) && is_excluded {
                let forbidden = [self.draft.world.forbidden_at(place.id), &precious].concat();
                self.draft.restrict(place.id, None, forbidden)?;
                self.draft.world.excluded += 1;
            } else if self.draft.world.is_free(place.id) && is_priority {
                self.draft.world.priority.push(place.id);
            }
        }
        Ok(())
    }

    /// The places whose rules ask, in the end, whether a place that asks the same of them can be reached. Manual
    /// runs every call of a rule, so it never returns from those.
    fn in_circles<'p>(&self, places: &'p [Place<'p>]) -> Vec<&'p Place<'p>> {
        let locations = &self.draft.world.locations;
        let (mut open_calls, mut callers) = (vec![0; locations.len()], vec![Vec::new(); locations.len()]);
        for (at, location) in locations.iter().enumerate() {
            location.rule.for_each_leaf(&mut |leaf| {
                if let &Rule::Reach(other) = leaf {
                    open_calls[at] += 1;
                    callers[other as usize].push(at);
                }
            });
        }
        let mut answered: Vec<usize> = (0..locations.len()).filter(|&at| open_calls[at] == 0).collect();
        while let Some(at) = answered.pop() {
            for &caller in &callers[at] {
                open_calls[caller] -= 1;
                answered.extend((open_calls[caller] == 0).then_some(caller));
            }
        }
        places.iter().filter(|place| open_calls[place.id as usize] > 0).collect()
    }

    /// An event is a location that gives one item, outside the pool.
    fn declare_events(&mut self, places: &mut Vec<Place<'a>>) -> Result<()> {
        let data = self.data;
        let locations = data.locations_by_name();
        let own_label = |entry: &'a Object| entry.get("location_name")?.as_str();
        let mut uses: AHashMap<&str, usize> = AHashMap::new();
        data.events.iter().filter_map(own_label).for_each(|label| *uses.entry(label).or_default() += 1);
        let mut numbers = 0..;
        for entry in &data.events {
            self.draft.enter_named("events.json", "event", name(entry))?;
            let copied = self.draft.text(entry, "copy_location").and_then(|original| {
                let found = locations.get(original).copied();
                let found = found.ok_or_else(|| {
                    self.draft.suggestions.unknown("location", original, &mut data.locations.iter().map(name))
                });
                self.draft.note(found)
            });
            let mut place = Place { id: 0, entry, copied, is_event: true };
            let mut numbered =
                numbers.by_ref().map(|n| format!("{n}_{}", name(entry)).to_uppercase().replace(' ', "_"));
            let numbered = numbered.find(|label| !locations.contains_key(&**label)).unwrap_or_default();
            let label = self.draft.text(entry, "location_name");
            if let Some(label) = label {
                if locations.contains_key(label) {
                    self.draft.refuse(format!("{} is declared twice", quoted(label)));
                }
                if ["region", "visible"].iter().any(|&key| !place.holder_of(key).contains_key(key)) {
                    self.draft.refuse("with a `location_name`, it needs both `region` and `visible`");
                }
                if uses.get_mut(label).is_some_and(|left| std::mem::replace(left, *left - 1) > 1) {
                    self.draft.warn(format!("as in Manual, a later event at {} takes its place", quoted(label)));
                    self.draft.item_or_new(name(entry))?;
                    continue;
                }
            }
            let item = self.draft.item_or_new(name(entry))?;
            let categories = place.holder_of("category");
            // Manual counts an item once for each entry that puts it in the category.
            let mut seen = AHashSet::new();
            for category in self.draft.names(categories, "category").into_iter().filter(|own| seen.insert(*own)) {
                *self.draft.join(&format!("@{category}"), item, 0)? += 1;
            }
            let mut is_enabled = self.is_enabled(categories);
            if !is_enabled && categories["category"].is_string() {
                self.draft.warn("its `category` is no list; as in Manual, no option turns it off");
                is_enabled = true;
            }
            if !is_enabled {
                self.note_disabled(item, categories);
            }
            if is_enabled && let Some(id) = self.draft.add_location(label.unwrap_or(&numbered))? {
                self.draft.world.locations[id as usize].content = Content::Event(item);
                place.id = id;
                places.push(place);
            }
        }
        Ok(())
    }
}
