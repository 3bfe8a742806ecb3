//! Which puzzles of a corpus a run takes: a list of indices, and a shard.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result, ensure};
use crate::sort::sort_by;

/// A list such as `7,20-29`, kept sorted and without overlaps.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct IndexList(Vec<RangeInclusive<u64>>);

impl IndexList {
    pub(crate) fn indices(&self) -> impl Iterator<Item = u64> + use<> {
        self.0.clone().into_iter().flatten()
    }

    /// The indices from `first` to `last`, both included. It fails if they run backwards.
    pub fn range(first: u64, last: u64) -> Result<Self> {
        ensure!(first <= last, "the range {first}-{last} runs backwards");
        Ok(Self(vec![first..=last]))
    }
}

impl FromStr for IndexList {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let number = |part: &str| {
            part.trim()
                .parse::<u64>()
                .map_err(|_| Error::new(format!("`{part}` is no index: give a list like 7,20-29")))
        };
        let mut pairs = Vec::new();
        for part in text.split(',') {
            let (low, high) = part.split_once('-').or_else(|| part.split_once("..")).unwrap_or((part, part));
            let (low, high) = (number(low)?, number(high)?);
            ensure!(low <= high, "the range {part} runs backwards");
            pairs.push((low, high));
        }
        sort_by(&mut pairs, Ord::cmp);
        let mut ranges: Vec<RangeInclusive<u64>> = Vec::new();
        for (low, high) in pairs {
            match ranges.last_mut() {
                Some(last) if low <= *last.end() => *last = *last.start()..=high.max(*last.end()),
                _ => ranges.push(low..=high),
            }
        }
        Ok(Self(ranges))
    }
}

impl fmt::Display for IndexList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let spell = |range: &RangeInclusive<u64>| format!("{}-{}", range.start(), range.end());
        f.write_str(&self.0.iter().map(spell).collect::<Vec<_>>().join(","))
    }
}

/// Part K of N, written `K/N`. It takes every N-th puzzle, so the parts cost alike even if the corpus is sorted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    pub(crate) number: u64,
    pub(crate) of: u64,
}

impl Shard {
    /// Part `number`, from 0, of `of`. It fails unless `number` is below `of`.
    pub fn new(number: u32, of: u32) -> Result<Self> {
        ensure!(number < of, "give K/N with K from 0 to N-1, as in 0/8");
        Ok(Self { number: number.into(), of: of.into() })
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let parts = text.split_once('/').and_then(|(k, n)| Some((k.parse::<u32>().ok()?, n.parse::<u32>().ok()?)));
        let (number, of) = parts.unwrap_or_default();
        Self::new(number, of)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.of)
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Selection {
    pub list: Option<IndexList>,
    pub shard: Option<Shard>,
}

impl Selection {
    pub fn is_everything(&self) -> bool {
        self.list.is_none() && self.shard.is_none()
    }

    pub fn keeps(&self, index: u64) -> bool {
        let listed = |list: &IndexList| {
            list.0.get(list.0.partition_point(|range| *range.end() < index)).is_some_and(|range| range.contains(&index))
        };
        self.shard.is_none_or(|shard| index % shard.of == shard.number) && self.list.as_ref().is_none_or(listed)
    }

    /// The lowest index asked for.
    pub fn first(&self) -> u64 {
        self.list.as_ref().map_or(0, |list| *list.0[0].start())
    }

    /// The highest index asked for, if there is a list.
    pub fn last(&self) -> Option<u64> {
        self.list.as_ref().and_then(|list| list.0.last()).map(|range| *range.end())
    }

    /// The indices below `total` that are kept, without visiting the others.
    pub fn strides(&self, total: u64) -> Vec<Stride> {
        let Shard { number, of } = self.shard.unwrap_or(Shard { number: 0, of: 1 });
        let everything = [0..=u64::MAX];
        let ranges = self.list.as_ref().map_or(&everything[..], |list| &list.0);
        let stride = |range: &RangeInclusive<u64>| {
            let first = range.start().checked_add((number + of - range.start() % of) % of)?;
            let span = total.checked_sub(1)?.min(*range.end()).checked_sub(first)?;
            Some(Stride { first, step: of, count: span / of + 1 })
        };
        ranges.iter().filter_map(stride).collect()
    }
}

/// Evenly spaced indices.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stride {
    first: u64,
    step: u64,
    count: u64,
}

impl Stride {
    #[inline]
    pub fn new(first: u64, step: u64, count: u64) -> Self {
        Self { first, step, count }
    }

    #[inline]
    pub fn step(self) -> u64 {
        self.step
    }

    /// The range from the stride's first index to past its last. The stride must not be empty.
    pub fn bounds(self) -> std::ops::Range<u64> {
        self.first..self.first + (self.count - 1) * self.step + 1
    }

    pub fn count(self) -> u64 {
        self.count
    }

    #[inline]
    pub fn indices(self) -> impl Iterator<Item = u64> + Clone {
        (0..self.count).map(move |n| self.first + n * self.step)
    }

    /// Splits off up to `most` indices from the front.
    pub fn take(&mut self, most: u64) -> Option<Self> {
        let front = Self { count: most.min(self.count), ..*self };
        self.first = self.first.saturating_add(front.count.saturating_mul(self.step));
        self.count -= front.count;
        (front.count > 0).then_some(front)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn strides_hold_just_the_kept_indices() {
        for list in [None, Some("7,20-29,25-31,0"), Some("38-99,18446744073709551615")] {
            for shard in [None, Some("0/3"), Some("2/3"), Some("45/50")] {
                let selection =
                    Selection { list: list.map(|l| l.parse().unwrap()), shard: shard.map(|s| s.parse().unwrap()) };
                let found: Vec<u64> = selection.strides(40).into_iter().flat_map(Stride::indices).collect();
                assert_eq!(found, (0..40).filter(|&index| selection.keeps(index)).collect::<Vec<_>>());
            }
        }
    }

    #[test]
    fn lists_are_sorted_and_merged() {
        assert_eq!("9,2-5,4-7".parse(), Ok(IndexList(vec![2..=7, 9..=9])));
        assert!(["", "5-2", "a", "-1"].iter().all(|text| text.parse::<IndexList>().is_err()));
        assert!(["3/3", "0/0", "1", "-1/2"].iter().all(|text| text.parse::<Shard>().is_err()));
    }
}
