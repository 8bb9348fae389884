//! One search of a matrix from its start to its end, by engines that take [`turns`].
//!
//! This is where one engine takes over from another, and where a solution is kept from being given
//! twice.

use quadrille_dlx::{Count, Limits, Matrix, OptionId, Outcome, Stop};

use crate::engine::{Engine, Rationale, Stats};
use crate::line_up::{self, Patience};
use crate::searcher::{REPEATS_END, Searcher, Turn};
use crate::task::{Job, Settings, Task};
use crate::turns::{self, Next, PLENTY, Standing};

/// Starting an engine takes about so many nanoseconds for each node of the matrix.
const START_PER_NODE: u64 = 25;
/// Taking in a solution takes about so many for each of its options.
const RECORD_PER_OPTION: u64 = 60;

const _: () = assert!(PLENTY > REPEATS_END);

/// An engine in the race. It is not started until its first turn.
#[derive(Debug)]
struct Runner {
    engine: Engine,
    patience: Patience,
    searcher: Option<Box<dyn Searcher>>,
    /// The work of taking in its solutions, and of starting it. The start is charged before its
    /// first turn, so an engine with a small share starts late.
    overhead: u64,
    /// The solutions that it has given or counted.
    found: u64,
}

#[derive(Debug)]
pub(crate) struct Schedule {
    pub(crate) task: Task,
    /// Empty once the search is over.
    runners: Vec<Runner>,
    /// The costs are all multiples of this, so a cheaper solution is cheaper by at least so much.
    cost_unit: i128,
    /// The different solutions that have been given.
    given: u64,
    /// The solutions known so far: the largest count of any one engine, or the number given if that
    /// is more. When the search is over, it is the number of solutions.
    pub(crate) count: Count,
    pub(crate) solution: Vec<OptionId>,
    pub(crate) stats: Stats,
}

impl Schedule {
    /// A search of `matrix`, which every later call is given again.
    pub(crate) fn new(matrix: &Matrix, job: Job, settings: Settings) -> Self {
        let mut task = Task::new(job, settings);
        if task.has_costs() {
            task.floor = matrix.options().map(|option| matrix.cost(option).min(0)).sum();
        }
        let costs = matrix.options().map(|option| matrix.cost(option).abs());
        Self {
            cost_unit: if task.has_costs() { costs.fold(0, num_integer::gcd).max(1) } else { 1 },
            runners: vec![Runner::new(settings.engine, Patience::MAX, 0)],
            task,
            given: 0,
            count: Count::default(),
            solution: Vec::new(),
            stats: Stats::new(settings.engine, Rationale::Asked),
        }
    }

    /// Searches until the end or a limit, and in a listing until the next new solution.
    ///
    /// `matrix` may restate an `original`, whose solutions are what is wanted. `after_turn` is
    /// called between turns.
    pub(crate) fn advance(
        &mut self,
        (matrix, original): (&Matrix, &Matrix),
        limits: &Limits,
        mut after_turn: impl FnMut(&Self),
    ) -> Outcome {
        let start = self.stats.steps;
        while let Some(next) = self.next_runner() {
            match self.turn(next, (matrix, original), &limits.after(self.stats.steps - start)) {
                Err(stop) => return Outcome::Paused(stop),
                Ok(Turn::Paused) => {}
                Ok(Turn::Exhausted) => self.runners.clear(),
                Ok(Turn::Retired) => drop(self.runners.remove(next)),
                Ok(Turn::Long { is_narrow }) => self.call_in_others(matrix, is_narrow),
                Ok(Turn::Solution) => {
                    if self.record(next, original) && self.task.job == Job::List {
                        return Outcome::Solution;
                    }
                }
            }
            if self.has_enough() {
                self.runners.clear();
            }
            after_turn(self);
        }
        Outcome::Exhausted
    }

    /// The runner that has had least of its share.
    fn next_runner(&mut self) -> Option<usize> {
        if self.runners.len() <= 1 {
            return self.runners.len().checked_sub(1);
        }
        let standing = |runner: &Runner| Standing {
            work: runner.work(),
            patience: runner.patience,
            found: if self.task.has_costs() { 0 } else { runner.found },
        };
        match turns::next(&Vec::from_iter(self.runners.iter().map(standing)))? {
            Next::Turn(at) => Some(at),
            Next::Alone(at) => {
                self.runners = vec![self.runners.swap_remove(at)];
                Some(0)
            }
        }
    }

    fn turn(
        &mut self,
        at: usize,
        (matrix, original): (&Matrix, &Matrix),
        limits: &Limits,
    ) -> Result<Turn, Stop> {
        limits.check(0)?;
        let is_busiest = self.runners.iter().all(|other| other.work() <= self.runners[at].work());
        let runner = &mut self.runners[at];
        let searcher = runner.searcher.get_or_insert_with(|| {
            let mut searcher = line_up::start(runner.engine, matrix, &self.task);
            self.task.known.iter().for_each(|(_, solution)| searcher.hear(original, solution));
            searcher
        });
        let before = searcher.steps();
        let steps = turns::length(searcher.work(), before);
        let turn = searcher.advance(matrix, &mut self.task, &limits.at_most(steps));

        self.stats.steps += searcher.steps() - before;
        if let Some(count) = searcher.count() {
            runner.found = count.to_u64().unwrap_or(u64::MAX);
            self.count = count.max(std::mem::take(&mut self.count));
        }
        let has_result = matches!(turn, Ok(Turn::Solution | Turn::Exhausted));
        if has_result || (is_busiest && self.given == 0) {
            let (engine, reason) = searcher.identity();
            self.stats.engine = engine;
            if self.task.settings.engine == Engine::Auto {
                self.stats.reason = reason;
            }
        }
        turn
    }

    fn call_in_others(&mut self, matrix: &Matrix, is_narrow: bool) {
        let (patience, others) = line_up::challengers(matrix, &self.task, is_narrow);
        let start = START_PER_NODE * matrix.node_count() as u64;
        self.runners[0].patience = patience;
        self.runners.extend(
            others.into_iter().map(|(engine, patience)| Runner::new(engine, patience, start)),
        );
    }

    /// Takes in a runner's solution, and says whether it is new and wanted.
    fn record(&mut self, finder: usize, matrix: &Matrix) -> bool {
        let runner = &mut self.runners[finder];
        runner.found += 1;
        let may_repeat = runner.found <= PLENTY;
        let mut solution = runner.searcher.as_ref().map(|it| it.solution()).unwrap_or_default();
        runner.overhead += RECORD_PER_OPTION * solution.len() as u64;
        solution.retain(|option| option.index() < matrix.option_count());
        solution.sort_unstable();
        let cost =
            if self.task.has_costs() { solution.iter().map(|&o| matrix.cost(o)).sum() } else { 0 };
        let entry = (cost, solution);
        if self.task.cutoff.is_some_and(|cutoff| cost > cutoff) || self.task.known.contains(&entry)
        {
            return false;
        }
        if may_repeat || self.task.has_costs() {
            self.task.known.insert(entry.clone());
        }
        if let Job::Cheapest(wanted) = self.task.job {
            self.keep_cheapest(wanted);
        }
        self.solution = entry.1;
        for (at, other) in self.runners.iter_mut().enumerate() {
            if let Some(searcher) = other.searcher.as_mut()
                && at != finder
            {
                searcher.hear(matrix, &self.solution);
            }
        }
        self.given += 1;
        self.count = Count::from(self.given).max(std::mem::take(&mut self.count));
        true
    }

    /// Once there are as many solutions as are `wanted`, only a cheaper one than the last will do.
    fn keep_cheapest(&mut self, wanted: usize) {
        let known = &mut self.task.known;
        if known.len() > wanted {
            known.pop_last();
        }
        if known.len() == wanted {
            self.task.cutoff = known.last().map(|(cost, _)| cost - self.cost_unit);
        }
    }

    fn has_enough(&self) -> bool {
        match &self.task.job {
            Job::List | Job::Count(None) => false,
            Job::Count(Some(most)) => self.count >= *most,
            Job::Cheapest(_) => self.task.cutoff.is_some_and(|cutoff| self.task.floor > cutoff),
        }
    }

    /// For the cheapest: no solution costs less than this.
    pub(crate) fn lower_bound(&self) -> i128 {
        let rounded_up = self.task.floor + (-self.task.floor).rem_euclid(self.cost_unit);
        self.task.known.first().map_or(rounded_up, |(best, _)| rounded_up.min(*best))
    }

    /// The largest share of its search tree that any engine has done.
    pub(crate) fn progress(&self) -> Option<f64> {
        let searchers = self.runners.iter().filter_map(|runner| runner.searcher.as_ref());
        searchers.filter_map(|searcher| searcher.progress()).reduce(f64::max)
    }
}

impl Runner {
    fn new(engine: Engine, patience: Patience, start: u64) -> Self {
        Self { engine, patience, searcher: None, overhead: start, found: 0 }
    }

    fn work(&self) -> u64 {
        1 + self.overhead + self.searcher.as_ref().map_or(0, |searcher| searcher.work())
    }
}
