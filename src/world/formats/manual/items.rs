//! Manual's items: the pool, the filler and the starting items.

use super::entry::{Object, flag, name};
use super::requires::value_label;
use super::{Files, Reader};
use crate::Error;
use crate::text::quoted;
use crate::world::model::{Id, Item, Padding, StartDraw};

/// Archipelago's bits for the class of an item.
const PROGRESSION: u32 = 1;
const USEFUL: u32 = 2;
const TRAP: u32 = 4;

/// The bits of a key of `classification_count`, such as `useful + progression`.
fn class_of(key: &str) -> Option<u32> {
    let bits = |word: &str| match word {
        "filler" | "skip_balancing" | "deprioritized" => Some(0),
        "useful" => Some(USEFUL),
        "trap" => Some(TRAP),
        _ if word.starts_with("progression") => Some(PROGRESSION),
        _ => word.strip_prefix("0b").map_or_else(|| word.parse().ok(), |bits| u32::from_str_radix(bits, 2).ok()),
    };
    key.split(['+', ',']).try_fold(0, |class, word| Some(class | bits(word.trim())?))
}

impl Reader<'_> {
    pub(super) fn read_items(&mut self, files: &Files) -> Result<(), Error> {
        self.draft.enter("game.json", None)?;
        self.draft.world.name = self.draft.text(&files.game, "game").map(str::to_owned);
        let filler = self.draft.text(&files.game, "filler_item_name").unwrap_or("Filler");
        let mut traps = Vec::new();
        for entry in &files.items {
            self.draft.enter_named("items.json", "item", name(entry))?;
            let mut item = self.item(entry);
            if !self.is_enabled(entry) || name(entry) == filler {
                (item.copies, item.loose) = (0, 0);
            }
            let Some(id) = self.draft.add_item(name(entry), item)? else { continue };
            traps.extend(flag(entry, "trap").then_some(id));
            self.categorise(entry, id)?;
            let Some(values) = self.draft.object(entry, "value") else { continue };
            for kind in values.keys() {
                let amount = self.draft.amount(values, kind).unwrap_or(0);
                self.draft.join(&value_label(kind), id, amount)?;
            }
        }
        self.draft.enter("game.json: `filler_item_name`", None)?;
        let filler = self.draft.item_or_new(filler)?;
        self.draft.world.items[filler as usize].counted = 0;
        let trap_percent = self.options.value("filler_traps").unwrap_or(0).clamp(0, 100) as usize;
        self.draft.world.padding = Some(Padding { filler, traps, trap_percent });
        Ok(())
    }

    /// Events make groups too, so this waits for them.
    pub(super) fn total_groups(&mut self) {
        let total = |members: &Vec<(Id, u32)>| members.iter().map(|&(item, _)| self.progression(item)).sum();
        self.group_totals = self.draft.world.groups.iter().map(total).collect();
    }

    pub(super) fn categorise(&mut self, entry: &Object, item: Id) -> Result<(), Error> {
        self.draft.names(entry, "category").iter().try_for_each(|name| self.draft.join(&format!("@{name}"), item, 1))
    }

    fn item(&mut self, entry: &Object) -> Item {
        let mut classes = Vec::new();
        if let Some(counts) = self.draft.object(entry, "classification_count") {
            for key in counts.keys() {
                let class =
                    self.draft.note(class_of(key).ok_or_else(|| format!("{} is no class of item", quoted(key))));
                classes.extend(class.zip(self.draft.amount(counts, key)));
            }
        }
        if classes.is_empty() {
            let marks = [
                ("progression", PROGRESSION),
                ("progression_skip_balancing", PROGRESSION),
                ("useful", USEFUL),
                ("trap", TRAP),
            ];
            let class = marks.iter().filter(|(key, _)| flag(entry, key)).fold(0, |class, (_, bit)| class | bit);
            classes.push((class, self.draft.amount(entry, "count").unwrap_or(1)));
        }
        let sum = |mask| {
            classes.iter().filter(|(class, _)| class & mask == mask).fold(0, |sum: u32, (_, n)| sum.saturating_add(*n))
        };
        let (mut item, counted) = (Item::of(sum(0)), sum(PROGRESSION));
        let class = classes.iter().fold(0, |all, (class, _)| all | class);
        if class & PROGRESSION == 0 {
            // Manual drops plain filler first, then traps, then useful items.
            (item.counted, item.spare) = (0, Some(2 * u8::from(class & USEFUL != 0) + u8::from(class & TRAP != 0)));
        } else if counted < item.copies {
            item.counted = counted;
            self.draft.warn(format!(
                "only {counted} of its {} copies are progression; a placement cannot say which, so the first found count",
                item.copies
            ));
        }
        item
    }

    pub(super) fn read_starting_items(&mut self, files: &Files) -> Result<(), Error> {
        self.draft.enter("game.json", None)?;
        for (n, block) in (1..).zip(self.draft.objects(&files.game, "starting_items")) {
            self.draft.enter(format!("game.json: block {n} of `starting_items`"), None)?;
            let [items, categories, after] =
                ["items", "item_categories", "if_previous_item"].map(|key| self.draft.names(block, key));
            let from = match (block.contains_key("item_categories"), block.contains_key("items")) {
                (true, _) => self.draft.items_among([], &categories),
                (false, true) => self.draft.items_among(items, &[]),
                (false, false) => self.draft.world.item_ids().collect(),
            };
            let after = block.contains_key("if_previous_item").then(|| self.draft.items_among(after, &[]));
            let draw = StartDraw {
                from: self.draft.set_of(from)?,
                count: self.draft.amount(block, "random"),
                after: after.map(|items| self.draft.set_of(items)).transpose()?,
            };
            if self.options.allow(self.draft, block) {
                self.draft.world.draws.push(draw);
            }
        }
        Ok(())
    }
}
