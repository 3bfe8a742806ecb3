//! The loosely typed JSON of Manual's files, read the way its Python reads it.

use serde_json::{Map, Value};

use crate::Error;
use crate::text::quoted;
use crate::world::parse::draft::Draft;
use crate::world::parse::limits::brief;

pub(super) type Object = Map<String, Value>;

pub(super) fn name(entry: &Object) -> &str {
    entry.get("name").and_then(Value::as_str).unwrap_or_default()
}

pub(super) fn is_truthy(value: &Value) -> bool {
    match value {
        Value::Null => false,
        Value::Bool(truth) => *truth,
        Value::Number(number) => number.as_f64() != Some(0.0),
        Value::String(text) => !text.is_empty(),
        Value::Array(list) => !list.is_empty(),
        Value::Object(table) => !table.is_empty(),
    }
}

pub(super) fn flag(entry: &Object, key: &str) -> bool {
    entry.get(key).is_some_and(is_truthy)
}

/// What Python's `int` makes of a value.
pub(super) fn integer(value: &Value) -> Option<i64> {
    match value {
        &Value::Bool(on) => Some(on.into()),
        Value::String(text) => text.trim().parse().ok(),
        _ => value.as_i64().or_else(|| Some(value.as_f64()? as i64)),
    }
}

/// What Python's `str` makes of a plain value.
pub(super) fn python_text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Null => "None".to_owned(),
        &Value::Bool(on) => if on { "True" } else { "False" }.to_owned(),
        other => other.to_string(),
    }
}

/// The strings of a field that is a list, or one string.
pub(super) fn strings<'a>(entry: &'a Object, key: &str) -> impl Iterator<Item = &'a str> + use<'a> {
    let list = entry.get(key).map(|value| value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice));
    list.into_iter().flatten().filter_map(Value::as_str)
}

/// A name as Manual makes it fit for Python.
pub(super) fn identifier(name: &str) -> String {
    let name = name.trim();
    let letters = name.chars().map(|c| if c.is_alphanumeric() { c } else { '_' });
    name.starts_with(|c: char| c.is_ascii_digit()).then_some('_').into_iter().chain(letters).collect()
}

/// Each `|term|` of a rule, with the text before it, and then the text after the last.
pub(super) fn barred_terms(mut text: &str) -> impl Iterator<Item = (&str, Option<&str>)> {
    std::iter::from_fn(move || {
        let whole = Some(std::mem::take(&mut text)).filter(|text| !text.is_empty())?;
        let opens = whole.match_indices('|').map(|(at, _)| at).find(|&at| !whole[at + 1..].starts_with('|'));
        let Some((at, (term, rest))) = opens.and_then(|at| Some((at, whole[at + 1..].split_once('|')?))) else {
            return Some((whole, None));
        };
        text = rest;
        Some((&whole[..at], Some(term)))
    })
}

/// Typed access to the fields of an entry. A field of the wrong type counts as missing, and is a fault unless
/// Python takes it for false.
impl Draft {
    pub(super) fn enter_named(&mut self, file: &str, kind: &str, name: &str) -> Result<(), Error> {
        self.enter(format!("{file}: {kind} {}", quoted(name)), None)
    }

    pub(super) fn enter_block(&mut self, number: usize) -> Result<(), Error> {
        self.enter(format!("game.json: block {number} of `starting_items`"), None)
    }

    fn field<'a, T>(
        &mut self,
        entry: &'a Object,
        key: &str,
        kind: &str,
        read: impl Fn(&'a Value) -> Option<T>,
    ) -> Option<T> {
        let value = entry.get(key).filter(|value| !value.is_null())?;
        let found = read(value);
        if found.is_none() && is_truthy(value) {
            self.fault(format!("{} must be {kind}, not {}", quoted(key), brief(&value.to_string())));
        }
        found
    }

    pub(super) fn text<'a>(&mut self, entry: &'a Object, key: &str) -> Option<&'a str> {
        self.field(entry, key, "a string", Value::as_str)
    }

    pub(super) fn object<'a>(&mut self, entry: &'a Object, key: &str) -> Option<&'a Object> {
        self.field(entry, key, "an object", Value::as_object)
    }

    pub(super) fn objects<'a>(&mut self, entry: &'a Object, key: &str) -> Vec<&'a Object> {
        let read = |value: &'a Value| value.as_array()?.iter().map(Value::as_object).collect();
        self.field(entry, key, "a list of objects", read).unwrap_or_default()
    }

    pub(super) fn number(&mut self, entry: &Object, key: &str) -> Option<i64> {
        self.field(entry, key, "a whole number", integer)
    }

    pub(super) fn amount(&mut self, entry: &Object, key: &str) -> Option<u32> {
        let amount = self.number(entry, key)?;
        if amount < 0 || entry[key].as_f64().is_some_and(|number| number.fract() != 0.0) {
            self.warn(format!("{} is {}; as in Manual, that counts as {}", quoted(key), entry[key], amount.max(0)));
        }
        Some(amount.clamp(0, i32::MAX.into()) as u32)
    }

    /// A list of names, or one name alone.
    pub(super) fn names<'a>(&mut self, entry: &'a Object, key: &str) -> Vec<&'a str> {
        let is_plain = |value: &Value| !value.is_array() && !value.is_object();
        let is_list =
            |value: &Value| value.is_string() || value.as_array().is_some_and(|list| list.iter().all(is_plain));
        self.field(entry, key, "a list of names", |value| is_list(value).then(|| strings(entry, key).collect()))
            .unwrap_or_default()
    }
}
