//! The JSON files of a Manual world.

use ahash::AHashMap;
use serde_json::Value;

use super::entry::{Object, flag, is_truthy, name, python_text};
use crate::error::{Error, Result, bail, ensure};
use crate::text::quoted;
use crate::world::parse::draft::Draft;
use crate::world::parse::findings::Level;
use crate::world::parse::limits::{MAX_FILE_MIB, Marks, checked, json_error};

/// The files that are read, of which the first three must be there.
pub(crate) const FILES: [&str; 7] =
    ["game.json", "items.json", "locations.json", "regions.json", "categories.json", "options.json", "events.json"];

#[derive(Clone, Default)]
pub(super) struct Data {
    pub game: Object,
    pub items: Vec<Object>,
    pub locations: Vec<Object>,
    /// The regions, each with its `name` added.
    pub regions: Vec<Object>,
    pub categories: Object,
    pub options: Object,
    pub events: Vec<Object>,
    /// What is wrong with whole files.
    notes: Vec<(Level, String)>,
}

fn is_required(file: &str) -> bool {
    FILES[..3].contains(&file)
}

impl Data {
    pub fn read(read: &mut dyn FnMut(&str) -> Option<String>) -> Result<Self> {
        let (mut data, marks) = (Self::default(), &mut Marks::default());
        let mut contents = FILES.map(|file| (file, Value::Null));
        for (file, content) in &mut contents {
            *content = data.parse(file, read(file), marks)?;
        }
        let [game, items, locations, regions, categories, options, events] = contents;
        (data.game, data.items, data.locations) = (table(game)?, data.list(items)?, data.list(locations)?);
        for (name, region) in table(regions)? {
            match region {
                Value::Object(mut region) => {
                    region.insert("name".to_owned(), name.into());
                    data.regions.push(region);
                }
                _ => data.notes.push((Level::Refusal, format!("regions.json: {} is no object", quoted(&name)))),
            }
        }
        (data.categories, data.options, data.events) = (table(categories)?, table(options)?, data.list(events)?);
        Ok(data)
    }

    /// One file's content; null if it is missing or empty, or if Manual goes on without it.
    fn parse(&mut self, file: &'static str, text: Option<String>, marks: &mut Marks) -> Result<Value> {
        let in_file = |error| Error::new(format!("{file}: {error}"));
        let Some(text) = text else {
            ensure!(!is_required(file), "there is no {file}, which every Manual world has");
            return Ok(Value::Null);
        };
        if text.starts_with('\u{FEFF}') {
            let cause = format!("{file}: save it as UTF-8 with no byte-order mark, since Manual takes it to be empty");
            ensure!(!is_required(file), "{cause}");
            self.notes.push((Level::Warning, format!("{cause}; it is left out here too")));
            return Ok(Value::Null);
        }
        let text = checked(&text, MAX_FILE_MIB).map_err(in_file)?;
        if text.trim().is_empty() {
            return Ok(Value::Null);
        }
        marks.count(text, &['[', '{']).map_err(in_file)?;
        serde_json::from_str(text).or_else(|cause| match in_file(json_error(&cause, text)) {
            error if is_required(file) => Err(error),
            error => {
                self.notes.push((Level::Warning, format!("{error}; as in Manual, the whole file is left out")));
                Ok(Value::Null)
            }
        })
    }

    /// A file that is a list of named objects, bare or as the `data` of an object.
    fn list(&mut self, (file, mut content): (&str, Value)) -> Result<Vec<Object>> {
        if let Some(wrapper) = content.as_object_mut() {
            wrapper.shift_remove("$schema");
            content = wrapper.shift_remove("data").unwrap_or(content);
        }
        let named = |(n, entry): (usize, Value)| match entry {
            Value::Object(entry) if entry.get("name").is_some_and(Value::is_string) => Ok(entry),
            _ => Err(Error::new(format!("{file}: entry {}: it must be an object with a `name`", n + 1))),
        };
        match content {
            Value::Array(entries) => entries.into_iter().enumerate().map(named).collect(),
            other if !is_truthy(&other) => Ok(Vec::new()),
            Value::Object(_) if !is_required(file) => {
                self.notes.push((Level::Warning, format!("{file}: it has no `data`; as in Manual, it is left out")));
                Ok(Vec::new())
            }
            _ => bail!("{file}: the file must hold a list, or an object with a list as its `data`"),
        }
    }

    pub fn report(&self, draft: &mut Draft) -> Result<()> {
        draft.enter("", None)?;
        self.notes.iter().for_each(|(level, note)| draft.report(*level, note));
        Ok(())
    }

    /// What Archipelago calls the game. Older releases of Manual said `player` for `creator`.
    pub fn game_name(&self) -> String {
        let text = |key| self.game.get(key).map(python_text);
        let creator = text("creator").or_else(|| text("player"));
        format!("Manual_{}_{}", text("game").unwrap_or_default(), creator.unwrap_or_default())
    }

    /// Each list of entries, with its file and what an entry is called.
    pub fn lists(&self) -> [(&'static str, &'static str, &[Object]); 4] {
        [
            ("items.json", "item", &self.items),
            ("locations.json", "location", &self.locations),
            ("events.json", "event", &self.events),
            ("regions.json", "region", &self.regions),
        ]
    }

    pub fn starting_blocks(&self) -> impl Iterator<Item = &Object> {
        self.game.get("starting_items").and_then(Value::as_array).into_iter().flatten().filter_map(Value::as_object)
    }

    pub fn locations_by_name(&self) -> AHashMap<&str, &Object> {
        self.locations.iter().map(|entry| (name(entry), entry)).collect()
    }

    /// Whether the `victory` locations that are not chosen stay, as ordinary ones. Manual has had this key since
    /// April 2026, by when it also counted events in `all`, `half` and percentages.
    pub fn keeps_unused_goals(&self) -> bool {
        flag(&self.game, "unused_goals_are_locations")
    }

    /// The item that pads the pool, unless `game.json` says that there is none.
    pub fn filler(&self) -> Option<&str> {
        self.game.get("filler_item_name").map_or(Some("Filler"), Value::as_str).filter(|name| !name.is_empty())
    }
}

/// A file that is an object, without its `$schema`.
fn table((file, content): (&str, Value)) -> Result<Object> {
    match content {
        Value::Object(mut table) => {
            table.shift_remove("$schema");
            Ok(table)
        }
        other if !is_truthy(&other) => Ok(Object::new()),
        _ => bail!("{file}: the file must hold an object"),
    }
}
