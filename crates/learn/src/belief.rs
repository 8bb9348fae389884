//! A guess at how likely each option is to be in a solution, by belief propagation.
//!
//! Each item tells each of its options how much it needs that option: the inverse of what its
//! other options have to offer. On a tree, repeating this gives exact odds. A Sudoku's matrix is
//! full of short cycles, around which the messages would feed on themselves, so each is softened
//! by a part of the option's own offer.

use crate::residue::Residue;
use crate::tuning::{BELIEF_ROUNDS, SOFTNESS};

/// For each option, a probability. `items` lists each option's four items.
pub(crate) fn beliefs(residue: &Residue, items: &[[u32; 4]]) -> Vec<f32> {
    let mut messages = vec![[1.0f32; 4]; items.len()];
    let mut offers = Vec::new();
    for _ in 0..BELIEF_ROUNDS {
        for (item, options) in (0..).zip(residue.options.iter()) {
            offers.clear();
            offers.extend(options.iter().map(|&option| {
                let (items, heard) = (items[option as usize], messages[option as usize]);
                let slot = items.iter().position(|&other| other == item).unwrap_or_default();
                (slot, heard[(slot + 1) % 4] * heard[(slot + 2) % 4] * heard[(slot + 3) % 4])
            }));
            let total: f32 = offers.iter().map(|(_, offer)| offer).sum();
            for (&option, &(slot, offer)) in options.iter().zip(&offers) {
                let message = &mut messages[option as usize][slot];
                // The geometric mean with the old message damps oscillation.
                *message = (*message / (total - (1.0 - SOFTNESS) * offer)).sqrt().clamp(1e-6, 1e6);
            }
        }
    }
    let odds = messages.iter().map(|heard| heard.iter().product::<f32>());
    odds.map(|odds| odds / (1.0 + (1.0 - SOFTNESS) * odds)).collect()
}
