//! Finds all that the options ask of one clock.

use super::Solver;
use super::answer::{Answer, Extras};
use crate::clock::engine::Listing;
use crate::clock::luck::Chances;
use crate::clock::moves::Moves;
use crate::clock::{Clock, proof};
use crate::{BigUint, Budget, Limit, Outcome};

/// What the text of one step takes while it is made.
const STEP_BYTES: u64 = 512;

impl Solver {
    /// Unless the answer `is_wanted`, only its status and its count need be right.
    pub(super) fn find(&self, clock: &Clock, is_wanted: bool, budget: &Budget) -> Result<Answer, Limit> {
        let moves = Moves::of(clock);
        let proof = if self.explain && is_wanted { proof::find(&moves, budget)? } else { None };
        let moves = moves.after(&self.opening);
        let mut found = Answer::of(Outcome::Unsolvable);
        if self.count {
            found.count = Some(if proof.is_some() { BigUint::ZERO } else { self.engine.count_wide(&moves, budget)? });
        }
        let has_any = found.count.as_ref().map(|count| *count != BigUint::ZERO);
        if proof.is_none() && has_any.is_none_or(|has_any| has_any && is_wanted) {
            found.path = self.engine.find(&moves, budget)?.unwrap_or_default().into();
        }
        if !found.path.is_empty() || has_any == Some(true) {
            found.status = Outcome::Solved(());
        }
        if self.steps && is_wanted {
            budget.check_memory(found.path.len() as u64 * STEP_BYTES)?;
        }
        if is_wanted && (self.list.is_some() || self.grade || proof.is_some()) {
            let is_solved = !found.path.is_empty();
            let list = |most| match is_solved {
                true => self.engine.list(&moves, usize::try_from(most).unwrap_or(usize::MAX), budget),
                false => Ok(Listing::default()),
            };
            let grade = || {
                let chances = if is_solved { self.engine.chances(&moves, budget)? } else { Chances::default() };
                Ok(chances.luck(if self.opening.is_empty() { clock.size() } else { 1 }))
            };
            let (luck, listing) = (self.grade.then(grade).transpose()?, self.list.map(list).transpose()?);
            found.extras = Some(Box::new(Extras { listing, luck, proof }));
        }
        Ok(found)
    }
}
