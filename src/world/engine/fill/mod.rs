//! Making placements. Each attempt deals the pool, and then places it by assumed fill or at random.

mod assumed;
mod bottleneck;
mod dnf;
mod draws;
mod layers;
mod masks;
pub(crate) mod obstacles;
mod partial;
mod plan;
#[cfg(test)]
mod tests;
mod uniform;

pub(crate) use self::draws::BAD_DRAW;
pub(crate) use self::plan::{ATTEMPTS, Failure, Plan, Scratch};
use crate::Limits;
use crate::world::model::{Id, Placement};

/// How items are placed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fill {
    /// Each item goes to a location that is open to someone who has all the items not yet placed. It is fast, and
    /// favours some placements over others.
    #[default]
    Assumed,
    /// The pool is shuffled until the result will do, so every such placement is equally likely.
    Uniform,
}

/// What a placement must let the player reach.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Accessibility {
    /// The goal.
    #[default]
    Beatable,
    /// Every location.
    All,
    /// Nothing: a plain shuffle, whatever the [`Fill`].
    None,
}

/// How to make placements. By default: assumed fill, beatable.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct FillOptions {
    /// The method.
    pub fill: Fill,
    /// What must be reachable.
    pub accessibility: Accessibility,
    /// The attempts at one placement: by default 100 for assumed fill, and 1,000,000 for a shuffle.
    pub max_attempts: Option<u64>,
    /// The time and memory for one placement.
    pub limits: Limits,
}

/// Tells a fill which locations are open. Every implementation gives the same answers, and so the same placements.
trait Reach {
    /// Takes in the starting items and the locations `filled`. `queue` has the items that matter and are yet to be placed.
    fn restart(&mut self, placement: &Placement<'_>, filled: impl Iterator<Item = Id>, queue: &[Id]);

    /// Collects the starting items, `assumed`, and all that they lead to. Since the restart, `assumed` has been an
    /// ever shorter front part of the queue.
    fn assume(&mut self, assumed: &[Id]);

    fn is_open(&self, location: Id) -> bool;

    /// Puts an item that matters in an empty location.
    fn place(&mut self, location: Id, item: Id);

    fn most_bytes(&self) -> u64;
}
