//! Seeded random numbers that stay the same on every platform and in every release.
//!
//! Users rely on a seed giving the same result again. So the generator is a published algorithm,
//! and ranges and shuffles are implemented here: the `rand` crate may change its own between
//! versions.

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng as _, SeedableRng};

/// A stream of random numbers.
#[derive(Clone, Debug)]
pub struct Rng(SplitMix64);

impl Rng {
    /// Creates stream number `index` of `seed`. Giving each item its own stream keeps the results
    /// independent of how the items are divided among threads.
    pub fn new(seed: u64, index: u64) -> Rng {
        let scramble = |value| SplitMix64::seed_from_u64(value).next_u64();
        Rng(SplitMix64::seed_from_u64(scramble(scramble(seed).wrapping_add(index))))
    }

    /// Returns a number from 0 to `bound - 1`, uniform to within `bound` parts in 2^64.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.0.next_u64()) * bound as u128) >> 64) as usize
    }

    /// Puts `items` in a uniformly random order.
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
    fn every_order_is_about_as_likely() {
        let mut counts = std::collections::HashMap::new();
        for index in 0..6000 {
            let mut items = [0, 1, 2];
            Rng::new(1, index).shuffle(&mut items);
            *counts.entry(items).or_insert(0) += 1;
        }
        assert_eq!(counts.len(), 6);
        assert!(counts.values().all(|count| (880..1120).contains(count)), "{counts:?}");
    }
}
