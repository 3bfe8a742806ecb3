//! What is found of one clock.

use smallvec::SmallVec;

use crate::clock::engine::Listing;
use crate::clock::{Luck, Proof};
use crate::{BigUint, Outcome};

/// What a [`Solver`](super::Solver) found of one clock.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer {
    pub(super) status: Outcome<()>,
    /// Empty if there is none, or if it is not wanted and a count has decided the clock.
    pub(super) path: SmallVec<[u32; 16]>,
    pub(super) count: Option<BigUint>,
    pub(super) extras: Option<Box<Extras>>,
}

/// What is seldom asked for, kept apart so that a plain answer stays small.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Extras {
    pub listing: Option<Listing>,
    pub luck: Option<Luck>,
    pub proof: Option<Proof>,
}

impl Answer {
    #[inline]
    pub(super) fn of(status: Outcome<()>) -> Self {
        Self { status, path: SmallVec::new(), count: None, extras: None }
    }

    /// How the search ended.
    pub fn status(&self) -> Outcome<()> {
        self.status.clone()
    }

    /// The positions of a solution in order, from 0.
    pub fn path(&self) -> Option<&[u32]> {
        Some(&self.path[..]).filter(|path| !path.is_empty())
    }

    /// The number of solutions, if they were counted.
    pub fn count(&self) -> Option<BigUint> {
        self.count.clone()
    }

    /// The solutions that were listed.
    pub fn paths(&self) -> &[Vec<u32>] {
        self.listing().map_or(&[], |listing| &listing.paths)
    }

    /// Whether that list was cut short.
    pub fn has_more(&self) -> bool {
        self.listing().is_some_and(|listing| listing.more)
    }

    /// The chance of winning by random play, if the clock was graded.
    pub fn luck(&self) -> Option<&Luck> {
        self.extras.as_ref()?.luck.as_ref()
    }

    /// Why there is no solution, if that was asked and a short proof exists.
    pub fn proof(&self) -> Option<&Proof> {
        self.extras.as_ref()?.proof.as_ref()
    }

    pub(super) fn listing(&self) -> Option<&Listing> {
        self.extras.as_ref()?.listing.as_ref()
    }
}
