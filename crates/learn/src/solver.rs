//! The one way in: any matrix and any job, on the engines that suit them.

use std::borrow::Cow;
use std::io::Write;
use std::ops::ControlFlow;
use std::sync::Arc;

use quadrille_dlx::{
    Count, Error, Estimate, ItemId, Limits, Matrix, OptionId, Outcome, Problem, Shard, Stop,
    Uniqueness,
};

use crate::engine::{Engine, Stats};
use crate::explain::{self, Demand, Explanation};
use crate::line_up;
use crate::proof::{self, ProofError, Statement};
use crate::run::{Progress, Run, Watcher};
use crate::sample::{self, Samples};
use crate::task::{Job, Settings};

/// Solutions with their costs, the best first.
pub type Ranked = Vec<(i128, Vec<OptionId>)>;

/// What was known when a limit ended a search for the cheapest or the dearest.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{stop}")]
#[non_exhaustive]
pub struct Unproved {
    /// The limit.
    pub stop: Stop,
    /// The best solutions so far. There may be none, and there may be better ones.
    pub best: Ranked,
    /// No solution is better than this.
    pub bound: i128,
}

/// Finds, lists, counts, samples or prices the solutions of a problem, or says why it has none.
///
/// The same problem and settings give the same solutions in the same order. A solution lists its
/// options in the order of the matrix. Every call but [`Solver::advance`] starts afresh.
#[derive(Debug)]
pub struct Solver<'a> {
    matrix: Cow<'a, Matrix>,
    settings: Settings,
    is_up_to_symmetry: bool,
    watcher: Option<Watcher>,
    required: Vec<OptionId>,
    forbidden: Vec<OptionId>,
    /// If there are assumptions, what they leave of the matrix.
    narrowed: Option<Problem<Option<ItemId>, OptionId>>,
    /// The listing that `advance` is in.
    listing: Option<Run>,
    solution: Vec<OptionId>,
    counted: Count,
    stats: Stats,
}

/// Setting up.
impl<'a> Solver<'a> {
    /// A solver on one thread, for a `&Problem`, a `&Matrix` or a `Matrix`.
    pub fn new(problem: impl Into<Cow<'a, Matrix>>) -> Self {
        Self {
            matrix: problem.into(),
            settings: Settings::default(),
            is_up_to_symmetry: false,
            watcher: None,
            required: Vec::new(),
            forbidden: Vec::new(),
            narrowed: None,
            listing: None,
            solution: Vec::new(),
            counted: Count::default(),
            stats: Stats::default(),
        }
    }

    /// Uses only this engine. Only dancing links takes a very large matrix, and only it and bit
    /// sets take shards.
    pub fn with_engine(mut self, engine: Engine) -> Result<Self, Error> {
        self.settings.engine = engine;
        self.checked()
    }

    /// Gives nearly all the time to backtracking or to clause learning, whichever suits the matrix.
    /// That is quicker where the other engines are known to be of no help, as on a Sudoku.
    #[must_use]
    pub fn focused(mut self) -> Self {
        self.settings.is_focused = true;
        self
    }

    /// Keeps to the solutions that hold every `required` option and no `forbidden` one, as well
    /// as to any earlier assumptions.
    pub fn with_assumptions(
        mut self,
        required: &[OptionId],
        forbidden: &[OptionId],
    ) -> Result<Self, Error> {
        self.required.extend(required);
        self.forbidden.extend(forbidden);
        if !self.required.is_empty() || !self.forbidden.is_empty() {
            self.narrowed = Some(self.matrix.assuming(&self.required, &self.forbidden)?);
        }
        self.checked()
    }

    /// Drops all assumptions.
    pub fn clear_assumptions(&mut self) {
        self.required.clear();
        self.forbidden.clear();
        (self.narrowed, self.listing) = (None, None);
    }

    /// Keeps to one shard of the solutions. Shards add up whatever their engines and threads. They
    /// are for listing and counting, and the other jobs refuse them.
    pub fn with_shard(mut self, shard: Shard) -> Result<Self, Error> {
        self.settings.shard = Some(shard);
        self.checked()
    }

    /// Lists and counts only one solution from each class of those that the problem's
    /// [symmetries](Matrix::symmetries) turn into each other. Every solution is still visited.
    #[must_use]
    pub fn up_to_symmetry(self) -> Self {
        Self { is_up_to_symmetry: true, listing: None, ..self }
    }

    /// Lets counting and clause learning use so many threads. Which solutions come first may depend
    /// on how many, and together they may take up to that many times the limit on steps.
    #[must_use]
    pub fn with_threads(mut self, threads: usize) -> Self {
        self.settings.threads = threads.max(1);
        self
    }

    /// Seeds the samples, and the engines' random choices, which change only the order of the
    /// solutions.
    #[must_use]
    pub fn with_seed(mut self, seed: u64) -> Self {
        self.settings.seed = seed;
        self
    }

    /// As [`Census::with_memory`](quadrille_dlx::Census::with_memory). It also bounds one class of
    /// solutions, for [`Solver::up_to_symmetry`].
    #[must_use]
    pub fn with_memory(mut self, bytes: usize) -> Self {
        self.settings.memory = bytes;
        self
    }

    /// Calls `report` from time to time while a search goes on.
    #[must_use]
    pub fn on_progress(mut self, report: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        self.watcher = Some(Watcher(Arc::new(report)));
        self
    }

    /// Makes sure that the engine takes the problem as it now is.
    fn checked(mut self) -> Result<Self, Error> {
        line_up::check(self.settings.engine, self.searched(), &self.settings)?;
        self.listing = None;
        Ok(self)
    }
}

/// The jobs.
impl Solver<'_> {
    /// Some solution, if there is one.
    pub fn first(&mut self, limits: &Limits) -> Result<Option<Vec<OptionId>>, Stop> {
        self.for_each(limits, |_| ControlFlow::Break(()))?;
        Ok((self.stats.solutions > 0).then(|| self.solution.clone()))
    }

    /// Whether there is no solution, one, or more. The search stops at the second.
    pub fn uniqueness(&mut self, limits: &Limits) -> Result<Uniqueness<Vec<OptionId>>, Stop> {
        let mut found = Vec::new();
        self.for_each(limits, |solution| {
            found.push(solution.to_vec());
            if found.len() < 2 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        Ok(Uniqueness::of(found))
    }

    /// Shows each solution to `visit`, until that says to stop or there are no more.
    pub fn for_each(
        &mut self,
        limits: &Limits,
        mut visit: impl FnMut(&[OptionId]) -> ControlFlow<()>,
    ) -> Result<(), Stop> {
        self.listing = None;
        self.stats = Stats::default();
        loop {
            match self.advance(&limits.after(self.stats.steps)) {
                Outcome::Solution if visit(&self.solution).is_continue() => {}
                Outcome::Paused(stop) => return Err(stop),
                _ => return Ok(()),
            }
        }
    }

    /// Lists lazily: searches on until the next solution, the end, or a limit. The limit on steps
    /// is for this call alone.
    pub fn advance(&mut self, limits: &Limits) -> Outcome {
        let matrix = self.narrowed.as_ref().map_or(&*self.matrix, Problem::matrix);
        let run = self.listing.get_or_insert_with(|| {
            let run = Run::new(matrix, Job::List, self.settings, self.watcher.clone());
            if self.is_up_to_symmetry { run.up_to_symmetry() } else { run }
        });
        let outcome = run.advance(matrix, limits);
        (self.stats, self.counted) = (run.stats(), run.count());
        if outcome == Outcome::Solution {
            self.solution.clone_from(&run.schedule.solution);
            widen(self.narrowed.as_ref(), &mut self.solution);
        }
        outcome
    }

    /// The latest solution of a listing.
    pub fn solution(&self) -> &[OptionId] {
        &self.solution
    }

    /// The number of solutions. At a limit, [`Solver::counted`] has the number so far.
    pub fn count(&mut self, limits: &Limits) -> Result<Count, Stop> {
        self.count_up_to(None, limits)
    }

    /// As [`Solver::count`], but it stops at the `most`, if that is given and there are so many.
    pub fn count_up_to(&mut self, most: Option<u64>, limits: &Limits) -> Result<Count, Stop> {
        let mut result = Ok(());
        if self.is_up_to_symmetry {
            let mut count = 0;
            result = self.for_each(limits, |_| {
                count += 1;
                if most.is_none_or(|most| count < most) {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            });
        } else {
            let job = Job::Count(most.map(Count::from));
            let mut run = Run::new(self.searched(), job, self.settings, self.watcher.clone());
            if let Outcome::Paused(stop) = run.advance(self.searched(), limits) {
                result = Err(stop);
            }
            (self.stats, self.counted) = (run.stats(), run.count());
        }
        if let Some(most) = most.filter(|&most| self.counted > most) {
            (self.stats.solutions, self.counted) = (most, most.into());
        }
        result.map(|()| self.counted.clone())
    }

    /// The solutions that the last count or listing came to, even if a limit then ended it.
    pub fn counted(&self) -> &Count {
        &self.counted
    }

    /// The `k` cheapest solutions, each with its cost, cheapest first. There are fewer if the
    /// problem has fewer.
    pub fn cheapest(&mut self, k: usize, limits: &Limits) -> Result<Ranked, Unproved> {
        self.best(1, k, limits)
    }

    /// As [`Solver::cheapest`], but it maximises the cost.
    pub fn dearest(&mut self, k: usize, limits: &Limits) -> Result<Ranked, Unproved> {
        self.best(-1, k, limits)
    }

    /// The cheapest, once every cost has been multiplied by `sign`.
    fn best(&mut self, sign: i128, k: usize, limits: &Limits) -> Result<Ranked, Unproved> {
        if k == 0 {
            return Ok(Vec::new());
        }
        let mut matrix = Cow::Borrowed(self.searched());
        if sign < 0 {
            for option in matrix.options() {
                let cost = -matrix.cost(option);
                matrix.to_mut().set_cost(option, cost).expect("the range of costs is symmetrical");
            }
        }
        let watcher = self.watcher.clone().map(|Watcher(report)| {
            let restore = move |cost: Option<i128>| cost.map(|cost| sign * cost);
            Watcher(Arc::new(move |it| {
                report(Progress { best: restore(it.best), bound: restore(it.bound), ..it })
            }))
        });
        let mut run = Run::new(&matrix, Job::Cheapest(k), self.settings, watcher);
        let outcome = match self.refuse_shards() {
            Ok(()) => run.advance(&matrix, limits),
            Err(stop) => Outcome::Paused(stop),
        };
        self.stats = run.stats();
        let bound = sign * run.schedule.lower_bound();
        let mut best = Vec::from_iter(run.schedule.task.known);
        for (cost, solution) in &mut best {
            *cost *= sign;
            widen(self.narrowed.as_ref(), solution);
        }
        match outcome {
            Outcome::Paused(stop) => Err(Unproved { stop, best, bound }),
            _ => Ok(best),
        }
    }

    /// So many solutions at random, chosen by the seed. They are uniform if the solutions can be
    /// counted in some seconds, or in half the limit on steps if there is one.
    pub fn sample(&mut self, samples: usize, limits: &Limits) -> Result<Samples, Stop> {
        self.refuse_shards()?;
        let mut stats = Stats::default();
        let drawn = sample::sample(self.searched(), samples, self.settings, limits, &mut stats);
        self.stats = stats;
        let mut drawn = drawn?;
        drawn.solutions.iter_mut().for_each(|solution| widen(self.narrowed.as_ref(), solution));
        Ok(drawn)
    }

    /// As [`Matrix::estimate`], under the assumptions and with the seed.
    pub fn estimate(&self, probes: u32, limits: &Limits) -> Result<Estimate, Stop> {
        self.refuse_shards()?;
        self.searched().estimate(probes, self.settings.seed, limits)
    }

    /// Why there is no solution. If there is one this is `None`, and [`Solver::solution`] has it.
    pub fn explain(&mut self, limits: &Limits) -> Result<Option<Explanation>, Stop> {
        self.refuse_shards()?;
        if self.first(limits)?.is_some() {
            return Ok(None);
        }
        // The items that `assuming` adds come first, one for each option that is required.
        let mut required = Vec::new();
        for option in &self.required {
            if !required.contains(option) {
                required.push(*option);
            }
        }
        let demand = |item: ItemId| match item.index().checked_sub(required.len()) {
            Some(index) => Demand::Item(ItemId::new(index)),
            None => Demand::Required(required[item.index()]),
        };
        let mut steps = self.stats.steps;
        let explanation =
            explain::explain(self.searched(), demand, &limits.after(steps), |matrix| {
                let mut run = Run::new(matrix, Job::List, self.settings, None);
                let outcome = run.advance(matrix, &limits.after(steps));
                steps += run.stats().steps;
                match outcome {
                    Outcome::Paused(stop) => Err(stop),
                    _ => Ok(outcome == Outcome::Solution),
                }
            });
        self.stats.steps = steps;
        Ok(Some(explanation))
    }

    /// Looks for two solutions by clause learning. Unless it finds them, it writes a `formula` in
    /// DIMACS that says "there is a solution, other than the one returned", and a DRAT `proof` that
    /// refutes it. After two solutions or an error, what was written is of no use.
    ///
    /// The formula has the clauses of [`Cnf`](crate::Cnf), a unit clause for each assumption, and
    /// the clause against the solution. Both streams are written in large pieces, and flushed.
    pub fn prove(
        &mut self,
        limits: &Limits,
        mut formula: impl Write,
        mut proof: impl Write,
    ) -> Result<Uniqueness<Vec<OptionId>>, ProofError> {
        let statement = Statement {
            matrix: &self.matrix,
            required: &self.required,
            forbidden: &self.forbidden,
        };
        proof::prove(statement, &self.settings, limits, &mut formula, &mut proof, &mut self.stats)
    }

    /// What the last search took, or has taken so far.
    pub fn stats(&self) -> Stats {
        self.stats
    }

    fn searched(&self) -> &Matrix {
        self.narrowed.as_ref().map_or(&*self.matrix, Problem::matrix)
    }

    fn refuse_shards(&self) -> Result<(), Stop> {
        match self.settings.shard {
            Some(_) => Err(Stop::Unsupported("shards for this job")),
            None => Ok(()),
        }
    }
}

/// Turns a solution of what the assumptions leave into one of the whole matrix.
fn widen(narrowed: Option<&Problem<Option<ItemId>, OptionId>>, solution: &mut [OptionId]) {
    if let Some(narrowed) = narrowed {
        solution.iter_mut().for_each(|option| *option = *narrowed.option(*option));
    }
}
