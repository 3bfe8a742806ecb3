//! Proves that a world's open locations are too few for its next step.
//!
//! Each item that is found takes up one open location. So the search plays the world with every item allowed in every
//! open location, and counts the room that is left. It takes only items that some closed rule is waiting for, and only
//! if there is room for all that this rule still lacks: any other item may as well be found later.
//!
//! ```text
//! Porch is open; Shed and Attic need A and B      room 1, and each closed rule lacks 2: no step can be taken
//! ```
//!
//! If every order of play comes to such a stop, no placement exists. The question is NP-hard, so the work is bounded.

use std::collections::BTreeSet;

use ahash::AHashSet;

use crate::text::{counted, quoted};
use crate::world::lacks::Lacks;
use crate::world::model::{Content, EMPTY, Id, World};
use crate::world::options::Accessibility;
use crate::world::placement::Placement;
use crate::world::rule::Rule;
use crate::world::spheres::Spheres;

/// The locations, rules and items that the search may look at in all.
const MAX_WORK: usize = 2_000_000;
/// The names in one list of a message.
const NAMES_SHOWN: usize = 5;

/// What a rule lacks, in items that are yet to be placed.
#[derive(Default)]
struct Shortfall {
    /// It takes at least this many copies.
    least: u64,
    /// The items that can help.
    useful: BTreeSet<Id>,
    /// The copies that every way of meeting it takes.
    certain: Vec<Id>,
}

struct Search<'a> {
    world: &'a World,
    lacks: Lacks<'a>,
    /// The copies of each item that may still be found.
    left: Vec<u32>,
    work: usize,
}

impl Search<'_> {
    /// `None` if no items can meet it, until something else opens.
    fn shortfall(&mut self, rule: &Rule) -> Option<Shortfall> {
        self.work += 1;
        match rule {
            &Rule::Item(item, count) => {
                let missing = count.saturating_sub(self.lacks.count(item));
                let is_possible =
                    missing <= self.left[item as usize] && count <= self.world.items[item as usize].counted;
                self.work += (missing * u32::from(is_possible)) as usize;
                let useful = (missing > 0).then_some(item).into_iter().collect();
                is_possible.then(|| Shortfall { least: missing.into(), useful, certain: vec![item; missing as usize] })
            }
            &Rule::Group(group, count) if self.lacks.group_count(group) < count => {
                let members = &self.world.groups[group as usize];
                let helps = |&&(item, amount): &&(Id, u32)| {
                    amount > 0 && self.left[item as usize] > 0 && self.world.circuit.matters[item as usize]
                };
                let most = members.iter().filter(helps).map(|&(_, amount)| amount).max();
                let useful = members.iter().filter(helps).map(|&(item, _)| item).collect();
                self.work += members.len();
                let least = (count - self.lacks.group_count(group)).div_ceil(most?).into();
                Some(Shortfall { least, useful, certain: Vec::new() })
            }
            Rule::Group(..) | Rule::Reach(_) => self.lacks.is_met(rule).then(Shortfall::default),
            Rule::All(parts) => {
                let (mut all, mut largest) = (Shortfall::default(), 0);
                for part in parts {
                    let part = self.shortfall(part)?;
                    // Parts that no one item can serve add up.
                    if part.useful.iter().all(|item| !all.useful.contains(item)) {
                        all.least += part.least;
                        all.certain.extend(part.certain);
                    }
                    largest = part.least.max(largest);
                    all.useful.extend(part.useful);
                }
                Some(Shortfall { least: all.least.max(largest), ..all })
            }
            Rule::Any(parts) => parts.iter().filter_map(|part| self.shortfall(part)).reduce(|mut any, part| {
                any.useful.extend(part.useful);
                let least = any.least.min(part.least);
                Shortfall { least, useful: if least == 0 { BTreeSet::new() } else { any.useful }, certain: Vec::new() }
            }),
        }
    }
}

fn listed<'a>(names: impl Iterator<Item = &'a str>) -> String {
    let names: Vec<_> = names
        .take(NAMES_SHOWN + 1)
        .enumerate()
        .map(|(n, name)| if n < NAMES_SHOWN { quoted(name) } else { "...".to_owned() })
        .collect();
    names.join(", ")
}

/// The furthest stop in words, and whether it is proved that no order of play gets through. `None` if one does, or if
/// the search saw no stop.
pub(super) fn find(world: &World, accessibility: Accessibility) -> Option<(String, bool)> {
    let mut loose = world.most_loose();
    world.certain_start.iter().for_each(|&item| loose[item as usize] -= 1);
    // A starting item that is drawn at random may be any item, and takes up no location.
    let drawn_at_random = world.most_drawn() - (world.certain_start.len() - world.start_inventory.len());
    let is_fillable =
        |&at: &Id| world.fixed[at as usize] == EMPTY && world.locations[at as usize].content != Content::Goal;
    let (mut placement, mut spheres) = (Placement::bare(world), Spheres::new(world));
    let (mut waiting, mut seen) = (vec![Vec::<Id>::new()], AHashSet::new());
    let (mut work, mut furthest) = (0, None::<(usize, String)>);
    while let Some(found) = waiting.pop() {
        if work > MAX_WORK {
            return furthest.map(|(_, story)| (story, false));
        }
        placement.start = [&world.certain_start[..], &found].concat();
        spheres.find(&placement);
        let is_won = match accessibility {
            Accessibility::Beatable => spheres.is_beatable(),
            Accessibility::All => spheres.reaches_all(),
            Accessibility::None => true,
        };
        let open: Vec<Id> = world.location_ids().filter(|&at| spheres.is_open(at)).filter(is_fillable).collect();
        let mut search = Search { world, lacks: spheres.lacks(), left: loose.clone(), work: 0 };
        found.iter().for_each(|&item| search.left[item as usize] -= 1);
        let room = (open.len() + drawn_at_random - found.len()) as u64;
        let wanted = world.item_ids().filter(|&item| world.circuit.matters[item as usize]);
        if is_won || room >= wanted.map(|item| u64::from(search.left[item as usize])).sum() {
            return None;
        }

        let has_entered = |region| spheres.state.has_fired(region);
        let closed =
            (0..).zip(&world.locations).filter(|&(at, location)| !spheres.is_open(at) && has_entered(location.region));
        let locations = closed.map(|(at, location)| (world.location_names.get(at), &location.rule));
        let passages = world.connections.iter().filter(|c| has_entered(c.from) && !has_entered(c.to));
        let mut steps = Vec::new();
        for (name, rule) in locations.chain(passages.map(|c| (world.region_names.get(c.to), &c.rule))) {
            steps.extend(search.shortfall(rule).map(|shortfall| (shortfall, name, rule)));
            if work + search.work > 2 * MAX_WORK {
                return furthest.map(|(_, story)| (story, false));
            }
        }
        work +=
            search.work + world.locations.len() + world.connections.len() + world.items.len() + placement.start.len();
        // The cheapest step is pushed last, and so tried first.
        steps.sort_by_key(|(shortfall, ..)| std::cmp::Reverse(shortfall.least));
        for (Shortfall { useful, certain, .. }, ..) in steps.iter().filter(|(shortfall, ..)| shortfall.least <= room) {
            let singly = useful.iter().filter(|_| certain.is_empty()).map(std::slice::from_ref);
            for more in singly.chain([&certain[..]]).filter(|more| !more.is_empty()) {
                let mut next = [&found, more].concat();
                next.sort_unstable();
                work += next.len();
                if work > 2 * MAX_WORK {
                    return furthest.map(|(_, story)| (story, false));
                }
                waiting.extend(seen.insert(next.clone()).then_some(next));
            }
        }

        let is_stop = steps.last().is_none_or(|(cheapest, ..)| cheapest.least > room);
        if is_stop && furthest.as_ref().is_none_or(|&(most, _)| open.len() > most) {
            let when = match &found[..] {
                [] => "at the start".to_owned(),
                _ => format!("with {} found", listed(found.iter().map(|&item| world.item_names.get(item)))),
            };
            let names = listed(open.iter().map(|&at| world.location_names.get(at)));
            let are = if open.len() == 1 { "is" } else { "are" };
            let names = if open.is_empty() { String::new() } else { format!(" ({names})") };
            let next = steps.last().map_or("no items open another".to_owned(), |(cheapest, name, rule)| {
                let (least, lack) = (counted(cheapest.least, "item"), search.lacks.of_rule(rule));
                format!("the next step needs {least}: {} lacks {lack}", quoted(name))
            });
            let (count, room) = (counted(open.len(), "free location"), counted(room, "more item"));
            furthest =
                Some((open.len(), format!("{when}, {count} {are} open{names}, with room for {room}, but {next}")));
        }
    }
    furthest.map(|(_, story)| (story, true))
}
