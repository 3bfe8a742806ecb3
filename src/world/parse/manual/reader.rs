//! What the readers of items, locations, regions and rules share.

use ahash::{AHashMap, AHashSet};

use super::data::Data;
use super::entry::{Object, strings};
use super::options::Options;
use crate::error::Result;
use crate::world::model::{Closed, Id};
use crate::world::parse::draft::Draft;

/// The text of all rules together, with that which their functions yield.
const MAX_RULE_BYTES: usize = 16 << 20;

pub(super) struct Reader<'a> {
    pub draft: &'a mut Draft,
    pub data: &'a Data,
    pub options: Options,
    /// The rules that stand in for functions. A later one wins.
    pub functions: Vec<(&'a String, &'a String)>,
    /// The names in rules that Manual's own check finds unknown. It lets any other pass, as something never found.
    pub refused_names: AHashSet<String>,
    /// For each item of items.json, whether each run of its copies is progression and how long it is, in the pool's order.
    pub runs: Vec<Vec<(bool, u32)>>,
    /// The fewest and the most copies that `filler_traps` adds of all traps together.
    pub added_traps: [u32; 2],
    /// The player's starting items that leave the pool once it is whole.
    pub from_pool: Vec<Id>,
    /// For each item, the progression copies that `all` stands for, without those that `filler_traps` adds.
    pub progression: Vec<u32>,
    /// For each group, the fewest and the most copies that `all` stands for, and the most that they and the player's
    /// own add up to.
    pub group_totals: Vec<([u32; 2], u64)>,
    /// The kinds of `value` that are negative for some item.
    pub negative_values: AHashSet<String>,
    /// The categories that are turned off, each with the settings that do so.
    disabled: AHashMap<&'a str, Vec<String>>,
    /// The settings that have kept a call from holding, in the rules read since this was last emptied.
    pub closing: Vec<String>,
    rule_bytes: usize,
}

impl<'a> Reader<'a> {
    pub fn new(
        draft: &'a mut Draft,
        data: &'a Data,
        options: Options,
        functions: Vec<(&'a String, &'a String)>,
        refused_names: AHashSet<String>,
    ) -> Result<Self> {
        let mut disabled = AHashMap::new();
        for (name, category) in data.categories.iter().filter_map(|(name, entry)| Some((name, entry.as_object()?))) {
            draft.enter_named("categories.json", "category", name)?;
            if !options.allow(draft, category) {
                // The last option that was read is the one that failed.
                disabled.insert(name.as_str(), options.read_since(options.reads() - 1));
            }
        }
        let (runs, added_traps, from_pool, progression, group_totals, negative_values, closing) = Default::default();
        Ok(Self {
            draft,
            data,
            options,
            functions,
            refused_names,
            runs,
            added_traps,
            from_pool,
            progression,
            closing,
            group_totals,
            negative_values,
            disabled,
            rule_bytes: 0,
        })
    }

    pub fn is_enabled(&mut self, entry: &Object) -> bool {
        !self.draft.names(entry, "category").iter().any(|category| self.disabled.contains_key(category))
    }

    /// Notes the settings that turn off the entry of an item or an event.
    pub fn note_disabled(&mut self, item: Id, entry: &Object) {
        self.closing =
            strings(entry, "category").filter_map(|name| self.disabled.get(name)).flatten().cloned().collect();
        self.note_closing(Closed::Item(item));
    }

    /// Lays the settings of `closing` to the charge of an item, a location or a region.
    pub fn note_closing(&mut self, closed: Closed) {
        if !self.closing.is_empty() {
            self.draft.world.closing.entry(closed).or_default().extend(self.closing.drain(..));
        }
    }

    /// The items whose names are a part of `text`. Manual finds those where it is given a string for a list.
    pub fn items_within(&mut self, key: &str, text: &str) -> Vec<Id> {
        let spent = self.spend(self.draft.world.items.len().saturating_mul(text.len().div_ceil(64)) / 4);
        if self.draft.note(spent).is_none() {
            return Vec::new();
        }
        let names = (0..).zip(self.draft.world.items());
        let items: Vec<Id> = names.filter(|(_, name)| text.contains(name)).map(|(item, _)| item).collect();
        if items.len() != 1 || self.draft.world.item_names.find(text).is_none() {
            self.draft.warn(format!("`{key}` is no list; as in Manual, it takes each item whose name is a part of it"));
        }
        items
    }

    pub fn spend(&mut self, bytes: usize) -> Result<(), String> {
        self.rule_bytes = self.rule_bytes.saturating_add(bytes);
        match self.rule_bytes > MAX_RULE_BYTES {
            true => Err(format!("the rules are over the limit of {} MiB in all", MAX_RULE_BYTES >> 20)),
            false => Ok(()),
        }
    }
}

/// A location or an event that is in play.
pub(super) struct Place<'f> {
    pub id: Id,
    pub entry: &'f Object,
    /// The location from which an event takes the fields that it lacks.
    pub copied: Option<&'f Object>,
    pub is_event: bool,
}

impl<'f> Place<'f> {
    pub fn region(&self) -> Option<&'f str> {
        self.holder_of("region").get("region")?.as_str()
    }

    pub fn holder_of(&self, key: &str) -> &'f Object {
        self.copied.filter(|_| !self.entry.contains_key(key)).unwrap_or(self.entry)
    }
}
