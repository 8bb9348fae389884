//! Conflict-driven clause learning.
//!
//! Backtracking forgets why it failed, and on a large matrix it fails for one reason a million
//! times over. Here each failure leaves a clause that prevents it.
//!
//! | Module | Job |
//! |---|---|
//! | `formula` | states the problem as groups of variables, with exactly one true in each |
//! | `propagate` | draws consequences, from `groups`, `sums` and learned `clauses`, onto the `trail` |
//! | `prover` | the learning loop: decide by `cube` and `vsids`, propagate, and `analyse` |
//! | `guide` | steers a second prover to where `belief` says that a solution is likely |
//! | `walk` | a local search on the same beliefs, which finds solutions but proves nothing |
//! | `portfolio` | shares the time between the three, and between threads |
//! | `drat` | writes down what is learned, as a proof |
//! | `tuning` | every tunable |

mod analyse;
mod belief;
mod clauses;
mod cube;
mod drat;
mod formula;
mod groups;
mod guide;
mod portfolio;
mod propagate;
mod prover;
mod queue;
mod sums;
mod trail;
mod tuning;
mod vsids;
mod walk;

use std::sync::Arc;

use quadrille_dlx::{Limits, Matrix, OptionId, Outcome, Stop};

pub(crate) use self::drat::Numbering;
use self::formula::Literal;
use self::portfolio::Portfolio;
use self::prover::Found;
use self::tuning::{TICK_TIME, TICKS_PER_STEP};
use crate::cnf::addable_options;
use crate::engine::{Engine, Rationale};
use crate::linear::Budget;
use crate::prepare::Presolved;
use crate::searcher::{Searcher, Turn};
use crate::task::Task;

/// A search by clause learning. Its memory is bounded, apart from a clause for each solution.
#[derive(Debug)]
pub(crate) struct Learner {
    portfolio: Portfolio,
    budget: Option<Budget>,
    solution: Vec<OptionId>,
    /// The work of setting up, and of changing the budget.
    work: u64,
}

impl Learner {
    /// With a `numbering`, it writes down all that it derives.
    pub(crate) fn new(
        problem: Arc<Presolved>,
        task: &Task,
        numbering: Option<Numbering<'_>>,
    ) -> Self {
        let work = 60 * problem.items.size() as u64;
        let mut portfolio = Portfolio::new(problem, task.settings.threads, task.settings.seed);
        if let Some(numbering) = numbering {
            portfolio.begin_proof(numbering);
        }
        Self { portfolio, budget: None, solution: Vec::new(), work }
    }

    /// The lines of the proof since the last call.
    pub(crate) fn take_proof(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.portfolio.proof)
    }

    /// Searches until the next solution, the end, or a limit. Limits are checked every few
    /// milliseconds, so one on steps can be passed by a little.
    pub(crate) fn search(&mut self, limits: &Limits) -> Outcome {
        let start = self.steps();
        while !self.portfolio.is_exhausted() {
            if let Err(stop) = limits.check(self.steps() - start) {
                return Outcome::Paused(stop);
            }
            if let Some(found) = self.portfolio.round() {
                self.portfolio.exclude(&found);
                self.solution = self.portfolio.presolved.expand(&found.options);
                return Outcome::Solution;
            }
        }
        Outcome::Exhausted
    }
}

impl Searcher for Learner {
    fn advance(&mut self, _: &Matrix, task: &mut Task, limits: &Limits) -> Result<Turn, Stop> {
        if task.cutoff.is_some()
            && self.budget.as_ref().is_none_or(|budget| !budget.is_current(task))
        {
            let budget = Budget::new(&self.portfolio.presolved, task);
            self.portfolio.set_budget(&budget);
            self.work += 100 * budget.terms.len() as u64;
            self.budget = Some(budget);
        }
        Turn::after(self.search(limits))
    }

    fn solution(&self) -> Vec<OptionId> {
        self.solution.clone()
    }

    fn identity(&self) -> (Engine, Rationale) {
        (Engine::Learn, Rationale::Outran)
    }

    /// The work done on one thread, in steps of about the size of dancing links'.
    fn steps(&self) -> u64 {
        self.portfolio.ticks / TICKS_PER_STEP
    }

    fn work(&self) -> u64 {
        self.work + self.portfolio.ticks * TICK_TIME
    }

    /// The next solution is often close to this one, so that is where it looks first.
    fn hear(&mut self, matrix: &Matrix, solution: &[OptionId]) {
        let problem = &self.portfolio.presolved;
        let mut found = Found::new(problem.shrink(solution));
        let absent = problem.shrink(&addable_options(matrix, solution));
        found.key.extend(absent.into_iter().map(|option| Literal::new(option as usize, false)));
        self.portfolio.exclude(&found);
    }
}
