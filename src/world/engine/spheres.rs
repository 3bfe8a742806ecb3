//! The spheres of a placement: each is what the items of those before it open.

use super::circuit::State;
use super::fill::Accessibility;
use super::lacks::Lacks;
use super::sweep::Work;
use crate::world::model::{EMPTY, Id, Placement, World};

/// The spheres of one placement. Its buffers serve the next placement too.
#[derive(Debug)]
pub(crate) struct Spheres<'w> {
    pub world: &'w World,
    pub(crate) state: State,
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

    /// The spheres of a placement, each in the world's order.
    pub fn sorted(placement: &Placement<'w>) -> Self {
        let mut spheres = Self::of(placement);
        spheres.sort();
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

    /// A location that must be reachable and is closed: the goal if it is one.
    pub fn first_closed(&self, accessibility: Accessibility) -> Option<Id> {
        match accessibility {
            Accessibility::None => None,
            _ if !self.is_beatable() => Some(self.world.goal),
            Accessibility::All => self.unreachable().next(),
            Accessibility::Beatable => None,
        }
    }

    pub fn lacks(&self) -> Lacks<'_> {
        Lacks::new(self.world, &self.state)
    }
}
