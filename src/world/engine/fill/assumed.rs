//! Assumed fill: each item goes where it can be found by someone who has all the items that are not yet placed.
//!
//! That keeps the goal in reach at every step. The open locations are not listed: a few are tried at random, and one
//! of them is nearly always open. An item with nowhere to go displaces another, which is then assumed again. That too
//! keeps the goal in reach, and saves crowded worlds from starting over.
//!
//! ```text
//! Porch is open, Shed needs a, Attic needs b, and the goal needs both.
//! place b, assuming a   Porch and Shed are open; say it goes in Shed
//! place a, assuming -   Porch is open, and so a goes there
//! ```

use super::partial::Partial;
use super::plan::{DeadEnd, Plan};
use super::{Accessibility, Reach};
use crate::limit::Budget;
use crate::random::Rng;
use crate::world::model::{Id, World};

/// The locations that are tried at random before all are looked at.
const GUESSES: usize = 12;

/// The displacements in a row that the first attempt allows. A few items can displace each other for ever, so it is
/// better to start over soon; but some worlds need long runs, so each further attempt allows as many more.
const PATIENCE: u64 = 8;

pub(super) fn fill(
    plan: &Plan<'_>,
    partial: &mut Partial<'_>,
    reach: &mut impl Reach,
    rng: &mut Rng,
    attempt: u64,
    budget: &Budget,
) -> Result<(), DeadEnd> {
    let world = plan.world;
    rng.shuffle(&mut partial.queue);
    reach.restart(&partial.placement, partial.filled(plan), &partial.queue);
    reach.assume(&partial.queue);
    plan.check_access(reach)?;
    let goal_suffices = plan.options.accessibility == Accessibility::Beatable;
    let patience = attempt.saturating_mul(PATIENCE);
    let mut displacements = patience;
    if plan.has_bans {
        rng.shuffle(&mut partial.junk);
    }
    if world.excluded > 0 || !world.priority.is_empty() {
        sort_junk(world, &mut partial.junk);
    }
    while let Some((item, matters)) =
        partial.queue.pop().map(|item| (item, true)).or_else(|| Some((partial.junk.pop()?, false)))
    {
        if matters {
            budget.check_time().map_err(DeadEnd::Limit)?;
            reach.assume(&partial.queue);
        }
        let goes_anywhere = !matters || (goal_suffices && reach.is_open(world.goal));
        let suits = |location| (goes_anywhere | reach.is_open(location)) && !plan.is_banned(location, item);
        let (empty, mut slot) = (&partial.slots[..partial.empty], None);
        if !world.priority.is_empty() && world.items[item as usize].counted > 0 {
            slot = pick_priority(empty, &world.priority, rng, &suits);
        }
        if let Some(slot) = slot.or_else(|| pick(empty, rng, suits)) {
            let location = partial.put(slot, item);
            displacements = patience;
            if matters {
                reach.place(location, item);
            }
            continue;
        }
        if displacements == 0 {
            return Err(DeadEnd::NowhereFor { item });
        }
        displacements -= 1;
        let displaced = displace(partial, item, rng, suits).ok_or(DeadEnd::NowhereFor { item })?;
        if world.circuit.matters[displaced as usize] { &mut partial.queue } else { &mut partial.junk }.push(displaced);
        reach.restart(&partial.placement, partial.filled(plan), &partial.queue);
    }
    Ok(())
}

/// Has the items with the fewest places to go placed first.
fn sort_junk(world: &World, junk: &mut [Id]) {
    junk.sort_by_key(|&item| (world.items[item as usize].counted > 0, world.items[item as usize].is_precious()));
}

/// Puts `item` in a full location that suits, and returns what was there. The items that have been displaced least go
/// first: those that are displaced often are those with few places to go.
#[cold]
fn displace(partial: &mut Partial<'_>, item: Id, rng: &mut Rng, suits: impl Fn(Id) -> bool) -> Option<Id> {
    let (taken, holds) = (&partial.slots[partial.empty..], &mut partial.placement.holds);
    partial.displacements.resize(partial.placement.world.items.len(), 0);
    let cost = |location: Id| {
        let held = holds[location as usize];
        (held != item && suits(location)).then(|| partial.displacements[held as usize])
    };
    let least = taken.iter().filter_map(|&location| cost(location)).min()?;
    let location = taken[pick(taken, rng, |location| cost(location) == Some(least))?];
    let displaced = std::mem::replace(&mut holds[location as usize], item);
    partial.displacements[displaced as usize] += 1;
    Some(displaced)
}

#[cold]
fn pick_priority(locations: &[Id], priority: &[Id], rng: &mut Rng, suits: &dyn Fn(Id) -> bool) -> Option<usize> {
    pick(locations, rng, |location| priority.binary_search(&location).is_ok() && suits(location))
}

/// The place in `locations` of one that suits, each being equally likely.
#[inline(always)]
fn pick(locations: &[Id], rng: &mut Rng, suits: impl Fn(Id) -> bool) -> Option<usize> {
    for _ in 0..GUESSES.min(locations.len()) {
        let guess = rng.below(locations.len());
        if suits(locations[guess]) {
            return Some(guess);
        }
    }
    let suiting = || (0..locations.len()).filter(|&slot| suits(locations[slot]));
    let count = Some(suiting().count()).filter(|&count| count > 0)?;
    suiting().nth(rng.below(count))
}
