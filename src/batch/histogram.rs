//! An exact histogram: its quantiles are the same however the values were divided among threads and shards.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::part::Tally;

/// How often each value occurred.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Histogram(BTreeMap<u64, u64>);

impl Histogram {
    #[inline]
    pub(crate) fn add(&mut self, value: u64) {
        self.add_times(value, 1);
    }

    pub(crate) fn add_times(&mut self, value: u64, times: u64) {
        *self.0.entry(value).or_default() += times;
    }

    /// Each value with how often it was added, lowest first.
    pub fn bins(&self) -> impl Iterator<Item = (u64, u64)> {
        self.0.iter().map(|(&value, &times)| (value, times))
    }

    pub(crate) fn times(&self, value: u64) -> u64 {
        self.0.get(&value).copied().unwrap_or(0)
    }

    /// The values in all.
    pub fn count(&self) -> u64 {
        self.0.values().sum()
    }

    /// The lowest value.
    pub fn min(&self) -> Option<u64> {
        self.0.keys().next().copied()
    }

    /// The highest value.
    pub fn max(&self) -> Option<u64> {
        self.0.keys().next_back().copied()
    }

    /// The lowest value that `percent` of all are at or below.
    pub fn percentile(&self, percent: u8) -> Option<u64> {
        let rank = (u128::from(self.count()) * u128::from(percent)).div_ceil(100) as u64;
        let mut seen = 0;
        self.bins().find_map(|(value, times)| {
            seen += times;
            (seen >= rank).then_some(value)
        })
    }

    /// The mean, to three decimals.
    pub fn mean(&self) -> Option<f64> {
        let sum: u128 = self.bins().map(|(value, times)| u128::from(value) * u128::from(times)).sum();
        self.min().map(|_| (sum as f64 / self.count() as f64 * 1000.0).round() / 1000.0)
    }
}

impl Tally for Histogram {
    fn absorb(&mut self, other: Self) {
        other.bins().for_each(|(value, times)| self.add_times(value, times));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_of_a_known_sample() {
        let (mut low, mut high) = (Histogram::default(), Histogram::default());
        assert_eq!((low.percentile(50), low.mean()), (None, None));
        (1..=10).for_each(|value| low.add(value));
        (11..=20).for_each(|value| high.add(value));
        low.absorb(high);
        assert_eq!([low.min(), low.percentile(50), low.percentile(95), low.max()], [1, 10, 19, 20].map(Some));
        assert_eq!(low.mean(), Some(10.5));
    }
}
