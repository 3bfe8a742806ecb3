//! The native form: TOML, with lists rather than tables of names, since the order of the file decides what a seed gives.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::Spanned;

use super::draft::{Draft, Loaded};
use super::infix::{self, Token};
use super::limits::{MAX_COPIES, Marks, brief, checked};
use crate::Error;
use crate::text::quoted;
use crate::world::model::{Connection, Content, Id, Item, Padding, ROOT, Rule};

/// The TOML parser holds some hundred times what it reads.
const MAX_MIB: u64 = 2;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    name: Option<String>,
    goal: Spanned<String>,
    filler: Option<Spanned<String>>,
    #[serde(default)]
    start: Vec<Spanned<String>>,
    #[serde(default)]
    items: Vec<Spanned<ItemEntry>>,
    #[serde(default)]
    regions: Vec<Spanned<RegionEntry>>,
    #[serde(default)]
    connections: Vec<Spanned<ConnectionEntry>>,
    locations: Vec<Spanned<LocationEntry>>,
    #[serde(default)]
    events: Vec<Spanned<EventEntry>>,
    placement: Option<BTreeMap<String, Spanned<String>>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = r#"an item like { name = "Key" }"#)]
struct ItemEntry {
    name: String,
    count: Option<u32>,
    #[serde(default)]
    categories: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = r#"a region like { name = "Cave" }"#)]
struct RegionEntry {
    name: String,
    #[serde(default)]
    start: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = r#"a connection like { from = "Town", to = "Cave" }"#)]
struct ConnectionEntry {
    from: String,
    to: String,
    #[serde(default)]
    requires: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = r#"a location like { name = "Chest" }"#)]
struct LocationEntry {
    name: String,
    region: Option<String>,
    #[serde(default)]
    requires: String,
    only: Option<Vec<String>>,
    #[serde(default)]
    forbid: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = r#"an event like { name = "Lever pulled" }"#)]
struct EventEntry {
    name: String,
    region: Option<String>,
    #[serde(default)]
    requires: String,
}

/// What a TOML file holds, and the offset at which each of its lines starts.
pub(super) fn parse_toml<T: DeserializeOwned>(text: &str, most_mib: u64) -> Result<(T, Vec<usize>), Error> {
    let text = checked(text, most_mib)?.replace("\r\n", "\n");
    Marks::default().count(&text, &['[', '{', '.'])?;
    let starts: Vec<_> = [0].into_iter().chain(memchr::memchr_iter(b'\n', text.as_bytes()).map(|at| at + 1)).collect();
    let content = toml::from_str(&text).map_err(|cause| {
        let at = cause.span().map_or(0, |span| span.start);
        let line = starts.partition_point(|&start| start <= at);
        let before = text.get(starts[line - 1]..at).unwrap_or_default();
        Error::new(brief(cause.message())).at(line, before.chars().count() + 1)
    })?;
    Ok((content, starts))
}

pub(crate) fn load(text: &str) -> Loaded {
    Draft::read(&|draft| {
        let (file, line_starts): (File, _) = parse_toml(text, MAX_MIB)?;
        let mut reader = Reader { draft, line_starts };
        reader.declare(&file)?;
        reader.connect(&file)?;
        reader.finish(file)
    })
}

struct Reader<'a> {
    draft: &'a mut Draft,
    line_starts: Vec<usize>,
}

impl Reader<'_> {
    fn line(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= offset)
    }

    fn enter<'e, T>(&mut self, kind: &str, entry: &'e Spanned<T>, name: fn(&T) -> &String) -> Result<&'e T, Error> {
        let line = self.line(entry.span().start);
        self.draft.enter(format!("{kind} {}", quoted(name(entry.get_ref()))), Some(line))?;
        Ok(entry.get_ref())
    }

    /// Gives everything its number, so that rules can name what comes after them.
    fn declare(&mut self, file: &File) -> Result<(), Error> {
        for entry in &file.items {
            let ItemEntry { name, count, categories } = self.enter("item", entry, |item| &item.name)?;
            let Some(item) = self.draft.add_item(name, Item::of(count.unwrap_or(1)))? else { continue };
            categories.iter().try_for_each(|category| self.draft.join(&format!("@{category}"), item, 1).map(drop))?;
        }
        if let Some(filler) = &file.filler {
            let name = self.enter("filler", filler, |name| name)?;
            let filler = self.draft.item_or_new(name)?;
            self.draft.world.padding = Some(Padding { filler, traps: Vec::new(), trap_percent: 0, plain: 0 });
        }
        for entry in &file.regions {
            let RegionEntry { name, start } = self.enter("region", entry, |region| &region.name)?;
            if let Some(to) = self.draft.add_region(name)?.filter(|_| *start) {
                self.draft.world.connections.push(Connection { from: ROOT, to, rule: Rule::ALWAYS });
            }
        }
        for entry in &file.locations {
            let name = &self.enter("location", entry, |location| &location.name)?.name;
            self.draft.add_location(name)?;
        }
        for entry in &file.events {
            let name = &self.enter("event", entry, |event| &event.name)?.name;
            if let (Some(at), Some(item)) = (self.draft.add_location(name)?, self.draft.add_item(name, Item::of(0))?) {
                self.draft.world.locations[at as usize].content = Content::Event(item);
            }
        }
        Ok(())
    }

    fn connect(&mut self, file: &File) -> Result<(), Error> {
        for entry in &file.connections {
            let ConnectionEntry { from, to, requires } = self.enter("connection to", entry, |passage| &passage.to)?;
            if let (Some(from), Some(to), rule) =
                (self.draft.region(from), self.draft.region(to), self.draft.native_rule(requires))
            {
                self.draft.world.connections.push(Connection { from, to, rule });
            }
        }
        for entry in &file.locations {
            let LocationEntry { name, region, requires, only, forbid } =
                self.enter("location", entry, |at| &at.name)?;
            let location = self.situate(name, region.as_deref(), requires);
            if only.as_ref().is_some_and(Vec::is_empty) {
                self.draft.fault("`only` lists no item");
            } else if only.is_some() && name == file.goal.get_ref() {
                self.draft.fault("the goal holds no item, so it takes no `only`");
            }
            let (only, forbidden) = (only.as_ref().map(|names| self.items(names)), self.items(forbid));
            self.draft.restrict(location, only, forbidden)?;
        }
        for entry in &file.events {
            let EventEntry { name, region, requires } = self.enter("event", entry, |event| &event.name)?;
            self.situate(name, region.as_deref(), requires);
        }
        Ok(())
    }

    fn finish(&mut self, file: File) -> Result<(), Error> {
        let name = self.enter("goal", &file.goal, |name| name)?;
        match self.draft.location(name) {
            Some(goal) if self.draft.world.is_event(goal) => {
                self.draft.fault("the goal must be a location, not an event")
            }
            goal => goal.into_iter().for_each(|goal| self.draft.set_goal(goal)),
        }
        for entry in &file.start {
            let name = self.enter("starting item", entry, |name| name)?;
            let item = self.draft.item(name);
            self.draft.world.start_inventory.extend(item);
        }
        let mut pairs = Vec::new();
        for (location, entry) in file.placement.iter().flatten() {
            let item = self.enter("placement of", entry, |name| name)?;
            let Some((at, item)) = self.draft.location(location).zip(self.draft.item(item)) else { continue };
            if self.draft.world.is_event(at) {
                self.draft.fault(format!("{} is an event, and takes no item", quoted(location)));
            }
            pairs.push((at, item));
        }
        self.draft.world.own_placement = file.placement.map(|_| pairs);
        self.draft.world.name = file.name;
        Ok(())
    }

    fn situate(&mut self, name: &str, region: Option<&str>, requires: &str) -> Id {
        let (region, rule) = (region.and_then(|name| self.draft.region(name)), self.draft.native_rule(requires));
        let id = self.draft.world.location_names.intern(name);
        let location = &mut self.draft.world.locations[id as usize];
        (location.region, location.rule) = (region.unwrap_or(ROOT), rule);
        id
    }

    /// Items, and `@` categories of them.
    fn items(&mut self, names: &[String]) -> Vec<Id> {
        let categories: Vec<&str> = names.iter().filter_map(|name| name.strip_prefix('@')).collect();
        self.draft.items_among(names.iter().map(String::as_str).filter(|name| !name.starts_with('@')), &categories)
    }
}

impl Draft {
    /// Reads a rule such as `Iron Key:2 and (@Tools or |Rock and Roll|)`.
    fn native_rule(&mut self, text: &str) -> Rule {
        let rule = self.tokens(text).and_then(infix::parse).and_then(|(rule, is_mixed)| match is_mixed {
            true => Err("`and` and `or` meet in the rule: put brackets round one of them".to_owned()),
            false => Ok(rule),
        });
        self.note(rule).unwrap_or(Rule::NEVER)
    }

    fn tokens(&mut self, text: &str) -> Result<Vec<Token>, String> {
        let (mut tokens, mut rest) = (Vec::new(), text.trim_start());
        while !rest.is_empty() {
            let word = first_word(rest);
            let (token, after) = match word {
                "(" => (Token::Open, &rest[1..]),
                ")" => (Token::Close, &rest[1..]),
                "and" => (Token::And, &rest[3..]),
                "or" => (Token::Or, &rest[2..]),
                _ => self.term(rest).map(|(rule, after)| (Token::Term(rule), after))?,
            };
            tokens.push(token);
            rest = after.trim_start();
        }
        Ok(tokens)
    }

    /// Reads a name with its `@` and its count, and gives the text after it.
    fn term<'t>(&mut self, text: &'t str) -> Result<(Rule, &'t str), String> {
        let (is_category, text) = text.strip_prefix('@').map_or((false, text), |rest| (true, rest));
        let (name, mut rest) = match text.strip_prefix('|') {
            Some(inside) => inside.split_once('|').ok_or("the rule has a `|` that is never closed")?,
            None => {
                let mut rest = text;
                while !["", "(", ")", ":", "and", "or"].contains(&first_word(rest)) {
                    rest = rest[first_word(rest).len()..].trim_start();
                }
                (text[..text.len() - rest.len()].trim_end(), rest)
            }
        };
        let mut count = 1;
        if let Some(after) = rest.trim_start().strip_prefix(':').map(str::trim_start) {
            let digits = first_word(after);
            let number = digits.parse().ok().filter(|&count: &u32| u64::from(count) <= MAX_COPIES);
            count = number.ok_or_else(|| format!("{} is no count from 0 to {MAX_COPIES}", quoted(digits)))?;
            rest = &after[digits.len()..];
        }
        let rule = match is_category {
            true => self.category(name).map(|group| Rule::group(group, count)),
            false => self.item(name).map(|item| Rule::item(item, count)),
        };
        Ok((rule.unwrap_or(Rule::NEVER), rest))
    }
}

/// A bracket, a colon, or all before the next of those or a space.
fn first_word(text: &str) -> &str {
    let is_mark = |c| matches!(c, '(' | ')' | ':');
    let end = if text.starts_with(is_mark) { Some(1) } else { text.find(|c: char| c.is_whitespace() || is_mark(c)) };
    &text[..end.unwrap_or(text.len())]
}
