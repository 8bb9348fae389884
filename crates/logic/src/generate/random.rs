//! Random choices that a seed fixes, on every machine.

use rand_xoshiro::rand_core::{Rng, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoshiro256PlusPlus};

use crate::bits::{count, first, rest};

pub(crate) struct Random(Xoshiro256PlusPlus);

impl Random {
    /// Each puzzle has a stream of its own, so that puzzles can be made in any order. The seed is
    /// scrambled first, or neighbouring seeds would share streams.
    pub(crate) fn new(seed: u64, index: u64) -> Self {
        let base = SplitMix64::seed_from_u64(seed).next_u64();
        Self(Xoshiro256PlusPlus::seed_from_u64(base.wrapping_add(index)))
    }

    /// A stream of its own for a part of the work.
    pub(crate) fn fork(&mut self) -> Self {
        self.fork_for(0)
    }

    /// The same, but another one for each purpose.
    pub(crate) fn fork_for(&mut self, purpose: u64) -> Self {
        Self::new(self.0.next_u64(), purpose)
    }

    /// A number below `bound`. For bounds as small as ours the bias is under 2⁻⁵⁰.
    pub(crate) fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.0.next_u64()) * bound as u128) >> 64) as usize
    }

    /// The place of one of these weights, each as likely as it is heavy.
    pub(crate) fn weighted(&mut self, weights: impl Iterator<Item = f64> + Clone) -> usize {
        let share = (self.0.next_u64() >> 11) as f64 / (1u64 << 53) as f64;
        let mut left = share * weights.clone().sum::<f64>();
        let reached = weights.take_while(|weight| {
            let is_reached = left >= 0.0;
            left -= weight;
            is_reached
        });
        reached.count() - 1
    }

    /// A member of a set that is not empty.
    pub(crate) fn member(&mut self, set: u64) -> usize {
        first((0..self.below(count(set))).fold(set, |set, _| rest(set)))
    }

    /// One of some items, unless there are none.
    pub(crate) fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.below(items.len())).copied()
    }

    /// The Fisher-Yates shuffle.
    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
