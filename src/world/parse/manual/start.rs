//! The starting items: the blocks of game.json, and the player's own.

use serde_json::Value;

use super::entry::Object;
use super::player::{INVENTORIES, Player};
use super::reader::Reader;
use crate::error::Result;
use crate::world::model::{Id, Item, OptionValue, Recorded, StartDraw};
use crate::world::parse::findings::Level;

/// Reads an inventory as a spoiler log writes it: `Key: 2, Bow, Short: 1`.
fn inventory(text: &str) -> Vec<(String, u32)> {
    let (mut items, mut start) = (Vec::new(), 0);
    for end in text.match_indices(", ").map(|(at, _)| at).chain([text.len()]) {
        let Some((name, count)) = text[start..end].rsplit_once(": ") else { continue };
        let Ok(count) = count.parse() else { continue };
        items.push((name.to_owned(), count));
        start = end + 2;
    }
    items
}

impl Reader<'_> {
    pub(super) fn read_start(&mut self, player: Option<&Player>, recorded: &Recorded) -> Result<()> {
        self.draft.enter("game.json", None)?;
        for (n, block) in (1..).zip(self.draft.objects(&self.data.game, "starting_items")) {
            self.draft.enter_block(n)?;
            let draw = self.read_block(block)?;
            if self.options.allow(self.draft, block) {
                self.draft.world.draws.push(draw);
            }
        }
        // Where only some copies of an item are progression, the player's own change how many count. The inventories
        // are then options that the logic needs, and a placement's record of them wins.
        let has_mixed_item = self.draft.world.items.iter().any(Item::is_mixed);
        for (at, (key, log_name)) in INVENTORIES.into_iter().enumerate() {
            let written = recorded.of_option(key, Some(log_name)).filter(|_| has_mixed_item);
            let items = written.map(inventory).or_else(|| Some(player?.start[at].clone())).unwrap_or_default();
            let source = player.filter(|_| written.is_none()).map_or("the placement", |player| &player.name);
            self.draft.enter(format!("{source}: `{key}`"), None)?;
            for (name, count) in items.iter().filter(|(_, count)| *count > 0) {
                let Some(item) = self.draft.item(name) else { continue };
                self.draft.count_copies(*count)?;
                let copies = std::iter::repeat_n(item, *count as usize);
                self.from_pool.extend(copies.clone().filter(|_| at == 1));
                self.draft.world.start_inventory.extend(copies);
                self.draft.world.items[item as usize].add_progression(*count);
            }
            if has_mixed_item {
                let value = items.iter().map(|(name, count)| format!("{name}: {count}")).collect::<Vec<_>>().join(", ");
                let (name, log_name) = (key.to_owned(), Some(log_name.to_owned()));
                let option =
                    OptionValue { name, log_name, value, is_given: true, is_needed: true, ..OptionValue::default() };
                self.draft.world.options.push(option);
            }
        }
        Ok(())
    }

    fn read_block(&mut self, block: &Object) -> Result<StartDraw> {
        let [items, categories] = ["items", "item_categories"].map(|key| self.draft.names(block, key));
        let (from, is_whole_pool) = match (block.contains_key("item_categories"), block.contains_key("items")) {
            (true, _) => (self.draft.items_among([], &categories), false),
            (false, true) => (self.draft.items_among(items, &[]), false),
            (false, false) => (self.draft.world.item_ids().collect(), true),
        };
        let from = self.draft.set_of(from)?;
        let world = &self.draft.world;
        let copies: u32 = world.set(from).iter().map(|&item| world.items[item as usize].copies).sum();
        if block.get("random").is_some_and(|count| count.is_string() || count.is_f64()) {
            self.draft.refuse("`random` must be a whole number, with no quotes or point");
        }
        let count = match self.draft.number(block, "random") {
            Some(count @ 0..) => Some(count.min(u32::MAX.into()) as u32),
            Some(negative) => {
                self.draft.warn("`random` is negative; as in Manual, the block takes all but so many");
                Some(negative.saturating_add(copies.into()).max(0) as u32)
            }
            // Manual removes items from the very list that it is going through, and so skips every other one.
            None if is_whole_pool && !block.contains_key("random") => {
                self.draft.warn("it names no items and no number; as in Manual, it takes half of the pool");
                Some(copies.div_ceil(2))
            }
            None => None,
        };
        let after = block.get("if_previous_item").map(|after| match after {
            Value::String(text) => self.items_within("if_previous_item", text),
            _ => self.known_items(block, "if_previous_item"),
        });
        Ok(StartDraw { from, count, after: after.map(|items| self.draft.set_of(items)).transpose()? })
    }

    /// The items of a list that Manual does not check, so that an unknown name in it is just a warning.
    pub(super) fn known_items(&mut self, entry: &Object, key: &str) -> Vec<Id> {
        let names = self.draft.names(entry, key).into_iter();
        names.filter_map(|name| self.draft.find_or(Level::Warning, "item", name, |world| &world.item_names)).collect()
    }
}
