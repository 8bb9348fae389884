//! Going through all solutions: what the caller can ask for, and what the library chooses.

mod bits;
mod frame;
mod graph;
mod group;
mod memo;
mod number;
mod sampler;
mod split;
mod symmetry;
mod traversal;
mod worker;

use std::fmt;
use std::ops::ControlFlow;
use std::sync::Arc;

pub use number::Count;
pub use sampler::Sampler;
pub use split::Shard;
pub use traversal::Traversal;

use self::bits::Bits;
use self::frame::{Frame, Table};
use self::worker::{LinksWorker, Worker};
use crate::{Error, Limits, Matrix, OptionId, Outcome, Stop};

/// Bit sets are chosen if they take at most so many bytes.
const BITS_PREFERRED: usize = 32 << 20;
/// They can be asked for if they take at most so many.
const BITS_ALLOWED: usize = 512 << 20;

/// Parts differ greatly in size, so each thread needs many if they are to finish together.
const PARTS_PER_THREAD: usize = 64;

/// The steps of each thread between two reports of progress.
const STEPS_PER_REPORT: u64 = 1 << 18;

/// How a [`Census`] searches. The solutions are the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// Dancing links, in memory proportional to the matrix.
    Links,
    /// Bit sets, with a memo of subproblems. It is several times faster, but its memory grows
    /// with the square of the number of options.
    Bits,
}

/// A plan to count or list every solution of a matrix, or of one shard of it.
///
/// ```
/// use quadrille_dlx::{Limits, Problem, Shard};
///
/// // Pair off eight people.
/// let mut builder = Problem::builder();
/// builder.primary(0..8)?;
/// for (a, b) in (0..8).flat_map(|a| (0..a).map(move |b| (a, b))) {
///     builder.option((), [a, b])?;
/// }
/// let problem = builder.build();
///
/// let mut total = problem.matrix().census().with_shard(Shard::new(1, 2)?).count(&Limits::new())?;
/// total += &problem.matrix().census().with_shard(Shard::new(2, 2)?).count(&Limits::new())?;
/// assert_eq!(total, 7 * 5 * 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Census<'a> {
    matrix: &'a Matrix,
    plan: Plan,
    on_progress: Option<Box<dyn FnMut(f64) + Send + 'a>>,
    steps: u64,
}

#[derive(Clone, Copy, Debug)]
struct Plan {
    method: Method,
    memory: usize,
    shard: Shard,
    symmetry: bool,
    threads: usize,
}

impl Matrix {
    /// The number of solutions, on one thread.
    pub fn count(&self) -> Count {
        self.census().count(&Limits::new()).expect("there are no limits")
    }

    /// A plan to count or list all solutions, with the method that suits this matrix.
    pub fn census(&self) -> Census<'_> {
        let plan = Plan {
            method: if Table::bytes(self) <= BITS_PREFERRED { Method::Bits } else { Method::Links },
            memory: Census::DEFAULT_MEMORY,
            shard: Shard::WHOLE,
            symmetry: false,
            threads: 1,
        };
        Census { matrix: self, plan, on_progress: None, steps: 0 }
    }
}

impl<'a> Census<'a> {
    /// The bytes that the memo may take unless [`Census::with_memory`] says otherwise: 256 MiB.
    pub const DEFAULT_MEMORY: usize = 256 << 20;

    /// Overrides the choice of method. Bit sets are refused if they would take over 512 MiB.
    pub fn with_method(self, method: Method) -> Result<Self, Error> {
        if method == Method::Bits && Table::bytes(self.matrix) > BITS_ALLOWED {
            return Err(Error::Unsupported("a matrix this large"));
        }
        Ok(Self { plan: Plan { method, ..self.plan }, ..self })
    }

    /// Sets the bytes that the memo may take, on all threads together. 0 means no memo. It grows
    /// only as needed, and is dropped if it saves fewer steps than are taken.
    #[must_use]
    pub fn with_memory(self, bytes: usize) -> Self {
        Self { plan: Plan { memory: bytes, ..self.plan }, ..self }
    }

    /// Has a count first look for symmetries, which takes up to some hundredths of a second, and
    /// search only one of the branches that they show to be alike. [`Census::listing`] then gives
    /// only the solutions in those branches, but still counts them all.
    #[must_use]
    pub fn with_symmetry(self) -> Self {
        Self { plan: Plan { symmetry: true, ..self.plan }, ..self }
    }

    /// Restricts the census to one shard.
    #[must_use]
    pub fn with_shard(self, shard: Shard) -> Self {
        Self { plan: Plan { shard, ..self.plan }, ..self }
    }

    /// Counts on so many threads of its own. A limit on steps is then for each thread.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { plan: Plan { threads: threads.max(1), ..self.plan }, ..self }
    }

    /// Calls `report` from time to time with the share of the search tree that is done, as
    /// [`Search::progress`](crate::Search::progress) reckons it.
    #[must_use]
    pub fn on_progress(self, report: impl FnMut(f64) + Send + 'a) -> Self {
        Self { on_progress: Some(Box::new(report)), ..self }
    }

    /// The method in use.
    pub fn method(&self) -> Method {
        self.plan.method
    }

    /// The steps that the last count or listing took.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// Counts the solutions.
    pub fn count(&mut self, limits: &Limits) -> Result<Count, Stop> {
        self.run(self.counting(limits)?, limits, |_| ControlFlow::Continue(()))
    }

    /// Shows each solution to `visit`, on one thread, until that says to stop.
    pub fn for_each(
        &mut self,
        limits: &Limits,
        visit: impl FnMut(&[OptionId]) -> ControlFlow<()>,
    ) -> Result<(), Stop> {
        let plan = Plan { symmetry: false, ..self.plan };
        self.run(plan.begin(self.matrix, limits, true)?, limits, visit).map(drop)
    }

    /// Begins a count that can be paused. `limits` are for dividing the work.
    pub fn counting(&self, limits: &Limits) -> Result<Traversal, Stop> {
        self.plan.begin(self.matrix, limits, false)
    }

    /// Begins a listing that can be paused, on one thread. `limits` are for dividing the work.
    pub fn listing(&self, limits: &Limits) -> Result<Traversal, Stop> {
        self.plan.begin(self.matrix, limits, true)
    }

    /// Counts the solutions, on one thread, in order to draw some of them at random.
    pub fn sampler(&mut self, seed: u64, limits: &Limits) -> Result<Sampler, Stop> {
        let plan = Plan { symmetry: false, threads: 1, ..self.plan };
        let mut traversal = plan.begin(self.matrix, limits, false)?;
        let outcome = traversal.advance(limits);
        self.steps = traversal.steps();
        match outcome {
            Outcome::Paused(stop) => Err(stop),
            _ => Ok(Sampler::new(traversal, seed)),
        }
    }

    fn run(
        &mut self,
        mut traversal: Traversal,
        limits: &Limits,
        mut visit: impl FnMut(&[OptionId]) -> ControlFlow<()>,
    ) -> Result<Count, Stop> {
        let period = if self.on_progress.is_some() { STEPS_PER_REPORT } else { u64::MAX };
        let mut next_report = period;
        loop {
            let left = limits.after(traversal.steps());
            let outcome = traversal.advance(&left.at_most(period));
            self.steps = traversal.steps();
            if let Some(report) = &mut self.on_progress
                && (self.steps >= next_report || outcome == Outcome::Exhausted)
            {
                report(traversal.progress());
                next_report = self.steps + period;
            }
            match outcome {
                Outcome::Solution if visit(traversal.solution()).is_continue() => {}
                Outcome::Paused(Stop::Steps) if self.steps < limits.max_steps() => {}
                Outcome::Paused(stop) => return Err(stop),
                _ => return Ok(traversal.count()),
            }
        }
    }
}

impl Plan {
    fn begin(self, matrix: &Matrix, limits: &Limits, listing: bool) -> Result<Traversal, Stop> {
        let threads = if listing { 1 } else { self.threads };
        let mut parts = self.shard.parts(matrix, limits)?;
        if self.symmetry {
            parts = symmetry::fold(matrix, parts);
        }
        if threads > 1 {
            parts = split::split(matrix, parts, threads * PARTS_PER_THREAD, limits)?;
        }
        let workers = match self.method {
            Method::Links => {
                let matrix = Arc::new(matrix.clone());
                workers(threads, || LinksWorker::new(matrix.clone()))
            }
            Method::Bits => {
                let table = Arc::new(Table::new(matrix));
                let root = Arc::new(Frame::whole(&table));
                workers(threads, || Bits::new(table.clone(), root.clone(), self.memory / threads))
            }
        };
        Ok(Traversal::new(parts, workers, listing.then(Count::default)))
    }
}

fn workers<W: Worker + 'static>(count: usize, new: impl Fn() -> W) -> Vec<Box<dyn Worker>> {
    (0..count).map(|_| Box::new(new()) as _).collect()
}

impl fmt::Debug for Census<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Census").field("plan", &self.plan).finish_non_exhaustive()
    }
}
