//! Local search: the search that finds a solution where they are many but hard to reach.
//!
//! It keeps a *packing*: options that do not clash, though they leave some items uncovered. A
//! step picks an uncovered item, and looks at putting in each of its options and throwing out
//! those in the way. If the best such trade gains, it is made. If not, the item gains *weight*,
//! so that in time it will. Weights fade, and so the walk remembers only recent trouble.
//!
//! An option is worth a fixed amount, more if [`beliefs`] favours it, plus its items' weights.
//! A walk proves nothing when it fails.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::belief::beliefs;
use crate::residue::Residue;
use crate::tuning::{BASE_WORTH, BELIEF_WORTH, FADING, LEAST_GAIN};

/// What an option is worth: `fixed + weight / scale`.
#[derive(Clone, Copy, Debug, Default)]
struct Worth {
    fixed: f32,
    weight: f32,
}

#[derive(Clone, Copy, Debug)]
struct Item {
    /// The option that covers it or, if none does, the number of options.
    owner: u32,
    weight: f32,
}

#[derive(Clone, Debug)]
pub(crate) struct Walk {
    /// Each option's items.
    options: Vec<[u32; 4]>,
    /// By option, with a worthless one at the end. Only an uncovered item gains weight, so an
    /// option's `weight` stays right for as long as it is in the packing.
    worth: Vec<Worth>,
    items: Vec<Item>,
    uncovered: Vec<u32>,
    /// Each item's place in `uncovered`.
    place: Vec<u32>,
    /// What a unit of weight is stored as. Raising this fades every weight at once.
    scale: f32,
    random: Xoshiro256PlusPlus,
}

impl Walk {
    /// `None` unless every item is primary and every option has four, as in Sudoku.
    pub(crate) fn new(residue: &Residue, seed: u64) -> Option<Self> {
        let count =
            Some(residue.options.len()).filter(|&count| count > 0 && count == residue.primary)?;
        let options: Vec<[u32; 4]> =
            residue.items.iter().map(|items| items.try_into().ok()).collect::<Option<_>>()?;
        let fixed = |belief: f32| BASE_WORTH + BELIEF_WORTH * (belief + 1e-6).ln();
        let worth =
            beliefs(residue, &options).into_iter().map(|b| Worth { fixed: fixed(b), weight: 0.0 });
        Some(Self {
            worth: worth.chain([Worth::default()]).collect(),
            items: vec![Item { owner: options.len() as u32, weight: 0.0 }; count],
            uncovered: (0..count as u32).collect(),
            place: (0..count as u32).collect(),
            options,
            scale: 1.0,
            random: Xoshiro256PlusPlus::seed_from_u64(seed),
        })
    }

    /// A copy that will go its own way.
    pub(crate) fn fork(&self, seed: u64) -> Self {
        Self { random: Xoshiro256PlusPlus::seed_from_u64(seed), ..self.clone() }
    }

    /// Walks for about so many ticks, and returns a solution if it comes upon one.
    pub(crate) fn run(&mut self, residue: &Residue, ticks: u64) -> Option<Vec<u32>> {
        let mut spent = 0;
        while !self.uncovered.is_empty() {
            if spent >= ticks {
                return None;
            }
            let roll = u64::from(self.random.next_u32());
            let item = self.uncovered[((roll * self.uncovered.len() as u64) >> 32) as usize];
            let options = &residue.options[item as usize];
            spent += 2 + options.len() as u64 / 2;
            let (gain, option) = self.best_trade(options);
            if gain > LEAST_GAIN {
                self.trade(option);
            } else {
                self.items[item as usize].weight += self.scale;
            }
            self.scale *= 1.0 + FADING;
            if self.scale > 1e24 {
                self.rescale();
            }
        }
        let mut solution: Vec<u32> = self.items.iter().map(|item| item.owner).collect();
        solution.sort_unstable();
        solution.dedup();
        // Throw out one option and hold it cheaper, so that the walk goes on to something new.
        let hole = solution[self.random.next_u32() as usize % solution.len()];
        self.worth[hole as usize].fixed -= BELIEF_WORTH;
        self.evict(hole);
        Some(solution)
    }

    #[inline]
    fn best_trade(&self, options: &[u32]) -> (f32, u32) {
        let (none, unit) = (self.options.len() as u32, 1.0 / self.scale);
        let mut best = (f32::MIN, none);
        for &option in options {
            let [a, b, c, d] = self.options[option as usize].map(|item| self.items[item as usize]);
            // An option that is in the way twice is lost only once.
            let once =
                |owner: u32, again: bool| std::hint::select_unpredictable(again, none, owner);
            let losers = [
                a.owner,
                once(b.owner, b.owner == a.owner),
                once(c.owner, (c.owner == a.owner) | (c.owner == b.owner)),
                once(d.owner, (d.owner == a.owner) | (d.owner == b.owner) | (d.owner == c.owner)),
            ];
            let [p, q, r, s] = losers.map(|loser| self.worth[loser as usize]);
            let fixed =
                self.worth[option as usize].fixed - ((p.fixed + q.fixed) + (r.fixed + s.fixed));
            let won = (a.weight + b.weight) + (c.weight + d.weight);
            let gain = fixed + unit * (won - ((p.weight + q.weight) + (r.weight + s.weight)));
            best = std::hint::select_unpredictable(gain > best.0, (gain, option), best);
        }
        best
    }

    fn trade(&mut self, option: u32) {
        let mut weight = 0.0;
        for item in self.options[option as usize] {
            self.evict(self.items[item as usize].owner);
            let place = self.place[item as usize];
            self.place[self.uncovered[self.uncovered.len() - 1] as usize] = place;
            self.uncovered.swap_remove(place as usize);
            self.items[item as usize].owner = option;
            weight += self.items[item as usize].weight;
        }
        self.worth[option as usize].weight = weight;
    }

    #[inline]
    fn evict(&mut self, owner: u32) {
        let Some(&freed) = self.options.get(owner as usize) else { return };
        for item in freed {
            self.items[item as usize].owner = self.options.len() as u32;
            self.place[item as usize] = self.uncovered.len() as u32;
            self.uncovered.push(item);
        }
    }

    /// Brings `scale` back to 1. What has faded to almost nothing becomes nothing, since
    /// subnormal numbers are very slow.
    fn rescale(&mut self) {
        let weights = self.items.iter_mut().map(|item| &mut item.weight);
        for weight in weights.chain(self.worth.iter_mut().map(|worth| &mut worth.weight)) {
            *weight = if *weight < 1e18 { 0.0 } else { *weight / self.scale };
        }
        self.scale = 1.0;
    }
}
