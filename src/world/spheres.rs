//! Solving a placement: its spheres, and the few of its items that the goal needs.

use super::lacks::Lacks;
use super::model::{EMPTY, Id, World};
use super::placement::Placement;
use super::sweep::{State, Stock, Work};
use crate::Limit;
use crate::limit::Budget;

/// The spheres of one placement. Its buffers serve the next placement too.
#[derive(Debug)]
pub(crate) struct Spheres<'w> {
    pub world: &'w World,
    state: State,
    work: Work,
    /// The locations that are reached, sphere after sphere.
    order: Vec<Id>,
    ends: Vec<usize>,
}

impl<'w> Spheres<'w> {
    pub fn new(world: &'w World) -> Self {
        Self { world, state: State::default(), work: Work::default(), order: Vec::new(), ends: Vec::new() }
    }

    pub fn of(placement: &Placement<'w>) -> Self {
        let mut spheres = Self::new(placement.world);
        spheres.find(placement);
        spheres
    }

    pub fn find(&mut self, placement: &Placement<'_>) {
        let circuit = &self.world.circuit;
        self.state.copy_from(&circuit.initial);
        self.ends.clear();
        self.order.clear();
        circuit.first_gates.iter().for_each(|&gate| self.order.extend(circuit.locations.of(gate)));
        self.work.items.extend(&placement.start);
        loop {
            let opened = |node, _: &mut Vec<Id>| circuit.locations.of(node).iter().for_each(|&at| self.order.push(at));
            self.state.settle(circuit, &mut self.work, opened);
            let sphere = &mut self.order[self.ends.last().copied().unwrap_or(0)..];
            if sphere.is_empty() {
                return;
            }
            self.work.items.extend(sphere.iter().map(|&at| placement.holds[at as usize]).filter(|&item| item != EMPTY));
            self.ends.push(self.order.len());
        }
    }

    /// Puts each sphere in the world's order, as it is printed.
    pub fn sort(&mut self) {
        let mut start = 0;
        self.ends.iter().for_each(|&end| self.order[std::mem::replace(&mut start, end)..end].sort_unstable());
    }

    pub fn iter(&self) -> impl Iterator<Item = &[Id]> {
        let starts = [0].into_iter().chain(self.ends.iter().copied());
        starts.zip(&self.ends).map(|(start, &end)| &self.order[start..end])
    }

    pub fn is_open(&self, location: Id) -> bool {
        self.state.is_open(&self.world.circuit, location)
    }

    pub fn is_beatable(&self) -> bool {
        self.is_open(self.world.goal)
    }

    pub fn reaches_all(&self) -> bool {
        self.order.len() == self.world.locations.len()
    }

    /// The spheres up to and with the goal's.
    pub fn depth(&self) -> Option<u64> {
        self.iter().position(|sphere| sphere.contains(&self.world.goal)).map(|sphere| sphere as u64 + 1)
    }

    pub fn unreachable(&self) -> impl Iterator<Item = Id> {
        self.world.location_ids().filter(|&location| !self.is_open(location))
    }

    pub fn lacks(&self) -> Lacks<'_> {
        Lacks::new(self.world, &self.state)
    }

    /// The spheres of a placement that is cut down until the goal needs each item left. Only the locations of those
    /// items are listed, and the goal. Late items are the first to go, so the route stays short.
    pub fn playthrough(&self, placement: &Placement<'_>, budget: &Budget) -> Result<Option<Vec<Vec<Id>>>, Limit> {
        let (circuit, goal) = (&self.world.circuit, self.world.goal);
        let Some(depth) = self.depth() else { return Ok(None) };
        let helps = |&at: &Id| placement.item_at(at).is_some_and(|item| circuit.matters[item as usize]);
        let mut cut = Placement { holds: vec![EMPTY; placement.holds.len()], ..placement.clone() };
        let candidates: Vec<Id> = self.iter().take(depth as usize - 1).flatten().copied().filter(helps).collect();
        candidates.iter().for_each(|&at| cut.holds[at as usize] = placement.holds[at as usize]);
        let (mut stock, mut state, mut work) = (Stock::default(), State::default(), Work::default());
        stock.refill(circuit, &cut.holds);
        for &location in candidates.iter().rev() {
            budget.check_time()?;
            let item = cut.holds[location as usize];
            stock.take(circuit, location, item);
            work.items.extend(&cut.start);
            state.sweep(circuit, &stock, &mut work);
            match state.is_open(circuit, goal) {
                true => cut.holds[location as usize] = EMPTY,
                false => stock.put(circuit, location, item),
            }
        }
        let mut spheres = Spheres::of(&cut);
        spheres.sort();
        let is_listed = |&at: &Id| at == goal || cut.item_at(at).is_some();
        let listed = spheres.iter().map(|sphere| sphere.iter().copied().filter(is_listed).collect::<Vec<_>>());
        Ok(Some(listed.filter(|sphere| !sphere.is_empty()).collect()))
    }
}
