//! Manual's items: the pool and its filler.

use super::entry::{Object, flag, identifier, integer, name, python_text};
use super::reader::Reader;
use crate::Error;
use crate::text::{counted, quoted};
use crate::world::model::{Content, Id, Item, Padding, StartDraw};

/// Archipelago's bits for the class of an item.
pub(super) const PROGRESSION: u32 = 1;
const USEFUL: u32 = 2;
const TRAP: u32 = 4;

/// The label of the group that sums one kind of `value`.
pub(super) fn value_label(kind: &str) -> String {
    format!("{} value", identifier(&kind.to_lowercase()))
}

impl Reader<'_> {
    pub(super) fn read_items(&mut self) -> Result<(), Error> {
        let data = self.data;
        self.draft.enter("game.json", None)?;
        self.draft.world.name = data.game.get("game").map(python_text);
        let filler =
            self.draft.text(&data.game, "filler_item_name").filter(|name| !name.is_empty()).unwrap_or("Filler");
        let mut traps = Vec::new();
        for entry in &data.items {
            self.draft.enter_named("items.json", "item", name(entry))?;
            let (mut item, mut runs) = self.item(entry);
            if !self.is_enabled(entry) || data.filler() == Some(name(entry)) {
                (item.copies, item.loose, item.inert) = (0, 0, 0);
                runs.clear();
            }
            for key in ["early", "local_early"].into_iter().filter(|&key| item.copies > 0 && flag(entry, key)) {
                // To Python `true` is the number 1, so it makes just one copy early.
                match integer(&entry[key]).filter(|_| !entry[key].is_f64()) {
                    Some(count) => item.early = item.early.saturating_add(count.try_into().unwrap_or(u32::MAX)),
                    None => self.draft.refuse(format!("`{key}` must be true, false or a whole number")),
                }
            }
            let Some(id) = self.draft.add_item(name(entry), item)? else { continue };
            self.runs.push(runs);
            self.note_disabled(id, entry);
            traps.extend(flag(entry, "trap").then_some(id));
            for category in self.draft.names(entry, "category") {
                self.draft.join(&format!("@{category}"), id, 1)?;
            }
            self.read_values(entry, id)?;
        }
        self.draft.enter("game.json: `filler_item_name`", None)?;
        let is_own = data.filler().is_none() && self.draft.world.item_names.find(filler).is_some();
        let filler = self.draft.item_or_new(filler)?;
        if !is_own {
            self.draft.world.items[filler as usize].counted = 0;
        }
        let trap_percent =
            self.options.trap_percent(traps.iter().any(|&trap| self.draft.world.items[trap as usize].counted > 0));
        self.draft.world.padding = Some(Padding { filler, traps, trap_percent, plain: 0 });
        Ok(())
    }

    fn read_values(&mut self, entry: &Object, item: Id) -> Result<(), Error> {
        let counts = self.draft.world.items[item as usize].counted > 0;
        for (kind, value) in self.draft.object(entry, "value").into_iter().flatten() {
            let amount = integer(value).unwrap_or_else(|| {
                // Manual reads a value only as it collects a progression item.
                if counts {
                    self.draft.refuse(format!("its value {} must be a whole number", quoted(kind)));
                }
                0
            });
            self.negative_values.extend((counts && amount < 0).then(|| value_label(kind)));
            self.draft.join(&value_label(kind), item, amount.clamp(0, i32::MAX.into()) as u32)?;
        }
        Ok(())
    }

    /// The fewest and the most copies of `members` that Manual counts for `all`.
    pub(super) fn existing(&self, members: &[(Id, u32)]) -> [u32; 2] {
        let world = &self.draft.world;
        let own: u32 = members.iter().map(|&(item, _)| self.progression[item as usize]).sum();
        let traps = world.padding.as_ref().map_or(&[][..], |padding| &padding.traps);
        let is_counted_trap =
            |&&(item, _): &&(Id, u32)| world.items[item as usize].counted > 0 && traps.binary_search(&item).is_ok();
        match members.iter().filter(is_counted_trap).count() {
            0 => [own; 2],
            count if count == traps.len() => self.added_traps.map(|added| own + added),
            _ => [own, own + self.added_traps[1]],
        }
    }

    /// Counts the copies that rules can ask for. Events make groups too, so this waits for them.
    pub(super) fn total_groups(&mut self) {
        let world = &mut self.draft.world;
        let runs = |item: Id| self.runs.get(item as usize).into_iter().flatten();
        self.progression = world.item_ids().map(|item| runs(item).filter(|run| run.0).map(|run| run.1).sum()).collect();
        for location in world.locations.iter().filter(|_| self.data.keeps_unused_goals()) {
            if let Content::Event(item) = location.content {
                self.progression[item as usize] += 1;
            }
        }
        // The number of starting items is certain if no block waits for another, or draws from the items of another.
        let mut seen = ahash::AHashSet::new();
        let is_apart =
            |draw: &StartDraw| draw.after.is_none() && world.set(draw.from).iter().all(|&item| seen.insert(item));
        let is_certain = world.draws.iter().all(is_apart);
        let (room, most_drawn) = (world.room(), world.most_drawn());
        if let Some(Padding { traps, trap_percent, .. }) = &world.padding {
            let pool = world.pool();
            let added = |drawn: usize| ((room + drawn).saturating_sub(pool) * trap_percent / 100) as u32;
            self.added_traps = [added(if is_certain { most_drawn } else { 0 }), added(most_drawn)];

            traps.iter().for_each(|&trap| world.items[trap as usize].add_progression(self.added_traps[1]));
        }
        let world = &self.draft.world;
        let mut own = vec![0; world.items.len()];
        for &item in &world.start_inventory {
            own[item as usize] += u64::from(world.items[item as usize].counted > 0);
        }
        let worth = |member: &(Id, u32)| {
            (u64::from(self.existing(&[*member])[1]) + own[member.0 as usize]) * u64::from(member.1)
        };
        self.group_totals =
            world.groups.iter().map(|members| (self.existing(members), members.iter().map(worth).sum())).collect();
    }

    /// An item, with its entry of `runs`.
    fn item(&mut self, entry: &Object) -> (Item, Vec<(bool, u32)>) {
        let mut classes = Vec::new();
        if let Some(counts) = self.draft.object(entry, "classification_count") {
            for key in counts.keys() {
                if !is_spelt_right(key) {
                    self.draft.refuse(format!("{} is no class of item", quoted(key)));
                }
                let class = self.draft.note(bits_of(key).ok_or_else(|| format!("{} is no class of item", quoted(key))));
                classes.extend(class.zip(self.draft.amount(counts, key)));
            }
        }
        if classes.is_empty() {
            let marks = ["progression", "progression_skip_balancing", "useful", "trap"];
            let class =
                marks.into_iter().filter(|key| flag(entry, key)).filter_map(bits_of).fold(0, |class, bit| class | bit);
            classes.push((class, self.draft.amount(entry, "count").unwrap_or(1)));
        }
        let sum = |mask| {
            classes.iter().filter(|(class, _)| class & mask == mask).fold(0, |sum: u32, (_, n)| sum.saturating_add(*n))
        };
        let (mut item, counted) = (Item::of(sum(0)), sum(PROGRESSION));
        let others =
            classes.iter().filter(|(class, _)| class & PROGRESSION == 0).fold(0, |all, (class, _)| all | class);
        // Manual drops plain filler first, then traps, then useful items.
        (item.inert, item.rank) =
            (item.copies - counted, 2 * u8::from(others & USEFUL != 0) + u8::from(others & TRAP != 0));
        if classes.iter().all(|(class, _)| class & PROGRESSION == 0) {
            item.counted = 0;
        } else if counted < item.copies {
            item.counted = counted;
            let copies = item.copies;
            self.draft.warn(format!(
                "only {counted} of its {copies} copies are progression; a placement cannot say which, so the first \
                 found count"
            ));
        }
        (item, classes.iter().map(|&(class, count)| (class & PROGRESSION != 0, count)).collect())
    }

    /// Takes `from_pool` out of the pool, as Archipelago does last of all, and checks its size.
    pub(super) fn finish_pool(&mut self) -> Result<(), Error> {
        self.draft.enter("items.json", None)?;
        let world = &self.draft.world;
        let (room, pool) = (world.room(), world.pool().saturating_sub(world.most_drawn()));
        if pool > room && world.items.iter().any(|item| item.spare() > 0) {
            let excess = counted(pool - room, "item");
            self.draft.warn(format!(
                "the pool outnumbers the locations by {excess}, so some that are not progression are dropped"
            ));
        } else if pool < room && self.data.filler().is_none() {
            self.draft.enter("game.json", None)?;
            self.draft.refuse("`filler_item_name` is empty, and the pool needs filler");
        }
        for &id in &self.from_pool {
            match &mut self.draft.world.items[id as usize] {
                Item { loose: 0, .. } => {
                    let name = self.draft.world.item_names.quoted(id);
                    self.draft.warn(format!("`start_inventory_from_pool` takes more of {name} than the pool has"));
                }
                item => {
                    (item.copies, item.loose) = (item.copies - 1, item.loose - 1);
                    // Archipelago takes the first copy in the pool, and puts filler in its place.
                    let mut runs = self.runs.get_mut(id as usize).into_iter().flatten();
                    let Some(run) = runs.find(|run| run.1 > 0) else { continue };
                    run.1 -= 1;
                    match run.0 {
                        true => item.counted -= u32::from(item.counted < u32::MAX),
                        false => item.inert -= 1,
                    }
                    self.draft.world.padding.iter_mut().for_each(|padding| padding.plain += 1);
                }
            }
        }
        Ok(())
    }
}

/// The bits of a key of `classification_count`, such as `useful + progression`.
pub(super) fn bits_of(key: &str) -> Option<u32> {
    let bits = |word: &str| match word {
        "filler" | "skip_balancing" | "deprioritized" => Some(0),
        "useful" => Some(USEFUL),
        "trap" => Some(TRAP),
        _ if word.starts_with("progression") => Some(PROGRESSION),
        _ => word.strip_prefix("0b").map_or_else(|| word.parse().ok(), |bits| u32::from_str_radix(bits, 2).ok()),
    };
    words(key).try_fold(0, |class, word| Some(class | bits(word)?))
}

/// Whether each kind of progression in a key is one that Archipelago has.
fn is_spelt_right(key: &str) -> bool {
    let endings = ["", "_skip_balancing", "_deprioritized", "_deprioritized_skip_balancing"];
    words(key).filter_map(|word| word.strip_prefix("progression")).all(|ending| endings.contains(&ending))
}

fn words(key: &str) -> impl Iterator<Item = &str> {
    key.split(['+', ',']).map(str::trim)
}
