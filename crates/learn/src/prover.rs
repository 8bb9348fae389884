//! Conflict-driven clause learning: the search that can prove that no solution is left.
//!
//! Decide a literal and draw its consequences. On a conflict, learn a clause that would have
//! prevented it, and go back to the earliest level at which that clause has something to say.

use std::sync::Arc;

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::analyse::Analysis;
use crate::clauses::PERMANENT;
use crate::formula::{Formula, Literal};
use crate::order::Order;
use crate::propagate::{Conflict, Propagator};
use crate::trail::Reason;
use crate::tuning::{
    ACTIVITY_DECAY, CLAUSES_KEPT, GROWTH_ENDS, NEARBY_CONFLICTS, REDUCE_INTERVAL, RESTART_INTERVAL,
    SHARED_GLUE,
};

/// A solution, and true literals that lead to no other.
#[derive(Clone, Debug)]
pub(crate) struct Found {
    pub(crate) options: Vec<u32>,
    pub(crate) key: Vec<Literal>,
}

impl Found {
    /// A solution that is its own key.
    pub(crate) fn new(options: Vec<u32>) -> Self {
        Self { key: options.iter().map(|&o| Literal::new(o as usize, true)).collect(), options }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Prover {
    state: Propagator,
    analysis: Analysis,
    order: Order,
    /// The last solution, by option, and the conflict until which decisions follow it.
    guide: Vec<bool>,
    guided_until: u64,
    conflicts: u64,
    total_glue: u64,
    next_restart: u64,
    next_reduce: u64,
    /// Whether it has proved that no solution is left.
    pub(crate) exhausted: bool,
    /// If there are other threads: the clauses to pass to them, each with its glue.
    pub(crate) outbox: Option<Vec<(Vec<Literal>, u32)>>,
}

impl Prover {
    pub(crate) fn new(formula: Arc<Formula>, seed: u64) -> Self {
        Self {
            analysis: Analysis::new(formula.variables),
            order: random_order(&formula, seed),
            guide: vec![false; formula.options],
            state: Propagator::new(formula),
            guided_until: 0,
            conflicts: 0,
            total_glue: 0,
            next_restart: RESTART_INTERVAL,
            next_reduce: RESTART_INTERVAL,
            exhausted: false,
            outbox: None,
        }
    }

    /// A prover that knows all that this one does, but will make other decisions.
    pub(crate) fn fork(&mut self, seed: u64) -> Self {
        self.backtrack(0);
        self.outbox.get_or_insert_default();
        Self { order: random_order(&self.state.formula, seed), ..self.clone() }
    }

    /// Searches for about so many ticks, or until it finds a solution or is exhausted.
    pub(crate) fn run(&mut self, ticks: u64) -> Option<Found> {
        let end = self.ticks() + ticks;
        while !self.exhausted {
            if let Err(conflict) = self.state.propagate() {
                self.learn(conflict);
            } else if self.ticks() >= end {
                break;
            } else if self.conflicts >= self.next_reduce {
                self.reduce();
            } else if self.conflicts >= self.next_restart {
                self.backtrack(0);
                self.next_restart = self.conflicts + RESTART_INTERVAL;
            } else if let Some(literal) = self.next_decision() {
                self.state.trail.decide(literal);
            } else {
                return Some(self.solution());
            }
        }
        None
    }

    fn learn(&mut self, conflict: Conflict) {
        if self.state.trail.level() == 0 {
            self.exhausted = true;
            return;
        }
        let glue = self.analysis.learn(&mut self.state, conflict);
        self.conflicts += 1;
        self.total_glue += u64::from(glue);
        self.state.ticks += 3 * self.analysis.involved.len() as u64;
        self.analysis.involved.iter().for_each(|&variable| self.order.bump(variable));
        self.order.decay(ACTIVITY_DECAY);

        let second = self.analysis.clause.get(1);
        self.backtrack(second.map_or(0, |&literal| self.state.trail.origin(literal).level));
        let clause = &self.analysis.clause;
        let reason = match clause.len() {
            1 => Reason::None,
            _ => Reason::Clause(self.state.clauses.add(clause, glue)),
        };
        self.state.trail.assign(clause[0], reason);
        if let Some(outbox) = self.outbox.as_mut().filter(|_| glue <= SHARED_GLUE) {
            outbox.push((clause.clone(), glue));
        }
    }

    fn reduce(&mut self) {
        self.backtrack(0);
        let scale = (self.conflicts.min(GROWTH_ENDS) as f64).sqrt();
        self.state.clauses.reduce((CLAUSES_KEPT * scale) as usize, &self.state.trail);
        self.next_reduce = self.conflicts + (REDUCE_INTERVAL * scale) as u64;
    }

    /// The most active open variable, set to true: choosing an option says far more than
    /// refusing it. Just after a solution, options are set as they were in that.
    fn next_decision(&mut self) -> Option<Literal> {
        loop {
            let variable = self.order.pop()?;
            let value = !self.is_guided() || self.guide.get(variable) == Some(&true);
            let literal = Literal::new(variable, value);
            if self.state.trail.is_open(literal) {
                return Some(literal);
            }
        }
    }

    fn backtrack(&mut self, level: u32) {
        self.state.backtrack(level, |literal| self.order.insert(literal.variable()));
    }

    fn solution(&self) -> Found {
        let trail = &self.state.trail;
        let options = 0..self.state.formula.options as u32;
        Found {
            options: options.filter(|&o| trail.is_true(Literal::new(o as usize, true))).collect(),
            key: trail.starts.iter().map(|&start| trail.literals[start]).collect(),
        }
    }

    /// Rules out a solution, and looks for the next one close to it.
    pub(crate) fn exclude(&mut self, found: &Found) {
        self.add(&found.key.iter().rev().map(|&literal| !literal).collect::<Vec<_>>(), PERMANENT);
        self.guide.fill(false);
        found.options.iter().for_each(|&option| self.guide[option as usize] = true);
        self.guided_until = self.conflicts + NEARBY_CONFLICTS;
    }

    /// Takes in a clause from outside.
    pub(crate) fn add(&mut self, clause: &[Literal], glue: u32) {
        self.backtrack(0);
        let trail = &mut self.state.trail;
        if !clause.iter().any(|&literal| trail.is_true(literal)) {
            let open: Vec<Literal> = clause.iter().copied().filter(|&l| trail.is_open(l)).collect();
            match open[..] {
                [] => self.exhausted = true,
                [fact] => trail.assign(fact, Reason::None),
                _ => drop(self.state.clauses.add(&open, glue)),
            }
        }
    }

    pub(crate) fn is_guided(&self) -> bool {
        self.conflicts < self.guided_until
    }

    pub(crate) fn ticks(&self) -> u64 {
        self.state.ticks
    }

    pub(crate) fn mean_glue(&self) -> f64 {
        self.total_glue as f64 / self.conflicts.max(1) as f64
    }
}

/// Activities so small that they only break ties.
fn random_order(formula: &Formula, seed: u64) -> Order {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    Order::new((0..formula.variables).map(|_| f64::from(random.next_u32()) * 1e-15).collect())
}
