//! The sums behind the statistics. All are whole numbers, so threads and shards add up exactly.

use std::collections::BTreeMap;

use ahash::AHashMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::settings::Settings;
use crate::Limits;
use crate::batch::histogram::Histogram;
use crate::batch::part::{Part, Tally};
use crate::world::engine::fill::Accessibility;
use crate::world::engine::needed::Needed;
use crate::world::engine::spheres::Spheres;
use crate::world::model::{EMPTY, Id, Placement, World};

/// The lowest failing indices that are kept.
const MAX_FAILING: usize = 10_000;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Counts {
    pub passed: u64,
    pub failed: u64,
    pub invalid: u64,
    /// The fills that succeeded, but not at the first attempt.
    pub retried: u64,
    pub failing: Vec<u64>,
    /// The lowest failing index, and why it failed.
    pub first_failure: Option<(u64, String)>,
    /// The depths of the placements that can be beaten.
    pub depth: Histogram,
    /// For each item, the beatable placements that need it.
    pub needed: BTreeMap<Id, u64>,
    /// The placements that are counted in `cells`: all that were made or read, whether they passed or not.
    pub placed: u64,
    pub cells: Cells,
    /// The failures by option, which are kept only where each placement has options of its own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub settings: Option<Settings>,
}

/// How often each location held each item. It is stored as a sorted list of `[location, item, count]`.
#[derive(Clone, Default)]
pub(super) struct Cells(pub AHashMap<(Id, Id), u64>);

impl Serialize for Cells {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut cells: Vec<_> = self.0.iter().map(|(&(location, item), &count)| (location, item, count)).collect();
        cells.sort_unstable();
        cells.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Cells {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let cells = Vec::<(Id, Id, u64)>::deserialize(deserializer)?;
        Ok(Self(cells.into_iter().map(|(location, item, count)| ((location, item), count)).collect()))
    }
}

impl Counts {
    /// Indices come in rising order.
    pub fn fail(&mut self, index: u64, why: impl FnOnce() -> String) {
        self.failed += 1;
        self.failing.extend((self.failing.len() < MAX_FAILING).then_some(index));
        self.first_failure.get_or_insert_with(|| (index, why()));
    }

    /// Adds the counts of one placement, whose world has been loaded for it alone. Its items and locations have
    /// numbers of their own, so the items that it needs are kept by name, and where they lie is dropped.
    pub fn add_drawing(&mut self, world: &World, index: u64, is_refusal: bool, mut one: Self) {
        let needed = std::mem::take(&mut one.needed).into_keys().map(|item| world.item_names.get(item));
        let failure = one.first_failure.as_ref().map(|(_, why)| (&**why, is_refusal));
        self.settings.get_or_insert_default().add(world, index, needed, failure);
        self.absorb(Self { cells: Cells::default(), ..one });
    }
}

impl Tally for Counts {
    fn absorb(&mut self, other: Self) {
        self.passed += other.passed;
        self.failed += other.failed;
        self.invalid += other.invalid;
        self.retried += other.retried;
        self.placed += other.placed;
        if !other.failing.is_empty() {
            self.failing.extend(other.failing);
            self.failing.sort();
            self.failing.truncate(MAX_FAILING);
        }
        other.settings.into_iter().for_each(|settings| self.settings.get_or_insert_default().absorb(settings));
        self.first_failure = self.first_failure.take().into_iter().chain(other.first_failure).min();
        self.depth.absorb(other.depth);
        other.needed.into_iter().for_each(|(item, count)| *self.needed.entry(item).or_default() += count);
        other.cells.0.into_iter().for_each(|(cell, count)| *self.cells.0.entry(cell).or_default() += count);
    }
}

/// Examines placements, one after another.
pub(super) struct Analyser<'w> {
    spheres: Spheres<'w>,
    needed: Needed<'w>,
    accessibility: Accessibility,
    limits: Limits,
}

impl<'w> Analyser<'w> {
    pub fn new(world: &'w World, accessibility: Accessibility, limits: Limits) -> Self {
        // Even a plain shuffle fails if it cannot be beaten.
        let accessibility = if accessibility == Accessibility::None { Accessibility::Beatable } else { accessibility };
        Self { spheres: Spheres::new(world), needed: Needed::new(world), accessibility, limits }
    }

    pub fn add(&mut self, index: u64, placement: &Placement<'_>, part: &mut Part<Counts>) {
        let (spheres, world, counts) = (&mut self.spheres, placement.world, &mut part.tally);
        counts.placed += 1;
        for (location, &item) in (0..).zip(&placement.holds).filter(|&(_, &item)| item != EMPTY) {
            *counts.cells.0.entry((location, item)).or_default() += 1;
        }
        spheres.find(placement);
        if let Some(depth) = spheres.depth() {
            match self.needed.find(placement, spheres, &self.limits.start()) {
                Ok(needed) => needed.iter().for_each(|&item| *counts.needed.entry(item).or_default() += 1),
                Err(limit) => {
                    part.notes.limit_reached(limit);
                    return counts.fail(index, || limit.to_string());
                }
            }
            counts.depth.add(depth);
        }
        match spheres.first_closed(self.accessibility) {
            Some(at) => {
                counts.fail(index, || format!("{} lacks {}", world.location_names.quoted(at), spheres.lacks().of(at)))
            }
            None => counts.passed += 1,
        }
    }
}
