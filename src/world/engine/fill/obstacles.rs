//! Proofs that a world has no placement at all. Each gives the world every benefit of the doubt.

use super::{Accessibility, bottleneck};
use crate::Error;
use crate::text::counted;
use crate::world::engine::spheres::Spheres;
use crate::world::model::{Content, EMPTY, Id, Item, Placement, World};

/// Why the fills of a world fail.
pub(crate) enum Diagnosis {
    /// No placement exists.
    Proof(String),
    /// Some orders of play come to a stop here, and the search for one that does not was cut short.
    Suspicion(String),
}

/// Looks for the obstacles that take longer to find than [`crowding`] and [`closed_for_good`].
pub(crate) fn diagnose(world: &World, accessibility: Accessibility) -> Option<Diagnosis> {
    if let Some(proof) = unplaceable_item(world, accessibility) {
        return Some(Diagnosis::Proof(proof));
    }
    match bottleneck::find(world, accessibility)? {
        Diagnosis::Proof(story) => Some(Diagnosis::Proof(format!("no placement exists: {story}"))),
        suspicion => Some(suspicion),
    }
}

/// The pool outnumbers the locations.
pub(crate) fn crowding(world: &World) -> Option<Error> {
    let is_fillable = |&at: &Id| at != world.goal && world.fixed[at as usize] == EMPTY;
    let room = world.location_ids().filter(is_fillable).count();
    let to_place = |copies: fn(&Item) -> u32| {
        world.items.iter().map(|item| copies(item) as usize).sum::<usize>().saturating_sub(world.most_drawn())
    };
    let kept = to_place(|item| item.loose - item.spare());
    let precious = to_place(|item| {
        let progression = if item.counted > 0 { item.loose - item.spare() } else { 0 };
        progression + if item.rank >= 2 { item.spare() } else { 0 }
    });
    let (items, room) = match (kept > room, world.excluded) {
        (true, _) => (counted(kept, "item"), counted(room, "free location")),
        (false, excluded @ 1..) if precious > room - excluded => (
            counted(precious, "progression or useful item"),
            format!("{} outside `exclude_locations`", counted(room - excluded, "free location")),
        ),
        _ => return None,
    };
    Some(Error::new(format!("too few locations: {items} to place, and {room}")))
}

/// What is open to someone who is handed `loose[item]` of each item, and finds the fixed ones.
fn given<'w>(world: &'w World, loose: &[u32]) -> Spheres<'w> {
    let helpful = (0..).zip(loose).filter(|&(item, _)| world.circuit.matters[item as usize]);
    let start = helpful.flat_map(|(item, &copies)| std::iter::repeat_n(item, copies as usize)).collect();
    Spheres::of(&Placement { start, ..Placement::bare(world) })
}

/// What any placement can open at best.
pub(crate) fn best_case(world: &World) -> Spheres<'_> {
    given(world, &world.most_loose())
}

/// A rule that must be met, and that nothing satisfies.
pub(super) fn closed_for_good(world: &World, accessibility: Accessibility) -> Option<Error> {
    let spheres = best_case(world);
    let location = spheres.first_closed(accessibility)?;
    let (name, lack) = (world.location_names.quoted(location), spheres.lacks().explained(location));
    Some(Error::new(format!("no inventory reaches {name}: with every item to be had, it lacks {lack}")))
}

/// An item that must be placed, and has nowhere to go.
fn unplaceable_item(world: &World, accessibility: Accessibility) -> Option<String> {
    let mut loose = world.most_loose();
    let mut may_start = vec![false; world.items.len()];
    world.draws.iter().flat_map(|draw| world.set(draw.from)).for_each(|&item| may_start[item as usize] = true);
    let is_fillable =
        |&at: &Id| world.fixed[at as usize] == EMPTY && world.locations[at as usize].content != Content::Goal;
    let fillable: Vec<Id> = world.location_ids().filter(is_fillable).collect();
    let at_start = Spheres::of(&Placement { start: world.start_inventory.clone(), ..Placement::bare(world) });
    let early: Vec<Id> = fillable.iter().copied().filter(|&at| at_start.is_open(at)).collect();
    for (id, item) in (0..).zip(&world.items).filter(|&(id, item)| item.loose > 0 && !may_start[id as usize]) {
        let places = || fillable.iter().filter(|&&at| world.allows(at, id));
        let refuse = |why: String| Some(format!("{} has nowhere to go: {why}", world.item_names.quoted(id)));
        if item.inert == 0 && places().nth(item.loose as usize - 1).is_none() {
            let room = counted(places().count(), "location");
            return refuse(format!("the pool has {} of it, and {room} may hold it", item.loose));
        }
        // Nearly every item may lie where no other is needed, and so takes no sweep.
        if world.circuit.matters[id as usize] && !early.iter().any(|&at| world.allows(at, id)) {
            let copies = world.start_inventory.iter().filter(|&&own| own == id).count() as u32;
            let most = std::mem::replace(&mut loose[id as usize], copies);
            let without = given(world, &loose);
            loose[id as usize] = most;
            if let Some(closed) =
                without.first_closed(accessibility).filter(|_| !places().any(|&at| without.is_open(at)))
            {
                let closed = world.location_names.quoted(closed);
                return refuse(format!("{closed} needs it, and so does every location that may hold it"));
            }
        }
    }
    None
}
