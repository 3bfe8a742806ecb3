//! Which options a world has: those of options.json, of its hooks and of an overlay, and those that Manual makes itself.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::data::Data;
use super::entry::{Object, flag, identifier, integer, is_truthy, name, python_text, strings};
use super::overlay::Overlay;
use super::setting::{Kind, Setting};
use crate::error::Result;
use crate::text::quoted;
use crate::world::parse::draft::Draft;

pub(super) type Settings = BTreeMap<String, Setting>;

/// Archipelago's bit for the options that a spoiler log lists.
pub(super) const SPOILER: i64 = 8;
pub(super) const VISIBILITIES: [(&str, i64); 6] =
    [("none", 0), ("template", 1), ("simple_ui", 2), ("complex_ui", 4), ("spoiler", SPOILER), ("all", 15)];

/// `goals` are the names of the `victory` locations, and `declared` the options of the hooks.
pub(super) fn define(
    draft: &mut Draft,
    data: &Data,
    goals: &[String],
    overlay: &Overlay,
    declared: &Object,
) -> Result<Settings> {
    let choice =
        |display_name, default, labels| Setting { labels, ..Setting::new(Kind::Choice, display_name, default) };
    let goal_labels = goals.iter().map(|goal| goal.to_lowercase()).chain(goals.is_empty().then(|| "0".to_owned()));
    let reachable = [("full", 0), ("minimal", 2), ("items", 0), ("locations", 0), ("none", 2)];
    let has_traps = data.items.iter().any(|item| flag(item, "trap"));
    let own = [
        ("goal", goals.len() > 1, choice("goal", 0, goal_labels.zip(0..).collect())),
        ("filler_traps", has_traps, Setting::new(Kind::Range(0..=100), "filler_traps", 0)),
        ("death_link", flag(&data.game, "death_link"), Setting::new(Kind::Toggle, "Death Link", 0)),
        ("accessibility", false, choice("", 0, reachable.map(|(label, value)| (label.to_owned(), value)).into())),
    ];
    let mut settings = Settings::new();
    settings.extend(own.map(|(name, exists, setting)| (name.to_owned(), Setting { exists, ..setting })));
    let exists = |settings: &Settings, name: &str| settings.get(name).is_some_and(|setting| setting.exists);

    draft.enter("options.json", None)?;
    let [core, user] = ["core", "user"].map(|section| draft.object(&data.options, section));
    let mut declared = declared.clone();
    declared.retain(|name, _| !exists(&settings, name) && !overlay.options.keys().any(|own| identifier(own) == *name));
    for (file, table, is_core) in [
        (&*overlay.name, Some(&overlay.options), false),
        ("hooks/Options.py", Some(&declared), false),
        ("options.json", core, true),
        ("options.json", user, false),
    ] {
        for (name, option) in table.into_iter().flatten().filter(|(name, _)| !name.starts_with('_')) {
            draft.enter_named(file, "option", name)?;
            let key = identifier(name);
            match (is_core, exists(&settings, &key), option.as_object()) {
                (true, false, _) => {}
                (_, _, None) => draft.refuse("it must be an object"),
                (true, true, Some(option)) => {
                    settings.get_mut(&key).into_iter().for_each(|own| amend(draft, own, name, option))
                }
                (false, true, _) => draft.warn("there is such an option already, so this one is left out"),
                (false, false, Some(option)) => settings.extend(custom(draft, name, option).map(|new| (key, new))),
            }
        }
    }

    // An option that a category or a block of starting items names is a switch, on by default.
    let switched = data.categories.values().filter_map(Value::as_object).chain(data.starting_blocks());
    for name in switched.flat_map(|entry| strings(entry, "yaml_option")) {
        let key = identifier(name.trim_start_matches('!'));
        if !exists(&settings, &key) {
            settings.insert(key.clone(), Setting::new(Kind::Toggle, &key, 1));
        }
    }
    Ok(settings)
}

pub(super) fn goal_names<'a>(locations: impl Iterator<Item = &'a Object>) -> Vec<String> {
    locations.filter(|location| flag(location, "victory")).map(|goal| name(goal).to_owned()).collect()
}

/// Applies an entry of the section `core`.
fn amend(draft: &mut Draft, setting: &mut Setting, name: &str, option: &Object) {
    if matches!(setting.kind, Kind::Choice) && flag(option, "values") {
        draft.refuse("its `values` cannot be changed");
    }
    describe(draft, setting, name, option);
}

fn custom(draft: &mut Draft, name: &str, option: &Object) -> Option<Setting> {
    let kind = match &*draft.text(option, "type").unwrap_or_default().to_lowercase() {
        "toggle" => Kind::Toggle,
        "choice" => Kind::Choice,
        "range" => Kind::Range(
            draft.number(option, "range_start").unwrap_or(0)..=draft.number(option, "range_end").unwrap_or(1),
        ),
        _ => return draft.note(Err("its `type` must be Toggle, Choice or Range".to_owned())),
    };
    let mut setting = Setting::new(kind, name, 0);
    describe(draft, &mut setting, name, option);
    if matches!(setting.kind, Kind::Choice) {
        let own = &setting.labels[..option.get("values").and_then(Value::as_object).map_or(0, Object::len)];
        let mut values = BTreeSet::new();
        if own.is_empty() || own.iter().any(|&(_, value)| !values.insert(value)) || setting.labelled("random").is_some()
        {
            draft.refuse("a Choice needs `values` that all differ, and none called `random`");
        }
        // Such an option takes any default, as text.
        if flag(option, "allow_custom_value") && setting.chance(&setting.default).is_err() {
            let value = integer(&setting.default).unwrap_or(i64::MIN);
            setting.labels.push((python_text(&setting.default).to_lowercase(), value));
        }
    }
    Some(setting)
}

/// Takes the labels, the display name and the default of an entry.
fn describe(draft: &mut Draft, setting: &mut Setting, name: &str, option: &Object) {
    let keys: &[&str] = match setting.kind {
        Kind::Toggle => &[],
        Kind::Range(_) if !option.get("aliases").is_some_and(Value::is_object) => &["values"],
        _ => &["values", "aliases"],
    };
    for key in keys {
        for (label, value) in draft.object(option, key).into_iter().flatten() {
            let value = integer(value).or_else(|| setting.labelled(value.as_str()?)).unwrap_or_else(|| {
                draft.warn(format!("{} stands for no whole number, so it takes its place in the list", quoted(label)));
                setting.labels.len() as i64
            });
            setting.labels.push((label.to_lowercase(), value));
        }
    }
    setting.display_name = option.get("display_name").and_then(Value::as_str).unwrap_or(name).to_owned();
    if let Some(default) = option.get("default").filter(|default| is_truthy(default)) {
        // A switch takes any other default for on.
        let is_on = matches!(setting.kind, Kind::Toggle) && setting.chance(default).is_err();
        setting.default = if is_on { 1.into() } else { default.clone() };
    }
    let bits = |word: &str| {
        let named = VISIBILITIES.iter().find(|(name, _)| word.eq_ignore_ascii_case(name));
        named.map(|&(_, bits)| bits).or_else(|| i64::from_str_radix(word.strip_prefix("0b")?, 2).ok())
    };
    if flag(option, "hidden") {
        setting.is_logged = false;
    } else if flag(option, "visibility") {
        let first = option["visibility"].as_i64().unwrap_or(0);
        match strings(option, "visibility").try_fold(first, |all, word| Some(all | bits(word)?)) {
            Some(all) => setting.is_logged = all & SPOILER != 0,
            None => draft
                .refuse(format!("its `visibility` must be among {}", VISIBILITIES.map(|(name, _)| name).join(", "))),
        }
    }
}
