//! Conflict-driven clause learning: the search that can prove that no solution is left.
//!
//! Decide a literal and draw its consequences. On a conflict, learn a clause that would have
//! prevented it, and go back to the earliest level at which that clause has something to say.

use std::sync::Arc;

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::analyse::Analysis;
use super::clauses::PERMANENT;
use super::cube::{Cube, Replay};
use super::drat::Log;
use super::formula::{Formula, Literal};
use super::guide::Guide;
use super::propagate::Propagator;
use super::trail::{Conflict, Reason};
use super::tuning::{
    CLAUSES_KEPT, FIRST_REDUCE, GROWTH_ENDS, NEARBY_CONFLICTS, REDUCE_INTERVAL, SHARED_GLUE,
};
use super::vsids::Vsids;
use crate::linear::{Budget, Term};

/// A solution, and true literals that lead to no other.
#[derive(Clone, Debug)]
pub(crate) struct Found {
    pub(crate) options: Vec<u32>,
    pub(crate) key: Vec<Literal>,
}

impl Found {
    /// A solution that its own options identify. They do so if no solution is part of a larger one.
    pub(crate) fn new(options: Vec<u32>) -> Self {
        Self { key: options.iter().map(|&o| Literal::new(o as usize, true)).collect(), options }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Prover {
    state: Propagator,
    analysis: Analysis,
    vsids: Vsids,
    random: Xoshiro256PlusPlus,
    /// The *targets* are the options of the last solution, which are decided first until the
    /// conflict `targets_end`. The first `targets_held` of them are known to be true.
    targets: Vec<Literal>,
    targets_held: usize,
    targets_end: u64,
    pub(crate) cube: Cube,
    /// A guided prover has one, which chooses its cubes.
    guide: Option<Guide>,
    conflicts: u64,
    total_glue: u64,
    next_reduce: u64,
    /// Whether it has proved that no solution is left.
    pub(crate) exhausted: bool,
    /// If there are other threads: the clauses to pass to them, each with its glue.
    pub(crate) outbox: Option<Vec<(Vec<Literal>, u32)>>,
    /// The proof, if one is wanted, holds a copy of each clause that is stored or in the outbox.
    pub(crate) log: Log,
    logged_facts: usize,
}

impl Prover {
    pub(crate) fn new(formula: Arc<Formula>, seed: u64) -> Self {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        Self {
            analysis: Analysis::new(formula.seats.len()),
            vsids: random_vsids(&formula, &mut random),
            random,
            targets: Vec::new(),
            targets_held: 0,
            state: Propagator::new(formula),
            targets_end: 0,
            cube: Cube::new(),
            guide: None,
            conflicts: 0,
            total_glue: 0,
            next_reduce: FIRST_REDUCE,
            exhausted: false,
            outbox: None,
            log: Log::default(),
            logged_facts: 0,
        }
    }

    /// A prover that knows all that this one does, but will make other decisions.
    pub(crate) fn fork(&mut self, seed: u64) -> Self {
        self.backtrack(0);
        self.outbox.get_or_insert_default();
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let vsids = random_vsids(&self.state.groups.formula, &mut random);
        let mut fork = Self { vsids, random, ..self.clone() };
        fork.cube.is_idle = true;
        self.state.clauses.iter().for_each(|clause| fork.log.add(clause));
        fork
    }

    /// A prover that knows all that this one does, but looks only where a solution is
    /// likely. It shares nothing that it learns, and so has no part in a proof.
    pub(crate) fn guided(&self, guide: Guide, seed: u64) -> Self {
        let (random, log) = (Xoshiro256PlusPlus::seed_from_u64(seed), Log::default());
        let mut guided = Self { guide: Some(guide), random, log, outbox: None, ..self.clone() };
        guided.adopt(Cube::guided());
        guided
    }

    /// Searches for about so many ticks, or until it finds a solution or is exhausted. It stops
    /// only with its cube in force, so that it is known whether that is refuted.
    pub(crate) fn run(&mut self, ticks: u64) -> Option<Found> {
        let end = self.ticks() + ticks;
        while !self.exhausted {
            if let Err(conflict) = self.state.propagate() {
                self.learn(conflict);
            } else if !self.has_targets() && !self.cube.is_held() {
                self.replay_cube();
            } else if self.ticks() >= end {
                break;
            } else if self.has_targets() && self.conflicts >= self.targets_end {
                self.targets.clear();
                self.backtrack(0);
            } else if let Some(guide) = &mut self.guide
                && self.conflicts >= guide.run_ends
            {
                self.cube.shorten(guide.next_run(&mut self.random, self.conflicts));
                self.backtrack(0);
            } else if self.conflicts >= self.next_reduce {
                self.reduce();
            } else if self.cube.gives_up(self.conflicts) {
                self.backtrack(self.cube.level(&self.state.groups.trail));
            } else if let Some(literal) = self.next_decision() {
                self.state.groups.decide(literal);
            } else {
                return Some(self.solution());
            }
        }
        None
    }

    fn learn(&mut self, conflict: Conflict) {
        if self.state.groups.trail.level() == 0 {
            self.exhausted = true;
            return;
        }
        let glue = self.analysis.learn(&self.state, conflict);
        self.conflicts += 1;
        self.total_glue += u64::from(glue);
        self.state.ticks += 3 * self.analysis.involved.len() as u64;
        self.state.ticks += std::mem::take(&mut self.analysis.reads) / 4;
        self.vsids.bump(&self.analysis.involved);

        let second = self.analysis.clause.get(1);
        self.backtrack(second.map_or(0, |&literal| self.state.groups.trail.level_of(literal)));
        let clause = &self.analysis.clause;
        debug_assert!(clause[1..].iter().all(|&other| self.state.groups.trail.is_false(other)));
        self.log.add(clause);
        let reason = match clause.len() {
            1 => Reason::None,
            _ => Reason::Clause(self.state.clauses.add(clause, glue)),
        };
        self.state.groups.assign(clause[0], reason);
        if let Some(outbox) = self.outbox.as_mut().filter(|_| glue <= SHARED_GLUE) {
            self.log.add(clause);
            outbox.push((clause.clone(), glue));
        }
    }

    fn reduce(&mut self) {
        // The reasons under the cube are all that is left of the cubes refuted before it.
        self.backtrack(self.cube.level(&self.state.groups.trail));
        let trail = &self.state.groups.trail;
        for reason in &trail.reasons[trail.starts.first().copied().unwrap_or(trail.reasons.len())..]
        {
            if let Reason::Clause(clause) = *reason {
                self.state.clauses.protect(clause);
            }
        }
        self.backtrack(0);
        let scale = (self.conflicts.min(GROWTH_ENDS) as f64).sqrt();
        // The facts must outlast the clauses that led to them.
        let trail = &self.state.groups.trail;
        trail.literals[self.logged_facts..].iter().for_each(|&fact| self.log.add(&[fact]));
        self.logged_facts = trail.literals.len();
        debug_assert!(self.state.groups.agree_with_trail());
        self.state.clauses.reduce((CLAUSES_KEPT * scale) as usize, trail, &mut self.log);
        self.next_reduce = self.conflicts + (REDUCE_INTERVAL * scale) as u64;
    }

    fn replay_cube(&mut self) {
        match self.cube.replay(&self.state.groups.trail, self.conflicts) {
            Replay::Decide(literal) => self.state.groups.decide(literal),
            Replay::Report(literal) => {
                let refuted = self.state.groups.trail.decisions().chain([literal]);
                let clause: Vec<Literal> = refuted.rev().map(|literal| !literal).collect();
                self.log.add(&clause);
                self.add(&clause, 1);
                self.outbox.get_or_insert_default().push((clause, 1));
            }
            Replay::Done => {}
        }
    }

    /// The literal to decide, unless every option is assigned.
    fn next_decision(&mut self) -> Option<Literal> {
        let steered = match self.has_targets() {
            true => self.next_target(),
            false => {
                self.cube.grow(&mut self.state, &self.vsids, self.guide.as_mut(), self.conflicts)
            }
        };
        steered.or_else(|| self.vsids.choose(&self.state.groups))
    }

    /// Just after a solution, decisions repeat its options. That runs into the clause that rules
    /// it out, and so lets go of them from the last, searching ever further from it.
    fn next_target(&mut self) -> Option<Literal> {
        while let Some(&target) = self.targets.get(self.targets_held) {
            if self.state.groups.trail.is_open(target) {
                return Some(target);
            } else if self.state.groups.trail.is_false(target) {
                self.targets.truncate(self.targets_held);
            }
            self.targets_held += 1;
        }
        None
    }

    /// Drops its cube for this one.
    pub(crate) fn adopt(&mut self, cube: Cube) {
        self.backtrack(0);
        self.cube = cube;
    }

    fn backtrack(&mut self, level: u32) {
        self.state.backtrack(level);
        self.vsids.rewind();
        self.cube.rewind();
        self.guide.iter_mut().for_each(Guide::rewind);
        self.targets_held = 0;
    }

    fn solution(&self) -> Found {
        let trail = &self.state.groups.trail;
        debug_assert!(self.state.groups.agree_with_trail() && self.state.is_satisfied());
        let options = 0..self.state.groups.formula.options as u32;
        Found {
            options: options.filter(|&o| trail.is_true(Literal::new(o as usize, true))).collect(),
            key: trail.decisions().collect(),
        }
    }

    /// Rules out a solution, and looks for the next one close to it.
    pub(crate) fn exclude(&mut self, found: &Found) {
        self.add(&found.key.iter().rev().map(|&literal| !literal).collect::<Vec<_>>(), PERMANENT);
        self.targets = found.options.iter().map(|&o| Literal::new(o as usize, true)).collect();
        self.targets.sort_by_cached_key(|_| self.random.next_u32());
        self.targets_end = self.conflicts + NEARBY_CONFLICTS;
    }

    /// Takes in a clause from outside.
    pub(crate) fn add(&mut self, clause: &[Literal], glue: u32) {
        self.backtrack(0);
        let trail = &self.state.groups.trail;
        if !clause.iter().any(|&literal| trail.is_true(literal)) {
            let open: Vec<Literal> = clause.iter().copied().filter(|&l| trail.is_open(l)).collect();
            self.log.add(&open);
            match open[..] {
                [] => self.exhausted = true,
                [fact] => self.state.groups.assign(fact, Reason::None),
                _ => drop(self.state.clauses.add(&open, glue)),
            }
        }
    }

    /// Keeps to the solutions that this budget can pay for.
    pub(crate) fn set_budget(&mut self, budget: &Budget) {
        self.backtrack(0);
        let term =
            |term: &Term| (Literal::new(term.option as usize, term.chosen), term.price as i64);
        let bound = budget.allowance.map_or(-1, |allowance| allowance.min(1 << 62) as i64);
        self.exhausted = self.exhausted
            || self.state.propagate().is_err()
            || self
                .state
                .sums
                .set_budget(budget.terms.iter().map(term).collect(), bound, &mut self.state.groups)
                .is_err();
    }

    pub(crate) fn formula(&self) -> &Formula {
        &self.state.groups.formula
    }

    pub(crate) fn has_targets(&self) -> bool {
        !self.targets.is_empty()
    }

    pub(crate) fn ticks(&self) -> u64 {
        self.state.ticks
    }

    pub(crate) fn mean_glue(&self) -> f64 {
        self.total_glue as f64 / self.conflicts.max(1) as f64
    }
}

/// Activities so small that they only break ties.
fn random_vsids(formula: &Formula, random: &mut Xoshiro256PlusPlus) -> Vsids {
    let activity = formula.seats.iter().map(|_| 1e-3 + random.next_u32() as f32 * 1e-13);
    Vsids::new(activity.collect(), formula.options)
}
