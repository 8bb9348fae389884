//! Solutions drawn at random, with each equally likely.
//!
//! The search meets the solutions in a fixed order. So it is enough to count them, draw a place in
//! that order, and search again as far as that place. Where the memo knows how many solutions a
//! branch holds, the second search passes over them all at once.

use super::number::Count;
use super::traversal::Traversal;
use crate::random::Random;
use crate::{Limits, OptionId, Outcome, Stop};

/// Draws solutions of a matrix that has been counted. See [`Census::sampler`](crate::Census::sampler).
#[derive(Debug)]
pub struct Sampler {
    traversal: Traversal,
    count: Count,
    random: Random,
}

impl Sampler {
    /// `traversal` has finished its count, on one thread and without symmetries.
    pub(super) fn new(traversal: Traversal, seed: u64) -> Self {
        Self { count: traversal.count(), traversal, random: Random(seed) }
    }

    /// So many independent samples, or none if there is no solution. However many they are, they
    /// take about as long as the count did, or less.
    pub fn draw(&mut self, samples: usize, limits: &Limits) -> Result<Vec<Vec<OptionId>>, Stop> {
        if self.count == 0 {
            return Ok(Vec::new());
        }
        let draw = |sample| (self.count.random_below(&mut self.random), sample);
        let mut places: Vec<(Count, usize)> = (0..samples).map(draw).collect();
        places.sort_unstable();

        let (mut drawn, start) = (vec![Vec::new(); samples], self.steps());
        self.traversal.rewind();
        for (mut place, sample) in places {
            // If a place was drawn twice, the search is still at that solution and need not move.
            if place.take(&self.traversal.count()) {
                self.traversal.skip(place);
                match self.traversal.advance(&limits.after(self.steps() - start)) {
                    Outcome::Paused(stop) => return Err(stop),
                    outcome => debug_assert_eq!(outcome, Outcome::Solution),
                }
            }
            drawn[sample] = self.traversal.solution().to_vec();
            drawn[sample].sort_unstable();
        }
        Ok(drawn)
    }

    /// The steps so far, with those of the count.
    pub fn steps(&self) -> u64 {
        self.traversal.steps()
    }
}
