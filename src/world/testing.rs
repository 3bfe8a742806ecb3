//! Random worlds for the property tests, and what else the tests share.

use std::fmt::Write;

use super::engine::circuit::Circuit;
use super::model::{Id, Placement, ROOT, Rule, World};
use crate::random::Rng;

struct Author {
    rng: Rng,
    items: usize,
    /// Whether there are copies and categories, which rule out the engine of masks.
    counts: bool,
}

impl Author {
    fn item(&mut self) -> String {
        format!("i{}", self.rng.below(self.items))
    }

    fn rule(&mut self, depth: usize) -> String {
        match self.rng.below(if depth == 0 { 8 } else { 14 }) {
            0 if self.counts => format!("{}:{}", self.item(), self.rng.below(3)),
            1 if self.counts => format!("@c{}:{}", self.rng.below(2), self.rng.below(4)),
            2 => "event".to_owned(),
            0..8 => self.item(),
            8..11 => format!("({} and {})", self.rule(depth - 1), self.rule(depth - 1)),
            _ => format!("({} or {})", self.rule(depth - 1), self.rule(depth - 1)),
        }
    }

    fn requires(&mut self, depth: usize) -> String {
        format!("requires = '{}'", if self.rng.below(3) == 0 { String::new() } else { self.rule(depth) })
    }

    fn toml(&mut self) -> Result<String, std::fmt::Error> {
        let (mut text, mut pool) = ("goal = 'l0'\nstart = ['gift']\n".to_owned(), 1);
        text += if self.rng.below(2) == 0 { "filler = 'coin'\n" } else { "" };
        text += "[[items]]\nname = 'gift'\n[[regions]]\nname = 'r0'\nstart = true\n";
        for item in 0..self.items {
            let count = if self.counts { 1 + self.rng.below(3) } else { 1 };
            pool += count;
            writeln!(text, "[[items]]\nname = 'i{item}'\ncount = {count}\ncategories = ['c{}']", item % 2)?;
        }
        let regions = 1 + self.rng.below(4);
        for region in 1..regions {
            writeln!(text, "[[regions]]\nname = 'r{region}'")?;
            for from in [self.rng.below(region), self.rng.below(regions)] {
                writeln!(text, "[[connections]]\nfrom = 'r{from}'\nto = 'r{region}'\n{}", self.requires(0))?;
            }
        }
        writeln!(text, "[[events]]\nname = 'event'\n{}", self.requires(1))?;
        for location in 0..pool + 1 + self.rng.below(pool) {
            let (region, requires) = (self.rng.below(regions), self.requires(if self.counts { 3 } else { 1 }));
            writeln!(text, "[[locations]]\nname = 'l{location}'\nregion = 'r{region}'\n{requires}")?;
            match (location, self.rng.below(6)) {
                (1, 0 | 1) => writeln!(text, "only = ['{}']", self.item())?,
                (2, 0 | 1) => writeln!(text, "only = ['@c1', 'gift']")?,
                (_, 2) => writeln!(text, "forbid = ['{}', 'gift']", self.item())?,
                _ => {}
            }
        }
        Ok(text)
    }
}

/// A world with regions, an event, and fixed and forbidden items. It may have no placement.
pub(super) fn random_world(seed: u64, items: usize, counts: bool) -> World {
    let mut author = Author { rng: Rng::new(seed, 0), items: items.max(2), counts };
    let mut world = super::parse(&author.toml().unwrap()).unwrap();
    if counts {
        // Only Manual's form can say these: a rule on another location, values, and copies that do not count.
        let [one, other] = [0, 1].map(|_| author.rng.below(world.locations.len()));
        world.locations[one].rule = world.locations[one].rule.clone().and(Rule::Reach(other as Id));
        world.groups[0][0].1 = 2;
        world.items[1].counted = 1 + author.rng.below(3) as u32;
        world.circuit = Circuit::of(&world);
    }
    world
}

/// Any items anywhere, whatever the pool.
pub(super) fn any_placement(world: &World, seed: u64) -> Placement<'_> {
    let (mut placement, mut rng) = (Placement::bare(world), Rng::new(seed, 1));
    for location in world.location_ids().filter(|&at| world.is_free(at)) {
        if rng.below(8) > 0 {
            placement.holds[location as usize] = rng.below(world.items.len()) as Id;
        }
    }
    placement.start.extend((0..rng.below(3)).map(|_| rng.below(world.items.len()) as Id));
    placement
}

/// Whether each location is open to someone who has `inventory[item]` copies of each item.
fn open_locations(world: &World, inventory: &[u32]) -> Vec<bool> {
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
        &Rule::Item(item, count) => copies(item) >= u64::from(count),
        &Rule::Group(group, count) => {
            let members = world.groups[group as usize].iter();
            members.map(|&(item, amount)| copies(item) * u64::from(amount)).sum::<u64>() >= u64::from(count)
        }
        &Rule::Reach(location) => open[location as usize],
        Rule::All(parts) => parts.iter().all(|part| holds(world, part, inventory, open)),
        Rule::Any(parts) => parts.iter().any(|part| holds(world, part, inventory, open)),
    }
}

/// The spheres by their definition: every rule is read anew for each.
pub(super) fn spheres_by_definition(placement: &Placement<'_>) -> Vec<Vec<Id>> {
    let (world, mut spheres) = (placement.world, Vec::<Vec<Id>>::new());
    loop {
        let (seen, mut inventory) = (spheres.concat(), vec![0; world.items.len()]);
        let found = seen.iter().filter_map(|&at| placement.item_at(at));
        found.chain(placement.start.iter().copied()).for_each(|item| inventory[item as usize] += 1);
        let open = open_locations(world, &inventory);
        match world.location_ids().filter(|at| open[*at as usize] && !seen.contains(at)).collect::<Vec<_>>() {
            sphere if sphere.is_empty() => return spheres,
            sphere => spheres.push(sphere),
        }
    }
}

/// The first placement of seed 1 with the default options, or why there is none.
pub(super) fn first_fill(world: &World) -> Result<Placement<'_>, String> {
    super::generate(world, Default::default(), 1, 0).map_err(|error| error.to_string())
}

/// What the goal lacks to someone with nothing.
pub(super) fn goal_lacks(world: &World) -> String {
    let closed = super::solve(&Placement::bare(world)).unreachable();
    closed.into_iter().find(|(at, _)| *at == world.goal()).unwrap_or_default().1
}
