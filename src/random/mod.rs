//! Seeded random numbers. Every corpus depends on these streams, so they never change.

pub(crate) mod lanes;

use rand_xoshiro::rand_core::{Rng as _, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoshiro256PlusPlus};

/// The stream of one puzzle: a function of the seed and the puzzle's index alone.
///
/// ```
/// use puzzlemill::Rng;
/// assert_eq!(Rng::new(1, 2).below(6), 4);
/// ```
#[derive(Clone, Debug)]
pub struct Rng(Xoshiro256PlusPlus);

impl Rng {
    /// The stream of puzzle `index` under `seed`.
    #[inline]
    pub fn new(seed: u64, index: u64) -> Self {
        let mix = |value| SplitMix64::seed_from_u64(value).next_u64();
        Self(Xoshiro256PlusPlus::seed_from_u64(mix(mix(seed).wrapping_add(index))))
    }

    /// The next 64 bits.
    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number below `bound`, which is not 0, without bias (Lemire's method).
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        let bound = bound as u64;
        loop {
            let product = u128::from(self.bits()) * u128::from(bound);
            let low = product as u64;
            if low >= bound || low >= bound.wrapping_neg() % bound {
                return (product >> 64) as usize;
            }
        }
    }

    /// Makes every order equally likely.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shuffles_are_uniform() {
        let mut seen = std::collections::BTreeMap::new();
        for index in 0..24_000 {
            let mut items = [0, 1, 2, 3];
            Rng::new(1, index).shuffle(&mut items);
            *seen.entry(items).or_insert(0.0) += 1.0;
        }
        let chi_squared: f64 = seen.values().map(|n: &f64| (n - 1000.0).powi(2) / 1000.0).sum();
        assert_eq!(seen.len(), 24);
        assert!(chi_squared < 50.0, "{chi_squared} on 23 degrees of freedom");
    }
}
