//! Every clock of some sizes, in dictionary order. A clock's place in its size is its values less the least
//! one, read as the digits of a number: at size 4, place 5 is 0101 in base 2, the clock `1 2 1 2`.

use std::ops::Range;

use super::classes::{Classifier, skip_rotations};
use crate::batch::{Draw, Draws, Generate, Layout};
use crate::clock::engine::search::lanes::MAX_ROW;
use crate::clock::generate::{Values, rows};
use crate::clock::{Clock, Generator, LAYOUT};
use crate::error::{Error, Result};
use crate::{Size, Sizes};

#[derive(Clone)]
pub(super) struct All {
    /// Each size with the indices of its clocks.
    sizes: Vec<(usize, Range<u64>)>,
    pub values: Values,
}

impl All {
    /// Each size has passed [`Generate::check`].
    pub fn new(sizes: &Sizes, values: Values) -> Result<Self> {
        let mut all = Self { sizes: Vec::new(), values };
        for size in sizes.iter().map(|size| size.width) {
            let end =
                (values.count(size) as u64).checked_pow(size as u32).and_then(|clocks| clocks.checked_add(all.total()));
            let refusal = || {
                Error::new(format!(
                    "‹size› {size}: too many clocks to list, which is possible up to 19, or further with fewer ‹values›"
                ))
            };
            all.sizes.push((size, all.total()..end.ok_or_else(refusal)?));
        }
        Ok(all)
    }

    pub fn sizes(&self) -> impl Iterator<Item = usize> {
        self.sizes.iter().map(|&(size, _)| size)
    }

    pub fn total(&self) -> u64 {
        self.sizes.last().map_or(0, |(_, indices)| indices.end)
    }

    /// The clock at `index`, and the index at which its size ends.
    fn clock(&self, index: u64) -> (Clock, u64) {
        let (size, indices) = &self.sizes[self.sizes.partition_point(|(_, indices)| indices.end <= index)];
        let (base, mut place, mut values) = (self.values.count(*size) as u64, index - indices.start, vec![0; *size]);
        for value in values.iter_mut().rev() {
            (*value, place) = (self.values.least + (place % base) as u32, place / base);
        }
        (Clock(values), indices.end)
    }

    /// Visits the clocks at `indices`, or only those that are the least of their classes, until `visit` fails.
    pub fn each<E>(
        &self,
        mut indices: Range<u64>,
        distinct: bool,
        mut visit: impl FnMut(&Clock) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut classifier = Classifier::default();
        while !indices.is_empty() {
            let (mut clock, end) = self.clock(indices.start);
            let (last, most) = (self.clock(end.min(indices.end) - 1).0, self.values.most.min(clock.size() as u32 / 2));
            loop {
                let is_kept = !distinct || (skip_rotations(&mut clock.0) && classifier.is_least(&clock.0));
                let order = clock.0.cmp(&last.0);
                if is_kept && order.is_le() {
                    visit(&clock)?;
                }
                let Some(at) = clock.0.iter().rposition(|&value| order.is_lt() && value < most) else { break };
                clock.0[at] += 1;
                clock.0[at + 1..].fill(self.values.least);
            }
            indices.start = end;
        }
        Ok(())
    }
}

/// This generator takes a corpus of one size and [`All::total`] clocks, and uses only its indices.
impl Generate for All {
    type Puzzle = Clock;

    fn layout(&self) -> Layout {
        LAYOUT
    }

    fn check(&self, size: Size) -> Result<()> {
        Generator::default().check(size)
    }

    fn draw(&self, draw: Draw) -> Result<Clock> {
        Ok(self.clock(draw.index).0)
    }

    fn write_batch(&self, draws: Draws<'_>, out: &mut Vec<u8>) -> Result<()> {
        let mut values = Vec::new();
        for (_, run) in draws.runs(rows::MOST_IN_A_RUN) {
            match self.pack_batch(run, &mut values) {
                true => rows::write(values.len() / run.stride.count() as usize, &mut values, out),
                false => run.stride.indices().for_each(|index| rows::write_line(self.clock(index).0.values(), out)),
            }
        }
        Ok(())
    }

    /// Counting up is much quicker than dividing out each index.
    fn pack_batch(&self, Draws { stride, .. }: Draws<'_>, rows: &mut Vec<u8>) -> bool {
        let ((first, end), count) = (self.clock(stride.bounds().start), stride.count() as usize);
        let (size, least) = (first.size(), u64::from(self.values.least));
        if size > MAX_ROW || stride.bounds().start + (count as u64 - 1) * stride.step() >= end {
            return false;
        }
        let (base, mut row) =
            (self.values.count(size) as u64, Vec::from_iter(first.0.iter().map(|&value| value as u8)));
        rows.clear();
        for _ in 0..count {
            rows.extend_from_slice(&row);
            let mut carry = stride.step();
            for value in row.iter_mut().rev() {
                let digit = carry.saturating_add(u64::from(*value) - least);
                if digit < base {
                    *value = (least + digit) as u8;
                    break;
                }
                (*value, carry) = ((least + digit % base) as u8, digit / base);
            }
        }
        true
    }
}
