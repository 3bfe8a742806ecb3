//! Uniform fill: a fair shuffle, thrown away whole if anything is wrong with it.

use super::partial::Partial;
use super::plan::{DeadEnd, Plan};
use super::{Accessibility, Reach};
use crate::random::Rng;
use crate::world::model::Id;

pub(super) fn fill(
    plan: &Plan<'_>,
    partial: &mut Partial<'_>,
    reach: &mut impl Reach,
    rng: &mut Rng,
) -> Result<(), DeadEnd> {
    let mut scatter = |partial: &mut Partial<'_>, item: Id| {
        let location = partial.put(rng.below(partial.empty), item);
        if plan.is_banned(location, item) { Err(DeadEnd::NowhereFor { item }) } else { Ok(()) }
    };
    while let Some(item) = partial.queue.pop() {
        scatter(partial, item)?;
    }
    // Most shuffles fail here, so the items that open nothing wait.
    if plan.options.accessibility != Accessibility::None {
        reach.restart(&partial.placement, partial.filled(plan), &[]);
        reach.assume(&[]);
        plan.check_access(reach)?;
    }
    while let Some(item) = partial.junk.pop() {
        scatter(partial, item)?;
    }
    Ok(())
}
