//! Tightening the relaxation at the root of the tree, in rounds of cuts.

use std::sync::Arc;

use super::cuts::separate;
use super::simplex::Simplex;
use crate::lists::Lists;
use crate::prepare::Presolved;
use crate::task::Task;

/// Cutting ends after so many rounds, or after so many in a row that each close less than this
/// share of the gap to the cutoff.
const MOST_ROUNDS: u32 = 100;
const MOST_STALLS: u32 = 3;
const LEAST_GAIN: f64 = 0.01;
/// The most cuts in a round.
const MOST_CUTS: usize = 100;
/// Cuts slow every later iteration, so they may have only so many times the entries of the items.
const MOST_GROWTH: usize = 2;

/// The relaxation of a problem.
pub(super) fn relax(problem: &Presolved, task: &Task) -> Simplex {
    let ranges =
        Vec::from_iter(problem.times.iter().map(|&(least, most)| (least.into(), most.into())));
    let cost = |&cost: &i128| if task.has_costs() { cost as f64 } else { 0.0 };
    let costs = Vec::from_iter(problem.costs.iter().map(cost));
    Simplex::new(problem.items.clone(), &ranges, &costs, task.settings.seed)
}

/// How far the rounds have come.
#[derive(Debug)]
pub(super) struct Rounds {
    /// The items and entries that the problem had before any cut.
    items: usize,
    entries: usize,
    rounds: u32,
    stalls: u32,
    objective: f64,
}

impl Rounds {
    pub(super) fn new(problem: &Presolved) -> Self {
        let (items, entries) = (problem.times.len(), problem.items.size());
        Self { items, entries, rounds: 0, stalls: 0, objective: f64::NEG_INFINITY }
    }

    /// Given the solved relaxation, drops the cuts that it has no use for, and adds new ones. Says
    /// whether there were any, so that another round is due.
    pub(super) fn next(
        &mut self,
        problem: &mut Arc<Presolved>,
        simplex: &mut Simplex,
        ceiling: f64,
        task: &Task,
    ) -> bool {
        let objective = simplex.objective();
        let gap = (ceiling - objective).min(1.0 + 0.1 * objective.abs());
        self.stalls =
            if objective - self.objective < LEAST_GAIN * gap { self.stalls + 1 } else { 0 };
        (self.objective, self.rounds) = (objective, self.rounds + 1);
        let is_due = self.rounds < MOST_ROUNDS && self.stalls < MOST_STALLS;
        let (cuts, work) =
            if is_due { separate(problem, &simplex.values) } else { (Vec::new(), 0) };
        simplex.work += work;
        if cuts.is_empty() && problem.times.len() == self.items {
            return false;
        }

        // A cut whose slack is basic plays no part in the solution, and the basis stays one without it.
        let first_slack = problem.items.len();
        let mut is_basic = vec![false; simplex.values.len()];
        simplex.basis().iter().for_each(|&basic| is_basic[basic as usize] = true);
        let (mut options, mut times) = (Lists::new(), Vec::new());
        let mut basis =
            Vec::from_iter((0..first_slack as u32).filter(|&option| is_basic[option as usize]));
        for (item, its_options) in problem.options.iter().enumerate() {
            if item < self.items || !is_basic[first_slack + item] {
                if is_basic[first_slack + item] {
                    basis.push((first_slack + times.len()) as u32);
                }
                options.push(its_options.iter().copied());
                times.push(problem.times[item]);
            }
        }
        let kept = times.len();
        for cut in cuts.into_iter().take(MOST_CUTS) {
            if options.size() + cut.options.len() <= (1 + MOST_GROWTH) * self.entries {
                basis.push((first_slack + times.len()) as u32);
                options.push(cut.options);
                times.push(cut.times);
            }
        }
        let has_new = times.len() > kept;
        let items = options.transposed(first_slack);
        *problem = Arc::new(Presolved { items, options, times, ..Presolved::clone(problem) });
        let (iterations, work) = (simplex.iterations, simplex.work);
        *simplex = relax(problem, task);
        simplex.set_basis(&basis);
        (simplex.iterations, simplex.work) = (iterations, work + 2 * simplex.work);
        has_new
    }
}
