//! The items that a placement cannot be beaten without, and a route that needs each of its items.
//!
//! One sweep for each item would repeat nearly the same work. Here half of the items are held back while the other
//! half is collected, and then the halves are split again. A half without which the goal opens is dismissed whole.
//!
//! ```text
//! held back   collected   goal       The goal needs b. The items are in the order in which they are found, so on a
//! a b c d                 closed     long chain each level of halving walks the chain once: n log n in all.
//! a b         c d         closed
//! a           b c d       open       a is not needed
//!   b         a c d       closed     b is needed
//!     c d     a b         open       neither c nor d is
//! ```

use super::snapshots::Snapshots;
use super::spheres::Spheres;
use super::sweep::{PlacedItems, Work};
use crate::Limit;
use crate::limit::Budget;
use crate::world::model::{EMPTY, Id, Placement, World};

/// A location and its item, after the rank of the first copy of that item that is found.
type Find = (u32, Id, Id);

/// In the order of the spheres, chains that run side by side are interleaved, and each halving walks the rest of them
/// all. That costs up to a sweep for each sphere, so past this many the items are ranked chain by chain.
const MOST_SPHERES_INTERLEAVED: usize = if cfg!(test) { 3 } else { 32 };

pub(crate) struct Needed<'w> {
    world: &'w World,
    finds: Vec<Find>,
    ranks: Vec<u32>,
    found: Vec<Id>,
    /// Holds the items that are not held back.
    placed: PlacedItems,
    sweep: Snapshots,
}

impl<'w> Needed<'w> {
    pub fn new(world: &'w World) -> Self {
        let sweep = Snapshots::new(&world.circuit);
        Self { world, finds: Vec::new(), ranks: Vec::new(), found: Vec::new(), placed: PlacedItems::default(), sweep }
    }

    /// Holds everything back, and gives the items that matter in the first `depth` spheres, in the order of those.
    fn restart(&mut self, placement: &Placement<'_>, spheres: &Spheres<'_>, depth: usize) -> Vec<Find> {
        let (circuit, mut finds) = (&self.world.circuit, std::mem::take(&mut self.finds));
        finds.clear();
        self.ranks.clear();
        self.ranks.resize(self.world.items.len(), u32::MAX);
        for &location in spheres.iter().take(depth).flatten() {
            if let Some(item) = placement.item_at(location).filter(|&item| circuit.matters[item as usize]) {
                let rank = &mut self.ranks[item as usize];
                *rank = (*rank).min(finds.len() as u32);
                finds.push((*rank, location, item));
            }
        }
        self.placed.clear(circuit);
        self.sweep.work.items.extend(&placement.start);
        self.sweep.restart(circuit, &self.placed);
        finds
    }

    /// Ranks `finds` anew, in the order of a player who always goes on with the item found last.
    fn rank_depth_first(&mut self, start: &[Id], finds: &mut [Find]) {
        let (circuit, mut placed) = (&self.world.circuit, PlacedItems::default());
        placed.clear(circuit);
        finds.iter().for_each(|&(_, location, item)| placed.put(circuit, location, item));
        let (mut state, mut work) = (circuit.initial.clone(), Work::default());
        let first = circuit.first_gates.iter().flat_map(|&gate| placed.behind(circuit, gate));
        let (mut waiting, mut rank) = (first.chain(start).copied().collect::<Vec<_>>(), 0);
        self.ranks.fill(u32::MAX);
        while let Some(item) = waiting.pop() {
            self.ranks[item as usize] = self.ranks[item as usize].min(rank);
            rank += 1;
            work.items.push(item);
            state.settle(circuit, &mut work, |node, _| waiting.extend(placed.behind(circuit, node)));
        }
        finds.iter_mut().for_each(|find| find.0 = self.ranks[find.2 as usize]);
    }

    /// Runs `work` while `released` may be picked up.
    fn with<T>(&mut self, released: &[Find], work: impl FnOnce(&mut Self) -> T) -> T {
        let circuit = &self.world.circuit;
        self.sweep.save();
        for &(_, location, item) in released {
            self.placed.put(circuit, location, item);
            self.sweep.work.items.extend(self.sweep.state.is_open(circuit, location).then_some(item));
        }
        self.sweep.sweep_on(circuit, &self.placed);
        let result = work(self);
        released.iter().rev().for_each(|&(_, location, item)| self.placed.take(circuit, location, item));
        self.sweep.restore(circuit);
        result
    }

    fn reaches_goal(&self) -> bool {
        self.sweep.state.is_open(&self.world.circuit, self.world.goal)
    }

    /// Each item such that the goal is out of reach if none of its copies is picked up. `spheres` are those of the
    /// placement, which must be beatable.
    pub fn find(&mut self, placement: &Placement<'_>, spheres: &Spheres<'_>, budget: &Budget) -> Result<&[Id], Limit> {
        let mut finds = self.restart(placement, spheres, usize::MAX);
        if spheres.iter().nth(MOST_SPHERES_INTERLEAVED).is_some() {
            self.rank_depth_first(&placement.start, &mut finds);
        }
        finds.sort_unstable();
        self.found.clear();
        let result = self.find_among(&finds, budget);
        self.finds = finds;
        result.map(|()| &self.found[..])
    }

    /// The copies of an item lie together in `held_back`, and are never parted.
    fn find_among(&mut self, held_back: &[Find], budget: &Budget) -> Result<(), Limit> {
        let ([first, .., last] | [first @ last]) = held_back else { return Ok(()) };
        if self.reaches_goal() {
            return Ok(());
        }
        if first.0 == last.0 {
            self.found.push(first.2);
            return Ok(());
        }
        budget.check_time()?;
        let middle = held_back[held_back.len() / 2].0.max(first.0 + 1);
        let (front, back) = held_back.split_at(held_back.partition_point(|find| find.0 < middle));
        self.with(back, |this| this.find_among(front, budget))?;
        self.with(front, |this| this.find_among(back, budget))
    }

    /// Adds to `kept` what is left of `held_back` if each in turn, from the last, is dropped unless the goal needs it.
    fn prune(&mut self, held_back: &[Find], budget: &Budget, kept: &mut Vec<Find>) -> Result<(), Limit> {
        if self.reaches_goal() {
            return Ok(());
        }
        budget.check_time()?;
        if held_back.len() <= 1 {
            kept.extend(held_back);
            return Ok(());
        }
        let ((front, back), before) = (held_back.split_at(held_back.len() / 2), kept.len());
        self.with(front, |this| this.prune(back, budget, kept))?;
        let chosen = kept[before..].to_vec();
        self.with(&chosen, |this| this.prune(front, budget, kept))
    }
}

/// The spheres of a placement that is cut down until the goal needs each item left. Only the locations of those items
/// are listed, and the goal. Late items are the first to go, so the route stays short.
pub(crate) fn playthrough(
    placement: &Placement<'_>,
    spheres: &Spheres<'_>,
    budget: &Budget,
) -> Result<Option<Vec<Vec<Id>>>, Limit> {
    let Some(depth) = spheres.depth() else { return Ok(None) };
    let (mut needed, mut kept) = (Needed::new(placement.world), Vec::new());
    // An item that is needed and has one copy is kept in any case. That leaves little to prune on long chains.
    let mut is_sure = vec![false; placement.world.items.len()];
    if depth as usize > MOST_SPHERES_INTERLEAVED {
        needed.find(placement, spheres, budget)?.iter().for_each(|&item| is_sure[item as usize] = true);
        for copies in needed.finds.windows(2).filter(|pair| pair[0].2 == pair[1].2) {
            is_sure[copies[0].2 as usize] = false;
        }
    }
    let finds = needed.restart(placement, spheres, depth as usize - 1);
    let (sure, others): (Vec<_>, Vec<_>) = finds.iter().partition(|find| is_sure[find.2 as usize]);
    needed.with(&sure, |this| this.prune(&others, budget, &mut kept))?;
    kept.extend(sure);
    let mut cut = Placement { holds: vec![EMPTY; placement.holds.len()], ..placement.clone() };
    kept.iter().for_each(|&(_, location, item)| cut.holds[location as usize] = item);
    let spheres = Spheres::sorted(&cut);
    let is_listed = |&at: &Id| at == placement.world.goal || cut.item_at(at).is_some();
    let listed = spheres.iter().map(|sphere| sphere.iter().copied().filter(is_listed).collect::<Vec<_>>());
    Ok(Some(listed.filter(|sphere| !sphere.is_empty()).collect()))
}
