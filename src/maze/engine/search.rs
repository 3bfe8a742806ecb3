//! The settings that every engine is given.

use crate::maze::rules::Rules;
use crate::simd::Simd;
use crate::{Limit, Limits};

pub(super) const STEP_LIMIT: Limit = Limit::new("the step limit was reached; raise it with ‹max_steps›");

/// Every maze that it is given must have passed [`Rules::check`]. Outcomes and moves depend only on the rules and
/// the limits.
#[derive(Clone, Copy)]
pub(crate) struct Search<'a> {
    pub rules: &'a Rules,
    pub limits: &'a Limits,
    pub simd: Simd,
    /// Whether small mazes may share a vector.
    pub lanes: bool,
    /// The vectors that a row takes there, if not as many as is fastest.
    pub strips: Option<usize>,
    /// What one pass may keep of past steps, to find the moves.
    pub history_bytes: u64,
}

impl<'a> Search<'a> {
    pub fn new(rules: &'a Rules, limits: &'a Limits) -> Self {
        Self { rules, limits, simd: Simd::current(), lanes: true, strips: None, history_bytes: 16 << 20 }
    }
}
