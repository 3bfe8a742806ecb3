//! The rules as they are written, with nothing compiled. They judge answers, and every faster path is tested on them.

use super::model::{Id, ROOT, World};
use super::placement::Placement;
use super::rule::Rule;
use crate::Error;
use crate::text::quoted;

/// Whether each location is open to someone who has `inventory[item]` copies of each item.
pub(super) fn open_locations(world: &World, inventory: &[u32]) -> Vec<bool> {
    let mut regions = vec![false; world.region_names.len()];
    let mut open = vec![false; world.locations.len()];
    regions[ROOT as usize] = true;
    loop {
        let mut grew = false;
        for passage in &world.connections {
            let (from, to) = (passage.from as usize, passage.to as usize);
            if regions[from] && !regions[to] && holds(world, &passage.rule, inventory, &open) {
                (regions[to], grew) = (true, true);
            }
        }
        for (at, location) in world.locations.iter().enumerate() {
            if !open[at] && regions[location.region as usize] && holds(world, &location.rule, inventory, &open) {
                (open[at], grew) = (true, true);
            }
        }
        if !grew {
            return open;
        }
    }
}

fn holds(world: &World, rule: &Rule, inventory: &[u32], open: &[bool]) -> bool {
    let copies = |item: Id| u64::from(inventory[item as usize].min(world.items[item as usize].counted));
    match rule {
        &Rule::Item(item, count) => copies(item) >= count.into(),
        &Rule::Group(group, count) => {
            let members = world.groups[group as usize].iter();
            members.map(|&(item, amount)| copies(item) * u64::from(amount)).sum::<u64>() >= count.into()
        }
        &Rule::Reach(location) => open[location as usize],
        Rule::All(parts) => parts.iter().all(|part| holds(world, part, inventory, open)),
        Rule::Any(parts) => parts.iter().any(|part| holds(world, part, inventory, open)),
    }
}

fn starting_inventory(placement: &Placement<'_>) -> Vec<u32> {
    let mut inventory = vec![0; placement.world.items.len()];
    placement.start.iter().for_each(|&item| inventory[item as usize] += 1);
    inventory
}

/// Each sphere, in the world's order.
pub(crate) fn spheres(placement: &Placement<'_>) -> Vec<Vec<Id>> {
    let world = placement.world;
    let mut inventory = starting_inventory(placement);
    let (mut spheres, mut seen) = (Vec::new(), vec![false; world.locations.len()]);
    loop {
        let open = open_locations(world, &inventory);
        let sphere: Vec<Id> = world.location_ids().filter(|&at| open[at as usize] && !seen[at as usize]).collect();
        if sphere.is_empty() {
            return spheres;
        }
        sphere.iter().filter_map(|&at| placement.item_at(at)).for_each(|item| inventory[item as usize] += 1);
        spheres.push(sphere);
        seen = open;
    }
}

/// Visits the locations of `route` in turn. Each must be open to the items found before it, and one be the goal.
pub(crate) fn replay(placement: &Placement<'_>, route: &[Id]) -> Result<(), Error> {
    let world = placement.world;
    let mut inventory = starting_inventory(placement);
    let (mut open, mut visited) = (vec![false; world.locations.len()], vec![false; world.locations.len()]);
    for (step, &location) in (1..).zip(route) {
        let refuse =
            |why| Err(Error::new(format!("step {step}: {} {why}", quoted(world.location_names.get(location)))));
        if std::mem::replace(&mut visited[location as usize], true) {
            return refuse("is visited twice");
        }
        if !open[location as usize] {
            open = open_locations(world, &inventory);
        }
        if !open[location as usize] {
            return refuse("is not open to the items found so far");
        }
        placement.item_at(location).into_iter().for_each(|item| inventory[item as usize] += 1);
    }
    match visited[world.goal as usize] {
        true => Ok(()),
        false => Err(Error::new(format!("the route never visits the goal, {}", quoted(world.goal())))),
    }
}
