//! Numbers in as few bytes as they need. A stress test may keep a histogram for each of 100,000 patterns, and a
//! tree map would take some 30 bytes a bin where this takes two.
//!
//! ```text
//! values 5, 7, 7, 300    bins (5, 1) (7, 2) (300, 1)    gaps and counts 5 1 2 2 293 1    bytes 05 01 02 02 A5 02 01
//! ```

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::batch::Histogram;

/// Appends `number` as LEB128: seven bits a byte, lowest first, with the top bit set in all but the last byte.
pub(super) fn push(bytes: &mut Vec<u8>, mut number: u64) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

/// Takes the first number off `bytes`.
pub(super) fn pop(bytes: &mut &[u8]) -> Option<u64> {
    let length = bytes.iter().position(|&byte| byte < 0x80)? + 1;
    Some(bytes.split_off(..length)?.iter().rfold(0, |number, &byte| number << 7 | u64::from(byte & 0x7F)))
}

/// An exact histogram, which is stored as a [`Histogram`] is.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct PackedHistogram(Box<[u8]>);

impl PackedHistogram {
    pub fn of(mut values: Vec<u64>) -> Self {
        values.sort_unstable();
        Self::of_bins(values.chunk_by(u64::eq).map(|run| (run[0], run.len() as u64)))
    }

    /// The values of `bins` ascend.
    fn of_bins(bins: impl IntoIterator<Item = (u64, u64)>) -> Self {
        let (mut bytes, mut last) = (Vec::new(), 0);
        for (value, times) in bins {
            push(&mut bytes, value - std::mem::replace(&mut last, value));
            push(&mut bytes, times);
        }
        Self(bytes.as_slice().into())
    }

    /// Each value with how often it occurred, lowest first.
    pub fn bins(&self) -> impl Iterator<Item = (u64, u64)> + Clone {
        let (mut bytes, mut value) = (&*self.0, 0);
        std::iter::from_fn(move || {
            value += pop(&mut bytes)?;
            Some((value, pop(&mut bytes)?))
        })
    }

    pub fn count(&self) -> u64 {
        self.bins().map(|(_, times)| times).sum()
    }

    pub fn join(&mut self, other: &Self) {
        let mut bins: Vec<_> = self.bins().chain(other.bins()).collect();
        // The stable sort merges two runs in one pass.
        bins.sort_by_key(|&(value, _)| value);
        *self =
            Self::of_bins(bins.chunk_by(|a, b| a.0 == b.0).map(|run| (run[0].0, run.iter().map(|bin| bin.1).sum())));
    }

    pub fn unpack(&self) -> Histogram {
        let mut histogram = Histogram::default();
        self.bins().for_each(|(value, times)| histogram.add_times(value, times));
        histogram
    }
}

impl Serialize for PackedHistogram {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.bins())
    }
}

impl<'de> Deserialize<'de> for PackedHistogram {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        // Within a flattened struct, serde does not turn keys into numbers.
        let mut bins = BTreeMap::new();
        for (value, times) in BTreeMap::<String, u64>::deserialize(deserializer)? {
            bins.insert(value.parse().map_err(de::Error::custom)?, times);
        }
        Ok(Self::of_bins(bins))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Rng;

    #[test]
    fn the_bytes_are_as_drawn() {
        assert_eq!(*PackedHistogram::of(vec![7, 300, 5, 7]).0, [5, 1, 2, 2, 0xA5, 2, 1]);
    }

    #[test]
    fn it_joins_and_is_stored_as_a_plain_histogram() {
        let (mut rng, mut packed, mut plain) = (Rng::new(1, 0), PackedHistogram::default(), Histogram::default());
        for _ in 0..40 {
            let values: Vec<u64> = (0..rng.below(300)).map(|_| rng.bits() >> rng.below(99).min(63)).collect();
            values.iter().for_each(|&value| plain.add(value));
            packed.join(&PackedHistogram::of(values));
        }
        let stored = serde_json::to_string(&plain).unwrap();
        assert_eq!(serde_json::to_string(&packed).unwrap(), stored);
        assert_eq!(serde_json::from_str::<PackedHistogram>(&stored).unwrap().unpack(), plain);
    }
}
