//! The rules as they are written, with nothing compiled. They judge answers, and every faster path is tested on them.
//!
//! A rule is read again only when something that it names has changed, so a long chain is not read once for each link.

use super::model::{Id, Placement, ROOT, Rule, World};
use crate::error::{Error, ensure};
use crate::text::quoted;

/// Someone who walks a world, with what they hold and what is open to them.
struct Player<'w> {
    world: &'w World,
    /// The copies of each item that count, and then the total of each group.
    totals: Vec<u64>,
    /// The groups of each item, with what a copy adds.
    groups: Vec<Vec<(usize, u32)>>,
    /// Whether each location is open, and then each region.
    open: Vec<bool>,
    /// Each location and each connection.
    doors: Vec<Door<'w>>,
    /// For each total, the doors whose rules name it, with the count that they name. The lowest comes last.
    waiting_for_total: Vec<Vec<(u32, usize)>>,
    /// For each location and region, the doors that lie in it or name it.
    waiting_for_place: Vec<Vec<usize>>,
    /// The doors to try, and the locations that have opened since they were last taken.
    to_try: Vec<usize>,
    opened: Vec<Id>,
}

struct Door<'w> {
    from: usize,
    to: usize,
    /// The rules that must all hold. Those at the front are dropped once they do.
    unmet: &'w [Rule],
}

impl<'w> Player<'w> {
    fn new(placement: &Placement<'w>) -> Self {
        let world = placement.world;
        let (items, region) = (world.items.len(), |region: Id| world.locations.len() + region as usize);
        let door = |from, to, rule: &'w Rule| match rule {
            Rule::All(parts) => Door { from: region(from), to, unmet: parts },
            _ => Door { from: region(from), to, unmet: std::slice::from_ref(rule) },
        };
        let locations = world.locations.iter().enumerate().map(|(to, at)| door(at.region, to, &at.rule));
        let doors: Vec<_> =
            locations.chain(world.connections.iter().map(|c| door(c.from, region(c.to), &c.rule))).collect();
        let (totals, places) = (items + world.groups.len(), world.locations.len() + world.region_names.len());
        let (mut waiting_for_total, mut waiting_for_place) = (vec![Vec::new(); totals], vec![Vec::new(); places]);
        for (number, door) in doors.iter().enumerate() {
            waiting_for_place[door.from].push(number);
            for rule in door.unmet {
                rule.for_each_leaf(&mut |leaf| match *leaf {
                    Rule::Item(item, count) => waiting_for_total[item as usize].push((count, number)),
                    Rule::Group(group, count) => waiting_for_total[items + group as usize].push((count, number)),
                    Rule::Reach(location) => waiting_for_place[location as usize].push(number),
                    _ => {}
                });
            }
        }
        waiting_for_total.iter_mut().for_each(|waiting| waiting.sort_unstable_by(|a, b| b.cmp(a)));
        let mut groups = vec![Vec::new(); items];
        for (total, members) in (items..).zip(&world.groups) {
            members.iter().for_each(|&(item, amount)| groups[item as usize].push((total, amount)));
        }
        let (totals, open, to_try, opened) = (vec![0; totals], vec![false; places], Vec::new(), Vec::new());
        let mut player =
            Self { world, totals, groups, open, doors, waiting_for_total, waiting_for_place, to_try, opened };
        player.enter(region(ROOT));
        placement.start.iter().for_each(|&item| player.pick_up(item));
        player
    }

    fn holds(&self, rule: &Rule) -> bool {
        match rule {
            &Rule::Item(item, count) => self.totals[item as usize] >= u64::from(count),
            &Rule::Group(group, count) => self.totals[self.world.items.len() + group as usize] >= u64::from(count),
            &Rule::Reach(location) => self.open[location as usize],
            Rule::All(parts) => parts.iter().all(|part| self.holds(part)),
            Rule::Any(parts) => parts.iter().any(|part| self.holds(part)),
        }
    }

    fn pick_up(&mut self, item: Id) {
        if self.totals[item as usize] < u64::from(self.world.items[item as usize].counted) {
            for &(total, amount) in self.groups[item as usize].iter().chain([&(item as usize, 1)]) {
                self.totals[total] += u64::from(amount);
                let is_met = |(count, _): &mut (u32, usize)| u64::from(*count) <= self.totals[total];
                self.to_try.extend(std::iter::from_fn(|| Some(self.waiting_for_total[total].pop_if(is_met)?.1)));
            }
        }
    }

    fn enter(&mut self, place: usize) {
        self.open[place] = true;
        self.to_try.append(&mut self.waiting_for_place[place]);
        self.opened.extend((place < self.world.locations.len()).then_some(place as Id));
    }

    /// Opens all that the inventory allows.
    fn explore(&mut self) {
        while let Some(number) = self.to_try.pop() {
            let Door { from, to, unmet } = self.doors[number];
            if self.open[from] && !self.open[to] {
                let met = unmet.iter().take_while(|rule| self.holds(rule)).count();
                self.doors[number].unmet = &unmet[met..];
                if met == unmet.len() {
                    self.enter(to);
                }
            }
        }
    }
}

/// Each sphere, in the world's order.
pub(crate) fn spheres(placement: &Placement<'_>) -> Vec<Vec<Id>> {
    let (mut player, mut spheres) = (Player::new(placement), Vec::new());
    loop {
        player.explore();
        let mut sphere = std::mem::take(&mut player.opened);
        if sphere.is_empty() {
            return spheres;
        }
        sphere.sort_unstable();
        sphere.iter().filter_map(|&at| placement.item_at(at)).for_each(|item| player.pick_up(item));
        spheres.push(sphere);
    }
}

/// Visits the locations of `route` in turn. Each must be open to the items found before it, and one be the goal.
pub(crate) fn replay(placement: &Placement<'_>, route: &[Id]) -> Result<(), Error> {
    let world = placement.world;
    let (mut player, mut visited) = (Player::new(placement), vec![false; world.locations.len()]);
    for (step, &location) in (1..).zip(route) {
        let refuse = |why| Err(Error::new(format!("step {step}: {} {why}", world.location_names.quoted(location))));
        if std::mem::replace(&mut visited[location as usize], true) {
            return refuse("is visited twice");
        }
        player.explore();
        if !player.open[location as usize] {
            return refuse("is not open to the items found so far");
        }
        placement.item_at(location).into_iter().for_each(|item| player.pick_up(item));
    }
    ensure!(visited[world.goal as usize], "the route never visits the goal, {}", quoted(world.goal()));
    Ok(())
}
