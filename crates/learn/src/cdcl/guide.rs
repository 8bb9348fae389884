//! Cubes that are likely to hold a solution: decimation by belief propagation (Montanari,
//! Ricci-Tersenghi and Semerjian, 2007), with clause learning below it.
//!
//! Where solutions are rare, the way to one is to take the options that are likeliest, ask again
//! what is likely now, and so on. Well before the end that goes wrong, but by then so little is
//! left that clause learning settles it in a moment, and tries what is near. One *run* is so many
//! conflicts of that. The next keeps a random part of the cube, and biases the beliefs differently,
//! since the early choices may be the wrong ones.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::Rng;

use super::belief::Beliefs;
use super::formula::Literal;
use super::propagate::Propagator;
use super::tuning::{
    BATCH, BATCH_SCALE, BIAS, FIRST_ROUNDS, FRESH_RUNS, ROUNDS, RUN_CONFLICTS, SOFTNESS,
};

#[derive(Clone, Debug)]
pub(crate) struct Guide {
    beliefs: Beliefs,
    /// The options to decide before the beliefs are next updated, the likeliest last.
    favourites: Vec<Literal>,
    /// The rounds of the next update.
    rounds: usize,
    /// The conflict at which this run ends.
    pub(crate) run_ends: u64,
}

impl Guide {
    pub(crate) fn new(beliefs: Beliefs) -> Self {
        Self { beliefs, favourites: Vec::new(), rounds: FIRST_ROUNDS, run_ends: 0 }
    }

    /// Begins a run, and returns the share of the old cube to keep.
    pub(crate) fn next_run(&mut self, random: &mut Xoshiro256PlusPlus, conflicts: u64) -> f32 {
        let mut uniform = || random.next_u32() as f32 / u32::MAX as f32;
        let softness = SOFTNESS.0 + (SOFTNESS.1 - SOFTNESS.0) * uniform();
        self.beliefs.reset(softness, || 1.0 + BIAS * (2.0 * uniform() - 1.0));
        (self.rounds, self.run_ends) = (FIRST_ROUNDS, conflicts + RUN_CONFLICTS);
        ((uniform() - FRESH_RUNS) / (1.0 - FRESH_RUNS)).max(0.0)
    }

    /// To be called whenever variables become open again.
    pub(crate) fn rewind(&mut self) {
        self.favourites.clear();
    }

    /// The likeliest open option, if any is open.
    pub(crate) fn choose(&mut self, state: &mut Propagator) -> Option<Literal> {
        let trail = &state.groups.trail;
        let literal = |option: u32| Literal::new(option as usize, true);
        self.favourites.retain(|&favourite| trail.is_open(favourite));
        if self.favourites.is_empty() {
            let options = 0..self.beliefs.chances.len() as u32;
            let mut open = Vec::from_iter(options.filter(|&option| trail.is_open(literal(option))));
            let rounds = std::mem::replace(&mut self.rounds, ROUNDS);
            self.beliefs.update(&open, rounds);
            state.ticks += ((rounds + 2) * open.len() / 3) as u64;

            // Positive floats sort in the same order as their bits do.
            let rank = |option: &u32| (!self.beliefs.chances[*option as usize].to_bits(), *option);
            let batch = BATCH.max((open.len() / BATCH_SCALE).pow(2));
            if batch < open.len() {
                open.select_nth_unstable_by_key(batch, rank);
                open.truncate(batch);
            }
            open.sort_unstable_by_key(rank);
            self.favourites.extend(open.into_iter().rev().map(literal));
        }
        self.favourites.pop()
    }
}
