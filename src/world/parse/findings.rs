//! What is wrong with a world. A slip that is repeated gives one message, with its count and its first places.

use ahash::{AHashMap, AHashSet};
use xxhash_rust::xxh3::xxh3_64;

use crate::Error;

/// The places that a message names.
const PLACES_SHOWN: usize = 3;
/// The most messages that are kept of each level.
const MAX_MESSAGES: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Level {
    /// The finding looks like a slip.
    Warning,
    /// The meaning is plain, but Manual would not generate the world.
    Refusal,
    /// The world cannot be used.
    Fault,
}

/// An entry of a world as messages name it, and its line.
#[derive(Clone, Debug, Default)]
pub(crate) struct Place {
    pub entry: String,
    pub line: Option<usize>,
}

impl Place {
    pub fn of(entry: impl Into<String>) -> Self {
        Self { entry: entry.into(), line: None }
    }

    pub fn error(&self, cause: impl std::fmt::Display) -> Error {
        let message = if self.entry.is_empty() { cause.to_string() } else { format!("{}: {cause}", self.entry) };
        self.line.into_iter().fold(Error::new(message), Error::at_line)
    }

    fn briefly(&self) -> String {
        let entry = self.entry.split_once(".json: ").map_or(&*self.entry, |(_, entry)| entry);
        self.line.map_or_else(|| entry.to_owned(), |line| format!("line {line}"))
    }
}

#[derive(Clone, Debug)]
struct Finding {
    level: Level,
    cause: String,
    first_places: Vec<Place>,
    count: usize,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Findings {
    list: Vec<Finding>,
    by_cause: AHashMap<String, usize>,
    /// Each finding with a digest of each of its entries, and the line, so that no place is counted twice.
    seen: AHashSet<(usize, u64, Option<usize>)>,
    messages: [usize; 3],
}

impl Findings {
    /// A cause that is found at two levels takes the graver.
    pub fn add(&mut self, level: Level, place: &Place, cause: String) {
        let at = match self.by_cause.get(&cause) {
            Some(&at) => at,
            None if self.count(level) >= MAX_MESSAGES => return,
            None => {
                self.messages[level as usize] += 1;
                self.by_cause.insert(cause.clone(), self.list.len());
                self.list.push(Finding { level, cause, first_places: Vec::new(), count: 0 });
                self.list.len() - 1
            }
        };
        let finding = &mut self.list[at];
        if level > finding.level {
            self.messages[std::mem::replace(&mut finding.level, level) as usize] -= 1;
            self.messages[level as usize] += 1;
        }
        if self.seen.insert((at, xxh3_64(place.entry.as_bytes()), place.line)) {
            finding.count += 1;
            finding.first_places.extend((finding.count <= PLACES_SHOWN).then(|| place.clone()));
        }
    }

    pub fn count(&self, level: Level) -> usize {
        self.messages[level as usize]
    }

    /// The cause and the whole message of each finding of one level.
    pub fn causes(&self, level: Level) -> impl Iterator<Item = (&str, Error)> {
        self.list.iter().filter(move |finding| finding.level == level).map(move |finding| {
            let Finding { cause, first_places, count, .. } = finding;
            let mut notes: Vec<String> =
                (level == Level::Refusal).then(|| "Manual refuses this".into()).into_iter().collect();
            if *count > 1 {
                let others: Vec<_> = first_places[1..].iter().map(Place::briefly).collect();
                let more = if *count > PLACES_SHOWN { ", ..." } else { "" };
                notes.push(format!("in {count} places: also {}{more}", others.join(", ")));
            }
            let notes = if notes.is_empty() { String::new() } else { format!(" ({})", notes.join("; ")) };
            (&**cause, first_places[0].error(format_args!("{cause}{notes}")))
        })
    }

    pub fn messages(&self, level: Level) -> Vec<Error> {
        self.causes(level).map(|(_, message)| message).collect()
    }
}
