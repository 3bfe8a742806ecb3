//! The names of one kind of thing, numbered in order of arrival.

use ahash::AHashMap;

use super::Id;
use crate::text::quoted;

#[derive(Clone, Debug, Default)]
pub(crate) struct Names {
    list: Vec<Box<str>>,
    ids: AHashMap<Box<str>, Id>,
}

impl Names {
    /// The name's number, which is a new one unless the name is known.
    pub fn intern(&mut self, name: &str) -> Id {
        self.find(name).unwrap_or_else(|| {
            let id = self.list.len() as Id;
            self.list.push(name.into());
            self.ids.insert(name.into(), id);
            id
        })
    }

    #[inline]
    pub fn find(&self, name: &str) -> Option<Id> {
        self.ids.get(name).copied()
    }

    #[inline]
    pub fn get(&self, id: Id) -> &str {
        &self.list[id as usize]
    }

    /// The name as a message gives it.
    pub fn quoted(&self, id: Id) -> String {
        quoted(self.get(id))
    }

    pub fn len(&self) -> usize {
        self.list.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.list.iter().map(|name| &**name)
    }

    /// The name's number, or else a message with the nearest spelling. `kind` is a word such as `item`.
    #[inline]
    pub fn require(&self, kind: &str, name: &str) -> Result<Id, String> {
        self.find(name).ok_or_else(|| unknown(kind, name, &mut self.iter()))
    }
}

/// The names among which the nearest spelling is looked for.
type Known<'i, 'a> = &'i mut dyn Iterator<Item = &'a str>;

/// The messages for a world's unknown names. A search for the nearest spelling reads every name, so each is made once,
/// and only so many.
#[derive(Default)]
pub(crate) struct Suggestions(AHashMap<String, String>);

impl Suggestions {
    pub fn unknown(&mut self, kind: &str, name: &str, known: Known<'_, '_>) -> String {
        const MOST_SEARCHES: usize = 100;
        let (bare, may_search) = (unknown(kind, name, &mut std::iter::empty()), self.0.len() < MOST_SEARCHES);
        match self.0.get(&bare) {
            Some(message) => message.clone(),
            None if may_search => self.0.entry(bare).or_insert(unknown(kind, name, known)).clone(),
            None => bare,
        }
    }
}

#[cold]
pub(crate) fn unknown(kind: &str, name: &str, known: Known<'_, '_>) -> String {
    format!("unknown {kind} {}{}", quoted(name), suggestion(name, known))
}

/// The end of a message that offers the nearest spelling, if one is near.
pub(crate) fn suggestion(name: &str, known: Known<'_, '_>) -> String {
    nearest(name, known).map_or_else(String::new, |near| format!("; did you mean {}?", quoted(near)))
}

/// The known name that is fewest edits away, letter case aside, if a third of the name or less must change.
pub(crate) fn nearest<'a>(name: &str, known: Known<'_, 'a>) -> Option<&'a str> {
    /// Comparing costs the square of the length.
    const LONGEST: usize = 200;
    let most = name.len().div_ceil(3);
    let folded = (name.len() <= LONGEST).then(|| name.to_lowercase())?;
    let of_like_length = known.filter(|other| !other.is_empty() && other.len().abs_diff(name.len()) <= most);
    let distances = of_like_length.map(|other| (strsim::osa_distance(&folded, &other.to_lowercase()), other));
    distances.filter(|&(edits, _)| edits <= most).min_by_key(|&(edits, _)| edits).map(|(_, other)| other)
}

/// The first `most` of `parts` for a message, with `...` for any others.
pub(crate) fn listed(parts: &mut dyn Iterator<Item = String>, most: usize) -> String {
    let mut shown: Vec<_> = parts.take(most).collect();
    shown.extend(parts.next().map(|_| "...".to_owned()));
    shown.join(", ")
}
