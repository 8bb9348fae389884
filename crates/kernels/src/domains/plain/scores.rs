//! Where to guess: in a cell that has few values and has often had a part in a failure.
//!
//! This is the dom/wdeg rule of Boussemart, Hemery, Lecoutre and Sais, with old failures fading.
//! Favouring the cells that may hold the value that fails most is an idea of the Interactive
//! Sudoku Solver's. The constants were found by trial, and none of them is critical.

use super::board::{CELLS, Domains};
use super::groups::SIZE;

/// A failure counts so much more than the one before it.
const GROWTH: f32 = 1.0001;
/// A rule's cells share so many times the blame of the cell that was guessed.
const RULE_BLAME: f32 = 5.0;
/// A cell's score is divided by this power of its number of values.
const POWER: f32 = 1.7;
/// It is multiplied by this if the cell may hold the value that fails most.
const WORST_VALUE_BONUS: f32 = 1.5;

#[derive(Debug)]
pub(super) struct Scores {
    cells: [f32; CELLS],
    values: [f32; SIZE],
    /// The blame for the next failure. Raising it is the same as lowering every score.
    blame: f32,
    /// By number of values. It is 0 for a cell that is settled.
    factors: [f32; SIZE + 1],
}

impl Scores {
    pub(super) fn new() -> Self {
        let factor = |count| if count < 2 { 0.0 } else { (count as f32).powf(-POWER) };
        Self {
            cells: [1.0; CELLS],
            values: [0.0; SIZE],
            blame: 1.0,
            factors: std::array::from_fn(factor),
        }
    }

    /// Records that the `guessed` cell made the rule with these cells fail.
    pub(super) fn blame_cells(&mut self, guessed: u8, rule: &[u8]) {
        self.cells[usize::from(guessed)] += self.blame;
        for &cell in rule {
            self.cells[usize::from(cell)] += self.blame * RULE_BLAME / rule.len() as f32;
        }
        self.blame *= GROWTH;
        if self.blame > 1e20 {
            // No cell's score may fall to 0, or it would pass for settled.
            let scores = self.cells.iter_mut().chain(&mut self.values);
            scores.for_each(|score| *score = (*score / 1e17).max(1.0));
            self.blame /= 1e17;
        }
    }

    /// Records that a guess of this value, as a set of one, was wrong.
    pub(super) fn blame_value(&mut self, value: u16) {
        self.values[value.ilog2() as usize] += self.blame;
    }

    /// The cell in which to guess, unless all are settled.
    pub(super) fn best_cell(&self, domains: &Domains) -> Option<u8> {
        let worst = (0..SIZE).rev().max_by(|&a, &b| self.values[a].total_cmp(&self.values[b]))?;
        let (mut best, mut highest) = (None, 0.0);
        for (cell, (domain, score)) in (0..).zip(domains.iter().zip(self.cells)) {
            let bonus = [1.0, WORST_VALUE_BONUS][usize::from(domain >> worst & 1)];
            let merit = score * bonus * self.factors[domain.count_ones() as usize];
            if merit > highest {
                (best, highest) = (Some(cell), merit);
            }
        }
        best
    }
}
