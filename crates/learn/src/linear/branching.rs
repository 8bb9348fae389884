//! Which option to branch on, when the relaxation has chosen some in part.
//!
//! The best raises the bound in both branches. That is first tried out, with a few iterations of
//! the simplex method, and later foretold from the option's record: *reliability branching*
//! (Achterberg, Koch and Martin, 2005).

use super::simplex::{Simplex, Status};

/// An option's record is trusted once it has so many entries each way.
const RELIABLE: u32 = 2;
/// At one node so many options are tried out, each for so many iterations a branch.
const MOST_TRIALS: usize = 8;
const TRIAL_ITERATIONS: u64 = 20;

/// What the bound has gained, for each unit by which a branch moved an option.
#[derive(Clone, Copy, Debug, Default)]
struct Record {
    total: f64,
    entries: u32,
}

impl Record {
    fn mean(self) -> Option<f64> {
        (self.entries > 0).then(|| self.total / f64::from(self.entries))
    }
}

#[derive(Debug)]
pub(super) struct History {
    /// By option, for refusing it and for choosing it; and the same for all options together.
    records: Vec<[Record; 2]>,
    overall: [Record; 2],
}

impl History {
    pub(super) fn new(options: usize) -> Self {
        Self { records: vec![Default::default(); options], overall: Default::default() }
    }

    /// Notes what the bound gained when an option that had this `value` was chosen or refused.
    pub(super) fn note(&mut self, option: u32, chosen: bool, value: f64, gain: f64) {
        let (side, distance) = (usize::from(chosen), if chosen { 1.0 - value } else { value });
        for record in [&mut self.records[option as usize][side], &mut self.overall[side]] {
            record.total += gain.max(0.0) / distance.max(1e-3);
            record.entries += 1;
        }
    }

    /// The gains that are foretold for refusing an option, and for choosing it.
    fn forecast(&self, option: u32, value: f64) -> [f64; 2] {
        let rate =
            |side: usize| self.records[option as usize][side].mean().or(self.overall[side].mean());
        [rate(0).unwrap_or(1.0) * value, rate(1).unwrap_or(1.0) * (1.0 - value)]
    }

    /// The best of the `fractional` options. A branch whose objective passes `ceiling` is over.
    pub(super) fn choose(
        &mut self,
        simplex: &mut Simplex,
        fractional: &[u32],
        ceiling: f64,
    ) -> u32 {
        let objective = simplex.objective();
        let least = 1e-6 * (1.0 + objective.abs()).min(1e3);
        let score = |[down, up]: [f64; 2]| down.max(least) * up.max(least);
        let foretold =
            |&option: &u32| (score(self.forecast(option, simplex.values[option as usize])), option);
        let mut ranked = Vec::from_iter(fractional.iter().map(foretold));
        ranked.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));

        let mut best = (f64::NEG_INFINITY, fractional[0]);
        for (mut merit, option) in ranked.into_iter().take(MOST_TRIALS) {
            if self.records[option as usize].iter().any(|record| record.entries < RELIABLE) {
                let gains = [false, true]
                    .map(|chosen| self.try_out(simplex, (option, chosen), objective, ceiling));
                if gains.contains(&f64::INFINITY) {
                    return option;
                }
                merit = score(gains);
            }
            if merit > best.0 {
                best = (merit, option);
            }
        }
        best.1
    }

    /// What a branch gains in a few iterations, which is infinite if it is over.
    fn try_out(
        &mut self,
        simplex: &mut Simplex,
        (option, chosen): (u32, bool),
        objective: f64,
        ceiling: f64,
    ) -> f64 {
        let (mut trial, value) = (simplex.clone(), f64::from(u8::from(chosen)));
        trial.set_bounds(option as usize, (value, value));
        let status = trial.solve(TRIAL_ITERATIONS, ceiling);
        (simplex.iterations, simplex.work) =
            (trial.iterations, trial.work + 4 * trial.values.len() as u64);
        if matches!(status, Status::Infeasible(_)) {
            return f64::INFINITY;
        }
        let reached = trial.objective();
        self.note(option, chosen, simplex.values[option as usize], reached - objective);
        if reached > ceiling { f64::INFINITY } else { reached - objective }
    }
}
