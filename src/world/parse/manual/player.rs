//! An Archipelago player file, read as Archipelago's `Generate.py` reads it.

use serde_json::Value;

use super::entry::{integer, python_text};
use super::given::ManualOptions;
use super::package::{ARCHIPELAGO, Version, dotted, version};
use super::yaml::{Node, documents};
use crate::error::{Error, Result, bail};
use crate::text::quoted;
use crate::world::parse::draft::Draft;
use crate::world::parse::findings::Level;
use crate::world::parse::limits::checked;

/// These keys have no bearing on the logic of a game for one player.
const WITHOUT_EFFECT: &[&str] = &[
    "name",
    "description",
    "game",
    "requires",
    "progression_balancing",
    "local_items",
    "non_local_items",
    "start_hints",
    "start_location_hints",
    "generate_region_diagram",
];
/// These keys can change options or fix items, so that to go on without them would be to judge another world.
const UNSUPPORTED: &[&str] = &["triggers", "linked_options", "plando_items", "item_links", "<<"];
/// Archipelago refuses these at the top of a file.
const PER_GAME: &[&str] = &[
    "local_items",
    "non_local_items",
    "start_inventory",
    "start_hints",
    "start_location_hints",
    "exclude_locations",
    "priority_locations",
    "item_links",
    "plando_items",
];

pub(super) const STEERING: [&str; 2] = ["exclude_locations", "priority_locations"];
/// The player's starting items besides the pool and out of it, each with its name in a spoiler log.
pub(super) const INVENTORIES: [(&str, &str); 2] =
    [("start_inventory", "Start Inventory"), ("start_inventory_from_pool", "Start Inventory from Pool")];

/// The values that an option may take, each with a weight above 0. With none it takes its default.
pub(super) type Weights = Vec<(Value, u32)>;

#[derive(Default)]
pub(super) struct Player {
    /// What messages call the file.
    pub name: String,
    pub options: Vec<(String, Result<Weights, String>)>,
    /// The items of each of [`INVENTORIES`], with their copies.
    pub start: [Vec<(String, u32)>; 2],
    /// The locations, or categories of them, in each of [`STEERING`].
    pub steered: [Vec<String>; 2],
    notes: Vec<(Level, String)>,
}

fn weights(node: &Node) -> Result<Weights, String> {
    match node {
        Node::Plain(value) => Ok(vec![(value.clone(), 1)]),
        Node::List(values) => Ok(values.iter().map(|value| (value.plain(), 1)).collect()),
        Node::Map(pairs) => {
            let mut weights = Vec::new();
            for (value, weight) in pairs {
                let weight = amount(weight).ok_or_else(|| {
                    format!("the weight of {} must be a whole number from 0", quoted(&python_text(value)))
                })?;
                weights.extend((weight > 0).then(|| (value.clone(), weight)));
            }
            if weights.is_empty() && !pairs.is_empty() {
                Err("all of its weights are 0".to_owned())
            } else {
                Ok(weights)
            }
        }
    }
}

fn amount(node: &Node) -> Option<u32> {
    let value = node.plain();
    integer(&value).or_else(|| Some(value.as_str()?.parse::<f64>().ok()? as i64))?.try_into().ok()
}

fn games(document: &Node) -> Vec<String> {
    let weights = document.get("game").map(weights).and_then(Result::ok).unwrap_or_default();
    weights.iter().map(|(game, _)| python_text(game)).collect()
}

/// Fails if Archipelago, with its default settings, cannot meet the `requires` of a file.
fn check_requires(requires: &Node, game: &str, world_version: Version) -> Result<(), String> {
    let bound = |node: Option<&Node>, what: &str, own: Version, is_met: fn(&Version, &Version) -> bool| {
        let Some(text) = node.map(Node::plain) else { return Ok(()) };
        let asked = version(&text)
            .ok_or_else(|| format!("has {}, which is no version like 0.6.8", quoted(&python_text(&text))))?;
        is_met(&own, &asked)
            .then_some(())
            .ok_or_else(|| format!("asks for {what} {}, not {}", dotted(asked), dotted(own)))
    };
    bound(requires.get("version"), "at least Archipelago", ARCHIPELAGO, Version::ge)?;
    if let Some(world) = requires.get("game").and_then(|games| games.get(game)) {
        let least = if matches!(world, Node::Map(_)) { world.get("min") } else { Some(world) };
        bound(least, "at least the world's version", world_version, Version::ge)?;
        bound(world.get("max"), "at most the world's version", world_version, Version::le)?;
    }
    let plando = requires.get("plando").map(Node::plain).unwrap_or_default();
    let mut modules = plando.as_str().unwrap_or_default().split(',').map(str::trim);
    match modules.find(|module| !["", "none", "bosses", "connections", "texts"].contains(&&*module.to_lowercase())) {
        Some(module) => Err(format!("asks for the plando module {}, which is off by default", quoted(module))),
        None => Ok(()),
    }
}

impl Player {
    /// The one player of the file who may play `game`.
    pub fn parse(name: &str, text: &str, game: &str, world_version: Version) -> Result<Self> {
        let in_file = |error| Error::new(format!("{name}: {error}"));
        let documents = checked(text, ManualOptions::MAX_FILE_MIB).and_then(documents).map_err(in_file)?;
        let ours: Vec<_> =
            documents.iter().filter(|document| games(document).iter().any(|named| named == game)).collect();
        let document = match (&ours[..], documents.iter().flat_map(games).next()) {
            (&[document], _) => document,
            ([], Some(other)) => bail!("{name} is for the game {}, and this world is {}", quoted(&other), quoted(game)),
            ([], None) => bail!("{name} is no player file: it has no line like `game: {game}`"),
            _ => bail!("{name} holds {} players of {}: give a file with one", ours.len(), quoted(game)),
        };
        let Some(section @ Node::Map(_)) = document.get(game) else {
            bail!("{name} has no options under a heading {}", quoted(game))
        };
        let mut player = Self { name: name.to_owned(), ..Self::default() };
        for (key, node) in document.pairs().filter(|(key, _)| key != game) {
            if PER_GAME.contains(&&*key) {
                player.notes.push((Level::Fault, format!("{} must stand under {}", quoted(&key), quoted(game))));
            } else if UNSUPPORTED.contains(&&*key) || key.starts_with(['+', '-']) {
                player.take(key, node);
            } else if key == "requires" {
                let unmet = check_requires(node, game, world_version).err();
                player.notes.extend(unmet.map(|cause| (Level::Fault, format!("`requires` {cause}"))));
            // A heading at the top is another game's.
            } else if !WITHOUT_EFFECT.contains(&&*key)
                && !games(document).contains(&key)
                && !node.pairs().any(|(_, inner)| !matches!(inner, Node::Plain(_)))
            {
                let cause = format!("{} has no effect, since it is not under {}", quoted(&key), quoted(game));
                player.notes.push((Level::Warning, cause));
            }
        }
        section.pairs().for_each(|(key, node)| player.take(key, node));
        Ok(player)
    }

    fn take(&mut self, key: String, node: &Node) {
        let mut note = |level, cause: &str| self.notes.push((level, format!("{} {cause}", quoted(&key))));
        let is_among = |keys: &[&str]| keys.contains(&&*key);
        let inventory = INVENTORIES.iter().position(|(name, _)| *name == key);
        let steering = STEERING.iter().position(|name| *name == key);
        if is_among(WITHOUT_EFFECT) || (node.is_empty() && (inventory.or(steering).is_some() || is_among(UNSUPPORTED)))
        {
            return;
        }
        if is_among(UNSUPPORTED) {
            note(Level::Fault, "can change the logic, and is not supported: write out what it does");
        } else if key.starts_with(['+', '-']) {
            note(Level::Fault, "starts with a sign, which Archipelago allows only in a trigger");
        } else if let Some(at) = steering {
            self.steered[at] = match node {
                Node::List(names) => names.iter().map(|name| python_text(&name.plain())).collect(),
                Node::Map(_) => node.pairs().map(|(name, _)| name).collect(),
                Node::Plain(names) => python_text(names).split(',').map(|name| name.trim().to_owned()).collect(),
            };
        } else if let Some(at) = inventory {
            let items: Option<Vec<_>> = node.pairs().map(|(item, count)| Some((item, amount(count)?))).collect();
            match items.filter(|items| !items.is_empty()) {
                Some(items) => self.start[at] = items,
                None => note(Level::Fault, "must give each item a count, as in `Key: 1`"),
            }
        } else {
            self.options.push((key, weights(node)));
        }
    }

    pub fn report(&self, draft: &mut Draft) -> Result<()> {
        draft.enter(&self.name, None)?;
        self.notes.iter().for_each(|(level, note)| draft.report(*level, note));
        Ok(())
    }
}
