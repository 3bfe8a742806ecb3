//! The values of a world's options: where they come from, how those left to chance are drawn, and what rules ask of them.

use std::cell::RefCell;

use ahash::AHashMap;
use serde_json::Value;

use super::definitions::Settings;
use super::entry::{Object, identifier, integer};
use super::player::{Player, Weights};
use super::setting::{Chance, Kind, Setting};
use crate::error::Result;
use crate::random::Rng;
use crate::text::quoted;
use crate::world::engine::fill::Accessibility;
use crate::world::model::names::{suggestion, unknown};
use crate::world::model::{OptionValue, Recorded, VICTORY, plain_value};
use crate::world::parse::draft::Draft;

pub(super) struct Options {
    settings: Settings,
    /// The name of each option that has been read, in order and with repeats.
    reads: RefCell<Vec<String>>,
    /// The name of the `victory` location that was chosen.
    pub goal: Option<String>,
}

impl Options {
    /// `goals` are the names of the `victory` locations.
    pub fn read(
        draft: &mut Draft,
        mut settings: Settings,
        goals: &[String],
        sources: &Sources<'_>,
        rng: &mut Rng,
    ) -> Result<Self> {
        let mut chosen = sources.gather(draft, &settings)?;
        for (name, setting) in &mut settings {
            let is_free = sources.draws_all && setting.exists && name != "death_link";
            let (weights, is_default) = match chosen.remove(name) {
                Some((entry, weights)) => draft.enter(entry, None).map(|()| (weights, false))?,
                None => {
                    draft.enter(format!("options.json: option {}: its default", quoted(name)), None)?;
                    (vec![(if is_free { "random".into() } else { setting.default.clone() }, 1)], true)
                }
            };
            let is_drawn = settle(draft, setting, &weights, is_default, rng);
            let is_accessibility = name == "accessibility" && !setting.exists;
            if is_accessibility && (!is_default || sources.player.is_some() || sources.draws_all) {
                draft.world.accessibility =
                    Some(if setting.value == 0 { Accessibility::All } else { Accessibility::Beatable });
            }
            if setting.exists || (is_accessibility && is_drawn) {
                // The goal is told by what it holds.
                let is_given = name == "goal" || (!is_drawn && (!is_default || sources.player.is_some()));
                draft.world.options.push(OptionValue {
                    name: name.clone(),
                    log_name: setting.log_name().map(str::to_owned),
                    value: setting.text(),
                    is_drawn,
                    is_given,
                    is_needed: false,
                    bin: setting.bin(),
                });
            }
        }
        let number = settings["goal"].value;
        let goal = usize::try_from(number).ok().and_then(|goal| goals.get(goal));
        if goal.is_none() && !goals.is_empty() {
            draft.enter("locations.json", None)?;
            draft.fault(format!("the option `goal` is {number}, and there is no such `victory` location"));
        }
        Ok(Self { goal: goal.cloned(), settings, reads: vec!["goal".to_owned()].into() })
    }

    fn get(&self, name: &str) -> Option<&Setting> {
        self.settings.get(name).inspect(|_| self.reads.borrow_mut().push(name.to_owned()))
    }

    /// How many reads of options there have been.
    pub fn reads(&self) -> usize {
        self.reads.borrow().len()
    }

    /// Each option that has been read since there were `earlier` reads, as `name=value`.
    pub fn read_since(&self, earlier: usize) -> Vec<String> {
        self.reads.borrow()[earlier..].iter().map(|name| format!("{name}={}", self.settings[name].text())).collect()
    }

    /// Marks the options that the logic has read.
    pub fn note_needed(&self, draft: &mut Draft) {
        let reads: ahash::AHashSet<String> = self.reads.take().into_iter().collect();
        draft.world.options.iter_mut().for_each(|option| option.is_needed |= reads.contains(&option.name));
    }

    /// The share of the filler that is traps. It bears on the logic only if a trap `is_progression`.
    pub fn trap_percent(&self, is_progression: bool) -> usize {
        let setting = if is_progression { self.get("filler_traps") } else { self.settings.get("filler_traps") };
        setting.map_or(0, |setting| setting.value.clamp(0, 100) as usize)
    }

    /// The option that Manual finds under just this name.
    pub fn exactly(&self, name: &str) -> Option<i64> {
        self.get(name).filter(|setting| setting.exists).map(|setting| setting.value)
    }

    fn setting(&self, name: &str) -> Result<&Setting, String> {
        self.get(&identifier(name)).ok_or_else(|| self.unknown(name))
    }

    pub fn unknown(&self, name: &str) -> String {
        let known = self.settings.iter().filter(|(_, setting)| setting.exists);
        unknown("option", name.trim(), &mut known.map(|(name, _)| name.as_str()))
    }

    pub fn value(&self, name: &str) -> Result<i64, String> {
        self.setting(name).map(|setting| setting.value)
    }

    /// Whether every option in the entry's `yaml_option` is on, or off if it has a `!`.
    pub fn allow(&self, draft: &mut Draft, entry: &Object) -> bool {
        match entry.get("yaml_option").and_then(Value::as_str) {
            Some(name) if name.contains([' ', '!']) => draft.refuse("`yaml_option` must be a list"),
            Some(_) => {
                draft.warn("`yaml_option` is no list; as in Manual, which reads it letter by letter, it has no effect");
                return true;
            }
            None => {}
        }
        let is_on = |name: &str| self.value(name).is_ok_and(|value| value > 0);
        let names = draft.names(entry, "yaml_option");
        names.iter().all(|name| is_on(name.trim_start_matches('!')) != name.starts_with('!'))
    }

    /// Decides a comparison like `Keys >= 3`.
    pub fn compare(&self, draft: &mut Draft, text: &str) -> Result<bool, String> {
        let split = |sign| text.split_once(sign).map(|(name, value)| (name.trim(), sign, value.trim()));
        let (name, sign, value) = (["==", "!=", ">=", "<=", "=", "<", ">"].into_iter().find_map(split))
            .ok_or_else(|| format!("{} compares nothing: use ==, !=, <, <=, > or >=", quoted(text)))?;
        let setting = self.setting(name.trim_start_matches('!'))?;
        if name.starts_with('!') || !setting.exists {
            draft.refuse(self.unknown(name));
        }
        let other = match setting.kind {
            _ if value.is_empty() => None,
            Kind::Toggle => {
                let is_off = ["false", "0", "off"].contains(&&*value.to_lowercase());
                if !is_off && setting.read(value) != Some(1) {
                    draft.warn(format!("as in Manual, {} counts as true in a comparison", quoted(value)));
                }
                Some(i64::from(!is_off))
            }
            _ => value.parse().ok().or_else(|| setting.read(value)),
        };
        let order =
            setting.value.cmp(&other.ok_or_else(|| format!("{} is no value of {}", quoted(value), quoted(name)))?);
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

/// Where values come from. The first that has one for an option wins, and its default comes last.
pub(super) struct Sources<'a> {
    pub given: &'a [(String, String)],
    pub recorded: &'a Recorded,
    pub player: Option<&'a Player>,
    pub draws_all: bool,
}

impl Sources<'_> {
    /// For each option that is set, where that is done and its weights.
    fn gather(&self, draft: &mut Draft, settings: &Settings) -> Result<AHashMap<String, (String, Weights)>> {
        let (mut chosen, names) = (AHashMap::new(), || settings.keys().map(String::as_str));
        if let Some(player) = self.player {
            player.report(draft)?;
            let mut undefined = Vec::new();
            for (name, weights) in &player.options {
                let entry = format!("{}: option {}", player.name, quoted(name));
                draft.enter(&entry, None)?;
                // Archipelago takes a name only as it is spelt in Python, with `_` for a space.
                match (settings.get(name).filter(|own| own.exists || name == "accessibility"), weights) {
                    (Some(_), Ok(weights)) if weights.is_empty() => {}
                    (Some(setting), Ok(weights)) => {
                        let objections = weights.iter().filter_map(|(value, _)| setting.objection(value));
                        objections.for_each(|cause| draft.fault(cause));
                        chosen.insert(name.clone(), (entry, weights.clone()));
                    }
                    (Some(_), Err(cause)) => draft.fault(cause),
                    (None, _) => undefined.push(name),
                }
            }
            if let Some(first) = undefined.first() {
                let listed: Vec<_> = undefined.iter().map(|name| quoted(name)).collect();
                let (listed, near) = (listed.join(", "), suggestion(first, &mut names().filter(|name| name != first)));
                draft.enter(&player.name, None)?;
                draft.warn(format!("options that the world does not define have no effect: {listed}{near}"));
            }
        }
        for (name, setting) in settings {
            let goal = self.recorded.get(VICTORY).filter(|goal| name == "goal" && setting.labelled(goal).is_some());
            let own = || self.recorded.of_option(name, setting.log_name());
            if let Some(value) = goal.or_else(own) {
                let label = setting.labels.iter().find(|(label, _)| plain_value(label) == plain_value(value));
                let value = label.map_or(value, |(label, _)| label);
                let entry = format!("the placement's option {}", quoted(name));
                chosen.insert(name.clone(), (entry, vec![(value.into(), 1)]));
            }
        }
        for (name, value) in self.given {
            let entry = format!("‹option› {}", quoted(name));
            draft.enter(&entry, None)?;
            match settings.get(&identifier(name)) {
                None => draft.fault(unknown("option", name, &mut names())),
                Some(setting) => {
                    if !setting.exists && matches!(&**name, "filler_traps" | "death_link") {
                        draft.warn("Manual gives this world no such option, so it has no effect");
                    }
                    chosen.insert(identifier(name), (entry, vec![(value.as_str().into(), 1)]));
                }
            }
        }
        Ok(chosen)
    }
}

/// Gives an option its value, and says whether that was left to chance.
fn settle(draft: &mut Draft, setting: &mut Setting, weights: &Weights, is_default: bool, rng: &mut Rng) -> bool {
    let mut chances = Vec::new();
    for (value, weight) in weights {
        match (setting.chance(value), integer(value).filter(|_| is_default)) {
            (Ok(chance), _) => chances.push((chance, u64::from(*weight))),
            (Err(cause), Some(number)) => {
                draft.refuse(cause);
                chances.push((Chance::Fixed(number), 1));
            }
            (Err(cause), None) => draft.fault(cause),
        }
    }
    let Some(&(first, _)) = chances.first() else { return false };
    let total: u64 = chances.iter().map(|&(_, weight)| weight).sum();
    let mut skip = ((u128::from(rng.bits()) * u128::from(total)) >> 64) as u64;
    let drawn = chances.iter().find(|&&(_, weight)| skip.checked_sub(weight).map(|rest| skip = rest).is_none());
    setting.value = setting.draw(drawn.map_or(first, |&(chance, _)| chance), rng);
    chances.iter().any(|&(chance, _)| chance != Chance::Fixed(setting.value))
}

/// A sum of products of numbers and options, such as `2 * Keys + 1`. Division rounds down, and a result below 0 is 0.
pub(super) fn evaluate(text: &str, options: &Options) -> Result<i64, String> {
    let (mut total, mut product, mut sign, mut operator) = (0i64, 1i64, 1, '*');
    for piece in format!("{text}+").split_inclusive(['+', '-', '*', '/']) {
        let (word, next) = piece.split_at(piece.len() - 1);
        let value = match word.trim() {
            "" => return Err(format!("{} is no sum like `2 * Keys + 1`", quoted(text))),
            word => word.parse().or_else(|_| options.value(word))?,
        };
        product = match operator {
            '/' => product.checked_div_euclid(value).ok_or_else(|| format!("{} divides by 0", quoted(text)))?,
            _ => product.saturating_mul(value),
        };
        operator = if next == "/" { '/' } else { '*' };
        if next == "+" || next == "-" {
            total = total.saturating_add(product.saturating_mul(sign));
            (product, sign) = (1, if next == "-" { -1 } else { 1 });
        }
    }
    Ok(total.max(0))
}
