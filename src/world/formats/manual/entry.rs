//! The loosely typed JSON of Manual's files, read the way its Python reads it.

use serde_json::{Map, Value};

use crate::Error;
use crate::text::quoted;
use crate::world::formats::draft::Draft;
use crate::world::formats::{MAX_FILE_MIB, Marks, brief, checked, json_error};

pub(super) type Object = Map<String, Value>;

/// One file's content; null if it is missing or empty.
pub(super) fn parse(file: &str, text: Option<String>, marks: &mut Marks) -> Result<Value, Error> {
    let in_file = |error| Error::new(format!("{file}: {error}"));
    match checked(text.as_deref().unwrap_or_default(), MAX_FILE_MIB).map_err(in_file)? {
        text if text.trim().is_empty() => Ok(Value::Null),
        text => {
            marks.count(text, &['[', '{']).map_err(in_file)?;
            serde_json::from_str(text).map_err(|cause| in_file(json_error(&cause, text)))
        }
    }
}

/// A file that is an object, without its `$schema`.
pub(super) fn table(file: &str, content: Value) -> Result<Object, Error> {
    match content {
        Value::Object(mut table) => {
            table.shift_remove("$schema");
            Ok(table)
        }
        other if !is_truthy(&other) => Ok(Object::new()),
        _ => Err(Error::new(format!("{file}: the file must hold an object"))),
    }
}

/// A file that is a list of named objects, bare or as the `data` of an object.
pub(super) fn list(file: &str, mut content: Value) -> Result<Vec<Object>, Error> {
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
        _ => Err(Error::new(format!("{file}: the file must hold a list, or an object with a list as its `data`"))),
    }
}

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

/// A whole number, which may be written as a string.
pub(super) fn integer(value: &Value) -> Option<i64> {
    let whole = value.as_f64().filter(|number| number.fract() == 0.0).map(|number| number as i64);
    whole.or_else(|| value.as_str()?.trim().parse().ok())
}

/// Typed access to the fields of an entry. A field of the wrong type is a fault, and counts as missing.
impl Draft {
    pub(super) fn enter_named(&mut self, file: &str, kind: &str, name: &str) -> Result<(), Error> {
        self.enter(format!("{file}: {kind} {}", quoted(name)), None)
    }

    fn field<'a, T>(
        &mut self,
        entry: &'a Object,
        key: &str,
        kind: &str,
        read: impl Fn(&'a Value) -> Option<T>,
    ) -> Option<T> {
        let value = entry.get(key).filter(|value| !value.is_null())?;
        self.note(
            read(value).ok_or_else(|| format!("{} must be {kind}, not {}", quoted(key), brief(&value.to_string()))),
        )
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
        self.field(entry, key, "a whole number from 0", |value| i32::try_from(integer(value)?).ok()?.try_into().ok())
    }

    /// A list of names, or one name alone.
    pub(super) fn names<'a>(&mut self, entry: &'a Object, key: &str) -> Vec<&'a str> {
        let read = |value: &'a Value| match value {
            Value::String(name) => Some(vec![name.as_str()]),
            _ => value.as_array()?.iter().map(Value::as_str).collect(),
        };
        self.field(entry, key, "a list of names", read).unwrap_or_default()
    }
}
