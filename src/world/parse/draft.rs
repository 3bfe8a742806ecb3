//! A world while it is being read, and the faults found so far.

use ahash::AHashMap;

use super::findings::{Findings, Level, Place};
use super::limits::{MAX_COPIES, MAX_NAME_BYTES, MAX_NAMES, MAX_RECORD_BYTES};
use crate::error::{Error, ensure};
use crate::sort::sort_by_key;
use crate::text::quoted;
use crate::world::engine::circuit::Circuit;
use crate::world::model::names::Suggestions;
use crate::world::model::{Content, EMPTY, Id, Item, Location, Names, ROOT, Rule, World};

/// Reading stops at this many different faults.
const MAX_FAULTS: usize = 100;
/// The members of all distinct sets and groups together.
const MAX_MEMBERS: usize = 4_000_000;

/// The result of reading a world. It can be used only if there are no faults.
#[derive(Default)]
pub(crate) struct Loaded {
    pub world: World,
    pub faults: Vec<Error>,
    pub findings: Findings,
}

impl Loaded {
    pub fn first_fault(self) -> Result<World, Error> {
        self.faults.into_iter().next().map_or(Ok(self.world), Err)
    }
}

pub(super) struct Draft {
    pub world: World,
    pub suggestions: Suggestions,
    findings: Findings,
    /// What is being read.
    place: Place,
    sets: AHashMap<Vec<Id>, Id>,
    members: usize,
    copies: u64,
}

impl Draft {
    /// Runs a reader. An error that it returns is one that it could not go on from.
    pub fn read(reader: &dyn Fn(&mut Self) -> Result<(), Error>) -> Loaded {
        let mut world = World { sets: vec![Vec::new()], ..World::default() };
        world.region_names.intern("");
        let (suggestions, findings, place) = Default::default();
        let sets = [(Vec::new(), 0)].into();
        let mut draft = Self { world, suggestions, findings, place, sets, members: 0, copies: 0 };
        let fatal = reader(&mut draft).and_then(|()| check_record_size(&draft.world)).err();
        let faults: Vec<Error> = draft.findings.messages(Level::Fault).into_iter().chain(fatal).collect();
        if faults.is_empty() {
            draft.world.compile(&[]);
        }
        draft.world.warnings = [Level::Refusal, Level::Warning].map(|level| draft.findings.messages(level)).concat();
        Loaded { world: draft.world, faults, findings: draft.findings }
    }

    /// Moves on to another entry, unless there are too many faults already.
    pub fn enter(&mut self, entry: impl Into<String>, line: Option<usize>) -> Result<(), Error> {
        self.place = Place { entry: entry.into(), line };
        ensure!(self.findings.count(Level::Fault) < MAX_FAULTS, "there are too many faults to go on");
        Ok(())
    }

    pub fn error(&self, cause: impl std::fmt::Display) -> Error {
        self.place.error(cause)
    }

    pub fn report(&mut self, level: Level, cause: impl std::fmt::Display) {
        self.findings.add(level, &self.place, cause.to_string());
    }

    pub fn fault(&mut self, cause: impl std::fmt::Display) {
        self.report(Level::Fault, cause);
    }

    /// Notes what Manual refuses, though its meaning is plain.
    pub fn refuse(&mut self, cause: impl std::fmt::Display) {
        self.report(Level::Refusal, cause);
    }

    pub fn warn(&mut self, cause: impl std::fmt::Display) {
        self.report(Level::Warning, cause);
    }

    /// The value, or else `None` with the cause noted as a fault.
    pub fn note<T>(&mut self, result: Result<T, String>) -> Option<T> {
        result.map_err(|cause| self.fault(cause)).ok()
    }

    /// The number of a name. An unknown one is reported at `level`.
    pub fn find_or(&mut self, level: Level, kind: &str, name: &str, names: fn(&World) -> &Names) -> Option<Id> {
        let found = names(&self.world).find(name);
        if found.is_none() {
            let cause = self.suggestions.unknown(kind, name, &mut names(&self.world).iter());
            self.report(level, cause);
        }
        found
    }

    pub fn item(&mut self, name: &str) -> Option<Id> {
        self.find_or(Level::Fault, "item", name, |world| &world.item_names)
    }

    pub fn location(&mut self, name: &str) -> Option<Id> {
        self.find_or(Level::Fault, "location", name, |world| &world.location_names)
    }

    pub fn region(&mut self, name: &str) -> Option<Id> {
        self.find_or(Level::Fault, "region", name, |world| &world.region_names)
    }

    pub fn category(&mut self, name: &str) -> Option<Id> {
        self.find_or(Level::Fault, "category", &format!("@{name}"), |world| &world.group_names)
    }

    /// Adds a name. One that is there already is a fault, and gives `None`.
    fn declare(&mut self, name: &str, names: fn(&mut World) -> &mut Names) -> Result<Option<Id>, Error> {
        let known = names(&mut self.world).len();
        if known == MAX_NAMES {
            return Err(self.error(format!("the world is over the limit of {MAX_NAMES} names of one kind")));
        }
        if name.trim().is_empty() || name.len() > MAX_NAME_BYTES {
            return Err(self.error(format!("a name must not be blank, or over {MAX_NAME_BYTES} bytes long")));
        }
        let id = names(&mut self.world).intern(name);
        Ok(self.note(if id as usize == known { Ok(id) } else { Err(format!("{} is declared twice", quoted(name))) }))
    }

    pub fn add_item(&mut self, name: &str, item: Item) -> Result<Option<Id>, Error> {
        self.count_copies(item.copies)?;
        let id = self.declare(name, |world| &mut world.item_names)?;
        self.world.items.extend(id.map(|_| item));
        Ok(id)
    }

    /// The item of this name, which is added with no copies if it is new.
    pub fn item_or_new(&mut self, name: &str) -> Result<Id, Error> {
        if self.world.item_names.find(name).is_none() {
            self.add_item(name, Item::of(0))?;
        }
        Ok(self.world.item_names.intern(name))
    }

    pub fn count_copies(&mut self, copies: u32) -> Result<(), Error> {
        self.copies += u64::from(copies);
        match self.copies > MAX_COPIES {
            true => Err(self.error(format!("the pool is over the limit of {MAX_COPIES} items"))),
            false => Ok(()),
        }
    }

    pub fn add_region(&mut self, name: &str) -> Result<Option<Id>, Error> {
        self.declare(name, |world| &mut world.region_names)
    }

    /// Adds a free location that needs nothing.
    pub fn add_location(&mut self, name: &str) -> Result<Option<Id>, Error> {
        let id = self.declare(name, |world| &mut world.location_names)?;
        let location = Location { region: ROOT, rule: Rule::ALWAYS, content: Content::Free, forbidden: 0 };
        self.world.locations.extend(id.map(|_| location));
        Ok(id)
    }

    /// Makes `item` a member of the group with this label, which may be new. Gives what each copy adds to the group,
    /// which is `amount` unless it was a member already.
    pub fn join(&mut self, label: &str, item: Id, amount: u32) -> Result<&mut u32, Error> {
        if self.world.group_names.find(label).is_none() {
            self.declare(label, |world| &mut world.group_names)?;
            self.world.groups.push(Vec::new());
        }
        let members = &mut self.world.groups[self.world.group_names.intern(label) as usize];
        let at = members.binary_search_by_key(&item, |&(member, _)| member).unwrap_or_else(|at| {
            members.insert(at, (item, amount));
            at
        });
        Ok(&mut members[at].1)
    }

    pub fn set_goal(&mut self, location: Id) {
        self.world.goal = location;
        self.world.locations[location as usize].content = Content::Goal;
    }

    /// The known ones of `items`, with the members of `categories`.
    pub fn items_among<'a>(&mut self, items: impl IntoIterator<Item = &'a str>, categories: &[&str]) -> Vec<Id> {
        let mut found: Vec<Id> = items.into_iter().filter_map(|name| self.item(name)).collect();
        let mut groups: Vec<Id> = categories.iter().filter_map(|name| self.category(name)).collect();
        groups.sort_unstable();
        groups.dedup();
        found.extend(groups.into_iter().flat_map(|group| &self.world.groups[group as usize]).map(|&(item, _)| item));
        found
    }

    pub fn set_of(&mut self, mut items: Vec<Id>) -> Result<Id, Error> {
        items.sort_unstable();
        items.dedup();
        if let Some(&known) = self.sets.get(&items) {
            return Ok(known);
        }
        self.members += items.len();
        if self.members > MAX_MEMBERS {
            return Err(self.error(format!("the lists of items are over the limit of {MAX_MEMBERS} entries in all")));
        }
        self.world.sets.push(items.clone());
        Ok(*self.sets.entry(items).or_insert(self.world.sets.len() as Id - 1))
    }

    /// Has a location hold one of `only`, if that is given, and none of `forbidden`. All items must be known by now.
    pub fn restrict(&mut self, location: Id, only: Option<Vec<Id>>, forbidden: Vec<Id>) -> Result<(), Error> {
        let forbidden = self.set_of(forbidden)?;
        self.world.locations[location as usize].forbidden = forbidden;
        let Some(named) = only.filter(|named| !named.is_empty()) else { return Ok(()) };
        let world = &self.world;
        let is_filler = |item| world.padding.as_ref().is_some_and(|padding| padding.filler == item);
        let exists = |&item: &Id| world.items[item as usize].copies > 0 || is_filler(item);
        let set =
            self.set_of(named.iter().copied().filter(exists).filter(|&item| world.allows(location, item)).collect())?;
        self.world.locations[location as usize].content = Content::OneOf(set);
        let name = self.world.item_names.quoted(named[0]);
        let which = if named.len() == 1 { name } else { format!("{name} or the like") };
        match *self.world.set(set) {
            [] if named.iter().any(|&item| self.world.items[item as usize].copies > 0) => {
                self.fault(format!("it must hold {which}, which it also forbids"));
            }
            [] => self.fault(format!("it must hold {which}, whose count is 0")),
            // The filler has no copies to set aside, and is chosen once the pool is padded.
            [item] if self.world.items[item as usize].copies > 0 => {
                let Item { copies, loose, .. } = &mut self.world.items[item as usize];
                let short = format!("it must hold {which}, whose count of {copies} is used up by earlier locations");
                match loose.checked_sub(1) {
                    Some(rest) => *loose = rest,
                    None => self.fault(short),
                }
            }
            _ => {}
        }
        Ok(())
    }
}

impl World {
    /// Works out all that follows from its items, locations and rules. The locations `released` get no fixed item.
    pub(crate) fn compile(&mut self, released: &[Id]) {
        sort_by_key(&mut self.connections, |connection| connection.from);
        let fixed = |location: &Location| match location.content {
            Content::Event(item) => item,
            Content::OneOf(set) => match *self.set(set) {
                [item] if self.items[item as usize].copies > 0 => item,
                _ => EMPTY,
            },
            Content::Free | Content::Goal => EMPTY,
        };
        self.fixed = self.locations.iter().map(fixed).collect();
        released.iter().for_each(|&at| self.fixed[at as usize] = EMPTY);
        let is_drawn = self.always_drawn();
        let drawn = self.item_ids().filter(|&item| is_drawn[item as usize]);
        let copies = drawn.flat_map(|item| std::iter::repeat_n(item, self.items[item as usize].loose as usize));
        self.certain_start = self.start_inventory.iter().copied().chain(copies).collect();
        self.circuit = Circuit::of(self);
    }
}

fn check_record_size(world: &World) -> Result<(), Error> {
    let longest = world.items().chain(world.region_names.iter()).max_by_key(|name| name.len()).unwrap_or_default();
    let (fits, most) =
        (longest.len().saturating_mul(world.locations.len()) <= MAX_RECORD_BYTES, MAX_RECORD_BYTES >> 20);
    ensure!(fits, "the name {}, once for each location, is over the limit of {most} MiB", quoted(longest));
    Ok(())
}
