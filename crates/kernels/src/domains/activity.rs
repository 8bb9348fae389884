//! What to decide next: the value that has had most to do with recent conflicts (VSIDS), for each
//! value that its variable has left.

use super::trail::{Literal, Trail, bits, is_fixed};

/// How much more each conflict counts than the last. There are few variables, so old conflicts fade
/// slowly.
const GROWTH: f32 = 1.0005;

#[derive(Debug, Default)]
pub(super) struct Activity {
    /// By variable and value.
    scores: Vec<Vec<f32>>,
    /// By variable: its highest score, which spares a look at most of them.
    peaks: Vec<f32>,
    bump: f32,
}

impl Activity {
    pub(super) fn new(trail: &Trail) -> Self {
        let scores = trail.roots.iter().map(|root| vec![1.0; root.ilog2() as usize + 1]).collect();
        Self { scores, peaks: vec![1.0; trail.roots.len()], bump: 1e3 }
    }

    /// Takes note of the literals of one conflict. Each shares its credit among the values that it
    /// names: those in its set or those outside, whichever are fewer.
    pub(super) fn record(&mut self, literals: impl Iterator<Item = Literal>, trail: &Trail) {
        for Literal { variable, set } in literals {
            let outside = trail.roots[variable] & !set;
            let named = if outside.count_ones() > set.count_ones() { set } else { outside };
            for bit in bits(named) {
                self.scores[variable][bit] += self.bump / named.count_ones() as f32;
                self.peaks[variable] = self.peaks[variable].max(self.scores[variable][bit]);
            }
        }
        self.bump *= GROWTH;
        if self.bump > 1e20 {
            let all = self.scores.iter_mut().flatten().chain(&mut self.peaks);
            all.for_each(|score| *score = (*score / 1e17).max(1.0));
            self.bump /= 1e17;
        }
    }

    /// `None` if every variable has its value.
    pub(super) fn choose(&self, trail: &Trail) -> Option<Literal> {
        let (mut best, mut highest) = (None, 0.0);
        for (variable, (&domain, &peak)) in trail.domains.iter().zip(&self.peaks).enumerate() {
            if is_fixed(domain) || peak <= 2.0 * highest {
                continue;
            }
            let count = domain.count_ones() as f32;
            for bit in bits(domain) {
                let score = self.scores[variable][bit] / count;
                if score > highest {
                    (best, highest) = (Some(Literal { variable, set: 1 << bit }), score);
                }
            }
        }
        best
    }
}
