//! How far each item's share of each location is from an even spread.

use super::report::Stats;
use crate::world::model::Id;

#[derive(Clone, Copy)]
pub(super) struct Bias {
    pub location: Id,
    pub item: Id,
    pub count: u64,
    /// The count if the item were spread evenly over the free locations that allow it. Where the world itself
    /// decides what a location holds, it is the count.
    pub expected: f64,
    /// The distance from that, in standard deviations.
    pub z: f64,
}

/// Every pair that occurred or was expected at least once, the strongest bias first.
pub(super) fn biases(stats: &Stats) -> Vec<Bias> {
    let (cells, placed) = (&stats.counts.cells.0, stats.counts.placed as f64);
    let is_spread = |location: Id, item: Id| {
        let place = stats.locations.get(location as usize);
        place.is_some_and(|place| place.is_free && place.forbidden.binary_search(&item).is_err())
    };
    let mut totals = vec![0; stats.items.len()];
    let mut biases = Vec::new();
    for (&(location, item), &count) in cells {
        match totals.get_mut(item as usize) {
            Some(total) if is_spread(location, item) => *total += count,
            _ => biases.push(Bias { location, item, count, expected: count as f64, z: 0.0 }),
        }
    }
    for (item, &total) in (0..).zip(&totals).filter(|&(_, &total)| total > 0) {
        let homes = || (0..stats.locations.len() as Id).filter(|&location| is_spread(location, item));
        let expected = total as f64 / homes().count() as f64;
        let deviation = (expected * (1.0 - expected / placed)).sqrt();
        for location in homes() {
            let count = cells.get(&(location, item)).copied().unwrap_or(0);
            let z = if deviation > 0.0 { (count as f64 - expected) / deviation } else { 0.0 };
            biases.extend((count > 0 || expected >= 1.0).then_some(Bias { location, item, count, expected, z }));
        }
    }
    biases
        .sort_unstable_by(|a, b| b.z.abs().total_cmp(&a.z.abs()).then((a.location, a.item).cmp(&(b.location, b.item))));
    biases
}
