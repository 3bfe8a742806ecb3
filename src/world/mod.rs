//! The item randomizer: locations hold items, rules say which items open a location, and one location is the goal.
//!
//! A [`World`] comes from native TOML ([`parse`]), Completionist facts ([`parse_prolog`]) or the data of an Archipelago
//! Manual world ([`parse_manual`]); [`WorldFile`] opens any of them. The puzzles are its [`Placement`]s.
//!
//! ```
//! use puzzlemill::world::{self, FillOptions};
//!
//! let isle = world::example();
//! let placement = world::generate(&isle, FillOptions::default(), 1, 0)?;
//! let solution = world::solve(&placement);
//! assert!(solution.is_beatable());
//! world::verify(&placement, solution.spheres().concat())?;
//! # Ok::<(), puzzlemill::Error>(())
//! ```

mod engine;
mod generate;
mod judge;
mod model;
pub(crate) mod options;
mod parse;
mod picture;
mod rules;
mod solve;
mod studies;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;

pub use self::engine::fill::{Accessibility, Fill, FillOptions};
pub use self::generate::{Filler, Generator, PlacementFormat};
pub use self::model::{Placement, World};
pub use self::parse::files::{PlacementFile, WorldFile};
pub use self::parse::manual::ManualOptions;
pub use self::solve::{Answer, Solution, Solver, solve};
pub use self::studies::lint::Lint;
pub use self::studies::stats::{Bias, FailingSettings, Stats};
use crate::Error;

/// The built-in world: a small adventure, with a placement of its own.
pub fn example() -> World {
    parse(include_str!("example.toml")).expect("the example is a valid world")
}

/// Reads a world in the native TOML form.
///
/// ```
/// let error = puzzlemill::world::parse(
///     r#"goal = "Exit"
///        items = [{ name = "Key" }]
///        locations = [{ name = "Chest" }, { name = "Exit", requires = "Kye" }]"#,
/// );
/// assert_eq!(error.unwrap_err().to_string(), "line 3: location `Exit`: unknown item `Kye`; did you mean `Key`?");
/// ```
pub fn parse(toml: &str) -> Result<World, Error> {
    parse::native::load(toml).first_fault()
}

/// Reads a world from Completionist's facts.
///
/// ```
/// let facts = "location(chest). location(exit). rq(exit, [[key]]). terminal_location(exit). items([key]).";
/// assert_eq!(puzzlemill::world::parse_prolog(facts)?.goal(), "exit");
/// # Ok::<(), puzzlemill::Error>(())
/// ```
pub fn parse_prolog(facts: &str) -> Result<World, Error> {
    parse::prolog::load(facts).first_fault()
}

/// Reads an Archipelago Manual world. `read` gives the text of a data file, such as `items.json`, if there is one.
///
/// ```
/// use puzzlemill::world::{self, ManualOptions};
///
/// let read = |file: &str| match file {
///     "game.json" => Some("{}".to_owned()),
///     "items.json" => Some(r#"[{"name": "Key", "progression": true}]"#.to_owned()),
///     "locations.json" => Some(r#"[{"name": "Exit", "victory": true, "requires": "{canOpen()}"}]"#.to_owned()),
///     _ => None,
/// };
/// assert!(world::parse_manual(read, &ManualOptions::default()).is_err());
/// assert!(world::parse_manual(read, &ManualOptions::default().with_function("canOpen", "|Key|")).is_ok());
/// ```
pub fn parse_manual(mut read: impl FnMut(&str) -> Option<String>, options: &ManualOptions) -> Result<World, Error> {
    let manual = parse::manual::Manual::parse(&mut read, &Default::default(), options)?;
    manual.load(options.seed, None, &Default::default()).first_fault()
}

impl World {
    /// Reads a placement from JSON: `{"placement": {"LOCATION": "ITEM"}, "start": ["ITEM"]}`.
    ///
    /// ```
    /// let isle = puzzlemill::world::example();
    /// let placement = isle.parse_placement(r#"{"placement": {"Doorstep": "Raft"}}"#)?;
    /// assert_eq!(placement.get("Doorstep"), Some("Raft"));
    /// # Ok::<(), puzzlemill::Error>(())
    /// ```
    pub fn parse_placement(&self, json: &str) -> Result<Placement<'_>, Error> {
        let mut placement = Placement::bare(self);
        placement.read_json(json).map(|()| placement)
    }

    /// Reads a placement from Completionist's `contains(LOCATION, ITEM).` facts.
    ///
    /// ```
    /// let isle = puzzlemill::world::example();
    /// assert_eq!(isle.parse_prolog_placement("contains('Doorstep', 'Raft').")?.get("Doorstep"), Some("Raft"));
    /// # Ok::<(), puzzlemill::Error>(())
    /// ```
    pub fn parse_prolog_placement(&self, facts: &str) -> Result<Placement<'_>, Error> {
        parse::prolog::read_placement(self, facts)
    }

    /// Reads the placement in Archipelago's spoiler log of a seed for one player. It fails if the log is of another
    /// game, or of other options than the world has: see [`WorldFile::with_options_of`].
    ///
    /// ```
    /// let isle = puzzlemill::world::example();
    /// let log = "Archipelago Version 0.6.8  -  Seed: 5\n\nPlayers: 1\n\nLocations:\n\nDoorstep: Raft";
    /// assert_eq!(isle.parse_spoiler(log)?.get("Doorstep"), Some("Raft"));
    /// # Ok::<(), puzzlemill::Error>(())
    /// ```
    pub fn parse_spoiler(&self, log: &str) -> Result<Placement<'_>, Error> {
        parse::spoiler::read_placement(self, log)
    }

    /// The placement that came in the world's own file, if there was one.
    pub fn own_placement(&self) -> Option<Placement<'_>> {
        let mut placement = Placement::bare(self);
        self.own_placement.as_ref()?.iter().for_each(|&(location, item)| placement.holds[location as usize] = item);
        Some(placement)
    }
}

/// Checks by the plain rules that each location of `route` is open to the items found before it, and that one is the goal.
///
/// ```
/// let isle = puzzlemill::world::example();
/// let error = puzzlemill::world::verify(&isle.own_placement().unwrap(), ["Doorstep", "Old well"]).unwrap_err();
/// assert_eq!(error.cause(), "step 2: `Old well` is not open to the items found so far");
/// ```
pub fn verify(placement: &Placement<'_>, route: impl IntoIterator<Item: AsRef<str>>) -> Result<(), Error> {
    rules::replay(placement, &solve::route::resolve(placement.world, route)?)
}

/// Placement `index` of `world generate --seed SEED`. A [`Generator`] is faster for many. It fails, with the reason,
/// if the world cannot be filled or a limit is reached.
///
/// ```
/// let isle = puzzlemill::world::example();
/// assert_eq!(puzzlemill::world::generate(&isle, Default::default(), 1, 0)?.get("Crab king"), Some("Ember"));
/// # Ok::<(), puzzlemill::Error>(())
/// ```
pub fn generate(world: &World, options: FillOptions, seed: u64, index: u64) -> Result<Placement<'_>, Error> {
    Generator::new(world, options)?.generate(seed, index).cloned()
}
