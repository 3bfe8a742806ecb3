//! Placements as JSON.

use std::borrow::Cow;
use std::fmt;

use serde::Deserialize;
use serde::de::{self, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, Visitor};
use serde_json::Value;

use super::limits::{MAX_COPIES, json_error};
use crate::Error;
use crate::text::is_space;
use crate::world::model::names::{nearest, unknown};
use crate::world::model::{JsonNames, Placement, Recorded};

impl Placement<'_> {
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
        JsonNames::of(self.world).write_placement(self, &mut line);
        f.write_str(String::from_utf8_lossy(&line).trim_end())
    }
}

impl fmt::Debug for Placement<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// The names and values in the `options` of a placement.
fn recorded_options(options: &Value) -> Recorded {
    let pairs = options.as_object().into_iter().flatten();
    let values = pairs.filter_map(|(name, value)| Some((name.clone(), value.as_str()?.to_owned()))).collect();
    Recorded { values, is_log: false }
}

/// The options that a line records, if it is a placement.
pub(crate) fn options_of_line(line: &str) -> Recorded {
    #[derive(Deserialize)]
    struct Line {
        options: Value,
    }
    let first = Line::deserialize(&mut serde_json::Deserializer::from_str(line));
    first.map(|line| recorded_options(&line.options)).unwrap_or_default()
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
                "options" if !self.0.world.options.is_empty() => {
                    let recorded = recorded_options(&map.next_value()?);
                    self.0.world.check_options(&recorded).map_err(de::Error::custom)?;
                }
                "placement" | "start" => return Err(de::Error::custom(format!("`{key}` is given twice"))),
                // Another randomizer's own fields are welcome, but a slip in one of ours would change the verdict.
                _ if nearest(&key, &mut ["start"].into_iter()).is_some() && key.to_lowercase().starts_with("start") => {
                    return Err(de::Error::custom(unknown("field", &key, &mut ["start"].into_iter())));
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
            if self.0.len() as u64 == MAX_COPIES {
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
