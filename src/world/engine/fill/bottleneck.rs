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

use ahash::{AHashMap, AHashSet};

use super::Accessibility;
use super::obstacles::Diagnosis;
use crate::sort::sort_by_key;
use crate::text::{counted, quoted};
use crate::world::engine::lacks::Lacks;
use crate::world::engine::spheres::Spheres;
use crate::world::model::names::listed;
use crate::world::model::{EMPTY, Id, Placement, Rule, StartDraw, World};

/// The locations, rules and items that the search may look at in all.
const MAX_WORK: usize = 2_000_000;
/// The names in one list of a message.
const NAMES_SHOWN: usize = 5;

/// A closed location or region, with its rule and what that lacks.
type Step<'w> = (Shortfall, &'w str, &'w Rule);

fn describe(position: &Position<'_>, found: &[Id], open: &[Id], room: u64, cheapest: Option<&Step<'_>>) -> String {
    let when = match found {
        [] => "at the start".to_owned(),
        _ => format!(
            "with {} found",
            listed(&mut found.iter().map(|&item| position.world.item_names.quoted(item)), NAMES_SHOWN)
        ),
    };
    let names = listed(&mut open.iter().map(|&at| position.world.location_names.quoted(at)), NAMES_SHOWN);
    let open = match open.len() {
        0 => "no location that can hold a useful item is open".to_owned(),
        1 => format!("1 free location is open ({names}), with room for {}", counted(room, "more item")),
        count => format!("{count} free locations are open ({names}), with room for {}", counted(room, "more item")),
    };
    let next = cheapest.map_or("no items open another".to_owned(), |(shortfall, name, rule)| {
        let (least, lack) = (counted(shortfall.least, "item"), position.lacks.of_rule(rule));
        format!("the next step needs {least}: {} lacks {lack}", quoted(name))
    });
    format!("{when}, {open}, but {next}")
}

/// Searches with every benefit of the doubt about what is drawn.
pub(super) fn find(world: &World, accessibility: Accessibility) -> Option<Diagnosis> {
    let mut loose = world.most_loose();
    world.certain_start.iter().for_each(|&item| loose[item as usize] -= 1);
    search(&Placement::bare(world), &loose, &world.draws, accessibility)
}

/// The furthest stop in words. `None` if some order of play gets through, or if the search saw no stop.
///
/// `known` has the starting items and the placed items that are certain, and `loose` the most copies of each item that
/// are yet to be placed or drawn. The `draws` of starting items are yet to be made, and take up no location.
pub(super) fn search(
    known: &Placement<'_>,
    loose: &[u32],
    draws: &[StartDraw],
    accessibility: Accessibility,
) -> Option<Diagnosis> {
    let world = known.world;
    let useful: Vec<Id> =
        world.item_ids().filter(|&item| world.circuit.matters[item as usize] && loose[item as usize] > 0).collect();
    let draws: Vec<_> = draws.iter().filter(|draw| draw.count.is_some() || draw.after.is_some()).collect();
    // The most that the draws can give of the copies in `items`.
    let drawable = |items: &mut dyn FnMut(&[Id]) -> u32| -> usize {
        draws.iter().map(|draw| items(world.set(draw.from)).min(draw.count.unwrap_or(u32::MAX)) as usize).sum()
    };
    let drawn_at_random = drawable(&mut |set| {
        set.iter().filter(|item| useful.binary_search(item).is_ok()).map(|&item| loose[item as usize]).sum()
    });
    // Locations that share their lists of items share the answer.
    let mut takes_useful = AHashMap::new();
    let mut is_fillable = |at: Id| {
        let location = &world.locations[at as usize];
        let is_allowed = || useful.iter().any(|&item| world.allows(at, item));
        known.holds[at as usize] == EMPTY
            && *takes_useful.entry((location.content, location.forbidden)).or_insert_with(is_allowed)
    };
    let fillable: Vec<Id> = world.location_ids().filter(|&at| is_fillable(at)).collect();
    let (mut placement, mut spheres) = (known.clone(), Spheres::new(world));
    let (mut waiting, mut seen) = (vec![Vec::<Id>::new()], AHashSet::new());
    let (mut work, mut furthest) = (0, None::<(usize, String)>);
    while let Some(found) = waiting.pop() {
        if work > MAX_WORK {
            return furthest.map(|(_, story)| Diagnosis::Suspicion(story));
        }
        placement.start = [&known.start[..], &found].concat();
        spheres.find(&placement);
        let is_won = spheres.first_closed(accessibility).is_none();
        let open: Vec<Id> = fillable.iter().copied().filter(|&at| spheres.is_open(at)).collect();
        let mut position = Position { world, lacks: spheres.lacks(), left: loose.to_vec(), work: 0 };
        found.iter().for_each(|&item| position.left[item as usize] -= 1);
        let room = (open.len() + drawn_at_random - found.len()) as u64;
        if is_won || room >= useful.iter().map(|&item| u64::from(position.left[item as usize])).sum::<u64>() {
            return None;
        }

        let has_entered = |region| spheres.state.has_fired(region);
        let closed =
            (0..).zip(&world.locations).filter(|&(at, location)| !spheres.is_open(at) && has_entered(location.region));
        let locations = closed.map(|(at, location)| (world.location_names.get(at), &location.rule));
        let passages = world.connections.iter().filter(|c| has_entered(c.from) && !has_entered(c.to));
        let mut steps = Vec::new();
        for (name, rule) in locations.chain(passages.map(|c| (world.region_names.get(c.to), &c.rule))) {
            steps.extend(position.shortfall(rule).map(|shortfall| (shortfall, name, rule)));
            if work + position.work > 2 * MAX_WORK {
                return furthest.map(|(_, story)| Diagnosis::Suspicion(story));
            }
        }
        work +=
            position.work + world.locations.len() + world.connections.len() + world.items.len() + placement.start.len();
        // The cheapest step is pushed last, and so tried first.
        sort_by_key(&mut steps, |(shortfall, ..)| std::cmp::Reverse(shortfall.least));
        let mut is_stop = true;
        for (Shortfall { useful, certain, .. }, ..) in steps.iter().filter(|(shortfall, ..)| shortfall.least <= room) {
            let singly = useful.iter().filter(|_| certain.is_empty()).map(std::slice::from_ref);
            for more in singly.chain([&certain[..]]).filter(|more| !more.is_empty()) {
                let mut next = [&found, more].concat();
                next.sort_unstable();
                work += next.len() * (1 + draws.len());
                if work > 2 * MAX_WORK {
                    return furthest.map(|(_, story)| Diagnosis::Suspicion(story));
                }
                let drawn =
                    drawable(&mut |set| next.iter().filter(|item| set.binary_search(item).is_ok()).count() as u32);
                if next.len() <= open.len() + drawn {
                    is_stop = false;
                    waiting.extend(seen.insert(next.clone()).then_some(next));
                }
            }
        }

        if is_stop && furthest.as_ref().is_none_or(|&(most, _)| open.len() > most) {
            let story = match steps.last().filter(|_| open.is_empty() && !draws.is_empty()) {
                Some((_, name, rule)) => {
                    let (name, lack) = (quoted(name), position.lacks.of_rule(rule));
                    format!("no possible start opens a location that can hold a useful item: {name} lacks {lack}")
                }
                None => describe(&position, &found, &open, room, steps.last()),
            };
            furthest = Some((open.len(), story));
        }
    }
    furthest.map(|(_, story)| Diagnosis::Proof(story))
}

/// What a rule lacks, in items that are yet to be placed.
#[derive(Default)]
struct Shortfall {
    /// Meeting the rule takes at least this many copies.
    least: u64,
    /// The items that can help.
    useful: BTreeSet<Id>,
    /// The copies that every way of meeting it takes.
    certain: Vec<Id>,
}

/// One point of a game. `work` counts what has been looked at.
struct Position<'a> {
    world: &'a World,
    lacks: Lacks<'a>,
    /// The copies of each item that may still be found.
    left: Vec<u32>,
    work: usize,
}

impl Position<'_> {
    /// A lower bound on the items that a closed rule still needs. `None` if no items can meet it, until something
    /// else opens.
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
