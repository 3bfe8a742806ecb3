//! What is found of one clock.

use smallvec::SmallVec;

use super::Solver;
use crate::clock::engine::luck::Chances;
use crate::clock::engine::moves::Moves;
use crate::clock::engine::{Listing, proof};
use crate::clock::{Clock, Luck, Proof};
use crate::{BigUint, Budget, Limit, Outcome};

/// What a [`Solver`](super::Solver) found of one clock.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer {
    pub(super) status: Outcome<()>,
    /// The path. It is empty if there is none, or if it is not wanted and a count has decided the clock.
    pub(super) path: SmallVec<[u32; 16]>,
    pub(super) count: Option<BigUint>,
    pub(super) extras: Option<Box<Extras>>,
}

/// What is seldom asked for, kept apart so that a plain answer stays small.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Extras {
    pub listing: Option<Listing>,
    pub luck: Option<Luck>,
    pub starts: Option<Vec<u32>>,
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

    /// The positions at which some solution starts, lowest first, if they were asked for.
    pub fn starts(&self) -> Option<&[u32]> {
        self.extras.as_ref()?.starts.as_deref()
    }

    /// Why there is no solution, if that was asked and a short proof exists.
    pub fn proof(&self) -> Option<&Proof> {
        self.extras.as_ref()?.proof.as_ref()
    }

    pub(super) fn listing(&self) -> Option<&Listing> {
        self.extras.as_ref()?.listing.as_ref()
    }
}

/// The bytes that the text of one step takes while it is made.
const STEP_BYTES: u64 = 512;

impl Solver {
    /// Unless the answer `is_wanted`, only its status, its count and its luck need be right.
    pub(super) fn find(&self, clock: &Clock, is_wanted: bool, budget: &Budget) -> Result<Answer, Limit> {
        let moves = Moves::of(clock);
        let proof = if self.explain && is_wanted { proof::find(&moves, budget)? } else { None };
        let moves = moves.after(&self.opening);
        let mut found = Answer::of(Outcome::Unsolvable);
        let (count, path) = match (self.count, is_wanted) {
            _ if proof.is_some() => (BigUint::ZERO, None),
            (true, true) => self.engine.count_and_find(&moves, budget)?,
            (true, false) => (self.engine.count_wide(&moves, budget)?, None),
            (false, _) => (BigUint::ZERO, self.engine.find(&moves, budget)?),
        };
        if path.is_some() || count != BigUint::ZERO {
            found.status = Outcome::Solved(());
        }
        (found.count, found.path) = (self.count.then_some(count), path.unwrap_or_default().into());
        if self.steps && is_wanted {
            budget.check_memory(found.path.len() as u64 * STEP_BYTES)?;
        }
        if self.grade || is_wanted && (self.list.is_some() || self.starts || proof.is_some()) {
            let is_solved = found.status == Outcome::Solved(());
            let list = |most| match is_solved {
                true => self.engine.list(&moves, usize::try_from(most).unwrap_or(usize::MAX), budget),
                false => Ok(Listing::default()),
            };
            let grade = || {
                let chances = if is_solved { self.engine.chances(&moves, budget)? } else { Chances::default() };
                Ok(chances.luck(self.start_choices(clock.size())))
            };
            let starts = || match self.opening.first() {
                _ if !is_solved => Ok(Vec::new()),
                Some(&start) => Ok(vec![start as u32]),
                None => Ok(self.engine.starts(&moves, budget)?.into_iter().map(|start| start as u32).collect()),
            };
            let listing = self.list.filter(|_| is_wanted).map(list).transpose()?;
            let (luck, starts) =
                (self.grade.then(grade).transpose()?, (self.starts && is_wanted).then(starts).transpose()?);
            found.extras = Some(Box::new(Extras { listing, luck, starts, proof }));
        }
        Ok(found)
    }
}
