//! A partial placement, and dealing the pool for it: starting items, padding, the locations that take one of a
//! few items, and early items.

use super::plan::{DeadEnd, Plan};
use crate::random::Rng;
use crate::world::engine::spheres::Spheres;
use crate::world::model::{Content, EMPTY, Id, Item, Placement, StartDraw, World};

/// An attempt under way.
pub(super) struct Partial<'w> {
    pub placement: Placement<'w>,
    /// The items to place that can open something, and the others. Both are taken from the end.
    pub queue: Vec<Id>,
    pub junk: Vec<Id>,
    /// The free locations, of which the first `empty` hold nothing yet.
    pub slots: Vec<Id>,
    pub empty: usize,
    /// The free locations that hold an early item. They are no longer among the `slots`.
    pub early: Vec<Id>,
    /// How often each item has been displaced; empty until one is.
    pub displacements: Vec<u32>,
    /// The copies of each item that are still in the pool.
    left: Vec<u32>,
    /// For each set, its copies in the pool before any location chose from it.
    offered: Vec<u32>,
}

impl<'w> Partial<'w> {
    pub fn new(world: &'w World) -> Self {
        let [queue, junk, slots, early, left, offered] = Default::default();
        Self {
            placement: Placement::bare(world),
            queue,
            junk,
            slots,
            empty: 0,
            early,
            displacements: Vec::new(),
            left,
            offered,
        }
    }

    pub fn deal(&mut self, plan: &Plan<'_>, rng: &mut Rng) -> Result<(), DeadEnd> {
        let world = plan.world;
        self.placement.holds.copy_from_slice(&world.fixed);
        self.placement.start.clone_from(&world.start_inventory);
        self.slots.clone_from(&plan.free);
        self.early.clear();
        self.left.clear();
        self.left.extend(world.items.iter().map(|item| item.loose));
        world.draws.iter().for_each(|draw| self.draw_start(world, draw, rng));
        self.fit(world, plan.free.len() + plan.choices.len(), rng)?;
        self.choose(plan, rng)?;
        if !plan.early.is_empty() {
            self.place_early(plan, rng);
        }
        self.empty = self.slots.len();
        self.displacements.clear();
        self.queue.clear();
        self.junk.clear();
        for (item, (&copies, &matters)) in (0..).zip(self.left.iter().zip(&world.circuit.matters)) {
            let list = if matters { &mut self.queue } else { &mut self.junk };
            (0..copies).for_each(|_| list.push(item));
        }
        Ok(())
    }

    /// Puts `item` in the empty location `slots[slot]`, and returns that.
    #[inline(always)]
    pub fn put(&mut self, slot: usize, item: Id) -> Id {
        let location = self.slots[slot];
        self.empty -= 1;
        self.slots.swap(slot, self.empty);
        self.placement.holds[location as usize] = item;
        location
    }

    /// Every location that holds an item.
    #[inline]
    pub fn filled<'a>(&'a self, plan: &'a Plan<'_>) -> impl Iterator<Item = Id> {
        plan.locked.iter().chain(&self.early).chain(&self.slots[self.empty..]).copied()
    }

    /// Fails if a priority location lacks a progression item, while the fill has put one elsewhere.
    pub fn check_priority(&self, world: &World) -> Result<(), DeadEnd> {
        let has_progression =
            |at: Id| self.placement.item_at(at).is_some_and(|item| world.items[item as usize].counted > 0);
        let is_usurper = |&at: &Id| has_progression(at) && world.priority.binary_search(&at).is_err();
        match world.priority.iter().find(|&&at| !has_progression(at) && !self.early.contains(&at)) {
            Some(&location) if self.slots.iter().any(is_usurper) => Err(DeadEnd::NoProgression { location }),
            _ => Ok(()),
        }
    }

    /// As in Archipelago, early items go where the starting items and events lead, for as long as there is room.
    fn place_early(&mut self, plan: &Plan<'_>, rng: &mut Rng) {
        let (world, mut start) = (plan.world, self.placement.clone());
        for (held, location) in start.holds.iter_mut().zip(&world.locations) {
            *held = if let Content::Event(item) = location.content { item } else { EMPTY };
        }
        let spheres = Spheres::of(&start);
        let mut open: Vec<Id> = self.slots.iter().copied().filter(|&at| spheres.is_open(at)).collect();
        rng.shuffle(&mut open);
        for &item in &plan.early {
            let Item { early, counted, .. } = world.items[item as usize];
            for _ in 0..early.min(self.left[item as usize]) {
                let suits =
                    |&at: &Id| !plan.is_banned(at, item) && (counted > 0 || world.priority.binary_search(&at).is_err());
                let Some(place) = open.iter().rposition(suits) else { break };
                let location = open.swap_remove(place);
                self.placement.holds[location as usize] = item;
                self.left[item as usize] -= 1;
                self.early.push(location);
            }
        }
        self.slots.retain(|&at| self.placement.holds[at as usize] == EMPTY);
    }

    /// Takes up to `count` random copies out of the pool. `items` has each item with the most copies that may be taken.
    fn take(&mut self, items: impl Iterator<Item = (Id, u32)>, count: usize, rng: &mut Rng) -> Vec<Id> {
        let mut copies: Vec<Id> = items
            .flat_map(|(item, most)| std::iter::repeat_n(item, self.left[item as usize].min(most) as usize))
            .collect();
        if count < copies.len() {
            for taken in 0..count {
                let other = taken + rng.below(copies.len() - taken);
                copies.swap(taken, other);
            }
            copies.truncate(count);
        }
        copies.iter().for_each(|&item| self.left[item as usize] -= 1);
        copies
    }

    fn draw_start(&mut self, world: &World, draw: &StartDraw, rng: &mut Rng) {
        let drawn = &self.placement.start[world.start_inventory.len()..];
        if draw.after.is_none_or(|set| drawn.iter().any(|item| world.set(set).contains(item))) {
            let count = draw.count.map_or(usize::MAX, |count| count as usize);
            let drawn = self.take(world.set(draw.from).iter().map(|&item| (item, u32::MAX)), count, rng);
            self.placement.start.extend(drawn);
        }
    }

    /// Pads or thins the pool to suit `room` locations.
    fn fit(&mut self, world: &World, room: usize, rng: &mut Rng) -> Result<(), DeadEnd> {
        let pool = self.left.iter().sum::<u32>() as usize;
        if let (Some(padding), Some(gap)) = (&world.padding, room.checked_sub(pool)) {
            let traps = if padding.traps.is_empty() {
                0
            } else {
                gap.saturating_sub(padding.plain) * padding.trap_percent / 100
            };
            (0..traps).for_each(|_| self.left[padding.traps[rng.below(padding.traps.len())] as usize] += 1);
            self.left[padding.filler as usize] += (gap - traps) as u32;
        }
        let (mut excess, mut ranks) = (pool.saturating_sub(room), 0..4);
        while excess > 0 {
            let rank = ranks.next().ok_or(DeadEnd::Crowded)?;
            let spare =
                (0..).zip(&world.items).filter(|(_, item)| item.rank == rank).map(|(id, item)| (id, item.inert));
            excess -= self.take(spare, excess, rng).len();
        }
        Ok(())
    }

    fn choose(&mut self, plan: &Plan<'_>, rng: &mut Rng) -> Result<(), DeadEnd> {
        let copies_in = |left: &[u32], set| plan.world.set(set).iter().map(|&item| left[item as usize]).sum::<u32>();
        self.offered.clear();
        self.offered.extend(plan.choices.iter().map(|&(_, set, _)| copies_in(&self.left, set)));
        for (&(location, set, earlier), &offered) in plan.choices.iter().zip(&self.offered) {
            // A shuffle draws from a number that no earlier choice has changed, and starts over if it draws a copy
            // that is gone. Drawing from those that are left would favour the choices that leave few.
            let copies = if plan.shuffles() && !plan.draws_once {
                offered.saturating_sub(earlier)
            } else {
                copies_in(&self.left, set)
            };
            let mut skip = rng.below(copies.max(1) as usize) as u32;
            let is_drawn = |&&item: &&Id| skip.checked_sub(self.left[item as usize]).map(|rest| skip = rest).is_none();
            let &item = plan.world.set(set).iter().find(is_drawn).ok_or(DeadEnd::NothingFor { location })?;
            self.left[item as usize] -= 1;
            self.placement.holds[location as usize] = item;
        }
        Ok(())
    }
}
