//! A Manual world's options: those of options.json, and those that Manual makes itself.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde_json::Value;

use super::entry::{self, Object, flag, integer};
use super::{Files, ManualOptions};
use crate::Error;
use crate::text::quoted;
use crate::world::formats::draft::Draft;
use crate::world::names::unknown;

struct Setting {
    value: i64,
    /// The values that have names, in lower case.
    labels: Vec<(String, i64)>,
    /// The values allowed besides those.
    range: Option<RangeInclusive<i64>>,
}

impl Setting {
    fn toggle(on: bool) -> Self {
        let labels = [("true", 1), ("false", 0), ("on", 1), ("off", 0), ("yes", 1), ("no", 0)];
        Self { value: on.into(), labels: labels.map(|(label, value)| (label.to_owned(), value)).into(), range: None }
    }

    /// The value that a label or a number stands for.
    fn read(&self, text: &str) -> Option<i64> {
        let text = text.trim().to_lowercase();
        self.labels.iter().find(|(label, _)| *label == text).map(|&(_, value)| value).or_else(|| text.parse().ok())
    }

    fn set(&mut self, text: &str) -> Result<(), String> {
        let in_range = |value| self.range.as_ref().is_some_and(|range| range.contains(&value));
        let allowed =
            self.read(text).filter(|&value| in_range(value) || self.labels.iter().any(|label| label.1 == value));
        self.value = allowed.ok_or_else(|| {
            let range = self.range.iter().map(|range| format!("{} to {}", range.start(), range.end()));
            let values: Vec<_> = range.chain(self.labels.iter().take(20).map(|(label, _)| quoted(label))).collect();
            format!("{} is none of its values: {}", quoted(text), values.join(", "))
        })?;
        Ok(())
    }

    /// Takes the labels and the default of an entry of options.json.
    fn describe(&mut self, draft: &mut Draft, option: &Object) {
        for key in ["values", "aliases"] {
            for (label, value) in draft.object(option, key).into_iter().flatten() {
                let value = integer(value).or_else(|| self.read(value.as_str()?));
                let value = draft.note(value.ok_or_else(|| format!("{} must stand for a whole number", quoted(label))));
                self.labels.extend(value.map(|value| (label.to_lowercase(), value)));
            }
        }
        let default = match option.get("default") {
            None | Some(Value::Null) => return,
            Some(Value::String(label)) => self.read(label),
            Some(&Value::Bool(on)) => Some(on.into()),
            Some(other) => integer(other),
        };
        let cause = || "its `default` is none of its values (a random one cannot be used)".to_owned();
        self.value = draft.note(default.ok_or_else(cause)).unwrap_or(self.value);
    }
}

pub(super) struct Options(BTreeMap<String, Setting>);

/// A name as Manual makes it fit for Python.
pub(super) fn identifier(name: &str) -> String {
    let name = name.trim();
    let letters = name.chars().map(|c| if c.is_alphanumeric() { c } else { '_' });
    name.starts_with(|c: char| c.is_ascii_digit()).then_some('_').into_iter().chain(letters).collect()
}

impl Options {
    pub fn read(draft: &mut Draft, files: &Files, given: &ManualOptions) -> Result<Self, Error> {
        let goals = files.locations.iter().filter(|location| flag(location, "victory"));
        let labels: Vec<_> = goals.map(|goal| entry::name(goal).to_lowercase()).zip(0..).collect();
        let mut options = BTreeMap::from([
            ("goal".to_owned(), Setting { value: 0, labels, range: Some(0..=0) }),
            ("filler_traps".to_owned(), Setting { value: 0, labels: Vec::new(), range: Some(0..=100) }),
            ("death_link".to_owned(), Setting::toggle(false)),
        ]);
        for section in ["core", "user"] {
            draft.enter("options.json", None)?;
            let Some(table) = draft.object(&files.options, section) else { continue };
            for name in table.keys().filter(|name| !name.starts_with('_')) {
                draft.enter_named("options.json", "option", name)?;
                let Some(option) = draft.object(table, name) else { continue };
                match (section, options.get_mut(&identifier(name))) {
                    ("core", Some(setting)) => setting.describe(draft, option),
                    ("user", None) => options.extend(Self::custom(draft, option).map(|new| (identifier(name), new))),
                    _ => {}
                }
            }
        }
        // An option that a category or a block of starting items names is a switch, on by default.
        let blocks = files.game.get("starting_items").and_then(Value::as_array).into_iter().flatten();
        let switched = files.categories.values().chain(blocks).filter_map(|entry| entry.get("yaml_option"));
        let names = switched.flat_map(|names| names.as_array().map_or(std::slice::from_ref(names), Vec::as_slice));
        for name in names.filter_map(Value::as_str) {
            options.entry(identifier(name.trim_start_matches('!'))).or_insert_with(|| Setting::toggle(true));
        }
        for (name, value) in &given.values {
            draft.enter(format!("‹option› {}", quoted(name)), None)?;
            let result = match options.get_mut(&identifier(name)) {
                Some(setting) => setting.set(value),
                None => Err(unknown("option", name, options.keys().map(String::as_str))),
            };
            draft.note(result);
        }
        Ok(Self(options))
    }

    fn custom(draft: &mut Draft, option: &Object) -> Option<Setting> {
        let mut setting = match &*draft.text(option, "type").unwrap_or_default().to_lowercase() {
            "toggle" => return Some(Setting::toggle(flag(option, "default"))),
            "choice" => Setting { value: 0, labels: Vec::new(), range: None },
            "range" => {
                let range =
                    draft.number(option, "range_start").unwrap_or(0)..=draft.number(option, "range_end").unwrap_or(1);
                Setting { value: 0, labels: Vec::new(), range: Some(range) }
            }
            _ => return draft.note(Err("its `type` must be Toggle, Choice or Range".to_owned())),
        };
        setting.describe(draft, option);
        Some(setting)
    }

    fn setting(&self, name: &str) -> Result<&Setting, String> {
        self.0.get(&identifier(name)).ok_or_else(|| unknown("option", name.trim(), self.0.keys().map(String::as_str)))
    }

    pub fn value(&self, name: &str) -> Result<i64, String> {
        self.setting(name).map(|setting| setting.value)
    }

    /// Whether every option in the entry's `yaml_option` is on, or off if it has a `!`.
    pub fn allow(&self, draft: &mut Draft, entry: &Object) -> bool {
        let is_on = |name: &str| self.0.get(&identifier(name)).is_some_and(|setting| setting.value > 0);
        draft
            .names(entry, "yaml_option")
            .iter()
            .all(|name| is_on(name.trim_start_matches('!')) != name.starts_with('!'))
    }

    /// Decides a comparison like `Keys >= 3`.
    pub fn compare(&self, text: &str) -> Result<bool, String> {
        let split = |sign| text.split_once(sign).map(|(name, value)| (name.trim(), sign, value));
        let (name, sign, value) = (["==", "!=", ">=", "<=", "=", "<", ">"].into_iter().find_map(split))
            .ok_or_else(|| format!("{} compares nothing: use ==, !=, <, <=, > or >=", quoted(text)))?;
        let setting = self.setting(name.trim_start_matches('!'))?;
        let other =
            setting.read(value).ok_or_else(|| format!("{} is no value of {}", quoted(value.trim()), quoted(name)))?;
        let order = setting.value.cmp(&other);
        let holds = match sign {
            "!=" => order.is_ne(),
            ">=" => order.is_ge(),
            "<=" => order.is_le(),
            "<" => order.is_lt(),
            ">" => order.is_gt(),
            _ => order.is_eq(),
        };
        Ok(holds != name.starts_with('!'))
    }
}
