//! The search: propagate, and then learn from a conflict, or else decide.

use std::ops::Range;

use super::activity::Activity;
use super::analyse::{Analyser, Lesson};
use super::compile::compile;
use super::model::Model;
use super::network::Network;
use super::trail::{Literal, Reason};

/// Each of the first so many solutions is ruled out by a clause, which leaves the search free to
/// restart. Later ones would fill the memory, so they are passed by backtracking.
const MOST_EXCLUDED: u64 = 16;

/// The conflicts between two restarts are a multiple of this.
const RESTART_UNIT: u64 = 100;

/// How many learned clauses are kept, at first and at most, and how many more after each reduction.
const LEARNED: Range<usize> = 1000..50_000;
const LEARNED_STEP: usize = 100;

/// A search for the solutions of a [`Model`]. The same model gives them in the same order.
#[derive(Debug)]
pub struct Learner<'a> {
    /// `None` once there are no more solutions.
    network: Option<Network<'a>>,
    analyser: Analyser,
    cells: usize,
    activity: Activity,
    /// The search stays at or above this level, for those below record what has been listed.
    floor: usize,
    solution: Vec<u8>,
    solutions: u64,
    steps: u64,
    conflicts: u64,
    restarts: u64,
    next_restart: u64,
    most_learned: usize,
}

impl<'a> Learner<'a> {
    /// Starts a search.
    pub fn new(model: &Model<'a>) -> Self {
        let network = compile(model).ok();
        let activity =
            network.as_ref().map(|network| Activity::new(&network.trail)).unwrap_or_default();
        Self {
            network,
            analyser: Analyser::default(),
            cells: model.domains.len(),
            activity,
            floor: 0,
            solution: Vec::new(),
            solutions: 0,
            steps: 0,
            conflicts: 0,
            restarts: 0,
            next_restart: RESTART_UNIT,
            most_learned: LEARNED.start,
        }
    }

    /// The values of the cells in the latest solution.
    pub fn solution(&self) -> &[u8] {
        &self.solution
    }

    /// The decisions and conflicts so far.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// About the nanoseconds that it has taken, while the search lasts.
    pub fn work(&self) -> u64 {
        self.network.as_ref().map_or(0, Network::work) + 4000 * self.conflicts
    }

    /// Searches until the next solution, and says whether there was one. Before each step it tells
    /// `check` the steps so far, and pauses if that gives an error.
    pub fn advance<E>(&mut self, check: impl Fn(u64) -> Result<(), E>) -> Result<bool, E> {
        let Some(mut network) = self.network.take() else { return Ok(false) };
        let mut outcome = None;
        let mut is_open = true;
        while is_open && outcome.is_none() {
            if let Err(stop) = check(self.steps) {
                outcome = Some(Err(stop));
                break;
            }
            self.steps += 1;
            if network.propagate().is_err() {
                is_open = self.learn(&mut network);
            } else if self.conflicts >= self.next_restart {
                self.restart(&mut network);
            } else if let Some(Literal { variable, set }) = self.activity.choose(&network.trail) {
                network.trail.starts.push(network.trail.events.len());
                assert(&mut network, Literal { variable, set }, Reason::Decision);
            } else {
                let values = network.trail.domains[..self.cells].iter();
                self.solution = values.map(|domain| domain.ilog2() as u8 + 1).collect();
                is_open = self.pass_solution(&mut network);
                outcome = Some(Ok(true));
            }
        }
        self.network = is_open.then_some(network);
        outcome.unwrap_or(Ok(false))
    }

    /// Learns from a conflict, and says whether anything is left to search.
    fn learn(&mut self, network: &mut Network) -> bool {
        self.conflicts += 1;
        let (level, glue) = match self.analyser.analyse(network, self.floor) {
            Lesson::Refuted(level) => return self.reverse(network, level),
            Lesson::Clause { level, glue } => (level, glue),
        };
        let Analyser { clause, cited, .. } = &self.analyser;
        self.activity.record(clause.iter().chain(cited).copied(), &network.trail);
        network.backtrack(level.max(self.floor));
        add_and_assert(network, &self.analyser.clause, glue);
        if network.clauses.learned > self.most_learned {
            network.clauses.reduce(&mut network.trail);
            self.most_learned = (self.most_learned + LEARNED_STEP).min(LEARNED.end);
        }
        true
    }

    /// Restarts, at intervals that follow Luby's sequence: 1, 1, 2, 1, 1, 2, 4, ...
    fn restart(&mut self, network: &mut Network) {
        self.restarts += 1;
        let mut term = self.restarts;
        while !(term + 1).is_power_of_two() {
            term -= (1 << term.ilog2()) - 1;
        }
        self.next_restart = self.conflicts + RESTART_UNIT * term.div_ceil(2);
        network.backtrack(self.floor);
    }

    /// Moves on from a solution, and says whether anything is left to search.
    fn pass_solution(&mut self, network: &mut Network) -> bool {
        self.solutions += 1;
        let level = network.trail.level();
        if self.solutions > MOST_EXCLUDED || level == 0 {
            return self.reverse(network, level);
        }
        let trail = &network.trail;
        let mut clause: Vec<Literal> = Vec::new();
        for event in trail.starts.iter().rev().map(|&start| trail.events[start]) {
            match clause.iter_mut().find(|literal| literal.variable == event.variable) {
                Some(literal) => literal.set |= event.removed,
                None => clause.push(Literal { variable: event.variable, set: event.removed }),
            }
        }
        network.backtrack(level - 1);
        add_and_assert(network, &clause, 0);
        true
    }

    /// Takes the other branch of the decision at `level`, for this one is done. Says whether
    /// there was such a decision.
    fn reverse(&mut self, network: &mut Network, level: usize) -> bool {
        let Some(below) = level.checked_sub(1) else { return false };
        let decision = network.trail.events[network.trail.starts[below]];
        network.backtrack(below);
        self.floor = below;
        assert(
            network,
            Literal { variable: decision.variable, set: decision.removed },
            Reason::Decision,
        );
        true
    }
}

/// Adds a clause whose literals are all false but the first, and makes that true.
fn add_and_assert(network: &mut Network, clause: &[Literal], glue: usize) {
    let reason = if clause.len() > 1 {
        network.clauses.add(clause, glue, &network.trail)
    } else {
        Reason::Decision
    };
    assert(network, clause[0], reason);
}

fn assert(network: &mut Network, Literal { variable, set }: Literal, reason: Reason) {
    network.trail.restrict(variable, set, reason).expect("the literal is not false");
}
