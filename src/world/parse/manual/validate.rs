//! What Manual refuses as it loads a world, whatever the options. It checks every entry, in play or not.

use ahash::{AHashMap, AHashSet};
use serde_json::Value;

use super::data::Data;
use super::entry::{Object, barred_terms, flag, integer, is_truthy, name, strings};
use super::items::{PROGRESSION, bits_of};
use crate::error::Result;
use crate::text::quoted;
use crate::world::model::Names;
use crate::world::model::names::unknown;
use crate::world::parse::draft::Draft;

const BLOCK_KEYS: [&str; 6] = ["items", "item_categories", "random", "if_previous_item", "_comment", "yaml_option"];

/// Refuses each of `keys` that is null, false or 0. Here that counts as left out, but Manual tries to go through it.
fn check_not_null(draft: &mut Draft, entry: &Object, keys: &[&str]) {
    let is_void = |value: &Value| value.is_null() || (!is_truthy(value) && integer(value) == Some(0));
    for &key in keys.iter().filter(|&&key| entry.get(key).is_some_and(is_void)) {
        draft.refuse(format!("`{key}` must be left out, not {}", entry[key]));
    }
}

/// Refuses a field that is empty or false, and not of the one type that Manual can read there.
fn check_type(draft: &mut Draft, entry: &Object, key: &str, kind: &str, is_right: impl Fn(&Value) -> bool) {
    if entry.get(key).is_some_and(|value| !is_truthy(value) && !is_right(value)) {
        draft.refuse(format!("`{key}` must be {kind}, not {}", entry[key]));
    }
}

/// Refuses each of `keys` that is one name, which Manual reads letter by letter.
fn check_lists(draft: &mut Draft, entry: &Object, keys: &[&str]) {
    for key in keys.iter().filter(|&&key| flag(entry, key) && entry[key].is_string()) {
        draft.refuse(format!("`{key}` must be a list, even of one name"));
    }
}

/// Checks the shapes of fields.
pub(super) fn check_fields(draft: &mut Draft, data: &Data) -> Result<()> {
    let first_id = check_game(draft, data)?;
    for (file, kind, entries) in data.lists() {
        let (is_numbered, mut next_id, mut names) = (matches!(kind, "item" | "location"), first_id, AHashSet::new());
        if is_numbered && entries.is_empty() {
            draft.enter(file, None)?;
            draft.refuse("it has no entries");
        }
        for entry in entries {
            draft.enter_named(file, kind, name(entry))?;
            if is_numbered && !names.insert(name(entry)) {
                draft.refuse(format!("{} is declared twice", quoted(name(entry))));
            }
            if let Some(id) = entry.get("id").filter(|_| is_numbered) {
                match id.as_f64().map(|id| id as i64).filter(|&id| id >= next_id) {
                    Some(id) => next_id = id,
                    None => draft.refuse("its `id` must be a number above those of the entries before it"),
                }
            }
            next_id = next_id.saturating_add(1);
            match kind {
                "item" => check_item(draft, data, entry),
                "region" => check_region(draft, entry),
                _ => {
                    check_not_null(draft, entry, &["category", "requires"]);
                    check_type(draft, entry, "region", "a string", Value::is_string);
                    check_type(draft, entry, "copy_location", "a string", |value| kind != "event" || value.is_string());
                    if kind != "event" {
                        check_lists(draft, entry, &["place_item", "place_item_category"]);
                    }
                }
            }
        }
    }
    for (name, category) in &data.categories {
        draft.enter_named("categories.json", "category", name)?;
        match category.as_object() {
            Some(category) => check_switches(draft, category),
            None => draft.refuse("it must be an object"),
        }
    }
    Ok(())
}

/// Gives the first number for items and locations.
fn check_game(draft: &mut Draft, data: &Data) -> Result<i64> {
    draft.enter("game.json", None)?;
    for key in ["game", "creator"].into_iter().filter(|&key| !data.game.contains_key(key)) {
        let was =
            if key == "creator" && data.game.contains_key("player") { ", which was once called `player`" } else { "" };
        draft.refuse(format!("it has no `{key}`{was}"));
    }
    check_not_null(draft, &data.game, &["starting_items"]);
    let first_id = data.game.get("starting_index").map_or(Some(1), integer);
    if first_id.is_none() {
        draft.refuse("`starting_index` must be a whole number");
    }
    for (n, block) in (1..).zip(data.starting_blocks()) {
        draft.enter_block(n)?;
        for key in block.keys().filter(|key| !BLOCK_KEYS.contains(&key.as_str())) {
            draft.refuse(unknown("key", key, &mut BLOCK_KEYS.into_iter()));
        }
        if block.is_empty() {
            draft.refuse("it is empty");
        }
        if block.contains_key("items") && block.contains_key("item_categories") {
            draft.refuse("it has both `items` and `item_categories`, of which only the second counts");
        }
        check_not_null(draft, block, &["items", "item_categories"]);
        check_lists(draft, block, &["items", "item_categories"]);
        check_type(draft, block, "random", "a whole number", |count| count.is_null() || integer(count).is_some());
        check_switches(draft, block);
    }
    Ok(first_id.unwrap_or(1))
}

fn check_switches(draft: &mut Draft, entry: &Object) {
    check_not_null(draft, entry, &["yaml_option"]);
    if flag(entry, "yaml_option")
        && strings(entry, "yaml_option").any(|name| name.trim_start_matches('!').trim().is_empty())
    {
        draft.refuse("`yaml_option` has an empty name");
    }
}

fn check_item(draft: &mut Draft, data: &Data, entry: &Object) {
    check_not_null(draft, entry, &["category"]);
    check_type(draft, entry, "value", "an object", Value::is_object);
    check_type(draft, entry, "count", "a whole number", |count| integer(count).is_some());
    if data.filler() == Some(name(entry)) {
        draft
            .refuse("it has the name of the filler, which Manual adds to the items itself; here it is just the filler");
    }
}

fn check_region(draft: &mut Draft, entry: &Object) {
    check_not_null(draft, entry, &["requires", "connects_to", "entrance_requires", "exit_requires"]);
    check_lists(draft, entry, &["connects_to"]);
    if matches!(name(entry), "Menu" | "Manual") {
        draft.refuse("Manual makes a region of this name itself");
    }
    let mut seen = AHashSet::new();
    for to in strings(entry, "connects_to").filter(|to| !seen.insert(*to)) {
        draft.refuse(format!("`connects_to` names {} twice", quoted(to)));
    }
}

pub(super) fn not_progression(item: &str) -> String {
    format!("{} is not marked `progression`, so it never counts towards a rule", quoted(item))
}

pub(super) fn has_colon(name: &str) -> String {
    format!("a rule cannot name {}, since a count starts at the first colon", quoted(name))
}

struct Checker<'a> {
    draft: &'a mut Draft,
    /// The names of items and events, and of their categories with an `@`.
    items: Names,
    categories: Names,
    /// The items by name, with the filler but without events.
    pool: AHashMap<&'a str, Option<&'a Object>>,
    pool_categories: AHashSet<&'a str>,
    unknown: AHashSet<String>,
}

/// Checks the names in each entry, and in the text of each rule as it is written, before any function runs. Gives the
/// items and `@` categories that rules name and that do not exist.
pub(super) fn check_names<'a>(draft: &'a mut Draft, data: &'a Data) -> Result<AHashSet<String>> {
    let (mut items, mut categories, mut regions) = <(Names, Names, Names)>::default();
    data.items.iter().chain(&data.events).for_each(|entry| _ = items.intern(name(entry)));
    data.regions.iter().for_each(|region| _ = regions.intern(name(region)));
    let (locations, bare) =
        (data.locations_by_name(), data.events.iter().filter(|event| !event.contains_key("category")));
    let copied =
        bare.flat_map(|event| strings(event, "copy_location")).filter_map(|original| locations.get(original).copied());
    for entry in data.items.iter().chain(&data.events).chain(copied) {
        strings(entry, "category").for_each(|category| _ = categories.intern(&format!("@{category}")));
    }
    let filler = data.filler().map(|filler| (filler, None));
    let pool = data.items.iter().map(|item| (name(item), Some(item))).chain(filler).collect();
    let pool_categories = data.items.iter().flat_map(|item| strings(item, "category")).collect();
    let mut checker = Checker { draft, items, categories, pool, pool_categories, unknown: AHashSet::new() };

    let has_start = data.regions.iter().any(|region| flag(region, "starting"));
    let entered: AHashSet<&str> = data.regions.iter().flat_map(|region| strings(region, "connects_to")).collect();
    for (file, kind, entries) in &data.lists()[1..] {
        for entry in *entries {
            checker.draft.enter_named(file, kind, name(entry))?;
            entry.get("requires").into_iter().for_each(|requires| checker.rule(requires));
            let (key, own): (_, &[_]) =
                if *kind == "region" { ("connects_to", &[]) } else { ("region", &["Menu", "Manual"]) };
            for region in strings(entry, key).filter(|region| regions.find(region).is_none() && !own.contains(region)) {
                if flag(entry, key) || key == "region" {
                    let cause = checker.draft.suggestions.unknown("region", region, &mut regions.iter());
                    checker.draft.refuse(cause);
                }
            }
            match *kind {
                "location" => checker.pool_names(entry, "place_item", "place_item_category"),
                "region" if has_start && !flag(entry, "starting") && !entered.contains(name(entry)) => {
                    checker.draft.refuse("it is not `starting`, and no region connects to it");
                }
                _ => {}
            }
        }
    }
    for (n, block) in (1..).zip(data.starting_blocks()) {
        checker.draft.enter_block(n)?;
        checker.pool_names(block, "items", "item_categories");
    }
    Ok(checker.unknown)
}

fn is_progression(item: &Object) -> bool {
    let classes = item.get("classification_count").and_then(Value::as_object).into_iter().flatten();
    let mut classes = classes.filter(|(_, count)| count.as_i64() != Some(0)).filter_map(|(key, _)| bits_of(key));
    flag(item, "progression") || flag(item, "progression_skip_balancing") || classes.any(|bits| bits & PROGRESSION != 0)
}

impl Checker<'_> {
    fn rule(&mut self, requires: &Value) {
        match requires {
            Value::String(text) => barred_terms(text).filter_map(|(_, term)| term).for_each(|term| self.barred(term)),
            Value::Array(parts) => {
                for part in parts.iter().map(|part| part.get("or").unwrap_or(part)) {
                    let names = part.as_array().map_or(std::slice::from_ref(part), Vec::as_slice);
                    names.iter().filter_map(Value::as_str).for_each(|term| self.term(term, false));
                }
            }
            Value::Object(table) => table.keys().for_each(|term| self.term(term, false)),
            _ => {}
        }
    }

    fn barred(&mut self, term: &str) {
        match term.find('@') {
            Some(1..) => self.draft.refuse(format!("{} has an `@`, so it is taken for a category", quoted(term))),
            at => self.term(term, at.is_some()),
        }
        // Manual looks for the bare name in the rule as escaped JSON, and so misses a count and most special letters.
        let is_plain = term.bytes().all(|byte| matches!(byte, b' '..=b'~') && !matches!(byte, b'"' | b'\\'));
        if is_plain && self.pool.get(term).is_some_and(|item| !item.is_some_and(is_progression)) {
            self.draft.refuse(not_progression(term));
        }
    }

    fn term(&mut self, term: &str, is_category: bool) {
        let (kind, known) = if is_category { ("category", &self.categories) } else { ("item", &self.items) };
        let name = term.split(':').next().unwrap_or_default();
        if known.find(name).is_some() {
            return;
        }
        let readings = [term, term.rsplit_once(':').map_or(term, |(name, _)| name)];
        let cause = match readings.into_iter().find(|whole| whole.contains(':') && known.find(whole).is_some()) {
            Some(whole) => has_colon(whole),
            None => self.draft.suggestions.unknown(kind, name, &mut known.iter()),
        };
        self.draft.refuse(cause);
        self.unknown.insert(name.trim().to_owned());
    }

    /// Checks a list of items and a list of categories, which events do not satisfy.
    fn pool_names(&mut self, entry: &Object, items: &str, categories: &str) {
        let mut refuse = |kind, name: &str, known: &Names| {
            let cause = self.draft.suggestions.unknown(kind, name, &mut known.iter().filter(|other| *other != name));
            self.draft.refuse(cause);
        };
        let named = |key| strings(entry, key).filter(move |_| flag(entry, key));
        for item in named(items).filter(|item| !self.pool.contains_key(item)) {
            refuse("item", item, &self.items);
        }
        for category in named(categories).filter(|own| !self.pool_categories.contains(own)) {
            refuse("category", &format!("@{category}"), &self.categories);
        }
    }
}
