//! The codewords that remain while a tablet is only partly revealed.
//!
//! A word fits if it has the tablet's length, each present glyph exactly once, and no absent pair. The DP counts
//! such words without listing them. It cannot see which letters a word has repeated, so under the game's rules they
//! are counted one by one, and where they are too many the DP's count is an upper bound.

mod count;
mod survey;
mod tablet;
mod template;
#[cfg(test)]
mod tests;

use num_bigint::BigUint;

use self::survey::survey;
pub(crate) use self::tablet::{Absent, MAX_LENGTH, Tablet};
use crate::Limit;
use crate::limit::Budget;

/// Under the game's rules, words are counted at least this far.
const COUNTED_SINGLY: u64 = 100_000;

#[derive(Clone, Copy)]
pub(crate) struct Query {
    pub game_rules: bool,
    /// The most words, or else templates, to list.
    pub limit: u64,
    /// Bounds the search under the game's rules.
    pub max_steps: u64,
}

#[derive(Debug, PartialEq)]
pub(crate) enum Count {
    Exactly(BigUint),
    Between(u64, BigUint),
}

#[derive(Debug, PartialEq)]
pub(crate) enum Listing {
    /// All the codewords, in order.
    Words(Vec<String>),
    /// Templates that each fit at least one word. `more` is set if some are left out.
    Templates { templates: Vec<String>, more: bool },
}

pub(crate) fn guess(tablet: &Tablet, query: &Query, budget: &Budget) -> Result<(Count, Listing), Limit> {
    if query.game_rules {
        let enough = query.limit.max(COUNTED_SINGLY);
        let (total, listing) = survey(tablet, *query, enough, budget)?;
        let count = if total > enough {
            Count::Between(total, count::count(tablet, budget)?)
        } else {
            Count::Exactly(total.into())
        };
        return Ok((count, listing));
    }
    let count = count::count(tablet, budget)?;
    let listing = match u64::try_from(&count) {
        Ok(0) => Listing::Words(Vec::new()),
        Ok(few) if few <= query.limit => survey(tablet, *query, few, budget)?.1,
        _ => survey(tablet, *query, 0, budget)?.1,
    };
    Ok((Count::Exactly(count), listing))
}
