//! An Archipelago Manual world, read as Manual's stable release 20260319 reads it.
//!
//! What Manual forgives is a warning. What it refuses is a *refusal* if the meaning is plain all the same, and
//! otherwise a fault. The files are parsed once, and loaded for each drawing of the options.

mod calls;
mod data;
mod declarations;
mod definitions;
mod entry;
mod given;
mod hooks;
mod items;
mod options;
mod overlay;
mod package;
mod places;
mod player;
mod reader;
mod regions;
mod requires;
mod setting;
mod start;
mod terms;
#[cfg(test)]
mod tests;
mod validate;
mod yaml;

use std::borrow::Cow;

use self::data::Data;
pub(crate) use self::data::FILES;
use self::definitions::{define, goal_names};
use self::entry::Object;
pub use self::given::ManualOptions;
use self::options::{Options, Sources};
use self::overlay::Overlay;
pub(crate) use self::package::Package;
use self::player::Player;
use self::reader::Reader;
use super::draft::{Draft, Loaded};
use crate::error::{Error, Result};
use crate::random::Rng;
use crate::text::{printable, quoted};
use crate::world::model::Recorded;
use crate::world::model::names::listed;

/// Keeps the options of a seed apart from its placements.
const OPTIONS_STREAM: u64 = 0x6F70_7469_6F6E_7321;

pub(crate) struct Manual {
    data: Data,
    overlay: Overlay,
    player: Option<Player>,
    given: ManualOptions,
    /// The options that its hooks declare.
    declared: Object,
    /// Why Archipelago cannot load its `.apworld`.
    flaws: Vec<String>,
    /// A message for each file of hooks that could change the logic, and that nothing stands in for.
    pub hooks: Vec<Error>,
}

impl Manual {
    /// `read` gives the text of each of [`FILES`] that exists.
    pub fn parse(
        read: &mut dyn FnMut(&str) -> Option<String>,
        package: &Package,
        given: &ManualOptions,
    ) -> Result<Self> {
        let data = Data::read(read)?;
        let overlay = given.overlay.as_ref().map(|(name, text)| Overlay::parse(name, text)).transpose()?;
        let read_player =
            |(name, text): &(String, String)| Player::parse(name, text, &data.game_name(), package.world_version());
        let player = given.player.as_ref().map(read_player).transpose()?;
        let (overlay, given, flaws) = (overlay.unwrap_or_default(), given.clone(), package.flaws());
        let mut manual = Self { data, overlay, player, given, declared: Object::new(), flaws, hooks: Vec::new() };
        package.hooks.iter().for_each(|(file, text)| manual.read_hooks(file, text.as_deref()));
        Ok(manual)
    }

    fn read_hooks(&mut self, file: &str, text: Option<&str>) {
        const MOST_NAMED: usize = 5;
        let unreadable = || (vec!["unreadable text".to_owned()], Object::new());
        let (mut parts, options) = text.map_or_else(unreadable, |text| hooks::read(file, text));
        self.declared.extend(options);
        parts.retain(|part| !self.given.ignores_hooks && !self.covers(file, part));
        if !parts.is_empty() {
            self.hooks.push(Error::new(format!(
                "hooks/{} differs from Manual's own in {}, and Python is never run; say what that does in an \
                 ‹overlay› that lists it under `hooks`, or give ‹ignore_hooks› to take the data as it stands",
                printable(file),
                listed(&mut parts.iter().map(|part| quoted(part)), MOST_NAMED)
            )));
        }
    }

    pub fn seed(&self) -> Option<u64> {
        self.given.seed
    }

    /// The rules that stand in for functions. A later one wins.
    fn functions(&self) -> Vec<(&String, &String)> {
        self.overlay.functions.iter().chain(self.given.functions.iter().map(|(name, rule)| (name, rule))).collect()
    }

    /// Whether the overlay or a defined function says what a part of a hook does.
    fn covers(&self, file: &str, part: &str) -> bool {
        let is_defined = file == "Rules.py" && self.functions().iter().any(|&(name, _)| name == part);
        is_defined || self.overlay.hooks.iter().any(|hook| hook.trim_start_matches("hooks/") == file || hook == part)
    }

    /// The world, with the options that `seed` draws. With `for_placement`, every option that nothing else settles is
    /// drawn, and anew for that index. `recorded` has the options that came with the placements.
    pub fn load(&self, seed: Option<u64>, for_placement: Option<u64>, recorded: &Recorded) -> Loaded {
        Draft::read(&|draft| {
            let sources = Sources {
                given: &self.given.values,
                recorded,
                player: self.player.as_ref(),
                draws_all: for_placement.is_some() && self.player.is_none(),
            };
            let rng = &mut Rng::new(seed.unwrap_or(0) ^ OPTIONS_STREAM, for_placement.unwrap_or(0));
            self.data.report(draft)?;
            self.flaws.iter().for_each(|flaw| draft.refuse(flaw));
            let goals = [goal_names(self.data.locations.iter()), self.overlay.goal_names()].concat();
            let settings = define(draft, &self.data, &goals, &self.overlay, &self.declared)?;
            let options = Options::read(draft, settings, &goals, &sources, rng)?;
            if seed.is_none()
                && let Some(drawn) = draft.world.drawn_in_words()
            {
                draft.enter("", None)?;
                draft.warn(format!("options are left to chance, and taken as {drawn}; ‹option› settles them"));
            }
            let mut data = Cow::Borrowed(&self.data);
            if self.overlay.changes_data() {
                self.overlay.apply(draft, &options, data.to_mut())?;
            }
            draft.world.game = Some(data.game_name());
            validate::check_fields(draft, &data)?;
            let unknown = validate::check_names(draft, &data)?;
            let mut reader = Reader::new(draft, &data, options, self.functions(), unknown)?;
            reader.read_items()?;
            let places = reader.declare_places()?;
            reader.read_start(self.player.as_ref(), recorded)?;
            reader.total_groups();
            reader.read_regions(&places)?;
            reader.read_places(&places)?;
            reader.finish_pool()?;
            self.player.iter().try_for_each(|player| reader.steer(player, &places))?;
            reader.options.note_needed(reader.draft);
            reader.check_functions_are_called(&self.given.functions)
        })
    }
}
