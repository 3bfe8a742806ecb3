//! One option: its values, and what Archipelago makes of the text that a player gives it.

use std::ops::RangeInclusive;

use serde_json::Value;

use super::entry::python_text;
use crate::random::Rng;
use crate::sort::sort_by;
use crate::text::quoted;

/// Statistics count a wide range in this many parts at most.
const MAX_BINS: i128 = 32;

pub(super) enum Kind {
    Toggle,
    Choice,
    Range(RangeInclusive<i64>),
}

pub(super) struct Setting {
    pub kind: Kind,
    /// The values that have names, in lower case. A value's own name comes before its aliases.
    pub labels: Vec<(String, i64)>,
    pub default: Value,
    pub display_name: String,
    /// Whether a spoiler log lists it.
    pub is_logged: bool,
    /// Whether Manual has this option in this world. It makes some only where they can matter.
    pub exists: bool,
    pub value: i64,
}

/// A value, or a way to draw one.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Chance {
    Fixed(i64),
    AnyLabel,
    /// A number in this range, drawn evenly or else from a triangular distribution with this peak, from 0 to 1.
    Between(i64, i64, Option<f64>),
}

impl Setting {
    pub fn new(kind: Kind, display_name: &str, default: impl Into<Value>) -> Self {
        let switch = [
            ("true", 1),
            ("false", 0),
            ("on", 1),
            ("off", 0),
            ("yes", 1),
            ("no", 0),
            ("none", 0),
            ("null", 0),
            ("enabled", 1),
            ("disabled", 0),
        ];
        let labels =
            switch.iter().filter(|_| matches!(kind, Kind::Toggle)).map(|&(label, value)| (label.to_owned(), value));
        let (labels, display_name) = (labels.collect(), display_name.to_owned());
        Self { kind, labels, default: default.into(), display_name, is_logged: true, exists: true, value: 0 }
    }

    /// The option's name in a spoiler log, if a log lists it.
    pub fn log_name(&self) -> Option<&str> {
        (self.exists && self.is_logged).then(|| self.display_name.trim())
    }

    pub fn labelled(&self, text: &str) -> Option<i64> {
        let text = text.trim().to_lowercase();
        self.labels.iter().find(|(label, _)| label.trim() == text).map(|&(_, value)| value)
    }

    /// The value that a label or a number stands for, whether or not the option can take it.
    pub fn read(&self, text: &str) -> Option<i64> {
        let by_word = || match (&self.kind, &*text.trim().to_lowercase()) {
            (Kind::Range(range), "low") => Some(*range.start()),
            (Kind::Range(range), "high") => Some(*range.end()),
            (Kind::Range(_), "default") => self.default.as_i64(),
            // A range stands for a switch only if it starts at 0, and has another default.
            (Kind::Range(range), word @ ("true" | "false")) if *range.start() == 0 && self.default != 0 => {
                if word == "true" { self.default.as_i64() } else { Some(0) }
            }
            (Kind::Choice, "true") => self.labelled("on"),
            (Kind::Choice, "false") => self.labelled("off"),
            _ => None,
        };
        self.labelled(text).or_else(by_word).or_else(|| text.trim().replace('_', "").parse().ok())
    }

    fn allows(&self, value: i64) -> bool {
        let in_range = matches!(&self.kind, Kind::Range(range) if range.contains(&value));
        in_range || self.labels.iter().any(|&(_, labelled)| labelled == value)
    }

    pub fn chance(&self, given: &Value) -> Result<Chance, String> {
        let text = python_text(given);
        let number = given.as_i64().map(|n| if matches!(self.kind, Kind::Toggle) { i64::from(n != 0) } else { n });
        let fixed = number.into_iter().chain(self.read(&text)).find(|&value| self.allows(value));
        fixed.map(Chance::Fixed).or_else(|| self.random(&text.trim().to_lowercase())).ok_or_else(|| {
            let range = match &self.kind {
                Kind::Range(range) => Some(format!("{} to {}", range.start(), range.end())),
                _ => None,
            };
            let values: Vec<_> =
                range.into_iter().chain(self.labels.iter().take(20).map(|(label, _)| quoted(label))).collect();
            format!("{} is none of its values: {}", quoted(&text), values.join(", "))
        })
    }

    /// Why Archipelago refuses a value in a player file, though `chance` can make sense of it.
    pub fn objection(&self, given: &Value) -> Option<String> {
        match (&self.kind, given) {
            (Kind::Toggle, Value::Null) => Some("it has no value".to_owned()),
            (Kind::Choice, Value::String(text)) if text.parse::<i64>().is_ok() && self.labelled(text).is_none() => {
                Some(format!("{} is text, and none of its values; a number has no quotes", quoted(text)))
            }
            _ => None,
        }
    }

    /// `random`, and for a range `random-low`, `random-range-high-2-9` and their like.
    fn random(&self, text: &str) -> Option<Chance> {
        let Kind::Range(range) = &self.kind else {
            return (text == "random" && !self.labels.is_empty()).then_some(Chance::AnyLabel);
        };
        let words: Vec<&str> = text.split('-').collect();
        let (shape, low, high) = match words[..] {
            ["random", "range", ref shape @ .., one, other] => {
                let (one, other): (i64, i64) = (one.parse().ok()?, other.parse().ok()?);
                (shape.concat(), one.min(other), one.max(other))
            }
            ["random", ref shape @ ..] => (shape.concat(), *range.start(), *range.end()),
            _ => return None,
        };
        let peaks = [("", None), ("low", Some(0.0)), ("middle", Some(0.5)), ("high", Some(1.0))];
        let (_, peak) = peaks.into_iter().find(|(name, _)| *name == shape)?;
        (range.contains(&low) && range.contains(&high)).then_some(Chance::Between(low, high, peak))
    }

    pub fn draw(&self, chance: Chance, rng: &mut Rng) -> i64 {
        match chance {
            Chance::Fixed(value) => value,
            Chance::AnyLabel => {
                let mut values: Vec<i64> = self.labels.iter().map(|&(_, value)| value).collect();
                sort_by(&mut values, Ord::cmp);
                values.dedup();
                values[rng.below(values.len())]
            }
            Chance::Between(low, high, peak) => {
                let even = (rng.bits() >> 11) as f64 / (1u64 << 53) as f64;
                let share = peak.map_or(even, |peak| match even < peak {
                    true => (even * peak).sqrt(),
                    false => 1.0 - ((1.0 - even) * (1.0 - peak)).sqrt(),
                });
                low.saturating_add_unsigned((share * (high.abs_diff(low) as f64 + 1.0)) as u64).min(high)
            }
        }
    }

    /// The value as text that sets the option to it.
    pub fn text(&self) -> String {
        match self.labels.iter().find(|&&(_, value)| value == self.value) {
            Some((label, _)) if !matches!(self.kind, Kind::Range(_)) => label.clone(),
            _ => self.value.to_string(),
        }
    }

    /// The lowest and the highest of the values that statistics count with this one.
    pub fn bin(&self) -> (i64, i64) {
        match &self.kind {
            Kind::Range(range) if range.contains(&self.value) => {
                let [start, end, value] = [*range.start(), *range.end(), self.value].map(i128::from);
                let width = (end - start) / MAX_BINS + 1;
                let low = value - (value - start) % width;
                (low as i64, (low + width - 1).min(end) as i64)
            }
            _ => (self.value, self.value),
        }
    }
}
