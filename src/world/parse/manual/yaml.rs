//! YAML 1.1 as Archipelago's loader, PyYAML, reads it, within limits.

use ahash::{AHashMap, AHashSet};
use serde_json::Value;
use yaml_rust2::Event;
use yaml_rust2::parser::Parser;
use yaml_rust2::scanner::{Marker, TScalarStyle};

use super::entry::python_text;
use crate::error::{Error, Result, ensure};
use crate::text::quoted;
use crate::world::parse::limits::brief;

/// An alias may add as many levels again, but each costs its size.
const MAX_DEPTH: usize = 32;
/// The most bytes of a file with each alias written out, where a value counts as 64 bytes and its text.
const MAX_BYTES: usize = 16 << 20;

/// A value of YAML. The keys of a mapping may be numbers or truths, so JSON alone cannot hold it.
#[derive(Clone)]
pub(super) enum Node {
    Plain(Value),
    List(Vec<Node>),
    Map(Vec<(Value, Node)>),
}

impl Node {
    pub fn plain(&self) -> Value {
        if let Self::Plain(value) = self { value.clone() } else { Value::Null }
    }

    pub fn pairs(&self) -> impl Iterator<Item = (String, &Self)> {
        let pairs = if let Self::Map(pairs) = self { &pairs[..] } else { &[] };
        pairs.iter().map(|(key, value)| (python_text(key), value))
    }

    pub fn get(&self, key: &str) -> Option<&Self> {
        self.pairs().find(|(name, _)| name == key).map(|(_, value)| value)
    }

    pub fn is_empty(&self) -> bool {
        match self {
            Self::Plain(value) => value.is_null(),
            Self::List(list) => list.is_empty(),
            Self::Map(pairs) => pairs.is_empty(),
        }
    }
}

/// The value of a scalar that has no quotes. The parser's own reading is that of YAML 1.2, where `off` is text.
fn resolve(text: String) -> Value {
    match &*text {
        "yes" | "Yes" | "YES" | "true" | "True" | "TRUE" | "on" | "On" | "ON" => true.into(),
        "no" | "No" | "NO" | "false" | "False" | "FALSE" | "off" | "Off" | "OFF" => false.into(),
        "" | "~" | "null" | "Null" | "NULL" => Value::Null,
        _ => whole_number(&text).map_or_else(|| text.into(), Value::from),
    }
}

/// Reads `1_000`, the octal `010`, `0x1F`, `0b11`, and `1:30` in base 60.
fn whole_number(text: &str) -> Option<i64> {
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    if !unsigned.starts_with(|c: char| c.is_ascii_digit()) || unsigned.contains(['+', '-']) {
        return None;
    }
    let digits = unsigned.replace('_', "");
    let size = match [("0x", 16), ("0b", 2), ("0", 8)].into_iter().find(|(prefix, _)| digits.starts_with(prefix)) {
        Some((prefix, radix)) => {
            i64::from_str_radix(&digits[if radix == 8 { 0 } else { prefix.len() }..], radix).ok()?
        }
        None => {
            let mut parts = digits.split(':').map(|part| part.parse::<i64>().ok());
            let first = parts.next()??;
            parts.try_fold(first, |sum, part| sum.checked_mul(60)?.checked_add(part.filter(|&part| part < 60)?))?
        }
    };
    Some(if text.starts_with('-') { -size } else { size })
}

struct Loader<'t> {
    parser: Parser<std::str::Chars<'t>>,
    /// Each anchored node, with its size.
    anchors: AHashMap<usize, (Node, usize)>,
    bytes: usize,
}

fn error_at(place: &Marker, cause: String) -> Error {
    Error::new(cause).at(place.line(), place.col() + 1)
}

impl Loader<'_> {
    /// The next node with its place, or `None` at the end of a list, a mapping or the file.
    fn next(&mut self, depth: usize) -> Result<Option<(Node, Marker)>> {
        ensure!(depth <= MAX_DEPTH, "it is nested past the limit of {MAX_DEPTH} levels");
        let most = MAX_BYTES >> 20;
        ensure!(self.bytes <= MAX_BYTES, "with its aliases written out, it is over the limit of {most} MiB");
        let before = self.bytes;
        let (node, anchor, place) = loop {
            let next = self.parser.next_token();
            let (event, place) =
                next.map_err(|cause| error_at(cause.marker(), format!("this is not YAML: {}", brief(cause.info()))))?;
            self.bytes += 64;
            let (node, anchor) = match event {
                Event::SequenceEnd | Event::MappingEnd | Event::StreamEnd => return Ok(None),
                Event::SequenceStart(anchor, _) => (Node::List(self.list(depth + 1)?), anchor),
                Event::MappingStart(anchor, _) => (self.mapping(depth + 1)?, anchor),
                Event::Scalar(text, style, anchor, tag) => {
                    self.bytes += text.len();
                    let is_text = tag.map_or(style != TScalarStyle::Plain, |tag| tag.suffix == "str");
                    (Node::Plain(if is_text { text.into() } else { resolve(text) }), anchor)
                }
                Event::Alias(anchor) => {
                    let (node, bytes) = self.anchors.get(&anchor).cloned().unwrap_or((Node::Plain(Value::Null), 0));
                    self.bytes += bytes;
                    (node, 0)
                }
                _ => continue,
            };
            break (node, anchor, place);
        };
        self.anchors.extend((anchor > 0).then(|| (anchor, (node.clone(), self.bytes - before))));
        Ok(Some((node, place)))
    }

    fn list(&mut self, depth: usize) -> Result<Vec<Node>> {
        std::iter::from_fn(|| self.next(depth).transpose()).map(|next| next.map(|(node, _)| node)).collect()
    }

    fn mapping(&mut self, depth: usize) -> Result<Node> {
        let (mut pairs, mut seen) = (Vec::new(), AHashSet::new());
        while let Some((key, place)) = self.next(depth)? {
            let key = key.plain();
            // To Python, `true` and 1 are one key.
            if !seen.insert(key.as_bool().map_or_else(|| key.to_string(), |on| u8::from(on).to_string())) {
                return Err(error_at(&place, format!("the key {} is given twice", quoted(&python_text(&key)))));
            }
            pairs.extend(self.next(depth)?.map(|(value, _)| (key, value)));
        }
        Ok(Node::Map(pairs))
    }
}

/// Each document of a file.
pub(super) fn documents(text: &str) -> Result<Vec<Node>> {
    Loader { parser: Parser::new_from_str(text), anchors: AHashMap::new(), bytes: 0 }.list(0)
}
