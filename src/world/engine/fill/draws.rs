//! What Manual draws once for a seed, with no regard for the logic: starting items, the item of a `place_item`, and
//! where early items lie. A bad draw makes Archipelago fail, where `generate` simply draws again.

use super::obstacles::Diagnosis;
use super::partial::Partial;
use super::plan::{DeadEnd, Plan};
use super::{FillOptions, bottleneck};
use crate::random::Rng;
use crate::sort::sort_by_key;
use crate::world::engine::spheres::Spheres;
use crate::world::model::names::listed;
use crate::world::model::{Content, EMPTY, Id, Item, Placement, ROOT, World};

/// The start of the message for a seed whose draw leaves no placement.
pub(crate) const BAD_DRAW: &str = "Manual's draw of";

impl World {
    /// A Manual world in which every copy can be drawn as it can in Manual, or `None` if nothing is drawn.
    ///
    /// The copies that are not progression become an item of their own. A copy that some location must hold is no
    /// longer set aside if a draw could take it first.
    pub(crate) fn as_manual_draws(&self) -> Option<Self> {
        self.game.as_ref()?;
        let mut is_contested = vec![false; self.items.len()];
        let choices = (0..).zip(&self.locations).filter_map(|(at, location)| match location.content {
            Content::OneOf(set) if self.fixed[at] == EMPTY => Some(set),
            _ => None,
        });
        let sets: ahash::AHashSet<Id> = self.draws.iter().map(|draw| draw.from).chain(choices).collect();
        sets.iter().flat_map(|&set| self.set(set)).for_each(|&item| is_contested[item as usize] = true);
        let is_crowded = self.pool() > self.room();
        for (is_contested, item) in is_contested.iter_mut().zip(&self.items) {
            *is_contested |= item.is_mixed() || (is_crowded && item.inert > 0);
        }
        let is_released = |&at: &Id| match (self.locations[at as usize].content, self.fixed[at as usize]) {
            (Content::OneOf(_), item) => item != EMPTY && is_contested[item as usize],
            _ => false,
        };
        let released: Vec<Id> = self.location_ids().filter(is_released).collect();
        let is_steered = self.excluded > 0 || !self.priority.is_empty() || self.items.iter().any(|item| item.early > 0);
        if sets.is_empty() && released.is_empty() && !is_steered {
            return None;
        }

        let mut world = self.clone();
        released.iter().for_each(|&at| world.items[self.fixed[at as usize] as usize].loose += 1);
        for id in self.item_ids().filter(|&id| self.items[id as usize].is_mixed()) {
            let name = format!("{} (not progression)", self.item_names.get(id));
            if world.item_names.find(&name).is_some() {
                continue;
            }
            let (twin, item) = (world.item_names.intern(&name), &mut world.items[id as usize]);
            let (copies, kept) = (item.spare(), item.loose - item.spare());
            let inert = Item { copies, loose: copies, counted: 0, early: item.early.saturating_sub(kept), ..*item };
            *item = Item { copies: kept, loose: kept, inert: 0, ..*item };
            world.items.push(inert);
            world.sets.iter_mut().filter(|set| set.contains(&id)).for_each(|set| set.push(twin));
        }
        world.compile(&released);
        Some(world)
    }
}

impl<'w> Plan<'w> {
    /// The plan for a world from [`World::as_manual_draws`], in which every attempt at a seed has the same draw.
    pub fn drawing_once(world: &'w World, options: FillOptions) -> Result<Self, crate::Error> {
        let mut plan = Self { draws_once: true, ..Self::new(world, options)? };
        // Manual goes through the regions in order, and has its own last.
        sort_by_key(&mut plan.choices, |&(at, ..)| match world.locations[at as usize].region {
            ROOT => Id::MAX,
            region => region,
        });
        Ok(plan)
    }

    /// Makes the draw that `rng` gives, and says why it leaves no placement, if that can be proved. The error tells
    /// that the search for a proof was cut short.
    pub(super) fn judge_draw(&self, partial: &mut Partial<'w>, mut rng: Rng) -> Result<Option<String>, ()> {
        let (world, accessibility) = (self.world, self.options.accessibility);
        let why = match partial.deal(self, &mut rng) {
            Err(dead_end) => self.describe(dead_end),
            Ok(()) => {
                let Placement { start, holds, .. } = partial.placement.clone();
                let handed = Placement { world, holds, start: [&start[..], &partial.queue].concat() };
                let mut loose = vec![0; world.items.len()];
                partial.queue.iter().for_each(|&item| loose[item as usize] += 1);
                match Spheres::of(&handed).first_closed(accessibility) {
                    Some(location) => self.describe(DeadEnd::Closed { location }),
                    None => match bottleneck::search(&partial.placement, &loose, &[], accessibility) {
                        Some(Diagnosis::Proof(story)) => story,
                        Some(Diagnosis::Suspicion(_)) => return Err(()),
                        None => return Ok(None),
                    },
                }
            }
        };
        Ok(Some(self.describe_draw(partial, &why)))
    }

    fn describe_draw(&self, partial: &Partial<'_>, why: &str) -> String {
        const MOST_NAMED: usize = 8;
        let (world, placement) = (self.world, &partial.placement);
        let name = |item| world.item_names.quoted(item);
        let started =
            placement.start[world.start_inventory.len()..].iter().map(|&item| format!("{} to start with", name(item)));
        let placed = self.choices.iter().map(|&(at, ..)| at).chain(partial.early.iter().copied());
        let placed = placed
            .filter_map(|at| Some(format!("{} in {}", name(placement.item_at(at)?), world.location_names.quoted(at))));
        let drawn = listed(&mut started.chain(placed), MOST_NAMED);
        let drawn = if drawn.is_empty() { "no item" } else { &drawn };
        let keys = [
            (!world.draws.is_empty(), "`starting_items`"),
            (!self.choices.is_empty(), "`place_item`"),
            (!self.early.is_empty(), "`early` items"),
        ];
        let keys: Vec<_> = keys.into_iter().filter_map(|(is_drawn, key)| is_drawn.then_some(key)).collect();
        let keys = if keys.is_empty() { "the pool".to_owned() } else { keys.join(" and ") };
        format!("{BAD_DRAW} {keys}, which is made once and without logic, leaves no placement; with {drawn}: {why}")
    }

    /// Tries up to `trials` draws. It gives how many were judged, how many leave no placement, and why the first does.
    pub fn bad_draws(&self, trials: u64) -> Option<(u64, u64, String)> {
        let mut partial = Partial::new(self.world);
        let verdicts: Vec<_> =
            (0..trials).map_while(|index| self.judge_draw(&mut partial, Rng::new(0, index)).ok()).collect();
        let mut bad = verdicts.iter().flatten();
        let first = bad.next()?.clone();
        Some((verdicts.len() as u64, 1 + bad.count() as u64, first))
    }
}
