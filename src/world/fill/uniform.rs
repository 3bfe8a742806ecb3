//! Uniform fill: a fair shuffle, thrown away whole if anything is wrong with it.

use super::deal::Table;
use super::{Accessibility, Plan, Reach, Setback};
use crate::random::Rng;
use crate::world::model::Id;

pub(super) fn fill(
    plan: &Plan<'_>,
    table: &mut Table<'_>,
    reach: &mut impl Reach,
    rng: &mut Rng,
) -> Result<(), Setback> {
    let mut scatter = |table: &mut Table<'_>, item: Id| {
        let location = table.put(rng.below(table.empty), item);
        if plan.is_banned(location, item) { Err(Setback::NowhereFor { item }) } else { Ok(()) }
    };
    while let Some(item) = table.queue.pop() {
        scatter(table, item)?;
    }
    // Most shuffles fail here, so the items that open nothing wait.
    if plan.options.accessibility != Accessibility::None {
        reach.restart(&table.placement, table.filled(plan), &[]);
        reach.assume(&[]);
        plan.check_access(reach)?;
    }
    while let Some(item) = table.junk.pop() {
        scatter(table, item)?;
    }
    Ok(())
}
