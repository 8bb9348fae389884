//! Sharing the work between proving and walking, and between threads.
//!
//! Work goes in *rounds* of counted ticks. Workers meet only between rounds, and in a fixed
//! order, so the result never depends on which thread ran faster.

use crate::formula::Formula;
use crate::prover::{Found, Prover};
use crate::residue::Residue;
use crate::tuning::{
    FIRST_ROUND, HEAD_START, HOPELESS_GLUE, LEAST_WALK, LONGEST_ROUND, MOST_WALK, MOST_WORKERS,
    WALK_PATIENCE,
};
use crate::walk::Walk;

#[derive(Debug)]
struct Worker {
    prover: Prover,
    walk: Option<Walk>,
}

#[derive(Debug)]
pub(crate) struct Team {
    pub(crate) residue: Residue,
    workers: Vec<Worker>,
    threads: usize,
    seed: u64,
    /// Whether the walks and the other threads have been started.
    reinforced: bool,
    /// A walk knows nothing of excluded solutions, so walks stop at the second.
    first_solution: Option<Vec<u32>>,
    walking: bool,
    /// The ticks that the first worker has spent.
    pub(crate) ticks: u64,
}

impl Team {
    pub(crate) fn new(residue: Residue, threads: usize, seed: u64) -> Self {
        let prover = Prover::new(Formula::new(&residue).into(), seed);
        let workers = vec![Worker { prover, walk: None }];
        Self {
            residue,
            workers,
            threads,
            seed,
            reinforced: false,
            first_solution: None,
            walking: true,
            ticks: 0,
        }
    }

    pub(crate) fn is_exhausted(&self) -> bool {
        self.workers.iter().any(|worker| worker.prover.exhausted)
    }

    /// Works for one round, and returns a new solution if it finds one.
    pub(crate) fn round(&mut self) -> Option<Found> {
        if !self.reinforced && self.ticks >= HEAD_START {
            self.reinforce();
        }
        let ticks = (self.ticks / 4).clamp(FIRST_ROUND, LONGEST_ROUND);
        let walk_ticks = (ticks as f64 * self.walk_share()) as u64;
        let (residue, known) = (&self.residue, self.first_solution.as_ref());
        let work = |worker: &mut Worker| {
            let walked = worker.walk.as_mut().and_then(|walk| walk.run(residue, walk_ticks));
            let found = walked.filter(|options| Some(options) != known).map(Found::new);
            found.or_else(|| worker.prover.run(ticks - walk_ticks))
        };
        let (first, others) = self.workers.split_first_mut()?;
        let before = first.prover.ticks();
        let found = std::thread::scope(|scope| {
            let threads: Vec<_> =
                others.iter_mut().map(|other| scope.spawn(|| work(other))).collect();
            let mine = work(first);
            let join = |thread: std::thread::ScopedJoinHandle<'_, _>| {
                thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            };
            mine.or_else(|| threads.into_iter().find_map(join))
        });
        self.ticks += 1 + walk_ticks + first.prover.ticks() - before;
        self.exchange_clauses();
        found
    }

    /// Rules out a solution for every worker.
    pub(crate) fn exclude(&mut self, found: &Found) {
        self.walking &= self.first_solution.replace(found.options.clone()).is_none();
        for worker in &mut self.workers {
            worker.prover.exclude(found);
            worker.walk.take_if(|_| !self.walking);
        }
    }

    /// Brings in what costs too much to set up for an easy problem.
    fn reinforce(&mut self) {
        self.reinforced = true;
        let first = &mut self.workers[0];
        first.walk = if self.walking { Walk::new(&self.residue, self.seed) } else { None };
        let others = (1..self.threads.min(MOST_WORKERS) as u64).map(|number| {
            let seed = self.seed ^ (number << 48);
            Worker {
                prover: first.prover.fork(seed),
                walk: first.walk.as_ref().map(|w| w.fork(seed)),
            }
        });
        let others: Vec<Worker> = others.collect();
        self.workers.extend(others);
    }

    /// A walk that is going to succeed on a small problem does so early, while a proof takes as
    /// long as it takes. On a large problem the walk is the only real hope.
    fn walk_share(&self) -> f64 {
        let Worker { prover, walk } = &self.workers[0];
        if walk.is_none() || prover.is_anchored() {
            0.0
        } else if prover.mean_glue() > HOPELESS_GLUE {
            MOST_WALK
        } else {
            (0.5 * WALK_PATIENCE / self.ticks as f64).clamp(LEAST_WALK, 0.5)
        }
    }

    fn exchange_clauses(&mut self) {
        for sender in 0..self.workers.len() {
            let outbox = self.workers[sender].prover.outbox.as_mut().map(std::mem::take);
            for (clause, glue) in outbox.into_iter().flatten() {
                let others = self.workers.iter_mut().enumerate().filter(|&(at, _)| at != sender);
                others.for_each(|(_, other)| other.prover.add(&clause, glue));
            }
        }
    }
}
