//! How an option is declared: [`options!`] makes a type and its [`Setting`]s from one list of fields.

use std::path::PathBuf;
use std::time::Duration;

use super::Given;
use crate::Sizes;
use crate::batch::{Columns, IndexList, Shard};
use crate::error::{Error, Result};

/// One option of a verb, as data.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Setting {
    /// The setting's name, such as `max_steps`. A command writes that as `--max-steps`.
    pub name: &'static str,
    /// What the option does, as the help says it.
    pub help: &'static str,
    /// A word for its value, such as `N`. A switch has none, and is given as `true`.
    pub value: &'static str,
    /// The value that it has unless it is given.
    pub default: Option<&'static str>,
    /// The values that it takes, if it takes just those: the name of each, any aliases after `|`, and its help.
    pub choices: &'static [(&'static str, &'static str)],
    /// A letter that stands for it.
    pub short: Option<char>,
    /// The heading that it stands under in a list, if any.
    pub heading: &'static str,
    /// Whether it takes several values.
    pub is_many: bool,
    /// Whether on a command line it takes every word that follows it.
    pub is_greedy: bool,
    /// Whether on a command line its values stand without its name.
    pub is_positional: bool,
    /// Whether its value names a file, so that it may differ between the shards of a job.
    pub is_path: bool,
    /// Whether that file is written.
    pub is_written: bool,
    /// The option may be given only with one of these.
    pub requires: &'static [&'static str],
    /// The option may be given with none of these.
    pub conflicts: &'static [&'static str],
    pub(super) is_required: bool,
    /// The setting of which it is another form, if any. A shard's job names that one.
    pub(super) stands_for: Option<&'static str>,
    pub(super) bounds: Option<(u64, u64)>,
    /// Checks a value, and gives the one spelling that all equal values share.
    pub(super) spell: fn(&str) -> Result<String>,
    /// The settings of a group.
    inner: &'static [Setting],
    /// The names of those among them that the verb has no use for.
    left_out: &'static [&'static str],
}

macro_rules! modifiers {
    ($($(#[$doc:meta])* $name:ident($($argument:ident: $kind:ty),*) => $field:ident: $value:expr;)*) => {
        $($(#[$doc])* pub(crate) const fn $name(self, $($argument: $kind),*) -> Self { Self { $field: $value, ..self } })*
    };
}

impl Setting {
    const SWITCH: Self = Self {
        name: "",
        help: "",
        value: "",
        default: None,
        choices: &[],
        short: None,
        heading: "",
        is_many: false,
        is_greedy: false,
        is_positional: false,
        is_path: false,
        is_written: false,
        requires: &[],
        conflicts: &[],
        is_required: false,
        stands_for: None,
        bounds: None,
        spell: |text| text.parse().map(|on: bool| on.to_string()).map_err(|_| Error::new("give true or false")),
        inner: &[],
        left_out: &[],
    };

    pub(crate) const fn group(inner: &'static [Self]) -> Self {
        Self { inner, ..Self::SWITCH }
    }

    pub(crate) const fn named(self, name: &'static str, help: &'static str) -> Self {
        Self { name, help: help.trim_ascii(), ..self }
    }

    modifiers! {
        value(word: &'static str) => value: word;
        default(text: &'static str) => default: Some(text);
        short(letter: char) => short: Some(letter);
        heading(text: &'static str) => heading: text;
        greedy() => is_greedy: true;
        positional() => is_positional: true;
        written() => is_written: true;
        stands_for(name: &'static str) => stands_for: Some(name);
        requires(any: &'static [&'static str]) => requires: any;
        conflicts(each: &'static [&'static str]) => conflicts: each;
        /// Leaves these settings out of a group.
        without(names: &'static [&'static str]) => left_out: names;
        /// Bounds a whole number, with both ends included.
        within(least: u64, most: u64) => bounds: Some((least, most));
        least(least: u64) => bounds: Some((least, u64::MAX));
    }

    /// The settings of a group. Each takes the group's heading and conditions, unless it has its own.
    pub(super) fn flattened(&self) -> Vec<Self> {
        let inherit = |mut inner: Self| {
            inner.heading = if inner.heading.is_empty() { self.heading } else { inner.heading };
            inner.requires = if inner.requires.is_empty() { self.requires } else { inner.requires };
            inner.conflicts = if inner.conflicts.is_empty() { self.conflicts } else { inner.conflicts };
            inner
        };
        if self.inner.is_empty() {
            vec![*self]
        } else {
            let is_kept = |inner: &Self| !self.left_out.contains(&inner.name);
            self.inner.iter().flat_map(Self::flattened).filter(is_kept).map(inherit).collect()
        }
    }
}

/// A field of a type of options: a switch, a value, or another such type, whose settings then stand in its place.
pub(crate) trait Field: Sized {
    const SHAPE: Setting;

    /// `given` has been checked, and has its defaults.
    fn take(given: &Given, name: &str) -> Result<Self>;
}

/// What the text of a setting stands for.
pub(crate) trait Value: Sized {
    const WORD: &str;
    const CHOICES: &[(&str, &str)] = &[];

    fn parse(text: &str) -> Result<Self>;

    fn spell(text: &str) -> Result<String> {
        Self::parse(text).map(|_| text.to_owned())
    }
}

impl Field for bool {
    const SHAPE: Setting = Setting::SWITCH;

    fn take(given: &Given, name: &str) -> Result<Self> {
        Ok(given.has(name))
    }
}

impl<T: Value> Field for Option<T> {
    const SHAPE: Setting = Setting { value: T::WORD, choices: T::CHOICES, spell: T::spell, ..Setting::SWITCH };

    fn take(given: &Given, name: &str) -> Result<Self> {
        given.texts(name).first().map(|text| T::parse(text)).transpose()
    }
}

impl<T: Value> Field for T {
    const SHAPE: Setting = Setting { is_required: true, ..Option::<T>::SHAPE };

    fn take(given: &Given, name: &str) -> Result<Self> {
        T::parse(&given.texts(name).concat())
    }
}

impl<T: Value> Field for Vec<T> {
    const SHAPE: Setting = Setting { is_many: true, ..Option::<T>::SHAPE };

    fn take(given: &Given, name: &str) -> Result<Self> {
        given.texts(name).iter().map(|text| T::parse(text)).collect()
    }
}

impl Field for Option<PathBuf> {
    const SHAPE: Setting = Setting { value: "FILE", is_path: true, ..Setting::SWITCH };

    fn take(given: &Given, name: &str) -> Result<Self> {
        Ok(given.values(name).first().map(PathBuf::from))
    }
}

impl Field for Vec<PathBuf> {
    const SHAPE: Setting = Setting { is_many: true, ..Option::<PathBuf>::SHAPE };

    fn take(given: &Given, name: &str) -> Result<Self> {
        Ok(given.values(name).iter().map(PathBuf::from).collect())
    }
}

/// Declares a type of options. A field's name is its setting's name and its comment is the help. After `=` come any
/// of the modifiers of [`Setting`], as in `limit: u64 = default("50").least(1)`.
macro_rules! options {
    ($($(#[$doc:meta])* $visibility:vis struct $name:ident {
        $($(#[doc = $help:literal])* $open:vis $field:ident: $kind:ty $(= $($modifier:ident($($argument:expr),*)).+)?,)*
    })*) => {$(
        $(#[$doc])*
        $visibility struct $name { $($open $field: $kind,)* }

        impl $crate::verb::setting::Field for $name {
            const SHAPE: $crate::verb::Setting = $crate::verb::Setting::group(&[$(
                <$kind as $crate::verb::setting::Field>::SHAPE
                    .named(stringify!($field), concat!($($help),*))$($(.$modifier($($argument),*))+)?
            ),*]);

            fn take(given: &$crate::verb::Given, _: &str) -> $crate::error::Result<Self> {
                Ok(Self { $($field: $crate::verb::setting::Field::take(given, stringify!($field))?,)* })
            }
        }

        impl $crate::verb::Options for $name {
            fn from_given(given: &$crate::verb::Given) -> $crate::error::Result<Self> {
                use $crate::verb::setting::Field;
                Self::take(&given.settled(&Self::SHAPE)?, "")
            }
        }
    )*};
}

/// Declares the names of a type's values: each name, with any aliases after `|`, the value, and its help.
macro_rules! choices {
    ($kind:ty, $word:literal { $($names:literal => $value:expr, $help:literal;)* }) => {
        impl $crate::verb::setting::Value for $kind {
            const WORD: &str = $word;
            const CHOICES: &[(&str, &str)] = &[$(($names, $help)),*];

            fn parse(text: &str) -> $crate::error::Result<Self> {
                $crate::verb::setting::choose(Self::CHOICES, text).map(|(number, _)| [$($value),*][number])
            }

            fn spell(text: &str) -> $crate::error::Result<String> {
                $crate::verb::setting::choose(Self::CHOICES, text).map(|(_, name)| name.to_owned())
            }
        }
    };
}

/// Makes values of types that parse and print.
macro_rules! printed_values {
    ($($kind:ty: $word:literal),*) => {$(
        impl $crate::verb::setting::Value for $kind {
            const WORD: &str = $word;

            fn parse(text: &str) -> $crate::error::Result<Self> {
                text.parse().map_err($crate::Error::of)
            }

            fn spell(text: &str) -> $crate::error::Result<String> {
                <Self as $crate::verb::setting::Value>::parse(text).map(|value| value.to_string())
            }
        }
    )*};
}

pub(crate) use {choices, options, printed_values};

/// The number and the first name of the choice that `text` names.
pub(crate) fn choose(choices: &[(&'static str, &str)], text: &str) -> Result<(usize, &'static str)> {
    let names: Vec<&str> = choices.iter().filter_map(|(names, _)| names.split('|').next()).collect();
    let number = choices.iter().position(|(names, _)| names.split('|').any(|name| name == text));
    number.map(|number| (number, names[number])).ok_or_else(|| Error::new(format!("choose from {}", names.join(", "))))
}

printed_values!(String: "TEXT", f64: "SHARE", Sizes: "SIZE", Shard: "K/N", Columns: "LIST", IndexList: "LIST");

impl Value for u64 {
    const WORD: &str = "N";

    fn parse(text: &str) -> Result<Self> {
        let refusal = || Error::new(format!("give a whole number from 0 to {}, like 1000, 1_000 or 1e3", Self::MAX));
        whole_number(&text.trim().replace('_', "")).ok_or_else(refusal)
    }

    fn spell(text: &str) -> Result<String> {
        Self::parse(text).map(|number| number.to_string())
    }
}

/// Reads `1500`, `1500.0` or `1.5e3` exactly. `1.000` is refused, since it may mean a thousand.
fn whole_number(text: &str) -> Option<u64> {
    let Some((digits, power)) = text.split_once(['e', 'E']) else {
        return text.strip_suffix(".0").unwrap_or(text).parse().ok();
    };
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let fraction = fraction.trim_end_matches('0');
    let zeros = power.parse::<u32>().ok()?.checked_sub(fraction.len() as u32)?;
    format!("{whole}{fraction}").parse::<u64>().ok()?.checked_mul(10u64.checked_pow(zeros)?)
}

impl Value for usize {
    const WORD: &str = "N";

    fn parse(text: &str) -> Result<Self> {
        u64::parse(text).map(|number| number.try_into().unwrap_or(Self::MAX))
    }

    fn spell(text: &str) -> Result<String> {
        u64::spell(text)
    }
}

impl Value for Duration {
    const WORD: &str = "TIME";

    fn parse(text: &str) -> Result<Self> {
        let time = match text.trim().trim_end_matches('s').parse() {
            Ok(seconds) => Self::try_from_secs_f64(seconds).ok(),
            Err(_) => humantime::parse_duration(&text.to_lowercase()).ok(),
        };
        time.filter(|time| !time.is_zero()).ok_or_else(|| Error::new("give a time above 0, like 2.5, 250ms or 5m"))
    }
}

/// An amount of memory. A bare number is of MiB.
pub(crate) struct Bytes(pub u64);

impl Value for Bytes {
    const WORD: &str = "SIZE";

    fn parse(text: &str) -> Result<Self> {
        let bytes = parse_size::Config::new().with_binary().with_default_factor(1 << 20).parse_size(text);
        bytes
            .ok()
            .filter(|&bytes| bytes > 0)
            .map(Self)
            .ok_or_else(|| Error::new("give a size above 0, like 512M or 8G"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quantities_take_units() {
        assert_eq!(
            ["2.5", "250ms", "2m", "0.5ms", "1.5H", "1e-3"].map(|text| Duration::parse(text).unwrap().as_millis()),
            [2500, 250, 120_000, 0, 5_400_000, 1]
        );
        assert_eq!(
            ["64", "512k", "1.5GiB", "9b", "2MB"].map(|text| Bytes::parse(text).unwrap().0),
            [64 << 20, 512 << 10, 3 << 29, 9, 2 << 20]
        );
        for text in ["", "0", "-1", "nan", "inf", "3x"] {
            assert!(Duration::parse(text).is_err() && Bytes::parse(text).is_err(), "{text}");
        }
    }

    #[test]
    fn whole_numbers_are_read_as_programmers_write_them() {
        for text in ["2500000", "2_500_000", "2.5e6", "25E5", "2.50e+06", "2500000.0"] {
            assert_eq!(u64::parse(text).ok(), Some(2_500_000), "{text}");
        }
        assert_eq!(u64::parse("1.8446744073709551615e19").ok(), Some(u64::MAX));
        for text in ["", "e6", "1e", "1.5", "1.000", "1,000", "1.25e1", "1e-3", "-1e3", "2e19", "1e99", "inf"] {
            assert!(u64::parse(text).is_err(), "{text}");
        }
    }

    #[test]
    fn every_default_is_valid_and_every_name_is_declared_once() {
        for verb in crate::PUZZLES.iter().flat_map(|puzzle| puzzle.verbs).chain(crate::TOOLS) {
            let settings = [verb.settings(), crate::verb::run_settings()].concat();
            for setting in &settings {
                assert_eq!(settings.iter().filter(|other| other.name == setting.name).count(), 1, "{}", setting.name);
                assert!(!setting.help.is_empty() && setting.default.is_none_or(|text| (setting.spell)(text).is_ok()));
            }
        }
    }
}
