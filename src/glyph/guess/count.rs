//! Counts the words that fit a tablet with the bitmask DP: a layer for each place, and in it a state for each last
//! letter and set of present glyphs used. An unrevealed pair adds no bit, which is why it may repeat.

use num_bigint::BigUint;

use super::tablet::{Tablet, members};
use crate::Limit;
use crate::outcome::Budget;
use crate::search::dp::{Keep, State, Steps, Weight, sweep};

impl Steps for Tablet {
    fn starts(&self, mut visit: impl FnMut(State)) {
        members(self.landings(0, self.all_glyphs())).for_each(|letter| visit(State { visited: 0, last: letter as u8 }));
    }

    #[inline]
    fn steps(&self, place: usize, State { visited, last }: State, mut visit: impl FnMut(State)) {
        let left = self.all_glyphs() & !(visited as u32);
        for glyph in members(self.leaving[usize::from(last)] & left) {
            visit(State { visited: visited | 1 << glyph, last: self.glyphs[glyph].1 as u8 });
        }
        for letter in members(self.unrevealed[usize::from(last)] & self.landings(place + 1, left)) {
            visit(State { visited, last: letter as u8 });
        }
    }
}

/// No state lacks room for the glyphs that it has left, so those of the last layer have used them all.
pub(super) fn count(tablet: &Tablet, budget: &Budget) -> Result<BigUint, Limit> {
    fn total<W: Weight>(tablet: &Tablet, budget: &Budget) -> Result<W, Limit> {
        Ok(sweep::<W>(tablet, tablet.length - 1, Keep::Last, budget)?[0].total())
    }
    match total::<u128>(tablet, budget)? {
        u128::MAX => total(tablet, budget),
        count => Ok(count.into()),
    }
}
