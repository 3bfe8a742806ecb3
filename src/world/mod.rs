//! The item randomizer: locations hold items, rules say which items open a location, and one location is the goal.
//!
//! A [`World`] comes from native TOML ([`parse`]), Completionist facts ([`parse_prolog`]) or the data of an Archipelago
//! Manual world ([`parse_manual`]). The puzzles are its [`Placement`]s.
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

mod circuit;
pub(crate) mod draw;
mod files;
pub(crate) mod fill;
mod filler;
pub(crate) mod formats;
mod judge;
mod lacks;
pub(crate) mod lint;
pub(crate) mod model;
mod names;
pub(crate) mod needed;
mod placement;
pub(crate) mod plain;
pub(crate) mod route;
mod rule;
mod solution;
mod solver;
pub(crate) mod spelling;
pub(crate) mod spheres;
mod stats;
mod sweep;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;

pub use self::files::WorldFile;
pub use self::fill::{Accessibility, Fill, FillOptions};
use self::fill::{Failure, Plan, Scratch};
pub use self::filler::{Filler, PlacementFormat};
pub use self::formats::manual::ManualOptions;
pub use self::lint::Lint;
pub use self::model::World;
pub use self::placement::Placement;
pub use self::solution::{Solution, solve};
pub use self::solver::{Answer, Solver};
pub use self::stats::Stats;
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
    formats::native::load(toml).first_fault()
}

/// Reads a world from Completionist's facts.
///
/// ```
/// let facts = "location(chest). location(exit). rq(exit, [[key]]). terminal_location(exit). items([key]).";
/// assert_eq!(puzzlemill::world::parse_prolog(facts)?.goal(), "exit");
/// # Ok::<(), puzzlemill::Error>(())
/// ```
pub fn parse_prolog(facts: &str) -> Result<World, Error> {
    formats::prolog::load(facts).first_fault()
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
pub fn parse_manual(read: impl FnMut(&str) -> Option<String>, options: &ManualOptions) -> Result<World, Error> {
    formats::manual::load(read, options).first_fault()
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
    pub fn parse_prolog_placement(&self, facts: &str) -> Result<Placement<'_>, Error> {
        formats::prolog::read_placement(self, facts)
    }

    /// The placement that came in the world's own file, if there was one.
    pub fn own_placement(&self) -> Option<Placement<'_>> {
        let mut placement = Placement::bare(self);
        self.own_placement.as_ref()?.iter().for_each(|&(location, item)| placement.holds[location as usize] = item);
        Some(placement)
    }
}

/// Checks by the plain rules that each location of `route` is open to the items found before it, and that one is the goal.
pub fn verify(placement: &Placement<'_>, route: impl IntoIterator<Item: AsRef<str>>) -> Result<(), Error> {
    plain::replay(placement, &route::resolve(placement.world, route)?)
}

/// Placement `index` of `world generate --seed SEED`. A [`Generator`] is faster for many.
pub fn generate(world: &World, options: FillOptions, seed: u64, index: u64) -> Result<Placement<'_>, Error> {
    Generator::new(world, options)?.generate(seed, index).cloned()
}

/// Makes placements of one world, and keeps its tables and buffers from one to the next.
///
/// ```
/// use puzzlemill::world::{self, Accessibility, FillOptions, Generator};
///
/// let isle = world::example();
/// let mut options = FillOptions::default();
/// options.accessibility = Accessibility::All;
/// let mut generator = Generator::new(&isle, options)?;
/// for index in 0..100 {
///     assert!(world::solve(generator.generate(7, index)?).unreachable().is_empty());
/// }
/// # Ok::<(), puzzlemill::Error>(())
/// ```
pub struct Generator<'w> {
    plan: Plan<'w>,
    scratch: Scratch<'w>,
}

impl<'w> Generator<'w> {
    /// Fails, with the reason, if the world plainly cannot be filled.
    pub fn new(world: &'w World, options: FillOptions) -> Result<Self, Error> {
        Plan::new(world, options).map(|plan| Self { scratch: plan.scratch(), plan })
    }

    /// Placement `index` of `seed`. Fails, with the reason, if the world cannot be filled or a limit is reached.
    pub fn generate(&mut self, seed: u64, index: u64) -> Result<&Placement<'w>, Error> {
        match self.plan.fill(seed, index, &mut self.scratch) {
            Ok(_) => Ok(self.scratch.placement()),
            Err(Failure::Impossible(proof)) => Err(proof),
            Err(Failure::GaveUp(_, story)) => Err(Error::new(story)),
        }
    }
}
