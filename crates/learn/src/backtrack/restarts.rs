//! Backtracking with restarts and weights.
//!
//! Plain backtracking can spend for ever under one early mistake. Starting again, with other
//! random choices, cuts that short (Gomes, Selman and Kautz, 1998). Each item also has a *weight*,
//! which grows when the search fails at it. The search branches where there are fewest options
//! for the weight, so each run begins with what the earlier ones found hard (Boussemart, Hemery,
//! Lecoutre and Sais, 2004). The runs grow longer, so in the end one is complete.
//!
//! For the cheapest it tries options in the order of their costs after tax, and refuses those that
//! it can no longer afford.

use std::sync::Arc;

use quadrille_dlx::{Limits, Matrix, OptionId, Stop};
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::engine::{Engine, Rationale};
use crate::linear::Budget;
use crate::prepare::{Assignment, Presolved};
use crate::searcher::{Searcher, Turn};
use crate::task::Task;

/// The failures of the first run, and the factor by which each run is longer than the last.
const FIRST_RUN: f64 = 30.0;
const GROWTH: f64 = 1.1;
/// For the cheapest, most of the work is the last run, which proves that nothing is cheaper.
const GROWTH_WITH_COSTS: f64 = 2.0;
/// At a restart, each weight keeps this share of what it has above 1.
const WEIGHT_KEPT: f32 = 0.9;
/// With so many solutions it stops restarting, and so never gives one twice from then on.
const MOST_RESTARTED: u64 = 4;

/// A choice on the path.
#[derive(Clone, Copy, Debug)]
struct Decision {
    option: u32,
    chosen: bool,
    /// How things stood before it.
    trail: usize,
    spending: Spending,
}

/// How much of the budget a path has used.
#[derive(Clone, Copy, Debug, Default)]
struct Spending {
    spent: u64,
    /// How much of the trail has been paid for.
    paid: usize,
    /// How many of the budget's dearest terms have been ruled out.
    ruled_out: usize,
}

#[derive(Debug)]
pub(crate) struct Restarts {
    problem: Arc<Presolved>,
    assignment: Assignment,
    path: Vec<Decision>,
    /// The items that need to be covered, and the weight of every item.
    needy: Vec<u32>,
    weights: Vec<f32>,
    random: Xoshiro256PlusPlus,
    budget: Option<Budget>,
    spending: Spending,
    /// Whether the path is a dead end, or a solution that has been given.
    must_turn_back: bool,
    run_length: f64,
    failures: f64,
    solutions: u64,
    steps: u64,
    scanned: u64,
}

impl Restarts {
    pub(crate) fn new(problem: Arc<Presolved>, task: &Task) -> Self {
        let items = 0..problem.times.len() as u32;
        Self {
            assignment: Assignment::new(&problem),
            path: Vec::new(),
            needy: items.filter(|&item| problem.times[item as usize].0 > 0).collect(),
            weights: vec![1.0; problem.times.len()],
            random: Xoshiro256PlusPlus::seed_from_u64(task.settings.seed),
            budget: None,
            spending: Spending::default(),
            must_turn_back: false,
            run_length: FIRST_RUN,
            failures: 0.0,
            solutions: 0,
            steps: 0,
            scanned: 0,
            problem,
        }
    }

    /// Draws all consequences of the path, and says whether it is still sound and affordable.
    fn propagate(&mut self) -> bool {
        loop {
            if let Err(broken) = self.assignment.propagate(&self.problem) {
                self.weights[broken.0 as usize] += 1.0;
                return false;
            }
            let Some(budget) = &self.budget else { return true };
            let (assignment, spending) = (&mut self.assignment, &mut self.spending);
            for &option in &assignment.trail[spending.paid..] {
                let price = budget.price(option, assignment.values[option as usize] == Some(true));
                spending.spent = spending.spent.saturating_add(price);
            }
            spending.paid = assignment.trail.len();
            let Some(left) = budget.allowance.and_then(|all| all.checked_sub(spending.spent))
            else {
                return false;
            };
            for term in
                budget.terms[spending.ruled_out..].iter().take_while(|term| term.price > left)
            {
                spending.ruled_out += 1;
                if assignment.is_open(term.option) {
                    assignment.set(&self.problem, term.option, !term.chosen);
                }
            }
            if spending.paid == assignment.trail.len() {
                return true;
            }
        }
    }

    /// The next option to decide, and whether to choose it first. `None` at a solution.
    fn decide(&mut self) -> Option<(u32, bool)> {
        let (mut best, mut least) = (None, f32::INFINITY);
        for &item in &self.needy {
            let standing = self.assignment.items[item as usize];
            let branches = (standing.spare + 1) as f32;
            if standing.need() > 0 && branches < least * self.weights[item as usize] {
                (best, least) = (Some(item), branches / self.weights[item as usize]);
            }
        }
        self.scanned += self.needy.len() as u64;
        let Some(item) = best else {
            // Every need is met, so the options that are still open are free to add.
            self.scanned += self.assignment.values.len() as u64;
            let option = self.assignment.open().next()?;
            let is_gain = self.budget.as_ref().is_some_and(|it| it.price(option, false) > 0);
            return Some((option, is_gain));
        };
        let options = self.problem.options[item as usize].iter().copied();
        self.scanned += options.len() as u64;
        let rank = |&option: &u32| {
            let net = self.budget.as_ref().map_or(0, |budget| budget.net(option));
            (net, self.random.next_u32())
        };
        Some((options.filter(|&option| self.assignment.is_open(option)).min_by_key(rank)?, true))
    }

    /// Takes back the decisions from this `depth` on, and returns the first of them.
    fn undo(&mut self, depth: usize) -> Option<Decision> {
        let decision = *self.path.get(depth)?;
        self.path.truncate(depth);
        self.assignment.undo(&self.problem, decision.trail);
        self.spending = decision.spending;
        Some(decision)
    }

    fn restart(&mut self, growth: f64) {
        self.undo(0);
        self.weights.iter_mut().for_each(|weight| *weight = 1.0 + (*weight - 1.0) * WEIGHT_KEPT);
        (self.failures, self.run_length) = (0.0, self.run_length * growth);
    }

    /// Adopts a lower cutoff or better taxes. The path stays, and its cost is worked out afresh.
    fn revise_budget(&mut self, task: &Task) {
        if !task.has_costs() || self.budget.as_ref().is_some_and(|budget| budget.is_current(task)) {
            return;
        }
        self.scanned += 20 * self.assignment.values.len() as u64;
        self.budget = Some(Budget::new(&self.problem, task));
        self.spending = Spending::default();
        self.path.iter_mut().for_each(|decision| decision.spending = Spending::default());
    }
}

impl Searcher for Restarts {
    fn advance(&mut self, _: &Matrix, task: &mut Task, limits: &Limits) -> Result<Turn, Stop> {
        self.revise_budget(task);
        for _ in 0..limits.max_steps() {
            if self.steps.is_multiple_of(64) {
                limits.check(0)?;
            }
            self.steps += 1;
            if std::mem::take(&mut self.must_turn_back) || !self.propagate() {
                self.failures += 1.0;
                let Some(last) = self.undo(self.path.len().wrapping_sub(1)) else {
                    return Ok(Turn::Exhausted);
                };
                self.assignment.set(&self.problem, last.option, !last.chosen);
            } else if self.failures >= self.run_length && task.has_costs() {
                self.restart(GROWTH_WITH_COSTS);
            } else if self.failures >= self.run_length && self.solutions < MOST_RESTARTED {
                self.restart(GROWTH);
            } else if let Some((option, chosen)) = self.decide() {
                let trail = self.assignment.trail.len();
                self.path.push(Decision { option, chosen, trail, spending: self.spending });
                self.assignment.set(&self.problem, option, chosen);
            } else {
                self.solutions += 1;
                self.must_turn_back = true;
                return Ok(Turn::Solution);
            }
        }
        Ok(Turn::Paused)
    }

    fn solution(&self) -> Vec<OptionId> {
        self.problem.expand(&Vec::from_iter(self.assignment.chosen()))
    }

    fn identity(&self) -> (Engine, Rationale) {
        (Engine::Restarts, Rationale::Outran)
    }

    fn steps(&self) -> u64 {
        self.steps
    }

    fn work(&self) -> u64 {
        3 * self.assignment.visits + 2 * self.scanned + 30 * self.steps
    }
}
