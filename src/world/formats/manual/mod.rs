//! The data folder of an Archipelago Manual world, read as Manual's stable release 20260319 reads it.

mod entry;
mod items;
mod options;
mod places;
mod requires;
#[cfg(test)]
mod tests;

use ahash::AHashSet;

use self::entry::Object;
use self::options::Options;
use super::Marks;
use super::draft::{Draft, Loaded};
use crate::Error;
use crate::text::counted;
use crate::world::model::{Content, World};

/// The files that are read, of which the first three must be there.
pub(crate) const FILES: [&str; 7] =
    ["game.json", "items.json", "locations.json", "regions.json", "categories.json", "options.json", "events.json"];

/// The values of a Manual world's options, and the rules that stand in for its Python functions.
#[derive(Clone, Debug, Default)]
pub struct ManualOptions {
    values: Vec<(String, String)>,
    functions: Vec<(String, String)>,
}

impl ManualOptions {
    /// Sets an option to a number, or to the name of one of its values.
    #[must_use]
    pub fn with_option(mut self, name: &str, value: &str) -> Self {
        self.values.push((name.to_owned(), value.to_owned()));
        self
    }

    /// Has `rule` stand in for each call of a function. `$1` to `$9` in it are the arguments of the call.
    #[must_use]
    pub fn with_function(mut self, name: &str, rule: &str) -> Self {
        self.functions.push((name.to_owned(), rule.to_owned()));
        self
    }

    /// Fails if anything is set, since the world called `name` is of another form.
    pub(crate) fn refuse_for(&self, name: &str) -> Result<(), Error> {
        match self.values.len() + self.functions.len() {
            0 => Ok(()),
            _ => Err(Error::new(format!("‹option› and ‹define› are for Manual worlds, and {name} is none"))),
        }
    }
}

struct Files {
    game: Object,
    items: Vec<Object>,
    locations: Vec<Object>,
    regions: Object,
    categories: Object,
    options: Object,
    events: Vec<Object>,
}

impl Files {
    fn read(mut read: impl FnMut(&str) -> Option<String>) -> Result<Self, Error> {
        let mut marks = Marks::default();
        let mut content = |file: &str| match read(file) {
            None if FILES[..3].contains(&file) => {
                Err(Error::new(format!("there is no {file}, which every Manual world has")))
            }
            text => entry::parse(file, text, &mut marks),
        };
        let [game, items, locations, regions, categories, options, events] = FILES;
        Ok(Self {
            game: entry::table(game, content(game)?)?,
            items: entry::list(items, content(items)?)?,
            locations: entry::list(locations, content(locations)?)?,
            regions: entry::table(regions, content(regions)?)?,
            categories: entry::table(categories, content(categories)?)?,
            options: entry::table(options, content(options)?)?,
            events: entry::list(events, content(events)?)?,
        })
    }
}

struct Reader<'a> {
    draft: &'a mut Draft,
    given: &'a ManualOptions,
    options: Options,
    /// The categories that an option turns off.
    disabled: AHashSet<&'a str>,
    /// The progression items in the pool, by group.
    group_totals: Vec<u32>,
    rule_bytes: usize,
}

impl Reader<'_> {
    fn is_enabled(&mut self, entry: &Object) -> bool {
        !self.draft.names(entry, "category").iter().any(|category| self.disabled.contains(category))
    }
}

/// `read` gives the text of each of [`FILES`] that exists.
pub(crate) fn load(read: impl FnMut(&str) -> Option<String>, given: &ManualOptions) -> Loaded {
    Draft::read(|draft| {
        let files = Files::read(read)?;
        let options = Options::read(draft, &files, given)?;
        let mut disabled = AHashSet::new();
        for (name, category) in files.categories.iter().filter_map(|(name, entry)| Some((name, entry.as_object()?))) {
            draft.enter_named("categories.json", "category", name)?;
            disabled.extend((!options.allow(draft, category)).then_some(name.as_str()));
        }
        let mut reader = Reader { draft, given, options, disabled, group_totals: Vec::new(), rule_bytes: 0 };
        reader.read_items(&files)?;
        let places = reader.declare_places(&files)?;
        reader.total_groups();
        reader.read_starting_items(&files)?;
        reader.read_regions(&files)?;
        places.iter().try_for_each(|place| reader.read_place(place))?;
        draft.enter("items.json", None)?;
        if let Some(excess) = excess(&draft.world) {
            draft.warn(format!(
                "the pool outnumbers the locations by {}, so some that are not progression are dropped",
                counted(excess, "item")
            ));
        }
        Ok(())
    })
}

/// The items that must be dropped, if there are some, and some that can be.
fn excess(world: &World) -> Option<usize> {
    let room = world.locations.iter().filter(|at| matches!(at.content, Content::Free | Content::OneOf(_))).count();
    let pool: usize = world.items.iter().map(|item| item.copies as usize).sum();
    let has_spare = world.items.iter().any(|item| item.spare.is_some() && item.loose > 0);
    Some(pool.saturating_sub(world.most_drawn() + room)).filter(|&excess| excess > 0 && has_spare)
}
