//! A guess at how likely each option is to be in a solution, by belief propagation.
//!
//! Each item tells each of its options how much it needs that option: the inverse of what its
//! other options have to offer. On a tree, repeating this gives exact odds. A Sudoku's matrix is
//! full of short cycles, around which the messages would feed on themselves, so each is softened
//! by a part of the option's own offer.

use std::array::from_fn;

use crate::tuning::{BELIEF_ROUNDS, SOFTNESS};

/// For each option, a probability. `options` lists each one's four items, of so many in all.
pub(crate) fn beliefs(options: &[[u32; 4]], items: usize) -> impl Iterator<Item = f32> {
    // By option, what its items tell it. By item, the sum of what its options offer.
    let mut messages = vec![[1.0f32; 4]; options.len()];
    let (mut totals, mut next) = (vec![0.0; items], vec![0.0; items]);
    options.as_flattened().iter().for_each(|&item| totals[item as usize] += 1.0);
    for _ in 0..BELIEF_ROUNDS {
        for (items, heard) in options.iter().zip(&mut messages) {
            let (total, offer) = (items.map(|item| totals[item as usize]), offers(*heard));
            // The geometric mean with the old message damps oscillation.
            *heard = from_fn(|at| {
                (heard[at] / (total[at] - (1.0 - SOFTNESS) * offer[at])).sqrt().clamp(1e-6, 1e6)
            });
            items
                .iter()
                .zip(offers(*heard))
                .for_each(|(&item, offer)| next[item as usize] += offer);
        }
        std::mem::swap(&mut totals, &mut next);
        next.fill(0.0);
    }
    let odds = messages.into_iter().map(|heard| heard.iter().product::<f32>());
    odds.map(|odds| odds / (1.0 + (1.0 - SOFTNESS) * odds))
}

/// What an option offers to each item: the product of what the other three tell it.
#[inline(always)]
fn offers([a, b, c, d]: [f32; 4]) -> [f32; 4] {
    [b * (c * d), a * (c * d), d * (a * b), c * (a * b)]
}
