//! Local search: the search that finds a solution where they are many but hard to reach.
//!
//! It keeps a *packing*: options that do not clash, though they leave some items uncovered. A
//! step picks an uncovered item, and looks at putting in each of its options and throwing out
//! those in the way. If the best such trade gains, it is made. If not, the item gains *weight*,
//! so that in time it will. Weights fade, and so the walk remembers only recent trouble.
//!
//! An option is worth a fixed amount, more if [`Beliefs`] favour it, plus its items' weights.
//! A walk proves nothing when it fails.

use std::array::from_fn;
use std::hint::select_unpredictable;

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::belief::Beliefs;
use super::tuning::{
    BASE_WORTH, BELIEF_WORTH, COLDEST, COOLING_STEPS, FADING, HOTTEST, LEAST_GAIN, ROUNDS,
    WALK_SOFTNESS,
};
use crate::prepare::Presolved;

/// What an option is worth: `fixed + weight / scale`.
#[derive(Clone, Copy, Debug, Default)]
struct Worth {
    fixed: f32,
    weight: f32,
}

#[derive(Clone, Copy, Debug)]
struct Item {
    /// The option that covers it, or [`NOBODY`].
    owner: u32,
    weight: f32,
    /// What the owner is worth. Only an uncovered item gains weight, so this stays right.
    worth: Worth,
}

const NOBODY: u32 = u32::MAX;

#[derive(Clone, Debug)]
pub(crate) struct Walk {
    /// Each option's items.
    options: Vec<[u32; 4]>,
    /// The fixed part of each option's worth.
    fixed: Vec<f32>,
    items: Vec<Item>,
    uncovered: Vec<u32>,
    /// Each item's place in `uncovered`.
    place: Vec<u32>,
    /// What a unit of weight is stored as. Raising this fades every weight at once.
    scale: f32,
    /// The units of weight that an item gains at a time.
    heat: f32,
    random: Xoshiro256PlusPlus,
}

impl Walk {
    /// `beliefs` exist only if every item is primary and every option has four.
    pub(crate) fn new(presolved: &Presolved, mut beliefs: Beliefs, seed: u64) -> Self {
        let (count, all) = (presolved.exact, Vec::from_iter(0..presolved.items.len() as u32));
        beliefs.reset(WALK_SOFTNESS, || 1.0);
        (0..ROUNDS).for_each(|_| beliefs.update(&all, ROUNDS));
        let fixed = |chance: &f32| BASE_WORTH + BELIEF_WORTH * (chance + 1e-6).ln();
        Self {
            fixed: beliefs.chances.iter().map(fixed).collect(),
            items: vec![Item { owner: NOBODY, weight: 0.0, worth: Worth::default() }; count],
            uncovered: (0..count as u32).collect(),
            place: (0..count as u32).collect(),
            options: presolved.items.iter().map(|items| from_fn(|at| items[at])).collect(),
            scale: 1.0,
            heat: HOTTEST,
            random: Xoshiro256PlusPlus::seed_from_u64(seed),
        }
    }

    /// Walks for about so many ticks, and returns a solution if it comes upon one.
    pub(crate) fn run(&mut self, presolved: &Presolved, ticks: u64) -> Option<Vec<u32>> {
        let mut spent = 0;
        while !self.uncovered.is_empty() {
            if spent >= ticks {
                return None;
            }
            let roll = u64::from(self.random.next_u32());
            let item = self.uncovered[((roll * self.uncovered.len() as u64) >> 32) as usize];
            let options = &presolved.options[item as usize];
            spent += 2 + options.len() as u64 / 2;
            let (gain, option) = self.best_trade(options);
            if gain > LEAST_GAIN {
                self.trade(option);
            } else {
                self.items[item as usize].weight += self.heat * self.scale;
            }
            self.heat -= (HOTTEST - COLDEST) / COOLING_STEPS;
            self.scale *= 1.0 + FADING;
            if self.scale > 1e24 {
                self.rescale();
            }
        }
        let mut solution: Vec<u32> = self.items.iter().map(|item| item.owner).collect();
        solution.sort_unstable();
        solution.dedup();
        debug_assert_eq!(4 * solution.len(), self.items.len(), "the options clash");
        // Throw out one option and lower its worth, so that the walk goes on to something new.
        let hole = solution[self.random.next_u32() as usize % solution.len()];
        self.fixed[hole as usize] -= BELIEF_WORTH;
        self.evict(hole);
        Some(solution)
    }

    #[inline]
    fn best_trade(&self, options: &[u32]) -> (f32, u32) {
        let (mut best, unit) = ((f32::MIN, NOBODY), 1.0 / self.scale);
        for &option in options {
            let [a, b, c, d] = self.options[option as usize].map(|item| &self.items[item as usize]);
            // An option that is in the way twice is lost only once.
            let once = |item: &Item, again: bool| {
                *select_unpredictable(again, &Worth { fixed: 0.0, weight: 0.0 }, &item.worth)
            };
            let (p, q) = (a.worth, once(b, b.owner == a.owner));
            let r = once(c, (c.owner == a.owner) | (c.owner == b.owner));
            let s = once(d, (d.owner == a.owner) | (d.owner == b.owner) | (d.owner == c.owner));
            let fixed = self.fixed[option as usize] - ((p.fixed + q.fixed) + (r.fixed + s.fixed));
            let won = (a.weight + b.weight) + (c.weight + d.weight);
            let gain = fixed + unit * (won - ((p.weight + q.weight) + (r.weight + s.weight)));
            best = select_unpredictable(gain > best.0, (gain, option), best);
        }
        best
    }

    fn trade(&mut self, option: u32) {
        let items = self.options[option as usize];
        let weight = items.iter().map(|&item| self.items[item as usize].weight).sum();
        let worth = Worth { fixed: self.fixed[option as usize], weight };
        for item in items {
            self.evict(self.items[item as usize].owner);
            let place = self.place[item as usize];
            self.place[self.uncovered[self.uncovered.len() - 1] as usize] = place;
            self.uncovered.swap_remove(place as usize);
            let item = &mut self.items[item as usize];
            (item.owner, item.worth) = (option, worth);
        }
    }

    #[inline]
    fn evict(&mut self, owner: u32) {
        let Some(&freed) = self.options.get(owner as usize) else { return };
        for (item, place) in freed.into_iter().zip(self.uncovered.len() as u32..) {
            self.place[item as usize] = place;
            let item = &mut self.items[item as usize];
            (item.owner, item.worth) = (NOBODY, Worth::default());
        }
        self.uncovered.extend(freed);
    }

    /// Brings `scale` back to 1, and reheats if that is due. What has faded to almost nothing becomes nothing, since
    /// subnormal numbers are very slow.
    fn rescale(&mut self) {
        for weight in
            self.items.iter_mut().flat_map(|item| [&mut item.weight, &mut item.worth.weight])
        {
            *weight = if *weight < 1e18 { 0.0 } else { *weight / self.scale };
        }
        self.scale = 1.0;
        if self.heat < COLDEST {
            self.heat = HOTTEST;
        }
    }
}

#[cfg(test)]
mod tests {
    use quadrille_dlx::{ItemId, Matrix};

    use super::*;

    /// The walk starts only in searches that are too long for a test.
    #[test]
    fn the_walk_solves_a_sudoku_and_goes_on() {
        let mut matrix = Matrix::new(4 * 81, 0).unwrap();
        for (cell, value) in (0..729usize).map(|option| (option / 9, option % 9)) {
            // Each cell keeps the value of the plain pattern, and half the others.
            let is_planted = value == (cell / 9 % 3 * 3 + cell / 27 + cell) % 9;
            if !is_planted && (9 * cell + value).pow(2) % 101 > 50 {
                continue;
            }
            let units = [9 + cell / 9, 18 + cell % 9, 27 + cell / 27 * 3 + cell % 9 / 3];
            let [row, column, r#box] = units.map(|unit| 9 * unit + value);
            matrix.push(&[cell, row, column, r#box].map(ItemId::new)).unwrap();
        }
        let presolved = Presolved::new(&matrix).unwrap();
        let mut walk = Walk::new(&presolved, Beliefs::new(&presolved).unwrap(), 1);
        let found = Vec::from_iter((0..3).map(|_| walk.run(&presolved, 20_000_000).unwrap()));
        for solution in &found {
            let mut items = Vec::from_iter(
                solution.iter().flat_map(|&o| &presolved.items[o as usize]).copied(),
            );
            items.sort_unstable();
            assert!(items.into_iter().eq(0..presolved.exact as u32));
        }
        assert!(presolved.exact > 200);
    }
}
