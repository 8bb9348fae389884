//! Sharing the work between the prover, the guided prover and the local search, and between threads.
//!
//! Work goes in *rounds* of counted ticks. Workers meet only between rounds, and in a fixed
//! order, so the result never depends on which thread ran faster.

use std::sync::Arc;

use quadrille_dlx::on_threads;

use super::belief::Beliefs;
use super::drat::{Log, Numbering};
use super::formula::Formula;
use super::guide::Guide;
use super::prover::{Found, Prover};
use super::tuning::{
    EASY_GLUE, FIRST_ROUND, GUIDED_PATIENCE, GUIDED_START, HOPELESS_GLUE, HOPELESS_ITEMS,
    LEAST_BESIDE_WALK, LEAST_GUIDED, LONGEST_ROUND, MOST_GUIDED, MOST_WORKERS, THREADS_START,
    WALK_START,
};
use super::walk::Walk;
use crate::linear::Budget;
use crate::prepare::Presolved;

#[derive(Debug)]
struct Worker {
    prover: Prover,
    guided: Option<Prover>,
    walk: Option<Walk>,
}

#[derive(Debug)]
pub(crate) struct Portfolio {
    pub(crate) presolved: Arc<Presolved>,
    workers: Vec<Worker>,
    threads: usize,
    seed: u64,
    /// Whether the guided provers may yet be started. If they have been, the beliefs for each new one.
    guided_to_come: bool,
    beliefs: Option<Beliefs>,
    /// The solutions so far, up to two. A walk knows nothing of them, so walks stop at the second.
    solutions: Vec<Vec<u32>>,
    /// The ticks that the first worker has spent.
    pub(crate) ticks: u64,
    /// The lines of the proof that are not yet taken, in an order in which they can be checked.
    pub(crate) proof: Vec<u8>,
}

impl Portfolio {
    pub(crate) fn new(presolved: Arc<Presolved>, threads: usize, seed: u64) -> Self {
        let prover = Prover::new(Formula::new(&presolved).into(), seed);
        let workers = vec![Worker { prover, guided: None, walk: None }];
        Self {
            presolved,
            workers,
            threads,
            seed,
            guided_to_come: true,
            beliefs: None,
            solutions: Vec::new(),
            ticks: 0,
            proof: Vec::new(),
        }
    }

    pub(crate) fn begin_proof(&mut self, numbering: Numbering<'_>) {
        let prover = &mut self.workers[0].prover;
        prover.log = Log::begin(prover.formula(), &self.presolved.origin, numbering);
        self.collect_proof();
    }

    /// Within a round a worker relies on none of the others' new clauses, so their lines can come
    /// one worker after another.
    fn collect_proof(&mut self) {
        self.workers.iter_mut().for_each(|worker| self.proof.append(&mut worker.prover.log.text));
    }

    pub(crate) fn is_exhausted(&self) -> bool {
        self.workers.iter().any(|worker| worker.prover.exhausted)
    }

    /// Works for one round, and returns a new solution if it finds one.
    pub(crate) fn round(&mut self) -> Option<Found> {
        self.reinforce();
        let ticks = (self.ticks / 4).clamp(FIRST_ROUND, LONGEST_ROUND);
        let guided_ticks = (ticks as f64 * self.guided_share()) as u64;
        let kept_from_walk = (WALK_START as f64 / self.ticks as f64).clamp(LEAST_BESIDE_WALK, 1.0);
        let walk_share = if self.workers[0].walk.is_some() { 1.0 - kept_from_walk } else { 0.0 };
        let walk_ticks = (guided_ticks as f64 * walk_share) as u64;
        let work = |Worker { prover, guided, walk }: &mut Worker| {
            guided.take_if(|guided| guided.exhausted);
            let walked = walk.as_mut().and_then(|walk| walk.run(&self.presolved, walk_ticks));
            let options =
                walked.filter(|options| !self.solutions.contains(options)).or_else(|| {
                    // A guided prover's decisions would mean nothing to the checker of a proof.
                    let guided = guided.as_mut().filter(|_| guided_ticks > walk_ticks)?;
                    Some(guided.run(guided_ticks - walk_ticks)?.options)
                });
            options.map(Found::new).or_else(|| prover.run(ticks - guided_ticks))
        };
        let before = self.workers[0].prover.ticks();
        let found = on_threads(&mut self.workers, work).into_iter().flatten().next();
        self.ticks += 1 + guided_ticks + self.workers[0].prover.ticks() - before;
        self.collect_proof();
        self.divide();
        self.exchange_clauses();
        found
    }

    /// Rules out a solution for every worker.
    pub(crate) fn exclude(&mut self, found: &Found) {
        if self.solutions.len() < 2 {
            self.solutions.push(found.options.clone());
        }
        for worker in &mut self.workers {
            worker.walk.take_if(|_| self.solutions.len() == 2);
            worker.prover.exclude(found);
            worker.guided.iter_mut().for_each(|guided| guided.exclude(found));
        }
        self.collect_proof();
    }

    /// Keeps to the solutions that this budget can pay for. Beliefs know nothing of costs.
    pub(crate) fn set_budget(&mut self, budget: &Budget) {
        (self.guided_to_come, self.beliefs) = (false, None);
        for worker in &mut self.workers {
            (worker.guided, worker.walk) = (None, None);
            worker.prover.set_budget(budget);
        }
    }

    /// Brings in the guided provers, the walks and the other threads, each once it is worth what it
    /// costs to set up.
    fn reinforce(&mut self) {
        let Self { presolved, workers, seed, ticks, beliefs, .. } = self;
        let seed_of = |worker: usize| *seed ^ ((worker as u64) << 48);
        if self.guided_to_come
            && *ticks >= GUIDED_START
            && workers[0].prover.mean_glue() > EASY_GLUE
        {
            self.guided_to_come = false;
            *beliefs = Beliefs::new(presolved);
            for (number, Worker { prover, guided, .. }) in workers.iter_mut().enumerate() {
                *guided = beliefs
                    .clone()
                    .map(|beliefs| prover.guided(Guide::new(beliefs), seed_of(number)));
            }
        }
        while *ticks >= THREADS_START && workers.len() < self.threads.min(MOST_WORKERS) {
            let seed = seed_of(workers.len());
            let prover = workers[0].prover.fork(seed);
            let guided = beliefs.clone().map(|beliefs| prover.guided(Guide::new(beliefs), seed));
            workers.push(Worker { prover, guided, walk: None });
        }
        let walkers = workers.iter_mut().enumerate().filter(|(_, worker)| worker.walk.is_none());
        if let Some(beliefs) =
            beliefs.as_ref().filter(|_| *ticks >= WALK_START && self.solutions.len() < 2)
        {
            for (number, worker) in walkers {
                worker.walk = Some(Walk::new(presolved, beliefs.clone(), seed_of(number)));
            }
        }
    }

    /// A guided prover that is going to succeed on a small problem does so early, while a proof takes as
    /// long as it takes. On a large problem the guided prover is the only real hope.
    fn guided_share(&self) -> f64 {
        let Worker { prover, guided, .. } = &self.workers[0];
        if guided.is_none() || prover.has_targets() {
            0.0
        } else if self.presolved.exact > HOPELESS_ITEMS && prover.mean_glue() > HOPELESS_GLUE {
            MOST_GUIDED
        } else {
            (GUIDED_PATIENCE / self.ticks as f64).clamp(LEAST_GUIDED, MOST_GUIDED)
        }
    }

    /// Gives each idle prover the largest part that another has not yet begun.
    fn divide(&mut self) {
        let workers = &mut self.workers;
        if workers.iter().all(|worker| worker.prover.cube.is_idle) {
            workers[0].prover.cube.take_over();
        }
        for taker in 0..workers.len() {
            if workers[taker].prover.cube.is_idle
                && let Some(giver) = workers
                    .iter_mut()
                    .map(|worker| &mut worker.prover.cube)
                    .filter(|cube| cube.spare().is_some())
                    .min_by_key(|cube| cube.spare())
            {
                let part = giver.split();
                workers[taker].prover.adopt(part);
            }
        }
    }

    fn exchange_clauses(&mut self) {
        for sender in 0..self.workers.len() {
            let outbox = self.workers[sender].prover.outbox.as_mut().map(std::mem::take);
            for (clause, glue) in outbox.iter().flatten() {
                let others = self.workers.iter_mut().enumerate().filter(|&(at, _)| at != sender);
                others.for_each(|(_, other)| other.prover.add(clause, *glue));
            }
            self.collect_proof();
            let log = &mut self.workers[sender].prover.log;
            outbox.iter().flatten().for_each(|(clause, _)| log.delete(clause));
            self.collect_proof();
        }
    }
}
