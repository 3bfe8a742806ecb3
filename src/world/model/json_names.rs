//! Every name of a world, escaped once, so that writing a placement is a row of short copies of fixed length.

use super::{Content, EMPTY, Id, OptionValue, Placement, World};

/// A name up to this long is copied as one block, and the excess is cut off again.
const BLOCK: usize = 32;

/// Texts in one allocation, with a block to spare after the last.
struct Texts {
    spans: Vec<(usize, usize)>,
    bytes: Vec<u8>,
}

impl Texts {
    fn json<'a>(names: impl Iterator<Item = &'a str>, suffix: u8) -> Self {
        let mut texts = Self { spans: Vec::new(), bytes: Vec::new() };
        for name in names {
            let start = texts.bytes.len();
            texts.bytes.extend(serde_json::Value::from(name).to_string().bytes().chain([suffix]));
            texts.spans.push((start, texts.bytes.len() - start));
        }
        texts.bytes.extend([0; BLOCK]);
        texts
    }

    #[inline(always)]
    fn push(&self, id: Id, out: &mut Vec<u8>) {
        let (start, length) = self.spans[id as usize];
        if length > BLOCK {
            return out.extend_from_slice(&self.bytes[start..start + length]);
        }
        let end = out.len() + length;
        out.extend_from_slice(&self.bytes[start..start + BLOCK]);
        out.truncate(end);
    }
}

pub(crate) struct JsonNames {
    /// `"location":`
    keys: Texts,
    /// `"location",`
    locations: Texts,
    /// `"item",`
    items: Texts,
    /// A bit for each location that is no event.
    listed: Vec<u64>,
    has_start: bool,
    /// Ends a line, with the options that it records if there are any.
    end: String,
}

impl JsonNames {
    pub fn of(world: &World) -> Self {
        Self::recording(world, |option| option.is_drawn)
    }

    /// Names whose placements record the options for which `is_recorded` holds.
    pub fn recording(world: &World, is_recorded: fn(&OptionValue) -> bool) -> Self {
        let bits = |run: &[super::Location]| {
            run.iter().rev().fold(0, |bits, at| bits << 1 | u64::from(!matches!(at.content, Content::Event(_))))
        };
        let pair = |option: &OptionValue| (option.name.clone(), option.value.clone().into());
        let drawn: serde_json::Map<_, _> =
            world.options.iter().filter(|option| is_recorded(option)).map(pair).collect();
        let options = (!drawn.is_empty()).then(|| format!(r#","options":{}"#, serde_json::Value::from(drawn)));
        Self {
            end: options.unwrap_or_default() + "}\n",
            keys: Texts::json(world.locations(), b':'),
            locations: Texts::json(world.locations(), b','),
            items: Texts::json(world.items(), b','),
            listed: world.locations.chunks(64).map(bits).collect(),
            has_start: !world.certain_start.is_empty(),
        }
    }

    /// One line of JSON.
    #[inline(always)]
    pub fn write_placement(&self, placement: &Placement<'_>, out: &mut Vec<u8>) {
        out.extend_from_slice(br#"{"placement":{"#);
        for (word, (run, listed)) in placement.holds.chunks(64).zip(&self.listed).enumerate() {
            // Most locations may be empty, and a branch on each would be mispredicted.
            let mut filled = run.iter().enumerate().fold(0, |bits, (at, &item)| bits | u64::from(item != EMPTY) << at);
            filled &= listed;
            while filled != 0 {
                let at = filled.trailing_zeros() as usize;
                self.keys.push((64 * word + at) as Id, out);
                self.items.push(run[at], out);
                filled &= filled - 1;
            }
        }
        close(b'}', out);
        if self.has_start || !placement.start.is_empty() {
            out.extend_from_slice(br#","start":["#);
            placement.start.iter().for_each(|&item| self.items.push(item, out));
            close(b']', out);
        }
        out.extend_from_slice(self.end.as_bytes());
    }

    /// A JSON array of locations.
    #[inline]
    pub fn write_locations(&self, locations: impl Iterator<Item = Id>, out: &mut Vec<u8>) {
        out.push(b'[');
        locations.for_each(|location| self.locations.push(location, out));
        close(b']', out);
    }

    /// A JSON object with a key for each location. `value` writes the value.
    #[inline]
    pub fn write_by_location(
        &self,
        locations: impl Iterator<Item = Id>,
        out: &mut Vec<u8>,
        mut value: impl FnMut(Id, &mut Vec<u8>),
    ) {
        out.push(b'{');
        for location in locations {
            self.keys.push(location, out);
            value(location, out);
            out.push(b',');
        }
        close(b'}', out);
    }
}

/// Ends a JSON list whose every element was followed by a comma.
#[inline]
pub(crate) fn close(bracket: u8, out: &mut Vec<u8>) {
    out.pop_if(|last| *last == b',');
    out.push(bracket);
}
