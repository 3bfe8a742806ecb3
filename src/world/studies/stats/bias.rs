//! How far each item's share of each location is from an even spread.

use super::Stats;
use crate::world::model::Id;

/// How often an item lay in a location, against an even spread.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Bias<'a> {
    /// The name of the location.
    pub location: &'a str,
    /// The name of the item.
    pub item: &'a str,
    /// The placements that have it there.
    pub count: u64,
    /// The count if the item were spread evenly over the free locations that allow it. Where the world itself
    /// decides what a location holds, it is the count.
    pub expected: f64,
    /// The distance from that, in standard deviations.
    pub z: f64,
}

impl Stats {
    /// Every pair of item and location that occurred or was expected at least once, the strongest bias first.
    pub fn biases(&self) -> impl Iterator<Item = Bias<'_>> {
        biases(self).into_iter().map(|Cell { location, item, count, expected, z }| Bias {
            location: self.location(location),
            item: self.item(item),
            count,
            expected,
            z,
        })
    }
}

/// A [`Bias`] by numbers.
#[derive(Clone, Copy)]
pub(super) struct Cell {
    pub location: Id,
    pub item: Id,
    pub count: u64,
    pub expected: f64,
    pub z: f64,
}

pub(super) fn biases(stats: &Stats) -> Vec<Cell> {
    let (cells, placed) = (&stats.counts.cells.0, stats.counts.placed as f64);
    let is_spread = |location: Id, item: Id| {
        let place = stats.locations.get(location as usize);
        place.is_some_and(|place| place.is_free && place.forbidden.binary_search(&item).is_err())
    };
    let free: Vec<Id> = (0..).zip(&stats.locations).filter(|(_, place)| place.is_free).map(|(at, _)| at).collect();
    let mut allowed = vec![free.len(); stats.items.len()];
    for &item in free.iter().flat_map(|&at| &stats.locations[at as usize].forbidden) {
        allowed.get_mut(item as usize).into_iter().for_each(|count| *count = count.saturating_sub(1));
    }
    let mut totals = vec![0; stats.items.len()];
    for (&(_, item), &count) in cells.iter().filter(|&(&(location, item), _)| is_spread(location, item)) {
        totals.get_mut(item as usize).into_iter().for_each(|total| *total += count);
    }
    let expected_of = |item: Id| Some(*totals.get(item as usize)? as f64 / allowed[item as usize] as f64);
    let cell = |location: Id, item: Id, count: u64| {
        let expected = expected_of(item).filter(|_| is_spread(location, item));
        let deviation = expected.map_or(0.0, |expected| (expected * (1.0 - expected / placed)).sqrt());
        let expected = expected.unwrap_or(count as f64);
        let z = if deviation > 0.0 { (count as f64 - expected) / deviation } else { 0.0 };
        Cell { location, item, count, expected, z }
    };
    let mut biases: Vec<Cell> = cells.iter().map(|(&(location, item), &count)| cell(location, item, count)).collect();
    // Only an item that was placed at least once for each location is looked for in them all.
    for item in (0..totals.len() as Id).filter(|&item| expected_of(item).is_some_and(|expected| expected >= 1.0)) {
        let missed = free.iter().filter(|&&at| is_spread(at, item) && !cells.contains_key(&(at, item)));
        biases.extend(missed.map(|&location| cell(location, item, 0)));
    }
    biases
        .sort_unstable_by(|a, b| b.z.abs().total_cmp(&a.z.abs()).then((a.location, a.item).cmp(&(b.location, b.item))));
    biases
}
