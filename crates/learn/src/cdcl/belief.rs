//! A guess at how likely each option is to be in a solution, by belief propagation.
//!
//! Each item tells each of its options how much it needs that option: the inverse of what its
//! other options have to offer. On a tree, repeating this gives exact odds. A Sudoku's matrix is
//! full of short cycles, around which the messages would feed on themselves. The shortest come
//! from options that share two items, a value's box and its row or column. So an option's last
//! item is its *hub*, and options with the same hub and another item in common speak to that item
//! as one *bundle*. For the longer cycles, each message is softened by a part of its own echo.

use super::tuning::BELIEF_MEMORY;
use crate::prepare::Presolved;

#[derive(Clone, Copy, Debug)]
struct Bundle {
    item: u32,
    hub: u32,
}

/// The messages, which each update takes up where the last left them.
#[derive(Clone, Debug)]
pub(crate) struct Beliefs {
    /// By option, its three bundles.
    memberships: Vec<[u32; 3]>,
    bundles: Vec<Bundle>,
    /// By bundle, what it offers its item.
    offers: Vec<f32>,
    /// By option: a factor on its odds, and its probability over the last few updates.
    biases: Vec<f32>,
    pub(crate) chances: Vec<f32>,
    softness: f32,
    items: usize,
}

impl Beliefs {
    /// `None` unless there are items, all primary, and every option has four, as in Sudoku.
    pub(crate) fn new(presolved: &Presolved) -> Option<Self> {
        let (options, items) = (presolved.items.len(), presolved.options.len());
        if items == 0
            || items != presolved.exact
            || presolved.items.iter().any(|items| items.len() != 4)
        {
            return None;
        }
        let (mut memberships, mut bundles) = (vec![[0; 3]; options], Vec::<Bundle>::new());
        // The options of one hub come together, so only an item's latest bundle can be theirs.
        let mut latest = vec![usize::MAX; items];
        for (hub, option) in presolved.options.pairs() {
            let its_items = &presolved.items[option as usize];
            if its_items[3] != hub {
                continue;
            }
            for (&item, membership) in its_items.iter().zip(&mut memberships[option as usize]) {
                if bundles.get(latest[item as usize]).is_none_or(|bundle| bundle.hub != hub) {
                    latest[item as usize] = bundles.len();
                    bundles.push(Bundle { item, hub });
                }
                *membership = latest[item as usize] as u32;
            }
        }
        let (biases, chances) = (vec![1.0; options], vec![0.0; options]);
        Some(Self {
            memberships,
            offers: vec![1.0; bundles.len()],
            bundles,
            biases,
            chances,
            softness: 1.0,
            items,
        })
    }

    /// Starts the messages afresh, with this softness and a bias for each option.
    pub(crate) fn reset(&mut self, softness: f32, bias: impl FnMut() -> f32) {
        self.softness = softness;
        self.offers.fill(1.0);
        self.biases.fill_with(bias);
    }

    /// Sends every message among the `open` options for so many rounds, and revises their chances.
    pub(crate) fn update(&mut self, open: &[u32], rounds: usize) {
        // The bundles that take part are numbered afresh, so that the loops are dense.
        let (mut places, mut live) = (vec![usize::MAX; self.bundles.len()], Vec::new());
        let mut place = |bundle: u32| {
            if places[bundle as usize] == usize::MAX {
                places[bundle as usize] = live.len();
                live.push(bundle as usize);
            }
            places[bundle as usize]
        };
        let member =
            |&o: &u32| (self.memberships[o as usize].map(&mut place), self.biases[o as usize]);
        let options = Vec::from_iter(open.iter().map(member));
        let bundles = Vec::from_iter(live.iter().map(|&at| self.bundles[at]));
        let mut offers = Vec::from_iter(live.iter().map(|&at| self.offers[at]));

        // By bundle: its item's need of it, its weight, and the sum for its item or its hub.
        let [mut needs, mut weights, mut sums] = [(); 3].map(|()| vec![0.0f32; live.len()]);
        let mut totals = vec![0.0f32; self.items];
        let weight = |needs: &[f32], &([a, b, c], bias): &([usize; 3], f32)| {
            bias * needs[a] * needs[b] * needs[c]
        };
        let hub = |option: &([usize; 3], f32)| bundles[option.0[0]].hub as usize;
        // What the rest of a sum comes to, with the part of one's own that softens it.
        let hardness = 1.0 - self.softness;
        let others = |sum: f32, own: f32| sum - hardness * own;
        for _ in 0..rounds {
            totals.fill(0.0);
            bundles.iter().zip(&offers).for_each(|(b, offer)| totals[b.item as usize] += offer);
            sums.iter_mut().zip(&bundles).for_each(|(sum, b)| *sum = totals[b.item as usize]);
            for (need, (&sum, &offer)) in needs.iter_mut().zip(sums.iter().zip(&offers)) {
                *need = 1.0 / others(sum, offer);
            }

            totals.fill(0.0);
            weights.fill(0.0);
            for option in &options {
                let weight = weight(&needs, option);
                totals[hub(option)] += weight;
                option.0.iter().for_each(|&bundle| weights[bundle] += weight);
            }
            sums.iter_mut().zip(&bundles).for_each(|(sum, b)| *sum = totals[b.hub as usize]);
            let heard = needs.iter().zip(weights.iter().zip(&sums));
            for (offer, (need, (&weight, &sum))) in offers.iter_mut().zip(heard) {
                // The geometric mean with the old message damps oscillation.
                *offer = (*offer * weight / (need * others(sum, weight))).sqrt().clamp(1e-6, 1e6);
            }
        }

        live.iter().zip(offers).for_each(|(&at, offer)| self.offers[at] = offer);
        for (&number, option) in open.iter().zip(&options) {
            let chance = &mut self.chances[number as usize];
            let now = weight(&needs, option) / totals[hub(option)];
            *chance = BELIEF_MEMORY * *chance + (1.0 - BELIEF_MEMORY) * now;
            debug_assert!((0.0..=1.001).contains(chance));
        }
    }
}
